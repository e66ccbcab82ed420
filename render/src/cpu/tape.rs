//! Gives a pass's tasks their registers, and files each under the stage at which it runs.
//!
//! Staging moves operations and never reorders them.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch};
use rustc_hash::FxHashMap;
use texloom_codegen::Arithmetic;
use texloom_lang::graph::{Body, Graph, Id, Input};

use super::ROWS;
use super::chain::{STRIP, Step};
use super::kernel::{Entry, GROUP, has_kernels};
use super::kernels::KERNELS;
use super::lower::{Domain, lower};
use super::order::{LONGEST_CHAIN, order};
use super::register::{Register, Shape};
use super::stepped::go_by_runs;
use super::task::{Action, Stage, Task, Value, Work};
use crate::passes::Pass;

#[derive(Debug)]
pub enum Routine {
    Constant(u32),
    Input(Input),
    Chain(Vec<Step>),
    Function(Arithmetic),
    /// A kernel on any arguments, and the number of this call among all.
    Kernel(usize, usize),
    /// Its `Rows` or its `Grid` entry.
    Entry(usize, Entry),
    /// Moves a row-stage register to the row table.
    Tabulate,
    Compact,
    Texel(Id),
    Repeat(u32, Vec<Instruction>),
}

#[derive(Debug)]
pub struct Instruction {
    pub routine: Routine,
    /// For a chain, only those that are stored by runs.
    pub arguments: Vec<Register>,
    pub results: Vec<Register>,
    pub reads_runs: bool,
}

#[derive(Debug, Default)]
pub struct Tape {
    /// By `Stage`.
    pub stages: [Vec<Instruction>; 4],
    // How much room the machine needs.
    pub words: usize,
    pub watched: usize,
    pub vectors: usize,
    pub row_values: usize,
    pub most_arguments: usize,
    pub most_kept: usize,
    pub sites: usize,
}

/// Where each value of some work is, and for how long.
pub struct Values {
    registers: Vec<Option<(Register, Stage)>>,
    /// The task after which its register is free, or `KEPT`.
    pub last_reads: Vec<usize>,
}

/// Roots, a loop's parameters and values that a later stage reads keep their registers for good.
const KEPT: usize = usize::MAX;

impl Values {
    fn new(work: &Work) -> Values {
        let mut last_reads = vec![KEPT; work.value_count()];
        let mut stages = vec![Stage::Uniform; work.value_count()];
        for (position, task) in work.tasks.iter().enumerate() {
            for &value in &task.operands {
                last_reads[value] = if stages[value] == task.stage { last_reads[value].max(position) } else { KEPT };
            }
            for value in task.values().filter(|_| !matches!(task.action, Action::Parameter(_))) {
                (last_reads[value], stages[value]) = (position, task.stage);
            }
        }
        work.roots.iter().for_each(|&root| last_reads[root] = KEPT);
        Values { registers: vec![None; work.value_count()], last_reads }
    }

    pub fn set(&mut self, value: Value, register: Register, stage: Stage) {
        self.registers[value] = Some((register, stage));
    }

    fn get(&self, value: Value) -> (Register, Stage) {
        self.registers[value].expect("operands come before their readers")
    }
}

#[derive(Default)]
pub struct Builder {
    tape: Tape,
    has_kernels: bool,
    /// The first vectors of the registers that each stage may reuse, and then those of strips.
    free: [Vec<usize>; 5],
    /// The place in the row table of each row-stage register that the pixel stage reads.
    tabulated: FxHashMap<usize, Register>,
}

/// A pass's tapes, without kernels and with them.
#[derive(Debug, Default)]
pub struct Tapes([OnceLock<Tape>; 2]);

fn level_has_kernels(level: Level) -> bool {
    fn of_token<S: Simd>(_: S) -> bool {
        has_kernels::<S>()
    }
    dispatch!(level, simd => of_token(simd))
}

