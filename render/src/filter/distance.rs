//! The exact distance to the outline of a mask, negative inside it.
//!
//! The outline is where the mask crosses one half between two pixels, so it is known to a fraction of a pixel and the
//! distance has no stair-steps. The crossings in columns and those in rows are searched in turn. For one row, the
//! nearest crossing of each column gives a parabola, and the squared distance is the lower envelope of those.

use rayon::prelude::*;

use super::plane::{BAND, Plane, vectorized};
use super::raster::{Axis, Raster};

/// Whether a pixel belongs to a mask.
#[inline(always)]
pub fn is_inside(mask: f32) -> bool {
    mask >= 0.5
}

/// In units of `p`, and no further from zero than `limit`.
pub fn signed(mask: &Plane, [columns, rows]: Raster, limit: f64) -> Plane {
    let limit = limit.max(0.0).min(f64::from(f32::MAX).sqrt() / 2.0);
    let mut turned = Plane::new(rows.count, columns.count);
    search(&mut turned, &in_rows(mask, columns), [rows, columns], limit, |_, row, found| row.copy_from_slice(found));
    let mut distances = turned.transposed();
    drop(turned);
    search(&mut distances, &in_columns(mask, rows), [columns, rows], limit, |y, row, found| {
        vectorized(
            #[inline(always)]
            || {
                for ((squared, other), mask) in row.iter_mut().zip(found).zip(mask.row(y)) {
                    let distance = squared.min(*other).sqrt();
                    *squared = if is_inside(*mask) { -distance } else { distance };
                }
            },
        );
    });
    distances
}

/// Each place where `from` and `to` are on different sides, and how far from one to the other the outline is.
fn crossings(from: &[f32], to: &[f32]) -> Vec<(usize, f32)> {
    const RUN: usize = 64;
    let differ = |(a, b): (&f32, &f32)| is_inside(*a) != is_inside(*b);
    let mut found = Vec::new();
    vectorized(
        #[inline(always)]
        || {
            for (run, (from, to)) in from.chunks(RUN).zip(to.chunks(RUN)).enumerate() {
                if from.iter().zip(to).fold(false, |any, pair| any | differ(pair)) {
                    for (at, (a, b)) in from.iter().zip(to).enumerate().filter(|(_, pair)| differ(*pair)) {
                        let share = (0.5 - a) / (b - a);
                        found.push((run * RUN + at, if share.is_nan() { 0.5 } else { share }));
                    }
                }
            }
        },
    );
    found
}

/// For each row, the columns at which the outline crosses it.
fn in_rows(mask: &Plane, columns: Axis) -> Vec<Vec<f32>> {
    let of_row = |row: &[f32]| {
        let last = row.len() - 1;
        let across_edge = crossings(&row[last..], &[row[columns.fold(last as isize + 1)]]);
        let all = crossings(row, &row[1..]).into_iter().chain(across_edge.into_iter().map(|(_, share)| (last, share)));
        all.map(|(column, share)| column as f32 + share).collect()
    };
    mask.values.par_chunks(mask.width).map(of_row).collect()
}

/// For each column, the rows at which the outline crosses it.
fn in_columns(mask: &Plane, rows: Axis) -> Vec<Vec<f32>> {
    let below = |row: usize| crossings(mask.row(row), mask.row(rows.fold(row as isize + 1)));
    let mut lines = vec![Vec::new(); mask.width];
    for (row, found) in (0..rows.count).into_par_iter().map(below).collect::<Vec<_>>().into_iter().enumerate() {
        found.into_iter().for_each(|(column, share)| lines[column].push(row as f32 + share));
    }
    lines
}

