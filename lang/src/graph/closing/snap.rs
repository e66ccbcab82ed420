//! Snaps the arguments of `sin`, `fract`, `floor` and their kin to the nearest frequency that closes.

use std::f32::consts::{PI, TAU};

use super::{Closer, Cycle, Graph, Id, Input, Kind, Node, Op, Shift, Uses};
use crate::term;

/// Less than this many periods in a cycle is rounding error, as from `cos(pi / 2)`.
const NEGLIGIBLE: f32 = 1e-4;

/// Whether an operation repeats, or rises by a step each time, as its first operand grows.
pub fn repeats(op: Op) -> bool {
    op.rounds() || matches!(op, Op::Fract | Op::Mod | Op::Sin | Op::Cos)
}

impl Closer<'_> {
    pub(super) fn snap_floored(&mut self, old: Id, id: Id, shift: Shift, multiple: u32) -> (Id, Shift) {
        let (operands, period) = (self.graph[old].operands.clone(), self.graph.float(multiple as f32));
        self.snap(id, shift, &operands, period, None)
    }

    /// The first operand of the repeating operation `old`, snapped, and the shift of the operation's result.
    pub(super) fn argument_of(&mut self, old: Id, op: Op, operands: &[Id]) -> (Id, Shift) {
        let (argument, still) = (self.closed[&operands[0]], [self.zero; 3]);
        let (period, wave) = match op {
            _ if self.usage.counting.contains(&old) => {
                return (argument.id, if op.rounds() { argument.shift } else { still });
            }
            Op::Sin | Op::Cos if self.usage.unsigned.contains(&old) => (self.graph.float(PI), None),
            Op::Sin | Op::Cos => (self.graph.float(TAU), Some(op)),
            Op::Mod => {
                let divisor = self.closed[&operands[1]];
                if divisor.smooth.any(Uses::POSITION) || divisor.shift != still {
                    return (argument.id, still);
                }
                (divisor.id, None)
            }
            _ => (self.graph.float(1.0), None),
        };
        let (id, shift) = self.snap(argument.id, argument.shift, &operands[..1], period, wave);
        (id, if op.rounds() { shift } else { still })
    }

    /// Snaps the coordinates among `ids` at which a filter or a texture is read, along the axes on which it repeats.
    pub(super) fn snap_read(&mut self, read: &Node, ids: &mut [Id]) {
        for cycle in [Cycle::X, Cycle::Y] {
            let (place, period) = match read.kind {
                Kind::Lookup { texture, .. } => {
                    let period = self.textures[texture as usize][cycle as usize];
                    (cycle as usize, period.map(|period| self.graph.float(period)))
                }
                _ => (1 + cycle as usize, self.wrap.closes(cycle).then(|| self.graph.extent(cycle))),
            };
            if let Some(period) = period {
                let shift = self.closed[&read.operands[place]].shift;
                ids[place] = self.snap(ids[place], shift, &read.operands[place..=place], period, None).0;
            }
        }
    }

    /// `value`, changed so that it shifts by whole periods, and those shifts. It was made from the old nodes `parts`.
    fn snap(&mut self, value: Id, shift: Shift, parts: &[Id], period: Id, wave: Option<Op>) -> (Id, Shift) {
        let [zero, one, negligible] = [0.0, 1.0, NEGLIGIBLE].map(|number| self.graph.float(number));
        let is_whole = |graph: &Graph, shift: Id| shift == period || (period == one && graph.is_whole(shift));
        let open = |cycle: &Cycle| {
            let shift = shift[*cycle as usize];
            self.wrap.closes(*cycle) && shift != zero && !is_whole(self.graph, shift)
        };
        let open: Vec<Cycle> = Cycle::ALL.into_iter().filter(open).collect();
        if open.is_empty() {
            return (value, shift);
        }
        let [x, y, time] = shift.map(|shift| term!(self.graph; Div shift period));
        let (mut snapped, mut shifts, mut turns) = (value, shift, [x, y, time]);
        for cycle in open {
            // What repeats at all does so at least once, in the direction in which it did.
            let own = turns[cycle as usize];
            let most =
                if cycle == Cycle::Time { term!(self.graph; Abs time) } else { term!(self.graph; Max (Abs x) (Abs y)) };
            let mut whole = term!(self.graph; RoundEven (Div own (Select (Less most negligible) one (Min most one))));
            if let Some(wave) = wave.filter(|_| self.graph.is_affine(&[value])) {
                let is_arch = self.is_arch(wave, value, own);
                whole = term!(self.graph; Select is_arch own whole);
            }
            let (before, progress) = (shift[cycle as usize], self.progress(parts, shift, cycle));
            let after = term!(self.graph; Mul whole period);
            snapped = term!(self.graph; Add snapped (Mul progress (Sub after before)));
            (shifts[cycle as usize], turns[cycle as usize]) = (after, whole);
        }
        let [new_x, new_y, new_time] = turns;
        let finer = term!(self.graph; Div (Add (Abs new_x) (Abs new_y)) (Add (Abs x) (Abs y)));
        let faster = term!(self.graph; Div new_time time);
        self.record(self.graph.here, finer, faster);
        (snapped, shifts)
    }

    /// Whether a wave is one arch from 0 to 0, like `sin(pi * uv.x)`, which closes as it is.
    fn is_arch(&mut self, wave: Op, argument: Id, turns: Id) -> Id {
        let [half, near] = [0.5, 1e-3].map(|number| self.graph.float(number));
        let start = self.at_origin(argument, self.wrap.looped);
        let start = self.graph.op(wave, &[start]);
        term!(self.graph; And (Less (Abs start) near) (Less (Abs (Sub (Abs turns) half)) near))
    }

    /// A value that grows by 1 over `cycle` and not over the others, for something with this `shift`. It is taken from
    /// below the old nodes `parts`, not from `p`, so that it is moved by the same `@`s and takes the same steps.
    pub(super) fn progress(&mut self, parts: &[Id], shift: Shift, cycle: Cycle) -> Id {
        let (zero, along) = (self.zero, cycle as usize);
        if shift[along] == zero {
            return zero;
        }
        let mut parts = parts.to_vec();
        loop {
            let moving = parts.iter().copied().filter(|id| self.closed[id].shift[along] != zero);
            let Some(old) = moving.min_by_key(|id| self.closed[id].smooth.any(Uses::POSITION)) else { break };
            let part = self.closed[&old];
            let is_alone = (0..3).all(|other| other == along || part.shift[other] == zero);
            // A factor may turn out to be 0.
            if is_alone && !matches!(self.graph[old].kind, Kind::Op(Op::Mul | Op::Div | Op::Neg)) {
                return self.graph.op(Op::Div, &[part.id, part.shift[along]]);
            }
            self.graph.effort += 1;
            parts = self.graph[old].operands.to_vec();
        }
        let (input, extent) = (self.graph.input([Input::X, Input::Y, Input::Phase][along]), self.graph.extent(cycle));
        self.graph.op(Op::Div, &[input, extent])
    }
}
