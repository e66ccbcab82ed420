//! Turns a channel of a script's image into a plane: linear, weighted by alpha, and no finer than it is seen.

use std::sync::Arc;

use rayon::prelude::*;
use texloom_lang::{Bitmap, Edge, Samples, Texture};

use super::plane::{Plane, Tap};
use super::raster::{Axis, Beyond};

/// Added to alpha to make a colour's weight, so that a transparent pixel keeps its colour. It is 2^-30.
pub const LEAST_WEIGHT: f32 = 9.313_226e-10;

/// The form in which a texture is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    /// At this width and height.
    One([usize; 2]),
    /// At its own size and every half of that, one above the other.
    Pyramid,
}

/// One plane to make.
#[derive(Clone, Debug)]
pub struct Load {
    bitmap: Arc<Bitmap>,
    is_data: bool,
    beyond: Beyond,
    channel: usize,
    scale: Scale,
}

/// How often a texture is halved before it is one pixel.
pub fn last_level(bitmap: &Bitmap) -> u32 {
    bitmap.size().into_iter().max().unwrap_or(1).next_power_of_two().ilog2()
}

/// The bottom row of a level in the pyramid. `lookup` has the same formula as nodes.
fn level_start(height: usize, level: u32) -> usize {
    2 * height - (2 * height).div_ceil(1 << level) + 2 * level as usize
}

impl Load {
    pub fn new(texture: &Texture, channel: usize, scale: Scale) -> Load {
        let beyond = if texture.wrap == Edge::Repeat { Beyond::Wrap } else { Beyond::Mirror };
        Load { bitmap: texture.bitmap.clone(), is_data: texture.is_data, beyond, channel, scale }
    }

    /// The width and height of the plane.
    pub fn size(&self) -> [usize; 2] {
        match (self.scale, self.bitmap.size()) {
            (Scale::One(size), _) => size,
            (Scale::Pyramid, [width, height]) => [width, level_start(height, last_level(&self.bitmap)) + 1],
        }
    }

    /// The pixels that it holds on the way, besides those of the plane.
    pub fn scratch_pixels(&self) -> usize {
        2 * self.bitmap.size().iter().product::<usize>()
    }

    pub fn plane(&self) -> Plane {
        let mut level = self.whole();
        let [width, height] = self.size();
        if self.scale != Scale::Pyramid {
            return self.shrunk(level, [width, height]);
        }
        let mut pyramid = Plane::new(width, height);
        for index in 0..=last_level(&self.bitmap) {
            level = self.shrunk(level, self.bitmap.size().map(|side| side.div_ceil(1 << index)));
            let top = height - level_start(self.bitmap.size()[1], index) - level.height();
            for (row, line) in pyramid.values.chunks_mut(pyramid.stride).skip(top).zip(0..level.height()) {
                row[..level.width].copy_from_slice(level.row(line));
            }
        }
        pyramid
    }

    fn whole(&self) -> Plane {
        let is_srgb = !self.is_data && Some(self.channel) != self.bitmap.alpha();
        let table = |levels: u16| -> Vec<f32> {
            let share = |level: u16| f64::from(level) / f64::from(levels);
            (0..=levels).map(|level| if is_srgb { srgb_to_linear(share(level)) } else { share(level) } as f32).collect()
        };
        match self.bitmap.samples() {
            Samples::U8(samples) => {
                let table = table(u8::MAX.into());
                self.convert(samples, |sample| table[usize::from(sample)], |alpha| f32::from(alpha) / 255.0)
            }
            Samples::U16(samples) => {
                let table = table(u16::MAX);
                self.convert(samples, |sample| table[usize::from(sample)], |alpha| f32::from(alpha) / 65535.0)
            }
            Samples::F32(samples) => self.convert(samples, |sample| sample, |alpha| alpha),
        }
    }

    fn convert<T: Copy + Sync>(
        &self,
        samples: &[T],
        value: impl Fn(T) -> f32 + Sync,
        opacity: impl Fn(T) -> f32 + Sync,
    ) -> Plane {
        let ([width, height], channels) = (self.bitmap.size(), self.bitmap.channels());
        let alpha = self.bitmap.alpha().filter(|&alpha| !self.is_data && alpha != self.channel);
        let weight = |alpha: f32| {
            (alpha + LEAST_WEIGHT) / if self.bitmap.is_premultiplied() && alpha > 0.0 { alpha } else { 1.0 }
        };
        let mut plane = Plane::new(width, height);
        plane.rows_mut().zip(samples.par_chunks(width * channels)).for_each(|((_, row), pixels)| {
            for (result, pixel) in row.iter_mut().zip(pixels.chunks_exact(channels)) {
                *result = value(pixel[self.channel]) * alpha.map_or(1.0, |alpha| weight(opacity(pixel[alpha])));
            }
        });
        plane
    }

    fn shrunk(&self, mut plane: Plane, [width, height]: [usize; 2]) -> Plane {
        if height < plane.height() {
            plane = self.fewer_rows(&plane, height);
        }
        if width < plane.width { self.fewer_rows(&plane.transposed(), width).transposed() } else { plane }
    }

    /// Each new row is a mean of the old, weighted by a tent that reaches the new rows beside it.
    fn fewer_rows(&self, plane: &Plane, count: usize) -> Plane {
        let (rows, spacing) = (Axis::of_pixels(plane.height(), self.beyond), plane.height() as f64 / count as f64);
        let mut result = Plane::new(plane.width, count);
        result.sum_rows(plane, Axis::of_pixels(plane.width, self.beyond), |row| {
            let center = (row as f64 + 0.5) * spacing - 0.5;
            let near = (center - spacing).ceil() as isize..=(center + spacing).floor() as isize;
            let weight = |from: isize| spacing - (from as f64 - center).abs();
            let total: f64 = near.clone().map(weight).sum();
            near.map(|from| Tap { from: rows.fold(from), shift: 0, weight: (weight(from) / total) as f32 }).collect()
        });
        result
    }
}

fn srgb_to_linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}
