//! Finds the vectors in a graph of scalars: operations that are alike in each component.
//!
//! The search starts where a vector is wanted, as by a call or a name, and goes down through the
//! operands for as long as that reads better than writing each component out.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use texloom_lang::graph::{Graph, Id, Kind, Label, Op, Rank, Ty};

use super::idioms::{Form, view};

/// Checking a vector walks the graph, so a larger one stays scalar.
const MOST_NODES: usize = 5000;
/// How many operations down a vector is judged.
const LOOK_AHEAD: usize = 4;

/// A vector that exists, so that its components cost nothing.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source {
    /// A parameter, a uniform or a loop's variable.
    Variable(String),
    /// A group of a call's results.
    Results(Id, usize),
    /// A texture, at the place that these operands of a `Lookup` give.
    Texture(u32, Vec<Id>),
    Pack(usize),
}

/// One operation on whole vectors.
pub struct Pack {
    pub members: Vec<Id>,
    pub form: Form,
    /// The components of each operand.
    pub operands: Vec<Vec<Id>>,
}

pub struct Vectors<'a> {
    pub graph: &'a Graph,
    /// The vector that a node is a component of, and which.
    pub homes: FxHashMap<Id, (Source, usize)>,
    pub packs: Vec<Pack>,
    /// The sums that are dot products, and of what.
    pub dots: FxHashMap<Id, [Vec<Id>; 2]>,
    users: FxHashMap<Id, usize>,
}

/// Splits scalars into the vectors that their labels say they are. There may be fewer labels.
pub fn groups(labels: &[Label], types: &[Ty]) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    for (index, &ty) in types.iter().enumerate() {
        match (groups.last_mut(), labels.get(index)) {
            (Some(last), Some(label)) if ty == Ty::Float && label.follows(&labels[index - 1]) => last.end += 1,
            _ => groups.push(index..index + 1),
        }
    }
    groups
}

