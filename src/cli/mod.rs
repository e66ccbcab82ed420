//! The command line. Results go to standard output and messages to standard error.

mod args;
mod completions;
mod destination;
mod devices;
mod doc;
mod export;
mod follow;
mod inspect;
mod messages;
mod paths;
mod preview;
mod render;
mod repl;
mod script;
mod transaction;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Command};
use messages::Messages;

/// Why a command did not finish.
#[derive(Debug)]
pub enum Failure {
    /// A script's diagnostics have been written already.
    Reported,
    /// A fault in an input or a write.
    Fault(String),
    /// A command line that makes no sense.
    Usage(String),
}

impl Failure {
    fn unreadable(path: &Path, cause: io::Error) -> Failure {
        Failure::Fault(format!("cannot read `{}`: {cause}", path.display()))
    }

    fn unprintable(cause: io::Error) -> Failure {
        Failure::Fault(format!("cannot write to standard output: {cause}"))
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let messages = Messages(cli.message_format);
    let outcome = match &cli.command.unwrap_or_else(args::Repl::alone) {
        Command::Repl(options) => repl::run(options, messages),
        Command::Render(options) => render::run(options, messages),
        Command::Check(options) => inspect::check(options, messages),
        Command::Eval(options) => inspect::eval(options, messages),
        Command::Export(options) => export::run(options, messages),
        Command::Preview(options) => preview::run(options, messages),
        Command::Doc(options) => doc::run(options),
        Command::Devices => devices::list(),
        Command::Completions { shell } => completions::run(*shell),
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    messages.failure(&failure);
    ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
}
