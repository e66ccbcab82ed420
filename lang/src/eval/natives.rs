//! The functions that the library declares without a body. Their signatures and docs are there.

use super::expr::usable;
use super::value::{Numeric, Operand, Value};
use super::{Evaluator, Outcome, arithmetic, construct, merge, records};
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, Id, Input, Kind, Op, Ty, Uses};
use crate::source::Span;
use crate::types::Type;

fn componentwise_op(name: &str) -> Option<Op> {
    Some(match name {
        "abs" => Op::Abs,
        "floor" => Op::Floor,
        "ceil" => Op::Ceil,
        "trunc" => Op::Trunc,
        "roundEven" => Op::RoundEven,
        "fract" => Op::Fract,
        "sqrt" => Op::Sqrt,
        "sin" => Op::Sin,
        "cos" => Op::Cos,
        "exp2" => Op::Exp2,
        "log2" => Op::Log2,
        "pow" => Op::Pow,
        "atan2" => Op::Atan2,
        _ => return None,
    })
}

/// The conversions from one scalar to another, with the type of the result.
fn conversion_op(name: &str) -> Option<(Op, Type)> {
    Some(match name {
        "floatBitsToUint" => (Op::ToBits, Type::Uint),
        "uintBitsToFloat" => (Op::FromBits, Type::Float),
        "_int" => (Op::ToInt, Type::Uint),
        "_from_int" => (Op::FromInt, Type::Float),
        _ => return None,
    })
}

fn constructed_type(name: &str) -> Option<Type> {
    [Type::Vec(2), Type::Vec(3), Type::Vec(4), Type::Mat(2), Type::Mat(3), Type::Color]
        .into_iter()
        .find(|ty| ty.name() == name)
}

fn input_named(name: &str) -> Input {
    match name {
        "x" => Input::X,
        "y" => Input::Y,
        "width" => Input::Width,
        "height" => Input::Height,
        "pixel_width" => Input::PixelWidth,
        "pixel_height" => Input::PixelHeight,
        "duration" => Input::Duration,
        "time" => Input::Time,
        "phase" => Input::Phase,
        _ => unreachable!("there is no input `{name}`"),
    }
}

pub(super) fn text(operand: &Operand) -> &str {
    match &operand.value {
        Value::String(text) => text,
        _ => unreachable!("the native's annotation makes this a string"),
    }
}

/// The node of an operand that its annotation makes a scalar.
pub(super) fn node(operand: &Operand) -> Id {
    operand.value.parts()[0]
}

fn step(graph: &mut Graph, operands: &[Id]) -> Id {
    let reached = graph.op(Op::LessEqual, operands);
    graph.to_float(reached)
}

