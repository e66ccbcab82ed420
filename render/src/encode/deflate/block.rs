//! Writes literals and matches as one deflate block, with Huffman codes made for it (RFC 1951).

use super::huffman::{self, Bits};
use super::matches::Match;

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

/// A block that is not the last and ends on a byte boundary, so that any other can follow it.
pub fn write(bytes: &[u8], matches: &[Match]) -> Vec<u8> {
    let (literal_counts, distance_counts) = count(bytes, matches);
    let literal_lengths = huffman::lengths(&literal_counts, LONGEST_CODE);
    let distance_lengths = huffman::lengths(&distance_counts, LONGEST_CODE);
    let (literals, distances) = (huffman::codes(&literal_lengths), huffman::codes(&distance_lengths));
    let lengths: [Bits; 256] = std::array::from_fn(|excess| {
        let (symbol, extra) = length_symbol(excess);
        literals[symbol].then(extra)
    });

    // A match takes at most 4 bytes beyond its length's code.
    let coded_bits: usize =
        literal_counts.iter().zip(literal_lengths).map(|(&n, bits)| n as usize * usize::from(bits)).sum();
    let mut buffer = vec![0; MOST_HEADER_BYTES + coded_bits / 8 + 4 * matches.len() + 16];
    let mut out = Writer { buffer: &mut buffer, written: 0, pending: Bits::default() };
    out.header(&[&literal_lengths[..], &distance_lengths].concat());
    let mut done = 0;
    for found in matches {
        out.literals(&bytes[done..found.start()], &literals);
        let (symbol, extra) = distance_symbol(found.distance);
        out.put(lengths[usize::from(found.excess)].then(distances[symbol]).then(extra));
        done = found.end();
    }
    out.literals(&bytes[done..], &literals);
    // An empty stored block pads to a byte.
    out.put(literals[END_OF_BLOCK].then(Bits::new(0, 3)));
    out.put(Bits::new(0, (8 - out.pending.count) % 8).then(Bits::new(0xffff_0000, 32)));
    let written = out.written;
    buffer.truncate(written);
    buffer
}

fn count(bytes: &[u8], matches: &[Match]) -> ([u32; LITERAL_SYMBOLS], [u32; DISTANCE_SYMBOLS]) {
    // Neighbours are often equal. With a table each, one count need not wait for the last.
    let mut tables = [[0; LITERAL_SYMBOLS]; 4];
    let (mut lengths, mut distances) = ([0; 256], [0; DISTANCE_SYMBOLS]);
    let mut done = 0;
    for found in matches {
        bytes[done..found.start()].iter().for_each(|&byte| tables[0][usize::from(byte)] += 1);
        lengths[usize::from(found.excess)] += 1;
        distances[distance_symbol(found.distance).0] += 1;
        done = found.end();
    }
    let (fours, rest) = bytes[done..].as_chunks::<4>();
    for four in fours {
        tables.iter_mut().zip(four).for_each(|(table, &byte)| table[usize::from(byte)] += 1);
    }
    rest.iter().for_each(|&byte| tables[0][usize::from(byte)] += 1);
    let mut literals: [u32; LITERAL_SYMBOLS] =
        std::array::from_fn(|symbol| tables.iter().map(|table| table[symbol]).sum());
    literals[END_OF_BLOCK] = 1;
    lengths.iter().enumerate().for_each(|(excess, count)| literals[length_symbol(excess).0] += count);
    (literals, distances)
}

/// Deflate writes a number as a symbol for its size and top `kept` bits, then its other bits.
#[inline(always)]
fn split(number: usize, kept: u32) -> (usize, Bits) {
    let extra = (number | 1 << kept).ilog2() - kept;
    (((extra as usize) << kept) + (number >> extra), Bits::new(number & ((1 << extra) - 1), extra))
}

fn length_symbol(excess: usize) -> (usize, Bits) {
    let (symbol, extra) = if excess == 255 { (28, Bits::default()) } else { split(excess, 2) };
    (END_OF_BLOCK + 1 + symbol, extra)
}

#[inline(always)]
fn distance_symbol(distance: u16) -> (usize, Bits) {
    split(usize::from(distance - 1), 1)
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
    fn literals(&mut self, bytes: &[u8], codes: &[Bits; LITERAL_SYMBOLS]) {
        let (fours, rest) = bytes.as_chunks::<4>();
        for four in fours {
            let [a, b, c, d] = four.map(|byte| codes[usize::from(byte)]);
            self.put(a.then(b).then(c.then(d)));
        }
        rest.iter().for_each(|&byte| self.put(codes[usize::from(byte)]));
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
