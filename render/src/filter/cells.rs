//! Flood fill: finds the connected parts of a mask, and gives each pixel the facts of its part.

use std::ops::Range;

use rayon::prelude::*;
use texloom_lang::graph::CellFact;

use super::keys;
use super::outline::is_inside;
use super::plane::Plane;
use super::raster::Raster;

/// Pixels side by side in the mask.
struct Run {
    columns: Range<u32>,
    cell: u32,
}

/// The least and the greatest column and row. Across a wrap they go on counting.
type Bounds = [[i64; 2]; 2];

/// A mask, divided into cells. Pixels join along their sides, not at their corners.
pub struct Cells<'a> {
    mask: &'a Plane,
    pub raster: Raster,
    rows: Vec<Vec<Run>>,
    pub bounds: Vec<Bounds>,
}

/// Disjoint sets of runs. Each run has a parent, and the laps by which it must move to lie beside that.
struct Forest(Vec<(u32, [i32; 2])>);

impl Forest {
    fn root(&mut self, mut run: u32) -> (u32, [i32; 2]) {
        let mut total = [0; 2];
        loop {
            let (parent, laps) = self.0[run as usize];
            let (grandparent, more) = self.0[parent as usize];
            if parent == run {
                return (run, total);
            }
            let laps = [0, 1].map(|axis| laps[axis] + more[axis]);
            self.0[run as usize] = (grandparent, laps);
            (run, total) = (grandparent, [0, 1].map(|axis| total[axis] + laps[axis]));
        }
    }

    /// `b` touches `a` once it is moved by `laps`. The earlier root stays one.
    fn join(&mut self, a: u32, b: u32, laps: [i32; 2]) {
        let ((a, to_a), (b, to_b)) = (self.root(a), self.root(b));
        let moved = [0, 1].map(|axis| to_a[axis] + laps[axis] - to_b[axis]);
        if a < b {
            self.0[b as usize] = (a, moved);
        } else if b < a {
            self.0[a as usize] = (b, moved.map(|laps| -laps));
        }
    }
}

fn runs_of(row: &[f32]) -> Vec<Run> {
    let (mut runs, mut end) = (Vec::new(), 0);
    for pixels in row.chunk_by(|a, b| is_inside(*a) == is_inside(*b)) {
        end += pixels.len() as u32;
        if is_inside(pixels[0]) {
            runs.push(Run { columns: end - pixels.len() as u32..end, cell: 0 });
        }
    }
    runs
}

impl<'a> Cells<'a> {
    pub fn new(mask: &'a Plane, raster: Raster) -> Cells<'a> {
        let mut rows: Vec<Vec<Run>> = mask.rows().map(runs_of).collect();
        let mut forest = Forest(Vec::new());
        for run in rows.iter_mut().flatten() {
            run.cell = forest.0.len() as u32;
            forest.0.push((run.cell, [0; 2]));
        }
        for (y, row) in rows.iter().enumerate() {
            if let (true, Some(first), Some(last)) = (raster[0].wraps(), row.first(), row.last())
                && (first.columns.start, last.columns.end) == (0, mask.width as u32)
            {
                forest.join(last.cell, first.cell, [1, 0]);
            }
            let mut below = &rows[raster[1].fold(y as isize + 1)][..];
            for run in row {
                below = &below[below.iter().take_while(|other| other.columns.end <= run.columns.start).count()..];
                for other in below.iter().take_while(|other| other.columns.start < run.columns.end) {
                    forest.join(run.cell, other.cell, [0, i32::from(y + 1 == rows.len())]);
                }
            }
        }

        let (mut bounds, mut cell_of_run) = (Vec::new(), Vec::new());
        for (y, row) in (0..).zip(&mut rows) {
            for run in row {
                let (root, laps) = forest.root(run.cell);
                let own = [[run.columns.start, run.columns.end - 1], [y, y]];
                let moved = |axis: usize| i64::from(laps[axis]) * raster[axis].count as i64;
                let own = [0, 1].map(|axis| own[axis].map(|end| i64::from(end) + moved(axis)));
                if root == run.cell {
                    cell_of_run.push(bounds.len() as u32);
                    bounds.push(own);
                } else {
                    cell_of_run.push(cell_of_run[root as usize]);
                }
                run.cell = cell_of_run[root as usize];
                for ([low, high], own) in bounds[run.cell as usize].iter_mut().zip(own) {
                    (*low, *high) = (own[0].min(*low), own[1].max(*high));
                }
            }
        }
        Cells { mask, raster, rows, bounds }
    }

    /// The cell of a pixel, with rows counted from the top.
    pub fn at(&self, column: isize, row: isize) -> Option<usize> {
        let (folded, runs) = (self.raster[0].fold(column) as u32, &self.rows[self.raster[1].fold(row)]);
        let run = || &runs[runs.partition_point(|run| run.columns.end <= folded)];
        is_inside(self.mask_at(column, row)).then(|| run().cell as usize)
    }

    pub fn mask_at(&self, column: isize, row: isize) -> f32 {
        self.mask.row(self.raster[1].fold(row))[self.raster[0].fold(column)]
    }

    /// One fact for each pixel. It is 0 between the cells, except for a pixel beside one where the mask is above 0.
    pub fn plane(&self, fact: CellFact) -> Plane {
        let values = match fact {
            CellFact::Key => keys::of(self),
            CellFact::X => self.measure(0, |center, _| center),
            CellFact::Y => self.measure(1, |center, _| center),
            CellFact::Width => self.measure(0, |_, size| size),
            CellFact::Height => self.measure(1, |_, size| size),
        };
        let mut plane = Plane::new(self.mask.width, self.rows.len());
        plane.rows_mut().for_each(|(y, row)| {
            for run in [-1, 1, 0].into_iter().flat_map(|down| &self.rows[self.raster[1].fold(y as isize + down)]) {
                let (value, Range { start, end }) = (values[run.cell as usize], run.columns.clone());
                row[start as usize..end as usize].fill(value);
                [start as isize - 1, end as isize].into_iter().for_each(|side| row[self.raster[0].fold(side)] = value);
            }
            for (value, mask) in row.iter_mut().zip(self.mask.row(y)) {
                *value = if *mask > 0.0 { *value } else { 0.0 };
            }
            for run in &self.rows[y] {
                row[run.columns.start as usize..run.columns.end as usize].fill(values[run.cell as usize]);
            }
        });
        plane
    }

    /// Chooses from the centre and the size of each cell along an axis, in units of `p`.
    fn measure(&self, index: usize, choose: impl Fn(f64, f64) -> f64) -> Vec<f32> {
        let (axis, count) = (self.raster[index], self.raster[index].count as i64);
        let of_cell = |bounds: &Bounds| {
            // A band that goes right round has no ends, so it gets those of the tile.
            let [low, high] =
                Some(bounds[index]).filter(|[low, high]| high - low + 1 < count).unwrap_or([0, count - 1]);
            let middle = ((low + high) as f64 / 2.0).rem_euclid(count as f64);
            let center = axis.position(if index == 0 { middle } else { count as f64 - 1.0 - middle });
            choose(center, (high - low + 1) as f64 * axis.step) as f32
        };
        self.bounds.iter().map(of_cell).collect()
    }
}
