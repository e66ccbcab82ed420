//! The filters, against brute force and geometry.

use std::collections::BTreeSet;

use texloom::lang::{Canvas, Grid, Region, Tile};

use crate::sheet::{Sheet, canvas, plan};

const ROUGH: &str = "hash(floor(p * 20))";
const TILES: [Tile; 3] = [Tile::NONE, Tile::BOTH, Tile { x: true, y: false }];

fn square(script: &str, side: u64) -> Sheet {
    Sheet::of(script, canvas(side, side), Tile::NONE)
}

#[test]
fn blur_is_a_gaussian_at_every_radius() {
    let radii = [(0.0, 0.0), (0.02, 0.02), (0.06, 0.06), (0.1, 0.1), (0.4, 0.4), (0.3, 0.01), (0.0, 0.2), (3.0, 3.0)];
    for (tile, (wide, tall)) in TILES.into_iter().flat_map(|tile| radii.map(|radius| (tile, radius))) {
        let script = format!("blur({ROUGH}, vec2({wide}, {tall}))");
        let [input, blurred] = [ROUGH, &script].map(|script| Sheet::of(script, canvas(60, 40), tile));
        let weighted = |radius: f64, value: &dyn Fn(i64) -> f64| {
            let reach = (radius * 200.0) as i64;
            let weights = (-reach..=reach).map(|at| (at, (-0.5 * (at as f64 / 40.0 / radius.max(1e-9)).powi(2)).exp()));
            let (sum, total) =
                weights.fold((0.0, 0.0), |sums, (at, weight)| (sums.0 + weight * value(at), sums.1 + weight));
            sum / total
        };
        let across: Vec<f64> = input.pixels().map(|(x, y)| weighted(wide, &|at| input.at(x + at, y))).collect();
        let fold = |row: i64| if tile.y { row.rem_euclid(40) } else { row.rem_euclid(80).min(79 - row.rem_euclid(80)) };
        blurred.assert_is(&script, 2e-4, |x, y| weighted(tall, &|at| across[(fold(y + at) * 60 + x) as usize]));
    }
}

#[test]
fn a_directional_blur_damps_only_what_changes_along_it() {
    let wave = "sin(tau * dot(p, vec2(2, 1)))";
    let input = Sheet::of(wave, canvas(128, 128), Tile::BOTH);
    for (radius, angle) in
        [0.01, 0.08].into_iter().flat_map(|radius| [0.0, 0.4, 1.2, 2.034, -2.5].map(|angle| (radius, angle)))
    {
        let frequency: f64 = std::f64::consts::TAU * (2.0 * f64::cos(angle) + f64::sin(angle));
        let left = (-0.5 * (frequency * radius).powi(2)).exp();
        let script = format!("blur({wave}, {radius}, angle: {angle})");
        Sheet::of(&script, canvas(128, 128), Tile::BOTH).assert_is(&script, 4e-3, |x, y| left * input.at(x, y));
    }
}

#[test]
fn dilate_and_erode_take_the_extreme_of_a_disc() {
    for (tile, pixels) in TILES.into_iter().flat_map(|tile| [0, 1, 6].map(|pixels| (tile, pixels))) {
        let sheet = |script: &str| Sheet::of(script, canvas(30, 20), tile);
        let input = sheet(ROUGH);
        let square = || (-pixels..=pixels).flat_map(|x| (-pixels..=pixels).map(move |y| (x, y)));
        let disc = || square().filter(|&(x, y): &(i64, i64)| (x as f64).hypot(y as f64) <= pixels as f64 + 0.3);
        for (name, choose) in [("dilate", f64::max as fn(f64, f64) -> f64), ("erode", f64::min)] {
            let extreme = |x, y| disc().map(|(right, up)| input.at(x + right, y + up)).reduce(choose).unwrap();
            sheet(&format!("{name}({ROUGH}, {pixels} / 20)")).assert_is(name, 0.0, extreme);
        }
    }
}

#[test]
fn a_large_disc_is_round() {
    let cone = "-distance(p, vec2(0.5))";
    let expected = square(&format!("min({cone} + 0.4, 0)"), 512);
    square(&format!("dilate({cone}, 0.4)"), 512).assert_is("the cone", 0.005, |x, y| expected.at(x, y));
}

