//! `param` statements, and the values that are set for them from outside.

use super::script::Run;
use super::value::{Numeric, Operand, Value};
use super::{Evaluator, Outcome, construct, merge};
use crate::diagnostic::Diagnostic;
use crate::graph::{Id, Input, Kind, Op, Ty};
use crate::program;
use crate::settings::{Setting, bare_hexadecimal};
use crate::syntax::ast::{Expr, Param};
use crate::types::Type;

impl Evaluator<'_> {
    /// A new symbolic input that has the value `bits` for now.
    pub(super) fn slot(&mut self, ty: Ty, bits: u32) -> Id {
        self.slots.push(bits);
        self.graph.node(Kind::Input(Input::Param(self.slots.len() as u32 - 1)), ty, &[])
    }

    /// The same for one component of a `ty`. A bool's slot is a uint, as it is in a buffer.
    pub(super) fn component_slot(&mut self, ty: Type, bits: u32) -> Id {
        match ty {
            Type::Bool => {
                let (slot, zero) = (self.slot(Ty::Uint, bits & 1), self.graph.uint(0));
                self.graph.op(Op::UintLess, &[zero, slot])
            }
            Type::Uint => self.slot(Ty::Uint, bits),
            _ => self.slot(Ty::Float, bits),
        }
    }

    pub(super) fn setting(&mut self, setting: &Setting) -> Outcome<Operand> {
        let value = match self.operands(&setting.values)?.as_slice() {
            [only] => only.value.clone(),
            parts => construct::construct(&mut self.graph, Type::Vec(parts.len().min(4)), parts, setting.span)?,
        };
        Ok(Operand::new(value, setting.span))
    }

    pub(super) fn param(&mut self, param: &Param, run: &mut Run) -> Outcome<Value> {
        let name = &param.name;
        if let Some(first) = run.declared.insert(name.name.clone(), name.span) {
            let error = Diagnostic::error(name.span, format!("there is already a parameter called `{}`", name.name));
            return Err(error.label("the second").related(first, "the first").help("rename one of them").into());
        }
        let mut default = self.operand(&param.default)?;
        if let Some(annotation) = &param.annotation {
            default.value = self.conform(&default, annotation, || format!("`{}`", name.name))?;
        }
        let Some(ty @ (Type::Float | Type::Bool | Type::Vec(_) | Type::Color)) = default.value.ty() else {
            let error = Diagnostic::error(default.span, "a parameter is a float, a bool, a vector or a color");
            return Err(error.label(default.value.label()).into());
        };
        let range = self.param_range(param, ty)?;
        let step = param.step.as_ref().map(|step| self.fixed_float(step, "a parameter's step")).transpose()?;
        if let (Some(..=0.0), Some(step)) = (step, &param.step) {
            return Err(Diagnostic::error(step.span, "a parameter's step must be above 0").into());
        }

        let mut value = self.admit(param, &default, ty, range)?;
        let mut span = default.span;
        if let Some(given) = run.given.get(&name.name) {
            let text = self.sources.snippet(given.span);
            if run.is_main && ty == Type::Color && crate::syntax::is_color(&format!("#{text}")) {
                return Err(bare_hexadecimal(given.span, text).into());
            }
            (value, span) = (self.admit(param, given, ty, range)?, given.span);
        }
        if !run.is_main {
            return Ok(Value::Numeric(value));
        }
        let first = self.slots.len() as u32;
        for id in &mut value.parts {
            let bits = self.fixed(*id).ok_or_else(|| self.not_fixed("a parameter's value", *id, span))?;
            *id = self.component_slot(ty, bits);
        }
        let slots = first..self.slots.len() as u32;
        self.params.push(program::Param { name: name.name.to_string(), ty, slots, range, step, fixed: false });
        Ok(Value::Numeric(value))
    }

    pub(super) fn fixed_float(&mut self, expr: &Expr, what: &str) -> Outcome<f32> {
        let value = self.expr(expr)?;
        let error = || Diagnostic::error(expr.span, format!("{what} must be a float")).label(value.label());
        let id = value.as_scalar(Type::Float).ok_or_else(error)?;
        let number = f32::from_bits(self.fixed(id).ok_or_else(|| self.not_fixed(what, id, expr.span))?);
        if number.is_finite() {
            Ok(number)
        } else {
            Err(Diagnostic::error(expr.span, format!("{what} must be finite")).into())
        }
    }

    fn param_range(&mut self, param: &Param, ty: Type) -> Outcome<Option<[f32; 2]>> {
        let Some(range) = &param.range else { return Ok(None) };
        let span = range.start.span.to(range.end.span);
        if matches!(ty, Type::Bool | Type::Color) {
            return Err(Diagnostic::error(span, format!("a {ty} parameter has no range"))
                .help("delete `in` and the range")
                .into());
        }
        let [low, high] = [&range.start, &range.end].map(|end| self.fixed_float(end, "a parameter's range"));
        let (low, high) = (low?, high?);
        if low > high {
            return Err(Diagnostic::error(span, "this range is empty").help(format!("write `{high}..{low}`")).into());
        }
        Ok(Some([low, high]))
    }

    /// Checks a value against its parameter's type and, as far as it is known, its range.
    fn admit(&mut self, param: &Param, given: &Operand, ty: Type, range: Option<[f32; 2]>) -> Outcome<Numeric> {
        let name = &param.name;
        let refuse = |wanted: String, found: String| {
            let error = Diagnostic::error(given.span, format!("`{}` must be {wanted}", name.name));
            error.label(format!("this is {found}")).related(name.span, "declared here")
        };
        let widened = given.value.as_numeric().map(|numeric| merge::widen(&mut self.graph, numeric, ty));
        let value = widened
            .filter(|numeric| numeric.ty == ty)
            .ok_or_else(|| refuse(format!("a {ty}"), given.value.described()))?;
        for &id in value.parts.iter().filter(|_| ty != Type::Bool) {
            // A module's parameter may be given one of the script's own.
            let [low, high] = range.unwrap_or([f32::MIN, f32::MAX]).map(|end| self.graph.float(end));
            for ends in [[low, id], [id, high]] {
                let is_inside = self.graph.op(Op::LessEqual, &ends);
                self.verdict(is_inside);
            }
            match (self.known(id).map(f32::from_bits), range) {
                (Some(number), _) if !number.is_finite() => {
                    return Err(refuse("finite".into(), number.to_string()).into());
                }
                (Some(number), Some([low, high])) if number < low || number > high => {
                    return Err(refuse(format!("in the range {low}..{high}"), number.to_string()).into());
                }
                _ => {}
            }
        }
        Ok(value)
    }
}
