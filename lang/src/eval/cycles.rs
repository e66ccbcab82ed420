//! The natives through which the library closes tiles and loops.

use super::natives::{node, text};
use super::value::{Operand, Value};
use super::{Evaluator, Outcome};
use crate::diagnostic::Diagnostic;
use crate::graph::{Id, Input, Kind, Op, Question, Ty, Uses};
use crate::source::Span;
use crate::types::Type;
use crate::wrap::Cycle;

fn cycle(name: &Operand) -> Cycle {
    match text(name) {
        "x" => Cycle::X,
        "y" => Cycle::Y,
        _ => Cycle::Time,
    }
}

impl Evaluator<'_> {
    pub(super) fn cycle_native(&mut self, name: &str, operands: &[Operand], span: Span) -> Outcome<Value> {
        Ok(match (name, operands) {
            ("_wraps", [along]) => Value::scalar(Type::Bool, self.graph.bool(self.wrap.closes(cycle(along)))),
            ("_closes", []) => Value::scalar(Type::Bool, self.graph.bool(self.wrap.closes_any())),
            ("_period", [q, along]) => self.ask(Question::Period(cycle(along)), &[q]),
            ("_progress_of", [x, along]) => self.ask(Question::Progress(cycle(along)), &[x]),
            ("_moves", [value, x, y, time]) => self.ask(Question::Moves, &[value, x, y, time]),
            ("_snapped", [value, finer, faster]) => self.ask(Question::Snapped, &[value, finer, faster]),
            ("_certain", [condition]) => self.ask(Question::Certain, &[condition]),
            ("_guessing", [value, condition]) => self.ask(Question::Guess, &[value, condition]),
            ("_may_guess", []) => Value::scalar(Type::Bool, self.graph.bool(self.may_guess)),
            ("_unwrapped", [function, argument]) => {
                let outer = std::mem::take(&mut self.wrap);
                let result = self.call_value(&function.value, argument.value.clone(), span);
                self.wrap = outer;
                result?
            }
            ("_varies_in_time", [field]) => {
                let varies = self.graph.any_uses(&field.value.parts(), Uses::TIME);
                Value::scalar(Type::Bool, self.graph.bool(varies))
            }
            ("_each_channel", [field, change]) => {
                let mut changed = Vec::new();
                for id in self.field_parts(field, "`blend_edges`")? {
                    if self.graph[id].ty != Ty::Float {
                        let error = Diagnostic::error(field.span, "`blend_edges` takes floats, vectors and colors");
                        return Err(error.help("convert with `float(x)`").into());
                    }
                    changed.extend(self.call_value(&change.value, Value::scalar(Type::Float, id), span)?.parts());
                }
                field.value.with_parts(&mut changed.into_iter())
            }
            ("_at_phase", [field, phase]) => {
                let (parts, phase) = (self.field_parts(field, "`blend_edges`")?, node(phase));
                let duration = self.graph.input(Input::Duration);
                let moved = self.graph.substitute(&parts, Uses::TIME, |graph, input, _| match input {
                    Input::Time => graph.op(Op::Mul, &[phase, duration]),
                    _ => phase,
                });
                field.value.with_parts(&mut moved.into_iter())
            }
            _ => unreachable!("the library declares `{name}`, which is no native"),
        })
    }

    /// Asks about each component of the first operand. A scalar among the others serves for every component.
    fn ask(&mut self, question: Question, operands: &[&Operand]) -> Value {
        let parts: Vec<Vec<Id>> = operands.iter().map(|operand| operand.value.parts()).collect();
        let mut components = 0..;
        operands[0].value.map(&mut |subject| {
            let component = components.next().unwrap_or_default();
            let about: Vec<Id> = parts.iter().map(|ids| ids[component % ids.len()]).collect();
            self.graph.node(Kind::Ask(question), self.graph[subject].ty, &about)
        })
    }
}
