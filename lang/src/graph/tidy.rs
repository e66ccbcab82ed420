//! Keeps of an outline's functions what a reader wants: none that is trivial, no argument that is
//! always the same, and no result that nothing reads.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Author, Body, Graph, Id, Interface, Invocation, Kind, Node, Op, Ty};

/// A change in one function shows in those that it calls a pass later, so this is a depth of calls.
const MOST_PASSES: usize = 16;
/// A library function of this many operations is no shorter to call. Twice as many, if its name says nothing to a user.
const TRIVIAL: usize = 2;
/// The library's inner workings are kept out of the script's own lines, if they are longer than this.
const CLUTTER: usize = 12;
/// Far below the 255 that WGSL allows, and already too many to read.
const MOST_PARAMETERS: usize = 48;

/// How a function is used, over all its calls.
struct Usage {
    calls: usize,
    is_called_by_script: bool,
    /// For each parameter, the constant that every call gives it.
    constants: Vec<Option<u32>>,
    is_read: Vec<bool>,
}

#[derive(Default)]
struct Pass {
    /// It changes nothing but loops' counts, and periods. Functions that differed only in their counts become one.
    only_merges: bool,
    usages: FxHashMap<u64, Usage>,
    /// The names of values, which have the first claim to them.
    names: FxHashSet<Arc<str>>,
    /// What each function's calls become, as nodes of `Local`s.
    replacements: FxHashMap<Variant, Rc<(Graph, Vec<Id>)>>,
}

/// A function's fingerprint, and the constants that it has for what it captured.
type Variant = (u64, Vec<Option<u32>>);

impl Graph {
    /// A new graph of only `roots`, with the same values and tidier functions.
    pub fn tidy(&self, roots: &[Id]) -> (Graph, Vec<Id>) {
        let prints = |(graph, roots): &(Graph, Vec<Id>)| -> Vec<u64> {
            roots.iter().map(|id| graph.facts[id.index()].fingerprint).collect()
        };
        let mut tidied = Pass { only_merges: true, ..Pass::default() }.run(self, roots);
        for _ in 1..MOST_PASSES {
            let next = Pass::default().run(&tidied.0, &tidied.1);
            if prints(&next) == prints(&std::mem::replace(&mut tidied, next.clone())) {
                break;
            }
        }
        tidied
    }

    fn has_calls(&self, roots: &[Id]) -> bool {
        self.reachable(roots, |_| true).into_iter().any(|id| matches!(self[id].kind, Kind::Call(_)))
    }

    /// Whether a short part of the library only hands back its arguments, given the constants among these.
    fn is_idle(&self, body: &Body, arguments: &[Id]) -> bool {
        if body.interface.author != Author::Private || body.cost > CLUTTER as u64 {
            return false;
        }
        let mut graph = Graph::default();
        let locals = graph.locals(1, &body.params);
        let known = |(&id, local): (&Id, Id)| self.bits(id).map_or(local, |bits| graph.constant(self[id].ty, bits));
        let arguments: Vec<Id> = arguments.iter().zip(locals).map(known).collect();
        let results = graph.inline(body, &arguments);
        graph.length(&results) == 0
    }

    /// The operations and calls that a reader would see. A loop counts as many.
    fn length(&self, roots: &[Id]) -> usize {
        let length = |id: Id| match &self[id].kind {
            Kind::Call(body) if body.repeat.is_some() => CLUTTER + 1,
            Kind::Call(_) | Kind::Op(_) => 1,
            _ => 0,
        };
        self.reachable(roots, |_| true).into_iter().map(length).sum()
    }
}

impl Pass {
    fn run(mut self, from: &Graph, roots: &[Id]) -> (Graph, Vec<Id>) {
        let mut graph = Graph::default();
        self.count(from, roots, true);
        let roots = self.copy(from, roots, &[], &mut graph, 0);
        (graph, roots)
    }

