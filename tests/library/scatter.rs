//! `scatter`, against a search of every stamp.
//!
//! The stamps are listed by rendering them tiny: a stamp's id, centre, angle and share of `size` do not depend on it.

use std::collections::HashMap;

use crate::field::Field;

const SIDE: usize = 96;
/// An ellipse in the unit circle, and a box that has to be trimmed to it.
const SHAPES: &str = "fn oval(q, id) = length(q * vec2(1, 2)) - 1; fn bar(q, id) = abs(q.y) - 0.5";

struct Stamp {
    id: f32,
    center: [f32; 2],
    angle: f32,
    radius: f32,
}

impl Stamp {
    fn point(&self, p: [f32; 2]) -> [f32; 2] {
        let [x, y] = [0, 1].map(|axis| (p[axis] - self.center[axis]) / self.radius);
        let (sin, cos) = self.angle.sin_cos();
        [x * cos + y * sin, y * cos - x * sin]
    }
}

fn position(place: usize) -> [f32; 2] {
    [place % SIDE, SIDE - 1 - place / SIDE].map(|whole| (whole as f32 + 0.5) / SIDE as f32)
}

/// Every stamp within 0.6 of the picture. Ranked by nearness, each shows at its own centre at least.
fn stamps(domain: &str, options: &str, size: f32) -> Vec<Stamp> {
    const LISTED_SIZE: f32 = 0.5;
    let nearest = format!("s = scatter({domain}, size: {LISTED_SIZE}, height: fn(q, id) = -length(q), {options})");
    let window = |members: &str| Field::of(&format!("{nearest}; {members} @ (p * 2.2 - 0.6)"), 320).values;
    let (places, radii) = (window("vec4(s.id, s.center, s.angle)"), window("(s.size.x / 2)"));
    let found = places.chunks(4).zip(radii).filter(|(_, radius)| *radius > 0.0).map(|(s, radius)| {
        (s[0].to_bits(), Stamp { id: s[0], center: [s[1], s[2]], angle: s[3], radius: radius * size / LISTED_SIZE })
    });
    found.collect::<HashMap<_, _>>().into_values().collect()
}

#[test]
fn the_top_stamp_is_that_of_a_search_of_them_all() {
    let square = "p * 6 - 3";
    let cases = [
        (square, 1.0, "vary: 0"),
        (square, 2.0, "vary: 0, density: 2"),
        (square, 2.1, "density: 1.5"),
        (square, 2.0, "vary: 0, jitter: 0"),
        (square, 1.6, "vary: 0, jitter: 0.4, angle: 1, spread: 0.3"),
        (square, 6.0, "vary: 0.1, density: 0.3"),
        (square, 3.0, "vary: p.x / 2 + 0.2 * p.y * p.y, mask: perlin(p * 3), angle: p.y * 5, seed: 7"),
        ("rotate2(p - 0.5, 0.7) * vec2(4, 8)", 3.0, "vary: 0"),
        ("rotate2((p - 0.5) * vec2(-7, 4), 0.7)", 3.0, "vary: 0"),
    ];
    for (index, (domain, size, options)) in cases.into_iter().enumerate() {
        let all = stamps(domain, options, size);
        let shape = ["oval", "bar"][index % 2];
        let script = format!(
            "{SHAPES}; s = scatter({domain}, {shape}, {size}, height: fn(q, id) = id + q.x / 4, {options})
             vec4(s.id, s.height, s.edge, s.cover)"
        );
        let field = Field::of(&script, SIDE);
        for (place, pixel) in field.values.chunks(4).enumerate() {
            let p = position(place);
            let met = all.iter().map(|stamp| {
                let [x, y] = stamp.point(p);
                let distance = [x.hypot(2.0 * y) - 1.0, (y.abs() - 0.5).max(x.hypot(y) - 1.0)][index % 2];
                [stamp.id, stamp.id + x / 4.0, -distance * stamp.radius]
            });
            let near: Vec<[f32; 3]> = met.filter(|stamp| stamp[2] > -1e-5).collect();
            let agrees = match near.iter().max_by(|a, b| a[1].total_cmp(&b[1])) {
                // On an outline, rounding decides.
                Some(top) if top[2] < 1e-5 => true,
                Some(top) if top[0] != pixel[0] => (top[1] - pixel[1]).abs() < 1e-5,
                Some(top) => (top[1] - pixel[1]).abs() + (top[2] - pixel[2]).abs() < 1e-4 && pixel[3] >= 0.5,
                None => pixel[2] == 0.0 && pixel[3] < 0.5,
            };
            assert!(agrees, "{script}\nat {p:?}: {pixel:?}, not the top of {near:?}");
        }
    }
}

#[test]
fn the_shadow_is_that_of_every_higher_stamp_within_reach() {
    const REACH: f32 = 0.5 / 6.0;
    let all = stamps("p * 6", "vary: 0", 1.0);
    let field =
        Field::of("s = scatter(p * 6, vary: 0, height: fn(q, id) = id, shadow: 0.5); vec2(s.shadow, s.id)", SIDE);
    for (place, pixel) in field.values.chunks(2).enumerate() {
        let gap = |stamp: &Stamp| {
            let [x, y] = stamp.point(position(place));
            (x.hypot(y) - 1.0) * stamp.radius
        };
        // On a rim, the id is the stamp's but the shadow is the ground's.
        let on_ground = all.iter().all(|stamp| gap(stamp) > 0.0);
        let higher = all.iter().filter(|stamp| on_ground || stamp.id > pixel[1]);
        let light: f32 = higher.map(|stamp| 1.0 - (1.0 - gap(stamp) / REACH).max(0.0).powi(2)).product();
        assert!((pixel[0] - (1.0 - light)).abs() < 1e-4, "{pixel:?} at {:?}, not {}", position(place), 1.0 - light);
    }
}

#[test]
fn density_and_mask_set_the_number_of_stamps() {
    let cells = (2.2f32 * 12.0).powi(2);
    for (options, expected) in [("density: 1", 1.0), ("density: 0.4", 0.4), ("density: 2.5, mask: 0.5", 1.25)] {
        let found = stamps("p * 12", options, 1.0).len() as f32 / cells;
        assert!((found - expected).abs() < 0.1, "{options}: {found}");
    }
}

#[test]
fn the_record_agrees_with_itself_and_is_zero_between_stamps() {
    let stamp = "s = scatter(rotate2(p, 0.5) * vec2(5, 9), size: 1.7)";
    let errors = [
        "vec4(rotate2(s.local, s.angle) + s.center - p, s.local - s.point * s.size / 2) * step(0.5, s.cover)",
        "vec3(s.uv - s.local / s.size - 0.5, s.size.x / 2 - length(s.local) - s.edge) * step(0.5, s.cover)",
        "s.cover > 0 ? vec4(0) : vec4(s.id + s.edge + s.height + s.angle, s.center + s.local + s.uv, s.size.x)",
    ];
    for error in errors {
        let (low, high) = Field::of(&format!("{stamp}; {error}"), SIDE).range();
        assert!(low > -1e-5 && high < 1e-5, "{error}: {low}..{high}");
    }
}

#[test]
fn stacking_favours_no_id() {
    let mean = Field::of("scatter(p * 60, size: 3, density: 2, vary: 0).id", 256).mean();
    assert!((mean - 0.5).abs() < 0.02, "{mean}");
}
