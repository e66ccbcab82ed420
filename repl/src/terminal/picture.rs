//! Opaque pixels, as they go to the terminal.

use texloom_lang::Size;

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    /// sRGB, top row first.
    pub pixels: Vec<[u8; 3]>,
}

/// Transparency shows a checkerboard with this many squares along the shorter side.
const SQUARES: usize = 16;

pub fn over([r, g, b, alpha]: [u8; 4], grey: u8) -> [u8; 3] {
    let alpha = u32::from(alpha);
    [r, g, b].map(|level| ((u32::from(level) * alpha + u32::from(grey) * (255 - alpha) + 127) / 255) as u8)
}

impl Picture {
    /// From 8-bit grey, RGB or RGBA.
    pub fn new(size: Size, samples: &[u8]) -> Picture {
        let (width, square) = (size.width(), size.width().min(size.height()).div_ceil(SQUARES));
        let on_squares = |(index, &pixel): (usize, &[u8; 4])| match pixel {
            [r, g, b, u8::MAX] => [r, g, b],
            _ => over(pixel, [0x66, 0x99][(index % width / square + index / width / square) % 2]),
        };
        let pixels = match samples.len() / size.pixels() as usize {
            4 => samples.as_chunks().0.iter().enumerate().map(on_squares).collect(),
            3 => samples.as_chunks().0.into(),
            _ => samples.iter().map(|&grey| [grey; 3]).collect(),
        };
        Picture { width, pixels }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    fn from_fn([width, height]: [usize; 2], pixel: impl Fn(usize, usize) -> [u8; 3]) -> Picture {
        Picture { width, pixels: (0..width * height).map(|index| pixel(index % width, index / width)).collect() }
    }

    /// The mean of each square of `factor` pixels a side. Light goes nearly as the square of an sRGB level.
    pub fn shrunk(self, factor: usize, is_light: bool) -> Picture {
        if factor == 1 {
            return self;
        }
        Picture::from_fn([self.width / factor, self.height() / factor], |x, y| {
            [0, 1, 2].map(|channel| {
                let level = |at: usize| {
                    f32::from(self.pixels[(y * factor + at / factor) * self.width + x * factor + at % factor][channel])
                };
                let total: f32 =
                    (0..factor * factor).map(level).map(|level| if is_light { level * level } else { level }).sum();
                let mean = total / (factor * factor) as f32;
                (if is_light { mean.sqrt() } else { mean }).round() as u8
            })
        })
    }

    pub fn repeated(self, [across, down]: [usize; 2]) -> Picture {
        let (width, height) = (self.width, self.height());
        if across * down == 1 {
            return self;
        }
        Picture::from_fn([width * across, height * down], |x, y| self.pixels[y % height * width + x % width])
    }
}
