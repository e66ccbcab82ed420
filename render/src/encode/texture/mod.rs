//! The formats that a GPU samples as they are: DDS and KTX2, with block compression and mipmaps.

mod blocks;
mod dds;
mod ktx;
mod mips;

use std::io::{self, Write};

use texloom_lang::Size;

use super::strips::Strips;
use super::{Content, Encoder, Encoding, Format, expect_opaque};
use crate::layout::{Depth, Layout};
pub use blocks::Compression;

const STRIP_ROWS: usize = 4 * blocks::SIDE;
/// A normal whose blue is below this points into the surface by more than rounding explains.
const LEAST_OUTWARD_BLUE: u8 = 120;

fn compression(encoding: &Encoding, layout: Layout) -> Compression {
    encoding.compression.unwrap_or(match (layout.depth, layout.channels, encoding.content) {
        (Depth::U16, ..) => Compression::None,
        (_, 1, _) => Compression::Bc4,
        (_, _, Content::Pair | Content::Normal) => Compression::Bc5,
        _ => Compression::Bc7,
    })
}

/// Says what the compression would lose, if that is more than precision.
pub fn check(encoding: &Encoding, layout: Layout) -> Result<(), String> {
    Err(match (compression(encoding, layout), layout.depth) {
        (_, Depth::U16) if layout.is_color => "a texture has no 16-bit sRGB; use 8 bits, or write .exr or .png",
        (Compression::None, _) => return Ok(()),
        (_, Depth::U16) => "block compression has no depth of 16 bits",
        (Compression::Bc4, _) if layout.channels > 1 => "BC4 holds one channel, and this output has more",
        (Compression::Bc5, _) if layout.channels > 1 && encoding.content == Content::Plain => {
            "BC5 holds two channels: a `vec2`, or a `vec3` that is named `normal`"
        }
        _ => return Ok(()),
    }
    .into())
}

pub struct Texture<W> {
    out: W,
    size: Size,
    layout: Layout,
    encoding: Encoding,
    compression: Compression,
    strips: Strips,
    /// The largest level as it is stored, and as it was rendered if mipmaps will be made of it.
    stored: Vec<u8>,
    rendered: Vec<u8>,
}

impl<W> Texture<W> {
    pub fn new(out: W, size: Size, layout: Layout, encoding: &Encoding) -> Self {
        let (strips, compression) = (Strips::new(size, layout, STRIP_ROWS), compression(encoding, layout));
        Texture {
            out,
            size,
            layout,
            encoding: *encoding,
            compression,
            strips,
            stored: Vec::new(),
            rendered: Vec::new(),
        }
    }
}

impl<W: Write + Send> Encoder for Texture<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        let (width, layout, compression) = (self.size.width(), self.layout, self.compression);
        if compression == Compression::Bc1 {
            expect_opaque(pixels, layout.channels, "BC1", "use BC7")?;
        } else if (compression, self.encoding.content) == (Compression::Bc5, Content::Normal)
            && pixels.chunks_exact(layout.channels).any(|normal| normal[2] < LEAST_OUTWARD_BLUE)
        {
            return Err(io::Error::other(
                "BC5 holds only normals that point out of the surface, with blue above 0.5; use BC7",
            ));
        }
        let strips = self.strips.map(pixels, |strip| compression.store(strip, width, layout));
        strips.iter().for_each(|strip| self.stored.extend_from_slice(strip));
        if self.encoding.mips {
            self.rendered.extend_from_slice(pixels);
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        let Texture { mut out, size, layout, encoding, compression, stored, rendered, .. } = *self;
        let mut levels = vec![stored];
        if encoding.mips {
            levels.extend(mips::below(rendered, size, layout, &encoding).map(|(size, pixels)| {
                let mut strips = Strips::new(size, layout, STRIP_ROWS);
                strips.map(&pixels, |strip| compression.store(strip, size.width(), layout)).concat()
            }));
        }
        let write = if encoding.format == Format::Dds { dds::write } else { ktx::write };
        write(&mut out, size, layout, compression, &levels)?;
        out.flush()
    }
}
