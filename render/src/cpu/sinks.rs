//! Collects what the tiles of a block give, and writes it out as rows of pixels.

use fearless_simd::prelude::*;

use super::ROWS;
use super::vector::{Lanes, Vector};
use crate::layout::Layout;
use crate::watch::Extremes;

/// The columns in one thread's share of work.
pub const BLOCK_WIDTH: usize = 256;
/// Longer than a block's row, so that a tile's rows do not all fall in the same cache sets.
const STRIDE: usize = BLOCK_WIDTH + 16;
const PLANE: usize = STRIDE * ROWS;
pub const CACHE_LINE: usize = 64;

/// Where a pass's words and watched values go.
pub struct Sinks<S: Simd> {
    simd: S,
    planes: Planes,
    /// Those of the block before, while they are being written past the cache.
    held: Planes,
    /// The tile's first column, within its block.
    pub column: usize,
    /// For each watched value, its greatest bits as signed and as unsigned integers.
    greatest: Vec<(S::i32s, S::u32s)>,
    /// One row of a block, as pixels, and room for a vector to spill over.
    pixels: Vec<u8>,
}

/// A plane for each word, from `first` on, so that rows start on cache lines.
#[derive(Default)]
struct Planes {
    words: Vec<u32>,
    first: usize,
}

impl Planes {
    fn new(length: usize) -> Planes {
        let words = vec![0u32; length];
        Planes { first: words.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE), words }
    }
}

impl<S: Simd> Sinks<S> {
    pub fn new(simd: S, words: usize, watched: usize) -> Self {
        Sinks {
            simd,
            planes: Planes::new(words * PLANE + CACHE_LINE),
            held: Planes::default(),
            column: 0,
            greatest: vec![(S::i32s::splat(simd, 0), S::u32s::splat(simd, 0)); watched],
            pixels: vec![0; 16 * BLOCK_WIDTH + CACHE_LINE],
        }
    }

    #[inline(always)]
    pub fn emit<V: Vector<Simd = S>>(&mut self, word: usize, row: usize, value: V) {
        let start = self.planes.first + word * PLANE + row * STRIDE + self.column;
        let rows = &mut self.planes.words[start..][..(V::ROWS - 1) * STRIDE + Lanes::<S>::COUNT];
        value.write(
            0,
            #[inline(always)]
            |row, lanes| lanes.uints().store_slice(&mut rows[row * STRIDE..][..Lanes::<S>::COUNT]),
        );
    }

    #[inline(always)]
    pub fn watch<V: Vector<Simd = S>>(&mut self, index: usize, value: V) {
        let (mut signed, mut unsigned) = (S::i32s::splat(self.simd, 0), S::u32s::splat(self.simd, 0));
        value.write(
            0,
            #[inline(always)]
            |_, lanes| (signed, unsigned) = (signed.max(lanes.ints()), unsigned.max(lanes.uints())),
        );
        let greatest = &mut self.greatest[index];
        *greatest = (greatest.0.max(signed), greatest.1.max(unsigned));
    }

    /// Signed, the greatest bits are the largest positive float's; unsigned, the largest negative one's.
    pub fn extremes(&self) -> Vec<Extremes> {
        let extremes = |(signed, unsigned): &(S::i32s, S::u32s)| Extremes {
            above: signed.reduce_max().cast_unsigned(),
            below: unsigned.reduce_max().saturating_sub(1 << 31),
        };
        self.greatest.iter().map(extremes).collect()
    }

    /// Sets the finished block aside, and makes room for the next.
    pub fn hold(&mut self) {
        if self.held.words.is_empty() {
            self.held = Planes::new(self.planes.words.len());
        }
        std::mem::swap(&mut self.planes, &mut self.held);
    }

