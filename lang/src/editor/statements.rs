//! The top-level statements of a text, each with the names that it binds and reads.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Signature;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::FileId;
use crate::syntax::ast::{Expr, ExprKind, Function, Stmt, StmtKind};
use crate::{check, library, limits, syntax};

/// One top-level statement. All ranges are bytes of the text that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// From its first token to its last.
    pub bytes: Range<usize>,
    /// What kind it is.
    pub role: Role,
    /// The names that it binds. A `for` or an `if` has all that it assigns to, though some may stay inside it.
    pub binds: BTreeSet<String>,
    /// The names from outside it that it reads, or updates.
    pub reads: BTreeSet<String>,
    /// The library functions that it calls. Only another function can take the place of one of those.
    pub calls: BTreeSet<String>,
}

/// The kinds of statement.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// A bare expression that has a value, and the name that it ends in, if any.
    Expression(Option<String>),
    /// `name = ...`, with nothing else before the `=`.
    Binding,
    /// `fn`, or a closure that is given a name.
    Function(Signature),
    /// `param`, and where its default is.
    Param(Range<usize>),
    /// `out`, and the output's name. That of a record is the record's, or empty.
    Out(String),
    /// `use`, and its path.
    Use(String),
    /// `render`, with each option's name and where its value is.
    Render(Vec<(String, Range<usize>)>),
    /// Any other assignment, a `for`, an `if` without a value, or an `assert`.
    Other,
}

/// Parses `text`, as the first source of a compilation. Names need not be known.
pub fn statements(text: &str) -> Result<Vec<Statement>, Vec<Diagnostic>> {
    let mut diagnostics = Diagnostics::default();
    let fits = text.len() <= limits::SOURCE_BYTES;
    let parsed = fits.then(|| syntax::parse(FileId::User(0), text, 0..text.len(), &mut diagnostics));
    let pairs = parsed.iter().flatten().flat_map(|statements| statements.windows(2));
    pairs.filter_map(|pair| check::continuation(text, &pair[0], &pair[1])).for_each(|slip| diagnostics.push(slip));
    match parsed {
        Some(Some(parsed)) if !diagnostics.has_errors() => Ok(parsed.iter().map(|one| describe(one, text)).collect()),
        Some(_) => Err(diagnostics.into_sorted()),
        None => {
            let source = crate::Source::new("", text);
            Err(crate::compile(source, &mut crate::NoModules, &Default::default()).diagnostics)
        }
    }
}

fn describe(statement: &Stmt, text: &str) -> Statement {
    let named = |expr: &Expr| expr.last_name().map(|name| name.name.to_string());
    let role = match &statement.kind {
        StmtKind::Expr(expr) if has_value(expr) => Role::Expression(named(expr)),
        StmtKind::Assign(assign) if assign.operator.is_none() && assign.annotation.is_none() => {
            match (&assign.target.kind, &assign.value.kind) {
                (ExprKind::Name(_), ExprKind::Function(function)) => Role::Function(Signature::of(function, text)),
                (ExprKind::Name(_), _) => Role::Binding,
                _ => Role::Other,
            }
        }
        StmtKind::Function(_, function) => Role::Function(Signature::of(function, text)),
        StmtKind::Param(param) => Role::Param(param.default.span.range()),
        StmtKind::Out { name, value } => {
            Role::Out(name.as_ref().map(|name| name.name.to_string()).or_else(|| named(value)).unwrap_or_default())
        }
        StmtKind::Use { path, .. } => Role::Use(path.name.to_string()),
        StmtKind::Render(options) => {
            Role::Render(options.iter().map(|(name, value)| (name.name.to_string(), value.span.range())).collect())
        }
        _ => Role::Other,
    };
    let mut names = Names::default();
    names.statement(statement, true);
    let Names { mut binds, mut reads, calls, .. } = names;
    // What a `for` or an `if` leaves in a name depends on what was there.
    reads.extend(binds.iter().cloned());
    binds.extend(statement.binds().map(|name| name.name.to_string()));
    Statement { bytes: statement.span.range(), role, binds, reads, calls }
}

/// An `if` may be there for its assignments instead.
fn has_value(expr: &Expr) -> bool {
    let ExprKind::If { then, otherwise, .. } = &expr.kind else { return true };
    let gives_value = |branch: &Expr| match &branch.kind {
        ExprKind::Block(block) => {
            matches!(block.last(), Some(Stmt { kind: StmtKind::Expr(last), .. }) if has_value(last))
        }
        _ => has_value(branch),
    };
    crate::with_stack(|| gives_value(then) && otherwise.as_deref().is_some_and(gives_value))
}

#[derive(Default)]
struct Names<'a> {
    /// Bound inside the statement, innermost last.
    local: Vec<&'a str>,
    /// Assigned inside a `for` or an `if` that reaches the top level.
    binds: BTreeSet<String>,
    reads: BTreeSet<String>,
    calls: BTreeSet<String>,
}

