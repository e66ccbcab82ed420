//! What a program is compiled to close on itself: the picture's edges, and its animation.

use std::str::FromStr;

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
