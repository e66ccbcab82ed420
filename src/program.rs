//! A compiled script, with the present values of its parameters.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use texloom_lang::{self as lang, Options, Sources};

use crate::builder::Recipe;
use crate::plans::Plans;
use crate::{
    Components, Diagnostic, Error, Image, Output, Param, ProgramBuilder, Result, Sample, Sampler, Type, Value, View,
    error,
};

/// A compiled script, with the present values of its parameters.
///
/// Compile it once and render it many times, from any number of threads. A clone is cheap, and has
/// parameters of its own.
///
/// ```
/// let mut clouds = texloom::Program::new("param freq = 4 in 1..16\nfbm(p * freq)")?;
/// clouds.set("freq", 8)?;
/// let image = clouds.render::<u8>(256, 256)?;
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone)]
pub struct Program {
    pub(crate) inner: Arc<lang::Program>,
    pub(crate) shared: Arc<Shared>,
    params: Vec<Param>,
    /// The parameters that have been set, by their places.
    settings: Vec<usize>,
    /// For [`Program::sample`].
    sampler: OnceLock<Sampler>,
}

/// What stays the same when a parameter changes.
pub(crate) struct Shared {
    pub recipe: Arc<Recipe>,
    pub sources: Arc<Sources>,
    pub plans: Plans,
    outputs: Vec<Output>,
    warnings: Vec<Diagnostic>,
}

