//! Tests the mathematics of the standard library, on pictures from the CPU engine.

#![allow(clippy::unwrap_used)]

mod field;

mod hashes;
mod patterns;
mod scatter;
