//! Walking and rewriting the graph, without recursion, since graphs are deep.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Graph, Id, Input, Kind, Node, Operands, Ty, Uses};

/// What each rewritten node became.
#[derive(Default)]
struct Replacements {
    nodes: FxHashMap<Id, Id>,
    /// A call stands for all its results, which may no longer be `Pick`s.
    calls: FxHashMap<Id, Vec<Id>>,
}

impl Replacements {
    fn of(&self, id: Id) -> Id {
        self.nodes.get(&id).copied().unwrap_or(id)
    }

    /// Makes `old` again in `graph` from replaced operands, unless `replace` has a node for it.
    fn remake(&mut self, graph: &mut Graph, id: Id, old: &Node, replace: &mut impl Replace) {
        let operands: Operands = old.operands.iter().map(|&id| self.of(id)).collect();
        let new = Node { operands, ..old.clone() };
        let result = match (replace(graph, id, &new), &new.kind) {
            (Some(replacement), _) => replacement,
            (None, Kind::Call(body)) => {
                self.calls.insert(id, graph.call(body, &new.operands));
                return;
            }
            (None, Kind::Pick(index)) => match self.calls.get(&old.operands[0]) {
                Some(results) => results[*index as usize],
                None => id,
            },
            (None, _) => graph.node(new.kind, new.ty, &new.operands),
        };
        self.nodes.insert(id, result);
    }
}

/// Given a node's old id and the node with its operands already replaced, offers a node in its place.
pub trait Replace: FnMut(&mut Graph, Id, &Node) -> Option<Id> {}
impl<F: FnMut(&mut Graph, Id, &Node) -> Option<Id>> Replace for F {}

impl Kind {
    pub(crate) fn cost(&self) -> u64 {
        match self {
            Kind::Call(body) => body.cost,
            Kind::Op(_) | Kind::Texel => 1,
            Kind::Sample => 12,
            Kind::Filter(_) | Kind::Lookup { .. } => 100,
            _ => 0,
        }
    }

    pub(crate) fn bulk(&self) -> u64 {
        if let Kind::Call(body) = self { body.bulk } else { self.cost().max(1) }
    }
}

impl Graph {
    /// The nodes that `roots` need, operands first. The operands of a node are left out unless
    /// `descend` accepts it.
    pub fn reachable(&self, roots: &[Id], descend: impl Fn(Id) -> bool) -> Vec<Id> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<Id> = roots.iter().copied().filter(|&id| seen.insert(id)).collect();
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            next += 1;
            if descend(id) {
                found.extend(self[id].operands.iter().filter(|&&id| seen.insert(id)));
            }
        }
        found.sort_unstable();
        found
    }

    /// The nodes that one pass computes for `roots`: images belong to earlier passes.
    pub fn schedule(&self, roots: &[Id]) -> Vec<Id> {
        self.reachable(roots, |id| !self[id].kind.is_plane())
    }

    /// The operations per pixel that `roots` cost, over all passes.
    pub fn cost(&self, roots: &[Id]) -> u64 {
        self.reachable(roots, |_| true).into_iter().map(|id| self[id].kind.cost()).fold(0, u64::saturating_add)
    }

    /// The nodes that `roots` come to if every call is written out, as an engine may do. A loop counts once.
    pub fn bulk(&self, roots: &[Id]) -> u64 {
        self.reachable(roots, |_| true).into_iter().map(|id| self[id].kind.bulk()).fold(0, u64::saturating_add)
    }

    /// Rewrites the nodes under `roots` that `affected` accepts, bottom up and in place.
    /// In a full graph it gives up, and the caller reports the limit.
    pub(crate) fn rewrite(
        &mut self,
        roots: &[Id],
        affected: impl Fn(&Graph, Id) -> bool,
        mut replace: impl Replace,
    ) -> Vec<Id> {
        let (mut done, here) = (Replacements::default(), self.here);
        for id in self.reachable(roots, |id| affected(self, id)) {
            self.effort += 1;
            if self.is_full() {
                return roots.to_vec();
            }
            if affected(self, id) {
                let old = self[id].clone();
                self.here = self.origin(id).or(here);
                done.remake(self, id, &old, &mut replace);
                if !self.labels.is_empty() {
                    self.inherit_label(id, done.of(id));
                }
                self.here = here;
            }
        }
        roots.iter().map(|&id| done.of(id)).collect()
    }

    /// Copies `roots` from another graph, folding again. `replace` must supply every node that
    /// `descend` refuses and that has operands.
    pub fn import(
        &mut self,
        from: &Graph,
        roots: &[Id],
        descend: impl Fn(Id) -> bool,
        mut replace: impl Replace,
    ) -> Vec<Id> {
        let mut done = Replacements::default();
        for id in from.reachable(roots, descend) {
            self.effort += 1;
            done.remake(self, id, &from[id], &mut replace);
            if let Some(label) = from.label(id) {
                self.offer_label(done.of(id), label.clone(), true);
            }
        }
        roots.iter().map(|&id| done.of(id)).collect()
    }

    /// A new graph of only `roots`, in which the inputs that `value` knows are constants.
    pub fn bind(&self, roots: &[Id], value: impl Fn(Input) -> Option<u32>) -> (Graph, Vec<Id>) {
        let mut bound = Graph::default();
        let roots = bound.import(
            self,
            roots,
            |_| true,
            |graph: &mut Graph, _, node: &Node| match node.kind {
                Kind::Input(input) => value(input).map(|bits| graph.constant(node.ty, bits)),
                _ => None,
            },
        );
        (bound, roots)
    }

    /// `roots @ (x, y)`. The holds of `open_calls` stay where they are.
    pub(crate) fn resample(&mut self, roots: &[Id], [x, y]: [Id; 2], open_calls: &[u32]) -> Vec<Id> {
        let moves = |graph: &Graph, id: Id| {
            graph.uses(id).any(Uses::POSITION)
                && !matches!(graph[id].kind, Kind::Hold(call) if open_calls.contains(&call))
        };
        self.rewrite(roots, moves, |_: &mut Graph, _, node: &Node| match node.kind {
            Kind::Input(Input::X) => Some(x),
            Kind::Input(Input::Y) => Some(y),
            _ => None,
        })
    }

    /// Replaces the inputs of one class by the nodes that `value` gives.
    pub(crate) fn substitute(
        &mut self,
        roots: &[Id],
        class: Uses,
        mut value: impl FnMut(&mut Graph, Input, Ty) -> Id,
    ) -> Vec<Id> {
        let affected = |graph: &Graph, id: Id| graph.uses(id).any(class);
        self.rewrite(roots, affected, |graph: &mut Graph, _, node: &Node| match node.kind {
            Kind::Input(input) => Some(value(graph, input, node.ty)),
            _ => None,
        })
    }
}
