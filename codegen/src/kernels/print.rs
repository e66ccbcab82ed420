//! Prints one body as Rust functions over SIMD vectors, which walk down a column of pixels.
//!
//! `pixels` takes any arguments. If the body has work to share within a cell, `keys` first finds the cells
//! and `cells` does that work; a short body also gets `whole`, for cells too small to share anything.
//! A separable body also gets `rows`, which computes what depends on the row
//! alone, and `grid`, which reads that.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use texloom_lang::graph::{Body, Id, Kind, Ty};

use super::rates::{Pace, Rate, Rates};
use super::search::{self, Search};
use crate::fuse::{Arithmetic, Step, fuse};

/// Up to these many operations, `pixels` computes four rows together, or two. Longer bodies have
/// enough independent work of their own, and are slow to compile.
const MOST_FOR_FOUR_ROWS: usize = 64;
const MOST_FOR_TWO_ROWS: usize = 160;
/// `grid` computes two rows together where each takes this many operations. It gains nothing on fewer.
const PAIRED_IN_GRID: RangeInclusive<usize> = 16..=MOST_FOR_TWO_ROWS;

pub struct Kernel {
    pub source: String,
    /// The name of each function, and how many rows it computes together.
    pub entries: Vec<(&'static str, usize)>,
    /// How many values `cells` keeps for `pixels`, if the body has it.
    pub kept: Option<usize>,
    /// How many values `rows` hands to `grid`, if the body has those.
    pub row_values: Option<usize>,
    pub accumulates: bool,
}

pub fn kernel(body: &Body) -> Kernel {
    let printer = Printer::new(body, Rates::scattered(body));
    let accumulates = printer.accumulates;
    let mut kernel = Kernel { source: String::new(), entries: Vec::new(), kept: None, row_values: None, accumulates };
    let kept: Vec<Id> = printer.exports(|id| printer.rates.of(id).pace == Pace::PerCell).into_iter().collect();
    let kept: Vec<Id> = kept.into_iter().filter(|&id| printer.argument(id).is_none()).collect();
    if !kept.is_empty() {
        kernel.kept = Some(kept.len());
        kernel.add("keys", 1, printer.keys());
        kernel.add("cells", printer.rows_together(&kept, &[]).min(2), printer.cells(&kept));
        if printer.rows_together(&body.results, &[]) > 1 {
            kernel.add("whole", 2, printer.whole());
        }
    }
    kernel.add("pixels", printer.rows_together(&body.results, &kept), printer.pixels(&kept));
    if let Some(rates) = Rates::grid(body) {
        let printer = Printer::new(body, rates);
        let mut handed = printer.exports(|id| !printer.rates.of(id).across && printer.rates.of(id).pace != Pace::Never);
        handed.extend(&printer.rates.keys);
        let handed: Vec<Id> = handed.into_iter().collect();
        kernel.row_values = Some(handed.len());
        kernel.add("rows", 1, printer.rows(&handed));
        let each_row = printer.cost(|id| printer.rates.of(id) == Rate { pace: Pace::PerRow, across: true });
        let search = search::find(body, &printer.steps, &printer.rates);
        let rows = if search.is_some() { 4 } else { 1 + usize::from(PAIRED_IN_GRID.contains(&each_row)) };
        kernel.add("grid", rows, printer.grid(&handed, search.as_ref()));
    }
    kernel
}

impl Kernel {
    fn add(&mut self, name: &'static str, rows: usize, lines: Lines) {
        let lines = [vec!["let simd = call.simd;".into()], lines].concat();
        let uses_simd = lines.iter().any(|line| line.contains("(simd,"));
        let vectorized =
            block("call.simd.vectorize(#[inline(always)] ||", lines[usize::from(!uses_simd)..].into(), ");");
        let head = format!("pub fn {name}<V: Vector>(call: &Call<V::Simd>)");
        self.source += &format!("\n{}\n", block(&head, vectorized, "").join("\n"));
        self.entries.push((name, rows));
    }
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

impl<'a> Printer<'a> {
    fn new(body: &'a Body, rates: Rates) -> Printer<'a> {
        let steps = fuse(&body.graph, &body.results, |id| rates.of(id));
        // A lattice noise is usually an octave, so its kernel also weighs its result and adds it to a total.
        let accumulates = matches!(body.results[..], [result] if body.graph[result].ty == Ty::Float)
            && Rates::scattered(body).keys.iter().any(|&key| matches!(body.graph[key].kind, Kind::Op(_)));
        Printer { body, rates, steps, accumulates }
    }

    fn argument(&self, id: Id) -> Option<u32> {
        if let Kind::Local { index, .. } = self.body.graph[id].kind { Some(index) } else { None }
    }

    fn operand(&self, id: Id) -> String {
        match (self.body.graph.bits(id), self.body.graph[id].ty) {
            (Some(bits), Ty::Float) => format!("V::float(simd, {:?})", f32::from_bits(bits)),
            (Some(bits), _) => format!("V::bits(simd, {bits:#x})"),
            (None, _) => name(id),
        }
    }

    /// What it takes to compute `targets` from the arguments and the nodes that are `given`.
    fn needed(&self, targets: &[Id], given: &[Id]) -> BTreeSet<Id> {
        self.body.graph.reachable(targets, |id| !given.contains(&id)).into_iter().collect()
    }

    fn cost(&self, chosen: impl Fn(Id) -> bool) -> usize {
        self.steps.iter().filter(|step| chosen(step.id)).filter_map(|step| step.arithmetic).map(Arithmetic::cost).sum()
    }

    fn rows_together(&self, targets: &[Id], given: &[Id]) -> usize {
        let needed = self.needed(targets, given);
        match self.cost(|id| needed.contains(&id) && !given.contains(&id)) {
            ..=MOST_FOR_FOUR_ROWS => 4,
            operations if operations <= MOST_FOR_TWO_ROWS => 2,
            _ => 1,
        }
    }

    /// The definitions of the chosen nodes. Those that `fetch` has an expression for are read just before their
    /// first use, and `after` may add a line for each, so that few values wait in the processor's registers.
    fn define(
        &self,
        chosen: impl Fn(Id) -> bool,
        fetch: impl Fn(Id) -> Option<String>,
        after: impl Fn(Id) -> Option<String>,
    ) -> Lines {
        let (mut lines, mut fetched) = (Vec::new(), BTreeSet::new());
        let mut read =
            |id: Id| fetch(id).filter(|_| fetched.insert(id)).map(|from| format!("let {}: V = {from};", name(id)));
        for step in self.steps.iter().filter(|step| chosen(step.id) && fetch(step.id).is_none()) {
            let Some(arithmetic) = step.arithmetic else { continue };
            lines.extend(step.operands.iter().filter_map(|&id| read(id)));
            let operands: Vec<String> = step.operands.iter().map(|&id| self.operand(id)).collect();
            lines.push(format!("let {} = {}({});", name(step.id), arithmetic.name(), operands.join(", ")));
            lines.extend(after(step.id));
        }
        // What is left is read only by the caller.
        lines.extend(self.steps.iter().filter(|step| chosen(step.id)).filter_map(|step| read(step.id)));
        lines
    }

    /// The chosen nodes that others read.
    fn exports(&self, chosen: impl Fn(Id) -> bool) -> BTreeSet<Id> {
        let read = self.steps.iter().filter(|step| !chosen(step.id)).flat_map(|step| &step.operands);
        read.chain(&self.body.results).copied().filter(|&id| chosen(id)).collect()
    }

    fn ports(&self, read: &BTreeSet<Id>, results: usize) -> Lines {
        let arguments = read.iter().filter_map(|&id| self.argument(id));
        let arguments = arguments.map(|index| format!("let a{index} = call.argument({index});"));
        arguments.chain((0..results).map(|index| format!("let r{index} = call.result({index});"))).collect()
    }

    fn argument_at(&self, id: Id, row: &str) -> Option<String> {
        Some(format!("a{}.get({row})", self.argument(id)?))
    }

    fn store(&self, set: &str, results: &[Id]) -> Lines {
        results.iter().enumerate().map(|(index, &id)| format!("r{index}.{set}, {});", self.operand(id))).collect()
    }

    fn accumulator(&self) -> Lines {
        let first = self.body.params.len();
        let ports = [
            format!("let weight = V::repeat(call.argument({first}).row(0));"),
            format!("let total = call.argument({});", first + 1),
        ];
        ports.into_iter().filter(|_| self.accumulates).collect()
    }

    /// Stores the body's results, with these calls of a port.
    fn finish(&self, set: &str, get: &str) -> Lines {
        match self.body.results[..] {
            [result] if self.accumulates => vec![format!("r0.{set}, mul_add({}, weight, total.{get}));", name(result))],
            _ => self.store(set, &self.body.results),
        }
    }

    /// The machine itself watches the keys that are arguments, since those seldom vary at all.
    fn keys(&self) -> Lines {
        let keys: Vec<Id> = self.rates.keys.iter().copied().filter(|&key| self.argument(key).is_none()).collect();
        let needed = self.needed(&keys, &[]);
        if keys.is_empty() {
            return Vec::new();
        }
        let mut each_row = self.define(|id| needed.contains(&id), |id| self.argument_at(id, "row"), |_| None);
        each_row.push(format!(
            "borders.note(row, [{}]);",
            keys.iter().map(|&key| name(key)).collect::<Vec<_>>().join(", ")
        ));
        let borders = format!("let mut borders = call.borders::<V, {}>();", keys.len());
        [
            self.ports(&needed, 0),
            vec![borders],
            block("for row in call.groups(1)", each_row, ""),
            vec!["borders.finish(call);".into()],
        ]
        .concat()
    }

    fn cells(&self, kept: &[Id]) -> Lines {
        let needed = self.needed(kept, &[]);
        let each_cell = self.define(
            |id| needed.contains(&id),
            |id| Some(format!("a{}.pick(rows)", self.argument(id)?)),
            |id| Some(format!("kept.set({}, {});", kept.binary_search(&id).ok()?, name(id))),
        );
        let chunk = format!("let mut chunk = call.chunk::<{}>();", kept.len());
        [self.ports(&needed, 0), vec![chunk], block("while let Some((rows, kept)) = chunk.take::<V>()", each_cell, "")]
            .concat()
    }

    fn pixels(&self, kept: &[Id]) -> Lines {
        let needed = self.needed(&self.body.results, kept);
        let mut lines = [self.ports(&needed, self.body.results.len()), self.accumulator()].concat();
        let mut each_row = Vec::new();
        if !kept.is_empty() {
            lines.push(format!("let chunk = call.chunk::<{}>();", kept.len()));
            each_row.push("let kept = chunk.for_rows::<V>(row);".into());
        }
        let fetch = |id: Id| kept.binary_search(&id).ok().map(|index| format!("kept.get({index})"));
        each_row.extend(self.define(
            |id| needed.contains(&id),
            |id| fetch(id).or(self.argument_at(id, "row")),
            |_| None,
        ));
        lines.extend(block(
            "for row in call.groups(V::ROWS)",
            [each_row, self.finish("set(row", "get(row)")].concat(),
            "",
        ));
        lines
    }

    /// Only the first setting, the seed, may vary. What follows from the others is computed once.
    fn whole(&self) -> Lines {
        let needed = self.needed(&self.body.results, &[]);
        let varies = |id: &Id| self.argument(*id).is_some_and(|index| index as usize <= self.body.coordinates);
        let steady: BTreeSet<Id> =
            needed.iter().copied().filter(|&id| !self.needed(&[id], &[]).iter().any(varies)).collect();
        let setting = |id: Id| Some(format!("V::repeat(a{}.row(0))", self.argument(id)?));
        let coordinate = |id: Id| self.argument_at(id, "row").filter(|_| !steady.contains(&id));
        let each_row = self.define(|id| !steady.contains(&id), coordinate, |_| None);
        [
            self.ports(&needed, self.body.results.len()),
            self.accumulator(),
            self.define(|id| steady.contains(&id), setting, |_| None),
            block("for row in call.groups(V::ROWS)", [each_row, self.finish("set(row", "get(row)")].concat(), ""),
        ]
        .concat()
    }

    fn rows(&self, handed: &[Id]) -> Lines {
        let needed = self.needed(handed, &[]);
        let each_row = self.define(|id| needed.contains(&id), |id| self.argument_at(id, "row"), |_| None);
        let each_row = block("for row in call.groups(1)", [each_row, self.store("set(row", handed)].concat(), "");
        [self.ports(&needed, handed.len()), each_row].concat()
    }

    /// The values of `rows` follow the body's own arguments. What lasts for more than a row is one vector, not a `V`.
    fn grid(&self, handed: &[Id], search: Option<&Search>) -> Lines {
        let is_at = |pace: Pace, id: Id| self.rates.of(id) == Rate { pace, across: true };
        let spread = |id: Id, rows: &str| handed.contains(&id).then(|| format!("h{}.spread(simd, {rows})", id.index()));
        let single = |lines: Lines| {
            lines.iter().map(|line| line.replace("V::", "Lanes::").replace(": V", ": Lanes<_>")).collect()
        };
        let needed = self.needed(&self.body.results, handed);
        let once: BTreeSet<Id> = needed.into_iter().filter(|&id| self.rates.of(id).pace == Pace::Never).collect();

        let mut lines = [self.ports(&once, self.body.results.len()), self.accumulator()].concat();
        lines.extend(
            (self.body.params.len() + 2 * usize::from(self.accumulates)..)
                .zip(handed)
                .map(|(index, id)| format!("let h{} = call.row_values({index});", id.index())),
        );
        lines.extend::<Lines>(single(self.define(|id| once.contains(&id), |id| self.argument_at(id, "0"), |_| None)));
        let mut each_cell: Lines =
            single(self.define(|id| is_at(Pace::PerCell, id), |id| spread(id, "[run.start; 4]"), |_| None));
        let lasting = |id: Id| self.rates.of(id).pace < Pace::PerRow && self.body.graph.bits(id).is_none();
        let fetch = |id: Id| spread(id, "rows").or(lasting(id).then(|| format!("V::repeat({})", name(id))));
        let searched: Vec<Id> = search.iter().map(|search| search.least).collect();
        let rest = self.needed(&self.body.results, &searched);
        let is_left = |id: Id| is_at(Pace::PerRow, id) && rest.contains(&id) && !searched.contains(&id);
        let mut each_row = Vec::new();
        if let Some(search) = search {
            each_cell.extend(self.prune(search, handed));
            each_row = self.least(search, |id| spread(id, "rows"));
        }
        each_row.extend(self.define(|id| is_left(id) || self.body.results.contains(&id), fetch, |_| None));
        let each_row =
            block("for rows in together::<V>(run)", [each_row, self.finish("put(rows", "pick(rows)")].concat(), "");
        let keys: Vec<String> = self.rates.keys.iter().map(|id| format!("h{}", id.index())).collect();
        lines.extend(block(
            &format!("for run in call.runs([{}])", keys.join(", ")),
            [each_cell, each_row].concat(),
            "",
        ));
        lines
    }

    /// Finds the terms that can be the least in some row of the run.
    fn prune(&self, search: &Search, handed: &[Id]) -> Lines {
        let listed = |values: &Vec<Id>| values.iter().map(|&id| name(id)).collect::<Vec<_>>().join(", ");
        let terms: Vec<String> = search.values.iter().map(|values| format!("[{}]", listed(values))).collect();
        let read = self.needed(&[search.term], &[handed, &search.values[0]].concat());
        let read = read.iter().filter(|id| handed.contains(id)).map(|id| id.index());
        let mut lines: Lines = read.map(|id| format!("let b{id} = Bounds::over(simd, h{id}, run.clone());")).collect();
        lines.push(format!("let terms = [{}];", terms.join(", ")));
        lines.push(format!("let live = Live::among(&terms, #[inline(always)] |term| {});", search.bounds));
        lines
    }

    fn least(&self, search: &Search, spread: impl Fn(Id) -> Option<String>) -> Lines {
        let (least, values) = (name(search.least), &search.values[0]);
        let value = |id: Id| Some(format!("V::repeat(term[{}])", values.iter().position(|&value| value == id)?));
        let fetch = |id: Id| value(id).or_else(|| spread(id));
        let needed = self.body.graph.reachable(&[search.term], |id| fetch(id).is_none());
        let mut each_term = self.define(|id| needed.contains(&id), fetch, |_| None);
        each_term.push(format!("{least} = min({}, {least});", name(search.term)));
        [vec![format!("let mut {least} = {};", self.operand(search.ceiling))], block("for term in live", each_term, "")]
            .concat()
    }
}
