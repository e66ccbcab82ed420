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
            let v10 = a0.get(row);
            let v11 = floor(v10);
            let v23 = a1.get(row);
            if row == 0 || differ(keys, [v11, v23]) {
                keys = [v11, v23];
                let v13 = to_int(v11);
                let v14 = uint_mul(v13, call.bits(0x6a09e667));
                let v24 = shift_right(v23, call.bits(0x10));
                let v25 = bit_xor(v24, v23);
                let v26 = bit_or(v25, call.bits(0x1));
                let v27 = uint_add(v14, v23);
                let v28 = shift_right(v27, call.bits(0x10));
                let v29 = bit_xor(v27, v28);
                let v30 = bit_or(v29, call.bits(0x1));
                let v31 = uint_mul(v30, v26);
                let v32 = bit_and(v31, call.bits(0x807fffff));
                let v33 = bit_or(v32, call.bits(0x3f000000));
                let v34 = from_bits(v33);
                let v36 = uint_add(v27, call.bits(0x6a09e667));
                let v37 = shift_right(v36, call.bits(0x10));
                let v38 = bit_xor(v37, v36);
                let v39 = bit_or(v38, call.bits(0x1));
                let v40 = uint_mul(v39, v26);
                let v41 = bit_and(v40, call.bits(0x807fffff));
                let v42 = bit_or(v41, call.bits(0x3f000000));
                let v43 = from_bits(v42);
                kept34 = v34;
                kept43 = v43;
            }
            let v34 = kept34;
            let v43 = kept43;
            let v12 = sub(v10, v11);
            let v15 = sub(v12, call.float(1.0));
            let v16 = mul(v12, v12);
            let v17 = mul(v16, v12);
            let v19 = mul_sub(v12, call.float(6.0), call.float(15.0));
            let v21 = mul_add(v12, v19, call.float(10.0));
            let v22 = mul(v21, v17);
            let v35 = mul(v34, v12);
            let v45 = mul_sub(v43, v15, v35);
            let v47 = mul_add(v22, v45, v35);
            let v48 = add(v47, call.float(0.5));
            r0.set(row, mul_add(v48, weight, total.get(row)));
        }
    });
}
