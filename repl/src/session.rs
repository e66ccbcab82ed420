//! Tries each entry on a copy of the script, and keeps the copy only if it compiles and renders.

use std::path::PathBuf;

use texloom_lang::editor;
use texloom_lang::{Source, Sources};

use crate::commands::{self, Example, Files};
use crate::script::{Focus, Line, Script, line};
use crate::terminal::Terminal;
use crate::view::{self, View};
use crate::{Failure, Host, Outcome};

pub struct Session {
    pub host: Box<dyn Host>,
    pub terminal: Terminal,
    pub script: Script,
    /// What `:undo` goes back through.
    pub earlier: Vec<Script>,
    pub view: View,
    pub files: Files,
    /// What the next entry is taken for, if not for an entry.
    pub pending: Option<Pending>,
    /// The line of the input that this entry starts on, for messages.
    pub first_line: usize,
    /// Whether the live page follows the script.
    pub is_previewed: bool,
    pub has_quit: bool,
    /// The entry just before this one and the script before that, for a line that continues it.
    last_entry: Option<(String, Script)>,
}

pub enum Pending {
    /// The new code of the statement at this position.
    Edit(usize),
    /// Whether to write over this file, with an example or else the script.
    Overwrite { path: PathBuf, example: Option<Example> },
}

pub fn is_unfinished(entry: &str) -> bool {
    !entry.trim_start().starts_with(':') && editor::is_unfinished(entry)
}

/// Whether a line can only be more of the statement before it.
pub fn continues(line: &str) -> bool {
    editor::tokens(line).first().is_some_and(|(_, at)| matches!(&line[at.clone()], "|>" | "else"))
}

impl Session {
    pub fn new(host: Box<dyn Host>, terminal: Terminal) -> Session {
        let (script, earlier, view, files, pending, last_entry) = Default::default();
        let (is_previewed, has_quit) = (false, false);
        Session {
            host,
            terminal,
            script,
            earlier,
            view,
            files,
            pending,
            first_line: 1,
            is_previewed,
            has_quit,
            last_entry,
        }
    }

    /// Does what an entry says, or says why not.
    pub fn answer(&mut self, entry: &str) -> Outcome {
        self.terminal.begin_work();
        let outcome = self.dispatch(entry.trim_start_matches('\u{feff}').trim_end());
        outcome.map_err(|failure| {
            self.terminal.error(&failure);
            Failure::Reported
        })
    }

    fn dispatch(&mut self, entry: &str) -> Outcome {
        let word = entry.trim_start();
        match self.pending.take() {
            Some(Pending::Overwrite { path, example }) => return self.confirm_overwrite(&path, example, word),
            Some(Pending::Edit(index)) if !word.starts_with(':') && !word.is_empty() => return self.edit(index, entry),
            _ => {}
        }
        let is_plain_command = matches!(word, "help" | "quit" | "exit") && self.script.find(word).is_none();
        if let Some(command) = word.strip_prefix(':').or(is_plain_command.then_some(word)) {
            return commands::run(self, command);
        } else if word.is_empty() {
            return Ok(());
        }
        let (text, base) = match (continues(entry), self.last_entry.clone(), &self.script.subject) {
            (true, Some((last, before)), _) => (format!("{last}\n    {word}"), before),
            (true, None, Some(subject)) => (format!("{} {word}", subject.code), self.script.clone()),
            _ => (entry.into(), self.script.clone()),
        };
        self.enter(&text, base.clone())?;
        self.last_entry = Some((text, base));
        Ok(())
    }

    /// Adds statements to `script`, which becomes the session's.
    pub fn enter(&mut self, text: &str, mut script: Script) -> Outcome {
        let (lines, tail) = self.parse(text)?;
        let mut notes = Vec::new();
        let focus = script.enter(lines, &tail, &mut notes);
        self.adopt(script, focus)?;
        notes.iter().for_each(|note| self.terminal.note(note));
        Ok(())
    }

    /// Puts other statements in the very place of one.
    pub fn edit(&mut self, index: usize, text: &str) -> Outcome {
        let (mut lines, _) = self.parse(text)?;
        let mut script = self.script.clone();
        let (Some(first), old) = (lines.first_mut(), &script.lines[index]) else { return Ok(()) };
        first.above.insert_str(0, &old.above);
        let last = index + lines.len() - 1;
        script.lines.splice(index..=index, lines);
        let focus = script.follow(last);
        self.adopt(script, focus)
    }

    pub fn parse(&self, text: &str) -> Outcome<(Vec<Line>, String)> {
        // The blank lines make a message give the line of the input.
        let numbered = || "\n".repeat(self.first_line - 1) + text;
        line::parse(text).map_err(|_| {
            let mut sources = Sources::default();
            sources.add(Source::new(view::INPUT, numbered()));
            self.terminal.diagnostics(&sources, &line::parse(&numbered()).err().unwrap_or_default());
            Failure::Reported
        })
    }

    /// Shows `focus`, and if that works makes `script` the session's, in a way that `:undo` can take back.
    pub fn adopt(&mut self, script: Script, focus: Focus) -> Outcome {
        let before = self.script.clone();
        self.restore(script, focus)?;
        if self.script != before {
            self.earlier.push(before);
        }
        Ok(())
    }

    /// The same, for good.
    pub fn restore(&mut self, mut script: Script, focus: Focus) -> Outcome {
        let look = match self.look(&script, &focus) {
            // An expression that was only being looked at does not hold the script back.
            Err(faults) if faults.only_in_subject && script.subject.is_some() && focus == script.focus() => {
                script.subject = None;
                let changed = script.lines.iter().rposition(|line| line.fresh.is_some());
                let focus = changed.map_or(script.focus(), |index| script.follow(index));
                return self.restore(script, focus);
            }
            other => other.map_err(|faults| self.report(&faults))?,
        };
        self.show(&look)?;
        match focus {
            Focus::Value(line) if look.is_picture() => script.subject = Some(*line),
            Focus::Outputs => script.subject = None,
            _ => {}
        }
        script.settle();
        if script != self.script {
            (self.script, self.last_entry) = (script, None);
            if self.is_previewed {
                self.host.preview(&self.script.text())?;
            }
        }
        Ok(())
    }
}
