//! Says why a name means nothing where it is written, and what was probably meant.

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{Argument, Expr, ExprKind, Name, Stmt, StmtKind};
use crate::{library, suggest};

/// What the script does with a name.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Read,
    Called,
    /// As by `+=`.
    Updated,
}

impl Checker<'_> {
    pub(super) fn report_unknown(&mut self, name: &Name, span: Span, role: Role) {
        self.failed = true;
        if !self.incomplete && !self.diagnostics.is_saturated() {
            self.report(self.explain_unknown(name, span, role));
        }
    }

    fn explain_unknown(&self, name: &Name, span: Span, role: Role) -> Diagnostic {
        let what = if role == Role::Called { "function" } else { "name" };
        let unknown = Diagnostic::error(span, format!("unknown {what} `{name}`")).label("not defined above this point");
        let below = self.statements.iter().filter(|statement| statement.span.start > span.start);
        if self.defining.contains(name) {
            Diagnostic::error(span, format!("`{name}` calls itself, and texloom has no recursion"))
                .label("a function cannot see itself")
                .help("use a `for` loop")
        } else if let Some(bound) = self.expired.iter().rfind(|bound| bound.name == *name) {
            let help = format!("to use it afterwards, give `{name}` a value before the block");
            unknown.label("not visible here").related(bound.span, "bound only inside this block").help(help)
        } else if role == Role::Updated {
            let visible = self.visible_names().into_iter();
            unknown.help(format!("give it a value first, as in `{name} = 0`")).suggest(name, visible)
        } else if let Some(bound) = below.filter_map(Stmt::binds).find(|bound| bound.name == *name) {
            unknown.related(bound.span, "defined here, further down").help("move the definition above its first use")
        } else if let Some(ours) = suggest::translate(name) {
            unknown.help(format!("did you mean `{ours}`?"))
        } else if let Some(help) = suggest::work_around(name) {
            unknown.label("texloom does not have this").help(help)
        } else {
            let public = library::public_names(role == Role::Called).map(|name| -> &str { name });
            unknown.suggest(name, self.visible_names().into_iter().chain(public))
        }
    }

    /// `metric: manhattan`, where a library function has the choice `"manhattan"`.
    pub(super) fn unquoted_choice(&self, callee: &Expr, argument: &Argument) -> Option<Diagnostic> {
        let span = argument.value.span;
        let (ExprKind::Name(callee), ExprKind::Name(word)) = (&callee.kind, &argument.value.kind) else { return None };
        let definition = library::find(callee, false).filter(|_| !self.incomplete && !self.knows(word, span))?;
        let StmtKind::Function(_, function) = &definition.statement().kind else { return None };
        let mut options =
            function.parameters.iter().flat_map(|parameter| &parameter.annotation).flat_map(|a| &a.options);
        let choice = options.find(|option| *option.name == format!("\"{word}\""))?;
        let error = Diagnostic::error(span, format!("unknown name `{word}`")).label("a choice is a string");
        Some(error.help(format!("write `{}`", choice.name)))
    }

    /// The script's own names, in a fixed order.
    fn visible_names(&self) -> Vec<&str> {
        let innermost_first = self.scopes.iter().rev().flatten();
        let mut visible: Vec<&str> = innermost_first.take(suggest::MOST_CANDIDATES).map(|name| &**name).collect();
        visible.sort_unstable();
        visible
    }
}
