//! The GPU engine beside compute shaders of the usual tutorial form, on the same device.

mod stopwatch;

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::process::Command;

use texloom_lang::{Canvas, Program, Size};
use texloom_render::{Binding, Channels, Depth, Gpu, Plan, Target, wgpu};

use crate::bench::{Bench, compile};
use crate::table::{self, milliseconds, ratio};
use crate::timing::best;
use crate::workloads::{MARBLE, NOISES, WORKLOADS};
pub use stopwatch::Stopwatch;

/// The tutorial's form of each noise among the workloads.
const SHADES: [&str; NOISES] = ["fbm(p * 8)", "cells(p * 16)", "simplex_fbm(p * 8)", "warp(p)"];
const TUTORIAL_WORKGROUP: u32 = 256;
/// Given to `--only`, it matches no case.
const NO_CASE: &str = "(none)";

pub fn run(bench: &Bench) {
    let Some(stopwatch) = Stopwatch::open() else { return println!("\nThere is no GPU adapter to measure.") };
    let gpu = Gpu::sharing(stopwatch.device.clone(), stopwatch.queue.clone());
    let (side, caveat) = scale(&gpu);
    let cases = || WORKLOADS.iter().zip(SHADES).filter(|(workload, _)| bench.wants(workload.name));
    let columns = ["Workload", "Tutorial", "texloom", "Ratio"];
    let row =
        |name, theirs, ours| table::row(&[name, &milliseconds(theirs), &milliseconds(ours), &ratio(theirs / ours)]);

    let note = format!("On {}, with no help from the driver's cache.{caveat}", gpu.describe());
    table::heading("GPU pipeline creation", &note, &columns);
    for (workload, shade) in cases() {
        let theirs =
            best(|| bench.clock.once(|| tutorial(&stopwatch, &format!("{shade} * {}", unseen_factor()), side)));
        let ours = best(|| {
            let program = compile(&format!("{} * {}", workload.script, unseen_factor()));
            bench.clock.once(|| gpu.prepare(&plan(&program, side)).expect("the shader compiles"))
        });
        row(workload.name, theirs, ours);
    }

    let note = format!("{side}² of RGBA8 into a storage buffer, by {}.{caveat}", stopwatch.method());
    table::heading("GPU kernels", &note, &columns);
    for (workload, shade) in cases() {
        let plan = plan(&compile(workload.script), side);
        let ours = stopwatch.time(|pass| gpu.record_kernel(&plan, pass).expect("the engine renders"));
        row(workload.name, tutorial_kernel(&stopwatch, shade, side), ours);
    }
    if bench.wants("process") {
        whole_process(bench, side / 2, caveat);
    }
}

/// The side of the pictures to time on a device, and what to say of its figures.
pub fn scale(gpu: &Gpu) -> (u32, &'static str) {
    if gpu.is_hardware() { (4096, "") } else { (512, " **A software adapter's figures say nothing about a GPU.**") }
}

/// A driver has no shader with this constant in its cache.
fn unseen_factor() -> f32 {
    1.0 - (1 + RandomState::new().hash_one(()) % (1 << 22)) as f32 / (1 << 24) as f32
}

pub fn plan(program: &Program, side: u32) -> Plan {
    let canvas = Canvas { size: Size::new(side.into(), side.into()).expect("the size is valid"), ..Canvas::default() };
    Plan::with_channels(program, canvas, &[Target { output: 0, depth: Depth::U8 }], Binding::Parameters, Channels::Rgba)
}

fn tutorial(stopwatch: &Stopwatch, shade: &str, side: u32) -> wgpu::ComputePipeline {
    let shared = include_str!("tutorial.wgsl");
    let source = format!("{shared}\nconst SIDE = {side};\nfn shade(p: vec2f) -> f32 {{ return {shade}; }}");
    let module = texloom::codegen::wgsl::parse(&source).expect("the shader parses");
    let descriptor = wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Naga(Cow::Owned(module)) };
    stopwatch.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &stopwatch.device.create_shader_module(descriptor),
        entry_point: Some("main"),
        compilation_options: Default::default(),
        cache: None,
    })
}

fn tutorial_kernel(stopwatch: &Stopwatch, shade: &str, side: u32) -> f64 {
    let pipeline = tutorial(stopwatch, shade, side);
    let pixels = stopwatch.buffer(4 * u64::from(side * side), wgpu::BufferUsages::STORAGE);
    let bindings = stopwatch.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: pixels.as_entire_binding() }],
    });
    stopwatch.time(|pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(side / TUTORIAL_WORKGROUP, side, 1);
    })
}

fn whole_process(bench: &Bench, side: u32, caveat: &str) {
    let note = format!("The one-line marble to a {side}² PNG, with a warm driver cache.{caveat}");
    table::heading("GPU, whole process", &note, &["Opening a device and no more", "`texloom render`", "Difference"]);
    let this = std::env::current_exe().expect("the benchmark knows its path");
    let idle = bench.time_process(Command::new(this).args(["gpu", "--only", NO_CASE]));
    let render = ["render", "-e", MARBLE, "--size", &side.to_string(), "--device", "gpu", "-o", "ours.png"];
    let ours = bench.time_process(&mut bench.texloom(&render));
    table::row(&[&milliseconds(idle), &milliseconds(ours), &format!("{:.0} ms", (ours - idle) * 1e3)]);
}
