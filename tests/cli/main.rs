//! Runs the `texloom` command as a user would, in a folder of its own.

#![allow(clippy::unwrap_used)]

mod commands;
mod files;
mod folder;
mod pictures;
mod scripts;
