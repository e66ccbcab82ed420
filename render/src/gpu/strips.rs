//! One pass's pipeline and buffers, and the commands that render one strip of it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use texloom_codegen::wgsl::{self, WORKGROUP_WIDTH};
use texloom_lang::graph::Id;
use wgpu::BufferUsages as Usage;

use super::{Gpu, bulk};
use crate::device::Error;
use crate::passes::Pass;
use crate::plan::Plan;
use crate::progress::Progress;

/// Windows resets a GPU that is busy for two seconds. A slow one does this much in a fraction of that.
const STRIP_OPERATIONS: u64 = 1 << 33;
/// Well under the 128 MiB that any device can bind.
const STRIP_BYTES: usize = 32 << 20;
/// Each row is a workgroup, and any device can dispatch this many along one dimension.
const STRIP_ROWS: usize = 65_535;

pub struct Strips<'a> {
    gpu: &'a Gpu,
    width: usize,
    height: usize,
    /// The rows in a strip, and the words from one row to the next.
    pub rows: usize,
    pub stride: usize,
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
    strip: wgpu::Buffer,
    pub words: wgpu::Buffer,
    pub extremes: wgpu::Buffer,
}

impl<'a> Strips<'a> {
    pub fn new(
        gpu: &'a Gpu,
        plan: &Plan,
        pass: &Pass,
        images: &FxHashMap<Id, wgpu::Texture>,
    ) -> Result<Strips<'a>, Error> {
        let (width, height) = (plan.size().width(), plan.size().height());
        // A workgroup's width in words is also the 256 bytes that a copy to a texture aligns rows to.
        let stride = width.next_multiple_of(WORKGROUP_WIDTH);
        let row_bytes = stride * pass.words.len().max(1) * 4;
        let rows = (STRIP_BYTES / row_bytes)
            .min((STRIP_OPERATIONS / plan.cost() / stride as u64) as usize)
            .min(plan.band_rows())
            .min(STRIP_ROWS);
        let refuse = |reason: &str| Err(Error::BeyondDevice(reason.into()));
        if rows == 0 {
            return refuse("one row of the picture is too much work for one submission");
        } else if let Some(reason) = bulk::objection(&plan.graph, &pass.roots(), gpu.adapter.is_hardware()) {
            return refuse(reason);
        }
        let shader = wgsl::compute(&plan.graph, &pass.words, &pass.watched);
        if shader.images.len() > gpu.device.limits().max_sampled_textures_per_shader_stage as usize {
            return refuse("it reads too many filtered images at once");
        }

        let pipeline = gpu.pipeline(&shader.source)?;
        let coordinates = plan.coordinates().into_iter().flatten().map(f32::to_bits);
        let values: Vec<u32> = shader.inputs.iter().map(|&input| plan.value_of(input)).chain(coordinates).collect();
        let table = gpu.buffer(4 * values.len() as u64, Usage::STORAGE | Usage::COPY_DST);
        gpu.queue.write_buffer(&table, 0, bytemuck::cast_slice(&values));
        let strip = gpu.buffer(16, Usage::UNIFORM | Usage::COPY_DST);
        let words = gpu.buffer((rows * row_bytes) as u64, Usage::STORAGE | Usage::COPY_SRC);
        let extremes = gpu.buffer(8 * pass.watched.len().max(1) as u64, Usage::STORAGE | Usage::COPY_SRC);

        let views: Vec<wgpu::TextureView> =
            shader.images.iter().map(|image| images[image].create_view(&Default::default())).collect();
        let buffers = [&strip, &table, &words, &extremes].map(wgpu::Buffer::as_entire_binding);
        let resources = buffers.into_iter().chain(views.iter().map(wgpu::BindingResource::TextureView));
        let entries: Vec<wgpu::BindGroupEntry> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = pipeline.get_bind_group_layout(0);
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        Ok(Strips { gpu, width, height, rows, stride, pipeline, bindings, strip, words, extremes })
    }

    pub fn rows_of(&self, strip: usize) -> Range<usize> {
        strip * self.rows..self.height.min((strip + 1) * self.rows)
    }

    /// The commands that leave a strip in `words`, to be submitted next. `None` past the last strip.
    pub fn commands(&self, strip: usize) -> Option<wgpu::CommandEncoder> {
        let rows = Some(self.rows_of(strip)).filter(|rows| !rows.is_empty())?;
        let uniform = [rows.start, self.rows, self.stride, self.width].map(|number| number as u32);
        self.gpu.queue.write_buffer(&self.strip, 0, bytemuck::cast_slice(&uniform));
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups((self.stride / WORKGROUP_WIDTH) as u32, rows.len() as u32, 1);
        drop(pass);
        Some(commands)
    }

    /// Renders the whole pass, each word to its texture.
    pub fn render_to(&self, textures: &[wgpu::Texture], progress: &Progress) -> Result<(), Error> {
        for (strip, mut commands) in (0..).map_while(|strip| Some((strip, self.commands(strip)?))) {
            let rows = self.rows_of(strip);
            for (word, texture) in textures.iter().enumerate() {
                let offset = (word * self.rows * self.stride * 4) as u64;
                let layout = wgpu::TexelCopyBufferLayout {
                    offset,
                    bytes_per_row: Some(self.stride as u32 * 4),
                    rows_per_image: None,
                };
                commands.copy_buffer_to_texture(
                    wgpu::TexelCopyBufferInfo { buffer: &self.words, layout },
                    wgpu::TexelCopyTextureInfo {
                        origin: wgpu::Origin3d { x: 0, y: rows.start as u32, z: 0 },
                        ..texture.as_image_copy()
                    },
                    wgpu::Extent3d { width: self.width as u32, height: rows.len() as u32, depth_or_array_layers: 1 },
                );
            }
            self.gpu.wait(self.gpu.queue.submit([commands.finish()]))?;
            progress.advance(rows.len() * self.width);
            progress.check()?;
        }
        Ok(())
    }
}
