//! The standard library of texloom, as source text.
//!
//! Each definition starts in the first column and all its other lines are indented or start with a
//! bracket, so the compiler can find and parse one alone. A name that starts with `_` is private. A
//! function without a body is built into the compiler. A `kernel fn` is compiled once and kept whole;
//! it may depend on its arguments alone, and the first of them is its coordinates.

macro_rules! files {
    ($($name:literal)*) => { &[$((concat!("std/", $name, ".tex"), include_str!(concat!($name, ".tex")))),*] };
}

/// The name and text of each file.
pub const FILES: &[(&str, &str)] = files![
    "inputs"
    "derivative"
    "types"
    "math"
    "trig"
    "vector"
    "matrix"
    "seed"
    "hash"
    "lattice"
    "tile"
    "repeats"
    "value"
    "perlin"
    "simplex"
    "gabor"
    "flow"
    "fractal"
    "octaves"
    "folded"
    "multifractal"
    "worley"
    "voronoi"
    "sites"
    "borders"
    "cell"
    "grid"
    "bricks"
    "weave"
    "truchet"
    "stripes"
    "gradients"
    "scratches"
    "stamp"
    "scatter"
    "domain"
    "polar"
    "warp"
    "seamless"
    "color"
    "hue"
    "oklab"
    "adjust"
    "ramp"
    "palette"
    "colormap"
    "blend"
    "tone"
    "curves"
    "shape_round"
    "shape_pointed"
    "shape_straight"
    "shape_polygon"
    "shape_combine"
    "fill"
    "relief"
    "surface"
    "surface_light"
    "filter"
];
