//! Constant folding and identities, applied to every node as it is made.
//!
//! No rule reorders arithmetic. Like a GPU driver, the rules assume finite operands.

use super::{Graph, Id, Kind, Node, Op, Ty, Uses};

/// Whole exponents up to this become multiplications.
const LARGEST_EXPANDED_POWER: f32 = 8.0;

impl Graph {
    pub(super) fn simplify(&mut self, node: &Node) -> Option<Id> {
        let first = *node.operands.first()?;
        let may_move = self.uses(first).any(Uses::POSITION | Uses::LOCAL);
        match node.kind {
            Kind::Op(op) => self.fold(op, node).or_else(|| self.identity(op, &node.operands)),
            Kind::Hold(_) if !may_move => Some(first),
            Kind::Slope(_) | Kind::Roughness if !may_move => Some(self.float(0.0)),
            Kind::Ask(question) => self.answer_at_once(question, &node.operands),
            Kind::Image | Kind::Filter(_) | Kind::Sample => self.simplify_plane(node),
            _ => None,
        }
    }

    fn fold(&mut self, op: Op, node: &Node) -> Option<Id> {
        let mut bits = [0; 3];
        for (slot, &operand) in bits.iter_mut().zip(&node.operands) {
            *slot = self.bits(operand)?;
        }
        Some(self.constant(node.ty, op.apply(bits)))
    }

    /// A constant operand of a commutative operation is always the second.
    fn identity(&mut self, op: Op, operands: &[Id]) -> Option<Id> {
        use Op::*;
        let inner = &self[operands[0]];
        match *operands {
            [a] => match (op, &inner.kind) {
                (Neg, Kind::Op(Neg)) | (Not, Kind::Op(Not)) => Some(inner.operands[0]),
                _ if op.rounds() && self.is_whole(a) => Some(a),
                _ => None,
            },
            [a, b] if a == b && matches!(op, Min | Max | And | Or | BitAnd | BitOr) => Some(a),
            [a, b] if a == b && op == UintEqual => Some(self.bool(true)),
            [a, b] if a == b && op == Sub => Some(self.float(0.0)),
            [a, b] if inner.ty == Ty::Float => self.float_identity(op, a, b),
            [a, b] => match (op, self.bits(b)?) {
                (UintAdd | UintSub | BitOr | BitXor | ShiftLeft | ShiftRight | Or, 0) => Some(a),
                (UintMul | UintDiv, 1) | (BitAnd | And, u32::MAX) => Some(a),
                (UintMul | BitAnd | And, 0) | (Or, u32::MAX) => Some(b),
                _ => None,
            },
            [condition, yes, no] if op == Select => match self.bits(condition) {
                Some(0) => Some(no),
                Some(_) => Some(yes),
                None => (yes == no).then_some(yes),
            },
            [a, b, t] => match self.as_float(t) {
                Some(0.0) => Some(a),
                Some(1.0) => Some(b),
                _ => (a == b).then_some(a),
            },
            _ => None,
        }
    }

    fn float_identity(&mut self, op: Op, a: Id, b: Id) -> Option<Id> {
        use Op::*;
        match (op, self.as_float(a), self.as_float(b)) {
            (Add | Sub, _, Some(0.0)) | (Mul | Pow, _, Some(1.0)) => Some(a),
            (Mul | Div | Mod, _, Some(0.0)) | (Div | Mod, Some(0.0), _) => Some(self.float(0.0)),
            (Div, _, Some(divisor)) if has_exact_reciprocal(divisor) => {
                let reciprocal = self.float(divisor.recip());
                Some(self.op(Mul, &[a, reciprocal]))
            }
            (Pow, _, Some(0.0)) => Some(self.float(1.0)),
            (Pow, _, Some(0.5)) => Some(self.op(Sqrt, &[a])),
            (Pow, _, Some(n @ 2.0..=LARGEST_EXPANDED_POWER)) if n.fract() == 0.0 => {
                Some((1..n as u32).fold(a, |product, _| self.op(Mul, &[product, a])))
            }
            _ => None,
        }
    }
}

fn has_exact_reciprocal(value: f32) -> bool {
    const MANTISSA: u32 = (1 << 23) - 1;
    value.to_bits() & MANTISSA == 0 && value.recip().is_normal()
}
