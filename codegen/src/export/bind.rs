//! Rewrites an outline's inputs for a shader. Those that the host does not set become constants or formulas.

use texloom_lang::graph::{Graph, Id, Input, Kind, Node, Op, Ty};
use texloom_lang::{Canvas, Cycle, Outline, Program, Tile, Type};

/// A tidy graph of the outline's `roots`. With `has_buffer`, the uniforms are the members of one buffer.
pub fn bind(program: &Program, outline: &Outline, canvas: &Canvas, roots: &[Id], has_buffer: bool) -> (Graph, Vec<Id>) {
    let arguments = outline.function.iter().flat_map(|function| &function.arguments).map(|argument| &argument.param);
    let param_at = |slot: u32| program.params.iter().chain(arguments.clone()).find(|param| param.slots.contains(&slot));
    let mut bound = Graph::default();
    let replace = |graph: &mut Graph, _, node: &Node| match (&node.kind, &node.operands[..]) {
        (&Kind::Input(Input::Param(slot)), _) if param_at(slot).is_some_and(|param| param.fixed) => {
            Some(graph.constant(node.ty, program.slots[slot as usize]))
        }
        // A mesh may span many tiles, and not everything in one repeats by itself.
        (&Kind::Input(axis @ (Input::X | Input::Y)), _) => {
            let cycle = if axis == Input::X { Cycle::X } else { Cycle::Y };
            let extent = canvas.size.extent().high()[cycle as usize];
            let operands = [graph.input(axis), graph.float(extent as f32)];
            program.wrap.closes(cycle).then(|| graph.op(Op::Mod, &operands))
        }
        // A tile keeps its shape whatever it is drawn on, and all its snapping then folds.
        (&Kind::Input(side @ (Input::Width | Input::Height)), _) if program.wrap.tile != Tile::NONE => {
            program.value_of(side, canvas).map(|bits| graph.constant(Ty::Float, bits))
        }
        (Kind::Input(Input::Duration), _) => Some(graph.float(canvas.duration)),
        (Kind::Input(Input::Phase), _) if !has_buffer => {
            let laps = [graph.input(Input::Time), graph.float(canvas.duration)];
            let laps = graph.op(Op::Div, &laps);
            Some(graph.op(Op::Fract, &[laps]))
        }
        // A sampler gives four components, even of a grey image with alpha.
        (&Kind::Lookup { texture, channel: 1 }, place) if program.textures[texture as usize].bitmap.channels() == 2 => {
            Some(graph.node(Kind::Lookup { texture, channel: 3 }, node.ty, place))
        }
        // A bool is a uint in the graph, as it is in a buffer.
        (Kind::Op(Op::UintLess), &[_, flag])
            if let Kind::Input(input @ Input::Param(slot)) = graph[flag].kind
                && !has_buffer
                && param_at(slot).is_some_and(|param| param.ty == Type::Bool) =>
        {
            Some(graph.node(Kind::Input(input), Ty::Bool, &[]))
        }
        _ => None,
    };
    let roots = bound.import(&outline.graph, roots, |_| true, replace);
    bound.tidy(&roots)
}
