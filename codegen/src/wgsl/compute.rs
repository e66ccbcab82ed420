//! The compute shader for one pass of the GPU engine.

use std::fmt::Write;

use texloom_lang::graph::{Graph, Id, Input, Kind, Node, Ty};

use super::printer::{Printer, indent, type_name};

/// Invocations in a workgroup, all in one row.
pub const WORKGROUP_WIDTH: usize = 64;

/// A compute shader and what it must be given. Its bindings, all in group 0, are:
///
/// | Binding | Holds |
/// |---|---|
/// | 0 | The strip: its first row, its number of rows, the words from row to row, and the picture's width |
/// | 1 | The bits of `inputs`, of `p.x` for each column, then of `p.y` for each row from the top |
/// | 2 | The results: for each of `words` in turn, the strip's rows |
/// | 3 | For each watched value, the bits of its greatest size above 1, then below 0 |
/// | 4 and up | `images`, as `r32float` textures with the top row first |
pub struct Compute {
    /// The WGSL, with the entry point `main`.
    pub source: String,
    /// The inputs that it reads, besides the position.
    pub inputs: Vec<Input>,
    /// The `Image` nodes that it reads.
    pub images: Vec<Id>,
}

/// A shader that stores the bits of `words` for each pixel and notes
/// how far each of `watched` leaves 0..1.
pub fn compute(graph: &Graph, words: &[Id], watched: &[Id]) -> Compute {
    let roots = [words, watched].concat();
    let order = graph.schedule(&roots);
    let images: Vec<Id> = order.iter().copied().filter(|&id| graph[id].kind == Kind::Image).collect();
    let live = |id: &Id| match graph[*id].kind {
        Kind::Input(input) if !matches!(input, Input::X | Input::Y) => Some((*id, input)),
        _ => None,
    };
    let (input_ids, inputs): (Vec<Id>, Vec<Input>) = order.iter().filter_map(live).unzip();

    let leaves = |id: Id, node: &Node, operands: &[String]| match node.kind {
        Kind::Input(Input::X) => "x".into(),
        Kind::Input(Input::Y) => "y".into(),
        Kind::Input(_) => {
            let index = input_ids.partition_point(|&other| other < id);
            format!("bitcast<{}>(table[{index}u])", type_name(node.ty))
        }
        Kind::Image => format!("image{}", id.index()),
        _ => format!("texel({})", operands.join(", ")),
    };
    let mut printer = Printer::default();
    let (mut lines, values) = printer.statements(graph, &roots, &leaves);
    for (index, (&id, value)) in words.iter().zip(&values).enumerate() {
        let bits = if graph[id].ty == Ty::Float { format!("bitcast<u32>({value})") } else { value.clone() };
        let _ = writeln!(lines, "words[({index}u * strip.rows + id.y) * strip.stride + id.x] = {bits};");
    }
    for (index, value) in values[words.len()..].iter().enumerate() {
        let _ = writeln!(lines, "watch({index}u, {value});");
    }
    let textures: String = (4..)
        .zip(&images)
        .map(|(binding, id)| format!("@group(0) @binding({binding}) var image{}: texture_2d<f32>;\n", id.index()))
        .collect();
    let first_column = inputs.len();
    let source = format!(
        "{PRELUDE}{textures}
{}@compute @workgroup_size({WORKGROUP_WIDTH})
fn main(@builtin(global_invocation_id) id: vec3u) {{
    if id.x >= strip.width {{ return; }}
    _ = &words;
    _ = &extremes;
    let x = bitcast<f32>(table[{first_column}u + id.x]);
    let y = bitcast<f32>(table[{first_column}u + strip.width + strip.first_row + id.y]);
{}}}
",
        printer.functions,
        indent(&lines)
    );
    Compute { source, inputs, images }
}

// `watch` compares bits, which no driver can optimise on the assumption that there is no NaN. Its
// load keeps a picture that clips everywhere from queueing on one atomic.
const PRELUDE: &str = "\
struct Strip { first_row: u32, rows: u32, stride: u32, width: u32 }

@group(0) @binding(0) var<uniform> strip: Strip;
@group(0) @binding(1) var<storage, read> table: array<u32>;
@group(0) @binding(2) var<storage, read_write> words: array<u32>;
@group(0) @binding(3) var<storage, read_write> extremes: array<atomic<u32>>;

fn watch(index: u32, value: f32) {
    let bits = bitcast<u32>(value);
    if bits > 0x3f800000u {
        let slot = index * 2u + (bits >> 31u);
        let size = bits & 0x7fffffffu;
        if size > atomicLoad(&extremes[slot]) { atomicMax(&extremes[slot], size); }
    }
}

fn texel(image: texture_2d<f32>, column: f32, row: f32) -> f32 {
    let last = textureDimensions(image) - 1u;
    return textureLoad(image, vec2u(min(u32(column), last.x), last.y - min(u32(row), last.y)), 0).x;
}

";
