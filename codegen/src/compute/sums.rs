//! Rolls a fractal's octaves back into a loop over a table, so that a driver compiles its noise once.
//!
//! The terms are added in the graph's own order, so the total is the same.

use rustc_hash::{FxHashMap, FxHashSet};
use texloom_lang::graph::{Id, Kind, Op};

use super::lines::Lines;
use super::template::{Argument, Template};
use super::{Field, Uniform, table_read};
use crate::print::{Printer, indent, type_name};

/// A loop of fewer terms saves too little.
const FEWEST_TERMS: usize = 3;

/// Consecutive terms of one long sum.
pub struct Sum {
    /// The total before them, if there is one.
    pub start: Option<Id>,
    pub terms: usize,
    template: Template,
}

/// A term, and the total once it is added.
#[derive(Clone, Copy)]
struct Link {
    term: Id,
    total: Id,
}

/// The sums among `order`, by the node that each stands for. No `staged` call is in one.
pub fn find(field: &Field, order: &[Id], is_staged: impl Fn(Id) -> bool) -> FxHashMap<Id, Sum> {
    let is_sum = |id: &Id| field.graph[*id].kind == Kind::Op(Op::Add) && !field.is_uniform(*id);
    // A sum's earlier total, then its term.
    let split = |id: Id| {
        let mut operands = [0, 1].map(|index| field.graph[id].operands[index]);
        operands.sort_by_key(|operand| (!(is_sum(operand) && field.users[operand] == 1), *operand));
        operands
    };
    let is_inner = |id: &Id| is_sum(id) && field.users[id] == 1;
    let inner: FxHashSet<Id> = order.iter().filter(|id| is_sum(id)).map(|&id| split(id)[0]).filter(is_inner).collect();

    let mut sums: FxHashMap<Id, Sum> = FxHashMap::default();
    for &last in order.iter().filter(|id| is_sum(id) && !inner.contains(id)) {
        let (mut links, mut total) = (Vec::new(), last);
        while total == last || inner.contains(&total) {
            let [earlier, term] = split(total);
            links.push(Link { term, total });
            total = earlier;
        }
        links.push(Link { term: total, total });
        links.reverse();
        if links.len() >= FEWEST_TERMS {
            let found = runs(field, &links, &|id| is_staged(id) || sums.contains_key(&id));
            sums.extend(found);
        }
    }
    sums
}

fn runs(field: &Field, links: &[Link], is_taken: &dyn Fn(Id) -> bool) -> Vec<(Id, Sum)> {
    let (mut start, mut found) = (None, Vec::new());
    for run in links.chunk_by(|a, b| Template::of(field, &[a.term, b.term], is_taken).is_some()) {
        let terms: Vec<Id> = run.iter().map(|link| link.term).collect();
        let total = run[run.len() - 1].total;
        if terms.len() >= FEWEST_TERMS
            && let Some(template) = Template::of(field, &terms, is_taken)
        {
            found.push((total, Sum { start, terms: terms.len(), template }));
        }
        start = Some(total);
    }
    found
}

impl Sum {
    /// The nodes that every term reads.
    pub fn shared(&self) -> impl Iterator<Item = Id> {
        self.template.arguments.iter().filter_map(|(_, argument)| match argument {
            Argument::Shared(id) => Some(*id),
            Argument::Column(_) => None,
        })
    }

    /// Its part of the table: the number of terms, then each term's uniforms. Read from there, the
    /// count is not known to the driver, which would unroll the loop again.
    pub fn table(&self) -> impl Iterator<Item = Uniform> {
        let row = move |term: usize| {
            self.template.arguments.iter().filter_map(move |(_, argument)| match argument {
                Argument::Shared(_) => None,
                Argument::Column(uniforms) => Some(uniforms[term]),
            })
        };
        std::iter::once(Uniform::Bits(self.terms as u32)).chain((0..self.terms).flat_map(row))
    }

    /// What follows the name of a function of its place in the table, its start, and the shared nodes.
    pub fn function(&self, printer: &mut Printer) -> String {
        let Template { graph, result, arguments } = &self.template;
        let mut lines = Lines::new(graph);
        let (mut params, mut stride) = (String::new(), 0);
        for (index, (ty, argument)) in arguments.iter().enumerate() {
            if let Argument::Shared(_) = argument {
                params += &format!(", a{index}: {}", type_name(*ty));
            } else {
                stride += 1;
                lines.add(format!("let a{index} = {};", table_read(*ty, &format!("row + {stride}u"))));
            }
        }
        lines.compute(printer, graph.schedule(&[*result]));
        lines.add(format!("total += {};", lines.name(*result)));
        let run = format!(
            "var total = start;\n\
             let end = place + table[place] * {stride}u;\n\
             for (var row = place; row < end; row += {stride}u) {{\n{}}}\n\
             return total;",
            indent(&lines.take())
        );
        format!("(place: u32, start: f32{params}) -> f32 {{\n{}}}\n\n", indent(&run))
    }
}
