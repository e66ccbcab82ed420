//! Measures whether a program closes, by evaluating it on both sides of each border on the CPU.

use texloom_lang::graph::{Graph, Id, Input};
use texloom_lang::{Canvas, Cycle, Diagnostic, Output, Program, Seam, Size, Type, limits, term};

use crate::device::Device;
use crate::plan::Plan;

/// The fewest places tried along an edge, and over the picture at the end of a loop.
const EDGE_PLACES: usize = 512;
const PICTURE_PLACES: usize = 2048;
/// Irrational steps spread the places evenly along each edge, over the picture and through time.
/// They are shares of 2^32.
const STRIDES: [u32; 3] = [0x9e37_79b9, 0x6a09_e667, 0x4d82_b446];
/// One alone may be a cell's border that rounding has moved.
const LEAST_JUMPS: usize = 2;
/// Half a level of eight bits.
const INVISIBLE: f32 = 1.0 / 512.0;
/// A jump within this share of the change over the next pixel does not show either.
const SHARE_OF_STEP: f32 = 0.25;
/// What stands for a pixel in time, as a share of the loop.
const FRAME: f32 = 1.0 / 256.0;

/// Each place is evaluated at this many positions along a cycle: see [`positions`].
const POSITIONS: usize = 5;

/// The two borders; both again, a little further on, since a cell's border may lie just on them; and one step in.
fn positions(extent: f32, step: f32) -> [f32; POSITIONS] {
    let nudge = (step / 64.0).max(extent * 4e-6);
    [0.0, extent, nudge, extent + nudge, step]
}

/// A channel to check.
struct Channel<'a> {
    output: &'a Output,
    /// The node to blame, and the one that a file holds.
    linear: Id,
    stored: Id,
    /// The alpha that shows it, if any.
    alpha: Option<Id>,
    clamped: bool,
}

/// The errors for the seams in `outputs`, each with whether its file clamps it; or else the notes on what was snapped.
pub fn check(program: &Program, canvas: &Canvas, outputs: &[(&Output, bool)]) -> Vec<Diagnostic> {
    let cycles: Vec<Cycle> = Cycle::ALL.into_iter().filter(|&cycle| program.wrap.closes(cycle)).collect();
    if cycles.is_empty() || outputs.is_empty() {
        return Vec::new();
    }
    let mut channels = Vec::new();
    for &(output, clamped) in outputs {
        for (index, (&linear, &stored)) in output.channels.iter().zip(&output.encoded).enumerate() {
            let alpha = (output.ty == Type::Color && index < 3).then(|| output.channels[3]);
            channels.push(Channel { output, linear, stored, alpha, clamped });
        }
    }
    // The whole tile is checked, whatever part of it is shown.
    let canvas = Canvas { region: None, ..*canvas };
    let planes = probe(program, &canvas, &cycles, &channels);
    let (points, planes) = planes.split_at(3);
    let columns = cycles.len() * POSITIONS;

    let mut errors: Vec<Diagnostic> = Vec::new();
    for (channel, plane) in channels.iter().zip(planes) {
        for (first, &cycle) in (0..).step_by(POSITIONS).zip(&cycles) {
            let Some(row) = worst_jump(plane.chunks(columns).map(|row| &row[first..])) else { continue };
            let sides = [2, 3].map(|side| [0, 1, 2].map(|axis| points[axis][row * columns + first + side]));
            let seam = Seam { cycle, node: channel.linear, sides };
            let error = program.seam_error(&canvas, &seam, &channel.output.name, channel.output.span);
            if errors.iter().all(|other| other.span != error.span) {
                errors.push(error);
            }
        }
    }
    let roots: Vec<Id> = channels.iter().map(|channel| channel.linear).collect();
    if errors.is_empty() { program.snap_notes(&canvas, &roots) } else { errors }
}

