//! Gives each cell of a flood fill a number that is the same at every size and in every region.
//!
//! Pixels cannot name a cell, since they move with the size. So ever finer lattices are laid on the plane of `p`, and
//! a cell is named after the first of their points that falls in it.

use super::cells::Cells;
use super::distance::is_inside;
use super::raster::Axis;

/// The first lattice has points this power of two apart.
const COARSEST: i32 = 16;
/// Irrational, so that no lattice lies along the borders of a regular pattern.
const OFFSETS: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];

/// A whole number from 1 to 2^24 for each cell.
pub fn of(cells: &Cells) -> Vec<f32> {
    let [columns, rows] = cells.raster;
    let (mut keys, mut unnamed) = (vec![0.0; cells.count()], cells.count());
    for level in 1.. {
        let spacing = 2f64.powi(COARSEST + 1 - level);
        // The last lattice has a point in every pixel.
        let is_last = spacing <= columns.step.min(rows.step);
        let [xs, ys] = [0, 1].map(|axis| points(cells.raster[axis], spacing, f64::from(level) * OFFSETS[axis]));
        for ((i, x), (j, y)) in ys.iter().flat_map(|y| xs.iter().map(move |x| (*x, *y))) {
            let (x, y) = (x, rows.count as f64 - 1.0 - y);
            let cell =
                if is_last { cells.at(x.round() as isize, y.round() as isize) } else { between_pixels(cells, x, y) };
            if let Some(cell) = cell.filter(|&cell| keys[cell] == 0.0) {
                keys[cell] = key([i64::from(level), i, j]);
                unnamed -= 1;
            }
        }
        if unnamed == 0 || is_last {
            break;
        }
    }
    keys
}

/// The number of each point of a lattice that lies on the axis, and its place in pixels.
fn points(axis: Axis, spacing: f64, offset: f64) -> Vec<(i64, f64)> {
    if spacing <= axis.step {
        return (0..axis.count).map(|pixel| (pixel as i64, pixel as f64)).collect();
    }
    let low = if axis.wraps() { 0.0 } else { axis.position(-0.5) };
    let [first, end] = [low, low + axis.step * axis.count as f64].map(|end| (end / spacing - offset).ceil() as i64);
    (first..end).map(|index| (index, ((index as f64 + offset) * spacing - axis.first) / axis.step)).collect()
}

/// Blending finds the outline more exactly than the nearest pixel does, so fewer points change sides with the size.
fn between_pixels(cells: &Cells, x: f64, y: f64) -> Option<usize> {
    let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(right, down)| {
        let (column, row) = (x.floor() + right, y.floor() + down);
        let weight = ((1.0 - (x - column).abs()) * (1.0 - (y - row).abs())) as f32;
        (weight * cells.mask_at(column as isize, row as isize), column as isize, row as isize)
    });
    let blended = corners.iter().map(|corner| corner.0).sum();
    let (_, column, row) = corners.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| is_inside(blended))?;
    cells.at(column, row)
}

fn key(parts: [i64; 3]) -> f32 {
    let mixed = parts.iter().fold(0u64, |state, &part| {
        let product = (state ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ (product >> 29)
    });
    ((mixed.wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) + 1) as f32
}
