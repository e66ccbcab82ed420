//! A program with the shape that its script has: names, functions and loops. Shaders are printed from it.

use std::ops::Range;
use std::sync::Arc;

use crate::graph::{Body, Graph, Id};
use crate::program::Param;

/// Asks a compilation for an [`Outline`].
#[derive(Clone, Debug, Default)]
pub struct Outlining {
    /// The results of this function take the place of the script's outputs.
    pub function: Option<String>,
    /// A colour parameter that is opaque now can never be made translucent.
    pub opaque_colors: bool,
}

/// The outputs of a program once more, with equal values.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The nodes, which have labels. Calls and loops are closed bodies, unless they need the whole graph.
    pub graph: Graph,
    /// The channels of each of the program's outputs.
    pub outputs: Vec<Vec<Id>>,
    /// The function that was asked for.
    pub function: Option<Signature>,
    /// From one linear component to sRGB.
    pub to_srgb: Arc<Body>,
    /// From one sRGB component to linear.
    pub from_srgb: Arc<Body>,
}

/// What a function takes.
#[derive(Clone, Debug)]
pub struct Signature {
    /// Its name.
    pub name: String,
    /// What its first parameter means.
    pub position: Position,
    /// Its other parameters. Their slots hold their defaults, and one that is `fixed` keeps its default.
    pub arguments: Vec<Argument>,
    /// Its outputs are the members of a record.
    pub gives_record: bool,
}

/// Where a function's position comes from.
#[derive(Clone, Debug)]
pub enum Position {
    /// It has no parameter for it, but may use `p`.
    Implicit,
    /// The `vec2` with this name is `p`.
    Plane(String),
    /// A `vec3`, on a surface that is seen on a screen.
    Solid {
        /// The parameter's name.
        name: String,
        /// Nine slots: its value, its change from column to column, and its change from row to row.
        slots: Range<u32>,
    },
}

/// A parameter of a function.
#[derive(Clone, Debug)]
pub struct Argument {
    /// Its name, type and slots. A `uint` is a type too.
    pub param: Param,
    /// Whether a call may leave it out.
    pub has_default: bool,
}
