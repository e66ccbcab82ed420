// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let r0 = call.result(0);
        for row in call.groups(V::ROWS) {
            let v4: V = a0.get(row);
            let v5 = shift_right(v4, V::bits(simd, 0x10));
            let v6 = bit_xor(v4, v5);
            let v7 = uint_mul(v6, V::bits(simd, 0x7feb352d));
            let v8 = shift_right(v7, V::bits(simd, 0xf));
            let v9 = bit_xor(v7, v8);
            let v10 = uint_mul(v9, V::bits(simd, 0x846ca68b));
            let v11 = shift_right(v10, V::bits(simd, 0x10));
            let v12 = bit_xor(v11, v10);
            r0.set(row, v12);
        }
    });
}