impl Evaluator<'_> {
    pub(super) fn native(&mut self, name: &str, mut operands: Vec<Operand>, span: Span) -> Outcome<Value> {
        if !matches!(name, "len" | "type_of") {
            self.charge(operands.iter().map(|operand| operand.value.size() as u64).sum(), span)?;
        }
        if let Some(op) = componentwise_op(name) {
            return arithmetic::apply(&mut self.graph, op, &operands);
        } else if let Some(ty) = constructed_type(name) {
            return construct::construct(&mut self.graph, ty, &operands, span);
        } else if let Some((op, ty)) = conversion_op(name) {
            return Ok(Value::scalar(ty, self.graph.op(op, &[node(&operands[0])])));
        }
        let boolean = |graph: &mut Graph, value: bool| Ok(Value::scalar(Type::Bool, graph.bool(value)));
        match (name, operands.as_mut_slice()) {
            ("min" | "max", operands) => self.extreme(name == "min", operands),
            ("step", operands) => arithmetic::componentwise(&mut self.graph, operands, step),
            ("mix", [a, b, t]) => self.mix(a, b, t),
            ("float", [x]) => Ok(Value::scalar(Type::Float, self.graph.to_float(node(x)))),
            ("len", [x]) => {
                let length = match x.value.ty() {
                    Some(Type::Mat(columns)) => columns,
                    Some(ty) => ty.scalars(),
                    None => x.value.items().len(),
                };
                Ok(Value::scalar(Type::Float, self.graph.float(length as f32)))
            }
            ("_sum", [v]) => {
                let total = v.value.parts().into_iter().reduce(|a, b| self.graph.op(Op::Add, &[a, b]));
                Ok(Value::vector(total.into_iter().collect()))
            }
            ("_component", [v, _]) if v.value.ty() == Some(Type::Float) => Ok(v.value.clone()),
            ("_component", [v, index]) => self.index(v, index),
            ("_vector", [n, component]) => self.vector(node(n), &component.value, span),
            ("type_of", [x]) => Ok(Value::String(x.value.type_name().into())),
            ("_input", [name]) => Ok(Value::scalar(Type::Float, self.graph.input(input_named(text(name))))),
            ("_slope", [q, axis]) => {
                let slope = Kind::Slope(input_named(text(axis)));
                Ok(q.value.map(&mut |id| self.graph.node(slope.clone(), Ty::Float, &[id])))
            }
            ("_roughness", [q]) => Ok(q.value.map(&mut |id| self.graph.node(Kind::Roughness, Ty::Float, &[id]))),
            ("_slope_here", [q, axis]) => {
                let parts = self.field_parts(q, "a pattern")?;
                Ok(q.value.with_parts(&mut self.graph.slopes_now(&parts, input_named(text(axis))).into_iter()))
            }
            ("_filtered", [field, name, settings @ ..]) => self.filtered(field, text(name), settings),
            ("_image", [path, wrap, filter, data, place]) => {
                self.image([text(path), text(wrap), text(filter)], node(data), &place.value.parts(), span)
            }
            ("_each", [whole, change]) => self.each(&whole.value, &change.value, span),
            ("_has", [record, name]) => boolean(&mut self.graph, records::has(&record.value, text(name))),
            ("_filled", [record, like, defaults]) => Ok(records::filled(&record.value, &like.value, &defaults.value)),
            ("_seed", []) => Ok(Value::scalar(Type::Uint, self.seed)),
            ("_with_seed", [seed, function, q]) => {
                let outer = std::mem::replace(&mut self.seed, node(seed));
                let result = self.call_value(&function.value, q.value.clone(), span);
                self.seed = outer;
                result
            }
            ("_replace_seed", [field, seed]) => {
                let (parts, seed) = (self.field_parts(field, "`reseed`")?, node(seed));
                let reseeded = self.graph.substitute(&parts, Uses::SEED, |_, _, _| seed);
                Ok(field.value.with_parts(&mut reseeded.into_iter()))
            }
            ("_render_seed", []) => Ok(Value::scalar(Type::Uint, self.graph.input(Input::Seed))),
            ("_fixed", [x, what]) => {
                let id = node(x);
                let bits = self.fixed(id).ok_or_else(|| self.not_fixed(text(what), id, x.span))?;
                Ok(Value::scalar(Type::Float, self.graph.constant(Ty::Float, bits)))
            }
            ("_varies", [x]) => {
                let varies = self.graph.any_uses(&x.value.parts(), Uses::POSITION | Uses::TIME | Uses::LOCAL);
                boolean(&mut self.graph, varies)
            }
            ("_is_affine", [q]) => {
                let affine = self.graph.is_affine(&q.value.parts());
                boolean(&mut self.graph, affine)
            }
            ("_is_whole", [x]) => {
                let whole = x.value.parts().iter().all(|&id| self.graph.is_whole(id));
                boolean(&mut self.graph, whole)
            }
            ("_warn_if", [condition, message, help]) => {
                let warns = self.verdict(node(condition)).is_some_and(|bits| bits != 0);
                if let Some(call) = self.library_call.filter(|_| warns && !self.in_assertion) {
                    self.diagnostics.push(Diagnostic::warning(call, text(message)).help(text(help)));
                }
                boolean(&mut self.graph, true)
            }
            (_, operands) => self.cycle_native(name, operands, span),
        }
    }

    fn vector(&mut self, length: Id, component: &Value, span: Span) -> Outcome<Value> {
        let bits = self.fixed(length).ok_or_else(|| self.not_fixed("a vector's length", length, span))?;
        let mut components = Vec::new();
        for index in 0..f32::from_bits(bits) as usize {
            let index = Value::scalar(Type::Float, self.graph.float(index as f32));
            components.push(Operand::new(self.call_value(component, index, span)?, span));
        }
        match components.as_slice() {
            [only] => Ok(only.value.clone()),
            several => construct::construct(&mut self.graph, Type::Vec(several.len()), several, span),
        }
    }

    fn extreme(&mut self, least: bool, operands: &mut [Operand]) -> Outcome<Value> {
        arithmetic::convert_literals(&mut self.graph, operands);
        let uints: Option<Vec<Id>> = operands.iter().map(|operand| operand.value.as_scalar(Type::Uint)).collect();
        let Some(uints) = uints else {
            let op = if least { Op::Min } else { Op::Max };
            return arithmetic::componentwise(&mut self.graph, operands, |graph, ids| {
                ids[1..].iter().fold(ids[0], |a, &b| graph.op(op, &[a, b]))
            });
        };
        let best = uints[1..].iter().fold(uints[0], |best, &other| {
            let keep = self.graph.op(Op::UintLess, &if least { [best, other] } else { [other, best] });
            self.graph.op(Op::Select, &[keep, best, other])
        });
        Ok(Value::scalar(Type::Uint, best))
    }

    fn mix(&mut self, a: &Operand, b: &Operand, t: &Operand) -> Outcome<Value> {
        match t.value.as_numeric() {
            Some(Numeric { ty: Type::Bool, parts }) => usable(self.choose(parts[0], b.clone(), a.clone())?),
            Some(weight) => merge::mix(&mut self.graph, a, b, weight, t).map_err(|error| (*error).into()),
            None => unreachable!("the annotation of `mix` makes `t` numeric"),
        }
    }
}
