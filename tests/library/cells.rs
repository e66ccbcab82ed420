//! `worley` and `voronoi`, against a search of every point in a wide block.

use crate::field::{Field, value};

type Point = [f64; 3];

/// The pictures span this many cells, with the origin in the middle.
const CELLS: i32 = 48;
/// The brute-force search looks this many cells each way.
const RADIUS: i32 = 4;
/// The third coordinate of the 3D pictures runs from -1 to 1.
const LAYERS: i32 = 2 * (RADIUS + 2);
const TABLE: i32 = CELLS + 2 * (RADIUS + 2);
const TOLERANCE: f64 = 2e-4;

/// The arguments that choose each metric, and its exponent.
const METRICS: [(&str, f64); 6] = [
    (r#"metric: "euclidean""#, 2.0),
    (r#"metric: "manhattan""#, 1.0),
    (r#"metric: "chebyshev""#, f64::INFINITY),
    (r#"metric: "minkowski""#, 3.0),
    (r#"metric: "minkowski", exponent: 1"#, 1.0),
    (r#"metric: "minkowski", exponent: 8"#, 8.0),
];

/// A jitter and a motion. Moving points linger near their cells' corners, which tries the search hardest.
const PLACINGS: [(f64, &str); 4] = [(1.0, "phase: 0.3"), (1.0, "seed: 1"), (0.6, "seed: 2"), (0.0, "seed: 0")];

struct Sites {
    dimensions: usize,
    arguments: String,
    points: Vec<Point>,
}

impl Sites {
    /// Reads each point at a jitter so low that it is the nearest to its cell's centre, and scales that up.
    fn new(dimensions: usize, (jitter, motion): (f64, &str)) -> Sites {
        let side = 4 * TABLE as usize;
        let (half, below) = (TABLE / 2, LAYERS / 2);
        let script = format!(
            "n = floor(p.x * {side}) + {side} * floor((1 - p.y) * {side})
             c = vec3(n % {TABLE}, floor((n + 0.5) / {TABLE}) % {TABLE}, floor((n + 0.5) / {TABLE} / {TABLE}))
             c = vec{dimensions}(c - vec3({half}, {half}, {below}) + 0.5)
             (voronoi(c, jitter: 0.25, {motion}).point - c) * 4"
        );
        let offsets = Field::of(&script, side).values;
        let points = offsets.chunks(dimensions).zip(0..).map(|(offset, n)| {
            let cell = [n % TABLE - half, n / TABLE % TABLE - half, n / TABLE / TABLE - below];
            [0, 1, 2].map(|i| offset.get(i).map_or(0.0, |&by| f64::from(cell[i]) + 0.5 + jitter * f64::from(by)))
        });
        Sites { dimensions, arguments: format!("jitter: {jitter}, {motion}"), points: points.collect() }
    }

    fn around(&self, q: Point, radius: i32) -> Vec<Point> {
        let span = |axis: usize, middle: i32| {
            let (cell, radius) = (q[axis].floor() as i32 + middle, if axis < self.dimensions { radius } else { 0 });
            cell - radius..=cell + radius
        };
        let rows = span(2, LAYERS / 2).flat_map(|z| span(1, TABLE / 2).map(move |y| (z * TABLE + y) * TABLE));
        rows.flat_map(|row| span(0, TABLE / 2).map(move |x| self.points[(row + x) as usize])).collect()
    }

    /// Scattered coordinates `q`, each with the components of `expression` there. `q` is `p` times `stretch`.
    fn sample(&self, expression: &str, side: usize, stretch: [f64; 2]) -> Vec<(Point, Vec<f32>)> {
        let (n, [x, y]) = (self.dimensions, stretch);
        let place = format!("(p + (hash2(p) - 0.5) / {side} - 0.5) * vec2({x}, {y})");
        let q = format!("q = vec{n}(vec3({place}, signed(hash(p, seed: 1))))");
        let [places, found] = ["q", expression].map(|last| Field::of(&format!("{q}\n{last}"), side));
        let point = |q: &[f32]| [0, 1, 2].map(|axis| q.get(axis).map_or(0.0, |&x| f64::from(x)));
        places.values.chunks(n).map(point).zip(found.values.chunks(found.channels).map(Vec::from)).collect()
    }

    fn distances(&self, q: Point, radius: i32, exponent: f64) -> Vec<f64> {
        self.around(q, radius).into_iter().map(|site| norm(way(q, site), exponent)).collect()
    }

    fn nearest(&self, q: Point, exponent: f64) -> Point {
        let ranked = self.around(q, RADIUS).into_iter().map(|site| (norm(way(q, site), exponent), site));
        ranked.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
    }
}

const SQUARE: [f64; 2] = [CELLS as f64; 2];

fn way(from: Point, to: Point) -> Point {
    [0, 1, 2].map(|axis| to[axis] - from[axis])
}

fn norm([x, y, z]: Point, exponent: f64) -> f64 {
    match exponent {
        1.0 => x.abs() + y.abs() + z.abs(),
        2.0 => (x * x + y * y + z * z).sqrt(),
        f64::INFINITY => x.abs().max(y.abs()).max(z.abs()),
        _ => [x, y, z].iter().map(|part| part.abs().powi(exponent as i32)).sum::<f64>().powf(exponent.recip()),
    }
}

fn two_least(distances: &[f64]) -> [f64; 2] {
    distances.iter().fold([f64::MAX; 2], |[first, second], &d| [first.min(d), second.min(first.max(d))])
}

fn assert_close(found: f32, expected: f64, what: &str, q: Point) {
    assert!((f64::from(found) - expected).abs() < TOLERANCE, "{what} at {q:?}: {found}, not {expected}");
}

fn distances_equal_brute_force(dimensions: usize, side: usize) {
    for placing in PLACINGS {
        let sites = Sites::new(dimensions, placing);
        // Lower jitters only shrink the worst case.
        let side = if placing.0 == 1.0 { side } else { side / 4 };
        for (metric, exponent) in METRICS {
            let options = format!("{}, {metric}", sites.arguments);
            let [f1, f2, smooth] = ["f1", "f2", "smooth"].map(|f| format!(r#"worley(q, feature: "{f}", {options})"#));
            let all = format!("vec4({f1}, {f2}, {smooth}, voronoi(q, {options}).distance)");
            let horizon = (dimensions as f64).powf(exponent.recip());
            for (q, found) in sites.sample(&all, side, SQUARE) {
                let distances = sites.distances(q, 3, exponent);
                let [first, second] = two_least(&distances);
                let power = horizon / 0.15;
                let total: f64 = distances.iter().filter(|&&d| d < horizon).map(|d| (horizon - d).powf(power)).sum();
                for (found, expected) in
                    found.into_iter().zip([first, second, horizon - total.powf(1.0 / power), first])
                {
                    assert_close(found, expected, &options, q);
                }
            }
        }
    }
}

#[test]
fn distances_equal_brute_force_in_2d() {
    distances_equal_brute_force(2, 128);
}

#[test]
fn distances_equal_brute_force_in_3d() {
    distances_equal_brute_force(3, 40);
}

#[test]
fn the_samples_would_catch_a_search_of_three_cells_a_side() {
    let sites = Sites::new(2, PLACINGS[0]);
    let samples = sites.sample("0", 128, SQUARE);
    for rank in [0, 1] {
        let within = |q, radius| two_least(&sites.distances(q, radius, 2.0))[rank];
        assert!(samples.iter().any(|&(q, _)| within(q, 1) > within(q, RADIUS) + TOLERANCE));
    }
}

#[test]
fn the_euclidean_edge_is_the_nearest_bisector_in_cells_and_in_p() {
    let stretch = [48.0, 3.0];
    for (dimensions, side) in [(2, 128), (3, 40)] {
        for placing in PLACINGS {
            let sites = Sites::new(dimensions, placing);
            let both = format!(r#"vec2(worley(q, feature: "edge", {0}), voronoi(q, {0}).edge)"#, sites.arguments);
            for (q, found) in sites.sample(&both, side, stretch) {
                let own = sites.nearest(q, 2.0);
                let mut least = [f64::MAX; 2];
                for other in sites.around(own, RADIUS).into_iter().filter(|&other| other != own) {
                    let gap = (norm(way(q, other), 2.0).powi(2) - norm(way(q, own), 2.0).powi(2)) / 2.0;
                    let [x, y, z] = way(own, other);
                    let slopes = [norm([x, y, z], 2.0), (x * stretch[0]).hypot(y * stretch[1])];
                    least = [0, 1].map(|i| least[i].min(gap / slopes[i]));
                }
                assert_close(found[0], least[0], &sites.arguments, q);
                assert_close(found[1], least[1], &sites.arguments, q);
            }
        }
    }
}

#[test]
fn the_edge_is_the_radius_of_the_largest_disc_inside_the_cell() {
    let stretch = [48.0, 20.0];
    for placing in PLACINGS {
        let sites = Sites::new(2, placing);
        for (metric, exponent) in &METRICS[..3] {
            for (q, edge) in sites.sample(&format!("voronoi(q, {}, {metric}).edge", sites.arguments), 12, stretch) {
                let own = sites.nearest(q, *exponent);
                let others = sites.around(q, 3);
                let leaves = |radius: f64| {
                    (0..180).any(|step| {
                        let (sin, cos) = f64::from(2 * step).to_radians().sin_cos();
                        let at = [q[0] + radius * cos * stretch[0], q[1] + radius * sin * stretch[1], 0.0];
                        others.iter().any(|&site| norm(way(at, site), *exponent) < norm(way(at, own), *exponent))
                    })
                };
                let edge = f64::from(edge[0]);
                assert!(!leaves((edge - 1e-5).max(0.0)) && leaves(edge * 1.05 + 1e-5), "{metric} at {q:?}: {edge}");
            }
        }
    }
}

#[test]
fn the_record_is_measured_in_p() {
    for q in ["p * vec2(4, 9)", "rotate2(p, 0.6) * 7 - 3", "vec3(p * 6, 0.3)"] {
        let worst = |fault: &str| Field::of(&format!("c = voronoi({q}); abs({fault})"), 64).range().1;
        assert!(worst("length(c.local) - distance(p, c.center)") < 1e-5, "{q}");
        assert!(worst("c.uv - 0.5") <= 0.5 && worst("c.id - 0.5") <= 0.5, "{q}");
        assert!(worst("max(voronoi(p * 5, rounding: 0.01).edge - voronoi(p * 5).edge, 0)") < 1e-6);
    }
    let moved = "c = voronoi(p * vec2(4, 9)); abs((c @ c.center).id - c.id) + (c @ c.center).distance";
    assert!(Field::of(moved, 64).range().1 < 1e-5);
    assert_eq!(value("voronoi(p * vec2(4, 8), jitter: 0).size"), [0.25, 0.125]);
}

#[test]
fn points_move_smoothly_and_return_after_a_unit_of_phase() {
    let change = |to: f32| Field::of(&format!("abs(worley(p * 9, phase: {to}) - worley(p * 9, phase: 0))"), 64);
    assert_eq!(change(1.0).range().1, 0.0);
    assert!(change(-0.001).range().1 < 0.005 && change(0.5).mean() > 0.1);
}

/// Where rows and columns are separate, the CPU engine leaves out the sites that cannot be the nearest.
#[test]
fn a_pruned_search_finds_what_a_whole_one_does() {
    for y in ["p.y * 0.7", "p.y * 5", "p.y * -5", "p.y * 50", "0.45 * sin(p.y * 20)", "floor(p.y * 9) * 0.11"] {
        for z in ["", ", 0.3"] {
            let script = |x: &str| format!("worley(vec{}({x}, {y}{z}))", if z.is_empty() { 2 } else { 3 });
            crate::compare::assert_same(&script("p.x * 3"), &script("p.x * 3 + 1e-30 * p.y"), 1e-5);
        }
    }
}
