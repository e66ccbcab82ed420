//! Tests the mathematics of the standard library, on pictures from the CPU engine.

#![allow(clippy::unwrap_used)]

mod compare;
mod field;
mod sheet;
mod statistics;

mod cells;
mod color;
mod domain;
mod filters;
mod fractals;
mod hashes;
mod looping;
mod noise;
mod patterns;
mod sampling;
mod scatter;
mod seams;
mod shapes;
mod tiling;
mod tone;
