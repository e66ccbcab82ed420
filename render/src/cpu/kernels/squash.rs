// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        for row in call.groups(V::ROWS) {
            let v7: V = a0.get(row);
            let v6: V = a1.get(row);
            let v9 = sub(v7, v6);
            let v8: V = a2.get(row);
            let v10 = mul(v9, v8);
            let v11 = mul(v10, v10);
            let v12 = add(v11, V::float(simd, 27.0));
            let v13 = mul(v12, v10);
            let v15 = mul_add(v11, V::float(simd, 18.0), V::float(simd, 54.0));
            let v16 = div(v13, v15);
            let v17 = add(v16, V::float(simd, 0.5));
            let v18 = max(v17, V::float(simd, 0.0));
            let v19 = min(v18, V::float(simd, 1.0));
            r0.set(row, v19);
        }
    });
}
