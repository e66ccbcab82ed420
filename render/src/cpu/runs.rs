//! Runs of equal rows. A value such as a cell's id changes only a few times down a tile, so it is
//! stored, and whatever follows from it is computed, once for each run.

use std::ops::Range;

use super::ROWS;

/// A bit for each row that starts a run. The first row always does.
pub type Starts = u64;

/// For each row or run that is being computed, which of a register's vectors to read.
pub type Places = [u8; ROWS];

pub static FIRST: Places = [0; ROWS];
pub static IN_ORDER: Places = {
    let (mut places, mut row) = ([0; ROWS], 0);
    while row < ROWS {
        places[row] = row as u8;
        row += 1;
    }
    places
};

/// Each of the first `rows` rows as a run of its own.
pub fn every_row(rows: usize) -> Starts {
    Starts::MAX >> (ROWS - rows)
}

/// The rows of each run, among the first `rows`.
#[inline(always)]
pub fn each(starts: Starts, rows: usize) -> impl Iterator<Item = Range<usize>> {
    let mut left = starts & every_row(rows);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let start = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(start..(left.trailing_zeros() as usize).min(rows))
        },
    )
}

const CACHE_BITS: u32 = 4;

/// The places that were last asked for. The instructions of one tile ask for the same few again and again.
pub struct PlaceCache([((Starts, Starts), Places); 1 << CACHE_BITS]);

impl PlaceCache {
    pub const EMPTY: PlaceCache = PlaceCache([((0, 0), [0; ROWS]); 1 << CACHE_BITS]);

    /// For each of the `finer` runs, the `stored` run that holds it. The last is repeated to the end.
    pub fn places(&mut self, stored: Starts, finer: Starts) -> &Places {
        if stored == 1 {
            return &FIRST;
        }
        let hash = stored.wrapping_add(finer.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (key, places) = &mut self.0[(hash >> (u64::BITS - CACHE_BITS)) as usize];
        if *key != (stored, finer) {
            *key = (stored, finer);
            places.fill(stored.count_ones() as u8 - 1);
            let mut begun = 0;
            for (place, run) in places.iter_mut().zip(each(finer, ROWS)) {
                begun += (stored >> run.start & 1) as u8;
                *place = begun - 1;
            }
        }
        places
    }
}
