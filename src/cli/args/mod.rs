//! The commands and their options.

mod export;
mod preview;
mod render;
mod repl;
mod scripts;

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

pub use export::*;
pub use preview::Preview;
pub use render::*;
pub use repl::Repl;
pub use scripts::Scripts;

/// A small language for procedural textures
#[derive(Parser)]
#[command(
    version,
    after_help = "Try:\n  texloom render -e 'marble = ramp(warp(fbm(p*3, 6)), vein, base)' -o marble.png"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// How errors and warnings are written to standard error
    #[arg(long, global = true, value_enum, value_name = "FORMAT", default_value_t = MessageFormat::Human)]
    pub message_format: MessageFormat,
}

#[derive(Subcommand)]
pub enum Command {
    /// Type expressions and see them; `texloom` alone does this
    Repl(Repl),
    /// Write the pictures of one or more scripts
    Render(Render),
    /// Report errors and warnings without rendering
    Check(Check),
    /// Print each output's value at one point
    Eval(Eval),
    /// Write a script as a shader
    Export(Export),
    /// Show a script in the browser, live as it is saved
    Preview(Preview),
    /// Explain the library, or one name in it
    Doc(Doc),
    /// List the devices that can render
    Devices,
    /// Print a script that lets a shell complete texloom's commands and options
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum MessageFormat {
    /// With source lines, in colour on a terminal
    Human,
    /// One JSON object a line
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DeviceChoice {
    /// A hardware GPU if there is one, otherwise the CPU
    Auto,
    /// Any wgpu adapter, even a software one
    Gpu,
    /// The embedded SIMD engine
    Cpu,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub scripts: Scripts,
}

#[derive(Args)]
pub struct Eval {
    #[command(flatten)]
    pub scripts: Scripts,
    /// The value of `p`
    #[arg(long, value_name = "X,Y", default_value = "0.5,0.5", allow_hyphen_values = true, value_parser = point)]
    pub at: [f32; 2],
}

#[derive(Args)]
pub struct Doc {
    /// A function, a value or a section
    pub name: Option<String>,
}

fn named<T>(names: &[&'static str]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err = String> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub fn finite(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or("expected a finite number")
}

fn point(text: &str) -> Result<[f32; 2], &'static str> {
    let (x, y) = text.split_once(',').ok_or("a point looks like `0.25,0.5`")?;
    Ok([finite(x)?, finite(y)?])
}
