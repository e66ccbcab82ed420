//! What a program is compiled to close on itself: the picture's edges, and its animation.

use std::str::FromStr;

use rustc_hash::FxHashMap;

use crate::graph::Id;
use crate::source::Span;

/// The axes along which a picture tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// The right edge continues into the left.
    pub x: bool,
    /// The top edge continues into the bottom.
    pub y: bool,
}

impl Tile {
    /// Neither axis.
    pub const NONE: Tile = Tile { x: false, y: false };
    /// Both axes.
    pub const BOTH: Tile = Tile { x: true, y: true };
}

impl FromStr for Tile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Tile, Self::Err> {
        match text {
            "xy" | "true" => Ok(Tile::BOTH),
            "x" | "y" => Ok(Tile { x: text == "x", y: text == "y" }),
            "false" => Ok(Tile::NONE),
            _ => Err("a picture tiles along `x`, `y` or `xy`, or `false` for neither"),
        }
    }
}

/// The ways in which a program repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap {
    /// In space.
    pub tile: Tile,
    /// In time, after the canvas's duration.
    pub looped: bool,
}

impl Wrap {
    /// Whether it tiles or loops at all.
    pub fn closes_any(self) -> bool {
        self != Wrap::default()
    }

    /// Whether this cycle is to close.
    pub fn closes(self, cycle: Cycle) -> bool {
        [self.tile.x, self.tile.y, self.looped][cycle as usize]
    }
}

/// One way of coming back to the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cycle {
    /// Across the picture's width.
    X,
    /// Across its height.
    Y,
    /// Through the animation.
    Time,
}

impl Cycle {
    /// Every cycle.
    pub const ALL: [Cycle; 3] = [Cycle::X, Cycle::Y, Cycle::Time];
}

/// What the compiler did to close a program, from which a render explains snaps and seams.
#[derive(Clone, Debug, Default)]
pub struct Closing {
    /// How much a node should grow in each cycle, if at all.
    pub(crate) shifts: FxHashMap<Id, [Id; 3]>,
    pub(crate) snaps: Vec<Snap>,
    /// For each texture, after how much of `u` and of `v` it repeats without a seam, if it does.
    pub(crate) periods: Vec<[Option<f32>; 2]>,
    /// The library took for granted what turned out otherwise, so the program is of no use.
    pub(crate) guessed_wrong: bool,
}

/// A frequency that was snapped. A factor is 0 where there was none to snap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snap {
    pub span: Span,
    pub finer: Id,
    pub faster: Id,
}
