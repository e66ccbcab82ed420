//! PNG and APNG, with the pieces of each band deflated in parallel and joined into one zlib stream a frame.

mod piece;

use std::io::{self, Write};

use png::chunk;
use rayon::prelude::*;
use texloom_lang::Size;

use super::deflate::{Checksum, ZLIB_HEADER};
use super::{Animation, Encoder};
use crate::layout::{Depth, Layout};
use piece::Piece;

/// Each piece has its own filter and codes and starts with an empty dictionary, which costs little at this size.
const PIECE_BYTES: usize = 256 << 10;
/// With fewer, trying the filters on a sample would be much of the work.
const PIECE_ROWS: usize = 32;

pub struct Png<W: Write> {
    writer: png::Writer<W>,
    size: Size,
    layout: Layout,
    /// With the ticks in a second that its delays are counted in.
    animation: Option<(Animation, u16)>,
    /// Those of all frames so far.
    rows_written: usize,
    /// The last row written.
    above: Vec<u8>,
    checksum: Checksum,
    /// The chunks of an animation are numbered.
    sequence: u32,
}

impl<W: Write> Png<W> {
    pub fn new(out: W, size: Size, layout: Layout, animation: Option<Animation>) -> io::Result<Self> {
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
        if let Some(animation) = animation {
            // No count of plays means for ever.
            writer
                .write_chunk(chunk::acTL, [animation.frames, 0].map(u32::to_be_bytes).as_flattened())
                .map_err(io_error)?;
        }
        let animation = animation.map(|animation| (animation, animation.best_tick_rate()));
        let (above, checksum) = (vec![0; size.width() * layout.pixel_bytes()], Checksum::of(&[]));
        Ok(Png { writer, size, layout, animation, rows_written: 0, above, checksum, sequence: 0 })
    }

    fn add_piece(&mut self, rows: usize, deflated: &[u8], checksum: Checksum) -> io::Result<()> {
        let frame = (self.rows_written / self.size.height()) as u32;
        let starts = self.rows_written.is_multiple_of(self.size.height());
        self.rows_written += rows;
        let ends = self.rows_written.is_multiple_of(self.size.height());
        self.checksum = if starts { checksum } else { self.checksum.then(checksum) };
        if let Some((animation, rate)) = self.animation.filter(|_| starts) {
            let place = [self.size.width() as u32, self.size.height() as u32, 0, 0].map(u32::to_be_bytes);
            let delay = [animation.ticks(frame, rate), rate].map(u16::to_be_bytes);
            // The frame is not disposed of, and the next replaces it, alpha and all.
            self.numbered(chunk::fcTL, &[place.as_flattened(), delay.as_flattened(), &[0, 0]].concat())?;
        }
        let header: &[u8] = if starts { &ZLIB_HEADER } else { &[] };
        let data = [header, deflated, &if ends { self.checksum.trailer() } else { Vec::new() }].concat();
        if frame == 0 {
            self.writer.write_chunk(chunk::IDAT, &data).map_err(io_error)
        } else {
            self.numbered(chunk::fdAT, &data)
        }
    }

    fn numbered(&mut self, kind: chunk::ChunkType, data: &[u8]) -> io::Result<()> {
        self.sequence += 1;
        self.writer.write_chunk(kind, &[&(self.sequence - 1).to_be_bytes(), data].concat()).map_err(io_error)
    }
}

impl<W: Write + Send> Encoder for Png<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        let (row_bytes, layout) = (self.above.len(), self.layout);
        // A power of two divides the bands, so a picture has the same pieces whatever is rendered beside it.
        let piece_rows = (PIECE_BYTES / row_bytes).max(PIECE_ROWS).next_power_of_two();
        let zeros = vec![0; row_bytes];
        let (mut pieces, mut rest, mut above) = (Vec::new(), pixels, &self.above[..]);
        let mut row = self.rows_written % self.size.height();
        while !rest.is_empty() {
            let count = piece_rows.min(self.size.height() - row).min(rest.len() / row_bytes);
            let rows;
            (rows, rest) = rest.split_at(count * row_bytes);
            pieces.push(Piece { rows, above: if row == 0 { &zeros } else { above } });
            (above, row) = (&rows[rows.len() - row_bytes..], (row + count) % self.size.height());
        }
        let deflate = |piece: &Piece| (piece.rows.len() / row_bytes, piece.deflate(layout));
        let deflated: Vec<_> = pieces.par_iter().with_max_len(1).map(deflate).collect();
        self.above = above.to_vec();
        deflated.into_iter().try_for_each(|(rows, (deflated, checksum))| self.add_piece(rows, &deflated, checksum))
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.writer.finish().map_err(io_error)
    }
}

/// Keeps the kind of an IO error, which the png crate's own conversion drops.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
