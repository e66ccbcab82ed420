//! Stages a noise down a column: an invocation keeps its lattice cell's values from row to row, and
//! hashes only when it enters another cell.
//!
//! Only separable calls are staged. Under a warp the lanes of a GPU would leave their cells at
//! different rows, and all would wait for each.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Body, Graph, Id, Kind, Uses};

use super::lines::Lines;
use crate::kernels::rates::{Pace, Rates};
use crate::print::{Printer, indent, type_name};

/// Each kept value holds a register for the whole walk. With many more, few invocations run at once.
const MOST_KEPT: usize = 64;
/// A value that saves fewer operations than this is not worth its register.
const LEAST_SAVING: u64 = 3;
/// Staged calls cannot be rolled into a loop, so they must be at least one part in this of the work.
const LEAST_SHARE: u64 = 3;

/// A body, split at its cell's values.
pub struct Walk {
    body: Arc<Body>,
    rates: Rates,
    /// The values that change once a cell at most, and that each row needs.
    kept: Vec<Id>,
    /// The operations that a row no longer runs.
    saving: u64,
}

/// The calls among `order` to stage, each with its place among the walks.
pub fn choose(graph: &Graph, order: &[Id], cost: u64) -> (Vec<Walk>, FxHashMap<Id, usize>) {
    let mut by_body: FxHashMap<u64, Option<usize>> = FxHashMap::default();
    let mut walks = Vec::new();
    let mut calls: Vec<(Id, usize)> = Vec::new();
    for &id in order {
        let Kind::Call(body) = &graph[id].kind else { continue };
        if is_separable(graph, &graph[id].operands) {
            let place = by_body.entry(body.fingerprint).or_insert_with(|| {
                walks.push(Walk::new(body)?);
                Some(walks.len() - 1)
            });
            calls.extend(place.map(|place| (id, place)));
        }
    }
    calls.sort_by_key(|&(_, walk)| Reverse(walks[walk].saving / walks[walk].registers() as u64));
    let mut free = MOST_KEPT;
    calls.retain(|&(_, walk)| free.checked_sub(walks[walk].registers()).map(|left| free = left).is_some());
    if calls.iter().map(|&(_, walk)| walks[walk].body.cost).sum::<u64>() * LEAST_SHARE < cost {
        calls.clear();
    }
    (walks, calls.into_iter().collect())
}

/// Whether only the second argument changes down a column, and only the first along a row.
fn is_separable(graph: &Graph, arguments: &[Id]) -> bool {
    let [x, y, others @ ..] = arguments else { return false };
    !graph.uses(*x).any(Uses::Y)
        && graph.uses(*y).any(Uses::Y)
        && !graph.uses(*y).any(Uses::X)
        && !graph.any_uses(others, Uses::POSITION)
}

impl Walk {
    fn new(body: &Arc<Body>) -> Option<Walk> {
        let rates = Rates::grid(body).filter(|_| body.repeat.is_none())?;
        let graph = &body.graph;
        let is_slow = |id: Id| rates.of(id).pace < Pace::PerRow;
        let each_row = graph.reachable(&body.results, |id| !is_slow(id));
        let for_keys = graph.schedule(&rates.keys);
        let is_computed = |id: Id| !graph[id].operands.is_empty() && for_keys.binary_search(&id).is_err();
        let kept: Vec<Id> = each_row.into_iter().filter(|&id| is_slow(id) && is_computed(id)).collect();
        let saving = graph.cost(&kept).saturating_sub(graph.cost(&rates.keys));
        let walk = Walk { body: body.clone(), rates, kept, saving };
        (saving >= LEAST_SAVING * walk.registers() as u64).then_some(walk)
    }

    fn registers(&self) -> usize {
        self.kept.len() + self.rates.keys.len()
    }

    /// Declares the variable `cell`, outside the loop, for the function `name`. A key is a `floor`,
    /// so a half matches none.
    pub fn declaration(name: &str, cell: &str) -> String {
        format!("var {cell}: {name}_cell;\n{cell}.key0 = 0.5f;")
    }

    /// A function of a pointer to the cell's variable and the body's arguments. It leaves its results
    /// in that variable, as `r0` and up.
    pub fn function(&self, printer: &mut Printer, name: &str) -> String {
        let (graph, keys) = (&self.body.graph, &self.rates.keys);
        let members = |stem: &'static str, ids: &[Id]| -> Vec<(String, Id)> {
            ids.iter().enumerate().map(|(index, &id)| (format!("{stem}{index}"), id)).collect()
        };
        let [keyed, kept, results] =
            [("key", keys), ("kept", &self.kept), ("r", &self.body.results)].map(|(stem, ids)| members(stem, ids));
        let store = |lines: &mut Lines, members: &[(String, Id)]| {
            members.iter().for_each(|(member, id)| lines.add(format!("(*cell).{member} = {};", lines.name(*id))));
        };

        let mut lines = Lines::new(graph);
        lines.compute(printer, graph.schedule(keys));
        let moved: Vec<String> =
            keyed.iter().map(|(key, id)| format!("((*cell).{key} != {})", lines.name(*id))).collect();
        let before = lines.take();
        lines.compute(printer, graph.schedule(&self.kept));
        store(&mut lines, &keyed);
        store(&mut lines, &kept);
        let entering = lines.take();
        kept.iter().for_each(|(member, id)| lines.alias(*id, format!("(*cell).{member}")));
        lines.compute(printer, graph.reachable(&self.body.results, |id| self.rates.of(id).pace == Pace::PerRow));
        store(&mut lines, &results);

        let all = keyed.iter().chain(&kept).chain(&results);
        let fields: Vec<String> = all.map(|(member, id)| format!("{member}: {}", type_name(graph[*id].ty))).collect();
        let params: String =
            (0..).zip(&self.body.params).map(|(i, &ty)| format!(", a{i}: {}", type_name(ty))).collect();
        let text = format!("{before}if {} {{\n{}}}\n{}", moved.join(" | "), indent(&entering), lines.take());
        format!(
            "struct {name}_cell {{ {} }}\n\nfn {name}(cell: ptr<function, {name}_cell>{params}) {{\n{}}}\n\n",
            fields.join(", "),
            indent(&text)
        )
    }
}
