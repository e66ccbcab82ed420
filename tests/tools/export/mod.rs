//! Exported shaders, drawn by their hosts or judged by validators.

mod cases;
mod drawing;
mod validators;

use libtest_mimic::Trial;

use crate::tool::{CHROMIUM, NODE, Tool, trial};

const GLSLANG: Tool = Tool { programs: &["glslangValidator"], probe: &["--version"] };
const SPIRV_VAL: Tool = Tool { programs: &["spirv-val"], probe: &["--version"] };

pub fn trials() -> Vec<Trial> {
    // Debian's stable release has no Godot 4, so this runs only where it is asked for.
    let has_godot = std::env::var_os("TEXLOOM_GODOT").is_some();
    let godot = |renderer: &'static str| {
        trial(format!("export::godot_{renderer}"), &[], move || drawing::in_godot(renderer))
            .with_ignored_flag(!has_godot)
    };
    vec![
        trial("export::gallery_in_three", &[NODE, CHROMIUM], drawing::gallery_in_three),
        trial("export::features_in_each_web_host", &[NODE, CHROMIUM], drawing::features_in_each_web_host),
        trial("export::glsl_is_valid", &[GLSLANG], validators::glsl),
        trial("export::two_functions_share_a_file", &[GLSLANG], validators::two_functions_share_a_file),
        trial("export::hlsl_is_valid", &[GLSLANG], validators::hlsl),
        trial("export::spirv_is_valid", &[SPIRV_VAL], validators::spirv),
        godot("forward_plus"),
        godot("gl_compatibility"),
    ]
}
