//! Flipbooks: the frames of an animation in a grid, from the top left and along each row.

use std::io;
use std::str::FromStr;

use texloom_lang::{Size, limits};

use super::Encoder;
use crate::layout::Layout;

/// The grid of a flipbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    columns: u32,
    rows: u32,
}

impl Sheet {
    /// Checks a grid against the limit on frames.
    pub fn new(columns: u32, rows: u32) -> Result<Sheet, String> {
        match columns.checked_mul(rows) {
            Some(1..=limits::FRAMES) => Ok(Sheet { columns, rows }),
            _ => Err(format!("a sheet has from 1 to {} cells", limits::FRAMES)),
        }
    }

    /// How many frames it can hold.
    pub fn cells(self) -> u32 {
        self.columns * self.rows
    }

    /// The size of the whole sheet, for frames of this size.
    pub fn size(self, frame: Size) -> Result<Size, String> {
        Size::new(u64::from(self.columns) * frame.width() as u64, u64::from(self.rows) * frame.height() as u64)
    }

    /// Takes frames, and gives the rows of the sheet to `whole`. Cells that get no frame are zeros.
    pub fn encoder<'a>(self, whole: Box<dyn Encoder + 'a>, frame: Size, layout: Layout) -> Box<dyn Encoder + 'a> {
        let (line_bytes, columns, height) =
            (frame.width() * layout.pixel_bytes(), self.columns as usize, frame.height());
        let shelf = vec![0; line_bytes * columns * height];
        Box::new(Shelves { whole, line_bytes, columns, height, shelf, lines: 0, shelves_left: self.rows })
    }
}

impl FromStr for Sheet {
    type Err = String;

    fn from_str(text: &str) -> Result<Sheet, String> {
        let counts =
            text.split_once(['x', 'X']).and_then(|(columns, rows)| columns.parse().ok().zip(rows.parse().ok()));
        let (columns, rows) = counts.ok_or("a sheet looks like `8x8`: columns, then rows")?;
        Sheet::new(columns, rows)
    }
}

/// Fills one row of cells at a time.
struct Shelves<'a> {
    whole: Box<dyn Encoder + 'a>,
    /// A line is a row of one frame.
    line_bytes: usize,
    columns: usize,
    height: usize,
    shelf: Vec<u8>,
    /// The lines on the shelf.
    lines: usize,
    shelves_left: u32,
}

impl Encoder for Shelves<'_> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        for line in pixels.chunks_exact(self.line_bytes) {
            let (column, row) = (self.lines / self.height, self.lines % self.height);
            self.shelf[(row * self.columns + column) * self.line_bytes..][..self.line_bytes].copy_from_slice(line);
            self.lines = (self.lines + 1) % (self.columns * self.height);
            if self.lines == 0 {
                self.shelves_left -= 1;
                self.whole.write_rows(&self.shelf)?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let blank = vec![0; self.line_bytes];
        while self.shelves_left > 0 {
            self.write_rows(&blank)?;
        }
        self.whole.finish()
    }
}
