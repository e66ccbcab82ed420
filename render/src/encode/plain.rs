//! The formats that are a header and then the samples: `.npy`, TGA and raw heightmaps.

use std::io::{self, Write};

use texloom_lang::Size;

use super::Encoder;
use crate::layout::Layout;

const NPY_MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The samples must start at a multiple of 64 bytes, and every shape within the limits fits in this.
const NPY_HEADER_BYTES: usize = 128;
const TGA_TOP_ROW_FIRST: u8 = 0x20;

pub struct Plain<W> {
    out: W,
    /// The bytes in a pixel, if blue comes before red.
    blue_first: Option<usize>,
}

pub fn raw<W>(out: W) -> Plain<W> {
    Plain { out, blue_first: None }
}

pub fn npy<W: Write>(mut out: W, size: Size, layout: Layout) -> io::Result<Plain<W>> {
    let shape = format!("({}, {}, {})", size.height(), size.width(), layout.channels);
    let text = format!("{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}, }}");
    let length = NPY_HEADER_BYTES - NPY_MAGIC.len() - 2;
    let text = format!("{text:0$}\n", length - 1);
    out.write_all(&[NPY_MAGIC, &(length as u16).to_le_bytes(), text.as_bytes()].concat())?;
    Ok(raw(out))
}

pub fn tga<W: Write>(mut out: W, size: Size, layout: Layout) -> io::Result<Plain<W>> {
    let is_grey = layout.channels == 1;
    // No id, no palette, uncompressed grey or colour, and an origin of 0.
    out.write_all(&[0, 0, if is_grey { 3 } else { 2 }, 0, 0, 0, 0, 0, 0, 0, 0, 0])?;
    out.write_all([size.width(), size.height()].map(|side| (side as u16).to_le_bytes()).as_flattened())?;
    let alpha_bits = if layout.channels == 4 { 8 } else { 0 };
    out.write_all(&[8 * layout.channels as u8, TGA_TOP_ROW_FIRST | alpha_bits])?;
    Ok(Plain { out, blue_first: (!is_grey).then_some(layout.channels) })
}

impl<W: Write + Send> Encoder for Plain<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        let Some(pixel_bytes) = self.blue_first else { return self.out.write_all(pixels) };
        let mut swapped = pixels.to_vec();
        swapped.chunks_exact_mut(pixel_bytes).for_each(|pixel| pixel.swap(0, 2));
        self.out.write_all(&swapped)
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.out.flush()
    }
}
