//! The `export` command.

use std::io::IsTerminal;
use std::path::Path;

use texloom::codegen::export::{self, Error, Target};
use texloom::lang::{Canvas, Grid, Options, Wrap};
use texloom::render::{self, Binding, Depth, Plan};

use super::args::Export;
use super::destination::Place;
use super::messages::Messages;
use super::paths::Claims;
use super::script::Script;
use super::{Failure, script};

pub fn run(options: &Export, messages: Messages) -> Result<(), Failure> {
    let outlining = Some(options.to.outlining(options.function.as_deref()));
    let script =
        script::compile_one_as(&options.scripts, &Options { outlining, ..options.scripts.options() }, messages)?;
    let wanted = export::Options { target: options.to, prefix: options.prefix.clone(), only: options.only.clone() };
    let shader = match export::export(&script.program, &script.canvas, &wanted) {
        Ok(shader) => shader,
        Err(Error::Script(error)) => return script.report(&[*error]),
        Err(Error::Options(message)) => return Err(Failure::Usage(message)),
        Err(invalid) => return Err(Failure::Fault(invalid.to_string())),
    };
    check_seams(&script, &options.only)?;
    if script.canvas.aa > 1 || script.canvas.dither || script.canvas.grid != Grid::Centers {
        messages.warning("a shader leaves sampling to its host, so `aa`, `dither` and `--grid` are left out");
    }

    let destination =
        Claims::new(&script.files).claim(options.output.as_deref().unwrap_or(Path::new("-")), "the shader")?;
    if destination.shown.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tex")) {
        return Err(destination.fault("a shader would take the place of a script"));
    } else if options.to == Target::Spirv
        && destination.place == Place::StandardOutput
        && std::io::stdout().is_terminal()
    {
        return Err(Failure::Usage("SPIR-V is not text; give it a file with `-o`".into()));
    }
    destination.write(&shader)
}

/// A shader has the seams that a render would have.
fn check_seams(script: &Script, only: &[String]) -> Result<(), Failure> {
    if script.program.wrap == Wrap::default() {
        return Ok(());
    }
    let chosen = script.program.outputs.iter().enumerate().filter(|(_, it)| only.is_empty() || only.contains(&it.name));
    let targets: Vec<_> = chosen.map(|(output, _)| render::Target { output, depth: Depth::U8 }).collect();
    let canvas = Canvas { aa: 1, ..script.canvas };
    script.report(Plan::new(&script.program, canvas, &targets, Binding::Parameters).diagnostics())
}
