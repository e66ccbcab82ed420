//! Renders one script band by band into its files.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use texloom::render::{Device, Error};

use super::Failure;
use super::args::MessageFormat;
use super::destination::{OpenFile, Place};
use super::messages::Messages;
use super::render::Task;

/// Quicker work shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Timings {
    pub compile: Duration,
    /// Opening the device, and compiling for it.
    pub device: Duration,
    pub render: Duration,
    pub encode: Duration,
}

pub enum Interrupted {
    /// Another device can start again unless part of a picture has gone down a pipe.
    Device {
        error: Error,
        can_restart: bool,
    },
    Other(Failure),
}

impl From<Failure> for Interrupted {
    fn from(failure: Failure) -> Interrupted {
        Interrupted::Other(failure)
    }
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

pub fn add_time<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let (result, spent) = timed(work);
    *total += spent;
    result
}

/// Returns the task's files, complete but not yet in their places.
pub fn render(
    task: &Task,
    device: &Device,
    timings: &mut Timings,
    messages: Messages,
) -> Result<Vec<OpenFile>, Interrupted> {
    let (plan, size) = (&task.plan, task.plan.size());
    let destinations = || task.files.iter().map(|file| &file.0);
    // Starting a plan with filters renders their images.
    let starting = if plan.image_bytes() > 0 { &mut timings.render } else { &mut timings.device };
    let mut job =
        add_time(starting, || device.start(plan)).map_err(|error| Interrupted::Device { error, can_restart: true })?;
    let can_restart = destinations().all(|destination| matches!(destination.place, Place::File(_)));
    let failed = |error| Interrupted::Device { error, can_restart };

    let mut files = destinations().map(|destination| destination.open()).collect::<Result<Vec<_>, _>>()?;
    let mut encoders = Vec::new();
    for ((file, (destination, format)), &layout) in files.iter_mut().zip(&task.files).zip(plan.layouts()) {
        encoders.push(format.encoder(file, size, layout).map_err(|error| destination.fault(error))?);
    }
    let progress = progress_bar(task);
    let mut bands = vec![Vec::new(); encoders.len()];
    for top in (0..size.height()).step_by(plan.band_rows()) {
        let rows = plan.band_rows().min(size.height() - top);
        bands
            .iter_mut()
            .zip(plan.layouts())
            .for_each(|(band, layout)| band.resize(rows * size.width() * layout.pixel_bytes(), 0));
        let mut targets: Vec<&mut [u8]> = bands.iter_mut().map(Vec::as_mut_slice).collect();
        add_time(&mut timings.render, || job.fill(rows, &mut targets)).map_err(failed)?;
        for ((encoder, band), destination) in encoders.iter_mut().zip(&bands).zip(destinations()) {
            add_time(&mut timings.encode, || encoder.write_rows(band)).map_err(|error| destination.fault(error))?;
        }
        if progress.is_hidden() && progress.elapsed() > PATIENCE && messages.0 == MessageFormat::Human {
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        progress.inc(rows as u64);
    }
    drop(progress);
    task.script.report(&job.finish().map_err(failed)?)?;

    for (encoder, destination) in encoders.into_iter().zip(destinations()) {
        add_time(&mut timings.encode, || encoder.finish()).map_err(|error| destination.fault(error))?;
    }
    Ok(files)
}

/// Hidden at first. It draws only on a terminal, and clears itself when dropped.
fn progress_bar(task: &Task) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} [{wide_bar}] {percent}%, {eta} left").expect("the template is valid");
    let bar = ProgressBar::with_draw_target(Some(task.plan.size().height() as u64), ProgressDrawTarget::hidden());
    bar.with_style(style.progress_chars("=> ")).with_message(task.script.stem.clone())
}
