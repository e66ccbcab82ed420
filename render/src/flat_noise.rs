//! Finds noise that the size or the parameters of a render have made constant.

use texloom_lang::graph::{Graph, Id, Input, Kind, Op, Uses};
use texloom_lang::{Canvas, Diagnostic, Output};

/// `channels` are the output's in `bound`, which is `source` with the render's values folded in.
pub fn warning(source: &Graph, output: &Output, bound: &Graph, channels: &[Id], canvas: &Canvas) -> Option<Diagnostic> {
    let is_noise = |id: Id| {
        matches!(source[id].kind, Kind::Call(_))
            && source.uses(id).any(Uses::POSITION)
            && source.uses(id).any(Uses::SEED)
    };
    let is_flat = channels.iter().all(|&id| bound.bits(id).is_some());
    let (label, help) = if is_flat && source.schedule(&output.channels).into_iter().any(is_noise) {
        ("every pixel is the same", "check that its frequency is not 0, and not so high that a pixel averages it away")
    } else if bound.schedule(channels).into_iter().any(|id| is_perlin_on_its_lattice(bound, id, canvas)) {
        (
            "every pixel falls on a lattice point of `perlin`",
            "lower its frequency, or use `hash(p)` for a grain of pixels",
        )
    } else {
        return None;
    };
    let warning = Diagnostic::warning(output.span, format!("the noise in `{}` comes out constant", output.name));
    Some(warning.label(format!("{label} at {}", canvas.size)).help(help))
}

/// As in `perlin(p * 1024)` at 512 pixels.
fn is_perlin_on_its_lattice(graph: &Graph, id: Id, canvas: &Canvas) -> bool {
    let is_whole = |&coordinate: &Id| match (&graph[coordinate].kind, &graph[coordinate].operands[..]) {
        (Kind::Op(Op::Mul), &[axis, frequency]) if matches!(graph[axis].kind, Kind::Input(Input::X | Input::Y)) => {
            let axis = usize::from(graph[axis].kind == Kind::Input(Input::Y));
            let lengths = [canvas.coordinate(axis, 0), canvas.spacing(axis)];
            graph.as_float(frequency).is_some_and(|frequency| lengths.iter().all(|x| (frequency * x).fract() == 0.0))
        }
        _ => false,
    };
    matches!(&graph[id].kind, Kind::Call(body) if body.name == "perlin" && graph[id].operands[..body.coordinates].iter().all(is_whole))
}
