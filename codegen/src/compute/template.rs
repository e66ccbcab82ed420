//! Finds the one expression of which several terms are instances, as a fractal's octaves are.

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Graph, Id, Kind, Op, Ty};

use super::{Field, Uniform};

/// An octave is a dozen nodes. The limit also bounds the recursion.
const MOST_NODES: usize = 64;

/// What stands for a parameter of a template.
pub enum Argument {
    /// The same node in every term.
    Shared(Id),
    /// A uniform for each term.
    Column(Vec<Uniform>),
}

pub struct Template {
    pub graph: Graph,
    pub result: Id,
    pub arguments: Vec<(Ty, Argument)>,
}

struct Unifier<'a> {
    field: &'a Field<'a>,
    is_taken: &'a dyn Fn(Id) -> bool,
    graph: Graph,
    arguments: Vec<(Ty, Argument)>,
    /// The template's node for each list of the terms' nodes.
    made: FxHashMap<Vec<Uniform>, Id>,
    visits: usize,
}

impl Template {
    /// `None` unless the terms differ only in uniforms, and hold a call that nothing else needs.
    /// Nodes that are `taken` may only be shared.
    pub fn of(field: &Field, terms: &[Id], is_taken: &dyn Fn(Id) -> bool) -> Option<Template> {
        let (graph, arguments, made) = Default::default();
        let mut unifier = Unifier { field, is_taken, graph, arguments, made, visits: 0 };
        let result = unifier.unify(terms.iter().map(|&term| Uniform::Node(term)).collect())?;
        let Unifier { graph, arguments, made, .. } = unifier;

        let mut users = vec![0; graph.ids().len()];
        let mut follows_call = vec![false; users.len()];
        users[result.index()] = 1;
        for id in graph.ids() {
            graph[id].operands.iter().for_each(|operand| users[operand.index()] += 1);
            follows_call[id.index()] = matches!(graph[id].kind, Kind::Call(_))
                || graph[id].operands.iter().any(|operand| follows_call[operand.index()]);
        }
        let is_private = |(nodes, id): (&Vec<Uniform>, &Id)| {
            let is_spent =
                |node: &Uniform| matches!(node, Uniform::Node(node) if field.users[node] <= users[id.index()]);
            !follows_call[id.index()] || nodes.iter().all(is_spent)
        };
        (follows_call[result.index()] && made.iter().all(is_private)).then_some(Template { graph, result, arguments })
    }
}

impl Unifier<'_> {
    /// The last of `nodes` is the model: the first octave's identities have been folded away.
    fn unify(&mut self, nodes: Vec<Uniform>) -> Option<Id> {
        if let Some(&id) = self.made.get(&nodes) {
            return Some(id);
        }
        self.visits += 1;
        let source = self.field.graph;
        let &Uniform::Node(last) = nodes.last().filter(|_| self.visits <= MOST_NODES)? else { return None };
        let model = &source[last];
        let id = if nodes.iter().all(|&node| node == Uniform::Node(last)) {
            match model.kind {
                Kind::Const(bits) => self.graph.constant(model.ty, bits),
                Kind::Call(_) | Kind::Image => return None,
                _ => self.parameter(model.ty, Argument::Shared(last)),
            }
        } else if nodes.iter().all(|&node| self.is_uniform(node)) {
            self.parameter(model.ty, Argument::Column(nodes.clone()))
        } else if matches!(model.kind, Kind::Op(_) | Kind::Call(_) | Kind::Pick(_)) && !self.field.is_uniform(last) {
            let rows: Vec<Vec<Uniform>> =
                nodes.iter().map(|&node| self.operands_like(node, last)).collect::<Option<_>>()?;
            let column = |index: usize| self.unify(rows.iter().map(|row| row[index]).collect());
            let operands: Vec<Id> = (0..model.operands.len()).map(column).collect::<Option<_>>()?;
            self.graph.node(model.kind.clone(), model.ty, &operands)
        } else {
            return None;
        };
        self.made.insert(nodes, id);
        Some(id)
    }

    fn parameter(&mut self, ty: Ty, argument: Argument) -> Id {
        self.arguments.push((ty, argument));
        self.graph.node(Kind::Local { depth: 1, index: self.arguments.len() as u32 - 1 }, ty, &[])
    }

    fn is_uniform(&self, node: Uniform) -> bool {
        !matches!(node, Uniform::Node(id) if !self.field.is_uniform(id))
    }

    /// Operands that make `node` out of the operation of `model`, in the order of the model's.
    fn operands_like(&self, node: Uniform, model: Id) -> Option<Vec<Uniform>> {
        let (graph, Uniform::Node(id)) = (self.field.graph, node) else { return None };
        if self.field.is_uniform(id) {
            return None;
        }
        let is_alike = graph[id].kind == graph[model].kind && graph[id].ty == graph[model].ty && !(self.is_taken)(id);
        if let Some((side, identity)) = self.scaling(model) {
            // The model is built on this node, as `q * 2 + 1` is on `q`.
            let inner = |&outer: &Id| self.scaling(outer).map(|(side, _)| graph[outer].operands[side]);
            let is_base = std::iter::successors(inner(&model), inner).take(2).any(|base| base == id);
            if is_base || !is_alike || self.scaling(id).is_none() {
                let mut operands = vec![Uniform::Bits(identity); 2];
                operands[side] = node;
                return (id != model).then_some(operands);
            }
        }
        let mut operands = graph[id].operands.to_vec();
        if let (Kind::Op(op), &[a, b], &[c, d]) = (&graph[id].kind, &operands[..], &graph[model].operands[..])
            && op.is_commutative()
            && self.likeness(b, c) + self.likeness(a, d) > self.likeness(a, c) + self.likeness(b, d)
        {
            operands.reverse();
        }
        is_alike.then(|| operands.into_iter().map(Uniform::Node).collect())
    }

    /// For a product or sum with a uniform: the place of its other operand, and the uniform that
    /// would leave that as it is.
    fn scaling(&self, id: Id) -> Option<(usize, u32)> {
        let node = &self.field.graph[id];
        let identity = match node.kind {
            Kind::Op(Op::Mul) => 1f32.to_bits(),
            Kind::Op(Op::Add) => (-0f32).to_bits(),
            Kind::Op(Op::UintAdd) => 0,
            _ => return None,
        };
        let uniform = node.operands.iter().rposition(|&operand| self.field.is_uniform(operand))?;
        Some((1 - uniform, identity))
    }

    fn likeness(&self, a: Id, b: Id) -> u32 {
        match [a, b].map(|id| self.field.is_uniform(id)) {
            _ if a == b => 3,
            [true, true] => 2,
            [false, false] => u32::from(self.field.graph[a].kind == self.field.graph[b].kind),
            _ => 0,
        }
    }
}
