//! What the compiler's checks made of the parameters' values.

use rustc_hash::FxHashMap;

use crate::graph::{Graph, Id, Input, Node};

/// The conditions on parameters that errors and warnings depend on, such as an `assert`, with how each came out.
#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    graph: Graph,
    outcomes: FxHashMap<Id, u32>,
}

impl Verdicts {
    /// `condition` depends on parameters alone.
    pub(crate) fn note(&mut self, graph: &Graph, condition: Id, outcome: u32) {
        if graph.bits(condition).is_none() {
            let copied = self.graph.import(graph, &[condition], |_| true, |_: &mut Graph, _, _: &Node| None);
            self.outcomes.insert(copied[0], outcome);
        }
    }

    /// Whether they come out the same for these slots. If not, the script must be compiled again to hear why.
    pub fn stand(&self, slots: &[u32]) -> bool {
        let (conditions, outcomes): (Vec<Id>, Vec<u32>) = self.outcomes.iter().unzip();
        let value = |input| if let Input::Param(slot) = input { Some(slots[slot as usize]) } else { None };
        let (bound, conditions) = self.graph.bind(&conditions, value);
        conditions.into_iter().zip(outcomes).all(|(condition, outcome)| bound.bits(condition) == Some(outcome))
    }
}
