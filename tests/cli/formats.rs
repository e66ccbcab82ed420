//! Nothing is dropped without a word. `tests/tools/formats/` holds what is in the files.

use texloom::render::encode::Format;

use crate::folder::Folder;

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let refusals = [
        ("#ff000080", "-o a.jpg", "JPEG has no transparency"),
        ("#ff000080", "-o a.dds --compression bc1", "BC1 has no transparency"),
        ("p.x", "-o a.jpg --depth 16", ".jpg has no depth of 16 bits"),
        ("p.x", "-o a.exr --depth 8", ".exr has no depth of 8 bits"),
        ("70000", "-o a.exr --depth 16", "holds at most 65504"),
        ("red", "-o a.ktx2 --depth 16", "no 16-bit sRGB"),
        ("p.x", "-o a.dds --depth 16 --compression bc4", "no depth of 16 bits"),
        ("red", "-o a.dds --compression bc4", "BC4 holds one channel"),
        ("p.xyx", "-o a.dds --compression bc5", "BC5 holds two channels"),
        ("normal = p.xyx", "-o a.dds", "point out of the surface"),
        ("red", "-o a.r16", "one number a pixel"),
        ("p.x", "--mips", ".png holds no mipmaps"),
        ("p.x", "--quality 80", ".png has no quality"),
        ("p.x", "--compression bc7", ".png has no block compression"),
        ("render size: vec2(16384, 1)\n0", "-o a.webp", "at most 16383 pixels a side"),
        ("phase", "--frames 2 -o a.jpg", "put `{frame}` in the path"),
        ("phase", "--frames 2 --duration 2000 -o a.gif", "at most 655 s"),
        ("render size: 9000\nphase", "--sheet 8x1", "use a smaller `--size`"),
        ("render size: 4096, frames: 100000\nphase", "", "in 100000 frames"),
        ("render frames: 100000\nout {a: phase, b: p.x, c: p.y}", "", "too many files"),
    ];
    for (script, options, reason) in refusals {
        let size = if script.starts_with("render") { "" } else { "render size: 8\n" };
        let folder = Folder::with(&[("s.tex", &format!("{size}{script}"))]);
        folder.run(&format!("render s.tex {options}")).says(1, reason);
        assert_eq!(folder.names(), ["s.tex"]);
    }
}

#[test]
fn a_depth_that_is_only_preferred_gives_a_warning() {
    let folder = Folder::with(&[("s.tex", "height = p.x"), ("deep.tex", "render depth: 16\nmix(red, blue, p.x)")]);
    folder.run("render s.tex --size 4 -o a.tga").says(0, "16 bits deep, and .tga keeps 8");
    folder.run("render deep.tex --size 4 -o a.dds").says(0, "16 bits deep, and .dds keeps 8");
    for options in ["s.tex -o a.tga --depth 8", "s.tex -o a.dds --compression bc4", "deep.tex -o a.exr"] {
        folder.run(&format!("render --size 4 {options}")).quietly();
    }
}

#[test]
fn an_alpha_that_turns_out_opaque_goes_into_jpeg() {
    Folder::with(&[("s.tex", "p.x > 2 ? transparent : red")]).run("render s.tex --size 4 -o a.jpg").quietly();
}

#[test]
fn no_format_depends_on_the_number_of_threads() {
    let folder = Folder::with(&[("s.tex", "fbm(p * 5)"), ("c.tex", "hsv(fbm(p * 5), uv.x, 1 - phase)")]);
    let stills = Format::ALL.map(|format| format!("s.tex --format {}", format.extension()));
    let others = ["--format gif --frames 3", "--format apng --frames 3", "--format ktx2 --mips"];
    for options in stills.into_iter().chain(others.map(|options| format!("c.tex {options}"))) {
        let [one, five] =
            [1, 5].map(|threads| folder.run(&format!("render {options} --size 150x131 -o - --threads {threads}")));
        assert!(one.status == Some(0) && one.stdout == five.stdout, "{options}");
    }
}

#[test]
fn a_preset_speaks_of_outputs_that_it_does_not_know() {
    let folder = Folder::with(&[
        ("s.tex", "out albedo = red; out rougness = 0.5; out occlusion = 1"),
        ("none.tex", "marble = red"),
        ("type.tex", "out roughness = red"),
    ]);
    let run = folder.run("render s.tex --size 1 --preset unreal");
    run.says(0, "did you mean `roughness`?");
    run.says(0, "did you mean `ao`?");
    assert_eq!(run.stdout, b"T_s_BaseColor.png\nT_s_rougness.png\nT_s_occlusion.png\n");
    folder.run("render none.tex --preset unity").says(1, "write `out albedo = ...`");
    folder.run("render type.tex --preset unity").says(1, "needs `roughness` to be one number");
    folder.run("render s.tex --preset gltf --format dds").says(1, "cannot use a .dds map");
    folder.run("render s.tex --preset unity -o a.glb").says(2, "only `--preset gltf`");
}

#[test]
fn a_godot_material_finds_maps_in_other_folders() {
    let files = [("a \"b\".tex", "out albedo = 0.5; out height = p.x"), ("albedo/keep", ""), ("height/keep", "")];
    let folder = Folder::with(&files);
    let mut command = folder.command("render --size 1 --preset godot -o {name}/{script}.png");
    crate::folder::Run::of(command.arg(files[0].0), b"").says(0, "Godot reads 8 bits of a PNG");
    let text = String::from_utf8(folder.read("albedo/a \"b\".tres")).unwrap();
    assert!(text.contains(r#"path="a \"b\".png""#) && text.contains(r#"path="../height/a \"b\".png""#), "{text}");
    assert!(text.contains("StandardMaterial3D") && !text.contains("transparency"));
    assert_eq!(folder.png("albedo/a \"b\".png").samples, [128; 3]);
}
