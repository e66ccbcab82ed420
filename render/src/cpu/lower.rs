//! Rewrites a graph as the actions that the machine has: fused arithmetic, generated kernels and loops.

use std::ops::Range;

use rustc_hash::FxHashMap;
use texloom_codegen::{Arithmetic, fuse};
use texloom_lang::graph::{Body, Graph, Id, Kind, Node, Op, Uses};

use super::kernels::KERNELS;
use super::stepped::stepped_results;
use super::task::{Action, Stage, Task, Value, Work};

/// What decides the stage of a node.
#[derive(Clone, Copy)]
pub enum Domain {
    Picture,
    /// Points in no order, which share no column or row.
    Points,
    /// The body of a loop, where all but constants run at the loop's stage.
    Loop(Stage),
}

/// The tasks that compute `roots`, in the graph's order.
pub fn lower(source: &Graph, roots: &[Id], domain: Domain, has_kernels: bool) -> Work {
    let kernel_of = |body: &Body| kernel_of(body).filter(|_| has_kernels);
    let Opened { mut graph, roots, images, stepped } = open_calls(source, roots, |body| kernel_of(body).is_some());
    // Multiplying by the first and adding the second changes no bit of any number.
    let identity = [1.0, -0.0].map(|number| graph.float(number));
    let zero = graph.float(0.0);
    let stage_of = |id: Id| match (domain, graph.uses(id).any(Uses::X), graph.uses(id).any(Uses::Y)) {
        (Domain::Loop(stage), ..) if graph.uses(id).any(Uses::LOCAL) => stage,
        (_, false, false) => Stage::Uniform,
        (Domain::Picture, false, true) => Stage::Row,
        (Domain::Picture, true, false) => Stage::Column,
        _ => Stage::Pixel,
    };
    let mut steps = fuse(&graph, &[roots.as_slice(), &identity, &[zero]].concat(), stage_of);
    steps.sort_by_key(|step| graph.bits(step.id).is_none());

    let mut work = Work {
        tasks: Vec::with_capacity(steps.len()),
        roots: roots.iter().map(|id| id.index()).collect(),
        stepped: vec![false; graph.ids().len()],
    };
    stepped.iter().for_each(|id| work.stepped[id.index()] = true);
    let mut calls: FxHashMap<Id, usize> = FxHashMap::default();
    for step in steps {
        let mut operands: Vec<Value> = step.operands.iter().map(|id| id.index()).collect();
        let mut results = vec![Some(step.id.index())];
        let action = match (&graph[step.id].kind, step.arithmetic) {
            (_, Some(Arithmetic::Op(Op::And))) => Action::Arithmetic(Arithmetic::Op(Op::BitAnd)),
            (_, Some(Arithmetic::Op(Op::Or))) => Action::Arithmetic(Arithmetic::Op(Op::BitOr)),
            (_, Some(arithmetic)) if arithmetic.cost() > 1 => Action::Function(arithmetic),
            (_, Some(arithmetic)) => Action::Arithmetic(arithmetic),
            (Kind::Const(bits), _) => Action::Constant(*bits),
            (Kind::Input(input), _) => Action::Input(*input),
            (Kind::Local { index, .. }, _) => Action::Parameter(*index as usize),
            (Kind::Texel, _) => {
                operands.remove(0);
                Action::Texel(images[&step.operands[0]])
            }
            (Kind::Call(body), _) => {
                calls.insert(step.id, work.tasks.len());
                results = vec![None; body.results.len()];
                let (kernel, zeros) = kernel_of(body).map_or((None, 0..0), |(kernel, zeros)| (Some(kernel), zeros));
                operands.splice(zeros.start..zeros.start, zeros.map(|_| zero.index()));
                if kernel.is_some_and(|kernel| KERNELS[kernel].accumulates) {
                    operands.extend(identity.map(Id::index));
                }
                let separable = [Stage::Column, Stage::Row].into_iter().chain(std::iter::repeat(Stage::Uniform));
                let fits_grid = step.operands.iter().zip(separable).all(|(&id, stage)| stage_of(id) == stage);
                match kernel {
                    Some(kernel) if fits_grid && KERNELS[kernel].row_values.is_some() => Action::Grid(kernel),
                    Some(kernel) => Action::Kernel(kernel),
                    None => Action::Repeat(body.clone()),
                }
            }
            (Kind::Pick(index), _) => {
                work.tasks[calls[&step.operands[0]]].results[*index as usize] = Some(step.id.index());
                continue;
            }
            (Kind::Image, _) => continue,
            (other, _) => unreachable!("a plan holds no {other:?}"),
        };
        work.tasks.push(Task::new(action, stage_of(step.id), operands, results));
    }
    let stages: Vec<Stage> = graph.ids().map(stage_of).collect();
    accumulate(&mut work, identity[1].index(), &stages);
    work
}

