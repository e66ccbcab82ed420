//! Checks that need no types: names, the place of each statement, and values that would be dropped.
//!
//! This pass sees all code, even a function that is never called. The evaluator runs only the
//! statements that pass it, so it can take their shape for granted.

mod misreading;
mod rebinding;
mod unknown;

pub use misreading::continuation;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Diagnostics, enumerate};
use crate::eval::TYPE_NAMES;
use crate::library;
use crate::source::Span;
use crate::syntax::ast::*;
use misreading::Dropped;

type Names = FxHashSet<Name>;

struct Checker<'a> {
    text: &'a str,
    scopes: Vec<Names>,
    /// The file's statements, for a better message when a name is used before it is bound.
    statements: &'a [Stmt],
    /// Names whose scope has ended, for a better message when one is used.
    expired: Vec<Ident>,
    /// The named functions being defined, outermost first.
    defining: Vec<Name>,
    /// How many functions, named or not, enclose the code being checked.
    functions: usize,
    rebindings: rebinding::Rebindings,
    /// A `use` failed, so an unknown name may well be right.
    incomplete: bool,
    failed: bool,
    diagnostics: &'a mut Diagnostics,
}

/// Returns the positions of the broken statements, and the names that the file defines.
/// `imported` gives the names that the `use` at a position brings in.
pub fn file<'a>(
    text: &str,
    statements: &[Stmt],
    imported: &dyn Fn(usize) -> Option<&'a Names>,
    diagnostics: &mut Diagnostics,
) -> (FxHashSet<usize>, Option<Names>) {
    let scopes = vec![Names::default()];
    let mut checker = Checker {
        text,
        statements,
        scopes,
        expired: Vec::new(),
        defining: Vec::new(),
        functions: 0,
        rebindings: Default::default(),
        incomplete: false,
        failed: false,
        diagnostics,
    };
    let has_outputs = statements.iter().any(|statement| matches!(statement.kind, StmtKind::Out { .. }));
    let mut broken = FxHashSet::default();
    for (index, statement) in statements.iter().enumerate() {
        checker.statement_of(statements, index, has_outputs.then_some(Dropped::BesideOutputs));
        checker.rebindings.top_level(statement);
        if let StmtKind::Use { alias, .. } = &statement.kind {
            let names = imported(index);
            checker.failed |= names.is_none();
            match (names, alias) {
                (Some(names), None) => {
                    let replaced = checker.rebindings.replaced(names, statement.span);
                    replaced.into_iter().for_each(|diagnostic| checker.diagnostics.push(diagnostic));
                    checker.scopes[0].extend(names.iter().cloned());
                }
                (None, None) => checker.incomplete = true,
                _ => {}
            }
        }
        if std::mem::take(&mut checker.failed) {
            broken.insert(index);
        }
    }
    checker.rebindings.lost_assignments().for_each(|warning| checker.diagnostics.push(warning));
    let mut names = checker.scopes.pop().filter(|_| !checker.incomplete);
    names.iter_mut().for_each(|names| names.retain(|name| is_exported(name)));
    (broken, names)
}

/// A module may bind an input again for its own use, which must not move its users' pictures.
pub fn is_exported(name: &str) -> bool {
    !matches!(name, "p" | "uv" | "time" | "phase" | "resolution")
}

