//! Turns a program into pixels, on the CPU or through wgpu, and pixels into files.
//!
//! A [`Plan`] fixes the canvas and the pixel layouts. A [`Device`] starts a [`Job`] on it, which gives
//! the rows from the top, as many at a time as the caller likes.

mod cpu;
#[cfg(feature = "formats")]
pub mod decode;
mod device;
#[cfg(feature = "formats")]
pub mod encode;
mod excess;
mod filter;
mod flat_noise;
#[cfg(feature = "gpu")]
mod gpu;
mod host;
mod layout;
mod passes;
mod plan;
mod progress;
mod sample;
mod sampling;
mod seams;
mod watch;

pub use cpu::{Cpu, Sampler, SimdLevel};
pub use device::{Device, Error, Job};
pub use excess::{MAX_WORK, excess};
#[cfg(feature = "gpu")]
pub use gpu::{Adapter, Gpu, Texels};
pub use layout::{Channels, Depth, Layout};
pub use plan::{Binding, Plan, Target};
pub use progress::Progress;
pub use sample::sample;
#[cfg(feature = "gpu")]
pub use wgpu;