impl Tape {
    /// For a picture. The pass keeps it.
    pub fn of<'a>(graph: &Graph, pass: &'a Pass, level: Level) -> &'a Tape {
        pass.tapes.0[usize::from(level_has_kernels(level))]
            .get_or_init(|| Tape::over(Domain::Picture, graph, pass, level))
    }

    pub fn over(domain: Domain, graph: &Graph, pass: &Pass, level: Level) -> Tape {
        let has_kernels = level_has_kernels(level);
        let mut work = lower(graph, &pass.roots(), domain, has_kernels);
        let (words, watched) = (pass.words.len(), pass.watched.len());
        let sinks = (0..words).map(Action::Emit).chain((0..watched).map(Action::Watch));
        let roots = std::mem::take(&mut work.roots);
        work.tasks.extend(sinks.zip(roots).map(|(sink, root)| Task::new(sink, Stage::Pixel, vec![root], Vec::new())));
        let mut builder = Builder { has_kernels, ..Builder::default() };
        builder.compile(work, &[]);
        Tape { words, watched, ..builder.tape }
    }
}

impl Builder {
    pub fn emit(&mut self, stage: Stage, routine: Routine, arguments: Vec<Register>, results: Vec<Register>) {
        let reads_runs = arguments.iter().any(|register| register.shape == Shape::Runs);
        self.tape.most_arguments = self.tape.most_arguments.max(arguments.len());
        self.tape.stages[stage as usize].push(Instruction { routine, arguments, results, reads_runs });
    }

    pub fn allocate(&mut self, stage: Stage, by_runs: bool) -> Register {
        // A kernel writes a whole group. One more vector spreads the registers over the cache's sets.
        let (shape, length) = match stage {
            Stage::Uniform | Stage::Column => (Shape::Same, GROUP + 1),
            _ => (if by_runs { Shape::Runs } else { Shape::Rows }, ROWS + 1),
        };
        Register { start: self.take(stage as usize, length), shape }
    }

    pub fn allocate_strip(&mut self) -> Register {
        Register { start: self.take(self.free.len() - 1, STRIP), shape: Shape::Strip }
    }

    fn take(&mut self, pool: usize, length: usize) -> usize {
        self.free[pool].pop().unwrap_or_else(|| {
            self.tape.vectors += length;
            self.tape.vectors - length
        })
    }

    pub fn release(&mut self, stage: Stage, register: Register) {
        let pool = if register.shape == Shape::Strip { self.free.len() - 1 } else { stage as usize };
        self.free[pool].push(register.start);
    }

    fn tabulate(&mut self, register: Register) -> Register {
        let place = Register { start: self.tape.row_values, shape: Shape::Table };
        self.tape.row_values += 1;
        self.emit(Stage::Row, Routine::Tabulate, vec![register], vec![place]);
        place
    }

    /// The register from which `stage` can read a value.
    pub fn register(&mut self, values: &Values, value: Value, stage: Stage) -> Register {
        let (register, own_stage) = values.get(value);
        if (own_stage, stage) != (Stage::Row, Stage::Pixel) {
            return register;
        }
        let place = self.tabulated.get(&register.start).copied().unwrap_or_else(|| self.tabulate(register));
        self.tabulated.insert(register.start, place);
        place
    }

    /// Emits the instructions for some work, and returns the registers of its roots.
    fn compile(&mut self, mut work: Work, parameters: &[Register]) -> Vec<Register> {
        go_by_runs(&mut work);
        order(&mut work);
        let mut values = Values::new(&work);
        let mut position = 0;
        for tasks in work.tasks.chunk_by(Task::links_with).flat_map(|tasks| tasks.chunks(LONGEST_CHAIN)) {
            match &tasks[0] {
                task if task.is_link() => self.chain(tasks, position, &mut values),
                task @ Task { action: Action::Parameter(index), .. } => {
                    values.set(task.held(), parameters[*index], task.stage);
                }
                task => self.task(task, position, &mut values),
            }
            position += tasks.len();
        }
        work.roots.iter().map(|&root| values.get(root).0).collect()
    }

