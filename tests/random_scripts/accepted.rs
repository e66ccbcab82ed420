//! Whatever the compiler accepts, the CPU engine must render, and naga must accept as a compute shader and as an export.

use fastrand::Rng;
use libtest_mimic::Failed;
use texloom::codegen::{compute::compute, wgsl};
use texloom::lang::graph::{Id, Uses};
use texloom::lang::{Canvas, Compiled, Options, Program, Tile};
use texloom::render::{Binding, Cpu, Depth, Device};

use crate::{engines, exported};

/// Larger programs would take most of a run's time.
const MOST_OPERATIONS: u64 = 50_000;

/// Some tile or loop.
pub fn options(rng: &mut Rng) -> Options {
    let (tile, looped) = ((rng.u8(..6) == 0).then_some(Tile::BOTH), (rng.u8(..12) == 0).then_some(true));
    Options { tile, looped, ..Options::default() }
}

/// `program` is what `compile` gave for `options`.
pub fn check(program: &Program, options: &Options, compile: impl Fn(&Options) -> Compiled) -> Result<(), Failed> {
    let mut graph = program.graph.clone();
    let channels = program.outputs.iter().flat_map(|output| &output.encoded);
    let words: Vec<Id> = channels.map(|&channel| graph.to_float(channel)).collect();
    if words.is_empty() || graph.cost(&words) > MOST_OPERATIONS {
        return Ok(());
    }
    let canvas = Canvas { size: "2".parse()?, ..Canvas::default() };
    Device::Cpu(Cpu::default()).render(&engines::plan(program, canvas, Depth::U8, Binding::Parameters))?;
    if !words.iter().any(|&word| graph.uses(word).any(Uses::IMAGE)) {
        let shader = compute(&graph, &words, &words, Uses::TIME | Uses::SEED | Uses::SIZE | Uses::PARAM);
        wgsl::validate(&shader.source).map_err(|invalid| invalid.detail)?;
    }
    let outlined = compile(&Options { outlining: exported::options().outlining, ..options.clone() });
    exported::check(&outlined.program.ok_or("it does not compile for export")?, &canvas)
}
