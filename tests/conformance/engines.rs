//! The engines under test, and the pictures that they give.

use std::sync::Arc;

use libtest_mimic::{Failed, Trial};
use texloom::lang::graph::Op;
use texloom::lang::{Canvas, Diagnostic, Program, Type};
use texloom::render::{Adapter, Binding, Cpu, Depth, Device, Plan, SimdLevel, Target};

/// The channels of each output at each pixel. Pixels run along the rows, from the bottom left.
pub type Pictures = Vec<Vec<Vec<f32>>>;

pub struct Engine {
    name: String,
    /// `None` where there is no adapter.
    device: Option<Arc<Device>>,
}

impl Engine {
    /// The CPU engine at each level, then wgpu on the best adapter.
    pub fn all() -> Vec<Engine> {
        let cpu = |simd: SimdLevel| Engine {
            name: format!("cpu-{}", simd.name.to_lowercase()),
            device: Some(Arc::new(Device::Cpu(Cpu { simd }))),
        };
        let gpu = Adapter::all().first().map(|adapter| Arc::new(Device::Gpu(adapter.open().unwrap())));
        SimdLevel::available().into_iter().map(cpu).chain([Engine { name: "gpu".into(), device: gpu }]).collect()
    }

    /// Without an adapter the trial is ignored, or fails if `TEXLOOM_REQUIRE_GPU` is set.
    pub fn trial(&self, name: &str, test: impl FnOnce(&Device) -> Result<(), Failed> + Send + 'static) -> Trial {
        let device = self.device.clone();
        let ignored = device.is_none() && std::env::var_os("TEXLOOM_REQUIRE_GPU").is_none();
        Trial::test(format!("{name}::{}", self.name), move || test(&*device.ok_or("no GPU adapter was found")?))
            .with_ignored_flag(ignored)
    }
}

/// Makes each uint output a vec2 of its high and low halves, since a float pixel would lose bits.
pub fn split_uints(program: &mut Program) {
    let graph = &mut program.graph;
    for output in program.outputs.iter_mut().filter(|output| output.ty == Type::Uint) {
        let halves = [(Op::ShiftRight, 16), (Op::BitAnd, 0xffff)].map(|(op, operand)| {
            let operand = graph.uint(operand);
            let half = graph.op(op, &[output.channels[0], operand]);
            graph.to_float(half)
        });
        (output.ty, output.channels, output.encoded) = (Type::Vec(2), halves.into(), halves.into());
    }
}

pub fn plan(program: &Program, canvas: Canvas, depth: Depth, binding: Binding) -> Plan {
    let targets: Vec<Target> = (0..program.outputs.len()).map(|output| Target { output, depth }).collect();
    Plan::new(program, canvas, &targets, binding)
}

/// The pictures of a plan of floats or bytes, and what their pixels showed.
pub fn render(device: &Device, plan: &Plan) -> Result<(Pictures, Vec<Diagnostic>), Failed> {
    let (images, diagnostics) = device.render(plan).map_err(|error| format!("{error:?}"))?;
    let pictures = images.iter().zip(plan.layouts()).map(|(image, layout)| {
        let sample = |bytes: &[u8]| bytes.try_into().map_or(f32::from(bytes[0]), f32::from_le_bytes);
        let rows = image.chunks(plan.size().width() * layout.pixel_bytes()).rev();
        let pixels = rows.flat_map(|row| row.chunks(layout.pixel_bytes()));
        pixels.map(|pixel| pixel.chunks(layout.depth.bytes()).map(sample).collect()).collect()
    });
    Ok((pictures.collect(), diagnostics))
}

/// `p` at each pixel, in the order of [`Pictures`].
pub fn points(canvas: &Canvas) -> impl Iterator<Item = [f32; 2]> + use<> {
    let (canvas, size) = (*canvas, canvas.size);
    let point = move |column, row| [canvas.coordinate(0, column), canvas.coordinate(1, row)];
    (0..size.height()).flat_map(move |row| (0..size.width()).map(move |column| point(column, row)))
}
