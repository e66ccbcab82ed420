//! The grammar. No two alternatives share more than a few tokens, since chumsky does not memoise.

use std::sync::{Arc, OnceLock};

use chumsky::input::MappedInput;
use chumsky::pratt::{infix, left, postfix, prefix, right};
use chumsky::prelude::{
    Boxed, IterParser, Parser, Rich, any, choice, end, extra, group, just, one_of, recursive, via_parser,
};

use super::ast::*;
use super::token::{Spanned, Token};
use super::{literal, unexpected};
use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Span};

type Input<'a> = MappedInput<'a, Token, Span, &'a [Spanned]>;
type Extra<'a> = extra::Err<Rich<'a, Token, Span>>;
type Rule<'a, T> = Boxed<'a, 'a, Input<'a>, T, Extra<'a>>;

impl chumsky::span::Span for Span {
    type Context = FileId;
    type Offset = u32;

    fn new(file: FileId, range: std::ops::Range<u32>) -> Span {
        Span { file, start: range.start, end: range.end.max(range.start) }
    }
    fn context(&self) -> FileId {
        self.file
    }
    fn start(&self) -> u32 {
        self.start
    }
    fn end(&self) -> u32 {
        self.end
    }
}

pub fn parse(file: FileId, text: &str, tokens: &[Spanned], diagnostics: &mut Diagnostics) -> Option<Vec<Stmt>> {
    let last = tokens.last().map_or(Span::new(file, 0..0), |token| token.1);
    let grammar = Grammar { text, tokens };
    let script = recursive(|statements| {
        let block = statements.delimited_by(just(Token::OpenBlock), just(Token::CloseBrace)).boxed();
        let expr = recursive(|expr| grammar.expression(expr.boxed(), block.clone())).boxed();
        grammar.statements(expr, block)
    });
    let (statements, errors) = script.parse(chumsky::input::Input::split_token_span(tokens, last)).into_output_errors();
    for error in errors.iter().take(crate::limits::DIAGNOSTICS * 4) {
        if let Some(diagnostic) = unexpected::explain(text, tokens, error) {
            diagnostics.push(diagnostic);
        }
    }
    statements
}

#[derive(Clone, Copy)]
struct Grammar<'a> {
    text: &'a str,
    tokens: &'a [Spanned],
}

/// What follows an expression and applies to it.
enum Suffix {
    Call(Vec<Argument>),
    Member(Ident),
    Index(Expr),
}

fn expr_at(kind: ExprKind, span: Span) -> Expr {
    Expr { kind, span }
}

fn newlines<'a>() -> impl Parser<'a, Input<'a>, (), Extra<'a>> + Clone {
    just(Token::Newline).repeated()
}

