//! Whole processes that write files: each format, presets, animations, and the size of a PNG beside zlib's.

use std::fs::{self, File};
use std::io::BufReader;

use crate::bench::Bench;
use crate::table::{self, milliseconds, ratio};
use crate::workloads::MARBLE;

const MOVING: &str = "ramp(fbm(vec3(p * 4, time), 4), #102040, #80c0ff)";
const MATERIAL: &str = "b = bricks(p * vec2(4, 8))
    h = smoothstep(0.002, 0.01, b.edge) * (0.9 + 0.1 * fbm(p * 40, 4, seed: b.id))
    out albedo = mix(#8c8578, ramp(b.id, #7a3b2a, #a8583c), h) * (0.8 + 0.2 * fbm(p * 6))
    out height = h; out normal = normal_map(h, 0.01); out roughness = 0.5 + 0.4 * fbm(p * 12); out ao = 0.5 + h / 2";

const PICTURES: [(&str, &str); 6] = [
    ("smooth", "ramp(fbm(p*8, 6), vein, base)"),
    ("marble", MARBLE),
    ("grainy", "ramp(fbm(p*300, 3), #432, #cba)"),
    ("flat", "ramp(bricks(p * vec2(4, 8)).id, red, blue)"),
    ("grey", "fbm(p*8, 6)"),
    ("16-bit", "height = fbm(p*8, 6)"),
];

/// What is rendered, its script, and the options.
const CASES: [(&str, &str, &str); 20] = [
    ("marble", MARBLE, "--size 2048 --format png"),
    ("marble", MARBLE, "--size 2048 --format jpg"),
    ("marble", MARBLE, "--size 2048 --format webp"),
    ("marble", MARBLE, "--size 2048 --format tif"),
    ("marble", MARBLE, "--size 2048 --format tga"),
    ("marble", MARBLE, "--size 2048 --format exr"),
    ("marble", MARBLE, "--size 2048 --format gif"),
    ("marble", MARBLE, "--size 2048 --format npy"),
    ("marble", MARBLE, "--size 2048 --format dds --compression bc1"),
    ("marble", MARBLE, "--size 2048 --format dds"),
    ("marble", MARBLE, "--size 2048 --format ktx2 --mips"),
    ("height", PICTURES[5].1, "--size 2048 --format r16"),
    ("five maps", MATERIAL, "--size 2048"),
    ("five maps", MATERIAL, "--size 2048 --preset gltf"),
    ("five maps", MATERIAL, "--size 2048 --preset godot"),
    ("five maps", MATERIAL, "--size 2048 --preset unreal --format dds --mips"),
    ("64 frames", MOVING, "--size 256 --frames 64"),
    ("64 frames", MOVING, "--size 256 --frames 64 --format apng"),
    ("64 frames", MOVING, "--size 256 --frames 64 --duration 2 --format gif"),
    ("64 frames", MOVING, "--size 256 --sheet 8x8"),
];

pub fn run(bench: &Bench) {
    table::heading("Formats", "Whole processes, on the CPU.", &["Picture", "Options", "Time", "Files"]);
    for (name, script, options) in CASES.into_iter().filter(|case| bench.wants(case.0) || bench.wants(case.2)) {
        let folder = tempfile::tempdir_in(&bench.folder).expect("a scratch folder can be made");
        let mut command = bench.texloom(&["render", "-e", script, "--device", "cpu"]);
        let seconds = bench.time_process(command.args(options.split(' ')).current_dir(&folder));
        let files = fs::read_dir(&folder).into_iter().flatten().flatten();
        let bytes: u64 = files.filter_map(|file| Some(file.metadata().ok()?.len())).sum();
        table::row(&[name, &format!("`{options}`"), &milliseconds(seconds), &kilobytes(bytes)]);
    }
    table::heading(
        "The size of a 2048² PNG",
        "Beside the same pixels through the png crate's defaults: a filter chosen for each row, and zlib level 6.",
        &["Picture", "Level 6", "texloom", "Ratio"],
    );
    for (name, script) in PICTURES.into_iter().filter(|(name, _)| bench.wants(name)) {
        bench.run(&mut bench.texloom(&["render", "-e", script, "--size", "2048", "--device", "cpu", "-o", "ours.png"]));
        let ours = bench.file_bytes("ours.png");
        let theirs = at_level_six(File::open(bench.folder.path().join("ours.png")).expect("it was written"));
        table::row(&[name, &kilobytes(theirs), &kilobytes(ours), &ratio(ours as f64 / theirs as f64)]);
    }
}

fn kilobytes(bytes: u64) -> String {
    format!("{} kB", bytes / 1000)
}

fn at_level_six(file: File) -> u64 {
    let mut reader = png::Decoder::new(BufReader::new(file)).read_info().expect("it is a PNG");
    let mut pixels = vec![0; reader.output_buffer_size().expect("it fits in memory")];
    let info = reader.next_frame(&mut pixels).expect("it is whole");
    let mut encoded = Vec::new();
    let mut encoder = png::Encoder::new(&mut encoded, info.width, info.height);
    encoder.set_color(info.color_type);
    encoder.set_depth(info.bit_depth);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).expect("memory can be written");
    encoded.len() as u64
}
