//! `texloom preview`, from saving a script to its picture in a real browser.

use std::process::Command;

use crate::bench::{Bench, repository};
use crate::table::{self, milliseconds};
use crate::workloads::MARBLE;

const MATERIALS: [&str; 3] = ["brick", "cobblestone", "oak_planks"];

pub fn run(bench: &Bench) {
    table::heading(
        "The preview",
        "From writing the file to a 512² view drawn in headless Chromium, in elapsed time; the median of 7 saves.",
        &["Script", "First picture", "Finished picture"],
    );
    let marble = bench.folder.path().join("marble.tex");
    std::fs::write(&marble, MARBLE).expect("the scratch folder can be written to");
    let materials = MATERIALS.map(|name| (name, repository().join(format!("examples/{name}.tex"))));
    let cases: Vec<_> =
        [("one-line marble", marble)].into_iter().chain(materials).filter(|case| bench.wants(case.0)).collect();

    let mut node = Command::new("node");
    node.arg(repository().join("tests/web/preview/latency.js")).args(cases.iter().map(|case| &case.1));
    let times = match node.env("TEXLOOM", bench.texloom(&[]).get_program()).output() {
        Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout).into_owned(),
        failed => {
            let reason =
                failed.map_or_else(|error| error.to_string(), |output| String::from_utf8_lossy(&output.stderr).into());
            return eprintln!("not measured: this needs Node.js, Chromium and `npm ci` in tests/web\n{reason}");
        }
    };
    for ((name, _), line) in cases.iter().zip(times.lines()) {
        let seconds: Vec<f64> =
            line.split(' ').map(|number| number.parse().expect("the script prints numbers")).collect();
        table::row(&[name, &milliseconds(seconds[0]), &milliseconds(seconds[1])]);
    }
}