fn comma_separated<'a, T: 'a>(item: Rule<'a, T>, open: Token, close: Token) -> Rule<'a, Vec<T>> {
    item.separated_by(just(Token::Comma)).allow_trailing().collect().delimited_by(just(open), just(close)).boxed()
}

impl<'a> Grammar<'a> {
    fn slice(self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    fn ident_at(self, span: Span) -> Ident {
        Ident { name: self.slice(span).into(), span }
    }

    fn tokens_in(self, span: Span) -> &'a [Spanned] {
        let first = self.tokens.partition_point(|token| token.1.start < span.start);
        &self.tokens[first..self.tokens.partition_point(|token| token.1.start < span.end).max(first)]
    }

    fn name(self) -> Rule<'a, Ident> {
        just(Token::Name).to_span().map(move |span| self.ident_at(span)).labelled("a name").boxed()
    }

    fn string(self) -> Rule<'a, Ident> {
        let contents = move |span| Ident { name: self.slice(span).trim_matches('"').into(), span };
        just(Token::String).to_span().map(contents).labelled("a string").boxed()
    }

    /// A name that is a keyword only in one place.
    fn word(self, word: &'static str) -> Rule<'a, Span> {
        just(Token::Name).to_span().filter(move |span| self.slice(*span) == word).boxed()
    }

    fn operator(self, token: Token) -> impl Parser<'a, Input<'a>, Operator, Extra<'a>> + Clone {
        just(token).to_span().map(move |span| {
            let symbol = self.slice(span);
            let symbol = if token == Token::CompoundAssign { &symbol[..symbol.len() - 1] } else { symbol };
            Operator { op: BinaryOp::from_symbol(symbol).expect("the token is a binary operator"), span }
        })
    }

    fn annotation(self, introducer: Token) -> Rule<'a, Annotation> {
        let option = one_of([Token::Name, Token::String, Token::Fn]).to_span().labelled("a type");
        let options = option.map(move |span| self.ident_at(span)).separated_by(just(Token::Bar)).at_least(1).collect();
        just(introducer).ignore_then(options.map(|options| Annotation { options })).boxed()
    }

    fn record(self, expr: Rule<'a, Expr>) -> Rule<'a, Expr> {
        let member = self.name().then(just(Token::Colon).ignore_then(expr).or_not()).map(|(name, value)| {
            let value = value.unwrap_or_else(|| expr_at(ExprKind::Name(name.name.clone()), name.span));
            (name, value)
        });
        let members = member.separated_by(one_of([Token::Comma, Token::Newline])).allow_trailing().collect();
        let record = members.padded_by(newlines()).delimited_by(just(Token::OpenRecord), just(Token::CloseBrace));
        record.map_with(|members, e| expr_at(ExprKind::Record(members), e.span())).boxed()
    }

    /// Anything in braces.
    fn braced(self, expr: Rule<'a, Expr>, block: Rule<'a, Vec<Stmt>>) -> Rule<'a, Expr> {
        block.map_with(|block, e| expr_at(ExprKind::Block(block), e.span())).or(self.record(expr)).boxed()
    }

    /// A function from its `(` on. The caller fills in what came before.
    fn function(self, expr: Rule<'a, Expr>, block: Rule<'a, Vec<Stmt>>) -> Rule<'a, Function> {
        let parameter = group((
            self.word("hold").then(one_of([Token::Name, Token::Ellipsis]).rewind()).or_not(),
            just(Token::Ellipsis).or_not(),
            self.name(),
            self.annotation(Token::Colon).or_not(),
            just(Token::Assign).ignore_then(expr.clone()).or_not(),
        ))
        .map(|(hold, rest, name, annotation, default)| Parameter {
            name,
            hold: hold.is_some(),
            rest: rest.is_some(),
            annotation,
            default,
        });
        let header = comma_separated(parameter.labelled("a name").boxed(), Token::OpenParen, Token::CloseParen)
            .then(self.annotation(Token::Arrow).or_not())
            .map_with(|header, e| (header, e.span()));
        let body = just(Token::Assign).ignore_then(expr.clone()).or(newlines().ignore_then(self.braced(expr, block)));
        let function = header.then(body.or_not()).map(|(((parameters, result), signature), body)| {
            let mentions = OnceLock::new();
            Function { name: None, signature, parameters, result, body, kernel: false, mentions }
        });
        function.boxed()
    }

    fn atom(self, expr: Rule<'a, Expr>, block: Rule<'a, Vec<Stmt>>) -> Rule<'a, Expr> {
        let word = any().filter(|token: &Token| token.is_word()).map_with(move |token, e| {
            let text = self.slice(e.span());
            match token {
                Token::Number => literal::number(text, e.span()).expect("the lexer checked it"),
                Token::Color => ExprKind::Color(literal::color(text).expect("the lexer checked it")),
                Token::String => ExprKind::String(text.trim_matches('"').into()),
                Token::True | Token::False => ExprKind::Bool(token == Token::True),
                _ => ExprKind::Name(text.into()),
            }
        });
        let parens = expr.clone().delimited_by(just(Token::OpenParen), just(Token::CloseParen));
        let list = comma_separated(expr.clone(), Token::OpenBracket, Token::CloseBracket);
        let closure =
            just(Token::Fn).to_span().then(self.function(expr.clone(), block.clone())).map(|(start, function)| {
                ExprKind::Function(Arc::new(Function { signature: start.to(function.signature), ..function }))
            });
        let braced = self.braced(expr.clone(), block);
        let conditional = recursive(|conditional| {
            let otherwise = just(Token::Else).ignore_then(conditional.or(braced.clone())).map(Box::new);
            group((just(Token::If).ignore_then(expr), newlines().ignore_then(braced.clone()), otherwise.or_not()))
                .map_with(|(condition, then, otherwise), e| {
                    expr_at(ExprKind::If { condition: Box::new(condition), then: Box::new(then), otherwise }, e.span())
                })
        });
        choice((word, parens.map(|inner| ExprKind::Parens(Box::new(inner))), list.map(ExprKind::List), closure))
            .map_with(|kind, e| expr_at(kind, e.span()))
            .or(braced)
            .or(conditional)
            .labelled("an expression")
            .boxed()
    }

    fn expression(self, expr: Rule<'a, Expr>, block: Rule<'a, Vec<Stmt>>) -> Rule<'a, Expr> {
        let argument = self.name().then_ignore(just(Token::Colon)).or_not().then(expr.clone());
        let argument = argument.map(|(name, value)| Argument { name, value }).labelled("an expression").boxed();
        let suffix = choice((
            comma_separated(argument, Token::OpenParen, Token::CloseParen).map(Suffix::Call),
            just(Token::Dot).ignore_then(self.name()).map(Suffix::Member),
            expr.clone().delimited_by(just(Token::OpenBracket), just(Token::CloseBracket)).map(Suffix::Index),
        ));
        let unary = one_of([Token::Plus, Token::Minus, Token::Bang, Token::Tilde]).labelled("an expression");
        let branch = expr.clone().delimited_by(just(Token::Question), just(Token::Colon));
        let level = |power: u16, token: Token| {
            infix(
                left(power),
                self.operator(token),
                |left, operator, right, e: &mut chumsky::input::MapExtra<'a, '_, Input<'a>, Extra<'a>>| {
                    expr_at(binary(left, operator, right), e.span())
                },
            )
        };
        self.atom(expr, block)
            .pratt((
                postfix(15, suffix.labelled("an operator"), |subject, suffix, e| {
                    expr_at(suffixed(subject, suffix), e.span())
                }),
                prefix(14, unary, |token, operand, e| {
                    expr_at(ExprKind::Unary(unary_op(token), Box::new(operand)), e.span())
                }),
                level(13, Token::Multiplicative),
                level(12, Token::Plus),
                level(12, Token::Minus),
                level(11, Token::Shift),
                level(10, Token::Ampersand),
                level(9, Token::Caret),
                level(8, Token::Bar),
                level(7, Token::At),
                level(6, Token::Ordering),
                level(5, Token::Equality),
                level(4, Token::And),
                level(3, Token::Or),
                infix(right(2), branch, |condition, then, otherwise, e| {
                    let [condition, then, otherwise] = [condition, then, otherwise].map(Box::new);
                    expr_at(ExprKind::If { condition, then, otherwise: Some(otherwise) }, e.span())
                }),
                level(1, Token::Pipe),
            ))
            .boxed()
    }

    fn statement(self, expr: Rule<'a, Expr>, block: Rule<'a, Vec<Stmt>>) -> Rule<'a, StmtKind> {
        let value = just(Token::Assign).ignore_then(expr.clone());
        let range = group((expr.clone(), one_of([Token::Range, Token::InclusiveRange]), expr.clone()))
            .map(|(start, dots, end)| Range { start, end, inclusive: dots == Token::InclusiveRange });
        let range = just(Token::In).ignore_then(range).boxed();

        let function = group((
            self.word("kernel").or_not(),
            just(Token::Fn).to_span(),
            self.name(),
            self.function(expr.clone(), block.clone()),
        ))
        .map(|(kernel, start, name, function)| {
            let signature = start.to(function.signature);
            let function = Function { name: Some(name.clone()), signature, kernel: kernel.is_some(), ..function };
            StmtKind::Function(name, Arc::new(function))
        });
        let param = group((
            just(Token::Param).ignore_then(self.name()),
            self.annotation(Token::Colon).or_not(),
            value.clone(),
            range.clone().or_not(),
            self.word("step").ignore_then(expr.clone()).or_not(),
        ))
        .map(|(name, annotation, default, range, step)| {
            StmtKind::Param(Box::new(Param { name, annotation, default, range, step }))
        });
        let repetition = group((just(Token::For).ignore_then(self.name()), range, newlines().ignore_then(block)))
            .map(|(counter, range, body)| StmtKind::For(Box::new(Loop { counter, range, body })));
        let out = just(Token::Out)
            .ignore_then(self.name().then_ignore(just(Token::Assign)).or_not().then(expr.clone()))
            .map(|(name, value)| StmtKind::Out { name, value });
        let import = just(Token::Use)
            .ignore_then(self.string().then(self.word("as").ignore_then(self.name()).or_not()))
            .map(|(path, alias)| StmtKind::Use { path, alias });
        let option = self.name().then_ignore(just(Token::Colon)).then(expr.clone());
        let render = just(Token::Render).ignore_then(option.separated_by(just(Token::Comma)).at_least(1).collect());
        let assert = just(Token::Assert)
            .ignore_then(expr.clone().then(just(Token::Comma).ignore_then(self.string()).or_not()))
            .map(|(condition, message)| StmtKind::Assert { condition, message: message.map(|text| text.name) });
        let annotated = group((self.name(), self.annotation(Token::Colon), value)).map(|(name, annotation, value)| {
            let target = expr_at(ExprKind::Name(name.name), name.span);
            StmtKind::Assign(Box::new(Assign { target, annotation: Some(annotation), operator: None, value }))
        });
        let assignment = just(Token::Assign).to(None).or(self.operator(Token::CompoundAssign).map(Some));
        let plain = expr.clone().then(assignment.then(expr).or_not()).map(|(target, assigned)| match assigned {
            Some((operator, value)) => StmtKind::Assign(Box::new(Assign { target, annotation: None, operator, value })),
            None => StmtKind::Expr(target),
        });
        choice((function, param, repetition, out, import, render.map(StmtKind::Render), assert, annotated, plain))
            .labelled("a statement")
            .boxed()
    }

    /// The statements of a file or a block. A bad one is skipped up to its end.
    fn statements(self, expr: Rule<'a, Expr>, block: Rule<'a, Vec<Stmt>>) -> Rule<'a, Vec<Stmt>> {
        let class = |test: fn(Token) -> bool| any().filter(move |token: &Token| test(*token)).ignored();
        let separator = one_of([Token::Newline, Token::Semicolon]).ignored();
        let finish = choice((separator, just(Token::CloseBrace).ignored(), end())).rewind();
        let tree = recursive(|tree| {
            let bracketed = tree.repeated().delimited_by(class(Token::is_opener), class(Token::is_closer));
            bracketed.or(class(|token| !token.is_opener() && !token.is_closer()))
        });
        let skipped = finish.not().then(tree).repeated().at_least(1).to_span();
        let statement = self
            .statement(expr, block)
            .then_ignore(finish)
            .recover_with(via_parser(skipped.map(move |span| StmtKind::Error(self.meant_to_bind(span)))))
            .map_with(|kind, e| Stmt { kind, span: e.span() });
        separator.repeated().ignore_then(statement.then_ignore(separator.repeated()).repeated().collect()).boxed()
    }

    /// Knowing this name spares an "unknown name" at each later use of it.
    fn meant_to_bind(self, statement: Span) -> Option<Ident> {
        let tokens = self.tokens_in(statement);
        let name = tokens.iter().take(3).position(|token| token.0 == Token::Name)?;
        let declared = name > 0 || tokens.get(1).is_some_and(|next| matches!(next.0, Token::Assign | Token::Colon));
        declared.then(|| self.ident_at(tokens[name].1))
    }
}

