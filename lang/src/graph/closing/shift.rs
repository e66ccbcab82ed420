//! The shift of an operation's result, from those of its operands. Where there is no steady shift it is 0.

use super::{Closed, Closer, Cycle, Id, Input, Op, Uses};

impl Closer<'_> {
    pub(super) fn shift(&mut self, op: Op, operands: &[Closed], cycle: Cycle) -> Id {
        let (zero, along) = (self.zero, |operand: &Closed| operand.shift[cycle as usize]);
        if operands.iter().all(|operand| along(operand) == zero) {
            return zero;
        }
        match (op, operands) {
            (Op::Neg | Op::Add | Op::Sub, _) => self.graph.op(op, &operands.iter().map(along).collect::<Vec<Id>>()),
            (Op::Mul, [moving, factor] | [factor, moving]) | (Op::Div, [moving, factor]) if along(factor) == zero => {
                let factor = self.steady(factor, cycle);
                self.graph.op(op, &[along(moving), factor])
            }
            (Op::Min | Op::Max, [a, b]) if along(a) == along(b) => along(a),
            (Op::Select, [condition, yes, no]) => self.graph.op(op, &[condition.id, along(yes), along(no)]),
            (Op::Mix, [a, b, weight]) if along(weight) == zero => {
                let weight = if along(a) == along(b) { zero } else { self.steady(weight, cycle) };
                self.graph.op(op, &[along(a), along(b), weight])
            }
            _ => zero,
        }
    }

    /// What to take a factor for in a shift. Shifts get rounded, so one that changed smoothly would crease the picture
    /// wherever it passed a half. A factor that does is read at the corner, which is right for a twirl in the middle.
    fn steady(&mut self, factor: &Closed, cycle: Cycle) -> Id {
        let across = if cycle == Cycle::Time { Uses::POSITION | Uses::TIME } else { Uses::POSITION };
        if !factor.smooth.any(across) {
            factor.id
        } else if factor.shift[..2] != [self.zero; 2] {
            self.zero
        } else {
            self.at_origin(factor.id, cycle == Cycle::Time)
        }
    }

    /// A closed node at `p` = 0, and also at `phase` = 0 if `at_start`.
    pub(super) fn at_origin(&mut self, id: Id, at_start: bool) -> Id {
        let zero = self.zero;
        let there = *self.at_origin.entry(id).or_insert_with(|| self.graph.resample(&[id], [zero; 2], &[])[0]);
        if !at_start {
            return there;
        }
        self.graph.substitute(&[there], Uses::TIME, |graph, input, _| match input {
            Input::Phase => zero,
            other => graph.input(other),
        })[0]
    }
}
