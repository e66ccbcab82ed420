//! The greatest value within a disc.
//!
//! A disc is a stack of chords. Going out from the middle, the rows so far are widened by as much as the next chord
//! is shorter, and then joined by that chord's rows, so a pixel costs a few operations for each chord.

use std::borrow::Cow;

use rayon::prelude::*;

use super::plane::{Plane, merge_shifted};
use super::raster::{Axis, Raster};

/// A disc with a radius of more rows than this has thicker chords, which move its outline by about 1%.
const THIN_CHORDS: f64 = 96.0;
/// In pixels. Their centres alone would make a disc that is a little small.
const ALLOWANCE: f64 = 0.3;

/// `radius` is in units of `p`.
pub fn disc(plane: Cow<Plane>, [columns, rows]: Raster, radius: f64) -> Plane {
    let whole = (columns.step * columns.count as f64).hypot(rows.step * rows.count as f64);
    let [wide, tall] = [columns, rows].map(|axis| radius.max(0.0).min(whole) / axis.step + ALLOWANCE);
    let thickness = (tall / THIN_CHORDS) as isize;
    let thick = strides(thickness).fold(plane, |plane, stride| Cow::Owned(with_neighbours(&plane, rows, stride)));
    let outermost = tall as isize - thickness;
    let heights = (0..outermost).step_by(2 * thickness as usize + 1).chain([outermost]);
    let half_width = |height: isize| (wide * (1.0 - (height as f64 / tall).powi(2)).sqrt()) as isize;
    let chords: Vec<(isize, isize)> = heights.map(|height| (height, half_width(height))).collect();

    let mut dilated = Plane::new(columns.count, rows.count);
    dilated.rows_mut().for_each_init(Vec::new, |before, (row, greatest)| {
        greatest.fill(f32::NEG_INFINITY);
        for (index, &(height, half_width)) in chords.iter().enumerate() {
            for other in [row as isize - height, row as isize + height] {
                merge_shifted(greatest, thick.row(rows.fold(other)), 0, columns, greater);
            }
            for stride in strides(half_width - chords.get(index + 1).map_or(0, |next| next.1)) {
                (*greatest).clone_into(before);
                merge_shifted(greatest, before, -stride, columns, greater);
                merge_shifted(greatest, before, stride, columns, greater);
            }
        }
    });
    dilated
}

/// Unlike `max`, one instruction.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// Steps that reach `total` to either side and leave no gap, if each takes in both its neighbours.
fn strides(total: isize) -> impl Iterator<Item = isize> {
    let mut reached = 0;
    std::iter::from_fn(move || {
        let stride = (2 * reached + 1).min(total - reached);
        reached += stride;
        (stride > 0).then_some(stride)
    })
}

fn with_neighbours(plane: &Plane, rows: Axis, stride: isize) -> Plane {
    let mut result = Plane::new(plane.width, rows.count);
    result.rows_mut().for_each(|(row, line)| {
        let [above, here, below] = [-stride, 0, stride].map(|offset| plane.row(rows.fold(row as isize + offset)));
        for (((greatest, above), here), below) in line.iter_mut().zip(above).zip(here).zip(below) {
            *greatest = greater(greater(*above, *here), *below);
        }
    });
    result
}
