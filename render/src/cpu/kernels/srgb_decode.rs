// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a0 = call.argument(0);
        let r0 = call.result(0);
        for row in call.rows() {
            let v1 = a0.get(row);
            let v4 = less_equal(v1, call.float(0.04045));
            let v6 = div(v1, call.float(12.92));
            let v7 = sub(v1, call.float(1.0));
            let v9 = div(v7, call.float(1.055));
            let v10 = add(v9, call.float(1.0));
            let v11 = pow(v10, call.float(2.4));
            let v12 = select(v4, v6, v11);
            r0.set(row, v12);
        }
    });
}
