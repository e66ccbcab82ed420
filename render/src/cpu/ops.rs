//! Each operation of the graph under its own name, for the interpreter and the generated kernels alike.

use texloom_lang::graph::BELOW_ONE;

pub use super::math::{atan2, cos, exp2, fractional_pow, log2, pow, sin};
use super::vector::Vector;
pub use super::vector::primitives::{bit_and as and, bit_or as or, *};

macro_rules! operations {
    ($($name:ident($($operand:ident),+) = $value:expr;)*) => {$(
        #[inline(always)]
        pub fn $name<V: Vector>($($operand: V),+) -> V {
            $value
        }
    )*};
}

operations! {
    fract(a) = min(sub(a, floor(a)), a.with(BELOW_ONE));
    sqrt(a) = ieee_sqrt(max(a, a.with(0.0)));
    div(a, b) = bit_and(ieee_div(a, b), not(equal(b, b.with(0.0))));
    modulo(a, b) = {
        let rest = sub(a, mul(b, floor(ieee_div(a, b))));
        let zero = a.with(0.0);
        bit_and(rest, and(less(min(b, zero), rest), less(rest, max(b, zero))))
    };
    mix(a, b, t) = mul_add(b, t, mul(a, sub(t.with(1.0), t)));
    to_bits(a) = a;
    from_bits(a) = a;
}
