//! Prints one body as Rust functions over SIMD vectors.
//!
//! `whole` takes any arguments. A separable body also gets `rows`, which computes what depends on
//! the row alone, and `grid`, which reads that. All walk down a column and keep each cell's values.

use std::collections::BTreeSet;

use texloom_lang::graph::{Body, Id, Kind, Ty};

use super::rates::{Pace, Rate, Rates};
use crate::fuse::{Step, fuse};

pub struct Kernel {
    pub source: String,
    /// How many values `rows` hands to `grid`, if the body has those.
    pub row_values: Option<usize>,
    pub accumulates: bool,
}

pub fn kernel(body: &Body) -> Kernel {
    let mut source = Printer::new(body, Rates::scattered(body)).whole();
    let row_values = Rates::grid(body).map(|rates| {
        let printer = Printer::new(body, rates);
        let is_row = |id: Id| !printer.rates.of(id).across && printer.rates.of(id).pace != Pace::Never;
        let handed: Vec<Id> = printer
            .exports(is_row)
            .into_iter()
            .chain(printer.rates.keys.clone())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        source += &printer.rows(&handed);
        source += &printer.grid(&handed);
        handed.len()
    });
    Kernel { source, row_values, accumulates: accumulates(body) }
}

/// A lattice noise is usually an octave, so its kernel also weighs its result and adds it to a total.
fn accumulates(body: &Body) -> bool {
    matches!(body.results[..], [result] if body.graph[result].ty == Ty::Float)
        && !Rates::scattered(body).keys.is_empty()
}

struct Printer<'a> {
    body: &'a Body,
    rates: Rates,
    steps: Vec<Step>,
    accumulates: bool,
}

type Lines = Vec<String>;

fn name(id: Id) -> String {
    format!("v{}", id.index())
}

fn block(head: &str, lines: Lines, tail: &str) -> Lines {
    let inside = lines.into_iter().map(|line| format!("    {line}"));
    std::iter::once(format!("{head} {{")).chain(inside).chain([format!("}}{tail}")]).collect()
}

fn function(name: &str, lines: Lines) -> String {
    let vectorized = block("call.simd.vectorize(#[inline(always)] ||", lines, ");");
    format!("\n{}\n", block(&format!("pub fn {name}<S: Simd>(call: &Call<S>)"), vectorized, "").join("\n"))
}

