//! The CPU engine on one thread, beside quick-noise built for the same instruction set.

use std::path::Path;
use std::process::Command;

use texloom_render::{Cpu, Device, SimdLevel};

use crate::bench::{Bench, compile, with_threads};
use crate::builds;
use crate::table::{self, figure, ratio};
use crate::timing::Clock;
use crate::workloads::{NOISES, WORKLOADS, Workload};

const SIDES: [usize; 2] = [512, 4096];
/// The two sides take turns, so that a spell of noise cannot fall on one alone.
const TURNS: usize = 2;

pub fn run(bench: &Bench) {
    let levels = SimdLevel::available();
    compare(bench, levels[0], "native");
    if let Some(&avx2) = levels[1..].iter().find(|level| level.name == "AVX2") {
        compare(bench, avx2, "x86-64-v3");
    }
}

fn compare(bench: &Bench, simd: SimdLevel, peer_cpu: &str) {
    let peer = builds::peer(peer_cpu);
    table::heading(
        &format!("The CPU engine beside quick-noise, {}", simd.name),
        &format!("Million pixels a second on one thread. quick-noise is built with `target-cpu={peer_cpu}`."),
        &["Workload", "quick-noise, 512²", "texloom", "Ratio", "quick-noise, 4096²", "texloom", "Ratio"],
    );
    let mut ratios = Vec::new();
    for workload in WORKLOADS.iter().filter(|workload| bench.wants(workload.name)) {
        let speeds = SIDES.map(|side| speeds(bench, &peer, simd, workload, side));
        let cells = speeds.map(|[theirs, ours]| [figure(theirs), figure(ours), ratio(ours / theirs)]);
        let cells: Vec<&str> = cells.as_flattened().iter().map(String::as_str).collect();
        table::row(&[&[workload.name], &cells[..]].concat());
        ratios.push(speeds.map(|[theirs, ours]| ours / theirs));
    }
    if ratios.len() == WORKLOADS.len() {
        let mean = |side: usize| ratios[..NOISES].iter().map(|pair| pair[side].powf(1.0 / NOISES as f64)).product();
        table::row(&["Geometric mean of the first four", "", "", &ratio(mean(0)), "", "", &ratio(mean(1))]);
    }
}

/// The peer's and texloom's.
fn speeds(bench: &Bench, peer: &Path, simd: SimdLevel, workload: &Workload, side: usize) -> [f64; 2] {
    let program = compile(workload.script);
    let ours = || bench.time_render(&Device::Cpu(Cpu { simd }), &program, side, workload.depth);
    let turns = (0..TURNS).map(|_| [time_peer(bench, peer, workload.name, side), with_threads(1, ours)]);
    let least = turns.fold([f64::INFINITY; 2], |least, turn| [least[0].min(turn[0]), least[1].min(turn[1])]);
    least.map(|seconds| (side * side) as f64 / seconds / 1e6)
}

fn time_peer(bench: &Bench, peer: &Path, workload: &str, side: usize) -> f64 {
    let clock = if bench.clock == Clock::Cpu { "cpu" } else { "elapsed" };
    let output = Command::new(peer).args([clock, workload, &side.to_string()]).output().expect("the peer runs");
    let printed = String::from_utf8_lossy(&output.stdout);
    printed.trim().parse().unwrap_or_else(|_| panic!("the peer failed: {}", String::from_utf8_lossy(&output.stderr)))
}