/// The place with the greatest jump, if there are enough to see.
fn worst_jump<'a>(places: impl Iterator<Item = &'a [f32]>) -> Option<usize> {
    let jump = |values: &[f32]| {
        let jump = (values[0] - values[1]).abs().min((values[2] - values[3]).abs());
        jump - INVISIBLE * values[0].abs().max(1.0) - SHARE_OF_STEP * (values[4] - values[2]).abs()
    };
    let jumps: Vec<(usize, f32)> = places.map(jump).enumerate().filter(|place| place.1 > 0.0).collect();
    let worst = jumps.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (jumps.len() >= LEAST_JUMPS).then_some(worst.0)
}

/// Renders a small picture whose rows are places, and whose columns are the positions along each cycle in turn.
/// Its planes are `p.x`, `p.y` and `phase`, and then the channels.
fn probe(program: &Program, canvas: &Canvas, cycles: &[Cycle], channels: &[Channel]) -> Vec<Vec<f32>> {
    let mut graph = Graph::default();
    // Two places for each pixel find a line that is one pixel wide.
    let rows = (2 * canvas.size.width().max(canvas.size.height()))
        .clamp(if program.wrap.looped { PICTURE_PLACES } else { EDGE_PLACES }, limits::SIDE as usize);
    let point = points(&mut graph, canvas, cycles, rows);
    let roots: Vec<Id> = channels.iter().flat_map(|it| [it.stored, it.alpha.unwrap_or(it.stored)]).collect();
    let fields = program.probe(&mut graph, &roots, canvas, point);
    let mut words = point.to_vec();
    for (channel, &[value, alpha]) in channels.iter().zip(fields.as_chunks().0) {
        let value = graph.to_float(value);
        let value = if channel.clamped { term!(graph; Min (Max value 0.0) 1.0) } else { value };
        words.push(if channel.alpha.is_some() { term!(graph; Mul value alpha) } else { value });
    }
    let size = Size::new((cycles.len() * POSITIONS) as u64, rows as u64).expect("the probe is small");
    let (planes, _) = Device::cpu().render(&Plan::of_table(graph, words, size)).expect("the CPU cannot fail");
    planes.iter().map(|plane| plane.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect()).collect()
}

/// `p.x`, `p.y` and the laps of the animation, from the column and row of the probe.
fn points(graph: &mut Graph, canvas: &Canvas, cycles: &[Cycle], rows: usize) -> [Id; 3] {
    let [width, height] = canvas.size.extent().high().map(|side| side as f32);
    let moves = canvas.frames > 1 || cycles.contains(&Cycle::Time);
    let [column, row] = [Input::X, Input::Y].map(|input| graph.input(input));
    Cycle::ALL.map(|cycle| {
        let (start, extent, step) = match cycle {
            Cycle::X => (0.0, width, canvas.spacing(0)),
            Cycle::Y => (0.0, height, canvas.spacing(1)),
            Cycle::Time => (canvas.time / canvas.duration, f32::from(moves), FRAME),
        };
        let [first, unit] = [start, extent / u32::MAX as f32].map(|number| graph.float(number));
        // Places in order share their cells, which is quicker. Only a loop needs them spread over the picture.
        let is_ordered = cycle == Cycle::X || (cycle == Cycle::Y && !cycles.contains(&Cycle::Time));
        let stride = graph.uint(if is_ordered { u32::MAX / rows as u32 } else { STRIDES[cycle as usize] });
        let offset = graph.uint(STRIDES[cycle as usize] / rows as u32);
        let anywhere = term!(graph; Add first (Mul (FromUint (UintAdd (UintMul (ToInt row) stride) offset)) unit));
        let Some(own) = cycles.iter().position(|&other| other == cycle) else { return anywhere };
        (own * POSITIONS..).zip(positions(extent, step)).fold(anywhere, |otherwise, (index, position)| {
            let [index, position] = [index as f32, position].map(|number| graph.float(number));
            term!(graph; Select (Equal column index) position otherwise)
        })
    })
}
