//! The options of `export`.

use std::path::PathBuf;

use clap::Args;
use texloom::codegen::export::Target;

use super::{Scripts, named};

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub scripts: Scripts,
    /// The shader language, or the program to load it in
    #[arg(long, value_name = "TARGET", value_parser = named::<Target>(&Target::ALL.map(|(name, _)| name)))]
    pub to: Target,
    /// Export this function alone, to paste into a shader
    #[arg(long = "fn", value_name = "NAME")]
    pub function: Option<String>,
    /// Put this before every global name, so that two exports can share a file
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub prefix: String,
    /// Export only this output; may be repeated
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
}
