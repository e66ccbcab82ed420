//! The field graph: every script becomes one graph of scalar operations.
//!
//! The arena only grows and operands come before their users, so ascending [`Id`] order is both a
//! valid schedule and the order in which the script was written. Equal nodes are stored once.

mod body;
mod closing;
mod filter;
mod fingerprint;
mod function;
mod label;
mod node;
mod op;
mod open;
mod refold;
mod rewrite;
mod roughness;
mod simplify;
mod slope;
mod tidy;

use std::ops::{BitOr, Index};

use rustc_hash::FxHashMap;

pub use body::Body;
pub use closing::Question;
pub use filter::{CellFact, Filter};
pub use function::{Author, Interface};
pub(crate) use function::{Flat, Invocation};
pub use label::{Label, Rank};
pub use node::{Input, Kind, Node, Operands};
pub use op::{BELOW_ONE, Op, Ty, truth};
pub(crate) use open::Levels;
pub(crate) use refold::Unfolded;

use crate::limits;
use crate::source::Span;

/// Builds nodes from prefix notation: `term!(graph; Add a (Mul b 2.0))`.
#[macro_export]
macro_rules! term {
    ($graph:expr; ($op:ident $($operand:tt)+)) => { $crate::term!($graph; $op $($operand)+) };
    ($graph:expr; $number:literal) => { $graph.float($number) };
    ($graph:expr; $leaf:ident) => { $leaf };
    ($graph:expr; $op:ident $($operand:tt)+) => {{
        let operands = [$($crate::term!($graph; $operand)),+];
        $graph.op($crate::graph::Op::$op, &operands)
    }};
}

/// A node's place in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

impl Id {
    /// The position in the arena, for tables that run parallel to it.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of things that a node depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses(u16);

impl Uses {
    /// The column.
    pub const X: Uses = Uses(1);
    /// The row.
    pub const Y: Uses = Uses(1 << 1);
    /// Either part of `p`.
    pub const POSITION: Uses = Uses(0b11);
    /// `time` or `phase`.
    pub const TIME: Uses = Uses(1 << 2);
    /// The seed.
    pub const SEED: Uses = Uses(1 << 3);
    /// `resolution`, the size of a pixel, or the duration.
    pub const SIZE: Uses = Uses(1 << 4);
    /// A `param`.
    pub const PARAM: Uses = Uses(1 << 5);
    /// A parameter of a body.
    pub const LOCAL: Uses = Uses(1 << 6);
    /// A `Hold`, a `Slope`, a `Roughness` or an `Ask`.
    pub const PLACEHOLDER: Uses = Uses(1 << 7);
    /// A plane or a texture.
    pub const IMAGE: Uses = Uses(1 << 8);

    /// Whether the two sets meet.
    pub fn any(self, other: Uses) -> bool {
        self.0 & other.0 != 0
    }

    /// The part of this set that is in `other`.
    pub fn among(self, other: Uses) -> Uses {
        Uses(self.0 & other.0)
    }

    /// Whether nothing outside `other` is in this set.
    pub fn only(self, other: Uses) -> bool {
        self.0 & !other.0 == 0
    }
}

impl BitOr for Uses {
    type Output = Uses;
    fn bitor(self, other: Uses) -> Uses {
        Uses(self.0 | other.0)
    }
}

/// What is known of a node beyond its identity.
#[derive(Clone, Copy, Debug)]
struct Facts {
    uses: Uses,
    /// The depth of the deepest `Local` below it.
    depth: u16,
    fingerprint: u64,
    origin: Option<Span>,
}

/// An arena of nodes.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    facts: Vec<Facts>,
    ids: FxHashMap<Node, Id>,
    /// By depth.
    labels: Vec<FxHashMap<Id, Label>>,
    /// Nodes visited and operations folded, which the evaluator counts as steps.
    effort: u64,
    /// The script's expression that new nodes come from.
    pub(crate) here: Option<Span>,
}

impl Index<Id> for Graph {
    type Output = Node;
    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Graph {
    /// Every node, operands first.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Id> + use<> {
        (0..self.nodes.len() as u32).map(Id)
    }

    /// What a node depends on.
    pub fn uses(&self, id: Id) -> Uses {
        self.facts[id.index()].uses
    }

    /// Whether any of these nodes depends on something in `class`.
    pub fn any_uses(&self, ids: &[Id], class: Uses) -> bool {
        ids.iter().any(|&id| self.uses(id).any(class))
    }

    /// The expression of a script that first made a node, before any `@`.
    pub fn origin(&self, id: Id) -> Option<Span> {
        self.facts[id.index()].origin
    }

    pub(crate) fn effort(&self) -> u64 {
        self.effort
    }

    pub(crate) fn is_full(&self) -> bool {
        self.nodes.len() > limits::GRAPH_NODES || self.effort > limits::STEPS
    }

    /// A constant of any type, from its bits.
    pub fn constant(&mut self, ty: Ty, bits: u32) -> Id {
        self.node(Kind::Const(bits), ty, &[])
    }

    /// A float constant.
    pub fn float(&mut self, value: f32) -> Id {
        self.constant(Ty::Float, value.to_bits())
    }

    /// A uint constant.
    pub fn uint(&mut self, value: u32) -> Id {
        self.constant(Ty::Uint, value)
    }

