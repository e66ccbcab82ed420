//! Finds repeats of whole pixels in filtered rows.
//!
//! Filtered rows use few distinct bytes, so a short repeat is everywhere and saves nothing. General deflaters hash
//! three or four bytes and search a chain of candidates for a long one. Here the key is as long as a repeat must be
//! to pay for itself, so the first candidate will do. Every pixel of a row is looked up before any is chosen, so
//! that no lookup waits for another, and the choice takes no branch.

use std::hint::select_unpredictable;
use std::mem::replace;

use super::Rows;
use super::token::{SHORTEST_MATCH, Token};
use crate::host::vectorized;

/// A key has the pixels that take this many bits as literals, less the discount. A match costs about 20, and the two
/// were fitted to textures: where pixels are cheap, a longer key finds longer repeats.
const KEY_BITS: f32 = 26.0;
const KEY_DISCOUNT: f32 = 1.2;
const LONGEST: usize = 258;
const WINDOW: usize = 1 << 15;
const HASH_BITS: u32 = 14;
/// Bytes are compared this many at a time.
const WORD: usize = 16;

/// All of `rows`, with the repeats that cost less than their bytes would at `literal_bits` each.
pub fn tokens(rows: Rows, literal_bits: f32) -> Vec<Token> {
    vectorized(
        #[inline(always)]
        || match rows.pixel_bytes {
            1 => in_units::<1>(rows, literal_bits),
            2 => in_units::<2>(rows, literal_bits),
            3 | 6 => in_units::<3>(rows, literal_bits),
            _ => in_units::<4>(rows, literal_bits),
        },
    )
}

#[inline(always)]
fn in_units<const UNIT: usize>(Rows { bytes, row_bytes, .. }: Rows, literal_bits: f32) -> Vec<Token> {
    let least = (KEY_BITS / (literal_bits * UNIT as f32) - KEY_DISCOUNT).ceil() as usize;
    let least = least.clamp(SHORTEST_MATCH.div_ceil(UNIT), WORD / UNIT);
    let key_mask = u128::MAX >> (8 * (WORD - least * UNIT));
    let word = |at: usize| u128::from_le_bytes(*bytes[at..].first_chunk().expect("the search keeps off the end"));
    let same_bytes = |at: usize, distance: usize| (word(at) ^ word(at - distance)).trailing_zeros() as usize / 8;
    // Only the low bits of a position are kept. A stale one gives a candidate that fails the comparison.
    let mut last_seen = [0u16; 1 << HASH_BITS];
    let (mut candidates, mut of_row) = (vec![0u16; row_bytes / UNIT], vec![Token::default(); row_bytes / UNIT]);
    let mut tokens = Vec::with_capacity(bytes.len() / UNIT / 2);
    for (top, row) in (0..).step_by(row_bytes).zip(bytes.chunks(row_bytes)) {
        // The first unit of all has nothing before it, and the last few have no word after them.
        let lead = if top == 0 && row.len().is_multiple_of(UNIT) { UNIT } else { row.len() % UNIT };
        let start = top + lead;
        let units = (row.len() - lead).min(bytes.len().saturating_sub(start + 2 * WORD)) / UNIT;
        let words = bytes[start..].array_windows::<WORD>().step_by(UNIT);
        for (unit, (candidate, word)) in candidates[..units].iter_mut().zip(words).enumerate() {
            let key = u128::from_le_bytes(*word) & key_mask;
            let hash = (key as u64 ^ ((key >> 64) as u64).rotate_left(3)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            *candidate = replace(&mut last_seen[(hash >> (64 - HASH_BITS)) as usize], (start + unit * UNIT) as u16);
        }

        let (mut unit, mut count) = (0, 0);
        while unit < units {
            let (at, room) = (start + unit * UNIT, (units - unit).min(LONGEST / UNIT));
            let distance = at.wrapping_sub(usize::from(candidates[unit]) + 1) % WINDOW + 1;
            let mut same = same_bytes(at, distance);
            if same == WORD || same > room * UNIT {
                while same.is_multiple_of(WORD) && same < room * UNIT && same_bytes(at + same, distance) > 0 {
                    same += same_bytes(at + same, distance);
                }
                same = same.min(room * UNIT);
            }
            let (pays, length) = (same >= least * UNIT, same / UNIT);
            let literals = Token::literals(&word(at).to_le_bytes()[..UNIT]);
            of_row[count] = select_unpredictable(pays, Token::repeat(length * UNIT, distance), literals);
            unit += select_unpredictable(pays, length, 1);
            count += 1;
        }
        tokens.extend(row[..lead].chunks(UNIT).map(Token::literals));
        tokens.extend_from_slice(&of_row[..count]);
        tokens.extend(row[lead + units * UNIT..].chunks(UNIT).map(Token::literals));
    }
    tokens
}
