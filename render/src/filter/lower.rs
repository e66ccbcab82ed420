//! Turns a graph that samples filters and textures into steps, and a graph that only reads texels.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Filter, Graph, Id, Input, Kind, Node, Ty};
use texloom_lang::{Edge, term};

use super::around::{Around, read};
use super::raster::{self, Raster};
use super::texture::{Load, Scale};
use super::{Context, reach};
use crate::passes::{Pass, Schedule, Step, Work};

/// A texture, one of its channels, and a scale.
type LoadKey = (usize, usize, Scale);

pub(super) struct Lowering<'a> {
    pub source: &'a Graph,
    pub context: &'a Context<'a>,
    /// For each node, the most images that are rendered one after another below it.
    layers: Vec<usize>,
    /// The `Image` of each field that has one.
    baked: FxHashMap<Id, Id>,
    /// The rasters of the images. One that is missing is `usual`.
    rasters: FxHashMap<Id, Raster>,
    usual: Raster,
    /// The planes that are read and have no step yet, by layer, each with its image in the new graph.
    wanted: BTreeMap<(usize, Id), Id>,
    /// The last step first.
    steps: Vec<Step>,
    loads: FxHashMap<LoadKey, (Id, Load)>,
    images: u32,
    numbers: Vec<f32>,
    /// Where some numbers of an axis start, so that reads with the same numbers share their arithmetic.
    slots: FxHashMap<(usize, Vec<u32>), usize>,
}

/// The work that computes `last` at the points of `reader`.
pub(super) fn schedule(source: &Graph, last: &Pass, reader: Raster, context: &Context) -> (Graph, Schedule) {
    let (mut layers, mut baked) = (Vec::new(), FxHashMap::default());
    for id in source.ids() {
        let below = source[id].operands.iter().map(|operand| layers[operand.index()]).max().unwrap_or(0);
        layers.push(below + usize::from(source[id].kind == Kind::Image));
    }
    for id in source.reachable(&last.roots(), |_| true).into_iter().filter(|&id| source[id].kind == Kind::Image) {
        baked.insert(source[id].operands[0], id);
    }
    let rasters =
        if context.is_region() { reach::rasters(source, &last.roots(), reader, context) } else { FxHashMap::default() };
    let (wanted, steps, loads, numbers, slots) = Default::default();
    let usual = context.whole;
    let mut lowering =
        Lowering { source, context, layers, baked, rasters, usual, wanted, steps, loads, images: 0, numbers, slots };

    let mut graph = Graph::default();
    let mut words = lowering.fields(&mut graph, &last.roots(), reader, usize::MAX);
    let last = Pass {
        watched: words.split_off(last.words.len()),
        words,
        coordinates: last.coordinates.clone(),
        ..Pass::default()
    };
    // The range of a field is that of the whole picture, so that every region is given the same.
    lowering.wanted = lowering.add_steps(&mut graph, context.is_region());
    lowering.rasters.clear();
    lowering.add_steps(&mut graph, false);
    lowering.steps.reverse();
    let schedule =
        Schedule::new(&graph, lowering.steps, lowering.loads.into_values().collect(), last, lowering.numbers);
    (graph, schedule)
}

