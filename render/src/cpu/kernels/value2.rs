// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let weight = call.argument(3).get(0);
        let total = call.argument(4);
        let mut keys = [call.bits(0); 3];
        let mut kept26 = call.bits(0);
        let mut kept34 = call.bits(0);
        let mut kept51 = call.bits(0);
        let mut kept54 = call.bits(0);
        for row in call.rows() {
            let v1 = a1.get(row);
            let v4 = a0.get(row);
            let v5 = a2.get(row);
            let v7 = floor(v4);
            let v9 = floor(v1);
            if row == 0 || differ(keys, [v5, v7, v9]) {
                keys = [v5, v7, v9];
                let v11 = to_int(v9);
                let v14 = uint_mul(v11, call.bits(0xbb67ae85));
                let v15 = uint_add(v14, v5);
                let v16 = shift_right(v15, call.bits(0x10));
                let v17 = bit_xor(v15, v16);
                let v18 = bit_or(v17, call.bits(0x1));
                let v19 = to_int(v7);
                let v20 = uint_mul(v19, call.bits(0x6a09e667));
                let v21 = uint_add(v5, v20);
                let v22 = shift_right(v21, call.bits(0x10));
                let v23 = bit_xor(v22, v21);
                let v24 = bit_or(v23, call.bits(0x1));
                let v25 = uint_mul(v18, v24);
                let v26 = from_int(v25);
                let v28 = uint_add(v21, call.bits(0x6a09e667));
                let v29 = shift_right(v28, call.bits(0x10));
                let v30 = bit_xor(v28, v29);
                let v31 = bit_or(v30, call.bits(0x1));
                let v32 = uint_mul(v31, v18);
                let v33 = from_int(v32);
                let v34 = sub(v33, v26);
                let v46 = uint_add(v15, call.bits(0xbb67ae85));
                let v47 = shift_right(v46, call.bits(0x10));
                let v48 = bit_xor(v47, v46);
                let v49 = bit_or(v48, call.bits(0x1));
                let v50 = uint_mul(v24, v49);
                let v51 = from_int(v50);
                let v52 = uint_mul(v31, v49);
                let v53 = from_int(v52);
                let v54 = sub(v53, v51);
                kept26 = v26;
                kept34 = v34;
                kept51 = v51;
                kept54 = v54;
            }
            let v26 = kept26;
            let v34 = kept34;
            let v51 = kept51;
            let v54 = kept54;
            let v8 = sub(v4, v7);
            let v10 = sub(v1, v9);
            let v35 = mul(v8, v8);
            let v36 = mul(v35, v8);
            let v39 = mul_sub(v8, call.float(6.0), call.float(15.0));
            let v42 = mul_add(v8, v39, call.float(10.0));
            let v43 = mul(v42, v36);
            let v45 = mul_add(v34, v43, v26);
            let v56 = mul_add(v43, v54, v51);
            let v57 = sub(v56, v45);
            let v58 = mul(v10, v10);
            let v59 = mul(v58, v10);
            let v61 = mul_sub(v10, call.float(6.0), call.float(15.0));
            let v63 = mul_add(v10, v61, call.float(10.0));
            let v64 = mul(v59, v63);
            let v66 = mul_add(v64, v57, v45);
            let v68 = mul_add(v66, call.float(2.3283064e-10), call.float(0.5));
            r0.set(row, mul_add(v68, weight, total.get(row)));
        }
    });
}

pub fn rows<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let r1 = call.result(1);
        let r2 = call.result(2);
        let r3 = call.result(3);
        for row in call.rows() {
            let v1 = a1.get(row);
            let v5 = a2.get(row);
            let v9 = floor(v1);
            let v10 = sub(v1, v9);
            let v11 = to_int(v9);
            let v14 = uint_mul(v11, call.bits(0xbb67ae85));
            let v15 = uint_add(v14, v5);
            let v16 = shift_right(v15, call.bits(0x10));
            let v17 = bit_xor(v15, v16);
            let v18 = bit_or(v17, call.bits(0x1));
            let v46 = uint_add(v15, call.bits(0xbb67ae85));
            let v47 = shift_right(v46, call.bits(0x10));
            let v48 = bit_xor(v47, v46);
            let v49 = bit_or(v48, call.bits(0x1));
            let v58 = mul(v10, v10);
            let v59 = mul(v58, v10);
            let v61 = mul_sub(v10, call.float(6.0), call.float(15.0));
            let v63 = mul_add(v10, v61, call.float(10.0));
            let v64 = mul(v59, v63);
            r0.set(row, v9);
            r1.set(row, v18);
            r2.set(row, v49);
            r3.set(row, v64);
        }
    });
}

pub fn grid<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let weight = call.argument(3).get(0);
        let total = call.argument(4);
        let h9 = call.row_values(5);
        let h18 = call.row_values(6);
        let h49 = call.row_values(7);
        let h64 = call.row_values(8);
        let v4 = a0.get(0);
        let v5 = a2.get(0);
        let v7 = floor(v4);
        let v8 = sub(v4, v7);
        let v19 = to_int(v7);
        let v20 = uint_mul(v19, call.bits(0x6a09e667));
        let v21 = uint_add(v5, v20);
        let v22 = shift_right(v21, call.bits(0x10));
        let v23 = bit_xor(v22, v21);
        let v24 = bit_or(v23, call.bits(0x1));
        let v28 = uint_add(v21, call.bits(0x6a09e667));
        let v29 = shift_right(v28, call.bits(0x10));
        let v30 = bit_xor(v28, v29);
        let v31 = bit_or(v30, call.bits(0x1));
        let v35 = mul(v8, v8);
        let v36 = mul(v35, v8);
        let v39 = mul_sub(v8, call.float(6.0), call.float(15.0));
        let v42 = mul_add(v8, v39, call.float(10.0));
        let v43 = mul(v42, v36);
        let mut row = 0;
        while row < call.rows().end {
            let run = call.run(row, [h9]);
            let v18 = call.float(h18.values[row]);
            let v49 = call.float(h49.values[row]);
            let v25 = uint_mul(v18, v24);
            let v26 = from_int(v25);
            let v32 = uint_mul(v31, v18);
            let v33 = from_int(v32);
            let v34 = sub(v33, v26);
            let v45 = mul_add(v34, v43, v26);
            let v50 = uint_mul(v24, v49);
            let v51 = from_int(v50);
            let v52 = uint_mul(v31, v49);
            let v53 = from_int(v52);
            let v54 = sub(v53, v51);
            let v56 = mul_add(v43, v54, v51);
            let v57 = sub(v56, v45);
            row = run.end;
            for row in run {
                let v64 = call.float(h64.values[row]);
                let v66 = mul_add(v64, v57, v45);
                let v68 = mul_add(v66, call.float(2.3283064e-10), call.float(0.5));
                r0.set(row, mul_add(v68, weight, total.get(row)));
            }
        }
    });
}
