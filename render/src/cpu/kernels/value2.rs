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
        let mut kept29 = call.bits(0);
        let mut kept36 = call.bits(0);
        let mut kept51 = call.bits(0);
        let mut kept54 = call.bits(0);
        for row in call.rows() {
            let v9 = a1.get(row);
            let v10 = a0.get(row);
            let v11 = a2.get(row);
            let v12 = floor(v10);
            let v14 = floor(v9);
            if row == 0 || differ(keys, [v11, v12, v14]) {
                keys = [v11, v12, v14];
                let v16 = to_int(v14);
                let v17 = uint_mul(v16, call.bits(0xbb67ae85));
                let v18 = uint_add(v17, v11);
                let v19 = shift_right(v18, call.bits(0x10));
                let v20 = bit_xor(v18, v19);
                let v21 = bit_or(v20, call.bits(0x1));
                let v22 = to_int(v12);
                let v23 = uint_mul(v22, call.bits(0x6a09e667));
                let v24 = uint_add(v11, v23);
                let v25 = shift_right(v24, call.bits(0x10));
                let v26 = bit_xor(v25, v24);
                let v27 = bit_or(v26, call.bits(0x1));
                let v28 = uint_mul(v21, v27);
                let v29 = from_int(v28);
                let v30 = uint_add(v24, call.bits(0x6a09e667));
                let v31 = shift_right(v30, call.bits(0x10));
                let v32 = bit_xor(v30, v31);
                let v33 = bit_or(v32, call.bits(0x1));
                let v34 = uint_mul(v33, v21);
                let v35 = from_int(v34);
                let v36 = sub(v35, v29);
                let v46 = uint_add(v18, call.bits(0xbb67ae85));
                let v47 = shift_right(v46, call.bits(0x10));
                let v48 = bit_xor(v47, v46);
                let v49 = bit_or(v48, call.bits(0x1));
                let v50 = uint_mul(v27, v49);
                let v51 = from_int(v50);
                let v52 = uint_mul(v33, v49);
                let v53 = from_int(v52);
                let v54 = sub(v53, v51);
                kept29 = v29;
                kept36 = v36;
                kept51 = v51;
                kept54 = v54;
            }
            let v29 = kept29;
            let v36 = kept36;
            let v51 = kept51;
            let v54 = kept54;
            let v13 = sub(v10, v12);
            let v15 = sub(v9, v14);
            let v37 = mul(v13, v13);
            let v38 = mul(v37, v13);
            let v40 = mul_sub(v13, call.float(6.0), call.float(15.0));
            let v42 = mul_add(v13, v40, call.float(10.0));
            let v43 = mul(v42, v38);
            let v45 = mul_add(v36, v43, v29);
            let v56 = mul_add(v43, v54, v51);
            let v57 = sub(v56, v45);
            let v58 = mul(v15, v15);
            let v59 = mul(v58, v15);
            let v61 = mul_sub(v15, call.float(6.0), call.float(15.0));
            let v63 = mul_add(v15, v61, call.float(10.0));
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
            let v9 = a1.get(row);
            let v11 = a2.get(row);
            let v14 = floor(v9);
            let v15 = sub(v9, v14);
            let v16 = to_int(v14);
            let v17 = uint_mul(v16, call.bits(0xbb67ae85));
            let v18 = uint_add(v17, v11);
            let v19 = shift_right(v18, call.bits(0x10));
            let v20 = bit_xor(v18, v19);
            let v21 = bit_or(v20, call.bits(0x1));
            let v46 = uint_add(v18, call.bits(0xbb67ae85));
            let v47 = shift_right(v46, call.bits(0x10));
            let v48 = bit_xor(v47, v46);
            let v49 = bit_or(v48, call.bits(0x1));
            let v58 = mul(v15, v15);
            let v59 = mul(v58, v15);
            let v61 = mul_sub(v15, call.float(6.0), call.float(15.0));
            let v63 = mul_add(v15, v61, call.float(10.0));
            let v64 = mul(v59, v63);
            r0.set(row, v14);
            r1.set(row, v21);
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
        let h14 = call.row_values(5);
        let h21 = call.row_values(6);
        let h49 = call.row_values(7);
        let h64 = call.row_values(8);
        let v10 = a0.get(0);
        let v11 = a2.get(0);
        let v12 = floor(v10);
        let v13 = sub(v10, v12);
        let v22 = to_int(v12);
        let v23 = uint_mul(v22, call.bits(0x6a09e667));
        let v24 = uint_add(v11, v23);
        let v25 = shift_right(v24, call.bits(0x10));
        let v26 = bit_xor(v25, v24);
        let v27 = bit_or(v26, call.bits(0x1));
        let v30 = uint_add(v24, call.bits(0x6a09e667));
        let v31 = shift_right(v30, call.bits(0x10));
        let v32 = bit_xor(v30, v31);
        let v33 = bit_or(v32, call.bits(0x1));
        let v37 = mul(v13, v13);
        let v38 = mul(v37, v13);
        let v40 = mul_sub(v13, call.float(6.0), call.float(15.0));
        let v42 = mul_add(v13, v40, call.float(10.0));
        let v43 = mul(v42, v38);
        let mut row = 0;
        while row < call.rows().end {
            let run = call.run(row, [h14]);
            let v21 = call.float(h21.values[row]);
            let v49 = call.float(h49.values[row]);
            let v28 = uint_mul(v21, v27);
            let v29 = from_int(v28);
            let v34 = uint_mul(v33, v21);
            let v35 = from_int(v34);
            let v36 = sub(v35, v29);
            let v45 = mul_add(v36, v43, v29);
            let v50 = uint_mul(v27, v49);
            let v51 = from_int(v50);
            let v52 = uint_mul(v33, v49);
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