impl Lowering<'_> {
    /// Adds the steps for all that is wanted, but for any ranges that it is told to return instead.
    fn add_steps(&mut self, graph: &mut Graph, defers_ranges: bool) -> BTreeMap<(usize, Id), Id> {
        let (source, mut deferred) = (self.source, BTreeMap::new());
        while let Some(&(layer, _)) = self.wanted.keys().next_back() {
            let is_filter = |&(own, id): &(usize, Id)| own == layer && source[id].kind != Kind::Image;
            let Some(&(_, id)) = self.wanted.keys().rev().find(|key| is_filter(key)) else {
                self.add_passes(graph, layer);
                continue;
            };
            // All facts of one flood fill come from one search.
            let shares_work = |other: Id| match (&source[id].kind, &source[other].kind) {
                (Kind::Filter(Filter::Cell(_)), Kind::Filter(Filter::Cell(_))) => {
                    source[id].operands == source[other].operands
                }
                _ => other == id,
            };
            let made: Vec<_> = self.wanted.extract_if(.., |&(_, other), _| shares_work(other)).collect();
            if defers_ranges && matches!(source[id].kind, Kind::Filter(Filter::Least | Filter::Greatest)) {
                deferred.extend(made);
                continue;
            }
            let (input, settings) = (source[id].operands[0], self.context.evaluate(source, &source[id].operands[1..]));
            let filters = made.iter().filter_map(|((_, id), _)| filter_of(&source[*id])).collect();
            let work =
                Work::Filter { filters, input: self.want(graph, input), settings, raster: self.raster_of(input) };
            self.steps.push(Step::new(work, made.into_iter().map(|(_, image)| image).collect()));
        }
        deferred
    }

    /// The images of one layer that have the same raster share a pass, and so share their work.
    fn add_passes(&mut self, graph: &mut Graph, layer: usize) {
        let mut images: Vec<_> =
            self.wanted.extract_if(.., |key, _| key.0 == layer).map(|(key, new)| (key.1, new)).collect();
        while let Some(&(first, _)) = images.first() {
            let raster = self.raster_of(first);
            let alike = images.extract_if(.., |(id, _)| self.raster_of(*id) == raster);
            let (fields, makes): (Vec<Id>, _) = alike.map(|(id, new)| (self.source[id].operands[0], new)).unzip();
            let words = self.fields(graph, &fields, raster, layer);
            let pass = Pass { words, coordinates: raster::coordinates(raster), ..Pass::default() };
            self.steps.push(Step::new(Work::Render(Box::new(pass)), makes));
        }
    }

    /// Copies fields for a pass of `layer`. One that an earlier pass has rendered is read instead of computed again.
    /// Otherwise each filter in a chain would repeat, and keep the images of, all those before it.
    fn fields(&mut self, graph: &mut Graph, roots: &[Id], reader: Raster, layer: usize) -> Vec<Id> {
        let source = self.source;
        let is_usable = |(field, image): (&Id, &Id)| {
            let is_known = self.rasters.is_empty() || self.rasters.contains_key(image);
            let is_here = self.raster_of(*image).iter().zip(reader).all(|(own, read)| own.holds(read));
            let is_work = !source[*field].operands.is_empty();
            (self.layers[image.index()] < layer && is_known && is_here && is_work).then_some((*field, *image))
        };
        let rendered: FxHashMap<Id, Id> = self.baked.iter().filter_map(is_usable).collect();
        let own = [Input::X, Input::Y].map(|input| graph.input(input));
        let descend = |id: Id| !source[id].kind.is_plane() && !rendered.contains_key(&id);
        let replace = |graph: &mut Graph, id: Id, node: &Node| match (rendered.get(&id), &node.kind) {
            (Some(&image), _) => Some(self.sample(graph, image, own, reader)),
            (_, Kind::Sample) => {
                Some(self.sample(graph, source[id].operands[0], [node.operands[1], node.operands[2]], reader))
            }
            (_, &Kind::Lookup { texture, channel }) => {
                Some(self.lookup(graph, [texture as usize, channel.into()], &node.operands, &source[id].operands[2..]))
            }
            (_, kind) => kind.is_plane().then_some(own[0]),
        };
        graph.import(source, roots, descend, replace)
    }

    fn sample(&mut self, graph: &mut Graph, plane: Id, point: [Id; 2], reader: Raster) -> Id {
        let (image, filter) = (self.want(graph, plane), filter_of(&self.source[plane]));
        if matches!(filter, Some(Filter::Least | Filter::Greatest)) {
            let corner = graph.float(0.0);
            return graph.node(Kind::Texel, Ty::Float, &[image, corner, corner]);
        }
        let raster = self.raster_of(plane);
        let place = [(0, Input::X), (1, Input::Y)].map(|(index, input)| {
            let (axis, position) = (raster[index], point[index]);
            let is_own_pixel = graph[position].kind == Kind::Input(input) && axis.holds(reader[index]);
            let taps = if is_own_pixel || matches!(filter, Some(Filter::Cell(_))) { 1 } else { 2 };
            let [first, scale, count] = self.numbers(graph, index, [axis.first, axis.step.recip(), axis.count as f64]);
            let place = term!(graph; Mul (Sub position first) scale);
            Around::new(graph, place, count, if axis.wraps() { Edge::Repeat } else { Edge::Mirror }, taps)
        });
        read(graph, image, &place)
    }

    fn raster_of(&self, mut plane: Id) -> Raster {
        while self.source[plane].kind != Kind::Image {
            plane = self.source[plane].operands[0];
        }
        self.rasters.get(&plane).copied().unwrap_or(self.usual)
    }

    fn want(&mut self, graph: &mut Graph, plane: Id) -> Id {
        *self.wanted.entry((self.layers[plane.index()], plane)).or_insert_with(|| new_image(graph, &mut self.images))
    }

    pub(super) fn load(&mut self, graph: &mut Graph, key: LoadKey, load: impl FnOnce() -> Load) -> Id {
        self.loads.entry(key).or_insert_with(|| (new_image(graph, &mut self.images), load())).0
    }

    /// Numbers that follow from the canvas or a radius. Unless all is bound they are inputs, so that no shader has them.
    pub(super) fn numbers<const N: usize>(&mut self, graph: &mut Graph, axis: usize, numbers: [f64; N]) -> [Id; N] {
        let numbers = numbers.map(|number| number as f32);
        if self.context.binds_numbers {
            return numbers.map(|number| graph.float(number));
        }
        let first = *self.slots.entry((axis, numbers.map(f32::to_bits).to_vec())).or_insert_with(|| {
            self.numbers.extend(numbers);
            self.context.slots.len() + self.numbers.len() - N
        });
        std::array::from_fn(|index| graph.input(Input::Param((first + index) as u32)))
    }
}

fn filter_of(node: &Node) -> Option<Filter> {
    if let Kind::Filter(filter) = node.kind { Some(filter) } else { None }
}

/// An engine knows an image only by its id, so the operand just makes it distinct.
fn new_image(graph: &mut Graph, count: &mut u32) -> Id {
    *count += 1;
    let number = graph.uint(*count);
    graph.node(Kind::Image, Ty::Float, &[number])
}
