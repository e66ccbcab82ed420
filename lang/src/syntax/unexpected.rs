//! Turns the parser's "expected, found" into a sentence.

use chumsky::error::{Rich, RichPattern};

use super::mistake::Mistake;
use super::token::{Spanned, Token};
use crate::diagnostic::{Diagnostic, brief, enumerate};
use crate::source::Span;

/// `None` where the line already has an error that explains this one.
pub fn explain(text: &str, tokens: &[Spanned], error: &Rich<Token, Span>) -> Option<Diagnostic> {
    let found = error.found().copied();
    // A newline shares the span of the token before it, so the span alone does not identify a token.
    let first = tokens.partition_point(|token| token.1.start < error.span().start);
    let at = (first..tokens.len()).take(4).find(|&index| Some(tokens[index].0) == found).unwrap_or(tokens.len());
    let (before, after) = tokens.split_at(at);
    let on_line = |token: &&Spanned| token.0 != Token::Newline;
    let mut line = before.iter().rev().take_while(on_line).chain(after.iter().take_while(on_line));
    if line.any(|token| token.0 == Token::Error) {
        return None;
    }

    let previous = before.last().copied();
    let span = after.first().or(before.last())?.1;
    let word = brief(&text[span.range()], "...");
    let expected = expectations(error);
    let diagnostic = match found {
        None | Some(Token::Newline) => {
            Diagnostic::error(span, format!("expected {expected} after `{word}`")).label("the line ends here")
        }
        Some(_) => Diagnostic::error(span, format!("expected {expected}, found `{word}`")).label("unexpected here"),
    };
    let keyword = match (previous, found) {
        (Some((previous, span)), Some(Token::Assign | Token::CompoundAssign)) if previous.is_keyword() => Some(span),
        (_, Some(found)) if found.is_keyword() && expected == "a name" => Some(span),
        _ => None,
    };
    if let Some(keyword) = keyword {
        let message = format!("`{}` is a keyword, so it cannot be a name", &text[keyword.range()]);
        let is_out = &text[keyword.range()] == "out";
        let help = if is_out { "choose another name; an output is `out name = ...`" } else { "choose another name" };
        return Some(Diagnostic::error(keyword, message).help(help));
    }
    Some(Diagnostic { help: Mistake { text, before, after, expected: &expected }.help(), ..diagnostic })
}

/// What would have been right, leaving out the operators that may follow any expression.
fn expectations(error: &Rich<Token, Span>) -> String {
    let mut wanted: Vec<&str> = error
        .expected()
        .filter_map(|pattern| match pattern {
            RichPattern::Label(label) if label != "an operator" => Some(label.as_ref()),
            RichPattern::Token(token) => describe(**token),
            RichPattern::EndOfInput => Some(LINE_END),
            _ => None,
        })
        .collect();
    wanted.sort_unstable();
    wanted.dedup();
    let expects =
        |token: Token| error.expected().any(|pattern| matches!(pattern, RichPattern::Token(t) if **t == token));
    if wanted.contains(&"an expression") {
        wanted = vec!["an expression"];
    } else if expects(Token::Semicolon) && !wanted.contains(&"`{`") {
        wanted = vec![if wanted.contains(&"a statement") { "a statement" } else { LINE_END }];
    } else if wanted.contains(&"`{`") {
        wanted.retain(|&item| item != LINE_END && item != "`}`");
    }
    if wanted.is_empty() {
        wanted.push("something else");
    }
    enumerate(wanted.into_iter().map(String::from), "or")
}

const LINE_END: &str = "the end of the line";

fn describe(token: Token) -> Option<&'static str> {
    Some(match token {
        Token::Newline | Token::Semicolon => LINE_END,
        Token::OpenParen => "`(`",
        Token::CloseParen => "`)`",
        Token::CloseBracket => "`]`",
        Token::OpenBlock => "`{`",
        Token::CloseBrace => "`}`",
        Token::Comma => "`,`",
        Token::Colon => "`:`",
        Token::Assign => "`=`",
        Token::Range => "`..`",
        Token::In => "`in`",
        Token::If => "`if`",
        _ => return None,
    })
}
