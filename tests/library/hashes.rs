//! The hashes, and the hashes inside the lattice noises.

use crate::field::{Field, value};

const SIDE: usize = 512;
/// Five standard errors of a correlation or a share over `SIDE` squared samples.
const CHANCE: f64 = 5.0 / SIDE as f64;

/// Each gives one independent random number for each pixel, from the whole coordinates `c`.
const WHITE: [&str; 6] = [
    "hash(c)",
    "hash3(c).z",
    "value_noise(c)",
    "value_noise(vec3(c, 7))",
    "value_noise(c.x + 512 * (c.y % 512))",
    "worley(c + 0.5, jitter: 0.2)",
];

fn white(noise: &str, origin: f32) -> Field {
    Field::of(&format!("c = floor(p * resolution) + {origin}; {noise}"), SIDE)
}

#[test]
fn neighbours_are_unrelated_near_the_origin_and_a_million_cells_away() {
    for noise in WHITE {
        for origin in [-256.0, 1e6] {
            let field = white(noise, origin);
            for (right, down) in [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (3, 5), (16, 0), (0, 16), (64, 64)] {
                let correlation = field.correlation(&field, right, down);
                assert!(correlation.abs() < 1.2 * CHANCE, "{noise} at {origin}, lag {right},{down}: {correlation}");
            }
        }
    }
}

#[test]
fn seeds_and_components_are_unrelated() {
    let plain = white("hash(c)", 0.0);
    let others = [
        "hash(c, seed: 1)",
        "hash(c, seed: 0.001)",
        "hash(c.yx)",
        "hash(-c)",
        "hash4(c).y",
        "hash4(c).w",
        "reseed(hash(c), 0)",
    ];
    for other in others.into_iter().chain(["value_noise(c)"]) {
        let correlation = plain.correlation(&white(other, 0.0), 0, 0);
        assert!(correlation.abs() < CHANCE, "{other}: {correlation}");
    }
}

#[test]
fn flipping_any_input_bit_flips_each_output_bit_half_the_time() {
    for bit in 0..32 {
        let script = format!(
            "n = uint(p.x * 128) + uint(p.y * 128) * 128u
             float(uint(hash(n) * 16777216) ^ uint(hash(n ^ (1u << {bit})) * 16777216))"
        );
        let flips = Field::of(&script, 128).values;
        for output in 0..24 {
            let share =
                flips.iter().filter(|&&flips| flips as u32 >> output & 1 == 1).count() as f64 / flips.len() as f64;
            assert!((share - 0.5).abs() < 0.02, "input bit {bit}, output bit {output}: {share}");
        }
    }
}

#[test]
fn a_hash_is_uniform_below_one() {
    let field = white("hash(c)", 0.0);
    let (low, high) = field.range();
    assert!(low >= 0.0 && high < 1.0 && (field.mean() - 0.5).abs() < CHANCE / 3.0);
    for tenth in 0..10 {
        let count = field.values.iter().filter(|&&value| (value * 10.0) as usize == tenth).count();
        assert!((count as f64 / field.values.len() as f64 - 0.1).abs() < CHANCE / 3.0, "tenth {tenth}: {count}");
    }
}

#[test]
fn minus_zero_hashes_like_zero() {
    assert_eq!(value("hash(-(p.x - 0.5))"), value("hash(0)"));
}