#[test]
fn distance_is_exact_to_a_fraction_of_a_pixel() {
    let shapes = [
        (Tile::NONE, "length(p - vec2(0.4, 0.6)) - 0.23"),
        (Tile::NONE, "abs(dot(p - 0.5, vec2(1, 0))) - 0.113"),
        (Tile::BOTH, "length(fract(p - vec2(0.1, 0.8) + 0.5) - 0.5) - 0.17"),
        (Tile::BOTH, "length(fract(p - vec2(0.25, 0.7) + 0.5) - 0.5) - 0.1"),
    ];
    for ((tile, shape), side) in shapes.into_iter().flat_map(|shape| [64, 200].map(|side| (shape, side))) {
        let sheet = |script: &str| Sheet::of(script, canvas(side, side), tile);
        let (exact, pixel) = (sheet(shape), 1.0 / side as f64);
        let near = |found: Sheet, expected: &dyn Fn(f64) -> f64| {
            for (x, y) in found.pixels() {
                // Close to the outline, the gaps between its crossings show.
                let tolerance = if exact.at(x, y).abs() > 2.0 * pixel { 0.15 } else { 0.5 } * pixel;
                assert!((found.at(x, y) - expected(exact.at(x, y))).abs() < tolerance, "{shape} at {x},{y} of {side}");
            }
        };
        near(sheet(&format!("distance_to(fill({shape}), signed: true)")), &|d| d);
        near(sheet(&format!("distance_to(fill({shape}), limit: 0.1)")), &|d| d.clamp(0.0, 0.1));
        near(sheet(&format!("bevel(fill({shape}), 0.05) * 0.05")), &|d| (-d).clamp(0.0, 0.05));
    }
    square("distance_to(p.x > 2, limit: 0.7)", 8).assert_is("the distance to nothing", 1e-6, |_, _| 0.7);
}

#[test]
fn flood_fill_gives_the_record_of_a_pattern() {
    // The bricks of every second course cross the edge.
    let cells =
        "b = bricks(p * vec2(4, 8) + vec2(0, 0.5)); c = flood_fill(b.edge > 1 / 64); inside = float(b.edge > 1 / 64)";
    let errors = [
        "distance(c.center, b.center)",
        "distance(c.local, b.local)",
        "distance(c.size, b.size - 1 / 32)",
        "c.edge - (b.edge - 1 / 64)",
        "distance((c.uv - 0.5) * c.size, b.local)",
    ];
    for error in errors {
        Sheet::of(&format!("{cells}; inside * ({error})"), canvas(128, 128), Tile::BOTH).assert_is(
            error,
            1e-5,
            |_, _| 0.0,
        );
    }
    for (tile, count) in [(Tile::BOTH, 32), (Tile { x: true, y: false }, 36), (Tile::NONE, 40)] {
        let ids = Sheet::of(&format!("{cells}; c.id"), canvas(128, 128), tile);
        let distinct: BTreeSet<u64> =
            ids.pixels().map(|(x, y)| ids.at(x, y).to_bits()).filter(|&bits| bits != 0).collect();
        assert!(distinct.len() == count, "{tile:?}: {}", distinct.len());
    }
}

#[test]
fn flood_fill_follows_a_spiral_and_keeps_rings_apart() {
    let count = |mask: &str| {
        let ids = square(&format!("flood_fill({mask}).id"), 128);
        ids.pixels().map(|(x, y)| ids.at(x, y).to_bits()).filter(|&bits| bits != 0).collect::<BTreeSet<u64>>().len()
    };
    assert_eq!(count("fract(length(p - 0.5) * 10) > 0.5 && length(p - 0.5) < 0.4"), 4);
    let spiral = "turn = atan2(p.y - 0.5, p.x - 0.5) / tau; t = length(p - 0.5) * 10 + turn";
    assert_eq!(count(&format!("{{ {spiral}; fract(t) > 0.5 && abs(floor(t) - turn - 2.3) < 1.4 }}")), 1);
    assert_eq!(count("checker(p * 4)"), 8);
}

#[test]
fn values_do_not_change_with_the_size() {
    let (height, mask) = ("perlin(p * 4)", "fill(0.02 - voronoi(p * 4).edge)");
    let filters = [
        (format!("blur({mask}, 0.03)"), 0.01),
        (format!("dilate({height}, 0.05)"), 0.02),
        (format!("slope_blur({height}, perlin(p * 2, seed: 1), 0.05)"), 0.01),
        (format!("bevel({mask}, 0.1)"), 0.04),
        (format!("flood_fill({mask}).id * step(0.035, voronoi(p * 4).edge)"), 0.0),
        (format!("ao({height}, 0.2, depth: 0.2)"), 0.02),
        (format!("curvature({height}, 0.04, depth: 0.2)"), 0.02),
        (format!("edges({mask}, 0.03)"), 0.02),
        (format!("sharpen({height}, 0.03)"), 0.01),
        (format!("auto_levels({height})"), 0.01),
        (format!("normal_map({height}, 0.1).x"), 0.01),
    ];
    for (script, tolerance) in filters {
        let [small, large] = [128, 384].map(|side| Sheet::of(&script, canvas(side, side), Tile::BOTH));
        small.assert_is(&script, tolerance, |x, y| large.at(3 * x + 1, 3 * y + 1));
    }
}

