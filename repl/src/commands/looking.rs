//! Commands that change how the script is looked at.

use texloom_lang::editor::Role;
use texloom_lang::graph::Uses;
use texloom_lang::{Size, reference};

use super::usage;
use crate::script::{Focus, Line, Script};
use crate::session::Session;
use crate::terminal::style;
use crate::view::{Look, Scale, View, Zoom};
use crate::{Graphics, Outcome};

/// Beyond this, neighbouring pixels have the same 32-bit `p`.
const MOST_ZOOM: f64 = 10_000.0;

impl Session {
    /// Keeps a change to the view only if `then` succeeds with it.
    pub(super) fn with_view(
        &mut self,
        change: impl FnOnce(&mut View),
        then: impl FnOnce(&mut Session) -> Outcome,
    ) -> Outcome {
        let before = self.view;
        change(&mut self.view);
        then(self).inspect_err(|_| self.view = before)
    }

    /// What is being looked at.
    pub(super) fn current(&self) -> Outcome<Look> {
        match self.script.focus() {
            Focus::Nothing => Err("there is no picture yet; type an expression such as `fbm(p * 4)`".into()),
            focus => self.look(&self.script, &focus).map_err(|faults| self.report(&faults)),
        }
    }

    fn redraw(&mut self) -> Outcome {
        self.restore(self.script.clone(), self.script.focus())
    }

    pub(super) fn show_again(&mut self, _: &str) -> Outcome {
        if self.script.has_outputs() {
            self.restore(self.script.clone(), Focus::Outputs)
        } else {
            self.show(&self.current()?)
        }
    }

    pub(super) fn tile(&mut self, argument: &str) -> Outcome {
        let tiles = self.script.option("tile").is_some_and(|axes| axes != "false");
        let repeats = !self.view.repeats;
        match argument {
            "" if tiles => {
                self.with_view(|view| view.repeats = repeats, Session::redraw)?;
                self.terminal.note(if repeats {
                    "shown twice each way"
                } else {
                    "shown once; `:tile off` stops the tiling"
                });
                Ok(())
            }
            "off" => self.with_view(|view| view.repeats = false, |session| session.remove_option("tile")),
            "" | "on" | "x" | "y" => {
                let axes = if argument.len() == 1 { format!("\"{argument}\"") } else { "true".into() };
                self.with_view(|view| view.repeats = true, |session| session.set_option("tile", &axes))
            }
            _ => Err(usage("tile")),
        }
    }

    pub(super) fn lit(&mut self, argument: &str) -> Outcome {
        let is_lit = match argument {
            "" => !self.view.is_lit,
            "on" | "off" => argument == "on",
            _ => return Err(usage("lit")),
        };
        let focus = if self.script.has_outputs() && is_lit { Focus::Outputs } else { self.script.focus() };
        if is_lit && focus != Focus::Nothing && self.compile(&self.script, &focus, true).is_err() {
            return Err(
                "this cannot be lit: that takes a colour, a height, or maps such as `albedo` and `height`".into()
            );
        }
        self.with_view(|view| view.is_lit = is_lit, |session| session.restore(session.script.clone(), focus))?;
        self.terminal.note(if is_lit { "the light is on until the next `:lit`" } else { "the light is off" });
        Ok(())
    }

    pub(super) fn zoom(&mut self, argument: &str) -> Outcome {
        let words = argument.split([' ', ',']).filter(|word| !word.is_empty() && *word != "off");
        let numbers: Vec<f64> = words
            .map(|word| word.trim_end_matches('x').parse())
            .collect::<Result<_, _>>()
            .map_err(|_| usage("zoom"))?;
        let zoom = match numbers[..] {
            [] | [1.0] => None,
            [factor] => Some(Zoom { factor, center: self.view.zoom.and_then(|zoom| zoom.center) }),
            [factor, x, y] => Some(Zoom { factor, center: Some([x, y]) }),
            _ => return Err(usage("zoom")),
        };
        if zoom.is_some_and(|zoom| !(1.0 / MOST_ZOOM..=MOST_ZOOM).contains(&zoom.factor)) {
            return Err(format!("a zoom is from {} to {MOST_ZOOM}", 1.0 / MOST_ZOOM).into());
        }
        zoom.map(|zoom| zoom.region(Size::default())).transpose()?;
        self.with_view(|view| view.zoom = zoom, Session::redraw)
    }

    pub(super) fn start_play(&mut self, argument: &str) -> Outcome {
        let positive = || argument.parse::<f32>().ok().filter(|seconds| *seconds > 0.0).ok_or_else(|| usage("play"));
        let (seconds, look) = ((!argument.is_empty()).then(positive).transpose()?, self.current()?);
        if !look.uses(Uses::TIME) {
            return Err("nothing here changes with `time` or `phase`; try `fbm(vec3(p * 4, time))`".into());
        } else if !self.terminal.draws() {
            return Err("`:play` needs a terminal that draws pictures; `:render a.gif --frames 30` writes them".into());
        }
        self.play(&look, seconds)
    }

    pub(super) fn graphics(&mut self, name: &str) -> Outcome {
        if name.is_empty() {
            let current = Graphics::NAMED.iter().find(|known| known.1 == self.terminal.graphics());
            self.terminal.print(current.map_or("", |known| known.0));
            return Ok(());
        } else if !self.terminal.is_interactive {
            return Err("piped input is answered in plain text".into());
        }
        self.terminal.chosen = Some(Graphics::named(name).ok_or("the ways are kitty, iterm, sixel, blocks and none")?);
        self.redraw()
    }

    /// A name of the session's own comes before the library's, as it does in the script.
    pub(super) fn doc(&mut self, name: &str) -> Outcome {
        let sections = reference::sections();
        let entry = sections.iter().flat_map(|section| &section.entries).find(|entry| entry.name == name);
        let own: Vec<&Line> = self.script.lines.iter().filter(|line| line.binds(name)).collect();
        own.iter().for_each(|line| self.terminal.print(&style::code(line.text().trim())));
        if own.iter().any(|line| entry.is_none() || matches!(line.role(), Role::Function(_))) {
            return Ok(());
        }
        let arguments = if name.is_empty() { Vec::new() } else { vec!["--".into(), name.into()] };
        self.host.run("doc", None, &arguments)?;
        let picture = entry.and_then(|entry| entry.examples.iter().rfind(|example| example.is_picture));
        if let Some(example) = picture.filter(|_| self.terminal.draws()) {
            let text = self.in_gallery(example.script, "")?;
            let (lines, tail) = self.parse(&text)?;
            let script = Script::of(lines, tail);
            let view = std::mem::replace(&mut self.view, View { scale: Scale::Small, ..View::default() });
            self.terminal.begin_work();
            let shown = self.look(&script, &script.focus()).map_or(Ok(()), |look| self.show(&look));
            self.view = view;
            shown?;
        }
        Ok(())
    }

    pub(super) fn preview(&mut self, _: &str) -> Outcome {
        let address = self.host.preview(&self.script.text())?;
        self.is_previewed = true;
        self.terminal.print(&address);
        self.terminal.note("the page follows the session");
        Ok(())
    }
}