impl<'a> Names<'a> {
    /// `reaches_top` is whether only `for`s and `if`s enclose it.
    fn statement(&mut self, statement: &'a Stmt, reaches_top: bool) {
        match &statement.kind {
            StmtKind::Expr(expr) => self.expr(expr, reaches_top),
            StmtKind::Assert { condition: expr, .. } | StmtKind::Out { value: expr, .. } => {
                self.expr(expr, reaches_top)
            }
            StmtKind::Assign(assign) => {
                if assign.operator.is_some() || !matches!(assign.target.kind, ExprKind::Name(_)) {
                    self.expr(&assign.target, false);
                }
                self.expr(&assign.value, reaches_top);
            }
            StmtKind::Function(_, function) => self.function(function),
            StmtKind::For(repetition) => {
                [&repetition.range.start, &repetition.range.end].into_iter().for_each(|bound| self.expr(bound, false));
                self.local.push(&repetition.counter.name);
                self.block(&repetition.body, reaches_top);
                self.local.pop();
            }
            StmtKind::Param(param) => {
                let range = param.range.iter().flat_map(|range| [&range.start, &range.end]);
                std::iter::once(&param.default).chain(range).chain(&param.step).for_each(|expr| self.expr(expr, false));
            }
            StmtKind::Render(options) => options.iter().for_each(|option| self.expr(&option.1, false)),
            StmtKind::Use { .. } | StmtKind::Error(_) => {}
        }
    }

    fn block(&mut self, statements: &'a [Stmt], reaches_top: bool) {
        let outer = self.local.len();
        for statement in statements {
            self.statement(statement, reaches_top);
            let bound = match &statement.kind {
                StmtKind::Function(name, _) => Some(&*name.name),
                StmtKind::Assign(assign) => match &assign.target.kind {
                    ExprKind::Name(name) => Some(&**name),
                    _ => None,
                },
                _ => None,
            };
            let escaping = statement.binds().filter(|name| reaches_top && !self.local.contains(&&*name.name));
            self.binds.extend(escaping.map(|name| name.name.to_string()));
            self.local.extend(bound);
        }
        self.local.truncate(outer);
    }

    fn function(&mut self, function: &'a Function) {
        let outer = self.local.len();
        for parameter in &function.parameters {
            parameter.default.iter().for_each(|default| self.expr(default, false));
            self.local.push(&parameter.name.name);
        }
        function.body.iter().for_each(|body| self.expr(body, false));
        self.local.truncate(outer);
    }

    fn expr(&mut self, expr: &'a Expr, reaches_top: bool) {
        crate::with_stack(|| match &expr.kind {
            ExprKind::Name(name) if !self.local.contains(&&**name) => drop(self.reads.insert(name.to_string())),
            ExprKind::Parens(inner) | ExprKind::Unary(_, inner) | ExprKind::Member(inner, _) => {
                self.expr(inner, reaches_top)
            }
            ExprKind::List(items) => items.iter().for_each(|item| self.expr(item, reaches_top)),
            ExprKind::Record(members) => members.iter().for_each(|member| self.expr(&member.1, reaches_top)),
            ExprKind::Block(statements) => self.block(statements, false),
            ExprKind::Binary(_, left, right) | ExprKind::Index(left, right) => {
                [left, right].into_iter().for_each(|part| self.expr(part, reaches_top))
            }
            ExprKind::If { condition, then, otherwise } => {
                self.expr(condition, reaches_top);
                std::iter::once(then).chain(otherwise).for_each(|branch| match &branch.kind {
                    ExprKind::Block(statements) => self.block(statements, reaches_top),
                    _ => self.expr(branch, reaches_top),
                });
            }
            ExprKind::Call(callee, arguments) => {
                match &callee.kind {
                    ExprKind::Name(name) if library::find(name, false).is_some_and(|found| found.is_function) => {
                        self.calls.insert(name.to_string());
                    }
                    _ => self.expr(callee, reaches_top),
                }
                arguments.iter().for_each(|argument| self.expr(&argument.value, reaches_top));
            }
            ExprKind::Function(function) => self.function(function),
            _ => {}
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> [String; 3] {
        let Statement { binds, reads, calls, .. } = statements(text).expect("it parses").remove(0);
        [binds, reads, calls].map(|set| Vec::from_iter(set).join(" "))
    }

    #[test]
    fn only_names_from_outside_are_read() {
        assert_eq!(names("h = fbm(p * k, gain: g).x"), ["h", "g k p", "fbm"]);
        assert_eq!(names("h = { h = 2; h * m.h }"), ["h", "m", ""]);
        assert_eq!(names("fn f(h, k = h + z) = g(h * k)"), ["f", "g z", ""]);
        assert_eq!(names("bricks = bricks(p)"), ["bricks", "p", "bricks"]);
        assert_eq!(names("m.height += 1"), ["m", "m", ""]);
        assert_eq!(names("for i in 0..n { t = i; sum += t }"), ["sum t", "n sum t", ""]);
        assert_eq!(names("if c { a = 1 } else if d { b = 2 }"), ["a b", "a b c d", ""]);
    }

    #[test]
    fn a_text_is_unfinished_only_if_another_line_could_mend_it() {
        let open =
            ["f(1,", "a = 1 +", "a =", "fn f(x)", "fn f(x) {\n x", "/* a", "for i in 0..3", "if a {1} else", "a |>"];
        let done = ["", "a", "f(1))", "f(1]", "a = f(1\nb = 2", "\"a", "a // (", "fn f(x) = x", "if a {b = 1}", "/**/"];
        assert!(open.iter().all(|text| crate::editor::is_unfinished(text)));
        assert!(!done.iter().any(|text| crate::editor::is_unfinished(text)));
    }
}
