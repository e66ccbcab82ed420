//! The CPU engine's images, which the host's filters work on where they lie.

use std::borrow::Cow;

use fearless_simd::Level;

use super::Cpu;
use super::block::Scene;
use super::tape::Tape;
use crate::device::Error;
use crate::filter::{self, Images, Plane, Store};
use crate::layout::Layout;
use crate::passes::Pass;
use crate::plan::Plan;
use crate::progress::Progress;

pub struct Planes<'a> {
    pub level: Level,
    pub plan: &'a Plan,
    pub progress: Progress,
}

impl<'a> Planes<'a> {
    pub fn scene(&self, pass: &'a Pass, images: Cow<'a, Images<Plane>>) -> Scene<'a> {
        let [xs, ys] = &pass.coordinates;
        Scene { plan: self.plan, progress: self.progress.clone(), xs, ys, images, points: &[] }
    }
}

impl Cpu {
    /// The bits of each word of a plan whose last pass is one point.
    pub(crate) fn words(&self, plan: &Plan) -> Vec<u32> {
        let planes = Planes { level: self.simd.level, plan, progress: Progress::new() };
        let images = filter::run(&planes, &plan.schedule.steps, &planes.progress);
        let words = images.and_then(|mut images| planes.render(&plan.schedule.last, &mut images));
        words.expect("nothing cancels it").iter().map(|plane| plane.values[0].to_bits()).collect()
    }
}

impl Store for Planes<'_> {
    type Image = Plane;

    fn render(&self, pass: &Pass, images: &mut Images<Plane>) -> Result<Vec<Plane>, Error> {
        let [width, height] = pass.size();
        let mut planes: Vec<Plane> = pass.words.iter().map(|_| Plane::new(width, height)).collect();
        let mut targets: Vec<&mut [u8]> =
            planes.iter_mut().map(|plane| bytemuck::cast_slice_mut(&mut plane.values)).collect();
        let mut xs = pass.coordinates[0].clone();
        xs.resize(Plane::stride(width), xs[width - 1]);
        let scene = Scene { xs: &xs, ..self.scene(pass, Cow::Borrowed(images)) };
        let layouts = vec![Layout::PLANE; targets.len()];
        scene.render(self.level, Tape::of(&self.plan.graph, pass, self.level), &layouts, 0..height, &mut targets);
        Ok(planes)
    }

    fn upload(&self, plane: Plane) -> Result<Plane, Error> {
        Ok(plane)
    }

    fn download<'a>(&self, image: Cow<'a, Plane>) -> Result<Cow<'a, Plane>, Error> {
        Ok(image)
    }
}
