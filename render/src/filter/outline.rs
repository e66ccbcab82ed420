//! The outline of a mask: the points at which it crosses one half between two pixels.

use rayon::prelude::*;

use super::plane::Plane;
use super::raster::Raster;
use crate::host::vectorized;

/// Whether a pixel belongs to a mask.
#[inline(always)]
pub fn is_inside(mask: f32) -> bool {
    mask >= 0.5
}

/// Each point as a column and a row from the top.
pub fn points(mask: &Plane, [columns, rows]: Raster) -> Vec<[f32; 2]> {
    let of_row = |y: usize| {
        let (row, last, mut points) = (mask.row(y), mask.width - 1, Vec::new());
        let beyond = [row[columns.fold(last as isize + 1)]];
        crossings(row, &row[1..], |x, share| points.push([x + share, y as f32]));
        crossings(&row[last..], &beyond, |_, share| points.push([last as f32 + share, y as f32]));
        crossings(row, mask.row(rows.fold(y as isize + 1)), |x, share| points.push([x, y as f32 + share]));
        points
    };
    (0..rows.count).into_par_iter().map(of_row).collect::<Vec<_>>().concat()
}

/// Gives each place where `from` and `to` are on different sides, and how far from one to the other the outline is.
fn crossings(from: &[f32], to: &[f32], mut found: impl FnMut(f32, f32)) {
    const RUN: usize = u32::BITS as usize;
    let from = &from[..to.len()];
    let sides = |run: &[f32]| (0..).zip(run).fold(0u32, |bits, (at, mask)| bits | u32::from(is_inside(*mask)) << at);
    let mut report = |start: usize, mut differing: u32| {
        while differing != 0 {
            let at = start + differing.trailing_zeros() as usize;
            let share = (0.5 - from[at]) / (to[at] - from[at]);
            found(at as f32, if share.is_nan() { 0.5 } else { share });
            differing &= differing - 1;
        }
    };
    let ((from_runs, from_rest), (to_runs, to_rest)) = (from.as_chunks::<RUN>(), to.as_chunks::<RUN>());
    vectorized(
        #[inline(always)]
        || {
            for (index, (from, to)) in from_runs.iter().zip(to_runs).enumerate() {
                report(index * RUN, sides(from) ^ sides(to));
            }
        },
    );
    report(from_runs.len() * RUN, sides(from_rest) ^ sides(to_rest));
}
