//! What cannot close is an error that points at its cause, and what leaves no seam is accepted.

use texloom::lang::{Canvas, Diagnostic, Severity};

use crate::field::{Field, plan, program, square};

/// The source that each diagnostic of a render points at.
fn reported(script: &str, severity: Severity, canvas: Canvas) -> Vec<String> {
    let plan = plan(&program(script), canvas);
    let under = |found: &Diagnostic| script[found.span.range()].to_string();
    plan.diagnostics().iter().filter(|found| found.severity == severity).map(under).collect()
}

#[test]
fn a_seam_is_blamed_on_its_cause() {
    for (options, script, culprit) in [
        ("tile: true", "fbm(p * 4) * 0.5 + 0.3 * p.y", "0.3 * p.y"),
        ("tile: true", "q = p * 4\nfbm(q) * saturate(q.x)", "saturate(q.x)"),
        ("tile: true", "fbm(p * p * 4.5)", "p * p"),
        ("tile: true", "fill(circle(p - 0.3, 0.2)) * 0.5 + ramp(uv.y, 0, 0.5)", "ramp(uv.y, 0, 0.5)"),
        ("tile: true", "fill(circle(p - vec2(0.9, 0.5), 0.11))", "circle(p - vec2(0.9, 0.5), 0.11)"),
        ("tile: true", "h = fbm(p * 4)\ng = p.y", "g = p.y"),
        ("tile: true", "c = grid(p * 25)\nc.index.y % 2", "c.index.y % 2"),
        ("tile: true", "rings(p * 5)", "rings(p * 5)"),
        ("tile: true", "step(0.5, p.x)", "step(0.5, p.x)"),
        ("tile: true", "bricks(p * 4).center.x", "bricks(p * 4)"),
        ("tile: \"y\"", "p.x * smoothstep(0, 1, p.y)", "smoothstep(0, 1, p.y)"),
        ("loop: true", "fbm(vec3(p * 4, time)) * exp(-time)", "exp(-time)"),
        ("loop: true", "fill(circle(p - vec2(phase, 0.5), 0.1))", "circle(p - vec2(phase, 0.5), 0.1)"),
        (
            "tile: true, frames: 8",
            "fill(circle(p - vec2(0.5 + phase, 0.5), 0.1))",
            "circle(p - vec2(0.5 + phase, 0.5), 0.1)",
        ),
    ] {
        let script = format!("render {options}\n{script}");
        let canvas = program(&script).defaults.canvas();
        assert_eq!(reported(&script, Severity::Error, canvas), [culprit], "{script}");
    }
}

#[test]
fn what_leaves_no_seam_is_accepted() {
    for script in [
        "fill(circle(p - middle, 0.3))",
        "fill(circle(p - 0.5, 0.5))",
        "fill(star(p - vec2(0.3, 0.6), 0.2)) * p.x * bricks(p * 4).id",
        "color(p.x, p.y, 0, fill(circle(p - 0.4, 0.3)))",
        "sin(pi * uv.x) * sin(pi * uv.y)",
        "radial_gradient(p)",
        "mirror(fbm(p * 30), \"xy\") * bricks(p * 8).edge",
        "twirl(fbm(p * 4.5))",
        "fbm(torus(uv) * 6)",
        "fbm(direction(uv) * 3) * sin(pi * uv.y)",
        "sine_hash(floor(p * 8)) |> warp(0.1)",
        "hash(p) + hash(p * 3.3 + 0.7) + white_noise(p * resolution)",
        "normal_map(fbm(p * 40, 9) + voronoi(p * 31).edge * 9, depth: 0.05)",
        "blend_edges({a: ramp(p.x * p.y, red, blue), b: p.y}).a",
    ] {
        for side in [64, 1000, 8192] {
            let script = format!("render tile: true\n{script}");
            assert_eq!(reported(&script, Severity::Error, square(side)), [""; 0], "{script} at {side}");
        }
    }
}

#[test]
fn an_arch_is_left_as_it_is() {
    let [plain, tiled] = ["false", "true"].map(|on| Field::of(&format!("render tile: {on}\nsin(pi * uv.x)"), 16));
    assert!(plain.distance(&tiled) < 1e-6);
}

#[test]
fn a_visible_snap_gets_one_note() {
    for (script, noted) in [
        ("fbm(p * 3.3) * fbm(p * 4) * fbm(p * 40.3)", &["fbm(p * 3.3)"][..]),
        ("0.5 + 0.5 * sin(p.x * 10)", &["sin(p.x * 10)"]),
        ("bricks(p * vec2(4, 7)).id", &["bricks(p * vec2(4, 7))"]),
        ("ramp(warp(fbm(p * 3, 6)), vein, base)", &[]),
        ("unused = fbm(p * 3.3)\nchecker(p * 8)", &[]),
    ] {
        assert_eq!(reported(&format!("render tile: true\n{script}"), Severity::Note, square(256)), noted, "{script}");
    }
}

#[test]
fn blended_edges_keep_the_contrast_and_the_middle() {
    let noise = "fbm(p * 48.5, 2)";
    let (plain, blended) = (Field::of(noise, 256), Field::of(&format!("blend_edges({noise})"), 256));
    // A plain cross-fade has 0.71 of the contrast an eighth of the way in, and a half where two cross.
    let strip = |field: &Field| {
        let values = (0..256).flat_map(|row| (24..40).map(move |column| field.pixel(column, row)[0]));
        Field { side: 16, channels: 1, values: values.collect() }.deviation()
    };
    assert!((strip(&blended) / plain.deviation() - 1.0).abs() < 0.1, "{} of {}", strip(&blended), plain.deviation());
    assert!((blended.pixel(128, 100)[0] - plain.pixel(128, 100)[0]).abs() < 1e-5);

    let stripes = "0.5 + 0.2 * sin(p.y * tau * 4)";
    assert!(Field::of(stripes, 64).distance(&Field::of(&format!("blend_edges({stripes})"), 64)) < 1e-3);
}

#[test]
fn a_line_one_pixel_wide_is_a_seam_wherever_it_crosses() {
    for height in (0..40).map(|step| 0.3011 + step as f32 * 0.00037) {
        let script = format!("render tile: true\nfill(abs(p.y - {height}) - 0.5 / 4096) * step(0.5, p.x)");
        assert_eq!(reported(&script, Severity::Error, square(4096)).len(), 1, "at {height}");
    }
}
