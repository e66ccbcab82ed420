//! Where pixels are sampled, and how they are kept from aliasing and banding.

use texloom::lang::{Canvas, Grid, Region};
use texloom::render::{Binding, Cpu, Depth, Device, Plan, Target};

use crate::compare::assert_near;
use crate::field::{Field, program, square};

fn bytes(script: &str, canvas: Canvas) -> Vec<u8> {
    let plan = Plan::new(&program(script), canvas, &[Target { output: 0, depth: Depth::U8 }], Binding::Parameters);
    Device::Cpu(Cpu::default()).render(&plan).unwrap().0.remove(0)
}

#[test]
fn a_smooth_script_is_its_larger_render_reduced() {
    for script in ["fbm(p * 8, 12)", "ridged(p * 4, 10)", "warp(fbm(p * 3, 6))", "checker(rotate2(p, 0.3) * 37)"] {
        let error = Field::of(script, 512).distance(&Field::of(script, 2048).reduced(4));
        assert!(error < 0.01, "{script} is off by {error}");
    }
}

#[test]
fn a_cells_edge_is_filtered() {
    for cells in ["voronoi(p * 5)", "bricks(rotate2(p, 0.2) * 5)"] {
        let error = |script: String| Field::of(&script, 128).distance(&Field::of(&script, 1024).reduced(8));
        let hard = error(format!("step(0.01, {cells}.edge)"));
        assert!(error(format!("threshold({cells}.edge, 0.01)")) < hard / 4.0, "{cells}");
        assert!(error(format!("fill({cells}.edge - 0.01)")) < hard / 4.0, "{cells}");
    }
}

#[test]
fn a_footprint_counts_a_noise_at_a_little_under_its_slope() {
    for noise in ["perlin(q)", "value_noise(q)", "simplex(q)", "worley(q)", "fbm(q, 3)", "perlin(q + 2 * perlin(q))"] {
        let of = |measure: &str| Field::of(&format!("q = p * 24\npow({measure}({noise}), 2)"), 1024).mean().sqrt();
        let share = of("footprint") / of("dFdx");
        assert!((0.5..0.8).contains(&share), "{noise}: {share}");
    }
}

#[test]
fn a_warped_fractal_keeps_the_contrast_of_its_larger_render() {
    let large = Field::of("warp(fbm(p * 3, 6))", 1024);
    for side in [16, 128] {
        let share = Field::of("warp(fbm(p * 3, 6))", side).deviation() / large.reduced(1024 / side).deviation();
        assert!((0.7..1.2).contains(&share), "{share} at {side}");
    }
}

#[test]
fn a_noises_threshold_is_filtered() {
    let error = |script: &str| Field::of(script, 128).distance(&Field::of(script, 1024).reduced(8));
    assert!(error("threshold(fbm(p * 5, 4), 0.5)") < 0.6 * error("step(0.5, fbm(p * 5, 4))"));
}

#[test]
fn supersampling_is_a_larger_render_reduced() {
    let script = "step(0.5, fbm(p * 5, 8)) + step(p.x * 0.3, p.y - 0.2)";
    let sampled = Field::on(&program(script), Canvas { aa: 4, ..square(32) });
    assert!(sampled.distance(&Field::of(script, 128).reduced(4)) < 1e-6);
}

#[test]
fn colors_are_supersampled_in_linear_light_and_by_alpha() {
    let canvas = Canvas { aa: 2, ..square(1) };
    assert_eq!(bytes("p.x < 0.5 ? black : white", canvas), [188; 3]);
    assert_eq!(bytes("p.x < 0.5 ? #ff000000 : #00ff00", canvas), [0, 255, 0, 128]);
    assert_eq!(bytes("p.x < 0.5", canvas), [128]);
}

#[test]
fn dither_keeps_the_mean_of_a_level_between_two_steps() {
    let canvas = Canvas { dither: true, ..square(64) };
    let dithered = bytes("100.3 / 255", canvas);
    assert!(dithered.iter().all(|level| [100, 101].contains(level)));
    for block in dithered.chunks(64 * 8) {
        let mean = block.iter().map(|&level| f64::from(level)).sum::<f64>() / block.len() as f64;
        assert!((mean - 100.3).abs() < 0.02, "{mean}");
    }
    for exact in ["0", "1", "#336699"] {
        assert_eq!(bytes(exact, canvas), bytes(exact, square(64)), "{exact}");
    }
}

#[test]
fn regions_are_parts_of_one_plane() {
    let terrain = program("fbm(p * 3, 9) + uv.x / 8");
    let window = |side, low, high| Canvas { region: Some(Region::new(low, high).unwrap()), ..square(side) };
    let whole = Field::on(&terrain, window(64, [0.0, -1.0], [2.0, 1.0]));
    let part = Field::on(&terrain, window(32, [1.0, -1.0], [2.0, 0.0]));
    for (column, row) in (0..32).flat_map(|row| (0..32).map(move |column| (column, row))) {
        assert_eq!(part.pixel(column, row), whole.pixel(column + 32, row + 32));
    }

    let chunk =
        |left| Field::on(&terrain, Canvas { grid: Grid::Corners, ..window(33, [left, 0.1], [left + 0.3, 0.4]) });
    let (west, east) = (chunk(0.7), chunk(1.0));
    assert!((0..33).all(|row| west.pixel(32, row) == east.pixel(0, row)));
}

#[test]
fn derivatives_work_on_any_field() {
    assert_near("gradient(3 * p.x + p.y * p.y)", &[3.0, 1.0], 1e-3);
    assert_near("gradient(sin(p.x * 2)) @ (p * 2)", &[2.0 * 2f32.cos(), 0.0], 1e-3);
    assert_near("(fwidth(p.x + 2 * p.y) @ (p * 3)) * resolution.x", &[9.0], 1e-2);
    let (noise, width) = (Field::of("worley(p * 4)", 64), Field::of("fwidth(worley(p * 4))", 64));
    for (column, row) in (1..64).flat_map(|row| (0..63).map(move |column| (column, row))) {
        let [here, right, up] = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| noise.pixel(column + x, row - y)[0]);
        assert!((width.pixel(column, row)[0] - (right - here).abs() - (up - here).abs()).abs() < 1e-5);
    }
}
