//! The options of `export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Scripts;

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
