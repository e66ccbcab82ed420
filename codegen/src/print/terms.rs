//! One block of a shader as typed terms, vectors among them. Operands come first.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Body, Graph, Id, Kind, Label, Op, Rank, Ty};

use super::Shape;
use super::dialect::LANES;
use super::idioms::{Form, view};
use super::vectors::{Source, Vectors, groups};

/// Where a scalar that comes from outside a block is found.
#[derive(Clone)]
pub struct Place {
    /// A variable, or an expression that is as cheap.
    pub code: String,
    /// The type of the whole of it.
    pub shape: Shape,
    pub lane: usize,
}

impl Place {
    /// One for each component of a variable.
    pub fn all(code: &str, shape: Shape) -> impl Iterator<Item = Place> {
        (0..shape.lanes).map(move |lane| Place { code: code.into(), shape, lane })
    }
}

pub enum What {
    Constant(u32),
    Variable(String),
    Form(Form),
    /// A vector of its operands.
    Vector,
    Swizzle(Vec<usize>),
    Call(Arc<Body>),
    Sample(u32),
    /// Its operands are the first value of each variable, then what holds each scalar that it reads, in these lanes.
    Loop(Arc<Body>, Vec<usize>),
    /// One group of the results of a call or a loop.
    Member(usize),
}

pub struct Term {
    pub what: What,
    pub shape: Shape,
    pub operands: Vec<usize>,
    pub name: Option<String>,
    /// It was assigned to that name, and so is here.
    pub is_assigned: bool,
}

/// The groups of a body's results, which are the members of its struct.
pub fn result_groups(body: &Body) -> Vec<(Range<usize>, Shape)> {
    shaped(&body.interface.results, &body.results.iter().map(|&id| body.graph[id].ty).collect::<Vec<_>>())
}

pub fn shaped(labels: &[Label], types: &[Ty]) -> Vec<(Range<usize>, Shape)> {
    let shape = |group: Range<usize>| (group.clone(), Shape { ty: types[group.start], lanes: group.len() });
    groups(labels, types).into_iter().map(shape).collect()
}

/// What to call a value that starts with this scalar. It may be only one component of what was named.
pub fn name_of(label: &Label, shape: Shape) -> Option<String> {
    let name = Some(label.path()).filter(|name| !name.is_empty())?;
    Some(if label.lanes > 1 && shape.lanes == 1 { format!("{name}_{}", LANES[label.lane]) } else { name })
}

struct Builder<'a> {
    graph: &'a Graph,
    vectors: &'a Vectors<'a>,
    variables: FxHashMap<String, Shape>,
    is_exact: bool,
    terms: Vec<Term>,
    sources: FxHashMap<Source, usize>,
    /// The terms of the scalars that are in no vector, and of the vectors that are built.
    built: FxHashMap<Vec<Id>, usize>,
}

/// The terms that compute `roots`, and which of them each root is. `place` is asked about inputs and `Local`s.
pub fn terms(
    graph: &Graph,
    roots: &[Vec<Id>],
    place: &dyn Fn(&Kind) -> Place,
    is_exact: bool,
) -> (Vec<Term>, Vec<usize>) {
    let mut order = graph.reachable(&roots.concat(), |_| true);
    let (mut homes, mut variables) = (FxHashMap::default(), FxHashMap::default());
    for &id in &order {
        match (&graph[id].kind, graph[id].operands.first().map(|&call| (call, &graph[call].kind))) {
            (kind @ (Kind::Input(_) | Kind::Local { .. }), _) => {
                let Place { code, shape, lane } = place(kind);
                variables.insert(code.clone(), shape);
                homes.insert(id, (Source::Variable(code), lane));
            }
            (&Kind::Lookup { texture, channel }, _) => {
                homes.insert(id, (Source::Texture(texture, graph[id].operands.to_vec()), channel.into()));
            }
            (&Kind::Pick(index), Some((call, Kind::Call(body)))) => {
                let groups = result_groups(body);
                let group = groups.partition_point(|(range, _)| range.end <= index as usize);
                homes.insert(id, (Source::Results(call, group), index as usize - groups[group].0.start));
            }
            _ => {}
        }
    }
    let mut vectors = Vectors::new(graph, homes);
    if !is_exact {
        vectors.find(&order, roots);
    }
    let (terms, sources, built) = Default::default();
    let mut builder = Builder { graph, vectors: &vectors, variables, is_exact, terms, sources, built };
    // Statements come as the script's did, each with what it is the first to need.
    if !is_exact {
        let assignment =
            |id: &Id| graph.label(*id).filter(|label| label.rank > Rank::Parameter).map(|label| label.vector);
        order.retain(|id| assignment(id).is_some());
        order.sort_by_key(assignment);
    }
    for id in order {
        builder.holder(id);
    }
    let roots = roots.iter().map(|lanes| builder.vector(lanes)).collect();
    (builder.terms, roots)
}

