//! Under `--tile`, everything that repeats does so with the tile.
//!
//! The shift is made by `@`, since a render wraps `p` into the tile and would repeat anything.

use texloom::lang::{Canvas, Region, Size};

use crate::field::{Field, program, square};

/// Each is a field of the coordinates `q`.
const NOISES: &[&str] = &[
    "white_noise(q)",
    "value_noise(q)",
    "perlin(q)",
    "perlin(q.x) * perlin(q.y)",
    "perlin(q.x + q.y)",
    "perlin(vec3(q, 0.3))",
    "perlin(vec4(q, q.yx))",
    "simplex(q)",
    "simplex(vec3(q, 0.3))",
    "simplex(vec4(q, 0.3, 1))",
    "gabor(q, freq: 0.5, spread: 1)",
    "curl(q) / 64",
    "streaks(q, angle: 0.5)",
    "fbm(q, 4, lacunarity: 1.87)",
    "fbm(q, 2, noise: simplex, warp: 0.5)",
    "turbulence(q, 3)",
    "ridged(q, 3, noise: value_noise)",
    "billow(q, 2, noise: worley)",
    "ping_pong(q, 2)",
    "multifractal(q, 3)",
    "hybrid_multifractal(q, 3)",
    "hetero_terrain(q, 3)",
    "worley(q)",
    "worley(q, feature: \"smooth\", metric: \"manhattan\")",
    "worley(q, feature: \"edge\", phase: 0.3)",
    "worley(vec3(q, 0.5), feature: \"f2\")",
    "scratches(q, width: 0.05)",
];

const CELLS: &[&str] = &[
    "voronoi(q, rounding: 0.01)",
    "voronoi(vec3(q, 0.5), metric: \"manhattan\")",
    "grid(q)",
    "hexagons(q)",
    "triangles(q)",
    "bricks(q)",
    "bricks(q, offset: 0.33)",
    "bricks(q, \"stack\")",
    "bricks(q, \"english\")",
    "bricks(q, \"flemish\")",
    "bricks(q, \"basket\", ratio: 3)",
    "bricks(q, \"herringbone\", ratio: 3)",
    "planks(q)",
    "weave(q)",
    "weave(q, \"satin\")",
    "truchet(q)",
    "truchet(q, \"diagonals\")",
    "scatter(q, size: 1.5, mask: perlin(p * 2.5))",
];

const PERIODIC: &[&str] = &[
    "checker(q)",
    "stripes(q.x + q.y)",
    "dots(q)",
    "waves(q.y, \"triangle\")",
    "sin(q.x) * cos(q.y)",
    "sin(q.x * 3 + q.y * 2 + perlin(q))",
    "fract(q) + q % 0.7",
    "hash(floor(q))",
    "hash(grid(q).index + vec2(1, 0))",
    "hash(voronoi(q).point)",
    "perlin(q * 2, seed: floor(q))",
    "perlin(floor(q) * 0.37)",
    "q - floor(q + 0.5)",
    "(floor(q.x) + floor(q.y)) % 2",
    "hash(floor(q + vec2(0.5 * floor(q.y) + 0.25, 0)))",
    "vec2(weave(q, \"twill\").thread, truchet(q).side)",
    "perlin(rotate2(q, grid(q).id * 6) * 2)",
    "{ total = 0; for i in 1..40 { total += sin(q.x * i / 8) / 40 }; total }",
];

/// Renders how far `field` is from itself a tile further on, and fails if that shows anywhere but at a few borders.
fn assert_repeats(field: &str, place: &str, canvases: impl Iterator<Item = (f32, Canvas)>) {
    let script = format!(
        "render tile: true
        param count = 4
        q = p * count + vec2(0.013, 0.029)
        f = ({field}) |> {place}
        fn apart(by) = length((f @ (p + by * 2 * middle)) - f)
        vec3(apart(vec2(1, 0)), apart(vec2(0, -1)), length(f))"
    );
    let mut program = program(&script);
    for (count, canvas) in canvases {
        program.slots[0] = count.to_bits();
        let picture = Field::on(&program, canvas);
        let pixels = picture.values.as_chunks::<3>().0;
        let apart = pixels.iter().filter(|pixel| pixel[0].max(pixel[1]) > 1e-4).count();
        assert!(apart * 200 <= pixels.len(), "{field} |> {place} differs at {apart} pixels, for {count} on {canvas:?}");
        let varies = pixels.iter().any(|pixel| pixel[2] != pixels[0][2]);
        assert!(varies || !(4.0..6.0).contains(&count), "{field} |> {place} is flat, for {count} on {canvas:?}");
    }
}

