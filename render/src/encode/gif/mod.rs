//! GIF. Frames share a palette and an ordered dither, so what stands still does not flicker.

mod dither;
mod palette;

use std::io::{self, Write};

use gif::{DisposalMethod, Frame, Repeat};
use rayon::prelude::*;
use texloom_lang::Size;

use super::{Animation, Encoder};
use crate::layout::Layout;
use palette::{Palette, Rgb};

/// Frames wait for their palette, up to this many bytes of them. A longer animation has several palettes.
const REEL_BYTES: usize = 128 << 20;

pub struct Gif<W: Write> {
    /// Until the first palette is known, which the header holds.
    out: Option<W>,
    encoder: Option<gif::Encoder<W>>,
    size: Size,
    channels: usize,
    animation: Option<Animation>,
    reel: Vec<u8>,
    frames_written: u32,
}

impl<W: Write> Gif<W> {
    pub fn new(out: W, size: Size, layout: Layout, animation: Option<Animation>) -> Self {
        let channels = layout.channels;
        Gif { out: Some(out), encoder: None, size, channels, animation, reel: Vec::new(), frames_written: 0 }
    }

    fn frame_bytes(&self) -> usize {
        self.size.pixels() as usize * self.channels
    }

    /// Writes the whole frames that are waiting.
    fn write_reel(&mut self) -> Result<(), gif::EncodingError> {
        let (frame_bytes, channels, animation, first) =
            (self.frame_bytes(), self.channels, self.animation, self.frames_written);
        let [width, height] = [self.size.width(), self.size.height()].map(|side| side as u16);
        let reel = &self.reel[..self.reel.len() - self.reel.len() % frame_bytes];
        let has_alpha = channels == 4;
        let pixel = |index: usize| visible(&reel[index * channels..][..channels]);
        let palette = Palette::fit(reel.len() / channels, pixel, 256 - usize::from(has_alpha));
        let clear = has_alpha.then_some(palette.colors.len() as u8);
        let table: Vec<u8> = palette.colors.iter().chain(clear.map(|_| &[0; 3])).flatten().copied().collect();
        let compress = |(index, pixels): (usize, &[u8])| {
            let mut frame = Frame {
                width,
                height,
                delay: animation.map_or(0, |animation| animation.gif_ticks(first + index as u32)),
                // Otherwise a frame would show through the clear parts of the next.
                dispose: if has_alpha { DisposalMethod::Background } else { DisposalMethod::Keep },
                transparent: clear,
                palette: (first > 0).then(|| table.clone()),
                buffer: dither::indices(pixels, width.into(), channels, &palette).into(),
                ..Frame::default()
            };
            frame.make_lzw_pre_encoded();
            frame
        };
        let frames: Vec<Frame> = reel.par_chunks(frame_bytes).enumerate().map(compress).collect();
        if let Some(out) = self.out.take() {
            let encoder = self.encoder.insert(gif::Encoder::new(out, width, height, &table)?);
            animation.map(|_| encoder.set_repeat(Repeat::Infinite)).transpose()?;
        }
        if let Some(encoder) = &mut self.encoder {
            frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        }
        self.frames_written += frames.len() as u32;
        self.reel.drain(..frames.len() * frame_bytes);
        Ok(())
    }
}

impl<W: Write + Send> Encoder for Gif<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        if self.reel.len() >= REEL_BYTES.max(self.frame_bytes()) {
            self.write_reel().map_err(io_error)?;
        }
        self.reel.extend_from_slice(pixels);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.write_reel().map_err(io_error)?;
        self.encoder.map_or(Ok(()), |encoder| encoder.into_inner().map_err(io_error)?.flush())
    }
}

/// At most 256 colours for rows of pixels, and the dithered choice among them for each. It favours speed.
pub fn palettise(pixels: &[Rgb], width: usize) -> (Vec<Rgb>, Vec<u8>) {
    const ENOUGH: usize = 4096;
    // It is odd, since a stride that divides the width would see only some columns.
    let stride = (pixels.len() / ENOUGH) | 1;
    let palette = Palette::fit(pixels.len() / stride, |index| Some(pixels[index * stride]), 256);
    let indices = dither::indices(pixels.as_flattened(), width, 3, &palette);
    (palette.colors, indices)
}

fn visible(pixel: &[u8]) -> Option<Rgb> {
    match *pixel {
        [grey] => Some([grey; 3]),
        [red, green, blue] | [red, green, blue, 128..=255] => Some([red, green, blue]),
        _ => None,
    }
}

/// Keeps the kind of an IO error.
fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
