//! The CPU engine: the graph as a tape of vector instructions, run over tiles on every core.

mod block;
mod cells;
mod chain;
mod kernel;
#[rustfmt::skip]
#[allow(clippy::approx_constant, reason = "the library's constants are printed as they fold")]
mod kernels;
mod link;
mod lower;
mod machine;
mod math;
mod ops;
mod order;
mod prune;
mod register;
mod routines;
mod runs;
mod sampler;
mod sinks;
mod stepped;
mod store;
mod tape;
mod task;
mod texel;
mod vector;

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::Level;

use crate::device::{Engine, Error};
use crate::filter;
use crate::plan::Plan;
use crate::progress::Progress;
use crate::watch::Extremes;
use block::Scene;
pub use sampler::Sampler;
use store::Planes;
use tape::Tape;
pub(crate) use tape::Tapes;

/// A tile is one vector wide and this many rows high, so that a kernel can share a lattice cell's
/// values among its rows. A set of rows is a 64-bit mask.
pub(crate) const ROWS: usize = 64;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    /// Such as `AVX2`.
    pub name: &'static str,
    level: Level,
}

impl SimdLevel {
    /// Every level that can run here, the best first.
    pub fn available() -> Vec<SimdLevel> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let known = [
            ("AVX-512", best.as_avx512().map(Level::Avx512)),
            ("AVX2", best.as_avx2().map(Level::Avx2)),
            ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("SSE2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let known = [(if cfg!(target_arch = "aarch64") { "NEON" } else { "portable" }, Some(best))];
        let levels: Vec<SimdLevel> =
            known.into_iter().filter_map(|(name, level)| Some(SimdLevel { name, level: level? })).collect();
        if levels.is_empty() { vec![SimdLevel { name: "portable", level: best }] } else { levels }
    }
}

/// The embedded engine.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    /// The instruction set that it uses.
    pub simd: SimdLevel,
}

impl Default for Cpu {
    fn default() -> Cpu {
        Cpu { simd: SimdLevel::available()[0] }
    }
}

pub(crate) struct CpuJob<'a> {
    level: Level,
    scene: Scene<'a>,
    tape: &'a Tape,
    extremes: Vec<Extremes>,
}

impl Cpu {
    pub(crate) fn start<'a>(&self, plan: &'a Plan, progress: &Progress) -> Result<CpuJob<'a>, Error> {
        let (level, last) = (self.simd.level, &plan.schedule.last);
        let planes = Planes { level, plan, progress: progress.clone() };
        Ok(CpuJob {
            level,
            scene: planes.scene(last, Cow::Owned(filter::run(&planes, &plan.schedule.steps, progress)?)),
            tape: Tape::of(&plan.graph, last, level),
            extremes: vec![Extremes::default(); last.watched.len()],
        })
    }
}

impl Engine for CpuJob<'_> {
    fn fill(&mut self, rows: Range<usize>, targets: &mut [&mut [u8]]) -> Result<(), Error> {
        let found = self.scene.render(self.level, self.tape, self.scene.plan.layouts(), rows, targets);
        self.extremes.iter_mut().zip(found).for_each(|(old, new)| *old = old.merge(new));
        self.scene.progress.check()
    }

    fn extremes(&mut self) -> Result<Vec<Extremes>, Error> {
        Ok(self.extremes.clone())
    }
}
