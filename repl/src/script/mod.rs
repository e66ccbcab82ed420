//! The script that a session is.

pub mod line;
mod options;
pub mod paths;
mod rebind;
#[cfg(test)]
mod tests;

use texloom_lang::editor::Role;
use texloom_lang::{FileId, Span};

pub use line::Line;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub lines: Vec<Line>,
    /// The comments after the last line.
    pub tail: String,
    /// The bare expression whose picture was shown last. Without one, the session is about its outputs.
    pub subject: Option<Line>,
    /// The stem of the file or the example that it is.
    pub name: Option<String>,
}

/// What to show after a change.
#[derive(Clone, Debug, PartialEq)]
pub enum Focus {
    Nothing,
    Outputs,
    /// A bare expression.
    Value(Box<Line>),
}

impl Focus {
    pub fn name(name: &str) -> Focus {
        Line::of(name).map_or(Focus::Nothing, |line| Focus::Value(line.into()))
    }
}

impl Script {
    /// A whole file, as it is.
    pub fn of(mut lines: Vec<Line>, tail: String) -> Script {
        let bare = lines.pop_if(|last| matches!(last.role(), Role::Expression(_)));
        let mut script = Script { lines, tail, subject: bare, name: None };
        if script.subject.is_none() && !script.has_outputs() {
            script.subject = script.last_name().and_then(Line::of);
        }
        script.settle();
        script
    }

    pub fn has_outputs(&self) -> bool {
        self.lines.iter().any(|line| line.output().is_some())
    }

    /// What the last statement that has a value binds.
    fn last_name(&self) -> Option<&str> {
        let has_no_value = |line: &&Line| {
            matches!(line.role(), Role::Use(_) | Role::Render(_))
                || (*line.role() == Role::Other && line.code.starts_with("assert") && line.statement.binds.is_empty())
        };
        let last = self.lines.iter().rfind(|line| !has_no_value(line))?;
        let is_assignment = |name: &&String| last.code.starts_with(*name) || matches!(last.role(), Role::Param(_));
        let is_control = matches!(last.code.split(|c: char| !c.is_alphanumeric()).next(), Some("for" | "if"));
        last.statement.binds.iter().find(is_assignment).filter(|_| !is_control).map(String::as_str)
    }

    /// The script as it is saved: without an `out`, it ends in its subject.
    pub fn text(&self) -> String {
        let mut text: String = self.lines.iter().map(Line::text).collect();
        let is_needed = |subject: &&Line| !self.has_outputs() && self.last_name() != Some(&subject.code);
        if let Some(mut subject) = self.subject.as_ref().filter(is_needed).cloned() {
            // A line that starts with a sign would be taken for a slip.
            if subject.code.starts_with(['-', '+']) {
                subject.code = format!("({})", subject.code);
            }
            text += &subject.text();
        }
        text + &self.tail
    }

    /// What the session is about.
    pub fn focus(&self) -> Focus {
        match &self.subject {
            Some(subject) => Focus::Value(subject.clone().into()),
            None if self.has_outputs() => Focus::Outputs,
            None => Focus::Nothing,
        }
    }

    /// The line of the text on which a statement starts, from 1.
    pub fn number(&self, index: usize) -> usize {
        let before: usize = self.lines[..index].iter().map(|line| line.text().matches('\n').count()).sum();
        1 + before + self.lines[index].above.matches('\n').count()
    }

    /// Where in the text an output is declared: by its name, or else as a member of the last `out`.
    pub fn span_of(&self, output: &str) -> Option<Span> {
        let named = self.lines.iter().position(|line| line.output() == Some(output));
        let index = named.or_else(|| self.lines.iter().rposition(|line| line.output().is_some()))?;
        let line = &self.lines[index];
        let start = self.lines[..index].iter().map(|line| line.text().len()).sum::<usize>() + line.above.len();
        Some(Span { file: FileId::User(0), start: start as u32, end: (start + line.code.len()) as u32 })
    }

    /// The statement on a line of the text, or the one that defines a name.
    pub fn find(&self, what: &str) -> Option<usize> {
        let covers = |&index: &usize| {
            let first = self.number(index);
            what.parse().is_ok_and(|number| (first..first + self.lines[index].code.lines().count()).contains(&number))
        };
        let named = || self.lines.iter().rposition(|line| line.binds(what) || line.output() == Some(what));
        (0..self.lines.len()).find(covers).or_else(|| self.definition(what)).or_else(named)
    }

    fn definition(&self, name: &str) -> Option<usize> {
        self.lines.iter().rposition(|line| line.defines(name))
    }

    /// The entry that was being tried is now part of the script like any other.
    pub fn settle(&mut self) {
        self.lines.iter_mut().chain(&mut self.subject).for_each(|line| line.fresh = None);
    }

    /// What to show now that a line has changed: the picture that was showing, if that depends on it. Otherwise the
    /// outputs if they do, or else the last name that does.
    pub fn follow(&self, index: usize) -> Focus {
        let mut affected = vec![&self.lines[index]];
        if affected[0].is_plain_use() || matches!(affected[0].role(), Role::Render(_)) {
            return self.focus();
        }
        for line in &self.lines[index + 1..] {
            if affected.iter().any(|source| line.reads_from(source)) {
                affected.push(line);
            }
        }
        if self.subject.as_ref().is_some_and(|subject| affected.iter().any(|source| subject.reads_from(source))) {
            return self.focus();
        } else if affected.iter().any(|line| line.output().is_some()) {
            return Focus::Outputs;
        }
        // A loop's other names end with it.
        let lasts = |name: &&String| self.lines.iter().any(|line| line.binds(name) && line.code.starts_with(*name));
        let values = affected.iter().rev().filter(|line| !matches!(line.role(), Role::Function(_)));
        let name =
            values.flat_map(|line| &line.statement.binds).find(|name| lasts(name) || self.definition(name).is_some());
        let own = affected[0].statement.binds.first().filter(|name| affected[0].defines(name) || lasts(name));
        name.or(own).map_or(Focus::Nothing, |name| Focus::name(name))
    }
}
