//! Filters beside G'MIC's, chains of filters, and whole materials.

use std::process::Command;

use texloom_render::{Cpu, Depth, Device};

use crate::bench::{Bench, compile, repository};
use crate::table::{self, milliseconds, ratio};

const SIDE: usize = 4096;

/// A name, the script, and G'MIC's commands that make a like input and then filter it.
const FILTERS: [(&str, &str, &str, &str); 5] = [
    ("blur, 2 pixels", "blur(hash(p), 2 / 4096)", "rand 0,1", "blur 2"),
    ("blur, 40 pixels", "blur(hash(p), 40 / 4096)", "rand 0,1", "blur 40"),
    ("blur, 400 pixels", "blur(hash(p), 400 / 4096)", "rand 0,1", "blur 400"),
    ("distance to scattered points", "distance_to(hash(p) > 0.9999)", "rand 0,1 gt 0.9999", "distance 1"),
    (
        "distance to blobs",
        "distance_to(perlin(p * 16) > 0.7)",
        "r 32,32 rand 0,1 r 4096,4096,1,1,5 gt 0.8",
        "distance 1",
    ),
];

const MATERIALS: [&str; 3] = ["brick", "cobblestone", "oak_planks"];

pub fn run(bench: &Bench) {
    beside_gmic(bench);
    chains(bench);
    five_maps(bench);
}

fn time(bench: &Bench, script: &str, side: usize) -> f64 {
    bench.time_render(&Device::Cpu(Cpu::default()), &compile(script), side, Depth::F32)
}

fn beside_gmic(bench: &Bench) {
    table::heading(
        "Filters at 4096², one channel, on every core",
        "texloom's time includes making the input and copying out the result. G'MIC's is the filter alone: a process \
         that filters its input, less one that only makes it.",
        &["Filter", "G'MIC", "texloom", "Ratio"],
    );
    for (name, script, input, filter) in FILTERS.into_iter().filter(|case| bench.wants(case.0)) {
        let gmic = |filter: &str| {
            let commands = format!("v - {SIDE},{SIDE} {input} {filter} rm");
            bench.time_process(Command::new("gmic").args(commands.split_whitespace()))
        };
        let (theirs, ours) = (gmic(filter) - gmic(""), time(bench, script, SIDE));
        table::row(&[name, &milliseconds(theirs), &milliseconds(ours), &ratio(theirs / ours)]);
    }
}

fn chains(bench: &Bench) {
    table::heading(
        "Chains of filters at 1024²",
        "Each takes the last one's result.",
        &["Filter", "One", "Twenty", "Ratio"],
    );
    let filters = ["blur(f)", "sharpen(f)", "dilate(f)", "ao(f)"];
    for filter in filters.into_iter().filter(|filter| bench.wants(&format!("chain of {filter}"))) {
        let [one, twenty] =
            [1, 20].map(|count| time(bench, &format!("f = hash(p); for i in 0..{count} {{ f = {filter} }}; f"), 1024));
        table::row(&[&format!("`{filter}`"), &milliseconds(one), &milliseconds(twenty), &ratio(twenty / one)]);
    }
}

fn five_maps(bench: &Bench) {
    table::heading(
        "Five maps at 2048², to PNG",
        "Whole processes on the CPU, with two threads: albedo, normal, roughness, occlusion and a 16-bit height.",
        &["Material", "Time"],
    );
    for name in MATERIALS.into_iter().filter(|name| bench.wants(name)) {
        let mut command = bench.texloom(&["render", "--size", "2048", "--device", "cpu", "--threads", "2"]);
        let seconds = bench.time_process(command.arg(repository().join(format!("examples/{name}.tex"))));
        table::row(&[name, &milliseconds(seconds)]);
    }
}
