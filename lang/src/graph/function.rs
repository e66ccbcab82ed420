//! Makes a function's call into a closed body, so that a shader can have that function too.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Body, Graph, Id, Kind, Label, Node, Operands, Question, Ty, fingerprint};

/// A function computes this many nodes again rather than take one more argument.
const MOST_STEPS: usize = 8;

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
    /// How many of the last parameters hold what the function took from around it, such as a period.
    pub(crate) captured: usize,
    /// It is part of a tile or a loop, so it has a variant for each set of constant periods.
    pub(crate) has_variants: bool,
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

    /// Whether it is its first operand with a remark for the closing. An outline's function may hold one,
    /// since it is written out before it is closed.
    pub(super) fn is_remark(&self) -> bool {
        *self == Kind::Ask(Question::Moves)
    }
}

impl Body {
    /// The same body with names, and with the parameter that counts its runs.
    /// One of an outline is never taken for a kernel with equal contents.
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
        let (computed, labels): (Vec<Id>, Vec<Label>) = (results.iter().copied().zip(interface.results))
            .filter(|&(id, _)| self.depth(id) == call.depth && !self[id].operands.is_empty() && seen.insert(id))
            .unzip();
        let read = self.reachable(&computed, |id| self.depth(id) == call.depth);
        let (locals, given): (Vec<Id>, Vec<Id>) =
            call.locals.iter().zip(call.given).filter(|(local, _)| read.binary_search(local).is_ok()).unzip();
        let closed = self.close(name, call.depth, &locals, &computed, None).filter(|_| !computed.is_empty());
        let Some(mut closed) = closed else { return self.apply(call, &results) };
        if interface.author != Author::Script {
            closed = self.with_fewer_captures(call, &locals, &computed, closed);
        }
        let (body, captured) = closed;

        let params = locals.iter().chain(&captured).map(|&id| self.label(id).cloned().unwrap_or_default()).collect();
        let flat = Flat::WrittenOut;
        let body = body.with(Interface { params, results: labels, flat, captured: captured.len(), ..interface });
        let picks = self.call(&Arc::new(body), &[given, captured].concat());
        let outside: FxHashMap<Id, Id> =
            computed.into_iter().zip(picks).chain(call.locals.iter().copied().zip(call.given.to_vec())).collect();
        results.iter().map(|id| *outside.get(id).unwrap_or(id)).collect()
    }

    /// Closes a body again, if it can cheaply compute some of what it captured from the rest.
    fn with_fewer_captures(
        &mut self,
        call: &Invocation,
        locals: &[Id],
        results: &[Id],
        (body, captured): (Body, Vec<Id>),
    ) -> (Body, Vec<Id>) {
        let (mut kept, mut derived) = (Vec::new(), FxHashSet::default());
        for &id in &captured {
            match self.steps_from(&kept, id) {
                Some(steps) => derived.extend(steps),
                None => kept.push(id),
            }
        }
        if derived.is_empty() {
            return (body, captured);
        }
        let mut params: FxHashMap<Id, Id> = FxHashMap::default();
        for (index, &id) in (call.locals.len() as u32..).zip(&kept) {
            params.insert(id, self.node(Kind::Local { depth: call.depth, index }, self[id].ty, &[]));
            self.set_label(params[&id], self.label(id).cloned().unwrap_or_default());
        }
        let inside =
            |graph: &Graph, id: Id| graph.depth(id) == call.depth || derived.contains(&id) || params.contains_key(&id);
        let results = self.rewrite(results, inside, |_: &mut Graph, id, _: &Node| params.get(&id).copied());
        let locals: Vec<Id> = locals.iter().copied().chain(kept.iter().map(|id| params[id])).collect();
        match self.close(&body.name, call.depth, &locals, &results, None) {
            Some((body, more)) if more.is_empty() => (body, kept),
            _ => (body, captured),
        }
    }

    /// The nodes between `sources` and `end`, if those are few and it needs nothing else.
    fn steps_from(&self, sources: &[Id], end: Id) -> Option<Vec<Id>> {
        let (mut steps, mut pending) = (Vec::new(), vec![end]);
        while let Some(id) = pending.pop() {
            match self[id].kind {
                _ if sources.contains(&id) || steps.contains(&id) => {}
                Kind::Const(_) => {}
                Kind::Op(_) | Kind::Call(_) | Kind::Pick(_) if steps.len() < MOST_STEPS => {
                    steps.push(id);
                    pending.extend(&self[id].operands);
                }
                _ => return None,
            }
        }
        Some(steps)
    }

    /// Asks each question, such as a slope, of the call's arguments. The answer is then one more argument.
    fn ask_outside(&mut self, call: &Invocation, results: &[Id]) -> Vec<Id> {
        let inside = |graph: &Graph, id: Id| graph.depth(id) == call.depth;
        self.rewrite(results, inside, |graph: &mut Graph, _, node: &Node| {
            let is_question = node.kind.is_global() && !node.kind.is_remark();
            let operands: Operands = is_question.then(|| graph.apply(call, &node.operands))?.into();
            let answer = graph.node(node.kind.clone(), node.ty, &operands);
            if let Kind::Ask(Question::Period(_)) = node.kind {
                graph.offer_label(answer, Label { name: "period".into(), ..Label::default() }, false);
            }
            Some(answer)
        })
    }
}