    /// Writes the block's part of some rows of one target, from the row `top` and the word `word` on.
    /// What goes past the cache is the held block.
    pub fn write(&mut self, layout: Layout, [word, top]: [usize; 2], parts: &mut [&mut [u8]], past_cache: bool) {
        let planes = if past_cache { &self.held } else { &self.planes };
        let kept = layout.pixel_bytes();
        self.simd.vectorize(
            #[inline(always)]
            || {
                let picks = S::u8s::from_slice(self.simd, &PICKS[kept][..S::u8s::LEN]);
                for (row, part) in (top..).zip(parts) {
                    let words = &planes.words[planes.first + word * PLANE + row * STRIDE..];
                    let pixels = if kept == 4 {
                        bytemuck::cast_slice(words)
                    } else {
                        let step = S::u8s::LEN / padded(kept) * kept;
                        interleave::<S>(words, layout.words(), picks, step, &mut self.pixels, part.len());
                        &self.pixels[..]
                    };
                    let streamed = if past_cache { stream(self.simd, pixels, part) } else { 0 };
                    if streamed < part.len() {
                        let rest = streamed..part.len();
                        part[rest.clone()].copy_from_slice(&pixels[rest]);
                    }
                }
            },
        );
    }
}

/// Stores past the cache are not ordered with any others until a fence, and nothing reads the targets before this one.
#[cfg(target_arch = "x86_64")]
impl<S: Simd> Drop for Sinks<S> {
    #[allow(unsafe_code, reason = "every x86-64 has SSE")]
    fn drop(&mut self) {
        unsafe { std::arch::x86_64::_mm_sfence() };
    }
}

/// The bytes that a pixel takes once its words are interleaved.
const fn padded(kept: usize) -> usize {
    4 * kept.div_ceil(4).next_power_of_two()
}

/// For each size of pixel, the shuffle that drops the padding. A shorter vector takes the start of it, and only spills
/// what it cannot reach.
const PICKS: [[u8; CACHE_LINE]; 17] = {
    let (mut picks, mut index) = ([[0; CACHE_LINE]; 17], CACHE_LINE);
    while index < 17 * CACHE_LINE {
        let (kept, byte) = (index / CACHE_LINE, index % CACHE_LINE);
        picks[kept][byte] = ((byte / kept * padded(kept) + byte % kept) % CACHE_LINE) as u8;
        index += 1;
    }
    picks
};

/// Fills at least `length` bytes of `pixels` from `count` planes. Each vector gives `step` bytes.
#[inline(always)]
fn interleave<S: Simd>(words: &[u32], count: usize, picks: S::u8s, step: usize, pixels: &mut [u8], length: usize) {
    let (mut column, mut written) = (0, 0);
    while written < length {
        macro_rules! plane {
            ($index:expr) => {
                S::u32s::from_slice(picks.token(), &words[$index * PLANE + column..][..S::u32s::LEN])
            };
        }
        macro_rules! put {
            ($($vector:expr),+) => {{$(
                $vector.bitcast::<S::u8s>().swizzle_dyn(picks).store_slice(&mut pixels[written..][..S::u8s::LEN]);
                written += step;
            )+}};
        }
        if count == 1 {
            put!(plane!(0));
        } else if count == 2 {
            let (low, high) = plane!(0).interleave(plane!(1));
            put!(low, high);
        } else {
            let (even, odd) = (plane!(0).interleave(plane!(2)), plane!(1).interleave(plane!(count - 1)));
            let (low, high) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
            put!(low.0, low.1, high.0, high.1);
        }
        column += S::u32s::LEN;
    }
}

/// Copies whole cache lines past the cache, if it can, and returns how many bytes those are.
/// An ordinary store first reads its line from memory.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
#[allow(unsafe_code, reason = "the level proves the instructions, `to` is aligned, and `drop` fences the stores")]
fn stream<S: Simd>(simd: S, from: &[u8], to: &mut [u8]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if to.as_ptr().addr().is_multiple_of(CACHE_LINE) {
        use std::arch::x86_64::{__m256i, __m512i, _mm256_stream_si256, _mm512_stream_si512};
        let from = &from[..to.len() / CACHE_LINE * CACHE_LINE];
        if simd.level().as_avx512().is_some() {
            for (from, to) in from.as_chunks::<64>().0.iter().zip(to.as_chunks_mut::<64>().0) {
                unsafe {
                    _mm512_stream_si512(to.as_mut_ptr().cast(), from.as_ptr().cast::<__m512i>().read_unaligned())
                };
            }
            return from.len();
        }
        if simd.level().as_avx2().is_some() {
            for (from, to) in from.as_chunks::<32>().0.iter().zip(to.as_chunks_mut::<32>().0) {
                unsafe {
                    _mm256_stream_si256(to.as_mut_ptr().cast(), from.as_ptr().cast::<__m256i>().read_unaligned())
                };
            }
            return from.len();
        }
    }
    0
}
