//! The CPU engine on every core, beside itself on one.

use texloom_render::{Cpu, Device};

use crate::bench::{Bench, compile, with_threads};
use crate::table::{self, figure};
use crate::timing::Clock;
use crate::workloads::WORKLOADS;

const SIDE: usize = 4096;

pub fn run(bench: &Bench) {
    let threads = rayon::current_num_threads();
    table::heading(
        "The CPU engine on every core",
        &format!("Million pixels a second at {SIDE}²."),
        &["Workload", "1 thread", &format!("{threads} threads"), "Share of linear"],
    );
    for workload in WORKLOADS.iter().filter(|workload| bench.wants(workload.name)) {
        let program = compile(workload.script);
        let seconds = || bench.time_render(&Device::Cpu(Cpu::default()), &program, SIDE, workload.depth);
        let [one, all] = [1, threads].map(|threads| {
            // CPU time shows the work that sharing adds, but not a core that waits.
            let elapsed = with_threads(threads, seconds) / if bench.clock == Clock::Cpu { threads as f64 } else { 1.0 };
            (SIDE * SIDE) as f64 / elapsed / 1e6
        });
        table::row(&[
            workload.name,
            &figure(one),
            &figure(all),
            &format!("{:.0}%", 100.0 * all / one / threads as f64),
        ]);
    }
}
