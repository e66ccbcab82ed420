//! Turns a program's fields into the values of pixels: wrapped into the tile, averaged over samples, and dithered.

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Graph, Id, Input, Kind, Node, Op, Ty, Uses};
use texloom_lang::{Canvas, Cycle, Diagnostic, Grid, Output, Program, Type, limits, term};

/// The fractional parts of the plastic number's first two negative powers, times 2^32. Their multiples spread so evenly
/// over the plane that the dither has little but the finest frequencies.
const DITHER_STEPS: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da5];

/// The fields of a render, in a graph of their own.
pub struct Sampled {
    pub graph: Graph,
    /// For each output, its linear channels and its encoded ones.
    pub outputs: Vec<[Vec<Id>; 2]>,
    /// Whether each assertion holds.
    pub assertions: Vec<Id>,
    /// What to add to a sample before it is rounded, in steps.
    pub dither: Id,
}

/// An error if the samples of a pixel pass the limit on operations. Each is a copy of the graph, so that it is staged
/// and fused like any other work.
pub fn too_many_samples(program: &Program, canvas: &Canvas, outputs: &[&Output]) -> Option<Diagnostic> {
    let first = outputs.first().filter(|_| canvas.aa > 1)?;
    let roots: Vec<Id> = outputs.iter().flat_map(|output| output.channels.clone()).collect();
    let most = (limits::BULK / program.graph.bulk(&roots)).isqrt();
    (u64::from(canvas.aa) > most).then(|| {
        let message = format!("{0} x {0} samples of this script are more than {1} operations", canvas.aa, limits::BULK);
        Diagnostic::error(first.span, message).help(format!("use `--aa {}` at most", most.max(1)))
    })
}

/// Whether a sample may lie on the tile's far border along an axis, or outside it.
pub fn leaves_tile(canvas: &Canvas, axis: usize) -> bool {
    let (window, tile) = (canvas.window(), canvas.size.extent());
    window.low()[axis] < 0.0 || window.high()[axis] > tile.high()[axis] || canvas.grid == Grid::Corners
}

/// `value` gives the inputs that become constants. If the window `may_move`, it may come to leave the tile.
pub fn sample(
    program: &Program,
    canvas: &Canvas,
    outputs: &[&Output],
    value: impl Fn(Input) -> Option<u32>,
    may_move: bool,
) -> Sampled {
    let source = &program.graph;
    let channels = outputs.iter().flat_map(|output| output.channels.iter().copied());
    let roots: Vec<Id> = channels.chain(program.assertions.iter().map(|assertion| assertion.holds)).collect();

    let mut graph = Graph::default();
    let bind = |graph: &mut Graph, input: Input, ty: Ty| value(input).map(|bits| graph.constant(ty, bits));
    let input = |graph: &mut Graph, input: Input| bind(graph, input, Ty::Float).unwrap_or_else(|| graph.input(input));

    let pixel = [(Cycle::X, Input::X, Input::PixelWidth), (Cycle::Y, Input::Y, Input::PixelHeight)].map(|axis| {
        let (mut center, index) = (graph.input(axis.1), axis.0 as usize);
        if program.wrap.closes(axis.0) && (may_move || leaves_tile(canvas, index)) {
            let [width, height] = [Input::Width, Input::Height].map(|side| input(&mut graph, side));
            let side = [width, height][index];
            center = term!(graph; Mod center (Div side (Min width height)));
        }
        [center, input(&mut graph, axis.2)]
    });

    let (side, share) = (f32::from(canvas.aa), graph.float(f32::from(canvas.aa).recip()));
    let [width, height] = pixel.map(|[_, size]| term!(graph; Mul size share));
    let bind_input = |graph: &mut Graph, _, node: &Node| match node.kind {
        Kind::Input(Input::PixelWidth) => Some(width),
        Kind::Input(Input::PixelHeight) => Some(height),
        Kind::Input(other) => bind(graph, other, node.ty),
        _ => None,
    };

    // A plane is rendered once, however many samples read it.
    let is_plane = |id: Id| source[id].kind.is_plane();
    let has_planes = source.any_uses(&roots, Uses::IMAGE);
    let planes: Vec<Id> =
        if has_planes { source.schedule(&roots).into_iter().filter(|&id| is_plane(id)).collect() } else { Vec::new() };
    let bound_planes = graph.import(source, &planes, |_| true, bind_input);
    let planes: FxHashMap<Id, Id> = planes.into_iter().zip(bound_planes).collect();

    let offsets = (0..canvas.aa).map(|index| (f32::from(index) + 0.5) / side - 0.5);
    let mut samples: Vec<Vec<Id>> = Vec::new();
    for offset in offsets.clone().flat_map(|down| offsets.clone().map(move |across| [across, down])) {
        let [x, y] = [0, 1].map(|axis| {
            let ([center, size], offset) = (pixel[axis], graph.float(offset[axis]));
            term!(graph; Add center (Mul size offset))
        });
        let place = |graph: &mut Graph, id, node: &Node| match node.kind {
            Kind::Input(Input::X) => Some(x),
            Kind::Input(Input::Y) => Some(y),
            Kind::Image | Kind::Filter(_) => planes.get(&id).copied(),
            _ => bind_input(graph, id, node),
        };
        samples.push(graph.import(source, &roots, |id| !is_plane(id), place));
    }

    let mut fields = (0..roots.len()).map(|root| samples.iter().map(|sample| sample[root]).collect::<Vec<Id>>());
    let mut pixels = Vec::new();
    for output in outputs {
        let linear = average(&mut graph, fields.by_ref().take(output.channels.len()).collect(), output.ty);
        let is_channel = |id: Id| output.channels.iter().position(|&own| own == id && source.bits(id).is_none());
        let encode = |graph: &mut Graph, id, node: &Node| {
            is_channel(id).map(|channel| linear[channel]).or_else(|| bind_input(graph, id, node))
        };
        let mut encoded = graph.import(source, &output.encoded, |id| is_channel(id).is_none(), encode);
        if output.ty == Type::Color {
            // Its alpha may be the very node of another channel, which has a different mean.
            encoded[3] = linear[3];
        }
        pixels.push([linear, encoded]);
    }
    let assertions = fields.map(|holds| combine(&mut graph, Op::And, &holds)).collect();
    let dither = if canvas.dither { dither(&mut graph, pixel) } else { graph.float(0.0) };
    Sampled { graph, outputs: pixels, assertions, dither }
}

