//! The statements that may stand in any block.

use super::value::{Operand, Value};
use super::{Evaluator, Outcome, Stop};
use crate::diagnostic::Diagnostic;
use crate::graph::{Op, Uses};
use crate::limits;
use crate::program::Assertion;
use crate::syntax::ast::{Assign, Expr, ExprKind, Ident, Name, Stmt, StmtKind};

/// The library assigns to `_` what it evaluates only for a warning.
fn is_library_check(assign: &Assign) -> bool {
    assign.target.span.in_library() && matches!(&assign.target.kind, ExprKind::Name(name) if &**name == "_")
}

impl Evaluator<'_> {
    /// The value of the last statement, if it has one. A script's own block goes on after a fault,
    /// to report those that do not follow from it.
    pub(super) fn statements(&mut self, statements: &[Stmt]) -> Outcome<Option<Value>> {
        let (mut value, mut errors) = (None, Vec::new());
        for statement in statements {
            match self.statement(statement) {
                Ok(last) => value = last,
                Err(stop) => {
                    errors.extend(stop.0);
                    if errors.is_empty() || errors.len() > limits::DIAGNOSTICS || statement.span.in_library() {
                        return Err(Stop(errors));
                    }
                    statement.binds().into_iter().for_each(|name| self.bind(&name.name, Value::Broken));
                }
            }
        }
        if errors.is_empty() { Ok(value) } else { Err(Stop(errors)) }
    }

    pub(super) fn statement(&mut self, statement: &Stmt) -> Outcome<Option<Value>> {
        match &statement.kind {
            StmtKind::Expr(expr) => self.maybe_value(expr),
            // The run before this one has made every check.
            StmtKind::Assert { .. } if self.keeps_calls() => Ok(None),
            StmtKind::Assign(assign) if self.keeps_calls() && is_library_check(assign) => Ok(None),
            StmtKind::Assign(assign) => self.assign(assign).map(Some),
            StmtKind::Function(name, function) => {
                let closure = self.closure(function)?;
                self.bind(&name.name, closure.clone());
                Ok(Some(closure))
            }
            StmtKind::For(repetition) => self.repeat(repetition).map(|()| None),
            StmtKind::Assert { condition, message } => self.assert(condition, message.as_ref()).map(|()| None),
            other => unreachable!("the checker allows {other:?} only at the top level"),
        }
    }

    /// Returns the new value of the whole name.
    fn assign(&mut self, assign: &Assign) -> Outcome<Value> {
        let first_new = self.graph.ids().len();
        let mut value = self.operand(&assign.value)?;
        if let Some(operator) = assign.operator {
            let old = self.operand(&assign.target)?;
            value = Operand::new(
                self.binary(operator, [old, value], [assign.target.span, assign.value.span])?,
                assign.value.span,
            );
        }
        let mut target = &assign.target;
        if let Some(annotation) = &assign.annotation {
            value.value = self
                .conform(&value, annotation, || format!("`{}`", target.root().map_or("it".into(), |root| root.name)))?;
        }
        loop {
            (value.value, target) = match &target.kind {
                ExprKind::Name(name) => {
                    if self.outliner.is_some() {
                        self.name_value(&Ident { name: name.clone(), span: target.span }, &value.value, first_new);
                    }
                    self.bind(name, value.value.clone());
                    return Ok(value.value);
                }
                ExprKind::Member(whole, name) => {
                    let old = self.operand(whole)?;
                    (super::members::with_member(&mut self.graph, &old, name, &value)?, &**whole)
                }
                ExprKind::Index(whole, index) => {
                    let (old, index) = (self.operand(whole)?, self.operand(index)?);
                    (self.with_item(&old, &index, &value)?, &**whole)
                }
                other => unreachable!("the checker allows no assignment to {other:?}"),
            };
            self.charge(value.value.items().len() as u64, target.span)?;
            value = Operand::new(self.bounded(value.value, target.span)?, value.span);
        }
    }

    fn assert(&mut self, condition: &Expr, message: Option<&Name>) -> Outcome<()> {
        let span = condition.span;
        let outer = std::mem::replace(&mut self.in_assertion, true);
        let holds = self.condition(condition);
        self.in_assertion = outer;
        let holds = holds?;
        let skipped = self.graph.op(Op::Not, &[self.path]);
        let satisfied = self.graph.op(Op::Or, &[skipped, holds]);
        let failure =
            || Diagnostic::error(span, message.map_or("assertion failed", |message| message)).label("this is false");

        // The library's assertions guard its arguments, and can only check those that are known.
        if span.in_library() {
            self.unroll_if_known_then(holds)?;
            let broken = self.verdict(holds) == Some(0) && self.verdict(self.path) != Some(0);
            return if broken { Err(failure().into()) } else { Ok(()) };
        }
        self.outside_rolled_loops(&[satisfied])?;
        match self.verdict(satisfied) {
            Some(0) => return Err(self.explain(failure(), condition).into()),
            Some(_) if !self.opaque_literals => {}
            _ if self.calls > 0 && self.graph.uses(satisfied).any(Uses::POSITION) => {
                let error =
                    Diagnostic::error(span, "inside a function or a called module, an `assert` cannot depend on `p`");
                return Err(error
                    .label("an `@` could move this later")
                    .help("check the result at the top level of the script")
                    .into());
            }
            _ if self.assertions.len() >= limits::ASSERTIONS => {
                let message = format!("a script has at most {} assertions about its pixels", limits::ASSERTIONS);
                self.halted = true;
                return Err(Diagnostic::error(span, message).help("join some of them with `&&`").into());
            }
            _ => self.assertions.push(Assertion { holds: satisfied, failure: failure() }),
        }
        Ok(())
    }

    /// Adds the two sides of a failed comparison.
    fn explain(&mut self, mut failure: Diagnostic, condition: &Expr) -> Diagnostic {
        if let ExprKind::Binary(operator, left, right) = &condition.kind
            && let [Some(left), Some(right)] =
                [left, right].map(|side| self.expr(side).ok().and_then(|value| self.show(&value)))
        {
            failure.label = format!("this is {left} {} {right}", operator.op.symbol());
        }
        failure
    }

    /// A known number or vector, as text.
    pub(super) fn show(&mut self, value: &Value) -> Option<String> {
        let numeric = value.as_numeric()?;
        let bits: Option<Vec<u32>> = numeric.parts.iter().map(|&id| self.known(id)).collect();
        Some(numeric.ty.format(&bits?))
    }
}
