//! Builds the programs that are timed.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::bench::repository;

/// The ordinary portable release build.
pub fn texloom() -> PathBuf {
    // With the benchmark named too, the libraries have the features that they were built with for it.
    build(cargo("texloom").args(["--package", env!("CARGO_PKG_NAME")]), "texloom")
}

/// The quick-noise program, for this `target-cpu`.
pub fn peer(cpu: &str) -> PathBuf {
    let mut cargo = cargo("peer");
    cargo.arg("--target-dir").arg(repository().join("bench/target").join(cpu));
    build(cargo.env("RUSTFLAGS", format!("-C target-cpu={cpu}")), "peer")
}

fn cargo(package: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics", "--package", package]);
    cargo.arg("--manifest-path").arg(repository().join("bench/Cargo.toml"));
    cargo
}

/// Returns the path that cargo reports for a binary.
fn build(cargo: &mut Command, name: &str) -> PathBuf {
    let output = cargo.stderr(Stdio::inherit()).output().expect("cargo runs");
    assert!(output.status.success(), "{cargo:?} failed");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let mut built = messages.flatten().filter(|message| message["target"]["name"] == name);
    built.find_map(|message| message["executable"].as_str().map(PathBuf::from)).expect("the package has the binary")
}
