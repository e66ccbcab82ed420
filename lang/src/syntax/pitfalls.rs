//! Recognises what people bring from GLSL and its kin, and says what to write instead.

use super::token::{Spanned, Token};
use crate::diagnostic::{Diagnostic, Diagnostics, brief};

const TYPE_WORDS: &[&str] = &[
    "float", "int", "uint", "bool", "void", "double", "color", "vec2", "vec3", "vec4", "ivec2", "ivec3", "ivec4",
    "uvec2", "uvec3", "uvec4", "mat2", "mat3", "mat4", "float2", "float3", "float4",
];
const BINDING_WORDS: &[&str] = &["let", "var", "const", "uniform"];
const FUNCTION_WORDS: &[&str] = &["def", "func", "function"];

/// Replaces each foreign construct by one `Error` token.
pub fn report(text: &str, tokens: &[Spanned], diagnostics: &mut Diagnostics) -> Vec<Spanned> {
    let mut kept: Vec<Spanned> = Vec::with_capacity(tokens.len());
    let mut rest = tokens;
    while let Some(&first) = rest.first() {
        let previous = kept.last().copied().unwrap_or((Token::Newline, first.1));
        let ahead = Ahead { text, previous, tokens: rest };
        if let Some(diagnostic) = ahead.elif() {
            kept.extend([(Token::Else, first.1), (Token::If, first.1)]);
            diagnostics.push(diagnostic);
            rest = &rest[1..];
            continue;
        }
        let found = match first.0 {
            Token::Name => ahead.return_statement().or_else(|| ahead.declaration()).or_else(|| ahead.while_loop()),
            Token::For => ahead.c_loop(),
            Token::Plus | Token::Minus | Token::Multiplicative => ahead.doubled_operator(),
            _ => None,
        };
        let Some(Pitfall { diagnostic, length, binds }) = found else {
            kept.push(first);
            rest = &rest[1..];
            continue;
        };
        kept.push((Token::Error, diagnostic.span));
        // The parser's recovery learns from these which name the statement meant to bind.
        kept.extend(
            binds
                .into_iter()
                .flat_map(|name| [rest[name], (Token::Assign, rest[name].1), (Token::Error, rest[name].1)]),
        );
        diagnostics.push(diagnostic);
        rest = &rest[length..];
    }
    kept
}

struct Pitfall {
    diagnostic: Diagnostic,
    /// How many tokens it covers.
    length: usize,
    /// Which of them is the name being declared.
    binds: Option<usize>,
}

struct Ahead<'a> {
    text: &'a str,
    previous: Spanned,
    tokens: &'a [Spanned],
}

