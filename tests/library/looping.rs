//! Under `--loop`, the step from the last frame to the first is like any other.

use texloom::lang::Canvas;

use crate::field::{Field, program, square};

const FRAMES: usize = 48;

const ANIMATIONS: &[&str] = &[
    "fbm(vec3(p * 4, time), 2)",
    "perlin(vec3(p * 4, phase * 0.2))",
    "value_noise(vec3(p * 4, time * 0.3))",
    "simplex(vec3(p * 3, time * 0.7))",
    "simplex(vec4(p * 3, time, 0.5))",
    "worley(vec3(p * 4, time))",
    "worley(p * 4, phase: time * 0.3)",
    "gabor(p * 3, phase: time)",
    "perlin(vec2(p.x * 4, time))",
    "perlin(time * 1.3) * perlin(p * 2)",
    "fbm(p * 3 + vec2(time * 0.3, 0), 2)",
    "simplex(p * 2 - time * vec2(0.5, 0.4))",
    "perlin(vec3(p * 3 + vec2(0, time), time * 0.4))",
    "perlin(p * 3) |> rotate(0.4) |> shift(vec2(0, time))",
    "voronoi(p * 3 + time).distance",
    "perlin(p * 3) |> warp(0.2, by: vec2(perlin(vec3(p * 2, time)), 0))",
    "sin(p.x * 10 - time * 2)",
    "waves(p.y * 3 + phase * 0.4)",
    "blend_edges(perlin(p * 3) * exp(-time))",
];

fn frames(script: &str) -> Vec<Field> {
    let program = program(script);
    let canvas = Canvas { duration: 2.5, ..square(32) };
    let at = |frame: usize| Canvas { time: canvas.duration * frame as f32 / FRAMES as f32, ..canvas };
    (0..FRAMES).map(|frame| Field::on(&program, at(frame))).collect()
}

#[test]
fn the_last_step_is_like_any_other() {
    for (animation, tile) in ANIMATIONS.iter().flat_map(|animation| [(animation, false), (animation, true)]) {
        let frames = frames(&format!("render loop: true, tile: {tile}\n{animation}"));
        let step = |from: usize| frames[from].distance(&frames[(from + 1) % FRAMES]);
        let (last, largest) = (step(FRAMES - 1), (0..FRAMES - 1).map(step).fold(0.0, f64::max));
        assert!(largest > 1e-3, "{animation} stands still, with tile: {tile}");
        assert!(last <= largest * 1.1, "{animation} jumps by {last} after steps of {largest}, with tile: {tile}");
    }
}

#[test]
fn a_drifting_noise_does_not_repeat_within_the_picture() {
    let field = Field::of("render loop: true\nperlin(p * 32 + vec2(time * 4, 0))", 128);
    for right in 8..96 {
        assert!(field.correlation(&field, right, 0).abs() < 0.3, "it repeats after {right} pixels");
    }
}
