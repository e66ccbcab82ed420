//! The instructions that are neither chains nor kernels. Each is one loop over a tile.

use fearless_simd::prelude::*;
use texloom_codegen::Arithmetic;
use texloom_lang::graph::Op;

use super::kernel::Call;
use super::ops;
use super::register::Shape;
use super::runs::{self, Starts};
use super::vector::{Lanes, Vector};

/// Sets the result from a function of the vector and the lane.
#[inline(always)]
pub fn fill<S: Simd>(call: &Call<S>, value: impl Fn(usize, usize) -> f32) {
    call.simd.vectorize(
        #[inline(always)]
        || {
            let result = call.result(0);
            for vector in call.groups(1) {
                result.set(vector, Lanes(S::f32s::from_fn(call.simd, |lane| value(vector, lane))));
            }
        },
    );
}

/// An operation that takes too many instructions to be a link of a chain.
pub fn function<V: Vector>(arithmetic: Arithmetic, call: &Call<V::Simd>) {
    macro_rules! apply {
        ($function:ident $($operand:ident $index:literal)+) => {
            call.simd.vectorize(#[inline(always)] || {
                $(let $operand = call.argument($index);)+
                let result = call.result(0);
                for row in call.groups(V::ROWS) {
                    result.set(row, ops::$function::<V>($($operand.get(row)),+));
                }
            })
        };
    }
    match arithmetic {
        Arithmetic::Op(Op::Sin) => apply!(sin a 0),
        Arithmetic::Op(Op::Cos) => apply!(cos a 0),
        Arithmetic::Op(Op::Exp2) => apply!(exp2 a 0),
        Arithmetic::Op(Op::Log2) => apply!(log2 a 0),
        Arithmetic::Op(Op::Mod) => apply!(modulo a 0 b 1),
        Arithmetic::Op(Op::Pow) => apply!(pow a 0 b 1),
        Arithmetic::Op(Op::Atan2) => apply!(atan2 a 0 b 1),
        Arithmetic::Op(Op::UintDiv) => apply!(uint_div a 0 b 1),
        Arithmetic::Op(Op::UintMod) => apply!(uint_mod a 0 b 1),
        Arithmetic::FractionalPow => apply!(fractional_pow a 0 b 1),
        other => unreachable!("{other:?} is a link of a chain"),
    }
}

/// Stores the argument once for each of its runs, and returns those.
pub fn compact<S: Simd>(call: &Call<S>) -> Starts {
    call.simd.vectorize(
        #[inline(always)]
        || {
            let result = call.result(0);
            if call.arguments[0].shape == Shape::Table {
                let source = call.row_values(0);
                for (index, run) in runs::each(source.starts, call.rows.end).enumerate() {
                    result.set(index, Lanes::float(call.simd, source.values[run.start]));
                }
                return source.starts & runs::every_row(call.rows.end);
            }
            let source = call.argument(0);
            let starts = source.changes(call.rows.end) | 1;
            for (index, run) in runs::each(starts, call.rows.end).enumerate() {
                result.set(index, source.row(run.start));
            }
            starts
        },
    )
}
