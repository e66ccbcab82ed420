//! Chooses where and how finely to render, and stops a render as soon as its page asks for another.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use texloom::lang::Size;
use texloom::render::{Device, Progress};

use super::job::Job;
use super::lock;
use super::pace::Pace;
use super::protocol::{Frame, Order, Picture, Purpose, Refusal, Turn, Wanted};
use super::scene::{Build, Scene};

pub struct Painter {
    device: Device,
    /// Each page's latest request.
    turns: Mutex<HashMap<u32, (u64, Progress)>>,
    /// Of the CPU, and of the GPU.
    paces: Mutex<[Pace; 2]>,
    /// What the last hasty frame was of.
    last_shape: Mutex<Option<(Arc<Build>, Vec<Wanted>)>>,
    gpu: Mutex<()>,
    /// The floats that the cursor last asked about.
    probed: Mutex<Option<(Arc<Build>, Order, Picture)>>,
}

impl Painter {
    pub fn new(device: Device) -> Painter {
        let (turns, paces, last_shape, gpu, probed) = Default::default();
        Painter { device, turns, paces, last_shape, gpu, probed }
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

    pub fn frame(&self, scene: &Scene, order: &Order, purpose: Purpose, progress: &Progress) -> Result<Frame, Refusal> {
        let job = Job::new(scene, order, progress)?;
        if purpose == Purpose::Thumbnails {
            // They are so small that compiling a shader for them would never pay.
            return job.survey(&Device::cpu());
        }
        if purpose == Purpose::Hasty {
            // The CPU shows a new script while the GPU would still be compiling it.
            let is_stand_in = self.is_new_shape(scene, order) && self.device.is_gpu();
            let device = if is_stand_in { Device::cpu() } else { self.device.clone() };
            let pace = lock(&self.paces)[usize::from(device.is_gpu())];
            let size = pace.affordable(job.size, job.cost, job.targets.len());
            let draft = is_stand_in || size != job.size;
            match self.render(&job, &device, size) {
                // The script may object only to the draft's size.
                Err(Refusal::Faults(_)) if draft => {}
                outcome => return outcome.map(|frame| Frame { draft, ..frame }),
            }
        }
        self.render(&job, &self.device, job.size)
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
                let first = order.targets.iter().take(1).map(|wanted| Wanted { float: true, ..wanted.clone() });
                let job = Job::new(scene, &Order { targets: first.collect(), ..order.clone() }, progress)?;
                self.render(&job, &self.device, job.size)?.pictures.remove(0)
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

    fn render(&self, job: &Job, device: &Device, size: Size) -> Result<Frame, Refusal> {
        // Compiling a shader cannot be cancelled, so frames wait their turn, and overtaken ones never start to.
        let _turn: Option<MutexGuard<()>> = device.is_gpu().then(|| lock(&self.gpu));
        if job.progress.is_cancelled() {
            return Err(Refusal::Overtaken);
        }
        let shaders = self.device.shaders_compiled();
        let (frame, spent) = job.render(device, size)?;
        if shaders == self.device.shaders_compiled() {
            lock(&self.paces)[usize::from(device.is_gpu())] = Pace::measured(size, job.cost, spent);
        }
        Ok(Frame { shaders: self.device.shaders_compiled(), ..frame })
    }
}
