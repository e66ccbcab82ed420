// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let r0 = call.result(0);
        for row in call.rows() {
            let v5 = a0.get(row);
            let v6 = less_equal(v5, call.float(0.0031308));
            let v7 = mul(v5, call.float(12.92));
            let v8 = pow(v5, call.float(0.41666666));
            let v9 = sub(v8, call.float(1.0));
            let v11 = mul_add(v9, call.float(1.055), call.float(1.0));
            let v12 = select(v6, v7, v11);
            r0.set(row, v12);
        }
    });
}
