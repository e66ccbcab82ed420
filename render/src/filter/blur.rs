//! Gaussian blurs whose cost does not grow with the radius.
//!
//! Two Gaussians in a row are a wider one. After the first, few rows are needed to hold what is left, so only
//! those are computed, and the second fills the rest in. Every weight is positive, so nothing rings.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;

use rayon::prelude::*;

use super::plane::{Plane, Tap, merge_shifted};
use super::raster::{Axis, Beyond, Raster};
use crate::host::vectorized;

/// A Gaussian is cut off this many standard deviations out, which loses 0.006% of its weight.
const CUT_OFF: f64 = 4.0;
/// The rows kept in one standard deviation. With this many, aliasing is as small as that loss.
const ROWS_IN_DEVIATION: f64 = 1.4;
/// Rows are blurred directly while that takes no more than this many products for each pixel of the result.
const MOST_PRODUCTS: f64 = 32.0;

/// How far a blur of this standard deviation reads.
pub fn reach(deviation: f64) -> f64 {
    deviation.abs() * CUT_OFF * SQRT_2
}

/// Blurs by standard deviations along x and y, in units of `p`.
pub fn gaussian(plane: Cow<Plane>, [columns, rows]: Raster, [wide, tall]: [f64; 2]) -> Plane {
    let (wide, rows) = (in_pixels(wide, columns), rows.reversed());
    down_columns(plane, [columns, rows], in_pixels(tall, rows), 0.0, |mut thinned| {
        if 2.0 * CUT_OFF * wide * thinned.height() as f64 <= MOST_PRODUCTS * rows.count as f64 {
            along_rows(&mut thinned, columns, wide);
            return thinned;
        }
        let across = Axis::of_pixels(thinned.height(), rows.beyond);
        let turned = Cow::Owned(thinned.transposed());
        drop(thinned);
        down_columns(turned, [across, columns], wide, 0.0, |same| same).transposed()
    })
}

/// Blurs along one direction only.
pub fn directional(plane: Cow<Plane>, [columns, rows]: Raster, deviation: f64, angle: f64) -> Plane {
    let rows = rows.reversed();
    let (right, down) = (angle.cos(), -angle.sin());
    let slant = (right / columns.step) / (down / rows.step);
    if slant.abs() <= 1.0 {
        return down_columns(plane, [columns, rows], in_pixels(deviation * down, rows), slant, |same| same);
    }
    let turned = Cow::Owned(plane.transposed());
    drop(plane);
    down_columns(turned, [rows, columns], in_pixels(deviation * right, columns), 1.0 / slant, |same| same).transposed()
}

/// Twice the length of the axis already gives its mean everywhere.
fn in_pixels(deviation: f64, axis: Axis) -> f64 {
    (deviation.abs() / axis.step).min(2.0 * axis.count as f64)
}

/// The whole positions near `center` with their weights, which add up to 1.
fn bell(center: f64, deviation: f64) -> Vec<(isize, f64)> {
    let reach = (CUT_OFF * deviation).max(1.0);
    let near = (center - reach).ceil() as isize..=(center + reach).floor() as isize;
    let weight = |at: isize| (-0.5 * ((at as f64 - center) / deviation.max(1e-9)).powi(2)).exp();
    let weights: Vec<(isize, f64)> = near.map(|at| (at, weight(at))).collect();
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights.into_iter().map(|(at, weight)| (at, weight / total)).collect()
}

/// Blurs along lines that go `slant` columns right for each row down. `between` is given the fewest rows.
fn down_columns(
    plane: Cow<Plane>,
    [across, down]: [Axis; 2],
    deviation: f64,
    slant: f64,
    between: impl FnOnce(Plane) -> Plane,
) -> Plane {
    // The rows of `axis`, which are `spacing` pixels apart, round the place `center` among them.
    let taps = |axis: Axis, spacing: f64, center: f64, deviation: f64| {
        let split = |(row, weight): (isize, f64)| {
            let shift = slant * spacing * (row as f64 - center);
            let tap = |shift: f64, share: f64| Tap {
                from: axis.fold(row),
                shift: shift as isize,
                weight: (weight * share) as f32,
            };
            [tap(shift.floor(), 1.0 - (shift - shift.floor())), tap(shift.floor() + 1.0, shift - shift.floor())]
        };
        bell(center, deviation / spacing).into_iter().flat_map(split).filter(|tap| tap.weight > 1e-9).collect()
    };
    let widest = deviation / ROWS_IN_DEVIATION;
    if widest < 2.0 {
        let mut blurred = Plane::new(across.count, down.count);
        blurred.sum_rows(&plane, across, |row| taps(down, 1.0, row as f64, deviation));
        return between(blurred);
    }
    let (kept, half) = (kept_rows(down, widest), deviation / SQRT_2);
    let mut thinned = Plane::new(across.count, kept.count);
    thinned.sum_rows(&plane, across, |row| taps(down, 1.0, kept.position(row as f64), half));
    let thinned = between(thinned);
    let mut blurred = match plane {
        Cow::Owned(spent) => spent,
        Cow::Borrowed(_) => Plane::new(across.count, down.count),
    };
    blurred.sum_rows(&thinned, across, |row| taps(kept, kept.step, (row as f64 - kept.first) / kept.step, half));
    blurred
}

/// Rows at most `widest` apart, in pixels of `down`.
fn kept_rows(down: Axis, widest: f64) -> Axis {
    if down.beyond == Beyond::Unneeded {
        // The same rows in every region, so that neighbouring regions round alike.
        let (step, origin) = (widest.floor(), (down.first / down.step + 0.25).floor());
        let count = (down.count as f64 / step) as usize + 2;
        return Axis { first: -origin.rem_euclid(step), step, count, ..down };
    }
    let count = (down.count as f64 / widest).ceil();
    let step = down.count as f64 / count;
    Axis { first: (step - 1.0) / 2.0, step, count: count as usize, ..down }
}

fn along_rows(plane: &mut Plane, columns: Axis, deviation: f64) {
    /// Sums for this many pixels stay in registers.
    const RUN: usize = 64;
    let weights: Vec<f32> = bell(0.0, deviation).into_iter().map(|(_, weight)| weight as f32).collect();
    let padded = || vec![0.0; columns.count.next_multiple_of(RUN) + weights.len()];
    plane.rows_mut().for_each_init(padded, |padded, (_, row)| {
        merge_shifted(padded, row, -(weights.len() as isize / 2), columns, |_, value| value);
        vectorized(
            #[inline(always)]
            || {
                for (index, run) in row.chunks_mut(RUN).enumerate() {
                    let mut sums = [0.0; RUN];
                    for (weight, values) in weights.iter().zip(padded[index * RUN..].array_windows::<RUN>()) {
                        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
                    }
                    run.copy_from_slice(&sums[..run.len()]);
                }
            },
        );
    });
}
