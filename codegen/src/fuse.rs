//! Pairs multiplications with the additions that use them, for the CPU.

use rustc_hash::{FxHashMap, FxHashSet};
use texloom_lang::graph::{Graph, Id, Kind, Op, Operands};

/// One vector instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// An operation of the graph.
    Op(Op),
    /// `a * b + c`.
    MulAdd,
    /// `a * b - c`.
    MulSub,
    /// `c - a * b`.
    NegMulAdd,
    /// `pow`, where the exponent is a constant and not whole.
    FractionalPow,
}

impl Arithmetic {
    /// The name of the CPU engine's function for it.
    pub fn name(self) -> &'static str {
        match self {
            Arithmetic::Op(op) => op.name(),
            Arithmetic::MulAdd => "mul_add",
            Arithmetic::MulSub => "mul_sub",
            Arithmetic::NegMulAdd => "neg_mul_add",
            Arithmetic::FractionalPow => "fractional_pow",
        }
    }

    /// About how many of the processor's instructions it takes.
    pub fn cost(self) -> usize {
        match self {
            Arithmetic::Op(Op::Pow) => 55,
            Arithmetic::FractionalPow | Arithmetic::Op(Op::Atan2 | Op::UintDiv | Op::UintMod) => 35,
            Arithmetic::Op(Op::Sin | Op::Cos | Op::Exp2 | Op::Log2) => 20,
            Arithmetic::Op(Op::Mod) => 10,
            _ => 1,
        }
    }
}

/// How one node is computed.
#[derive(Clone, Debug)]
pub struct Step {
    /// The node.
    pub id: Id,
    /// `None` unless the node is an operation.
    pub arithmetic: Option<Arithmetic>,
    /// What it reads.
    pub operands: Operands,
}

/// The steps that compute `roots`, in order. A product is fused only if nothing else uses it and it
/// is in the same `stage` as its sum: fusing must never undo staging.
pub fn fuse<S: PartialEq>(graph: &Graph, roots: &[Id], stage: impl Fn(Id) -> S) -> Vec<Step> {
    let order = graph.schedule(roots);
    let mut users: FxHashMap<Id, u32> = FxHashMap::default();
    for &id in order.iter().flat_map(|&id| &graph[id].operands).chain(roots) {
        *users.entry(id).or_default() += 1;
    }
    let mut absorbed = FxHashSet::default();
    let step = |id: Id| {
        let node = &graph[id];
        let Kind::Op(op) = node.kind else { return Step { id, arithmetic: None, operands: node.operands.clone() } };
        let fusable = |&product: &Id| {
            graph[product].kind == Kind::Op(Op::Mul) && users[&product] == 1 && stage(product) == stage(id)
        };
        let (arithmetic, side) = match (op, node.operands.iter().position(fusable)) {
            (Op::Add, Some(side)) => (Arithmetic::MulAdd, side),
            (Op::Sub, Some(0)) => (Arithmetic::MulSub, 0),
            (Op::Sub, Some(_)) => (Arithmetic::NegMulAdd, 1),
            (Op::Pow, _) if graph.as_float(node.operands[1]).is_some_and(|exponent| exponent.floor() < exponent) => {
                return Step { id, arithmetic: Some(Arithmetic::FractionalPow), operands: node.operands.clone() };
            }
            _ => return Step { id, arithmetic: Some(Arithmetic::Op(op)), operands: node.operands.clone() },
        };
        let product = node.operands[side];
        absorbed.insert(product);
        let operands = graph[product].operands.iter().copied().chain([node.operands[1 - side]]).collect();
        Step { id, arithmetic: Some(arithmetic), operands }
    };
    let mut steps: Vec<Step> = order.into_iter().map(step).collect();
    steps.retain(|step| !absorbed.contains(&step.id));
    steps
}
