//! The shader of a pass. It is refused if a driver would hang on it, crash on it or run it wrongly.

use rustc_hash::FxHashMap;
use texloom_codegen::compute::{Compute, Uniform, compute};
use texloom_lang::graph::{Graph, Id, Kind};

use super::Gpu;
use crate::device::Error;
use crate::passes::Pass;
use crate::plan::Plan;

/// Compiling more operations than this takes many seconds, where the CPU engine starts at once.
const MOST_OPERATIONS: u64 = 100_000;
/// Drivers recurse along chains of operations. Mesa overflows an 8 MiB stack by 60,000 links, and
/// a program on Windows has 1 MiB.
const LONGEST_CHAIN: u64 = 3000;
/// Mesa's software adapter silently ends loops after 65,535 runs in one invocation.
const SOFTWARE_LOOP_RUNS: u64 = 65_000;
/// A longer walk would share a cell's work among more rows, but leave a large GPU too few invocations.
const WALK: u64 = 16;

/// A shader once its calls are inlined.
#[derive(Default)]
struct Bulk {
    operations: u64,
    chain: u64,
    loop_runs: u64,
}

#[derive(Debug)]
pub struct Shader {
    pub compute: Compute,
    /// For one pixel.
    loop_runs: u64,
}

impl Shader {
    /// The shader of `pass`, which is printed once, or why this device cannot run it.
    pub fn of<'a>(gpu: &Gpu, plan: &Plan, pass: &'a Pass) -> Result<&'a Shader, Error> {
        let most_images = gpu.device.limits().max_sampled_textures_per_shader_stage as usize;
        let reason = match pass.shader.get_or_init(|| Shader::new(plan, pass)) {
            None => "the shader would be too large to compile",
            Some(shader) if shader.loop_runs > SOFTWARE_LOOP_RUNS && !gpu.is_hardware() => {
                "a software adapter cannot run loops this long"
            }
            Some(shader) if shader.compute.images.len() > most_images => "it reads too many filtered images at once",
            Some(shader) => return Ok(shader),
        };
        Err(Error::BeyondDevice(reason.into()))
    }

    fn new(plan: &Plan, pass: &Pass) -> Option<Shader> {
        let bulk = measure(&plan.graph, &pass.roots());
        (bulk.operations <= MOST_OPERATIONS && bulk.chain <= LONGEST_CHAIN).then(|| {
            let compute = compute(&plan.graph, &pass.words, &pass.watched, plan.foldable());
            Shader { loop_runs: bulk.loop_runs + compute.added_loop_runs, compute }
        })
    }

    /// The rows that one invocation renders.
    pub fn walk(&self) -> usize {
        if self.compute.walks { (SOFTWARE_LOOP_RUNS / (self.loop_runs + 2)).clamp(1, WALK) as usize } else { 1 }
    }

    /// The bits of its uniforms, with the plan's present inputs.
    pub fn uniforms(&self, plan: &Plan) -> Vec<u32> {
        let node = |uniform: &Uniform| if let Uniform::Node(id) = uniform { Some(*id) } else { None };
        let nodes: Vec<Id> = self.compute.uniforms.iter().filter_map(node).collect();
        let (folded, values) = plan.graph.bind(&nodes, |input| Some(plan.value_of(input)));
        let mut values = values.into_iter();
        let bits = |uniform: &Uniform| match *uniform {
            Uniform::Bits(bits) => bits,
            Uniform::Node(_) => values.next().and_then(|id| folded.bits(id)).expect("every input is bound"),
        };
        self.compute.uniforms.iter().map(bits).collect()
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
