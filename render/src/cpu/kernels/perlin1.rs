// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let a1 = call.argument(1);
        let r0 = call.result(0);
        let mut keys = [call.bits(0); 2];
        let mut kept30 = call.bits(0);
        let mut kept38 = call.bits(0);
        for row in call.rows() {
            let v4 = a0.get(row);
            let v5 = floor(v4);
            let v21 = a1.get(row);
            if row == 0 || differ(keys, [v5, v21]) {
                keys = [v5, v21];
                let v8 = to_int(v5);
                let v9 = uint_mul(v8, call.bits(0x6a09e667));
                let v22 = uint_add(v9, v21);
                let v23 = shift_right(v22, call.bits(0x10));
                let v24 = bit_xor(v22, v23);
                let v25 = bit_or(v24, call.bits(0x1));
                let v27 = bit_and(v25, call.bits(0x807fffff));
                let v29 = bit_or(v27, call.bits(0x3f000000));
                let v30 = from_bits(v29);
                let v32 = uint_add(v22, call.bits(0x6a09e667));
                let v33 = shift_right(v32, call.bits(0x10));
                let v34 = bit_xor(v33, v32);
                let v35 = bit_or(v34, call.bits(0x1));
                let v36 = bit_and(v35, call.bits(0x807fffff));
                let v37 = bit_or(v36, call.bits(0x3f000000));
                let v38 = from_bits(v37);
                kept30 = v30;
                kept38 = v38;
            }
            let v30 = kept30;
            let v38 = kept38;
            let v6 = sub(v4, v5);
            let v10 = sub(v6, call.float(1.0));
            let v11 = mul(v6, v6);
            let v12 = mul(v11, v6);
            let v15 = mul_sub(v6, call.float(6.0), call.float(15.0));
            let v18 = mul_add(v6, v15, call.float(10.0));
            let v19 = mul(v18, v12);
            let v31 = mul(v30, v6);
            let v40 = mul_sub(v10, v38, v31);
            let v42 = mul_add(v19, v40, v31);
            let v43 = add(v42, call.float(0.5));
            r0.set(row, v43);
        }
    });
}
