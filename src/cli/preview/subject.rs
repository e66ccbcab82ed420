//! The script that is being followed: its messages now, and the last version that compiled.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use texloom::FileLoader;
use texloom::lang::{self, Diagnostic, Options, Source, Sources};

use super::lock;
use super::protocol::{Message, Refusal, Revision, Settings};
use super::scene::{Build, Version};
use crate::cli::Failure;
use crate::cli::args::Scripts;
use crate::cli::messages::Messages;
use crate::cli::script::{self, UNNAMED};

/// A page that waits for a save is answered after this long anyway, in case it has been closed.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub struct Subject {
    /// It names one file, or none.
    scripts: Scripts,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    number: u64,
    messages: Vec<Message>,
    /// With the number that it was given.
    sound: Option<(u64, Arc<Version>)>,
}

/// What came of reading the script once.
pub struct Reading {
    /// The files whose change calls for another.
    pub files: Vec<PathBuf>,
    outcome: Result<(Sources, Vec<Diagnostic>), Failure>,
}

impl Reading {
    pub fn is_sound(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|(_, diagnostics)| !diagnostics.iter().any(Diagnostic::is_error))
    }

    pub fn report(&self, messages: Messages) {
        match &self.outcome {
            Ok((sources, diagnostics)) => drop(messages.diagnostics(sources, diagnostics)),
            Err(failure) => messages.failure(failure),
        }
    }
}

impl Subject {
    pub fn new(scripts: Scripts) -> Subject {
        Subject { scripts, state: Mutex::default(), changed: Condvar::new() }
    }

    pub fn reload(&self) -> Reading {
        self.read(&self.scripts)
    }

    pub fn replace(&self, text: &str, allow: &[PathBuf]) {
        let mut scripts = self.scripts.clone();
        (scripts.source, scripts.allow) = (Some(text.into()), allow.into());
        self.read(&scripts);
    }

    fn read(&self, scripts: &Scripts) -> Reading {
        let last = lock(&self.state).sound.clone();
        let mut loader = last.map_or_else(FileLoader::default, |(_, version)| version.next_loader());
        match script::read(scripts.paths.first().map(PathBuf::as_path), scripts, &mut loader) {
            Ok(source) => self.compile(source, scripts, loader),
            Err(failure) => {
                if let Failure::Fault(reason) = &failure {
                    self.publish(vec![Message::error(reason.clone())], None);
                }
                Reading { files: scripts.paths.clone(), outcome: Err(failure) }
            }
        }
    }

    fn compile(&self, source: Source, scripts: &Scripts, mut loader: FileLoader) -> Reading {
        // The page applies `--set`, so that a slider can go back to the script's own value.
        let options = Options { settings: Vec::new(), ..self.scripts.options() };
        let lang::Compiled { sources, mut diagnostics, program } = lang::compile(source.clone(), &mut loader, &options);
        diagnostics.extend(program.as_ref().and_then(|program| program.no_output.clone()));
        let looked_for = loader.files().chain(loader.missing()).map(Path::to_path_buf);
        let files = looked_for.chain(self.scripts.paths.iter().cloned()).collect();
        let mut messages = Message::all(&sources, &diagnostics);
        let sound = program.filter(|program| program.no_output.is_none()).map(|program| {
            let is_declared = |name: &String| program.params.iter().any(|param| param.name == *name);
            for (name, _) in self.scripts.settings.iter().filter(|(name, _)| !is_declared(name)) {
                messages.push(Message::warning(format!("`--set {name}` is unused: the script has no such parameter")));
            }
            Version::new(
                source,
                scripts.clone(),
                loader,
                Build { program, sources: sources.clone(), warnings: Vec::new() },
            )
        });
        self.publish(messages, sound);
        Reading { files, outcome: Ok((sources, diagnostics)) }
    }

    fn publish(&self, messages: Vec<Message>, sound: Option<Version>) {
        let mut state = lock(&self.state);
        let number = state.number + 1;
        *state = State { number, messages, sound: sound.map(|sound| (number, Arc::new(sound))).or(state.sound.take()) };
        self.changed.notify_all();
    }

    /// The last version that compiled. Settings that were made for an earlier one may not fit it.
    pub fn version(&self, settings: &Settings) -> Result<Arc<Version>, Refusal> {
        match lock(&self.state).sound.clone() {
            None => Err(Refusal::Invalid("the script has not compiled yet".into())),
            Some((number, _)) if settings.version.is_some_and(|wanted| wanted != number) => Err(Refusal::Overtaken),
            Some((_, version)) => Ok(version),
        }
    }

    /// Waits until the version is not the one that the page knows.
    pub fn revision_after(&self, known: u64) -> Revision {
        let waited = self.changed.wait_timeout_while(lock(&self.state), LONGEST_WAIT, |state| state.number == known);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let name = self.scripts.paths.first().and_then(|path| path.file_name());
        Revision {
            version: state.number,
            name: name.map_or(UNNAMED.into(), |name| name.to_string_lossy().into()),
            messages: state.messages.clone(),
            script: state.sound.as_ref().map(|(number, version)| version.outline(*number)),
        }
    }
}
