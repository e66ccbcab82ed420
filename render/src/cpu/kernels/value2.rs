// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn keys<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let mut borders = call.borders::<V, 2>();
        for row in call.groups(1) {
            let v12: V = a0.get(row);
            let v16 = floor(v12);
            let v11: V = a1.get(row);
            let v18 = floor(v11);
            borders.note(row, [v16, v18]);
        }
        borders.finish(call);
    });
}

pub fn cells<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a3 = call.argument(3);
        let a4 = call.argument(4);
        let a2 = call.argument(2);
        let mut chunk = call.chunk::<6>();
        while let Some((rows, kept)) = chunk.take::<V>() {
            let v12: V = a0.pick(rows);
            let v16 = floor(v12);
            kept.set(0, v16);
            let v11: V = a1.pick(rows);
            let v18 = floor(v11);
            kept.set(1, v18);
            let v34 = add(v18, V::float(simd, 0.5));
            let v14: V = a4.pick(rows);
            let v35 = div(V::float(simd, 1.0), v14);
            let v36 = mul(v35, v34);
            let v37 = floor(v36);
            let v39 = neg_mul_add(v14, v37, v18);
            let v40 = to_int(v14);
            let v41 = uint_mul(v40, V::bits(simd, 0xbb67ae85));
            let v42 = to_int(v39);
            let v43 = uint_mul(v42, V::bits(simd, 0xbb67ae85));
            let v15: V = a2.pick(rows);
            let v44 = uint_add(v43, v15);
            let v45 = shift_right(v44, V::bits(simd, 0x10));
            let v46 = bit_xor(v45, v44);
            let v47 = bit_or(v46, V::bits(simd, 0x1));
            let v48 = add(v16, V::float(simd, 0.5));
            let v13: V = a3.pick(rows);
            let v49 = div(V::float(simd, 1.0), v13);
            let v50 = mul(v49, v48);
            let v51 = floor(v50);
            let v53 = neg_mul_add(v13, v51, v16);
            let v54 = to_int(v13);
            let v55 = uint_mul(v54, V::bits(simd, 0x6a09e667));
            let v56 = to_int(v53);
            let v57 = uint_mul(v56, V::bits(simd, 0x6a09e667));
            let v58 = uint_add(v57, v15);
            let v59 = shift_right(v58, V::bits(simd, 0x10));
            let v60 = bit_xor(v58, v59);
            let v61 = bit_or(v60, V::bits(simd, 0x1));
            let v62 = uint_mul(v61, v47);
            let v63 = from_int(v62);
            kept.set(2, v63);
            let v64 = sub(v13, V::float(simd, 1.0));
            let v65 = equal(v64, v53);
            let v66 = select(v65, v55, V::bits(simd, 0x0));
            let v67 = uint_add(v58, V::bits(simd, 0x6a09e667));
            let v68 = uint_sub(v67, v66);
            let v69 = shift_right(v68, V::bits(simd, 0x10));
            let v70 = bit_xor(v68, v69);
            let v71 = bit_or(v70, V::bits(simd, 0x1));
            let v72 = uint_mul(v47, v71);
            let v73 = from_int(v72);
            let v74 = sub(v73, v63);
            kept.set(3, v74);
            let v77 = sub(v14, V::float(simd, 1.0));
            let v78 = equal(v39, v77);
            let v79 = select(v78, v41, V::bits(simd, 0x0));
            let v80 = uint_add(v44, V::bits(simd, 0xbb67ae85));
            let v81 = uint_sub(v80, v79);
            let v82 = shift_right(v81, V::bits(simd, 0x10));
            let v83 = bit_xor(v81, v82);
            let v84 = bit_or(v83, V::bits(simd, 0x1));
            let v85 = uint_mul(v84, v61);
            let v86 = from_int(v85);
            kept.set(4, v86);
            let v87 = uint_mul(v84, v71);
            let v88 = from_int(v87);
            let v89 = sub(v88, v86);
            kept.set(5, v89);
        }
    });
}

