//! Runs the benchmark's suites, each of which prints Markdown tables.

mod bench;
mod builds;
mod process;
mod suites;
mod table;
mod timing;
mod workloads;

use std::path::PathBuf;
use std::process::Command;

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
    let options = Options::parse();
    let is_chosen = |name: &str| options.suites.is_empty() || options.suites.iter().any(|chosen| chosen == name);
    match SUITES.iter().filter(|suite| is_chosen(suite.0)).collect::<Vec<_>>()[..] {
        [(_, run)] => run(&Bench::new(options)),
        ref several => several.iter().for_each(|(name, _)| run_apart(name, &options)),
    }
}

/// A command's peak memory starts at that of the process that runs it, so no suite may inherit another's.
fn run_apart(suite: &str, options: &Options) {
    let mut command = Command::new(std::env::current_exe().expect("the benchmark has a path"));
    command.arg(suite).args(options.only.iter().map(|text| format!("--only={text}")));
    command.args(options.cpu_time.then_some("--cpu-time"));
    command.args(options.texloom.iter().flat_map(|path| ["--texloom".as_ref(), path.as_path()]));
    assert!(command.status().is_ok_and(|status| status.success()), "the suite `{suite}` failed");
}
