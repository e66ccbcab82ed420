//! Explains what closing did to a program: frequencies that changed visibly, and who is to blame for a seam.

use rustc_hash::FxHashMap;

use crate::canvas::Canvas;
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, Id, Input, Kind, Node, Op, Ty};
use crate::program::Program;
use crate::source::Span;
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
        let mut nodes = graph.schedule(&[seam.node]);
        nodes.retain(|&id| !matches!(graph[id].kind, Kind::Call(_) | Kind::Image | Kind::Filter(_)));
        nodes.extend(nodes.iter().filter_map(|&id| expected(id)).collect::<Vec<Id>>());
        let [before, after] = seam.sides.map(|side| self.values(&nodes, canvas, side));
        let misses =
            |id: Id, growth: f32| (after[&id] - before[&id] - growth).abs() > 1e-4 * before[&id].abs().max(1.0);
        let strays = |id: Id| misses(id, expected(id).map_or(0.0, |shift| before[&shift]));
        let grows = |id: Id| expected(id).is_some() && misses(id, 0.0);
        let trail: &dyn Fn(Id) -> bool = if strays(seam.node) { &strays } else { &grows };

        let (mut id, mut span) = (seam.node, graph.origin(seam.node));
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

    /// Nodes as floats at `p.x`, `p.y` and a `phase` that may pass 1. What is read from an image counts as a half.
    fn values(&self, nodes: &[Id], canvas: &Canvas, [x, y, phase]: [f32; 3]) -> FxHashMap<Id, f32> {
        let mut folded = Graph::default();
        let in_this_pass = |id: Id| !self.graph[id].kind.is_plane();
        let values = folded.import(&self.graph, nodes, in_this_pass, |folded: &mut Graph, _, node: &Node| {
            let bits = match node.kind {
                Kind::Input(Input::X) => x.to_bits(),
                Kind::Input(Input::Y) => y.to_bits(),
                Kind::Input(Input::Phase) if self.wrap.looped => phase.to_bits(),
                Kind::Input(Input::Phase) => phase.rem_euclid(1.0).to_bits(),
                Kind::Input(Input::Time) => (phase * canvas.duration).to_bits(),
                Kind::Input(input) => self.value_of(input, canvas)?,
                Kind::Image | Kind::Filter(_) | Kind::Sample | Kind::Lookup { .. } => {
                    return Some(folded.constant(Ty::Float, 0.5f32.to_bits()));
                }
                _ => return None,
            };
            Some(folded.constant(node.ty, bits))
        });
        let mut number = |id: Id| {
            let float = folded.to_float(id);
            folded.as_float(float).unwrap_or(0.0)
        };
        nodes.iter().zip(values).map(|(&id, value)| (id, number(value))).collect()
    }
}
