// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        for row in call.rows() {
            let v6 = a1.get(row);
            let v7 = a0.get(row);
            let v8 = a2.get(row);
            let v9 = sub(v7, v6);
            let v10 = mul(v9, v8);
            let v11 = mul(v10, v10);
            let v12 = add(v11, call.float(27.0));
            let v13 = mul(v12, v10);
            let v15 = mul_add(v11, call.float(18.0), call.float(54.0));
            let v16 = div(v13, v15);
            let v17 = add(v16, call.float(0.5));
            let v18 = max(v17, call.float(0.0));
            let v19 = min(v18, call.float(1.0));
            r0.set(row, v19);
        }
    });
}
