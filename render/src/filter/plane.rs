//! One channel of an image in the host's memory, and the loops over its rows that filters share.

use rayon::prelude::*;

use super::memory::Floats;
use super::raster::Axis;
use crate::host::vectorized;

/// The rows that are handled together: enough to reuse what is read, and few enough to stay in the cache.
const BAND: usize = 16;

/// Floats, with the top row first.
#[derive(Clone, Debug)]
pub struct Plane {
    pub width: usize,
    /// From one row to the next.
    pub stride: usize,
    pub values: Floats,
}

/// One term of a weighted sum of rows: the row `from`, read `shift` columns to the right.
#[derive(Clone, Copy)]
pub struct Tap {
    pub from: usize,
    pub shift: isize,
    pub weight: f32,
}

impl Plane {
    pub fn new(width: usize, height: usize) -> Plane {
        let stride = Plane::stride(width);
        Plane { width, stride, values: Floats::new(stride * height) }
    }

    /// Never a large power of two, or the pixels of a column would evict each other from the cache.
    pub fn stride(width: usize) -> usize {
        width + if width.is_multiple_of(256) { 16 } else { 0 }
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.stride
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.stride..][..self.width]
    }

    /// The rows, for any thread.
    pub fn rows(&self) -> impl IndexedParallelIterator<Item = &[f32]> {
        self.values.par_chunks(self.stride).map(|row| &row[..self.width])
    }

    /// Each row and its number, for any thread.
    pub fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = (usize, &mut [f32])> {
        let width = self.width;
        self.values.par_chunks_mut(self.stride).map(move |row| &mut row[..width]).enumerate()
    }

    pub fn transposed(&self) -> Plane {
        let height = self.height();
        let mut turned = Plane::new(height, self.width);
        let stride = turned.stride;
        turned.values.par_chunks_mut(BAND * stride).enumerate().for_each(|(band, rows)| {
            let columns = rows.len() / stride;
            // A square at a time, since the lines of a whole column would evict each other.
            let mut square = [[0.0; BAND]; BAND];
            for top in (0..height).step_by(BAND) {
                let tall = BAND.min(height - top);
                for y in 0..tall {
                    let line = &self.row(top + y)[band * BAND..][..columns];
                    square.iter_mut().zip(line).for_each(|(column, value)| column[y] = *value);
                }
                for (row, column) in rows.chunks_exact_mut(stride).zip(&square) {
                    row[top..top + tall].copy_from_slice(&column[..tall]);
                }
            }
        });
        turned
    }

    /// Makes each row the sum of its `taps` of `source`, whose columns are `across`.
    pub fn sum_rows(&mut self, source: &Plane, across: Axis, taps: impl Fn(usize) -> Vec<Tap> + Sync) {
        let (width, stride) = (self.width, self.stride);
        let band = BAND.min(self.height().div_ceil(rayon::current_num_threads()));
        self.values.par_chunks_mut(band * stride).enumerate().for_each(|(index, rows)| {
            let of_row = |row: usize| taps(index * band + row).into_iter().map(move |tap| (row, tap));
            let mut terms: Vec<(usize, Tap)> = (0..rows.len() / stride).flat_map(of_row).collect();
            // Each source row is then fetched once for the band.
            terms.sort_by_key(|(_, tap)| tap.from);
            rows.fill(0.0);
            for (row, Tap { from, shift, weight }) in terms {
                let target = &mut rows[row * stride..][..width];
                merge_shifted(target, source.row(from), shift, across, |sum, value| sum + weight * value);
            }
        });
    }
}

/// Merges into each of `target` the value of `source` that is `shift` further on.
pub fn merge_shifted(target: &mut [f32], source: &[f32], shift: isize, axis: Axis, merge: impl Fn(f32, f32) -> f32) {
    let count = source.len() as isize;
    let mut done = 0;
    while done < target.len() {
        let (lap, at) = ((done as isize + shift).div_euclid(count), (done as isize + shift).rem_euclid(count) as usize);
        let length = (source.len() - at).min(target.len() - done);
        let part = &mut target[done..done + length];
        if axis.wraps() || lap % 2 == 0 {
            vectorized(
                #[inline(always)]
                || part.iter_mut().zip(&source[at..]).for_each(|(old, new)| *old = merge(*old, *new)),
            );
        } else {
            let backwards = source[..source.len() - at].iter().rev();
            part.iter_mut().zip(backwards).for_each(|(old, new)| *old = merge(*old, *new));
        }
        done += length;
    }
}
