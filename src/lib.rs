//! texloom, a small language for procedural textures.
//!
//! This crate joins the compiler ([`lang`]), the shader generators ([`codegen`]) and the engines
//! ([`render`]) to the file system. The Rust interface is not stable yet; the command line is.

mod files;

pub use files::{FileLoader, read_source};
pub use texloom_codegen as codegen;
pub use texloom_lang as lang;
pub use texloom_render as render;