impl Builder<'_> {
    fn push(&mut self, what: What, shape: Shape, operands: Vec<usize>) -> usize {
        self.terms.push(Term { what, shape, operands, name: None, is_assigned: false });
        self.terms.len() - 1
    }

    /// Names a term after the nodes that it holds.
    fn name(&mut self, term: usize, members: &[Id]) {
        let (graph, term) = (self.graph, &mut self.terms[term]);
        let Some(label) = graph.label(members[0]).filter(|_| !term.is_assigned) else { return };
        if members.iter().all(|&id| graph.label(id).is_some_and(|other| other.vector == label.vector)) {
            term.name = name_of(label, term.shape);
            let is_whole = label.lanes == 1 || term.shape.lanes > 1;
            let is_member = matches!(term.what, What::Member(_)) && !label.member.is_empty();
            term.is_assigned = label.rank > Rank::Parameter && is_whole && !is_member;
        }
    }

    /// The term that holds a node, and in which lane.
    fn holder(&mut self, id: Id) -> (usize, usize) {
        let Some((source, lane)) = self.vectors.homes.get(&id) else {
            if let Some(&term) = self.built.get(&[id][..]) {
                return (term, 0);
            }
            let term = texloom_lang::with_stack(|| self.scalar(id));
            self.name(term, &[id]);
            self.built.insert(vec![id], term);
            return (term, 0);
        };
        let term = match self.sources.get(source) {
            Some(&term) => term,
            None => texloom_lang::with_stack(|| self.source(source)),
        };
        self.sources.insert(source.clone(), term);
        if let Source::Results(call, _) = source {
            self.name(term, &[id]);
            let (call, label) = (self.holder(*call).0, self.graph.label(id));
            if let Some(label) = label.filter(|label| call != term && !label.member.is_empty()) {
                self.terms[call].name.get_or_insert_with(|| label.name.to_string());
            }
        }
        (term, *lane)
    }

    fn source(&mut self, source: &Source) -> usize {
        match source {
            Source::Variable(code) => self.push(What::Variable(code.clone()), self.variables[code], Vec::new()),
            Source::Results(call, group) => {
                let call = self.holder(*call).0;
                match &self.terms[call].what {
                    What::Call(body) | What::Loop(body, _)
                        if body.repeat.is_some() || result_groups(body).len() > 1 =>
                    {
                        self.push(What::Member(*group), result_groups(body)[*group].1, vec![call])
                    }
                    _ => call,
                }
            }
            Source::Texture(texture, place) => {
                let operands = place.chunks(2).map(|pair| self.vector(pair)).collect();
                let term = self.push(What::Sample(*texture), Shape::floats(4), operands);
                self.terms[term].name = Some("texel".into());
                term
            }
            Source::Pack(index) => {
                let pack = &self.vectors.packs[*index];
                let is_scalar =
                    |at: usize, lanes: &[Id]| pack.form.takes_scalar(at) && lanes.iter().all(|&id| id == lanes[0]);
                let operands = pack.operands.iter().enumerate();
                let operands =
                    operands.map(|(at, lanes)| self.vector(if is_scalar(at, lanes) { &lanes[..1] } else { lanes }));
                let operands = operands.collect();
                let term = self.push(What::Form(pack.form), Shape::floats(pack.members.len()), operands);
                self.name(term, &pack.members);
                term
            }
        }
    }

    fn scalar(&mut self, id: Id) -> usize {
        let (graph, dots) = (self.graph, &self.vectors.dots);
        let (node, shape) = (&graph[id], Shape::scalar(graph[id].ty));
        let squares = node.operands.first().and_then(|sum| dots.get(sum)).filter(|[a, b]| a == b);
        let (form, operands): (Form, Vec<Vec<Id>>) = match (&node.kind, dots.get(&id), squares) {
            (Kind::Const(bits), ..) => return self.push(What::Constant(*bits), shape, Vec::new()),
            (Kind::Call(body), ..) => return self.call(body, &node.operands),
            (_, Some(factors), _) => (Form::Builtin("dot"), factors.to_vec()),
            (Kind::Op(Op::Sqrt), _, Some([vector, _])) => (Form::Builtin("length"), vec![vector.clone()]),
            (&Kind::Op(op), ..) => {
                let plain = (Form::Op(op), node.operands.to_vec());
                let (form, operands) = view(graph, id).filter(|_| !self.is_exact).unwrap_or(plain);
                (form, operands.into_iter().map(|id| vec![id]).collect())
            }
            (other, ..) => unreachable!("a shader's block holds no {other:?}"),
        };
        let operands = operands.iter().map(|lanes| self.vector(lanes)).collect();
        self.push(What::Form(form), shape, operands)
    }

    fn call(&mut self, body: &Arc<Body>, arguments: &[Id]) -> usize {
        let (float, smoothstep) = (Shape::floats(1), What::Form(Form::Builtin("smoothstep")));
        let edges = arguments.first_chunk().map(|edges: &[Id; 2]| edges.map(|id| self.graph.as_float(id)));
        // The languages' own is undefined unless its edges rise.
        if let Some([Some(from), Some(to)]) = edges.filter(|[from, to]| body.is_smoothstep() && from != to) {
            let order = if from < to { [0, 1, 2] } else { [1, 0, 2] };
            let operands = order.map(|index| self.vector(&[arguments[index]]));
            let rising = self.push(smoothstep, float, operands.into());
            let one = self.push(What::Constant(1f32.to_bits()), float, Vec::new());
            return if from < to { rising } else { self.push(What::Form(Form::Op(Op::Sub)), float, vec![one, rising]) };
        }
        let results = result_groups(body);
        let params = if body.repeat.is_some() { results.clone() } else { shaped(&body.interface.params, &body.params) };
        let mut operands: Vec<usize> = params.into_iter().map(|(group, _)| self.vector(&arguments[group])).collect();
        if body.repeat.is_none() {
            return self.push(What::Call(body.clone()), results[0].1, operands);
        }
        let (holders, lanes): (Vec<_>, _) = arguments[body.results.len()..].iter().map(|&id| self.holder(id)).unzip();
        operands.extend(holders);
        self.push(What::Loop(body.clone(), lanes), float, operands)
    }

    /// A term whose components are these nodes.
    fn vector(&mut self, lanes: &[Id]) -> usize {
        let shape = Shape { ty: self.graph[lanes[0]].ty, lanes: lanes.len() };
        if lanes.len() > 1 && lanes.iter().all(|&id| id == lanes[0]) {
            let component = self.vector(&lanes[..1]);
            return self.push(What::Vector, shape, vec![component]);
        } else if let Some(&term) = self.built.get(lanes) {
            return term;
        }
        let holders: Vec<(usize, usize)> = lanes.iter().map(|&id| self.holder(id)).collect();
        let runs: Vec<_> = holders.chunk_by(|a, b| a.0 == b.0 && self.terms[a.0].shape.lanes > 1).collect();
        let mut parts = Vec::new();
        for run in runs {
            let (whole, picked): (usize, Vec<usize>) = (run[0].0, run.iter().map(|holder| holder.1).collect());
            let is_whole = picked.iter().copied().eq(0..self.terms[whole].shape.lanes);
            parts.push(if is_whole {
                whole
            } else {
                self.push(What::Swizzle(picked), Shape::floats(run.len()), vec![whole])
            });
        }
        if let [only] = parts[..] {
            return only;
        }
        let term = self.push(What::Vector, shape, parts);
        self.name(term, lanes);
        self.built.insert(lanes.to_vec(), term);
        term
    }
}
