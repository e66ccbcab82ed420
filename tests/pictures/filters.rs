//! What filters and images must do on every engine, beyond the pictures in the reference.

use libtest_mimic::{Failed, Trial};
use texloom::lang::{Canvas, Grid, Region, Size};
use texloom::render::{Adapter, Binding, Cpu, Depth, Device};

use crate::engines::{self, Engine};
use crate::picture;

const SCRIPT: &str = "
    param radius = 0.05 in 0..1
    n = perlin(p * 5)
    arrow = image(\"images/arrow.png\") @ (p * radius * 40)
    out filtered = vec4(blur(n, radius), dilate(n, radius), distance_to(n, radius), arrow.g)";

pub fn trials(engines: &[Engine]) -> Vec<Trial> {
    let trials = |engine: &Engine| {
        [engine.trial("filters/a_new_radius", a_new_radius_compiles_nothing), engine.trial("filters/eval", eval_agrees)]
    };
    engines.iter().flat_map(trials).collect()
}

/// A row of 256 pixels is stored with padding.
fn canvases() -> Result<[Canvas; 2], Failed> {
    let plain = Canvas { size: Size::new(256, 21)?, ..Canvas::default() };
    Ok([plain, Canvas { region: Some(Region::new([-1.0, 2.0], [3.0, 2.5])?), grid: Grid::Corners, ..plain }])
}

fn assert_close(found: &[f32], expected: &[f32]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?} is not {expected:?}");
}

fn a_new_radius_compiles_nothing(shared: &Device) -> Result<(), Failed> {
    // Other trials compile on the shared one.
    let device = if let Device::Gpu(_) = shared { Device::Gpu(Adapter::all()[0].open()?) } else { shared.clone() };
    let compiled = || if let Device::Gpu(gpu) = &device { gpu.shaders_compiled() } else { 0 };
    let [program, changed] = [SCRIPT, &SCRIPT.replace("0.05", "0.12")].map(picture::program);
    let (program, changed) = (program?, changed?);
    for canvas in canvases()? {
        let mut plan = engines::plan(&program, canvas, Depth::F32, Binding::Canvas);
        engines::render(&device, &plan)?;
        let before = compiled();
        plan.set_param("radius", &[0.12])?;
        let found = engines::render(&device, &plan)?.0;
        assert_eq!(compiled(), before);
        let plan = engines::plan(&changed, canvas, Depth::F32, Binding::Parameters);
        let expected = engines::render(&Device::Cpu(Cpu::default()), &plan)?.0;
        found[0].iter().zip(&expected[0]).for_each(|(found, expected)| assert_close(found, expected));
    }
    Ok(())
}

fn eval_agrees(device: &Device) -> Result<(), Failed> {
    let program = picture::program(SCRIPT)?;
    for canvas in canvases()? {
        let pixels = engines::render(device, &engines::plan(&program, canvas, Depth::F32, Binding::Parameters))?.0;
        for (pixel, point) in pixels[0].iter().zip(engines::points(&canvas)).step_by(777) {
            let sample = texloom::render::sample(&program, &canvas, point);
            assert_close(&sample.outputs[0].iter().copied().map(f32::from_bits).collect::<Vec<_>>(), pixel);
        }
    }
    Ok(())
}