    /// A bool constant.
    pub fn bool(&mut self, value: bool) -> Id {
        self.constant(Ty::Bool, truth(value))
    }

    /// An input of the render.
    pub fn input(&mut self, input: Input) -> Id {
        let ty = if input == Input::Seed { Ty::Uint } else { Ty::Float };
        self.node(Kind::Input(input), ty, &[])
    }

    /// A primitive operation.
    pub fn op(&mut self, op: Op, operands: &[Id]) -> Id {
        let ty = if op == Op::Select { self[operands[1]].ty } else { op.result() };
        self.node(Kind::Op(op), ty, operands)
    }

    /// A node of any type as a float. True is 1.
    pub fn to_float(&mut self, id: Id) -> Id {
        match self[id].ty {
            Ty::Float => id,
            Ty::Uint => self.op(Op::FromUint, &[id]),
            Ty::Bool => {
                let [zero, one] = [0.0, 1.0].map(|number| self.float(number));
                self.op(Op::Select, &[id, one, zero])
            }
        }
    }

    /// The bits of a node, if it is a constant.
    pub fn bits(&self, id: Id) -> Option<u32> {
        match self[id].kind {
            Kind::Const(bits) => Some(bits),
            _ => None,
        }
    }

    /// The value of a float node, if it is a constant.
    pub fn as_float(&self, id: Id) -> Option<f32> {
        self.bits(id).map(f32::from_bits)
    }

    /// The node with this meaning: folded, simplified, and shared with any equal one.
    pub fn node(&mut self, kind: Kind, ty: Ty, operands: &[Id]) -> Id {
        let mut node = Node { kind, ty, operands: operands.into() };
        if matches!(node.kind, Kind::Op(op) if op.is_commutative()) {
            // By content, not by age, so that one line's rounding never depends on another line.
            node.operands.sort_by_key(|&id| (self.bits(id).is_some(), self.facts[id.index()].fingerprint));
        }
        if let Some(simpler) = self.simplify(&node) {
            return simpler;
        }
        if let Some(&id) = self.ids.get(&node) {
            return id;
        }
        let id = Id(self.nodes.len() as u32);
        self.facts.push(self.facts_of(&node));
        self.nodes.push(node.clone());
        self.ids.insert(node, id);
        id
    }

    fn facts_of(&self, node: &Node) -> Facts {
        let below = || node.operands.iter().map(|id| self.facts[id.index()]);
        let inherited = below().fold(Uses::default(), |uses, facts| uses | facts.uses);
        let uses = match node.kind {
            Kind::Input(Input::X) => Uses::X,
            Kind::Input(Input::Y) => Uses::Y,
            Kind::Input(Input::Width | Input::Height | Input::PixelWidth | Input::PixelHeight) => Uses::SIZE,
            Kind::Input(Input::Duration) => Uses::SIZE,
            Kind::Input(Input::Time | Input::Phase) => Uses::TIME,
            Kind::Input(Input::Seed) => Uses::SEED,
            Kind::Input(Input::Param(_)) => Uses::PARAM,
            Kind::Local { .. } => Uses::LOCAL,
            Kind::Hold(_) | Kind::Slope(_) | Kind::Roughness | Kind::Ask(_) => inherited | Uses::PLACEHOLDER,
            // An image stays where it was rendered: `@` moves only the point that samples it.
            Kind::Image => Uses(inherited.0 & !Uses::POSITION.0) | Uses::IMAGE,
            Kind::Lookup { .. } => inherited | Uses::IMAGE,
            _ => inherited,
        };
        let depth = match node.kind {
            Kind::Local { depth, .. } => depth,
            _ => below().map(|facts| facts.depth).max().unwrap_or(0),
        };
        let fingerprint = fingerprint::of_node(node, below().map(|facts| facts.fingerprint));
        Facts { uses, depth, fingerprint, origin: self.here }
    }

    /// Whether nodes are `p` scaled, sheared, turned and moved, by amounts that do not depend on it.
    pub(crate) fn is_affine(&mut self, roots: &[Id]) -> bool {
        let moves = |id: Id| self.uses(id).any(Uses::POSITION);
        let nodes = self.reachable(roots, moves);
        let affine = nodes.iter().filter(|&&id| moves(id)).all(|&id| match (&self[id].kind, &self[id].operands[..]) {
            (Kind::Input(_) | Kind::Op(Op::Add | Op::Sub | Op::Neg), _) => true,
            (Kind::Op(Op::Mul), &[a, b]) => !moves(a) || !moves(b),
            (Kind::Op(Op::Div), &[_, b]) => !moves(b),
            _ => false,
        });
        self.effort += nodes.len() as u64;
        affine
    }

    /// Whether a node can only be a whole number.
    pub(crate) fn is_whole(&self, id: Id) -> bool {
        // Looking a few operations down finds `floor(q) + 1` and keeps this constant-time.
        fn within(graph: &Graph, id: Id, levels: u32) -> bool {
            let node = &graph[id];
            match node.kind {
                Kind::Const(bits) => f32::from_bits(bits).fract() == 0.0,
                Kind::Op(op) if op.rounds() => true,
                Kind::Op(Op::Add | Op::Sub | Op::Mul | Op::Neg | Op::Abs) if levels > 0 => {
                    node.operands.iter().all(|&id| within(graph, id, levels - 1))
                }
                _ => false,
            }
        }
        within(self, id, 3)
    }
}