impl Ahead<'_> {
    fn token(&self, index: usize) -> Token {
        self.tokens.get(index).map_or(Token::Newline, |token| token.0)
    }

    fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.1.range()])
    }

    fn between(&self, first: usize, last: usize) -> &str {
        &self.text[self.tokens[first].1.to(self.tokens[last].1).range()]
    }

    fn starts_statement(&self) -> bool {
        self.previous.0.is_separator() || matches!(self.previous.0, Token::OpenBlock | Token::CloseBrace)
    }

    fn pitfall(&self, length: usize, message: impl Into<String>, label: &str, help: String) -> Pitfall {
        let span = self.tokens[0].1.to(self.tokens[length - 1].1);
        Pitfall { diagnostic: Diagnostic::error(span, message).label(label).help(help), length, binds: None }
    }

    /// The index of the `)` that matches the `(` at `open`, within the length of any real header.
    fn closing(&self, open: usize) -> Option<usize> {
        const LONGEST_HEADER: usize = 128;
        let mut depth = 0;
        (open..self.tokens.len().min(LONGEST_HEADER)).find(|&index| {
            depth +=
                i32::from(self.token(index) == Token::OpenParen) - i32::from(self.token(index) == Token::CloseParen);
            depth == 0
        })
    }

    fn return_statement(&self) -> Option<Pitfall> {
        let label = "a block has the value of its last line";
        let help = "delete `return`; for an early return, write `if c { a } else { b }`";
        (self.word(0) == "return").then(|| self.pitfall(1, "texloom has no `return`", label, help.into()))
    }

    /// Read on as `else if`, since the `if` before it would be misread without one.
    fn elif(&self) -> Option<Diagnostic> {
        let word = self.word(0);
        let is_branch = matches!(word, "elif" | "elseif" | "elsif") && self.starts_statement();
        (is_branch && (self.token(1).is_word() || matches!(self.token(1), Token::OpenParen | Token::Bang)))
            .then(|| Diagnostic::error(self.tokens[0].1, format!("texloom has no `{word}`")).help("write `else if`"))
    }

    fn while_loop(&self) -> Option<Pitfall> {
        let is_loop = self.word(0) == "while" && self.starts_statement() && self.token(1) != Token::Assign;
        let label = "a loop's count is fixed before rendering";
        let help = "write `for i in 0..n { if condition { ... } }`";
        is_loop.then(|| self.pitfall(1, "texloom has no `while`", label, help.into()))
    }

    /// `float x =`, `const vec2 c =`, `let x =`, `float f(vec2 q)`, and `vec2 q` among parameters.
    fn declaration(&self) -> Option<Pitfall> {
        let declares = |index: &usize| {
            let word = self.word(*index);
            [TYPE_WORDS, BINDING_WORDS, FUNCTION_WORDS].iter().any(|words| words.contains(&word))
                && self.token(index + 1) == Token::Name
        };
        let name_at = (0..3).take_while(declares).last()? + 1;
        let (name, keyword) = (self.word(name_at), self.word(name_at - 1));
        if matches!(self.previous.0, Token::OpenParen | Token::Comma) {
            let help = format!("write `{name}`, or `{name}: {keyword}`");
            return Some(self.pitfall(name_at + 1, "a type goes after the name", "types are optional", help));
        }
        if !self.starts_statement() && !matches!(self.previous.0, Token::Param | Token::Out) {
            return None;
        }
        let pitfall = if self.token(name_at + 1) == Token::OpenParen {
            let close = self.closing(name_at + 1)?;
            let is_parameter =
                |index: &usize| self.token(*index) == Token::Name && self.token(index + 1) != Token::Name;
            let parameters: Vec<&str> =
                (name_at + 2..close).filter(is_parameter).map(|index| self.word(index)).collect();
            let help = match name {
                "main" | "mainImage" => {
                    "a script needs no entry point: keep the body, and end it with the colour".into()
                }
                _ => format!("write `fn {name}({})`", parameters.join(", ")),
            };
            self.pitfall(close + 1, "a function starts with `fn`", "types are inferred", help)
        } else {
            let start = if self.word(0) == "uniform" { "param " } else { "" };
            let message = format!("a name needs no `{}` before it", self.between(0, name_at - 1));
            self.pitfall(name_at + 1, message, "types are inferred", format!("write `{start}{name} = ...`"))
        };
        Some(Pitfall { binds: Some(name_at), ..pitfall })
    }

    fn c_loop(&self) -> Option<Pitfall> {
        if self.token(1) != Token::OpenParen {
            return None;
        }
        let close = self.closing(1)?;
        if self.token(3) == Token::In && close > 3 {
            let help = format!("write `for {} {{ ... }}`", brief(self.between(2, close - 1), "i in 0..n"));
            return Some(self.pitfall(close + 1, "a `for` loop takes no parentheses", "delete them", help));
        }
        let rewritten = || {
            let assign = (2..close).find(|&index| self.token(index) == Token::Assign)?;
            let mut semicolons = (assign..close).filter(|&index| self.token(index) == Token::Semicolon);
            let (first, second) = (semicolons.next()?, semicolons.next()?);
            let range = match self.word(first + 2) {
                "<" => "..",
                "<=" => "..=",
                _ => return None,
            };
            let counts_up = self.between(second, close).contains("++") && assign + 1 < first && first + 3 < second;
            counts_up.then(|| {
                let (start, end) = (self.between(assign + 1, first - 1), self.between(first + 3, second - 1));
                format!("for {} in {start}{range}{end}", self.word(assign - 1))
            })
        };
        let header = rewritten().unwrap_or_default();
        let help = format!(
            "write `{} {{ ... }}`",
            Some(brief(&header, "")).filter(|h| !h.is_empty()).unwrap_or("for i in 0..n")
        );
        Some(self.pitfall(close + 1, "texloom has no C-style `for` loop", "a loop runs over a range", help))
    }

    /// `++`, `--` and `**`.
    fn doubled_operator(&self) -> Option<Pitfall> {
        let operator = self.word(0);
        if self.word(1) != operator || self.tokens[0].1.end != self.tokens[1].1.start {
            return None;
        }
        let between_values = self.previous.0.ends_value() && (self.token(2).is_word() || self.token(2).is_opener());
        let name = match (self.previous.0, self.token(2)) {
            (Token::Name, _) => &self.text[self.previous.1.range()],
            (_, Token::Name) => self.word(2),
            _ => "x",
        };
        let help = match operator {
            "*" => "write a power as `pow(x, n)`".into(),
            "-" if between_values => return None,
            "+" | "-" => format!("write `{name} {operator}= 1`"),
            _ => return None,
        };
        Some(self.pitfall(2, format!("texloom has no `{operator}{operator}`"), "not an operator", help))
    }
}
