//! What the tests of noises and fractals ask of a field.

use std::f64::consts::{PI, TAU};

use crate::field::Field;

/// A picture this wide has ten million pixels.
pub const TEN_MILLION: usize = 3163;

/// Defines `q1` to `q4`: slanted planes through 1 to 4 dimensions, around the origin and `cells` wide.
pub fn planes(cells: f32) -> String {
    format!(
        "q2 = (p - 0.5) * {cells}
         q1 = q2.x + q2.y * 61.803
         q3 = vec3(q2, dot(q2, vec2(0.31, 0.47)))
         q4 = vec4(q3, dot(q2, vec2(0.53, -0.23)))
        "
    )
}

/// Fails unless the values lie in 0..1, with the given mean, and reach past `tail` and `1 - tail` without piling up.
pub fn assert_fills_the_range(field: &Field, mean_error: f64, tail: f32, name: &str) {
    let (low, high) = field.range();
    assert!(low >= 0.0 && high <= 1.0, "{name}: {low}..{high}");
    assert!((field.mean() - 0.5).abs() < mean_error, "{name}: the mean is {}", field.mean());
    let mut counts = [0_u32; 3];
    for &value in &field.values {
        counts[0] += u32::from(value < tail);
        counts[1] += u32::from(value > 1.0 - tail);
        counts[2] += u32::from(value == 0.0 || value == 1.0);
    }
    let [dark, light, clipped] = counts.map(|count| f64::from(count) / field.values.len() as f64);
    assert!(dark > 0.01 && light > 0.01, "{name}: the tails hold {dark} and {light}");
    assert!(clipped < 1e-4, "{name}: {clipped} of it is clipped");
}

/// The power of a field in eight directions, from that of x round to just short of its opposite, each as a multiple
/// of their mean. Only waves with `band` periods across the picture count.
pub fn power_by_direction(field: &Field, band: std::ops::Range<f64>) -> [f64; 8] {
    let (n, mean) = (field.side, field.mean());
    // Without a window, the picture's own borders would put power on the axes.
    let window = |i: usize| (PI * (i as f64 + 0.5) / n as f64).sin().powi(2);
    let sample = |x: usize, y: usize| [(f64::from(field.pixel(x, y)[0]) - mean) * window(x) * window(y), 0.0];
    let rows: Vec<_> = (0..n).map(|y| fourier(&(0..n).map(|x| sample(x, y)).collect::<Vec<_>>())).collect();
    let mut sectors = [(0.0, 0.0); 8];
    for x in 0..n / 2 {
        for (y, [re, im]) in fourier(&rows.iter().map(|row| row[x]).collect::<Vec<_>>()).into_iter().enumerate() {
            let (across, up) = (x as f64, if y < n / 2 { -(y as f64) } else { (n - y) as f64 });
            if band.contains(&across.hypot(up)) {
                let sector = &mut sectors[((up.atan2(across) / PI * 8.0).round() + 8.0) as usize % 8];
                *sector = (sector.0 + re * re + im * im, sector.1 + 1.0);
            }
        }
    }
    let powers = sectors.map(|(power, count)| power / count);
    powers.map(|power| power * 8.0 / powers.iter().sum::<f64>())
}

/// The discrete Fourier transform of a power of two of complex numbers.
fn fourier(signal: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let n = signal.len();
    let mut bins: Vec<_> = (0..n).map(|i| signal[i.reverse_bits() >> (usize::BITS - n.ilog2())]).collect();
    for half in (0..n.ilog2()).map(|level| 1 << level) {
        for k in 0..half {
            let (sin, cos) = (-TAU * k as f64 / (2 * half) as f64).sin_cos();
            for i in (k..n).step_by(2 * half) {
                let ([a, b], [c, d]) = (bins[i], bins[i + half]);
                let (re, im) = (c * cos - d * sin, c * sin + d * cos);
                (bins[i], bins[i + half]) = ([a + re, b + im], [a - re, b - im]);
            }
        }
    }
    bins
}
