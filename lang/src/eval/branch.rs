//! `if` and `?:`. A constant condition runs one branch; any other runs both and selects.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::value::{Operand, Value};
use super::{Evaluator, Outcome, merge};
use crate::diagnostic::Diagnostic;
use crate::graph::{Id, Op};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Name};
use crate::types::Type;

/// What running one branch gave.
#[derive(Default)]
struct Branch {
    value: Option<Operand>,
    updates: BTreeMap<Name, Value>,
}

impl Evaluator<'_> {
    pub(super) fn condition(&mut self, expr: &Expr) -> Outcome<Id> {
        let value = self.expr(expr)?;
        value.as_scalar(Type::Bool).ok_or_else(|| {
            let error = Diagnostic::error(expr.span, "a condition must be a bool").label(value.label());
            error.help(format!("compare it, as in `{} > 0.5`", self.quote(expr.span))).into()
        })
    }

    /// Whether a condition is constant, and which way.
    pub(super) fn decided(&mut self, condition: Id) -> Option<bool> {
        let condition = self.flat(condition);
        let bits = if self.opaque_literals { self.known(condition) } else { self.graph.bits(condition) };
        bits.map(|bits| bits != 0)
    }

    pub(super) fn conditional(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: Option<&Expr>,
        span: Span,
    ) -> Outcome<Option<Value>> {
        let condition = self.condition(condition)?;
        let branch = match self.decided(condition) {
            Some(taken) => {
                let path = self.path;
                self.branch(if taken { Some(then) } else { otherwise }, path)?
            }
            None => {
                let opposite = self.graph.op(Op::Not, &[condition]);
                let [yes, no] = [condition, opposite].map(|side| self.graph.op(Op::And, &[self.path, side]));
                let (yes, no) = (self.branch(Some(then), yes)?, self.branch(otherwise, no)?);
                self.join(condition, yes, no, [then.span, otherwise.map_or(span, |otherwise| otherwise.span)])?
            }
        };
        for (name, value) in branch.updates {
            self.bind(&name, value);
        }
        Ok(branch.value.filter(|_| otherwise.is_some()).map(|operand| operand.value))
    }

    fn branch(&mut self, body: Option<&Expr>, path: Id) -> Outcome<Branch> {
        let Some(body) = body else { return Ok(Branch::default()) };
        let outer_path = std::mem::replace(&mut self.path, path);
        let result = self.scoped(|this| match &body.kind {
            ExprKind::Block(statements) => this.statements(statements),
            _ => this.maybe_value(body),
        });
        self.path = outer_path;
        let (value, scope) = result?;
        let last = body.last_expression();
        let value = value.map(|value| Operand { value, span: last.span, whole: last.whole_literal() });
        Ok(Branch { value, updates: self.updates(scope, body.span).into_iter().collect() })
    }

    fn join(&mut self, condition: Id, mut yes: Branch, mut no: Branch, spans: [Span; 2]) -> Outcome<Branch> {
        let mut joined = Branch::default();
        if let (Some(yes), Some(no)) = (yes.value, no.value) {
            let span = yes.span;
            joined.value = Some(Operand::new(self.choose(condition, yes, no)?, span));
        }
        let names: std::collections::BTreeSet<Name> = yes.updates.keys().chain(no.updates.keys()).cloned().collect();
        for name in names {
            let mut side = |updates: &mut BTreeMap<Name, Value>, span: Span| {
                updates
                    .remove(&name)
                    .map_or_else(|| self.binding(&name, span), Ok)
                    .map(|value| Operand::new(value, span))
            };
            let (yes, no) = (side(&mut yes.updates, spans[0])?, side(&mut no.updates, spans[1])?);
            let value = self.choose(condition, yes, no)?;
            joined.updates.insert(name, value);
        }
        Ok(joined)
    }

    /// `condition ? yes : no`, or `Unmerged` if the two do not fit together.
    pub(super) fn choose(&mut self, condition: Id, yes: Operand, no: Operand) -> Outcome<Value> {
        self.charge(yes.value.size() as u64, yes.span)?;
        // No node can hold a string or a function, so a parameter that picks one is fixed.
        if let (Value::String(_), Value::String(_)) | (Value::Function(_), Value::Function(_)) = (&yes.value, &no.value)
            && let Some(bits) = self.fixed(condition)
        {
            return Ok(if bits != 0 { yes.value } else { no.value });
        }
        Ok(merge::select(&mut self.graph, condition, yes, no).unwrap_or_else(|cause| Value::Unmerged(Rc::from(cause))))
    }
}
