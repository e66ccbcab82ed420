// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let r0 = call.result(0);
        for row in call.rows() {
            let v5 = a0.get(row);
            let v6 = less_equal(v5, call.float(0.04045));
            let v7 = div(v5, call.float(12.92));
            let v8 = sub(v5, call.float(1.0));
            let v9 = div(v8, call.float(1.055));
            let v10 = add(v9, call.float(1.0));
            let v11 = pow(v10, call.float(2.4));
            let v12 = select(v6, v7, v11);
            r0.set(row, v12);
        }
    });
}
