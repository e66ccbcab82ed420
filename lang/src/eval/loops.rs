//! `for` loops. A loop means its unrolling; a long one stays rolled where that cannot be told apart.

use std::sync::Arc;

use super::value::Value;
use super::{Evaluator, Outcome, Stop, arithmetic};
use crate::diagnostic::Diagnostic;
use crate::graph::{Body, Flat, Id, Interface, Kind, Op, Uses};
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::{Loop, Name};
use crate::types::Type;

/// Loops up to this long always unroll, which lets their constants fold and their work be staged.
const LONGEST_UNROLLED: i64 = 32;
/// Starting a run takes about as long as this many expressions.
const RUN_STEPS: u64 = 4;
/// A rolled loop becomes a shader function, and WGSL and SPIR-V allow one this many parameters.
const MOST_PARAMETERS: usize = 255;
/// Past this, a float counter would skip whole numbers.
const LARGEST_COUNTER: f32 = (1 << 24) as f32;

/// What a rolled loop is like, whichever of its runs it covers.
#[derive(Clone, Copy)]
struct Shape {
    /// The type of its counter.
    ty: Type,
    flat: Flat,
    /// Where its counter ends, if an outline is to show that as more than a number.
    end: Option<Id>,
}

impl Evaluator<'_> {
    pub(super) fn repeat(&mut self, repetition: &Loop) -> Outcome<()> {
        let range = &repetition.range;
        let span = range.start.span.to(range.end.span);
        let mut bounds = self.operands([&range.start, &range.end])?;
        arithmetic::convert_literals(&mut self.graph, &mut bounds);
        let ty = if bounds[0].value.ty() == Some(Type::Uint) { Type::Uint } else { Type::Float };
        let start = self.bound(&bounds[0].value, ty, bounds[0].span)?;
        let end = self.bound(&bounds[1].value, ty, bounds[1].span)? + i64::from(range.inclusive);
        if end - start > limits::STEPS as i64 {
            self.charge(u64::MAX, span)?;
        }
        let is_long = end - start > LONGEST_UNROLLED;
        let flat = match self.keeps_calls() {
            false => Flat::Itself,
            true if is_long => Flat::Closed,
            true => Flat::WrittenOut,
        };
        // A count that a function was given stays its parameter.
        let last = bounds[1].value.as_scalar(Type::Float).filter(|&id| self.keeps_calls() && self.graph.depth(id) > 0);
        let last = last.filter(|&id| self.is_constant(id));
        let beyond = self.graph.float(f32::from(range.inclusive));
        let shape = Shape { ty, flat, end: last.map(|last| self.graph.op(Op::Add, &[last, beyond])) };
        if self.keeps_loop(end - start, span) || (shape.end.is_some() && end > start && self.keeps_loop(i64::MAX, span))
        {
            match self.roll(repetition, shape, start..end, Vec::new()) {
                Err(_) if !self.halted => {}
                outcome => return outcome,
            }
        }
        for index in start..end {
            self.charge(RUN_STEPS, span)?;
            let counter = self.counter(ty, index);
            let updates = self.iteration(repetition, Value::scalar(ty, counter))?;
            let names = updates.iter().map(|update| update.0.clone()).collect();
            updates.into_iter().for_each(|(name, value)| self.bind(&name, value));
            // The first run is unrolled because it may change a type, as from `total = 0` to a vector.
            if index == start && (is_long || self.keeps_loop(end - start - 1, span)) {
                match self.roll(repetition, shape, start + 1..end, names) {
                    Err(_) if !self.halted => {}
                    outcome => return outcome,
                }
            }
        }
        Ok(())
    }

    fn bound(&mut self, value: &Value, ty: Type, span: Span) -> Outcome<i64> {
        let Some(id) = value.as_scalar(ty) else {
            let error = Diagnostic::error(span, format!("this bound of the loop must be a {ty}"));
            return Err(error.label(value.label()).into());
        };
        let bits = self.fixed(id).ok_or_else(|| self.not_fixed("a loop's count", id, span))?;
        match f32::from_bits(bits) {
            _ if ty == Type::Uint => Ok(i64::from(bits)),
            number if number.abs() > LARGEST_COUNTER => {
                Err(Diagnostic::error(span, format!("a loop's bounds are at most {LARGEST_COUNTER}"))
                    .label(format!("this is {number}"))
                    .into())
            }
            number if number.fract() == 0.0 => Ok(number as i64),
            number => {
                let error =
                    Diagnostic::error(span, "a loop's bounds must be whole numbers").label(format!("this is {number}"));
                Err(error.help(format!("round it, as in `floor({})`", self.quote(span))).into())
            }
        }
    }

    fn counter(&mut self, ty: Type, index: i64) -> Id {
        if ty == Type::Uint { self.graph.uint(index as u32) } else { self.graph.float(index as f32) }
    }

    /// Runs the body once and returns its updates to outer names.
    fn iteration(&mut self, repetition: &Loop, counter: Value) -> Outcome<Vec<(Name, Value)>> {
        let ((), mut scope) = self.scoped(|this| {
            this.bind(&repetition.counter.name, counter);
            this.statements(&repetition.body).map(drop)
        })?;
        scope.0.remove(&repetition.counter.name);
        Ok(self.updates(scope, repetition.counter.span))
    }

    /// Runs the body once on unknown values of the `carried` names, and makes a loop node of it.
    /// Any failure only means that the loop has to be unrolled.
    fn roll(
        &mut self,
        repetition: &Loop,
        shape: Shape,
        runs: std::ops::Range<i64>,
        mut carried: Vec<Name>,
    ) -> Outcome<()> {
        let Shape { ty, flat, end } = shape;
        let span = repetition.range.start.span.to(repetition.range.end.span);
        let first = self.counter(ty, runs.start);
        let mut values = vec![Value::scalar(ty, first)];
        for name in &carried {
            values.push(self.binding(name, span)?);
        }
        let initial = Value::list(values);
        let mut labels = Vec::new();
        let (locals, updates) = self.in_body(&initial, |this, locals| {
            let names = [&repetition.counter.name].into_iter().chain(&carried);
            labels.extend(names.zip(locals.items()).flat_map(|(name, value)| this.name_leaves(name, value)));
            let (updates, _) = this.scoped(|this| {
                carried.iter().zip(&locals.items()[1..]).for_each(|(name, local)| this.bind(name, local.clone()));
                this.iteration(repetition, locals.items()[0].clone())
            })?;
            Ok(updates)
        })?;

        let one = self.counter(ty, 1);
        let advanced = self.graph.op(if ty == Type::Uint { Op::UintAdd } else { Op::Add }, &[locals.parts()[0], one]);
        let mut next = locals.items().to_vec();
        next[0] = Value::scalar(ty, advanced);
        let known = carried.len();
        for (name, value) in updates {
            match carried.iter().position(|other| *other == name) {
                Some(index) => next[index + 1] = value,
                None => carried.push(name),
            }
        }
        if carried.len() > known {
            return self.roll(repetition, shape, runs, carried);
        }
        let next = Value::list(next);
        if !next.same_shape(&locals) {
            return Err(Stop::silent());
        }

        let count = Some((runs.end - runs.start) as u32);
        let (body, captured) = self
            .graph
            .close("loop", self.bodies + 1, &locals.parts(), &next.parts(), count)
            .filter(|(body, _)| body.params.len() <= MOST_PARAMETERS)
            .ok_or_else(Stop::silent)?;
        if body.cost > limits::STEPS {
            self.charge(body.cost, span)?;
        }
        let body = Arc::new(body.with(Interface {
            params: labels.clone(),
            results: labels,
            is_counted: end.is_some(),
            flat,
            ..Interface::default()
        }));
        let arguments = [initial.parts(), captured, Vec::from_iter(end)].concat();
        let results = if flat == Flat::WrittenOut || end.is_some() {
            self.graph.call(&body, &arguments)
        } else {
            self.call_loop(&body, &arguments)
        };
        let results = initial.with_parts(&mut results.into_iter());
        carried.iter().zip(&results.items()[1..]).for_each(|(name, value)| self.bind(name, value.clone()));
        Ok(())
    }

    /// A result that unrolling would make a constant must be one here too, even beside results that
    /// vary. Such results are taken from a second call, with zero for all that varies.
    fn call_loop(&mut self, body: &Arc<Body>, arguments: &[Id]) -> Vec<Id> {
        let mut varies: Vec<bool> = arguments.iter().map(|&id| !self.graph.uses(id).only(Uses::PARAM)).collect();
        loop {
            let mut tainted = Vec::new();
            for id in body.graph.ids() {
                tainted.push(match body.graph[id].kind {
                    Kind::Local { index, .. } => varies[index as usize],
                    _ => body.graph[id].operands.iter().any(|id| tainted[id.index()]),
                });
            }
            self.steps += tainted.len() as u64;
            let before = varies.clone();
            varies.iter_mut().zip(&body.results).for_each(|(varies, id)| *varies |= tainted[id.index()]);
            if varies == before || self.steps > limits::STEPS {
                break;
            }
        }
        let results = self.graph.call(body, arguments);
        // The counter is always steady, and nothing reads it.
        if varies[1..results.len()].iter().all(|&varies| varies) || !varies.contains(&true) {
            return results;
        }
        let steady: Vec<Id> = arguments
            .iter()
            .zip(&varies)
            .map(|(&id, &varies)| if varies { self.graph.constant(self.graph[id].ty, 0) } else { id })
            .collect();
        let steady = self.graph.call(body, &steady);
        (0..results.len()).map(|index| if varies[index] { results[index] } else { steady[index] }).collect()
    }
}
