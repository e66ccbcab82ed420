//! Operators on numbers, vectors, matrices and colours.

use super::Outcome;
use super::value::{Numeric, Operand, Parts, Value};
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, Id, Op};
use crate::syntax::ast::{BinaryOp, Operator, UnaryOp};
use crate::types::Type;

pub fn unary(graph: &mut Graph, op: UnaryOp, operand: &Operand) -> Outcome<Value> {
    let numeric = operand.value.as_numeric();
    let (message, help) = match (op, numeric.map(|numeric| (numeric.ty, numeric.parts[0]))) {
        (UnaryOp::Plus, Some((ty, _))) if ty != Type::Bool => return Ok(operand.value.clone()),
        (UnaryOp::Minus, Some((Type::Uint, id))) => {
            let zero = graph.uint(0);
            return Ok(Value::scalar(Type::Uint, graph.op(Op::UintSub, &[zero, id])));
        }
        (UnaryOp::Minus, Some((ty, _))) if ty.holds_floats() => {
            return apply(graph, Op::Neg, std::slice::from_ref(operand));
        }
        (UnaryOp::Not, Some((Type::Bool, id))) => return Ok(Value::scalar(Type::Bool, graph.op(Op::Not, &[id]))),
        (UnaryOp::Complement, Some((Type::Uint, id))) => {
            let ones = graph.uint(u32::MAX);
            return Ok(Value::scalar(Type::Uint, graph.op(Op::BitXor, &[id, ones])));
        }
        (UnaryOp::Not, _) => ("`!` takes a bool", "to invert a mask, write `1 - x`"),
        (UnaryOp::Complement, _) => ("`~` takes a uint", "convert with `uint(x)`"),
        _ => ("a sign goes before a number", conversion(&operand.value, &operand.value).unwrap_or("delete the sign")),
    };
    Err(Diagnostic::error(operand.span, message).label(operand.value.label()).help(help).into())
}

/// `quotes` is the source of the operands, for proposing an edit.
pub fn binary(
    graph: &mut Graph,
    operator: Operator,
    left: Operand,
    right: Operand,
    quotes: [&str; 2],
) -> Outcome<Value> {
    let mut pair = [left, right];
    convert_literals(graph, &mut pair);
    let op = operator.op;
    let result = match (&pair[0].value, &pair[1].value) {
        (Value::String(a), Value::String(b)) if op.is_equality() => {
            Some(Value::scalar(Type::Bool, graph.bool((a == b) == (op == BinaryOp::Equal))))
        }
        (Value::Numeric(a), Value::Numeric(b)) if op.is_equality() || op.is_ordering() => {
            compare(graph, op, a, b).map(|id| Value::scalar(Type::Bool, id))
        }
        (Value::Numeric(a), Value::Numeric(b)) => match (a.ty, b.ty) {
            (Type::Uint, Type::Uint) => {
                Some(Value::scalar(Type::Uint, graph.op(uint_op(op), &[a.parts[0], b.parts[0]])))
            }
            (Type::Mat(n), Type::Mat(m) | Type::Vec(m)) | (Type::Vec(n), Type::Mat(m))
                if op == BinaryOp::Mul && n == m =>
            {
                Some(matrix_product(graph, a, b, n))
            }
            _ => float_op(op).and_then(|op| broadcast(graph, &[a, b], |graph, ids| graph.op(op, ids))),
        },
        _ => None,
    };
    result.ok_or_else(|| bad_operands(operator, &pair, quotes).into())
}

/// A whole literal beside a uint becomes one.
pub fn convert_literals(graph: &mut Graph, operands: &mut [Operand]) {
    if operands.iter().any(|operand| operand.value.ty() == Some(Type::Uint)) {
        for operand in operands {
            if let Some(whole) = operand.whole {
                operand.value = Value::scalar(Type::Uint, graph.uint(whole));
            }
        }
    }
}

/// Applies a float operation to each component.
pub fn apply(graph: &mut Graph, op: Op, operands: &[Operand]) -> Outcome<Value> {
    componentwise(graph, operands, |graph, ids| graph.op(op, ids))
}

