//! Looks through the calls of an outline, to the nodes that an ordinary compilation would have made.
//!
//! Whatever the compiler decides or derives, it does on those nodes. That is why an outline means
//! what the picture does.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Body, Flat, Graph, Id, Kind, Node, Operands, Question, Uses};

pub(crate) struct Levels {
    /// The bodies that are being evaluated, outermost first, after one level for the script itself.
    open: Vec<Level>,
    /// The calls that have been written out, each after those inside it.
    pub(super) calls: Vec<FlatCall>,
    /// The flat form of each kernel and long loop.
    closed: FxHashMap<u64, Arc<Body>>,
    /// The kernels that were given periods, which the closing writes out.
    periodic: FxHashSet<u64>,
    /// Nodes are to be as the closing leaves them.
    is_finished: bool,
}

/// A call of an outline, with its flat arguments and results.
#[derive(Clone)]
pub(super) struct FlatCall {
    pub body: Arc<Body>,
    pub arguments: Operands,
    pub results: Operands,
}

#[derive(Default)]
struct Level {
    /// What a function's `Local`s stand for. Those of a loop or a kernel stand for many values.
    given: Option<Vec<Id>>,
    /// One of its arguments has been rewritten, as by `@`, which no function of a shader can do.
    is_reached_into: bool,
    /// The flat form of each node of this depth, or of each result of a call.
    flat: FxHashMap<Id, Operands>,
}

impl Default for Levels {
    fn default() -> Levels {
        let (calls, closed, periodic) = Default::default();
        Levels { open: vec![Level::default()], calls, closed, periodic, is_finished: false }
    }
}

impl Levels {
    pub fn enter(&mut self, given: Option<Vec<Id>>) {
        self.open.push(Level { given, ..Level::default() });
    }

    /// For calls on arguments that have been closed.
    pub fn finished(self) -> Levels {
        Levels { closed: self.closed, periodic: self.periodic, is_finished: true, ..Levels::default() }
    }

    /// Returns whether the call has to be written out.
    pub fn leave(&mut self) -> bool {
        self.open.pop().is_some_and(|level| level.is_reached_into)
    }

    /// Whether nodes hold a `Local` of a loop or a kernel.
    pub fn vary(&self, graph: &Graph, roots: &[Id]) -> bool {
        let varies = |id: Id| match graph[id].kind {
            Kind::Local { depth, .. } => self.open[usize::from(depth)].given.is_none(),
            _ => false,
        };
        graph.reachable(roots, |id| graph.depth(id) > 0).into_iter().any(varies)
    }

    /// Puts in the arguments that depend on `class`, so that rewriting `roots` reaches them.
    pub fn expose(&mut self, graph: &mut Graph, roots: &[Id], class: Uses) -> Vec<Id> {
        let mut roots = roots.to_vec();
        for level in (1..self.open.len()).rev() {
            let Some(given) = self.open[level].given.clone() else { continue };
            let within = |graph: &Graph, id: Id| usize::from(graph.depth(id)) >= level;
            roots = graph.rewrite(&roots, within, |graph: &mut Graph, id, node: &Node| match node.kind {
                Kind::Local { depth, index } if usize::from(depth) == level => {
                    let flat = self.flat(graph, id);
                    let is_needed = graph.uses(flat).any(class | Uses::LOCAL);
                    self.open[level].is_reached_into |= is_needed;
                    is_needed.then_some(given[index as usize])
                }
                _ => None,
            });
        }
        roots
    }

    /// The node with every function's parameters put in, and every call written out.
    pub fn flat(&mut self, graph: &mut Graph, id: Id) -> Id {
        self.flat_results(graph, id)[0]
    }

    pub fn flat_all(&mut self, graph: &mut Graph, ids: &[Id]) -> Operands {
        ids.iter().map(|&id| self.flat(graph, id)).collect()
    }

    fn flat_results(&mut self, graph: &mut Graph, id: Id) -> Operands {
        let level = usize::from(graph.depth(id));
        if let Some(known) = self.open[level].flat.get(&id) {
            return known.clone();
        }
        graph.effort += 1;
        let node = graph[id].clone();
        let results = crate::with_stack(|| match &node.kind {
            Kind::Call(body) => {
                let arguments = self.flat_all(graph, &node.operands);
                let results = self.flat_call(graph, body, arguments.clone());
                if body.interface.flat != Flat::Itself {
                    self.calls.push(FlatCall { body: body.clone(), arguments, results: results.clone() });
                }
                results
            }
            // The caller reports the limit.
            _ if graph.is_full() => [id].into_iter().collect(),
            Kind::Pick(index) => self.flat_results(graph, node.operands[0])[*index as usize..][..1].into(),
            Kind::Local { index, .. } => match self.open[level].given.as_ref().map(|given| given[*index as usize]) {
                Some(argument) => self.flat_results(graph, argument),
                None => [id].into_iter().collect(),
            },
            kind if kind.is_remark() && self.is_finished => self.flat_results(graph, node.operands[0]),
            kind => {
                let operands = self.flat_all(graph, &node.operands);
                [graph.node(kind.clone(), node.ty, &operands)].into_iter().collect()
            }
        });
        graph.inherit_label(id, results[0]);
        self.open[level].flat.insert(id, results.clone());
        results
    }

    fn flat_call(&mut self, graph: &mut Graph, body: &Arc<Body>, mut arguments: Operands) -> Operands {
        let mut run = |graph: &mut Graph, arguments: &[Id]| {
            let results = graph.inline(body, arguments);
            self.flat_all(graph, &results)
        };
        match body.interface.flat {
            Flat::WrittenOut if !graph.is_full() && body.repeat.is_none() => run(graph, &arguments),
            Flat::WrittenOut if !graph.is_full() => {
                for _ in 0..body.repeat.unwrap_or(0) {
                    let results = run(graph, &arguments);
                    arguments[..results.len()].copy_from_slice(&results);
                }
                arguments[..body.results.len()].into()
            }
            Flat::Closed => {
                let flat = self.closed.entry(body.fingerprint).or_insert_with(|| flat_body(body));
                let is_period = |&id: &Id| matches!(graph[id].kind, Kind::Ask(Question::Period(_)));
                if body.repeat.is_none() && arguments.iter().any(is_period) {
                    self.periodic.insert(body.fingerprint);
                }
                match self.is_finished && self.periodic.contains(&body.fingerprint) {
                    true => graph.inline(flat, &arguments).into(),
                    false => graph.call(flat, &arguments).into(),
                }
            }
            _ => graph.call(body, &arguments).into(),
        }
    }
}

fn flat_body(body: &Arc<Body>) -> Arc<Body> {
    let (mut graph, mut levels) = (body.graph.clone(), Levels::default());
    levels.enter(None);
    let locals = graph.locals(1, &body.params);
    let results = levels.flat_all(&mut graph, &body.results);
    let closed = graph.close(&body.name, 1, &locals, &results, body.repeat);
    closed.map_or_else(|| body.clone(), |(flat, _)| Arc::new(Body { coordinates: body.coordinates, ..flat }))
}
