// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let a1 = call.argument(1);
        let r0 = call.result(0);
        for row in call.groups(V::ROWS) {
            let v7: V = a1.get(row);
            let v8 = equal(v7, V::float(simd, 0.0));
            let v9 = to_bits(v7);
            let v10 = select(v8, V::bits(simd, 0x0), v9);
            let v6: V = a0.get(row);
            let v11 = uint_add(v10, v6);
            let v12 = shift_right(v11, V::bits(simd, 0x10));
            let v13 = bit_xor(v12, v11);
            let v14 = uint_mul(v13, V::bits(simd, 0x7feb352d));
            let v15 = shift_right(v14, V::bits(simd, 0xf));
            let v16 = bit_xor(v14, v15);
            let v17 = uint_mul(v16, V::bits(simd, 0x846ca68b));
            let v18 = shift_right(v17, V::bits(simd, 0x10));
            let v19 = bit_xor(v18, v17);
            r0.set(row, v19);
        }
    });
}
