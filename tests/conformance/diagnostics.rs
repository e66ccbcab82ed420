//! Expected errors and warnings.

use std::fmt::Write;

use libtest_mimic::Failed;
use texloom::lang::{Diagnostic, FileId, Severity, Sources};

#[derive(Debug)]
pub struct ExpectedDiagnostic {
    /// Only the pixels can show it.
    pub while_rendering: bool,
    severity: Severity,
    /// `file:line`.
    place: String,
    /// A key such as `help`, and the pattern for that part.
    parts: Vec<(String, String)>,
}

impl ExpectedDiagnostic {
    /// `None` unless `kind` starts a diagnostic.
    pub fn new(kind: &str, message: &str, file: &str, line: usize) -> Option<ExpectedDiagnostic> {
        let severity = match kind.trim_start_matches("render ") {
            "error" => Severity::Error,
            "warning" => Severity::Warning,
            _ => return None,
        };
        let (place, parts) = (format!("{file}:{line}"), vec![("message".into(), message.into())]);
        Some(ExpectedDiagnostic { while_rendering: kind.starts_with("render "), severity, place, parts })
    }

    pub fn add(&mut self, key: &str, pattern: &str) -> Option<()> {
        match key {
            "in" => self.place = pattern.into(),
            "under" | "label" | "help" | "note" | "related" => self.parts.push((key.into(), pattern.into())),
            _ => return None,
        }
        Some(())
    }

    fn accepts(&self, found: &Diagnostic, sources: &Sources) -> bool {
        let span = found.span;
        let place = format!("{}:{}", sources.name(span.file), sources.position(span.file, span.start).0);
        let agrees = |(key, pattern): &(String, String)| match key.as_str() {
            "message" => matches(pattern, &found.message),
            "under" => matches(pattern, sources.snippet(span)),
            "label" => matches(pattern, &found.label),
            "help" => found.help.as_ref().is_some_and(|help| matches(pattern, help)),
            "note" => found.note.as_ref().is_some_and(|note| matches(pattern, note)),
            _ => found.related.iter().any(|related| matches(pattern, sources.snippet(related.0))),
        };
        self.severity == found.severity && matches(&self.place, &place) && self.parts.iter().all(agrees)
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    match pattern.split_once('…') {
        None => pattern == text,
        Some((start, pattern)) => text
            .strip_prefix(start)
            .is_some_and(|rest| (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|end| matches(pattern, end))),
    }
}

/// Fails unless the diagnostics found are just those expected, and none points into the library.
pub fn check<'a>(
    expected: impl Iterator<Item = &'a ExpectedDiagnostic>,
    found: &[Diagnostic],
    sources: &Sources,
) -> Result<(), Failed> {
    let mut missing: Vec<&ExpectedDiagnostic> = expected.collect();
    let mut report = String::new();
    for diagnostic in found {
        let drawn = diagnostic.draw(sources, false);
        let in_library = diagnostic.related.iter().any(|(span, _)| matches!(span.file, FileId::Library(_)));
        match missing.iter().position(|expected| !in_library && expected.accepts(diagnostic, sources)) {
            Some(index) => drop(missing.remove(index)),
            None => writeln!(report, "unexpected:\n{drawn}")?,
        }
    }
    for ExpectedDiagnostic { severity, place, parts, .. } in missing {
        writeln!(report, "missing: {severity:?} at {place}: {parts:?}")?;
    }
    if report.is_empty() { Ok(()) } else { Err(report.into()) }
}
