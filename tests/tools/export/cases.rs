//! The scripts to export, and the pictures that their shaders must draw.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::folder::Folder;

#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    pub script: String,
    /// For both `export` and `render`.
    pub options: String,
    /// For `export` alone.
    pub exporting: &'static str,
    /// Uniforms to set in the host, which `render` gets as `--set`.
    pub changed: &'static [(&'static str, f32)],
    /// Those that only plain GLSL has no default for.
    pub defaults: &'static [(&'static str, &'static [f32])],
    /// The name of its sampler.
    pub image: Option<&'static str>,
}

/// The file that cases read as an image.
pub const IMAGE: &str = "photo.png";

/// Words of GLSL, WGSL, Godot and three.js, and names that those languages cannot spell.
const AWKWARD: &str = "
    param filter = 0.5
    param luminance = 0.25
    param UV = 2
    param position = 0.1
    param b = 0.2
    param whole = 0.3
    param result = 0.4
    fn main(sample, gl_Position) = sample * sample + gl_Position * sin(sample) - 0.25
    fn fragment(größe, __x) = {flat: größe * __x + größe, struct: cos(größe - __x) * __x}
    input = p.x * filter
    texture = main(input, p.y) + main(p.y, luminance)
    safe_div = fragment(texture, UV)
    fragColor = safe_div.flat / UV + safe_div.struct * 0.1
    value = position * b - whole * result
    for loop in 0..3 { value += fragColor * loop / 3 }
    Outputs = abs(value)
    out half = saturate(Outputs)
    out mat2 = Outputs * Outputs";

/// Every operation that needs a helper, past the edge of its domain.
const ARITHMETIC: &str = "
    q = floor(p * 8) - 4
    bits = (uint(q.x) << uint(q.y + 36)) / uint(q.y) % uint(q.x + 1)
    a = 0
    b = 1
    for i in 0..5 { old = a; a = b; b = old + b * (i == 2 ? 0.1 : p.x) }
    fract(0.31 + 0.1 * vec3(
        q.x / q.y + q.x % q.y + pow(q.x, q.y / 2) / 8,
        atan2(q.x, q.y) + log2(q.x) + sqrt(q.y) + float(bits & 7),
        a - b + round(q.x / 2) + smoothstep(q.x, q.y, 0.5),
    ))";

const PARAMETERS: &str = "
    param scale = 3 in 1..12
    param tint = #a8583c
    param offset = vec2(0.3, 0.1)
    param flipped = true
    param octaves = 4
    n = fbm(p * scale + offset + time, octaves) * mix(0.5, 1, uv.y * phase)
    stone = ramp(flipped ? 1 - n : n, tint, base)";

const SOLID: &str = "
    fn stone(q: vec3, scale = 4) = ramp(fbm(q * scale, 9) * smoothstep(0, 0.03, voronoi(q * 3).edge), vein, base)
    stone(vec3(p, 0.25))";

/// Nothing but the export makes this disc repeat.
const FAR_TILE: &str = "fill(circle(p - middle, 0.3)) * fbm(p * 4, 2)";

fn case(name: &str, script: &str, options: &str) -> Case {
    Case { name: name.into(), script: script.into(), options: options.into(), ..Case::default() }
}