pub fn whole<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a3 = call.argument(3);
        let a4 = call.argument(4);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(5).row(0));
        let total = call.argument(6);
        let v14: V = V::repeat(a4.row(0));
        let v35 = div(V::float(simd, 1.0), v14);
        let v40 = to_int(v14);
        let v41 = uint_mul(v40, V::bits(simd, 0xbb67ae85));
        let v13: V = V::repeat(a3.row(0));
        let v49 = div(V::float(simd, 1.0), v13);
        let v54 = to_int(v13);
        let v55 = uint_mul(v54, V::bits(simd, 0x6a09e667));
        let v64 = sub(v13, V::float(simd, 1.0));
        let v77 = sub(v14, V::float(simd, 1.0));
        for row in call.groups(V::ROWS) {
            let v12: V = a0.get(row);
            let v16 = floor(v12);
            let v17 = sub(v12, v16);
            let v11: V = a1.get(row);
            let v18 = floor(v11);
            let v19 = sub(v11, v18);
            let v20 = mul(v17, v17);
            let v21 = mul(v20, v17);
            let v23 = mul_sub(v17, V::float(simd, 6.0), V::float(simd, 15.0));
            let v25 = mul_add(v17, v23, V::float(simd, 10.0));
            let v26 = mul(v25, v21);
            let v27 = mul(v19, v19);
            let v28 = mul(v27, v19);
            let v30 = mul_sub(v19, V::float(simd, 6.0), V::float(simd, 15.0));
            let v32 = mul_add(v19, v30, V::float(simd, 10.0));
            let v33 = mul(v28, v32);
            let v34 = add(v18, V::float(simd, 0.5));
            let v36 = mul(v35, v34);
            let v37 = floor(v36);
            let v39 = neg_mul_add(v14, v37, v18);
            let v42 = to_int(v39);
            let v43 = uint_mul(v42, V::bits(simd, 0xbb67ae85));
            let v15: V = a2.get(row);
            let v44 = uint_add(v43, v15);
            let v45 = shift_right(v44, V::bits(simd, 0x10));
            let v46 = bit_xor(v45, v44);
            let v47 = bit_or(v46, V::bits(simd, 0x1));
            let v48 = add(v16, V::float(simd, 0.5));
            let v50 = mul(v49, v48);
            let v51 = floor(v50);
            let v53 = neg_mul_add(v13, v51, v16);
            let v56 = to_int(v53);
            let v57 = uint_mul(v56, V::bits(simd, 0x6a09e667));
            let v58 = uint_add(v57, v15);
            let v59 = shift_right(v58, V::bits(simd, 0x10));
            let v60 = bit_xor(v58, v59);
            let v61 = bit_or(v60, V::bits(simd, 0x1));
            let v62 = uint_mul(v61, v47);
            let v63 = from_int(v62);
            let v65 = equal(v64, v53);
            let v66 = select(v65, v55, V::bits(simd, 0x0));
            let v67 = uint_add(v58, V::bits(simd, 0x6a09e667));
            let v68 = uint_sub(v67, v66);
            let v69 = shift_right(v68, V::bits(simd, 0x10));
            let v70 = bit_xor(v68, v69);
            let v71 = bit_or(v70, V::bits(simd, 0x1));
            let v72 = uint_mul(v47, v71);
            let v73 = from_int(v72);
            let v74 = sub(v73, v63);
            let v76 = mul_add(v74, v26, v63);
            let v78 = equal(v39, v77);
            let v79 = select(v78, v41, V::bits(simd, 0x0));
            let v80 = uint_add(v44, V::bits(simd, 0xbb67ae85));
            let v81 = uint_sub(v80, v79);
            let v82 = shift_right(v81, V::bits(simd, 0x10));
            let v83 = bit_xor(v81, v82);
            let v84 = bit_or(v83, V::bits(simd, 0x1));
            let v85 = uint_mul(v84, v61);
            let v86 = from_int(v85);
            let v87 = uint_mul(v84, v71);
            let v88 = from_int(v87);
            let v89 = sub(v88, v86);
            let v91 = mul_add(v26, v89, v86);
            let v92 = sub(v91, v76);
            let v94 = mul_add(v33, v92, v76);
            let v96 = mul_add(v94, V::float(simd, 2.3283064e-10), V::float(simd, 0.5));
            r0.set(row, mul_add(v96, weight, total.get(row)));
        }
    });
}

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(5).row(0));
        let total = call.argument(6);
        let chunk = call.chunk::<6>();
        for row in call.groups(V::ROWS) {
            let kept = chunk.for_rows::<V>(row);
            let v12: V = a0.get(row);
            let v16: V = kept.get(0);
            let v17 = sub(v12, v16);
            let v11: V = a1.get(row);
            let v18: V = kept.get(1);
            let v19 = sub(v11, v18);
            let v20 = mul(v17, v17);
            let v21 = mul(v20, v17);
            let v23 = mul_sub(v17, V::float(simd, 6.0), V::float(simd, 15.0));
            let v25 = mul_add(v17, v23, V::float(simd, 10.0));
            let v26 = mul(v25, v21);
            let v27 = mul(v19, v19);
            let v28 = mul(v27, v19);
            let v30 = mul_sub(v19, V::float(simd, 6.0), V::float(simd, 15.0));
            let v32 = mul_add(v19, v30, V::float(simd, 10.0));
            let v33 = mul(v28, v32);
            let v74: V = kept.get(3);
            let v63: V = kept.get(2);
            let v76 = mul_add(v74, v26, v63);
            let v89: V = kept.get(5);
            let v86: V = kept.get(4);
            let v91 = mul_add(v26, v89, v86);
            let v92 = sub(v91, v76);
            let v94 = mul_add(v33, v92, v76);
            let v96 = mul_add(v94, V::float(simd, 2.3283064e-10), V::float(simd, 0.5));
            r0.set(row, mul_add(v96, weight, total.get(row)));
        }
    });
}

