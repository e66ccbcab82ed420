//! Evaluates a plan at points of the caller's choosing.

use std::borrow::Cow;

use fearless_simd::Level;
use texloom_lang::Diagnostic;

use super::Cpu;
use super::block::{POINTS_IN_A_ROW, Scene};
use super::lower::Domain;
use super::store::Planes;
use super::tape::Tape;
use crate::device::Error;
use crate::filter::{self, Images, Plane};
use crate::plan::Plan;
use crate::progress::Progress;

/// A plan that is compiled for points in any order, with the images that its filters made.
pub struct Sampler {
    plan: Plan,
    level: Level,
    tape: Tape,
    images: Images<Plane>,
}

impl Cpu {
    /// Compiles a plan for [`Sampler::sample`], and renders any intermediate images over its canvas.
    pub fn sampler(&self, plan: Plan) -> Result<Sampler, Error> {
        let level = self.simd.level;
        let planes = Planes { level, plan: &plan, progress: Progress::new() };
        let images = filter::run(&planes, &plan.schedule.steps, &planes.progress)?;
        Ok(Sampler { tape: Tape::over(Domain::Points, &plan.graph, &plan.schedule.last, level), plan, level, images })
    }
}

impl Sampler {
    /// Writes a pixel for each value of `p` to each target, and returns what those pixels showed.
    /// Up to 1024 points are computed on the calling thread.
    ///
    /// # Panics
    /// If a target is not exactly one pixel for each point.
    pub fn sample(&self, points: &[[f32; 2]], targets: &mut [&mut [u8]]) -> Vec<Diagnostic> {
        let lengths = self.plan.layouts().iter().map(|layout| points.len() * layout.pixel_bytes());
        assert!(lengths.eq(targets.iter().map(|target| target.len())));
        if points.is_empty() {
            return Vec::new();
        }
        let images = Cow::Borrowed(&self.images);
        let scene = Scene { plan: &self.plan, progress: Progress::new(), xs: &[], ys: &[], images, points };
        let rows = 0..points.len().div_ceil(POINTS_IN_A_ROW);
        self.plan.judge(&scene.render(self.level, &self.tape, self.plan.layouts(), rows, targets))
    }
}
