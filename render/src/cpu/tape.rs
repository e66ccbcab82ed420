//! Compiles a pass into instructions, each in the slowest stage at which its value can change.
//!
//! Staging moves operations and never reorders them.

use rustc_hash::FxHashMap;
use texloom_codegen::{Arithmetic, Step, fuse};
use texloom_lang::graph::{Body, Graph, Id, Input, Kind, Node, Uses};

use super::ROWS;
use super::kernel::{Entry, Register, UNROLL};
use super::kernels::KERNELS;
use crate::passes::Pass;

/// How often an instruction runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Its place in the row table, once it has one.
    tabulated: Option<Register>,
}

#[derive(Default)]
struct Builder {
    tape: Tape,
    /// Registers that each stage may reuse. One that a later stage reads never gets here.
    free: [Vec<Register>; 4],
}

impl Tape {
    pub fn new(graph: &Graph, pass: &Pass) -> Tape {
        let mut builder = Builder::default();
        let roots = builder.compile(graph, &pass.roots(), None);
        let mut roots: Vec<Register> =
            roots.into_iter().map(|mut slot| builder.read(&mut slot, Stage::Pixel, &mut Vec::new())).collect();
        builder.tape.watched = roots.split_off(pass.words.len());
        Tape { words: roots, ..builder.tape }
    }
}

fn kernel_of(body: &Body) -> Option<usize> {
    KERNELS.iter().position(|kernel| kernel.fingerprint == body.fingerprint)
}

/// The same roots, with each call that has no generated kernel written out. Images are left
/// behind, and the map gives the id that each had.
fn open_calls(graph: &Graph, roots: &[Id]) -> (Graph, Vec<Id>, FxHashMap<Id, Id>) {
    let mut opened = Graph::default();
    let mut results: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
    let mut images = FxHashMap::default();
    let roots = opened.import(
        graph,
        roots,
        |id| graph[id].kind != Kind::Image,
        |opened: &mut Graph, id, node: &Node| match &node.kind {
            Kind::Call(body) if body.repeat.is_none() && kernel_of(body).is_none() => {
                results.insert(id, opened.inline(body, &node.operands));
                Some(node.operands[0])
            }
            Kind::Pick(index) => results.get(&graph[id].operands[0]).map(|results| results[*index as usize]),
            Kind::Image => {
                // Any leaf that is distinct and never folds will do in its place.
                let stand_in = opened.node(Kind::Local { depth: 0, index: id.index() as u32 }, node.ty, &[]);
                let image = opened.node(Kind::Image, node.ty, &[stand_in]);
                images.insert(image, id);
                Some(image)
            }
            _ => None,
        },
    );
    (opened, roots, images)
}

impl Builder {
    fn emit(&mut self, stage: Stage, routine: Routine, arguments: Vec<Register>, results: Vec<Register>) {
        self.tape.stages[stage as usize].push(Instruction { routine, arguments, results });
    }

    fn allocate(&mut self, stage: Stage) -> Slot {
        let register = self.free[stage as usize].pop().unwrap_or_else(|| {
            let length = if matches!(stage, Stage::Row | Stage::Pixel) { ROWS } else { UNROLL };
            self.tape.vectors += length;
            Register { start: self.tape.vectors - length, length }
        });
        Slot { register, stage, tabulated: None }
    }

    fn tabulate(&mut self, register: Register) -> Register {
        let place = Register { start: self.tape.row_values, length: 1 };
        self.tape.row_values += 1;
        self.emit(Stage::Row, Routine::Tabulate, vec![register], vec![place]);
        place
    }

    /// The register from which `stage` can read a value. Any made for the purpose go in `spent`.
    fn read(&mut self, slot: &mut Slot, stage: Stage, spent: &mut Vec<Register>) -> Register {
        if (slot.stage, stage) != (Stage::Row, Stage::Pixel) {
            return slot.register;
        }
        let place = *slot.tabulated.get_or_insert_with(|| self.tabulate(slot.register));
        let spread = self.allocate(stage).register;
        self.emit(stage, Routine::Spread, vec![place], vec![spread]);
        spent.push(spread);
        spread
    }

