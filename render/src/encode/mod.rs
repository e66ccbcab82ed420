//! Streams rows of pixels into image files.
//!
//! An [`Encoding`] is a [`Format`] with its options, and makes an [`Encoder`]. [`write()`] renders a plan
//! into encoders.

mod animation;
mod deflate;
mod encoding;
mod exr;
mod format;
mod gif;
mod jpeg;
mod plain;
mod png;
pub mod preset;
mod sheet;
mod stream;
mod strips;
mod texture;
mod tiff;
mod warnings;
mod webp;

use std::io;

pub use animation::Animation;
pub use encoding::{Choices, Content, Encoding};
pub use format::Format;
pub use gif::palettise;
pub use sheet::Sheet;
pub use stream::{Times, WriteError, Written, write};
pub use texture::Compression;
pub use warnings::{losses, standstill};

/// An image being written.
pub trait Encoder: Send {
    /// Adds whole rows below those already written. The frames of an animation follow one another, and
    /// one call may hold several.
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()>;
    /// Ends the file, after its last row.
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Refuses 8-bit pixels whose transparency would be lost.
fn expect_opaque(pixels: &[u8], channels: usize, format: &str, remedy: &str) -> io::Result<()> {
    if channels == 4 && pixels.as_chunks::<4>().0.iter().any(|pixel| pixel[3] < u8::MAX) {
        return Err(io::Error::other(format!("{format} has no transparency, and the picture does; {remedy}")));
    }
    Ok(())
}
