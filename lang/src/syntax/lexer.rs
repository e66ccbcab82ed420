//! Splits text into tokens, and reports the ones that are malformed.

use std::ops::Range;

use logos::Logos;
use rustc_hash::FxHashSet;

use super::ast::Name;
use super::literal;
use super::token::{Spanned, Token};
use crate::diagnostic::{Diagnostic, Diagnostics, brief};
use crate::limits;
use crate::source::{FileId, Span};

pub fn lex(file: FileId, text: &str, range: Range<usize>, diagnostics: &mut Diagnostics) -> Option<Vec<Spanned>> {
    let mut lexer = Token::lexer(&text[..range.end]);
    lexer.bump(range.start);
    let mut tokens: Vec<Spanned> = Vec::new();
    let mut faults = Diagnostics::default();
    while let Some(token) = lexer.next() {
        let (slice, rest) = (lexer.slice(), lexer.remainder());
        let span = Span::new(file, lexer.span());
        let previous = tokens.last().map_or(Token::Newline, |token| token.0);
        let fault = match token {
            Ok(Token::Comment) if slice.len() >= 4 && slice.ends_with("*/") => continue,
            Ok(Token::Comment) => Some(unclosed_comment(span)),
            Ok(Token::Number) => literal::number(slice, span).err().map(|fault| *fault),
            Ok(Token::String) if slice.len() < 2 || !slice.ends_with('"') => Some(unclosed_string(slice, span)),
            Ok(Token::Name | Token::String) if slice.len() > limits::WORD_BYTES => {
                Some(Diagnostic::error(span, format!("a name or a string has at most {} bytes", limits::WORD_BYTES)))
            }
            Ok(Token::MisquotedString) => Some(misquoted(slice, span)),
            Ok(Token::Color) if is_hash_comment(previous, slice, rest) => {
                let line = &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())];
                lexer.bump(line.len());
                faults.push(hash_comment(&slice[1..], line, Span::new(file, lexer.span())));
                continue;
            }
            Ok(Token::Color) => literal::color(slice).is_none().then(|| bad_color(slice, span)),
            Ok(_) => None,
            Err(()) => {
                if let Some(fault) = foreign_file(previous, slice, rest, span) {
                    diagnostics.push(fault);
                    return None;
                }
                Some(stray(slice, span))
            }
        };
        match fault {
            // A run of stray characters is one mistake.
            Some(_) if previous == Token::Error => {}
            Some(fault) => {
                faults.push(fault);
                tokens.push((Token::Error, span));
            }
            None => tokens.push((token.unwrap_or(Token::Error), span)),
        }
    }
    diagnostics.extend(faults);
    Some(tokens)
}

/// Where each token of `text` is.
pub fn token_places(text: &str) -> impl Iterator<Item = Range<usize>> {
    Token::lexer(text).spanned().map(|token| token.1)
}

/// Each name that is written in `text`, once.
pub fn names(text: &str) -> Vec<Name> {
    let names = Token::lexer(text).spanned().filter(|token| token.0 == Ok(Token::Name));
    names.map(|token| &text[token.1]).collect::<FxHashSet<&str>>().into_iter().map(Name::from).collect()
}

fn unclosed_comment(span: Span) -> Diagnostic {
    Diagnostic::error(Span { end: span.start + 2, ..span }, "this `/*` comment is never closed")
        .label("it would swallow the rest of the file")
        .help("end it with `*/`")
}

fn unclosed_string(text: &str, span: Span) -> Diagnostic {
    let help =
        if text.contains(['“', '”']) { "replace the smart quote with a plain `\"`" } else { "end it with `\"`" };
    Diagnostic::error(span, "this string is never closed").label("a string ends on the line where it starts").help(help)
}

fn misquoted(text: &str, span: Span) -> Diagnostic {
    let kind = if text.starts_with('\'') { "single" } else { "smart" };
    let contents = text.trim_matches(['\'', '‘', '’', '“', '”', '„', '"']);
    Diagnostic::error(span, format!("{kind} quotes do not make a string"))
        .label("a string takes plain double quotes")
        .help(format!("write `\"{}\"`", brief(contents, "...")))
}

