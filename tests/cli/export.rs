//! What exported shaders look like, and what `export` refuses. tests/tools/export draws them.

use crate::folder::Folder;

const TARGETS: [&str; 8] = ["wgsl", "glsl", "three", "shadertoy", "godot", "hlsl", "msl", "spirv"];

fn export(script: &str, options: &str) -> String {
    Folder::with(&[("s.tex", script)]).run(&format!("export s.tex {options}")).quietly()
}

#[track_caller]
fn has(shader: &str, lines: &[&str]) {
    for line in lines {
        assert!(shader.contains(line), "there is no `{line}` in:\n{shader}");
    }
}

#[test]
fn the_marble_is_short_and_has_only_what_it_uses() {
    for target in &TARGETS[..5] {
        let shader = export("marble = ramp(warp(fbm(p*3, 6)), vein, base)", &format!("--to {target}"));
        assert!(shader.lines().count() < 200, "{shader}");
        has(&shader, &[" fbm(", " perlin(", " ramp(", "for (", "marble = "]);
        assert!(!shader.contains("simplex") && !shader.contains("atan"), "{shader}");
    }
}

#[test]
fn a_script_keeps_its_names_functions_and_loops() {
    let script = "
        param scale = 3 in 1..12
        fn ripple(q, rate) = sin(length(q) * rate)
        centered = (p - 0.5) * scale
        total = 0
        for ring in 1..=4 { total += ripple(centered, ring * 5) / 8.1 }
        coarse = fbm(centered, 3)
        fine = fbm(centered * 9, 5, gain: 0.6)
        (total + coarse * fine) @ p.yx";
    let shader = export(script, "--to glsl");
    has(
        &shader,
        &[
            "uniform float scale; // 3 in 1..12",
            "float ripple(vec2 q, float rate) {\n    return precise_sin(rate * length(q));\n}",
            "vec2 centered = scale * (p.yx - 0.5);",
            "for (float ring = 1.0; ring < 5.0; ring += 1.0) {\n        total += ripple(centered, ring * 5.0) / 8.1;",
            "float coarse = fbm(centered, 3.0, 0.5,",
            "float fine = fbm(centered * 9.0, 5.0, 0.6,",
        ],
    );
}

#[test]
fn a_tile_keeps_its_fractals_as_functions() {
    let shader =
        export("param scale = 3\ncoarse = fbm(p * scale, 4)\nfine = fbm(p * 20, 4)\ncoarse * fine", "--to glsl --tile");
    has(&shader, &["float coarse = fbm", "float fine = fbm"]);
}

#[test]
fn a_file_name_stays_in_its_comment() {
    let name = "1`${x}*\u{2028}é.png";
    let folder = Folder::with(&[("s.tex", &format!("image(\"{name}\")"))]);
    folder.run("render -e p.x --size 2 -o plain.png").quietly();
    folder.write(name, &folder.read("plain.png"));
    for target in &TARGETS[..7] {
        let shader = folder.run(&format!("export s.tex --to {target}")).quietly();
        has(&shader, &["1???x????.png"]);
        assert!(shader.is_ascii() && !shader.contains("${"), "{shader}");
    }
}

#[test]
fn each_host_gets_parameters_in_its_own_form() {
    let script = "param scale = 3 in 1..12 step 0.5\nparam tint = #ff0000\nparam on = true\nparam n = 2\n\
                  tint * fbm(p * scale + time, n) * float(on)";
    let to = |target: &str| export(script, &format!("--to {target} --set scale=5 --seed 7"));
    has(&to("glsl"), &["uniform float scale; // 5 in 1..12 step 0.5", "uniform bool on;", "const uint seed = 7u;"]);
    has(&to("shadertoy"), &["const float scale = 5.0;", "const vec3 tint = vec3(1.0, 0.0, 0.0);", "iTime"]);
    has(
        &to("three"),
        &["tint: { value: new Color(1, 0, 0) }", "scale: { min: 1, max: 12, step: 0.5 }", "seed: { value: 7 }"],
    );
    has(&to("godot"), &["scale : hint_range(1.0, 12.0, 0.5) = 5.0;", "tint : source_color = vec3(1.0, 0.0, 0.0);"]);
    has(&to("hlsl"), &["// scale: f32, // 5 in 1..12", "register(b0)"]);
    has(&to("msl"), &["[[buffer(0)]]", "fragment "]);
    assert!(TARGETS[..7].iter().all(|target| !to(target).contains(" n;") && !to(target).contains(" n:")));
}

