//! The `completions` command.

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use texloom::lang::reference;

use super::args::Cli;
use super::{Failure, messages};

pub fn run(shell: Shell) -> Result<(), Failure> {
    let names = reference::sections().into_iter().flat_map(|section| section.entries).map(|entry| entry.name);
    let offer_names =
        |doc: clap::Command| doc.mut_arg("name", |name| name.value_parser(PossibleValuesParser::new(names)));
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command().mut_subcommand("doc", offer_names), "texloom", &mut script);
    messages::result(String::from_utf8_lossy(&script).trim_end())
}
