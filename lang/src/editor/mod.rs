//! What an editor needs of the language: tokens to colour, what each statement binds and reads, signatures, and a
//! look at any value. All of it comes from the compiler's own lexer, parser and library.

mod signature;
mod statements;

use std::ops::Range;

use logos::Logos;

pub use signature::{Parameter, Signature};
pub use statements::{Role, Statement, statements};

use crate::library;
use crate::syntax::{self, Token};

/// What a token is, for colouring it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Such as `fn` or `true`.
    Keyword,
    /// An identifier.
    Name,
    /// A float or a uint.
    Number,
    /// A well-formed colour, with its sRGB bytes.
    Color([u8; 4]),
    /// It may lack its closing quote.
    String,
    /// `(`, `[` or `{`.
    Opener,
    /// `)`, `]` or `}`.
    Closer,
    /// An operator, punctuation, a line break, or a stray character.
    Symbol,
}

/// The tokens of any text, however broken. Only space and comments lie between them.
pub fn tokens(text: &str) -> Vec<(Class, Range<usize>)> {
    let classify = |(token, bytes): (Result<Token, ()>, Range<usize>)| {
        let class = match token.unwrap_or(Token::Error) {
            Token::Comment => return None,
            Token::Name => Class::Name,
            Token::Number => Class::Number,
            Token::String => Class::String,
            Token::Color => syntax::color(&text[bytes.clone()]).map_or(Class::Symbol, Class::Color),
            token if token.is_keyword() => Class::Keyword,
            token if token.is_opener() => Class::Opener,
            token if token.is_closer() => Class::Closer,
            _ => Class::Symbol,
        };
        Some((class, bytes))
    };
    Token::lexer(text).spanned().filter_map(classify).collect()
}

/// Whether the text stops in the middle of a statement or a comment, so that another line could finish it.
pub fn is_unfinished(text: &str) -> bool {
    let last = Token::lexer(text).spanned().last();
    let in_comment = last.is_some_and(|(token, at)| token == Ok(Token::Comment) && !text[at][2..].ends_with("*/"));
    in_comment || syntax::is_unfinished(text)
}

/// The library's public names, and the names of colours.
pub fn library_names() -> impl Iterator<Item = &'static str> {
    library::public_names(false)
}

/// Whether the library has `name` as something other than a function, as it has `p`, `vein` and `teal`.
pub fn is_library_value(name: &str) -> bool {
    library::named_color(name).is_some() || library::find(name, false).is_some_and(|found| !found.is_function)
}

/// Makes a compilation give any one value, picture or not, in place of the script's outputs.
#[derive(Clone, Debug, Default)]
pub struct Inspection {
    /// A name as it is at the end of the script. Without one, the value is the record of the outputs.
    pub name: Option<String>,
    /// Takes the value for a material, and puts a member `lit` after its maps.
    pub lit: bool,
}

/// An inspected value.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A number, a vector or a colour, by its position among the program's outputs.
    Output(usize),
    /// Something that is no picture, as it would be written.
    Text(String),
    /// A list's items.
    List(Vec<Shape>),
    /// A record's members.
    Record(Vec<(String, Shape)>),
}
