//! Transcendental functions on SIMD vectors: a reduction to a small range, then a Taylor series.

use std::f32::consts::{FRAC_1_PI, FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2, PI, SQRT_2};

use super::ops::*;
use super::vector::Vector;

const MANTISSA_BITS: u32 = 23;
const EXPONENT_BIAS: u32 = 127;

/// `coefficients[0] + coefficients[1] x + ...`.
#[inline(always)]
fn polynomial<V: Vector, const N: usize>(x: V, coefficients: [f32; N]) -> V {
    let mut sum = x.with(coefficients[N - 1]);
    for index in (0..N - 1).rev() {
        sum = mul_add(sum, x, x.with(coefficients[index]));
    }
    sum
}

#[inline(always)]
fn clamp<V: Vector>(x: V, low: f32, high: f32) -> V {
    // With `x` second, a NaN passes through.
    min(x.with(high), max(x.with(low), x))
}

/// `value`, negated where the whole number `count` is odd.
#[inline(always)]
fn negate_if_odd<V: Vector>(value: V, count: V) -> V {
    bit_xor(value, shift_left(to_int(count), count.with_bits(31)))
}

/// `sin(x - half_turns * pi)`, where that angle is within a quarter turn of zero.
#[inline(always)]
fn sin_after<V: Vector>(x: V, half_turns: V) -> V {
    // Pi in three parts, the first two so short that they multiply exactly.
    const PI_PARTS: [f32; 3] = [3.140625, 0.000_967_502_6, 1.509_958e-7];
    let mut angle = x;
    for part in PI_PARTS {
        angle = neg_mul_add(half_turns, x.with(part), angle);
    }
    // Far from zero the reduction is too coarse to be trusted with the series.
    let angle = clamp(angle, -1.6, 1.6);
    let series =
        [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0, 1.0 / 6_227_020_800.0];
    clamp(mul(angle, polynomial(mul(angle, angle), series)), -1.0, 1.0)
}

#[inline(always)]
pub fn sin<V: Vector>(x: V) -> V {
    let half_turns = round_even(mul(x, x.with(FRAC_1_PI)));
    negate_if_odd(sin_after(x, half_turns), half_turns)
}

#[inline(always)]
pub fn cos<V: Vector>(x: V) -> V {
    let half_turns = ceil(mul(x, x.with(FRAC_1_PI)));
    negate_if_odd(sin_after(x, sub(half_turns, x.with(0.5))), half_turns)
}

#[inline(always)]
pub fn exp2<V: Vector>(x: V) -> V {
    const SERIES: [f32; 8] = {
        let mut terms = [1.0; 8];
        let mut n = 1;
        while n < terms.len() {
            terms[n] = terms[n - 1] * LN_2 / n as f32;
            n += 1;
        }
        terms
    };
    let x = clamp(x, -160.0, 160.0);
    let whole = round_even(x);
    // The power is applied in two halves, so that it overflows and underflows as a product does.
    let exponent = to_int(whole);
    let half = shift_right_signed(exponent, x.with_bits(1));
    mul(mul(polynomial(sub(x, whole), SERIES), two_to_the(half)), two_to_the(uint_sub(exponent, half)))
}

#[inline(always)]
fn two_to_the<V: Vector>(integer: V) -> V {
    shift_left(uint_add(integer, integer.with_bits(EXPONENT_BIAS)), integer.with_bits(MANTISSA_BITS))
}

#[inline(always)]
fn log2_of_positive<V: Vector>(x: V) -> V {
    // Split x into 2^exponent times a mantissa from 1/sqrt(2) to sqrt(2).
    let exponent = shift_right_signed(uint_sub(x, x.with(FRAC_1_SQRT_2)), x.with_bits(MANTISSA_BITS));
    let mantissa = uint_sub(x, shift_left(exponent, x.with_bits(MANTISSA_BITS)));
    // ln(m) = 2 atanh((m - 1) / (m + 1)).
    let s = ieee_div(sub(mantissa, x.with(1.0)), add(mantissa, x.with(1.0)));
    let series = const { [2.0 / LN_2, 2.0 / 3.0 / LN_2, 2.0 / 5.0 / LN_2, 2.0 / 7.0 / LN_2, 2.0 / 9.0 / LN_2] };
    mul_add(s, polynomial(mul(s, s), series), from_int(exponent))
}

#[inline(always)]
pub fn log2<V: Vector>(x: V) -> V {
    bit_and(log2_of_positive(x), less(x.with(0.0), x))
}

/// `pow`, where the exponent is known not to be whole.
#[inline(always)]
pub fn fractional_pow<V: Vector>(base: V, exponent: V) -> V {
    bit_and(exp2(mul(exponent, log2_of_positive(base))), less(base.with(0.0), base))
}

#[inline(always)]
pub fn pow<V: Vector>(base: V, exponent: V) -> V {
    let zero = base.with(0.0);
    let size = exp2(mul(exponent, log2(abs(base))));
    let negative = less(base, zero);
    let fractional = less(floor(exponent), exponent);
    // A whole power of a whole number is whole, and `floor` would show the least error in it.
    let size = select(or(or(fractional, less(floor(base), base)), less(exponent, zero)), size, round_even(size));
    let vanishes = or(and(negative, fractional), and(equal(base, zero), not(equal(exponent, zero))));
    bit_and(negate_if_odd(size, bit_and(exponent, negative)), not(vanishes))
}

#[inline(always)]
pub fn atan2<V: Vector>(y: V, x: V) -> V {
    let zero = x.with(0.0);
    let (short, long) = (min(abs(x), abs(y)), max(abs(x), abs(y)));
    // Past tan(pi/8), measure from the diagonal instead.
    let diagonal = less(mul(long, x.with(SQRT_2 - 1.0)), short);
    let t = div(sub(short, bit_and(long, diagonal)), add(long, bit_and(short, diagonal)));
    let series = [1.0, -1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0];
    let octant = mul_add(t, polynomial(mul(t, t), series), bit_and(x.with(FRAC_PI_4), diagonal));
    let quadrant = select(less(abs(x), abs(y)), sub(x.with(FRAC_PI_2), octant), octant);
    let half = select(less(x, zero), sub(x.with(PI), quadrant), quadrant);
    select(less(y, zero), neg(half), half)
}
