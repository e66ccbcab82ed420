//! Sees in a few operations the built-in function that a person would write for them.

use texloom_lang::graph::{Graph, Id, Kind, Op};

/// What a node does to each component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Op(Op),
    /// A function that all the languages have, and that is defined for these operands.
    Builtin(&'static str),
    /// The same for an operator.
    Infix(&'static str),
}

impl Form {
    pub fn is_commutative(self) -> bool {
        matches!(self, Form::Op(op) if op.is_commutative())
    }

    /// Whether this operand may be a scalar beside vectors.
    pub fn takes_scalar(self, operand: usize) -> bool {
        matches!(
            (self, operand),
            (Form::Op(Op::Add | Op::Sub | Op::Mul) | Form::Infix(_), _)
                | (Form::Op(Op::Select), 0)
                | (Form::Builtin("mix"), 2)
        )
    }
}

/// A node's form and its operands, if it is an operation.
pub fn view(graph: &Graph, id: Id) -> Option<(Form, Vec<Id>)> {
    let Kind::Op(op) = graph[id].kind else { return None };
    let mut operands = graph[id].operands.to_vec();
    if op.is_commutative() {
        // As it was written, more or less.
        operands.sort_by_key(|&id| (graph.bits(id).is_some(), id));
    }
    let inner = |id: Id, op: Op| (graph[id].kind == Kind::Op(op)).then(|| &graph[id].operands[..]);
    let number = |id: Id| graph.as_float(id);
    // Only a round divisor is expected to give whole quotients, which a GPU's own division can miss.
    let is_unround = |id: Id| number(id).is_some_and(|number| number.is_normal() && (number * 64.0).fract() != 0.0);
    Some(match (op, &operands[..]) {
        (Op::Min, &[raised, high])
            if let Some(&[x, low]) = inner(raised, Op::Max)
                && number(low).zip(number(high)).is_some_and(|(low, high)| low <= high) =>
        {
            (Form::Builtin("clamp"), vec![x, low, high])
        }
        (Op::Select, &[condition, yes, no])
            if let Some(sides) = inner(condition, Op::LessEqual)
                && [yes, no].map(number) == [Some(1.0), Some(0.0)] =>
        {
            (Form::Builtin("step"), sides.to_vec())
        }
        (Op::Sqrt, &[square]) if let Some(&[a, _]) = inner(square, Op::Mul).filter(|it| it[0] == it[1]) => {
            (Form::Op(Op::Abs), vec![a])
        }
        // The built-in one may be inexact at 1. A hash would show that, where a switch has chosen an id.
        (Op::Mix, &[_, _, weight]) if inner(weight, Op::Select).is_none() => (Form::Builtin("mix"), operands),
        (Op::Div, &[_, divisor]) if is_unround(divisor) => (Form::Infix("/"), operands),
        (Op::Less | Op::UintLess, &[a, b]) if graph.bits(a).is_some() => (Form::Infix(">"), vec![b, a]),
        (Op::LessEqual, &[a, b]) if graph.bits(a).is_some() => (Form::Infix(">="), vec![b, a]),
        (Op::Not, &[test]) if let Some(sides) = inner(test, Op::Equal).or(inner(test, Op::UintEqual)) => {
            (Form::Infix("!="), sides.to_vec())
        }
        _ => (Form::Op(op), operands),
    })
}
