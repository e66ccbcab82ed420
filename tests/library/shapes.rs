//! The shapes, against the distance to outlines that are traced here point by point.

use std::f64::consts::{PI, SQRT_2, TAU};

use crate::field::{Field, value};

type Point = [f64; 2];

/// Points on the circle of `radius` around `center`, from one angle to another.
fn bow(center: Point, radius: f64, from: f64, to: f64) -> Vec<Point> {
    let angles = (0..=160).map(|step| from + (to - from) * f64::from(step) / 160.0);
    angles.map(|angle| [center[0] + radius * angle.cos(), center[1] + radius * angle.sin()]).collect()
}

fn oval(width: f64, height: f64) -> Vec<Point> {
    bow([0.0; 2], 0.5, 0.0, TAU).iter().map(|[x, y]| [x * width, y * height]).collect()
}

/// `part`, and its copies turned by equal steps.
fn turned(part: &[Point], copies: u32) -> Vec<Point> {
    let turns = (0..copies).map(|copy| (TAU * f64::from(copy) / f64::from(copies)).sin_cos());
    turns.flat_map(|(sin, cos)| part.iter().map(move |[x, y]| [x * cos - y * sin, x * sin + y * cos])).collect()
}

/// A right half that runs upwards, and its reflection.
fn mirrored(half: &[Point]) -> Vec<Point> {
    half.iter().copied().chain(half.iter().rev().map(|&[x, y]| [-x, y])).collect()
}

/// Each shape with the closed curves that bound it.
fn shapes() -> Vec<(&'static str, Vec<Vec<Point>>)> {
    const O: Point = [0.0; 2];
    let (up, horn, lens, flank) = (PI / 2.0, 0.25_f64.acos(), 0.6_f64.asin(), (0.3_f64 / 0.7).asin());
    let corner = 1.0 / (1.0 + SQRT_2);
    let sag = (corner / SQRT_2 - corner / 2.0) / 2.0;
    let lobe = bow([corner / 2.0, corner / 2.0 - sag], corner / SQRT_2, -PI / 4.0, 0.75 * PI);
    let band = [bow(O, 0.3, up, 0.0), bow([0.4, 0.0], 0.1, PI, TAU), bow(O, 0.5, 0.0, up)].concat();
    let notch = [-0.2 * (PI / 5.0).sin(), 0.2 * (PI / 5.0).cos()];
    let rounded = [bow([0.4, -0.2], 0.1, -up, 0.0), bow([0.4, 0.2], 0.1, 0.0, up)].concat();
    let single = [
        ("circle(q)", oval(1.0, 1.0)),
        ("arc(q)", mirrored(&band)),
        ("sector(q)", [vec![O], bow(O, 0.5, PI / 4.0, 0.75 * PI)].concat()),
        ("sector(q, 0.6, 5)", [vec![O], bow(O, 0.6, up - 2.5, up + 2.5)].concat()),
        ("sector(q, 0.5, tau)", oval(1.0, 1.0)),
        ("ellipse(q)", oval(1.0, 0.5)),
        ("ellipse(q, 1)", oval(1.0, 1.0)),
        ("ellipse(q, vec2(0.9, 1))", oval(0.9, 1.0)),
        ("ellipse(q, vec2(0.1, 1.5))", oval(0.1, 1.5)),
        ("ellipse(q, vec2(1, 0))", oval(1.0, 0.0)),
        ("lens(q)", turned(&bow([0.0, -0.375], 0.625, lens, PI - lens), 2)),
        ("lens(q, vec2(0.5, 1))", turned(&bow([-0.375, 0.0], 0.625, lens - up, up - lens), 2)),
        ("lens(q, vec2(1, 0))", oval(1.0, 0.0)),
        ("crescent(q)", [bow(O, 0.5, horn, TAU - horn), bow([0.25, 0.0], 0.5, PI + horn, PI - horn)].concat()),
        ("drop(q)", mirrored(&[bow([0.0, -0.2], 0.3, -up, flank), vec![[0.0, 0.5]]].concat())),
        ("drop(q, 1)", oval(1.0, 1.0)),
        ("heart(q)", mirrored(&[vec![[0.0, -corner - sag]], lobe].concat())),
        ("star(q)", turned(&[[0.0, 0.5], notch], 5)),
        ("half_plane(q, pi / 4)", vec![[9.0, -9.0], [-9.0, 9.0], [-9.0, -9.0]]),
        ("segment(q, -0.3, 0.3, 0.2)", turned(&bow([0.3, 0.3], 0.1, -PI / 4.0, 0.75 * PI), 2)),
        ("segment(q, 0, 0, 1)", oval(1.0, 1.0)),
        ("rectangle(q)", turned(&[[0.5, 0.5]], 4)),
        ("rectangle(q, vec2(1, 0.6), 0.1)", turned(&rounded, 2)),
        ("rectangle(q, 1, 9)", oval(1.0, 1.0)),
        ("rhombus(q, vec2(1.4, 0.6))", turned(&[[0.7, 0.0], [0.0, 0.3]], 2)),
        ("trapezoid(q)", mirrored(&[[0.5, -0.5], [0.25, 0.5]])),
        ("parallelogram(q)", turned(&[[0.5, 0.5], [-0.25, 0.5]], 2)),
        ("plus(q)", turned(&[[0.5, -0.15], [0.5, 0.15], [0.15, 0.15]], 4)),
        ("plus(q, 1, 0.8)", turned(&[[0.5, -0.4], [0.5, 0.4], [0.4, 0.4]], 4)),
        ("triangle(q, -0.5, vec2(0, 0.7), vec2(0.6, 0))", vec![[-0.5, -0.5], [0.0, 0.7], [0.6, 0.0]]),
        (
            "polygon(q, [vec2(-0.5), vec2(0), vec2(0.5, -0.5), vec2(0, 0.7)])",
            vec![[-0.5, -0.5], O, [0.5, -0.5], [0.0, 0.7]],
        ),
        ("regular_polygon(q)", turned(&[[0.0, 0.5]], 6)),
        ("regular_polygon(q, 0.7, 3)", turned(&[[0.0, 0.7]], 3)),
        ("inflate(rectangle(q, vec2(0.8, 0.4)), 0.1)", turned(&rounded, 2)),
    ];
    let ring = ("ring(q)", vec![oval(1.0, 1.0), oval(0.6, 0.6)]);
    single.into_iter().map(|(shape, curve)| (shape, vec![curve])).chain([ring]).collect()
}

