//! The patterns that return a cell record, and the filtered masks.

use std::collections::{HashMap, HashSet};

use crate::field::{Field, value};

const SIDE: usize = 192;
const PIXEL: f32 = 1.0 / SIDE as f32;
const ROUNDING: f32 = 2e-5;

/// Each takes the coordinates `q`.
const PATTERNS: [&str; 17] = [
    "grid(q)",
    "hexagons(q)",
    "triangles(q)",
    "bricks(q)",
    "bricks(q, offset: 1 / 3)",
    "bricks(q, \"stack\")",
    "bricks(q, \"english\")",
    "bricks(q, \"flemish\")",
    "bricks(q, \"basket\")",
    "bricks(q, \"herringbone\")",
    "bricks(q, \"herringbone\", ratio: 3)",
    "planks(q)",
    "weave(q)",
    "weave(q, over: 2, under: 1)",
    "weave(q, \"twill\", 3, 1)",
    "weave(q, \"satin\")",
    "truchet(q)",
];

/// All straddle the origin. The last is sheared, so its cells' axes are not at right angles.
const DOMAINS: [&str; 3] =
    ["(p - 0.503) * vec2(4, 7)", "rotate2(p - 0.5, 0.6) * vec2(7, 4)", "rotate2((p - 0.5) * vec2(4, 7), 0.6)"];

fn render(pattern: &str, domain: &str, members: &str) -> Field {
    Field::of(&format!("q = {domain}; c = {pattern}; {members}"), SIDE)
}

/// Runs `check` on the picture of `members` for every pattern in each of `domains`.
fn for_each(domains: &[&str], members: &str, check: impl Fn(&Field, &str)) {
    for pattern in PATTERNS {
        for domain in domains {
            check(&render(pattern, domain, members), &format!("{pattern} on {domain}"));
        }
    }
}

fn places(margin: usize) -> impl Iterator<Item = (usize, usize)> {
    (margin..SIDE - margin).flat_map(move |row| (margin..SIDE - margin).map(move |column| (column, row)))
}

#[test]
fn each_cell_has_one_id_and_one_centre_of_its_own() {
    for_each(&DOMAINS, "vec3(c.id, c.center)", |field, name| {
        let same = |a: &[f32], b: &[f32]| (a[1] - b[1]).hypot(a[2] - b[2]) < ROUNDING;
        let mut cells: HashMap<u32, &[f32]> = HashMap::new();
        for pixel in field.values.chunks(3) {
            assert!((0.0..1.0).contains(&pixel[0]), "{name}");
            assert!(same(cells.entry(pixel[0].to_bits()).or_insert(pixel), pixel), "{name}: one id, two centres");
        }
        assert!(cells.len() >= 12, "{name}");
        for cell in cells.values() {
            assert_eq!(cells.values().filter(|other| same(cell, other)).count(), 1, "{name}: one centre, two ids");
        }
    });
}

#[test]
fn edge_is_the_distance_to_the_nearest_other_cell() {
    const REACH: usize = 32;
    for_each(&DOMAINS, "vec2(c.id, c.edge)", |field, name| {
        for (column, row) in places(REACH).step_by(211) {
            let here = field.pixel(column, row);
            let mut nearest = REACH as f32;
            for y in row - REACH..=row + REACH {
                for x in (column - REACH..=column + REACH).filter(|&x| field.pixel(x, y)[0] != here[0]) {
                    nearest = nearest.min((x as f32 - column as f32).hypot(y as f32 - row as f32));
                }
            }
            let excess = nearest - here[1] / PIXEL;
            assert!((-0.01..1.5).contains(&excess), "{name} at {column},{row}: {excess} pixels");
        }
    });
}

#[test]
fn edge_is_zero_at_borders_and_has_unit_gradient() {
    for_each(&DOMAINS, "vec2(c.id, c.edge)", |field, name| {
        let mut slopes = Vec::new();
        for (column, row) in places(1) {
            let [here, right, below] = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| field.pixel(column + x, row + y));
            for other in [right, below] {
                let change = if other[0] == here[0] { (other[1] - here[1]).abs() } else { other[1] + here[1] };
                assert!(here[1] >= 0.0 && change < PIXEL + ROUNDING, "{name} at {column},{row}");
            }
            slopes.push((right[1] - here[1]).hypot(below[1] - here[1]) / PIXEL);
        }
        // The rest lie on a border, or on a crease between two sides.
        let unit = slopes.iter().filter(|slope| (*slope - 1.0).abs() < 1e-3).count();
        assert!(unit as f32 > 0.65 * slopes.len() as f32, "{name}: {unit} of {}", slopes.len());
    });
}

