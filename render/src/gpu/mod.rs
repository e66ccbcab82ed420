//! The GPU engine: each pass is a compute shader, run in strips, with no window or display.

mod adapter;
mod handle;
mod pipelines;
mod readback;
mod shader;
mod store;
mod strips;
mod texture;

use rayon::prelude::*;

pub use adapter::Adapter;
pub use handle::Gpu;
pub(crate) use shader::Shader;
pub use texture::Texels;

use crate::device::Error;
use crate::filter;
use crate::plan::Plan;
use crate::progress::Progress;
use readback::GpuJob;
use store::Textures;
use strips::Strips;

impl Gpu {
    /// Compiles those of a plan's shaders that are new, side by side.
    pub fn prepare(&self, plan: &Plan) -> Result<(), Error> {
        let shaders: Vec<&Shader> =
            plan.schedule.passes().map(|pass| Shader::of(self, plan, pass)).collect::<Result<_, _>>()?;
        let mut sources: Vec<&str> = shaders.iter().map(|shader| shader.compute.source.as_str()).collect();
        sources.sort_unstable();
        sources.dedup();
        sources.into_par_iter().try_for_each(|source| self.pipeline(source).map(drop))
    }

    /// Records the kernel of a plan's last pass and drops its pixels, so that a benchmark can time it.
    pub fn record_kernel(&self, plan: &Plan, pass: &mut wgpu::ComputePass) -> Result<(), Error> {
        self.guarded(|| {
            let strips = self.last_pass(plan, &Progress::new())?;
            (0..strips.count()).for_each(|strip| strips.dispatch(strip, pass));
            Ok(())
        })
    }

    pub(crate) fn start<'a>(&'a self, plan: &'a Plan, progress: &Progress) -> Result<GpuJob<'a>, Error> {
        self.guarded(|| Ok(GpuJob::new(self, plan, self.last_pass(plan, progress)?, progress)))
    }

    /// Runs the steps before it.
    fn last_pass(&self, plan: &Plan, progress: &Progress) -> Result<Strips<'_>, Error> {
        self.prepare(plan)?;
        let images = filter::run(&Textures { gpu: self, plan, progress }, &plan.schedule.steps, progress)?;
        Strips::new(self, plan, &plan.schedule.last, &images)
    }
}
