//! Renders one script into its files.

use std::io;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;
use texloom::render::encode::{self, Encoder, Sheet, Times, WriteError};
use texloom::render::{Device, Layout, Progress};

use super::task::{Picture, Task};
use crate::cli::args::MessageFormat;
use crate::cli::destination::Destination;
use crate::cli::messages::Messages;
use crate::cli::transaction::Transaction;
use crate::cli::{Failure, devices};

/// Quicker work shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);
const PROGRESS_STEPS: u64 = 1000;

pub fn render(
    task: &mut Task,
    sheet: Option<Sheet>,
    device: &Device,
    transaction: &Transaction,
    messages: Messages,
) -> Result<Times, Failure> {
    let encoders = task.pictures.iter().zip(task.plan.layouts()).map(|(picture, &layout)| {
        let files =
            Box::new(Files { series: Series { picture, layout, transaction }, waiting: &picture.files, open: None });
        match sheet {
            Some(sheet) => sheet.encoder(files, task.plan.size(), layout),
            None => files,
        }
    });
    let (encoders, progress) = (encoders.collect(), progress_bar(&task.script.stem, messages));
    let written = encode::write(device, &mut task.plan, task.frames, encoders, &progress);
    drop(progress);
    let written = written.map_err(|error| match error {
        WriteError::Device(error) => Failure::Fault(devices::complaint(&error)),
        WriteError::Encoder(_, error) => Failure::Fault(error.to_string()),
    })?;
    task.script.report(&written.diagnostics)?;
    task.material.iter().try_for_each(|material| material.write(&task.script.stem, transaction))?;
    Ok(written.times)
}

/// Hidden at first. It draws only on a terminal, and clears itself when dropped.
fn progress_bar(name: &str, messages: Messages) -> Progress {
    if messages.0 != MessageFormat::Human || ProgressDrawTarget::stderr().is_hidden() {
        return Progress::new();
    }
    let style =
        ProgressStyle::with_template("{msg} [{wide_bar}] {percent}%, {eta} left").expect("the template is valid");
    let bar = ProgressBar::with_draw_target(Some(PROGRESS_STEPS), ProgressDrawTarget::hidden());
    let bar = bar.with_style(style.progress_chars("=> ")).with_message(name.to_string());
    Progress::with_listener(move |progress| {
        let step = (progress.fraction() * PROGRESS_STEPS as f32) as u64;
        if step > bar.position() {
            if bar.is_hidden() && bar.elapsed() > PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.set_position(step);
        }
    })
}

/// What the files of one output have in common.
#[derive(Clone, Copy)]
struct Series<'a> {
    picture: &'a Picture<'a>,
    layout: Layout,
    transaction: &'a Transaction,
}

/// Deals an output's rows to its files in turn.
struct Files<'a> {
    series: Series<'a>,
    /// Those not yet finished.
    waiting: &'a [Destination],
    /// The first of them, with the bytes of pixels that it lacks.
    open: Option<(Box<dyn Encoder + 'a>, usize)>,
}

impl<'a> Series<'a> {
    fn pixel_bytes_in_file(self) -> usize {
        let frames = self.picture.encoding.animation.map_or(1, |animation| animation.frames);
        frames as usize * self.picture.size.pixels() as usize * self.layout.pixel_bytes()
    }

    fn open(self, file: &'a Destination) -> io::Result<Box<dyn Encoder + 'a>> {
        self.picture.encoding.encoder(self.transaction.open(file)?, self.picture.size, self.layout)
    }

    fn write_whole(self, file: &'a Destination, pixels: &[u8]) -> io::Result<()> {
        let mut encoder = self.open(file)?;
        encoder.write_rows(pixels)?;
        encoder.finish()
    }
}

impl Files<'_> {
    fn write_part(&mut self, pixels: &[u8]) -> io::Result<()> {
        let (mut encoder, lacking) = match self.open.take() {
            Some(open) => open,
            None => (self.series.open(&self.waiting[0])?, self.series.pixel_bytes_in_file()),
        };
        encoder.write_rows(pixels)?;
        if lacking > pixels.len() {
            self.open = Some((encoder, lacking - pixels.len()));
            return Ok(());
        }
        self.waiting = &self.waiting[1..];
        encoder.finish()
    }
}

impl Encoder for Files<'_> {
    /// The rows are part of one file, or all of several.
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        let naming = |file: &Destination, error| io::Error::other(file.complaint(error));
        let (series, files, file_bytes) = (self.series, self.waiting, self.series.pixel_bytes_in_file());
        if pixels.len() <= file_bytes {
            return self.write_part(pixels).map_err(|error| naming(&files[0], error));
        }
        self.waiting = &files[pixels.len() / file_bytes..];
        let write = |(file, pixels)| series.write_whole(file, pixels).map_err(|error| naming(file, error));
        files.par_iter().zip(pixels.par_chunks(file_bytes)).map(write).collect::<Vec<_>>().into_iter().collect()
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}