/// Tells `# note` and `#add more` from a colour, and from a colour with a typo.
fn is_hash_comment(previous: Token, text: &str, rest: &str) -> bool {
    let rest = rest.trim_start_matches([' ', '\t']);
    let prose_follows = rest.starts_with(char::is_alphanumeric);
    if previous.ends_value() {
        text == "#" || prose_follows || !looks_hexadecimal(text)
    } else if previous.is_separator() || previous == Token::OpenBlock {
        prose_follows || !looks_hexadecimal(text)
    } else {
        text == "#" && rest.split_whitespace().next().is_none_or(|word| literal::color(&format!("#{word}")).is_none())
    }
}

fn looks_hexadecimal(text: &str) -> bool {
    text.len() > 1 && text[1..].bytes().filter(|byte| !byte.is_ascii_hexdigit()).count() <= text.len() / 7
}

fn hash_comment(word: &str, line: &str, span: Span) -> Diagnostic {
    match word {
        "define" => {
            Diagnostic::error(span, "texloom has no `#define`").help("write `name = value` or `fn name(x) = ...`")
        }
        "include" => Diagnostic::error(span, "texloom has no `#include`").help("write `use \"file.tex\"`"),
        _ => Diagnostic::error(span, "`#` starts a colour, not a comment")
            .label("comments start with `//`")
            .help(format!("write `//{}`", brief(&format!("{word}{line}"), " ..."))),
    }
}

fn bad_color(text: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("`{}` is not a colour", brief(text, "#...")))
        .label("expected 3, 4, 6 or 8 hexadecimal digits")
        .help("write `#rgb`, `#rrggbb` or `#rrggbbaa`")
}

/// Recognises a file in which every further error would be noise.
fn foreign_file(previous: Token, stray: &str, rest: &str, span: Span) -> Option<Diagnostic> {
    let command = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
    let starts_latex = match previous {
        Token::Newline => command.len() > 2,
        _ => command == "documentclass" || (command.len() > 2 && rest[command.len()..].starts_with('{')),
    };
    match stray {
        "\\" if starts_latex => Some(
            Diagnostic::error(
                Span { end: span.end + command.len() as u32, ..span },
                "this is a LaTeX file, not a texloom script",
            )
            .label("a LaTeX command")
            .help("the two share the `.tex` extension; a texloom script looks like `clouds = fbm(p * 4)`"),
        ),
        "\0" => Some(
            Diagnostic::error(span, "this file is not text")
                .label("a zero byte")
                .help("save the script as UTF-8, or as UTF-16 with a byte order mark"),
        ),
        _ => None,
    }
}

fn stray(text: &str, span: Span) -> Diagnostic {
    let c = text.chars().next().unwrap_or('\u{fffd}');
    let code = format!("U+{:04X}", u32::from(c));
    if let Some(plain) = look_alike(c) {
        return Diagnostic::error(span, format!("`{c}` ({code}) only looks like `{plain}`"))
            .label("a look-alike, probably pasted from a document")
            .help(format!("replace it with `{plain}`"));
    }
    match c {
        '\u{fffd}' => Diagnostic::error(span, "this byte is not UTF-8").help("save the script as UTF-8"),
        '\\' => Diagnostic::error(span, "unexpected `\\`").help("to continue a line, end it with an operator"),
        '°' => Diagnostic::error(span, "unexpected `°`").help("angles are radians: write `radians(degrees)`"),
        '²' | '³' => Diagnostic::error(span, format!("unexpected `{c}`")).help("write a power as `pow(x, n)`"),
        _ if c.escape_debug().len() > 2 => {
            Diagnostic::error(span, format!("invisible character {code}")).help("delete it")
        }
        _ => Diagnostic::error(span, format!("unexpected `{c}`"))
            .label("this means nothing in texloom")
            .help("delete it"),
    }
}

fn look_alike(c: char) -> Option<String> {
    const FULLWIDTH_OFFSET: u32 = 0xfee0;
    Some(match c {
        '−' | '‐'..='―' => "-".into(),
        '×' | '∗' | '·' | '⋅' | '•' => "*".into(),
        '÷' | '∕' | '⁄' => "/".into(),
        '≤' => "<=".into(),
        '≥' => ">=".into(),
        '≠' => "!=".into(),
        '…' => "..".into(),
        '\u{37e}' => ";".into(),
        '‚' | '、' => ",".into(),
        '！'..='～' => char::from_u32(u32::from(c) - FULLWIDTH_OFFSET)?.into(),
        _ => return None,
    })
}
