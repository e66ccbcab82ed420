//! Finishes an outline. Slopes and tiling need the flat graph, so it is written out and finished as
//! any other. Each call is then put back, if it still gives exactly the nodes that it stands for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::open::FlatCall;
use super::{Graph, Id, Kind, Levels, Operands};

/// An outline that has been written out.
pub(crate) struct Unfolded {
    levels: Levels,
    roots: Operands,
    /// Every value that the roots need, flat. These are the nodes to finish.
    pub values: Vec<Id>,
}

struct Refolder<'a> {
    graph: &'a mut Graph,
    levels: Levels,
    /// The calls, on finished arguments.
    calls: Vec<FlatCall>,
    /// For a finished node, each call that might give it and as which result, innermost first.
    candidates: FxHashMap<Id, Vec<(usize, usize)>>,
    /// The calls that are being put back, and so cannot stand for a part of their own arguments.
    pending: FxHashSet<usize>,
    done: FxHashMap<Id, Operands>,
}

impl Unfolded {
    pub fn new(graph: &mut Graph, roots: &[Id]) -> Unfolded {
        let mut levels = Levels::default();
        let roots = levels.flat_all(graph, roots);
        let mut values = graph.reachable(&roots, |_| true);
        values.retain(|&id| !matches!(graph[id].kind, Kind::Call(_)));
        Unfolded { levels, roots, values }
    }

    /// The roots with their calls, given what each of `values` has become.
    pub fn refold(mut self, graph: &mut Graph, finished: &[Id]) -> Vec<Id> {
        self.values.iter().zip(finished).for_each(|(&old, &new)| graph.inherit_label(old, new));
        let now = |id: &Id| self.values.binary_search(id).ok().map(|index| finished[index]);
        let mut calls = std::mem::take(&mut self.levels.calls);
        let mut candidates: FxHashMap<Id, Vec<(usize, usize)>> = FxHashMap::default();
        for (number, call) in calls.iter_mut().enumerate() {
            for id in &mut call.arguments {
                // An argument that no root needs can have any value.
                *id = now(id).unwrap_or_else(|| graph.constant(graph[*id].ty, graph.bits(*id).unwrap_or(0)));
            }
            for (index, id) in call.results.iter().enumerate().filter_map(|(index, id)| Some((index, now(id)?))) {
                if !graph[id].operands.is_empty() && !call.arguments.contains(&id) {
                    candidates.entry(id).or_default().push((number, index));
                }
            }
        }
        let roots: Vec<Id> = self.roots.iter().filter_map(now).collect();
        let (pending, done) = Default::default();
        let mut refolder = Refolder { graph, levels: self.levels.finished(), calls, candidates, pending, done };
        // In order, so that the nodes keep the order of the script's lines.
        let order = refolder.needed(&roots);
        order.into_iter().for_each(|id| drop(refolder.results(id)));
        roots.into_iter().map(|id| refolder.results(id)[0]).collect()
    }
}

impl Refolder<'_> {
    /// The outermost call that gives a finished node.
    fn call_for(&mut self, id: Id) -> Option<(usize, usize)> {
        let candidates = self.candidates.get(&id)?.iter().rev();
        candidates.copied().filter(|(number, _)| !self.pending.contains(number)).find(|&(number, index)| {
            let FlatCall { body, arguments, .. } = &self.calls[number];
            let result = self.graph.call(body, arguments)[index];
            self.levels.flat(self.graph, result) == id
        })
    }

    /// The finished nodes that lie inside no call, in order.
    fn needed(&mut self, roots: &[Id]) -> Vec<Id> {
        let (mut seen, mut pending) = (FxHashSet::default(), roots.to_vec());
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                match self.call_for(id) {
                    Some((number, _)) => pending.extend(&self.calls[number].arguments),
                    None => pending.extend(&self.graph[id].operands),
                }
            }
        }
        let mut needed: Vec<Id> = seen.into_iter().collect();
        needed.sort_unstable();
        needed
    }

    fn all(&mut self, ids: &[Id]) -> Operands {
        ids.iter().map(|&id| self.results(id)[0]).collect()
    }

    fn results(&mut self, id: Id) -> Operands {
        if let Some(known) = self.done.get(&id) {
            return known.clone();
        }
        let node = self.graph[id].clone();
        let results: Operands = crate::with_stack(|| match (self.call_for(id), &node.kind) {
            (Some((number, index)), _) => {
                let call = self.calls[number].clone();
                self.pending.insert(number);
                let arguments = self.all(&call.arguments);
                self.pending.remove(&number);
                self.graph.call(&call.body, &arguments)[index..][..1].into()
            }
            (None, Kind::Pick(index)) => self.results(node.operands[0])[*index as usize..][..1].into(),
            (None, kind) => {
                let operands = self.all(&node.operands);
                match kind {
                    Kind::Call(body) => self.graph.call(body, &operands).into(),
                    _ => [self.graph.node(kind.clone(), node.ty, &operands)].into_iter().collect(),
                }
            }
        });
        self.graph.inherit_label(id, results[0]);
        self.done.insert(id, results.clone());
        results
    }
}
