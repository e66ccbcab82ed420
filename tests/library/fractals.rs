//! The fractals: their range for any arguments, fractional octaves, and fading.

use crate::field::Field;
use crate::statistics::{TEN_MILLION, assert_fills_the_range, planes};

/// All but `fbm`.
const SHAPED: [&str; 7] =
    ["turbulence", "billow", "ridged", "ping_pong", "multifractal", "hybrid_multifractal", "hetero_terrain"];

fn all() -> impl Iterator<Item = &'static str> {
    SHAPED.into_iter().chain(["fbm"])
}

/// Coordinates a few cells apart that have no footprint, so that no octave fades.
const SHARP: &str = "q = floor(p * resolution) * 1.618 - 99\n";

#[test]
fn fbm_fills_the_range_in_every_dimension() {
    for n in 1..=4 {
        let script = planes(1.0) + &format!("fbm(floor(q{n} * 4096) * 0.0437, 4)");
        assert_fills_the_range(&Field::of(&script, TEN_MILLION), 0.005, 0.2, &script);
    }
}

#[test]
fn fbm_fills_the_range_for_any_octaves_and_gain() {
    for arguments in ["0.01", "1", "2.5", "12", "8, gain: 0", "8, gain: 1", "8, gain: 3", "8, gain: -0.7"] {
        let script = format!("{SHARP}fbm(q, {arguments})");
        assert_fills_the_range(&Field::of(&script, 256), 0.01, 0.2, &script);
    }
}

#[test]
fn the_other_fractals_fill_the_range() {
    for fractal in SHAPED {
        let field = Field::of(&format!("{SHARP}{fractal}(q, 4)"), TEN_MILLION);
        assert_fills_the_range(&field, 0.02, 0.22, fractal);
    }
}

#[test]
fn a_noise_of_any_range_will_do() {
    for noise in ["simplex", "value_noise", "worley", "fn(q) = 3 * perlin(q) - 1", "fn(q) = sin(q.x) * sin(q.y)"] {
        for fractal in ["turbulence", "hetero_terrain"] {
            let script = format!("{SHARP}{fractal}(q, noise: {noise})");
            assert_fills_the_range(&Field::of(&script, 256), 0.03, 0.3, &script);
        }
    }
}

#[test]
fn extreme_arguments_stay_in_range() {
    let extremes = ["1e-20", "32, gain: 4", "32, gain: -4, lacunarity: 1", "32, gain: 1, lacunarity: 9", "3, warp: 50"];
    for fractal in all() {
        for arguments in extremes {
            let (low, high) = Field::of(&format!("{SHARP}{fractal}(q, {arguments})"), 128).range();
            assert!(low >= 0.0 && high <= 1.0, "{fractal}(q, {arguments}): {low}..{high}");
        }
    }
}

#[test]
fn a_fraction_of_an_octave_leads_from_one_count_to_the_next() {
    for fractal in all() {
        let script =
            format!("{SHARP}fn f(n) = {fractal}(q, n)\nabs(vec3(f(2.001) - f(2), f(2.999) - f(3), f(3) - f(2)))");
        let field = Field::of(&script, 64);
        let worst = |channel| field.values.iter().skip(channel).step_by(3).fold(0.0, |a: f32, &b| a.max(b));
        assert!(worst(0) < 0.001 && worst(1) < 0.001 && worst(2) > 0.05, "{fractal}");
    }
}

#[test]
fn fading_keeps_the_mean() {
    for fractal in all() {
        for noise in ["perlin", "simplex"] {
            // At these sizes four octaves show, then one and a half, then none.
            let script = format!("{fractal}(p * 64, 4, gain: 0.8, noise: {noise})");
            let [sharp, faded, gone] = [1024, 192, 32].map(|side| Field::of(&script, side));
            assert!((sharp.mean() - faded.mean()).abs() < 0.02, "{script}: {} and {}", sharp.mean(), faded.mean());
            assert!((sharp.mean() - 0.5).abs() < 0.03 && gone.range() == (0.5, 0.5), "{script}: {}", sharp.mean());
        }
    }
}

#[test]
fn fading_follows_a_later_change_of_scale() {
    assert_eq!(Field::of("ridged(p) @ (p * 100)", 64).range(), (0.5, 0.5));
}

#[test]
fn octaves_are_seeded_apart() {
    let first = Field::of(&format!("{SHARP}fbm(q, 1)"), 128);
    let second = Field::of(&format!("{SHARP}fbm(q - vec2(0.7549, 0.5698), 2, gain: 1000, lacunarity: 1)"), 128);
    assert!(first.correlation(&second, 0, 0).abs() < 5.0 / 128.0);
}