impl<'a> Printer<'a> {
    fn new(body: &'a Body, rates: Rates) -> Printer<'a> {
        let steps = fuse(&body.graph, &body.results, |id| rates.of(id));
        Printer { body, rates, steps, accumulates: accumulates(body) }
    }

    fn operand(&self, id: Id) -> String {
        match (self.body.graph.bits(id), self.body.graph[id].ty) {
            (Some(bits), Ty::Float) => format!("call.float({:?})", f32::from_bits(bits)),
            (Some(bits), _) => format!("call.bits({bits:#x})"),
            (None, _) => name(id),
        }
    }

    /// The definitions of the chosen nodes, with arguments read at `row`.
    fn define(&self, row: &str, chosen: impl Fn(Id) -> bool) -> Lines {
        let definition = |step: &Step| {
            let value = match (&self.body.graph[step.id].kind, step.arithmetic) {
                (Kind::Local { index, .. }, _) => format!("a{index}.get({row})"),
                (_, Some(arithmetic)) => {
                    let operands: Vec<String> = step.operands.iter().map(|&id| self.operand(id)).collect();
                    format!("{}({})", arithmetic.name(), operands.join(", "))
                }
                _ => return None,
            };
            Some(format!("let {} = {value};", name(step.id)))
        };
        self.steps.iter().filter(|step| chosen(step.id)).filter_map(definition).collect()
    }

    /// The chosen nodes that others read.
    fn exports(&self, chosen: impl Fn(Id) -> bool) -> BTreeSet<Id> {
        let read = self.steps.iter().filter(|step| !chosen(step.id)).flat_map(|step| &step.operands);
        read.chain(&self.body.results).copied().filter(|&id| chosen(id)).collect()
    }

    fn ports(&self, read: impl Fn(Id) -> bool, results: usize) -> Lines {
        let arguments = self.steps.iter().filter_map(|step| match self.body.graph[step.id].kind {
            Kind::Local { index, .. } if read(step.id) => Some(format!("let a{index} = call.argument({index});")),
            _ => None,
        });
        arguments.chain((0..results).map(|index| format!("let r{index} = call.result({index});"))).collect()
    }

    fn store(&self, results: &[Id]) -> Lines {
        results.iter().enumerate().map(|(index, &id)| format!("r{index}.set(row, {});", self.operand(id))).collect()
    }

    fn accumulator(&self) -> Lines {
        let first = self.body.params.len();
        let ports = [
            format!("let weight = call.argument({first}).get(0);"),
            format!("let total = call.argument({});", first + 1),
        ];
        ports.into_iter().filter(|_| self.accumulates).collect()
    }

    /// Stores the body's results.
    fn finish(&self) -> Lines {
        match self.body.results[..] {
            [result] if self.accumulates => {
                vec![format!("r0.set(row, mul_add({}, weight, total.get(row)));", name(result))]
            }
            _ => self.store(&self.body.results),
        }
    }

    fn whole(&self) -> String {
        let keys = &self.rates.keys;
        let early: BTreeSet<Id> = self.body.graph.schedule(keys).into_iter().collect();
        let in_cell = |id: Id| self.rates.of(id).pace == Pace::PerCell && !early.contains(&id);
        let mut lines = [self.ports(|_| true, self.body.results.len()), self.accumulator()].concat();
        let mut each_row = self.define("row", |id| early.contains(&id));
        if !keys.is_empty() {
            let names: Vec<String> = keys.iter().map(|&key| name(key)).collect();
            lines.push(format!("let mut keys = [call.bits(0); {}];", keys.len()));
            let now = format!("[{}]", names.join(", "));
            let kept = self.exports(in_cell);
            let for_each_kept = |line: fn(usize) -> String| kept.iter().map(move |id| line(id.index()));
            lines.extend(for_each_kept(|n| format!("let mut kept{n} = call.bits(0);")));
            let mut renewal = [vec![format!("keys = {now};")], self.define("row", in_cell)].concat();
            renewal.extend(for_each_kept(|n| format!("kept{n} = v{n};")));
            each_row.extend(block(&format!("if row == 0 || differ(keys, {now})"), renewal, ""));
            each_row.extend(for_each_kept(|n| format!("let v{n} = kept{n};")));
        }
        each_row.extend(self.define("row", |id| !early.contains(&id) && !in_cell(id)));
        each_row.extend(self.finish());
        lines.extend(block("for row in call.rows()", each_row, ""));
        function("whole", lines)
    }

    fn rows(&self, handed: &[Id]) -> String {
        let needed: BTreeSet<Id> = self.body.graph.schedule(handed).into_iter().collect();
        let mut lines = self.ports(|id| needed.contains(&id), handed.len());
        let each_row = [self.define("row", |id| needed.contains(&id)), self.store(handed)].concat();
        lines.extend(block("for row in call.rows()", each_row, ""));
        function("rows", lines)
    }

    /// The values of `rows` follow the body's own arguments.
    fn grid(&self, handed: &[Id]) -> String {
        let with_rate = |pace: Pace| move |id: Id| self.rates.of(id) == Rate { pace, across: true };
        let read_by = |chosen: &dyn Fn(Id) -> bool| -> BTreeSet<Id> {
            self.steps.iter().filter(|step| chosen(step.id)).flat_map(|step| step.operands.clone()).collect()
        };
        let spread = |pace: Pace| -> Lines {
            let read = read_by(&with_rate(pace));
            handed
                .iter()
                .filter(|id| read.contains(id))
                .map(|id| format!("let {} = call.float(h{}.values[row]);", name(*id), id.index()))
                .collect()
        };
        let across: Vec<Id> = read_by(&|id| self.rates.of(id).across).into_iter().collect();
        let needed: BTreeSet<Id> = self.body.graph.reachable(&across, |id| !handed.contains(&id)).into_iter().collect();
        let once = |id: Id| self.rates.of(id).pace == Pace::Never && needed.contains(&id);

        let mut lines = [self.ports(once, self.body.results.len()), self.accumulator()].concat();
        lines.extend(
            (self.body.params.len() + 2 * usize::from(self.accumulates)..)
                .zip(handed)
                .map(|(index, id)| format!("let h{} = call.row_values({index});", id.index())),
        );
        lines.extend(self.define("0", once));
        let keys: Vec<String> = self.rates.keys.iter().map(|id| format!("h{}", id.index())).collect();
        let each_row = [spread(Pace::PerRow), self.define("row", with_rate(Pace::PerRow)), self.finish()].concat();
        let each_cell = [
            vec![format!("let run = call.run(row, [{}]);", keys.join(", "))],
            spread(Pace::PerCell),
            self.define("row", with_rate(Pace::PerCell)),
            vec!["row = run.end;".into()],
            block("for row in run", each_row, ""),
        ];
        lines.push("let mut row = 0;".into());
        lines.extend(block("while row < call.rows().end", each_cell.concat(), ""));
        function("grid", lines)
    }
}
