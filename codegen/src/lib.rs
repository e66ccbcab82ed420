//! Turns the field graph into code: WGSL for the GPU and for export, and Rust for the CPU engine's kernels.

#[cfg(feature = "naga")]
pub mod compute;
mod fuse;
pub mod kernels;
#[cfg(feature = "naga")]
pub mod wgsl;

pub use fuse::{Arithmetic, Step, fuse};
