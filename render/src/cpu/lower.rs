//! Rewrites a graph as the actions that the machine has: fused arithmetic, generated kernels and loops.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use texloom_codegen::{Arithmetic, fuse};
use texloom_lang::graph::{Body, Graph, Id, Input, Kind, Node, Op, Uses};

use super::kernels::KERNELS;

/// How often an instruction runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Once.
    Uniform,
    /// Once for a block, with its rows laid along the lanes.
    Row,
    /// Once for a tile.
    Column,
    /// For every row of a tile.
    Pixel,
}

#[derive(Clone, Debug)]
pub enum Action {
    Constant(u32),
    Input(Input),
    /// A parameter of the enclosing loop.
    Parameter(usize),
    Arithmetic(Arithmetic),
    /// By its place in `KERNELS`.
    Kernel(usize),
    Repeat(Arc<Body>),
    /// Reads the image with this id in the plan's graph.
    Texel(Id),
}

#[derive(Debug)]
pub struct Task {
    pub action: Action,
    pub stage: Stage,
    pub operands: Vec<Id>,
    /// `None` for a result that nothing reads.
    pub results: Vec<Option<Id>>,
}

/// The tasks that compute `roots`, in order, and the values that stand for those roots. In the body
/// of a loop, all but constants run at the loop's stage.
pub fn lower(source: &Graph, roots: &[Id], loop_stage: Option<Stage>) -> (Vec<Task>, Vec<Id>) {
    let Opened { mut graph, roots, images } = open_calls(source, roots);
    // Multiplying by the first and adding the second changes no bit of any number.
    let identity = [1.0, -0.0].map(|number| graph.float(number));
    let stage_of = |id: Id| match (loop_stage, graph.uses(id).any(Uses::X), graph.uses(id).any(Uses::Y)) {
        (Some(stage), ..) if graph.uses(id).any(Uses::LOCAL) => stage,
        (_, false, false) => Stage::Uniform,
        (_, false, true) => Stage::Row,
        (_, true, false) => Stage::Column,
        (_, true, true) => Stage::Pixel,
    };
    let mut steps = fuse(&graph, &[roots.as_slice(), &identity].concat(), stage_of);
    steps.sort_by_key(|step| graph.bits(step.id).is_none());

    let mut tasks: Vec<Task> = Vec::new();
    let mut calls: FxHashMap<Id, usize> = FxHashMap::default();
    for step in steps {
        let (mut operands, mut results) = (step.operands.to_vec(), vec![Some(step.id)]);
        let action = match (&graph[step.id].kind, step.arithmetic) {
            (_, Some(arithmetic)) => Action::Arithmetic(arithmetic),
            (Kind::Const(bits), _) => Action::Constant(*bits),
            (Kind::Input(input), _) => Action::Input(*input),
            (Kind::Local { index, .. }, _) => Action::Parameter(*index as usize),
            (Kind::Texel, _) => Action::Texel(images[&operands.remove(0)]),
            (Kind::Call(body), _) => {
                calls.insert(step.id, tasks.len());
                results = vec![None; body.results.len()];
                let kernel = kernel_of(body);
                operands.extend(identity.iter().filter(|_| kernel.is_some_and(|kernel| KERNELS[kernel].accumulates)));
                kernel.map_or_else(|| Action::Repeat(body.clone()), Action::Kernel)
            }
            (Kind::Pick(index), _) => {
                tasks[calls[&operands[0]]].results[*index as usize] = Some(step.id);
                continue;
            }
            (Kind::Image, _) => continue,
            (other, _) => unreachable!("a plan holds no {other:?}"),
        };
        tasks.push(Task { action, stage: stage_of(step.id), operands, results });
    }
    (accumulate(tasks, &roots, identity[1], stage_of), roots)
}

fn kernel_of(body: &Body) -> Option<usize> {
    KERNELS.iter().position(|kernel| kernel.fingerprint == body.fingerprint)
}

struct Opened {
    graph: Graph,
    roots: Vec<Id>,
    /// The id that each image had.
    images: FxHashMap<Id, Id>,
}

/// Writes out each call that has no generated kernel, so that its operations are staged one by one.
fn open_calls(source: &Graph, roots: &[Id]) -> Opened {
    let mut graph = Graph::default();
    let mut inlined: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
    let mut images = FxHashMap::default();
    let replace = |graph: &mut Graph, id: Id, node: &Node| match &node.kind {
        Kind::Call(body) if body.repeat.is_none() && kernel_of(body).is_none() => {
            inlined.insert(id, graph.inline(body, &node.operands));
            Some(node.operands[0])
        }
        Kind::Pick(index) => inlined.get(&source[id].operands[0]).map(|results| results[*index as usize]),
        Kind::Image => {
            // Its field belongs to an earlier pass. Any leaf that never folds will do in its place.
            let stand_in = graph.node(Kind::Local { depth: 0, index: id.index() as u32 }, node.ty, &[]);
            let image = graph.node(Kind::Image, node.ty, &[stand_in]);
            images.insert(image, id);
            Some(image)
        }
        _ => None,
    };
    let roots = graph.import(source, roots, |id| source[id].kind != Kind::Image, replace);
    Opened { graph, roots, images }
}

/// Turns `noise * weight + total` into one call, so that an octave is one pass over the tile.
fn accumulate(tasks: Vec<Task>, roots: &[Id], nothing: Id, stage_of: impl Fn(Id) -> Stage) -> Vec<Task> {
    let mut readers: FxHashMap<Id, u32> = FxHashMap::default();
    for &id in tasks.iter().flat_map(|task| &task.operands).chain(roots) {
        *readers.entry(id).or_default() += 1;
    }
    let mut noises: FxHashMap<Id, usize> = FxHashMap::default();
    let mut kept: Vec<Option<Task>> = Vec::new();
    for mut task in tasks {
        match (&task.action, task.operands.as_slice(), task.results.as_slice()) {
            (Action::Kernel(kernel), _, &[Some(result)]) if KERNELS[*kernel].accumulates && readers[&result] == 1 => {
                noises.insert(result, kept.len());
            }
            (Action::Arithmetic(Arithmetic::MulAdd | Arithmetic::Op(Op::Mul)), &[a, b, ref total @ ..], _) => {
                let (noise, weight) = if stage_of(a) == Stage::Uniform { (b, a) } else { (a, b) };
                if stage_of(weight) == Stage::Uniform
                    && stage_of(noise) == task.stage
                    && let Some(mut call) = noises.get(&noise).and_then(|&place| kept[place].take())
                {
                    call.operands.truncate(call.operands.len() - 2);
                    call.operands.extend([weight, total.first().copied().unwrap_or(nothing)]);
                    task = Task { results: task.results, ..call };
                }
            }
            _ => {}
        }
        kept.push(Some(task));
    }
    kept.into_iter().flatten().collect()
}