impl Program {
    /// Compiles a script. It can read no file.
    ///
    /// ```
    /// let marble = texloom::Program::new("marble = ramp(warp(fbm(p*3, 6)), vein, base)")?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn new(source: &str) -> Result<Program> {
        Program::builder(source).build()
    }

    /// Compiles a script file. It can read modules and images below its own folder.
    ///
    /// ```
    /// let marble = texloom::Program::open("examples/marble.tex")?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Program> {
        ProgramBuilder::open(path).build()
    }

    /// Starts a compilation with modules, images or options.
    ///
    /// ```
    /// let tiled = texloom::Program::builder("worley(p * 8)").tile(texloom::Tile::BOTH).build()?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn builder(source: &str) -> ProgramBuilder {
        ProgramBuilder::new(source)
    }

    pub(crate) fn compile(recipe: Arc<Recipe>, settings: Vec<(String, String)>) -> Result<Program> {
        let options = Options { settings, ..recipe.options.clone() };
        let lang::Compiled { sources, mut diagnostics, program, .. } = recipe.compile(&options);
        diagnostics.extend(program.as_ref().and_then(|program| program.no_output.clone()));
        let sources = Arc::new(sources);
        let warnings = Diagnostic::check(&sources, diagnostics)?;
        let inner = Arc::new(program.ok_or_else(|| Error::Script(warnings.clone()))?);
        let outputs = inner.outputs.iter().map(Output::new).collect();
        let params: Vec<Param> = inner.params.iter().map(|param| Param::new(param, &inner.slots)).collect();
        let is_set = |&index: &usize| options.settings.iter().any(|(name, _)| *name == params[index].name);
        let settings = (0..params.len()).filter(is_set).collect();
        let shared = Arc::new(Shared { recipe, sources, plans: Plans::default(), outputs, warnings });
        Ok(Program { inner, shared, params, settings, sampler: OnceLock::new() })
    }

    /// Its parameters, in the script's order.
    ///
    /// ```
    /// let program = texloom::Program::new("param freq = 4 in 1..16\nfbm(p * freq)")?;
    /// assert_eq!(program.params()[0].name, "freq");
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn params(&self) -> &[Param] {
        &self.params
    }

    /// Its outputs, in the script's order. There is at least one.
    ///
    /// ```
    /// let program = texloom::Program::new("out albedo = teal; out height = p.x")?;
    /// assert_eq!(program.outputs()[1].name, "height");
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn outputs(&self) -> &[Output] {
        &self.shared.outputs
    }

    /// What the compiler doubted. A render's own warnings come with its [`Image`].
    ///
    /// ```
    /// assert_eq!(texloom::Program::new("rgb(255, 128, 0)")?.warnings().len(), 1);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.shared.warnings
    }

    /// The files that it read, in no order, for a build script or a watcher to follow.
    ///
    /// ```
    /// for file in texloom::Program::open("examples/marble.tex")?.files() {
    ///     println!("cargo::rerun-if-changed={}", file.display());
    /// }
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn files(&self) -> Vec<PathBuf> {
        self.shared.recipe.assets().files.iter().flat_map(|loader| loader.files()).map(Path::to_path_buf).collect()
    }

    /// Sets a parameter. A value of another type, or outside its range, is an error and changes nothing.
    ///
    /// This compiles nothing, unless the parameter [shapes the program](Param::recompiles), or the value
    /// breaks an `assert` or changes the [warnings](Program::warnings).
    ///
    /// ```
    /// let mut program = texloom::Program::new("param tint = white; param gain = 1 in 0..2; tint * gain")?;
    /// program.set("tint", texloom::Value::srgb([255, 128, 0, 255]))?.set("gain", 0.5)?;
    /// assert!(program.set("gain", 3).is_err());
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<&mut Program> {
        let index = error::position("parameter", name, self.params.iter().map(|param| param.name.as_str()))?;
        let (value, ty) = (value.into(), self.params[index].value.ty());
        let value = value.convert(ty).ok_or_else(|| {
            let advice = if ty == Type::Color { "; use `Value::Color` or `Value::srgb`" } else { "" };
            Error::Argument(format!("`{name}` must be a {ty}, not a {}{advice}", value.ty()))
        })?;
        let mut slots = self.inner.slots.clone();
        self.inner.params[index].write(value.components(), &mut slots).map_err(Error::Argument)?;
        if slots != self.inner.slots {
            if self.params[index].recompiles || !self.inner.verdicts.stand(&slots) {
                let mut settings = self.settings();
                settings.retain(|(other, _)| other != name);
                settings.push((name.into(), value.to_string()));
                *self = Program::compile(self.shared.recipe.clone(), settings)?;
                return Ok(self);
            }
            Arc::make_mut(&mut self.inner).slots = slots;
            (self.params[index].value, self.sampler) = (value, OnceLock::new());
        }
        if !self.settings.contains(&index) {
            self.settings.push(index);
        }
        Ok(self)
    }

    /// The parameters that have been set, as a compilation takes them.
    pub(crate) fn settings(&self) -> Vec<(String, String)> {
        self.settings
            .iter()
            .map(|&index| &self.params[index])
            .map(|param| (param.name.clone(), param.value.to_string()))
            .collect()
    }

    /// Renders its only output on the CPU. [`view`](Program::view) has the other choices.
    ///
    /// ```
    /// let image = texloom::Program::new("uv.x")?.render::<f32>(2, 1)?;
    /// assert_eq!(image.samples(), [0.25, 0.75]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn render<T: Sample>(&self, width: u32, height: u32) -> Result<Image<T>> {
        self.view().size(width, height).render()
    }

    /// Its only output at one value of `p`. A [`Sampler`] takes many points at once, and has the other choices.
    ///
    /// ```
    /// let program = texloom::Program::new("vec3(p, 1)")?;
    /// let [x, y, z] = program.sample([0.25, 7.0])?;
    /// assert_eq!([x, y, z], [0.25, 7.0, 1.0]);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn sample<T: Components>(&self, point: [f32; 2]) -> Result<T> {
        match self.sampler.get() {
            Some(sampler) => sampler.at(point),
            None => self.view().sampler().and_then(|made| self.sampler.get_or_init(|| made).at(point)),
        }
    }

    /// Starts to say what to render and how. It begins with the script's own `render` options.
    ///
    /// ```
    /// let program = texloom::Program::new("out albedo = teal; out height = fbm(p * 4)")?;
    /// let height = program.view().output("height").size(64, 64).seed(7).render::<u16>()?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn view(&self) -> View<'_> {
        View::new(self)
    }

    /// Fails if any of the diagnostics is an error.
    pub(crate) fn check(&self, found: impl IntoIterator<Item = lang::Diagnostic>) -> Result<Vec<Diagnostic>> {
        Diagnostic::check(&self.shared.sources, found)
    }
}

impl std::str::FromStr for Program {
    type Err = Error;

    fn from_str(source: &str) -> Result<Program> {
        Program::new(source)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Program");
        fields
            .field("name", &self.shared.recipe.script.name)
            .field("params", &self.params)
            .field("outputs", &self.outputs());
        fields.finish_non_exhaustive()
    }
}
