//! The values that instructions compute with: one SIMD vector, or those of several rows.
//!
//! Every value travels as floats, whatever its type: reinterpreting bits is free. Computing several
//! rows together gives the processor independent work to do while it waits for a result.

use fearless_simd::prelude::*;
use texloom_lang::graph::Op;

/// One native vector.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(pub S::f32s);

#[derive(Clone, Copy)]
pub struct Pair<V>(V, V);

pub type Two<S> = Pair<Lanes<S>>;
pub type Four<S> = Pair<Two<S>>;
pub type Eight<S> = Pair<Four<S>>;
pub type Sixteen<S> = Pair<Eight<S>>;

impl<S: Simd> Lanes<S> {
    pub const COUNT: usize = S::f32s::LEN;
    /// Whether there are 32 registers, which can hold the work of four rows.
    pub const ROOMY: bool = Self::COUNT == 16 || cfg!(target_arch = "aarch64");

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

    /// Whether any lane has other bits.
    #[inline(always)]
    pub fn differs(self, other: Self) -> bool {
        self.uints().simd_eq(other.uints()).any_false()
    }

    #[inline(always)]
    fn of_mask(mask: S::mask32s) -> Self {
        Lanes::of_ints(mask.to_vector())
    }

    /// No instruction set divides vectors of integers.
    #[inline(always)]
    fn lane_by_lane(op: Op, a: Self, b: Self) -> Self {
        let (a, b) = (a.uints(), b.uints());
        Lanes::of_uints(S::u32s::from_fn(a.token(), |lane| op.apply([a[lane], b[lane], 0])))
    }
}

/// Some consecutive rows of a value.
pub trait Vector: Primitives {
    type Simd: Simd;
    const ROWS: usize;

    /// From the rows that start at `first`.
    fn read(first: usize, row: impl Copy + Fn(usize) -> Lanes<Self::Simd>) -> Self;
    /// Hands each row to a function, and returns that.
    fn pass<F: FnMut(usize, Lanes<Self::Simd>)>(self, first: usize, row: F) -> F;
    /// Replaces each row in turn, so that no more than one row's operands wait in registers.
    fn map(self, first: usize, row: impl Copy + Fn(usize, Lanes<Self::Simd>) -> Lanes<Self::Simd>) -> Self;
    /// The same in every row.
    fn repeat(lanes: Lanes<Self::Simd>) -> Self;
    fn simd(self) -> Self::Simd;

    #[inline(always)]
    fn write(self, first: usize, row: impl FnMut(usize, Lanes<Self::Simd>)) {
        drop(self.pass(first, row));
    }

    #[inline(always)]
    fn float(simd: Self::Simd, value: f32) -> Self {
        Self::repeat(Lanes(SimdBase::splat(simd, value)))
    }

    #[inline(always)]
    fn bits(simd: Self::Simd, bits: u32) -> Self {
        Self::float(simd, f32::from_bits(bits))
    }

    /// A constant with the same instruction set as this.
    #[inline(always)]
    fn with(self, value: f32) -> Self {
        Self::float(self.simd(), value)
    }

    #[inline(always)]
    fn with_bits(self, bits: u32) -> Self {
        Self::bits(self.simd(), bits)
    }
}

impl<S: Simd> Vector for Lanes<S> {
    type Simd = S;
    const ROWS: usize = 1;

    #[inline(always)]
    fn read(first: usize, row: impl Copy + Fn(usize) -> Self) -> Self {
        row(first)
    }

    #[inline(always)]
    fn pass<F: FnMut(usize, Self)>(self, first: usize, mut row: F) -> F {
        row(first, self);
        row
    }

    #[inline(always)]
    fn map(self, first: usize, row: impl Copy + Fn(usize, Self) -> Self) -> Self {
        row(first, self)
    }

    #[inline(always)]
    fn repeat(lanes: Self) -> Self {
        lanes
    }

    #[inline(always)]
    fn simd(self) -> S {
        self.0.token()
    }
}

impl<V: Vector> Vector for Pair<V> {
    type Simd = V::Simd;
    const ROWS: usize = 2 * V::ROWS;

    #[inline(always)]
    fn read(first: usize, row: impl Copy + Fn(usize) -> Lanes<V::Simd>) -> Self {
        Pair(V::read(first, row), V::read(first + V::ROWS, row))
    }