fn signed_distance([x, y]: Point, curves: &[Vec<Point>]) -> f64 {
    let (mut nearest, mut inside) = (f64::MAX, false);
    for (&[ax, ay], &[bx, by]) in curves.iter().flat_map(|curve| curve.iter().zip(curve.iter().cycle().skip(1))) {
        let (dx, dy) = (bx - ax, by - ay);
        let along = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy + 1e-30)).clamp(0.0, 1.0);
        nearest = nearest.min((x - ax - along * dx).hypot(y - ay - along * dy));
        inside ^= (ay > y) != (by > y) && x < ax + (y - ay) / dy * dx;
    }
    if inside { -nearest } else { nearest }
}

#[test]
fn every_shape_is_the_distance_to_its_outline() {
    // An odd side puts samples on the axes and at the origin, where folds and divisions could go wrong.
    const SIDE: usize = 45;
    let place = |index: usize| (2 * index + 1) as f64 / SIDE as f64 - 1.0;
    for (shape, curves) in shapes() {
        let field = Field::of(&format!("q = (floor(p * {SIDE}) * 2 + 1 - {SIDE}) / {SIDE}; {shape}"), SIDE);
        for (index, &found) in field.values.iter().enumerate() {
            let q = [place(index % SIDE), -place(index / SIDE)];
            let expected = signed_distance(q, &curves);
            assert!((f64::from(found) - expected).abs() < 3e-4, "{shape} at {q:?}: {found}, not {expected}");
        }
    }
}

#[test]
fn every_shape_has_a_unit_gradient_except_on_its_creases() {
    for (shape, _) in shapes() {
        let script = format!(
            "q = signed(p) + vec2(0.003, 0.007); d = {shape}
             fn change(by) = (shift(d, -by) - shift(d, by)) / 0.001
             length(vec2(change(vec2(0.00025, 0)), change(vec2(0, 0.00025))))"
        );
        let slopes = Field::of(&script, 64).values;
        let others = slopes.iter().filter(|&&slope| (slope - 1.0).abs() > 0.005).count();
        assert!(others < slopes.len() / 100, "{shape}: {others}");
    }
}

#[test]
fn booleans_combine_and_smooth_ones_stay_bounds() {
    assert_eq!(
        value("vec4(union(1, 3), intersection(1, 3), difference(-3, -1), outline(-2, 1))"),
        [1.0, 3.0, 1.0, 1.5]
    );
    let smooth = "vec3(union(1, 3, smoothness: 2), union(1, 1, smoothness: 2), intersection(1, 1, smoothness: 2))";
    assert_eq!(value(smooth), [1.0, 0.5, 1.5]);
    assert_eq!(value("vec3(union(3, 2, 1), intersection(1, 2, 3), difference(-3, 1, -2))"), [1.0, 3.0, 2.0]);
    for boolean in ["union", "intersection", "difference"] {
        let script = format!(
            "d = {boolean}(circle(p - 0.4, 0.25), rectangle(p - 0.6, 0.4), 0.2)
             length(vec2(shift(d, vec2(0.001, 0)), shift(d, vec2(0, 0.001))) - d) / 0.001"
        );
        let slopes = Field::of(&script, 64).values;
        assert!(slopes.iter().filter(|&&slope| slope > 1.01).count() < slopes.len() / 50, "{boolean}");
    }
}

#[test]
fn fill_covers_the_area_with_an_edge_one_pixel_wide_at_any_scale() {
    let discs = [
        "fill(circle(p - 0.5, 0.3))",
        "fill(circle(p - 0.5, 0.3) * 50)",
        "fill(scale(circle(p - 0.5, 0.03), 10))",
        "scale(fill(circle(p - 0.5, 3)), 0.1)",
        "fill(worley(p, jitter: 0) - 0.3)",
    ];
    for disc in discs {
        for side in [32, 128] {
            let field = Field::of(disc, side);
            assert!((field.mean() - PI * 0.09).abs() < 1e-3, "{disc}: {}", field.mean());
            let partial = field.values.iter().filter(|&&cover| cover > 0.0 && cover < 1.0).count();
            let width = partial as f64 / (TAU * 0.3 * side as f64);
            assert!((width - 1.0).abs() < 0.2, "{disc} at {side}: {width}");
        }
    }
}
