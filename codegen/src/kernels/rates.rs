//! Classes each node of a body by how often it changes as a kernel walks down a column of pixels.
//!
//! A `floor` of a coordinate changes only at a cell's border. What depends on nothing finer, which
//! is all of a noise's hashing, is kept from row to row until one of these keys changes.

use texloom_lang::graph::{Body, Id, Kind, Op};

/// Comparing a key costs about this much, so keeping less work than that is a loss.
const OPERATIONS_PER_KEY: usize = 4;

/// How a value changes down a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    Never,
    PerCell,
    PerRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    pub pace: Pace,
    /// Whether it differs from column to column.
    pub across: bool,
}

pub struct Rates {
    rates: Vec<Rate>,
    /// The nodes whose changes are those of all the `PerCell` nodes.
    pub keys: Vec<Id>,
}

impl Rates {
    pub fn of(&self, id: Id) -> Rate {
        self.rates[id.index()]
    }

    /// For arguments that may all vary at every pixel. One that is no coordinate, such as a seed,
    /// rarely does, so it is a key too.
    pub fn scattered(body: &Body) -> Rates {
        let pace = |index: u32| if (index as usize) < body.coordinates { Pace::PerRow } else { Pace::PerCell };
        let mut found = Rates::from_arguments(body, |index| Rate { pace: pace(index), across: true });
        let saved = found.rates.iter().filter(|rate| rate.pace == Pace::PerCell).count();
        if saved <= OPERATIONS_PER_KEY * found.keys.len() {
            found.keys.clear();
            found.rates.iter_mut().filter(|rate| rate.across).for_each(|rate| rate.pace = Pace::PerRow);
        }
        found
    }

    /// For a first argument that depends on the column alone, a second on the row alone, and others
    /// on neither. `None` unless the cells' borders are then rows and columns too.
    pub fn grid(body: &Body) -> Option<Rates> {
        let rates = Rates::from_arguments(body, |index| Rate {
            pace: if index == 1 { Pace::PerRow } else { Pace::Never },
            across: index == 0,
        });
        let separable = !rates.keys.is_empty() && rates.keys.iter().all(|&key| !rates.of(key).across);
        separable.then_some(rates)
    }

    fn from_arguments(body: &Body, argument: impl Fn(u32) -> Rate) -> Rates {
        let mut found = Rates { rates: Vec::new(), keys: Vec::new() };
        let mut floored: Vec<bool> = Vec::new();
        for id in body.graph.ids() {
            let node = &body.graph[id];
            // A later floor, such as that which wraps the nearest site's cell, takes all the work before it to find.
            let is_later = node.operands.iter().any(|operand| floored[operand.index()]);
            floored.push(is_later || node.kind == Kind::Op(Op::Floor));
            let operands = || node.operands.iter().map(|&operand| found.of(operand));
            let inherited = operands().map(|rate| rate.pace).max().unwrap_or(Pace::Never);
            let across = operands().any(|rate| rate.across);
            let rate = match node.kind {
                Kind::Local { index, .. } => argument(index),
                Kind::Op(Op::Floor) if !is_later => Rate { pace: inherited.min(Pace::PerCell), across },
                _ => Rate { pace: inherited, across },
            };
            if rate.pace == Pace::PerCell && inherited != Pace::PerCell {
                found.keys.push(id);
            }
            found.rates.push(rate);
        }
        found
    }
}
