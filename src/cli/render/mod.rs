//! The `render` command: compile every script, plan every path, and only then make pixels.

mod material;
mod naming;
mod stream;
mod task;
mod watch;

use std::io::{self, Write};
use std::path::PathBuf;
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use serde_json::json;
use texloom::render::Device;
use texloom::render::encode::preset::Material;

use super::args::{DeviceChoice, Render};
use super::destination::{Destination, Place};
use super::messages::Messages;
use super::paths::Claims;
use super::script::{self, Script};
use super::transaction::Transaction;
use super::{Failure, devices};
use naming::Naming;
use task::{Planner, Task};

/// Two cores do this many operations in about the time that a GPU takes to open and to compile a shader, so
/// `auto` leaves less to the CPU. It is the same on every machine, so that a picture always has the same bytes.
const WORK_WORTH_A_GPU: f64 = 2e10;
/// As much as a main thread has. Compiling a shader recurses.
const STACK_BYTES: usize = 8 << 20;

/// What lasts from one render to the next.
struct Session<'a> {
    options: &'a Render,
    naming: Naming<'a>,
    messages: Messages,
    /// A GPU that is sure to be wanted opens while the scripts compile.
    opening: Option<ScopedJoinHandle<'a, Result<Device, Failure>>>,
    /// What `--device` gave, once a script has needed it.
    opened: Option<Device>,
}

#[derive(Default)]
struct Timings {
    compile: Duration,
    /// Opening the device, and compiling for it.
    device: Duration,
    render: Duration,
    encode: Duration,
    used_gpu: bool,
}

pub fn run(options: &Render, messages: Messages) -> Result<(), Failure> {
    let threads = options.threads.map_or(0, |threads| threads.get().into());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let (pool, naming) = (pool.map_err(|error| Failure::Fault(error.to_string()))?, Naming::new(options)?);
    // The scope waits for the thread: a driver may crash if the process exits while it loads.
    thread::scope(|scope| {
        let open = move || devices::open(options.device, messages);
        let opening = (options.device == DeviceChoice::Gpu).then(|| scope.spawn(open));
        let mut session = Session { options, naming, messages, opening, opened: None };
        pool.install(|| match options.watch {
            true => watch::run(&mut session),
            false => session.render(&vec![true; options.scripts.paths.len().max(1)], &mut Vec::new()),
        })
    })
}

impl Session<'_> {
    /// Plans every script, and renders those that are stale. `read` gets the files that each depends on.
    fn render(&mut self, is_stale: &[bool], read: &mut Vec<Vec<PathBuf>>) -> Result<(), Failure> {
        let (options, messages, start) = (self.options, self.messages, Instant::now());
        let mut scripts = script::compile_noting_files(&options.scripts, messages, read)?;
        let materials = scripts.iter_mut().map(|script| self.pack(script)).collect::<Result<Vec<_>, _>>()?;
        let claims = Claims::new(scripts.iter().flat_map(|script| &script.files));
        let mut planner = Planner { options, naming: &self.naming, claims };
        let tasks = scripts.iter().zip(materials).map(|(script, material)| planner.plan(script, material));
        let tasks = tasks.collect::<Result<Vec<Task>, _>>()?.into_iter().zip(is_stale);
        let mut tasks: Vec<Task> = tasks.filter(|(_, is_stale)| **is_stale).map(|(task, _)| task).collect();
        let takes_stdout = tasks.iter().flat_map(Task::destinations).any(|file| file.place == Place::StandardOutput);
        if takes_stdout && options.timings {
            return Err(Failure::Usage("`--timings` and `-o -` both need standard output".into()));
        }
        let transaction = Transaction::new(tasks.iter().flat_map(Task::destinations))?;
        let mut timings = Timings { compile: start.elapsed(), ..Timings::default() };

        for task in &mut tasks {
            let start = Instant::now();
            let device = self.device_for(task)?;
            timings.device += start.elapsed();
            let times = stream::render(task, options.sheet, &device, &transaction, messages)?;
            timings.device += times.start;
            timings.render += times.render;
            timings.encode += times.encode;
            timings.used_gpu |= device.is_gpu();
        }
        let start = Instant::now();
        transaction.commit()?;
        timings.encode += start.elapsed();
        if takes_stdout {
            Ok(())
        } else {
            print(tasks.iter().flat_map(Task::destinations), options.timings.then_some(timings))
        }
    }

    /// Applies the preset, if there is one.
    fn pack(&self, script: &mut Script) -> Result<Option<Material>, Failure> {
        script.expect_output()?;
        let Some(preset) = self.naming.preset else { return Ok(None) };
        let (material, diagnostics) = preset.apply(&mut script.program);
        script.report(&diagnostics).map(|()| Some(material))
    }

    fn device_for(&mut self, task: &Task) -> Result<Device, Failure> {
        let work = task.plan.size().pixels() as f64 * task.plan.cost() as f64 * f64::from(task.frames);
        Ok(match &self.opened {
            _ if self.options.device == DeviceChoice::Auto && work < WORK_WORTH_A_GPU => Device::cpu(),
            Some(device) => device.clone(),
            None => {
                let opened = match self.opening.take() {
                    Some(thread) => devices::opened(thread.join()),
                    None => devices::open(self.options.device, self.messages),
                };
                self.opened.insert(opened?).clone()
            }
        })
    }
}

/// The files are in place by now, so a reader that has seen enough, such as `head`, is no failure.
fn print<'a>(destinations: impl Iterator<Item = &'a Destination>, timings: Option<Timings>) -> Result<(), Failure> {
    let mut lines: Vec<String> = destinations.map(|destination| destination.shown.display().to_string()).collect();
    lines.dedup();
    let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
    lines.extend(timings.map(|timings| {
        let line = json!({
            "compile_ms": milliseconds(timings.compile),
            "device_ms": milliseconds(timings.device),
            "render_ms": milliseconds(timings.render),
            "encode_ms": milliseconds(timings.encode),
            "device": if timings.used_gpu { "gpu" } else { "cpu" },
        });
        line.to_string()
    }));
    match writeln!(io::stdout(), "{}", lines.join("\n")) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::unprintable(error)),
        _ => Ok(()),
    }
}
