//! Finds repeats in filtered rows, with one probe of a hash table for each position.
//!
//! Filtered rows use few distinct bytes, so a short repeat is everywhere and saves nothing. General
//! deflaters hash three or four bytes and search a chain of candidates for a long one. Here the key is
//! as long as a repeat must be to pay for itself, so the first candidate will do.

/// About what a match costs.
const MATCH_BITS: f32 = 20.0;
const SHORTEST: usize = 3;
const LONGEST: usize = 258;
const WINDOW: usize = 1 << 15;
const HASH_BITS: u32 = 15;
/// This many places within a match are remembered, whatever its length, so that no branch depends on that.
const REMEMBERED: usize = 7;
/// Bytes are compared this many at a time.
const WORD: usize = 16;

/// A repeat of earlier bytes.
pub struct Match {
    start: u32,
    pub distance: u16,
    /// Its length, less the shortest.
    pub excess: u8,
}

impl Match {
    pub fn start(&self) -> usize {
        self.start as usize
    }

    pub fn end(&self) -> usize {
        self.start() + usize::from(self.excess) + SHORTEST
    }
}

/// The repeats that cost less than their bytes would at `literal_bits` each.
pub fn find(bytes: &[u8], literal_bits: f32) -> Vec<Match> {
    let key_bytes = ((MATCH_BITS / literal_bits).ceil() as usize).clamp(SHORTEST, WORD);
    let key_mask = u128::MAX >> (8 * (WORD - key_bytes));
    let word = |at: usize| u128::from_le_bytes(*bytes[at..].first_chunk().expect("the search keeps off the ends"));
    let slot = |word: u128| {
        let key = word & key_mask;
        let folded = key as u64 ^ ((key >> 64) as u64).rotate_left(3);
        (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize
    };
    // Only the low bits of a position are kept. A stale one gives a candidate that fails the comparison.
    let mut last_seen = [0u16; 1 << HASH_BITS];
    let mut matches = Vec::with_capacity(bytes.len() / 8);
    let (mut at, mut done) = (WORD, WORD);
    while at + LONGEST + WORD < bytes.len() {
        let here = word(at);
        let seen = std::mem::replace(&mut last_seen[slot(here)], at as u16);
        let distance = at.wrapping_sub(usize::from(seen) + 1) % WINDOW + 1;
        if distance + WORD > at || (here ^ word(at - distance)) & key_mask != 0 {
            at += 1;
            continue;
        }
        let difference = |at: usize| word(at) ^ word(at - distance);
        let mut ahead = 0;
        while difference(at + ahead) == 0 && ahead + WORD < LONGEST {
            ahead += WORD;
        }
        let ahead = (ahead + difference(at + ahead).trailing_zeros() as usize / 8).min(LONGEST);
        let behind = (difference(at - WORD).leading_zeros() as usize / 8).min(at - done).min(LONGEST - ahead);
        let excess = (behind + ahead - SHORTEST) as u8;
        matches.push(Match { start: (at - behind) as u32, distance: distance as u16, excess });
        for part in 1..REMEMBERED + 1 {
            let inside = at + ahead * part / (REMEMBERED + 1);
            last_seen[slot(word(inside))] = inside as u16;
        }
        at += ahead;
        done = at;
    }
    matches
}