pub fn componentwise(
    graph: &mut Graph,
    operands: &[Operand],
    each: impl Fn(&mut Graph, &[Id]) -> Id,
) -> Outcome<Value> {
    let mut numerics = Vec::new();
    for operand in operands {
        let Some(numeric) = operand.value.as_numeric().filter(|numeric| numeric.ty.holds_floats()) else {
            let message = format!("expected a float, a vector or a color, found {}", operand.value.described());
            let error = Diagnostic::error(operand.span, message).label(operand.value.label());
            return Err(
                Diagnostic { help: conversion(&operand.value, &operand.value).map(String::from), ..error }.into()
            );
        };
        numerics.push(numeric);
    }
    broadcast(graph, &numerics, each).ok_or_else(|| {
        let wide: Vec<&Operand> = operands.iter().filter(|operand| operand.value.ty() != Some(Type::Float)).collect();
        let other = wide.iter().find(|operand| operand.value.ty() != wide[0].value.ty()).unwrap_or(&wide[0]);
        mismatch("cannot combine", wide[0], other).into()
    })
}

/// Floats stand for every component. A colour keeps the alpha of the first colour among the operands.
fn broadcast(graph: &mut Graph, operands: &[&Numeric], each: impl Fn(&mut Graph, &[Id]) -> Id) -> Option<Value> {
    let widest = operands.iter().find(|operand| operand.ty != Type::Float).unwrap_or(&operands[0]);
    if !widest.ty.holds_floats() || operands.iter().any(|operand| operand.ty != Type::Float && operand.ty != widest.ty)
    {
        return None;
    }
    let component = |index: usize| {
        if widest.ty == Type::Color && index == 3 {
            return widest.parts[3];
        }
        let ids: Parts = operands.iter().map(|operand| operand.parts[index % operand.parts.len()]).collect();
        each(graph, &ids)
    };
    Some(Value::numeric(widest.ty, (0..widest.parts.len()).map(component)))
}

fn float_op(op: BinaryOp) -> Option<Op> {
    Some(match op {
        BinaryOp::Add => Op::Add,
        BinaryOp::Sub => Op::Sub,
        BinaryOp::Mul => Op::Mul,
        BinaryOp::Div => Op::Div,
        BinaryOp::Mod => Op::Mod,
        _ => return None,
    })
}

fn uint_op(op: BinaryOp) -> Op {
    match op {
        BinaryOp::Add => Op::UintAdd,
        BinaryOp::Sub => Op::UintSub,
        BinaryOp::Mul => Op::UintMul,
        BinaryOp::Div => Op::UintDiv,
        BinaryOp::Mod => Op::UintMod,
        BinaryOp::BitAnd => Op::BitAnd,
        BinaryOp::BitOr => Op::BitOr,
        BinaryOp::BitXor => Op::BitXor,
        BinaryOp::ShiftLeft => Op::ShiftLeft,
        BinaryOp::ShiftRight => Op::ShiftRight,
        other => unreachable!("`{}` is not arithmetic", other.symbol()),
    }
}

/// Vectors and colours are equal if every component is, and have no order.
fn compare(graph: &mut Graph, op: BinaryOp, a: &Numeric, b: &Numeric) -> Option<Id> {
    if a.ty != b.ty {
        return None;
    }
    let (x, y) = (a.parts[0], b.parts[0]);
    if op.is_equality() {
        let mut equal = graph.bool(true);
        for (&x, &y) in a.parts.iter().zip(&b.parts) {
            let same = match a.ty {
                Type::Uint => graph.op(Op::UintEqual, &[x, y]),
                Type::Bool => {
                    let not_y = graph.op(Op::Not, &[y]);
                    graph.op(Op::Select, &[x, y, not_y])
                }
                _ => graph.op(Op::Equal, &[x, y]),
            };
            equal = graph.op(Op::And, &[equal, same]);
        }
        return Some(if op == BinaryOp::Equal { equal } else { graph.op(Op::Not, &[equal]) });
    }
    let (low, high) = if matches!(op, BinaryOp::Less | BinaryOp::LessEqual) { (x, y) } else { (y, x) };
    match (a.ty, matches!(op, BinaryOp::Less | BinaryOp::Greater)) {
        (Type::Float, true) => Some(graph.op(Op::Less, &[low, high])),
        (Type::Float, false) => Some(graph.op(Op::LessEqual, &[low, high])),
        (Type::Uint, true) => Some(graph.op(Op::UintLess, &[low, high])),
        (Type::Uint, false) => {
            let above = graph.op(Op::UintLess, &[high, low]);
            Some(graph.op(Op::Not, &[above]))
        }
        _ => None,
    }
}

