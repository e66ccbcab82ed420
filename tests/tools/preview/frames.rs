//! The pictures that the server gives, and how it follows a script.

use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};

use super::SHELL;
use super::client::Preview;
use crate::folder::{Folder, Png};
use crate::tool::succeed;

const MATERIAL: &str = "render size: vec2(48, 32), frames: 3
param scale = 3 in 1..12
param octaves = 4 in 1..8
param tint = #804020
param offset = vec2(0, 0)
param flip = false
n = fbm((p + offset) * scale + time, octaves)
out albedo = mix(tint, base, flip ? 1 - n : n) * (0.5 + phase / 2)
out mask = n";

/// At 4096² this is within the limit on work, but takes a long while.
const HEAVY: &str = "v = p.x; for i in 0..100000 { v = sin(v + p.y) }\nout a = v * v";

/// Asserts that the frame, the download and the command as a shell reads it all give the same pixels.
fn same_pixels(folder: &Folder, preview: &Preview, output: &str, settings: &Value) -> Vec<u8> {
    let shown = preview.frame(output, settings, "finished").samples;
    let call = json!({ "settings": settings, "only": output });
    let line = preview.post("command", call.clone()).text();
    let binary = Path::new(env!("CARGO_BIN_EXE_texloom")).parent().unwrap().to_owned();
    let mut shell = SHELL.command();
    shell.args(["-c", &format!("PATH=$0; {line} -o copied.png")]).arg(binary);
    succeed(shell.current_dir(folder.path("")).env("WGPU_BACKEND", "noop"));
    assert!(folder.png("copied.png").samples == shown, "{line}");
    assert!(Png::decode(preview.post("download", call).body).samples == shown, "{line}");
    shown
}

pub fn the_command_and_the_download_give_the_pixels_shown() {
    let name = "-it's a \"$(touch x)\" `b`;*.tex";
    let folder = Folder::with(&[(name, MATERIAL)]);
    let preview = Preview::start(&folder, &["--duration=3", "--aa=2", "--dither", "--grid=corners", "--", name]);
    let changes = [
        json!({}),
        json!({ "set": [["scale", "7.3"]] }),
        json!({ "set": [["octaves", "2"]] }),
        json!({ "set": [["octaves", "2"], ["tint", "#10e07f80"]] }),
        json!({ "set": [["offset", "-0.25,1e-2"], ["flip", "true"]] }),
        json!({ "seed": 4294967295u32 }),
        json!({ "time": -1.234 }),
        json!({ "size": [31, 50] }),
        json!({ "region": [-0.1, 0.2, 0.35, 0.5] }),
    ];
    let mut pictures: Vec<_> =
        changes.iter().map(|settings| same_pixels(&folder, &preview, "albedo", settings)).collect();
    pictures.push(same_pixels(&folder, &preview, "mask", &json!({})));
    assert!(pictures.iter().enumerate().all(|(index, picture)| !pictures[..index].contains(picture)));
    assert_eq!(folder.names(), [name, "copied.png"]);
}

pub fn a_script_without_a_file_is_quoted_whole() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("preview - --size 16").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"// it's $HOME \x1b[2J \\ !\r\nout a = fbm(p * 3)\r\n").unwrap();
    let preview = Preview::of(child);
    same_pixels(&folder, &preview, "a", &json!({ "seed": 2 }));
    assert!(!preview.post("command", json!({ "settings": {} })).text().contains(['\x1b', '\r']));
}

pub fn the_command_names_only_what_differs() {
    let folder = Folder::with(&[("a.tex", MATERIAL)]);
    let preview = Preview::start(&folder, &["a.tex", "--set", "scale=5"]);
    assert_eq!(preview.script_where(|_| true)["script"]["set"], json!([["scale", "5"]]));
    let line = |settings: Value| preview.post("command", json!({ "settings": settings })).text();
    assert_eq!(line(json!({ "size": [48, 32], "seed": 0, "tile": "false" })), "texloom render a.tex --frames 1");
    assert_eq!(
        line(json!({ "set": [["scale", "2"], ["tint", "#ff0000"]], "size": [64, 64], "tile": "x" })),
        "texloom render a.tex --set scale=2 --set 'tint=#ff0000' --size 64 --frames 1 --tile=x"
    );
}

pub fn the_download_comes_in_any_format() {
    let folder = Folder::with(&[("a.tex", MATERIAL)]);
    let preview = Preview::start(&folder, &["a.tex"]);
    let call = |format: &str| json!({ "settings": { "seed": 5 }, "only": "mask", "format": format });
    let line = preview.post("command", call("exr")).text();
    assert_eq!(line, "texloom render a.tex --only mask --seed 5 --frames 1 --format exr");
    folder.run(line.strip_prefix("texloom ").unwrap()).quietly();
    assert!(preview.post("download", call("exr")).body == folder.read("a_mask.exr"));
    assert_eq!(preview.post("download", call("psd")).status, 400);
}

