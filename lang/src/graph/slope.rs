//! Answers the questions about geometry that the library asked, once every `@` is done.
//!
//! A slope is a forward derivative in which base noises count as constant. That keeps the footprint
//! of a warped domain as cheap as that of a plain one, and for an affine domain it folds away.
//! What the noises add is estimated in `roughness.rs`.

use std::f32::consts::LN_2;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::roughness::Shares;
use super::{Graph, Id, Input, Kind, Node, Op, Operands, Question, Ty, Uses};
use crate::term;

/// What has been worked out so far.
#[derive(Default)]
pub(super) struct Rates {
    pub slopes: Slopes,
    pub roughness: FxHashMap<Id, Shares>,
    pub unrolled: Unrolled,
}

#[derive(Default)]
pub(super) struct Slopes {
    by_axis: [FxHashMap<Id, Id>; 2],
    unrolled: Unrolled,
}

/// The results of each loop, written out.
type Unrolled = FxHashMap<Id, Vec<Id>>;

impl Graph {
    /// Removes every `Hold`, `Slope` and `Roughness` under `roots`.
    pub(crate) fn resolve_placeholders(&mut self, roots: &[Id]) -> Vec<Id> {
        let mut rates = Rates::default();
        let affected = |graph: &Graph, id: Id| graph.uses(id).any(Uses::PLACEHOLDER);
        self.rewrite(roots, affected, |graph: &mut Graph, _, node: &Node| match node.kind {
            Kind::Hold(_) => Some(node.operands[0]),
            Kind::Slope(axis) => Some(graph.slope(node.operands[0], axis, &mut rates.slopes)),
            Kind::Roughness => Some(graph.roughness(node.operands[0], &mut rates)),
            _ => None,
        })
    }

    /// The derivatives of `roots` as they are now.
    pub(crate) fn slopes_now(&mut self, roots: &[Id], axis: Input) -> Vec<Id> {
        let mut slopes = Slopes::default();
        roots.iter().map(|&root| self.slope(root, axis, &mut slopes)).collect()
    }

    pub(super) fn slope(&mut self, root: Id, axis: Input, slopes: &mut Slopes) -> Id {
        let (along, known) =
            if axis == Input::X { (Uses::X, &mut slopes.by_axis[0]) } else { (Uses::Y, &mut slopes.by_axis[1]) };
        let zero = self.float(0.0);
        let sources = |graph: &mut Graph, id: Id| match graph.uses(id).any(along) {
            true => graph.followed(id, &mut slopes.unrolled),
            false => Operands::new(),
        };
        let slope = self.propagate(root, known, sources, |graph, id, sources, below: &[Id]| match graph[id].kind {
            Kind::Input(input) if input == axis => graph.float(1.0),
            _ if below.iter().all(|&slope| slope == zero) => zero,
            Kind::Op(op) => graph.chain_rule(op, id, sources, below),
            _ => below[0],
        });
        slope.unwrap_or(zero)
    }

    /// The nodes that one follows smoothly. A kernel's result follows none.
    pub(super) fn followed(&mut self, id: Id, unrolled: &mut Unrolled) -> Operands {
        let node = &self[id];
        match node.kind {
            _ if node.ty != Ty::Float => Operands::new(),
            Kind::Op(_) | Kind::Hold(_) => node.operands.clone(),
            Kind::Ask(Question::Moves | Question::Snapped) => node.operands[..1].into(),
            Kind::Pick(index) => {
                let call = node.operands[0];
                let results = unrolled.entry(call).or_insert_with(|| self.unroll(call));
                results.get(index as usize).copied().into_iter().collect()
            }
            _ => Operands::new(),
        }
    }

    /// Gives `root` a rate, by a `rule` that takes a node, its `sources` and their rates. In a full graph it gives up.
    pub(super) fn propagate<Rate: Clone>(
        &mut self,
        root: Id,
        known: &mut FxHashMap<Id, Rate>,
        mut sources: impl FnMut(&mut Graph, Id) -> Operands,
        mut rule: impl FnMut(&mut Graph, Id, &[Id], &[Rate]) -> Rate,
    ) -> Option<Rate> {
        let mut pending = vec![root];
        while let Some(&id) = pending.last().filter(|_| !self.is_full()) {
            if known.contains_key(&id) {
                pending.pop();
                continue;
            }
            self.effort += 1;
            let sources = sources(self, id);
            match sources.iter().map(|id| known.get(id).cloned()).collect::<Option<SmallVec<[Rate; 3]>>>() {
                Some(below) => drop(known.insert(id, rule(self, id, &sources, &below))),
                None => pending.extend(sources),
            }
        }
        known.get(&root).cloned()
    }

    /// The results of a loop written out, since a loop means its unrolling. Empty for a base noise.
    pub(super) fn unroll(&mut self, call: Id) -> Vec<Id> {
        let Node { kind: Kind::Call(body), operands, .. } = self[call].clone() else { return Vec::new() };
        let Some(count) = body.repeat else { return Vec::new() };
        let mut arguments = operands.to_vec();
        for _ in 0..count {
            if !self.is_full() {
                let results = self.inline(&body, &arguments);
                arguments[..results.len()].copy_from_slice(&results);
            }
        }
        arguments
    }

    /// The slope of `value`, which is `op` of the operands `x`, given their slopes `d`.
    pub(super) fn chain_rule(&mut self, op: Op, value: Id, x: &[Id], d: &[Id]) -> Id {
        use Op::*;
        let [zero, one, ln_2] = [0.0, 1.0, LN_2].map(|number| self.float(number));
        let [a, b, c] = [0, 1, 2].map(|index| x.get(index).copied().unwrap_or(zero));
        let [da, db, dc] = [0, 1, 2].map(|index| d.get(index).copied().unwrap_or(zero));
        match op {
            Neg => term!(self; Neg da),
            Abs => term!(self; Select (Less a zero) (Neg da) da),
            Fract => da,
            Sqrt => term!(self; Div da (Add value value)),
            Sin => term!(self; Mul da (Cos a)),
            Cos => term!(self; Neg (Mul da (Sin a))),
            Exp2 => term!(self; Mul da (Mul value ln_2)),
            Log2 => term!(self; Div da (Mul a ln_2)),
            Add => term!(self; Add da db),
            Sub => term!(self; Sub da db),
            Mul => term!(self; Add (Mul da b) (Mul a db)),
            Div => term!(self; Div (Sub da (Mul value db)) b),
            Mod => term!(self; Sub da (Mul db (Floor (Div a b)))),
            Min => term!(self; Select (Less a b) da db),
            Max => term!(self; Select (Less a b) db da),
            Pow => term!(self; Add (Mul da (Mul b (Pow a (Sub b one)))) (Mul db (Mul value (Mul (Log2 a) ln_2)))),
            Atan2 => term!(self; Div (Sub (Mul b da) (Mul a db)) (Add (Mul a a) (Mul b b))),
            Mix => term!(self; Add (Mix da db c) (Mul (Sub b a) dc)),
            Select => term!(self; Select a db dc),
            _ => zero,
        }
    }
}
