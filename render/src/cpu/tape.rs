//! Gives a pass's tasks their registers, and files each under the stage at which it runs.
//!
//! Staging moves operations and never reorders them.

use rustc_hash::FxHashMap;
use texloom_codegen::Arithmetic;
use texloom_lang::graph::{Body, Graph, Id, Input};

use super::ROWS;
use super::kernel::{Entry, Register, UNROLL};
use super::kernels::KERNELS;
use super::lower::{Action, Stage, Task, lower};
use crate::passes::Pass;

#[derive(Debug)]
pub enum Routine {
    Constant(u32),
    Input(Input),
    Arithmetic(Arithmetic),
    Kernel(usize, Entry),
    Copy,
    /// Moves a row-stage register to the row table.
    Tabulate,
    /// Fills each row of a tile from the row table.
    Spread,
    Texel(Id),
    Repeat(u32, Vec<Instruction>),
}

#[derive(Debug)]
pub struct Instruction {
    pub routine: Routine,
    pub arguments: Vec<Register>,
    pub results: Vec<Register>,
}

#[derive(Debug, Default)]
pub struct Tape {
    /// By `Stage`.
    pub stages: [Vec<Instruction>; 4],
    /// Where the pass's words and watched values end up.
    pub words: Vec<Register>,
    pub watched: Vec<Register>,
    pub vectors: usize,
    pub row_values: usize,
}

/// A computed value.
#[derive(Clone, Copy)]
struct Slot {
    register: Register,
    stage: Stage,
}

#[derive(Default)]
struct Builder {
    tape: Tape,
    /// Registers that each stage may reuse. One that a later stage reads never gets here.
    free: [Vec<Register>; 4],
    /// The place in the row table of each row-stage register that the pixel stage reads.
    tabulated: FxHashMap<usize, Register>,
}

impl Tape {
    pub fn new(graph: &Graph, pass: &Pass) -> Tape {
        let mut builder = Builder::default();
        let roots = builder.compile(graph, &pass.roots(), None).into_iter();
        let mut words: Vec<Register> = roots.map(|slot| builder.read(slot, Stage::Pixel, &mut Vec::new())).collect();
        let watched = words.split_off(pass.words.len());
        Tape { words, watched, ..builder.tape }
    }
}

impl Builder {
    fn emit(&mut self, stage: Stage, routine: Routine, arguments: Vec<Register>, results: Vec<Register>) {
        self.tape.stages[stage as usize].push(Instruction { routine, arguments, results });
    }

    fn allocate(&mut self, stage: Stage) -> Register {
        self.free[stage as usize].pop().unwrap_or_else(|| {
            let length = if matches!(stage, Stage::Row | Stage::Pixel) { ROWS } else { UNROLL };
            self.tape.vectors += length;
            Register { start: self.tape.vectors - length, length }
        })
    }

    fn tabulate(&mut self, register: Register) -> Register {
        let place = Register { start: self.tape.row_values, length: 1 };
        self.tape.row_values += 1;
        self.emit(Stage::Row, Routine::Tabulate, vec![register], vec![place]);
        place
    }

    /// The register from which `stage` can read a value. Any made for the purpose go in `spent`.
    fn read(&mut self, slot: Slot, stage: Stage, spent: &mut Vec<Register>) -> Register {
        if (slot.stage, stage) != (Stage::Row, Stage::Pixel) {
            return slot.register;
        }
        let place = self.tabulated.get(&slot.register.start).copied().unwrap_or_else(|| self.tabulate(slot.register));
        self.tabulated.insert(slot.register.start, place);
        let spread = self.allocate(stage);
        self.emit(stage, Routine::Spread, vec![place], vec![spread]);
        spent.push(spread);
        spread
    }

    /// Emits the instructions for `roots`. In a loop's body, `inside` gives the loop's stage and
    /// the registers of its parameters.
    fn compile(&mut self, graph: &Graph, roots: &[Id], inside: Option<(Stage, &[Register])>) -> Vec<Slot> {
        let (tasks, roots) = lower(graph, roots, inside.map(|inside| inside.0));
        let mut last_reads = last_reads(&tasks, &roots);
        let mut slots: FxHashMap<Id, Slot> = FxHashMap::default();
        for (position, task) in tasks.iter().enumerate() {
            let arguments: Vec<Slot> = task.operands.iter().map(|id| slots[id]).collect();
            let is_last = |id: &&Id| last_reads.get(id) == Some(&position) && last_reads.remove(id).is_some();
            let mut spent: Vec<Register> = task.operands.iter().filter(is_last).map(|id| slots[id].register).collect();
            let registers = match (&task.action, inside) {
                (Action::Parameter(index), Some((_, parameters))) => vec![parameters[*index]],
                _ => self.task(task, &arguments, &mut spent),
            };
            for (result, register) in task.results.iter().zip(registers) {
                match result {
                    Some(id) => drop(slots.insert(*id, Slot { register, stage: task.stage })),
                    None => spent.push(register),
                }
            }
            self.free[task.stage as usize].extend(spent);
        }
        roots.iter().map(|id| slots[id]).collect()
    }

