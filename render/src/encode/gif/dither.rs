//! Gives each pixel an entry of the palette, mixing two in a fixed pattern where one would show bands.

use rayon::prelude::*;

use super::palette::{Palette, Rgb};
use super::visible;

/// A colour within this squared distance of the palette shows no band.
const UNSEEN_ERROR: i32 = 3;
/// A second entry is looked for at these multiples of the first one's error beyond the colour.
const REACHES: [i32; 3] = [2, 5, 12];
/// The side of the pattern.
const PATTERN: usize = 8;
const LEVELS: i32 = (PATTERN * PATTERN) as i32;
/// The rows that one thread takes, and the colours that it remembers while it does.
const STRIP_ROWS: usize = 8 * PATTERN;
const MEMORY_BITS: u32 = 12;

#[derive(Clone, Copy)]
struct Mix {
    color: Rgb,
    near: u8,
    /// An entry on the other side of the colour, and how many of the pattern's levels get it.
    far: u8,
    share: u8,
}

/// Clear pixels take the index after the palette's.
pub fn indices(pixels: &[u8], width: usize, channels: usize, palette: &Palette) -> Vec<u8> {
    let mut indices = vec![0; pixels.len() / channels];
    let strips = indices.par_chunks_mut(STRIP_ROWS * width).zip(pixels.par_chunks(STRIP_ROWS * width * channels));
    strips.for_each(|(indices, pixels)| {
        let mut memory = [Mix::of([0; 3], palette); 1 << MEMORY_BITS];
        for (y, (line, row)) in indices.chunks_mut(width).zip(pixels.chunks(width * channels)).enumerate() {
            let levels: [u8; PATTERN] = std::array::from_fn(|x| bayer(x, y));
            for (x, (index, pixel)) in line.iter_mut().zip(row.chunks_exact(channels)).enumerate() {
                *index = visible(pixel).map_or(palette.colors.len() as u8, |color @ [red, green, blue]| {
                    let hash = u32::from_le_bytes([red, green, blue, 0]).wrapping_mul(0x9e37_79b9);
                    let mix = &mut memory[(hash >> (32 - MEMORY_BITS)) as usize];
                    if mix.color != color {
                        *mix = Mix::of(color, palette);
                    }
                    if levels[x % PATTERN] < mix.share { mix.far } else { mix.near }
                });
            }
        }
    });
    indices
}

impl Mix {
    fn of(color: Rgb, palette: &Palette) -> Mix {
        let near = palette.nearest(color);
        let from_near =
            |to: Rgb| [0, 1, 2].map(|axis| i32::from(to[axis]) - i32::from(palette.colors[usize::from(near)][axis]));
        let dot = |a: [i32; 3], b: [i32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let error = from_near(color);
        let beyond =
            |reach: i32| [0, 1, 2].map(|axis| (i32::from(color[axis]) + reach * error[axis]).clamp(0, 255) as u8);
        let reaches = REACHES.into_iter().filter(|_| dot(error, error) > UNSEEN_ERROR);
        let far = reaches.map(|reach| palette.nearest(beyond(reach))).find(|&far| far != near).unwrap_or(near);
        let step = from_near(palette.colors[usize::from(far)]);
        Mix { color, near, far, share: (LEVELS * dot(error, step) / dot(step, step).max(1)).max(0) as u8 }
    }
}

/// Bayer's ordered dither.
fn bayer(x: usize, y: usize) -> u8 {
    (0..PATTERN.ilog2()).fold(0, |level, bit| level << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1) as u8
}
