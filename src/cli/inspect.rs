//! The commands that open no device: `check`, `eval` and `export`.

use std::io::Write;
use std::path::Path;

use texloom::codegen::wgsl;
use texloom::render::{Binding, Depth, Plan, Target};

use super::args::{Check, Eval, Export, ShaderLanguage};
use super::messages::{self, Messages};
use super::paths::Claims;
use super::{Failure, script};

pub fn check(options: &Check, messages: Messages) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for script in script::compile_all(&options.scripts, messages)? {
        let targets: Vec<Target> =
            (0..script.program.outputs.len()).map(|output| Target { output, depth: Depth::F32 }).collect();
        outcome = outcome
            .and(script.report(Plan::new(&script.program, script.canvas, &targets, Binding::Parameters).diagnostics()));
    }
    outcome
}

pub fn eval(options: &Eval, messages: Messages) -> Result<(), Failure> {
    let script = script::compile_one(&options.scripts, messages)?;
    let sample = script.program.sample(&script.canvas, options.at);
    script.report(&sample.failures)?;
    sample.describe(&script.program).try_for_each(|(name, value)| messages::result(format_args!("{name} = {value}")))
}

pub fn export(options: &Export, messages: Messages) -> Result<(), Failure> {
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
    let mut file = destination.open()?;
    file.write_all(shader.as_bytes()).map_err(|error| destination.fault(error))?;
    file.commit().map_err(|error| destination.fault(error))
}