    /// Emits one task and returns the registers of its results. `spent` holds those that it reads last.
    fn task(&mut self, task: &Task, arguments: &[Slot], spent: &mut Vec<Register>) -> Vec<Register> {
        let stage = task.stage;
        let (routine, registers) = match &task.action {
            Action::Kernel(kernel) if fits_grid(*kernel, arguments) => {
                (Some(Routine::Kernel(*kernel, Entry::Grid)), self.grid_arguments(*kernel, arguments, spent))
            }
            action => {
                let routine = match action {
                    Action::Constant(bits) => Some(Routine::Constant(*bits)),
                    Action::Input(input) => Some(Routine::Input(*input)),
                    Action::Arithmetic(arithmetic) => Some(Routine::Arithmetic(*arithmetic)),
                    Action::Kernel(kernel) => Some(Routine::Kernel(*kernel, Entry::Whole)),
                    Action::Texel(image) => Some(Routine::Texel(*image)),
                    Action::Repeat(_) | Action::Parameter(_) => None,
                };
                (routine, arguments.iter().map(|&slot| self.read(slot, stage, spent)).collect())
            }
        };
        // A routine reads each row before it writes it, so it can work in place and keep the cache warm.
        if routine.is_some() {
            self.free[stage as usize].append(spent);
        }
        let results: Vec<Register> = task.results.iter().map(|_| self.allocate(stage)).collect();
        match (routine, &task.action) {
            (Some(routine), _) => self.emit(stage, routine, registers, results.clone()),
            (None, Action::Repeat(body)) => self.repeat(body, stage, registers, &results),
            (None, action) => unreachable!("{action:?} stands only in a loop"),
        }
        results
    }

    /// Emits a kernel's `Rows` entry, and returns the arguments of its `Grid` entry.
    fn grid_arguments(&mut self, kernel: usize, arguments: &[Slot], spent: &mut Vec<Register>) -> Vec<Register> {
        let own: Vec<Register> = arguments.iter().map(|slot| slot.register).collect();
        let handed: Vec<Register> =
            (0..KERNELS[kernel].row_values.unwrap_or(0)).map(|_| self.allocate(Stage::Row)).collect();
        self.emit(Stage::Row, Routine::Kernel(kernel, Entry::Rows), own.clone(), handed.clone());
        let mut registers = own;
        if KERNELS[kernel].accumulates {
            registers[arguments.len() - 1] = self.read(arguments[arguments.len() - 1], Stage::Pixel, spent);
        }
        registers.extend(handed.iter().map(|&register| self.tabulate(register)));
        self.free[Stage::Row as usize].extend(handed);
        registers
    }

    /// A rolled loop, which carries its values in `carried`.
    fn repeat(&mut self, body: &Body, stage: Stage, mut parameters: Vec<Register>, carried: &[Register]) {
        for (parameter, &carried) in parameters.iter_mut().zip(carried) {
            self.emit(stage, Routine::Copy, vec![std::mem::replace(parameter, carried)], vec![carried]);
        }
        let first = self.tape.stages[stage as usize].len();
        let results = self.compile(&body.graph, &body.results, Some((stage, &parameters)));
        let mut moves = Vec::new();
        for (result, &target) in results.iter().zip(carried).filter(|(result, target)| result.register != **target) {
            // Where two values swap, the first copy would overwrite the source of the second.
            let mut source = result.register;
            if carried.contains(&source) {
                source = self.allocate(stage);
                self.emit(stage, Routine::Copy, vec![result.register], vec![source]);
            }
            moves.push((source, target));
        }
        moves.into_iter().for_each(|(source, target)| self.emit(stage, Routine::Copy, vec![source], vec![target]));
        let instructions = self.tape.stages[stage as usize].split_off(first);
        self.emit(stage, Routine::Repeat(body.repeat.unwrap_or(1), instructions), Vec::new(), Vec::new());
    }
}

/// Whether a kernel's first argument depends on the column alone, its second on the row alone, and
/// the others on neither. The total that it adds to may be anything.
fn fits_grid(kernel: usize, arguments: &[Slot]) -> bool {
    let own = &arguments[..arguments.len() - usize::from(KERNELS[kernel].accumulates)];
    let wanted = [Stage::Column, Stage::Row].into_iter().chain(std::iter::repeat(Stage::Uniform));
    KERNELS[kernel].row_values.is_some() && own.iter().zip(wanted).all(|(slot, stage)| slot.stage == stage)
}

/// The task after which each temporary's register is free. Roots, a loop's parameters and values
/// that a later stage reads are kept for good.
fn last_reads(tasks: &[Task], roots: &[Id]) -> FxHashMap<Id, usize> {
    let mut temporaries: FxHashMap<Id, (Stage, usize)> = FxHashMap::default();
    for (position, task) in tasks.iter().enumerate() {
        for id in &task.operands {
            match temporaries.get_mut(id) {
                Some((stage, last)) if *stage == task.stage => *last = position,
                _ => drop(temporaries.remove(id)),
            }
        }
        if !matches!(task.action, Action::Parameter(_)) {
            temporaries.extend(task.results.iter().flatten().map(|&id| (id, (task.stage, position))));
        }
    }
    for root in roots {
        temporaries.remove(root);
    }
    temporaries.into_iter().map(|(id, (_, last))| (id, last)).collect()
}