fn combine(graph: &mut Graph, op: Op, values: &[Id]) -> Id {
    values[1..].iter().fold(values[0], |all, &value| graph.op(op, &[all, value]))
}

/// The mean of each channel's samples. A colour's are weighed by their alpha.
fn average(graph: &mut Graph, mut channels: Vec<Vec<Id>>, ty: Type) -> Vec<Id> {
    channels.iter_mut().flatten().for_each(|sample| *sample = graph.to_float(*sample));
    let is_even = |samples: &[Id]| samples.iter().all(|&sample| sample == samples[0]);
    let alphas = channels.get(3).filter(|alphas| ty == Type::Color && !is_even(alphas));
    let mut mean = |(index, samples): (usize, &Vec<Id>)| match alphas.filter(|_| index < 3) {
        _ if is_even(samples) => samples[0],
        Some(alphas) => {
            let weighed: Vec<Id> = samples.iter().zip(alphas).map(|(&value, &by)| term!(graph; Mul value by)).collect();
            let [total, weight] = [&weighed, alphas].map(|terms| combine(graph, Op::Add, terms));
            term!(graph; Div total weight)
        }
        None => {
            let (total, share) = (combine(graph, Op::Add, samples), graph.float((samples.len() as f32).recip()));
            term!(graph; Mul total share)
        }
    };
    channels.iter().enumerate().map(&mut mean).collect()
}

/// Noise of just under a half either way, so that a value which lies on a step stays there. `pixel` has the pixel's
/// centre and size along each axis.
fn dither(graph: &mut Graph, pixel: [[Id; 2]; 2]) -> Id {
    let [across, up] = [0, 1].map(|axis| {
        let ([center, size], step) = (pixel[axis], graph.uint(DITHER_STEPS[axis]));
        // Samples lie at whole or half pixels, and a quarter keeps both clear of rounding.
        term!(graph; UintMul (ToInt (Floor (Add (Div center size) 0.25))) step)
    });
    let scale = graph.float(0.98 / (1u64 << 32) as f32);
    term!(graph; Mul (FromInt (UintAdd across up)) scale)
}
