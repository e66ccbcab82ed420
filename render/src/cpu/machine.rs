//! Runs a tape's instructions on one tile's registers.

use std::cell::Cell;

use fearless_simd::prelude::*;
use texloom_lang::graph::Input;

use super::block::{POINTS_IN_A_ROW, Scene};
use super::cells::{self, Cells};
use super::chain::{self, STRIP};
use super::kernel::{Call, has_kernels};
use super::register::{Port, RowValues, Shape, WINDOW};
use super::routines::{self, fill};
use super::runs::{self, FIRST, IN_ORDER, PlaceCache, Places, Starts};
use super::sinks::Sinks;
use super::tape::{Instruction, Routine, Tape};
use super::task::Stage;
use super::vector::{Four, Lanes, Two, Vector};
use super::{ROWS, kernels, texel};

pub struct Machine<'a, S: Simd> {
    simd: S,
    scene: &'a Scene<'a>,
    tape: &'a Tape,
    registers: Vec<Cell<Lanes<S>>>,
    /// By its first vector, the runs of each register that is stored by them.
    starts: Vec<Starts>,
    /// For each argument of the instruction that is running.
    places: Vec<Places>,
    place_cache: PlaceCache,
    row_table: Vec<RowValues>,
    cells: Cells<S>,
    /// For each call of a kernel, what `cells::run` remembers.
    trust: Vec<u8>,
    pub sinks: Sinks<S>,
    /// The tile's first column and row.
    column: usize,
    row: usize,
}

impl<'a, S: Simd> Machine<'a, S> {
    pub fn new(simd: S, scene: &'a Scene<'a>, tape: &'a Tape) -> Self {
        let mut machine = Machine {
            simd,
            scene,
            tape,
            registers: vec![Cell::new(Lanes::float(simd, 0.0)); tape.vectors + WINDOW],
            starts: vec![1; tape.vectors],
            places: vec![FIRST; tape.most_arguments],
            place_cache: PlaceCache::EMPTY,
            row_table: vec![RowValues::ZERO; tape.row_values],
            cells: Cells::new(simd, tape.most_kept),
            trust: vec![0; tape.sites],
            sinks: Sinks::new(simd, tape.words, tape.watched),
            column: 0,
            row: usize::MAX,
        };
        machine.run(&tape.stages[Stage::Uniform as usize], 1);
        machine
    }

    /// Moves to the tiles whose top row is `row`.
    pub fn start_rows(&mut self, row: usize) {
        if std::mem::replace(&mut self.row, row) != row {
            self.run(&self.tape.stages[Stage::Row as usize], ROWS / Lanes::<S>::COUNT);
        }
    }

    /// Computes the first `rows` rows of the tile at `column`.
    pub fn tile(&mut self, column: usize, rows: usize) {
        self.column = column;
        self.run(&self.tape.stages[Stage::Column as usize], 1);
        self.run(&self.tape.stages[Stage::Pixel as usize], rows.next_multiple_of(STRIP));
    }

    /// Lines up an instruction's operands that are stored by runs, and returns how many vectors it computes.
    fn align(&mut self, Instruction { routine, arguments, results, .. }: &Instruction, rows: usize) -> usize {
        let by_runs = || arguments.iter().enumerate().filter(|(_, register)| register.shape == Shape::Runs);
        let finer = match results.first() {
            Some(result) if result.shape == Shape::Runs && !matches!(routine, Routine::Compact) => {
                by_runs().fold(1, |starts, (_, register)| starts | self.starts[register.start])
            }
            _ => runs::every_row(rows),
        };
        for (index, register) in by_runs() {
            self.places[index] = *self.place_cache.places(self.starts[register.start], finer);
        }
        results.iter().for_each(|result| self.starts[result.start] = finer);
        finer.count_ones() as usize
    }

    fn run(&mut self, instructions: &[Instruction], rows: usize) {
        for instruction in instructions {
            let Instruction { routine, arguments, results, reads_runs } = instruction;
            let count = if *reads_runs { self.align(instruction, rows) } else { rows };
            let call = Call {
                simd: self.simd,
                registers: &self.registers,
                row_table: &self.row_table,
                cells: &self.cells,
                arguments,
                places: &self.places,
                results,
                starts: &self.starts,
                rows: 0..count,
            };
            match routine {
                Routine::Chain(steps) => chain::run(steps, &call, &mut self.sinks),
                Routine::Function(function) if const { Lanes::<S>::ROOMY } => {
                    routines::function::<Four<S>>(*function, &call);
                }
                Routine::Function(function) if const { !Lanes::<S>::ROOMY } => {
                    routines::function::<Two<S>>(*function, &call)
                }
                Routine::Kernel(kernel, site) if const { has_kernels::<S>() } => self.simd.vectorize(
                    #[inline(always)]
                    || cells::run(*kernel, call, &mut self.trust[*site]),
                ),
                Routine::Entry(kernel, entry) if const { has_kernels::<S>() } => kernels::run(*kernel, *entry, &call),
                Routine::Compact => self.starts[results[0].start] = routines::compact(&call),
                Routine::Input(input) => self.input(*input, &call),
                Routine::Constant(bits) => fill(&call, |_, _| f32::from_bits(*bits)),
                Routine::Texel(image) => texel::read(&self.scene.images[image], &call),
                Routine::Tabulate => self.simd.vectorize(
                    #[inline(always)]
                    || self.row_table[results[0].start].tabulate(Port::new(&self.registers, arguments[0], &IN_ORDER)),
                ),
                Routine::Repeat(times, body) => (0..*times).for_each(|_| self.run(body, rows)),
                _ => unreachable!("{routine:?} is not compiled for this instruction set"),
            }
        }
    }

    fn input(&self, input: Input, call: &Call<S>) {
        let Scene { xs, ys, points, plan, .. } = self.scene;
        match input {
            Input::X | Input::Y if !points.is_empty() => fill(call, |row, lane| {
                let point = repeating_last(points, (self.row + row) * POINTS_IN_A_ROW + self.column + lane);
                point[usize::from(input == Input::Y)]
            }),
            Input::X => match xs.get(self.column..self.column + Lanes::<S>::COUNT) {
                Some(xs) => fill(call, |_, lane| xs[lane]),
                None => fill(call, |_, lane| repeating_last(xs, self.column + lane)),
            },
            Input::Y => fill(call, |vector, lane| repeating_last(ys, self.row + vector * Lanes::<S>::COUNT + lane)),
            _ => fill(call, |_, _| f32::from_bits(plan.value_of(input))),
        }
    }
}

/// Lanes beyond the picture repeat its edge, so they never show an extreme that it lacks.
#[inline(always)]
fn repeating_last<T: Copy>(coordinates: &[T], index: usize) -> T {
    coordinates[index.min(coordinates.len() - 1)]
}
