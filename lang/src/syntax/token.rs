//! The tokens. They carry no text: that is read through their spans.

use logos::{Lexer, Logos};

use crate::source::Span;

pub type Spanned = (Token, Span);

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
// Pasting from a web page brings no-break spaces, and joining files brings byte order marks.
#[logos(skip r"[\t\f\v\p{Zs}\u{feff}]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
pub enum Token {
    #[regex(r"\r\n|\r|\n")]
    Newline,
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")]
    Name,
    #[regex(r"\.?[0-9]", rest_of_number)]
    Number,
    #[regex(r"#[0-9a-zA-Z]*")]
    Color,
    #[regex(r#""[^"\r\n]*"?"#)]
    String,
    #[regex(r#"['‘’“”„][^'‘’“”"\r\n]*['‘’“”"]?"#)]
    MisquotedString,
    #[token("/*", rest_of_comment)]
    Comment,

    #[token("fn")]
    Fn,
    #[token("if")]
    If,
    #[token("else")]
    Else,
    #[token("for")]
    For,
    #[token("in")]
    In,
    #[token("out")]
    Out,
    #[token("param")]
    Param,
    #[token("use")]
    Use,
    #[token("render")]
    Render,
    #[token("assert")]
    Assert,
    #[token("true")]
    True,
    #[token("false")]
    False,

    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBlock,
    /// A `{` that the layout pass found to start a record.
    OpenRecord,
    #[token("}")]
    CloseBrace,

    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token("?")]
    Question,
    #[token(".")]
    Dot,
    #[token("..")]
    Range,
    #[token("..=")]
    InclusiveRange,
    #[token("...")]
    Ellipsis,
    #[token("->")]
    Arrow,
    #[token("=")]
    Assign,
    #[regex(r"([-+*/%&|^]|<<|>>)=")]
    CompoundAssign,
    #[token("|>")]
    Pipe,
    #[token("@")]
    At,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[regex(r"[*/%]")]
    Multiplicative,
    #[regex(r"<<|>>")]
    Shift,
    #[token("&")]
    Ampersand,
    #[token("^")]
    Caret,
    #[token("|")]
    Bar,
    #[regex(r"[<>]=?")]
    Ordering,
    #[regex(r"[=!]=")]
    Equality,
    #[token("&&")]
    And,
    #[token("||")]
    Or,
    #[token("!")]
    Bang,
    #[token("~")]
    Tilde,

    /// Stands for something already reported, so that nothing reports it again.
    Error,
}

/// Takes all that is glued to a number, so that `2p` is one bad token and `1..12` is three good ones.
fn rest_of_number(lexer: &mut Lexer<Token>) {
    let hexadecimal = lexer.slice() == "0" && lexer.remainder().starts_with(['x', 'X']);
    let mut plain = lexer.slice().len() == 1;
    while let Some(c) = lexer.remainder().chars().next() {
        let after = &lexer.remainder()[c.len_utf8()..];
        let belongs = match c {
            '.' => plain && !after.starts_with('.'),
            '+' | '-' => {
                !hexadecimal && lexer.slice().ends_with(['e', 'E']) && after.starts_with(|c: char| c.is_ascii_digit())
            }
            _ => c.is_alphabetic() || c.is_ascii_digit() || c == '_',
        };
        if !belongs {
            break;
        }
        plain &= c.is_ascii_digit();
        lexer.bump(c.len_utf8());
    }
}

fn rest_of_comment(lexer: &mut Lexer<Token>) {
    lexer.bump(lexer.remainder().find("*/").map_or(lexer.remainder().len(), |at| at + 2));
}

impl Token {
    pub fn is_keyword(self) -> bool {
        use Token::*;
        matches!(self, Fn | If | Else | For | In | Out | Param | Use | Render | Assert | True | False)
    }

    pub fn is_opener(self) -> bool {
        matches!(self, Token::OpenParen | Token::OpenBracket | Token::OpenBlock | Token::OpenRecord)
    }

    pub fn is_closer(self) -> bool {
        matches!(self, Token::CloseParen | Token::CloseBracket | Token::CloseBrace)
    }

    pub fn is_separator(self) -> bool {
        matches!(self, Token::Newline | Token::Semicolon)
    }

    pub fn is_infix(self) -> bool {
        use Token::*;
        matches!(self, Pipe | Question | At | Plus | Minus | Multiplicative | Shift)
            || matches!(self, Ampersand | Caret | Bar | Ordering | Equality | And | Or)
    }

    /// A name or a literal.
    pub fn is_word(self) -> bool {
        use Token::*;
        matches!(self, Name | Number | Color | String | True | False)
    }

    pub fn ends_value(self) -> bool {
        self.is_word() || self.is_closer()
    }
}
