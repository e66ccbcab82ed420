//! Khronos's own compiler and validator.

use super::cases::{self, Case};
use super::{GLSLANG, SPIRV_VAL};
use crate::folder::Folder;
use crate::tool::succeed;

const SIZE: [usize; 2] = [64, 64];

fn export(folder: &Folder, cases: Vec<Case>, target: &str, extension: &str) -> Vec<String> {
    cases.iter().map(|case| case.export(folder, target, SIZE, extension)).collect()
}

/// The features, and every third example from the one at `first`.
fn with_examples(first: usize) -> Vec<Case> {
    cases::features().into_iter().chain(cases::gallery().into_iter().skip(first).step_by(3)).collect()
}

pub fn glsl() {
    let folder = cases::folder();
    let files = export(&folder, with_examples(0), "glsl", "frag");
    succeed(GLSLANG.command().args(files).current_dir(folder.path("")));
}

pub fn two_functions_share_a_file() {
    let folder = Folder::with(&[
        ("a.tex", "param scale = 3\nfn stone(q) = ramp(warp(fbm(q * scale + time)), vein, base)"),
        (
            "b.tex",
            "param scale = 5\nfn stone(q: vec3, rough: bool) = {h: fbm(q * scale + time), id: rough ? hash(q) : 0}",
        ),
    ]);
    let both = |target: &str| {
        ["a", "b"]
            .map(|it| folder.run(&format!("export {it}.tex --to {target} --fn stone --prefix {it}_")).quietly())
            .concat()
    };
    let shader = format!(
        "#version 300 es\nprecision highp float;\n{}out vec4 color;\n\
         void main() {{ color = a_stone(gl_FragCoord.xy) * b_stone(gl_FragCoord.xyz, true).h; }}",
        both("glsl")
    );
    folder.write("both.frag", shader.as_bytes());
    succeed(GLSLANG.command().arg(folder.path("both.frag")));
    let entry =
        "@fragment fn main(@location(0) q: vec3f) -> @location(0) vec4f { return a_stone(q.xy) * b_stone(q, true).h; }";
    texloom::codegen::wgsl::validate(&(both("wgsl") + entry)).map_err(|error| error.detail).unwrap();
}

pub fn hlsl() {
    let folder = cases::folder();
    for file in export(&folder, cases::features(), "hlsl", "hlsl") {
        let text = String::from_utf8(folder.read(&file)).unwrap();
        let fragment = text.split([' ', '(']).find(|word| word.starts_with("fragment_")).unwrap();
        for (stage, entry) in [("vert", "vertex"), ("frag", fragment)] {
            let arguments = ["-D", "-V", "-Od", "-S", stage, "-e", entry, "-o", "compiled.spv", &file];
            let said = succeed(GLSLANG.command().args(arguments).current_dir(folder.path("")));
            assert!(!said.contains("Entry point not found"), "{said}");
        }
    }
}

pub fn spirv() {
    let folder = cases::folder();
    for file in export(&folder, with_examples(1), "spirv", "spv") {
        succeed(SPIRV_VAL.command().args(["--target-env", "vulkan1.0"]).arg(folder.path(&file)));
    }
}
