//! Pictures whose shapes cross the engines' tiles, blocks, bands and strips in awkward ways.

use libtest_mimic::{Failed, Trial};
use texloom::lang::{Canvas, Size};
use texloom::render::{Binding, Depth, Device};

use crate::engines::{self, Engine};
use crate::picture;

/// Each pixel holds its own column and row, once directly and once through a filter's image.
const DIRECT: &str = "out place = floor(uv * resolution)";
const BAKED: &str = "out place = round(bake(floor(uv * resolution)))";

pub fn trials(engines: &[Engine]) -> Vec<Trial> {
    let cases = [(DIRECT, "1x65536"), (DIRECT, "65536x1"), (DIRECT, "1531x1603"), (BAKED, "1531x1603"), (BAKED, "1x1")];
    let trial = |engine: &Engine, (script, size): (&'static str, &'static str)| {
        let name = format!("shapes/{size}{}", if script == BAKED { "-baked" } else { "" });
        engine.trial(&name, move |device| every_pixel_is_in_its_place(script, size.parse()?, device))
    };
    engines.iter().flat_map(|engine| cases.map(|case| trial(engine, case))).collect()
}

/// Asks for a number of rows that divides nothing, as a caller may.
fn every_pixel_is_in_its_place(script: &str, size: Size, device: &Device) -> Result<(), Failed> {
    let program = picture::program(script)?;
    let plan = engines::plan(&program, Canvas { size, ..Canvas::default() }, Depth::F32, Binding::Parameters);
    let mut job = device.start(&plan)?;
    let mut pixels = vec![[0.0f32; 2]; size.pixels() as usize];
    for band in pixels.chunks_mut(701 * size.width()) {
        job.fill(band.len() / size.width(), &mut [bytemuck::cast_slice_mut(band)])?;
    }
    let place = |index: usize| [index % size.width(), size.height() - 1 - index / size.width()].map(|at| at as f32);
    match pixels.iter().enumerate().find(|(index, pixel)| **pixel != place(*index)) {
        Some((index, pixel)) => Err(format!("{pixel:?} is at {:?}", place(index)).into()),
        None => Ok(()),
    }
}
