// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn keys<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let mut borders = call.borders::<V, 2>();
        for row in call.groups(1) {
            let v10: V = a0.get(row);
            let v12 = floor(v10);
            let v9: V = a1.get(row);
            let v14 = floor(v9);
            borders.note(row, [v12, v14]);
        }
        borders.finish(call);
    });
}

pub fn cells<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let mut chunk = call.chunk::<6>();
        while let Some((rows, kept)) = chunk.take::<V>() {
            let v10: V = a0.pick(rows);
            let v12 = floor(v10);
            kept.set(0, v12);
            let v9: V = a1.pick(rows);
            let v14 = floor(v9);
            kept.set(1, v14);
            let v16 = to_int(v14);
            let v17 = uint_mul(v16, V::bits(simd, 0xbb67ae85));
            let v11: V = a2.pick(rows);
            let v18 = uint_add(v17, v11);
            let v19 = shift_right(v18, V::bits(simd, 0x10));
            let v20 = bit_xor(v18, v19);
            let v21 = bit_or(v20, V::bits(simd, 0x1));
            let v22 = to_int(v12);
            let v23 = uint_mul(v22, V::bits(simd, 0x6a09e667));
            let v24 = uint_add(v11, v23);
            let v25 = shift_right(v24, V::bits(simd, 0x10));
            let v26 = bit_xor(v25, v24);
            let v27 = bit_or(v26, V::bits(simd, 0x1));
            let v28 = uint_mul(v21, v27);
            let v29 = from_int(v28);
            kept.set(2, v29);
            let v30 = uint_add(v24, V::bits(simd, 0x6a09e667));
            let v31 = shift_right(v30, V::bits(simd, 0x10));
            let v32 = bit_xor(v30, v31);
            let v33 = bit_or(v32, V::bits(simd, 0x1));
            let v34 = uint_mul(v33, v21);
            let v35 = from_int(v34);
            let v36 = sub(v35, v29);
            kept.set(3, v36);
            let v46 = uint_add(v18, V::bits(simd, 0xbb67ae85));
            let v47 = shift_right(v46, V::bits(simd, 0x10));
            let v48 = bit_xor(v47, v46);
            let v49 = bit_or(v48, V::bits(simd, 0x1));
            let v50 = uint_mul(v27, v49);
            let v51 = from_int(v50);
            kept.set(4, v51);
            let v52 = uint_mul(v33, v49);
            let v53 = from_int(v52);
            let v54 = sub(v53, v51);
            kept.set(5, v54);
        }
    });
}

pub fn whole<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(3).row(0));
        let total = call.argument(4);
        for row in call.groups(V::ROWS) {
            let v10: V = a0.get(row);
            let v12 = floor(v10);
            let v13 = sub(v10, v12);
            let v9: V = a1.get(row);
            let v14 = floor(v9);
            let v15 = sub(v9, v14);
            let v16 = to_int(v14);
            let v17 = uint_mul(v16, V::bits(simd, 0xbb67ae85));
            let v11: V = a2.get(row);
            let v18 = uint_add(v17, v11);
            let v19 = shift_right(v18, V::bits(simd, 0x10));
            let v20 = bit_xor(v18, v19);
            let v21 = bit_or(v20, V::bits(simd, 0x1));
            let v22 = to_int(v12);
            let v23 = uint_mul(v22, V::bits(simd, 0x6a09e667));
            let v24 = uint_add(v11, v23);
            let v25 = shift_right(v24, V::bits(simd, 0x10));
            let v26 = bit_xor(v25, v24);
            let v27 = bit_or(v26, V::bits(simd, 0x1));
            let v28 = uint_mul(v21, v27);
            let v29 = from_int(v28);
            let v30 = uint_add(v24, V::bits(simd, 0x6a09e667));
            let v31 = shift_right(v30, V::bits(simd, 0x10));
            let v32 = bit_xor(v30, v31);
            let v33 = bit_or(v32, V::bits(simd, 0x1));
            let v34 = uint_mul(v33, v21);
            let v35 = from_int(v34);
            let v36 = sub(v35, v29);
            let v37 = mul(v13, v13);
            let v38 = mul(v37, v13);
            let v40 = mul_sub(v13, V::float(simd, 6.0), V::float(simd, 15.0));
            let v42 = mul_add(v13, v40, V::float(simd, 10.0));
            let v43 = mul(v42, v38);
            let v45 = mul_add(v36, v43, v29);
            let v46 = uint_add(v18, V::bits(simd, 0xbb67ae85));
            let v47 = shift_right(v46, V::bits(simd, 0x10));
            let v48 = bit_xor(v47, v46);
            let v49 = bit_or(v48, V::bits(simd, 0x1));
            let v50 = uint_mul(v27, v49);
            let v51 = from_int(v50);
            let v52 = uint_mul(v33, v49);
            let v53 = from_int(v52);
            let v54 = sub(v53, v51);
            let v56 = mul_add(v43, v54, v51);
            let v57 = sub(v56, v45);
            let v58 = mul(v15, v15);
            let v59 = mul(v58, v15);
            let v61 = mul_sub(v15, V::float(simd, 6.0), V::float(simd, 15.0));
            let v63 = mul_add(v15, v61, V::float(simd, 10.0));
            let v64 = mul(v59, v63);
            let v66 = mul_add(v64, v57, v45);
            let v68 = mul_add(v66, V::float(simd, 2.3283064e-10), V::float(simd, 0.5));
            r0.set(row, mul_add(v68, weight, total.get(row)));
        }
    });
}

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(3).row(0));
        let total = call.argument(4);
        let chunk = call.chunk::<6>();
        for row in call.groups(V::ROWS) {
            let kept = chunk.for_rows::<V>(row);
            let v10: V = a0.get(row);
            let v12: V = kept.get(0);
            let v13 = sub(v10, v12);
            let v9: V = a1.get(row);
            let v14: V = kept.get(1);
            let v15 = sub(v9, v14);
            let v37 = mul(v13, v13);
            let v38 = mul(v37, v13);
            let v40 = mul_sub(v13, V::float(simd, 6.0), V::float(simd, 15.0));
            let v42 = mul_add(v13, v40, V::float(simd, 10.0));
            let v43 = mul(v42, v38);
            let v36: V = kept.get(3);
            let v29: V = kept.get(2);
            let v45 = mul_add(v36, v43, v29);
            let v54: V = kept.get(5);
            let v51: V = kept.get(4);
            let v56 = mul_add(v43, v54, v51);
            let v57 = sub(v56, v45);
            let v58 = mul(v15, v15);
            let v59 = mul(v58, v15);
            let v61 = mul_sub(v15, V::float(simd, 6.0), V::float(simd, 15.0));
            let v63 = mul_add(v15, v61, V::float(simd, 10.0));
            let v64 = mul(v59, v63);
            let v66 = mul_add(v64, v57, v45);
            let v68 = mul_add(v66, V::float(simd, 2.3283064e-10), V::float(simd, 0.5));
            r0.set(row, mul_add(v68, weight, total.get(row)));
        }
    });
}