impl<'a> Vectors<'a> {
    pub fn new(graph: &'a Graph, homes: FxHashMap<Id, (Source, usize)>) -> Vectors<'a> {
        Vectors { graph, homes, packs: Vec::new(), dots: FxHashMap::default(), users: FxHashMap::default() }
    }

    /// `order` holds every node that `roots` need.
    pub fn find(&mut self, order: &[Id], roots: &[Vec<Id>]) {
        if order.len() > MOST_NODES {
            return;
        }
        let graph = self.graph;
        let uses = order.iter().flat_map(|&id| &graph[id].operands).chain(roots.iter().flatten());
        uses.for_each(|&id| *self.users.entry(id).or_default() += 1);
        named(graph, order).iter().chain(roots).for_each(|lanes| self.request(lanes));
        for &id in order {
            if let (Kind::Call(body), operands) = (&graph[id].kind, &graph[id].operands) {
                let mut labels = body.interface.params.clone();
                labels.extend(operands[labels.len()..].iter().map(|&id| graph.label(id).cloned().unwrap_or_default()));
                groups(&labels, &body.params).into_iter().for_each(|group| self.request(&operands[group]));
            } else if let Kind::Lookup { .. } = graph[id].kind {
                graph[id].operands.chunks(2).for_each(|pair| self.request(pair));
            }
        }
        // The longest sums first.
        for &id in order.iter().rev().filter(|&&id| graph[id].kind == Kind::Op(Op::Add)) {
            if !self.homes.contains_key(&id) {
                self.find_dot(id);
            }
        }
    }

    fn request(&mut self, lanes: &[Id]) {
        let mut pending = vec![lanes.to_vec()];
        while let Some(lanes) = pending.pop() {
            match self.plan(&lanes, LOOK_AHEAD).filter(|(pack, _)| !self.needs_itself(pack)) {
                Some((pack, _)) => {
                    let source = Source::Pack(self.packs.len());
                    self.homes.extend(lanes.iter().enumerate().map(|(lane, &id)| (id, (source.clone(), lane))));
                    pending.extend(pack.operands.iter().cloned());
                    self.packs.push(pack);
                }
                // A colour's alpha, or a point's last coordinate, often goes its own way.
                None if lanes.len() > 2 => pending.push(lanes[..lanes.len() - 1].to_vec()),
                None => {}
            }
        }
    }

    /// These nodes as one operation, and how many vectors must be built for it. That is at most one.
    fn plan(&self, lanes: &[Id], depth: usize) -> Option<(Pack, usize)> {
        let is_free = |(lane, &id): (usize, &Id)| {
            let is_scalar = self.graph.label(id).is_some_and(|label| label.rank > Rank::Parameter && label.lanes == 1);
            self.graph[id].ty == Ty::Float
                && !is_scalar
                && !self.homes.contains_key(&id)
                && !lanes[..lane].contains(&id)
        };
        if lanes.len() < 2 || !lanes.iter().enumerate().all(is_free) {
            return None;
        }
        let (form, first) = view(self.graph, lanes[0])?;
        let mut operands: Vec<Vec<Id>> = first.iter().map(|&id| vec![id]).collect();
        for &id in &lanes[1..] {
            let (_, mut own) = view(self.graph, id).filter(|(other, _)| *other == form)?;
            if form.is_commutative() {
                self.align(&first, &mut own);
            }
            operands.iter_mut().zip(own).for_each(|(operand, id)| operand.push(id));
        }
        let fits = |operand: &Vec<Id>| match self.graph[operand[0]].ty {
            Ty::Float => true,
            Ty::Bool => operand.iter().all(|&id| id == operand[0]),
            Ty::Uint => false,
        };
        let built = operands.iter().map(|operand| if depth == 0 { 0 } else { self.cost(operand, depth - 1) }).sum();
        (operands.iter().all(fits) && built <= 1).then_some((Pack { members: lanes.to_vec(), form, operands }, built))
    }

    /// How many vectors must be built of separate values, to have these as one.
    fn cost(&self, lanes: &[Id], depth: usize) -> usize {
        let source = |id: &Id| self.homes.get(id).map(|home| &home.0);
        let is_ready = lanes.iter().all(|&id| id == lanes[0])
            || lanes.iter().all(|&id| self.graph.bits(id).is_some())
            || lanes.iter().all(|id| source(id).is_some() && source(id) == source(&lanes[0]));
        if is_ready { 0 } else { self.plan(lanes, depth).map_or(1, |(_, built)| built) }
    }

    /// Orders two operands as their counterparts in `model` are.
    fn align(&self, model: &[Id], operands: &mut [Id]) {
        let score = |a: Id, b: Id| self.likeness(model[0], a, 3) + self.likeness(model[1], b, 3);
        if score(operands[1], operands[0]) > score(operands[0], operands[1]) {
            operands.swap(0, 1);
        }
    }

    fn likeness(&self, a: Id, b: Id, depth: usize) -> usize {
        match (self.homes.get(&a), self.homes.get(&b), &self.graph[a], &self.graph[b]) {
            _ if a == b => 16,
            (Some(a), Some(b), ..) if a.0 == b.0 => 16,
            _ if self.graph.bits(a).is_some() && self.graph.bits(b).is_some() => 12,
            (.., a, b) if a.kind != b.kind => 0,
            _ if depth == 0 => 2,
            (.., a, b) => {
                let best = |&x: &Id| b.operands.iter().take(3).map(|&y| self.likeness(x, y, depth - 1)).max();
                let matches: Vec<usize> = a.operands.iter().take(3).filter_map(best).collect();
                2 + matches.iter().sum::<usize>() * 3 / (4 * matches.len().max(1))
            }
        }
    }

    /// Whether one component goes into another, perhaps by way of other vectors.
    fn needs_itself(&self, pack: &Pack) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), pack.operands.concat());
        while let Some(id) = pending.pop() {
            match self.homes.get(&id) {
                _ if pack.members.contains(&id) => return true,
                _ if !seen.insert(id) => {}
                Some((Source::Pack(other), _)) => pending.extend(self.packs[*other].operands.iter().flatten()),
                _ => pending.extend(&self.graph[id].operands),
            }
        }
        false
    }

    fn find_dot(&mut self, sum: Id) {
        let graph = self.graph;
        let is_inner = |id: Id, op: Op| {
            let is_named = graph.label(id).is_some_and(|label| label.rank > Rank::Parameter);
            graph[id].kind == Kind::Op(op) && self.users[&id] == 1 && !is_named && !self.homes.contains_key(&id)
        };
        let (mut products, mut pending) = (Vec::new(), graph[sum].operands.to_vec());
        while let Some(id) = pending.pop() {
            match view(graph, id) {
                Some((_, terms)) if is_inner(id, Op::Add) && products.len() + pending.len() < 3 => {
                    pending.extend(terms)
                }
                Some((_, factors)) if is_inner(id, Op::Mul) => products.push((id, factors)),
                _ => return,
            }
        }
        products.sort();
        let model = products[0].1.clone();
        products.iter_mut().for_each(|(_, factors)| self.align(&model, factors));
        products.sort_by_key(|(_, factors)| factors.iter().find_map(|id| self.homes.get(id)).map(|home| home.1));
        let [a, b]: [Vec<Id>; 2] = [0, 1].map(|side| products.iter().map(|product| product.1[side]).collect());
        let is_vector = |lanes: &[Id]| lanes[0] != lanes[1] && self.cost(lanes, LOOK_AHEAD) == 0;
        if a == b || (is_vector(&a) && is_vector(&b)) {
            self.request(&a);
            self.request(&b);
            self.dots.insert(sum, [a, b]);
        }
    }
}

/// The vectors that were assigned to names. `@` makes copies of one, each with its components in turn.
fn named(graph: &Graph, order: &[Id]) -> Vec<Vec<Id>> {
    let mut copies: FxHashMap<u32, [Vec<Id>; 4]> = FxHashMap::default();
    for &id in order {
        if let Some(label) = graph.label(id).filter(|label| label.rank > Rank::Parameter && label.lanes > 1) {
            copies.entry(label.vector).or_default()[label.lane].push(id);
        }
    }
    let mut vectors: Vec<Vec<Id>> = Vec::new();
    for lanes in copies.values() {
        let count = lanes.iter().map(Vec::len).max().unwrap_or(0);
        let whole = || lanes.iter().filter(|ids| ids.len() == count);
        vectors.extend((0..count).map(|copy| whole().map(|ids| ids[copy]).collect::<Vec<_>>()));
    }
    vectors.sort();
    vectors
}
