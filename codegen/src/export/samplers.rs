//! The script's images, as samplers. Each gets a function that gives linear light with the bottom row at `v = 0`.

use std::path::Path;

use texloom_lang::graph::{Kind, Ty};
use texloom_lang::{Diagnostic, Edge, Interpolation, Program, Samples, Texture};

use super::shader::Shader;
use super::{Error, Target};
use crate::print::{Dialect, Sampling, Shape};

/// Shadertoy's.
const CHANNELS: usize = 4;

pub struct Sampler<'a> {
    /// Its file's name, until the shader gives it one.
    pub name: String,
    pub texture: &'a Texture,
    pub number: u32,
}

impl Sampler<'_> {
    /// Whether its file holds sRGB, which the host has to decode.
    pub fn is_srgb(&self) -> bool {
        !self.texture.is_data && !matches!(self.texture.bitmap.samples(), Samples::F32(_))
    }

    /// How to set it up. A path is a stranger's text, so only plain characters get into a comment.
    fn comment(&self, srgb: &str) -> String {
        let plain = |c: char| if c.is_ascii_alphanumeric() || "._-/ ".contains(c) { c } else { '?' };
        let Texture { path, wrap, filter, .. } = self.texture;
        let settings = format!("{wrap:?}, {filter:?}").to_lowercase();
        format!(
            "{}: {}, {settings}, with mipmaps",
            path.replace(|c| plain(c) != c, "?"),
            if self.is_srgb() { srgb } else { "as it is" }
        )
    }
}

/// The images that these outputs read.
pub fn samplers<'a>(program: &'a Program, chosen: &[usize], target: Target) -> Result<Vec<Sampler<'a>>, Error> {
    let mut samplers: Vec<Sampler> = Vec::new();
    for output in chosen.iter().map(|&index| &program.outputs[index]) {
        for id in program.graph.schedule(&output.channels) {
            let Kind::Lookup { texture: number, .. } = program.graph[id].kind else { continue };
            let (texture, span) = (&program.textures[number as usize], program.graph.origin(id).unwrap_or(output.span));
            if samplers.iter().any(|known| known.number == number) {
                continue;
            } else if texture.filter == Interpolation::Cubic {
                let error = Diagnostic::error(span, "a sampler has no cubic filter");
                return Err(error.help("use `filter: \"linear\"`, or render the script instead").into());
            } else if target == Target::Shadertoy && samplers.len() == CHANNELS {
                return Err(Diagnostic::error(span, format!("Shadertoy has only {CHANNELS} channels"))
                    .label("one too many")
                    .into());
            }
            let stem = Path::new(&texture.path).file_stem().unwrap_or_default().to_string_lossy();
            let name = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_") + "_image";
            samplers.push(Sampler { name, texture, number });
        }
    }
    Ok(samplers)
}

/// Names each sampler, prints its function, and returns the declarations.
pub fn declare(shader: &mut Shader) -> String {
    let mut declarations = String::new();
    for index in 0..shader.samplers.len() {
        let wanted = shader.samplers[index].name.clone();
        let name = shader.printer.names.global(&wanted);
        let state = if shader.printer.dialect == Dialect::Wgsl {
            shader.printer.names.global(&format!("{wanted}_sampler"))
        } else {
            String::new()
        };
        let is_srgb = shader.samplers[index].is_srgb();
        let decode =
            (is_srgb && matches!(shader.target, Target::Shadertoy | Target::Godot)).then(|| shader.transfer(false));
        let sampler = &shader.samplers[index];
        let read = |texture: &str, place: &str| {
            format!("textureGrad({texture}, {place}, vec2(change.x, 0.0), vec2(0.0, change.y))")
        };
        let decoded = decode.map(|decode| format!("vec4({decode}(texel.rgb), texel.a)"));
        let (declaration, lines) = match shader.target {
            Target::Glsl | Target::Three => (
                format!(
                    "uniform highp sampler2D {name}; // {}, bottom row first\n",
                    sampler.comment("in an sRGB format")
                ),
                format!("return {};", read(&name, "uv")),
            ),
            Target::Shadertoy => (
                format!("// iChannel{index} is {}\n", sampler.comment("as it is")),
                format!(
                    "vec4 texel = {};\nreturn {};",
                    read(&format!("iChannel{index}"), "uv"),
                    decoded.unwrap_or("texel".into())
                ),
            ),
            Target::Godot => {
                let place = if sampler.texture.wrap == Edge::Mirror {
                    "abs(mod(vec2(uv.x + 1.0, uv.y), 2.0) - 1.0)"
                } else {
                    "vec2(uv.x, 1.0 - uv.y)"
                };
                let value = decoded.map_or("texel".into(), |decoded| format!("output_is_srgb ? {decoded} : texel"));
                (godot_uniform(sampler, &name), format!("vec4 texel = {};\nreturn {value};", read(&name, place)))
            }
            Target::Wgsl | Target::Hlsl | Target::Msl | Target::Spirv => (
                format!(
                    "// {}\n@group(0) @binding({}) var {name}: texture_2d<f32>;\n@group(0) @binding({}) var {state}: sampler;\n",
                    sampler.comment("in an sRGB format"),
                    2 * index + 1,
                    2 * index + 2
                ),
                format!(
                    "let place = vec2f(uv.x, 1.0 - uv.y);\n\
                     return textureSampleGrad({name}, {state}, place, vec2f(change.x, 0.0), vec2f(0.0, change.y));"
                ),
            ),
        };
        let mut params = vec![("uv", Shape::floats(2)), ("change", Shape::floats(2))];
        params
            .extend((shader.target == Target::Godot && is_srgb).then_some(("output_is_srgb", Shape::scalar(Ty::Bool))));
        let function = shader.printer.utility(&format!("sample_{name}"), &params, Shape::floats(4), &lines);
        shader.printer.samplers.insert(sampler.number, Sampling { function, last_argument: None });
        shader.samplers[index].name = name;
        declarations += &declaration;
    }
    declarations
}

/// The value of its uniform in three.js, and what that imports.
pub fn in_three(sampler: &Sampler) -> (String, [&'static str; 3]) {
    let space = if sampler.is_srgb() { "SRGBColorSpace" } else { "NoColorSpace" };
    let wrap = match sampler.texture.wrap {
        Edge::Repeat => "RepeatWrapping",
        Edge::Clamp => "ClampToEdgeWrapping",
        Edge::Mirror => "MirroredRepeatWrapping",
    };
    let filter = if sampler.texture.filter == Interpolation::Nearest { "NearestFilter" } else { "LinearFilter" };
    let settings = format!("colorSpace: {space}, wrapS: {wrap}, wrapT: {wrap}, magFilter: {filter}");
    (format!("Object.assign({}, {{ {settings} }})", sampler.name), [space, wrap, filter])
}

fn godot_uniform(sampler: &Sampler, name: &str) -> String {
    let color = if sampler.is_srgb() { "source_color, " } else { "" };
    let repeat = if sampler.texture.wrap == Edge::Repeat { "enable" } else { "disable" };
    let filter = if sampler.texture.filter == Interpolation::Nearest { "nearest" } else { "linear" };
    format!(
        "uniform sampler2D {name} : {color}repeat_{repeat}, filter_{filter}_mipmap; // {}\n",
        sampler.comment("sRGB")
    )
}
