//! The suites, in the order in which they run.

mod api;
mod commands;
mod engine;
mod formats;
mod gpu;
mod limits;
mod materials;
mod preview;
mod repl;
mod scaling;
mod survey;
mod tiling;

use crate::bench::Bench;

type Suite = (&'static str, fn(&Bench));

#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    ("engine", engine::run),
    ("scaling", scaling::run),
    ("tiling", tiling::run),
    ("commands", commands::run),
    ("api", api::run),
    ("gpu", gpu::run),
    ("repl", repl::run),
    ("preview", preview::run),
    ("formats", formats::run),
    ("materials", materials::run),
    ("limits", limits::run),
    ("gallery", survey::gallery),
    ("library", survey::library),
];
