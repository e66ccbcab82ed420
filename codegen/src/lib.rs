//! Turns the field graph into code: WGSL for the GPU, shaders to export, and Rust for the CPU engine's kernels.

#[cfg(feature = "naga")]
pub mod compute;
#[cfg(feature = "naga")]
pub mod export;
mod fuse;
pub mod kernels;
#[cfg(feature = "naga")]
mod print;
#[cfg(feature = "naga")]
pub mod wgsl;

pub use fuse::{Arithmetic, Step, fuse};
