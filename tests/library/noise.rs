//! The base noises: their range, continuity, spectrum and seeds.

use crate::field::{Field, value};
use crate::statistics::{TEN_MILLION, assert_fills_the_range, planes, power_by_direction};

#[test]
fn lattice_noises_fill_the_range_in_every_dimension() {
    for noise in ["value_noise", "perlin", "simplex"] {
        for n in 1..=4 {
            let call = format!("{noise}(q{n})");
            assert_fills_the_range(&Field::of(&(planes(517.3) + &call), TEN_MILLION), 0.005, 0.2, &call);
        }
    }
}

#[test]
fn the_other_noises_fill_the_range() {
    for call in ["white_noise(q3)", "value_noise(q2, fade: cubic_fade)", "streaks(q2, angle: 1)", "gabor(q2 / 4)"] {
        assert_fills_the_range(&Field::of(&(planes(517.3) + call), TEN_MILLION), 0.005, 0.2, call);
    }
    // It has only eight bits or so, and is often exactly 0.
    let classic = Field::of("sine_hash(floor(p * 256))", 256);
    assert!(classic.range().0 >= 0.0 && classic.range().1 < 1.0 && (classic.mean() - 0.5).abs() < 0.01);
}

#[test]
fn noises_are_continuous_across_cell_borders_and_zero() {
    let mut calls = vec![("gabor(q, spread: 1)", 2), ("streaks(q)", 2), ("worley(q, phase: 0.2)", 2)];
    for n in 1..=4 {
        calls.extend(["value_noise(q)", "perlin(q)", "simplex(q)"].map(|call| (call, n)));
    }
    for n in 1..=3 {
        calls.extend(["worley(q)", r#"worley(q, feature: "f2")"#].map(|call| (call, n)));
    }
    calls.extend([(r#"worley(q, feature: "smooth")"#, 2), (r#"worley(q, feature: "edge")"#, 2)]);
    for (call, n) in calls {
        // Half of the coordinates are on a border or halfway between two, where the cell searches move on.
        let script = format!(
            "fn f(q) = {call}
             at = (hash4(p) - 0.5) * 6
             at = mix(at, round(at * 2) / 2, step(0.5, hash4(p, seed: 1)))
             q = [at.x, at.xy, at.xyz, at][{n} - 1]
             abs(f(q + 1e-4) - f(q - 1e-4))"
        );
        let jump = Field::of(&script, 256).range().1;
        assert!(jump < 0.004, "{call} in {n} dimensions jumps by {jump}");
    }
}

#[test]
fn the_spectrum_does_not_favour_the_axes() {
    // Perlin noise is a little stronger along the axes, most in its long waves, which `fbm` weighs most.
    let calls = [
        ("simplex(q2)", 0.15),
        ("simplex(vec3(q2, 0.4))", 0.15),
        ("gabor(q2 / 2, spread: 1)", 0.15),
        ("worley(q2)", 0.15),
        ("fbm(q2 / 4, 4, noise: simplex)", 0.15),
        ("fbm(q2 / 4, 4)", 0.35),
        ("perlin(q2)", 0.2),
        ("perlin(vec3(q2, 0.4))", 0.15),
        ("value_noise(q2)", 0.15),
    ];
    for (call, allowed) in calls {
        let powers = power_by_direction(&Field::of(&(planes(128.0) + call), 512), 16.0..200.0);
        assert!(powers.iter().all(|power| (power - 1.0).abs() < allowed), "{call}: {powers:.2?}");
        assert!((powers[0] - powers[4]).abs() < 0.2, "{call}: {powers:.2?}");
    }
}

#[test]
fn gabor_noise_and_streaks_point_where_they_are_told() {
    let powers = |call: &str, band| power_by_direction(&Field::of(&(planes(32.0) + call), 256), band);
    assert!(powers("gabor(q2, angle: pi / 4)", 8.0..120.0)[2] > 4.0);
    assert!(powers("streaks(q2, angle: pi / 4)", 8.0..120.0)[6] > 6.0);
}

#[test]
fn seeds_and_noises_are_unrelated() {
    // The folded fractals are left out: Perlin noise is 0.5 at whole coordinates for every seed, so they crease there.
    let noises =
        ["white_noise", "value_noise", "perlin", "simplex", "worley", "gabor", "streaks", "fbm", "multifractal"];
    let field = |noise: &str, seed: &str| {
        // The scale is hidden from `footprint`, so that nothing fades.
        Field::of(&format!("{noise}(floor(p * 128) * 17.31 + 0.2, seed: {seed})"), 128)
    };
    let plain = noises.map(|noise| field(noise, "0"));
    let chance = 5.0 / 128.0;
    for (index, noise) in noises.into_iter().enumerate() {
        for seed in ["1", "-1", "0.001", "65536", "vec2(0, 1)"] {
            let correlation = plain[index].correlation(&field(noise, seed), 0, 0);
            assert!(correlation.abs() < chance, "{noise} with seed {seed}: {correlation}");
        }
        // The two fractals are made of the same octaves on purpose.
        for other in 0..index.min(noises.len() - 2) {
            assert!(plain[index].correlation(&plain[other], 0, 0).abs() < chance, "{noise} and {}", noises[other]);
        }
    }
}

#[test]
fn curl_has_no_divergence() {
    for (n, noise) in [(2, "simplex"), (3, "simplex"), (2, "perlin"), (3, "perlin")] {
        let script = format!(
            "fn rate(axis) {{
                 nudge = vec{n}(0)
                 nudge[axis] = 1 / 256
                 (curl(q{n} + nudge, {noise}) - curl(q{n} - nudge, {noise}))[axis] * 128
             }}
             total = 0
             for axis in 0..{n} {{ total += rate(axis) }}
             vec2(abs(total), abs(rate(0)))"
        );
        let field = Field::of(&(planes(8.0) + &script), 64);
        let [divergence, rate] = [0, 1].map(|channel| field.values.iter().skip(channel).step_by(2).sum::<f32>());
        assert!(divergence < 0.005 * rate, "{noise} in {n} dimensions: {divergence} beside {rate}");
    }
}

#[test]
fn white_noise_is_constant_in_a_cell_and_unrelated_to_the_next() {
    assert_eq!(Field::of("white_noise(p * 9 - 4) - white_noise(floor(p * 9 - 4))", 64).range(), (0.0, 0.0));
    let field = Field::of("white_noise(p * 256 + 1e6)", 256);
    for (right, down) in [(1, 0), (0, 1), (1, 1), (16, 0)] {
        assert!(field.correlation(&field, right, down).abs() < 5.0 / 256.0);
    }
}

#[test]
fn the_cubic_fade_is_smoothstep() {
    assert_eq!(value("cubic_fade(0.25)"), [0.15625]);
}
