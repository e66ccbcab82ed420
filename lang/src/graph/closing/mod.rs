//! Makes a graph close on itself in space and time, once every `@` is done.
//!
//! Each node gets a *shift*: how much it grows when `p` moves on by a tile, or time by a loop. The library asks for
//! the shifts of a lattice's coordinates and snaps them itself. Plain periodic functions are snapped here. Nothing
//! is proved: a render measures the seams that are left.

mod shift;
mod smoothness;
mod snap;
mod texture;
mod usage;

use rustc_hash::FxHashMap;

use super::slope::Rates;
use super::{Graph, Id, Input, Kind, Node, Op, Ty, Uses};
use crate::source::Span;
use crate::texture::{Edge, Texture};
use crate::wrap::{Closing, Cycle, Snap, Wrap};
use usage::Usage;

/// What the library asks or says about a node, for the closing to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// The shift of its operand.
    Period(Cycle),
    /// A part of its operand, scaled to grow by 1 over this cycle and not at all over the others.
    Progress(Cycle),
    /// Its first operand, whose shifts are the other three.
    Moves,
    /// Whether its operand has become the constant `true`.
    Certain,
    /// Its first operand, for code that is right only if the second has become the constant `true`.
    Guess,
    /// Its first operand, which snapping has made finer and faster by the factors that follow.
    Snapped,
}

/// By [`Cycle`].
type Shift = [Id; 3];

/// What an old node became.
#[derive(Clone, Copy)]
struct Closed {
    id: Id,
    shift: Shift,
    /// Whether it changes with position and with time other than in steps.
    smooth: Uses,
}

struct Closer<'a> {
    graph: &'a mut Graph,
    wrap: Wrap,
    /// The period of each texture along `u` and `v`, if its coordinates are to be snapped.
    textures: Vec<[Option<f32>; 2]>,
    zero: Id,
    closed: FxHashMap<Id, Closed>,
    /// What each call's results became.
    results: FxHashMap<Id, Vec<Id>>,
    /// The same by body and arguments. Each copy that `@` has made of a lattice usually has the same periods.
    written_out: FxHashMap<(u64, Vec<Id>), Vec<Id>>,
    usage: Usage,
    smooth_parameters: smoothness::Memo,
    at_origin: FxHashMap<Id, Id>,
    rates: Rates,
    snaps: Vec<Snap>,
    guessed_wrong: bool,
}

impl Graph {
    /// Removes every placeholder under `roots`, and snaps what repeats so that it closes.
    pub(crate) fn close_cycles(&mut self, roots: &[Id], wrap: Wrap, textures: &[Texture]) -> (Vec<Id>, Closing) {
        let roots = self.unroll_periodic_loops(roots);
        let order = self.reachable(&roots, |_| true);
        let (zero, usage) = (self.float(0.0), Usage::new(self, &roots, &order));
        let (closed, results, written_out, smooth_parameters, at_origin, rates, snaps, guessed_wrong) =
            Default::default();
        let periods: Vec<[Option<f32>; 2]> = textures.iter().map(Texture::periods).collect();
        let repeating =
            |(texture, &periods): (&Texture, _)| if texture.wrap == Edge::Clamp { [None; 2] } else { periods };
        let textures = textures.iter().zip(&periods).map(repeating).collect();
        let mut closer = Closer {
            graph: self,
            wrap,
            textures,
            zero,
            closed,
            results,
            written_out,
            usage,
            smooth_parameters,
            at_origin,
            rates,
            snaps,
            guessed_wrong,
        };
        for id in order {
            if closer.graph.is_full() {
                return (roots, Closing::default());
            }
            closer.graph.effort += 1;
            closer.graph.here = closer.graph.origin(id);
            let closed = closer.visit(id);
            closer.closed.insert(id, closed);
        }
        let shifting = closer.closed.values().filter(|closed| closed.shift != [zero; 3]);
        let shifts = shifting.map(|closed| (closed.id, closed.shift)).collect();
        let closing = Closing { shifts, snaps: closer.snaps, periods, guessed_wrong: closer.guessed_wrong };
        (roots.iter().map(|id| closer.closed[id].id).collect(), closing)
    }

    /// Each run of a loop may need a snap of its own.
    fn unroll_periodic_loops(&mut self, roots: &[Id]) -> Vec<Id> {
        let repeats = |graph: &Graph| graph.ids().any(|id| matches!(graph[id].kind, Kind::Op(op) if snap::repeats(op)));
        let mut unrolled: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
        let varies = |graph: &Graph, id: Id| graph.uses(id).any(Uses::POSITION | Uses::TIME);
        self.rewrite(roots, varies, |graph: &mut Graph, id, node: &Node| match &node.kind {
            Kind::Call(body) if body.repeat.is_some() && repeats(&body.graph) => {
                let call = graph.node(node.kind.clone(), node.ty, &node.operands);
                unrolled.insert(id, graph.unroll(call));
                Some(call)
            }
            Kind::Pick(index) => unrolled.get(&graph[id].operands[0]).map(|results| results[*index as usize]),
            _ => None,
        })
    }
}