#[test]
fn center_local_uv_and_size_agree() {
    let members = "vec4(length(c.local) - distance(p, c.center), c.uv - c.local / c.size, c.edge - c.size.y / 2)";
    for_each(&DOMAINS[..2], members, |field, name| {
        let middle = if name.starts_with("triangles") { 1.0 / 3.0 } else { 0.5 };
        for pixel in field.values.chunks(4) {
            let errors = [pixel[0], pixel[1] - 0.5, pixel[2] - middle, pixel[3].max(0.0)];
            assert!(errors.iter().all(|error| error.abs() < ROUNDING), "{name}: {errors:?}");
        }
    });
    for_each(&DOMAINS[2..], "c.uv", |field, name| {
        let (low, high) = field.range();
        assert!((0.0..0.01).contains(&low) && (0.99..=1.0).contains(&high), "{name}");
    });
}

#[test]
fn a_later_change_of_domain_carries_the_lengths_along() {
    assert_eq!(value("(bricks(p * vec2(4, 8)) @ (p * 3)).size"), [0.25, 0.125]);
}

/// One letter for each unit square of `rows` by `columns` around the origin, top row first. Letters name the values
/// of `field` in order of appearance.
fn chart(field: &str, columns: usize, rows: usize) -> Vec<String> {
    let picture = Field::of(&format!("s = p * 16 - vec2({columns} / 2, 16 - {rows} / 2); {field}"), 16);
    let mut seen = Vec::new();
    let mut letter = |value: f32| {
        if !seen.contains(&value) {
            seen.push(value);
        }
        char::from(b'a' + seen.iter().position(|&other| other == value).unwrap() as u8)
    };
    (0..rows).map(|row| (0..columns).map(|column| letter(picture.pixel(column, row)[0])).collect()).collect()
}

#[test]
fn each_bond_is_laid_as_a_mason_lays_it() {
    let wall = |options: &str| chart(&format!("bricks(s / vec2(4, 1), {options}).id"), 12, 2);
    assert_eq!(wall("\"stack\""), ["aabbbbccccdd", "eeffffgggghh"]);
    assert_eq!(wall("\"running\""), ["aabbbbccccdd", "eeeeffffgggg"]);
    assert_eq!(wall("offset: 0.25"), ["aabbbbccccdd", "effffgggghhh"]);
    assert_eq!(wall("\"english\""), ["aabbbbccccdd", "effgghhiijjk"]);
    assert_eq!(wall("\"flemish\""), ["aaaabbccccdd", "effgggghhiii"]);
    let floor = |bond: &str| chart(&format!("bricks(s / vec2(2, 1), \"{bond}\").id"), 4, 4);
    assert_eq!(floor("basket"), ["abcc", "abdd", "eefg", "hhfg"]);
    assert_eq!(floor("herringbone"), ["abcd", "ebff", "eggh", "iijh"]);
}

#[test]
fn upright_bricks_have_their_length_along_x() {
    for bond in ["basket", "herringbone"] {
        let field = render(&format!("bricks(q, \"{bond}\", ratio: 3)"), "p * vec2(2, 6)", "vec3(c.size, c.turned)");
        assert!(field.values.chunks(3).all(|c| (c[0] - 0.5).abs() + (c[1] - 0.5 / 3.0).abs() < ROUNDING), "{bond}");
        assert_eq!(field.values.chunks(3).filter(|c| c[2] == 1.0).count(), SIDE * SIDE / 2, "{bond}");
    }
}

#[test]
fn planks_vary_in_length_as_far_as_jitter_allows() {
    for jitter in [0.0, 0.5, 1.0] {
        let (low, high) = render(&format!("planks(q, {jitter})"), "(p - 0.5) * 40", "c.size.x * 40").range();
        assert!(low > 0.999 - jitter && low < 1.001 - 0.8 * jitter, "{jitter}: {low}");
        assert!(high < 1.001 + jitter && high > 0.999 + 0.8 * jitter, "{jitter}: {high}");
    }
}

#[test]
fn each_weave_follows_its_draft() {
    let draft = |options: &str| chart(&format!("weave(s, {options}).turned"), 6, 4);
    assert_eq!(draft("\"plain\""), ["ababab", "bababa", "ababab", "bababa"]);
    assert_eq!(draft("over: 2"), ["abbaab", "abbaab", "baabba", "baabba"]);
    assert_eq!(draft("\"twill\""), ["abbaab", "bbaabb", "baabba", "aabbaa"]);
    assert_eq!(draft("\"twill\", 3, 1"), ["abaaab", "baaaba", "aaabaa", "aabaaa"]);
}

#[test]
fn a_satin_binds_each_thread_once_in_a_repeat_and_never_beside_another() {
    for over in [4, 6, 7, 8, 9, 10, 11] {
        let repeat = over + 1;
        let field = Field::of(&format!("weave(p * {repeat} - 3, \"satin\", {over}).turned"), repeat);
        let bound = |column: usize, row: usize| field.pixel(column % repeat, row % repeat)[0] == 0.0;
        for line in 0..repeat {
            assert_eq!((0..repeat).filter(|&column| bound(column, line)).count(), 1);
            let rows: Vec<usize> = (0..repeat).filter(|&row| bound(line, row)).collect();
            assert!(rows.len() == 1 && !bound(line + 1, rows[0] + 1) && !bound(line + 1, rows[0] + over), "{over}");
        }
    }
}

