//! Explains what closing did to a program: frequencies that changed visibly, and who is to blame for a seam.

use std::f32::consts::TAU;

use rustc_hash::FxHashMap;

use crate::canvas::Canvas;
use crate::diagnostic::Diagnostic;
use crate::graph::{Filter, Graph, Id, Input, Kind, Node, Op};
use crate::program::Program;
use crate::source::Span;
use crate::term;
use crate::texture::Edge;
use crate::wrap::{Cycle, Snap};

/// A frequency that changes by less than this factor looks the same.
const VISIBLE_FACTOR: f32 = 1.05;
/// The most notes about snaps in one render.
const MOST_NOTES: usize = 8;

/// A jump that a render found.
#[derive(Clone, Copy, Debug)]
pub struct Seam {
    /// The cycle that does not close.
    pub cycle: Cycle,
    /// The node that jumps.
    pub node: Id,
    /// `p.x`, `p.y` and `phase` at a place where it does, before the cycle and after it.
    pub sides: [[f32; 3]; 2],
}

impl Program {
    /// A note for each expression under `roots` whose frequency or speed was snapped by enough to see.
    pub fn snap_notes(&self, canvas: &Canvas, roots: &[Id]) -> Vec<Diagnostic> {
        let snaps = &self.closing.snaps;
        let factors: Vec<Id> = snaps.iter().flat_map(|snap| [snap.finer, snap.faster]).collect();
        let values = self.values(&factors, canvas, [0.0; 3]);
        let used: Vec<Span> =
            self.graph.reachable(roots, |_| true).into_iter().filter_map(|id| self.graph.origin(id)).collect();
        let mut notes: Vec<Diagnostic> = Vec::new();
        for &Snap { span, finer, faster } in snaps {
            let visible = |id: Id| Some(values[&id]).filter(|&by| by > 0.0 && by.max(by.recip()) >= VISIBLE_FACTOR);
            let note = match (visible(faster), visible(finer)) {
                (Some(by), _) => Diagnostic::remark(span, "this changes speed, so that the loop closes")
                    .label(format!("it runs {by:.2} times as fast"))
                    .help(format!("a duration of {:.3} seconds would keep its speed", canvas.duration * by)),
                (_, Some(by)) => Diagnostic::remark(span, "this changes frequency, so that the tile closes")
                    .label(format!("it is {by:.2} times as fine")),
                _ => continue,
            };
            if notes.len() < MOST_NOTES && notes.iter().all(|note| note.span != span) && used.contains(&span) {
                notes.push(note);
            }
        }
        notes.sort_by_key(|note| note.span);
        notes
    }

    /// The error for a seam in the output `name`, which the statement at `output` gives.
    pub fn seam_error(&self, canvas: &Canvas, seam: &Seam, name: &str, output: Span) -> Diagnostic {
        let culprit = self.culprit(canvas, seam).unwrap_or(output);
        let (message, label) = match seam.cycle {
            Cycle::X => ("has a seam", "this differs between the left edge and the right"),
            Cycle::Y => ("has a seam", "this differs between the bottom edge and the top"),
            Cycle::Time => ("jumps where the loop starts again", "this does not end as it began"),
        };
        let help = match seam.cycle {
            Cycle::Time => "drive it by something that repeats, such as `waves(phase)`, or put `blend_edges` around it",
            Cycle::X if self.wrap.tile.y => {
                "put `blend_edges` around it, use something that repeats, such as `waves(uv.x)`, or use `--tile=y`"
            }
            Cycle::Y if self.wrap.tile.x => {
                "put `blend_edges` around it, use something that repeats, such as `waves(uv.y)`, or use `--tile=x`"
            }
            _ => "put `blend_edges` around it, or use something that repeats, such as `waves`",
        };
        let error = Diagnostic::error(culprit, format!("`{name}` {message}")).label(label).help(help);
        if output.contains(culprit) { error } else { error.related(output, "it shows in this output") }
    }

