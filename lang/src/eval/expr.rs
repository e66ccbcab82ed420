//! Expressions.

use std::rc::Rc;
use std::sync::Arc;

use super::call::CALL_STEPS;
use super::value::{Closure, Code, Group, Operand, Value};
use super::{Evaluator, Outcome, Stop, arithmetic, search_steps};
use crate::diagnostic::Diagnostic;
use crate::graph::{Id, Op, Ty, Uses};
use crate::source::Span;
use crate::syntax::ast::{BinaryOp, Expr, ExprKind, Function, Operator};
use crate::types::Type;
use crate::{limits, syntax};

impl Evaluator<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Outcome<Value> {
        usable(self.maybe_value(expr)?.ok_or_else(|| no_value(expr))?)
    }

    /// An expression that may have no value, as an `if` or a block can when it is a statement.
    pub(super) fn maybe_value(&mut self, expr: &Expr) -> Outcome<Option<Value>> {
        if self.depth > limits::EVALUATION_DEPTH {
            return Err(self.halt(expr.span, format!("expressions nest more than {} deep", limits::EVALUATION_DEPTH)));
        }
        self.charge(1, expr.span)?;
        self.depth += 1;
        let outer = self.graph.here;
        if !expr.span.in_library() {
            self.graph.here = Some(expr.span);
        }
        let value = crate::with_stack(|| match &expr.kind {
            ExprKind::Block(statements) => self.scoped(|this| this.statements(statements)).map(|result| result.0),
            ExprKind::If { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise.as_deref(), expr.span)
            }
            _ => self.value(expr).map(Some),
        });
        self.graph.here = outer;
        self.depth -= 1;
        value
    }

    pub(super) fn operand(&mut self, expr: &Expr) -> Outcome<Operand> {
        Ok(Operand { value: self.expr(expr)?, span: expr.span, whole: expr.whole_literal() })
    }

    /// Evaluates every expression even if one fails, so that one run reports them all.
    pub(super) fn operands<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Outcome<Vec<Operand>> {
        let mut operands = Vec::new();
        let mut failure: Option<Stop> = None;
        for expr in exprs {
            match self.operand(expr) {
                Ok(operand) => operands.push(operand),
                Err(stop) if expr.span.in_library() => return Err(stop),
                Err(stop) => failure.get_or_insert_with(Stop::silent).0.extend(stop.0),
            }
            if failure.as_ref().is_some_and(|stop| stop.0.len() > limits::DIAGNOSTICS) {
                break;
            }
        }
        failure.map_or(Ok(operands), Err)
    }

    fn value(&mut self, expr: &Expr) -> Outcome<Value> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Number { value, .. } => {
                Ok(Value::scalar(Type::Float, self.literal(Ty::Float, value.to_bits(), span)))
            }
            ExprKind::Uint(value) => Ok(Value::scalar(Type::Uint, self.literal(Ty::Uint, *value, span))),
            ExprKind::Bool(value) => Ok(Value::scalar(Type::Bool, self.graph.bool(*value))),
            ExprKind::Color(bytes) => self.color(*bytes, span),
            ExprKind::String(text) => Ok(Value::String(text.clone())),
            ExprKind::Name(name) => match self.binding(name, span)? {
                Value::Unmerged(cause) => Err((*cause).clone().related(span, format!("`{name}` is used here")).into()),
                value => Ok(value),
            },
            ExprKind::Parens(inner) => self.expr(inner),
            ExprKind::List(items) => {
                let items = self.operands(items)?.into_iter().map(|item| item.value).collect();
                self.bounded(Value::list(items), span)
            }
            ExprKind::Record(members) => {
                let items =
                    self.operands(members.iter().map(|member| &member.1))?.into_iter().map(|item| item.value).collect();
                let names = members.iter().map(|member| member.0.name.clone()).collect();
                self.bounded(Value::Record(Group::new(names, items)), span)
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.operand(operand)?;
                arithmetic::unary(&mut self.graph, *op, &operand)
            }
            ExprKind::Binary(Operator { op: op @ (BinaryOp::And | BinaryOp::Or), .. }, left, right) => {
                self.logical(*op, left, right)
            }
            ExprKind::Binary(operator, left, right) => match (self.operand(left), left.span.in_library()) {
                (Ok(value), _) => {
                    let pair = [value, self.operand(right)?];
                    // Whoever means a power by `^` expects it to bind tightest.
                    let terms = match operator.op {
                        BinaryOp::BitXor => [left.outermost_term(false), right.outermost_term(true)],
                        _ => [&**left, &**right],
                    };
                    self.binary(*operator, pair, terms.map(|term| term.span))
                }
                (Err(stop), true) => Err(stop),
                (Err(mut stop), false) => {
                    stop.0.extend(self.expr(right).err().into_iter().flat_map(|other| other.0));
                    stop.0.truncate(limits::DIAGNOSTICS);
                    Err(stop)
                }
            },
            ExprKind::Call(callee, arguments) => self.call_expr(callee, arguments, span),
            ExprKind::Member(whole, name) => {
                let whole = self.operand(whole)?;
                self.charge(search_steps(1, whole.value.items().len()), span)?;
                super::members::member(&whole, name)
            }
            ExprKind::Index(whole, index) => {
                let (whole, index) = (self.operand(whole)?, self.operand(index)?);
                self.index(&whole, &index)
            }
            ExprKind::Function(function) => self.closure(function),
            ExprKind::Block(_) | ExprKind::If { .. } => self.expr(expr),
        }
    }

    fn literal(&mut self, ty: Ty, bits: u32, span: Span) -> Id {
        if self.opaque_literals && !span.in_library() { self.slot(ty, bits) } else { self.graph.constant(ty, bits) }
    }

    pub(super) fn color(&mut self, srgb: [u8; 4], span: Span) -> Outcome<Value> {
        let components = srgb.map(|byte| self.graph.float(f32::from(byte) / 255.0));
        self.call_library("_from_srgb", Value::numeric(Type::Vec(4), components), span)
    }

    pub(super) fn closure(&mut self, function: &Arc<Function>) -> Outcome<Value> {
        let whole = function.body.as_ref().map_or(function.signature, |body| function.signature.to(body.span));
        if function.mentions.get().is_none() && !whole.in_library() {
            self.charge(whole.range().len() as u64, function.signature)?;
        }
        let mentions = function.mentions.get_or_init(|| syntax::names(self.sources.snippet(whole)));
        self.charge(mentions.len() as u64, function.signature)?;
        let captured = self.frame.capture(mentions);
        let depth = captured.depth() + 1;
        let closure = Closure { code: Code::Function(function.clone()), captured, holds: self.holds.clone(), depth };
        self.bounded(Value::Function(Rc::new(closure)), function.signature)
    }

    /// `quoted` is the source to use for each operand in a proposed edit.
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        [left, right]: [Operand; 2],
        quoted: [Span; 2],
    ) -> Outcome<Value> {
        if operator.op == BinaryOp::Sample {
            return self.resample(left, &right);
        }
        let quotes = quoted.map(|span| self.quote(span));
        arithmetic::binary(&mut self.graph, operator, left, right, quotes)
    }

    fn resample(&mut self, mut field: Operand, at: &Operand) -> Outcome<Value> {
        let point = match at.value.as_numeric() {
            Some(point) if matches!(point.ty, Type::Float | Type::Vec(2)) => {
                [point.parts[0], point.parts[point.parts.len() - 1]]
            }
            _ => {
                let error = Diagnostic::error(at.span, "`@` samples a field at a vec2");
                return Err(error.label(at.value.label()).into());
            }
        };
        field.value = self.exposed(field.value, Uses::POSITION);
        let parts = self.field_parts(&field, "`@`")?;
        self.stays_on_surface(&parts, point, field.span.to(at.span))?;
        let moved = self.graph.resample(&parts, point, &self.holds);
        self.charge(CALL_STEPS + parts.len() as u64, field.span.to(at.span))?;
        Ok(field.value.with_parts(&mut moved.into_iter()))
    }

    /// The scalars of a value that `what` is about to rewrite.
    pub(super) fn field_parts(&self, field: &Operand, what: &str) -> Outcome<Vec<Id>> {
        if field.value.contains(&|value| matches!(value, Value::Function(_))) {
            let error = Diagnostic::error(field.span, format!("{what} takes a field, not a function"));
            return Err(error.help("call the function first, as in `perlin(p * 8)`").into());
        }
        let parts = field.value.parts();
        self.outside_rolled_loops(&parts)?;
        Ok(parts)
    }

    /// The right side is not evaluated if the left is constant and decides the result.
    fn logical(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Outcome<Value> {
        let left = self.condition(left)?;
        let result = if self.decided(left) == Some(op == BinaryOp::Or) {
            left
        } else {
            let right = self.condition(right)?;
            self.graph.op(if op == BinaryOp::Or { Op::Or } else { Op::And }, &[left, right])
        };
        Ok(Value::scalar(Type::Bool, result))
    }
}

pub(super) fn usable(value: Value) -> Outcome<Value> {
    match value {
        Value::Broken => Err(Stop::silent()),
        Value::Unmerged(cause) => Err((*cause).clone().into()),
        value => Ok(value),
    }
}

fn no_value(expr: &Expr) -> Diagnostic {
    let last = match &expr.kind {
        ExprKind::Block(statements) => statements.last().map(|last| last.span),
        _ => None,
    };
    Diagnostic::error(last.unwrap_or(expr.span), "this block ends without a value")
        .label("a value is needed after this")
        .help("put the result on the block's last line")
}