#[test]
fn a_thread_keeps_its_number_and_sinks_to_zero_at_its_border() {
    let field = render("weave(q, \"twill\")", "p * 8 - 4", "vec3(c.thread, c.height, c.edge * 8)");
    assert_eq!(field.values.chunks(3).map(|c| c[0].to_bits()).collect::<HashSet<_>>().len(), 16);
    assert!(field.values.chunks(3).all(|c| c[1] >= c[2] && c[1] <= (4.0 * c[2]).sqrt().min(1.0)));
}

#[test]
fn truchet_lines_join_across_tiles_and_part_the_sides() {
    for (style, domain, side) in [("arcs", "p * 7 - 3", "c.side"), ("diagonals", DOMAINS[1], "0")] {
        let field = render(&format!("truchet(q, \"{style}\")"), domain, &format!("vec2(c.path, {side})"));
        for (column, row) in places(1) {
            let here = field.pixel(column, row);
            for other in [field.pixel(column + 1, row), field.pixel(column, row + 1)] {
                let change = if other[1] == here[1] { (other[0] - here[0]).abs() } else { other[0] + here[0] };
                assert!(change < PIXEL + ROUNDING, "{style} at {column},{row}");
            }
        }
    }
}

#[test]
fn masks_keep_their_mean_at_any_scale_and_go_flat_when_too_fine() {
    let disc = std::f64::consts::FRAC_PI_4;
    let masks = [
        ("checker(q)", 0.5),
        ("stripes(q, 0.1)", 0.1),
        ("stripes(q, 0.95)", 0.95),
        ("waves(q)", 0.5),
        ("waves(q, \"triangle\")", 0.5),
        ("waves(q, \"saw\")", 0.5),
        ("rings(q + 99)", 0.5),
        ("dots(q, 0.2)", disc * 0.04),
        ("dots(q, 1)", disc),
    ];
    for (mask, mean) in masks {
        for frequency in [13, 47, 90, 120, 400] {
            // The scale comes from a later `@`, which the footprint must see.
            let field = Field::of(&format!("q = p; {mask} @ (rotate2(p - 0.5, 0.4) * {frequency})"), SIDE);
            let (low, high) = field.range();
            assert!(low >= 0.0 && high <= 1.0, "{mask} at {frequency}");
            assert!((field.mean() / mean - 1.0).abs() < 0.03, "{mask} at {frequency}: {}", field.mean());
            assert!(frequency < 400 || high - low < 1e-6, "{mask} is not flat");
        }
    }
}

#[test]
fn a_mask_is_the_share_of_the_pixel_that_it_covers() {
    assert_eq!(Field::of("checker(p * 2)", 2).values, [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(Field::of("stripes(p.x, 0.75)", 4).values[..4], [0.5, 1.0, 1.0, 0.5]);
    assert_eq!(value("vec4(checker(vec2(-0.5, 0.5)), checker(vec3(1.5)), stripes(0.5), dots(0.1))"), [1., 1., 1., 0.]);
}

#[test]
fn scratches_cross_cell_borders_unbroken_and_keep_their_mean() {
    let jump = "fn s(x) = scratches(p, 4, width: 0.1, bend: 1) @ (p * 6 - 3 + vec2(x, 0))
                vec2(s(1e-5) - s(-1e-5), s(0)) @ vec2(round(p.x * 6) / 6, p.y * 9)";
    let field = Field::of(jump, SIDE);
    assert!(field.values.chunks(2).all(|pixel| pixel[0].abs() < 0.01) && field.range().1 > 0.5);
    let [coarse, fine] = [128, 512].map(|side| Field::of("scratches(p * 6)", side).mean());
    assert!((coarse / fine - 1.0).abs() < 0.05, "{coarse} and {fine}");
}

#[test]
fn gradients_run_from_zero_to_one() {
    let cases = [
        ("linear_gradient(vec2(2, 1), vec2(1), vec2(3))", 0.25),
        ("linear_gradient(vec2(-1, 0))", 0.0),
        ("radial_gradient(vec2(3, 4), 10, vec2(0))", 0.5),
        ("radial_gradient(vec2(3))", 1.0),
        ("angular_gradient(vec2(0.5, 1))", 0.25),
        ("angular_gradient(vec2(0.5, 1), angle: pi)", 0.75),
    ];
    for (script, expected) in cases {
        assert!((value(script)[0] - expected).abs() < 1e-6, "{script}");
    }
}

#[test]
fn a_turned_cell_has_exactly_one_center() {
    let count = |member: &str| {
        let field = Field::of(&format!("hash(grid(rotate2(p, 0.3) * 5 + 0.2).{member})"), 200);
        field.values.iter().map(|value| value.to_bits()).collect::<std::collections::HashSet<_>>().len()
    };
    assert_eq!(count("center"), count("id"));
}

#[test]
fn slats_are_measured_in_p() {
    crate::compare::assert_same("grid(vec2(p.x * 4, 0.5)).edge", "(0.5 - abs(fract(p.x * 4) - 0.5)) / 4", 1e-5);
}
