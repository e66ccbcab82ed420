//! GIF. Frames share a palette and an ordered dither, so what stands still does not flicker.

mod palette;

use std::io::{self, Write};

use gif::{DisposalMethod, Frame, Repeat};
use rayon::prelude::*;
use texloom_lang::Size;

use super::animation::GIF_TICK_RATE;
use super::{Animation, Encoder};
use crate::layout::Layout;
use palette::{Palette, Rgb};

/// Frames wait for their palette, up to this many bytes of them. A longer animation has several palettes.
const REEL_BYTES: usize = 128 << 20;
/// A colour within this squared distance of the palette shows no band, and is not dithered.
const UNSEEN_ERROR: i32 = 3;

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
                delay: animation.map_or(0, |animation| animation.ticks(first + index as u32, GIF_TICK_RATE)),
                // Otherwise a frame would show through the clear parts of the next.
                dispose: if has_alpha { DisposalMethod::Background } else { DisposalMethod::Keep },
                transparent: clear,
                palette: (first > 0).then(|| table.clone()),
                buffer: indices(pixels, width.into(), channels, &palette).into(),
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

fn visible(pixel: &[u8]) -> Option<Rgb> {
    match *pixel {
        [grey] => Some([grey; 3]),
        [red, green, blue] | [red, green, blue, 128..=255] => Some([red, green, blue]),
        _ => None,
    }
}

/// Clear pixels take the index after the palette's.
fn indices(pixels: &[u8], width: usize, channels: usize, palette: &Palette) -> Vec<u8> {
    let mut indices = vec![0; pixels.len() / channels];
    indices.par_chunks_mut(width).zip(pixels.par_chunks(width * channels)).enumerate().for_each(|(y, (line, row))| {
        let mut last = None;
        for (x, (index, pixel)) in line.iter_mut().zip(row.chunks_exact(channels)).enumerate() {
            *index = visible(pixel).map_or(palette.colors.len() as u8, |color| {
                last = last.filter(|(same, _)| *same == color);
                let (_, (near, far, share)) = *last.get_or_insert_with(|| (color, blend(color, palette)));
                if bayer(x, y) < share { far } else { near }
            });
        }
    });
    indices
}

/// The nearest entry, one on the other side of the colour, and the 64ths of that which come nearest in a mix.
fn blend(color: Rgb, palette: &Palette) -> (u8, u8, i32) {
    let levels = |index: u8| palette.colors[usize::from(index)].map(i32::from);
    let less = |a: [i32; 3], b: [i32; 3]| [0, 1, 2].map(|axis| a[axis] - b[axis]);
    let dot = |a: [i32; 3], b: [i32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let near = palette.nearest(color);
    let error = less(color.map(i32::from), levels(near));
    if dot(error, error) <= UNSEEN_ERROR {
        return (near, near, 0);
    }
    let far = palette.nearest([0, 1, 2].map(|axis| (i32::from(color[axis]) + 2 * error[axis]).clamp(0, 255) as u8));
    let step = less(levels(far), levels(near));
    (near, far, 64 * dot(error, step) / dot(step, step).max(1))
}

/// The 8 x 8 ordered dither, from 0 to 63.
fn bayer(x: usize, y: usize) -> i32 {
    (0..3).fold(0, |level, bit| level << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1) as i32
}

/// Keeps the kind of an IO error.
fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
