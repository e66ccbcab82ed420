//! The REPL: through a pipe, and through a pseudo-terminal whose pictures are decoded.

#[cfg(unix)]
mod editing;
mod files;
#[cfg(unix)]
mod pictures;
mod piped;
#[cfg(unix)]
mod terminal;
mod tutorial;

use crate::folder::{Folder, Run};

const MARBLE: &str = "marble = ramp(warp(fbm(p*3, 6)), vein, base)";

fn pipe(folder: &Folder, entries: &[&str]) -> Run {
    Run::of(&mut folder.command(""), (entries.join("\n") + "\n").as_bytes())
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// What entries that all succeed print.
#[track_caller]
fn answers(folder: &Folder, entries: &[&str]) -> String {
    let run = pipe(folder, entries);
    run.says(0, "");
    text(&run.stdout)
}
