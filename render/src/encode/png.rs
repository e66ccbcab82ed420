//! PNG, with the pieces of each band deflated in parallel and joined into one zlib stream.

use std::io::{self, Write};

use flate2::{Compress, Compression, FlushCompress};
use rayon::prelude::*;
use simd_adler32::Adler32;
use texloom_lang::Size;

use super::Encoder;
use crate::layout::{Depth, Layout};

/// Each piece starts with an empty dictionary, which at this size costs under half a percent.
const PIECE_BYTES: usize = 256 << 10;
const LEVEL: Compression = Compression::new(3);
/// Each byte less the one above it: the cheapest filter, and about the best for smooth noise.
const FILTER_UP: u8 = 2;
/// Deflate with a 32 KiB window, at a fast level.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

pub struct Png<W: Write> {
    writer: png::Writer<W>,
    depth: Depth,
    /// The last row written, or zeros.
    above: Vec<u8>,
    checksum: Adler32,
}

impl<W: Write> Png<W> {
    pub fn new(out: W, size: Size, layout: Layout) -> io::Result<Self> {
        let mut encoder = png::Encoder::new(out, size.width() as u32, size.height() as u32);
        encoder.set_depth(if layout.depth == Depth::U16 { png::BitDepth::Sixteen } else { png::BitDepth::Eight });
        encoder.set_color(match layout.channels {
            1 => png::ColorType::Grayscale,
            3 => png::ColorType::Rgb,
            _ => png::ColorType::Rgba,
        });
        if layout.is_color {
            encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        }
        let mut writer = encoder.write_header().map_err(io_error)?;
        writer.write_chunk(png::chunk::IDAT, &ZLIB_HEADER).map_err(io_error)?;
        Ok(Png {
            writer,
            depth: layout.depth,
            above: vec![0; size.width() * layout.pixel_bytes()],
            checksum: Adler32::new(),
        })
    }
}

impl<W: Write> Encoder for Png<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        let (row_bytes, depth, first_above) = (self.above.len(), self.depth, &self.above);
        let piece_bytes = PIECE_BYTES.next_multiple_of(row_bytes);
        let compress = |(index, piece): (usize, &[u8])| {
            let above = if index == 0 { first_above } else { &pixels[index * piece_bytes - row_bytes..][..row_bytes] };
            let filtered = filter(piece, above, depth);
            deflate(&filtered).map(|deflated| (filtered, deflated))
        };
        for (filtered, deflated) in
            pixels.par_chunks(piece_bytes).enumerate().map(compress).collect::<io::Result<Vec<_>>>()?
        {
            self.checksum.write(&filtered);
            self.writer.write_chunk(png::chunk::IDAT, &deflated).map_err(io_error)?;
        }
        self.above.copy_from_slice(&pixels[pixels.len() - row_bytes..]);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let end = [&EMPTY_LAST_BLOCK[..], &self.checksum.finish().to_be_bytes()].concat();
        self.writer.write_chunk(png::chunk::IDAT, &end).map_err(io_error)?;
        self.writer.finish().map_err(io_error)
    }
}

fn filter<'a>(rows: &'a [u8], mut above: &'a [u8], depth: Depth) -> Vec<u8> {
    let mut filtered = Vec::with_capacity(rows.len() + rows.len() / above.len());
    for row in rows.chunks_exact(above.len()) {
        filtered.push(FILTER_UP);
        let start = filtered.len();
        filtered.extend(row.iter().zip(above).map(|(byte, above)| byte.wrapping_sub(*above)));
        if depth == Depth::U16 {
            // PNG's samples are big-endian.
            filtered[start..].as_chunks_mut::<2>().0.iter_mut().for_each(|sample| sample.reverse());
        }
        above = row;
    }
    filtered
}

/// Deflate blocks that end on a byte boundary and are not the last, so that more can follow.
fn deflate(bytes: &[u8]) -> io::Result<Vec<u8>> {
    // Deflate stores what it cannot shrink, at five bytes a block.
    let mut deflated = Vec::with_capacity(bytes.len() + bytes.len() / 4 + 64);
    Compress::new(LEVEL, false).compress_vec(bytes, &mut deflated, FlushCompress::Sync)?;
    Ok(deflated)
}

/// Keeps the kind of an IO error, which the png crate's own conversion drops.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
