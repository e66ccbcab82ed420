//! Draws diagnostics for people, and writes them as JSON for tools.

use std::cmp::Reverse;

use ariadne::{Color, Config, IndexType, Label, Report, ReportKind};
use serde_json::json;

use crate::diagnostic::{Diagnostic, Severity};
use crate::source::{Sources, Span};

/// A diagnostic on a longer line is given by its position alone: drawing it would fill the screen.
const LONGEST_DRAWN_LINE: usize = 1000;

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

impl Diagnostic {
    fn labels(&self) -> impl Iterator<Item = (Span, &str)> {
        let related = self.related.iter().map(|(span, label)| (*span, label.as_str()));
        std::iter::once((self.span, self.label.as_str())).chain(related)
    }

    /// The diagnostic with its source lines, in colour or not.
    pub fn draw(&self, sources: &Sources, color: bool) -> String {
        let drawable = |span: Span| {
            let text = sources.text(span.file);
            let start = text[..span.start as usize].rfind(['\n', '\r']).unwrap_or(0);
            let end = text[span.end as usize..].find(['\n', '\r']).map_or(text.len(), |at| at + span.end as usize);
            !text.is_empty() && text[start..end].lines().all(|line| line.len() <= LONGEST_DRAWN_LINE)
        };
        if !self.labels().all(|(span, _)| drawable(span)) {
            return self.one_line(sources);
        }
        let place = |span: Span| (printable(sources.name(span.file)), span.range());
        let (kind, main_color) = match self.severity {
            Severity::Error => (ReportKind::Error, Color::Red),
            Severity::Warning => (ReportKind::Warning, Color::Yellow),
            Severity::Note => (ReportKind::Advice, Color::Cyan),
        };
        let config = Config::new().with_color(color).with_index_type(IndexType::Byte);
        let mut report =
            Report::build(kind, place(self.span)).with_config(config).with_message(printable(&self.message));
        // Within a line, labels go from right to left, so that their arrows never cross.
        let mut labels: Vec<_> = self.labels().enumerate().collect();
        labels.sort_by_key(|(_, (span, _))| {
            let line = sources.position(span.file, span.start).0;
            (span.file != self.span.file, span.file, line, Reverse(span.start + span.end))
        });
        for (order, (index, (span, text))) in (0..).zip(labels) {
            let color = if index == 0 { main_color } else { Color::Blue };
            report.add_label(Label::new(place(span)).with_message(printable(text)).with_color(color).with_order(order));
        }
        report.with_notes(self.note.as_deref().map(printable));
        report.with_helps(self.help.as_deref().map(printable));
        let files = self.labels().map(|(span, _)| (place(span).0, printable(sources.text(span.file))));
        let mut drawn = Vec::new();
        match report.finish().write(ariadne::sources(files), &mut drawn) {
            // ariadne would colour a heading of our own even with colour off.
            Ok(()) if kind == ReportKind::Advice => String::from_utf8_lossy(&drawn).replacen("Advice:", "Note:", 1),
            Ok(()) => String::from_utf8_lossy(&drawn).into_owned(),
            Err(_) => self.one_line(sources),
        }
    }

    fn one_line(&self, sources: &Sources) -> String {
        let (line, column) = sources.position(self.span.file, self.span.start);
        let help = self.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        let file = sources.name(self.span.file);
        printable(&format!("{file}:{line}:{column}: {}: {}{help}\n", self.severity.name(), self.message))
    }

    /// The diagnostic as one line of JSON.
    pub fn to_json(&self, sources: &Sources) -> String {
        let locate = |span: Span, label: &str| {
            let (line, column) = sources.position(span.file, span.start);
            let (end_line, end_column) = sources.position(span.file, span.end);
            json!({
                "file": sources.name(span.file), "line": line, "column": column,
                "end_line": end_line, "end_column": end_column, "label": label,
            })
        };
        let mut object = json!({ "severity": self.severity.name(), "message": self.message });
        if let (Some(object), Some(place)) = (object.as_object_mut(), locate(self.span, &self.label).as_object_mut()) {
            object.append(place);
        }
        object["related"] = self.related.iter().map(|(span, label)| locate(*span, label)).collect();
        object["note"] = json!(self.note);
        object["help"] = json!(self.help);
        object.to_string()
    }
}

/// Keeps a script from sending commands to the terminal. Byte offsets stay as they were.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\r' | '\t' => shown.push(c),
            // ariadne would count these two as line breaks, and the lexer does not.
            '\u{2028}' | '\u{2029}' => shown.push('\u{fffd}'),
            _ if c.is_control() => shown.push(if c.is_ascii() { '?' } else { '¿' }),
            _ => shown.push(c),
        }
    }
    shown
}
