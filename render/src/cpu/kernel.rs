//! What an instruction sees of the machine, and so what the generated kernels are written against.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::Simd;

use super::ROWS;
use super::cells::Cells;
use super::register::{Port, Register, RowValues, Shape};
use super::runs::{self, FIRST, IN_ORDER, Places, Starts};
use super::vector::{Lanes, Vector};

pub mod prelude {
    pub use fearless_simd::Simd;

    pub use super::super::ops::*;
    pub use super::super::prune::{Bounds, Live};
    pub use super::super::vector::{Four, Lanes, Two, Vector};
    pub use super::{Call, together};
}

/// The most rows that a kernel computes together.
pub const GROUP: usize = 4;

/// A generated kernel.
pub struct Kernel {
    /// That of the body which it computes.
    pub fingerprint: u64,
    /// The fingerprint of another body that it computes, if these of its arguments are 0.
    pub plain: Option<(u64, Range<usize>)>,
    /// Its arguments that are no coordinates, such as a seed.
    pub settings: Range<usize>,
    /// How many values its `Cells` entry keeps for its `Pixels` entry, if it has `Keys` and `Cells`.
    pub kept: Option<usize>,
    /// Whether it also has a `Whole` entry, which keeps nothing and lets only the first setting vary.
    pub has_whole: bool,
    /// How many values its `Rows` entry hands to its `Grid` entry, if it has those.
    pub row_values: Option<usize>,
    /// Whether it takes a weight and a total after its own arguments, and gives `result * weight + total`.
    pub accumulates: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Keys,
    Cells,
    Pixels,
    Whole,
    Rows,
    Grid,
}

/// Whether kernels are compiled for an instruction set. They are most of the build, and few x86
/// processors lack AVX2, so those interpret the library instead.
pub const fn has_kernels<S: Simd>() -> bool {
    Lanes::<S>::COUNT >= 8 || !cfg!(any(target_arch = "x86", target_arch = "x86_64"))
}

/// A run's rows, a `V` at a time. The last is repeated to fill one.
#[inline(always)]
pub fn together<V: Vector>(run: Range<usize>) -> impl Iterator<Item = [usize; GROUP]> {
    let (mut next, last) = (run.start, (run.end - 1) % ROWS);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let row = next;
            next += V::ROWS;
            (row <= last).then_some([row, last.min(row + 1), last.min(row + 2), last.min(row + 3)])
        },
    )
}

/// The operands of one instruction.
pub struct Call<'a, S: Simd> {
    pub simd: S,
    pub registers: &'a [Cell<Lanes<S>>],
    pub row_table: &'a [RowValues],
    pub cells: &'a Cells<S>,
    pub arguments: &'a [Register],
    /// For each argument that is stored by runs.
    pub places: &'a [Places],
    pub results: &'a [Register],
    /// By its first vector, the runs of each register that is stored by them.
    pub starts: &'a [Starts],
    /// The rows or runs to compute. Routines may go on to the end of a group or a strip.
    pub rows: Range<usize>,
}

impl<'a, S: Simd> Call<'a, S> {
    #[inline(always)]
    pub fn argument(&self, index: usize) -> Port<'a, S> {
        let register = self.arguments[index];
        let places = match register.shape {
            Shape::Same => &FIRST,
            Shape::Runs => &self.places[index],
            _ => &IN_ORDER,
        };
        Port::new(self.registers, register, places)
    }

    #[inline(always)]
    pub fn result(&self, index: usize) -> Port<'a, S> {
        Port::new(self.registers, self.results[index], &IN_ORDER)
    }

    #[inline(always)]
    pub fn row_values(&self, index: usize) -> &'a RowValues {
        &self.row_table[self.arguments[index].start]
    }

    /// The first row of each group of `rows`.
    #[inline(always)]
    pub fn groups(&self, rows: usize) -> impl Iterator<Item = usize> + use<S> {
        let end = self.rows.end.min(ROWS);
        (self.rows.start / rows..end.div_ceil(rows)).map(move |group| group * rows)
    }

    /// The runs of rows in which no key changes.
    #[inline(always)]
    pub fn runs<const N: usize>(&self, keys: [&RowValues; N]) -> impl Iterator<Item = Range<usize>> + use<S, N> {
        runs::each(keys.iter().fold(0, |starts, key| starts | key.starts), self.rows.end.clamp(1, ROWS))
    }
}
