//! Snaps the arguments of `sin`, `fract`, `floor` and their kin to the nearest frequency that closes.

use std::f32::consts::TAU;

use rustc_hash::FxHashMap;

use super::{Closer, Cycle, Graph, Id, Input, Kind, Node, Op, Shift, Uses};
use crate::term;

/// Less than this many periods in a cycle is rounding error, as from `cos(pi / 2)`.
const NEGLIGIBLE: f32 = 1e-4;
/// A pattern that repeats only after more rows than this is not worth changing the count of rows for.
const LONGEST_REPEAT: f32 = 64.0;

/// Whether an operation repeats, or rises by a step each time, as its first operand grows.
pub fn repeats(op: Op) -> bool {
    op.rounds() || matches!(op, Op::Fract | Op::Mod | Op::Sin | Op::Cos)
}

/// The values to snap for all their users, since `q - floor(q + 0.5)` is right only if both see one `q`.
/// Where `floor(q) % 2` is taken, `q` must shift by a multiple of 2.
pub fn floored(graph: &Graph, order: &[Id]) -> FxHashMap<Id, u32> {
    let mut multiples: FxHashMap<Id, u32> = FxHashMap::default();
    let mut demand = |floor: Id, multiple: u32| {
        let known = multiples.entry(without_offsets(graph, graph[floor].operands[0])).or_insert(1);
        let common = (1..=multiple).map(|times| times * *known).find(|both| both % multiple == 0);
        *known = common.filter(|&both| both as f32 <= LONGEST_REPEAT).unwrap_or(*known);
    };
    for &id in order {
        let (&Kind::Op(op), operands) = (&graph[id].kind, &graph[id].operands) else { continue };
        let period = match op {
            Op::Mod => graph.as_float(operands[1]),
            Op::Sin | Op::Cos => Some(TAU),
            _ => repeats(op).then_some(1.0),
        };
        if op.rounds() {
            demand(id, 1);
        }
        // Looking a few operations down finds `q.x + 0.5 * floor(q.y)` and keeps this constant-time.
        let mut terms: Vec<(Id, f32, u32)> = period.map(|period| (operands[0], period, 4)).into_iter().collect();
        while let Some((term, period, depth)) = terms.pop() {
            match (&graph[term].kind, &graph[term].operands[..]) {
                (&Kind::Op(op), _) if op.rounds() => {
                    let steps = period.abs().round();
                    if (2.0..=LONGEST_REPEAT).contains(&steps) && (period.abs() - steps).abs() < 0.01 {
                        demand(term, steps as u32);
                    }
                }
                _ if depth == 0 => {}
                (Kind::Op(Op::Add | Op::Sub | Op::Neg), parts) => {
                    terms.extend(parts.iter().map(|&part| (part, period, depth - 1)));
                }
                (&Kind::Op(op @ (Op::Mul | Op::Div)), &[part, by]) => {
                    let scaled = |by: f32| if op == Op::Mul { period / by } else { period * by };
                    terms.extend(graph.as_float(by).map(|by| (part, scaled(by), depth - 1)));
                }
                _ => {}
            }
        }
    }
    // Stretching `p` itself would stretch everything.
    multiples.retain(|&id, _| !matches!(graph[id].kind, Kind::Input(_)));
    multiples
}

fn without_offsets(graph: &Graph, mut id: Id) -> Id {
    let varies = |id: Id| graph.uses(id).any(Uses::POSITION | Uses::TIME);
    while let (Kind::Op(Op::Add | Op::Sub), &[a, b]) = (&graph[id].kind, &graph[id].operands[..])
        && varies(a) != varies(b)
    {
        id = if varies(a) { a } else { b };
    }
    id
}

impl Closer<'_> {
    pub(super) fn snap_floored(&mut self, old: Id, id: Id, shift: Shift, multiple: u32) -> (Id, Shift) {
        let (operands, period) = (self.graph[old].operands.clone(), self.graph.float(multiple as f32));
        self.snap(id, shift, &operands, period, None)
    }

    /// The first operand of a repeating operation, snapped, and the shift of the operation's result.
    pub(super) fn argument_of(&mut self, op: Op, operands: &[Id]) -> (Id, Shift) {
        let (argument, still) = (self.closed[&operands[0]], [self.zero; 3]);
        let (period, wave) = match op {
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
