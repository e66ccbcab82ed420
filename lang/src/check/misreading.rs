//! Code that parses, but that its author and the compiler would read differently.

use crate::diagnostic::{Diagnostic, brief};
use crate::source::{Span, column};
use crate::syntax::ast::{BinaryOp, Expr, ExprKind, Operator, Stmt, StmtKind};

fn quote<'a>(text: &'a str, expr: &Expr) -> &'a str {
    brief(&text[expr.span.range()], "...")
}

/// Why nothing uses the value of an expression.
#[derive(Clone, Copy)]
pub enum Dropped {
    /// More statements follow it, or it ends the body of a loop.
    Unused,
    /// It ends a script that has `out`s.
    BesideOutputs,
    /// It ends an `if` that would have been a value.
    WithoutElse,
}

pub fn dropped(text: &str, expr: &Expr, reason: Dropped) -> Diagnostic {
    let help = match (&expr.kind, reason) {
        (_, Dropped::WithoutElse) => "an `if` has a value only with an `else`; add `else { ... }`".into(),
        (_, Dropped::BesideOutputs) => {
            format!("a script with an `out` gives only its `out`s; write `out name = {}`", quote(text, expr))
        }
        (ExprKind::Block(_), _) => "names bound in a plain block stay inside it; delete the braces".into(),
        (ExprKind::Binary(Operator { op: BinaryOp::Equal, .. }, ..), _) => {
            "to bind a name, write `=`; to check it, `assert`".into()
        }
        _ => format!("keep it by writing `name = {}`, or delete it", quote(text, expr)),
    };
    Diagnostic::error(expr.span, "the value of this expression is dropped").label("nothing uses this").help(help)
}

/// A line that starts with a sign and was meant to continue the line above. It may be the last
/// line, whose value is not dropped: the script would then quietly show only that part.
pub fn continuation(text: &str, above: &Stmt, statement: &Stmt) -> Option<Diagnostic> {
    let line = &text[statement.span.range()];
    let sign = line.chars().next().filter(|sign| matches!(sign, '-' | '+'))?;
    let ends_in_value = match above.kind {
        StmtKind::Function(..) => !text[above.span.range()].ends_with('}'),
        StmtKind::For(_) | StmtKind::Use { .. } | StmtKind::Error(_) => false,
        _ => true,
    };
    let gap = &text[above.span.end as usize..statement.span.start as usize];
    if !ends_in_value || !gap.contains(['\n', '\r']) || gap.trim_start().starts_with(';') {
        return None;
    }
    let indent = |span: Span| column(&text[..span.start as usize]);
    let ignores_above = above
        .binds()
        .is_some_and(|bound| !line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == &*bound.name));
    let suspect =
        line[1..].starts_with(char::is_whitespace) || indent(statement.span) > indent(above.span) || ignores_above;
    suspect.then(|| {
        Diagnostic::error(statement.span, format!("a line that starts with `{sign}` does not continue the one above"))
            .label("this would be a statement of its own, and one value would be dropped")
            .help(format!("move `{sign}` to the end of the line above; for a new value, put this line in parentheses"))
    })
}

pub fn operators(text: &str, operator: Operator, left: &Expr, right: &Expr) -> Option<Diagnostic> {
    let parts = |expr: &Expr, test: fn(BinaryOp) -> bool| match &expr.kind {
        ExprKind::Binary(inner, a, b) if test(inner.op) => Some((quote(text, a), inner.op.symbol(), quote(text, b))),
        _ => None,
    };
    let (whole_left, symbol, whole_right) = (quote(text, left), operator.op.symbol(), quote(text, right));
    let span = left.span.to(right.span);
    match operator.op {
        BinaryOp::Sample => {
            let arithmetic = |op: BinaryOp| op.is_arithmetic() || op.is_bitwise();
            let help = if let Some((a, op, b)) = parts(right, arithmetic) {
                format!("write `{whole_left} @ ({a} {op} {b})` or `({whole_left} @ {a}) {op} {b}`")
            } else {
                let (a, op, b) = parts(left, arithmetic)?;
                format!("write `({a} {op} {b}) @ {whole_right}` or `{a} {op} ({b} @ {whole_right})`")
            };
            Some(
                Diagnostic::error(span, "`@` beside arithmetic needs parentheses")
                    .label("this reads two ways")
                    .help(help),
            )
        }
        BinaryOp::Pipe => Some(
            Diagnostic::error(right.span, "`|>` must be followed by a call")
                .label("`|>` binds loosest, so it takes all of this")
                .help("put the pipeline in parentheses, as in `(x |> f(a)) * 2`"),
        ),
        op if op.is_ordering() || op.is_equality() => {
            let (a, first, b) =
                parts(left, if op.is_ordering() { BinaryOp::is_ordering } else { BinaryOp::is_equality })?;
            let help = format!("write `{a} {first} {b} && {b} {symbol} {whole_right}`");
            Some(Diagnostic::error(span, "comparisons cannot be chained").label("this would compare a bool").help(help))
        }
        _ => None,
    }
}