/// A vector on the left is a row, and on the right a column.
fn matrix_product(graph: &mut Graph, a: &Numeric, b: &Numeric, n: usize) -> Value {
    let (rows, columns) = (a.parts.len() / n, b.parts.len() / n);
    let entry = |index: usize| {
        let (column, row) = (index / rows, index % rows);
        let zero = graph.float(0.0);
        (0..n).fold(zero, |sum, k| {
            let product = graph.op(Op::Mul, &[a.parts[k * rows + row], b.parts[column * n + k]]);
            graph.op(Op::Add, &[sum, product])
        })
    };
    Value::numeric(if rows == columns { Type::Mat(n) } else { Type::Vec(n) }, (0..rows * columns).map(entry))
}

/// "`verb` a vec2 and a vec3", with both labelled and the conversion that would mend it.
pub fn mismatch(verb: &str, a: &Operand, b: &Operand) -> Diagnostic {
    let (first, second) = (a.value.described(), b.value.described());
    let is_ordinary = |operand: &Operand| operand.value.ty().is_some_and(|ty| ty != Type::Bool);
    let (odd, other) = if is_ordinary(b) && !is_ordinary(a) { (a, b) } else { (b, a) };
    let error = Diagnostic::error(odd.span, format!("{verb} {first} and {second}")).label(odd.value.label());
    let error = if a.span == b.span { error } else { error.related(other.span, other.value.label()) };
    Diagnostic { help: conversion(&a.value, &b.value).map(String::from), ..error }
}

pub fn conversion(a: &Value, b: &Value) -> Option<&'static str> {
    let has = |name: &str| a.type_name().starts_with(name) || b.type_name().starts_with(name);
    Some(if has("fn") {
        "call the function to get a value, as in `perlin(p * 8)`"
    } else if has("record") {
        "choose a member of the record with `.`"
    } else if has("list") {
        "choose an item with `[i]`; a vector is written `vec2(x, y)`"
    } else if has("bool") {
        "convert the bool with `float(b)`, or choose with `b ? x : y`"
    } else if has("uint") {
        "convert one side with `float(u)` or `uint(x)`"
    } else if has("color") && has("vec") {
        "make the vector a color with `rgb(v)` (sRGB) or `color(v)` (linear), or take `c.rgb` or `to_srgb(c)` from the color"
    } else if has("mat") && a.type_name() != b.type_name() {
        "a matrix multiplies a float, or a vector or a matrix of its own size"
    } else if has("vec") && !has("float") && a.type_name() != b.type_name() {
        "shorten one with a swizzle such as `.xy`, or lengthen the other as in `vec3(v, 0)`"
    } else {
        return None;
    })
}

fn bad_operands(operator: Operator, [left, right]: &[Operand; 2], [a, b]: [&str; 2]) -> Diagnostic {
    let (op, symbol) = (operator.op, operator.op.symbol());
    let both = |test: fn(Type) -> bool| [left, right].iter().all(|operand| operand.value.ty().is_some_and(test));
    if operator.span.in_library() {
        // The script did not write this operator.
        return mismatch("cannot combine", left, right);
    }
    let error = mismatch(&format!("`{symbol}` cannot combine"), left, right);
    match op {
        BinaryOp::BitXor if both(Type::holds_floats) => Diagnostic::error(operator.span, "`^` is not a power")
            .label("this is the exclusive or of two uints")
            .help(format!("write `pow({a}, {b})`")),
        BinaryOp::BitAnd | BinaryOp::BitOr if both(|ty| ty == Type::Bool) => {
            error.help(format!("write `{symbol}{symbol}`"))
        }
        BinaryOp::BitXor if both(|ty| ty == Type::Bool) => error.help("write `!=`"),
        _ if op.is_bitwise() && both(Type::holds_floats) => {
            Diagnostic::error(operator.span, format!("`{symbol}` takes uints, and plain numbers are floats"))
                .related(left.span, left.value.label())
                .help(format!("convert with `uint({a})`, or write a literal as `7u`"))
        }
        _ if op.is_ordering() && both(Type::holds_floats) => {
            error.help("compare one component, or use `step` on them all")
        }
        _ => error,
    }
}
