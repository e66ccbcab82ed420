//! `check` and `eval`, which open no device.

use texloom::lang::graph::Uses;
use texloom::render::{Binding, Depth, MAX_WORK, Plan, Target, excess};

use super::args::{Check, Eval};
use super::messages::{self, Messages};
use super::script::Script;
use super::{Failure, script};

fn plan(script: &Script) -> (Plan, Vec<Target>) {
    let targets: Vec<Target> =
        (0..script.program.outputs.len()).map(|output| Target { output, depth: Depth::U8 }).collect();
    (Plan::new(&script.program, script.canvas, &targets, Binding::Parameters), targets)
}

pub fn check(options: &Check, messages: Messages) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for script in script::compile_all(&options.scripts, messages)? {
        outcome = outcome.and(script.report(plan(&script).0.diagnostics()));
    }
    outcome
}

pub fn eval(options: &Eval, messages: Messages) -> Result<(), Failure> {
    let script = script::compile_one(&options.scripts, messages)?;
    let program = &script.program;
    // Filters render the whole picture, even for one point.
    if program.graph.any_uses(&program.sample_roots(), Uses::IMAGE) {
        let (plan, targets) = plan(&script);
        script.report(excess(program, &plan, &targets, 1, MAX_WORK).as_slice())?;
    }
    let sample = texloom::render::sample(&script.program, &script.canvas, options.at);
    script.report(&sample.failures)?;
    sample.describe(&script.program).try_for_each(|(name, value)| messages::result(format_args!("{name} = {value}")))
}
