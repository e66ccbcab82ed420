//! Each workload under `--tile`, beside itself without it.

use texloom_lang::{Program, Tile};
use texloom_render::{Cpu, Device, Gpu};

use super::gpu::{Stopwatch, plan};
use crate::bench::{Bench, compile_with, with_threads};
use crate::table::{self, milliseconds};
use crate::workloads::{WORKLOADS, Workload};

pub fn run(bench: &Bench) {
    for side in [1024, 4096] {
        let note = format!("{side}² on one thread. A tiled render includes its check for seams.");
        compare(bench, "Tiling on the CPU", &note, |workload, program| {
            with_threads(1, || bench.time_render(&Device::Cpu(Cpu::default()), program, side, workload.depth))
        });
    }
    let Some(stopwatch) = Stopwatch::open() else { return println!("\nThere is no GPU adapter to measure.") };
    let gpu = Gpu::sharing(stopwatch.device.clone(), stopwatch.queue.clone());
    let (side, caveat) = super::gpu::scale(&gpu);
    let note = format!("The kernel of the first output, at {side}² on {}.{caveat}", gpu.describe());
    compare(bench, "Tiling on the GPU", &note, |_, program| {
        let plan = plan(program, side);
        stopwatch.time(|pass| gpu.record_kernel(&plan, pass).expect("the engine renders"))
    });
}

fn compare(bench: &Bench, title: &str, note: &str, seconds: impl Fn(&Workload, &Program) -> f64) {
    table::heading(title, note, &["Workload", "Plain", "Tiled", "Extra time"]);
    for workload in WORKLOADS.iter().filter(|workload| bench.wants(workload.name)) {
        let time = |tile| seconds(workload, &compile_with(workload.script, Some(tile)));
        let [plain, tiled] = [Tile::NONE, Tile::BOTH].map(time);
        let extra = format!("{:.0}%", 100.0 * (tiled / plain - 1.0));
        table::row(&[workload.name, &milliseconds(plain), &milliseconds(tiled), &extra]);
    }
}
