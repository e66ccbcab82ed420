// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        for row in call.rows() {
            let v2 = a1.get(row);
            let v3 = a0.get(row);
            let v5 = a2.get(row);
            let v7 = sub(v3, v2);
            let v8 = mul(v7, v5);
            let v9 = mul(v8, v8);
            let v11 = add(v9, call.float(27.0));
            let v12 = mul(v11, v8);
            let v15 = mul_add(v9, call.float(18.0), call.float(54.0));
            let v16 = div(v12, v15);
            let v17 = add(v16, call.float(0.5));
            let v18 = max(v17, call.float(0.0));
            let v19 = min(v18, call.float(1.0));
            r0.set(row, v19);
        }
    });
}
