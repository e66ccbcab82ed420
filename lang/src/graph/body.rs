//! Closed bodies: base noises and long loops, kept whole so that `@` rewrites only their arguments.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Graph, Id, Interface, Kind, Node, Ty, fingerprint};

/// A function from scalars to scalars, with a graph of its own.
#[derive(Debug)]
pub struct Body {
    /// The library function that it came from, or `loop`. Not part of its identity.
    pub name: String,
    /// Holds only constants, `Local`s, operations and calls.
    pub graph: Graph,
    /// The type of each parameter.
    pub params: Vec<Ty>,
    /// How many of the first parameters are a kernel's coordinates, which change at every pixel.
    pub coordinates: usize,
    /// The nodes that it returns.
    pub results: Vec<Id>,
    /// For a loop, how often it runs. Each run's results are the next run's first parameters.
    pub repeat: Option<u32>,
    /// A hash of what it computes.
    pub fingerprint: u64,
    /// The operations in one call.
    pub cost: u64,
    /// Its nodes, with those of the bodies that it calls.
    pub bulk: u64,
    /// Its names, in an outline.
    pub interface: Interface,
}

impl PartialEq for Body {
    fn eq(&self, other: &Body) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Body {}

impl Hash for Body {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

impl Body {
    /// The scalar definition of a call, on the bits of its arguments.
    pub fn run(&self, arguments: &[u32]) -> Vec<u32> {
        let mut params = arguments.to_vec();
        let mut values = vec![0; self.graph.nodes.len()];
        let mut calls: FxHashMap<Id, Vec<u32>> = FxHashMap::default();
        let mut results = Vec::new();
        let runs = match (self.interface.is_counted, arguments) {
            (true, &[start, .., end]) => (f32::from_bits(end) - f32::from_bits(start)) as u32,
            _ => self.repeat.unwrap_or(1),
        };
        for _ in 0..runs {
            for id in self.graph.ids() {
                let node = &self.graph[id];
                let operand = |index: usize| node.operands.get(index).map_or(0, |id| values[id.index()]);
                values[id.index()] = match &node.kind {
                    Kind::Const(bits) => *bits,
                    Kind::Local { index, .. } => params[*index as usize],
                    Kind::Op(op) => op.apply([0, 1, 2].map(operand)),
                    Kind::Call(body) => {
                        let arguments: Vec<u32> = (0..node.operands.len()).map(operand).collect();
                        calls.insert(id, body.run(&arguments));
                        0
                    }
                    Kind::Pick(index) => calls[&node.operands[0]][*index as usize],
                    kind if kind.is_remark() => operand(0),
                    other => unreachable!("a closed body holds no {other:?}"),
                };
            }
            results.clear();
            results.extend(self.results.iter().map(|id| values[id.index()]));
            if self.repeat.is_some() {
                params[..results.len()].copy_from_slice(&results);
            }
        }
        results
    }
}

impl Graph {
    /// A `Local` of each type, to stand for the parameters of a body at this `depth`.
    pub fn locals(&mut self, depth: u16, types: &[Ty]) -> Vec<Id> {
        (0..).zip(types).map(|(index, &ty)| self.node(Kind::Local { depth, index }, ty, &[])).collect()
    }

    /// Calls a body and returns its results.
    pub fn call(&mut self, body: &Arc<Body>, arguments: &[Id]) -> Vec<Id> {
        let types = body.results.iter().map(|&id| body.graph[id].ty);
        let constants: Option<Vec<u32>> = arguments.iter().map(|&id| self.bits(id)).collect();
        if let Some(constants) = constants {
            self.effort += body.cost;
            return types.zip(body.run(&constants)).map(|(ty, bits)| self.constant(ty, bits)).collect();
        }
        let call = self.node(Kind::Call(body.clone()), Ty::Uint, arguments);
        (0..).zip(types).map(|(index, ty)| self.node(Kind::Pick(index), ty, &[call])).collect()
    }

    /// Copies one run of a body into this graph and returns its results.
    pub fn inline(&mut self, body: &Body, arguments: &[Id]) -> Vec<Id> {
        self.inline_nodes(&body.graph, &body.results, arguments)
    }

    pub(super) fn inline_nodes(&mut self, from: &Graph, roots: &[Id], arguments: &[Id]) -> Vec<Id> {
        self.import(
            from,
            roots,
            |_| true,
            |_: &mut Graph, _, node: &Node| match node.kind {
                Kind::Local { index, .. } => Some(arguments[index as usize]),
                _ => None,
            },
        )
    }

    /// Makes a body of `results`, as a function of `params`: the `Local`s of the innermost `depth`.
    /// Whatever else they need becomes further parameters, whose arguments are returned too.
    /// Fails if a slope or an image depends on `params`, since those need the whole graph.
    pub(crate) fn close(
        &mut self,
        name: &str,
        depth: u16,
        params: &[Id],
        results: &[Id],
        repeat: Option<u32>,
    ) -> Option<(Body, Vec<Id>)> {
        let inside = |id: Id| self.facts[id.index()].depth == depth;
        let mut types: Vec<Ty> = params.iter().map(|&id| self[id].ty).collect();
        let positions: FxHashMap<Id, usize> = params.iter().copied().zip(0..).collect();
        let mut captured = Vec::new();
        let mut closable = true;
        let mut draft = Graph::default();
        let roots = draft.import(self, results, inside, |draft: &mut Graph, id, node: &Node| {
            let mut local = |index: usize| draft.node(Kind::Local { depth: 1, index: index as u32 }, node.ty, &[]);
            match node.kind {
                Kind::Const(_) => None,
                _ if !inside(id) => {
                    captured.push(id);
                    types.push(node.ty);
                    Some(local(types.len() - 1))
                }
                Kind::Local { .. } => Some(local(positions[&id])),
                Kind::Hold(_) => Some(node.operands[0]),
                _ if node.kind.is_remark() && repeat.is_none() => None,
                _ if node.kind.is_global() => {
                    closable = false;
                    Some(local(0))
                }
                _ => None,
            }
        });
        self.effort += draft.effort;
        if !closable {
            return None;
        }
        // Constants are made in a fixed order, so that a body is the same whatever was compiled before it.
        let mut graph = Graph::default();
        let constant = |id: Id| Some((draft.bits(id)?, draft[id].ty));
        let constants: BTreeSet<(u32, Ty)> = draft.schedule(&roots).into_iter().filter_map(constant).collect();
        for (bits, ty) in constants {
            graph.constant(ty, bits);
        }
        let results = graph.import(&draft, &roots, |_| true, |_: &mut Graph, _, _: &Node| None);
        let shape = [types.len() as u64, repeat.map_or(0, u64::from)];
        let fingerprint = fingerprint::of(results.iter().map(|id| graph.facts[id.index()].fingerprint).chain(shape));
        let cost = graph.cost(&results).max(1).saturating_mul(repeat.map_or(1, u64::from));
        let (name, interface, bulk) = (name.into(), Interface::default(), graph.bulk(&results));
        let body =
            Body { name, interface, graph, params: types, coordinates: 0, results, repeat, fingerprint, cost, bulk };
        Some((body, captured))
    }
}
