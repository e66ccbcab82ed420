// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn whole<S: Simd>(call: &Call<S>) {
    call.simd.vectorize(#[inline(always)] || {
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let r1 = call.result(1);
        let r2 = call.result(2);
        for row in call.rows() {
            let v2 = a1.get(row);
            let v3 = a0.get(row);
            let v4 = a2.get(row);
            let v15 = mul(v3, call.float(0.41222146));
            let v17 = mul_add(v2, call.float(0.53633255), v15);
            let v19 = mul_add(v4, call.float(0.051445995), v17);
            let v21 = mul(v2, call.float(0.6806995));
            let v22 = mul_add(v3, call.float(0.2119035), v21);
            let v24 = mul_add(v4, call.float(0.10739696), v22);
            let v26 = mul(v2, call.float(0.28171885));
            let v27 = mul_add(v3, call.float(0.08830246), v26);
            let v29 = mul_add(v4, call.float(0.6299787), v27);
            let v30 = less_equal(call.float(0.0), v19);
            let v31 = select(v30, call.float(1.0), call.float(0.0));
            let v32 = less_equal(call.float(0.0), v24);
            let v33 = select(v32, call.float(1.0), call.float(0.0));
            let v34 = less_equal(call.float(0.0), v29);
            let v35 = select(v34, call.float(1.0), call.float(0.0));
            let v36 = less_equal(v19, call.float(0.0));
            let v37 = select(v36, call.float(1.0), call.float(0.0));
            let v38 = less_equal(v24, call.float(0.0));
            let v39 = select(v38, call.float(1.0), call.float(0.0));
            let v40 = less_equal(v29, call.float(0.0));
            let v41 = select(v40, call.float(1.0), call.float(0.0));
            let v42 = sub(v31, v37);
            let v43 = sub(v33, v39);
            let v44 = sub(v35, v41);
            let v45 = abs(v19);
            let v46 = abs(v24);
            let v47 = abs(v29);
            let v48 = pow(v45, call.float(0.33333334));
            let v49 = pow(v46, call.float(0.33333334));
            let v50 = pow(v47, call.float(0.33333334));
            let v51 = mul(v48, v42);
            let v52 = mul(v49, v43);
            let v53 = mul(v50, v44);
            let v63 = mul(v51, call.float(0.21045426));
            let v65 = mul_add(v52, call.float(0.7936178), v63);
            let v67 = mul_add(v53, call.float(-0.004072047), v65);
            let v68 = mul(v51, call.float(1.9779985));
            let v70 = mul_add(v52, call.float(-2.4285922), v68);
            let v72 = mul_add(v53, call.float(0.4505937), v70);
            let v73 = mul(v51, call.float(0.025904037));
            let v75 = mul_add(v52, call.float(0.78277177), v73);
            let v77 = mul_add(v53, call.float(-0.80867577), v75);
            r0.set(row, v67);
            r1.set(row, v72);
            r2.set(row, v77);
        }
    });
}
