//! Stores pixels as a GPU wants them: in compressed blocks, or with one channel or four.

use std::str::FromStr;

use block_compression::decode::decode_block_bc7;
use block_compression::encode::compress_rgba8;
use block_compression::{BC7Settings, CompressionVariant};

use crate::layout::Layout;

/// The pixels along a block.
pub const SIDE: usize = 4;
/// The squared error of a block whose red, green and blue are all off by two levels.
const GOOD_BLOCK_ERROR: u32 = 16 * 3 * 4;

/// How a DDS or KTX2 file stores its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    /// Opaque RGB, in half a byte a pixel.
    Bc1,
    /// One channel, in half a byte a pixel.
    Bc4,
    /// Two channels, in a byte a pixel.
    Bc5,
    /// RGBA, in a byte a pixel.
    Bc7,
    /// The samples as they are.
    None,
}

impl Compression {
    /// The name of each.
    pub const NAMES: [&str; 5] = ["bc1", "bc4", "bc5", "bc7", "none"];

    pub(super) fn store(self, pixels: &[u8], width: usize, layout: Layout) -> Vec<u8> {
        let variant = match self {
            Compression::Bc1 => CompressionVariant::BC1,
            Compression::Bc4 => CompressionVariant::BC4,
            Compression::Bc5 => CompressionVariant::BC5,
            Compression::Bc7 if layout.channels == 4 => CompressionVariant::BC7(BC7Settings::alpha_ultrafast()),
            Compression::Bc7 => CompressionVariant::BC7(BC7Settings::opaque_ultra_fast()),
            Compression::None if layout.channels == 3 => {
                let opaque = &[u8::MAX; 2][..layout.depth.bytes()];
                return pixels
                    .chunks_exact(layout.pixel_bytes())
                    .flat_map(|pixel| pixel.iter().chain(opaque))
                    .copied()
                    .collect();
            }
            Compression::None => return pixels.to_vec(),
        };
        let padded = whole_blocks(pixels, width, layout.channels);
        let across = width.next_multiple_of(SIDE);
        let mut blocks = compress(variant, &padded, across);
        if self == Compression::Bc7 {
            improve_bc7(blocks.as_chunks_mut().0, &padded, across, layout.channels == 4);
        }
        blocks
    }
}

fn compress(variant: CompressionVariant, pixels: &[[u8; 4]], width: usize) -> Vec<u8> {
    let [width, height] = [width, pixels.len() / width].map(|side| side as u32);
    let mut blocks = vec![0; variant.blocks_byte_size(width, height)];
    compress_rgba8(variant, pixels.as_flattened(), &mut blocks, width, height, 4 * width);
    blocks
}

/// Trying BC7's partitions takes twenty times as long, so only the blocks that came out badly without them get it.
fn improve_bc7(blocks: &mut [[u8; 16]], pixels: &[[u8; 4]], width: usize, has_alpha: bool) {
    let thorough = if has_alpha { BC7Settings::alpha_very_fast() } else { BC7Settings::opaque_very_fast() };
    for (index, block) in blocks.iter_mut().enumerate() {
        let corner = index * SIDE / width * SIDE * width + index * SIDE % width;
        let wanted: [[u8; 4]; SIDE * SIDE] = std::array::from_fn(|at| pixels[corner + at / SIDE * width + at % SIDE]);
        let mut decoded = [0; 4 * SIDE * SIDE];
        decode_block_bc7(block, &mut decoded, 4 * SIDE);
        let error: u32 = wanted.as_flattened().iter().zip(decoded).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum();
        if error > GOOD_BLOCK_ERROR {
            block.copy_from_slice(&compress(CompressionVariant::BC7(thorough), &wanted, SIDE));
        }
    }
}

/// RGBA, with the last column and row repeated to fill the blocks that they are in.
fn whole_blocks(pixels: &[u8], width: usize, channels: usize) -> Vec<[u8; 4]> {
    let (across, height) = (width.next_multiple_of(SIDE), pixels.len() / channels / width);
    let mut padded = Vec::with_capacity(across * height.next_multiple_of(SIDE));
    for row in pixels.chunks_exact(width * channels) {
        padded.extend(row.chunks_exact(channels).map(|pixel| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            _ => [pixel[0], pixel[0], pixel[0], u8::MAX],
        }));
        padded.resize(padded.len() + across - width, padded[padded.len() - 1]);
    }
    (height..height.next_multiple_of(SIDE)).for_each(|_| padded.extend_from_within(padded.len() - across..));
    padded
}

impl FromStr for Compression {
    type Err = String;

    fn from_str(name: &str) -> Result<Compression, String> {
        use Compression::*;
        let mut named = Compression::NAMES.into_iter().zip([Bc1, Bc4, Bc5, Bc7, None]);
        let found = named.find(|(known, _)| name.eq_ignore_ascii_case(known));
        found.map(|found| found.1).ok_or_else(|| format!("must be one of {}", Compression::NAMES.join(", ")))
    }
}
