//! `check` and `eval`, which open no device.

use texloom::render::{Binding, Depth, Plan, Target};

use super::args::{Check, Eval};
use super::messages::{self, Messages};
use super::{Failure, script};

pub fn check(options: &Check, messages: Messages) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for script in script::compile_all(&options.scripts, messages)? {
        let targets: Vec<Target> =
            (0..script.program.outputs.len()).map(|output| Target { output, depth: Depth::U8 }).collect();
        outcome = outcome
            .and(script.report(Plan::new(&script.program, script.canvas, &targets, Binding::Parameters).diagnostics()));
    }
    outcome
}

pub fn eval(options: &Eval, messages: Messages) -> Result<(), Failure> {
    let script = script::compile_one(&options.scripts, messages)?;
    let sample = texloom::render::sample(&script.program, &script.canvas, options.at);
    script.report(&sample.failures)?;
    sample.describe(&script.program).try_for_each(|(name, value)| messages::result(format_args!("{name} = {value}")))
}