    /// Emits the instructions for `roots`. In a loop's body, `inside` gives the loop's stage and
    /// the registers of its parameters.
    fn compile(&mut self, graph: &Graph, roots: &[Id], inside: Option<(Stage, &[Register])>) -> Vec<Slot> {
        let (graph, roots, images) = open_calls(graph, roots);
        let stage_of = |id: Id| match (inside, graph.uses(id).any(Uses::X), graph.uses(id).any(Uses::Y)) {
            (Some((stage, _)), ..) if graph.uses(id).any(Uses::LOCAL) => stage,
            (_, false, false) => Stage::Uniform,
            (_, false, true) => Stage::Row,
            (_, true, false) => Stage::Column,
            (_, true, true) => Stage::Pixel,
        };
        let mut steps = fuse(&graph, &roots, stage_of);
        // A call defines all its results at once, so each `Pick` becomes one of its results.
        let mut picks: FxHashMap<(Id, u32), Id> = FxHashMap::default();
        steps.retain(|step| match graph[step.id].kind {
            Kind::Pick(index) => picks.insert((step.operands[0], index), step.id).is_some(),
            _ => graph[step.id].kind != Kind::Image,
        });
        let last_reads = last_reads(&graph, &steps, &roots, stage_of);

        let mut slots: FxHashMap<Id, Slot> = FxHashMap::default();
        for (position, step) in steps.iter().enumerate() {
            let stage = stage_of(step.id);
            let operands = step.operands.iter().filter(|id| !images.contains_key(id));
            let mut arguments: Vec<Slot> = operands.clone().map(|id| slots[id]).collect();
            let mut spent: Vec<Register> = Vec::new();
            for id in operands.clone().filter(|id| last_reads.get(id) == Some(&Some(position))) {
                spent.extend(Some(slots[id].register).filter(|register| !spent.contains(register)));
            }
            let routine = match (&graph[step.id].kind, step.arithmetic, inside) {
                (Kind::Local { index, .. }, _, Some((_, parameters))) => {
                    slots.insert(step.id, Slot { register: parameters[*index as usize], stage, tabulated: None });
                    continue;
                }
                (Kind::Call(body), ..) => {
                    for (index, result) in (0..).zip(self.call(body, stage, &mut arguments, &mut spent)) {
                        match picks.get(&(step.id, index)) {
                            Some(&pick) => drop(slots.insert(pick, result)),
                            None => spent.push(result.register),
                        }
                    }
                    None
                }
                (_, Some(arithmetic), _) => Some(Routine::Arithmetic(arithmetic)),
                (Kind::Const(bits), ..) => Some(Routine::Constant(*bits)),
                (Kind::Input(input), ..) => Some(Routine::Input(*input)),
                (Kind::Texel, ..) => Some(Routine::Texel(images[&step.operands[0]])),
                (other, ..) => unreachable!("a plan holds no {other:?}"),
            };
            let registers: Vec<Register> = arguments
                .iter_mut()
                .filter(|_| routine.is_some())
                .map(|slot| self.read(slot, stage, &mut spent))
                .collect();
            slots.extend(operands.copied().zip(arguments));
            // Freeing first lets an instruction work in place, which keeps the cache warm.
            self.free[stage as usize].extend(spent);
            if let Some(routine) = routine {
                let result = self.allocate(stage);
                self.emit(stage, routine, registers, vec![result.register]);
                slots.insert(step.id, result);
            }
        }
        roots.iter().map(|id| slots[id]).collect()
    }

    fn call(&mut self, body: &Body, stage: Stage, arguments: &mut [Slot], spent: &mut Vec<Register>) -> Vec<Slot> {
        let results: Vec<Slot> = body.results.iter().map(|_| self.allocate(stage)).collect();
        let outputs: Vec<Register> = results.iter().map(|slot| slot.register).collect();
        let is_grid = stage == Stage::Pixel
            && arguments
                .iter()
                .zip([Stage::Column, Stage::Row].into_iter().chain(std::iter::repeat(Stage::Uniform)))
                .all(|(slot, stage)| slot.stage == stage);
        let kernel = kernel_of(body);
        if let Some((kernel, row_values)) =
            kernel.and_then(|kernel| Some((kernel, KERNELS[kernel].row_values.filter(|_| is_grid)?)))
        {
            let mut registers: Vec<Register> = arguments.iter().map(|slot| slot.register).collect();
            let handed: Vec<Register> = (0..row_values).map(|_| self.allocate(Stage::Row).register).collect();
            self.emit(Stage::Row, Routine::Kernel(kernel, Entry::Rows), registers.clone(), handed.clone());
            registers.extend(handed.iter().map(|&register| self.tabulate(register)));
            self.free[Stage::Row as usize].extend(handed);
            self.emit(stage, Routine::Kernel(kernel, Entry::Grid), registers, outputs);
            return results;
        }
        let registers: Vec<Register> = arguments.iter_mut().map(|slot| self.read(slot, stage, spent)).collect();
        match kernel {
            Some(kernel) => self.emit(stage, Routine::Kernel(kernel, Entry::Whole), registers, outputs),
            None => self.repeat(body, stage, registers, &outputs),
        }
        results
    }

    /// A rolled loop, which carries its values in `carried`.
    fn repeat(&mut self, body: &Body, stage: Stage, mut parameters: Vec<Register>, carried: &[Register]) {
        for (parameter, &carried) in parameters.iter_mut().zip(carried) {
            self.emit(stage, Routine::Copy, vec![std::mem::replace(parameter, carried)], vec![carried]);
        }
        let first = self.tape.stages[stage as usize].len();
        // Nothing made before the loop's end may take a register that its start still needs.
        let outer_free = std::mem::take(&mut self.free[stage as usize]);
        let results = self.compile(&body.graph, &body.results, Some((stage, &parameters)));
        let mut moves = Vec::new();
        for (result, &target) in results.iter().zip(carried).filter(|(result, target)| result.register != **target) {
            // In `a, b = b, a` the first copy would overwrite the source of the second.
            let mut source = result.register;
            if carried.contains(&source) {
                source = self.allocate(stage).register;
                self.emit(stage, Routine::Copy, vec![result.register], vec![source]);
            }
            moves.push((source, target));
        }
        moves.into_iter().for_each(|(source, target)| self.emit(stage, Routine::Copy, vec![source], vec![target]));
        self.free[stage as usize] = outer_free;
        let instructions = self.tape.stages[stage as usize].split_off(first);
        self.emit(stage, Routine::Repeat(body.repeat.unwrap_or(1), instructions), Vec::new(), Vec::new());
    }
}

/// For each value, the step after which its register is free; `None` if that is never.
fn last_reads(
    graph: &Graph,
    steps: &[Step],
    roots: &[Id],
    stage_of: impl Fn(Id) -> Stage,
) -> FxHashMap<Id, Option<usize>> {
    let mut last: FxHashMap<Id, Option<usize>> = roots.iter().map(|&root| (root, None)).collect();
    for (position, step) in steps.iter().enumerate() {
        for &id in &step.operands {
            // A constant is set once, outside any loop that reads it.
            let is_temporary =
                stage_of(id) == stage_of(step.id) && !matches!(graph[id].kind, Kind::Local { .. } | Kind::Const(_));
            let read = last.entry(id).or_insert(Some(position));
            *read = read.and(is_temporary.then_some(position));
        }
    }
    last
}