/// Hands `store` each row of `plane` with its squared distances to the crossings, which are listed by column.
fn search(
    plane: &mut Plane,
    lines: &[Vec<f32>],
    [across, down]: [Axis; 2],
    limit: f64,
    store: impl Fn(usize, &mut [f32], &[f32]) + Sync,
) {
    let period = if down.wraps() { down.count as f32 } else { f32::INFINITY };
    // The crossings of a column on either side of a row.
    let around = |line: &[f32], row: f32| {
        let next = line.partition_point(|&crossing| crossing < row);
        let above = line[..next].last().copied().or(line.last().map(|last| last - period));
        let below = line.get(next).copied().or(line.first().map(|first| first + period));
        (above.unwrap_or(f32::NEG_INFINITY), below.unwrap_or(f32::INFINITY))
    };
    let (band, aspect) = (4 * BAND, (down.step / across.step) as f32);
    plane.values.par_chunks_mut(band * across.count).enumerate().for_each(|(index, rows)| {
        let mut neighbours = vec![(f32::NEG_INFINITY, f32::NEG_INFINITY); across.count];
        let (mut values, mut envelope) = (vec![0.0; across.count], Envelope::default());
        for (y, row) in (index * band..).zip(rows.chunks_exact_mut(across.count)) {
            for ((gap, neighbours), line) in values.iter_mut().zip(&mut neighbours).zip(lines) {
                if neighbours.1 < y as f32 {
                    *neighbours = around(line, y as f32);
                }
                *gap = (y as f32 - neighbours.0).min(neighbours.1 - y as f32) * aspect;
            }
            envelope.build(&values, across.wraps(), limit / across.step);
            envelope.read(&mut values, across.step, limit);
            store(y, row, &values);
        }
    });
}

/// A crossing in the column `x`. From the column `c` its squared distance is `lift - 2 c x + c²`.
#[derive(Clone, Copy)]
struct Site {
    x: f64,
    lift: f64,
}

/// The sites that are the nearest to some column: the lower convex hull of their `x` and `lift`.
#[derive(Default)]
struct Envelope(Vec<Site>);

impl Envelope {
    /// `gaps` has the distance to the nearest crossing in each column.
    fn build(&mut self, gaps: &[f32], wraps: bool, limit: f64) {
        let count = gaps.len();
        let [before, after] =
            if wraps { [overlap(gaps.iter().rev(), limit), overlap(gaps.iter(), limit)] } else { [0; 2] };
        let hull = &mut self.0;
        hull.clear();
        for (start, gaps) in [(-(before as f64), &gaps[count - before..]), (0.0, gaps), (count as f64, &gaps[..after])]
        {
            for (column, &gap) in (0i32..).zip(gaps).filter(|(_, gap)| f64::from(**gap) < limit) {
                let (x, gap) = (start + f64::from(column), f64::from(gap));
                let new = Site { x, lift: x * x + gap * gap };
                while let [.., a, b] = hull[..]
                    && (b.lift - a.lift) * (new.x - b.x) >= (new.lift - b.lift) * (b.x - a.x)
                {
                    hull.pop();
                }
                hull.push(new);
            }
        }
    }

    /// The squared distance for each column, in units of `p`.
    fn read(&self, squares: &mut [f32], step: f64, limit: f64) {
        let most = (limit * limit) as f32;
        let Some((&(mut site), mut later)) = self.0.split_first() else { return squares.fill(most) };
        for (column, square) in (0i32..).zip(squares) {
            let x = f64::from(column);
            while let Some((next, rest)) = later.split_first()
                && next.lift - site.lift <= 2.0 * x * (next.x - site.x)
            {
                (site, later) = (*next, rest);
            }
            *square = most.min(((site.lift + x * (x - 2.0 * site.x)).max(0.0) * (step * step)) as f32);
        }
    }
}

/// How many columns from across the wrap can hold the nearest crossing to the first column on this side.
fn overlap<'a>(gaps: impl Iterator<Item = &'a f32>, limit: f64) -> usize {
    let mut nearest = limit * limit;
    let can_be_nearer = |(steps, gap): &(i32, &f32)| {
        let squared = f64::from(*steps).powi(2);
        nearest = nearest.min(squared + f64::from(**gap).powi(2));
        squared <= nearest
    };
    (1..).zip(gaps).take_while(can_be_nearer).count()
}
