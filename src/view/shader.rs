//! Exports a view as a shader for another program.

use std::fmt;

use texloom_codegen::export;
use texloom_lang::{self as lang, Canvas, Grid, Options};
use texloom_render::{Binding, Depth, Plan, Target};

use super::View;
use crate::{Diagnostic, Error, Result, ShaderTarget};

/// The options that only a shader has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ShaderOptions<'a> {
    function: Option<&'a str>,
    prefix: &'a str,
}

/// An exported shader, from [`View::shader`].
///
/// ```
/// let program = texloom::Program::new("fbm(p * 4)")?;
/// let shader = program.view().shader(texloom::ShaderTarget::Glsl)?;
/// assert!(shader.as_bytes().starts_with(b"#version 300 es"));
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone)]
pub struct Shader {
    target: ShaderTarget,
    bytes: Vec<u8>,
    warnings: Vec<Diagnostic>,
}

impl<'a> View<'a> {
    /// Exports the chosen output, or else all of them, as `texloom export` does. The parameters become
    /// uniforms, with their present values for defaults.
    ///
    /// ```
    /// let wgsl = texloom::Program::new("fbm(p * 4)")?.view().shader(texloom::ShaderTarget::Wgsl)?;
    /// assert!(wgsl.as_str().unwrap().contains("@fragment"));
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn shader(&self, target: ShaderTarget) -> Result<Shader> {
        let (canvas, recipe) = (self.canvas()?, &self.program.shared.recipe);
        let only = self.output.map(|name| self.chosen().map(|_| name.into())).into_iter().collect::<Result<_>>()?;
        let options = export::Options { target, prefix: self.shader.prefix.into(), only };
        let outlining = Some(target.outlining(self.shader.function));
        let compiled =
            recipe.compile(&Options { settings: self.program.settings(), outlining, ..recipe.options.clone() });
        let sources = compiled.sources.into();
        let warnings = Diagnostic::check(&sources, compiled.diagnostics)?;
        let program = compiled.program.ok_or(Error::Script(warnings))?;
        let bytes = export::export(&program, &canvas, &options).map_err(|error| match error {
            export::Error::Script(error) => Error::Script(vec![Diagnostic::new(&sources, *error)]),
            other => Error::Argument(other.to_string()),
        })?;
        let warnings = Diagnostic::check(&sources, check_shader(&program, canvas, &options.only))?;
        Ok(Shader { target, bytes, warnings })
    }

    /// Makes a [shader](View::shader) of one function alone, to paste into another.
    ///
    /// ```
    /// let program = texloom::Program::new("fn grime(q) = fbm(q * 6)\ngrime(p)")?;
    /// let wgsl = program.view().function("grime").shader(texloom::ShaderTarget::Wgsl)?;
    /// assert!(wgsl.as_str().is_some_and(|text| text.contains("fn grime(") && !text.contains("@fragment")));
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn function(mut self, name: &'a str) -> View<'a> {
        self.shader.function = Some(name);
        self
    }

    /// Goes before every global name in a [shader](View::shader), so that two can share a file.
    ///
    /// ```
    /// let program = texloom::Program::new("fn grime(q) = fbm(q * 6)\ngrime(p)")?;
    /// let glsl = program.view().function("grime").prefix("wall_").shader(texloom::ShaderTarget::Glsl)?;
    /// assert!(glsl.as_str().unwrap().contains("wall_grime("));
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn prefix(mut self, prefix: &'a str) -> View<'a> {
        self.shader.prefix = prefix;
        self
    }
}

/// What is wrong with a shader of the outputs named, or else of all. It has the seams that a render would have.
pub fn check_shader(program: &lang::Program, canvas: Canvas, only: &[String]) -> Vec<lang::Diagnostic> {
    let chosen = (0..program.outputs.len()).filter(|&it| only.is_empty() || only.contains(&program.outputs[it].name));
    let targets: Vec<Target> = chosen.map(|output| Target { output, depth: Depth::U8 }).collect();
    let mut found = Vec::new();
    if program.wrap.closes_any() {
        found = Plan::new(program, Canvas { aa: 1, ..canvas }, &targets, Binding::Parameters).diagnostics().to_vec();
    }
    if let Some(first) = targets.first().filter(|_| canvas.aa > 1 || canvas.dither || canvas.grid != Grid::Centers) {
        let warning =
            lang::Diagnostic::warning(program.outputs[first.output].span, "a shader leaves sampling to its host");
        found.push(warning.label("so `aa`, `dither` and `--grid` are left out"));
    }
    found
}

impl Shader {
    /// Its source. SPIR-V has none.
    ///
    /// ```
    /// let toy = texloom::Program::new("fbm(p * 4)")?.view().shader(texloom::ShaderTarget::Shadertoy)?;
    /// assert!(toy.as_str().unwrap().contains("mainImage"));
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn as_str(&self) -> Option<&str> {
        str::from_utf8(&self.bytes).ok().filter(|_| self.target != ShaderTarget::Spirv)
    }

    /// The bytes of its file.
    ///
    /// ```
    /// let spirv = texloom::Program::new("fbm(p * 4)")?.view().shader(texloom::ShaderTarget::Spirv)?;
    /// assert_eq!(spirv.as_bytes()[..4], 0x0723_0203u32.to_le_bytes());
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What the export had to say, such as that it left an option out.
    ///
    /// ```
    /// let shader = texloom::Program::new("fbm(p * 4)")?.view().aa(2).shader(texloom::ShaderTarget::Wgsl)?;
    /// assert_eq!(shader.warnings().len(), 1);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Shader({}, {} bytes)", self.target, self.bytes.len())
    }
}
