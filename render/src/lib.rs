//! Turns a program into pixels, on the CPU or through wgpu, and pixels into files.
//!
//! A [`Plan`] fixes the canvas and the pixel layouts. A [`Device`] starts a [`Job`] on it, which gives
//! the rows from the top, as many at a time as the caller likes.

mod cpu;
mod device;
pub mod encode;
mod flat_noise;
mod gpu;
mod layout;
mod passes;
mod plan;
mod watch;

pub use cpu::{Cpu, SimdLevel};
pub use device::{Device, Error, Job};
pub use gpu::{Adapter, Gpu};
pub use layout::{Depth, Layout};
pub use plan::{Binding, Plan, Target};
