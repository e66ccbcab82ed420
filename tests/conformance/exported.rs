//! Holds a script's outline to its ordinary graph, and its WGSL to naga.

use libtest_mimic::Failed;
use texloom::codegen::export::{self, Error, Target};
use texloom::lang::{Canvas, Options, Program};

/// What exporting needs of a compilation.
pub fn options() -> Options {
    Options { outlining: Some(Target::Wgsl.outlining(None)), ..Options::default() }
}

/// A script that cannot be a shader passes if it says so.
pub fn check(program: &Program, canvas: &Canvas) -> Result<(), Failed> {
    match export::export(program, canvas, &export::Options::default()) {
        Ok(_) => {}
        Err(Error::Script(refusal)) if refusal.message.contains("filter") => return Ok(()),
        Err(Error::Invalid(invalid)) => return Err(invalid.detail.into()),
        Err(other) => return Err(other.into()),
    }
    let outline = program.outline.as_ref().ok_or("there is no outline")?;
    let (graph, roots) = outline.graph.tidy(&outline.outputs.concat());
    let (mut outlined, mut roots) = (Program { graph, assertions: Vec::new(), ..program.clone() }, roots.into_iter());
    for output in &mut outlined.outputs {
        output.channels = roots.by_ref().take(output.channels.len()).collect();
        output.encoded.clear();
    }
    for point in [[0.31, 0.42], [0.87, 0.13], [0.5, 0.96]] {
        let [expected, found] =
            [program, &outlined].map(|program| texloom::render::sample(program, canvas, point).outputs.concat());
        // A constant that has become an argument no longer turns `pow(x, 2)` into `x * x`.
        let is_close = |(&a, &b): (&u32, &u32)| {
            let [x, y] = [a, b].map(f32::from_bits);
            a == b || (x - y).abs() <= 1e-5 * x.abs().max(1.0) || !x.is_finite()
        };
        if !expected.iter().zip(&found).all(is_close) {
            return Err(format!("at {point:?} the outline gives {found:x?}, not {expected:x?}").into());
        }
    }
    Ok(())
}
