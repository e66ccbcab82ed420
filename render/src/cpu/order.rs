//! Orders tasks so that they form long chains. No task's operands or result change.

use super::task::{Stage, Task, Work};

/// The most tasks in one chain. Its steps then stay in the cache and in the branch predictor.
pub const LONGEST_CHAIN: usize = 128;

pub fn order(work: &mut Work) {
    let mut tasks = std::mem::take(&mut work.tasks);
    tasks.sort_by_key(|task| task.stage);
    work.tasks = runs_first(follow_results(tasks, work.value_count()), work.value_count());
}

/// Keeps the script's order, which lets few values wait, but brings forward a task that can use the latest result.
fn follow_results(tasks: Vec<Task>, values: usize) -> Vec<Task> {
    let mut readings: Vec<(usize, usize)> = Vec::new();
    for (index, task) in tasks.iter().enumerate().filter(|(_, task)| task.is_link()) {
        readings.extend(task.operands.iter().map(|&value| (value, index)));
    }
    readings.sort_unstable();
    let mut waiting: Vec<Option<Task>> = tasks.into_iter().map(Some).collect();
    let mut known = vec![false; values];
    let mut ordered = Vec::with_capacity(waiting.len());
    for first in 0..waiting.len() {
        let mut next = waiting[first].take();
        while let Some(task) = next.take() {
            task.values().for_each(|value| known[value] = true);
            if task.is_link() {
                let held = task.held();
                let readers = readings[readings.partition_point(|reading| reading.0 < held)..].iter();
                let is_ready =
                    |next: &mut Task| task.links_with(next) && next.operands.iter().all(|&value| known[value]);
                next = readers
                    .take_while(|reading| reading.0 == held)
                    .find_map(|reading| waiting[reading.1].take_if(is_ready));
            }
            ordered.push(task);
        }
    }
    ordered
}

/// Moves tasks that go by runs ahead of the chain that they would interrupt, unless they need it.
fn runs_first(tasks: Vec<Task>, values: usize) -> Vec<Task> {
    let mut ordered = Vec::with_capacity(tasks.len());
    let mut chain: Vec<Task> = Vec::new();
    let mut in_chain = vec![false; values];
    for task in tasks {
        let joins = task.is_link() && task.stage == Stage::Pixel && !task.by_runs;
        let passes = task.by_runs && !task.operands.iter().any(|&value| in_chain[value]);
        if !(joins || passes) || chain.len() == LONGEST_CHAIN {
            chain.iter().flat_map(Task::values).for_each(|value| in_chain[value] = false);
            ordered.append(&mut chain);
        }
        if joins {
            task.values().for_each(|value| in_chain[value] = true);
            chain.push(task);
        } else {
            ordered.push(task);
        }
    }
    ordered.append(&mut chain);
    ordered
}
