//! Renders what the page asks for, and stops as soon as it asks for something else.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use texloom::lang::{Canvas, Diagnostic, Size};
use texloom::render::{Binding, Cpu, Depth, Device, Error, Plan, Progress, Target};

use super::pace::{self, Pace};
use super::protocol::{self, Frame, Message, Order, Picture, Refusal, Turn, Wanted};
use super::scene::{Build, Scene};

const LONGEST_SIDE: usize = 4096;
/// For the pictures of one frame and their filters together.
const MOST_BYTES: u64 = 4 << 30;
/// A smaller frame that is in no haste is a thumbnail, whose time says little of the device's speed.
const TELLING_PIXELS: u64 = 1 << 16;

pub struct Painter {
    device: Device,
    /// Each page's latest request.
    turns: Mutex<HashMap<u32, (u64, Progress)>>,
    /// Of the CPU, and of the GPU.
    paces: Mutex<[Pace; 2]>,
    /// What the last hasty frame was of.
    last_shape: Mutex<Option<(Arc<Build>, Vec<Wanted>)>>,
    /// Compiling a shader cannot be cancelled, so overtaken frames must not start to.
    gpu_turn: Mutex<()>,
    /// The floats that the cursor last asked about.
    probed: Mutex<Option<(Arc<Build>, Order, Picture)>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Painter {
    pub fn new(device: Device) -> Painter {
        let (turns, paces, last_shape, gpu_turn, probed) = Default::default();
        Painter { device, turns, paces, last_shape, gpu_turn, probed }
    }

    /// Cancels the page's earlier request, or refuses this one if a later one came first.
    pub fn begin(&self, Turn { page, turn }: Turn) -> Result<Progress, Refusal> {
        let mut turns = lock(&self.turns);
        let latest = turns.entry(page).or_default();
        if turn < latest.0 {
            return Err(Refusal::Overtaken);
        }
        latest.1.cancel();
        *latest = (turn, Progress::new());
        Ok(latest.1.clone())
    }

    /// A hasty frame comes at once, as a draft if need be.
    pub fn frame(&self, scene: &Scene, order: &Order, hasty: bool, progress: &Progress) -> Result<Frame, Refusal> {
        let job = Job::new(scene, order, progress)?;
        if hasty {
            // The CPU shows a new script while the GPU would still be compiling it.
            let is_stand_in = self.is_new_shape(scene, order) && is_gpu(&self.device);
            let device = if is_stand_in { Device::Cpu(Cpu::default()) } else { self.device.clone() };
            let size =
                lock(&self.paces)[usize::from(is_gpu(&device))].affordable(job.size, job.cost, job.targets.len());
            let draft = is_stand_in || size != job.size;
            match self.render(&job, &device, size, true) {
                // The script may object only to the draft's size.
                Err(Refusal::Faults(_)) if draft => {}
                outcome => return outcome.map(|frame| Frame { draft, ..frame }),
            }
        }
        self.render(&job, &self.device, job.size, job.size.pixels() >= TELLING_PIXELS)
    }

    /// The floats of one pixel of the order's first picture, as text, which holds infinities too.
    pub fn value(
        &self,
        scene: &Scene,
        order: &Order,
        [column, row]: [usize; 2],
        progress: &Progress,
    ) -> Result<Vec<String>, Refusal> {
        let mut probed = lock(&self.probed);
        let picture = match probed.take().filter(|kept| Arc::ptr_eq(&kept.0, &scene.build) && kept.1 == *order) {
            Some((_, _, picture)) => picture,
            None => {
                let targets =
                    order.targets.iter().take(1).map(|wanted| Wanted { float: true, ..wanted.clone() }).collect();
                let floats = Order { targets, ..order.clone() };
                let job = Job::new(scene, &floats, progress)?;
                self.render(&job, &self.device, job.size, false)?.pictures.remove(0)
            }
        };
        let (_, _, picture) = probed.insert((scene.build.clone(), order.clone(), picture));
        if column >= picture.width || row >= picture.height {
            return Err(Refusal::Invalid("that pixel is outside the picture".into()));
        }
        let samples = &picture.samples.as_chunks().0[(row * picture.width + column) * picture.channels..];
        Ok(samples[..picture.channels].iter().map(|bytes| f32::from_le_bytes(*bytes).to_string()).collect())
    }

    fn is_new_shape(&self, scene: &Scene, order: &Order) -> bool {
        let last = lock(&self.last_shape).replace((scene.build.clone(), order.targets.clone()));
        last.is_none_or(|(build, targets)| !Arc::ptr_eq(&build, &scene.build) || targets != order.targets)
    }

    fn shaders(&self) -> u64 {
        if let Device::Gpu(gpu) = &self.device { gpu.shaders_compiled() as u64 } else { 0 }
    }

    fn render(&self, job: &Job, device: &Device, size: Size, sets_pace: bool) -> Result<Frame, Refusal> {
        let Job { scene, progress, .. } = job;
        let _turn = is_gpu(device).then(|| lock(&self.gpu_turn));
        if progress.is_cancelled() {
            return Err(Refusal::Overtaken);
        }
        let (start, shaders) = (Instant::now(), self.shaders());
        let canvas = Canvas { size, ..scene.canvas };
        // The CPU has no shader to keep, so it folds every value in, just as `render` does.
        let binding = if is_gpu(device) { Binding::Nothing } else { Binding::Parameters };
        let plan = Plan::new(&scene.program, canvas, &job.targets, binding);
        let mut messages = [scene.build.warnings.clone(), job.admit(plan.diagnostics())?].concat();
        let fault = |reason: String| Refusal::Faults(vec![Message::error(reason)]);
        let pixel_bytes: usize = plan.layouts().iter().map(|layout| layout.pixel_bytes()).sum();
        if plan.image_bytes() + size.pixels() * pixel_bytes as u64 > MOST_BYTES {
            return Err(fault(format!("this needs over {} GiB at {size}; choose a smaller size", MOST_BYTES >> 30)));
        }

        let planned = Instant::now();
        let (images, found) = device.render_with(&plan, progress).map_err(|error| match error {
            Error::Cancelled => Refusal::Overtaken,
            error => fault(format!("{error}; `--device cpu` needs no GPU")),
        })?;
        if sets_pace && shaders == self.shaders() {
            lock(&self.paces)[usize::from(is_gpu(device))] = Pace::measured(size, job.cost, planned.elapsed());
        }
        messages.extend(job.admit(&found)?);
        let pictures = job.targets.iter().zip(plan.layouts()).zip(images).map(|((target, layout), samples)| Picture {
            name: scene.program.outputs[target.output].name.clone(),
            width: size.width(),
            height: size.height(),
            channels: layout.channels,
            window: protocol::corners(scene.canvas.window()),
            samples,
        });
        Ok(Frame {
            pictures: pictures.collect(),
            draft: false,
            messages,
            params: protocol::Param::all(&scene.program),
            device: if is_gpu(device) { "GPU" } else { "CPU" },
            milliseconds: start.elapsed().as_secs_f32() * 1e3,
            shaders: self.shaders(),
        })
    }
}

fn is_gpu(device: &Device) -> bool {
    matches!(device, Device::Gpu(_))
}

/// An order that has been checked against its scene.
struct Job<'a> {
    scene: &'a Scene,
    progress: &'a Progress,
    targets: Vec<Target>,
    size: Size,
    /// Operations for one pixel.
    cost: u64,
}

