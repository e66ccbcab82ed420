//! The filters that are more than a gather, and so are not written in the library.

use super::{Graph, Id, Input, Kind, Node, Uses};

/// Makes one plane from another. Its settings are lengths in units of `p`, unless said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// A Gaussian blur, by standard deviations along x and y.
    Blur,
    /// A Gaussian blur in one direction, by a standard deviation and an angle.
    Streak,
    /// The greatest value within a radius.
    Dilate,
    /// The distance to where the plane crosses one half, negative above that, up to a limit.
    Distance,
    /// The least value of the plane, everywhere.
    Least,
    /// The greatest value of the plane, everywhere.
    Greatest,
    /// A fact of the connected part where the plane is one half or more. It is never blended between pixels.
    Cell(CellFact),
}

/// What a flood fill finds out. Each is 0 outside the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellFact {
    /// A whole number that names the cell.
    Key,
    /// The middle of its bounding box.
    X,
    /// The same.
    Y,
    /// The size of its bounding box.
    Width,
    /// The same.
    Height,
}

impl Filter {
    const NAMED: [(&str, Filter); 11] = [
        ("blur", Filter::Blur),
        ("streak", Filter::Streak),
        ("dilate", Filter::Dilate),
        ("distance", Filter::Distance),
        ("least", Filter::Least),
        ("greatest", Filter::Greatest),
        ("cell_key", Filter::Cell(CellFact::Key)),
        ("cell_x", Filter::Cell(CellFact::X)),
        ("cell_y", Filter::Cell(CellFact::Y)),
        ("cell_width", Filter::Cell(CellFact::Width)),
        ("cell_height", Filter::Cell(CellFact::Height)),
    ];

    pub(crate) fn named(name: &str) -> Option<Filter> {
        Filter::NAMED.iter().find(|named| named.0 == name).map(|named| named.1)
    }

    pub(super) fn number(self) -> u64 {
        Filter::NAMED.iter().take_while(|named| named.1 != self).count() as u64
    }
}

impl Kind {
    /// Whether this is a whole picture of floats, made before the pass that reads it.
    pub fn is_plane(&self) -> bool {
        matches!(self, Kind::Image | Kind::Filter(_))
    }
}

impl Graph {
    /// Spares the passes that would only copy a plane, or fill one with a single value.
    pub(super) fn simplify_plane(&self, node: &Node) -> Option<Id> {
        let first = &self[node.operands[0]];
        let is_flat = first.kind == Kind::Image && !self.uses(first.operands[0]).any(Uses::POSITION | Uses::LOCAL);
        match node.kind {
            Kind::Sample => is_flat.then(|| first.operands[0]),
            Kind::Filter(Filter::Distance | Filter::Cell(_)) => None,
            Kind::Filter(_) => is_flat.then_some(node.operands[0]),
            _ => {
                let [plane, x, y] = *first.operands.as_slice() else { return None };
                let is_here = self[x].kind == Kind::Input(Input::X) && self[y].kind == Kind::Input(Input::Y);
                (first.kind == Kind::Sample && is_here).then_some(plane)
            }
        }
    }
}
