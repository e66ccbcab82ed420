//! The `render` command: compile every script, plan every path, and only then make pixels.

use std::path::Path;
use std::time::Instant;

use serde_json::json;
use texloom::lang::{Diagnostic, closest};
use texloom::render::encode::Format;
use texloom::render::{Binding, Cpu, Depth, Device, Plan, Target};

use super::args::{DeviceChoice, Render};
use super::destination::{Destination, OpenFile, Place};
use super::messages::{self, Messages};
use super::paths::{self, Claims};
use super::script::{self, Script};
use super::stream::{self, Interrupted, Timings};
use super::{Failure, devices};

/// The most memory that one script's filters may hold at the default `--max-work`.
const IMAGE_BYTES_PER_WORK: f64 = (8u64 << 30) as f64 / 1e13;

/// Files wait for the whole command to succeed, but each holds descriptors, of which macOS allows 256.
const MOST_PENDING_FILES: usize = 100;

/// One script, ready to render.
pub struct Task<'a> {
    pub script: &'a Script,
    pub plan: Plan,
    /// One for each of the plan's targets.
    pub files: Vec<(Destination, Format)>,
}

pub fn run(options: &Render, messages: Messages) -> Result<(), Failure> {
    let threads = options.threads.map_or(0, |threads| threads.get().into());
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .map_err(|error| Failure::Fault(error.to_string()))?;
    let choice = options.device;
    let opening = Opening(Some(std::thread::spawn(move || stream::timed(|| devices::open_gpu(choice)))));

    let start = Instant::now();
    let scripts = script::compile_all(&options.scripts, messages)?;
    let mut claims = Claims::new(scripts.iter().flat_map(|script| &script.files));
    let tasks = scripts.iter().map(|script| prepare(script, options, &mut claims)).collect::<Result<Vec<_>, _>>()?;
    let mut timings = Timings { compile: start.elapsed(), ..Timings::default() };

    let (gpu, spent) = opening.wait()?;
    timings.device = spent;
    let mut device = match gpu {
        Some(opened) => opened.or_else(|error| devices::fall_back(choice, &error, messages))?,
        None => Device::Cpu(Cpu::default()),
    };
    let files = || tasks.iter().flat_map(|task| &task.files);
    let pictures_on_stdout = files().any(|file| file.0.place == Place::StandardOutput);
    let mut complete = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        let written = render_somewhere(task, &mut device, choice, &mut timings, messages)?;
        complete.extend(written.into_iter().zip(task.files.iter().map(|file| &file.0)));
        if index + 1 == tasks.len() || complete.len() >= MOST_PENDING_FILES {
            for (file, destination) in complete.drain(..) {
                stream::add_time(&mut timings.encode, || file.commit()).map_err(|error| destination.fault(error))?;
                if !pictures_on_stdout {
                    messages::result(destination.shown.display())?;
                }
            }
        }
    }
    if options.timings {
        let milliseconds = |time: std::time::Duration| time.as_micros() as f64 / 1e3;
        messages::result(json!({
            "compile_ms": milliseconds(timings.compile),
            "device_ms": milliseconds(timings.device),
            "render_ms": milliseconds(timings.render),
            "encode_ms": milliseconds(timings.encode),
            "device": if matches!(device, Device::Gpu(_)) { "gpu" } else { "cpu" },
        }))?;
    }
    Ok(())
}

/// Replaces `device` if it fails and `choice` allows another.
fn render_somewhere(
    task: &Task,
    device: &mut Device,
    choice: DeviceChoice,
    timings: &mut Timings,
    messages: Messages,
) -> Result<Vec<OpenFile>, Failure> {
    loop {
        *device = match stream::render(task, device, timings, messages) {
            Ok(files) => return Ok(files),
            Err(Interrupted::Device { error, can_restart: true }) => devices::fall_back(choice, &error, messages)?,
            Err(Interrupted::Device { error, .. }) => return Err(Failure::Fault(error.to_string())),
            Err(Interrupted::Other(failure)) => return Err(failure),
        };
    }
}

