//! Decides where statements end, balances brackets, and tells records from blocks.
//!
//! The parser can then rely on balanced brackets, and on a syntax tree of bounded depth.

use super::token::{Spanned, Token};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits;
use crate::source::Span;

struct Open {
    token: Token,
    span: Span,
    /// Its position among the arranged tokens.
    index: usize,
    /// The indentation of its line.
    indent: usize,
    /// The operators counted outside this bracket.
    outer_chain: usize,
}

struct Layout<'a> {
    text: &'a str,
    arranged: Vec<Spanned>,
    open: Vec<Open>,
    /// Operators in the expressions that are open now.
    chain: usize,
    /// Where the latest `Error` token starts.
    last_error: Option<u32>,
    /// The indentation of this line.
    indent: usize,
    /// The first `{` whose `}` is indented less than it is. If any `}` is missing, it is likely this one's.
    outdented: Option<Span>,
    diagnostics: &'a mut Diagnostics,
}

pub fn arrange(text: &str, tokens: &[Spanned], diagnostics: &mut Diagnostics) -> Option<Vec<Spanned>> {
    let mut layout = lay_out(text, tokens, diagnostics)?;
    layout.abandon_down_to(0);
    Some(layout.arranged)
}

/// Whether the last statement would go on past the end of its line.
pub fn is_unfinished(text: &str, tokens: &[Spanned]) -> bool {
    let mut diagnostics = Diagnostics::default();
    let Some(layout) = lay_out(text, tokens, &mut diagnostics) else { return false };
    let goes_on = !layout.open.is_empty() || wants_more(layout.previous()) || lacks_body(&layout.arranged);
    goes_on && !diagnostics.has_errors()
}

/// Whether the last statement is the head of a `fn`, a `for` or an `if`, whose `{` may be on the next line.
fn lacks_body(arranged: &[Spanned]) -> bool {
    let (mut depth, mut lacks, mut at_start) = (0, false, true);
    for &(token, _) in arranged {
        if at_start {
            lacks = matches!(token, Token::Fn | Token::For | Token::If);
        }
        lacks &= depth > 0 || !matches!(token, Token::Assign | Token::OpenBlock | Token::OpenRecord);
        depth += i32::from(token.is_opener()) - i32::from(token.is_closer());
        at_start = depth == 0 && token.is_separator();
    }
    lacks && !at_start
}

fn wants_more(last: Token) -> bool {
    use Token::*;
    last.is_infix() || matches!(last, Assign | CompoundAssign | Comma | Colon | Else)
}

fn lay_out<'a>(text: &'a str, tokens: &[Spanned], diagnostics: &'a mut Diagnostics) -> Option<Layout<'a>> {
    let arranged = Vec::with_capacity(tokens.len());
    let mut layout = Layout {
        text,
        arranged,
        open: Vec::new(),
        chain: 0,
        last_error: None,
        indent: 0,
        outdented: None,
        diagnostics,
    };
    for (index, &(token, span)) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        if token == Token::Newline {
            layout.indent = rest.first().map_or(0, |next| next.1.start.saturating_sub(span.end) as usize);
        }
        match token {
            // Only the last of several newlines can see what follows them.
            Token::Newline if peek(rest, 0) == Token::Newline && !rest.is_empty() => {}
            Token::Newline => layout.newline(span, rest),
            Token::OpenBlock if starts_record(rest) => layout.push(Token::OpenRecord, span),
            _ if token.is_closer() => layout.close(token, span, rest),
            _ => layout.push(token, span),
        }
        if let Some(excess) = layout.excess(span) {
            layout.diagnostics.push(excess.help("give some of its parts names of their own"));
            return None;
        }
    }
    Some(layout)
}

fn peek(tokens: &[Spanned], index: usize) -> Token {
    tokens.get(index).map_or(Token::Newline, |token| token.0)
}

/// `{ name: ...` and `{ name, ...`, but not `{ name: type = ...`.
fn starts_record(rest: &[Spanned]) -> bool {
    let rest = &rest[rest.iter().take_while(|token| token.0 == Token::Newline).count()..];
    let after_type = (3..).step_by(2).map(|index| peek(rest, index)).find(|&token| token != Token::Bar);
    peek(rest, 0) == Token::Name
        && matches!(peek(rest, 1), Token::Colon | Token::Comma)
        && after_type != Some(Token::Assign)
}

/// Whether these tokens can only be the start of a statement.
fn starts_statement(rest: &[Spanned]) -> bool {
    match peek(rest, 0) {
        Token::Out | Token::Param | Token::Use | Token::Render | Token::Assert | Token::For => true,
        Token::Fn => peek(rest, 1) == Token::Name,
        Token::Name => matches!(peek(rest, 1), Token::Assign | Token::CompoundAssign),
        _ => false,
    }
}

fn closer_of(opener: Token) -> (Token, char) {
    match opener {
        Token::OpenParen => (Token::CloseParen, ')'),
        Token::OpenBracket => (Token::CloseBracket, ']'),
        _ => (Token::CloseBrace, '}'),
    }
}

