//! The options of `render`.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{DeviceChoice, Scripts, finite};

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
