//! Each file format and preset, read back by Pillow, OpenEXR's tools, ktx-parse and Khronos's glTF validator.
//!
//! The tests are the `test_` functions of the Python files here. Each runs in an empty folder.

use libtest_mimic::Trial;

use crate::folder::Folder;
use crate::tool::{PYTHON, Tool, succeed, trial};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tools/formats");
const OPENEXR: Tool = Tool { programs: &["exrinfo"], probe: &["--help"] };
const READERS: Tool = Tool { programs: &["node"], probe: &[concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/read.js")] };

const MODULES: [(&str, &str, &[Tool]); 5] = [
    ("pictures", include_str!("pictures.py"), &[PYTHON]),
    ("animations", include_str!("animations.py"), &[PYTHON]),
    ("floats", include_str!("floats.py"), &[PYTHON, OPENEXR]),
    ("textures", include_str!("textures.py"), &[PYTHON, READERS]),
    ("presets", include_str!("presets.py"), &[PYTHON, OPENEXR, READERS]),
];

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for (module, text, tools) in MODULES {
        for name in text.lines().filter_map(|line| line.strip_prefix("def test_")?.strip_suffix("():")) {
            trials.push(trial(format!("formats::{module}::{name}"), tools, move || {
                let (folder, mut python) = (Folder::with(&[]), PYTHON.command());
                python
                    .args(["-B", "-c", &format!("import {module}; {module}.test_{name}()")])
                    .current_dir(folder.path(""));
                succeed(
                    python
                        .env("PYTHONPATH", HERE)
                        .env("TEXLOOM", env!("CARGO_BIN_EXE_texloom"))
                        .env_remove("PYTHONOPTIMIZE"),
                );
            }));
        }
    }
    trials
}