    fn count(&mut self, graph: &Graph, roots: &[Id], in_script: bool) {
        for id in graph.reachable(roots, |_| true) {
            let node = &graph[id];
            self.names.extend(graph.label(id).map(|label| label.name.clone()));
            match &node.kind {
                Kind::Call(body) if body.repeat.is_some() => self.count(&body.graph, &body.results, in_script),
                Kind::Call(body) => {
                    let constants = node.operands.iter().map(|&id| graph.bits(id));
                    let usage = self.usages.entry(body.fingerprint).or_insert_with(|| Usage {
                        calls: 0,
                        is_called_by_script: false,
                        constants: constants.clone().collect(),
                        is_read: vec![false; body.results.len()],
                    });
                    usage.calls += 1;
                    usage.is_called_by_script |= in_script;
                    for (common, given) in usage.constants.iter_mut().zip(constants) {
                        *common = given.filter(|_| given == *common);
                    }
                    if usage.calls == 1 {
                        let in_script = body.interface.author == Author::Script;
                        crate::with_stack(|| self.count(&body.graph, &body.results, in_script));
                    }
                }
                Kind::Pick(index) => {
                    if let Kind::Call(body) = &graph[node.operands[0]].kind
                        && let Some(usage) = self.usages.get_mut(&body.fingerprint)
                    {
                        usage.is_read[*index as usize] = true;
                    }
                }
                _ => {}
            }
        }
    }

    /// Copies `roots` into a graph where `depth` bodies are open, with `arguments` for their `Local`s.
    fn copy(&mut self, from: &Graph, roots: &[Id], arguments: &[Id], into: &mut Graph, depth: u16) -> Vec<Id> {
        let mut read: FxHashMap<Id, Vec<usize>> = FxHashMap::default();
        for id in from.reachable(roots, |_| true) {
            if let Kind::Pick(index) = from[id].kind {
                read.entry(from[id].operands[0]).or_default().push(index as usize);
            }
        }
        let mut calls: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
        let replace = |into: &mut Graph, id: Id, node: &Node| match &node.kind {
            Kind::Local { index, .. } => Some(arguments[*index as usize]),
            kind if kind.is_remark() => Some(node.operands[0]),
            Kind::Call(body) => {
                let results = crate::with_stack(|| match body.repeat {
                    Some(_) => self.copy_loop(body, &node.operands, &read[&id], into, depth + 1),
                    None if !self.only_merges && into.is_idle(body, &node.operands) => {
                        into.inline(body, &node.operands)
                    }
                    None => {
                        let Interface { captured, has_variants, .. } = body.interface;
                        let varied = if has_variants && self.only_merges { captured } else { 0 };
                        let constants = node.operands[node.operands.len() - varied..].iter().map(|&id| into.bits(id));
                        let (graph, results) = &*self.replacement(body, (body.fingerprint, constants.collect()));
                        into.inline_nodes(graph, results, &node.operands)
                    }
                });
                calls.insert(id, results);
                Some(into.uint(0))
            }
            Kind::Pick(index) => Some(calls[&from[id].operands[0]][*index as usize]),
            _ => None,
        };
        into.import(from, roots, |_| true, replace)
    }

