//! Shaders for other programs: a whole one for a host, or one function to paste into a shader.

mod bind;
mod glsl;
mod godot;
mod samplers;
mod shader;
mod three;
mod translate;
mod uniforms;
mod wgsl;

use std::fmt;
use std::str::FromStr;

use texloom_lang::graph::Kind;
use texloom_lang::{Canvas, Diagnostic, Outlining, Output, Program};

use crate::print::Dialect;
use crate::wgsl::InvalidShader;
use shader::Shader;

/// A shader language, or a program that takes shaders in a form of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// WGSL, with a vertex and a fragment entry point.
    #[default]
    Wgsl,
    /// A GLSL ES 3.00 fragment shader.
    Glsl,
    /// An ES module that makes a three.js `ShaderMaterial`.
    Three,
    /// An image shader for Shadertoy.
    Shadertoy,
    /// A spatial shader for Godot 4.
    Godot,
    /// HLSL, for shader model 5.
    Hlsl,
    /// The Metal Shading Language.
    Msl,
    /// A SPIR-V module for Vulkan. It alone is not text.
    Spirv,
}

impl Target {
    /// Each target, and its name.
    pub const ALL: [(&str, Target); 8] = [
        ("wgsl", Target::Wgsl),
        ("glsl", Target::Glsl),
        ("three", Target::Three),
        ("shadertoy", Target::Shadertoy),
        ("godot", Target::Godot),
        ("hlsl", Target::Hlsl),
        ("msl", Target::Msl),
        ("spirv", Target::Spirv),
    ];

    /// What to ask of the compilation, to export the script or one `function` of it.
    pub fn outlining(self, function: Option<&str>) -> Outlining {
        // A colour picker has no alpha, but a uniform buffer has room for it anyway.
        let opaque_colors = self.dialect() != Dialect::Wgsl || function.is_some();
        Outlining { function: function.map(String::from), opaque_colors }
    }

    fn dialect(self) -> Dialect {
        match self {
            Target::Wgsl | Target::Hlsl | Target::Msl | Target::Spirv => Dialect::Wgsl,
            Target::Glsl | Target::Three | Target::Shadertoy => Dialect::Glsl,
            Target::Godot => Dialect::Godot,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Target::ALL.iter().find(|(_, target)| target == self).map_or("", |(name, _)| name))
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Target, String> {
        let found = Target::ALL.iter().find(|(known, _)| *known == name).map(|(_, target)| *target);
        found.ok_or_else(|| format!("the targets are {}", Target::ALL.map(|(name, _)| name).join(", ")))
    }
}

/// What to export a program as.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The language or the host.
    pub target: Target,
    /// Goes before every global name, so that two exports can share a file.
    pub prefix: String,
    /// The outputs to keep, in this order. If it is empty, they all are.
    pub only: Vec<String>,
}

/// Why there is no shader.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A place in the script cannot be a shader.
    #[error("{}", .0.message)]
    Script(Box<Diagnostic>),
    /// The options do not fit each other, or the script.
    #[error("{0}")]
    Options(String),
    /// A fault in texloom.
    #[error(transparent)]
    Invalid(#[from] InvalidShader),
}

impl From<Diagnostic> for Error {
    fn from(error: Diagnostic) -> Error {
        Error::Script(Box::new(error))
    }
}

/// The shader for a program that was compiled with [`Target::outlining`]. `canvas` gives its defaults.
pub fn export(program: &Program, canvas: &Canvas, options: &Options) -> Result<Vec<u8>, Error> {
    let outline = program.outline.as_deref();
    let outline = outline.ok_or_else(|| Error::Options("the script was not compiled for export".into()))?;
    check_prefix(&options.prefix)?;
    if outline.function.is_some() && options.target == Target::Spirv {
        return Err(Error::Options("SPIR-V is not text, so a function cannot be pasted into it".into()));
    }
    let chosen = chosen_outputs(program, &options.only)?;
    chosen.iter().try_for_each(|&index| refuse_filters(program, &program.outputs[index]))?;

    let mut shader = Shader::new(program, outline, canvas, options, &chosen);
    shader.samplers = samplers::samplers(program, &chosen, options.target)?;
    let text = match options.target {
        Target::Three => three::module(shader)?,
        _ if outline.function.is_some() => shader.pasted(),
        Target::Glsl => glsl::fragment_shader(shader),
        Target::Shadertoy => glsl::shadertoy(shader),
        Target::Godot => godot::spatial_shader(shader),
        Target::Wgsl | Target::Hlsl | Target::Msl | Target::Spirv => wgsl::module(shader),
    };
    Ok(if options.target.dialect() == Dialect::Wgsl {
        translate::from_wgsl(text, options.target)?
    } else {
        text.into()
    })
}

fn check_prefix(prefix: &str) -> Result<(), Error> {
    const LONGEST: usize = 32;
    let is_word = prefix.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && prefix.len() <= LONGEST;
    if prefix.is_empty() || (is_word && prefix.starts_with(|c: char| c.is_ascii_alphabetic())) {
        return Ok(());
    }
    Err(Error::Options(format!("a prefix is a letter, then letters, digits and `_`, and at most {LONGEST} in all")))
}

fn chosen_outputs(program: &Program, only: &[String]) -> Result<Vec<usize>, Error> {
    let names = || program.outputs.iter().map(|output| output.name.as_str());
    let mut chosen = Vec::new();
    for name in only {
        let index = names().position(|known| known == name).ok_or_else(|| {
            Error::Options(format!(
                "there is no output `{name}`; the outputs are {}",
                names().collect::<Vec<_>>().join(", ")
            ))
        })?;
        chosen.extend(Some(index).filter(|index| !chosen.contains(index)));
    }
    Ok(if only.is_empty() { (0..program.outputs.len()).collect() } else { chosen })
}

fn refuse_filters(program: &Program, output: &Output) -> Result<(), Error> {
    let graph = &program.graph;
    let filter_of =
        |output: &Output| graph.schedule(&output.channels).into_iter().find(|&id| graph[id].kind == Kind::Sample);
    let Some(filter) = filter_of(output) else { return Ok(()) };
    let plain: Vec<String> = program
        .outputs
        .iter()
        .filter(|other| filter_of(other).is_none())
        .map(|other| format!("--only {}", other.name))
        .collect();
    let span = graph.origin(filter).unwrap_or(output.span);
    let error = Diagnostic::error(span, "a filter cannot be exported: it needs a pass of its own")
        .label(format!("`{}` uses this filter", output.name))
        .help("render the script instead, and sample the image in your shader");
    Err(if plain.is_empty() {
        error
    } else {
        error.note(format!("the rest can be exported with `{}`", plain.join(" ")))
    }
    .into())
}
