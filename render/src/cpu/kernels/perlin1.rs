// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn keys<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let mut borders = call.borders::<V, 1>();
        for row in call.groups(1) {
            let v11: V = a0.get(row);
            let v13 = floor(v11);
            borders.note(row, [v13]);
        }
        borders.finish(call);
    });
}

pub fn cells<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let a1 = call.argument(1);
        let mut chunk = call.chunk::<3>();
        while let Some((rows, kept)) = chunk.take::<V>() {
            let v11: V = a0.pick(rows);
            let v13 = floor(v11);
            kept.set(0, v13);
            let v23 = add(v13, V::float(simd, 0.5));
            let v24: V = a1.pick(rows);
            let v25 = shift_right(v24, V::bits(simd, 0x10));
            let v26 = bit_xor(v25, v24);
            let v27 = bit_or(v26, V::bits(simd, 0x1));
            let v12: V = a2.pick(rows);
            let v28 = div(V::float(simd, 1.0), v12);
            let v29 = mul(v28, v23);
            let v30 = floor(v29);
            let v32 = neg_mul_add(v12, v30, v13);
            let v33 = to_int(v12);
            let v34 = uint_mul(v33, V::bits(simd, 0x6a09e667));
            let v35 = to_int(v32);
            let v36 = uint_mul(v35, V::bits(simd, 0x6a09e667));
            let v37 = uint_add(v36, v24);
            let v38 = shift_right(v37, V::bits(simd, 0x10));
            let v39 = bit_xor(v38, v37);
            let v40 = bit_or(v39, V::bits(simd, 0x1));
            let v41 = uint_mul(v27, v40);
            let v42 = bit_and(v41, V::bits(simd, 0x807fffff));
            let v43 = bit_or(v42, V::bits(simd, 0x3f000000));
            let v44 = from_bits(v43);
            kept.set(1, v44);
            let v46 = sub(v12, V::float(simd, 1.0));
            let v47 = equal(v32, v46);
            let v48 = select(v47, v34, V::bits(simd, 0x0));
            let v49 = uint_add(v37, V::bits(simd, 0x6a09e667));
            let v50 = uint_sub(v49, v48);
            let v51 = shift_right(v50, V::bits(simd, 0x10));
            let v52 = bit_xor(v51, v50);
            let v53 = bit_or(v52, V::bits(simd, 0x1));
            let v54 = uint_mul(v27, v53);
            let v55 = bit_and(v54, V::bits(simd, 0x807fffff));
            let v56 = bit_or(v55, V::bits(simd, 0x3f000000));
            let v57 = from_bits(v56);
            kept.set(2, v57);
        }
    });
}

pub fn whole<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let a1 = call.argument(1);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(3).row(0));
        let total = call.argument(4);
        let v12: V = V::repeat(a2.row(0));
        let v28 = div(V::float(simd, 1.0), v12);
        let v33 = to_int(v12);
        let v34 = uint_mul(v33, V::bits(simd, 0x6a09e667));
        let v46 = sub(v12, V::float(simd, 1.0));
        for row in call.groups(V::ROWS) {
            let v11: V = a0.get(row);
            let v13 = floor(v11);
            let v14 = sub(v11, v13);
            let v15 = sub(v14, V::float(simd, 1.0));
            let v16 = mul(v14, v14);
            let v17 = mul(v16, v14);
            let v19 = mul_sub(v14, V::float(simd, 6.0), V::float(simd, 15.0));
            let v21 = mul_add(v14, v19, V::float(simd, 10.0));
            let v22 = mul(v21, v17);
            let v23 = add(v13, V::float(simd, 0.5));
            let v24: V = a1.get(row);
            let v25 = shift_right(v24, V::bits(simd, 0x10));
            let v26 = bit_xor(v25, v24);
            let v27 = bit_or(v26, V::bits(simd, 0x1));
            let v29 = mul(v28, v23);
            let v30 = floor(v29);
            let v32 = neg_mul_add(v12, v30, v13);
            let v35 = to_int(v32);
            let v36 = uint_mul(v35, V::bits(simd, 0x6a09e667));
            let v37 = uint_add(v36, v24);
            let v38 = shift_right(v37, V::bits(simd, 0x10));
            let v39 = bit_xor(v38, v37);
            let v40 = bit_or(v39, V::bits(simd, 0x1));
            let v41 = uint_mul(v27, v40);
            let v42 = bit_and(v41, V::bits(simd, 0x807fffff));
            let v43 = bit_or(v42, V::bits(simd, 0x3f000000));
            let v44 = from_bits(v43);
            let v45 = mul(v44, v14);
            let v47 = equal(v32, v46);
            let v48 = select(v47, v34, V::bits(simd, 0x0));
            let v49 = uint_add(v37, V::bits(simd, 0x6a09e667));
            let v50 = uint_sub(v49, v48);
            let v51 = shift_right(v50, V::bits(simd, 0x10));
            let v52 = bit_xor(v51, v50);
            let v53 = bit_or(v52, V::bits(simd, 0x1));
            let v54 = uint_mul(v27, v53);
            let v55 = bit_and(v54, V::bits(simd, 0x807fffff));
            let v56 = bit_or(v55, V::bits(simd, 0x3f000000));
            let v57 = from_bits(v56);
            let v59 = mul_sub(v57, v15, v45);
            let v61 = mul_add(v59, v22, v45);
            let v62 = add(v61, V::float(simd, 0.5));
            r0.set(row, mul_add(v62, weight, total.get(row)));
        }
    });
}

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(3).row(0));
        let total = call.argument(4);
        let chunk = call.chunk::<3>();
        for row in call.groups(V::ROWS) {
            let kept = chunk.for_rows::<V>(row);
            let v11: V = a0.get(row);
            let v13: V = kept.get(0);
            let v14 = sub(v11, v13);
            let v15 = sub(v14, V::float(simd, 1.0));
            let v16 = mul(v14, v14);
            let v17 = mul(v16, v14);
            let v19 = mul_sub(v14, V::float(simd, 6.0), V::float(simd, 15.0));
            let v21 = mul_add(v14, v19, V::float(simd, 10.0));
            let v22 = mul(v21, v17);
            let v44: V = kept.get(1);
            let v45 = mul(v44, v14);
            let v57: V = kept.get(2);
            let v59 = mul_sub(v57, v15, v45);
            let v61 = mul_add(v59, v22, v45);
            let v62 = add(v61, V::float(simd, 0.5));
            r0.set(row, mul_add(v62, weight, total.get(row)));
        }
    });
}