    /// A loop that carries only what leads to the results that are `read`.
    fn copy_loop(&mut self, body: &Arc<Body>, given: &[Id], read: &[usize], into: &mut Graph, depth: u16) -> Vec<Id> {
        let end = given.last().copied().filter(|_| body.interface.is_counted);
        let (repeat, end) = match end.map(|end| [given[0], end].map(|id| into.as_float(id))) {
            None => (body.repeat, None),
            Some([Some(start), Some(end)]) => (Some((end - start) as u32), None),
            Some(_) => (Some(1), end),
        };
        if (repeat, end) == (Some(1), None) {
            return self.copy(&body.graph, &body.results, given, into, depth - 1);
        }
        let local = |id: Id| match body.graph[id].kind {
            Kind::Local { index, .. } => Some(index as usize),
            _ => None,
        };
        let changes = |&index: &usize| body.results.get(index).is_some_and(|&id| local(id) != Some(index));
        // The first is the counter.
        let (mut carried, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending: Vec<usize> = read.iter().copied().chain([0]).collect();
        while let Some(index) = pending.pop() {
            if changes(&index) && seen.insert(index) {
                carried.push(index);
                pending.extend(body.graph.reachable(&[body.results[index]], |_| true).into_iter().filter_map(local));
            }
        }
        carried.sort_unstable();

        into.forget_labels(depth);
        let locals = into.locals(depth, &select(&body.params, &carried));
        let replaced = |values: &[Id]| {
            let mut all = given.to_vec();
            carried.iter().zip(values).for_each(|(&index, &id)| all[index] = id);
            all
        };
        let next = self.copy(&body.graph, &select(&body.results, &carried), &replaced(&locals), into, depth);
        let Some((tidied, mut captured)) = into.close(&body.name, depth, &locals, &next, repeat) else {
            return into.call(body, given);
        };
        let labels = select(&body.interface.results, &carried);
        let interface =
            Interface { params: labels.clone(), results: labels, is_counted: end.is_some(), ..body.interface.clone() };
        let tidied = tidied.with(interface);
        captured.extend(end);
        replaced(&into.call(&Arc::new(tidied), &[select(given, &carried), captured].concat()))
    }

    fn replacement(&mut self, body: &Body, variant: Variant) -> Rc<(Graph, Vec<Id>)> {
        if let Some(known) = self.replacements.get(&variant) {
            return known.clone();
        }
        let (usage, author) = (&self.usages[&body.fingerprint], body.interface.author);
        let (is_single, in_script) = (usage.calls == 1, usage.is_called_by_script);
        let mut graph = Graph::default();
        let locals = graph.locals(1, &body.params);
        locals.iter().zip(&body.interface.params).for_each(|(&id, label)| graph.set_label(id, label.clone()));
        let keeps_signature = self.only_merges || author == Author::Script || body.is_smoothstep();
        let mut constants: Vec<_> = usage.constants.iter().map(|bits| bits.filter(|_| !keeps_signature)).collect();
        constants.splice(constants.len() - variant.1.len().., variant.1.iter().copied());
        let has_variants = body.interface.has_variants && (!self.only_merges || variant.1.iter().any(Option::is_some));
        let arguments: Vec<Id> = (locals.iter().zip(constants))
            .map(|(&id, bits)| bits.map_or(id, |bits| graph.constant(graph[id].ty, bits)))
            .collect();
        let read: Vec<usize> =
            (0..body.results.len()).filter(|&index| self.only_merges || usage.is_read[index]).collect();
        let mut values = self.copy(&body.graph, &select(&body.results, &read), &arguments, &mut graph, 1);

        // The library's own conversions are of small numbers.
        if author == Author::Private && body.name == "uint" && !self.only_merges && body.params == [Ty::Float] {
            values = vec![graph.op(Op::ToInt, &arguments)];
        }
        let length = graph.length(&values);
        let is_inlined = arguments.iter().filter(|&&id| graph.bits(id).is_none()).count() > MOST_PARAMETERS
            || (author != Author::Script && length <= TRIVIAL && (length == 1 || !graph.has_calls(&values)))
            || ((author == Author::Private || (author == Author::Public && has_variants)) && length <= 2 * TRIVIAL)
            || (author == Author::Private && is_single && !(in_script && length > CLUTTER));
        if !is_inlined || self.only_merges {
            let mut results = select(&body.interface.results, &read);
            results.resize(read.len(), Default::default());
            let call = Invocation { depth: 1, locals: &locals, given: &locals };
            let yields = author == Author::Private && self.names.contains(&*body.name) && body.name != "uint";
            let name = if yields { &format!("{}_of", body.name) } else { &body.name };
            let interface = Interface { author, results, has_variants, ..Interface::default() };
            values = graph.enclose(&call, &values, name, interface);
        }
        let mut results = vec![graph.uint(0); body.results.len()];
        read.into_iter().zip(values).for_each(|(index, id)| results[index] = id);
        self.replacements.entry(variant).or_insert(Rc::new((graph, results))).clone()
    }
}

impl Body {
    /// Whether it is the library's `smoothstep` of three floats, which shader languages have too.
    pub fn is_smoothstep(&self) -> bool {
        self.interface.author == Author::Public && self.name == "smoothstep" && self.params.len() == 3
    }
}

fn select<T: Clone>(all: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().filter_map(|&index| all.get(index).cloned()).collect()
}
