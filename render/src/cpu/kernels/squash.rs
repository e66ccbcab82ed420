// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        for row in call.rows() {
            let v1 = a1.get(row);
            let v2 = a0.get(row);
            let v4 = a2.get(row);
            let v5 = sub(v2, v1);
            let v6 = mul(v5, v4);
            let v8 = mul_add(v6, v6, call.float(1.0));
            let v9 = sqrt(v8);
            let v10 = div(v6, v9);
            let v12 = mul_add(v10, call.float(0.5), call.float(0.5));
            r0.set(row, v12);
        }
    });
}
