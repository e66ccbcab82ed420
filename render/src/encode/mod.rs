//! Streams rows of pixels into image files.

mod npy;
mod png;

use std::io::{self, Write};

use texloom_lang::Size;

use crate::layout::{Depth, Layout};

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// 8- or 16-bit PNG.
    Png,
    /// A NumPy array of unclamped floats, shaped (height, width, channels).
    Npy,
}

/// An image being written.
pub trait Encoder {
    /// Adds whole rows below those already written.
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()>;
    /// Ends the file, after its last row.
    fn finish(self: Box<Self>) -> io::Result<()>;
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 2] = [Format::Png, Format::Npy];

    /// Its file extension, in lower case.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Png => "png",
            Format::Npy => "npy",
        }
    }

    /// The depths that it can store, the usual one first.
    pub fn depths(self) -> &'static [Depth] {
        match self {
            Format::Png => &[Depth::U8, Depth::U16],
            Format::Npy => &[Depth::F32],
        }
    }

    /// Writes the header of an image whose layout has one of [`Format::depths`].
    pub fn encoder<'a>(self, out: impl Write + 'a, size: Size, layout: Layout) -> io::Result<Box<dyn Encoder + 'a>> {
        Ok(match self {
            Format::Png => Box::new(png::Png::new(out, size, layout)?),
            Format::Npy => Box::new(npy::Npy::new(out, size, layout)?),
        })
    }
}
