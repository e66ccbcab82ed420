//! What to tell a user about files that will be written all the same.

use texloom_lang::graph::Uses;
use texloom_lang::{Diagnostic, Output, Program};

/// A warning for each of an encoding's [caveats](super::Encoding::caveats) about the file called `file`.
pub fn losses(output: &Output, file: impl std::fmt::Display, caveats: Vec<String>) -> Vec<Diagnostic> {
    let message = format!("`{}` loses something in `{file}`", output.name);
    caveats.into_iter().map(|caveat| Diagnostic::warning(output.span, &message).label(caveat)).collect()
}

/// A warning if there are several frames, and none of the outputs moves.
pub fn standstill(program: &Program, outputs: &[&Output], frames: u32) -> Option<Diagnostic> {
    let is_still = frames > 1 && !outputs.iter().any(|output| program.graph.any_uses(&output.channels, Uses::TIME));
    let warning = Diagnostic::warning(outputs.first()?.span, format!("all {frames} frames are the same"));
    is_still.then(|| warning.label("this does not depend on `time` or `phase`"))
}
