//! The interactive session: type an expression and see it.
//!
//! The session is a script, compiled afresh for each entry. Whatever the commands can do already, it asks of a [`Host`].

mod commands;
mod piped;
mod prompt;
mod script;
mod session;
mod terminal;
mod view;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use include_dir::Dir;
use texloom_lang::{Compiled, Options, Source};
use texloom_render::Device;

pub use terminal::Graphics;

use session::Session;
use terminal::Terminal;

/// Why an entry changed nothing.
#[derive(Debug)]
pub enum Failure {
    /// The cause has been written to standard error.
    Reported,
    /// The cause, still to be written.
    Fault(String),
}

/// The result of an entry, or of a step in one.
pub type Outcome<T = ()> = Result<T, Failure>;

impl<T: Into<String>> From<T> for Failure {
    fn from(message: T) -> Failure {
        Failure::Fault(message.into())
    }
}

/// What the session needs from the command line that it runs in.
pub trait Host {
    /// Compiles a script whose paths start from the current folder.
    fn compile(&self, script: Source, options: &Options) -> Compiled;
    /// Lets the script read below this folder from now on.
    fn allow(&mut self, folder: &Path);
    /// Reads a script that the user named.
    fn read(&self, path: &Path) -> Outcome<String>;
    /// Writes a file whole or not at all.
    fn write(&self, path: &Path, bytes: &[u8]) -> Outcome;
    /// Runs `texloom COMMAND [SCRIPT] ARGUMENTS`.
    fn run(&self, command: &str, script: Option<&Path>, arguments: &[OsString]) -> Outcome;
    /// The best device that is ready.
    fn device(&self) -> Outcome<Device>;
    /// Shows a script on the live page, which the first call starts. Gives the page's address.
    fn preview(&mut self, script: &str) -> Outcome<String>;
    /// The example scripts, and the files that they read.
    fn gallery(&self) -> &'static Dir<'static>;
}

/// How a session starts.
#[derive(Debug, Default)]
pub struct Setup {
    /// A script to load.
    pub script: Option<PathBuf>,
    /// How to draw pictures, in place of asking the terminal.
    pub graphics: Option<Graphics>,
}

/// Whether a person is at a terminal. Otherwise entries are read from a pipe, and answered in plain text.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Runs a session until its input ends. With piped input it fails if any entry did.
pub fn run(host: Box<dyn Host>, setup: &Setup) -> Outcome {
    let terminal = if is_interactive() { Terminal::open(setup.graphics) } else { Terminal::plain() };
    let mut session = Session::new(host, terminal);
    if let Some(path) = &setup.script {
        session.terminal.await_reply();
        session.load(path)?;
    }
    if is_interactive() { prompt::run(session) } else { piped::run(session) }
}
