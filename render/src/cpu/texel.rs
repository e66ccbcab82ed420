//! Reads an image.

use fearless_simd::prelude::*;

use super::kernel::Call;
use super::ops;
use super::vector::Lanes;
use crate::filter::Plane;

/// The arguments are a column, and a row counted from the bottom. Lanes that lie side by side in the image, as they
/// do at a pixel's own place and at any fixed offset from it, take one load.
pub fn read<S: Simd>(plane: &Plane, call: &Call<S>) {
    let simd = call.simd;
    simd.vectorize(
        #[inline(always)]
        || {
            let (columns, rows, result) = (call.argument(0), call.argument(1), call.result(0));
            let uint = |number: usize| S::u32s::splat(simd, number as u32);
            let (stride, last_column, last_row) = (uint(plane.stride), uint(plane.width - 1), uint(plane.height() - 1));
            let values = &plane.values[..];
            let lanes = S::u32s::from_fn(simd, |lane| lane as u32);
            for vector in call.groups(1) {
                let column = ops::to_int(columns.row(vector)).uints().min(last_column);
                let row = last_row - ops::to_int(rows.row(vector)).uints().min(last_row);
                let places = row * stride + column;
                let first = places[0] as usize;
                let read = if places.simd_eq(uint(first) + lanes).all_true() {
                    S::f32s::from_slice(simd, &values[first..first + Lanes::<S>::COUNT])
                } else {
                    S::f32s::from_fn(simd, |lane| values[places[lane] as usize])
                };
                result.set(vector, Lanes(read));
            }
        },
    );
}
