//! Renders into a caller's texture, with no readback.

use texloom_codegen::compute::WORKGROUP_WIDTH;
use wgpu::{BufferUsages as Usage, TextureFormat as Format};

use super::Gpu;
use super::strips::{Strips, words_at};
use crate::device::Error;
use crate::layout::Depth;
use crate::plan::Plan;
use crate::progress::Progress;

/// The pixels of a texture format.
#[derive(Clone, Copy, Debug)]
pub struct Texels {
    /// What to render: `F32` for half floats too.
    pub depth: Depth,
    /// Samples in a pixel.
    pub channels: usize,
    /// The bits of a sample in the texture.
    bits: usize,
    is_bgra: bool,
}

impl Texels {
    /// The formats that can be rendered into, in words.
    pub const SUPPORTED: &str = "R, Rg or Rgba in 8Unorm, 16Unorm, 16Float or 32Float, Bgra8Unorm, or their Srgb forms";

    /// `None` for a format that cannot be rendered into.
    pub fn of(format: Format) -> Option<Texels> {
        let format = format.remove_srgb_suffix();
        let (depth, bits) = match format {
            Format::R8Unorm | Format::Rg8Unorm | Format::Rgba8Unorm | Format::Bgra8Unorm => (Depth::U8, 8),
            Format::R16Unorm | Format::Rg16Unorm | Format::Rgba16Unorm => (Depth::U16, 16),
            Format::R16Float | Format::Rg16Float | Format::Rgba16Float => (Depth::F32, 16),
            Format::R32Float | Format::Rg32Float | Format::Rgba32Float => (Depth::F32, 32),
            _ => return None,
        };
        Some(Texels { depth, channels: format.components().into(), bits, is_bgra: format == Format::Bgra8Unorm })
    }

    /// Whether a pixel is the one word that a pass stores for it.
    fn is_word(self) -> bool {
        self.bits * self.channels == 32 && self.bits == 8 * self.depth.bytes() && !self.is_bgra
    }
}

impl Gpu {
    /// Submits the work that fills one mip level of `texture`. The plan has that level's size, and
    /// one target in the layout of `texels`, which are the texture's.
    pub fn render_to_texture(
        &self,
        plan: &Plan,
        texels: Texels,
        texture: wgpu::TexelCopyTextureInfo,
        progress: &Progress,
    ) -> Result<(), Error> {
        progress.restart(plan.work());
        progress.check()?;
        self.guarded(|| {
            let strips = self.last_pass(plan, progress)?;
            if texels.is_word() {
                let source = words_at(&strips.words, 0, strips.stride);
                return strips.submit_all(progress, |commands, rows| strips.copy(commands, source, texture, &rows));
            }
            self.repack(&strips, texels, texture, progress)
        })
    }

    /// Passes each strip through a shader that lays its planes out as the texture's rows.
    fn repack(
        &self,
        strips: &Strips,
        texels: Texels,
        texture: wgpu::TexelCopyTextureInfo,
        progress: &Progress,
    ) -> Result<(), Error> {
        let Texels { depth, channels, bits, is_bgra } = texels;
        let stride = (strips.width * channels * bits).div_ceil(32).next_multiple_of(WORKGROUP_WIDTH);
        let packed = self.buffer(4 * (stride * strips.rows) as u64, Usage::STORAGE | Usage::COPY_SRC);
        let shape =
            [strips.width, strips.stride, strips.plane(), stride, channels, 8 * depth.bytes(), bits, is_bgra.into()];
        let shape = self.buffer_of(&shape.map(|number| number as u32), Usage::UNIFORM);
        let pipeline = self.pipeline(include_str!("repack.wgsl"))?;
        let bindings = self.bind(&pipeline, [&shape, &strips.words, &packed].map(wgpu::Buffer::as_entire_binding));
        strips.submit_all(progress, |commands, rows| {
            let mut pass = commands.begin_compute_pass(&Default::default());
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups((stride / WORKGROUP_WIDTH) as u32, rows.len() as u32, 1);
            drop(pass);
            strips.copy(commands, words_at(&packed, 0, stride), texture, &rows);
        })
    }
}
