//! From text to a syntax tree: tokens, other languages' habits, line structure, then the grammar.

pub mod ast;
mod layout;
mod lexer;
mod literal;
mod mistake;
mod parser;
mod pitfalls;
mod token;
mod unexpected;

use std::ops::Range;

pub use lexer::{names, token_places};
pub use literal::color;
pub use token::Token;

use crate::diagnostic::Diagnostics;
use crate::source::FileId;

pub fn is_color(text: &str) -> bool {
    literal::color(text).is_some()
}

/// Parses `range` of a file. A statement that cannot be read becomes an `Error` statement.
/// Gives `None` where the file is not texloom at all, or is past a limit.
pub fn parse(file: FileId, text: &str, range: Range<usize>, diagnostics: &mut Diagnostics) -> Option<Vec<ast::Stmt>> {
    let tokens = lexer::lex(file, text, range, diagnostics)?;
    let tokens = pitfalls::report(text, &tokens, diagnostics);
    let tokens = layout::arrange(text, &tokens, diagnostics)?;
    parser::parse(file, text, &tokens, diagnostics)
}

/// Whether `text` has no fault so far, and its last statement would go on into another line.
pub fn is_unfinished(text: &str) -> bool {
    let mut diagnostics = Diagnostics::default();
    let tokens = lexer::lex(FileId::User(0), text, 0..text.len(), &mut diagnostics);
    tokens.is_some_and(|tokens| !diagnostics.has_errors() && layout::is_unfinished(text, &tokens))
}
