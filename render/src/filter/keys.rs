//! Gives each cell of a flood fill a number that is the same at every size and in every region.
//!
//! Pixels cannot name a cell, since they move with the size. So ever finer lattices are laid on the plane of `p`, and
//! a cell is named after the first of their points that falls in it.

use rayon::prelude::*;

use super::cells::Cells;
use super::outline::is_inside;
use super::raster::Axis;

/// Irrational, so that no lattice lies along the borders of a regular pattern.
const OFFSETS: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];

/// A whole number from 1 to 2^24 for each cell.
pub fn of(cells: &Cells) -> Vec<f32> {
    let [columns, rows] = cells.raster;
    let flip = |row: f64| rows.count as f64 - 1.0 - row;
    let name = |(cell, bounds): (usize, &[[i64; 2]; 2])| {
        let [across, down] = bounds.map(|ends| ends.map(|end| end as f64));
        let on_lattice = |(level, spacing): (i64, f64)| {
            let xs = points(columns, across, spacing, level as f64 * OFFSETS[0]);
            let ys = points(rows, [flip(down[1]), flip(down[0])], spacing, level as f64 * OFFSETS[1]);
            let mut all = ys.flat_map(|y| xs.clone().map(move |x| (x, y)));
            all.find(|(x, y)| between_pixels(cells, x.1, flip(y.1)) == Some(cell)).map(|(x, y)| [level, x.0, y.0])
        };
        let levels = (1..).zip(std::iter::successors(Some(1.0), |spacing| Some(spacing / 2.0)));
        let mut levels = levels.take_while(|(_, spacing)| *spacing > columns.step.max(rows.step));
        // A speck may slip through them all.
        key(levels.find_map(on_lattice).unwrap_or([0, cell as i64, 0]))
    };
    cells.bounds.par_iter().enumerate().map(name).collect()
}

/// The number and the pixel of each point of a lattice that is near the pixels from `low` to `high`.
fn points(axis: Axis, [low, high]: [f64; 2], spacing: f64, offset: f64) -> impl Iterator<Item = (i64, f64)> + Clone {
    let period = axis.step * axis.count as f64;
    let [low, high] = [axis.position(low - 1.0), axis.position(high + 1.0)];
    let parts = match [low, high].map(|end| end.rem_euclid(period)) {
        _ if !axis.wraps() => [[low, high], [0.0; 2]],
        _ if high - low >= period => [[0.0, period], [0.0; 2]],
        [low, high] if low <= high => [[low, high], [0.0; 2]],
        [low, high] => [[0.0, high], [low, period]],
    };
    let index = move |position: f64| (position / spacing - offset).ceil() as i64;
    let indices = parts.into_iter().flat_map(move |[low, high]| index(low)..index(high));
    indices.map(move |index| (index, ((index as f64 + offset) * spacing - axis.first) / axis.step))
}

/// Blending finds the outline more exactly than the nearest pixel does, so fewer points change sides with the size.
fn between_pixels(cells: &Cells, x: f64, y: f64) -> Option<usize> {
    let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(right, down)| {
        let (column, row) = (x.floor() + right, y.floor() + down);
        let weight = ((1.0 - (x - column).abs()) * (1.0 - (y - row).abs())) as f32;
        (weight * cells.mask_at(column as isize, row as isize), column as isize, row as isize)
    });
    let is_inside = is_inside(corners.iter().map(|corner| corner.0).sum());
    let is_on_raster = |(axis, at): (Axis, f64)| axis.wraps() || (-0.5..axis.count as f64 - 0.5).contains(&at);
    let (_, column, row) = corners.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (is_inside && cells.raster.into_iter().zip([x, y]).all(is_on_raster)).then(|| cells.at(column, row))?
}

fn key(parts: [i64; 3]) -> f32 {
    let mixed = parts.iter().fold(0u64, |state, &part| {
        let product = (state ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ (product >> 29)
    });
    ((mixed.wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) + 1) as f32
}
