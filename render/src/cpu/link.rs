//! Turns a sequence of tasks into the steps of one chain.

use rustc_hash::FxHashMap;

use super::chain::{Move, Operand, Source, Step, can_square};
use super::register::{Register, Shape};
use super::tape::{Builder, Routine, Values};
use super::task::{Action, Stage, Task, Value};

enum Link<'a> {
    Task(&'a Task),
    /// Reads a value that has no vector for each row.
    Fetch(Value, Register),
}

impl Link<'_> {
    fn operands(&self) -> &[Value] {
        if let Link::Task(task) = self { &task.operands } else { &[] }
    }
}

/// A value that the chain reads or makes.
struct Local {
    /// Where it is in memory, if it is.
    register: Option<Register>,
    /// How many operands of later links it is.
    reads: usize,
    /// Whether its register is free after those.
    is_spent: bool,
}

/// Which of a task's operands can be the held value.
fn held_operands(task: &Task, held: Value) -> std::ops::Range<usize> {
    match (&task.action, task.operands.iter().position(|&value| value == held)) {
        (&Action::Arithmetic(arithmetic), Some(0)) if can_square(arithmetic) && task.operands[1] == held => 0..2,
        (_, Some(index)) => index..index + 1,
        (_, None) => 0..0,
    }
}

/// The step that loads a register. One that is stored by runs joins the instruction's arguments.
fn load(register: Register, arguments: &mut Vec<Register>) -> Step {
    match register.shape {
        Shape::Runs => {
            arguments.push(register);
            Step::moving(Move::Gather, Operand::index(arguments.len() - 1))
        }
        Shape::Table => Step::moving(Move::Spread, Operand::index(register.start)),
        Shape::Same => Step::moving(Move::LoadSame, Operand::of(register)),
        Shape::Rows | Shape::Strip => Step::moving(Move::LoadEach, Operand::of(register)),
    }
}

/// A chain as it is being written.
struct Chain {
    stage: Stage,
    locals: FxHashMap<Value, Local>,
    steps: Vec<Step>,
    held: Option<Value>,
}

impl Chain {
    fn register(&self, value: Value) -> Register {
        self.locals[&value].register.expect("a value is stored unless only the next link reads it")
    }

    fn compute(&mut self, task: &Task) {
        let mut held = self.held.map_or(0..0, |held| held_operands(task, held));
        if held.is_empty() {
            let varying = task.operands.iter().find(|&&value| self.register(value).shape != Shape::Same);
            let first = *varying.unwrap_or(&task.operands[0]);
            let register = self.register(first);
            let action = if register.shape == Shape::Same { Move::LoadSame } else { Move::LoadEach };
            self.steps.push(Step::moving(action, Operand::of(register)));
            held = held_operands(task, first);
        }
        let (mut sources, mut operands) = ([Source::Held; 3], [Operand::default(); 3]);
        for (index, &value) in task.operands.iter().enumerate().filter(|(index, _)| !held.contains(index)) {
            let register = self.register(value);
            sources[index] = if register.shape == Shape::Same { Source::Same } else { Source::Each };
            operands[index] = Operand::of(register);
        }
        self.steps.push(match task.action {
            Action::Arithmetic(arithmetic) => Step::computing(arithmetic, &sources[..task.operands.len()], operands),
            Action::Emit(word) => Step::moving(Move::Emit, Operand::index(word)),
            Action::Watch(index) => Step::moving(Move::Watch, Operand::index(index)),
            ref other => unreachable!("{other:?} is no link"),
        });
    }
}

impl Builder {
    pub fn copy(&mut self, stage: Stage, source: Register, target: Register) {
        let mut arguments = Vec::new();
        let steps = vec![load(source, &mut arguments), Step::moving(Move::Store, Operand::of(target))];
        self.emit(stage, Routine::Chain(steps), arguments, Vec::new());
    }

    /// Emits the chain of `tasks`, the first of which is at `position` in its work.
    pub fn chain(&mut self, tasks: &[Task], position: usize, values: &mut Values) {
        let (stage, by_runs, end) = (tasks[0].stage, tasks[0].by_runs, position + tasks.len());
        let mut chain = Chain { stage, locals: FxHashMap::default(), steps: Vec::new(), held: None };
        let links = self.links(tasks, end, values, &mut chain);
        let (mut arguments, mut results, mut spent) = (Vec::new(), Vec::new(), Vec::new());
        for (index, link) in links.iter().enumerate() {
            let (made, outlasts) = match *link {
                Link::Fetch(value, register) => {
                    chain.steps.push(load(register, &mut arguments));
                    // Any strip may read any of its runs, so it is needed to the end.
                    spent.extend(Some(register).filter(|_| values.last_reads[value] < end));
                    (Some(value), false)
                }
                Link::Task(task) => {
                    chain.compute(task);
                    chain.held = Some(task.held());
                    (task.values().next(), values.last_reads[task.held()] >= end)
                }
            };
            for value in link.operands() {
                let local = chain.locals.get_mut(value).expect("every operand is a local");
                local.reads -= 1;
                if let Some(register) = local.register.filter(|_| local.reads == 0 && local.is_spent) {
                    self.release(stage, register);
                }
            }
            let Some(value) = made else { continue };
            chain.held = Some(value);
            let local = chain.locals.get_mut(&value).expect("every result is a local");
            if outlasts || local.reads > reads_while_held(value, &links[index + 1..]) {
                let register = if outlasts { self.allocate(stage, by_runs) } else { self.allocate_strip() };
                chain.steps.push(Step::moving(Move::Store, Operand::of(register)));
                (local.register, local.is_spent) = (Some(register), !outlasts);
                if outlasts {
                    values.set(value, register, stage);
                    results.push(register);
                }
            }
        }
        spent.into_iter().for_each(|register| self.release(stage, register));
        self.emit(stage, Routine::Chain(chain.steps), arguments, results);
    }

    /// The tasks, with fetches where no value is held for a later link. It also counts the reads of each local.
    fn links<'a>(&mut self, tasks: &'a [Task], end: usize, values: &Values, chain: &mut Chain) -> Vec<Link<'a>> {
        let mut links = Vec::with_capacity(tasks.len());
        let (mut free_hand, mut held) = (0, None);
        for task in tasks {
            let goes_on = held.is_some_and(|held| task.operands.contains(&held));
            if !goes_on {
                free_hand = links.len();
            }
            for &value in &task.operands {
                let local = chain.locals.entry(value).or_insert_with(|| {
                    let register = self.register(values, value, chain.stage);
                    let is_fetched = matches!(register.shape, Shape::Runs | Shape::Table);
                    if is_fetched {
                        links.insert(free_hand, Link::Fetch(value, register));
                    }
                    Local {
                        register: (!is_fetched).then_some(register),
                        reads: 0,
                        is_spent: values.last_reads[value] < end,
                    }
                });
                local.reads += 1;
            }
            chain
                .locals
                .extend(task.values().map(|value| (value, Local { register: None, reads: 0, is_spent: false })));
            held = Some(task.held());
            links.push(Link::Task(task));
        }
        links
    }
}

/// How many operands of the next links a value can be without leaving the processor's registers.
fn reads_while_held(value: Value, next: &[Link]) -> usize {
    let mut reads = 0;
    for link in next {
        let Link::Task(task) = link else { break };
        reads += held_operands(task, value).len();
        if task.held() != value {
            break;
        }
    }
    reads
}
