//! Tone curves and relief.

use crate::compare::{assert_near, assert_same};
use crate::field::Field;

#[test]
fn tone_functions_give_their_defining_values() {
    for (script, expected) in [
        ("remap(vec3(0, 5, 20), 0, 10, 100, 200)", [100.0, 150.0, 300.0]),
        ("levels(vec3(0, 0.3, 1), 0.2, 0.6, gamma: 2, to_low: 1, to_high: 3)", [1.0, 2.0, 3.0]),
        ("vec3(threshold(0.49), threshold(0.5), threshold(0.55, softness: 0.2))", [0.0, 1.0, 0.84375]),
        ("bias(vec3(0, 0.5, 1), 0.2)", [0.0, 0.2, 1.0]),
        ("bias(vec3(0, 0.5, 1), 0)", [0.0, 0.0, 1.0]),
        ("bias(vec3(0, 0.5, 1), 1)", [0.0, 1.0, 1.0]),
        ("gain(vec3(0.25, 0.5, 0.75), 0.8)", [0.1, 0.5, 0.9]),
        ("posterize(vec3(0.33, 0.34, 1), 3)", [0.0, 0.5, 1.0]),
        ("stepped(vec3(0, 0.25, 0.975))", [0.5, 0.35, 0.575]),
        ("curves(vec3(-1, 0.3, 2), vec2(0, 0.1), vec2(0.3, 0.8), vec2(1, 0.4))", [0.1, 0.8, 0.4]),
        ("to_srgb(invert(rgb(0, 0.25, 1)))", [1.0, 0.75, 0.0]),
    ] {
        assert_near(script, &expected, 1e-5);
    }
}

#[test]
fn neutral_settings_change_nothing() {
    for neutral in ["levels(x)", "bias(x, 0.5)", "gain(x, 0.5)", "curves(x, [vec2(0), vec2(0.3), vec2(1)])"] {
        for x in ["p.x", "rgb(p, 0.3, 0.6)"] {
            assert_same(&format!("x = {x}; y = {neutral}"), x, 1e-5);
        }
    }
}

#[test]
fn a_curve_through_rising_points_never_falls_and_has_no_corners() {
    let script = "curves(p.x, vec2(0), vec2(0.2, 0.02), vec2(0.4, 0.9), vec2(0.7, 0.9), vec2(1))";
    let field = Field::of(script, 512);
    let steps: Vec<f32> = field.values[..512].windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(steps.iter().all(|&step| step > -1e-6));
    assert!(steps.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 6e-4));
}

#[test]
fn relief_is_one_on_the_flat_and_follows_lamberts_law_from_the_top_left() {
    assert_same("relief(0.7)", "1", 0.0);
    assert_same("relief(p.x + p.y, depth: 1, ambient: 0)", "1 / sqrt(3)", 1e-4);
    let slope = "(p.x - p.y) / sqrt(2)";
    assert_same(&format!("relief({slope}, depth: 1, elevation: pi / 4, ambient: 0)"), "sqrt(2)", 1e-4);
    assert_same(&format!("relief(-{slope}, depth: 2)"), "0.25", 1e-4);
}

#[test]
fn relief_looks_the_same_at_every_size() {
    let [small, large] = [128, 384].map(|side| Field::of("relief(perlin(p * 3), depth: 0.1)", side));
    assert!(small.range().0 < 0.8 && small.range().1 > 1.15);
    for (index, &light) in small.values.iter().enumerate() {
        assert!((light - large.pixel(index % 128 * 3 + 1, index / 128 * 3 + 1)[0]).abs() < 0.03);
    }
}