    /// Follows the jump down to the first node that does not grow as closing expected, though its operands do.
    /// If all do, the output itself grows, and the trail leads to where that starts.
    fn culprit(&self, canvas: &Canvas, seam: &Seam) -> Option<Span> {
        let graph = &self.graph;
        let expected = |id: Id| self.closing.shifts.get(&id).map(|shift| shift[seam.cycle as usize]);
        let mut nodes = graph.reachable(&[seam.node], |_| true);
        nodes.retain(|&id| !matches!(graph[id].kind, Kind::Call(_)));
        nodes.extend(nodes.iter().filter_map(|&id| expected(id)).collect::<Vec<Id>>());
        let [before, after] = seam.sides.map(|side| self.values(&nodes, canvas, side));
        let misses =
            |id: Id, growth: f32| (after[&id] - before[&id] - growth).abs() > 1e-4 * before[&id].abs().max(1.0);
        let strays = |id: Id| misses(id, expected(id).map_or(0.0, |shift| before[&shift]));
        let grows = |id: Id| expected(id).is_some() && misses(id, 0.0);
        let trail: &dyn Fn(Id) -> bool = if strays(seam.node) { &strays } else { &grows };

        // An input's origin is only where it was first mentioned.
        let (mut id, mut span) = (seam.node, graph.origin(seam.node).filter(|_| !graph[seam.node].operands.is_empty()));
        loop {
            let node = if matches!(graph[id].kind, Kind::Pick(_)) { &graph[graph[id].operands[0]] } else { &graph[id] };
            let heard: Vec<Id> = match (&node.kind, &node.operands[..]) {
                (Kind::Op(Op::Select), &[condition, yes, no]) => {
                    vec![condition, if before[&condition] == 0.0 { no } else { yes }]
                }
                (_, operands) => operands.iter().copied().filter(|id| before.contains_key(id)).collect(),
            };
            match heard.into_iter().find(|&id| trail(id) && !graph[id].operands.is_empty()) {
                Some(operand) => (id, span) = (operand, graph.origin(operand).or(span)),
                None => return span,
            }
        }
    }

    /// Nodes as floats at one point.
    fn values(&self, nodes: &[Id], canvas: &Canvas, point: [f32; 3]) -> FxHashMap<Id, f32> {
        let mut folded = Graph::default();
        let point = point.map(|coordinate| folded.float(coordinate));
        let values = self.probe(&mut folded, nodes, canvas, point);
        let mut number = |id: Id| {
            let float = folded.to_float(id);
            folded.as_float(float).unwrap_or(0.0)
        };
        nodes.iter().zip(values).map(|(&id, value)| (id, number(value))).collect()
    }

    /// Copies `roots` to `graph`, at `p.x`, `p.y` and a number of laps of the animation, which may pass 1.
    /// Filters and textures are replaced by cheap fields that close just where they do.
    pub fn probe(&self, graph: &mut Graph, roots: &[Id], canvas: &Canvas, [x, y, laps]: [Id; 3]) -> Vec<Id> {
        let duration = graph.float(canvas.duration);
        let tile = canvas.size.extent().high().map(|side| side as f32);
        let tile = [Cycle::X, Cycle::Y].map(|cycle| self.wrap.closes(cycle).then_some(tile[cycle as usize]));
        let replace = |graph: &mut Graph, _, node: &Node| {
            Some(match (&node.kind, &node.operands[..]) {
                (Kind::Input(Input::X), _) => x,
                (Kind::Input(Input::Y), _) => y,
                (Kind::Input(Input::Time), _) => term!(graph; Mul laps duration),
                (Kind::Input(Input::Phase), _) if self.wrap.looped => laps,
                (Kind::Input(Input::Phase), _) => term!(graph; Fract laps),
                (&Kind::Input(input), _) => graph.constant(node.ty, self.value_of(input, canvas)?),
                (Kind::Filter(Filter::Least), _) => graph.float(0.0),
                (Kind::Filter(Filter::Greatest), _) => graph.float(1.0),
                (Kind::Filter(Filter::Distance), &[mask, ..]) => term!(graph; Sub 0.5 mask),
                (Kind::Image | Kind::Filter(_), &[field, ..]) => field,
                // Reading the field where the sample does would copy it once for each tap of each filter.
                (Kind::Sample, &[field, u, v]) => {
                    let (there, here) = (ripple(graph, [u, v], tile), ripple(graph, [x, y], tile));
                    term!(graph; Add field (Mul (Sub there here) 0.1))
                }
                (&Kind::Lookup { texture, .. }, &[u, v, ..]) => {
                    let clamps = self.textures[texture as usize].wrap == Edge::Clamp;
                    let place = [u, v].map(|at| if clamps { term!(graph; Min (Max at 0.0) 1.0) } else { at });
                    ripple(graph, place, self.closing.periods[texture as usize])
                }
                _ => return None,
            })
        };
        graph.import(&self.graph, roots, |_| true, replace)
    }
}

/// A smooth field in 0..1 with these periods. Where there is none, it repeats after no whole number.
fn ripple(graph: &mut Graph, point: [Id; 2], periods: [Option<f32>; 2]) -> Id {
    let [across, up] = [0, 1].map(|axis| {
        let (at, frequency) = (point[axis], graph.float(periods[axis].map_or(1.0, |period| TAU / period)));
        term!(graph; Sin (Add (Mul at frequency) 0.3))
    });
    term!(graph; Add (Mul (Add across up) 0.25) 0.5)
}
