//! Writes literals and matches as one deflate block, with Huffman codes made for it (RFC 1951).

use super::huffman::{self, Bits};
use super::token::{FIRST_DISTANCE, FIRST_LENGTH, SYMBOLS, Token, split};
use crate::host::vectorized;

const END_OF_BLOCK: usize = 256;
const LITERAL_SYMBOLS: usize = 286;
const DISTANCE_SYMBOLS: usize = 30;
/// Deflate allows 15. At 14, four literals fit in one write.
const LONGEST_CODE: u8 = 14;
/// The order in which a header gives the lengths of the code that its other lengths are written in.
const HEADER_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
/// The header's symbol for 11 to 138 zeros.
const ZEROS: usize = 18;
const MOST_HEADER_BYTES: usize = 320;

/// What a block holds.
#[derive(Clone, Copy)]
pub enum Contents<'a> {
    Literals(&'a [u8]),
    Tokens(&'a [Token]),
}

/// How often each of deflate's symbols occurs, and the bits that follow them.
struct Counts {
    literals: [u32; LITERAL_SYMBOLS],
    distances: [u32; DISTANCE_SYMBOLS],
    extra_bits: usize,
}

impl Contents<'_> {
    /// About the bytes that they take, by their entropy.
    pub fn estimate(self) -> f32 {
        let bits = |counts: &[u32]| {
            let total = counts.iter().sum::<u32>() as f32;
            let used = counts.iter().filter(|&&count| count > 0).map(|&count| count as f32);
            used.map(|count| count * (total / count).log2().max(1.0)).sum::<f32>()
        };
        let counts = self.count();
        (bits(&counts.literals) + bits(&counts.distances) + counts.extra_bits as f32) / 8.0
    }

    /// A block that is not the last and ends on a byte boundary, so that any other can follow it.
    pub fn write(self) -> Vec<u8> {
        let counts = self.count();
        let literal_lengths = huffman::lengths(&counts.literals, LONGEST_CODE);
        let distance_lengths = huffman::lengths(&counts.distances, LONGEST_CODE);
        let literals = huffman::codes(&literal_lengths);
        let mut codes = [Bits::default(); SYMBOLS];
        codes[..FIRST_LENGTH].copy_from_slice(&literals[..FIRST_LENGTH]);
        for (excess, code) in codes[FIRST_LENGTH..FIRST_DISTANCE].iter_mut().enumerate() {
            let (symbol, extra) = length_symbol(excess);
            *code = literals[symbol].then(extra);
        }
        codes[FIRST_DISTANCE..][..DISTANCE_SYMBOLS].copy_from_slice(&huffman::codes(&distance_lengths));

        let lengths = [&literal_lengths[..], &distance_lengths].concat();
        let all = counts.literals.iter().chain(&counts.distances).zip(&lengths);
        let coded_bits: usize = all.map(|(&count, &bits)| count as usize * usize::from(bits)).sum();
        let mut buffer = vec![0; MOST_HEADER_BYTES + (coded_bits + counts.extra_bits) / 8 + 16];
        let mut out = Writer { buffer: &mut buffer, written: 0, pending: Bits::default() };
        out.header(&lengths);
        let joined = |symbols: [usize; 4]| {
            let [a, b, c, d] = symbols.map(|symbol| codes[symbol]);
            a.then(b).then(c.then(d))
        };
        // Newer processors shift faster.
        let mut out = vectorized(
            #[inline(always)]
            move || {
                let mut out = out;
                match self {
                    Contents::Literals(bytes) => {
                        let (fours, rest) = bytes.as_chunks::<4>();
                        for four in fours {
                            out.put(joined(four.map(usize::from)));
                        }
                        out.put(joined(Token::literals(rest).symbols()));
                    }
                    Contents::Tokens(tokens) => {
                        for token in tokens {
                            out.put(joined(token.symbols()).then(token.extra()));
                        }
                    }
                }
                out
            },
        );
        // An empty stored block pads to a byte.
        out.put(literals[END_OF_BLOCK].then(Bits::new(0, 3)));
        out.put(Bits::new(0, (8 - out.pending.count) % 8).then(Bits::new(0xffff_0000, 32)));
        let written = out.written;
        buffer.truncate(written);
        buffer
    }

    fn count(self) -> Counts {
        // Neighbours are often equal. With a table each, one count need not wait for the last.
        let mut tables = [[0; SYMBOLS]; 4];
        let mut note = |symbols: [usize; 4]| tables.iter_mut().zip(symbols).for_each(|(table, at)| table[at] += 1);
        match self {
            Contents::Literals(bytes) => {
                let (fours, rest) = bytes.as_chunks::<4>();
                fours.iter().for_each(|four| note(four.map(usize::from)));
                note(Token::literals(rest).symbols());
            }
            Contents::Tokens(tokens) => tokens.iter().for_each(|token| note(token.symbols())),
        }
        let count = |symbol: usize| tables.iter().map(|table| table[symbol]).sum::<u32>();
        let mut literals = std::array::from_fn(|symbol| if symbol < FIRST_LENGTH { count(symbol) } else { 0 });
        let distances = std::array::from_fn(|symbol| count(FIRST_DISTANCE + symbol));
        let extra = |(symbol, &count): (usize, &u32)| count as usize * (symbol / 2).saturating_sub(1);
        let mut extra_bits = distances.iter().enumerate().map(extra).sum();
        literals[END_OF_BLOCK] = 1;
        for excess in 0..FIRST_DISTANCE - FIRST_LENGTH {
            let ((symbol, extra), count) = (length_symbol(excess), count(FIRST_LENGTH + excess));
            literals[symbol] += count;
            extra_bits += count as usize * extra.count as usize;
        }
        Counts { literals, distances, extra_bits }
    }
}

