//! Leaves out the terms of a search that cannot be the least in any row of a run.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::ops::{add, max, min, mul_add, neg, sub};
use super::register::RowValues;
use super::vector::{Lanes, Vector};

/// For each lane, the least and the greatest that a value can be over some rows.
#[derive(Clone, Copy)]
pub struct Bounds<S: Simd> {
    low: Lanes<S>,
    high: Lanes<S>,
}

impl<S: Simd> Bounds<S> {
    #[inline(always)]
    pub fn of(value: Lanes<S>) -> Self {
        Bounds { low: value, high: value }
    }

    #[inline(always)]
    pub fn over(simd: S, values: &RowValues, run: Range<usize>) -> Self {
        let [low, high] = values.bounds(run);
        Bounds { low: Lanes::float(simd, low), high: Lanes::float(simd, high) }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Bounds { low: add(self.low, other.low), high: add(self.high, other.high) }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Bounds { low: sub(self.low, other.high), high: sub(self.high, other.low) }
    }

    #[inline(always)]
    pub fn squared_plus(self, other: Self) -> Self {
        let near = min(max(self.low, self.low.with(0.0)), self.high);
        let far = max(neg(self.low), self.high);
        Bounds { low: mul_add(near, near, other.low), high: mul_add(far, far, other.high) }
    }
}

/// The terms that are left.
#[derive(Clone, Copy)]
pub struct Live<'a, T, const N: usize> {
    terms: &'a [T; N],
    bits: u64,
}

impl<'a, S: Simd, const K: usize, const N: usize> Live<'a, [Lanes<S>; K], N> {
    /// A term goes if, in every lane, it is always above the highest that some term can be.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "iterators are not always inlined here")]
    pub fn among(terms: &'a [[Lanes<S>; K]; N], bounds: impl Fn(&[Lanes<S>; K]) -> Bounds<S>) -> Self {
        let mut ceiling = terms[0][0].with(f32::INFINITY);
        let mut lows = [ceiling; N];
        for index in 0..N {
            let Bounds { low, high } = bounds(&terms[index]);
            (lows[index], ceiling) = (low, min(high, ceiling));
        }
        let mut bits = 0;
        for index in 0..N {
            bits |= u64::from(ceiling.0.simd_lt(lows[index].0).any_false()) << index;
        }
        Live { terms, bits }
    }
}

impl<'a, T, const N: usize> Iterator for Live<'a, T, N> {
    type Item = &'a T;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a T> {
        let term = self.terms.get(self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        Some(term)
    }
}
