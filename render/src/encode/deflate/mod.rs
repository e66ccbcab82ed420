//! Deflate for the filtered rows of a texture, in pieces that can be made in parallel and joined.
//!
//! Most of the time in a general deflater goes on searching for repeats, and most textures have none
//! that pay. So a sample of each piece is tried, and the piece gets the quickest [`Coding`] that suits it.

mod block;
mod huffman;
mod matches;
mod token;

use flate2::{Compress, Compression, FlushCompress};

use block::Contents;

/// A sample of this many bytes shows what suits a piece.
pub const SAMPLE_BYTES: usize = 8 << 10;
/// A sample that shrinks more than this is nearly flat.
const FLAT_RATIO: f32 = 16.0;
/// A search is made if it leaves less than this share of a sample.
const WORTH_A_SEARCH: f32 = 0.99;
/// Deflate with a 32 KiB window, at a fast level.
pub const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// Bytes to deflate. A row may have a few bytes before its pixels.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub bytes: &'a [u8],
    pub row_bytes: usize,
    pub pixel_bytes: usize,
}

/// How to deflate a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coding {
    /// A Huffman code for the bytes and no search, which suits noise.
    Literals,
    /// A quick search for repeats, where a literal takes about this many bits.
    Matches(f32),
    /// zlib's own search, which is quick on what is nearly flat or very small.
    Thorough,
}

impl Coding {
    /// The coding for a piece like `sample`, and about the bytes that the sample takes in it.
    pub fn for_sample(sample: Rows) -> (Coding, f32) {
        let (literals, length) = (Contents::Literals(sample.bytes).estimate(), sample.bytes.len());
        let literal_bits = 8.0 * literals / length as f32;
        let matched = Contents::Tokens(&matches::tokens(sample, literal_bits)).estimate();
        if matched * FLAT_RATIO < length as f32 || length < SAMPLE_BYTES / 2 {
            (Coding::Thorough, matched)
        } else if matched < WORTH_A_SEARCH * literals {
            (Coding::Matches(literal_bits), matched)
        } else {
            (Coding::Literals, literals)
        }
    }

    /// Blocks that end on a byte boundary and are not the last, so that more can follow.
    pub fn deflate(self, rows @ Rows { bytes, .. }: Rows) -> Vec<u8> {
        match self {
            Coding::Literals => Contents::Literals(bytes).write(),
            Coding::Matches(literal_bits) => Contents::Tokens(&matches::tokens(rows, literal_bits)).write(),
            Coding::Thorough => {
                // Deflate stores what it cannot shrink, at five bytes a block.
                let mut deflated = Vec::with_capacity(bytes.len() + bytes.len() / 4 + 64);
                let mut stream = Compress::new(Compression::default(), false);
                stream.compress_vec(bytes, &mut deflated, FlushCompress::Sync).expect("a new stream takes any bytes");
                deflated
            }
        }
    }
}

/// The Adler-32 of a run of bytes, which can be joined to that of the next run.
#[derive(Clone, Copy)]
pub struct Checksum {
    adler: u32,
    bytes: u64,
}

impl Checksum {
    pub fn of(bytes: &[u8]) -> Checksum {
        Checksum { adler: simd_adler32::adler32(&bytes), bytes: bytes.len() as u64 }
    }

    pub fn then(self, next: Checksum) -> Checksum {
        const PRIME: u64 = 65_521;
        let [(sum, sums), (next_sum, next_sums)] =
            [self, next].map(|run| (u64::from(run.adler & 0xffff), u64::from(run.adler >> 16)));
        // Each run's sum starts from 1, and the second should have started from the first's.
        let start = sum + PRIME - 1;
        let adler = ((start + next_sum) % PRIME) | (((sums + next_sums + next.bytes * start) % PRIME) << 16);
        Checksum { adler: adler as u32, bytes: self.bytes + next.bytes }
    }

    /// What ends a zlib stream of these bytes.
    pub fn trailer(self) -> Vec<u8> {
        [&EMPTY_LAST_BLOCK[..], &self.adler.to_be_bytes()].concat()
    }
}

/// A whole zlib stream, in which each piece of `piece_bytes` has a coding of its own.
pub fn zlib(rows @ Rows { bytes, row_bytes, .. }: Rows, piece_bytes: usize) -> Vec<u8> {
    let mut stream = ZLIB_HEADER.to_vec();
    for piece in bytes.chunks(piece_bytes) {
        let margin = piece.len().saturating_sub(SAMPLE_BYTES) / 2 / row_bytes * row_bytes;
        let (coding, _) = Coding::for_sample(Rows { bytes: &piece[margin..piece.len() - margin], ..rows });
        stream.extend(coding.deflate(Rows { bytes: piece, ..rows }));
    }
    stream.extend(Checksum::of(bytes).trailer());
    stream
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    /// Bytes with a geometric spread, so that codes reach their limit, and repeats of every length and distance.
    fn varied(length: usize, seed: u64) -> Vec<u8> {
        let mut state = seed;
        let mut random = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize
        };
        let mut bytes = Vec::new();
        while bytes.len() < length {
            let distance = 1 + random() % (1 << (random() % 17));
            match random() % 4 {
                0 if distance <= bytes.len() && seed > 0 => {
                    (0..random() % (1 << (random() % 11))).for_each(|_| bytes.push(bytes[bytes.len() - distance]));
                }
                1 if seed > 1 => bytes.push(random() as u8),
                _ => bytes.push(random().trailing_zeros() as u8),
            }
        }
        bytes.truncate(length);
        bytes
    }

    #[test]
    fn pieces_in_every_coding_join_into_a_stream_that_zlib_reads() {
        let codings = [Coding::Literals, Coding::Matches(1.0), Coding::Matches(8.0), Coding::Thorough];
        let mut pieces = vec![vec![7], vec![0; 70_000], (0..=255).collect()];
        pieces.extend((0..4).flat_map(|seed| [2, 290, 307, 5000, 200_000].map(|length| varied(length, seed))));
        let (mut stream, mut expected, mut checksum) = (ZLIB_HEADER.to_vec(), Vec::new(), Checksum::of(&[]));
        let mut shapes = [(1, 2), (1, 5000), (2, 601), (3, 4), (3, 6145), (4, 4001), (6, 601)].into_iter().cycle();
        for (piece, coding) in pieces.iter().flat_map(|piece| codings.map(|coding| (piece, coding))) {
            let (pixel_bytes, row_bytes) = shapes.next().unwrap();
            stream.extend(coding.deflate(Rows { bytes: piece, row_bytes, pixel_bytes }));
            expected.extend_from_slice(piece);
            checksum = checksum.then(Checksum::of(piece));
        }
        stream.extend(checksum.trailer());
        let mut inflated = Vec::new();
        flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut inflated).unwrap();
        assert!(inflated == expected);
    }
}