impl Checker<'_> {
    fn report(&mut self, diagnostic: impl Into<Option<Diagnostic>>) {
        if let Some(diagnostic) = diagnostic.into() {
            self.failed = true;
            self.diagnostics.push(diagnostic);
        }
    }

    fn declare(&mut self, name: &Ident) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name.name.clone());
        }
    }

    fn scoped(&mut self, check: impl FnOnce(&mut Self)) {
        self.scopes.push(Names::default());
        check(self);
        self.scopes.pop();
    }

    /// `dropped` says why the value of the last statement is not used, if it is not.
    fn block(&mut self, statements: &[Stmt], dropped: Option<Dropped>) {
        self.scoped(|this| (0..statements.len()).for_each(|index| this.statement_of(statements, index, dropped)));
        self.expired.extend(statements.iter().filter_map(Stmt::binds));
    }

    fn statement_of(&mut self, statements: &[Stmt], index: usize, dropped: Option<Dropped>) {
        let statement = &statements[index];
        let continuation =
            statements[..index].last().and_then(|above| misreading::continuation(self.text, above, statement));
        match (&statement.kind, continuation) {
            (_, Some(continuation)) => self.report(continuation),
            (StmtKind::Expr(expr), _) if index + 1 == statements.len() => self.bare(expr, dropped),
            (StmtKind::Expr(expr), _) => self.bare(expr, Some(Dropped::Unused)),
            _ => self.statement(statement),
        }
        if let Some(name) = statement.binds() {
            self.declare(&name);
        }
    }

    /// An expression on a line of its own. Only an `if` can do something besides having a value.
    fn bare(&mut self, expr: &Expr, dropped: Option<Dropped>) {
        let ExprKind::If { condition, then, otherwise } = &expr.kind else {
            self.expr(expr);
            return self.report(dropped.map(|reason| misreading::dropped(self.text, expr, reason)));
        };
        self.expr(condition);
        for branch in std::iter::once(then).chain(otherwise) {
            let dropped = dropped.or(otherwise.is_none().then_some(Dropped::WithoutElse));
            match &branch.kind {
                ExprKind::Block(statements) => self.block(statements, dropped),
                _ => crate::with_stack(|| self.bare(branch, dropped)),
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Error(_) => self.failed = true,
            StmtKind::Expr(expr) | StmtKind::Assert { condition: expr, .. } => self.expr(expr),
            StmtKind::Assign(assign) => {
                self.assign(assign);
                if let Some(name) = assign.target.root().filter(|_| self.functions == 0) {
                    self.rebindings.assigned(name);
                }
            }
            StmtKind::Function(name, function) => {
                self.defining.push(name.name.clone());
                self.function(function);
                self.defining.pop();
            }
            StmtKind::For(repetition) => {
                self.expr(&repetition.range.start);
                self.expr(&repetition.range.end);
                self.scoped(|this| {
                    this.declare(&repetition.counter);
                    this.block(&repetition.body, Some(Dropped::Unused));
                });
                self.expired.push(repetition.counter.clone());
            }
            StmtKind::Out { value, .. } => {
                self.top_level_only("out", statement);
                self.expr(value);
            }
            StmtKind::Param(param) => {
                self.top_level_only("param", statement);
                self.annotation(param.annotation.as_ref());
                let range = param.range.iter().flat_map(|range| [&range.start, &range.end]);
                std::iter::once(&param.default).chain(range).chain(&param.step).for_each(|expr| self.expr(expr));
            }
            StmtKind::Use { .. } => self.top_level_only("use", statement),
            StmtKind::Render(options) => {
                self.top_level_only("render", statement);
                options.iter().for_each(|option| self.expr(&option.1));
            }
        }
    }

    fn top_level_only(&mut self, keyword: &str, statement: &Stmt) {
        if self.scopes.len() > 1 {
            let span = Span { end: statement.span.start + keyword.len() as u32, ..statement.span };
            let error = Diagnostic::error(span, format!("`{keyword}` belongs at the top level of a script"));
            self.report(error.label("this is inside a block").help("move it out of the braces"));
        }
    }

    fn assign(&mut self, assign: &Assign) {
        let target = &assign.target;
        if target.root().is_none() {
            let error = Diagnostic::error(target.span, "only a name, or a part of one, can be assigned to");
            let help = match target.kind {
                ExprKind::Call(..) => {
                    format!("to define a function, write `fn {} = ...`", &self.text[target.span.range()])
                }
                _ => "to compare, write `==`".into(),
            };
            return self.report(error.help(help));
        }
        match &target.kind {
            ExprKind::Name(name) if assign.operator.is_some() && !self.knows(name, target.span) => {
                self.report_unknown(name, target.span, unknown::Role::Updated);
                // The missing line would have bound it further out, where later lines look for it.
                self.scopes[0].insert(name.clone());
            }
            ExprKind::Name(_) => {}
            _ => self.expr(target),
        }
        self.annotation(assign.annotation.as_ref());
        self.expr(&assign.value);
    }

    fn function(&mut self, function: &Function) {
        let in_library = function.signature.in_library();
        if function.body.is_none() && !in_library {
            self.report(
                Diagnostic::error(function.signature, "this function has no body").help("add `= ...` or `{ ... }`"),
            );
        }
        if function.kernel && !in_library {
            let error = Diagnostic::error(function.signature, "only the library has `kernel` functions");
            self.report(error.help("delete `kernel`"));
        }
        self.distinct("parameter", function.parameters.iter().map(|parameter| &parameter.name));
        if let Some(second) = function.parameters.iter().filter(|parameter| parameter.rest).nth(1) {
            self.report(Diagnostic::error(second.name.span, "only one parameter can collect the remaining arguments"));
        }
        self.annotation(function.result.as_ref());
        self.scoped(|this| {
            for parameter in &function.parameters {
                this.annotation(parameter.annotation.as_ref());
                parameter.default.iter().for_each(|default| this.expr(default));
                this.declare(&parameter.name);
            }
            this.functions += 1;
            function.body.iter().for_each(|body| this.expr(body));
            this.functions -= 1;
        });
    }

    fn annotation(&mut self, annotation: Option<&Annotation>) {
        for option in annotation.iter().flat_map(|annotation| &annotation.options) {
            if !option.name.starts_with('"') && !TYPE_NAMES.contains(&&*option.name) {
                let types = enumerate(TYPE_NAMES.iter().map(|name| format!("`{name}`")), "and");
                let error = Diagnostic::error(option.span, format!("unknown type `{}`", option.name));
                let error = error.note(format!("the types are {types}"));
                self.report(match &*option.name {
                    "int" | "double" | "f32" => error.help("write `float`, which every plain number is"),
                    name => error.suggest(name, TYPE_NAMES.iter().copied()),
                });
            }
        }
    }

    fn distinct<'n>(&mut self, what: &str, names: impl Iterator<Item = &'n Ident>) {
        let mut seen = rustc_hash::FxHashMap::default();
        for name in names {
            if let Some(first) = seen.insert(&name.name, name.span) {
                let error = Diagnostic::error(name.span, format!("the {what} `{}` appears twice", name.name));
                self.report(error.label("again here").related(first, "first here").help("delete one of them"));
            }
        }
    }

    fn expr(&mut self, expr: &Expr) {
        crate::with_stack(|| match &expr.kind {
            ExprKind::Name(name) => self.name(name, expr.span, unknown::Role::Read),
            ExprKind::Parens(inner) | ExprKind::Unary(_, inner) | ExprKind::Member(inner, _) => self.expr(inner),
            ExprKind::List(items) => items.iter().for_each(|item| self.expr(item)),
            ExprKind::Record(members) => {
                self.distinct("member", members.iter().map(|member| &member.0));
                members.iter().for_each(|member| self.expr(&member.1));
            }
            ExprKind::Block(statements) => self.block(statements, None),
            ExprKind::Binary(operator, left, right) => {
                self.report(misreading::operators(self.text, *operator, left, right));
                self.expr(left);
                self.expr(right);
            }
            ExprKind::If { otherwise: None, .. } => {
                let error = Diagnostic::error(expr.span, "an `if` without `else` has no value");
                self.report(error.label("a value is needed here").help("add `else { ... }`"));
            }
            ExprKind::If { .. } => self.bare(expr, None),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments),
            ExprKind::Index(list, index) => [list, index].into_iter().for_each(|part| self.expr(part)),
            ExprKind::Function(function) => self.function(function),
            ExprKind::Number { .. }
            | ExprKind::Uint(_)
            | ExprKind::Bool(_)
            | ExprKind::Color(_)
            | ExprKind::String(_) => {}
        })
    }

    fn call(&mut self, callee: &Expr, arguments: &[Argument]) {
        match &callee.kind {
            ExprKind::Name(name) => self.name(name, callee.span, unknown::Role::Called),
            _ => self.expr(callee),
        }
        self.distinct("argument", arguments.iter().filter_map(|argument| argument.name.as_ref()));
        let mut from_first_named = arguments.iter().skip_while(|argument| argument.name.is_none());
        if let Some(late) = from_first_named.find(|argument| argument.name.is_none()) {
            let error = Diagnostic::error(late.value.span, "a positional argument follows a named one");
            self.report(error.help("move it before the named arguments, or name it"));
        }
        for argument in arguments {
            match self.unquoted_choice(callee, argument) {
                Some(error) => self.report(error),
                None => self.expr(&argument.value),
            }
        }
    }

    fn knows(&self, name: &Name, span: Span) -> bool {
        self.scopes.iter().any(|scope| scope.contains(name)) || library::defines(name, span.in_library())
    }

    fn name(&mut self, name: &Name, span: Span, role: unknown::Role) {
        self.rebindings.read(name);
        if !self.knows(name, span) {
            self.report_unknown(name, span, role);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_library_passes_its_own_checks() {
        let mut names = FxHashSet::default();
        for definition in library::definitions() {
            assert!(names.insert(definition.name), "`{}` is defined twice", definition.name);
            let statement = definition.statement();
            let sources = crate::Sources::default();
            let mut diagnostics = Diagnostics::default();
            file(sources.text(statement.span.file), std::slice::from_ref(statement), &|_| None, &mut diagnostics);
            let drawn: String = diagnostics.into_sorted().iter().map(|found| found.draw(&sources, false)).collect();
            assert!(drawn.is_empty(), "{drawn}");
        }
    }
}
