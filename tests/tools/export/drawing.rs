//! Has a host draw shaders, and compares its pixels with those of `texloom render`.

use std::process::Command;

use serde_json::{Map, Value, json};

use super::cases::{self, Case, IMAGE};
use crate::folder::Folder;
use crate::tool::{NODE, succeed};

/// Software drivers are slow, so the pictures are small.
const SQUARE: [usize; 2] = [64, 64];
const WIDE: [usize; 2] = [96, 64];

/// In levels of eight bits.
const TOLERANCE: u8 = 2;

/// Godot takes seconds to build a shader, so it draws one example in this many.
const GODOT_STRIDE: usize = 6;

struct Job {
    case: Case,
    host: &'static str,
    size: [usize; 2],
}

pub fn gallery_in_three() {
    in_chromium(cases::gallery().into_iter().map(|case| Job { case, host: "three", size: SQUARE }).collect());
}

pub fn features_in_each_web_host() {
    let in_host = |host| cases::features().into_iter().map(move |case| Job { case, host, size: WIDE });
    let functions = cases::functions().into_iter().map(|case| Job { case, host: "three", size: SQUARE });
    in_chromium(["three", "glsl", "shadertoy"].into_iter().flat_map(in_host).chain(functions).collect());
}

fn in_chromium(jobs: Vec<Job>) {
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/export/draw.js");
    draw(jobs, |level| level, |folder| succeed(NODE.command().arg(driver).arg(folder.path(""))));
}

/// `TEXLOOM_GODOT` is Godot 4's program. It needs a display.
pub fn in_godot(renderer: &str) {
    // Its clock cannot be stopped, and it blends what is translucent.
    let is_still = |case: &Case| !["time", "phase", "color("].iter().any(|word| case.script.contains(word));
    let features = cases::features().into_iter().map(|mut case| {
        case.script = case.script.replace(" + time", "").replace(" * phase", "");
        Job { case, host: "godot", size: WIDE }
    });
    let gallery =
        cases::gallery().into_iter().step_by(GODOT_STRIDE).map(|case| Job { case, host: "godot", size: SQUARE });
    let shown = if renderer == "gl_compatibility" { in_compatibility } else { |level| level };
    draw(features.chain(gallery).filter(|job| is_still(&job.case)).collect(), shown, |folder| {
        folder.write("project.godot", b"");
        folder.write("draw.gd", include_bytes!("draw.gd"));
        let mut godot = Command::new(std::env::var_os("TEXLOOM_GODOT").unwrap());
        godot.args(["--audio-driver", "Dummy", "--rendering-method", renderer, "--script", "draw.gd"]);
        succeed(godot.current_dir(folder.path("")))
    });
}

/// That renderer decodes every albedo by a cubic, which moves the darkest levels by up to 7.
fn in_compatibility(level: u8) -> u8 {
    let x = f32::from(level) / 255.0;
    let linear = x * (x * (x * 0.305_306 + 0.682_171) + 0.012_523);
    ((1.055 * linear.powf(1.0 / 2.4) - 0.055) * 255.0).round() as u8
}

/// `shown` is what the host makes of a level of any picture.
fn draw(jobs: Vec<Job>, shown: fn(u8) -> u8, host: impl Fn(&Folder) -> String) {
    let folder = cases::folder();
    let listed: Vec<Value> = jobs.iter().map(|job| job.export(&folder)).collect();
    folder.write("jobs.json", &serde_json::to_vec(&listed).unwrap());
    print!("{}", host(&folder));

    let mut faults = Vec::new();
    for (job, listing) in jobs.iter().zip(&listed) {
        let file = listing["file"].as_str().unwrap();
        let differences = job.differences(&folder, shown, &folder.read(&format!("{file}.rgba")));
        let apart = differences.iter().filter(|&&difference| difference > TOLERANCE).count();
        println!("{file}: {apart} pixels apart, by at most {}", differences.iter().max().unwrap());
        // As between the engines, a pixel that lies on a threshold may fall on either side.
        if apart > differences.len().div_ceil(1000) {
            faults.push(format!("{file}: {apart} of {} pixels differ", differences.len()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

impl Job {
    /// Writes its shader, and returns what the host needs to know.
    fn export(&self, folder: &Folder) -> Value {
        let Job { case, host, size } = self;
        let extension = match *host {
            "three" => "js",
            "godot" => "gdshader",
            _ => "glsl",
        };
        let mut uniforms = Map::new();
        let mut set = |name: &str, values: &[f32]| drop(uniforms.insert(name.into(), json!(values)));
        let [width, height] = size.map(|side| side as f32);
        let time = case
            .options
            .split_once("--time ")
            .map_or(0.0, |(_, rest)| rest.split(' ').next().unwrap().parse().unwrap());
        match *host {
            "glsl" => {
                [("resolution", &[width, height][..]), ("time", &[time])]
                    .iter()
                    .chain(case.defaults)
                    .for_each(|it| set(it.0, it.1));
            }
            "shadertoy" => set("iResolution", &[width, height, 1.0]),
            _ => {}
        }
        self.changed().iter().for_each(|(name, value)| set(name, &[*value]));
        let sampler =
            case.image.map(|name| (if *host == "shadertoy" { "iChannel0" } else { name }.into(), json!(IMAGE)));
        let (file, images) = (case.export(folder, host, *size, extension), Map::from_iter(sampler));
        let is_data = case.script.contains("data: true");
        json!({ "file": file, "host": host, "size": size, "uniforms": uniforms, "images": images, "isData": is_data })
    }

    /// Shadertoy has no uniforms of its own.
    fn changed(&self) -> &[(&str, f32)] {
        if self.host == "shadertoy" { &[] } else { self.case.changed }
    }

    /// For each pixel, the greatest difference in a channel.
    fn differences(&self, folder: &Folder, shown: fn(u8) -> u8, drawn: &[u8]) -> Vec<u8> {
        let (Case { name, options, .. }, [width, height]) = (&self.case, self.size);
        let settings: String = self.changed().iter().map(|(name, value)| format!(" --set {name}={value}")).collect();
        let arguments =
            format!("{name}.tex --size {width}x{height} {options}{settings} --aa 1 --dither=false --depth 8");
        let run = folder.run(&format!("render {arguments} -o {name}_{{name}}.png"));
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        let rendered = folder.png(String::from_utf8(run.stdout).unwrap().lines().next().unwrap());

        let channels = rendered.samples.len() / (width * height);
        let difference = |(rendered, drawn): (&[u8], &[u8])| {
            let expected =
                |channel: usize| if channel == 3 && channels < 4 { 255 } else { rendered[channel % channels] };
            (0..4).map(|channel| shown(expected(channel)).abs_diff(drawn[channel])).max().unwrap()
        };
        assert_eq!(drawn.len(), width * height * 4);
        let rows = rendered.samples.chunks(width * channels).zip(drawn.chunks(width * 4).rev());
        rows.flat_map(|(rendered, drawn)| rendered.chunks(channels).zip(drawn.chunks(4)).map(difference)).collect()
    }
}
