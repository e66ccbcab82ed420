// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let a1 = call.argument(1);
        let r0 = call.result(0);
        for row in call.rows() {
            let v1 = a0.get(row);
            let v2 = a1.get(row);
            let v3 = equal(v2, call.float(0.0));
            let v5 = to_bits(v2);
            let v6 = select(v3, call.bits(0x0), v5);
            let v7 = uint_add(v6, v1);
            let v9 = shift_right(v7, call.bits(0x10));
            let v10 = bit_xor(v9, v7);
            let v12 = uint_mul(v10, call.bits(0x7feb352d));
            let v14 = shift_right(v12, call.bits(0xf));
            let v15 = bit_xor(v12, v14);
            let v17 = uint_mul(v15, call.bits(0x846ca68b));
            let v18 = shift_right(v17, call.bits(0x10));
            let v19 = bit_xor(v18, v17);
            r0.set(row, v19);
        }
    });
}