fn length_symbol(excess: usize) -> (usize, Bits) {
    let (symbol, extra) = if excess == 255 { (28, Bits::default()) } else { split(excess, 2) };
    (END_OF_BLOCK + 1 + symbol, extra)
}

struct Writer<'a> {
    buffer: &'a mut [u8],
    written: usize,
    /// Less than a byte.
    pending: Bits,
}

impl Writer<'_> {
    /// Takes up to 56 bits, without a branch.
    #[inline(always)]
    fn put(&mut self, bits: Bits) {
        let Bits { value, count } = self.pending.then(bits);
        self.buffer[self.written..self.written + 8].copy_from_slice(&value.to_le_bytes());
        self.written += count as usize / 8;
        self.pending = Bits { value: value >> (count & !7), count: count % 8 };
    }

    #[inline(always)]
    fn header(&mut self, lengths: &[u8]) {
        let mut symbols = Vec::with_capacity(lengths.len());
        for run in lengths.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(138)) {
            match run {
                [0, ..] if run.len() >= 11 => symbols.push((ZEROS, Bits::new(run.len() - 11, 7))),
                _ => symbols.extend(run.iter().map(|&length| (usize::from(length), Bits::default()))),
            }
        }
        let mut counts = [0; HEADER_ORDER.len()];
        symbols.iter().for_each(|symbol| counts[symbol.0] += 1);
        let lengths = huffman::lengths(&counts, 7);
        let codes = huffman::codes(&lengths);
        // Not the last block; dynamic codes; and how many of each kind of length follow.
        for (value, count) in
            [(0, 1), (2, 2), (LITERAL_SYMBOLS - 257, 5), (DISTANCE_SYMBOLS - 1, 5), (counts.len() - 4, 4)]
        {
            self.put(Bits::new(value, count));
        }
        HEADER_ORDER.iter().for_each(|&symbol| self.put(Bits::new(lengths[symbol].into(), 3)));
        symbols.iter().for_each(|&(symbol, extra)| self.put(codes[symbol].then(extra)));
    }
}
