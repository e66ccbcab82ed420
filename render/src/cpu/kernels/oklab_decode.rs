// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let r1 = call.result(1);
        let r2 = call.result(2);
        for row in call.groups(V::ROWS) {
            let v15: V = a1.get(row);
            let v16: V = a0.get(row);
            let v19 = mul_add(v15, V::float(simd, 0.39633778), v16);
            let v17: V = a2.get(row);
            let v21 = mul_add(v17, V::float(simd, 0.21580376), v19);
            let v23 = mul_add(v15, V::float(simd, -0.105561346), v16);
            let v25 = mul_add(v17, V::float(simd, -0.06385417), v23);
            let v27 = mul_add(v15, V::float(simd, -0.08948418), v16);
            let v29 = mul_add(v17, V::float(simd, -1.2914855), v27);
            let v30 = mul(v21, v21);
            let v31 = mul(v21, v30);
            let v32 = mul(v25, v25);
            let v33 = mul(v32, v25);
            let v34 = mul(v29, v29);
            let v35 = mul(v34, v29);
            let v36 = mul(v31, V::float(simd, 4.0767417));
            let v38 = mul_add(v33, V::float(simd, -3.3077116), v36);
            let v40 = mul_add(v35, V::float(simd, 0.23096994), v38);
            let v41 = mul(v31, V::float(simd, -1.268438));
            let v43 = mul_add(v33, V::float(simd, 2.6097574), v41);
            let v45 = mul_add(v35, V::float(simd, -0.34131938), v43);
            let v46 = mul(v31, V::float(simd, -0.0041960864));
            let v48 = mul_add(v33, V::float(simd, -0.7034186), v46);
            let v50 = mul_add(v35, V::float(simd, 1.7076147), v48);
            r0.set(row, v40);
            r1.set(row, v45);
            r2.set(row, v50);
        }
    });
}
