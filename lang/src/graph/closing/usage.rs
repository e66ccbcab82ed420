//! What the users of a value ask of its snapping.

use std::f32::consts::TAU;

use rustc_hash::{FxHashMap, FxHashSet};

use super::snap::repeats;
use super::{Graph, Id, Kind, Op, Question, Uses};

/// A pattern that repeats only after more rows than this is not worth changing the count of rows for.
const LONGEST_REPEAT: f32 = 64.0;

pub struct Usage {
    /// The values whose floors are taken, each with what its shifts must be multiples of. They are snapped for all their
    /// users, since `q - floor(q + 0.5)` is right only if both see one `q`. `floor(q) % 2` asks for a multiple of 2.
    pub floored: FxHashMap<Id, u32>,
    /// The operations that count cells off, as `cell.index.y % 2` does. Snapped, they would give no whole numbers.
    pub counting: FxHashSet<Id>,
    /// The sines and cosines whose sign is dropped, and which so repeat twice as often.
    pub unsigned: FxHashSet<Id>,
}

impl Usage {
    /// `order` is all that `roots` need.
    pub fn new(graph: &Graph, roots: &[Id], order: &[Id]) -> Usage {
        let (floored, counting) = steps(graph, order);
        Usage { floored, counting, unsigned: unsigned(graph, roots, order) }
    }
}

fn unsigned(graph: &Graph, roots: &[Id], order: &[Id]) -> FxHashSet<Id> {
    let is_wave = |id: &Id| matches!(graph[*id].kind, Kind::Op(Op::Sin | Op::Cos)) && !roots.contains(id);
    let mut waves: FxHashSet<Id> = order.iter().copied().filter(is_wave).collect();
    for &id in order {
        match (&graph[id].kind, &graph[id].operands[..]) {
            (Kind::Op(Op::Abs), _) => {}
            (Kind::Op(Op::Mul), [a, b]) if a == b => {}
            (_, signed) => signed.iter().for_each(|id| _ = waves.remove(id)),
        }
    }
    waves
}

/// How many steps of 1 make a period, if that is a few whole ones.
fn whole_steps(period: f32) -> Option<u32> {
    let steps = period.abs().round();
    ((2.0..=LONGEST_REPEAT).contains(&steps) && (period.abs() - steps).abs() < 0.01).then_some(steps as u32)
}

fn steps(graph: &Graph, order: &[Id]) -> (FxHashMap<Id, u32>, FxHashSet<Id>) {
    let mut multiples: FxHashMap<Id, u32> = FxHashMap::default();
    let mut counting = FxHashSet::default();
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
                    whole_steps(period).into_iter().for_each(|steps| demand(term, steps))
                }
                (Kind::Ask(Question::Moves), &[index, ..]) if graph.is_whole(index) => {
                    counting.extend(whole_steps(period).map(|_| id));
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
    (multiples, counting)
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
