//! Guesses the edit that mends a syntax error, from the tokens around it.

use super::token::{Spanned, Token};

/// The place where the parser stopped. The token that it refused is the first of `after`.
pub struct Mistake<'a> {
    pub text: &'a str,
    pub before: &'a [Spanned],
    pub after: &'a [Spanned],
    /// What it wanted there, as the message says it.
    pub expected: &'a str,
}

impl Mistake<'_> {
    /// The ends of the file read as newlines.
    fn read(&self, token: Option<&Spanned>) -> (Token, &str) {
        token.map_or((Token::Newline, ""), |token| (token.0, &self.text[token.1.range()]))
    }

    pub fn help(&self) -> Option<String> {
        let (found, word) = self.read(self.after.first());
        let previous = self.read(self.before.last()).0;
        let starts_line = previous.is_separator() || previous == Token::OpenBlock;
        if starts_line && (found.is_infix() || matches!(found, Token::Dot | Token::Colon)) {
            Some(format!("to continue the line above, move `{word}` to its end, or put both lines in parentheses"))
        } else if matches!(found, Token::Range | Token::InclusiveRange) {
            Some(format!("`{word}` makes a range, which belongs after `in` in a `for` or a `param`"))
        } else {
            self.by_statement().or_else(|| self.by_token()).map(String::from)
        }
    }

    /// For a statement that is not in its proper form.
    fn by_statement(&self) -> Option<&'static str> {
        let is_boundary = |token: &Spanned| token.0.is_separator() || token.0 == Token::OpenBlock;
        let statement = self.before.rsplit(is_boundary).next()?;
        let found = self.read(self.after.first()).0;
        Some(match (self.read(statement.first()), self.expected) {
            (_, "`..`") if found == Token::Ellipsis => "write `..`, or `..=` for a loop that includes its end",
            ((Token::For, _), "`..`") => "a loop runs over a range, as in `0..n`; for a list, use `0..len(items)`",
            ((Token::For, _), "`in`") => "write `for i in 0..n { ... }`",
            ((Token::Param, _), "`..`") => "a range looks like `in 1..12`",
            ((Token::Param, _), _) if statement.len() == 2 => "give it a default, as in `param n = 6 in 1..8`",
            ((Token::Use, _), _) | ((_, "import" | "include"), _) if statement.len() == 1 => "write `use \"file.tex\"`",
            ((Token::Assert, _), "`)`") if found == Token::Comma => "write `assert condition, \"message\"`",
            _ => return None,
        })
    }

    fn by_token(&self) -> Option<&'static str> {
        let (found, word) = self.read(self.after.first());
        let ((previous, previous_word), next) = (self.read(self.before.last()), self.read(self.after.get(1)));
        let in_list = self.expected.contains("`,`");
        Some(match (found, word) {
            (Token::Newline, _) if self.expected == "`:`" && previous != Token::Name => "write `condition ? a : b`",
            (Token::Newline, _) => return None,
            (Token::Assign, _) if next.1 == ">" => "write a function as `fn(x) = ...`",
            (Token::Arrow, _) => "write a function as `fn(x) = ...`",
            (Token::Bar, _) => "write a function as `fn(x) = ...`, and an absolute value as `abs(x)`",
            (Token::Assign, _) if previous == Token::Equality => "delete this `=`",
            (Token::Assign, _) if previous == Token::Colon => "delete the `:`",
            (Token::Assign, _) if in_list => "name an argument with a colon, as in `gain: 0.6`; compare with `==`",
            (Token::Assign, _) if self.expected.contains("`:`") => "write `:`",
            (Token::Assign, _) if previous.ends_value() => "to compare, write `==`",
            (Token::Comma, _) if self.expected == "`)`" => "a vector is written `vec2(x, y)`",
            (Token::Comma, _) if previous == Token::Number && next.0 == Token::Number => {
                "a fraction is written `1.5`, and a vector `vec2(1, 5)`"
            }
            (Token::Comma, _) if next.0 == Token::Name && self.read(self.after.get(2)).0 == Token::Assign => {
                "separate statements with `;`; a record is written `{a: 1, b: 2}`"
            }
            (_, "and") => "write `&&`",
            (_, "or") => "write `||`",
            _ if previous_word == "not" => "write `!` in place of `not`",
            _ if self.expected.contains("`{`") => "put the body in braces",
            _ if !found.is_word() || !previous.ends_value() => return None,
            _ if in_list => "add a `,` or an operator before it",
            _ if !self.expected.contains('`') => "add an operator such as `*` before it, or start a new line",
            _ => return None,
        })
    }
}
