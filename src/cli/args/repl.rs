//! The options of the REPL.

use std::path::PathBuf;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use texloom_repl::Graphics;

use super::{Command, DeviceChoice};

#[derive(Parser)]
pub struct Repl {
    /// A script to start from
    #[arg(value_name = "SCRIPT")]
    pub script: Option<PathBuf>,
    /// How to draw pictures [default: ask the terminal]
    #[arg(long, value_name = "WAY", env = "TEXLOOM_GRAPHICS", value_parser = graphics())]
    pub graphics: Option<Graphics>,
    /// Where to render
    #[arg(long, value_enum, default_value_t = DeviceChoice::Auto)]
    pub device: DeviceChoice,
    /// Let the script read below this folder too
    #[arg(long, value_name = "DIR")]
    pub allow: Vec<PathBuf>,
}

impl Repl {
    /// What `texloom` alone means. Parsing no arguments reads the environment.
    pub fn alone() -> Command {
        Command::Repl(Repl::parse_from(["texloom repl"]))
    }
}

fn graphics() -> impl TypedValueParser<Value = Graphics> {
    PossibleValuesParser::new(Graphics::NAMED.map(|known| known.0)).try_map(|name| Graphics::named(&name).ok_or(name))
}