fn assert_all_repeat(fields: impl Iterator<Item = String>) {
    for field in fields {
        let whole = (1..=16).map(|count| (count as f32, Canvas { seed: count * 7919, ..square(31) }));
        assert_repeats(&field, "shift(0)", whole);
        let awkward = || {
            [(0.4, 31, 31), (2.5, 47, 20), (5.7, 20, 33)].into_iter().map(|(count, width, height)| {
                (count, Canvas { size: Size::new(width, height).unwrap(), seed: 3, ..Canvas::default() })
            })
        };
        assert_repeats(&field, "warp(0.02, freq: 2.3, levels: 1, octaves: 2)", awkward());
        assert_repeats(&field, "rotate(0.6)", awkward());
    }
}

#[test]
fn every_noise_repeats() {
    assert_all_repeat(NOISES.iter().map(|noise| noise.to_string()));
}

#[test]
fn every_cell_record_repeats() {
    let record =
        |cells| format!("{{ c = {cells}; vec4(c.id, c.edge, c.local + c.size) + (perlin(p * 1.7) @ c.center) }}");
    assert_all_repeat(CELLS.iter().map(record));
}

#[test]
fn periodic_functions_repeat() {
    assert_all_repeat(PERIODIC.iter().map(|field| field.to_string()));
}

#[test]
fn a_noise_that_already_closes_keeps_its_look() {
    // Within the first quarter no octave has wrapped yet.
    let corner = Canvas { region: Some(Region::new([0.0; 2], [0.5; 2]).unwrap()), ..square(32) };
    for script in [
        "fbm(p * 4, 4)",
        "bricks(p * vec2(4, 8), \"stack\").id",
        "sin(p.x * tau * 3)",
        "abs(sin(p.x * 7 * pi))",
        "pow(cos(p.y * 3 * pi), 2)",
        "grid(p * 6).index.y % 2",
    ] {
        let [plain, tiled] = ["false", "true"].map(|on| program(&format!("render tile: {on}\n{script}")));
        assert!(Field::on(&plain, corner).distance(&Field::on(&tiled, corner)) < 1e-6, "{script}");
    }
}

#[test]
fn tiling_keeps_a_noises_contrast_and_repeats_no_sooner_than_it_must() {
    for noise in ["perlin(q)", "simplex(q)", "perlin(rotate2(q, 0.5))", "worley(rotate2(q, 1))"] {
        let [plain, tiled] =
            ["false", "true"].map(|on| Field::of(&format!("render tile: {on}\nq = p * 40\n{noise}"), 240));
        assert!((tiled.deviation() / plain.deviation() - 1.0).abs() < 0.05, "{noise}");
        for (right, down) in [(120, 0), (0, 120), (120, 120), (80, 0), (60, 60), (12, 0), (0, 12)] {
            assert!(tiled.correlation(&tiled, right, down).abs() < 0.12, "{noise} repeats after {right}, {down}");
        }
    }
}

#[test]
fn a_cells_center_is_where_its_offsets_lead() {
    for cells in ["voronoi(q)", "hexagons(q)", "bricks(q)"] {
        for q in ["p * 4.4 + 0.3", "rotate2(p, 0.5) * 5"] {
            let script = format!("render tile: true\nq = {q}\nc = {cells}\nlength(c.local @ c.center)");
            let (_, farthest) = Field::of(&script, 64).range();
            assert!(farthest < 1e-4, "{cells} of {q}: {farthest}");
        }
    }
}

#[test]
fn one_axis_leaves_the_other_alone() {
    let [plain, tiled] = ["false", "\"x\""].map(|on| Field::of(&format!("render tile: {on}\nperlin(p.y * 3.3)"), 32));
    assert_eq!(plain.values, tiled.values);
    let script = "render tile: \"y\"\nf = fbm(p * 3.3) * p.x\nabs((f @ (p + vec2(0, 1))) - f)";
    assert!(Field::of(script, 32).range().1 < 1e-4);
}

#[test]
fn a_region_beyond_the_tile_shows_the_tile() {
    let program = program("render tile: true\nfill(circle(p - 0.4, 0.2)) + fbm(p * 2.5) / 2");
    let beyond = Canvas { region: Some(Region::new([-2.0, 3.0], [-1.0, 4.0]).unwrap()), ..square(32) };
    assert_eq!(Field::on(&program, square(32)).values, Field::on(&program, beyond).values);
}
