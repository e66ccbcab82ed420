//! The values that are given to parameters from outside a script, as by `--set`.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::{Source, Sources, Span};
use crate::syntax::ast::{Expr, Ident, Stmt, StmtKind};
use crate::{check, syntax};

/// A value given to a parameter from outside the script.
pub struct Setting {
    pub name: Ident,
    /// One expression, or the components of a vector.
    pub values: Vec<Expr>,
    pub span: Span,
}

/// A shell takes a word that starts with `#` for a comment, so people leave it off.
pub fn bare_hexadecimal(span: Span, digits: &str) -> Diagnostic {
    Diagnostic::error(span, "a colour starts with `#`").help(format!("write `#{digits}`"))
}

/// Parses each setting as a source of its own, so that its errors are drawn like any other.
pub fn parse(given: &[(String, String)], sources: &mut Sources, diagnostics: &mut Diagnostics) -> Vec<Setting> {
    let setting = |(name, value): &(String, String)| {
        let text = format!("{name}={value}");
        let file = sources.add(Source::new(format!("--set {name}"), text.as_str()));
        let span = Span::new(file, name.len() + 1..text.len());
        if value.parse::<f32>().is_err() && !value.starts_with('#') && syntax::is_color(&format!("#{value}")) {
            diagnostics.push(bare_hexadecimal(span, value));
            return None;
        }
        let mut start = span.start as usize;
        let mut values = Vec::new();
        for part in value.split(|c| c == ',' && !value.contains('(')) {
            let mut statements = syntax::parse(file, &text, start..start + part.len(), diagnostics)?;
            start += part.len() + 1;
            if !check::file(&text, &statements, &|_| None, diagnostics).0.is_empty() {
                return None;
            }
            let (Some(Stmt { kind: StmtKind::Expr(expr), .. }), None) = (statements.pop(), statements.pop()) else {
                let error = Diagnostic::error(Span::new(file, 0..text.len()), format!("`{name}` needs a value"));
                diagnostics.push(error.help("values look like `5`, `true`, `#ff8000` or `0.5,2`"));
                return None;
            };
            values.push(expr);
        }
        Some(Setting { name: Ident { name: name.as_str().into(), span: Span::new(file, 0..name.len()) }, values, span })
    };
    given.iter().filter_map(setting).collect()
}
