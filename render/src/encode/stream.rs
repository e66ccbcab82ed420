//! Renders a plan into encoders, band by band and frame by frame. One band is encoded while the next renders.

use std::io;
use std::ops::Range;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use texloom_lang::Diagnostic;

use super::{Animation, Encoder};
use crate::device::{Device, Error};
use crate::plan::Plan;
use crate::progress::Progress;

/// Small frames are encoded together, up to about this many bytes of them, so that every core has one.
const BATCH_BYTES: usize = 8 << 20;

/// Why [`write`] stopped.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The device failed, or the render was cancelled.
    #[error(transparent)]
    Device(#[from] Error),
    /// The encoder at this position failed.
    #[error("{1}")]
    Encoder(usize, io::Error),
}

/// Where the time went. While two stages share the cores, each is charged half.
#[derive(Clone, Copy, Debug, Default)]
pub struct Times {
    /// Compiling for the device.
    pub start: Duration,
    /// Making pixels.
    pub render: Duration,
    /// Compressing and writing them.
    pub encode: Duration,
}

/// What came of [`write`].
#[derive(Debug, Default)]
pub struct Written {
    /// What the pixels showed, once for all frames. After an error the encoders were not finished.
    pub diagnostics: Vec<Diagnostic>,
    /// Where the time went.
    pub times: Times,
}

/// Renders `frames` frames, from the plan's time and over its duration, into one encoder for each target.
pub fn write(
    device: &Device,
    plan: &mut Plan,
    frames: u32,
    encoders: Vec<Box<dyn Encoder + '_>>,
    progress: &Progress,
) -> Result<Written, WriteError> {
    let row_bytes = plan.layouts().iter().map(|layout| plan.size().width() * layout.pixel_bytes()).collect();
    let bands = [(); 2].map(|()| vec![Vec::new(); encoders.len()]);
    let mut belt = Belt { encoders, row_bytes, bands, shares_cores: matches!(device, Device::Cpu(_)) };
    let (animation, start) = (Animation { frames, duration: plan.canvas().duration }, plan.canvas().time);
    let mut film = Film { device, plan, progress, animation, start, written: Written::default() };
    let shot = film.shoot(&mut belt);
    film.plan.set_time(start);
    progress.set_frame(0, 1);
    shot?;
    if !film.has_failed() {
        timed(&mut film.written.times.encode, || belt.finish())?;
    }
    Ok(film.written)
}

struct Film<'a> {
    device: &'a Device,
    plan: &'a mut Plan,
    progress: &'a Progress,
    animation: Animation,
    start: f32,
    written: Written,
}

impl Film<'_> {
    fn shoot(&mut self, belt: &mut Belt) -> Result<(), WriteError> {
        let (height, band_rows, frames) = (self.plan.size().height(), self.plan.band_rows(), self.animation.frames);
        let batch = if band_rows < height {
            1
        } else {
            (BATCH_BYTES / height / belt.row_bytes.iter().sum::<usize>().max(1)).max(1)
        };
        for first in (0..frames).step_by(batch) {
            if self.has_failed() {
                break;
            } else if band_rows < height {
                self.large_frame(first, belt)?;
            } else {
                let batch = first..frames.min(first + batch as u32);
                let (encode, shared) = belt.advance(batch.len() * height, |bands| self.small_frames(batch, bands))?;
                self.written.times.charge(encode, shared);
            }
        }
        Ok(())
    }

    fn large_frame(&mut self, frame: u32, belt: &mut Belt) -> Result<(), WriteError> {
        self.seek(frame);
        let (plan, times) = (&*self.plan, &mut self.written.times);
        let mut job = timed(times.starting(plan), || self.device.start_with(plan, self.progress))?;
        for top in (0..plan.size().height()).step_by(plan.band_rows()) {
            let rows = plan.band_rows().min(plan.size().height() - top);
            let (encode, shared) = belt.advance(rows, |bands| timed(&mut times.render, || job.fill(rows, bands)))?;
            times.charge(encode, shared);
        }
        let found = job.finish()?;
        self.note(frame, found);
        Ok(())
    }

    fn small_frames(&mut self, frames: Range<u32>, bands: &mut [&mut [u8]]) -> Result<(), Error> {
        let mut parts: Vec<_> = bands
            .iter_mut()
            .map(|band| {
                let frame_bytes = band.len() / frames.len();
                band.chunks_mut(frame_bytes)
            })
            .collect();
        for frame in frames {
            self.seek(frame);
            let (plan, times) = (&*self.plan, &mut self.written.times);
            let mut job = timed(times.starting(plan), || self.device.start_with(plan, self.progress))?;
            let mut targets: Vec<&mut [u8]> = parts.iter_mut().filter_map(Iterator::next).collect();
            timed(&mut times.render, || job.fill(plan.size().height(), &mut targets))?;
            let found = job.finish()?;
            self.note(frame, found);
        }
        Ok(())
    }

    fn seek(&mut self, frame: u32) {
        self.plan.set_time(self.start + self.animation.time(frame));
        self.progress.set_frame(frame, self.animation.frames);
    }

    /// Keeps what no earlier frame has shown.
    fn note(&mut self, frame: u32, found: Vec<Diagnostic>) {
        for mut new in found {
            if !self.written.diagnostics.iter().any(|old| (old.span, &old.message) == (new.span, &new.message)) {
                if self.animation.frames > 1 {
                    new.note.get_or_insert(format!("first in frame {frame}"));
                }
                self.written.diagnostics.push(new);
            }
        }
    }

    fn has_failed(&self) -> bool {
        self.written.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Carries bands from the device to the encoders.
struct Belt<'a> {
    encoders: Vec<Box<dyn Encoder + 'a>>,
    row_bytes: Vec<usize>,
    /// For each target, the band that waits to be encoded and the one to render into.
    bands: [Vec<Vec<u8>>; 2],
    shares_cores: bool,
}