#[test]
fn shading_filters_know_a_slope_from_a_hollow() {
    let middle = |script: &str| square(script, 129).at(64, 64);
    assert!((middle("ao(p.x + p.y, depth: 0.5)") - 1.0).abs() < 1e-3);
    assert!((middle("curvature(p.x + p.y, 0.02, depth: 0.5)") - 0.5).abs() < 1e-3);
    // From the bottom of a cone of 45°, every horizon stands at 45°.
    assert!((middle("ao(distance(p, 0.5), 0.2, depth: 1)") - (1.0 - 0.5f64.sqrt())).abs() < 0.06);
    assert!(middle("ao(-distance(p, 0.5), 0.2, depth: 1)") == 1.0);
    // The slope changes by 1 across this ridge.
    assert!((middle("curvature(-abs(p.x - 0.5), 0.05, depth: 0.5)") - (0.5 + 0.5f64.sqrt() / 2.0)).abs() < 0.01);
    assert!((middle("edges(fill(p.x - 0.5), 0.04)") - 1.0).abs() < 0.02);
    // On a steep ramp it travels nearly its whole radius.
    for (mode, moved) in [("min", 0.0), ("mean", 0.1), ("max", 0.2)] {
        assert!((middle(&format!("slope_blur(p.x, p.x * 100, 0.2, \"{mode}\")")) - 0.5 - moved).abs() < 1e-3);
    }
}

#[test]
fn a_tiled_material_keeps_its_filters_in_place_on_a_ball() {
    let ball =
        |albedo: &str| Sheet::of(&format!("lit({{albedo: {albedo}}}, \"ball\").r"), canvas(128, 128), Tile::BOTH);
    let plain = ball("perlin(p * 4)");
    ball("bake(perlin(p * 4))").assert_is("the baked one", 0.01, |x, y| plain.at(x, y));
}

fn region(low: [f64; 2], side: f64, pixels: u64, grid: Grid) -> Canvas {
    Canvas { region: Some(Region::new(low, low.map(|low| low + side)).unwrap()), grid, ..canvas(pixels, pixels) }
}

#[test]
fn a_region_shows_its_part_of_a_larger_one() {
    let scripts = [
        "blur(n, 0.01)",
        "blur(dilate(n, 0.05), 0.08)",
        "blur(n, 0.05, angle: 0.5)",
        "bake(n) @ (p.yx * 1.5 + 0.3)",
        "warp(blur(n), 0.1, freq: 3, levels: 1, octaves: 2)",
        "slope_blur(n, perlin(p * 3), 0.1)",
        "ao(n, 0.1, depth: 0.3) * n",
        "distance_to(n > 0.6)",
        "flood_fill(n > 0.7).id * step(0.72, n)",
    ];
    for (script, (grid, extra)) in
        scripts.into_iter().flat_map(|script| [(Grid::Centers, 0), (Grid::Corners, 1)].map(|grid| (script, grid)))
    {
        let script = format!("n = perlin(p * 7); {script}");
        let whole = Sheet::of(&script, region([2.0, -1.5], 2.0, 128 + extra, grid), Tile::NONE);
        let part = Sheet::of(&script, region([2.75, -0.75], 0.5, 32 + extra, grid), Tile::NONE);
        part.assert_is(&script, 2e-5, |x, y| whole.at(x + 48, y + 48));
    }
}

#[test]
fn regions_of_a_tile_wrap_and_share_its_range() {
    for script in ["blur(n, 0.01)", "blur(n, 0.3)", "auto_levels(blur(n, 0.05))", "distance_to(n > 0.9)"] {
        let script = format!("n = sin(tau * p.x) * cos(tau * (p.y + p.x * 2)); {script}");
        let whole = Sheet::of(&script, canvas(64, 64), Tile::BOTH);
        let moved = Sheet::of(&script, region([2.5, -0.25], 1.0, 64, Grid::Centers), Tile::BOTH);
        moved.assert_is(&script, 3e-4, |x, y| whole.at(x + 32, y - 16));
    }
}

#[test]
fn a_deep_zoom_takes_bounded_memory() {
    let zoomed = plan("blur(perlin(p * 4), 0.2)", region([0.5, 0.5], 1e-4, 256, Grid::Centers), Tile::NONE);
    assert!(zoomed.image_bytes() < 48 << 20);
}

#[test]
fn a_chain_holds_few_images_at_once() {
    for filter in ["blur(f, 0.01)", "sharpen(f)", "f * ao(f)", "auto_levels(f)", "mix(f, dilate(f), 0.5)"] {
        let chain = |length: u32| {
            plan(&format!("f = fbm(p * 4); for i in 0..{length} {{ f = {filter} }}; f"), canvas(64, 64), Tile::NONE)
        };
        let [short, long] = [3, 20].map(chain);
        assert_eq!(short.image_bytes(), long.image_bytes(), "{filter}");
        assert!(long.cost() < 7 * short.cost(), "{filter}");
    }
}
