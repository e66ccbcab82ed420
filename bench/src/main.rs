//! Times the CPU engine beside quick-noise, and prints a Markdown table. Arguments pick workloads.

mod timing;

use std::path::{Path, PathBuf};
use std::process::Command;

use texloom_lang::{Canvas, NoModules, Options, Program, Size, Source, compile};
use texloom_render::{Binding, Cpu, Depth, Device, Plan, Target};

const SIDES: [usize; 2] = [512, 4096];

const WORKLOADS: [(&str, &str); 4] = [
    ("fbm", "fbm(p*8, 6)"),
    ("cells", "worley(p*16)"),
    ("simplex", "fbm(p*8, 5, noise: simplex)"),
    (
        "warp",
        "a = vec2(fbm(p*3, 6, seed: 1), fbm(p*3, 6, seed: 2))
         b = vec2(fbm((p + a)*3, 6, seed: 3), fbm((p + a)*3, 6, seed: 4))
         fbm((p + b)*3, 6, seed: 5)",
    ),
];

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let peer = build_peer();
    let threads = rayon::current_num_threads();
    println!("Million pixels a second, {}.\n", Cpu::default().simd.name);
    println!(
        "| Workload | Size | quick-noise | texloom | Ratio | texloom, {threads} threads |\n|---|---|---|---|---|---|"
    );
    for (name, script) in
        WORKLOADS.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|chosen| chosen == name))
    {
        let program = compile(Source::new(*name, *script), &mut NoModules, &Options::default())
            .program
            .expect("the workload compiles");
        for side in SIDES {
            let seconds =
                [time_peer(&peer, name, side), time_texloom(&program, side, 1), time_texloom(&program, side, threads)];
            let [theirs, ours, parallel] = seconds.map(|seconds| (side * side) as f64 / seconds / 1e6);
            println!("| {name} | {side}² | {theirs:.0} | {ours:.0} | {:.2} | {parallel:.0} |", ours / theirs);
        }
    }
}

/// Each run binds the program, builds its tape and fills an f32 buffer.
fn time_texloom(program: &Program, side: usize, threads: usize) -> f64 {
    let canvas = Canvas { size: Size::new(side as u64, side as u64).expect("the size is valid"), ..Canvas::default() };
    let mut picture = vec![0.0f32; side * side];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start");
    pool.install(|| {
        let device = Device::Cpu(Cpu::default());
        timing::median_seconds(|| {
            let plan = Plan::new(program, canvas, &[Target { output: 0, depth: Depth::F32 }], Binding::Parameters);
            let filled =
                device.start(&plan).and_then(|mut job| job.fill(side, &mut [bytemuck::cast_slice_mut(&mut picture)]));
            filled.expect("the CPU engine does not fail");
        })
    })
}

fn build_peer() -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let target = folder.join("target/native");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--quiet", "--package", "peer", "--target-dir"]).arg(&target);
    let status = cargo.current_dir(folder).env("RUSTFLAGS", "-C target-cpu=native").status().expect("cargo runs");
    assert!(status.success(), "the peer did not build");
    target.join("release/peer")
}

fn time_peer(peer: &Path, workload: &str, side: usize) -> f64 {
    let output = Command::new(peer).args([workload, &side.to_string()]).output().expect("the peer runs");
    let printed = String::from_utf8_lossy(&output.stdout);
    printed.trim().parse().unwrap_or_else(|_| panic!("the peer failed: {}", String::from_utf8_lossy(&output.stderr)))
}
