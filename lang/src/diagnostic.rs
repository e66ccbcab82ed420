//! Errors and warnings, as data.

use crate::limits;
use crate::source::Span;

/// Whether a diagnostic stops the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The script cannot be rendered.
    Error,
    /// The script renders, but probably not as meant.
    Warning,
    /// The script renders as it should, in a way that its author may not expect.
    Note,
}

/// Something wrong with a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// Where it is wrong.
    pub span: Span,
    /// What to write under `span`.
    pub label: String,
    /// Other places that play a part.
    pub related: Vec<(Span, String)>,
    /// Background, such as a signature.
    pub note: Option<String>,
    /// The edit that would mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error at a span.
    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            message: message.into(),
            span,
            label: "here".into(),
            related: Vec::new(),
            note: None,
            help: None,
        }
    }

    /// A warning at a span.
    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, message) }
    }

    /// A note at a span.
    pub fn remark(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Note, ..Diagnostic::error(span, message) }
    }

    /// Sets the text under the main span.
    pub fn label(self, label: impl Into<String>) -> Diagnostic {
        Diagnostic { label: label.into(), ..self }
    }

    /// Points at another place too.
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Diagnostic {
        self.related.push((span, label.into()));
        self
    }

    /// Adds background.
    pub fn note(self, note: impl Into<String>) -> Diagnostic {
        Diagnostic { note: Some(note.into()), ..self }
    }

    /// Proposes an edit.
    pub fn help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }

    /// Asks "did you mean", if one of `candidates` is close to `name`.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        match crate::suggest::closest(name, candidates) {
            Some(candidate) => self.help(format!("did you mean `{candidate}`?")),
            None => self,
        }
    }

    /// Whether this stops the script.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Collects diagnostics, without repeats and up to a limit.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    found: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        // Warnings have a budget of their own, so that they never crowd out an error.
        let mut alike = self.found.iter().filter(|old| old.severity == diagnostic.severity);
        if alike.clone().count() < limits::DIAGNOSTICS && alike.all(|old| old.span != diagnostic.span) {
            self.found.push(diagnostic);
        }
    }

    pub fn extend(&mut self, other: Diagnostics) {
        other.found.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether looking for more errors is wasted work.
    pub fn is_saturated(&self) -> bool {
        self.errors > limits::DIAGNOSTICS
    }

    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.found.sort_by_key(|diagnostic| diagnostic.span);
        self.found
    }
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn enumerate(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Source text to quote in a message: itself if it is short, else `stand_in`.
pub(crate) fn brief<'a>(text: &'a str, stand_in: &'a str) -> &'a str {
    const LONGEST: usize = 48;
    if text.len() <= LONGEST && !text.contains(['\n', '\r']) { text } else { stand_in }
}