impl Belt<'_> {
    /// Encodes the waiting bands while `render` fills the next. Returns how long the encoding took, and
    /// for how long the two shared the cores.
    fn advance(
        &mut self,
        rows: usize,
        render: impl FnOnce(&mut [&mut [u8]]) -> Result<(), Error>,
    ) -> Result<(Duration, Duration), WriteError> {
        let [waiting, next] = &mut self.bands;
        for (band, row_bytes) in next.iter_mut().zip(&self.row_bytes) {
            if band.len() < rows * row_bytes {
                // Fresh pages are zero already, so the threads that render are the first to touch them.
                *band = vec![0; rows * row_bytes];
            }
            band.truncate(rows * row_bytes);
        }
        let mut encoded = (Ok(()), Instant::now()..Instant::now());
        let rendered = rayon::in_place_scope(|scope| {
            scope.spawn(|_| encoded = spanned(|| encode(&mut self.encoders, waiting)));
            spanned(|| render(&mut next.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>()))
        });
        rendered.0?;
        encoded.0?;
        self.bands.reverse();
        let (rendering, encoding) = (rendered.1, encoded.1);
        let both = rendering.end.min(encoding.end).saturating_duration_since(rendering.start.max(encoding.start));
        Ok((encoding.end - encoding.start, if self.shares_cores { both } else { Duration::ZERO }))
    }

    fn finish(mut self) -> Result<(), WriteError> {
        encode(&mut self.encoders, &self.bands[0])?;
        first_failure(self.encoders.into_par_iter().map(|encoder| encoder.finish()).collect())
    }
}

fn encode(encoders: &mut [Box<dyn Encoder + '_>], bands: &[Vec<u8>]) -> Result<(), WriteError> {
    let write = |(encoder, band): (&mut Box<dyn Encoder + '_>, &Vec<u8>)| {
        if band.is_empty() { Ok(()) } else { encoder.write_rows(band) }
    };
    first_failure(encoders.par_iter_mut().zip(bands).map(write).collect())
}

fn first_failure(results: Vec<io::Result<()>>) -> Result<(), WriteError> {
    results
        .into_iter()
        .enumerate()
        .try_for_each(|(index, result)| result.map_err(|error| WriteError::Encoder(index, error)))
}

impl Times {
    /// Starting a plan with filters renders their images.
    fn starting(&mut self, plan: &Plan) -> &mut Duration {
        if plan.image_bytes() > 0 { &mut self.render } else { &mut self.start }
    }

    fn charge(&mut self, encode: Duration, shared: Duration) {
        self.render = self.render.saturating_sub(shared / 2);
        self.encode += encode - shared / 2;
    }
}

fn spanned<T>(work: impl FnOnce() -> T) -> (T, Range<Instant>) {
    let start = Instant::now();
    (work(), start..Instant::now())
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let (result, span) = spanned(work);
    *total += span.end - span.start;
    result
}
