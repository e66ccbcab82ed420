//! Holds what texloom writes to programs that we did not write. `.ci/run` installs them.

#![allow(clippy::unwrap_used)]

mod editors;
mod export;
#[allow(dead_code, reason = "shared with the tests of the commands, which use the rest")]
#[path = "../cli/folder.rs"]
mod folder;
mod formats;
mod images;
mod preview;
mod tool;

use libtest_mimic::Arguments;

fn main() {
    let suites = [
        editors::trials(),
        export::trials(),
        formats::trials(),
        preview::trials(),
        images::trials(),
        // One suite a line.
    ];
    libtest_mimic::run(&Arguments::from_args(), suites.into_iter().flatten().collect()).exit();
}
