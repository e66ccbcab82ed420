//! One statement of the session, with the comments around it.

use std::collections::BTreeSet;
use std::ops::Range;

use texloom_lang::Diagnostic;
use texloom_lang::editor::{self, Role, Statement};

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The comments and blank lines before it.
    pub above: String,
    pub code: String,
    /// A comment on the same line.
    pub after: String,
    pub statement: Statement,
    /// Its place in the entry that is being tried, if it belongs to that.
    pub fresh: Option<usize>,
}

/// The statements of a text, and the comments after the last.
pub fn parse(text: &str) -> Result<(Vec<Line>, String), Vec<Diagnostic>> {
    let (mut lines, mut end) = (Vec::<Line>::new(), 0);
    let share = |gap: &str, before: Option<&mut Line>| {
        let (mut comments, mut line_end, mut copied) = (String::new(), None, 0);
        for (_, at) in editor::tokens(gap) {
            comments += &gap[copied..at.start];
            if &gap[at.clone()] != ";" {
                line_end.get_or_insert(comments.len());
                comments.push('\n');
            }
            copied = at.end;
        }
        comments += &gap[copied..];
        let Some(before) = before else { return comments };
        let (after, below) = comments.split_at(line_end.unwrap_or(comments.len()));
        before.after = after.trim_end().into();
        below.strip_prefix('\n').unwrap_or(below).to_string()
    };
    for (index, statement) in editor::statements(text)?.into_iter().enumerate() {
        let above = share(&text[end..statement.bytes.start], lines.last_mut()).trim_end_matches([' ', '\t']).into();
        end = statement.bytes.end;
        let code = text[statement.bytes.clone()].into();
        lines.push(Line { above, code, after: String::new(), statement, fresh: Some(index) });
    }
    let tail = share(&text[end..], lines.last_mut());
    Ok((lines, if tail.trim().is_empty() { String::new() } else { format!("{}\n", tail.trim_end()) }))
}

impl Line {
    /// The one statement that `code` is, unless it is something else.
    pub fn of(code: &str) -> Option<Line> {
        let [line] = parse(code).ok()?.0.try_into().ok()?;
        Some(Line { fresh: None, ..line })
    }

    /// Puts other code between the same comments.
    pub fn recode(&mut self, code: &str) {
        if let Some(new) = Line::of(code) {
            (self.code, self.statement) = (new.code, new.statement);
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}{}\n", self.above, self.code, self.after)
    }

    /// Enough of the code to know it by.
    pub fn headline(&self) -> String {
        const LONGEST: usize = 72;
        let start: String = self.code.chars().take_while(|&c| c != '\n').take(LONGEST).collect();
        if start == self.code { start } else { start + " ..." }
    }

    /// Where in `code` some bytes that the statement mentions are.
    pub fn within(&self, bytes: &Range<usize>) -> Range<usize> {
        bytes.start - self.statement.bytes.start..bytes.end - self.statement.bytes.start
    }

    pub fn role(&self) -> &Role {
        &self.statement.role
    }

    pub fn binds(&self, name: &str) -> bool {
        self.statement.binds.contains(name)
    }

    /// Whether it gives `name` a value that owes nothing to the one it had.
    pub fn defines(&self, name: &str) -> bool {
        self.binds(name) && !self.reads_from(self)
    }

    pub fn output(&self) -> Option<&str> {
        if let Role::Out(name) = self.role() { Some(name) } else { None }
    }

    /// The name that a bare expression ends in.
    pub fn shown_name(&self) -> Option<String> {
        if let Role::Expression(name) = self.role() { name.clone() } else { None }
    }

    fn is_function(&self) -> bool {
        matches!(self.role(), Role::Function(_) | Role::Use(_))
    }

    /// Whether it would see what `other` binds, if `other` stood just above it.
    pub fn reads_from(&self, other: &Line) -> bool {
        let meets = |names: &BTreeSet<String>| !names.is_disjoint(&other.statement.binds);
        meets(&self.statement.reads) || (other.is_function() && meets(&self.statement.calls))
    }

    /// It brings in names that only the compiler knows.
    pub fn is_plain_use(&self) -> bool {
        matches!(self.role(), Role::Use(_)) && self.statement.binds.is_empty()
    }

    /// Whether moving `later` above it could change what a name means.
    pub fn must_precede(&self, later: &Line) -> bool {
        let same_name = !self.statement.binds.is_disjoint(&later.statement.binds);
        same_name || later.reads_from(self) || self.reads_from(later) || self.is_plain_use()
    }
}
