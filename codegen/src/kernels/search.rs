//! Finds a search in a body: the least of many terms of one form, such as the distances to some sites.
//!
//! Over the rows of one cell, interval arithmetic shows that most of the terms cannot be the least. Rounding is
//! monotonic, so leaving those out changes no bit.

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Body, Id, Op};

use super::rates::{Pace, Rates};
use crate::fuse::{Arithmetic, Step};

/// Fewer are faster to compute than to bound, and the engine keeps a bit for each.
const TERMS: std::ops::RangeInclusive<usize> = 8..=64;

pub struct Search {
    /// The node that it gives.
    pub least: Id,
    /// The constant that it starts from.
    pub ceiling: Id,
    /// The first term, whose operations stand for those of all.
    pub term: Id,
    /// For each term, its values that last for a cell.
    pub values: Vec<Vec<Id>>,
    /// The Rust expression for the bounds of the `term` that has those values.
    pub bounds: String,
}

struct Finder<'a> {
    steps: FxHashMap<Id, &'a Step>,
    rates: &'a Rates,
}

pub fn find(body: &Body, steps: &[Step], rates: &Rates) -> Option<Search> {
    let finder = Finder { steps: steps.iter().map(|step| (step.id, step)).collect(), rates };
    let least = steps.iter().map(|step| step.id).rfind(|&id| finder.is_minimum(id))?;
    let leaves = body.graph.reachable(&[least], |id| finder.is_minimum(id));
    let (terms, constants): (Vec<Id>, Vec<Id>) =
        leaves.into_iter().filter(|&id| !finder.is_minimum(id)).partition(|&id| body.graph.bits(id).is_none());
    let others = body.graph.reachable(&body.results, |id| id != least);
    if !TERMS.contains(&terms.len()) || constants.len() != 1 || terms.iter().any(|term| others.contains(term)) {
        return None;
    }
    let mut values = vec![Vec::new(); terms.len()];
    let mut forms = terms.iter().zip(&mut values).map(|(&term, values)| finder.bounds(term, values));
    let bounds = forms.next()??;
    let are_alike = forms.all(|form| form.as_ref() == Some(&bounds));
    are_alike.then(|| Search { least, ceiling: constants[0], term: terms[0], values, bounds })
}

impl Finder<'_> {
    fn is_fast(&self, id: Id) -> bool {
        self.rates.of(id).pace == Pace::PerRow
    }

    fn is_minimum(&self, id: Id) -> bool {
        self.is_fast(id) && self.steps.get(&id).is_some_and(|step| step.arithmetic == Some(Arithmetic::Op(Op::Min)))
    }

    /// The expression for the bounds of a node, if its operations have any. It adds the `values` that it reads.
    fn bounds(&self, id: Id, values: &mut Vec<Id>) -> Option<String> {
        if !self.is_fast(id) {
            values.push(id);
            return Some(format!("Bounds::of(term[{}])", values.len() - 1));
        }
        if !self.rates.of(id).across {
            return Some(format!("b{}", id.index()));
        }
        let step = self.steps[&id];
        let (method, a, b) = match (step.arithmetic?, &step.operands[..]) {
            (Arithmetic::Op(Op::Add), &[a, b]) if self.is_fast(a) => ("plus", a, b),
            (Arithmetic::Op(Op::Add), &[a, b]) => ("plus", b, a),
            (Arithmetic::Op(Op::Sub), &[a, b]) => ("minus", a, b),
            (Arithmetic::MulAdd, &[a, same, b]) if a == same => ("squared_plus", a, b),
            _ => return None,
        };
        Some(format!("{}.{method}({})", self.bounds(a, values)?, self.bounds(b, values)?))
    }
}
