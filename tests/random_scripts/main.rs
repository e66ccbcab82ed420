//! Tests on generated input: scripts that are well typed, scripts that are damaged, odd library calls, and each operation
//! on a table of awkward numbers.
//!
//! Every run is the same. `TEXLOOM_RANDOM_ROUNDS=50` makes it fifty times as long, and
//! `TEXLOOM_RANDOM_SEED=N` starts from the seed that a failure printed.

#![allow(clippy::unwrap_used)]

mod accepted;
mod agreement;
mod bounds;
mod damage;
#[path = "../conformance/engines.rs"]
mod engines;
#[path = "../conformance/exported.rs"]
mod exported;
#[path = "../conformance/files.rs"]
mod files;
mod generator;
mod library_calls;
mod operations;

use std::ops::Range;

use libtest_mimic::{Arguments, Trial};

use engines::Engine;

fn main() {
    let mut all = vec![Trial::test("damaged_scripts_never_panic", || damage::never_panics(seeds(3000)))];
    all.push(Trial::test("library_calls_never_panic", || library_calls::never_panic(seeds(2000))));
    all.push(Trial::test("well_typed::folder", || agreement::of_folder(seeds(60))));
    for engine in Engine::all() {
        all.push(engine.trial("well_typed", |device| agreement::of_engine(device, seeds(60))));
        all.push(engine.trial("operations", operations::agree));
    }
    libtest_mimic::run(&Arguments::from_args(), all).exit();
}

fn seeds(in_a_round: u64) -> Range<u64> {
    let setting = |name: &str| std::env::var(name).ok().map(|value| value.parse::<u64>().expect(name));
    let first = setting("TEXLOOM_RANDOM_SEED").unwrap_or(0);
    first..first + in_a_round * setting("TEXLOOM_RANDOM_ROUNDS").unwrap_or(1)
}
