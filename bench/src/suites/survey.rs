//! Times every gallery script and every library function, to find the outliers.

use texloom_lang::reference;
use texloom_render::{Cpu, Depth, Device};

use crate::bench::{Bench, compile, with_threads};
use crate::table::{self, figure, milliseconds};
use crate::workloads;

/// No multiple of a vector's width or a tile's height.
const SIDE: usize = 1001;
/// How many of the library's slowest are shown, unless `--only` picks them.
const SHOWN: usize = 20;

/// Forms that the reference has no picture of.
const FORMS: &[&str] = &[
    "perlin(vec3(p * 8, time + 0.3))",
    "perlin(vec4(p * 8, time + 0.3, 0.7))",
    "simplex(vec3(p * 8, time))",
    "simplex(vec4(p * 8, time, 0.7))",
    "value_noise(vec3(p * 8, time))",
    "value_noise(vec4(p * 8, time, 0.7))",
    "worley(vec3(p * 8, time))",
    "worley(vec3(p * 8, time), feature: \"f2\")",
    "worley(p * 8, feature: \"f2\")",
    "worley(p * 8, feature: \"smooth\")",
    "worley(p * 8, metric: \"chebyshev\")",
    "worley(p * 8, metric: \"minkowski\")",
    "worley(p * 8, phase: time)",
    "voronoi(p * 8, phase: time).edge",
    "voronoi(vec3(p * 8, time)).id",
    "voronoi(vec3(p * 8, time)).edge",
];

/// Those whose reference has only numbers are given a field.
const ARITHMETIC: &[&str] = &["sin", "cos", "tan", "asin", "acos", "atan", "tanh", "exp", "log", "sqrt", "inversesqrt"];

fn time_render(bench: &Bench, script: &str) -> f64 {
    let program = compile(script);
    with_threads(1, || bench.time_render(&Device::Cpu(Cpu::default()), &program, SIDE, Depth::U8))
}

pub fn gallery(bench: &Bench) {
    table::heading(
        "The gallery",
        &format!(
            "At {SIDE}². The render is to 8 bits in memory, on one thread; the command writes PNG, on every core."
        ),
        &["Script", "`texloom check`", "Render", "`texloom render --device cpu`"],
    );
    for (name, path) in workloads::gallery().into_iter().filter(|(name, _)| bench.wants(name)) {
        let script = std::fs::read_to_string(&path).expect("the script can be read");
        let check = bench.time_process(bench.texloom(&["check"]).arg(&path));
        let mut command = bench.texloom(&["render", "--device", "cpu", "--size", &SIDE.to_string()]);
        let times = [check, time_render(bench, &script), bench.time_process(command.arg(&path))].map(milliseconds);
        table::row(&[&name, &times[0], &times[1], &times[2]]);
    }
}

pub fn library(bench: &Bench) {
    let entries = reference::sections().into_iter().flat_map(|section| section.entries);
    let pictures = entries.flat_map(|entry| entry.examples).filter(|example| example.is_picture);
    let scripts = pictures.map(|example| example.script).chain(FORMS.iter().copied()).map(String::from);
    let scripts = scripts.chain(ARITHMETIC.iter().map(|function| format!("{function}(p.x * p.y)")));
    let mut times: Vec<(f64, String)> = scripts
        .filter(|script| bench.wants(script))
        .map(|script| (time_render(bench, &script) * 1e9 / (SIDE * SIDE) as f64, script))
        .collect();
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let Some((median, _)) = times.get(times.len() / 2) else { return };
    let note = format!(
        "Nanoseconds a pixel at {SIDE}², to 8 bits on one thread, slowest first. The median of {} scripts is {}.",
        times.len(),
        figure(*median)
    );
    table::heading("The library", &note, &["Script", "Time"]);
    for (time, script) in times.iter().take(if bench.options.only.is_empty() { SHOWN } else { usize::MAX }) {
        table::row(&[&format!("`{script}`"), &figure(*time)]);
    }
}
