//! The exact distance to the outline of a mask, negative inside it.
//!
//! The outline is known to a fraction of a pixel, so the distance has no stair-steps. Along one row, the squared
//! distance to each of its points is a parabola, and the lower envelope of those is the answer. The places to which a
//! point is the nearest form a convex cell, so a point above a row that is not on the row's envelope is on none below it
//! either. Solving the middle row therefore splits the points between the two halves of the picture, and so on down.

use std::borrow::Cow;

use rayon::prelude::*;

use super::outline::{self, is_inside};
use super::plane::Plane;
use super::raster::Raster;
use crate::host::vectorized;

/// Fewer rows than this are not worth another thread.
const ROWS_IN_TASK: usize = 64;
/// The pixels that are given a point's distance at once.
const RUN: usize = 16;

/// A point of the outline, in pixel widths from the top left.
type Point = [f32; 2];

/// In units of `p`, and no further from zero than `limit`.
pub fn signed(mask: Cow<Plane>, raster: Raster, limit: f64) -> Plane {
    let (step, aspect) = (raster[0].step, (raster[1].step / raster[0].step) as f32);
    let mut points = outline::points(&mask, raster);
    for (index, axis) in raster.into_iter().enumerate().filter(|(_, axis)| axis.wraps()) {
        let (count, reach) = (axis.count as f32, (limit / axis.step) as f32 + 1.0);
        let copy = |mut point: Point| {
            let is_near = point[index].min(count - point[index]) <= reach;
            point[index] += if point[index] < count / 2.0 { count } else { -count };
            is_near.then_some(point)
        };
        points.extend(points.iter().copied().filter_map(copy).collect::<Vec<_>>());
    }
    points.iter_mut().for_each(|point| point[1] *= aspect);
    points.par_sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));

    let mut plane = mask.into_owned();
    let (width, stride, limit) = (plane.width, plane.stride, limit.max(0.0) as f32);
    let search = Search { width, stride, aspect, step: step as f32, limit };
    search.solve(&mut plane.values, 0, points, &mut Envelope::default());
    plane
}

struct Search {
    width: usize,
    stride: usize,
    /// The height of a pixel in widths, and its width in units of `p`.
    aspect: f32,
    step: f32,
    limit: f32,
}

impl Search {
    /// Replaces rows of the mask, from the row `top`, by distances. `points` go from left to right.
    fn solve(&self, rows: &mut [f32], top: usize, points: Vec<Point>, envelope: &mut Envelope) {
        let count = rows.len() / self.stride;
        let (above, rest) = rows.split_at_mut(count / 2 * self.stride);
        let (row, below) = rest.split_at_mut(self.stride);
        let middle = top + count / 2;
        let y = middle as f32 * self.aspect;
        envelope.build(&points, y);
        envelope.read(&points, y, self.width);
        vectorized(
            #[inline(always)]
            || {
                for (mask, squared) in row[..self.width].iter_mut().zip(&envelope.squares) {
                    let distance = (squared.sqrt() * self.step).min(self.limit);
                    *mask = if is_inside(*mask) { -distance } else { distance };
                }
            },
        );

        let reach = self.limit / self.step;
        let (first, last) = (top as f32 * self.aspect, (top + count - 1) as f32 * self.aspect);
        let upper = (!above.is_empty()).then(|| envelope.kept(&points, [first - reach, y, y + reach], 1.0));
        let lower = (!below.is_empty()).then(|| envelope.kept(&points, [y - reach, y, last + reach], -1.0));
        drop(points);
        let solve = |rows: &mut [f32], top: usize, points: Option<Vec<Point>>, envelope: &mut Envelope| {
            points.into_iter().for_each(|points| self.solve(rows, top, points, envelope));
        };
        if count > ROWS_IN_TASK {
            rayon::join(
                || solve(above, top, upper, envelope),
                || solve(below, middle + 1, lower, &mut Envelope::default()),
            );
        } else {
            solve(above, top, upper, envelope);
            solve(below, middle + 1, lower, envelope);
        }
    }
}

/// A point as one row sees it. From the column `c` its squared distance is `lift - 2 c x + c²`.
#[derive(Clone, Copy, Default)]
struct Site {
    x: f64,
    lift: f64,
    index: usize,
}

/// The points that are the nearest to some place on a row: the lower convex hull of their `x` and `lift`.
#[derive(Default)]
struct Envelope {
    hull: Vec<Site>,
    /// By the index of a point.
    is_on_hull: Vec<bool>,
    /// By column, with room for a run past the last.
    squares: Vec<f32>,
}

impl Envelope {
    fn build(&mut self, points: &[Point], y: f32) {
        self.hull.resize(points.len(), Site::default());
        let (hull, mut length) = (&mut self.hull[..], 0);
        for (index, point) in points.iter().enumerate() {
            let (x, gap) = (f64::from(point[0]), f64::from(point[1] - y));
            let new = Site { x, lift: x * x + gap * gap, index };
            // Of the points in one column, only the nearest can be on it.
            if let [.., last] = hull[..length]
                && last.x == x
            {
                if last.lift <= new.lift {
                    continue;
                }
                length -= 1;
            }
            while let [.., a, b] = &hull[..length]
                && (b.lift - a.lift) * (new.x - b.x) >= (new.lift - b.lift) * (b.x - a.x)
            {
                length -= 1;
            }
            hull[length] = new;
            length += 1;
        }
        self.hull.truncate(length);
        self.is_on_hull.clear();
        self.is_on_hull.resize(points.len(), false);
        self.hull.iter().for_each(|site| self.is_on_hull[site.index] = true);
    }

    /// Each point writes whole runs, and the next writes over what is too much. So the loop seldom takes a wrong turn.
    fn read(&mut self, points: &[Point], y: f32, width: usize) {
        self.squares.resize(width + RUN, f32::INFINITY);
        if self.hull.is_empty() {
            self.squares.fill(f32::INFINITY);
        }
        let lanes: [f32; RUN] = std::array::from_fn(|lane| lane as f32);
        vectorized(
            #[inline(always)]
            || {
                let mut start = 0;
                for (place, site) in self.hull.iter().enumerate() {
                    let handover = |next: &Site| (0.5 * (next.lift - site.lift) / (next.x - site.x) + 1.0) as i32;
                    let end = self.hull.get(place + 1).map_or(i32::MAX, handover).max(start).min(width as i32);
                    let [x, own_y] = points[site.index];
                    loop {
                        let run = self.squares[start as usize..].first_chunk_mut::<RUN>();
                        for (square, lane) in run.into_iter().flatten().zip(lanes) {
                            let across = start as f32 - x + lane;
                            *square = across * across + (own_y - y) * (own_y - y);
                        }
                        start = end.min(start + RUN as i32);
                        if start == end {
                            break;
                        }
                    }
                }
            },
        );
    }

    /// The points from `low` to `high` that are on the hull, or else above `y` for a `side` of 1 and below it for -1.
    fn kept(&self, points: &[Point], [low, y, high]: [f32; 3], side: f32) -> Vec<Point> {
        let (mut kept, mut count) = (points.to_vec(), 0);
        for (point, &is_on_hull) in points.iter().zip(&self.is_on_hull) {
            kept[count] = *point;
            count += usize::from((is_on_hull | ((y - point[1]) * side > 0.0)) & (point[1] >= low) & (point[1] <= high));
        }
        kept.truncate(count);
        kept
    }
}
