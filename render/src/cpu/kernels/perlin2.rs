// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn keys<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let mut borders = call.borders::<V, 2>();
        for row in call.groups(1) {
            let v15: V = a0.get(row);
            let v17 = floor(v15);
            let v14: V = a1.get(row);
            let v19 = floor(v14);
            borders.note(row, [v17, v19]);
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
        let mut chunk = call.chunk::<10>();
        while let Some((rows, kept)) = chunk.take::<V>() {
            let v15: V = a0.pick(rows);
            let v17 = floor(v15);
            kept.set(0, v17);
            let v14: V = a1.pick(rows);
            let v19 = floor(v14);
            kept.set(1, v19);
            let v21 = to_int(v19);
            let v22 = uint_mul(v21, V::bits(simd, 0xbb67ae85));
            let v16: V = a2.pick(rows);
            let v23 = uint_add(v22, v16);
            let v24 = shift_right(v23, V::bits(simd, 0x10));
            let v25 = bit_xor(v23, v24);
            let v26 = bit_or(v25, V::bits(simd, 0x1));
            let v27 = to_int(v17);
            let v28 = uint_mul(v27, V::bits(simd, 0x6a09e667));
            let v29 = uint_add(v16, v28);
            let v30 = shift_right(v29, V::bits(simd, 0x10));
            let v31 = bit_xor(v30, v29);
            let v32 = bit_or(v31, V::bits(simd, 0x1));
            let v33 = uint_mul(v26, v32);
            let v34 = uint_add(v29, V::bits(simd, 0x6a09e667));
            let v35 = shift_right(v34, V::bits(simd, 0x10));
            let v36 = bit_xor(v34, v35);
            let v37 = bit_or(v36, V::bits(simd, 0x1));
            let v38 = uint_mul(v37, v26);
            let v47 = uint_add(v23, V::bits(simd, 0xbb67ae85));
            let v48 = shift_right(v47, V::bits(simd, 0x10));
            let v49 = bit_xor(v48, v47);
            let v50 = bit_or(v49, V::bits(simd, 0x1));
            let v51 = uint_mul(v32, v50);
            let v52 = uint_mul(v37, v50);
            let v61 = bit_and(v33, V::bits(simd, 0x80800000));
            let v62 = bit_or(v61, V::bits(simd, 0x3f000000));
            let v63 = uint_add(v33, V::bits(simd, 0x40000000));
            let v64 = bit_and(v63, V::bits(simd, 0x80800000));
            let v65 = bit_xor(v64, V::bits(simd, 0x3f800000));
            let v66 = from_bits(v62);
            kept.set(2, v66);
            let v67 = from_bits(v65);
            kept.set(3, v67);
            let v69 = bit_and(v38, V::bits(simd, 0x80800000));
            let v70 = bit_or(v69, V::bits(simd, 0x3f000000));
            let v71 = uint_add(v38, V::bits(simd, 0x40000000));
            let v72 = bit_and(v71, V::bits(simd, 0x80800000));
            let v73 = bit_xor(v72, V::bits(simd, 0x3f800000));
            let v74 = from_bits(v70);
            kept.set(4, v74);
            let v75 = from_bits(v73);
            let v78 = sub(v75, v67);
            kept.set(5, v78);
            let v85 = bit_and(v51, V::bits(simd, 0x80800000));
            let v86 = bit_or(v85, V::bits(simd, 0x3f000000));
            let v87 = uint_add(v51, V::bits(simd, 0x40000000));
            let v88 = bit_and(v87, V::bits(simd, 0x80800000));
            let v89 = bit_xor(v88, V::bits(simd, 0x3f800000));
            let v90 = from_bits(v86);
            kept.set(6, v90);
            let v91 = from_bits(v89);
            kept.set(7, v91);
            let v93 = bit_and(v52, V::bits(simd, 0x80800000));
            let v94 = bit_or(v93, V::bits(simd, 0x3f000000));
            let v95 = uint_add(v52, V::bits(simd, 0x40000000));
            let v96 = bit_and(v95, V::bits(simd, 0x80800000));
            let v97 = bit_xor(v96, V::bits(simd, 0x3f800000));
            let v98 = from_bits(v94);
            kept.set(8, v98);
            let v99 = from_bits(v97);
            let v102 = sub(v99, v91);
            kept.set(9, v102);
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
            let v15: V = a0.get(row);
            let v17 = floor(v15);
            let v18 = sub(v15, v17);
            let v14: V = a1.get(row);
            let v19 = floor(v14);
            let v20 = sub(v14, v19);
            let v21 = to_int(v19);
            let v22 = uint_mul(v21, V::bits(simd, 0xbb67ae85));
            let v16: V = a2.get(row);
            let v23 = uint_add(v22, v16);
            let v24 = shift_right(v23, V::bits(simd, 0x10));
            let v25 = bit_xor(v23, v24);
            let v26 = bit_or(v25, V::bits(simd, 0x1));
            let v27 = to_int(v17);
            let v28 = uint_mul(v27, V::bits(simd, 0x6a09e667));
            let v29 = uint_add(v16, v28);
            let v30 = shift_right(v29, V::bits(simd, 0x10));
            let v31 = bit_xor(v30, v29);
            let v32 = bit_or(v31, V::bits(simd, 0x1));
            let v33 = uint_mul(v26, v32);
            let v34 = uint_add(v29, V::bits(simd, 0x6a09e667));
            let v35 = shift_right(v34, V::bits(simd, 0x10));
            let v36 = bit_xor(v34, v35);
            let v37 = bit_or(v36, V::bits(simd, 0x1));
            let v38 = uint_mul(v37, v26);
            let v39 = sub(v18, V::float(simd, 1.0));
            let v40 = mul(v18, v18);
            let v41 = mul(v40, v18);
            let v43 = mul_sub(v18, V::float(simd, 6.0), V::float(simd, 15.0));
            let v45 = mul_add(v18, v43, V::float(simd, 10.0));
            let v46 = mul(v45, v41);
            let v47 = uint_add(v23, V::bits(simd, 0xbb67ae85));
            let v48 = shift_right(v47, V::bits(simd, 0x10));
            let v49 = bit_xor(v48, v47);
            let v50 = bit_or(v49, V::bits(simd, 0x1));
            let v51 = uint_mul(v32, v50);
            let v52 = uint_mul(v37, v50);
            let v53 = sub(v20, V::float(simd, 1.0));
            let v54 = mul(v20, v20);
            let v55 = mul(v54, v20);
            let v57 = mul_sub(v20, V::float(simd, 6.0), V::float(simd, 15.0));
            let v59 = mul_add(v20, v57, V::float(simd, 10.0));
            let v60 = mul(v55, v59);
            let v61 = bit_and(v33, V::bits(simd, 0x80800000));
            let v62 = bit_or(v61, V::bits(simd, 0x3f000000));
            let v63 = uint_add(v33, V::bits(simd, 0x40000000));
            let v64 = bit_and(v63, V::bits(simd, 0x80800000));
            let v65 = bit_xor(v64, V::bits(simd, 0x3f800000));
            let v66 = from_bits(v62);
            let v67 = from_bits(v65);
            let v68 = mul(v66, v18);
            let v69 = bit_and(v38, V::bits(simd, 0x80800000));
            let v70 = bit_or(v69, V::bits(simd, 0x3f000000));
            let v71 = uint_add(v38, V::bits(simd, 0x40000000));
            let v72 = bit_and(v71, V::bits(simd, 0x80800000));
            let v73 = bit_xor(v72, V::bits(simd, 0x3f800000));
            let v74 = from_bits(v70);
            let v75 = from_bits(v73);
            let v77 = mul_sub(v39, v74, v68);
            let v78 = sub(v75, v67);
            let v81 = mul_add(v46, v77, v68);
            let v82 = mul_add(v46, v78, v67);
            let v84 = mul_add(v82, v20, v81);
            let v85 = bit_and(v51, V::bits(simd, 0x80800000));
            let v86 = bit_or(v85, V::bits(simd, 0x3f000000));
            let v87 = uint_add(v51, V::bits(simd, 0x40000000));
            let v88 = bit_and(v87, V::bits(simd, 0x80800000));
            let v89 = bit_xor(v88, V::bits(simd, 0x3f800000));
            let v90 = from_bits(v86);
            let v91 = from_bits(v89);
            let v92 = mul(v90, v18);
            let v93 = bit_and(v52, V::bits(simd, 0x80800000));
            let v94 = bit_or(v93, V::bits(simd, 0x3f000000));
            let v95 = uint_add(v52, V::bits(simd, 0x40000000));
            let v96 = bit_and(v95, V::bits(simd, 0x80800000));
            let v97 = bit_xor(v96, V::bits(simd, 0x3f800000));
            let v98 = from_bits(v94);
            let v99 = from_bits(v97);
            let v101 = mul_sub(v39, v98, v92);
            let v102 = sub(v99, v91);
            let v105 = mul_add(v46, v101, v92);
            let v106 = mul_add(v46, v102, v91);
            let v108 = mul_add(v53, v106, v105);
            let v109 = sub(v108, v84);
            let v111 = mul_add(v60, v109, v84);
            let v113 = mul_add(v111, V::float(simd, 0.6617258), V::float(simd, 0.5));
            r0.set(row, mul_add(v113, weight, total.get(row)));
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
        let chunk = call.chunk::<10>();
        for row in call.groups(V::ROWS) {
            let kept = chunk.for_rows::<V>(row);
            let v15: V = a0.get(row);
            let v17: V = kept.get(0);
            let v18 = sub(v15, v17);
            let v14: V = a1.get(row);
            let v19: V = kept.get(1);
            let v20 = sub(v14, v19);
            let v39 = sub(v18, V::float(simd, 1.0));
            let v40 = mul(v18, v18);
            let v41 = mul(v40, v18);
            let v43 = mul_sub(v18, V::float(simd, 6.0), V::float(simd, 15.0));
            let v45 = mul_add(v18, v43, V::float(simd, 10.0));
            let v46 = mul(v45, v41);
            let v53 = sub(v20, V::float(simd, 1.0));
            let v54 = mul(v20, v20);
            let v55 = mul(v54, v20);
            let v57 = mul_sub(v20, V::float(simd, 6.0), V::float(simd, 15.0));
            let v59 = mul_add(v20, v57, V::float(simd, 10.0));
            let v60 = mul(v55, v59);
            let v66: V = kept.get(2);
            let v68 = mul(v66, v18);
            let v74: V = kept.get(4);
            let v77 = mul_sub(v39, v74, v68);
            let v81 = mul_add(v46, v77, v68);
            let v78: V = kept.get(5);
            let v67: V = kept.get(3);
            let v82 = mul_add(v46, v78, v67);
            let v84 = mul_add(v82, v20, v81);
            let v90: V = kept.get(6);
            let v92 = mul(v90, v18);
            let v98: V = kept.get(8);
            let v101 = mul_sub(v39, v98, v92);
            let v105 = mul_add(v46, v101, v92);
            let v102: V = kept.get(9);
            let v91: V = kept.get(7);
            let v106 = mul_add(v46, v102, v91);
            let v108 = mul_add(v53, v106, v105);
            let v109 = sub(v108, v84);
            let v111 = mul_add(v60, v109, v84);
            let v113 = mul_add(v111, V::float(simd, 0.6617258), V::float(simd, 0.5));
            r0.set(row, mul_add(v113, weight, total.get(row)));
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
        let r4 = call.result(4);
        let r5 = call.result(5);
        for row in call.groups(1) {
            let v14: V = a1.get(row);
            let v19 = floor(v14);
            let v20 = sub(v14, v19);
            let v21 = to_int(v19);
            let v22 = uint_mul(v21, V::bits(simd, 0xbb67ae85));
            let v16: V = a2.get(row);
            let v23 = uint_add(v22, v16);
            let v24 = shift_right(v23, V::bits(simd, 0x10));
            let v25 = bit_xor(v23, v24);
            let v26 = bit_or(v25, V::bits(simd, 0x1));
            let v47 = uint_add(v23, V::bits(simd, 0xbb67ae85));
            let v48 = shift_right(v47, V::bits(simd, 0x10));
            let v49 = bit_xor(v48, v47);
            let v50 = bit_or(v49, V::bits(simd, 0x1));
            let v53 = sub(v20, V::float(simd, 1.0));
            let v54 = mul(v20, v20);
            let v55 = mul(v54, v20);
            let v57 = mul_sub(v20, V::float(simd, 6.0), V::float(simd, 15.0));
            let v59 = mul_add(v20, v57, V::float(simd, 10.0));
            let v60 = mul(v55, v59);
            r0.set(row, v19);
            r1.set(row, v20);
            r2.set(row, v26);
            r3.set(row, v50);
            r4.set(row, v53);
            r5.set(row, v60);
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
        let h19 = call.row_values(5);
        let h20 = call.row_values(6);
        let h26 = call.row_values(7);
        let h50 = call.row_values(8);
        let h53 = call.row_values(9);
        let h60 = call.row_values(10);
        let v15: Lanes<_> = a0.get(0);
        let v17 = floor(v15);
        let v18 = sub(v15, v17);
        let v27 = to_int(v17);
        let v28 = uint_mul(v27, Lanes::bits(simd, 0x6a09e667));
        let v16: Lanes<_> = a2.get(0);
        let v29 = uint_add(v16, v28);
        let v30 = shift_right(v29, Lanes::bits(simd, 0x10));
        let v31 = bit_xor(v30, v29);
        let v32 = bit_or(v31, Lanes::bits(simd, 0x1));
        let v34 = uint_add(v29, Lanes::bits(simd, 0x6a09e667));
        let v35 = shift_right(v34, Lanes::bits(simd, 0x10));
        let v36 = bit_xor(v34, v35);
        let v37 = bit_or(v36, Lanes::bits(simd, 0x1));
        let v39 = sub(v18, Lanes::float(simd, 1.0));
        let v40 = mul(v18, v18);
        let v41 = mul(v40, v18);
        let v43 = mul_sub(v18, Lanes::float(simd, 6.0), Lanes::float(simd, 15.0));
        let v45 = mul_add(v18, v43, Lanes::float(simd, 10.0));
        let v46 = mul(v45, v41);
        for run in call.runs([h19]) {
            let v26: Lanes<_> = h26.spread(simd, [run.start; 4]);
            let v33 = uint_mul(v26, v32);
            let v38 = uint_mul(v37, v26);
            let v50: Lanes<_> = h50.spread(simd, [run.start; 4]);
            let v51 = uint_mul(v32, v50);
            let v52 = uint_mul(v37, v50);
            let v61 = bit_and(v33, Lanes::bits(simd, 0x80800000));
            let v62 = bit_or(v61, Lanes::bits(simd, 0x3f000000));
            let v63 = uint_add(v33, Lanes::bits(simd, 0x40000000));
            let v64 = bit_and(v63, Lanes::bits(simd, 0x80800000));
            let v65 = bit_xor(v64, Lanes::bits(simd, 0x3f800000));
            let v66 = from_bits(v62);
            let v67 = from_bits(v65);
            let v68 = mul(v66, v18);
            let v69 = bit_and(v38, Lanes::bits(simd, 0x80800000));
            let v70 = bit_or(v69, Lanes::bits(simd, 0x3f000000));
            let v71 = uint_add(v38, Lanes::bits(simd, 0x40000000));
            let v72 = bit_and(v71, Lanes::bits(simd, 0x80800000));
            let v73 = bit_xor(v72, Lanes::bits(simd, 0x3f800000));
            let v74 = from_bits(v70);
            let v75 = from_bits(v73);
            let v77 = mul_sub(v39, v74, v68);
            let v78 = sub(v75, v67);
            let v81 = mul_add(v46, v77, v68);
            let v82 = mul_add(v46, v78, v67);
            let v85 = bit_and(v51, Lanes::bits(simd, 0x80800000));
            let v86 = bit_or(v85, Lanes::bits(simd, 0x3f000000));
            let v87 = uint_add(v51, Lanes::bits(simd, 0x40000000));
            let v88 = bit_and(v87, Lanes::bits(simd, 0x80800000));
            let v89 = bit_xor(v88, Lanes::bits(simd, 0x3f800000));
            let v90 = from_bits(v86);
            let v91 = from_bits(v89);
            let v92 = mul(v90, v18);
            let v93 = bit_and(v52, Lanes::bits(simd, 0x80800000));
            let v94 = bit_or(v93, Lanes::bits(simd, 0x3f000000));
            let v95 = uint_add(v52, Lanes::bits(simd, 0x40000000));
            let v96 = bit_and(v95, Lanes::bits(simd, 0x80800000));
            let v97 = bit_xor(v96, Lanes::bits(simd, 0x3f800000));
            let v98 = from_bits(v94);
            let v99 = from_bits(v97);
            let v101 = mul_sub(v39, v98, v92);
            let v102 = sub(v99, v91);
            let v105 = mul_add(v46, v101, v92);
            let v106 = mul_add(v46, v102, v91);
            for rows in together::<V>(run) {
                let v82: V = V::repeat(v82);
                let v20: V = h20.spread(simd, rows);
                let v81: V = V::repeat(v81);
                let v84 = mul_add(v82, v20, v81);
                let v53: V = h53.spread(simd, rows);
                let v106: V = V::repeat(v106);
                let v105: V = V::repeat(v105);
                let v108 = mul_add(v53, v106, v105);
                let v109 = sub(v108, v84);
                let v60: V = h60.spread(simd, rows);
                let v111 = mul_add(v60, v109, v84);
                let v113 = mul_add(v111, V::float(simd, 0.6617258), V::float(simd, 0.5));
                r0.put(rows, mul_add(v113, weight, total.pick(rows)));
            }
        }
    });
}
