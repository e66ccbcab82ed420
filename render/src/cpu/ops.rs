//! Each operation on a SIMD vector, for the interpreter and the generated kernels alike.
//!
//! Every value travels as a vector of floats, whatever its type: reinterpreting bits is free.

use fearless_simd::prelude::*;
use texloom_lang::graph::{BELOW_ONE, Op};

pub use super::math::{atan2, cos, exp2, log2, pow, sin};

/// One native vector. It has a type of its own so that `S` can be inferred from it.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(pub S::f32s);

impl<S: Simd> Lanes<S> {
    pub const COUNT: usize = S::f32s::LEN;

    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        Lanes(S::f32s::splat(simd, value))
    }

    /// A constant with the same instruction set as this vector.
    #[inline(always)]
    pub fn with(self, value: f32) -> Self {
        Lanes::splat(self.0.token(), value)
    }

    #[inline(always)]
    pub fn uints(self) -> S::u32s {
        self.0.bitcast()
    }

    #[inline(always)]
    pub fn ints(self) -> S::i32s {
        self.0.bitcast()
    }

    #[inline(always)]
    pub fn of_uints(uints: S::u32s) -> Self {
        Lanes(uints.bitcast())
    }

    #[inline(always)]
    pub fn of_ints(ints: S::i32s) -> Self {
        Lanes(ints.bitcast())
    }

    #[inline(always)]
    fn of_mask(mask: S::mask32s) -> Self {
        Lanes::of_ints(mask.to_vector())
    }
}

macro_rules! operations {
    ($($name:ident($($operand:ident),+) = $value:expr;)*) => {$(
        #[inline(always)]
        pub fn $name<S: Simd>($($operand: Lanes<S>),+) -> Lanes<S> {
            $value
        }
    )*};
}

operations! {
    neg(a) = Lanes(-a.0);
    abs(a) = Lanes(a.0.abs());
    floor(a) = Lanes(a.0.floor());
    ceil(a) = Lanes(a.0.ceil());
    trunc(a) = Lanes(a.0.trunc());
    round_even(a) = Lanes(a.0.round_ties_even());
    fract(a) = min(sub(a, floor(a)), a.with(BELOW_ONE));
    sqrt(a) = Lanes(a.0.max(0.0).sqrt());
    add(a, b) = Lanes(a.0 + b.0);
    sub(a, b) = Lanes(a.0 - b.0);
    mul(a, b) = Lanes(a.0 * b.0);
    div(a, b) = bit_and(Lanes(a.0 / b.0), not(equal(b, b.with(0.0))));
    modulo(a, b) = {
        let rest = sub(a, mul(b, floor(Lanes(a.0 / b.0))));
        let zero = a.with(0.0);
        bit_and(rest, and(less(min(b, zero), rest), less(rest, max(b, zero))))
    };
    min(a, b) = Lanes(a.0.min(b.0));
    max(a, b) = Lanes(a.0.max(b.0));
    mix(a, b, t) = mul_add(b, t, mul(a, sub(t.with(1.0), t)));
    mul_add(a, b, c) = Lanes(a.0.mul_add(b.0, c.0));
    mul_sub(a, b, c) = Lanes(a.0.mul_sub(b.0, c.0));
    neg_mul_add(a, b, c) = mul_add(neg(a), b, c);

    less(a, b) = Lanes::of_mask(a.0.simd_lt(b.0));
    less_equal(a, b) = Lanes::of_mask(a.0.simd_le(b.0));
    equal(a, b) = Lanes::of_mask(a.0.simd_eq(b.0));
    and(a, b) = bit_and(a, b);
    or(a, b) = bit_or(a, b);
    not(a) = Lanes::of_uints(!a.uints());
    select(condition, yes, no) = Lanes(S::mask32s::from_vector(condition.ints()).select(yes.0, no.0));

    uint_add(a, b) = Lanes::of_uints(a.uints() + b.uints());
    uint_sub(a, b) = Lanes::of_uints(a.uints() - b.uints());
    uint_mul(a, b) = Lanes::of_uints(a.uints() * b.uints());
    uint_div(a, b) = lane_by_lane(Op::UintDiv, a, b);
    uint_mod(a, b) = lane_by_lane(Op::UintMod, a, b);
    uint_less(a, b) = Lanes::of_mask(a.uints().simd_lt(b.uints()));
    uint_equal(a, b) = Lanes::of_mask(a.uints().simd_eq(b.uints()));
    bit_and(a, b) = Lanes::of_uints(a.uints() & b.uints());
    bit_or(a, b) = Lanes::of_uints(a.uints() | b.uints());
    bit_xor(a, b) = Lanes::of_uints(a.uints() ^ b.uints());
    shift_left(a, b) = Lanes::of_uints(a.uints() << (b.uints() & 31));
    shift_right(a, b) = Lanes::of_uints(a.uints() >> (b.uints() & 31));

    to_int(a) = Lanes::of_ints(a.0.to_int());
    from_int(a) = Lanes(a.ints().to_float());
    from_uint(a) = Lanes(a.uints().to_float());
    to_bits(a) = a;
    from_bits(a) = a;
}

/// No instruction set divides vectors of integers.
#[inline(always)]
fn lane_by_lane<S: Simd>(op: Op, a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    let (a, b) = (a.uints(), b.uints());
    Lanes::of_uints(S::u32s::from_fn(a.token(), |lane| op.apply([a[lane], b[lane], 0])))
}

/// Whether any lane of any key has changed.
#[inline(always)]
pub fn differ<S: Simd, const N: usize>(old: [Lanes<S>; N], new: [Lanes<S>; N]) -> bool {
    let mut same = old[0].uints().simd_eq(new[0].uints());
    for index in 1..N {
        same &= old[index].uints().simd_eq(new[index].uints());
    }
    same.any_false()
}
