//! Regroups the rows that an encoder is given into the strips that its format compresses apart.

use rayon::prelude::*;
use texloom_lang::Size;

use crate::layout::Layout;

pub struct Strips {
    strip_bytes: usize,
    /// Of the whole picture, still to come.
    bytes_left: usize,
    /// Less than a strip.
    waiting: Vec<u8>,
}

impl Strips {
    pub fn new(size: Size, layout: Layout, rows: usize) -> Strips {
        let row_bytes = size.width() * layout.pixel_bytes();
        Strips { strip_bytes: rows * row_bytes, bytes_left: size.height() * row_bytes, waiting: Vec::new() }
    }

    /// Compresses, in parallel, each strip that `pixels` completes. The picture's last may be short.
    pub fn map<T: Send>(&mut self, pixels: &[u8], compress: impl Fn(&[u8]) -> T + Send + Sync) -> Vec<T> {
        self.bytes_left -= pixels.len();
        let mut joined = std::mem::take(&mut self.waiting);
        let pixels = if joined.is_empty() {
            pixels
        } else {
            joined.extend_from_slice(pixels);
            &joined
        };
        let spare = if self.bytes_left == 0 { 0 } else { pixels.len() % self.strip_bytes };
        let (whole, spare) = pixels.split_at(pixels.len() - spare);
        self.waiting = spare.to_vec();
        whole.par_chunks(self.strip_bytes).with_max_len(1).map(compress).collect()
    }
}
