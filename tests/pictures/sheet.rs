//! The contact sheets in `docs/`.

use libtest_mimic::Failed;
use texloom::lang::Canvas;
use texloom::render::{Binding, Cpu, Depth, Device};

use crate::{engines, picture, stored};

/// Each pixel is the mean of this many samples along each side.
const SAMPLES: u8 = 3;
const QUALITY: u8 = 80;

/// Lays the pictures of `scripts` out along rows, as a JPEG.
pub fn write(path: &str, scripts: &[String], columns: usize, side: usize) -> Result<(), Failed> {
    let (width, height) = (columns * side, scripts.len().div_ceil(columns) * side);
    let mut sheet = vec![0; width * height * 3];
    for (index, script) in scripts.iter().enumerate() {
        let canvas = Canvas { aa: SAMPLES, ..picture::canvas(side as u64) };
        let plan = engines::plan(&picture::program(script)?, canvas, Depth::U8, Binding::Parameters);
        let (images, _) = Device::Cpu(Cpu::default()).render(&plan)?;
        for (at, pixel) in images[0].chunks(plan.layouts()[0].channels).enumerate() {
            let (x, y) = (index % columns * side + at % side, index / columns * side + at / side);
            (0..3).for_each(|channel| sheet[(y * width + x) * 3 + channel] = pixel[channel % pixel.len()]);
        }
    }
    let encoder = jpeg_encoder::Encoder::new_file(stored::path(path), QUALITY)?;
    Ok(encoder.encode(&sheet, width as u16, height as u16, jpeg_encoder::ColorType::Rgb)?)
}
