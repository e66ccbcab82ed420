//! One plan or device used for many renders, and renders that are followed, cancelled or rescued.

use std::sync::{Arc, Mutex};

use libtest_mimic::{Failed, Trial};
use texloom::lang::{Canvas, Region};
use texloom::render::{Adapter, Binding, Depth, Device, Error, Progress};

use crate::engines::{self, Engine};
use crate::picture;

pub fn trials(engines: &[Engine]) -> Vec<Trial> {
    let trials = |engine: &Engine| {
        [
            engine.trial("reuse/inputs", new_inputs_compile_nothing),
            engine.trial("reuse/threads", threads_share_a_device),
            engine.trial("reuse/progress", progress_covers_every_pass),
        ]
    };
    let on_gpu = engines.last().map(|gpu| gpu.trial("reuse/fallback", |_| the_cpu_finishes_for_a_lost_device()));
    engines.iter().flat_map(trials).chain(on_gpu).collect()
}

fn new_inputs_compile_nothing(shared: &Device) -> Result<(), Failed> {
    // Other trials compile on the shared one.
    let device = if let Device::Gpu(_) = shared { Device::Gpu(Adapter::all()[0].open()?) } else { shared.clone() };
    let script = "param level = 1 in 0..9\nout values = vec4(level, time, hash(0), p.x)";
    let (program, canvas) = (picture::program(script)?, picture::canvas(1));
    let pixel = |plan: &_| engines::render(&device, plan).map(|(pictures, _)| pictures[0][0].clone());

    let mut plan = engines::plan(&program, canvas, Depth::F32, Binding::Canvas);
    let first = pixel(&plan)?;
    plan.set_param("level", &[7.0])?;
    plan.set_time(2.5);
    plan.set_seed(3);
    let hash = f32::from_bits(program.sample(&Canvas { seed: 3, ..canvas }, [0.0; 2]).outputs[0][2]);
    assert_ne!(first[2], hash);
    assert_eq!(pixel(&plan)?, [7.0, 2.5, hash, 0.5]);
    assert_eq!(plan.set_param("level", &[10.0]), Err("`level` must be in the range 0..9, not 10".into()));

    let panned = Canvas { region: Some(Region::new([4.0, 0.0], [5.0, 1.0])?), ..canvas };
    assert_eq!(pixel(&engines::plan(&program, panned, Depth::F32, Binding::Canvas))?, [1.0, 0.0, first[2], 4.5]);
    let compiled = |expected| !matches!(&device, Device::Gpu(gpu) if gpu.shaders_compiled() != expected);
    assert!(compiled(1));

    let program = picture::program("out values = vec2(resolution.x, footprint(p))")?;
    for side in [2, 4] {
        let plan = engines::plan(&program, picture::canvas(side), Depth::F32, Binding::Nothing);
        assert_eq!(pixel(&plan)?, [side as f32, 1.0 / side as f32]);
    }
    assert!(compiled(2));
    Ok(())
}

fn threads_share_a_device(device: &Device) -> Result<(), Failed> {
    let program = picture::program("out moment = time + floor(p.x)")?;
    std::thread::scope(|scope| {
        for thread in 0..4 {
            let mut plan = engines::plan(&program, picture::canvas(8), Depth::F32, Binding::Parameters);
            scope.spawn(move || {
                for time in (0..25).map(|frame| (thread * 100 + frame) as f32) {
                    plan.set_time(time);
                    assert_eq!(device.render(&plan).unwrap().0[0], time.to_le_bytes().repeat(64));
                }
            });
        }
    });
    Ok(())
}

fn progress_covers_every_pass(device: &Device) -> Result<(), Failed> {
    let program = picture::program("out baked = bake(p.x * p.y)")?;
    let plan = engines::plan(&program, picture::canvas(32), Depth::U8, Binding::Parameters);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let noted = Arc::clone(&seen);
    device.render_with(&plan, &Progress::with_listener(move |now| noted.lock().unwrap().push(now.fraction())))?;
    assert_eq!(*seen.lock().unwrap(), [0.5, 1.0]);

    let stopping = Progress::with_listener(Progress::cancel);
    assert!(matches!(device.start_with(&plan, &stopping), Err(Error::Cancelled)));
    assert_eq!(stopping.fraction(), 0.5);
    Ok(())
}

/// Only the top row, which the GPU delivers, fails the assertion.
fn the_cpu_finishes_for_a_lost_device() -> Result<(), Failed> {
    let program = picture::program("assert p.y < 0.75\nout row = floor(p.y * 2)")?;
    let plan = engines::plan(&program, picture::canvas(2), Depth::F32, Binding::Parameters);
    let (gpu, reasons) = (Adapter::all()[0].open()?, Arc::new(Mutex::new(Vec::new())));
    let noted = Arc::clone(&reasons);
    let device = Device::Gpu(gpu.clone().or_cpu(move |error| noted.lock().unwrap().push(error.to_string())));

    let mut job = device.start(&plan)?;
    let mut rows = [[9.0f32; 2]; 2];
    for row in &mut rows {
        job.fill(1, &mut [bytemuck::cast_slice_mut(row)])?;
        gpu.wgpu().destroy();
    }
    assert_eq!(rows, [[1.0; 2], [0.0; 2]]);
    assert_eq!(job.finish()?, [program.assertions[0].failure.clone()]);
    assert_eq!(reasons.lock().unwrap().len(), 1);

    assert_eq!(device.render(&plan)?.0[0], bytemuck::bytes_of(&rows));
    assert!(matches!(Device::Gpu(gpu).render(&plan), Err(Error::DeviceFailed(_))));
    Ok(())
}
