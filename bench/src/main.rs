//! Runs the benchmark's suites, each of which prints Markdown tables.

mod bench;
mod builds;
mod process;
mod suites;
mod table;
mod timing;
mod workloads;

use std::path::PathBuf;

use clap::Parser;
use clap::builder::PossibleValuesParser;

use bench::Bench;
use suites::SUITES;

/// Times texloom beside its peers.
#[derive(Parser)]
struct Options {
    /// The suites to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(SUITES.iter().map(|suite| suite.0)))]
    suites: Vec<String>,
    /// Run only the cases whose name contains this
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Count CPU time over all threads, which holds on a busy machine, instead of elapsed time
    #[arg(long)]
    cpu_time: bool,
    /// Time this binary instead of building one
    #[arg(long, value_name = "PATH")]
    texloom: Option<PathBuf>,
}

fn main() {
    let bench = Bench::new(Options::parse());
    let chosen = &bench.options.suites;
    for (_, run) in SUITES.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|chosen| chosen == name)) {
        run(&bench);
    }
}
