//! Builds the programs that are timed.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::bench::repository;

/// The ordinary portable release build.
pub fn texloom() -> PathBuf {
    build(&mut cargo("texloom"))
}

/// The quick-noise program, for this `target-cpu`.
pub fn peer(cpu: &str) -> PathBuf {
    let mut cargo = cargo("peer");
    cargo.arg("--target-dir").arg(repository().join("bench/target").join(cpu));
    build(cargo.env("RUSTFLAGS", format!("-C target-cpu={cpu}")))
}

fn cargo(package: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics", "--package", package]);
    cargo.arg("--manifest-path").arg(repository().join("bench/Cargo.toml"));
    cargo
}

/// Returns the executable that cargo reports.
fn build(cargo: &mut Command) -> PathBuf {
    let output = cargo.stderr(Stdio::inherit()).output().expect("cargo runs");
    assert!(output.status.success(), "{cargo:?} failed");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let executables = messages.flatten().filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    executables.last().expect("the package has a binary")
}
