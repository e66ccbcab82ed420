//! Filters and textures: all that a render does before its last pass.
//!
//! A field that a filter takes is rendered by the engine, into a plane of floats. A filter that only gathers from
//! such planes is written in the library. The others are here, and run on the host for both engines.

mod around;
mod blur;
mod cells;
mod dilate;
mod distance;
mod keys;
mod lookup;
mod lower;
mod memory;
mod outline;
mod plane;
pub mod raster;
mod reach;
mod run;
mod texture;

use texloom_lang::graph::{Graph, Id, Input};
use texloom_lang::{Canvas, Grid, Program, Texture, Tile};

pub use plane::Plane;
pub use run::{Images, Store, run};
pub use texture::Load;

use crate::passes::{Pass, Schedule};
use raster::{Axis, Raster};

/// A render whose graph still samples filters and textures.
#[derive(Debug)]
pub struct Filtered {
    graph: Graph,
    last: Pass,
    /// The one point at which `last` runs, if not at the picture's pixels.
    point: Option<[f32; 2]>,
    tile: Tile,
    textures: Vec<Texture>,
}

/// What the steps of a render depend on besides its graph.
struct Context<'a> {
    canvas: &'a Canvas,
    /// The picture's samples, and what they would be without a region.
    pixels: Raster,
    whole: Raster,
    slots: &'a [u32],
    textures: &'a [Texture],
    binds_numbers: bool,
}

impl Filtered {
    pub fn new(program: &Program, graph: Graph, last: Pass, point: Option<[f32; 2]>) -> Filtered {
        Filtered { graph, last, point, tile: program.wrap.tile, textures: program.textures.clone() }
    }

    /// The steps for these inputs, and a graph for them that only reads texels. The numbers that follow from the
    /// inputs are folded into it, or else left as further parameters.
    pub fn schedule(&self, canvas: &Canvas, slots: &[u32], binds_numbers: bool) -> (Graph, Schedule) {
        let whole = raster::of_canvas(&Canvas { region: None, grid: Grid::Centers, ..*canvas }, self.tile);
        let pixels = raster::of_canvas(canvas, self.tile);
        let at = |point: [f32; 2]| [0, 1].map(|axis| Axis { first: point[axis].into(), count: 1, ..pixels[axis] });
        let reader = self.point.map_or(pixels, at);
        let [pixels, whole] = [pixels, whole].map(|raster| raster::subdivided(raster, canvas.aa));
        let context = Context { canvas, pixels, whole, slots, textures: &self.textures, binds_numbers };
        lower::schedule(&self.graph, &self.last, reader, &context)
    }
}

impl Context<'_> {
    /// Whether the picture is one part of a field that goes on beyond it.
    fn is_region(&self) -> bool {
        self.canvas.region.is_some() || self.canvas.grid == Grid::Corners
    }

    fn value_of(&self, input: Input) -> u32 {
        self.canvas.value_of(input, self.slots).unwrap_or(0)
    }

    /// Floats that are the same at every pixel. One that is not a number counts as 0.
    fn evaluate(&self, graph: &Graph, roots: &[Id]) -> Vec<f64> {
        let (bound, roots) = graph.bind(roots, |input| Some(self.value_of(input)));
        let number = |id: Id| bound.as_float(id).filter(|value| !value.is_nan()).unwrap_or(0.0);
        roots.into_iter().map(|id| f64::from(number(id).clamp(f32::MIN, f32::MAX))).collect()
    }
}
