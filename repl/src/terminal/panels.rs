//! Pictures side by side, each over its caption.

use std::io::Write;

use rayon::prelude::*;
use texloom_render::Progress;

use super::style::{BOLD, FAINT, cut, paint};
use super::{Picture, Terminal, interrupt};

/// The columns between two pictures.
pub const GAP: usize = 2;

pub struct Panel {
    pub picture: Picture,
    /// It may be empty.
    pub title: String,
    pub summary: String,
    /// Follows the summary, or the title where room is short.
    pub remark: &'static str,
}

/// A row of panels that is drawn again and again in one place.
pub struct Animation {
    pub progress: Progress,
    first_id: u32,
    /// The lines from the top of the last frame to the cursor.
    lines: usize,
}

impl Panel {
    fn one_line(&self) -> String {
        let title = if self.title.is_empty() { String::new() } else { format!("{}: ", paint(BOLD, &self.title)) };
        format!("{title}{}{}", self.summary, self.remark)
    }
}

impl Terminal {
    pub fn animation(&self) -> Animation {
        // Pictures of an earlier session may still be on the screen, and must keep their ids.
        let clock = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u32;
        Animation { progress: interrupt::cancels(Progress::new()), first_id: clock >> 1 | 1 << 8, lines: 0 }
    }

    /// Where each protocol leaves the cursor differs between terminals, so the room is made first, and every picture
    /// is placed from its top left corner.
    pub fn draw(&self, panels: &[Panel], stride: usize, footer: Option<&String>, animation: Option<&mut Animation>) {
        if !self.draws() {
            return panels.iter().for_each(|panel| self.print(&panel.one_line()));
        }
        let (graphics, window) = (self.graphics(), self.window());
        let cells =
            |picture: &Picture| [picture.width.div_ceil(window.cell[0]), picture.height().div_ceil(window.cell[1])];
        let rows = panels.iter().map(|panel| cells(&panel.picture)[1]).max().unwrap_or(1);
        let mut text = match animation.as_deref() {
            Some(Animation { lines: lines @ 1.., .. }) => format!("\x1b[{lines}A"),
            _ => String::new(),
        };
        text += &format!("{}\x1b[{rows}A", "\n".repeat(rows));
        let first_id = animation.as_deref().map(|animation| animation.first_id);
        let encoded = panels.par_iter().enumerate().map(|(index, Panel { picture, .. })| {
            graphics.encode(picture, cells(picture), first_id.map(|first| first + index as u32)).unwrap_or_default()
        });
        for (index, picture) in encoded.collect::<Vec<_>>().into_iter().enumerate() {
            text += &format!("\x1b[{}G", index * stride + 1);
            // Half blocks move down by themselves, and use the saved cursor for that.
            text += &if window.is_coarse { format!("{picture}\x1b[{rows}A") } else { format!("\x1b7{picture}\x1b8") };
        }
        text += &format!("\r\x1b[{rows}B");
        let captions = captions(panels, stride, footer);
        for caption in &captions {
            text += &format!(
                "{}\x1b[K\n",
                if self.has_color() { caption.clone() } else { anstream::adapter::strip_str(caption).to_string() }
            );
        }
        animation.into_iter().for_each(|animation| animation.lines = rows + captions.len());
        let _ = std::io::stdout().write_all(text.as_bytes());
    }
}

fn captions(panels: &[Panel], stride: usize, footer: Option<&String>) -> Vec<String> {
    let footer = footer.map(|footer| paint(FAINT, footer));
    if let [only] = panels {
        return vec![format!("{}  {}", only.one_line(), footer.unwrap_or_default())];
    }
    let (mut titles, mut summaries) = (String::new(), String::new());
    for (index, panel) in panels.iter().enumerate() {
        let width = if index + 1 == panels.len() { stride - GAP } else { stride - 1 };
        let title = cut(&panel.title, width);
        let remark = cut(panel.remark, width - title.chars().count());
        let summary = cut(&panel.summary, width);
        let padding = |used: usize| " ".repeat(if index + 1 == panels.len() { 0 } else { stride - used });
        titles += &(paint(BOLD, &title) + &paint(FAINT, &remark) + &padding(title.chars().count() + remark.len()));
        summaries += &format!("{summary}{}", padding(summary.len()));
    }
    [titles, summaries].into_iter().chain(footer).collect()
}
