//! What the two engines have in common.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use texloom_lang::Diagnostic;

use crate::cpu::Cpu;
#[cfg(feature = "gpu")]
use crate::gpu::{Adapter, Gpu};
use crate::plan::Plan;
use crate::progress::Progress;
use crate::watch::Extremes;

/// A failure of the machine. Faults in a script are diagnostics instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// wgpu found no adapter of the kind asked for.
    #[error("no GPU adapter was found")]
    NoAdapter,
    /// The render is past a limit of this GPU.
    #[error("the GPU cannot run this: {0}")]
    BeyondDevice(String),
    /// The driver reported an error, or the device was lost.
    #[error("the GPU failed: {0}")]
    DeviceFailed(String),
    /// [`Progress::cancel`] was called.
    #[error("the render was cancelled")]
    Cancelled,
    /// A fault in texloom.
    #[cfg(feature = "gpu")]
    #[error(transparent)]
    InvalidShader(#[from] texloom_codegen::wgsl::InvalidShader),
}

/// Where to render. Clones share the device, and any number of threads may render on it at once.
#[derive(Clone, Debug)]
pub enum Device {
    /// The embedded SIMD engine, on the current rayon pool.
    Cpu(Cpu),
    /// A wgpu device.
    #[cfg(feature = "gpu")]
    Gpu(Gpu),
}

/// Lets jobs leave a GPU for the CPU.
pub(crate) struct Fallback {
    pub notify: Box<dyn Fn(&Error) + Send + Sync>,
    pub was_used: AtomicBool,
}

/// An engine that has run all passes but the last.
pub(crate) trait Engine {
    /// Writes these rows of the last pass to each target. Calls go down the picture in order.
    fn fill(&mut self, rows: std::ops::Range<usize>, targets: &mut [&mut [u8]]) -> Result<(), Error>;
    fn extremes(&mut self) -> Result<Vec<Extremes>, Error>;
}

/// A render in progress.
pub struct Job<'a> {
    plan: &'a Plan,
    progress: Progress,
    engine: Box<dyn Engine + 'a>,
    fallback: Option<&'a Fallback>,
    next_row: usize,
}

impl Device {
    /// The CPU engine, with the best instruction set that this processor has.
    pub fn cpu() -> Device {
        Device::Cpu(Cpu::default())
    }

    /// The best adapter, even a software one.
    #[cfg(feature = "gpu")]
    pub fn gpu() -> Result<Device, Error> {
        Adapter::all().first().ok_or(Error::NoAdapter)?.open().map(Device::Gpu)
    }

    /// A hardware GPU if there is one, otherwise the CPU engine. What the GPU cannot do is done on
    /// the CPU, and `notify` hears why.
    #[cfg(feature = "gpu")]
    pub fn auto(notify: impl Fn(&Error) + Send + Sync + 'static) -> Device {
        let opened = Adapter::all().into_iter().find(Adapter::is_hardware).map(|adapter| adapter.open());
        match opened.and_then(|opened| opened.inspect_err(&notify).ok()) {
            Some(gpu) => Device::Gpu(gpu.or_cpu(notify)),
            None => Device::cpu(),
        }
    }

    /// Whether its renders run on a GPU: it is one, and has left none of them to the CPU.
    pub fn is_gpu(&self) -> bool {
        match self {
            Device::Cpu(_) => false,
            #[cfg(feature = "gpu")]
            Device::Gpu(gpu) => gpu.fallback.as_ref().is_none_or(|fallback| !fallback.was_used.load(Relaxed)),
        }
    }

    /// How many shaders it has compiled, which is none for the CPU.
    #[cfg(feature = "gpu")]
    pub fn shaders_compiled(&self) -> usize {
        if let Device::Gpu(gpu) = self { gpu.shaders_compiled() } else { 0 }
    }

    /// Compiles the plan for this device, and renders any intermediate images.
    pub fn start<'a>(&'a self, plan: &'a Plan) -> Result<Job<'a>, Error> {
        self.start_with(plan, &Progress::new())
    }

