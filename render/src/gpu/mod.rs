//! The GPU engine: each pass is a compute shader, run in strips, with no window or display.

mod adapter;
mod bulk;
mod pipelines;
mod strips;

use std::ops::Range;

use rustc_hash::FxHashMap;
use texloom_lang::graph::Id;

pub use adapter::{Adapter, Gpu};

use crate::device::{Engine, Error};
use crate::plan::Plan;
use crate::progress::Progress;
use crate::watch::Extremes;
use strips::Strips;

/// Two strips are in flight, so that the device renders one while the caller encodes the other.
const IN_FLIGHT: usize = 2;

pub(crate) struct GpuJob<'a> {
    gpu: &'a Gpu,
    plan: &'a Plan,
    progress: Progress,
    strips: Strips<'a>,
    readbacks: [Readback; IN_FLIGHT],
}

struct Readback {
    buffer: wgpu::Buffer,
    submission: Option<wgpu::SubmissionIndex>,
}

impl Gpu {
    pub(crate) fn start<'a>(&'a self, plan: &'a Plan, progress: &Progress) -> Result<GpuJob<'a>, Error> {
        self.guarded(|| {
            let mut images: FxHashMap<Id, wgpu::Texture> = FxHashMap::default();
            let (last, earlier) = plan.passes.split_last().expect("a plan has a pass");
            for pass in earlier {
                let textures = pass.makes.iter().map(|_| self.image(plan)).collect::<Result<Vec<_>, _>>()?;
                Strips::new(self, plan, pass, &images)?.render_to(&textures, progress)?;
                images.retain(|image, _| !pass.frees.contains(image));
                images.extend(pass.makes.iter().copied().zip(textures));
            }
            let strips = Strips::new(self, plan, last, &images)?;
            let readbacks =
                [(); IN_FLIGHT].map(|()| Readback { buffer: self.readback(strips.words.size()), submission: None });
            let mut job = GpuJob { gpu: self, plan, progress: progress.clone(), strips, readbacks };
            (0..IN_FLIGHT).for_each(|strip| job.submit(strip));
            Ok(job)
        })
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

    fn readback(&self, size: u64) -> wgpu::Buffer {
        self.buffer(size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST)
    }

    /// Submits `commands`, then copies `source` to `readback` and maps that.
    fn read_after(
        &self,
        mut commands: wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        readback: &wgpu::Buffer,
    ) -> Option<wgpu::SubmissionIndex> {
        commands.copy_buffer_to_buffer(source, 0, readback, 0, None);
        // A failure to map shows when the buffer is read.
        commands.map_buffer_on_submit(readback, wgpu::MapMode::Read, .., drop);
        self.queue.submit([commands.finish()])
    }

    fn read<T>(
        &self,
        submission: Option<wgpu::SubmissionIndex>,
        readback: &wgpu::Buffer,
        take: impl FnOnce(&[u32]) -> T,
    ) -> Result<T, Error> {
        self.wait(submission)?;
        let view = readback.get_mapped_range(..).map_err(|error| Error::DeviceFailed(error.to_string()))?;
        Ok(take(bytemuck::cast_slice(&view)))
    }
}

impl GpuJob<'_> {
    fn submit(&mut self, strip: usize) {
        let readback = &mut self.readbacks[strip % IN_FLIGHT];
        let commands = self.strips.commands(strip);
        readback.submission =
            commands.and_then(|commands| self.gpu.read_after(commands, &self.strips.words, &readback.buffer));
    }

    /// Copies the part of `wanted` that lies in `strip`.
    fn copy(&mut self, strip: usize, wanted: &Range<usize>, targets: &mut [&mut [u8]]) -> Result<(), Error> {
        self.progress.check()?;
        let held = self.strips.rows_of(strip);
        let readback = &self.readbacks[strip % IN_FLIGHT];
        let (stride, plane) = (self.strips.stride, self.strips.stride * self.strips.rows);
        self.gpu.read(readback.submission.clone(), &readback.buffer, |mut words| {
            for (target, layout) in targets.iter_mut().zip(self.plan.layouts()) {
                let lines =
                    wanted.clone().zip(target.chunks_exact_mut(self.plan.size().width() * layout.pixel_bytes()));
                for (row, line) in lines.filter(|(row, _)| held.contains(row)) {
                    layout.unpack(&words[(row - held.start) * stride..], plane, line);
                }
                words = &words[layout.words() * plane..];
            }
        })?;
        if held.end <= wanted.end {
            readback.buffer.unmap();
            self.submit(strip + IN_FLIGHT);
            self.progress.advance(held.len() * self.plan.size().width());
        }
        Ok(())
    }
}

impl Engine for GpuJob<'_> {
    fn fill(&mut self, rows: Range<usize>, targets: &mut [&mut [u8]]) -> Result<(), Error> {
        let mut strips = rows.start / self.strips.rows..rows.end.div_ceil(self.strips.rows);
        self.gpu.guarded(|| strips.try_for_each(|strip| self.copy(strip, &rows, targets)))
    }

    fn extremes(&mut self) -> Result<Vec<Extremes>, Error> {
        self.gpu.guarded(|| {
            let readback = self.gpu.readback(self.strips.extremes.size());
            let commands = self.gpu.device.create_command_encoder(&Default::default());
            let submission = self.gpu.read_after(commands, &self.strips.extremes, &readback);
            self.gpu.read(submission, &readback, |words| {
                words.as_chunks().0.iter().map(|&[above, below]| Extremes { above, below }).collect()
            })
        })
    }
}
