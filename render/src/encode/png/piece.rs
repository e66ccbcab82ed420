//! Filters and deflates some rows of a PNG, in whichever way does best on a sample of them.

use crate::encode::deflate::{Checksum, Coding, Rows, SAMPLE_BYTES};
use crate::host::vectorized;
use crate::layout::{Depth, Layout};

/// What each byte is predicted from. The value is PNG's number for it.
#[derive(Clone, Copy)]
enum Filter {
    Nothing = 0,
    Left = 1,
    Above = 2,
    Mean = 3,
    /// Whichever of left, above and the corner between them is nearest to left + above - corner.
    Paeth = 4,
}

/// The row above, and the row to filter.
type Lines<'a> = [&'a [u8]; 2];

/// Rows of one frame.
pub struct Piece<'a> {
    pub rows: &'a [u8],
    /// The row before them, or zeros.
    pub above: &'a [u8],
}

impl Piece<'_> {
    pub fn deflate(&self, layout: Layout) -> (Vec<u8>, Checksum) {
        let count = self.rows.len() / self.above.len();
        let sampled = SAMPLE_BYTES.div_ceil(self.above.len()).max(2).min(count);
        let shape = Rows { bytes: &[], row_bytes: self.above.len() + 1, pixel_bytes: layout.pixel_bytes() };
        let trial = |filter| {
            let rows = (0..sampled).map(|index| (2 * index + 1) * count / (2 * sampled));
            (filter, Coding::for_sample(Rows { bytes: &self.filter(rows, layout, |_| filter), ..shape }))
        };
        let trials = [Filter::Paeth, Filter::Above, Filter::Left, Filter::Mean].map(trial);
        let (filter, (coding, _)) =
            trials.into_iter().min_by(|(_, a), (_, b)| a.1.total_cmp(&b.1)).unwrap_or(trials[0]);
        // Where a picture is nearly flat, its size is decided by a few rows that a sample misses.
        let choose = |lines: Lines| if coding == Coding::Thorough { Filter::quietest(lines, layout) } else { filter };
        let filtered = self.filter(0..count, layout, choose);
        (coding.deflate(Rows { bytes: &filtered, ..shape }), Checksum::of(&filtered))
    }

    fn filter(
        &self,
        rows: impl ExactSizeIterator<Item = usize>,
        layout: Layout,
        choose: impl Fn(Lines) -> Filter,
    ) -> Vec<u8> {
        let row_bytes = self.above.len();
        let row = |index: usize| &self.rows[index * row_bytes..][..row_bytes];
        let mut filtered = Vec::with_capacity(rows.len() * (row_bytes + 1));
        for index in rows {
            let lines = [index.checked_sub(1).map_or(self.above, row), row(index)];
            let (filter, start) = (choose(lines), filtered.len() + 1);
            filtered.push(filter as u8);
            filter.apply(&mut filtered, lines, layout);
            if layout.depth == Depth::U16 {
                // PNG's samples are big-endian.
                let samples = filtered[start..].as_chunks_mut::<2>().0;
                samples.iter_mut().for_each(|sample| *sample = u16::from_le_bytes(*sample).to_be_bytes());
            }
        }
        filtered
    }
}

impl Filter {
    fn apply(self, filtered: &mut Vec<u8>, lines: Lines, layout: Layout) {
        let step = layout.pixel_bytes();
        match self {
            Filter::Nothing => filtered.extend_from_slice(lines[1]),
            Filter::Left => subtract(filtered, lines, step, |left, _, _| left),
            Filter::Above => subtract(filtered, lines, step, |_, above, _| above),
            Filter::Mean => subtract(filtered, lines, step, |left, above, _| left.midpoint(above)),
            Filter::Paeth => subtract(filtered, lines, step, paeth),
        }
    }

    /// The one that leaves the least of a row.
    fn quietest(lines: Lines, layout: Layout) -> Filter {
        let (mut best, mut left) = ((u32::MAX, Filter::Nothing), Vec::new());
        for filter in [Filter::Nothing, Filter::Above, Filter::Left, Filter::Paeth] {
            if best.0 > 0 {
                left.clear();
                filter.apply(&mut left, lines, layout);
                let sum = left.iter().map(|&byte| u32::from(byte.min(byte.wrapping_neg()))).fold(0, u32::wrapping_add);
                best = if sum < best.0 { (sum, filter) } else { best };
            }
        }
        best.1
    }
}

fn subtract(filtered: &mut Vec<u8>, [above, row]: Lines, step: usize, predict: impl Fn(u8, u8, u8) -> u8) {
    let start = filtered.len();
    filtered.extend_from_slice(row);
    let (first, rest) = filtered[start..].split_at_mut(step);
    first.iter_mut().zip(above).for_each(|(byte, &above)| *byte = byte.wrapping_sub(predict(0, above, 0)));
    let neighbours = row.iter().zip(&above[step..]).zip(above);
    vectorized(
        #[inline(always)]
        || {
            for (byte, ((&left, &above), &corner)) in rest.iter_mut().zip(neighbours) {
                *byte = byte.wrapping_sub(predict(left, above, corner));
            }
        },
    );
}

/// In bytes alone, so that it vectorises. The corner can be nearest only if it lies between the other two.
#[inline(always)]
fn paeth(left: u8, above: u8, corner: u8) -> u8 {
    let (to_left, to_above) = (above.abs_diff(corner), left.abs_diff(corner));
    let to_corner = if (left < corner) == (corner < above) { to_left.abs_diff(to_above) } else { u8::MAX };
    let nearer = if to_left <= to_above { left } else { above };
    if to_left.min(to_above) <= to_corner { nearer } else { corner }
}

#[test]
fn paeth_is_the_predictor_of_the_specification() {
    for bytes in 0..1u32 << 24 {
        let [left, above, corner, _] = bytes.to_le_bytes();
        let estimate = i32::from(left) + i32::from(above) - i32::from(corner);
        let nearest = [left, above, corner].into_iter().min_by_key(|&byte| estimate.abs_diff(byte.into()));
        assert_eq!(Some(paeth(left, above, corner)), nearest);
    }
}