    /// The same, for a job that `progress` follows and may cancel.
    pub fn start_with<'a>(&'a self, plan: &'a Plan, progress: &Progress) -> Result<Job<'a>, Error> {
        progress.restart(plan.work());
        progress.check()?;
        let (started, fallback): (Result<Box<dyn Engine>, Error>, _) = match self {
            Device::Cpu(cpu) => (cpu.start(plan, progress).map(|job| Box::new(job) as _), None),
            #[cfg(feature = "gpu")]
            Device::Gpu(gpu) => (gpu.start(plan, progress).map(|job| Box::new(job) as _), gpu.fallback.as_deref()),
        };
        match started {
            Ok(engine) => Ok(Job { plan, progress: progress.clone(), engine, fallback, next_row: 0 }),
            Err(error) => Job::on_cpu(plan, progress, fallback, error),
        }
    }

    /// Renders each target whole, into memory.
    pub fn render(&self, plan: &Plan) -> Result<(Vec<Vec<u8>>, Vec<Diagnostic>), Error> {
        self.render_with(plan, &Progress::new())
    }

    /// The same, for a render that `progress` follows and may cancel.
    pub fn render_with(&self, plan: &Plan, progress: &Progress) -> Result<(Vec<Vec<u8>>, Vec<Diagnostic>), Error> {
        let mut images = pixels(plan, plan.size().height());
        let mut job = self.start_with(plan, progress)?;
        job.fill(plan.size().height(), &mut images.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>())?;
        Ok((images, job.finish()?))
    }
}

impl<'a> Job<'a> {
    /// A new job for one that failed with `error`, if there is a fallback.
    fn on_cpu(
        plan: &'a Plan,
        progress: &Progress,
        fallback: Option<&Fallback>,
        error: Error,
    ) -> Result<Job<'a>, Error> {
        let Some(fallback) = fallback.filter(|_| !matches!(error, Error::Cancelled)) else { return Err(error) };
        fallback.was_used.store(true, Relaxed);
        (fallback.notify)(&error);
        progress.restart(plan.work());
        let engine = Box::new(Cpu::default().start(plan, progress)?);
        Ok(Job { plan, progress: progress.clone(), engine, fallback: None, next_row: 0 })
    }

    /// Runs `step`, and again on the CPU if the GPU fails.
    fn attempt<T>(&mut self, mut step: impl FnMut(&mut dyn Engine) -> Result<T, Error>) -> Result<T, Error> {
        step(&mut *self.engine).or_else(|error| {
            let (plan, delivered) = (self.plan, self.next_row);
            *self = Job::on_cpu(plan, &self.progress, self.fallback, error)?;
            // The device took with it what it had noted of the rows so far, such as a failed assertion.
            while self.next_row < delivered {
                let rows = plan.band_rows().min(delivered - self.next_row);
                let mut band = pixels(plan, rows);
                self.fill(rows, &mut band.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>())?;
            }
            step(&mut *self.engine)
        })
    }

    /// Writes the next `rows` rows to each target.
    ///
    /// # Panics
    /// If the picture has fewer rows left, or a target is not exactly that many rows long.
    pub fn fill(&mut self, rows: usize, targets: &mut [&mut [u8]]) -> Result<(), Error> {
        let size = self.plan.size();
        let lengths = self.plan.layouts().iter().map(|layout| rows * size.width() * layout.pixel_bytes());
        assert!(self.next_row + rows <= size.height() && lengths.eq(targets.iter().map(|target| target.len())));
        let rows = self.next_row..self.next_row + rows;
        self.attempt(|engine| engine.fill(rows.clone(), targets))?;
        self.next_row = rows.end;
        Ok(())
    }

    /// What the pixels showed: warnings of clipping, and errors for assertions that failed.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>, Error> {
        Ok(self.plan.judge(&self.attempt(|engine| engine.extremes())?))
    }
}

/// Room for some rows of each target.
fn pixels(plan: &Plan, rows: usize) -> Vec<Vec<u8>> {
    plan.layouts().iter().map(|layout| vec![0; rows * plan.size().width() * layout.pixel_bytes()]).collect()
}
