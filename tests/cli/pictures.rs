//! What `render` puts in its files.

use png::{BitDepth, ColorType};

use crate::folder::{Folder, Png, Run};

const MARBLE: &str = "marble = ramp(warp(fbm(p*3, 6)), vein, base)";

#[test]
fn the_marble_example_is_the_one_line_marble() {
    let folder = Folder::with(&[("marble.tex", include_str!("../../examples/marble.tex"))]);
    assert_eq!(folder.run("render marble.tex").quietly(), "marble.png\n");
    Run::of(folder.command("render -e").arg(MARBLE), b"").quietly();
    let picture = folder.png("marble.png");
    assert_eq!((picture.info.size(), picture.info.color_type), ((1024, 1024), ColorType::Rgb));
    assert!(picture.samples == folder.png("texture.png").samples);
}

#[test]
fn each_type_gets_its_channels_and_only_colours_are_tagged() {
    let script =
        "out a = 0.5; out b = vec2(1, 0.5); out c = vec3(0, 0.5, 1); out d = #336699; out e = #33669980; out f = true";
    let folder = Folder::with(&[("s.tex", script)]);
    folder.run("render s.tex --size 1").quietly();
    let expected: [(&str, &[u8], bool); 6] = [
        ("a", &[128], false),
        ("b", &[255, 128, 0], false),
        ("c", &[0, 128, 255], false),
        ("d", &[0x33, 0x66, 0x99], true),
        ("e", &[0x33, 0x66, 0x99, 0x80], true),
        ("f", &[255], false),
    ];
    for (name, samples, is_tagged) in expected {
        let picture = folder.png(&format!("s_{name}.png"));
        assert_eq!((picture.samples.as_slice(), picture.info.srgb.is_some()), (samples, is_tagged), "{name}");
    }
}

#[test]
fn height_is_sixteen_bits_unless_told_otherwise() {
    let folder = Folder::with(&[("s.tex", "out height = p.x / 2; out tint = vec4(p.x / 2, 0, 1, 1)")]);
    folder.run("render s.tex --size 2x1").quietly();
    assert_eq!(folder.png("s_height.png").samples, [0x40, 0x00, 0xbf, 0xff]);
    assert_eq!(folder.png("s_tint.png").info.bit_depth, BitDepth::Eight);
    folder.run("render s.tex --size 2x1 --depth 8").quietly();
    assert_eq!(folder.png("s_height.png").samples, [64, 191]);
    folder.run("render s.tex --size 2x1 --depth 16").quietly();
    assert_eq!(folder.png("s_tint.png").samples[..8], [0x40, 0, 0, 0, 0xff, 0xff, 0xff, 0xff]);
    folder.run("render s.tex --depth 16 -o {name}.npy").says(1, ".npy has no depth of 16 bits");
}

#[test]
fn npy_is_unclamped_with_the_top_row_first() {
    let folder = Folder::with(&[("s.tex", "p * 8 - 3")]);
    folder.run("render s.tex --size 3x2 -o s.npy").quietly();
    let (header, samples) = folder.npy("s.npy");
    assert!(header.contains("'descr': '<f4'") && header.contains("'shape': (2, 3, 2)"), "{header}");
    assert_eq!(samples, [-1.0, 3.0, 3.0, 3.0, 7.0, 3.0, -1.0, -1.0, 3.0, -1.0, 7.0, -1.0]);
}

#[test]
fn a_picture_of_several_bands_and_an_odd_size_is_whole() {
    let folder = Folder::with(&[("s.tex", "(floor(p * 1531) % 251 / 255).xyx")]);
    folder.run("render s.tex --size 1531x2803").quietly();
    for (index, pixel) in folder.png("s.png").samples.chunks(3).enumerate() {
        let [x, y] = [index % 1531, 2802 - index / 1531].map(|at| (at % 251) as u8);
        assert_eq!(pixel, [x, y, x]);
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let folder = Folder::with(&[("s.tex", MARBLE)]);
    let [one, two, seven] =
        [1, 2, 7].map(|threads| folder.run(&format!("render s.tex --size 700x333 -o - --threads {threads}")).stdout);
    assert!(one == two && one == seven);
    assert_eq!(Png::decode(one).info.size(), (700, 333));
}

#[test]
fn options_override_the_script() {
    let script =
        "render size: vec2(3, 2), time: 2, seed: 5\nparam k = 1 in 0..9\nvec4(k, time, resolution.x, hash(1u))";
    let folder = Folder::with(&[("s.tex", script)]);
    let first_pixel = |options: &str| {
        folder.run(&format!("render s.tex -o s.npy {options}")).quietly();
        folder.npy("s.npy").1[..4].to_vec()
    };
    let (plain, changed) = (first_pixel(""), first_pixel("--set k=7 --time -0.5 --size 5 --seed 6"));
    assert_eq!((&plain[..3], &changed[..3]), (&[1.0, 2.0, 3.0][..], &[7.0, -0.5, 5.0][..]));
    assert!(plain[3] != changed[3] && plain == first_pixel("--seed 5"));
    folder.run("render s.tex --set k=10").says(1, "must be in the range 0..9");
    folder.run("render s.tex --set kk=1").says(1, "has no parameter `kk`");
}

#[test]
fn clipping_is_a_warning_and_the_file_is_written() {
    let folder = Folder::with(&[("s.tex", "p.x * 2")]);
    folder.run("render s.tex --size 2").says(0, "up to 1.500");
    assert_eq!(folder.png("s.png").samples, [128, 255, 128, 255]);
}

#[test]
fn timings_are_the_last_line() {
    let folder = Folder::with(&[("s.tex", MARBLE)]);
    let printed = folder.run("render s.tex --size 64 --timings").quietly();
    let timings: serde_json::Value = serde_json::from_str(printed.lines().last().unwrap()).unwrap();
    for stage in ["compile_ms", "device_ms", "render_ms", "encode_ms"] {
        assert!(timings[stage].as_f64().unwrap() > 0.0, "{stage}");
    }
}

#[test]
fn too_much_work_is_refused_at_its_line() {
    let folder = Folder::with(&[("s.tex", "x = p.x * p.y\nfor i in 0..1000000 { x = sin(x) }\nout slow = x")]);
    folder.run("render s.tex --size 8192").says(1, "s.tex:3:1");
    folder.run("render s.tex --size 4 --max-work 100").says(1, "--max-work 1e8");
    assert_eq!(folder.names(), ["s.tex"]);
}

#[test]
fn a_photograph_is_a_seam_until_its_edges_are_blended() {
    let folder = Folder::with(&[
        ("photo.tex", "ramp(fbm(p * 2.5) * uv.x, black, white)"),
        ("plain.tex", "image(\"photo.png\")"),
        ("blended.tex", "blend_edges(image(\"photo.png\"))"),
        ("again.tex", "image(\"blended.png\")"),
    ]);
    folder.run("render photo.tex --size 128").quietly();
    folder.run("render plain.tex --size 128 --tile").says(1, "this differs between the left edge and the right");
    folder.run("render blended.tex --size 128 --tile").quietly();
    folder.run("render again.tex --size 128 --tile").quietly();
}
