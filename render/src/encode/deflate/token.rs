//! A few literals or one match, in one form, so that counting and writing them takes no branch.

use super::huffman::Bits;

/// Symbols below this are literal bytes. From it on they are the lengths of matches, from the shortest.
pub const FIRST_LENGTH: usize = 256;
/// From this on they are deflate's symbols for distances.
pub const FIRST_DISTANCE: usize = 512;
/// Fills the places that a token does not use. Its code has no bits.
const NOTHING: u64 = SYMBOLS as u64 - 1;
pub const SYMBOLS: usize = 1 << SYMBOL_BITS;
pub const SHORTEST_MATCH: usize = 3;

const SYMBOL_BITS: usize = 10;
const PLACES: usize = 4;
const EXTRA_COUNT: usize = PLACES * SYMBOL_BITS;
const EXTRA_VALUE: usize = EXTRA_COUNT + 8;

/// Four symbols, and the bits that follow their codes.
#[derive(Clone, Copy, Default)]
pub struct Token(u64);

impl Token {
    #[inline(always)]
    fn new(symbol: impl Fn(usize) -> Option<usize>, extra: Bits) -> Token {
        let place = |place: usize| symbol(place).map_or(NOTHING, |symbol| symbol as u64) << (place * SYMBOL_BITS);
        Token((0..PLACES).map(place).sum::<u64>() | u64::from(extra.count) << EXTRA_COUNT | extra.value << EXTRA_VALUE)
    }

    /// Of up to four bytes.
    #[inline(always)]
    pub fn literals(bytes: &[u8]) -> Token {
        Token::new(|place| bytes.get(place).copied().map(usize::from), Bits::default())
    }

    #[inline(always)]
    pub fn repeat(length: usize, distance: usize) -> Token {
        let (symbol, extra) = split(distance - 1, 1);
        let symbols = [FIRST_LENGTH - SHORTEST_MATCH + length, FIRST_DISTANCE + symbol];
        Token::new(|place| symbols.get(place).copied(), extra)
    }

    #[inline(always)]
    pub fn symbols(self) -> [usize; PLACES] {
        std::array::from_fn(|place| (self.0 >> (place * SYMBOL_BITS)) as usize % SYMBOLS)
    }

    #[inline(always)]
    pub fn extra(self) -> Bits {
        Bits { value: self.0 >> EXTRA_VALUE, count: u32::from((self.0 >> EXTRA_COUNT) as u8) }
    }
}

/// Deflate writes a number as a symbol for its size and top `kept` bits, then its other bits.
#[inline(always)]
pub fn split(number: usize, kept: u32) -> (usize, Bits) {
    let extra = (number | 1 << kept).ilog2() - kept;
    (((extra as usize) << kept) + (number >> extra), Bits::new(number & ((1 << extra) - 1), extra))
}