/// One for each thing that an export has to get right.
pub fn features() -> Vec<Case> {
    let defaults: &[(&str, &[f32])] =
        &[("scale", &[3.0]), ("tint", &[0.391573, 0.097587, 0.045186]), ("offset", &[0.3, 0.1]), ("flipped", &[1.0])];
    let image = |name: &str, script: &str| Case { image: Some("photo_image"), ..case(name, script, "") };
    vec![
        case("marble", "marble = ramp(warp(fbm(p*3, 6)), vein, base)", "--seed 4000000000"),
        Case { defaults, changed: &[("scale", 5.0)], ..case("parameters", PARAMETERS, "--time 1.25 --duration 2") },
        Case {
            defaults: &[
                ("filter_", &[0.5]),
                ("luminance_", &[0.25]),
                ("UV_", &[2.0]),
                ("position", &[0.1]),
                ("b", &[0.2]),
                ("whole", &[0.3]),
                ("result", &[0.4]),
            ],
            ..case("awkward", AWKWARD, "")
        },
        case("arithmetic", ARITHMETIC, ""),
        case("last_bits", "hash(hash(floor(p * 8))) / 2 + (p.x * 1e-20) * 1e18", ""),
        case("tiled", "fbm(p * 2.6, 3, noise: simplex) * worley(p * 4.3) + 0.1 * abs(sin(p.x * 20))", "--tile"),
        Case { exporting: "--region 3,-2,4.5,-1", ..case("far_tile", FAR_TILE, "--tile") },
        Case {
            defaults: &[("scale", &[3.0])],
            changed: &[("scale", 4.4)],
            ..case("tiled_parameter", "param scale = 3\nfbm(p * scale, 3) * rotate(perlin(p * scale), 0.5)", "--tile")
        },
        case("looped", "fbm(vec3(p * 3, time), 2)", "--loop --duration 3 --time 4"),
        case("window", "out a = p.x\nout b = fill(circle(p - 0.3, 0.1))", "--only b --region 0.1,0.2,0.55,0.5"),
        case("translucent", "color(#ff8000 * p.y, uv.x)", ""),
        image("image", "image(\"photo.png\") * (1 - 0.5 * p.y)"),
        image("image_as_data", "image(\"photo.png\", data: true, wrap: \"mirror\") @ (p + vec2(0.75, 0.5))"),
    ]
}

/// Functions, which only a material can draw by itself.
pub fn functions() -> Vec<Case> {
    let plane = "fn stone(q, depth = 0.02) = relief(fbm(q * 4), depth) / 2\nstone(p)";
    [("solid", SOLID), ("plane", plane)]
        .map(|(name, script)| Case { exporting: "--fn stone", ..case(name, script, "") })
        .into()
}

fn examples(folder: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension() == Some("tex".as_ref()));
    paths.sort();
    paths
}

/// One with the examples in it, since some use others.
pub fn folder() -> Folder {
    let folder = Folder::with(&[]);
    for path in examples("examples") {
        folder.write(path.file_name().unwrap().to_str().unwrap(), &std::fs::read(&path).unwrap());
    }
    folder
}

/// Each example, with the outputs that need no filter. One whose every output does is left out.
pub fn gallery() -> Vec<Case> {
    static CASES: OnceLock<Vec<Case>> = OnceLock::new();
    let find = || {
        let (folder, paths) = (folder(), [examples("examples"), examples("examples/techniques")].concat());
        let exportable = |(index, path): (usize, &PathBuf)| {
            let script = std::fs::read_to_string(path).unwrap();
            folder.write("s.tex", script.as_bytes());
            let run = folder.run("export s.tex --to glsl --message-format json");
            let options = match run.stderr.split_once("exported with `") {
                _ if run.status == Some(0) => "",
                Some((_, advice)) => advice.split('`').next().unwrap(),
                None if run.stderr.contains("a filter cannot be exported") => return None,
                None => panic!("{}", run.stderr),
            };
            Some(case(&format!("{}_{index}", path.file_stem().unwrap().display()), &script, options))
        };
        let cases: Vec<Case> = paths.iter().enumerate().filter_map(exportable).collect();
        assert!(cases.len() * 4 > paths.len() * 3, "only {} of {} examples can be exported", cases.len(), paths.len());
        cases
    };
    CASES.get_or_init(find).clone()
}

impl Case {
    /// Exports it into `folder`, and returns the file's name.
    pub fn export(&self, folder: &Folder, target: &str, size: [usize; 2], extension: &str) -> String {
        let (Case { name, options, exporting, .. }, [width, height]) = (self, size);
        folder.write(&format!("{name}.tex"), self.script.as_bytes());
        if self.image.is_some() {
            folder.run(&format!("render -e rgb(uv,fbm(p*3)) --size {width}x{height} -o {IMAGE}")).quietly();
        }
        let file = format!("{name}_{target}.{extension}");
        let run = folder
            .run(&format!("export {name}.tex --to {target} --size {width}x{height} {options} {exporting} -o {file}"));
        assert_eq!(run.status, Some(0), "{name} as {target}: {}", run.stderr);
        file
    }
}
