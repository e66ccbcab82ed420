//! Brings the strips of the last pass back to the host.

use std::ops::Range;

use rayon::prelude::*;

use super::Gpu;
use super::strips::Strips;
use crate::device::{Engine, Error};
use crate::plan::Plan;
use crate::progress::Progress;
use crate::watch::Extremes;

/// Two strips are in flight, so that the device renders one while the caller encodes the other.
const IN_FLIGHT: usize = 2;
/// Fewer pixels than this are not worth another thread.
const PIXELS_PER_TASK: usize = 1 << 16;

pub(crate) struct GpuJob<'a> {
    gpu: &'a Gpu,
    plan: &'a Plan,
    progress: Progress,
    strips: Strips<'a>,
    readbacks: Vec<Readback>,
}

/// A buffer that the host can map, and the submission that fills it.
pub(super) struct Readback {
    buffer: wgpu::Buffer,
    submission: Option<wgpu::SubmissionIndex>,
}

impl Readback {
    pub fn new(gpu: &Gpu, size: u64) -> Readback {
        let buffer = gpu.buffer(size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        Readback { buffer, submission: None }
    }

    /// Submits `commands`, then copies `source` here.
    pub fn request(&mut self, gpu: &Gpu, mut commands: wgpu::CommandEncoder, source: &wgpu::Buffer) {
        commands.copy_buffer_to_buffer(source, 0, &self.buffer, 0, None);
        // A failure to map shows when the buffer is read.
        commands.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Read, .., drop);
        self.submission = gpu.queue.submit([commands.finish()]);
    }

    /// Waits for what was requested.
    pub fn read<T>(&self, gpu: &Gpu, take: impl FnOnce(&[u32]) -> T) -> Result<T, Error> {
        gpu.wait(self.submission.clone())?;
        let view = self.buffer.get_mapped_range(..).map_err(|error| Error::DeviceFailed(error.to_string()))?;
        Ok(take(bytemuck::cast_slice(&view)))
    }
}

impl<'a> GpuJob<'a> {
    pub(super) fn new(gpu: &'a Gpu, plan: &'a Plan, strips: Strips<'a>, progress: &Progress) -> GpuJob<'a> {
        let readbacks = (0..strips.count().min(IN_FLIGHT)).map(|_| Readback::new(gpu, strips.words.size())).collect();
        let mut job = GpuJob { gpu, plan, progress: progress.clone(), strips, readbacks };
        (0..IN_FLIGHT).for_each(|strip| job.submit(strip));
        job
    }

    fn submit(&mut self, strip: usize) {
        if strip < self.strips.count() {
            self.readbacks[strip % IN_FLIGHT].request(self.gpu, self.strips.commands(strip), &self.strips.words);
        }
    }

    /// Copies the part of `wanted` that lies in `strip`.
    fn copy(&mut self, strip: usize, wanted: &Range<usize>, targets: &mut [&mut [u8]]) -> Result<(), Error> {
        self.progress.check()?;
        let held = self.strips.rows_of(strip);
        let rows = held.start.max(wanted.start)..held.end.min(wanted.end);
        let readback = &self.readbacks[strip % IN_FLIGHT];
        let (width, stride, plane) = (self.strips.width, self.strips.stride, self.strips.plane());
        readback.read(self.gpu, |words| {
            let mut first = (rows.start - held.start) * stride;
            for (target, layout) in targets.iter_mut().zip(self.plan.layouts()) {
                let length = width * layout.pixel_bytes();
                let lines =
                    target[(rows.start - wanted.start) * length..][..rows.len() * length].par_chunks_mut(length);
                let lines = lines.enumerate().with_min_len(PIXELS_PER_TASK / width);
                lines.for_each(|(row, line)| layout.unpack(&words[first + row * stride..], plane, line));
                first += layout.words() * plane;
            }
        })?;
        if held.end <= wanted.end {
            readback.buffer.unmap();
            self.submit(strip + IN_FLIGHT);
        }
        self.progress.advance(rows.len() * width);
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
            let mut readback = Readback::new(self.gpu, self.strips.extremes.size());
            let commands = self.gpu.device.create_command_encoder(&Default::default());
            readback.request(self.gpu, commands, &self.strips.extremes);
            readback.read(self.gpu, |words| {
                words.as_chunks().0.iter().map(|&[above, below]| Extremes { above, below }).collect()
            })
        })
    }
}
