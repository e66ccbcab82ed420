//! Runs the `texloom` command as a user would, in a folder of its own.

#![allow(clippy::unwrap_used)]

mod commands;
mod embedding;
mod export;
mod files;
mod folder;
mod formats;
mod frames;
#[cfg(target_os = "linux")]
mod interrupted;
#[cfg(target_os = "linux")]
mod limits;
mod pictures;
mod repl;
mod scripts;
mod watch;
