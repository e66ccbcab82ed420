//! JPEG. Strips are encoded in parallel as pictures of their own, and joined by restart markers.

use std::io::{self, Write};

use jpeg_encoder::{ColorType, SamplingFactor};
use texloom_lang::Size;

use super::strips::Strips;
use super::{Encoder, expect_opaque};
use crate::layout::Layout;

const DEFAULT_QUALITY: u8 = 92;
const BLOCK: usize = 8;
/// The blocks in a strip of the widest picture must fit in 16 bits.
const STRIP_ROWS: usize = 4 * BLOCK;
const START_OF_FRAME: u8 = 0xc0;
const FIRST_RESTART: u8 = 0xd0;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
const START_OF_SCAN: u8 = 0xda;

pub struct Jpeg<W> {
    out: W,
    size: Size,
    channels: usize,
    quality: u8,
    strips: Strips,
    written: usize,
}

impl<W> Jpeg<W> {
    pub fn new(out: W, size: Size, layout: Layout, quality: Option<u8>) -> Self {
        let (strips, quality) = (Strips::new(size, layout, STRIP_ROWS), quality.unwrap_or(DEFAULT_QUALITY));
        Jpeg { out, size, channels: layout.channels, quality, strips, written: 0 }
    }
}

impl<W: Write + Send> Encoder for Jpeg<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        expect_opaque(pixels, self.channels, "JPEG", "put it `over` a background, or write .png or .webp")?;
        let (width, channels, quality) = (self.size.width(), self.channels, self.quality);
        for strip in self.strips.map(pixels, |strip| encode(strip, width, channels, quality)) {
            let mut strip = strip?;
            let scan = segment(&strip, START_OF_SCAN).end;
            if self.written == 0 {
                // After the marker, the length and the precision.
                let height = segment(&strip, START_OF_FRAME).start + 5;
                strip[height..height + 2].copy_from_slice(&(self.size.height() as u16).to_be_bytes());
                self.out.write_all(&strip[..scan])?;
            } else {
                self.out.write_all(&[0xff, FIRST_RESTART + ((self.written - 1) % 8) as u8])?;
            }
            self.out.write_all(&strip[scan..strip.len() - END_OF_IMAGE.len()])?;
            self.written += 1;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.out.write_all(&END_OF_IMAGE)?;
        self.out.flush()
    }
}

fn encode(strip: &[u8], width: usize, channels: usize, quality: u8) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
    // Each channel of a normal map or a packed map needs its full resolution.
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    encoder.set_restart_interval((width.div_ceil(BLOCK) * STRIP_ROWS / BLOCK) as u16);
    let color = match channels {
        1 => ColorType::Luma,
        3 => ColorType::Rgb,
        _ => ColorType::Rgba,
    };
    encoder.encode(strip, width as u16, (strip.len() / width / channels) as u16, color).map_err(io::Error::other)?;
    Ok(file)
}

/// Where the header segment with this marker lies.
fn segment(file: &[u8], marker: u8) -> std::ops::Range<usize> {
    // The first marker has no length.
    let mut start = 2;
    loop {
        let end = start + 2 + usize::from(u16::from_be_bytes([file[start + 2], file[start + 3]]));
        if file[start + 1] == marker {
            return start..end;
        }
        start = end;
    }
}
