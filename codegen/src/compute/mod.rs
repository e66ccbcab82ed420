//! The compute shader for one pass of the GPU engine.
//!
//! Each node is computed where it changes. The host folds what is the same at every pixel into a
//! table. An invocation computes its column's values once, then walks down some rows.

mod lines;
mod sums;
mod template;
#[cfg(test)]
mod tests;
mod walk;

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use texloom_lang::graph::{Graph, Id, Input, Kind, Ty, Uses};

use crate::print::{Printer, indent, type_name};
use lines::Lines;
use sums::Sum;
use walk::Walk;

/// The columns in a workgroup.
pub const WORKGROUP_WIDTH: usize = 64;
/// The invocations down a workgroup. With its width, that is the most that every device allows.
pub const WORKGROUP_HEIGHT: usize = 4;

/// Up to this many operations a shader compiles quickly as it is, and runs faster without loops.
const UNROLLED_OPERATIONS: u64 = 1000;

/// A word of a shader's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Uniform {
    /// The value of a node that is the same at every pixel.
    Node(Id),
    /// These bits.
    Bits(u32),
}

/// A compute shader and what it must be given. Its bindings, all in group 0, are:
///
/// | Binding | Holds |
/// |---|---|
/// | 0 | The `Strip` of [`PRELUDE`] |
/// | 1 | The bits of `uniforms`, of `p.x` for each column, then of `p.y` for each row from the top |
/// | 2 | The results: for each of `words` in turn, a plane of the strip's rows |
/// | 3 | For each watched value, the bits of its greatest size above 1, then below 0 |
/// | 4 and up | `images`, as `r32float` textures with the top row first |
#[derive(Clone, Debug)]
pub struct Compute {
    /// The WGSL, with the entry point `main`.
    pub source: String,
    /// The start of the table.
    pub uniforms: Vec<Uniform>,
    /// The `Image` nodes that it reads.
    pub images: Vec<Id>,
    /// Whether an invocation walks down several rows. Otherwise the strip's `walk` must be 1.
    pub walks: bool,
    /// The runs for one pixel of the loops that the graph does not have.
    pub added_loop_runs: u64,
}

/// The graph of a pass, and what is known of its nodes.
struct Field<'a> {
    graph: &'a Graph,
    folded: Uses,
    users: FxHashMap<Id, u32>,
}

impl Field<'_> {
    /// Whether the host gives a node's value.
    fn is_uniform(&self, id: Id) -> bool {
        let uses = self.graph.uses(id);
        uses.only(self.folded) || (matches!(self.graph[id].kind, Kind::Input(_)) && !uses.any(Uses::POSITION))
    }

    /// The operands that the shader reads to compute a node.
    fn operands(&self, id: Id) -> &[Id] {
        if self.is_uniform(id) || self.graph[id].kind == Kind::Image { &[] } else { &self.graph[id].operands }
    }
}

struct Shader<'a> {
    field: &'a Field<'a>,
    printer: Printer,
    lines: Lines<'a>,
    uniforms: Vec<Uniform>,
    images: Vec<Id>,
    /// The text of each sum's function after its name, which is its place here.
    sum_functions: Vec<String>,
}

/// A shader that stores the bits of `words` for each pixel, and notes how far each of `watched`
/// leaves 0..1. The host computes what depends on nothing but `folded`.
pub fn compute(graph: &Graph, words: &[Id], watched: &[Id], folded: Uses) -> Compute {
    let roots = [words, watched].concat();
    let mut field = Field { graph, folded, users: FxHashMap::default() };
    let order = graph.reachable(&roots, |id| !field.operands(id).is_empty());
    let mut users = FxHashMap::default();
    order.iter().flat_map(|&id| field.operands(id)).chain(&roots).for_each(|&id| *users.entry(id).or_default() += 1);
    field.users = users;

    let cost_of = |&id: &Id| if let Kind::Call(body) = &graph[id].kind { body.cost } else { 1 };
    let cost: u64 = order.iter().filter(|&&id| !field.operands(id).is_empty()).map(cost_of).sum();
    let (walks, staged) = walk::choose(graph, &order, cost);
    let rolls = cost > UNROLLED_OPERATIONS;
    let sums = if rolls { sums::find(&field, &order, |id| staged.contains_key(&id)) } else { FxHashMap::default() };
    let order = without_terms(&field, order, &roots, &sums);

    let (printer, (uniforms, images, sum_functions)) = (Printer::exact(), Default::default());
    let mut shader = Shader { field: &field, printer, lines: Lines::new(graph), uniforms, images, sum_functions };
    let (for_row, for_column): (Vec<Id>, Vec<Id>) = order.iter().partition(|&&id| graph.uses(id).any(Uses::Y));
    for_column.iter().for_each(|&id| shader.node(id, &sums, &staged));
    for (id, walk) in for_row.iter().filter_map(|id| Some((id, staged.get(id)?))) {
        shader.lines.add(Walk::declaration(&format!("walk{walk}"), &format!("cell{}", id.index())));
    }
    let column = shader.lines.take();
    shader.lines.add("let y = bitcast<f32>(table[strip.ys + row]);");
    for_row.iter().for_each(|&id| shader.node(id, &sums, &staged));
    shader.store(words, watched);
    let row = shader.lines.take();

    let walk_rows = "for (var row = first; row < min(first + strip.walk, strip.rows); row++)";
    let rows = if staged.is_empty() {
        format!("let row = first;\n{row}")
    } else {
        format!("{walk_rows} {{\n{}}}", indent(&row))
    };
    let used = walks.iter().enumerate().filter(|(index, _)| staged.values().any(|walk| walk == index));
    let functions: String =
        used.map(|(index, walk)| walk.function(&mut shader.printer, &format!("walk{index}"))).collect();
    Compute {
        source: shader.source(&functions, &(column + &rows)),
        uniforms: shader.uniforms,
        images: shader.images,
        walks: !staged.is_empty(),
        added_loop_runs: sums.values().map(|sum| sum.terms as u64 + 1).sum(),
    }
}

