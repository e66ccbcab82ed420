//! Colours for text. They are the terminal's own sixteen, so they suit its theme.

use anstyle::{AnsiColor, RgbColor, Style};
use texloom_lang::editor::{self, Class};

use super::picture;

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub const ERROR: Style = AnsiColor::Red.on_default();
const KEYWORD: Style = AnsiColor::Magenta.on_default();
const NUMBER: Style = AnsiColor::Yellow.on_default();
const STRING: Style = AnsiColor::Green.on_default();

/// A control character in a script or a path must not reach the terminal.
pub fn paint(style: Style, text: &str) -> String {
    let printable = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "?");
    if printable.trim().is_empty() && style.get_bg_color().is_none() {
        return printable;
    }
    // Each line has its own, so that something can be put in front of it.
    printable.split('\n').map(|line| format!("{style}{line}{style:#}")).collect::<Vec<_>>().join("\n")
}

/// Black or white on a colour.
pub fn on_color(rgba: [u8; 4]) -> Style {
    let [r, g, b] = picture::over(rgba, 0x80);
    let is_light = 3 * u32::from(r) + 6 * u32::from(g) + u32::from(b) > 1400;
    let ink = if is_light { 0 } else { u8::MAX };
    RgbColor(ink, ink, ink).on(RgbColor(r, g, b))
}

/// Highlights a script. A colour is written on itself.
pub fn code(text: &str) -> String {
    let (mut painted, mut end) = (String::new(), 0);
    for (class, at) in editor::tokens(text) {
        let style = match class {
            Class::Keyword => KEYWORD,
            Class::Number => NUMBER,
            Class::String => STRING,
            Class::Color(rgba) => on_color(rgba),
            Class::Name if text[at.end..].starts_with('(') => ACCENT,
            _ => Style::new(),
        };
        painted += &(paint(FAINT, &text[end..at.start]) + &paint(style, &text[at.clone()]));
        end = at.end;
    }
    painted + &paint(FAINT, &text[end..])
}

/// As much of a text as fits.
pub fn cut(text: &str, width: usize) -> String {
    text.chars().take(width).collect()
}
