//! What the machine must do, before it has an order or registers.

use std::sync::Arc;

use texloom_codegen::Arithmetic;
use texloom_lang::graph::{Body, Id, Input};

/// How often an instruction runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Once.
    Uniform,
    /// Once for a block, with its rows laid along the lanes.
    Row,
    /// Once for a tile.
    Column,
    /// For every row of a tile.
    Pixel,
}

#[derive(Clone, Debug)]
pub enum Action {
    Constant(u32),
    Input(Input),
    /// A parameter of the enclosing loop.
    Parameter(usize),
    /// A link of a chain.
    Arithmetic(Arithmetic),
    Function(Arithmetic),
    /// By its place in `KERNELS`.
    Kernel(usize),
    /// A kernel whose first argument depends on the column alone, its second on the row alone, and the others on neither.
    Grid(usize),
    Repeat(Arc<Body>),
    /// Reads the image with this id in the plan's graph.
    Texel(Id),
    /// Stores its operand once for each run of equal rows.
    Compact,
    /// Gives one of the pass's words, or one of its watched values.
    Emit(usize),
    Watch(usize),
}

/// Numbers what a task computes.
pub type Value = usize;

#[derive(Debug)]
pub struct Task {
    pub action: Action,
    pub stage: Stage,
    pub operands: Vec<Value>,
    /// `None` for a result that nothing reads.
    pub results: Vec<Option<Value>>,
    /// Whether it gives a result for each run of equal rows, and not for each row.
    pub by_runs: bool,
}

impl Task {
    pub fn new(action: Action, stage: Stage, operands: Vec<Value>, results: Vec<Option<Value>>) -> Task {
        Task { action, stage, operands, results, by_runs: false }
    }

    pub fn is_link(&self) -> bool {
        matches!(self.action, Action::Arithmetic(_) | Action::Emit(_) | Action::Watch(_))
    }

    /// Whether the two can be in one chain.
    pub fn links_with(&self, next: &Task) -> bool {
        self.is_link() && next.is_link() && (self.stage, self.by_runs) == (next.stage, next.by_runs)
    }

    /// What a chain holds after this link.
    pub fn held(&self) -> Value {
        self.values().next().unwrap_or_else(|| self.operands[0])
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.results.iter().flatten().copied()
    }
}

/// The work of a pass or of a loop's body.
pub struct Work {
    pub tasks: Vec<Task>,
    /// The values that outlast it.
    pub roots: Vec<Value>,
    /// For each value, whether it is a call's result that changes in steps, as a cell's id does.
    pub stepped: Vec<bool>,
}

impl Work {
    pub fn value_count(&self) -> usize {
        self.stepped.len()
    }
}
