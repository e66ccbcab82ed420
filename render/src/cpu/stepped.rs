//! Finds the work that changes only in steps down a tile, and has it done once for each run of equal rows.
//!
//! This is a guess about speed alone. The machine finds the real runs, and any guess gives the same bits.

use texloom_codegen::Arithmetic;
use texloom_lang::graph::{Body, Kind, Ty};

use super::task::{Action, Stage, Task, Value, Work};

/// Finding a value's runs, and spreading what follows from it over the rows again, cost about this many operations.
const WORTHWHILE: u32 = 10;
/// In operations, roughly.
const FUNCTION_COST: u32 = 12;

/// Whether each result of a kernel is a function of only roundings, comparisons and its settings.
pub fn stepped_results(body: &Body) -> Vec<bool> {
    let mut stepped: Vec<bool> = Vec::with_capacity(body.graph.ids().len());
    for id in body.graph.ids() {
        let node = &body.graph[id];
        stepped.push(match node.kind {
            Kind::Local { index, .. } => index as usize >= body.coordinates,
            Kind::Op(op) if op.rounds() || node.ty == Ty::Bool => true,
            _ => node.operands.iter().all(|id| stepped[id.index()]),
        });
    }
    body.results.iter().map(|id| stepped[id.index()]).collect()
}

/// What it saves to do a task by runs, if it can be.
fn cost(task: &Task) -> Option<u32> {
    match task.action {
        Action::Arithmetic(_) => Some(1),
        Action::Function(_) | Action::Kernel(_) => Some(FUNCTION_COST),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Same,
    Rows,
    /// By rows, but worth compacting for the tasks that could then go by runs.
    Compactable,
    Runs,
}

pub fn go_by_runs(work: &mut Work) {
    let gains = gains(work);
    let mut storage = vec![Storage::Same; work.value_count()];
    let mut compacted: Vec<Option<Value>> = vec![None; work.value_count()];
    for mut task in std::mem::take(&mut work.tasks) {
        let stored = || task.operands.iter().map(|&value| storage[value]);
        task.by_runs = task.stage == Stage::Pixel
            && cost(&task).is_some()
            && stored().all(|storage| storage != Storage::Rows)
            && stored().any(|storage| storage != Storage::Same);
        for value in task.values() {
            storage[value] = match task.stage {
                Stage::Uniform | Stage::Column => Storage::Same,
                _ if task.by_runs => Storage::Runs,
                _ if gains[value] >= WORTHWHILE => Storage::Compactable,
                _ => Storage::Rows,
            };
        }
        for operand in task.operands.iter_mut().filter(|value| task.by_runs && storage[**value] == Storage::Compactable)
        {
            let source = *operand;
            *operand = *compacted[source].get_or_insert_with(|| {
                let compact = work.stepped.len();
                work.stepped.push(true);
                let task = Task::new(Action::Compact, Stage::Pixel, vec![source], vec![Some(compact)]);
                work.tasks.push(Task { by_runs: true, ..task });
                compact
            });
        }
        work.tasks.push(task);
    }
}

/// For each value that changes in steps, about how much work at the pixel stage follows from such values alone.
fn gains(work: &Work) -> Vec<u32> {
    let mut stepped = work.stepped.clone();
    let mut follows = Vec::with_capacity(work.tasks.len());
    for task in &work.tasks {
        let inherits = cost(task).is_some() && task.operands.iter().all(|&value| stepped[value]);
        let is_step = matches!(task.action, Action::Arithmetic(Arithmetic::Op(op)) if op.rounds());
        let is_same = matches!(task.stage, Stage::Uniform | Stage::Column);
        task.values().for_each(|value| stepped[value] |= inherits || is_step || is_same);
        follows.push(inherits && task.stage == Stage::Pixel);
    }
    let mut gains = vec![0u32; work.value_count()];
    for (task, _) in work.tasks.iter().zip(follows).rev().filter(|(_, follows)| *follows) {
        let gain = task.values().map(|value| gains[value]).fold(cost(task).unwrap_or(0), u32::saturating_add);
        task.operands.iter().for_each(|&value| gains[value] = gains[value].saturating_add(gain));
    }
    gains
}
