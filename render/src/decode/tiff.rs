//! TIFF, with what the `image` crate leaves out: grey floats, grey with alpha, and premultiplied alpha.

use std::io::{BufRead, Seek};

use image::ImageFormat;
use texloom_lang::{Bitmap, Samples};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::{Stored, damaged};

/// The value of `ExtraSamples` for alpha that the colours have been multiplied by.
const ASSOCIATED_ALPHA: u16 = 1;

pub fn read(mut file: impl BufRead + Seek) -> Result<Bitmap, String> {
    let explain = |error: TiffError| match error {
        TiffError::UnsupportedError(cause) => format!("it is a kind of TIFF file that texloom cannot read ({cause})"),
        other => damaged(other),
    };
    let mut limits = Limits::default();
    limits.decoding_buffer_size = usize::try_from(super::MOST_BYTES).unwrap_or(usize::MAX);
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let mut decoder = Decoder::new(&mut file).map_err(explain)?.with_limits(limits);
    let size = <[u32; 2]>::from(decoder.dimensions().map_err(explain)?).map(|side| side as usize);
    let kind = decoder.colortype().map_err(explain)?;
    super::check_size(size, usize::from(kind.num_samples()) * usize::from(kind.bit_depth().div_ceil(8)))?;
    let extra = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).map_err(explain)?;
    let mut stored = match kind {
        ColorType::Gray(16..) | ColorType::GrayA(8..) | ColorType::Multiband { bit_depth: 8.., num_samples: 2 } => {
            let samples = match decoder.read_image().map_err(explain)? {
                DecodingResult::U8(samples) => Samples::U8(samples),
                DecodingResult::U16(samples) => Samples::U16(samples),
                DecodingResult::F16(samples) => Samples::F32(samples.into_iter().map(f32::from).collect()),
                DecodingResult::F32(samples) => Samples::F32(samples),
                DecodingResult::F64(samples) => Samples::F32(samples.into_iter().map(|sample| sample as f32).collect()),
                _ => return Err("its samples are signed or 32-bit integers; save it with floats or 16 bits".into()),
            };
            let orientation = decoder.find_tag_unsigned(Tag::Orientation).ok().flatten().unwrap_or(1);
            Stored { size, samples, orientation }
        }
        _ => {
            file.rewind().map_err(damaged)?;
            super::common(file, ImageFormat::Tiff)?
        }
    };
    let channels = stored.channels();
    match &mut stored.samples {
        _ if extra != Some(vec![ASSOCIATED_ALPHA]) || channels % 2 == 1 => {}
        Samples::U8(samples) => straighten(samples, channels, u8::MAX),
        Samples::U16(samples) => straighten(samples, channels, u16::MAX),
        Samples::F32(_) => return Ok(stored.upright()?.premultiplied()),
    }
    stored.upright()
}

fn straighten<T: Copy + Into<u32> + TryFrom<u32>>(samples: &mut [T], channels: usize, full: T) {
    for pixel in samples.chunks_exact_mut(channels) {
        let alpha = pixel[channels - 1].into().max(1);
        for sample in &mut pixel[..channels - 1] {
            *sample = T::try_from(((*sample).into() * full.into() + alpha / 2) / alpha).unwrap_or(full);
        }
    }
}