pub fn rows<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let r1 = call.result(1);
        let r2 = call.result(2);
        let r3 = call.result(3);
        for row in call.groups(1) {
            let v9: V = a1.get(row);
            let v14 = floor(v9);
            let v15 = sub(v9, v14);
            let v16 = to_int(v14);
            let v17 = uint_mul(v16, V::bits(simd, 0xbb67ae85));
            let v11: V = a2.get(row);
            let v18 = uint_add(v17, v11);
            let v19 = shift_right(v18, V::bits(simd, 0x10));
            let v20 = bit_xor(v18, v19);
            let v21 = bit_or(v20, V::bits(simd, 0x1));
            let v46 = uint_add(v18, V::bits(simd, 0xbb67ae85));
            let v47 = shift_right(v46, V::bits(simd, 0x10));
            let v48 = bit_xor(v47, v46);
            let v49 = bit_or(v48, V::bits(simd, 0x1));
            let v58 = mul(v15, v15);
            let v59 = mul(v58, v15);
            let v61 = mul_sub(v15, V::float(simd, 6.0), V::float(simd, 15.0));
            let v63 = mul_add(v15, v61, V::float(simd, 10.0));
            let v64 = mul(v59, v63);
            r0.set(row, v14);
            r1.set(row, v21);
            r2.set(row, v49);
            r3.set(row, v64);
        }
    });
}

pub fn grid<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(3).row(0));
        let total = call.argument(4);
        let h14 = call.row_values(5);
        let h21 = call.row_values(6);
        let h49 = call.row_values(7);
        let h64 = call.row_values(8);
        let v10: Lanes<_> = a0.get(0);
        let v12 = floor(v10);
        let v13 = sub(v10, v12);
        let v22 = to_int(v12);
        let v23 = uint_mul(v22, Lanes::bits(simd, 0x6a09e667));
        let v11: Lanes<_> = a2.get(0);
        let v24 = uint_add(v11, v23);
        let v25 = shift_right(v24, Lanes::bits(simd, 0x10));
        let v26 = bit_xor(v25, v24);
        let v27 = bit_or(v26, Lanes::bits(simd, 0x1));
        let v30 = uint_add(v24, Lanes::bits(simd, 0x6a09e667));
        let v31 = shift_right(v30, Lanes::bits(simd, 0x10));
        let v32 = bit_xor(v30, v31);
        let v33 = bit_or(v32, Lanes::bits(simd, 0x1));
        let v37 = mul(v13, v13);
        let v38 = mul(v37, v13);
        let v40 = mul_sub(v13, Lanes::float(simd, 6.0), Lanes::float(simd, 15.0));
        let v42 = mul_add(v13, v40, Lanes::float(simd, 10.0));
        let v43 = mul(v42, v38);
        for run in call.runs([h14]) {
            let v21: Lanes<_> = h21.spread(simd, [run.start; 2]);
            let v28 = uint_mul(v21, v27);
            let v29 = from_int(v28);
            let v34 = uint_mul(v33, v21);
            let v35 = from_int(v34);
            let v36 = sub(v35, v29);
            let v45 = mul_add(v36, v43, v29);
            let v49: Lanes<_> = h49.spread(simd, [run.start; 2]);
            let v50 = uint_mul(v27, v49);
            let v51 = from_int(v50);
            let v52 = uint_mul(v33, v49);
            let v53 = from_int(v52);
            let v54 = sub(v53, v51);
            let v56 = mul_add(v43, v54, v51);
            let v57 = sub(v56, v45);
            for rows in pairs::<V>(run) {
                let v64: V = h64.spread(simd, rows);
                let v57: V = V::repeat(v57);
                let v45: V = V::repeat(v45);
                let v66 = mul_add(v64, v57, v45);
                let v68 = mul_add(v66, V::float(simd, 2.3283064e-10), V::float(simd, 0.5));
                r0.put(rows, mul_add(v68, weight, total.pick(rows)));
            }
        }
    });
}