impl Layout<'_> {
    /// The number of open brackets, up to and including the innermost brace.
    fn braces(&self) -> usize {
        self.open.iter().rposition(|open| closer_of(open.token).0 == Token::CloseBrace).map_or(0, |index| index + 1)
    }

    fn previous(&self) -> Token {
        self.arranged.last().map_or(Token::Newline, |token| token.0)
    }

    fn push(&mut self, token: Token, span: Span) {
        if token.is_separator() || token == Token::Comma {
            self.chain = self.open.last().map_or(0, |open| open.outer_chain);
        } else if !token.is_word() && !token.is_closer() {
            self.chain += 1;
        }
        if token.is_opener() {
            self.open.push(Open {
                token,
                span,
                index: self.arranged.len(),
                indent: self.indent,
                outer_chain: self.chain,
            });
        } else if token == Token::Error {
            self.last_error = Some(span.start);
        }
        self.arranged.push((token, span));
    }

    fn newline(&mut self, span: Span, rest: &[Spanned]) {
        use Token::*;
        let previous = self.previous();
        let unfinished = wants_more(previous);
        if self.braces() < self.open.len() {
            // A parameter with a default also looks like `name =`.
            let in_parameters = matches!(previous, Comma | OpenParen) && peek(rest, 0) == Name;
            if in_parameters || !starts_statement(rest) {
                return;
            }
            self.abandon_down_to(self.braces());
        } else if rest.is_empty() || matches!(peek(rest, 0), Pipe | Else) || (unfinished && !starts_statement(rest)) {
            return;
        }
        // Errors about the end of a line point at its last token, not at a later blank line.
        let end = self.arranged.last().map_or(span, |last| last.1);
        self.push(Newline, end);
    }

    fn close(&mut self, closer: Token, span: Span, rest: &[Spanned]) {
        let reach = if closer == Token::CloseBrace { 0 } else { self.braces() };
        let Some(index) = self.open[reach..].iter().rposition(|open| closer_of(open.token).0 == closer) else {
            return self.stray_closer(span);
        };
        self.abandon_down_to(reach + index + 1);
        let closes_block = self.open.pop().is_some_and(|open| {
            self.chain = open.outer_chain;
            if closer == Token::CloseBrace && self.indent < open.indent {
                self.outdented.get_or_insert(open.span);
            }
            open.token == Token::OpenBlock
        });
        self.push(closer, span);
        // As in C, a statement that ends in a block needs no `;` before the next one.
        let next = peek(rest, 0);
        let follows = next.is_word() || (next.is_keyword() && !matches!(next, Token::Else | Token::In));
        if closes_block && follows && self.braces() == self.open.len() {
            self.push(Token::Newline, span);
        }
    }

    fn stray_closer(&mut self, span: Span) {
        let found = &self.text[span.range()];
        let mismatched = if self.braces() < self.open.len() { self.open.pop() } else { None };
        self.diagnostics.push(match &mismatched {
            Some(open) => {
                Diagnostic::error(span, format!("this `{found}` closes a `{}`", &self.text[open.span.range()]))
                    .related(open.span, "opened here")
                    .help(format!("replace it with `{}`", closer_of(open.token).1))
            }
            None => Diagnostic::error(span, format!("this `{found}` closes nothing")).help("delete it"),
        });
        self.push(Token::Error, span);
        self.arranged.extend(mismatched.map(|open| (closer_of(open.token).0, span)));
    }

    /// Reports and closes every bracket beyond the first `depth`.
    fn abandon_down_to(&mut self, depth: usize) {
        let end = self.arranged.last().map(|last| last.1);
        while let (true, Some(end)) = (self.open.len() > depth, end) {
            let Some(open) = self.open.pop() else { break };
            let (closer, symbol) = closer_of(open.token);
            // An unreadable token may well have been the closer.
            let explained = self.last_error.is_some_and(|at| at > open.span.start);
            if !explained {
                let message = format!("this `{}` is never closed", &self.text[open.span.range()]);
                let opener = self.outdented.take_if(|at| symbol == '}' && at.start > open.span.start);
                let error = Diagnostic::error(opener.unwrap_or(open.span), message).label("opened here");
                self.diagnostics.push(error.help(format!("add the missing `{symbol}`")));
            }
            self.push(Token::Error, end);
            self.push(closer, end);
            if closer == Token::CloseBrace {
                // The rest of the file fell into this block, where it would be misread.
                self.arranged.splice(open.index.., [(Token::Error, open.span)]);
            }
        }
    }

    fn excess(&self, span: Span) -> Option<Diagnostic> {
        let message = if self.open.len() > limits::NESTING {
            format!("brackets are nested more than {} deep", limits::NESTING)
        } else if self.chain > limits::OPERATOR_CHAIN {
            format!("this expression has more than {} operators", limits::OPERATOR_CHAIN)
        } else {
            return None;
        };
        Some(Diagnostic::error(span, message).label("the limit is reached here"))
    }
}