    #[inline(always)]
    fn pass<F: FnMut(usize, Lanes<V::Simd>)>(self, first: usize, row: F) -> F {
        self.1.pass(first + V::ROWS, self.0.pass(first, row))
    }

    #[inline(always)]
    fn map(self, first: usize, row: impl Copy + Fn(usize, Lanes<V::Simd>) -> Lanes<V::Simd>) -> Self {
        Pair(self.0.map(first, row), self.1.map(first + V::ROWS, row))
    }

    #[inline(always)]
    fn repeat(lanes: Lanes<V::Simd>) -> Self {
        let half = V::repeat(lanes);
        Pair(half, half)
    }

    #[inline(always)]
    fn simd(self) -> V::Simd {
        self.0.simd()
    }
}

macro_rules! primitives {
    ($($name:ident($($operand:ident),+) = $value:expr;)*) => {
        /// The operations that the others are made of.
        pub trait Primitives: Copy {
            $(fn $name($($operand: Self),+) -> Self;)*
        }

        impl<S: Simd> Primitives for Lanes<S> {
            $(#[inline(always)]
            fn $name($($operand: Self),+) -> Self {
                $value
            })*
        }

        impl<V: Primitives> Primitives for Pair<V> {
            $(#[inline(always)]
            fn $name($($operand: Self),+) -> Self {
                Pair(V::$name($($operand.0),+), V::$name($($operand.1),+))
            })*
        }

        /// Each as a function.
        pub mod primitives {
            $(#[inline(always)]
            pub fn $name<V: super::Primitives>($($operand: V),+) -> V {
                V::$name($($operand),+)
            })*
        }
    };
}

primitives! {
    neg(a) = Lanes(-a.0);
    abs(a) = Lanes(a.0.abs());
    floor(a) = Lanes(a.0.floor());
    ceil(a) = Lanes(a.0.ceil());
    trunc(a) = Lanes(a.0.trunc());
    round_even(a) = Lanes(a.0.round_ties_even());
    ieee_sqrt(a) = Lanes(a.0.sqrt());
    add(a, b) = Lanes(a.0 + b.0);
    sub(a, b) = Lanes(a.0 - b.0);
    mul(a, b) = Lanes(a.0 * b.0);
    ieee_div(a, b) = Lanes(a.0 / b.0);
    min(a, b) = Lanes(a.0.min(b.0));
    max(a, b) = Lanes(a.0.max(b.0));
    mul_add(a, b, c) = Lanes(a.0.mul_add(b.0, c.0));
    mul_sub(a, b, c) = Lanes(a.0.mul_sub(b.0, c.0));
    neg_mul_add(a, b, c) = Lanes((-a.0).mul_add(b.0, c.0));

    less(a, b) = Lanes::of_mask(a.0.simd_lt(b.0));
    less_equal(a, b) = Lanes::of_mask(a.0.simd_le(b.0));
    equal(a, b) = Lanes::of_mask(a.0.simd_eq(b.0));
    not(a) = Lanes::of_uints(!a.uints());
    select(condition, yes, no) = Lanes(S::mask32s::from_vector(condition.ints()).select(yes.0, no.0));

    uint_add(a, b) = Lanes::of_uints(a.uints() + b.uints());
    uint_sub(a, b) = Lanes::of_uints(a.uints() - b.uints());
    uint_mul(a, b) = Lanes::of_uints(a.uints() * b.uints());
    uint_div(a, b) = Lanes::lane_by_lane(Op::UintDiv, a, b);
    uint_mod(a, b) = Lanes::lane_by_lane(Op::UintMod, a, b);
    uint_less(a, b) = Lanes::of_mask(a.uints().simd_lt(b.uints()));
    uint_equal(a, b) = Lanes::of_mask(a.uints().simd_eq(b.uints()));
    bit_and(a, b) = Lanes::of_uints(a.uints() & b.uints());
    bit_or(a, b) = Lanes::of_uints(a.uints() | b.uints());
    bit_xor(a, b) = Lanes::of_uints(a.uints() ^ b.uints());
    shift_left(a, b) = Lanes::of_uints(a.uints() << (b.uints() & 31));
    shift_right(a, b) = Lanes::of_uints(a.uints() >> (b.uints() & 31));
    shift_right_signed(a, b) = Lanes::of_ints(a.ints() >> (b.ints() & 31));

    to_int(a) = Lanes::of_ints(a.0.to_int());
    from_int(a) = Lanes(a.ints().to_float());
    from_uint(a) = Lanes(a.uints().to_float());
}