/// Those of `order` that are still needed once loops compute the terms of `sums`.
fn without_terms(field: &Field, mut order: Vec<Id>, roots: &[Id], sums: &FxHashMap<Id, Sum>) -> Vec<Id> {
    let mut needed: FxHashSet<Id> = roots.iter().copied().collect();
    for id in order.iter().rev() {
        match sums.get(id) {
            _ if !needed.contains(id) => {}
            Some(sum) => needed.extend(sum.shared().chain(sum.start)),
            None => needed.extend(field.operands(*id)),
        }
    }
    order.retain(|id| needed.contains(id));
    order
}

fn table_read(ty: Ty, index: &str) -> String {
    match ty {
        Ty::Bool => format!("(table[{index}] != 0u)"),
        _ => format!("bitcast<{}>(table[{index}])", type_name(ty)),
    }
}

impl Shader<'_> {
    /// Prints a node of the pass. `staged` gives the walk of each staged call.
    fn node(&mut self, id: Id, sums: &FxHashMap<Id, Sum>, staged: &FxHashMap<Id, usize>) {
        let node = &self.field.graph[id];
        let operands = |lines: &Lines| lines.names(&node.operands).join(", ");
        match node.kind {
            _ if sums.contains_key(&id) => self.sum(id, &sums[&id]),
            Kind::Input(Input::X) => self.lines.alias(id, "x".into()),
            Kind::Input(Input::Y) => self.lines.alias(id, "y".into()),
            Kind::Const(_) => self.lines.compute(&mut self.printer, [id]),
            _ if self.field.is_uniform(id) => {
                self.lines.alias(id, table_read(node.ty, &format!("{}u", self.uniforms.len())));
                self.uniforms.push(Uniform::Node(id));
            }
            Kind::Image => {
                self.lines.alias(id, format!("image{}", self.images.len()));
                self.images.push(id);
            }
            Kind::Texel => self.lines.define(id, format!("texel({})", operands(&self.lines))),
            Kind::Call(_) if staged.contains_key(&id) => {
                self.lines.add(format!("walk{}(&cell{}, {});", staged[&id], id.index(), operands(&self.lines)));
            }
            Kind::Pick(index) if staged.contains_key(&node.operands[0]) => {
                self.lines.define(id, format!("cell{}.r{index}", node.operands[0].index()));
            }
            _ => self.lines.compute(&mut self.printer, [id]),
        }
    }

    fn sum(&mut self, id: Id, sum: &Sum) {
        let function = sum.function(&mut self.printer);
        let number = self.sum_functions.iter().position(|known| *known == function).unwrap_or_else(|| {
            self.sum_functions.push(function);
            self.sum_functions.len() - 1
        });
        let start = sum.start.map_or("0f", |start| self.lines.name(start));
        let shared: String = sum.shared().map(|id| format!(", {}", self.lines.name(id))).collect();
        self.lines.define(id, format!("sum{number}({}u, {start}{shared})", self.uniforms.len()));
        self.uniforms.extend(sum.table());
    }

    fn store(&mut self, words: &[Id], watched: &[Id]) {
        for (index, &id) in words.iter().enumerate() {
            let value = self.lines.name(id);
            let bits =
                if self.field.graph[id].ty == Ty::Float { format!("bitcast<u32>({value})") } else { value.into() };
            self.lines.add(format!("words[{index}u * strip.plane + row * strip.stride + id.x] = {bits};"));
        }
        for (index, &id) in watched.iter().enumerate() {
            self.lines.add(format!("watch({index}u, {});", self.lines.name(id)));
        }
    }

    fn source(&self, walks: &str, main: &str) -> String {
        let mut source = String::from(PRELUDE);
        for index in 0..self.images.len() {
            let _ = writeln!(source, "@group(0) @binding({}) var image{index}: texture_2d<f32>;", index + 4);
        }
        let sums: String = (0..).zip(&self.sum_functions).map(|(index, text)| format!("fn sum{index}{text}")).collect();
        format!(
            "{source}{}{walks}{sums}@compute @workgroup_size({WORKGROUP_WIDTH}, {WORKGROUP_HEIGHT})
fn main(@builtin(global_invocation_id) id: vec3u) {{
    let first = id.y * strip.walk;
    if id.x >= strip.width || first >= strip.rows {{ return; }}
    _ = &words;
    _ = &extremes;
    let x = bitcast<f32>(table[strip.xs + id.x]);
{}}}
",
            self.printer.functions,
            indent(main)
        )
    }
}

/// What every shader starts with.
pub const PRELUDE: &str = include_str!("prelude.wgsl");
