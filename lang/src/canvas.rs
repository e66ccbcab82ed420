//! The picture that a program is rendered into, and where its pixels lie in the plane of `p`.

use std::fmt;
use std::str::FromStr;

use crate::limits;

/// A width and height within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// Checks a size against the limits.
    pub fn new(width: u64, height: u64) -> Result<Size, String> {
        if [width, height].iter().any(|side| !(1..=u64::from(limits::SIDE)).contains(side)) {
            Err(format!("each side must be from 1 to {} pixels", limits::SIDE))
        } else if width * height > limits::PIXELS {
            Err(format!("a picture has at most {} pixels", limits::PIXELS))
        } else {
            Ok(Size { width: width as u32, height: height as u32 })
        }
    }

    /// Columns.
    pub fn width(self) -> usize {
        self.width as usize
    }

    /// Rows.
    pub fn height(self) -> usize {
        self.height as usize
    }

    /// Columns times rows.
    pub fn pixels(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The part of the plane that a picture of this shape shows: its shorter side spans 0..1.
    pub fn extent(self) -> Region {
        let side = f64::from(self.width.min(self.height));
        Region { low: [0.0; 2], high: [self.width, self.height].map(|pixels| f64::from(pixels) / side) }
    }
}

impl Default for Size {
    fn default() -> Size {
        Size { width: 1024, height: 1024 }
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |side: &str| side.parse().map_err(|_| "a size looks like `1024` or `1000x300`".to_string());
        Size::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A window of the plane of `p`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    low: [f64; 2],
    high: [f64; 2],
}

impl Region {
    /// The window from its bottom left corner to its top right one.
    pub fn new(low: [f64; 2], high: [f64; 2]) -> Result<Region, String> {
        if low.iter().chain(&high).any(|coordinate| coordinate.is_nan() || coordinate.abs() > limits::COORDINATE) {
            Err(format!("a region's coordinates must be within ±{}", limits::COORDINATE))
        } else if low[0] >= high[0] || low[1] >= high[1] {
            Err("a region goes from its bottom left corner to its top right, so x0 < x1 and y0 < y1".into())
        } else {
            Ok(Region { low, high })
        }
    }

    /// The bottom left corner.
    pub fn low(self) -> [f64; 2] {
        self.low
    }

    /// The top right corner.
    pub fn high(self) -> [f64; 2] {
        self.high
    }
}

impl FromStr for Region {
    type Err = String;

    fn from_str(text: &str) -> Result<Region, String> {
        match text.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<f64>, _>>().as_deref() {
            Ok(&[x0, y0, x1, y1]) => Region::new([x0, y0], [x1, y1]),
            _ => Err("a region looks like `0,0,0.5,0.5`: x0,y0,x1,y1".into()),
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{},{},{}", self.low[0], self.low[1], self.high[0], self.high[1])
    }
}

/// Where a picture's samples lie in its region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grid {
    /// At the centres of its pixels.
    #[default]
    Centers,
    /// From one border to the other, so that neighbouring regions share their outermost samples.
    Corners,
}

/// All that a picture depends on besides the program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    /// `resolution`.
    pub size: Size,
    /// Changes every noise.
    pub seed: u32,
    /// `time`, in seconds.
    pub time: f32,
    /// The seconds in which `phase` goes from 0 to 1, and after which a loop repeats.
    pub duration: f32,
    /// The pictures in the animation that this one begins. A tile is checked at all their times.
    pub frames: u32,
    /// The window that is shown, if not the size's own [extent](Size::extent).
    pub region: Option<Region>,
    /// Where the samples lie in that window.
    pub grid: Grid,
    /// A pixel is the mean of this many samples along each side.
    pub aa: u8,
    /// Whether integer samples are rounded with noise, which hides banding.
    pub dither: bool,
}

impl Default for Canvas {
    fn default() -> Canvas {
        let (size, grid) = Default::default();
        Canvas { size, seed: 0, time: 0.0, duration: 1.0, frames: 1, region: None, grid, aa: 1, dither: false }
    }
}

impl Canvas {
    /// The window that is shown.
    pub fn window(&self) -> Region {
        self.region.unwrap_or(self.size.extent())
    }

    /// `p.x` of a column for axis 0, and `p.y` of a row counted from the bottom for axis 1.
    pub fn coordinate(&self, axis: usize, index: usize) -> f32 {
        let (first, steps) = self.steps(axis);
        let (Region { low, high }, share) = (self.window(), (index as f64 + first) / steps);
        // Exact at both borders.
        (low[axis] * (1.0 - share) + high[axis] * share) as f32
    }

    /// The distance in `p` from one pixel to the next along an axis.
    pub fn spacing(&self, axis: usize) -> f32 {
        let Region { low, high } = self.window();
        ((high[axis] - low[axis]) / self.steps(axis).1) as f32
    }

    /// How many steps the first sample lies from the border, and how many cross the window.
    pub fn steps(&self, axis: usize) -> (f64, f64) {
        let pixels = f64::from([self.size.width, self.size.height][axis]);
        if self.grid == Grid::Corners { (0.0, (pixels - 1.0).max(1.0)) } else { (0.5, pixels) }
    }
}
