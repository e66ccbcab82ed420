//! The commands and their options.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use texloom::lang::{Canvas, Defaults, Size};

/// A small language for procedural textures
#[derive(Parser)]
#[command(
    version,
    after_help = "Try:\n  texloom render -e 'marble = ramp(warp(fbm(p*3, 6)), vein, base)' -o marble.png"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// How errors and warnings are written to standard error
    #[arg(long, global = true, value_enum, value_name = "FORMAT", default_value_t = MessageFormat::Human)]
    pub message_format: MessageFormat,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write the pictures of one or more scripts
    Render(Render),
    /// Report errors and warnings without rendering
    Check(Check),
    /// Print each output's value at one point
    Eval(Eval),
    /// Write a script as a shader
    Export(Export),
    /// Explain the library, or one name in it
    Doc(Doc),
    /// List the devices that can render
    Devices,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum MessageFormat {
    /// With source lines, in colour on a terminal
    Human,
    /// One JSON object a line
    Json,
}

#[derive(Args)]
pub struct Scripts {
    /// A script file, or `-` for standard input
    #[arg(value_name = "SCRIPT", required_unless_present = "source")]
    pub paths: Vec<PathBuf>,
    /// A script given as text
    #[arg(short = 'e', value_name = "SOURCE", allow_hyphen_values = true, conflicts_with = "paths")]
    pub source: Option<String>,
    /// Set a parameter, as in `scale=5`, `tint=#ff8000` or `offset=0.5,2`
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, String)>,
    /// Let scripts read below this folder too
    #[arg(long, value_name = "DIR")]
    pub allow: Vec<PathBuf>,
    /// Pixels, as `1024` or `1000x300` [default: the script's, or 1024]
    #[arg(long)]
    size: Option<Size>,
    /// Change every noise [default: the script's, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u32>,
    /// The value of `time`, in seconds [default: the script's, or 0]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = finite)]
    time: Option<f32>,
}

impl Scripts {
    /// The command line comes before the script's own defaults.
    pub fn canvas(&self, defaults: &Defaults) -> Canvas {
        Canvas {
            size: self.size.or(defaults.size).unwrap_or_default(),
            seed: self.seed.or(defaults.seed).unwrap_or_default(),
            time: self.time.or(defaults.time).unwrap_or_default(),
        }
    }
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub scripts: Scripts,
    /// Where to write: a .png or .npy path, or `-`. `{name}` (the output) and `{script}` expand
    /// [default: {script}.png, or {script}_{name}.png for several outputs]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Render only this output; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Bits a sample [default: 8, or 16 for an output named `height`]
    #[arg(long, value_parser = PossibleValuesParser::new(["8", "16"]).try_map(|bits| bits.parse::<u8>()))]
    pub depth: Option<u8>,
    /// Where to render
    #[arg(long, value_enum, default_value_t = DeviceChoice::Auto)]
    pub device: DeviceChoice,
    /// CPU threads for rendering and encoding [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024).try_map(NonZeroU16::try_from))]
    pub threads: Option<NonZeroU16>,
    /// The most pixels times operations to accept for one script
    #[arg(long, value_name = "N", default_value = "1e13", value_parser = finite)]
    pub max_work: f32,
    /// Print the milliseconds of each stage as a line of JSON
    #[arg(long)]
    pub timings: bool,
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
pub struct Export {
    #[command(flatten)]
    pub scripts: Scripts,
    /// The shader language
    #[arg(long, value_enum, value_name = "TARGET")]
    pub to: ShaderLanguage,
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ShaderLanguage {
    Wgsl,
}

#[derive(Args)]
pub struct Doc {
    /// A function, a value or a section
    pub name: Option<String>,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("a setting looks like `scale=5`")?;
    Ok((name.trim().into(), value.into()))
}

fn finite(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or("expected a finite number")
}

fn point(text: &str) -> Result<[f32; 2], &'static str> {
    let (x, y) = text.split_once(',').ok_or("a point looks like `0.25,0.5`")?;
    Ok([finite(x)?, finite(y)?])
}
