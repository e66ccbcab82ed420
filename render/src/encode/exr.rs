//! OpenEXR, in ZIP blocks that are deflated in parallel. A table of them comes first, so they wait in memory.

use std::io::{self, Cursor, Write};

use exr::block::chunk::{Chunk, CompressedBlock, CompressedScanLineBlock};
use exr::block::writer::ChunksWriter;
use exr::meta::BlockDescription;
use exr::meta::attribute::{ChannelDescription, LineOrder, SampleType};
use exr::meta::header::Header;
use exr::prelude::{Compression, f16};
use texloom_lang::Size;

use super::Encoder;
use super::deflate::{self, Rows};
use super::strips::Strips;
use crate::layout::Layout;

/// Fixed by the format.
const BLOCK_ROWS: usize = 16;
const ALPHA: usize = 3;

pub struct Exr<W> {
    out: W,
    size: Size,
    layout: Layout,
    is_half: bool,
    strips: Strips,
    blocks: Vec<Vec<u8>>,
}

/// The file's channels, which are in alphabetical order, and the place of each in a pixel. A pair has a blue of 0.
fn channels(layout: Layout) -> &'static [(&'static str, usize)] {
    match layout.channels {
        1 => &[("Y", 0)],
        4 => &[("A", ALPHA), ("B", 2), ("G", 1), ("R", 0)],
        _ => &[("B", 2), ("G", 1), ("R", 0)],
    }
}

impl<W> Exr<W> {
    pub fn new(out: W, size: Size, layout: Layout, is_half: bool) -> Self {
        Exr { out, size, layout, is_half, strips: Strips::new(size, layout, BLOCK_ROWS), blocks: Vec::new() }
    }

    fn assemble(&mut self) -> exr::error::Result<Vec<u8>> {
        let sample = if self.is_half { SampleType::F16 } else { SampleType::F32 };
        let channels = channels(self.layout).iter().map(|channel| ChannelDescription::named(channel.0, sample));
        let mut header = Header::new("texture".into(), (self.size.width(), self.size.height()), channels.collect())
            .with_encoding(Compression::ZIP16, BlockDescription::ScanLines, LineOrder::Increasing);
        // Some readers put a layer's name before those of its channels.
        header.own_attributes.layer_name = None;
        let mut file = Cursor::new(Vec::new());
        exr::block::write(&mut file, [header].into_iter().collect(), true, |_, writer| {
            self.blocks.drain(..).enumerate().try_for_each(|(index, compressed_pixels_le)| {
                let block = CompressedScanLineBlock { y_coordinate: (index * BLOCK_ROWS) as i32, compressed_pixels_le };
                writer.write_chunk(index, Chunk { layer_index: 0, compressed_block: CompressedBlock::ScanLine(block) })
            })
        })?;
        Ok(file.into_inner())
    }
}

impl<W: Write + Send> Encoder for Exr<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        let (width, layout, is_half) = (self.size.width(), self.layout, self.is_half);
        let blocks = self
            .strips
            .map(pixels, |strip| lines(strip, width, layout, is_half).map(|lines| zip(lines, width, is_half)));
        blocks.into_iter().try_for_each(|block| block.map(|block| self.blocks.push(block)))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let file = self.assemble().map_err(io::Error::other)?;
        self.out.write_all(&file)?;
        self.out.flush()
    }
}

/// Each row as one channel after another, with colours premultiplied.
fn lines(strip: &[u8], width: usize, layout: Layout, is_half: bool) -> io::Result<Vec<u8>> {
    let mut samples = Vec::with_capacity(strip.len() / 4);
    for row in strip.as_chunks::<4>().0.chunks_exact(width * layout.channels) {
        for &(_, place) in channels(layout) {
            samples.extend(row.chunks_exact(layout.channels).map(|pixel| {
                let sample = |place: usize, absent| pixel.get(place).copied().map_or(absent, f32::from_le_bytes);
                sample(place, 0.0) * if layout.is_color && place != ALPHA { sample(ALPHA, 1.0) } else { 1.0 }
            }));
        }
    }
    if !is_half {
        return Ok(samples.into_iter().flat_map(f32::to_le_bytes).collect());
    }
    if let Some(large) = samples.iter().find(|sample| sample.is_finite() && sample.abs() > f16::MAX.to_f32()) {
        return Err(io::Error::other(format!(
            "a 16-bit float holds at most {}, and the picture has {large}",
            f16::MAX
        )));
    }
    Ok(samples.into_iter().flat_map(|sample| f16::from_f32(sample).to_le_bytes()).collect())
}

/// The even bytes and then the odd ones, each less the one before it, deflated unless that is no smaller.
fn zip(lines: Vec<u8>, width: usize, is_half: bool) -> Vec<u8> {
    let pairs = lines.as_chunks::<2>().0;
    let mut parted = Vec::with_capacity(lines.len());
    parted.extend(pairs.iter().map(|pair| pair[0]));
    parted.extend(pairs.iter().map(|pair| pair[1]));
    let mut differences = vec![parted[0]];
    differences
        .extend(parted[1..].iter().zip(&parted).map(|(byte, before)| byte.wrapping_sub(*before).wrapping_add(128)));
    let pixel_bytes = if is_half { 1 } else { 2 };
    let deflated =
        deflate::zlib(Rows { bytes: &differences, row_bytes: width * pixel_bytes, pixel_bytes }, pairs.len());
    if deflated.len() < lines.len() { deflated } else { lines }
}
