//! What the shaders look like. The picture tests hold them to the CPU engine's pixels.

use texloom_lang::graph::{Input, Uses};
use texloom_lang::{NoModules, Options, Source, compile};

use super::{Compute, compute};

/// With every input but the position left to the host, or bound if `is_bound`.
fn shader(script: &str, is_bound: bool) -> Compute {
    let program =
        compile(Source::new("test", script), &mut NoModules, &Options::default()).program.expect("it compiles");
    let value = |input: Input| program.value_of(input, &program.defaults.canvas()).filter(|_| is_bound);
    let (graph, roots) = program.graph.bind(&program.outputs[0].channels, value);
    let shader = compute(&graph, &roots, &[], Uses::TIME | Uses::SEED | Uses::SIZE | Uses::PARAM);
    crate::wgsl::validate(&shader.source).expect("naga accepts it");
    shader
}

/// How many staged calls, loops over terms and other calls `main` has.
fn shape(script: &str) -> [usize; 3] {
    let [bound, live] = [true, false].map(|is_bound| {
        let source = shader(script, is_bound).source;
        let main = &source[source.find("fn main").expect("it has an entry point")..];
        let noise_calls =
            main.lines().filter(|line| ["perlin", "simplex", "worley"].iter().any(|name| line.contains(name)));
        [main.matches("(&cell").count(), main.matches("= sum").count(), noise_calls.count()]
    });
    assert_eq!(bound, live, "{script}");
    bound
}

#[test]
fn separable_noise_is_staged() {
    assert_eq!(shape("fbm(p * 8, 6)"), [6, 0, 0]);
    assert_eq!(shape("fbm(vec3(p * 8, time + 0.3), 6)"), [6, 0, 0]);
    assert_eq!(shape("worley(p * 16)"), [1, 0, 0]);
    assert_eq!(shape("fbm(p * 8, 5, noise: simplex)"), [0, 0, 5]);
    assert_eq!(shape("fbm(p * 8, 6) |> rotate(0.5)"), [0, 0, 6]);
}

#[test]
fn long_fractals_are_rolled() {
    assert_eq!(shape("marble = ramp(warp(fbm(p*3, 6)), vein, base)"), [0, 5, 0]);
    assert_eq!(shape("billow(p * 2 + 0.5, 7) |> warp(0.1, levels: 2)"), [0, 5, 0]);
    assert_eq!(shape("fbm(p * 2, 16, lacunarity: 1.2, seed: floor(p.x + p.y))"), [0, 1, 0]);
}

#[test]
fn what_is_uniform_stays_on_the_host() {
    let shader = shader("param a = 2\nsin(a * time) + hash(a) + p.x", false);
    assert_eq!(shader.uniforms.len(), 1);
    assert!(!shader.source.contains("sin"));
}
