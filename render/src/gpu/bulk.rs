//! Refuses shaders that a driver would hang on, crash on or run wrongly.

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Graph, Id, Kind};

/// Compiling more operations than this takes many seconds, where the CPU engine starts at once.
const MOST_OPERATIONS: u64 = 100_000;
/// Drivers recurse along chains of operations. Mesa overflows an 8 MiB stack by 60,000 links, and
/// a program on Windows has 1 MiB.
const LONGEST_CHAIN: u64 = 3000;
/// Mesa's software adapter silently ends loops after 65,535 runs in one invocation.
const SOFTWARE_LOOP_RUNS: u64 = 65_000;

/// A shader once its calls are inlined.
#[derive(Default)]
struct Bulk {
    operations: u64,
    chain: u64,
    loop_runs: u64,
}

/// Why the shader for `roots` cannot be run, if it cannot.
pub fn objection(graph: &Graph, roots: &[Id], is_hardware: bool) -> Option<&'static str> {
    let bulk = measure(graph, roots);
    if bulk.operations > MOST_OPERATIONS || bulk.chain > LONGEST_CHAIN {
        Some("the shader would be too large to compile")
    } else {
        (bulk.loop_runs > SOFTWARE_LOOP_RUNS && !is_hardware).then_some("a software adapter cannot run loops this long")
    }
}

fn measure(graph: &Graph, roots: &[Id]) -> Bulk {
    let mut total = Bulk::default();
    let mut chains: FxHashMap<Id, u64> = FxHashMap::default();
    let mut bodies: FxHashMap<u64, Bulk> = FxHashMap::default();
    for id in graph.schedule(roots) {
        let (own, runs) = match &graph[id].kind {
            Kind::Call(body) => {
                (&*bodies.entry(body.fingerprint).or_insert_with(|| measure(&body.graph, &body.results)), body.repeat)
            }
            _ => (&Bulk { operations: 1, chain: 1, loop_runs: 0 }, None),
        };
        let chain = own.chain + graph[id].operands.iter().filter_map(|operand| chains.get(operand)).max().unwrap_or(&0);
        chains.insert(id, chain);
        total.operations += own.operations;
        total.chain = total.chain.max(chain);
        // A loop's last test counts as a run too.
        total.loop_runs += runs.map_or(0, |runs| u64::from(runs) * (own.loop_runs + 1) + 1);
    }
    total
}
