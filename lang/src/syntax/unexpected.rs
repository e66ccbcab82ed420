//! Turns the parser's "expected, found" into a sentence, with the likely fix.

use chumsky::error::{Rich, RichPattern};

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
    let mut diagnostic = match found {
        None | Some(Token::Newline) => {
            Diagnostic::error(span, format!("expected {expected} after `{word}`")).label("the line ends here")
        }
        Some(_) => Diagnostic::error(span, format!("expected {expected}, found `{word}`")).label("unexpected here"),
    };
    let starts_line = previous.is_none_or(|token| token.0.is_separator() || token.0 == Token::OpenBlock);
    let after_value = previous.is_some_and(|token| token.0.ends_value());
    let in_list = expected.contains("`,`");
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
    diagnostic.help = match (found, word) {
        (None | Some(Token::Newline), _) => None,
        (Some(token), _) if starts_line && (token.is_infix() || matches!(token, Token::Dot | Token::Colon)) => {
            Some(format!("to continue the line above, move `{word}` to its end, or put both lines in parentheses"))
        }
        (Some(Token::Range | Token::InclusiveRange), _) => {
            Some(format!("`{word}` makes a range, which belongs after `in` in a `for` or a `param`"))
        }
        (Some(Token::Assign), _) if in_list => {
            Some("name an argument with a colon, as in `gain: 0.6`; compare with `==`".into())
        }
        (Some(Token::Assign), _) if expected.contains("`:`") => Some("write `:`".into()),
        (Some(Token::Assign), _) if after_value => Some("to compare, write `==`".into()),
        (Some(Token::Comma), _) if expected == "`)`" => Some("a vector is written `vec2(x, y)`".into()),
        (_, "and") => Some("write `&&`".into()),
        (_, "or") => Some("write `||`".into()),
        (Some(token), _) if token.is_word() && after_value && in_list => {
            Some("add a `,` or an operator before it".into())
        }
        (Some(token), _) if token.is_word() && after_value && !expected.contains('`') => {
            Some("add an operator such as `*` before it, or start a new line".into())
        }
        _ => None,
    };
    Some(diagnostic)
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
