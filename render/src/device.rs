//! What the two engines have in common.

use texloom_lang::Diagnostic;

use crate::cpu::Cpu;
#[cfg(feature = "gpu")]
use crate::gpu::Gpu;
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

/// An engine that has run all passes but the last.
pub(crate) trait Engine {
    /// Writes these rows of the last pass to each target. Calls go down the picture in order.
    fn fill(&mut self, rows: std::ops::Range<usize>, targets: &mut [&mut [u8]]) -> Result<(), Error>;
    fn extremes(&mut self) -> Result<Vec<Extremes>, Error>;
}

/// A render in progress.
pub struct Job<'a> {
    plan: &'a Plan,
    engine: Box<dyn Engine + 'a>,
    next_row: usize,
}

impl Device {
    /// Compiles the plan for this device, and renders any intermediate images.
    pub fn start<'a>(&'a self, plan: &'a Plan) -> Result<Job<'a>, Error> {
        self.start_with(plan, &Progress::new())
    }

    /// The same, for a job that `progress` follows and may cancel.
    pub fn start_with<'a>(&'a self, plan: &'a Plan, progress: &Progress) -> Result<Job<'a>, Error> {
        progress.restart(plan.size().pixels() * plan.passes.len() as u64);
        progress.check()?;
        let engine: Box<dyn Engine> = match self {
            Device::Cpu(cpu) => Box::new(cpu.start(plan, progress)?),
            #[cfg(feature = "gpu")]
            Device::Gpu(gpu) => Box::new(gpu.start(plan, progress)?),
        };
        Ok(Job { plan, engine, next_row: 0 })
    }

    /// Renders each target whole, into memory.
    pub fn render(&self, plan: &Plan) -> Result<(Vec<Vec<u8>>, Vec<Diagnostic>), Error> {
        self.render_with(plan, &Progress::new())
    }

    /// The same, for a render that `progress` follows and may cancel.
    pub fn render_with(&self, plan: &Plan, progress: &Progress) -> Result<(Vec<Vec<u8>>, Vec<Diagnostic>), Error> {
        let pixels = plan.size().pixels() as usize;
        let mut images: Vec<Vec<u8>> =
            plan.layouts().iter().map(|layout| vec![0; pixels * layout.pixel_bytes()]).collect();
        let mut job = self.start_with(plan, progress)?;
        job.fill(plan.size().height(), &mut images.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>())?;
        Ok((images, job.finish()?))
    }
}

impl Job<'_> {
    /// Writes the next `rows` rows to each target.
    ///
    /// # Panics
    /// If the picture has fewer rows left, or a target is not exactly that many rows long.
    pub fn fill(&mut self, rows: usize, targets: &mut [&mut [u8]]) -> Result<(), Error> {
        let size = self.plan.size();
        let lengths = self.plan.layouts().iter().map(|layout| rows * size.width() * layout.pixel_bytes());
        assert!(self.next_row + rows <= size.height() && lengths.eq(targets.iter().map(|target| target.len())));
        self.next_row += rows;
        self.engine.fill(self.next_row - rows..self.next_row, targets)
    }

    /// What the pixels showed: warnings of clipping, and errors for assertions that failed.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>, Error> {
        Ok(self.plan.judge(&self.engine.extremes()?))
    }
}
