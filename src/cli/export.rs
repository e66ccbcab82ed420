//! The `export` command.

use std::path::Path;

use texloom::codegen::wgsl;

use super::args::{Export, ShaderLanguage};
use super::messages::Messages;
use super::paths::Claims;
use super::{Failure, script};

pub fn run(options: &Export, messages: Messages) -> Result<(), Failure> {
    let script = script::compile_one(&options.scripts, messages)?;
    let ShaderLanguage::Wgsl = options.to;
    let shader = match wgsl::export(&script.program, &script.canvas) {
        Ok(shader) => shader,
        Err(error) => return script.report(&[*error]),
    };
    wgsl::validate(&shader).map_err(|error| Failure::Fault(error.to_string()))?;
    let destination =
        Claims::new(&script.files).claim(options.output.as_deref().unwrap_or(Path::new("-")), "the shader")?;
    if destination.shown.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tex")) {
        return Err(destination.fault("a shader would take the place of a script"));
    }
    destination.write(shader.as_bytes())
}
