//! The names that a script gave its values. They are hints for a reader, and no part of a node's identity.

use std::sync::Arc;

use super::{Graph, Id};

/// How much a name is worth keeping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The value was only passed under this name.
    #[default]
    Parameter,
    /// The library assigned it.
    Library,
    /// The script assigned it.
    Script,
}

/// What one scalar is called.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// The name of the whole value, which may be empty.
    pub name: Arc<str>,
    /// Its place in a record, a list or a matrix, or else empty.
    pub member: Arc<str>,
    /// The components of one vector share this number.
    pub vector: u32,
    /// Which component it is.
    pub lane: usize,
    /// How many components the vector has. It is at most 1 for a scalar.
    pub lanes: usize,
    /// Where the name comes from.
    pub rank: Rank,
}

impl Label {
    /// The name and the member, as in `cell_edge`.
    pub fn path(&self) -> String {
        let joint = if self.name.is_empty() || self.member.is_empty() { "" } else { "_" };
        format!("{}{joint}{}", self.name, self.member)
    }

    /// Whether this is a later component of the same vector.
    pub fn follows(&self, earlier: &Label) -> bool {
        self.vector == earlier.vector && self.lane > earlier.lane
    }
}

impl Graph {
    /// What a node is called. Only an [outline](crate::Outline) has names.
    pub fn label(&self, id: Id) -> Option<&Label> {
        self.labels.get(usize::from(self.depth(id)))?.get(&id)
    }

    pub(crate) fn set_label(&mut self, id: Id, label: Label) {
        let depth = usize::from(self.depth(id));
        self.labels.resize_with(self.labels.len().max(depth + 1), Default::default);
        self.labels[depth].insert(id, label);
    }

    /// Bodies of one depth share their `Local`s, and with them whole nodes, but not names.
    pub(crate) fn forget_labels(&mut self, depth: u16) {
        self.labels.truncate(usize::from(depth));
    }

    /// Names a computed node, unless it has a better name. `wins_ties` is for a name that is further out.
    pub(crate) fn offer_label(&mut self, id: Id, label: Label, wins_ties: bool) {
        let wins_ties = wins_ties && label.rank > Rank::Parameter;
        let is_better = |old: &Label| label.rank > old.rank || (wins_ties && label.rank == old.rank);
        if !self[id].operands.is_empty() && self.label(id).is_none_or(is_better) {
            self.set_label(id, label);
        }
    }

    /// Passes a name on to what its node has become.
    pub(super) fn inherit_label(&mut self, old: Id, new: Id) {
        if let Some(label) = self.label(old).cloned() {
            self.offer_label(new, label, true);
        }
    }
}
