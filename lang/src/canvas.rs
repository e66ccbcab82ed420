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

    /// The coordinate of the centre of a column, or of a row counted from the bottom.
    pub fn center(self, index: usize) -> f32 {
        (index as f32 + 0.5) / self.width.min(self.height) as f32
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

/// All that a picture depends on besides the program.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Canvas {
    /// `resolution`.
    pub size: Size,
    /// Changes every noise.
    pub seed: u32,
    /// `time`, in seconds.
    pub time: f32,
}
