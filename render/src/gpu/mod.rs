//! The GPU engine: each pass is a compute shader, run in strips, with no window or display.

mod adapter;
mod handle;
mod pipelines;
mod readback;
mod shader;
mod strips;
mod texture;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use texloom_lang::graph::Id;

pub use adapter::Adapter;
pub use handle::Gpu;
pub(crate) use shader::Shader;
pub use texture::Texels;

use crate::device::Error;
use crate::plan::Plan;
use crate::progress::Progress;
use readback::GpuJob;
use strips::Strips;

impl Gpu {
    /// Compiles those of a plan's shaders that are new, side by side.
    pub fn prepare(&self, plan: &Plan) -> Result<(), Error> {
        let shaders: Vec<&Shader> =
            plan.passes.iter().map(|pass| Shader::of(self, plan, pass)).collect::<Result<_, _>>()?;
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

    /// Submits the earlier passes.
    fn last_pass(&self, plan: &Plan, progress: &Progress) -> Result<Strips<'_>, Error> {
        self.prepare(plan)?;
        let mut images: FxHashMap<Id, wgpu::Texture> = FxHashMap::default();
        let (last, earlier) = plan.passes.split_last().expect("a plan has a pass");
        for pass in earlier {
            let textures = pass.makes.iter().map(|_| self.image(plan)).collect::<Result<Vec<_>, _>>()?;
            Strips::new(self, plan, pass, &images)?.render_to(&textures, progress)?;
            images.retain(|image, _| !pass.frees.contains(image));
            images.extend(pass.makes.iter().copied().zip(textures));
        }
        Strips::new(self, plan, last, &images)
    }

    fn image(&self, plan: &Plan) -> Result<wgpu::Texture, Error> {
        let (width, height) = (plan.size().width() as u32, plan.size().height() as u32);
        let most = self.device.limits().max_texture_dimension_2d;
        if width.max(height) > most {
            return Err(Error::BeyondDevice(format!("its filters work on at most {most} pixels a side")));
        }
        Ok(self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R32Float,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        }))
    }
}
