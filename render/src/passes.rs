//! The steps of a render. Most scripts have only the last pass; filters and textures add steps before it.

use rustc_hash::{FxHashMap, FxHashSet};
use texloom_lang::graph::{Filter, Graph, Id, Kind};

use crate::filter::Load;
use crate::filter::raster::Raster;

/// One run of an engine over some pixels.
#[derive(Debug, Default)]
pub struct Pass {
    /// What it stores for each pixel.
    pub words: Vec<Id>,
    /// The floats whose extremes it notes.
    pub watched: Vec<Id>,
    /// `p.x` for each column, and `p.y` for each row from the top. Both engines read these, so a
    /// hash of `p` is the same on both.
    pub coordinates: [Vec<f32>; 2],
    /// Kept, so that a plan is compiled for the CPU once.
    pub tapes: crate::cpu::Tapes,
    /// Kept, so that a plan is printed for the GPU once. `None` inside if it is too large.
    #[cfg(feature = "gpu")]
    pub shader: std::sync::OnceLock<Option<crate::gpu::Shader>>,
}

/// How a step makes its images.
#[derive(Debug)]
pub enum Work {
    /// One from each word.
    Render(Box<Pass>),
    /// One from each filter of the image `input`.
    Filter {
        filters: Vec<Filter>,
        input: Id,
        settings: Vec<f64>,
        raster: Raster,
    },
    Load(Load),
}

#[derive(Debug)]
pub struct Step {
    pub work: Work,
    pub makes: Vec<Id>,
    /// The images that no later step reads.
    pub frees: Vec<Id>,
}

/// All the work of a render, in order.
#[derive(Debug, Default)]
pub struct Schedule {
    pub steps: Vec<Step>,
    /// Renders the targets.
    pub last: Pass,
    /// The values of the parameter slots that follow the program's own.
    pub numbers: Vec<f32>,
}

impl Pass {
    pub fn roots(&self) -> Vec<Id> {
        [self.words.as_slice(), &self.watched].concat()
    }

    /// Its columns and rows.
    pub fn size(&self) -> [usize; 2] {
        self.coordinates.each_ref().map(Vec::len)
    }

    fn reads(&self, graph: &Graph) -> Vec<Id> {
        graph.schedule(&self.roots()).into_iter().filter(|&id| graph[id].kind == Kind::Image).collect()
    }
}

impl Step {
    pub fn new(work: Work, makes: Vec<Id>) -> Step {
        Step { work, makes, frees: Vec::new() }
    }

    /// The pixels that it goes over.
    pub fn pixels(&self) -> usize {
        let size = match &self.work {
            Work::Render(pass) => pass.size(),
            Work::Filter { raster, .. } => raster.map(|axis| axis.count),
            Work::Load(load) => load.size(),
        };
        size[0] * size[1]
    }
}

impl Schedule {
    /// Loads each texture just before it is first read, and frees each image after it is last read.
    pub fn new(graph: &Graph, steps: Vec<Step>, mut loads: FxHashMap<Id, Load>, last: Pass, numbers: Vec<f32>) -> Self {
        let mut read_later: FxHashSet<Id> = last.reads(graph).into_iter().collect();
        let mut needed: Vec<(Vec<Id>, Option<Step>)> = vec![(last.reads(graph), None)];
        for mut step in steps.into_iter().rev() {
            let reads = match &step.work {
                Work::Render(pass) => pass.reads(graph),
                Work::Filter { input, .. } => vec![*input],
                Work::Load(_) => Vec::new(),
            };
            step.frees = reads.iter().copied().filter(|&image| read_later.insert(image)).collect();
            needed.push((reads, Some(step)));
        }
        let mut steps = Vec::new();
        for (reads, step) in needed.into_iter().rev() {
            let load = |image: Id| Some(Step::new(Work::Load(loads.remove(&image)?), vec![image]));
            steps.extend(reads.into_iter().filter_map(load).chain(step));
        }
        Schedule { steps, last, numbers }
    }

    /// What the engine runs.
    #[cfg(feature = "gpu")]
    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        let earlier =
            self.steps.iter().filter_map(|step| if let Work::Render(pass) = &step.work { Some(&**pass) } else { None });
        earlier.chain([&self.last])
    }

    /// The most pixels that images hold at once.
    pub fn most_pixels_held(&self) -> u64 {
        let mut held: FxHashMap<Id, u64> = FxHashMap::default();
        let during = |step: &Step| {
            let is_one = matches!(&step.work, Work::Filter { filters, .. } if matches!(filters[0], Filter::Least | Filter::Greatest));
            held.extend(step.makes.iter().map(|&image| (image, if is_one { 1 } else { step.pixels() as u64 })));
            let scratch = match &step.work {
                Work::Filter { .. } if !is_one => step.pixels(),
                Work::Load(load) => load.scratch_pixels(),
                _ => 0,
            };
            let total = held.values().sum::<u64>() + scratch as u64;
            held.retain(|image, _| !step.frees.contains(image));
            total
        };
        self.steps.iter().map(during).max().unwrap_or(0)
    }
}
