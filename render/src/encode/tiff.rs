//! TIFF, in strips that are deflated in parallel. Its directory points at them, so they wait in memory.

use std::io::{self, Cursor, Write};

use texloom_lang::Size;
use tiff::encoder::{Rational, TiffEncoder};
use tiff::tags::{CompressionMethod, ExtraSamples, PhotometricInterpretation, Predictor, SampleFormat, Tag};

use super::Encoder;
use super::deflate::{self, Rows};
use super::strips::Strips;
use crate::layout::{Depth, Layout};

/// Offsets have 32 bits, and deflating can make noise a little larger.
pub const MOST_BYTES: u64 = 3 << 30;
const STRIP_ROWS: usize = 32;

pub struct Tiff<W> {
    out: W,
    size: Size,
    layout: Layout,
    strips: Strips,
    deflated: Vec<Vec<u8>>,
}

impl<W> Tiff<W> {
    pub fn new(out: W, size: Size, layout: Layout) -> Self {
        Tiff { out, size, layout, strips: Strips::new(size, layout, STRIP_ROWS), deflated: Vec::new() }
    }

    fn assemble(&mut self) -> tiff::TiffResult<Vec<u8>> {
        let Layout { depth, channels, .. } = self.layout;
        let mut file = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file)?;
        let mut directory = encoder.image_directory()?;
        let lengths: Vec<u32> = self.deflated.iter().map(|strip| strip.len() as u32).collect();
        let offsets = self.deflated.drain(..).map(|strip| Ok(directory.write_data(&strip[..])? as u32));
        let offsets = offsets.collect::<tiff::TiffResult<Vec<u32>>>()?;
        // What follows must start on a word.
        if lengths.iter().sum::<u32>() % 2 == 1 {
            directory.write_data(0u8)?;
        }
        let (format, predictor) = match depth {
            Depth::F32 => (SampleFormat::IEEEFP, Predictor::None),
            _ => (SampleFormat::Uint, Predictor::Horizontal),
        };
        let meaning =
            if channels == 1 { PhotometricInterpretation::BlackIsZero } else { PhotometricInterpretation::RGB };
        let stored = if channels == 2 { 3 } else { channels };
        directory.write_tag(Tag::ImageWidth, self.size.width() as u32)?;
        directory.write_tag(Tag::ImageLength, self.size.height() as u32)?;
        directory.write_tag(Tag::BitsPerSample, &vec![8 * depth.bytes() as u16; stored][..])?;
        directory.write_tag(Tag::Compression, CompressionMethod::Deflate.to_u16())?;
        directory.write_tag(Tag::PhotometricInterpretation, meaning.to_u16())?;
        directory.write_tag(Tag::StripOffsets, &offsets[..])?;
        directory.write_tag(Tag::SamplesPerPixel, stored as u16)?;
        directory.write_tag(Tag::RowsPerStrip, STRIP_ROWS as u32)?;
        directory.write_tag(Tag::StripByteCounts, &lengths[..])?;
        directory.write_tag(Tag::XResolution, Rational { n: 72, d: 1 })?;
        directory.write_tag(Tag::YResolution, Rational { n: 72, d: 1 })?;
        directory.write_tag(Tag::Predictor, predictor.to_u16())?;
        directory.write_tag(Tag::SampleFormat, &vec![format.to_u16(); stored][..])?;
        if channels == 4 {
            directory.write_tag(Tag::ExtraSamples, ExtraSamples::UnassociatedAlpha.to_u16())?;
        }
        directory.finish()?;
        Ok(file.into_inner())
    }
}

impl<W: Write + Send> Encoder for Tiff<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        let (width, layout) = (self.size.width(), self.layout);
        self.deflated.extend(self.strips.map(pixels, |strip| {
            let bytes = &samples(strip, width, layout);
            let pixel_bytes = bytes.len() / (strip.len() / layout.pixel_bytes());
            deflate::zlib(Rows { bytes, row_bytes: width * pixel_bytes, pixel_bytes }, bytes.len())
        }));
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let file = self.assemble().map_err(io::Error::other)?;
        self.out.write_all(&file)?;
        self.out.flush()
    }
}

/// Integers less the one to their left. Floats are as they are, but that a pair gains a blue of 0.
fn samples(strip: &[u8], width: usize, layout: Layout) -> Vec<u8> {
    let step = layout.pixel_bytes();
    let mut samples = Vec::with_capacity(strip.len());
    for row in strip.chunks_exact(width * step) {
        match layout.depth {
            Depth::F32 if layout.channels == 2 => {
                samples.extend(row.chunks(step).flat_map(|pair| pair.iter().chain(&[0; 4])))
            }
            Depth::F32 => samples.extend(row),
            Depth::U8 => {
                samples.extend(&row[..step]);
                samples.extend(row[step..].iter().zip(row).map(|(sample, left)| sample.wrapping_sub(*left)));
            }
            Depth::U16 => {
                let [own, lefts] =
                    [&row[step..], row].map(|bytes| bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes));
                samples.extend(&row[..step]);
                samples.extend(own.zip(lefts).flat_map(|(sample, left)| sample.wrapping_sub(left).to_le_bytes()));
            }
        }
    }
    samples
}
