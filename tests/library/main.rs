//! Tests the mathematics of the standard library, on pictures from the CPU engine.

#![allow(clippy::unwrap_used)]

mod compare;
mod field;

mod color;
mod domain;
mod hashes;
mod patterns;
mod scatter;
mod shapes;
mod tone;
