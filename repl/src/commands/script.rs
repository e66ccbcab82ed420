//! Commands that print or change the script.

use texloom_lang::editor::{self, Role};
use texloom_lang::{Size, closest};

use super::usage;
use crate::Outcome;
use crate::script::{Focus, Line, Script};
use crate::session::{Pending, Session};
use crate::terminal::style::{self, FAINT, paint};
use crate::view::Scale;

impl Session {
    /// Piped output has no numbers, so it is the script itself.
    pub(super) fn list(&mut self, _: &str) -> Outcome {
        let text = self.script.text();
        if text.is_empty() {
            self.terminal.note("the script is empty");
        }
        for (line, number) in style::code(text.trim_end()).lines().zip(1..) {
            let margin =
                if self.terminal.is_interactive { paint(FAINT, &format!("{number:>3}  ")) } else { String::new() };
            self.terminal.print(&(margin + line));
        }
        Ok(())
    }

    fn statement(&self, what: &str) -> Outcome<usize> {
        self.script.find(what).ok_or_else(|| {
            let names = self.script.lines.iter().flat_map(|line| &line.statement.binds).map(String::as_str);
            let hint = closest(what, names)
                .map_or("`:list` shows the script".into(), |near| format!("did you mean `{near}`?"));
            let place =
                if what.parse::<usize>().is_ok() { format!("on line {what}") } else { format!("that binds `{what}`") };
            format!("there is no statement {place}; {hint}").into()
        })
    }

    pub(super) fn start_edit(&mut self, what: &str) -> Outcome {
        self.pending = Some(Pending::Edit(self.statement(what)?));
        Ok(())
    }

    pub(super) fn delete(&mut self, what: &str) -> Outcome {
        let (index, mut script) = (self.statement(what)?, self.script.clone());
        let mut positions = 0..;
        let is_meant =
            |line: &mut Line| positions.next() == Some(index) || line.binds(what) || line.output() == Some(what);
        let removed: Vec<Line> = script.lines.extract_if(.., is_meant).collect();
        let focus = script.focus();
        self.adopt(script, focus)?;
        removed.iter().for_each(|line| self.terminal.note(&format!("deleted `{}`", line.headline())));
        Ok(())
    }

    pub(super) fn undo(&mut self, _: &str) -> Outcome {
        let script = self.earlier.pop().ok_or("there is nothing to undo")?;
        let only_in = |one: &Script, other: &Script| -> Vec<String> {
            let lacks = |line: &&Line| {
                other.lines.iter().filter(|old| old.code == line.code).count()
                    < one.lines.iter().filter(|old| old.code == line.code).count()
            };
            let mut lines: Vec<String> = one.lines.iter().filter(lacks).map(Line::headline).collect();
            lines.dedup();
            lines
        };
        let (gone, back) = (only_in(&self.script, &script), only_in(&script, &self.script));
        let focus = script.focus();
        self.restore(script, focus)?;
        for (sign, lines) in [('-', gone), ('+', back)] {
            match &lines[..] {
                [_, _, _, _, ..] => self.terminal.note(&format!("{sign} {} statements", lines.len())),
                few => few.iter().for_each(|line| self.terminal.note(&format!("{sign} {line}"))),
            }
        }
        Ok(())
    }

    pub(super) fn reset(&mut self, _: &str) -> Outcome {
        self.adopt(Script::default(), Focus::Nothing)?;
        self.view = Default::default();
        self.terminal.note("the script is empty; `:undo` brings it back");
        Ok(())
    }

    /// The value goes into the `param` line, so it is saved.
    pub(super) fn set(&mut self, argument: &str) -> Outcome {
        let params = || {
            self.script.lines.iter().enumerate().filter_map(|(index, line)| match line.role() {
                Role::Param(default) => Some((line.statement.binds.first()?.as_str(), index, line.within(default))),
                _ => None,
            })
        };
        if argument.is_empty() {
            params().for_each(|(_, index, _)| self.terminal.print(&style::code(&self.script.lines[index].code)));
            if params().next().is_none() {
                self.terminal.note("there are no parameters; declare one as `param scale = 3 in 1..12`");
            }
            return Ok(());
        }
        let (name, value) = argument.split_once(['=', ' ', '\t']).ok_or_else(|| usage("set"))?;
        let value = value.trim_start_matches(['=', ' ', '\t']);
        let (_, index, default) = params().find(|param| param.0 == name).ok_or_else(|| {
            let hint = match closest(name, params().map(|param| param.0)) {
                Some(near) => format!("did you mean `{near}`?"),
                None if matches!(name, "size" | "seed" | "time") => format!("write `:{name} {value}`"),
                None => format!("write `{name} = {value}`, or `param {name} = {value}` to declare it"),
            };
            format!("`{name}` is not a parameter; {hint}")
        })?;
        // As in `--set offset=0.2,0.7`.
        let components = if value.contains(['(', '[']) { 1 } else { value.split(',').count() };
        let value = if components > 1 { format!("vec{components}({value})") } else { value.into() };
        if !matches!(Line::of(&value).as_ref().map(Line::role), Some(Role::Expression(_)))
            || editor::is_unfinished(&value)
        {
            return Err(format!("`{value}` is not a value; values look like `5`, `true`, `#ff8000` or `0.5,2`").into());
        }
        let mut line = self.script.lines[index].clone();
        line.code.replace_range(default, &value);
        self.edit(index, &(line.code + &line.after))
    }

    /// Enters `render name: value`.
    pub(super) fn set_option(&mut self, name: &str, value: &str) -> Outcome {
        self.enter(&format!("render {name}: {value}"), self.script.clone())?;
        self.terminal.note(&format!("render {name}: {value}"));
        Ok(())
    }

    pub(super) fn remove_option(&mut self, name: &str) -> Outcome {
        let mut script = self.script.clone();
        script.remove_option(name);
        let focus = script.focus();
        self.adopt(script, focus)
    }

    pub(super) fn seed(&mut self, argument: &str) -> Outcome {
        let next = || self.defaults().map(|canvas| canvas.seed.wrapping_add(1));
        let given = || argument.parse::<u32>().map_err(|_| "a seed is a whole number from 0 to 4294967295".into());
        let seed = if argument.is_empty() { next() } else { given() }?;
        self.set_option("seed", &seed.to_string())
    }

    pub(super) fn time(&mut self, argument: &str) -> Outcome {
        if argument.is_empty() {
            self.terminal.print(&self.defaults()?.time.to_string());
            return Ok(());
        }
        let time =
            argument.parse::<f32>().ok().filter(|time| time.is_finite()).ok_or("a time is a number of seconds")?;
        self.set_option("time", &time.to_string())
    }

    pub(super) fn size(&mut self, argument: &str) -> Outcome {
        if argument.is_empty() {
            self.terminal.print(&self.defaults()?.size.to_string());
            return Ok(());
        } else if argument == "auto" {
            return self.with_view(|view| view.scale = Scale::Usual, |session| session.remove_option("size"));
        }
        let size: Size = argument.parse()?;
        let (width, height) = (size.width(), size.height());
        let value = if width == height { width.to_string() } else { format!("vec2({width}, {height})") };
        self.with_view(|view| view.scale = Scale::Large, |session| session.set_option("size", &value))
    }

    fn defaults(&self) -> Outcome<texloom_lang::Canvas> {
        let look = self.compile(&self.script, &Focus::Nothing, false).map_err(|faults| self.report(&faults))?;
        Ok(look.program.defaults.canvas())
    }
}