pub fn it_follows_saves_and_keeps_the_last_good_version() {
    let folder = Folder::with(&[("a.tex", "out a = fmb(p)"), ("parts/level.tex", "level = 0.4")]);
    let preview = Preview::start(&folder, &["a.tex", "--size", "1"]);
    let says = |text: &str| {
        preview.script_where(|now| now["messages"][0]["message"].as_str().is_some_and(|first| first.contains(text)))
    };
    let shows = |level: u8| {
        preview.script_where(|now| {
            now["messages"] == json!([]) && preview.frame("a", &json!({}), "hasty").samples == [level]
        })
    };
    assert_eq!(says("unknown function `fmb`")["script"], Value::Null);

    folder.write("a.tex", b"out a = 0.2");
    let first = shows(51)["script"]["version"].clone();
    folder.write("new", b"use \"parts/level.tex\"\nout a = level");
    std::fs::rename(folder.path("new"), folder.path("a.tex")).unwrap();
    shows(102);
    let stale = preview.order("a", &json!({ "version": first }), "hasty");
    assert_eq!(preview.post("frame", stale).status, 409);
    folder.write("parts/level.tex", b"level = 0.6");
    shows(153);

    folder.write("parts/level.tex", b"level = 2p");
    assert!(says("")["messages"][0]["excerpt"].is_string());
    std::fs::remove_file(folder.path("a.tex")).unwrap();
    says("cannot read `a.tex`");
    assert_eq!(preview.frame("a", &json!({}), "hasty").samples, [153]);

    folder.write("a.tex", b"use \"later.tex\"\nout a = level");
    says("later.tex");
    folder.write("later.tex", b"level = 0.8");
    shows(204);

    // An image outlives a version of the script, but not a change to its file.
    folder.write("a.tex", b"out a = to_srgb(image(\"ink.png\")).r");
    for (level, byte) in [("0.2", 51), ("0.6", 153)] {
        folder.run(&format!("render -e rgb({level}) --size 2 -o ink.png")).quietly();
        shows(byte);
    }
    assert!(preview.stop().contains("unknown function `fmb`"));
}

pub fn pixels_give_values_warnings_and_errors() {
    let script = "param limit = 9\nassert p.x < limit\nout a = vec2(p.x * 8, p.y)\nout b = p.x";
    let folder = Folder::with(&[]);
    let preview = Preview::start(&folder, &["-e", script, "--size", "4"]);
    let mut probe = preview.order("a", &json!({}), "finished");
    probe["pixel"] = json!([3, 0]);
    assert_eq!(preview.post("value", probe).text(), r#"["7","0.875"]"#);
    for purpose in ["finished", "thumbnails"] {
        let clipped = preview.frame("a", &json!({}), purpose);
        assert_eq!(clipped.head["messages"][0]["message"], "some pixels of `a` clip");
        assert_eq!(clipped.samples.len(), 4 * 4 * 3);
    }
    let failed = preview.frame("b", &json!({ "set": [["limit", "0.5"]] }), "hasty");
    assert!(failed.head["messages"][0]["severity"] == "error" && failed.samples.is_empty());
}

pub fn a_heavy_script_is_drafted_and_its_render_dropped() {
    let folder = Folder::with(&[("a.tex", &format!("{HEAVY}\nout b = 0.2"))]);
    let preview = Preview::start(&folder, &["a.tex", "--size", "4096x256"]);
    let draft = preview.frame("a", &json!({}), "hasty").head;
    assert!(draft["draft"] == true && draft["pictures"][0]["width"].as_u64().unwrap() < 4096, "{draft}");
    assert_eq!(draft["pictures"][0]["window"], json!([0.0, 0.0, 16.0, 1.0]));

    let (slow, late) =
        (preview.order("a", &json!({ "size": [4096, 4096] }), "finished"), preview.order("b", &json!({}), "hasty"));
    std::thread::scope(|scope| {
        let slow = scope.spawn(|| preview.post("frame", slow).status);
        // It is dropped whether or not it has started, but a pause makes that likely.
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert_eq!(preview.frame("b", &json!({ "size": [1, 1] }), "hasty").samples, [51]);
        assert_eq!(slow.join().unwrap(), 409);
    });
    assert_eq!(preview.post("frame", late).status, 409);

    let endless = Preview::start(&folder, &["-e", &HEAVY.replace("100000", "1000000"), "--size", "4096"]);
    let refused = endless.frame("a", &json!({}), "hasty").head;
    assert_eq!(refused["messages"][0]["message"], "this render is more work than the limit allows");
}

pub fn moving_a_slider_compiles_no_shader() {
    let folder = Folder::with(&[("a.tex", MATERIAL)]);
    // A file that was saved just before the start is read once more, which would be a new script.
    let mut command = folder.command("preview --device gpu -e");
    let on_gpu = Preview::of(command.arg(MATERIAL).env_remove("WGPU_BACKEND").spawn().unwrap());
    let on_cpu = Preview::start(&folder, &["a.tex"]);
    let stand_in = on_gpu.frame("albedo", &json!({}), "hasty").head;
    assert_eq!(
        [&stand_in["device"], &stand_in["draft"], &stand_in["shaders"]],
        [&json!("CPU"), &json!(true), &json!(0)]
    );
    let shaders = |settings: Value, purpose: &str| {
        let [gpu, cpu] = [&on_gpu, &on_cpu].map(|preview| preview.frame("albedo", &settings, purpose));
        assert!(gpu.head["device"] == "GPU" && gpu.samples.len() == cpu.samples.len());
        assert!(gpu.samples.iter().zip(&cpu.samples).all(|(a, b)| a.abs_diff(*b) <= 1), "{settings}");
        gpu.head["shaders"].as_u64().unwrap()
    };
    // With some transparency, since the CPU drops an alpha that is always 1.
    let tint = json!(["tint", "#10e07f80"]);
    let first = shaders(json!({ "set": [tint] }), "finished");
    assert!(first > 0);
    let moved = json!({
        "set": [tint, ["scale", "9"], ["offset", "1,2"], ["flip", "true"]],
        "seed": 7, "time": 0.3, "size": [60, 40], "region": [0.3, 0.3, 0.6, 0.5],
    });
    assert_eq!(shaders(moved, "hasty"), first);
    assert!(shaders(json!({ "set": [tint, ["octaves", "2"]] }), "finished") > first);
}
