//! Reads an image.

use fearless_simd::prelude::*;

use super::kernel::Call;
use super::ops;
use super::register::Shape;
use super::vector::Lanes;
use crate::filter::Plane;

/// The arguments are a column, and a row counted from the bottom. The row is in the row table only if the column is
/// the same in every row.
pub fn read<S: Simd>(plane: &Plane, call: &Call<S>) {
    let simd = call.simd;
    simd.vectorize(
        #[inline(always)]
        || {
            let (columns, result, values) = (call.argument(0), call.result(0), &plane.values[..]);
            let (stride, last_row) = (plane.stride as u32, plane.height() as u32 - 1);
            let last_column = S::u32s::splat(simd, plane.width as u32 - 1);
            if call.arguments[1].shape == Shape::Table {
                let spots = Spots::<S>::new(ops::to_int(columns.row(0)).uints().min(last_column));
                for vector in call.groups(1) {
                    let row = last_row - (call.row_values(1).values[vector] as u32).min(last_row);
                    result.set(vector, spots.read(&values[row as usize * plane.stride..]));
                }
                return;
            }
            let (rows, last_row) = (call.argument(1), S::u32s::splat(simd, last_row));
            for vector in call.groups(1) {
                let column = ops::to_int(columns.row(vector)).uints().min(last_column);
                let row = last_row - ops::to_int(rows.row(vector)).uints().min(last_row);
                result.set(vector, Spots::<S>::new(row * stride + column).read(values));
            }
        },
    );
}

/// A place for each lane. Places within one vector's length, as at any fixed offset from a pixel's own and in any
/// enlargement, take one load and a shuffle.
struct Spots<S: Simd> {
    places: S::u32s,
    first: usize,
    shuffle: Option<S::u8s>,
}

impl<S: Simd> Spots<S> {
    #[inline(always)]
    fn new(places: S::u32s) -> Self {
        let steps = places - places[0];
        // The four bytes of the float that is so many steps on.
        let bytes = (steps * 0x0404_0404 + 0x0302_0100).bitcast();
        let are_near = steps.simd_lt(Lanes::<S>::COUNT as u32).all_true();
        Spots { places, first: places[0] as usize, shuffle: are_near.then_some(bytes) }
    }

    #[inline(always)]
    fn read(&self, values: &[f32]) -> Lanes<S> {
        let simd = self.places.token();
        // A tile walks down the rows, which the processor does not foresee. The tiles to its right need this.
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code, reason = "every x86-64 has SSE, and a prefetch may have any address")]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T1>(values.as_ptr().wrapping_add(self.first + 32).cast());
        }
        Lanes(match (self.shuffle, values.get(self.first..self.first + Lanes::<S>::COUNT)) {
            (Some(bytes), Some(near)) => {
                S::f32s::from_slice(simd, near).bitcast::<S::u8s>().swizzle_dyn(bytes).bitcast()
            }
            _ => S::f32s::from_fn(simd, |lane| values[self.places[lane] as usize]),
        })
    }
}