pub fn rows<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a4 = call.argument(4);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let r1 = call.result(1);
        let r2 = call.result(2);
        let r3 = call.result(3);
        for row in call.groups(1) {
            let v11: V = a1.get(row);
            let v18 = floor(v11);
            let v19 = sub(v11, v18);
            let v27 = mul(v19, v19);
            let v28 = mul(v27, v19);
            let v30 = mul_sub(v19, V::float(simd, 6.0), V::float(simd, 15.0));
            let v32 = mul_add(v19, v30, V::float(simd, 10.0));
            let v33 = mul(v28, v32);
            let v34 = add(v18, V::float(simd, 0.5));
            let v14: V = a4.get(row);
            let v35 = div(V::float(simd, 1.0), v14);
            let v36 = mul(v35, v34);
            let v37 = floor(v36);
            let v39 = neg_mul_add(v14, v37, v18);
            let v40 = to_int(v14);
            let v41 = uint_mul(v40, V::bits(simd, 0xbb67ae85));
            let v42 = to_int(v39);
            let v43 = uint_mul(v42, V::bits(simd, 0xbb67ae85));
            let v15: V = a2.get(row);
            let v44 = uint_add(v43, v15);
            let v45 = shift_right(v44, V::bits(simd, 0x10));
            let v46 = bit_xor(v45, v44);
            let v47 = bit_or(v46, V::bits(simd, 0x1));
            let v77 = sub(v14, V::float(simd, 1.0));
            let v78 = equal(v39, v77);
            let v79 = select(v78, v41, V::bits(simd, 0x0));
            let v80 = uint_add(v44, V::bits(simd, 0xbb67ae85));
            let v81 = uint_sub(v80, v79);
            let v82 = shift_right(v81, V::bits(simd, 0x10));
            let v83 = bit_xor(v81, v82);
            let v84 = bit_or(v83, V::bits(simd, 0x1));
            r0.set(row, v18);
            r1.set(row, v33);
            r2.set(row, v47);
            r3.set(row, v84);
        }
    });
}

pub fn grid<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let a3 = call.argument(3);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(5).row(0));
        let total = call.argument(6);
        let h18 = call.row_values(7);
        let h33 = call.row_values(8);
        let h47 = call.row_values(9);
        let h84 = call.row_values(10);
        let v12: Lanes<_> = a0.get(0);
        let v16 = floor(v12);
        let v17 = sub(v12, v16);
        let v20 = mul(v17, v17);
        let v21 = mul(v20, v17);
        let v23 = mul_sub(v17, Lanes::float(simd, 6.0), Lanes::float(simd, 15.0));
        let v25 = mul_add(v17, v23, Lanes::float(simd, 10.0));
        let v26 = mul(v25, v21);
        let v48 = add(v16, Lanes::float(simd, 0.5));
        let v13: Lanes<_> = a3.get(0);
        let v49 = div(Lanes::float(simd, 1.0), v13);
        let v50 = mul(v49, v48);
        let v51 = floor(v50);
        let v53 = neg_mul_add(v13, v51, v16);
        let v54 = to_int(v13);
        let v55 = uint_mul(v54, Lanes::bits(simd, 0x6a09e667));
        let v56 = to_int(v53);
        let v57 = uint_mul(v56, Lanes::bits(simd, 0x6a09e667));
        let v15: Lanes<_> = a2.get(0);
        let v58 = uint_add(v57, v15);
        let v59 = shift_right(v58, Lanes::bits(simd, 0x10));
        let v60 = bit_xor(v58, v59);
        let v61 = bit_or(v60, Lanes::bits(simd, 0x1));
        let v64 = sub(v13, Lanes::float(simd, 1.0));
        let v65 = equal(v64, v53);
        let v66 = select(v65, v55, Lanes::bits(simd, 0x0));
        let v67 = uint_add(v58, Lanes::bits(simd, 0x6a09e667));
        let v68 = uint_sub(v67, v66);
        let v69 = shift_right(v68, Lanes::bits(simd, 0x10));
        let v70 = bit_xor(v68, v69);
        let v71 = bit_or(v70, Lanes::bits(simd, 0x1));
        for run in call.runs([h18]) {
            let v47: Lanes<_> = h47.spread(simd, [run.start; 4]);
            let v62 = uint_mul(v61, v47);
            let v63 = from_int(v62);
            let v72 = uint_mul(v47, v71);
            let v73 = from_int(v72);
            let v74 = sub(v73, v63);
            let v76 = mul_add(v74, v26, v63);
            let v84: Lanes<_> = h84.spread(simd, [run.start; 4]);
            let v85 = uint_mul(v84, v61);
            let v86 = from_int(v85);
            let v87 = uint_mul(v84, v71);
            let v88 = from_int(v87);
            let v89 = sub(v88, v86);
            let v91 = mul_add(v26, v89, v86);
            let v92 = sub(v91, v76);
            for rows in together::<V>(run) {
                let v33: V = h33.spread(simd, rows);
                let v92: V = V::repeat(v92);
                let v76: V = V::repeat(v76);
                let v94 = mul_add(v33, v92, v76);
                let v96 = mul_add(v94, V::float(simd, 2.3283064e-10), V::float(simd, 0.5));
                r0.put(rows, mul_add(v96, weight, total.pick(rows)));
            }
        }
    });
}