#[test]
fn a_function_keeps_its_signature() {
    let script = "
        fn plane(q, gain = 0.6, octaves = 3, noise = simplex) = fbm(q, octaves, gain, noise: noise)
        fn solid(at: vec3, tint: color, id: uint) = tint * perlin(at, seed: id)
        fn field(amount: float) = amount * p.x
        fn beside(q) = q.x + p.y
        fn cell(p) = voronoi(p * 4)";
    let function = |name: &str| export(script, &format!("--to glsl --fn {name} --prefix my_"));
    has(&function("plane"), &["float my_plane(vec2 q, float gain) {", "`gain` is 0.6 by default", "my_pixel_size(q)"]);
    has(&function("solid"), &["vec4 my_solid(vec3 at, vec4 tint, uint id) {"]);
    has(&function("field"), &["float my_field(vec2 p, float amount) {"]);
    has(&function("beside"), &["float my_beside(vec2 p, vec2 q) {"]);
    has(&function("cell"), &["my_CellResult my_cell(vec2 p) {", "    float edge;"]);
    has(&function("worley"), &["float my_worley(vec2 q, float jitter,"]);
    assert!(!function("plane").contains("main") && !function("plane").contains("voronoi"));
    for target in &TARGETS[..7] {
        has(&export(script, &format!("--to {target} --fn plane")), &[" plane("]);
    }
}

#[test]
fn what_cannot_be_a_shader_is_refused_at_its_cause() {
    let script = "fn soft(q) = bake(q.x)\nfn count(q, n) = fbm(q, n)\nfn lumpy(q: vec3) = warp(perlin(q))\n\
                  fn tall(q) = q.z\nfn pick(q, f: fn) = f(q)\nfn shade(q, level) = q.x * level\n\
                  out sharp = p.x\nout blurred = 2 * bake(p.y)";
    let folder = Folder::with(&[("s.tex", script), ("seam.tex", "p.x")]);
    let run = |options: &str| folder.run(&format!("export s.tex --message-format json --to {options}"));
    for target in TARGETS {
        run(target)
            .says(1, r#"a filter cannot be exported: it needs a pass of its own","file":"s.tex","line":8,"column":19"#);
    }
    run("glsl").says(1, "render the script instead");
    run("glsl").says(1, "--only sharp");
    run("glsl --only sharp").quietly();
    run("glsl --only shrap").says(2, "there is no output `shrap`");
    run("glsl --fn soft").says(1, r#""line":1,"column":14"#);
    run("glsl --fn sfot").says(1, "did you mean `soft`?");
    run("glsl --fn sharp").says(1, "`sharp` is a value");
    run("glsl --fn count").says(1, "`n` must be known before exporting");
    run("glsl --fn lumpy").says(1, "a solid texture has no `p`");
    run("glsl --fn tall").says(1, "a first parameter without a type is exported as a vec2");
    run("glsl --fn pick").says(1, "a shader cannot pass `f`");
    run("three --fn shade").says(1, "a material has no value for `level`");
    run("spirv --fn shade").says(2, "SPIR-V is not text");
    run("glsl --only sharp --prefix a;b").says(2, "a prefix is a letter");
    run("glsl --only sharp --aa 2").says(0, "left out");
    folder.run("export seam.tex --to glsl --tile -o seam.frag").says(1, "seam");
    assert_eq!(folder.names(), ["s.tex", "seam.tex"]);
}
