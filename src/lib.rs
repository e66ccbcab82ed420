//! A small language for procedural textures, on the GPU or the CPU.
//!
//! Compile a script, set its parameters and render it:
//!
//! ```
//! let script = "param scale = 3 in 1..12; ramp(warp(fbm(p * scale, 6)), vein, base)";
//! let mut marble = texloom::Program::new(script)?;
//! marble.set("scale", 5)?;
//! let image = marble.render::<u8>(256, 256)?;
//! assert_eq!(image.samples().len(), 256 * 256 * 4);
//! # Ok::<(), texloom::Error>(())
//! ```
//!
//! | Type | Is |
//! |---|---|
//! | [`Program`] | A compiled script with the values of its parameters. It is `Send + Sync`. |
//! | [`ProgramBuilder`] | A compilation with modules, images, tiling or looping |
//! | [`View`] | What to render of a program, and where to: memory, a file, a texture, points or a shader |
//! | [`Device`] | The CPU engine or a GPU, which may be your own |
//! | [`Error`], [`Diagnostic`] | What went wrong, as data that prints with the source lines |
//!
//! The library never prints or exits, and no script or argument makes it panic. A script reads only what it
//! is given, and is refused if it is too much work or should tile and cannot.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | None | The compiler and the CPU engine |
//! | `formats` | Writing image files, and `image()` from files |
//! | `export` | Shader export |
//! | `gpu` | The GPU engine, and rendering into a `wgpu::Texture` |
//! | `cli` | All of those, and the `texloom` command |
//!
//! All are on by default, so a game will want `default-features = false`. SIMD code is slow until it
//! is optimised, so give a debug build this:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 2
//! ```

#![warn(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

mod assets;
mod builder;
mod device;
mod diagnostic;
mod error;
mod files;
mod image;
mod interface;
mod plans;
mod program;
mod value;
mod view;

pub use builder::ProgramBuilder;
pub use device::Device;
pub use diagnostic::{Diagnostic, Place};
pub use error::{Error, Result};
pub use image::{Image, Sample};
pub use interface::{Output, Param};
pub use program::Program;
///
/// ```
/// assert_eq!("godot".parse(), Ok(texloom::ShaderTarget::Godot));
/// ```
#[cfg(feature = "export")]
#[doc(inline)]
pub use texloom_codegen::export::Target as ShaderTarget;
///
/// ```
/// let program = texloom::Program::new("rgb(255, 128, 0)")?;
/// assert_eq!(program.warnings()[0].severity(), texloom::Severity::Warning);
/// # Ok::<(), texloom::Error>(())
/// ```
#[doc(inline)]
pub use texloom_lang::Severity;
///
/// ```
/// use texloom::{Program, Tile};
///
/// let strip = Program::builder("fbm(p * 4) * uv.y").tile(Tile { x: true, y: false }).build()?;
/// assert!(strip.render::<u8>(64, 64).is_ok());
/// let seamed = Program::builder("fbm(p * 4) * uv.y").tile(Tile::BOTH).build()?;
/// assert!(seamed.render::<u8>(64, 64).is_err());
/// # Ok::<(), texloom::Error>(())
/// ```
#[doc(inline)]
pub use texloom_lang::Tile;
///
/// ```
/// use texloom::{Error, Program, Progress};
///
/// let progress = Progress::with_listener(|progress| {
///     if progress.fraction() > 0.1 {
///         progress.cancel();
///     }
/// });
/// let outcome = Program::new("fbm(p * 4)")?.view().progress(&progress).render::<u8>();
/// assert!(matches!(outcome, Err(Error::Cancelled)) && progress.is_cancelled());
/// # Ok::<(), texloom::Error>(())
/// ```
#[doc(inline)]
pub use texloom_render::Progress;
///
/// ```
/// let program = texloom::Program::new("ramp(fbm(p * 4), vein, base)")?;
/// program.view().size(16, 16).compression(texloom::Compression::Bc1).write("dds", Vec::new())?;
/// # Ok::<(), texloom::Error>(())
/// ```
#[cfg(feature = "formats")]
#[doc(inline)]
pub use texloom_render::encode::Compression;
#[cfg(feature = "gpu")]
#[doc(no_inline)]
pub use texloom_render::wgpu;
pub use value::{Type, Value};
#[cfg(feature = "export")]
pub use view::shader::Shader;
pub use view::{Components, Sampler, View};

// What follows is for the command, the tests and the benchmark, and is no part of the interface.
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod place;
#[cfg(feature = "export")]
#[doc(hidden)]
pub use view::shader::check_shader;
#[doc(hidden)]
pub use {
    files::{FileLoader, read_source},
    texloom_codegen as codegen, texloom_lang as lang, texloom_render as render,
};

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
