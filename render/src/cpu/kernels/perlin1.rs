// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn keys<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let mut borders = call.borders::<V, 1>();
        for row in call.groups(1) {
            let v10: V = a0.get(row);
            let v11 = floor(v10);
            borders.note(row, [v11]);
        }
        borders.finish(call);
    });
}

pub fn cells<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let a1 = call.argument(1);
        let mut chunk = call.chunk::<3>();
        while let Some((rows, kept)) = chunk.take::<V>() {
            let v10: V = a0.pick(rows);
            let v11 = floor(v10);
            kept.set(0, v11);
            let v13 = to_int(v11);
            let v14 = uint_mul(v13, V::bits(simd, 0x6a09e667));
            let v23: V = a1.pick(rows);
            let v24 = shift_right(v23, V::bits(simd, 0x10));
            let v25 = bit_xor(v24, v23);
            let v26 = bit_or(v25, V::bits(simd, 0x1));
            let v27 = uint_add(v14, v23);
            let v28 = shift_right(v27, V::bits(simd, 0x10));
            let v29 = bit_xor(v27, v28);
            let v30 = bit_or(v29, V::bits(simd, 0x1));
            let v31 = uint_mul(v30, v26);
            let v32 = bit_and(v31, V::bits(simd, 0x807fffff));
            let v33 = bit_or(v32, V::bits(simd, 0x3f000000));
            let v34 = from_bits(v33);
            kept.set(1, v34);
            let v36 = uint_add(v27, V::bits(simd, 0x6a09e667));
            let v37 = shift_right(v36, V::bits(simd, 0x10));
            let v38 = bit_xor(v37, v36);
            let v39 = bit_or(v38, V::bits(simd, 0x1));
            let v40 = uint_mul(v39, v26);
            let v41 = bit_and(v40, V::bits(simd, 0x807fffff));
            let v42 = bit_or(v41, V::bits(simd, 0x3f000000));
            let v43 = from_bits(v42);
            kept.set(2, v43);
        }
    });
}

pub fn whole<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let a1 = call.argument(1);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(2).row(0));
        let total = call.argument(3);
        for row in call.groups(V::ROWS) {
            let v10: V = a0.get(row);
            let v11 = floor(v10);
            let v12 = sub(v10, v11);
            let v13 = to_int(v11);
            let v14 = uint_mul(v13, V::bits(simd, 0x6a09e667));
            let v15 = sub(v12, V::float(simd, 1.0));
            let v16 = mul(v12, v12);
            let v17 = mul(v16, v12);
            let v19 = mul_sub(v12, V::float(simd, 6.0), V::float(simd, 15.0));
            let v21 = mul_add(v12, v19, V::float(simd, 10.0));
            let v22 = mul(v21, v17);
            let v23: V = a1.get(row);
            let v24 = shift_right(v23, V::bits(simd, 0x10));
            let v25 = bit_xor(v24, v23);
            let v26 = bit_or(v25, V::bits(simd, 0x1));
            let v27 = uint_add(v14, v23);
            let v28 = shift_right(v27, V::bits(simd, 0x10));
            let v29 = bit_xor(v27, v28);
            let v30 = bit_or(v29, V::bits(simd, 0x1));
            let v31 = uint_mul(v30, v26);
            let v32 = bit_and(v31, V::bits(simd, 0x807fffff));
            let v33 = bit_or(v32, V::bits(simd, 0x3f000000));
            let v34 = from_bits(v33);
            let v35 = mul(v34, v12);
            let v36 = uint_add(v27, V::bits(simd, 0x6a09e667));
            let v37 = shift_right(v36, V::bits(simd, 0x10));
            let v38 = bit_xor(v37, v36);
            let v39 = bit_or(v38, V::bits(simd, 0x1));
            let v40 = uint_mul(v39, v26);
            let v41 = bit_and(v40, V::bits(simd, 0x807fffff));
            let v42 = bit_or(v41, V::bits(simd, 0x3f000000));
            let v43 = from_bits(v42);
            let v45 = mul_sub(v43, v15, v35);
            let v47 = mul_add(v22, v45, v35);
            let v48 = add(v47, V::float(simd, 0.5));
            r0.set(row, mul_add(v48, weight, total.get(row)));
        }
    });
}

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let r0 = call.result(0);
        let weight = V::repeat(call.argument(2).row(0));
        let total = call.argument(3);
        let chunk = call.chunk::<3>();
        for row in call.groups(V::ROWS) {
            let kept = chunk.for_rows::<V>(row);
            let v10: V = a0.get(row);
            let v11: V = kept.get(0);
            let v12 = sub(v10, v11);
            let v15 = sub(v12, V::float(simd, 1.0));
            let v16 = mul(v12, v12);
            let v17 = mul(v16, v12);
            let v19 = mul_sub(v12, V::float(simd, 6.0), V::float(simd, 15.0));
            let v21 = mul_add(v12, v19, V::float(simd, 10.0));
            let v22 = mul(v21, v17);
            let v34: V = kept.get(1);
            let v35 = mul(v34, v12);
            let v43: V = kept.get(2);
            let v45 = mul_sub(v43, v15, v35);
            let v47 = mul_add(v22, v45, v35);
            let v48 = add(v47, V::float(simd, 0.5));
            r0.set(row, mul_add(v48, weight, total.get(row)));
        }
    });
}
