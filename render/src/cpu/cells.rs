//! Runs a kernel in three steps, so that it hashes once for each cell that a tile's rows pass through.
//!
//! `Keys` finds the rows that start a cell, `Cells` computes what is kept for each, and `Pixels` reads
//! that. None branches on the data, so each keeps the processor's pipelines full.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::kernel::{Call, Entry, GROUP};
use super::register::Shape;
use super::runs::{Starts, every_row};
use super::vector::{Lanes, Vector};
use super::{ROWS, kernels, ops};

/// About this many vectors are kept at a time, so that they stay in the first-level cache.
const KEPT_VECTORS: usize = 256;
/// Where cells are no more than this many rows high, `Whole` is faster.
const SHORT_CELL: usize = 2;
/// The cells of the next tiles are then taken to be short too, without looking.
const TILES_ON_TRUST: u8 = 5;

pub struct Cells<S: Simd> {
    starts: Cell<Starts>,
    kept: Vec<Cell<Lanes<S>>>,
}

impl<S: Simd> Cells<S> {
    /// With room for kernels that keep up to `kept` values for a cell.
    pub fn new(simd: S, kept: usize) -> Self {
        let vectors = if kept == 0 { 0 } else { KEPT_VECTORS + 2 * GROUP * kept };
        Cells { starts: Cell::new(0), kept: vec![Cell::new(Lanes::float(simd, 0.0)); vectors] }
    }
}

/// Every way gives the same bits. `trust` lasts from tile to tile.
#[inline(always)]
pub fn run<S: Simd>(index: usize, mut call: Call<S>, trust: &mut u8) {
    let (kernel, end) = (&kernels::KERNELS[index], call.rows.end.next_multiple_of(GROUP));
    call.rows.end = end;
    let Some(kept) = kernel.kept else { return kernels::run(index, Entry::Pixels, &call) };
    let mut later_settings = call.arguments[kernel.settings.clone()].iter().skip(1);
    let has_whole = kernel.has_whole && later_settings.all(|setting| setting.shape == Shape::Same);
    if *trust > 0 {
        *trust -= 1;
        return kernels::run(index, Entry::Whole, &call);
    }
    let mut starts = 1;
    for setting in kernel.settings.clone() {
        starts |= changes(&call, setting);
    }
    call.cells.starts.set(starts);
    kernels::run(index, Entry::Keys, &call);
    starts = call.cells.starts.get() & every_row(end);
    if has_whole && starts.count_ones() as usize * SHORT_CELL >= end {
        *trust = TILES_ON_TRUST;
        return kernels::run(index, Entry::Whole, &call);
    }
    while call.rows.start < end {
        let first = call.rows.start;
        let left = (starts >> first | 1) << first;
        let fits = |end: usize| (left & every_row(end)).count_ones() as usize * kept <= KEPT_VECTORS;
        call.rows.end = end;
        while call.rows.end > first + GROUP && !fits(call.rows.end) {
            call.rows.end = first + ((call.rows.end - first) / 2).next_multiple_of(GROUP);
        }
        call.cells.starts.set(left & every_row(call.rows.end));
        kernels::run(index, Entry::Cells, &call);
        kernels::run(index, Entry::Pixels, &call);
        call.rows.start = call.rows.end;
    }
}

/// The rows in which an argument may differ from the row above.
#[inline(always)]
fn changes<S: Simd>(call: &Call<S>, index: usize) -> Starts {
    match (call.arguments[index].shape, call.results[0].shape) {
        (Shape::Same, _) => 0,
        (Shape::Runs, Shape::Rows) => call.starts[call.arguments[index].start],
        _ => call.argument(index).changes(call.rows.end),
    }
}

/// Notes where cells start as `Keys` walks down the rows.
pub struct Borders<V: Vector, const N: usize> {
    keys: [V; N],
    starts: Starts,
}

impl<V: Vector, const N: usize> Borders<V, N> {
    /// A row is in a new cell if any lane of any key has changed.
    #[inline(always)]
    pub fn note(&mut self, row: usize, keys: [V; N]) {
        let mut changes = ops::bit_xor(keys[0], self.keys[0]);
        #[allow(clippy::needless_range_loop, reason = "iterators are not always inlined here")]
        for index in 1..N {
            changes = ops::bit_or(changes, ops::bit_xor(keys[index], self.keys[index]));
        }
        self.keys = keys;
        changes.write(
            row,
            #[inline(always)]
            |row, changes| self.starts |= Starts::from(changes.differs(changes.with(0.0))) << row,
        );
    }

    #[inline(always)]
    pub fn finish(self, call: &Call<V::Simd>) {
        call.cells.starts.update(|starts| starts | self.starts);
    }
}

/// The `N` values that are kept for each of a group of cells or rows.
pub struct Kept<'a, S: Simd, const N: usize>([&'a [Cell<Lanes<S>>; N]; GROUP]);

impl<S: Simd, const N: usize> Kept<'_, S, N> {
    #[inline(always)]
    pub fn get<V: Vector<Simd = S>>(&self, index: usize) -> V {
        V::read(
            0,
            #[inline(always)]
            |row| self.0[row][index].get(),
        )
    }

    #[inline(always)]
    pub fn set<V: Vector<Simd = S>>(&self, index: usize, value: V) {
        value.write(
            0,
            #[inline(always)]
            |row, lanes| self.0[row][index].set(lanes),
        );
    }
}

/// The cells of the rows that are being computed.
pub struct Chunk<'a, S: Simd, const N: usize> {
    starts: Starts,
    kept: &'a [[Cell<Lanes<S>>; N]],
}

impl<'a, S: Simd> Call<'a, S> {
    #[inline(always)]
    pub fn borders<V: Vector<Simd = S>, const N: usize>(&self) -> Borders<V, N> {
        Borders { keys: [V::bits(self.simd, 0); N], starts: 0 }
    }

    #[inline(always)]
    pub fn chunk<const N: usize>(&self) -> Chunk<'a, S, N> {
        Chunk { starts: self.cells.starts.get(), kept: self.cells.kept.as_chunks().0 }
    }
}

impl<'a, S: Simd, const N: usize> Chunk<'a, S, N> {
    /// The next one or two cells: the first row of each, and where to keep its values. A last odd one is repeated.
    #[inline(always)]
    pub fn take<V: Vector>(&mut self) -> Option<([usize; GROUP], Kept<'a, S, N>)> {
        let first = (self.starts != 0).then(|| self.starts.trailing_zeros() as usize)?;
        let later = self.starts & (self.starts - 1);
        let second = if later == 0 { first } else { later.trailing_zeros() as usize };
        self.starts = if V::ROWS == 1 { later } else { later & later.wrapping_sub(1) };
        let kept;
        (kept, self.kept) = self.kept.split_at(V::ROWS);
        Some(([first, second, first, first], Kept([&kept[0], &kept[V::ROWS - 1], &kept[0], &kept[0]])))
    }

    #[inline(always)]
    pub fn for_rows<V: Vector>(&self, first: usize) -> Kept<'a, S, N> {
        let cell = |row: usize| (self.starts << (ROWS - 1 - (first + row % V::ROWS) % ROWS)).count_ones() as usize - 1;
        Kept([&self.kept[cell(0)], &self.kept[cell(1)], &self.kept[cell(2)], &self.kept[cell(3)]])
    }
}
