// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let mut keys = [call.bits(0); 3];
        let mut kept25 = call.bits(0);
        let mut kept32 = call.bits(0);
        let mut kept49 = call.bits(0);
        let mut kept52 = call.bits(0);
        for row in call.rows() {
            let v1 = a1.get(row);
            let v4 = a0.get(row);
            let v5 = a2.get(row);
            let v6 = floor(v4);
            let v8 = floor(v1);
            if row == 0 || differ(keys, [v5, v6, v8]) {
                keys = [v5, v6, v8];
                let v10 = to_int(v8);
                let v13 = uint_mul(v10, call.bits(0xbb67ae85));
                let v14 = uint_add(v13, v5);
                let v15 = shift_right(v14, call.bits(0x10));
                let v16 = bit_xor(v14, v15);
                let v17 = bit_or(v16, call.bits(0x1));
                let v18 = to_int(v6);
                let v19 = uint_mul(v18, call.bits(0x6a09e667));
                let v20 = uint_add(v5, v19);
                let v21 = shift_right(v20, call.bits(0x10));
                let v22 = bit_xor(v21, v20);
                let v23 = bit_or(v22, call.bits(0x1));
                let v24 = uint_mul(v17, v23);
                let v25 = from_int(v24);
                let v26 = uint_add(v20, call.bits(0x6a09e667));
                let v27 = shift_right(v26, call.bits(0x10));
                let v28 = bit_xor(v26, v27);
                let v29 = bit_or(v28, call.bits(0x1));
                let v30 = uint_mul(v29, v17);
                let v31 = from_int(v30);
                let v32 = sub(v31, v25);
                let v44 = uint_add(v14, call.bits(0xbb67ae85));
                let v45 = shift_right(v44, call.bits(0x10));
                let v46 = bit_xor(v45, v44);
                let v47 = bit_or(v46, call.bits(0x1));
                let v48 = uint_mul(v23, v47);
                let v49 = from_int(v48);
                let v50 = uint_mul(v29, v47);
                let v51 = from_int(v50);
                let v52 = sub(v51, v49);
                kept25 = v25;
                kept32 = v32;
                kept49 = v49;
                kept52 = v52;
            }
            let v25 = kept25;
            let v32 = kept32;
            let v49 = kept49;
            let v52 = kept52;
            let v7 = sub(v4, v6);
            let v9 = sub(v1, v8);
            let v33 = mul(v7, v7);
            let v34 = mul(v33, v7);
            let v37 = mul_sub(v7, call.float(6.0), call.float(15.0));
            let v40 = mul_add(v7, v37, call.float(10.0));
            let v41 = mul(v40, v34);
            let v43 = mul_add(v32, v41, v25);
            let v54 = mul_add(v41, v52, v49);
            let v55 = sub(v54, v43);
            let v56 = mul(v9, v9);
            let v57 = mul(v56, v9);
            let v59 = mul_sub(v9, call.float(6.0), call.float(15.0));
            let v61 = mul_add(v9, v59, call.float(10.0));
            let v62 = mul(v57, v61);
            let v64 = mul_add(v62, v55, v43);
            let v66 = mul(v64, call.float(4.656613e-10));
            let v69 = mul_add(v66, call.float(0.5), call.float(0.5));
            r0.set(row, v69);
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
            let v8 = floor(v1);
            let v9 = sub(v1, v8);
            let v10 = to_int(v8);
            let v13 = uint_mul(v10, call.bits(0xbb67ae85));
            let v14 = uint_add(v13, v5);
            let v15 = shift_right(v14, call.bits(0x10));
            let v16 = bit_xor(v14, v15);
            let v17 = bit_or(v16, call.bits(0x1));
            let v44 = uint_add(v14, call.bits(0xbb67ae85));
            let v45 = shift_right(v44, call.bits(0x10));
            let v46 = bit_xor(v45, v44);
            let v47 = bit_or(v46, call.bits(0x1));
            let v56 = mul(v9, v9);
            let v57 = mul(v56, v9);
            let v59 = mul_sub(v9, call.float(6.0), call.float(15.0));
            let v61 = mul_add(v9, v59, call.float(10.0));
            let v62 = mul(v57, v61);
            r0.set(row, v8);
            r1.set(row, v17);
            r2.set(row, v47);
            r3.set(row, v62);
        }
    });
}

pub fn grid<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let h8 = call.row_values(3);
        let h17 = call.row_values(4);
        let h47 = call.row_values(5);
        let h62 = call.row_values(6);
        let v4 = a0.get(0);
        let v5 = a2.get(0);
        let v6 = floor(v4);
        let v7 = sub(v4, v6);
        let v18 = to_int(v6);
        let v19 = uint_mul(v18, call.bits(0x6a09e667));
        let v20 = uint_add(v5, v19);
        let v21 = shift_right(v20, call.bits(0x10));
        let v22 = bit_xor(v21, v20);
        let v23 = bit_or(v22, call.bits(0x1));
        let v26 = uint_add(v20, call.bits(0x6a09e667));
        let v27 = shift_right(v26, call.bits(0x10));
        let v28 = bit_xor(v26, v27);
        let v29 = bit_or(v28, call.bits(0x1));
        let v33 = mul(v7, v7);
        let v34 = mul(v33, v7);
        let v37 = mul_sub(v7, call.float(6.0), call.float(15.0));
        let v40 = mul_add(v7, v37, call.float(10.0));
        let v41 = mul(v40, v34);
        let mut keys = [0; 1];
        let mut kept43 = call.bits(0);
        let mut kept55 = call.bits(0);
        for row in call.rows() {
            if row == 0 || keys != [h8[row].to_bits()] {
                keys = [h8[row].to_bits()];
                let v17 = call.float(h17[row]);
                let v47 = call.float(h47[row]);
                let v24 = uint_mul(v17, v23);
                let v25 = from_int(v24);
                let v30 = uint_mul(v29, v17);
                let v31 = from_int(v30);
                let v32 = sub(v31, v25);
                let v43 = mul_add(v32, v41, v25);
                let v48 = uint_mul(v23, v47);
                let v49 = from_int(v48);
                let v50 = uint_mul(v29, v47);
                let v51 = from_int(v50);
                let v52 = sub(v51, v49);
                let v54 = mul_add(v41, v52, v49);
                let v55 = sub(v54, v43);
                kept43 = v43;
                kept55 = v55;
            }
            let v43 = kept43;
            let v55 = kept55;
            let v62 = call.float(h62[row]);
            let v64 = mul_add(v62, v55, v43);
            let v66 = mul(v64, call.float(4.656613e-10));
            let v69 = mul_add(v66, call.float(0.5), call.float(0.5));
            r0.set(row, v69);
        }
    });
}
