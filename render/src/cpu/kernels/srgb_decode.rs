// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let r0 = call.result(0);
        for row in call.rows() {
            let v1 = a0.get(row);
            let v3 = less_equal(v1, call.float(0.04045));
            let v5 = div(v1, call.float(12.92));
            let v6 = sub(v1, call.float(1.0));
            let v8 = div(v6, call.float(1.055));
            let v9 = add(v8, call.float(1.0));
            let v11 = pow(v9, call.float(2.4));
            let v12 = select(v3, v5, v11);
            r0.set(row, v12);
        }
    });
}