/// The thread that opens the GPU. It is always joined: a driver may crash if the process exits
/// while it loads.
struct Opening<T>(Option<std::thread::JoinHandle<T>>);

impl<T> Opening<T> {
    fn wait(mut self) -> Result<T, Failure> {
        self.0
            .take()
            .and_then(|thread| thread.join().ok())
            .ok_or(Failure::Fault("the GPU driver failed to load; try `--device cpu`".into()))
    }
}

impl<T> Drop for Opening<T> {
    fn drop(&mut self) {
        self.0.take().map(std::thread::JoinHandle::join);
    }
}

fn prepare<'a>(script: &'a Script, options: &Render, claims: &mut Claims) -> Result<Task<'a>, Failure> {
    script.expect_output()?;
    let outputs = &script.program.outputs;
    let names = || outputs.iter().map(|output| output.name.as_str());
    if let Some(unknown) = options.only.iter().find(|wanted| names().all(|name| name != *wanted)) {
        let hint = closest(unknown, names())
            .map_or(format!("it has {}", names().collect::<Vec<_>>().join(", ")), |name| {
                format!("did you mean `{name}`?")
            });
        return Err(Failure::Fault(format!("`{}` has no output `{unknown}`; {hint}", script.stem)));
    }
    let default_pattern = Path::new(if outputs.len() > 1 { "{script}_{name}.png" } else { "{script}.png" });
    let (mut targets, mut files) = (Vec::new(), Vec::new());
    for (index, name) in
        names().enumerate().filter(|(_, name)| options.only.is_empty() || options.only.iter().any(|only| only == name))
    {
        let path = paths::expand(options.output.as_deref().unwrap_or(default_pattern), &script.stem, name)?;
        let destination = claims.claim(&path, &format!("`{name}` of `{}`", script.stem))?;
        if options.timings && destination.place == Place::StandardOutput {
            return Err(Failure::Usage("`--timings` and `-o -` both need standard output".into()));
        }
        let format = paths::format_of(&destination)?;
        let depth = depth(format, name, options.depth, script.program.defaults.depth)
            .map_err(|reason| destination.fault(reason))?;
        targets.push(Target { output: index, depth });
        files.push((destination, format));
    }
    let plan = Plan::new(&script.program, script.canvas, &targets, Binding::Parameters);
    script.report(plan.diagnostics())?;
    script.report(excess(script, &plan, &targets, options.max_work.into()).as_slice())?;
    Ok(Task { script, plan, files })
}

/// The command line's depth must fit the format. The script's, and 16 bits for `height`, are preferences.
fn depth(format: Format, name: &str, demanded: Option<u8>, preferred: Option<u8>) -> Result<Depth, String> {
    let with_bits = |bits: u8| format.depths().iter().copied().find(|depth| depth.bytes() * 8 == usize::from(bits));
    match demanded {
        Some(bits) => with_bits(bits).ok_or(format!(".{} has no depth of {bits} bits", format.extension())),
        None => Ok(preferred.or((name == "height").then_some(16)).and_then(with_bits).unwrap_or(format.depths()[0])),
    }
}

/// Refuses, at the costliest output, a render that would take very long or exhaust the memory.
fn excess(script: &Script, plan: &Plan, targets: &[Target], max_work: f64) -> Option<Diagnostic> {
    let work = plan.size().pixels() as f64 * plan.cost() as f64;
    let for_images = plan.image_bytes() as f64 / IMAGE_BYTES_PER_WORK;
    let needed = work.max(for_images);
    if needed <= max_work {
        return None;
    }
    let outputs = targets.iter().map(|target| &script.program.outputs[target.output]);
    let costliest = outputs.max_by_key(|output| script.program.graph.cost(&output.channels))?;
    let label = if work > max_work {
        format!("{} operations for each of {} pixels", plan.cost(), plan.size())
    } else {
        format!("its filters need {} GiB at {}", plan.image_bytes() >> 30, plan.size())
    };
    let error = Diagnostic::error(costliest.span, "this render is more work than the limit allows").label(label);
    Some(error.help(format!("use a smaller `--size`, or allow it with `--max-work 1e{}`", needed.log10().ceil())))
}
