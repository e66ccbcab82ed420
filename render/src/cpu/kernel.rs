//! What an instruction sees of the machine, and so what the generated kernels are written against.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::Simd;

use super::ROWS;
use super::ops::Lanes;

pub mod prelude {
    pub use fearless_simd::Simd;

    pub use super::super::ops::*;
    pub use super::Call;
}

/// Loops handle this many vectors at a time. A value that is the same in every row is stored this
/// many times over, so that they can read it like any other.
pub const UNROLL: usize = 4;

/// A generated kernel.
pub struct Kernel {
    /// That of the body which it computes.
    pub fingerprint: u64,
    /// How many values its `Rows` entry hands to its `Grid` entry, if it has those.
    pub row_values: Option<usize>,
    /// Whether it takes a weight and a total after its own arguments, and gives `result * weight + total`.
    pub accumulates: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Whole,
    Rows,
    Grid,
}

/// A value's place among the registers, or in the row table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub start: usize,
    /// `UNROLL` or `ROWS` vectors.
    pub length: usize,
}

/// One register, read or written by row.
#[derive(Clone, Copy)]
pub struct Port<'a, S: Simd> {
    vectors: &'a [Cell<Lanes<S>>; ROWS],
    mask: usize,
}

impl<'a, S: Simd> Port<'a, S> {
    #[inline(always)]
    pub fn new(registers: &'a [Cell<Lanes<S>>], register: Register) -> Self {
        let vectors = registers[register.start..].first_chunk().expect("the registers end in spare vectors");
        // The `%` shows the compiler that no index can be out of bounds.
        Port { vectors, mask: (register.length - 1) % ROWS }
    }

    #[inline(always)]
    pub fn get(self, row: usize) -> Lanes<S> {
        self.vectors[row & self.mask].get()
    }

    #[inline(always)]
    pub fn set(self, row: usize, value: Lanes<S>) {
        self.vectors[row % ROWS].set(value);
    }

    /// The `UNROLL` vectors from `row`, which is a multiple of that.
    #[inline(always)]
    pub fn group(&self, row: usize) -> &[Cell<Lanes<S>>] {
        &self.vectors[row & self.mask & (ROWS - UNROLL)..][..UNROLL]
    }
}

/// A value that depends on the row alone, for each row of a tile.
#[derive(Clone)]
pub struct RowValues {
    pub values: [f32; ROWS],
    /// A bit for each row whose successor has another value.
    changes: u128,
}

impl RowValues {
    #[inline(always)]
    pub fn new(values: [f32; ROWS]) -> RowValues {
        let differs = |pair: &[f32]| u128::from(pair[0].to_bits() != pair[1].to_bits());
        RowValues { changes: values.windows(2).rev().fold(0, |changes, pair| changes << 1 | differs(pair)), values }
    }
}

/// The operands of one instruction.
pub struct Call<'a, S: Simd> {
    pub simd: S,
    /// Has `ROWS` vectors to spare at its end.
    pub registers: &'a [Cell<Lanes<S>>],
    pub row_table: &'a [RowValues],
    pub arguments: &'a [Register],
    pub results: &'a [Register],
    /// How many vectors to compute: a multiple of `UNROLL`.
    pub count: usize,
}

impl<'a, S: Simd> Call<'a, S> {
    #[inline(always)]
    pub fn argument(&self, index: usize) -> Port<'a, S> {
        Port::new(self.registers, self.arguments[index])
    }

    #[inline(always)]
    pub fn result(&self, index: usize) -> Port<'a, S> {
        Port::new(self.registers, self.results[index])
    }

    #[inline(always)]
    pub fn row_values(&self, index: usize) -> &'a RowValues {
        &self.row_table[self.arguments[index].start]
    }

    #[inline(always)]
    pub fn rows(&self) -> Range<usize> {
        0..self.count.min(ROWS)
    }

    /// The rows from `first` on in which no key changes.
    #[inline(always)]
    pub fn run<const N: usize>(&self, first: usize, keys: [&RowValues; N]) -> Range<usize> {
        let changes = keys.iter().fold(0, |changes, key| changes | key.changes);
        first..(first + (changes >> first).trailing_zeros() as usize + 1).min(self.rows().end)
    }

    #[inline(always)]
    pub fn float(&self, value: f32) -> Lanes<S> {
        Lanes::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn bits(&self, bits: u32) -> Lanes<S> {
        self.float(f32::from_bits(bits))
    }
}