/// The kernel that computes a body, and those of its arguments that the body lacks.
fn kernel_of(body: &Body) -> Option<(usize, Range<usize>)> {
    KERNELS.iter().enumerate().find_map(|(index, kernel)| match &kernel.plain {
        Some((fingerprint, zeros)) if *fingerprint == body.fingerprint => Some((index, zeros.clone())),
        _ => (kernel.fingerprint == body.fingerprint).then_some((index, 0..0)),
    })
}

struct Opened {
    graph: Graph,
    roots: Vec<Id>,
    /// The id that each image had.
    images: FxHashMap<Id, Id>,
    /// The results of calls that change in steps.
    stepped: Vec<Id>,
}

/// Writes out each call that has no generated kernel, so that its operations are staged one by one.
fn open_calls(source: &Graph, roots: &[Id], is_generated: impl Fn(&Body) -> bool) -> Opened {
    let mut graph = Graph::default();
    let mut calls: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
    let mut steps_of: FxHashMap<u64, Vec<bool>> = FxHashMap::default();
    let (mut images, mut stepped) = (FxHashMap::default(), Vec::new());
    let replace = |graph: &mut Graph, id: Id, node: &Node| match &node.kind {
        Kind::Call(body) if body.repeat.is_none() => {
            let results =
                if is_generated(body) { graph.call(body, &node.operands) } else { graph.inline(body, &node.operands) };
            let steps = steps_of.entry(body.fingerprint).or_insert_with(|| stepped_results(body));
            stepped.extend(results.iter().zip(steps).filter(|(_, steps)| **steps).map(|(&id, _)| id));
            calls.insert(id, results);
            Some(node.operands[0])
        }
        Kind::Pick(index) => calls.get(&source[id].operands[0]).map(|results| results[*index as usize]),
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
    Opened { graph, roots, images, stepped }
}

/// Turns `noise * weight + total` into one call, so that an octave is one pass over the tile.
fn accumulate(work: &mut Work, nothing: Value, stages: &[Stage]) {
    let mut readers = vec![0u32; work.value_count()];
    for &value in work.tasks.iter().flat_map(|task| &task.operands).chain(&work.roots) {
        readers[value] += 1;
    }
    let mut noises: FxHashMap<Value, usize> = FxHashMap::default();
    let mut kept: Vec<Option<Task>> = Vec::with_capacity(work.tasks.len());
    for mut task in work.tasks.drain(..) {
        match (&task.action, task.operands.as_slice(), task.results.as_slice()) {
            (Action::Kernel(kernel) | Action::Grid(kernel), _, &[Some(result)])
                if KERNELS[*kernel].accumulates && readers[result] == 1 =>
            {
                noises.insert(result, kept.len());
            }
            (Action::Arithmetic(Arithmetic::MulAdd | Arithmetic::Op(Op::Mul)), &[a, b, ref total @ ..], _) => {
                let (noise, weight) = if stages[a] == Stage::Uniform { (b, a) } else { (a, b) };
                if stages[weight] == Stage::Uniform
                    && stages[noise] == task.stage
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
    work.tasks.extend(kept.into_iter().flatten());
}
