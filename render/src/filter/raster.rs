//! Where the pixels of an image lie in the plane of `p`.

use texloom_lang::{Canvas, Tile};

/// Positions within this share of a pixel are the same pixel.
const SLACK: f64 = 1e-4;

/// What lies beyond the ends of an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    Mirror,
    Wrap,
    /// More of the same field, which no pixel of the picture needs. It is read as a mirror image.
    Unneeded,
}

/// Evenly spaced samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub first: f64,
    pub step: f64,
    pub count: usize,
    pub beyond: Beyond,
}

/// Columns, then rows from the bottom.
pub type Raster = [Axis; 2];

/// The pixels of the picture, as if nothing lay outside it.
pub fn of_canvas(canvas: &Canvas, tile: Tile) -> Raster {
    let window = canvas.window();
    let axis = |axis: usize, count: usize, wraps: bool| {
        let (offset, steps) = canvas.steps(axis);
        let step = (window.high()[axis] - window.low()[axis]) / steps;
        let beyond = if wraps { Beyond::Wrap } else { Beyond::Mirror };
        Axis { first: window.low()[axis] + offset * step, step, count, beyond }
    };
    [axis(0, canvas.size.width(), tile.x), axis(1, canvas.size.height(), tile.y)]
}

/// The samples that anti-aliasing takes in each pixel, or as many as fit in the largest texture of a GPU.
pub fn subdivided(raster: Raster, aa: u8) -> Raster {
    const LARGEST_SIDE: usize = 16384;
    let parts = usize::from(aa).min(LARGEST_SIDE / raster[0].count.max(raster[1].count)).max(1);
    raster.map(|axis| {
        let step = axis.step / parts as f64;
        Axis { first: axis.first - (axis.step - step) / 2.0, step, count: axis.count * parts, ..axis }
    })
}

/// `p.x` for each column, and `p.y` for each row from the top.
pub fn coordinates([columns, rows]: Raster) -> [Vec<f32>; 2] {
    // Rounding must not push a sample at zero into the cell below it.
    let exact = |axis: Axis, index: usize| match axis.position(index as f64) {
        position if position.abs() < axis.step * SLACK => 0.0,
        position => position as f32,
    };
    [(0..columns.count).map(|x| exact(columns, x)).collect(), (0..rows.count).rev().map(|y| exact(rows, y)).collect()]
}

impl Axis {
    /// An axis that counts pixels.
    pub fn of_pixels(count: usize, beyond: Beyond) -> Axis {
        Axis { first: 0.0, step: 1.0, count, beyond }
    }

    pub fn position(self, index: f64) -> f64 {
        self.first + self.step * index
    }

    pub fn last(self) -> f64 {
        self.position(self.count as f64 - 1.0)
    }

    pub fn wraps(self) -> bool {
        self.beyond == Beyond::Wrap
    }

    /// The same samples from last to first, as rows are stored.
    pub fn reversed(self) -> Axis {
        Axis { first: -self.last(), ..self }
    }

    /// The sample that stands for any whole position.
    pub fn fold(self, index: isize) -> usize {
        let count = self.count as isize;
        let lap = index.rem_euclid(if self.wraps() { count } else { 2 * count });
        lap.min(2 * count - 1 - lap) as usize
    }

    /// Whether each sample of `other` is one of these, or a repeat of one.
    pub fn holds(self, other: Axis) -> bool {
        let is_sample = |position: f64| {
            let index = (position - self.first) / self.step;
            (index - index.round()).abs() < SLACK && (self.wraps() || (0.0..self.count as f64).contains(&index.round()))
        };
        (other.step / self.step - 1.0).abs() < SLACK && is_sample(other.first) && is_sample(other.last())
    }
}
