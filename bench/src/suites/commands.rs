//! Whole processes: a PNG beside the peer's, `check`, and the largest pictures.

use std::process::Command;

use crate::bench::Bench;
use crate::builds;
use crate::table::{self, figure, milliseconds, ratio};
use crate::workloads::MARBLE;

const PICTURES: [(&str, &str); 2] = [("fbm", "ramp(fbm(p*8, 6), vein, base)"), ("marble", MARBLE)];

pub fn run(bench: &Bench) {
    beside_the_peer(bench);
    start_up(bench);
    if bench.wants("large") {
        large(bench);
    }
}

fn render(bench: &Bench, script: &str, side: u32) -> Command {
    bench.texloom(&["render", "-e", script, "--size", &side.to_string(), "--device", "cpu", "-o", "ours.png"])
}

fn beside_the_peer(bench: &Bench) {
    let peer = builds::peer("native");
    table::heading(
        "A 2048² RGB PNG, whole process",
        "The peer is a program on quick-noise and the png crate's defaults. The two noises differ, and so do the files.",
        &["Picture", "Peer", "Its file", "`texloom render`", "Its file", "Ratio"],
    );
    for (name, script) in PICTURES.into_iter().filter(|(name, _)| bench.wants(name)) {
        let theirs = bench.time_process(Command::new(&peer).args(["png", name, "2048"]).current_dir(&bench.folder));
        let ours = bench.time_process(&mut render(bench, script, 2048));
        let files = ["peer.png", "ours.png"].map(|file| format!("{} kB", bench.file_bytes(file) / 1000));
        table::row(&[name, &milliseconds(theirs), &files[0], &milliseconds(ours), &files[1], &ratio(theirs / ours)]);
    }
}

fn start_up(bench: &Bench) {
    table::heading("Short commands", "Whole processes.", &["Command", "Time"]);
    let commands = [
        ("`texloom --version`", bench.texloom(&["--version"])),
        ("`texloom check` on the one-line marble", bench.texloom(&["check", "-e", MARBLE])),
        ("`texloom render` of it at 1024², on the CPU", render(bench, MARBLE, 1024)),
    ];
    for (name, mut command) in commands.into_iter().filter(|(name, _)| bench.wants(name)) {
        table::row(&[name, &milliseconds(bench.time_process(&mut command))]);
    }
}

fn large(bench: &Bench) {
    table::heading(
        "Large pictures",
        "The one-line marble to PNG on the CPU, in one run.",
        &["Size", "Time", "Nanoseconds a pixel", "Peak memory"],
    );
    for side in [4096, 8192, 16384] {
        let usage = bench.run(&mut render(bench, MARBLE, side));
        let each = figure(usage.seconds * 1e9 / f64::from(side * side));
        let peak = format!("{} MB", usage.peak_bytes / 1_000_000);
        table::row(&[&format!("{side}²"), &milliseconds(usage.seconds), &each, &peak]);
    }
}