    fn task(&mut self, task: &Task, position: usize, values: &mut Values) {
        let stage = task.stage;
        let mut spent: Vec<Register> = Vec::new();
        let mut arguments: Vec<Register> = Vec::with_capacity(task.operands.len());
        for (index, &value) in task.operands.iter().enumerate() {
            let is_grid_row = matches!(task.action, Action::Grid(_)) && index == 1;
            let mut register = self.register(values, value, if is_grid_row { Stage::Row } else { stage });
            if values.last_reads[value] == position && !spent.contains(&register) {
                spent.push(register);
            }
            let reads_table = match task.action {
                Action::Texel(_) => arguments.first().is_some_and(|column| column.shape == Shape::Same),
                _ => matches!(task.action, Action::Compact | Action::Repeat(_)),
            };
            if register.shape == Shape::Table && !reads_table {
                register = self.copy_of(stage, register);
                spent.push(register);
            }
            arguments.push(register);
        }
        // A routine reads each row before it writes it, so it can work in place and keep the cache warm.
        if !matches!(task.action, Action::Repeat(_)) {
            spent.extract_if(.., |register| register.shape != Shape::Runs).for_each(|done| self.release(stage, done));
        }
        let results: Vec<Register> = task.results.iter().map(|_| self.allocate(stage, task.by_runs)).collect();
        let routine = match &task.action {
            Action::Constant(bits) => Routine::Constant(*bits),
            Action::Input(input) => Routine::Input(*input),
            Action::Function(function) => Routine::Function(*function),
            Action::Texel(image) => Routine::Texel(*image),
            Action::Compact => Routine::Compact,
            Action::Kernel(kernel) => {
                self.tape.most_kept = self.tape.most_kept.max(KERNELS[*kernel].kept.unwrap_or(0));
                self.tape.sites += 1;
                Routine::Kernel(*kernel, self.tape.sites - 1)
            }
            Action::Grid(kernel) => {
                self.hand_rows(*kernel, &mut arguments);
                Routine::Entry(*kernel, Entry::Grid)
            }
            Action::Repeat(body) => self.repeat(body, stage, std::mem::take(&mut arguments), &results),
            other => unreachable!("{other:?} is no instruction of its own"),
        };
        self.emit(stage, routine, arguments, results.clone());
        for (value, register) in task.results.iter().zip(results) {
            match value {
                Some(value) => values.set(*value, register, stage),
                None => spent.push(register),
            }
        }
        spent.into_iter().for_each(|register| self.release(stage, register));
    }

    /// Emits a kernel's `Rows` entry, and adds what it hands over to the arguments of the `Grid` entry.
    fn hand_rows(&mut self, kernel: usize, arguments: &mut Vec<Register>) {
        let count = KERNELS[kernel].row_values.unwrap_or(0);
        let handed: Vec<Register> = (0..count).map(|_| self.allocate(Stage::Row, false)).collect();
        let own = arguments[..arguments.len() - usize::from(KERNELS[kernel].accumulates)].to_vec();
        self.emit(Stage::Row, Routine::Entry(kernel, Entry::Rows), own, handed.clone());
        arguments.extend(handed.iter().map(|&register| self.tabulate(register)));
        handed.into_iter().for_each(|register| self.release(Stage::Row, register));
    }

    fn copy_of(&mut self, stage: Stage, source: Register) -> Register {
        let copy = self.allocate(stage, false);
        self.copy(stage, source, copy);
        copy
    }

    /// A rolled loop, which carries its values in `carried`.
    fn repeat(&mut self, body: &Body, stage: Stage, mut parameters: Vec<Register>, carried: &[Register]) -> Routine {
        for (parameter, &carried) in parameters.iter_mut().zip(carried) {
            self.copy(stage, std::mem::replace(parameter, carried), carried);
        }
        let first = self.tape.stages[stage as usize].len();
        let work = lower(&body.graph, &body.results, Domain::Loop(stage), self.has_kernels);
        let mut moves = Vec::new();
        for (source, &target) in self.compile(work, &parameters).into_iter().zip(carried) {
            // Where two values swap, the first copy would overwrite the source of the second.
            if source != target {
                moves.push((if carried.contains(&source) { self.copy_of(stage, source) } else { source }, target));
            }
        }
        moves.into_iter().for_each(|(source, target)| self.copy(stage, source, target));
        Routine::Repeat(body.repeat.unwrap_or(1), self.tape.stages[stage as usize].split_off(first))
    }
}
