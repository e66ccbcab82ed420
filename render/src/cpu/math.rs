//! Transcendental functions on SIMD vectors: a reduction to a small range, then a Taylor series.

use std::f32::consts::{FRAC_1_PI, FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2, PI, SQRT_2};

use fearless_simd::prelude::*;

use super::ops::*;

const MANTISSA_BITS: u32 = 23;
const EXPONENT_BIAS: i32 = 127;

/// `coefficients[0] + coefficients[1] x + ...`.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: Lanes<S>, coefficients: [f32; N]) -> Lanes<S> {
    let mut sum = x.with(coefficients[N - 1]);
    for index in (0..N - 1).rev() {
        sum = mul_add(sum, x, x.with(coefficients[index]));
    }
    sum
}

#[inline(always)]
fn clamp<S: Simd>(x: Lanes<S>, low: f32, high: f32) -> Lanes<S> {
    // With `x` second, a NaN passes through.
    min(x.with(high), max(x.with(low), x))
}

/// `value`, negated where the whole number `count` is odd.
#[inline(always)]
fn negate_if_odd<S: Simd>(value: Lanes<S>, count: Lanes<S>) -> Lanes<S> {
    Lanes::of_uints(value.uints() ^ (to_int(count).uints() << 31))
}

/// `sin(x - half_turns * pi)`, where that angle is within a quarter turn of zero.
#[inline(always)]
fn sin_after<S: Simd>(x: Lanes<S>, half_turns: Lanes<S>) -> Lanes<S> {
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
pub fn sin<S: Simd>(x: Lanes<S>) -> Lanes<S> {
    let half_turns = round_even(mul(x, x.with(FRAC_1_PI)));
    negate_if_odd(sin_after(x, half_turns), half_turns)
}

#[inline(always)]
pub fn cos<S: Simd>(x: Lanes<S>) -> Lanes<S> {
    let half_turns = ceil(mul(x, x.with(FRAC_1_PI)));
    negate_if_odd(sin_after(x, sub(half_turns, x.with(0.5))), half_turns)
}

#[inline(always)]
pub fn exp2<S: Simd>(x: Lanes<S>) -> Lanes<S> {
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
    let exponent = to_int(whole).ints();
    let half = exponent >> 1;
    let first = Lanes::of_ints((half + EXPONENT_BIAS) << MANTISSA_BITS);
    let second = Lanes::of_ints((exponent - half + EXPONENT_BIAS) << MANTISSA_BITS);
    mul(mul(polynomial(sub(x, whole), SERIES), first), second)
}

#[inline(always)]
pub fn log2<S: Simd>(x: Lanes<S>) -> Lanes<S> {
    // Split x into 2^exponent times a mantissa from 1/sqrt(2) to sqrt(2).
    let exponent = (x.ints() - FRAC_1_SQRT_2.to_bits() as i32) >> MANTISSA_BITS;
    let mantissa = Lanes::<S>::of_ints(x.ints() - (exponent << MANTISSA_BITS));
    // ln(m) = 2 atanh((m - 1) / (m + 1)).
    let s = Lanes((mantissa.0 - 1.0) / (mantissa.0 + 1.0));
    let series = const { [2.0 / LN_2, 2.0 / 3.0 / LN_2, 2.0 / 5.0 / LN_2, 2.0 / 7.0 / LN_2, 2.0 / 9.0 / LN_2] };
    let logarithm = mul_add(s, polynomial(mul(s, s), series), from_int(Lanes::of_ints(exponent)));
    bit_and(logarithm, less(x.with(0.0), x))
}

#[inline(always)]
pub fn pow<S: Simd>(base: Lanes<S>, exponent: Lanes<S>) -> Lanes<S> {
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
pub fn atan2<S: Simd>(y: Lanes<S>, x: Lanes<S>) -> Lanes<S> {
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
