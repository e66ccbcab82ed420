//! One pass's pipeline and buffers, and the commands that render one strip of it.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;
use texloom_codegen::compute::{WORKGROUP_HEIGHT, WORKGROUP_WIDTH};
use texloom_lang::graph::Id;
use wgpu::BufferUsages as Usage;

use super::Gpu;
use super::shader::Shader;
use crate::device::Error;
use crate::passes::Pass;
use crate::plan::Plan;
use crate::progress::Progress;

/// Windows resets a GPU that is busy for two seconds. A slow one does this much in a fraction of that.
const STRIP_OPERATIONS: u64 = 1 << 33;
/// Well under the 128 MiB that any device can bind.
const STRIP_BYTES: usize = 32 << 20;
/// The host runs this many strips ahead of the device: a small picture never waits, and a large
/// one can be cancelled.
const MOST_QUEUED: usize = 4;

pub struct Strips<'a> {
    gpu: &'a Gpu,
    pub width: usize,
    height: usize,
    /// The rows in a strip, and the words from one row to the next.
    pub rows: usize,
    pub stride: usize,
    walk: usize,
    /// Where the coordinates start in `table`.
    xs: usize,
    pipeline: wgpu::ComputePipeline,
    table: wgpu::Buffer,
    images: Vec<wgpu::TextureView>,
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
        let [width, height] = pass.size();
        // A workgroup's width in words is also the 256 bytes that a copy to a texture aligns rows to.
        let stride = width.next_multiple_of(WORKGROUP_WIDTH);
        let row_bytes = stride * pass.words.len().max(1) * 4;
        let rows = (STRIP_BYTES / row_bytes)
            .min((STRIP_OPERATIONS / plan.cost() / stride as u64) as usize)
            .min(plan.band_rows());
        if rows == 0 {
            return Err(Error::BeyondDevice("one row of the picture is too much work for one submission".into()));
        }
        let shader = Shader::of(gpu, plan, pass)?;
        let mut table = shader.uniforms(plan);
        let xs = table.len();
        table.extend(pass.coordinates.iter().flatten().map(|coordinate| coordinate.to_bits()));
        Ok(Strips {
            gpu,
            width,
            height,
            rows,
            stride,
            walk: shader.walk(),
            xs,
            pipeline: gpu.pipeline(&shader.compute.source)?,
            table: gpu.buffer_of(&table, Usage::STORAGE),
            images: shader.compute.images.iter().map(|image| images[image].create_view(&Default::default())).collect(),
            words: gpu.buffer((rows * row_bytes) as u64, Usage::STORAGE | Usage::COPY_SRC),
            extremes: gpu.buffer(8 * pass.watched.len().max(1) as u64, Usage::STORAGE | Usage::COPY_SRC),
        })
    }

    pub fn count(&self) -> usize {
        self.height.div_ceil(self.rows)
    }

    /// The words from one plane to the next.
    pub fn plane(&self) -> usize {
        self.rows * self.stride
    }

    pub fn rows_of(&self, strip: usize) -> Range<usize> {
        strip * self.rows..self.height.min((strip + 1) * self.rows)
    }

    /// Leaves a strip in `words`.
    pub fn dispatch(&self, strip: usize, pass: &mut wgpu::ComputePass) {
        let rows = self.rows_of(strip);
        let ys = self.xs + self.width + rows.start;
        let shape = [self.width, rows.len(), self.walk, self.stride, self.plane(), self.xs, ys, 0];
        let shape = self.gpu.buffer_of(&shape.map(|number| number as u32), Usage::UNIFORM);
        let buffers = [&shape, &self.table, &self.words, &self.extremes].map(wgpu::Buffer::as_entire_binding);
        let images = self.images.iter().map(wgpu::BindingResource::TextureView);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.gpu.bind(&self.pipeline, buffers.into_iter().chain(images)), &[]);
        let down = rows.len().div_ceil(self.walk * WORKGROUP_HEIGHT);
        pass.dispatch_workgroups((self.stride / WORKGROUP_WIDTH) as u32, down as u32, 1);
    }

    /// The commands that leave a strip in `words`.
    pub fn commands(&self, strip: usize) -> wgpu::CommandEncoder {
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        self.dispatch(strip, &mut commands.begin_compute_pass(&Default::default()));
        commands
    }

    /// Submits every strip, each with the commands by which `take` moves its rows out of `words`.
    pub fn submit_all(
        &self,
        progress: &Progress,
        take: impl Fn(&mut wgpu::CommandEncoder, Range<usize>),
    ) -> Result<(), Error> {
        let mut queued = VecDeque::new();
        for strip in 0..self.count() {
            if queued.len() == MOST_QUEUED {
                self.gpu.wait(queued.pop_front())?;
            }
            let mut commands = self.commands(strip);
            take(&mut commands, self.rows_of(strip));
            queued.push_back(self.gpu.queue.submit([commands.finish()]).ok_or_else(Error::refusal)?);
            progress.advance(self.rows_of(strip).len() * self.width);
            progress.check()?;
        }
        Ok(())
    }

    /// Renders the whole pass, each word to its texture.
    pub fn render_to(&self, textures: &[wgpu::Texture], progress: &Progress) -> Result<(), Error> {
        self.submit_all(progress, |commands, rows| {
            for (word, texture) in textures.iter().enumerate() {
                let source = words_at(&self.words, word * self.plane(), self.stride);
                self.copy(commands, source, texture.as_image_copy(), &rows);
            }
        })
    }

    /// Copies a strip to its rows of a texture.
    pub fn copy(
        &self,
        commands: &mut wgpu::CommandEncoder,
        source: wgpu::TexelCopyBufferInfo,
        mut target: wgpu::TexelCopyTextureInfo,
        rows: &Range<usize>,
    ) {
        target.origin.y = rows.start as u32;
        let size = wgpu::Extent3d { width: self.width as u32, height: rows.len() as u32, depth_or_array_layers: 1 };
        commands.copy_buffer_to_texture(source, target, size);
    }
}

/// The rows of a buffer that start at the word `first` and lie `stride` words apart.
pub fn words_at(buffer: &wgpu::Buffer, first: usize, stride: usize) -> wgpu::TexelCopyBufferInfo<'_> {
    let (offset, bytes_per_row) = (4 * first as u64, Some(4 * stride as u32));
    wgpu::TexelCopyBufferInfo {
        buffer,
        layout: wgpu::TexelCopyBufferLayout { offset, bytes_per_row, rows_per_image: None },
    }
}
