// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

use super::prelude::*;

pub fn pixels<V: Vector>(call: &Call<V::Simd>) {
    call.simd.vectorize(#[inline(always)] || {
        let simd = call.simd;
        let a1 = call.argument(1);
        let a0 = call.argument(0);
        let a2 = call.argument(2);
        let r0 = call.result(0);
        let r1 = call.result(1);
        let r2 = call.result(2);
        for row in call.groups(V::ROWS) {
            let v22: V = a0.get(row);
            let v24 = mul(v22, V::float(simd, 0.41222146));
            let v21: V = a1.get(row);
            let v26 = mul_add(v21, V::float(simd, 0.53633255), v24);
            let v23: V = a2.get(row);
            let v28 = mul_add(v23, V::float(simd, 0.051445995), v26);
            let v30 = mul(v21, V::float(simd, 0.6806995));
            let v31 = mul_add(v22, V::float(simd, 0.2119035), v30);
            let v33 = mul_add(v23, V::float(simd, 0.10739696), v31);
            let v35 = mul(v21, V::float(simd, 0.28171885));
            let v36 = mul_add(v22, V::float(simd, 0.08830246), v35);
            let v38 = mul_add(v23, V::float(simd, 0.6299787), v36);
            let v39 = less_equal(V::float(simd, 0.0), v28);
            let v40 = select(v39, V::float(simd, 1.0), V::float(simd, 0.0));
            let v41 = less_equal(V::float(simd, 0.0), v33);
            let v42 = select(v41, V::float(simd, 1.0), V::float(simd, 0.0));
            let v43 = less_equal(V::float(simd, 0.0), v38);
            let v44 = select(v43, V::float(simd, 1.0), V::float(simd, 0.0));
            let v45 = less_equal(v28, V::float(simd, 0.0));
            let v46 = select(v45, V::float(simd, 1.0), V::float(simd, 0.0));
            let v47 = less_equal(v33, V::float(simd, 0.0));
            let v48 = select(v47, V::float(simd, 1.0), V::float(simd, 0.0));
            let v49 = less_equal(v38, V::float(simd, 0.0));
            let v50 = select(v49, V::float(simd, 1.0), V::float(simd, 0.0));
            let v51 = sub(v40, v46);
            let v52 = sub(v42, v48);
            let v53 = sub(v44, v50);
            let v54 = abs(v28);
            let v55 = abs(v33);
            let v56 = abs(v38);
            let v57 = fractional_pow(v54, V::float(simd, 0.33333334));
            let v58 = fractional_pow(v55, V::float(simd, 0.33333334));
            let v59 = fractional_pow(v56, V::float(simd, 0.33333334));
            let v60 = mul(v57, v51);
            let v61 = mul(v58, v52);
            let v62 = mul(v59, v53);
            let v63 = mul(v60, V::float(simd, 0.21045426));
            let v65 = mul_add(v61, V::float(simd, 0.7936178), v63);
            let v67 = mul_add(v62, V::float(simd, -0.004072047), v65);
            let v68 = mul(v60, V::float(simd, 1.9779985));
            let v70 = mul_add(v61, V::float(simd, -2.4285922), v68);
            let v72 = mul_add(v62, V::float(simd, 0.4505937), v70);
            let v73 = mul(v60, V::float(simd, 0.025904037));
            let v75 = mul_add(v61, V::float(simd, 0.78277177), v73);
            let v77 = mul_add(v62, V::float(simd, -0.80867577), v75);
            r0.set(row, v67);
            r1.set(row, v72);
            r2.set(row, v77);
        }
    });
}
