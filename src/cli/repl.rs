//! `texloom` alone: the REPL, and what it needs of the other commands.

use std::cell::{OnceCell, RefCell};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::JoinHandle;

use clap::ValueEnum;
use include_dir::{Dir, include_dir};
use texloom::FileLoader;
use texloom::lang::{self, Compiled, Options, Source};
use texloom::render::Device;
use texloom_repl::{Host, Outcome, Setup};

use super::args::{DeviceChoice, MessageFormat, Repl};
use super::messages::Messages;
use super::paths::Claims;
use super::{Failure, devices, preview};

static GALLERY: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

struct Commands {
    /// The folders that the session may read below, besides the current one.
    allowed: Vec<PathBuf>,
    /// That of the last compilation, so that an image is decoded once.
    loader: RefCell<FileLoader>,
    choice: DeviceChoice,
    opening: RefCell<Option<JoinHandle<Result<Device, Failure>>>>,
    device: OnceCell<Device>,
    page: Option<preview::Server>,
}

pub fn run(options: &Repl, messages: Messages) -> Result<(), Failure> {
    if messages.0 == MessageFormat::Json {
        return Err(Failure::Usage("the REPL has no messages in JSON; `texloom check` does".into()));
    }
    for folder in &options.allow {
        folder.canonicalize().map_err(|error| Failure::unreadable(folder, error))?;
    }
    let choice = options.device;
    // Piped answers must not depend on how soon the GPU opens.
    let opens = choice == DeviceChoice::Gpu || (choice == DeviceChoice::Auto && texloom_repl::is_interactive());
    let opening = RefCell::new(opens.then(|| std::thread::spawn(move || devices::open(choice, messages))));
    let (allowed, loader) = (options.allow.clone(), RefCell::default());
    let host = Commands { allowed, loader, choice, opening, device: OnceCell::new(), page: None };
    let setup = Setup { script: options.script.clone(), graphics: options.graphics };
    texloom_repl::run(Box::new(host), &setup).map_err(|failure| match failure {
        texloom_repl::Failure::Reported => Failure::Reported,
        texloom_repl::Failure::Fault(message) => Failure::Fault(message),
    })
}

fn passed_on(failure: Failure) -> texloom_repl::Failure {
    match failure {
        Failure::Reported => texloom_repl::Failure::Reported,
        Failure::Fault(message) | Failure::Usage(message) => message.into(),
    }
}

impl Commands {
    /// The commands refuse a folder that is not there.
    fn allowed(&self) -> Vec<PathBuf> {
        self.allowed.iter().filter(|folder| folder.is_dir()).cloned().collect()
    }
}

impl Host for Commands {
    fn compile(&self, script: Source, options: &Options) -> Compiled {
        let mut loader = self.loader.borrow_mut();
        *loader = loader.successor();
        // A folder that has been deleted has nothing to read.
        self.allowed.iter().map(PathBuf::as_path).chain([Path::new(".")]).for_each(|folder| drop(loader.allow(folder)));
        lang::compile(script, &mut *loader, options)
    }

    fn allow(&mut self, folder: &Path) {
        let is_below = |other: &Path| other.canonicalize().is_ok_and(|other| folder.starts_with(other));
        if !is_below(Path::new(".")) && !self.allowed.iter().any(|allowed| is_below(allowed)) {
            self.allowed.push(folder.into());
        }
    }

    fn read(&self, path: &Path) -> Outcome<String> {
        let source = FileLoader::default().open(path);
        Ok(source.map_err(|error| passed_on(Failure::unreadable(path, error)))?.text.to_string())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Outcome {
        Claims::new([]).claim(path, "the script").and_then(|file| file.write(bytes)).map_err(passed_on)
    }

    /// In a process of its own, the command is just what it is in a shell, and Ctrl-C ends it alone.
    fn run(&self, name: &str, script: Option<&Path>, arguments: &[OsString]) -> Outcome {
        let fault = |error| format!("cannot run `texloom {name}`: {error}");
        let mut command = Command::new(std::env::current_exe().map_err(fault)?);
        command.arg(name).args(script).args(arguments).stdin(Stdio::null());
        for folder in self.allowed().iter().filter(|_| script.is_some()) {
            command.arg("--allow").arg(folder);
        }
        if name == "render" && !arguments.iter().any(|argument| argument.as_encoded_bytes().starts_with(b"--device")) {
            command.args(self.choice.to_possible_value().map(|choice| format!("--device={}", choice.get_name())));
        }
        match command.status().map_err(fault)?.code() {
            Some(0) => Ok(()),
            Some(_) => Err(texloom_repl::Failure::Reported),
            None => Err(format!("`:{name}` was stopped").into()),
        }
    }

    /// Under `auto`, the CPU renders until the GPU is open.
    fn device(&self) -> Outcome<Device> {
        let is_due = |thread: &mut JoinHandle<_>| thread.is_finished() || self.choice == DeviceChoice::Gpu;
        if let Some(thread) = self.opening.borrow_mut().take_if(is_due) {
            let _ = self.device.set(devices::opened(thread.join()).map_err(passed_on)?);
        }
        match self.device.get() {
            None if self.choice == DeviceChoice::Gpu => Err("there is no GPU; `--device cpu` needs none".into()),
            open => Ok(open.cloned().unwrap_or_else(Device::cpu)),
        }
    }

    fn preview(&mut self, script: &str) -> Outcome<String> {
        let is_new = self.page.is_none();
        let page = match self.page.take() {
            Some(page) => page,
            None => preview::Server::for_text(self.device()?, self.choice).map_err(passed_on)?,
        };
        page.show(script, &self.allowed());
        if is_new && texloom_repl::is_interactive() {
            // Where no browser starts, the address is there to be opened by hand.
            let _ = page.open_browser();
        }
        Ok(self.page.insert(page).url())
    }

    fn gallery(&self) -> &'static Dir<'static> {
        &GALLERY
    }
}

/// A driver may crash if the process exits while it loads.
impl Drop for Commands {
    fn drop(&mut self) {
        self.opening.take().map(JoinHandle::join);
    }
}
