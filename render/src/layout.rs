//! How pixels lie in memory.
//!
//! Engines store only 32-bit words. Quantising and packing are nodes of the graph, so they are
//! written once, run on the device, and are staged like anything else.

use texloom_lang::Type;
use texloom_lang::graph::{Graph, Id, Op};

/// The type of one sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// 0..1 as 0..255.
    U8,
    /// 0..1 as 0..65535.
    U16,
    /// Unclamped.
    F32,
}

impl Depth {
    /// The bytes in one sample.
    pub fn bytes(self) -> usize {
        match self {
            Depth::U8 => 1,
            Depth::U16 => 2,
            Depth::F32 => 4,
        }
    }
}

/// Which channels a pixel holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// Those of an image file. In integers a `vec2` gains a blue of 0, and an opaque colour has no alpha.
    Fewest,
    /// One for each component of the output's type.
    Declared,
    /// Always four. One number is a grey; otherwise a missing blue is 0 and a missing alpha 1.
    Rgba,
}

impl Channels {
    /// The samples of a pixel, from the components of an output.
    pub(crate) fn arrange(self, graph: &mut Graph, components: Vec<Id>, ty: Type, depth: Depth) -> Vec<Id> {
        let [zero, one] = [0.0, 1.0].map(|number| graph.float(number));
        let is_file = self == Channels::Fewest && depth != Depth::F32;
        match components[..] {
            [x, y] if is_file => vec![x, y, zero],
            [r, g, b, alpha] if is_file && ty == Type::Color && alpha == one => vec![r, g, b],
            [grey] if self == Channels::Rgba => vec![grey, grey, grey, one],
            [x, y] if self == Channels::Rgba => vec![x, y, zero, one],
            [x, y, z] if self == Channels::Rgba => vec![x, y, z, one],
            _ => components,
        }
    }
}

/// Interleaved little-endian samples, with the top row first and no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The type of each sample.
    pub depth: Depth,
    /// Samples in a pixel, from 1 to 4.
    pub channels: usize,
    /// Whether these are colours, sRGB-encoded unless they are floats, rather than data.
    pub is_color: bool,
}

impl Layout {
    /// One plane of an intermediate image.
    pub(crate) const PLANE: Layout = Layout { depth: Depth::F32, channels: 1, is_color: false };

    /// The bytes in one pixel.
    pub fn pixel_bytes(self) -> usize {
        self.depth.bytes() * self.channels
    }

    pub(crate) fn words(self) -> usize {
        self.pixel_bytes().div_ceil(4)
    }

    /// The words that hold these float channels, which are rounded after adding `dither` to their levels.
    pub(crate) fn pack(self, graph: &mut Graph, channels: &[Id], dither: Id) -> Vec<Id> {
        if self.depth == Depth::F32 {
            return channels.to_vec();
        }
        let bits = 8 * self.depth.bytes() as u32;
        let [zero, half, one, top] = [0.0, 0.5, 1.0, ((1 << bits) - 1) as f32].map(|number| graph.float(number));
        let half = graph.op(Op::Add, &[half, dither]);
        let word = |samples: &[Id]| {
            let empty = graph.uint(0);
            (0..).zip(samples).fold(empty, |word, (index, &sample)| {
                let steps = [(Op::Max, zero), (Op::Min, one), (Op::Mul, top), (Op::Add, half)];
                let level = steps.iter().fold(sample, |value, &(op, operand)| graph.op(op, &[value, operand]));
                let (level, shift) = (graph.op(Op::ToInt, &[level]), graph.uint(index * bits));
                let placed = graph.op(Op::ShiftLeft, &[level, shift]);
                graph.op(Op::BitOr, &[word, placed])
            })
        };
        channels.chunks(4 / self.depth.bytes()).map(word).collect()
    }

    /// Fills `pixels` from planes of words, each `plane_stride` after the last.
    #[cfg(feature = "gpu")]
    pub(crate) fn unpack(self, words: &[u32], plane_stride: usize, pixels: &mut [u8]) {
        match self.pixel_bytes() {
            1 => interleave::<1>(words, plane_stride, pixels),
            2 => interleave::<2>(words, plane_stride, pixels),
            3 => interleave::<3>(words, plane_stride, pixels),
            4 => interleave::<4>(words, plane_stride, pixels),
            6 => interleave::<6>(words, plane_stride, pixels),
            8 => interleave::<8>(words, plane_stride, pixels),
            12 => interleave::<12>(words, plane_stride, pixels),
            _ => interleave::<16>(words, plane_stride, pixels),
        }
    }
}

#[cfg(feature = "gpu")]
fn interleave<const BYTES: usize>(words: &[u32], plane_stride: usize, pixels: &mut [u8]) {
    let pixels = pixels.as_chunks_mut::<BYTES>().0;
    for plane in 0..BYTES.div_ceil(4) {
        let length = (BYTES - 4 * plane).min(4);
        for (pixel, word) in pixels.iter_mut().zip(&words[plane * plane_stride..]) {
            pixel[4 * plane..][..length].copy_from_slice(&word.to_le_bytes()[..length]);
        }
    }
}
