//! The images that a script reads.

use std::fmt;
use std::sync::Arc;

use crate::limits;

/// The samples of a bitmap: interleaved, with the top row first.
#[derive(Clone, PartialEq)]
pub enum Samples {
    /// 0..255 for 0..1. Colours are sRGB.
    U8(Vec<u8>),
    /// 0..65535 for 0..1. Colours are sRGB.
    U16(Vec<u16>),
    /// Colours are linear.
    F32(Vec<f32>),
}

impl Samples {
    /// How many there are.
    pub fn count(&self) -> usize {
        match self {
            Samples::U8(samples) => samples.len(),
            Samples::U16(samples) => samples.len(),
            Samples::F32(samples) => samples.len(),
        }
    }
}

/// The pixels of an image: grey, grey and alpha, RGB or RGBA. Alpha is straight, unless it says otherwise.
#[derive(Clone, PartialEq)]
pub struct Bitmap {
    size: [usize; 2],
    channels: usize,
    samples: Samples,
    is_premultiplied: bool,
}

impl Bitmap {
    /// Checks the size against the limits, and the samples against the size.
    pub fn new(width: usize, height: usize, channels: usize, samples: Samples) -> Result<Bitmap, String> {
        Bitmap::check_size(width, height)?;
        let count = samples.count();
        if !(1..=4).contains(&channels) {
            Err(format!("it has {channels} channels, and an image has from 1 to 4"))
        } else if count != width * height * channels {
            Err(format!("it has {count} samples, and not {width} x {height} x {channels}"))
        } else {
            Ok(Bitmap { size: [width, height], channels, samples, is_premultiplied: false })
        }
    }

    /// Says that its linear colours have been multiplied by alpha.
    pub fn premultiplied(self) -> Bitmap {
        Bitmap { is_premultiplied: true, ..self }
    }

    /// Whether they have.
    pub fn is_premultiplied(&self) -> bool {
        self.is_premultiplied
    }

    /// Refuses a size that is past the limits, so that a decoder can stop at the header.
    pub fn check_size(width: usize, height: usize) -> Result<(), String> {
        let (side, pixels) = (limits::SIDE as usize, limits::TEXTURE_PIXELS);
        if width.min(height) == 0 {
            Err("it has no pixels".into())
        } else if width.max(height) > side || (width as u64 * height as u64) > pixels {
            Err(format!("it is {width}x{height}, and an image has at most {side} pixels a side and {pixels} in all"))
        } else {
            Ok(())
        }
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The samples in a pixel.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// Which channel is alpha, if any is.
    pub fn alpha(&self) -> Option<usize> {
        self.channels.is_multiple_of(2).then_some(self.channels - 1)
    }

    /// Its samples.
    pub fn samples(&self) -> &Samples {
        &self.samples
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Bitmap").field("size", &self.size).field("channels", &self.channels).finish_non_exhaustive()
    }
}

/// What a texture shows outside 0..1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Itself again.
    Repeat,
    /// Its outermost pixels.
    Clamp,
    /// Its mirror image.
    Mirror,
}

/// How a texture is read between its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// As blocks.
    Nearest,
    /// Along straight lines.
    Linear,
    /// Along Catmull-Rom splines.
    Cubic,
}

/// An image, and how one call of `image` reads it.
#[derive(Clone, Debug)]
pub struct Texture {
    /// The path as the script wrote it.
    pub path: String,
    /// Its pixels.
    pub bitmap: Arc<Bitmap>,
    /// `wrap:`.
    pub wrap: Edge,
    /// `filter:`.
    pub filter: Interpolation,
    /// `data:`. Its numbers are taken as they are, and not as sRGB colours.
    pub is_data: bool,
}
