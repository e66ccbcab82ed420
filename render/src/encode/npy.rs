//! NumPy's `.npy`, version 1.0: a short text header, then the samples as they are.

use std::io::{self, Write};

use texloom_lang::Size;

use super::Encoder;
use crate::layout::Layout;

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The samples must start at a multiple of 64 bytes, and every shape within the limits fits in this.
const HEADER_BYTES: usize = 128;

pub struct Npy<W>(W);

impl<W: Write> Npy<W> {
    pub fn new(mut out: W, size: Size, layout: Layout) -> io::Result<Self> {
        let shape = format!("({}, {}, {})", size.height(), size.width(), layout.channels);
        let text = format!("{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}, }}");
        let length = HEADER_BYTES - MAGIC.len() - 2;
        out.write_all(
            &[MAGIC, &(length as u16).to_le_bytes(), format!("{text:0$}\n", length - 1).as_bytes()].concat(),
        )?;
        Ok(Npy(out))
    }
}

impl<W: Write> Encoder for Npy<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        self.0.write_all(pixels)
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.0.flush()
    }
}
