//! Where values are kept while a tile is computed.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::ROWS;
use super::kernel::GROUP;
use super::runs::{Places, Starts, every_row};
use super::vector::{Lanes, Vector};

/// How a register holds its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One vector for them all.
    Same,
    /// A vector for each.
    Rows,
    /// A vector for each run of equal rows.
    Runs,
    /// A vector for each row of the strip that a chain is working on.
    Strip,
    /// A number for each, in the row table.
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// Its first vector, or its place in the row table.
    pub start: usize,
    pub shape: Shape,
}

/// No byte can index past this many vectors, and the registers end in as many spare ones.
pub const WINDOW: usize = 256;

/// One register, read or written by row.
#[derive(Clone, Copy)]
pub struct Port<'a, S: Simd> {
    vectors: &'a [Cell<Lanes<S>>; WINDOW],
    places: &'a Places,
}

impl<'a, S: Simd> Port<'a, S> {
    #[inline(always)]
    pub fn new(registers: &'a [Cell<Lanes<S>>], register: Register, places: &'a Places) -> Self {
        let vectors = registers[register.start..].first_chunk().expect("the registers end in spare vectors");
        Port { vectors, places }
    }

    #[inline(always)]
    pub fn row(self, row: usize) -> Lanes<S> {
        self.vectors[usize::from(self.places[row % ROWS])].get()
    }

    #[inline(always)]
    pub fn get<V: Vector<Simd = S>>(self, first: usize) -> V {
        let places = &self.places[first % ROWS / V::ROWS * V::ROWS..][..V::ROWS];
        V::read(
            0,
            #[inline(always)]
            |row| self.vectors[usize::from(places[row])].get(),
        )
    }

    /// A few rows, wherever they lie.
    #[inline(always)]
    pub fn pick<V: Vector<Simd = S>>(self, rows: [usize; GROUP]) -> V {
        V::read(
            0,
            #[inline(always)]
            |index| self.row(rows[index]),
        )
    }

    #[inline(always)]
    pub fn put<V: Vector<Simd = S>>(self, rows: [usize; GROUP], value: V) {
        value.write(
            0,
            #[inline(always)]
            |index, lanes| self.vectors[rows[index] % ROWS].set(lanes),
        );
    }

    /// Which of the first `rows` rows differ from the one above.
    #[inline(always)]
    pub fn changes(self, rows: usize) -> Starts {
        let (mut above, mut starts) = (self.row(0), 0);
        for row in 0..rows.min(ROWS) {
            starts |= Starts::from(self.row(row).differs(above)) << row;
            above = self.row(row);
        }
        starts
    }

    #[inline(always)]
    pub fn set<V: Vector<Simd = S>>(self, first: usize, value: V) {
        value.write(
            first % ROWS,
            #[inline(always)]
            |row, lanes| self.vectors[row].set(lanes),
        );
    }
}

/// A value that depends on the row alone, for each row of a tile.
#[derive(Clone)]
pub struct RowValues {
    pub values: [f32; ROWS],
    pub starts: Starts,
    /// A bit for each row that is greater than the one above.
    rises: u64,
}

impl RowValues {
    pub const ZERO: RowValues = RowValues { values: [0.0; ROWS], starts: 1, rises: 0 };

    /// The ends of a run that only rises or only falls. Any other is unbounded.
    #[inline(always)]
    pub fn bounds(&self, run: Range<usize>) -> [f32; 2] {
        let steps = every_row(run.end) & !every_row(run.start + 1);
        let [first, last] = [self.values[run.start], self.values[run.end - 1]];
        match self.rises & steps {
            0 => [last, first],
            rises if rises == steps => [first, last],
            _ => [f32::NEG_INFINITY, f32::INFINITY],
        }
    }

    /// A few rows, each in every lane.
    #[inline(always)]
    pub fn spread<V: Vector>(&self, simd: V::Simd, rows: [usize; GROUP]) -> V {
        V::read(
            0,
            #[inline(always)]
            |index| Lanes::float(simd, self.values[rows[index] % ROWS]),
        )
    }

    /// From a register whose lanes are rows.
    #[inline(always)]
    pub fn tabulate<S: Simd>(&mut self, source: Port<S>) {
        let mut previous = source.row(0).uints();
        (self.starts, self.rises) = (1, 0);
        for (vector, place) in self.values.chunks_exact_mut(Lanes::<S>::COUNT).enumerate() {
            let rows = source.row(vector);
            rows.0.store_slice(place);
            let above = S::u32s::from_fn(rows.simd(), |lane| match lane {
                0 => previous[Lanes::<S>::COUNT - 1],
                _ => rows.uints()[lane - 1],
            });
            self.starts |= rows.uints().simd_ne(above).to_bitmask() << (vector * Lanes::<S>::COUNT);
            self.rises |= rows.0.simd_gt(Lanes::<S>::of_uints(above).0).to_bitmask() << (vector * Lanes::<S>::COUNT);
            previous = rows.uints();
        }
    }
}