fn unary_op(token: Token) -> UnaryOp {
    match token {
        Token::Plus => UnaryOp::Plus,
        Token::Minus => UnaryOp::Minus,
        Token::Bang => UnaryOp::Not,
        _ => UnaryOp::Complement,
    }
}

fn suffixed(subject: Expr, suffix: Suffix) -> ExprKind {
    let subject = Box::new(subject);
    match suffix {
        Suffix::Call(arguments) => ExprKind::Call(subject, arguments),
        Suffix::Member(name) => ExprKind::Member(subject, name),
        Suffix::Index(index) => ExprKind::Index(subject, Box::new(index)),
    }
}

fn binary(left: Expr, operator: Operator, right: Expr) -> ExprKind {
    match (operator.op, right.kind) {
        (BinaryOp::Pipe, ExprKind::Call(callee, mut arguments)) => {
            arguments.insert(0, Argument { name: None, value: left });
            ExprKind::Call(callee, arguments)
        }
        (BinaryOp::Pipe, callee @ (ExprKind::Name(_) | ExprKind::Parens(_) | ExprKind::Function(_))) => {
            ExprKind::Call(Box::new(expr_at(callee, right.span)), vec![Argument { name: None, value: left }])
        }
        (_, kind) => ExprKind::Binary(operator, Box::new(left), Box::new(expr_at(kind, right.span))),
    }
}
