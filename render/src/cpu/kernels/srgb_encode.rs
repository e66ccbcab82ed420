// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a0 = call.argument(0);
        let r0 = call.result(0);
        for row in call.groups(V::ROWS) {
            let v5: V = a0.get(row);
            let v6 = less_equal(v5, V::float(simd, 0.0031308));
            let v7 = mul(v5, V::float(simd, 12.92));
            let v8 = fractional_pow(v5, V::float(simd, 0.41666666));
            let v9 = sub(v8, V::float(simd, 1.0));
            let v11 = mul_add(v9, V::float(simd, 1.055), V::float(simd, 1.0));
            let v12 = select(v6, v7, v11);
            r0.set(row, v12);
        }
    });
}
