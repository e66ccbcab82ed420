//! Changes of domain, seen by what they do to `p` itself.

use crate::compare::{assert_near, assert_same};
use crate::field::Field;

#[test]
fn each_change_samples_where_it_says() {
    for (change, at, expected) in [
        ("shift(p, vec2(0.1, 0.2))", "0.5, 0.5", [0.4, 0.3]),
        ("scale(p, 2)", "0.9, 0.3", [0.7, 0.4]),
        ("rotate(p, pi / 2)", "0.5, 0.9", [0.9, 0.5]),
        ("mirror(p)", "0.2, 0.1", [0.8, 0.1]),
        ("mirror(p, \"y\")", "0.2, 0.1", [0.2, 0.9]),
        ("mirror(p, \"xy\", center: 0)", "-0.2, 0.1", [0.2, 0.1]),
        ("repeat(p, vec2(2, 4))", "0.6, -0.05", [0.2, 0.8]),
        ("repeat(p, 2, mirrored: true)", "0.6, 0.1", [0.8, 0.2]),
        ("repeat(p, 2, center: 0)", "0.75, 0.25", [0.0, 0.0]),
        ("polar(p)", "0.5, 0.75", [0.25, 0.5]),
        ("polar(p, 0.25)", "0.5, 0.25", [0.75, 1.0]),
        ("kaleidoscope(p, 2)", "0.2, 0.1", [0.8, 0.9]),
        ("kaleidoscope(p, 4, pi / 2)", "0.2, 0.5", [0.5, 0.8]),
        ("twirl(p, pi)", "0.5, 0.75", [0.75, 0.5]),
        ("twirl(p, pi)", "0.9, 0.9", [0.9, 0.9]),
    ] {
        assert_near(&format!("{change} @ vec2({at})"), &expected, 1e-5);
    }
}

#[test]
fn a_kaleidoscope_has_its_mirrors_and_its_turns() {
    for count in [1, 3, 6, 7] {
        let figure = format!("kaleidoscope(p, {count}, 0.3)");
        assert_same(&figure, &format!("rotate({figure}, tau / {count})"), 1e-5);
        assert_same(&figure, &format!("scale({figure}, vec2(1, -1))"), 1e-5);
    }
}

#[test]
fn an_opposite_twirl_undoes_one() {
    assert_same("p |> twirl(5, 0.4) |> twirl(-5, 0.4)", "p", 1e-5);
}

#[test]
fn a_torus_closes_and_keeps_lengths() {
    assert_same("perlin(torus(uv) * 8)", "perlin(torus(uv + vec2(1, -2)) * 8)", 1e-4);
    assert_same("distance(torus(uv), torus(uv + vec2(0.003, 0.004)))", "0.005", 1e-5);
}

#[test]
fn directions_are_unit_vectors_that_close_at_the_seam_and_the_poles() {
    let (low, high) = Field::of("length(direction(uv))", 32).range();
    assert!(low > 0.99999 && high < 1.00001);
    assert_same("direction(vec2(0, uv.y))", "direction(vec2(1, uv.y))", 1e-5);
    assert_same("direction(vec2(uv.x, 1))", "vec3(0, 1, 0)", 1e-5);
    assert_near("direction(0.5)", &[0.0, 0.0, -1.0], 1e-6);
    assert_near("direction(vec2(0.75, 0.5))", &[1.0, 0.0, 0.0], 1e-6);
}
