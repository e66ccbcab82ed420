// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let a1 = call.argument(1);
        let r0 = call.result(0);
        let weight = call.argument(2).get(0);
        let total = call.argument(3);
        let mut keys = [call.bits(0); 2];
        let mut kept34 = call.bits(0);
        let mut kept43 = call.bits(0);
        for row in call.rows() {
            let v4 = a0.get(row);
            let v6 = floor(v4);
            let v21 = a1.get(row);
            if row == 0 || differ(keys, [v6, v21]) {
                keys = [v6, v21];
                let v9 = to_int(v6);
                let v10 = uint_mul(v9, call.bits(0x6a09e667));
                let v22 = shift_right(v21, call.bits(0x10));
                let v23 = bit_xor(v22, v21);
                let v24 = bit_or(v23, call.bits(0x1));
                let v25 = uint_add(v10, v21);
                let v26 = shift_right(v25, call.bits(0x10));
                let v27 = bit_xor(v25, v26);
                let v28 = bit_or(v27, call.bits(0x1));
                let v29 = uint_mul(v28, v24);
                let v31 = bit_and(v29, call.bits(0x807fffff));
                let v33 = bit_or(v31, call.bits(0x3f000000));
                let v34 = from_bits(v33);
                let v36 = uint_add(v25, call.bits(0x6a09e667));
                let v37 = shift_right(v36, call.bits(0x10));
                let v38 = bit_xor(v37, v36);
                let v39 = bit_or(v38, call.bits(0x1));
                let v40 = uint_mul(v39, v24);
                let v41 = bit_and(v40, call.bits(0x807fffff));
                let v42 = bit_or(v41, call.bits(0x3f000000));
                let v43 = from_bits(v42);
                kept34 = v34;
                kept43 = v43;
            }
            let v34 = kept34;
            let v43 = kept43;
            let v7 = sub(v4, v6);
            let v11 = sub(v7, call.float(1.0));
            let v12 = mul(v7, v7);
            let v13 = mul(v12, v7);
            let v16 = mul_sub(v7, call.float(6.0), call.float(15.0));
            let v19 = mul_add(v7, v16, call.float(10.0));
            let v20 = mul(v19, v13);
            let v35 = mul(v34, v7);
            let v45 = mul_sub(v43, v11, v35);
            let v47 = mul_add(v20, v45, v35);
            let v48 = add(v47, call.float(0.5));
            r0.set(row, mul_add(v48, weight, total.get(row)));
        }
    });
}
