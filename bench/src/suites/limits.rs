//! How soon scripts that blow up are refused, and how the cost of compiling grows with a script.

use std::fs;

use crate::bench::{Bench, repository};
use crate::table::{self, milliseconds, ratio};

#[path = "../../../tests/cli/hostile.rs"]
mod hostile;

/// The gallery's longest script.
const LARGEST: &str = "rusted_paint";

pub fn run(bench: &Bench) {
    refusals(bench);
    if bench.wants("growth") {
        growth(bench);
    }
}

fn write(bench: &Bench, name: &str, text: &str) {
    fs::write(bench.folder.path().join(name), text).expect("the scratch folder takes a file");
}

fn refusals(bench: &Bench) {
    table::heading("Refusals", "Whole processes, in one run each.", &["Script", "Time", "Peak memory"]);
    for case in hostile::scripts().into_iter().filter(|case| bench.wants(case.name)) {
        write(bench, "hostile.tex", &case.script);
        let (usage, failure) = bench.attempt(&mut bench.texloom(&["render", "hostile.tex", "--device", "cpu"]));
        assert!(failure.is_some_and(|messages| messages.contains(case.message)), "{} is not refused", case.name);
        table::row(&[case.name, &milliseconds(usage.seconds), &format!("{} MB", usage.peak_bytes / 1_000_000)]);
    }
}

/// The copies are moved and seeded apart, so that they share no work.
fn growth(bench: &Bench) {
    let title = format!("One copy of `{LARGEST}.tex`, and ten");
    table::heading(&title, "Whole processes.", &["Command", "One", "Ten", "Ratio"]);
    let example = repository().join(format!("examples/{LARGEST}.tex"));
    write(bench, "example.tex", &fs::read_to_string(example).expect("the example exists"));
    for command in [&["check", "sum.tex"][..], &["render", "sum.tex", "--device", "cpu", "-o", "sum.npy"]] {
        let [one, ten] = [1, 10].map(|copies| {
            let copy = "example().albedo.r @ (p + i / 7)";
            let sum = format!("for i in 0..{copies} {{ sum += reseed({copy}, i) }}");
            write(bench, "sum.tex", &format!("use \"example.tex\" as example\nsum = 0\n{sum}\nsum"));
            bench.time_process(&mut bench.texloom(command))
        });
        table::row(&[command[0], &milliseconds(one), &milliseconds(ten), &ratio(ten / one)]);
    }
}
