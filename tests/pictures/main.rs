//! Runs every script that the project shows: the gallery, and the examples in the library's doc
//! comments. Both engines must agree on each, and the stored pictures and pages must be today's.
//!
//! `UPDATE=1` rewrites what is stored. A released script's picture must never change, so only new
//! files may come of it.

#![allow(clippy::unwrap_used)]

#[allow(dead_code, reason = "shared with the conformance suite, which uses the rest")]
#[path = "../conformance/engines.rs"]
mod engines;
mod export;
mod filters;
mod gallery;
mod manual;
mod picture;
mod reference;
mod reuse;
mod shapes;
mod sheet;
mod stored;
mod textures;

use libtest_mimic::Arguments;

fn main() {
    let engines = engines::Engine::all();
    let export = engines.last().map(|gpu| gpu.trial("export", |_| export::draws_what_render_does()));
    let trials = [
        gallery::trials(&engines),
        reference::trials(&engines),
        shapes::trials(&engines),
        reuse::trials(&engines),
        textures::trials(&engines),
        filters::trials(&engines),
        manual::trials(),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials.into_iter().flatten().chain(export).collect()).exit();
}