impl Closer<'_> {
    fn visit(&mut self, old: Id) -> Closed {
        let node = self.graph[old].clone();
        let operands: Vec<Closed> = node.operands.iter().map(|id| self.closed[id]).collect();
        let mut ids: Vec<Id> = operands.iter().map(|operand| operand.id).collect();
        let still = [self.zero; 3];
        let (id, shift) = match node.kind {
            Kind::Input(input) => self.input(old, input),
            Kind::Hold(_) => return operands[0],
            Kind::Slope(axis) => (self.graph.slope(ids[0], axis, &mut self.rates.slopes), still),
            Kind::Roughness => (self.graph.roughness(ids[0], &mut self.rates), still),
            Kind::Ask(question) => self.answer(question, &node, &operands),
            Kind::Call(ref body) => {
                // A kernel that is given periods is written out, so that those which are 0 fold.
                let is_period = |&id: &Id| matches!(self.graph[id].kind, Kind::Ask(Question::Period(_)));
                let results = match node.operands.iter().any(is_period) && body.repeat.is_none() {
                    true => {
                        let known = self.written_out.entry((body.fingerprint, ids.clone()));
                        known.or_insert_with(|| self.graph.inline(body, &ids)).clone()
                    }
                    false => self.graph.call(body, &ids),
                };
                self.results.insert(old, results);
                (self.zero, still)
            }
            Kind::Pick(index) => (self.results[&node.operands[0]][index as usize], still),
            Kind::Op(op) if snap::repeats(op) => {
                let shift;
                (ids[0], shift) = self.argument_of(old, op, &node.operands);
                (self.graph.op(op, &ids), shift)
            }
            Kind::Op(op) => (self.graph.op(op, &ids), Cycle::ALL.map(|cycle| self.shift(op, &operands, cycle))),
            Kind::Sample | Kind::Lookup { .. } => {
                self.snap_read(&node, &mut ids);
                (self.graph.node(node.kind.clone(), node.ty, &ids), still)
            }
            _ => (self.graph.node(node.kind.clone(), node.ty, &ids), still),
        };
        let (id, shift) = match self.usage.floored.get(&old) {
            Some(&multiple) => self.snap_floored(old, id, shift, multiple),
            None => (id, shift),
        };
        Closed { id, shift, smooth: self.smoothness(&node, id) }
    }

    fn input(&mut self, id: Id, input: Input) -> (Id, Shift) {
        let mut shift = [self.zero; 3];
        match input {
            Input::X => shift[Cycle::X as usize] = self.graph.extent(Cycle::X),
            Input::Y => shift[Cycle::Y as usize] = self.graph.extent(Cycle::Y),
            Input::Phase if self.wrap.looped => shift[Cycle::Time as usize] = self.graph.float(1.0),
            // With `phase` as the only clock, a loop stays exact however long it plays.
            Input::Time if self.wrap.looped => {
                let [phase, duration] = [Input::Phase, Input::Duration].map(|input| self.graph.input(input));
                shift[Cycle::Time as usize] = duration;
                return (self.graph.op(Op::Mul, &[phase, duration]), shift);
            }
            _ => {}
        }
        (id, shift)
    }

    fn answer(&mut self, question: Question, node: &Node, operands: &[Closed]) -> (Id, Shift) {
        let (subject, still) = (operands[0], [self.zero; 3]);
        match question {
            Question::Period(cycle) => (subject.shift[cycle as usize], still),
            Question::Progress(cycle) => (self.progress(&node.operands, subject.shift, cycle), still),
            Question::Moves => (subject.id, [1, 2, 3].map(|index| operands[index].id)),
            Question::Certain => (self.graph.bool(self.graph.is_true(subject.id)), still),
            Question::Guess => {
                self.guessed_wrong |= !self.graph.is_true(operands[1].id);
                (subject.id, subject.shift)
            }
            Question::Snapped => {
                self.record(self.graph.here, operands[1].id, operands[2].id);
                (subject.id, subject.shift)
            }
        }
    }

    fn record(&mut self, span: Option<Span>, finer: Id, faster: Id) {
        // A factor that differs from cell to cell is no news.
        let is_known = |id: Id| !self.graph.uses(id).any(Uses::POSITION | Uses::TIME | Uses::IMAGE);
        if let Some(span) = span.filter(|_| is_known(finer) && is_known(faster)) {
            self.snaps.push(Snap { span, finer, faster });
        }
    }
}

impl Graph {
    /// How far a cycle's own input moves in it: the width or height of the tile, or 1 for `phase`.
    pub fn extent(&mut self, cycle: Cycle) -> Id {
        let sides = [Input::Width, Input::Height].map(|input| self.input(input));
        let shorter = self.op(Op::Min, &sides);
        sides.get(cycle as usize).map_or(self.float(1.0), |&side| self.op(Op::Div, &[side, shorter]))
    }

    fn is_true(&self, id: Id) -> bool {
        self.bits(id).is_some_and(|bits| bits != 0)
    }

    /// The answer, if the question is about something that does not move.
    pub(super) fn answer_at_once(&mut self, question: Question, operands: &[Id]) -> Option<Id> {
        let subject = operands[0];
        let moves = self.uses(subject).any(Uses::POSITION | Uses::TIME | Uses::LOCAL | Uses::PLACEHOLDER);
        match question {
            Question::Certain => self.bits(subject).map(|_| subject),
            Question::Guess => self.is_true(operands[1]).then_some(subject),
            Question::Period(_) | Question::Progress(_) => (!moves).then(|| self.constant(Ty::Float, 0)),
            Question::Moves | Question::Snapped => (!moves).then_some(subject),
        }
    }
}
