//! Makes the pictures of one order, on one device and at one size.

use std::time::{Duration, Instant};

use texloom::lang::{Canvas, Diagnostic, Size};
use texloom::render::{Binding, Depth, Device, Error, MAX_WORK, Plan, Progress, Target, excess};

use super::pace;
use super::protocol::{self, Frame, Message, Order, Picture, Refusal, Wanted};
use super::scene::Scene;
use crate::cli::devices;

const LONGEST_SIDE: usize = 4096;
/// For the pictures of one frame, which the browser must hold too.
const MOST_BYTES: u64 = 1 << 30;

/// An order that has been checked against its scene.
pub struct Job<'a> {
    scene: &'a Scene,
    pub progress: &'a Progress,
    pub targets: Vec<Target>,
    /// The size that was asked for.
    pub size: Size,
    /// Operations for one pixel.
    pub cost: u64,
}

impl<'a> Job<'a> {
    pub fn new(scene: &'a Scene, order: &Order, progress: &'a Progress) -> Result<Job<'a>, Refusal> {
        let Scene { program, canvas, .. } = scene;
        if !(1..=program.outputs.len()).contains(&order.targets.len()) {
            return Err(Refusal::Invalid(format!("a frame has from 1 to {} pictures", program.outputs.len())));
        }
        let target = |wanted: &Wanted| {
            let depth = if wanted.float { Depth::F32 } else { Depth::U8 };
            scene.output(&wanted.name).map(|output| Target { output, depth })
        };
        let targets = order.targets.iter().map(target).collect::<Result<Vec<_>, _>>()?;
        let roots: Vec<_> =
            targets.iter().flat_map(|target| program.outputs[target.output].encoded.iter().copied()).collect();
        let cost = program.graph.cost(&roots).max(1).saturating_mul(u64::from(canvas.aa).pow(2));
        let size = pace::reduced(canvas.size, order.longest.min(LONGEST_SIDE));
        Ok(Job { scene, progress, targets, size, cost })
    }

    /// The frame, and how long its pixels took. Any error in the script refuses it.
    pub fn render(&self, device: &Device, size: Size) -> Result<(Frame, Duration), Refusal> {
        let start = Instant::now();
        let plan = self.plan(device, size);
        let mut messages = [self.scene.build.warnings.clone(), self.admit(plan.diagnostics())?].concat();
        let planned = Instant::now();
        let (frame, found) = self.run(device, &plan)?;
        messages.extend(self.admit(&found)?);
        Ok((Frame { messages, milliseconds: start.elapsed().as_secs_f32() * 1e3, ..frame }, planned.elapsed()))
    }

    /// Small pictures whatever is wrong, with the messages that the full size would give. Those that need
    /// every pixel to be looked at are only the warnings that the small pictures bring out.
    pub fn survey(&self, device: &Device) -> Result<Frame, Refusal> {
        let (frame, found) = self.run(device, &self.plan(device, self.size))?;
        let full = Plan::new(&self.scene.program, self.scene.canvas, &self.targets, Binding::Parameters);
        let warnings = found.into_iter().filter(|diagnostic| !diagnostic.is_error());
        let diagnostics: Vec<Diagnostic> = full.diagnostics().iter().cloned().chain(warnings).collect();
        Ok(Frame { messages: Message::all(&self.scene.build.sources, &diagnostics), ..frame })
    }

    fn plan(&self, device: &Device, size: Size) -> Plan {
        // The CPU has no shader to keep, so it folds every value in, just as `render` does.
        let binding = if device.is_gpu() { Binding::Nothing } else { Binding::Parameters };
        Plan::new(&self.scene.program, Canvas { size, ..self.scene.canvas }, &self.targets, binding)
    }

    fn run(&self, device: &Device, plan: &Plan) -> Result<(Frame, Vec<Diagnostic>), Refusal> {
        let (scene, size) = (self.scene, plan.size());
        // A draft has its share of the limit, so that it is not made of a picture that will be refused.
        let share = size.pixels() as f64 / self.size.pixels() as f64;
        let too_much = excess(&scene.program, plan, &self.targets, 1, MAX_WORK * share);
        self.admit(too_much.map(|error| error.help("choose a smaller size")).as_slice())?;
        let fault = |reason: String| Refusal::Faults(vec![Message::error(reason)]);
        if size.pixels() * plan.pixel_bytes() as u64 > MOST_BYTES {
            return Err(fault(format!("this needs over {} GiB at {size}; choose a smaller size", MOST_BYTES >> 30)));
        }
        let (images, found) = device.render_with(plan, self.progress).map_err(|error| match error {
            Error::Cancelled => Refusal::Overtaken,
            error => fault(devices::complaint(&error)),
        })?;
        let pictures = self.targets.iter().zip(plan.layouts()).zip(images).map(|((target, layout), samples)| Picture {
            name: scene.program.outputs[target.output].name.clone(),
            width: size.width(),
            height: size.height(),
            channels: layout.channels,
            window: protocol::corners(scene.canvas.window()),
            samples,
        });
        let device = if device.is_gpu() { "GPU" } else { "CPU" };
        let params = protocol::Param::all(&scene.program);
        Ok((Frame { pictures: pictures.collect(), params, device, ..Frame::default() }, found))
    }

    /// The warnings, unless there is an error among them.
    fn admit(&self, diagnostics: &[Diagnostic]) -> Result<Vec<Message>, Refusal> {
        let messages = Message::all(&self.scene.build.sources, diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) { Err(Refusal::Faults(messages)) } else { Ok(messages) }
    }
}
