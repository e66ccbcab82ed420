//! Tells values that change only in steps, as a cell's id does, from those that change smoothly.

use std::ops::BitOr;

use rustc_hash::FxHashMap;

use super::{Closer, Id, Kind, Node, Ty, Uses};
use crate::graph::{Body, Filter};

/// For each body, the parameters that each of its results follows smoothly. The last bit stands for all further ones.
pub type Memo = FxHashMap<u64, Vec<u128>>;

fn bit(parameter: usize) -> u128 {
    1 << parameter.min(u128::BITS as usize - 1)
}

fn takes_steps(node: &Node) -> bool {
    node.ty != Ty::Float && !matches!(node.kind, Kind::Call(_)) || matches!(node.kind, Kind::Op(op) if op.rounds())
}

fn smooth_parameters(body: &Body) -> Vec<u128> {
    let mut sets: Vec<u128> = Vec::new();
    for id in body.graph.ids() {
        let node = &body.graph[id];
        sets.push(match node.kind {
            _ if takes_steps(node) => 0,
            Kind::Local { index, .. } => bit(index as usize),
            _ => node.operands.iter().map(|id| sets[id.index()]).fold(0, BitOr::bitor),
        });
    }
    // In a loop, a result can follow whatever another one carries.
    body.results.iter().map(|id| if body.repeat.is_some() { u128::MAX } else { sets[id.index()] }).collect()
}

impl Closer<'_> {
    /// `old` is the node that became `id`.
    pub(super) fn smoothness(&mut self, old: &Node, id: Id) -> Uses {
        let varying = self.graph.uses(id).among(Uses::POSITION | Uses::TIME);
        let (sources, chosen) = match old.kind {
            _ if takes_steps(old) => return Uses::default(),
            Kind::Sample if matches!(self.graph[old.operands[0]].kind, Kind::Filter(Filter::Cell(_))) => {
                return varying.among(Uses::TIME);
            }
            Kind::Input(_) | Kind::Image | Kind::Filter(_) | Kind::Sample | Kind::Lookup { .. } => return varying,
            Kind::Pick(index) => match &self.graph[old.operands[0]] {
                Node { kind: Kind::Call(body), operands, .. } => {
                    let sets =
                        self.smooth_parameters.entry(body.fingerprint).or_insert_with(|| smooth_parameters(body));
                    (operands, sets[index as usize])
                }
                other => unreachable!("a result is picked from {other:?}"),
            },
            // A shift is never smooth, and so neither is what the library makes of one.
            Kind::Ask(super::Question::Period(_)) => return Uses::default(),
            _ => (&old.operands, u128::MAX),
        };
        let followed = sources.iter().enumerate().filter(|(index, _)| chosen & bit(*index) != 0);
        followed.fold(Uses::default(), |uses, (_, id)| uses | self.closed[id].smooth).among(varying)
    }
}
