//! Pictures and shaders of awkward shapes: across tiles, blocks, bands and strips, or at a driver's limits.

use libtest_mimic::{Failed, Trial};
use texloom::lang::{Canvas, Size};
use texloom::render::{Binding, Depth, Device, Error};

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
    let whole = engines.first().map(|cpu| cpu.trial("shapes/past-the-cache", a_large_picture_is_whole));
    let limits = engines.iter().map(|engine| engine.trial("shapes/long", long_work_is_right_or_refused));
    engines.iter().flat_map(|engine| cases.map(|case| trial(engine, case))).chain(limits).chain(whole).collect()
}

/// Each script counts its own steps, so a loop that ends early shows.
fn long_work_is_right_or_refused(device: &Device) -> Result<(), Failed> {
    let step = "n = abs(n + 1)";
    let chain = |links: usize| format!("{step}\n").repeat(links);
    let rolled = |runs: usize| format!("for i in 0..{runs} {{ {step} }}");
    let nested = format!("for j in 0..250 {{ {} }}", rolled(250));
    let cases = [
        (chain(1400), 1400, true),
        (chain(30_000), 30_000, false),
        (rolled(64_000), 64_000, true),
        (nested, 62_500, true),
        (rolled(70_000), 70_000, false),
    ];
    for (work, steps, must_run) in cases {
        let program = picture::program(&format!("n = floor(p.x * p.y)\n{work}\nout count = n"))?;
        match device.render(&engines::plan(&program, picture::canvas(2), Depth::F32, Binding::Parameters)) {
            Ok((images, _)) if images[0] == (steps as f32).to_le_bytes().repeat(4) => {}
            Err(Error::BeyondDevice(_)) if !must_run => {}
            other => return Err(format!("{steps} steps give {other:?}").into()),
        }
    }
    Ok(())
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

/// Over 48 MiB in one piece, which the CPU engine writes in another way.
fn a_large_picture_is_whole(device: &Device) -> Result<(), Failed> {
    let program = picture::program(&format!("{DIRECT}\nout sum = place.x + place.y"))?;
    let canvas = Canvas { size: "2111x2101".parse()?, ..Canvas::default() };
    let (images, _) = device.render(&engines::plan(&program, canvas, Depth::F32, Binding::Parameters))?;
    let places = || (0..2101).rev().flat_map(|y| (0..2111).map(move |x| [x as f32, y as f32]));
    assert!(images[0].iter().copied().eq(places().flatten().flat_map(f32::to_le_bytes)));
    assert!(images[1].iter().copied().eq(places().flat_map(|[x, y]| (x + y).to_le_bytes())));
    Ok(())
}
