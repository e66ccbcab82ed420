//! Decides what part of the plane each image covers when the picture is a region.
//!
//! An image must hold every point that is read from it: the region, widened by the reach of each filter after it and
//! moved by each `@`. Then a region shows what a larger picture would, and neighbouring regions meet.

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Filter, Graph, Id, Input, Kind, Node};
use texloom_lang::limits;

use super::raster::{Axis, Beyond, Raster};
use super::{Context, blur};

/// How far past a region a filter that has no radius looks, in units of `p`.
const HORIZON: f64 = 0.5;
/// An image has at most this many times the picture's columns or rows, or `SPARE` more. Past that it is coarser.
const GROWTH: usize = 3;
const SPARE: usize = 2048;
/// The points at which a coordinate is tried, besides the reader's corners.
const PROBES: u32 = 24;

/// The least and greatest `p` along each axis.
type Bounds = [[f64; 2]; 2];

/// The raster of each `Image` under `roots`, which are computed at the points of `reader`.
pub(super) fn rasters(graph: &Graph, roots: &[Id], reader: Raster, context: &Context) -> FxHashMap<Id, Raster> {
    let (mut needs, mut rasters) = (Needs::default(), FxHashMap::default());
    needs.add_reads(graph, roots, reader, context);
    for id in graph.reachable(roots, |_| true).into_iter().rev() {
        let (Some(&bounds), node) = (needs.0.get(&id), &graph[id]) else { continue };
        match node.kind {
            Kind::Filter(Filter::Least | Filter::Greatest) => {}
            Kind::Filter(filter) => {
                let reach = reach(filter, &context.evaluate(graph, &node.operands[1..]));
                needs.add(node.operands[0], bounds, reach);
            }
            _ => {
                let raster = [0, 1].map(|axis| covering(context, axis, bounds[axis]));
                needs.add_reads(graph, &node.operands, raster, context);
                rasters.insert(id, raster);
            }
        }
    }
    rasters
}

fn reach(filter: Filter, settings: &[f64]) -> [f64; 2] {
    match filter {
        Filter::Blur => [blur::reach(settings[0]), blur::reach(settings[1])],
        Filter::Streak => [settings[1].cos(), settings[1].sin()].map(|share| blur::reach(settings[0] * share)),
        Filter::Dilate => [settings[0]; 2],
        Filter::Distance => [settings[0].min(HORIZON); 2],
        _ => [HORIZON; 2],
    }
}

/// The samples that cover `low..high`. They are the picture's own, or every second, fourth and so on of those.
fn covering(context: &Context, index: usize, [low, high]: [f64; 2]) -> Axis {
    let own = context.pixels[index];
    let most = (own.count * GROWTH).max(own.count + SPARE).min(limits::SIDE as usize).max(own.count) as f64;
    let phase = own.first - own.step * (own.first / own.step + 0.25).floor();
    let period = context.canvas.size.extent().high()[index];
    if own.wraps() && high - low + 2.0 * own.step >= period {
        let count = (period / own.step).round().clamp(1.0, most);
        return Axis { first: phase, step: period / count, count: count as usize, ..own };
    }
    // Blending reads the pixel beyond, and a blur along a slant two more.
    const MARGIN: f64 = 3.0;
    let [low, high] = [low, high].map(|end| end.clamp(-limits::COORDINATE * 2.0, limits::COORDINATE * 2.0));
    let step = own.step * ((high - low) / own.step / most).max(1.0).log2().ceil().exp2();
    let [first, last] = [((low - phase) / step).floor() - MARGIN, ((high - phase) / step).ceil() + MARGIN];
    Axis { first: phase + first * step, step, count: (last - first) as usize + 1, beyond: Beyond::Unneeded }
}

/// What must be known of each image and filter.
#[derive(Default)]
struct Needs(FxHashMap<Id, Bounds>);

impl Needs {
    fn add(&mut self, plane: Id, bounds: Bounds, margin: [f64; 2]) {
        let all = self.0.entry(plane).or_insert(bounds);
        for (([low, high], own), margin) in all.iter_mut().zip(bounds).zip(margin) {
            (*low, *high) = (low.min(own[0] - margin), high.max(own[1] + margin));
        }
    }

    /// Finds where `roots` read by trying their coordinates at a few points. An affine coordinate is known by its
    /// corners. Any other may stray between the points tried, so it is given room for more than it was seen to.
    fn add_reads(&mut self, graph: &Graph, roots: &[Id], reader: Raster, context: &Context) {
        let samples: Vec<Id> = graph.schedule(roots).into_iter().filter(|&id| graph[id].kind == Kind::Sample).collect();
        let coordinates: Vec<Id> = samples.iter().flat_map(|&id| graph[id].operands[1..].to_vec()).collect();
        let scattered =
            (1..=PROBES).map(|index| [0.754_877_666, 0.569_840_291].map(|step| f64::from(index) * step % 1.0));
        let shares: Vec<[f64; 2]> =
            [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].into_iter().chain(scattered).collect();
        let probe = |(index, share): (usize, &[f64; 2])| {
            let point = [0, 1].map(|axis| reader[axis].position(share[axis] * (reader[axis].count - 1) as f64));
            // What an image will hold is not known yet, so it is taken to be anything from -1 to 1.
            let unknown = if index < 4 { 0.0 } else { (index % 3) as f32 - 1.0 };
            fold_at(graph, &coordinates, point, unknown, context)
        };
        let found: Vec<Vec<f64>> = shares.iter().enumerate().map(probe).collect();
        for (index, &sample) in samples.iter().enumerate() {
            let at = |probe: usize, axis: usize| found[probe][2 * index + axis];
            let straying = |axis: usize| {
                let affine = |[x, y]: [f64; 2]| at(0, axis) * (1.0 - x - y) + at(1, axis) * x + at(2, axis) * y;
                let [low, high] = span((0..shares.len()).map(|probe| at(probe, axis) - affine(shares[probe])));
                (high - low).max(0.0)
            };
            let bounds = [0, 1].map(|axis| span((0..shares.len()).map(|probe| at(probe, axis))));
            self.add(graph[sample].operands[0], bounds, [0, 1].map(straying));
        }
    }
}

fn span(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
}

/// `roots` at a point, if every image held `unknown`. What is not finite counts as 0.
fn fold_at(graph: &Graph, roots: &[Id], [x, y]: [f64; 2], unknown: f32, context: &Context) -> Vec<f64> {
    let is_read = |kind: &Kind| matches!(kind, Kind::Sample | Kind::Lookup { .. });
    let mut folded = Graph::default();
    let known = |folded: &mut Graph, _, node: &Node| match node.kind {
        Kind::Input(Input::X) => Some(folded.float(x as f32)),
        Kind::Input(Input::Y) => Some(folded.float(y as f32)),
        Kind::Input(input) => Some(folded.constant(node.ty, context.value_of(input))),
        _ => is_read(&node.kind).then(|| folded.float(unknown)),
    };
    let roots = folded.import(graph, roots, |id| !is_read(&graph[id].kind), known);
    roots.into_iter().map(|id| folded.as_float(id).filter(|value| value.is_finite()).map_or(0.0, f64::from)).collect()
}
