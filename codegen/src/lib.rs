//! Turns the field graph into code: WGSL for the GPU and for export, and Rust for the CPU engine's kernels.

mod fuse;
pub mod kernels;
pub mod wgsl;

pub use fuse::{Arithmetic, Step, fuse};