impl<'a> Job<'a> {
    fn new(scene: &'a Scene, order: &Order, progress: &'a Progress) -> Result<Job<'a>, Refusal> {
        let Scene { program, canvas, .. } = scene;
        if !(1..=program.outputs.len()).contains(&order.targets.len()) {
            return Err(Refusal::Invalid(format!("a frame has from 1 to {} pictures", program.outputs.len())));
        }
        let target = |wanted: &Wanted| {
            scene
                .output(&wanted.name)
                .map(|output| Target { output, depth: if wanted.float { Depth::F32 } else { Depth::U8 } })
        };
        let targets = order.targets.iter().map(target).collect::<Result<Vec<_>, _>>()?;
        let roots: Vec<_> =
            targets.iter().flat_map(|target| program.outputs[target.output].encoded.iter().copied()).collect();
        let cost = program.graph.cost(&roots).max(1).saturating_mul(u64::from(canvas.aa).pow(2));
        Ok(Job { scene, progress, targets, size: pace::reduced(canvas.size, order.longest.min(LONGEST_SIDE)), cost })
    }

    /// The warnings, unless there is an error among them.
    fn admit(&self, diagnostics: &[Diagnostic]) -> Result<Vec<Message>, Refusal> {
        let messages = Message::all(&self.scene.build.sources, diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) { Err(Refusal::Faults(messages)) } else { Ok(messages) }
    }
}
