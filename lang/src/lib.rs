//! The texloom compiler: source text in, a typed field graph and diagnostics out.
//!
//! ```
//! use texloom_lang::{Canvas, NoModules, Options, Source, compile};
//!
//! let compiled = compile(Source::new("demo", "p.x * 4"), &mut NoModules, &Options::default());
//! let program = compiled.program.expect("the script has no errors");
//! let sample = program.sample(&Canvas::default(), [0.25, 0.5]);
//! assert_eq!(f32::from_bits(sample.outputs[0][0]), 1.0);
//! ```

mod canvas;
mod check;
mod diagnostic;
pub mod editor;
mod eval;
pub mod graph;
mod library;
pub mod limits;
mod modules;
mod outline;
mod program;
pub mod reference;
mod report;
mod sample;
mod seam;
mod settings;
mod source;
mod suggest;
mod syntax;
mod texture;
mod types;
mod verdicts;
mod wrap;

pub use canvas::{Canvas, Grid, Region, Size};
pub use diagnostic::{Diagnostic, Severity};
pub use outline::{Argument, Outline, Outlining, Position, Signature};
pub use program::{Assertion, Defaults, Output, Param, Program};
pub use sample::Sample;
pub use seam::Seam;
pub use source::{FileId, Loader, NoModules, Source, Sources, Span};
pub use suggest::closest;
pub use texture::{Bitmap, Edge, Interpolation, Samples, Texture};
pub use types::Type;
pub use verdicts::Verdicts;
pub use wrap::{Closing, Cycle, Tile, Wrap};

/// What a compilation takes besides the script.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Values for parameters: a name, and an expression such as `5` or `#ff8000`.
    pub settings: Vec<(String, String)>,
    /// The axes along which to tile, in place of the script's `render tile:`.
    pub tile: Option<Tile>,
    /// Whether to loop, in place of the script's `render loop:`.
    pub looped: Option<bool>,
    /// Also gives the program an outline, which a shader is printed from.
    pub outlining: Option<Outlining>,
    /// Treats the script's numbers as inputs. Tests use it to keep arithmetic on constants from
    /// being folded before an engine sees it.
    pub opaque_literals: bool,
    /// Gives this value in place of the outputs.
    pub inspect: Option<editor::Inspection>,
}

/// The result of compiling.
#[derive(Debug)]
pub struct Compiled {
    /// The files that the diagnostics point into.
    pub sources: Sources,
    /// Errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// Present unless there is an error.
    pub program: Option<Program>,
}

/// Compiles a script, reading the files that it uses through `loader`.
pub fn compile(script: Source, loader: &mut dyn Loader, options: &Options) -> Compiled {
    let mut sources = Sources::default();
    let mut diagnostics = diagnostic::Diagnostics::default();
    let program = modules::load(script, loader, &mut sources, &mut diagnostics).and_then(|modules| {
        let settings = settings::parse(&options.settings, &mut sources, &mut diagnostics);
        eval::run(&modules, &settings, &sources, loader, options, &mut diagnostics)
    });
    let program = program.filter(|_| !diagnostics.has_errors());
    Compiled { sources, diagnostics: diagnostics.into_sorted(), program }
}

/// Runs one level of a recursion whose depth a script controls, whatever the caller's stack size.
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, level)
}
