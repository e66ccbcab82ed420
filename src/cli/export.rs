//! The `export` command.

use std::io::IsTerminal;
use std::path::Path;

use texloom::codegen::export::{self, Error, Target};
use texloom::lang::Options;

use super::args::Export;
use super::destination::Place;
use super::messages::Messages;
use super::paths::Claims;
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
    script.report(&texloom::check_shader(&script.program, script.canvas, &options.only))?;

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
