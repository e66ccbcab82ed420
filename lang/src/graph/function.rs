//! Makes a function's call into a closed body, so that a shader can have that function too.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Body, Graph, Id, Kind, Label, Node, Operands, Ty, fingerprint};

/// Who wrote a function, which decides how freely it is reshaped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Author {
    /// It is one of the library's kernels.
    #[default]
    Kernel,
    /// It is a part of the library that no script sees.
    Private,
    /// It is in the reference.
    Public,
    /// The script defines it.
    Script,
}

/// What an ordinary compilation has in place of a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flat {
    /// The same body.
    #[default]
    Itself,
    /// Its contents, as for a function or a short loop.
    WrittenOut,
    /// A body too, but with the calls inside it written out, as for a kernel or a long loop.
    Closed,
}

/// How a body reads as a function or a loop. It is empty outside an [outline](crate::Outline).
#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// Who wrote it.
    pub author: Author,
    /// The names of the first parameters.
    pub params: Vec<Label>,
    /// The names of the results.
    pub results: Vec<Label>,
    /// The last parameter of this loop is where its counter ends, so one loop can serve any count.
    pub is_counted: bool,
    pub(crate) flat: Flat,
}

/// One call whose function has been evaluated on `Local`s.
pub(crate) struct Invocation<'a> {
    pub depth: u16,
    pub locals: &'a [Id],
    /// The argument that each of `locals` stands for.
    pub given: &'a [Id],
}

impl Kind {
    /// Whether it means nothing without the whole graph, so that no body may hold it.
    pub(super) fn is_global(&self) -> bool {
        use Kind::*;
        !matches!(self, Const(_) | Input(_) | Op(_) | Local { .. } | Call(_) | Pick(_) | Hold(_))
    }
}

impl Body {
    /// The same body with names, and with the parameter that counts its runs. One of an outline is never taken for a kernel with equal contents.
    pub(crate) fn with(mut self, interface: Interface) -> Body {
        self.params.extend(interface.is_counted.then_some(Ty::Float));
        let words = self.name.bytes().map(u64::from).chain([
            interface.flat as u64,
            interface.author as u64,
            interface.is_counted.into(),
            self.fingerprint,
        ]);
        let fingerprint = if interface.flat == Flat::Itself { self.fingerprint } else { fingerprint::of(words) };
        Body { interface, fingerprint, ..self }
    }
}

impl Graph {
    /// How many bodies were open when the innermost `Local` below a node was made.
    pub(crate) fn depth(&self, id: Id) -> u16 {
        self.facts[id.index()].depth
    }

    /// Writes a call out, by putting its arguments in place of its parameters.
    pub(crate) fn apply(&mut self, call: &Invocation, results: &[Id]) -> Vec<Id> {
        let inside = |graph: &Graph, id: Id| graph.depth(id) == call.depth;
        self.rewrite(results, inside, |_: &mut Graph, _, node: &Node| match node.kind {
            Kind::Local { index, .. } => Some(call.given[index as usize]),
            _ => None,
        })
    }

    /// What [`Graph::apply`] gives, but computed by a body. `interface` names each of `results`.
    pub(crate) fn enclose(&mut self, call: &Invocation, results: &[Id], name: &str, interface: Interface) -> Vec<Id> {
        let results = self.ask_outside(call, results);
        let mut seen = FxHashSet::default();
        let (computed, result_labels): (Vec<Id>, Vec<Label>) = (results.iter().copied().zip(interface.results))
            .filter(|&(id, _)| self.depth(id) == call.depth && !self[id].operands.is_empty() && seen.insert(id))
            .unzip();
        let read = self.reachable(&computed, |id| self.depth(id) == call.depth);
        let (locals, given): (Vec<Id>, Vec<Id>) =
            call.locals.iter().zip(call.given).filter(|(local, _)| read.binary_search(local).is_ok()).unzip();
        let closed = self.close(name, call.depth, &locals, &computed, None).filter(|_| !computed.is_empty());
        let Some((body, captured)) = closed else { return self.apply(call, &results) };

        let params = locals.iter().chain(&captured).map(|&id| self.label(id).cloned().unwrap_or_default()).collect();
        let body =
            Arc::new(body.with(Interface { params, results: result_labels, flat: Flat::WrittenOut, ..interface }));
        let picks = self.call(&body, &[given, captured].concat());
        let outside: FxHashMap<Id, Id> =
            computed.into_iter().zip(picks).chain(call.locals.iter().copied().zip(call.given.to_vec())).collect();
        results.iter().map(|id| *outside.get(id).unwrap_or(id)).collect()
    }

    /// Asks each question, such as a slope, of the call's arguments. The answer is then one more argument.
    fn ask_outside(&mut self, call: &Invocation, results: &[Id]) -> Vec<Id> {
        let inside = |graph: &Graph, id: Id| graph.depth(id) == call.depth;
        self.rewrite(results, inside, |graph: &mut Graph, _, node: &Node| {
            let operands: Operands = node.kind.is_global().then(|| graph.apply(call, &node.operands))?.into();
            Some(graph.node(node.kind.clone(), node.ty, &operands))
        })
    }
}
