//! Reads image files, for `image`. Samples keep the precision of the file.

mod exr;
mod jpeg;
mod tiff;

use std::io::{BufRead, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use texloom_lang::{Bitmap, Samples, limits};

use crate::host::has_memory;

/// What a decoder may allocate: the largest image as four floats a pixel.
const MOST_BYTES: u64 = limits::TEXTURE_PIXELS * 16;

/// Pixels as a file stores them, and the EXIF orientation that says how they are shown.
struct Stored {
    size: [usize; 2],
    samples: Samples,
    orientation: u8,
}

/// Decodes a file, or says what is wrong with it. Its contents tell the format, or else the extension of `path`.
pub fn bitmap(file: impl BufRead + Seek, path: &Path) -> Result<Bitmap, String> {
    let reader = ImageReader::new(file).with_guessed_format().map_err(|error| error.to_string())?;
    // TGA has no signature.
    let format = reader.format().or(ImageFormat::from_path(path).ok().filter(|format| *format == ImageFormat::Tga));
    let mut file = reader.into_inner();
    match format {
        Some(ImageFormat::OpenExr) => exr::read(file),
        Some(ImageFormat::Tiff) => tiff::read(file),
        Some(ImageFormat::Jpeg) => {
            let stored = common(&mut file, ImageFormat::Jpeg)?;
            jpeg::check_end(file).map_err(damaged)?;
            stored.upright()
        }
        Some(format @ (ImageFormat::Png | ImageFormat::WebP | ImageFormat::Tga)) => common(file, format)?.upright(),
        _ => Err("it is not a PNG, JPEG, WebP, TIFF, TGA or EXR file".into()),
    }
}

fn damaged(cause: impl ToString) -> String {
    format!("it is damaged or cut short ({})", cause.to_string().trim())
}

/// Refuses an image at its header. Turning or converting it takes a copy.
fn check_size([width, height]: [usize; 2], pixel_bytes: usize) -> Result<(), String> {
    Bitmap::check_size(width, height)?;
    let fits = has_memory(2 * (width * height) as u64 * pixel_bytes as u64);
    fits.then_some(()).ok_or_else(|| format!("it is {width}x{height}, and there is not enough memory for that"))
}

/// The kinds of file that the `image` crate reads.
fn common(file: impl BufRead + Seek, format: ImageFormat) -> Result<Stored, String> {
    let explain = |error: ImageError| match error {
        ImageError::Unsupported(cause) => format!("it is a kind of file that texloom cannot read ({cause})"),
        ImageError::Limits(_) => format!("it is too large: an image has at most {} pixels", limits::TEXTURE_PIXELS),
        ImageError::Decoding(cause) => std::error::Error::source(&cause).map_or_else(|| damaged(&cause), damaged),
        other => damaged(other),
    };
    let (mut reader, mut limits) = (ImageReader::with_format(file, format), Limits::no_limits());
    limits.max_alloc = Some(MOST_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let size = <[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize);
    check_size(size, decoder.color_type().bytes_per_pixel().into())?;
    let orientation = decoder.orientation().map_or(1, |orientation| orientation.to_exif());
    use DynamicImage::*;
    let samples = match DynamicImage::from_decoder(decoder).map_err(explain)? {
        ImageLuma16(image) => Samples::U16(image.into_raw()),
        ImageLumaA16(image) => Samples::U16(image.into_raw()),
        ImageRgb16(image) => Samples::U16(image.into_raw()),
        ImageRgba16(image) => Samples::U16(image.into_raw()),
        ImageRgb32F(image) => Samples::F32(image.into_raw()),
        ImageRgba32F(image) => Samples::F32(image.into_raw()),
        bytes => Samples::U8(bytes.into_bytes()),
    };
    Ok(Stored { size, samples, orientation })
}

impl Stored {
    fn channels(&self) -> usize {
        self.samples.count() / (self.size[0] * self.size[1])
    }

    fn upright(self) -> Result<Bitmap, String> {
        let samples = match &self.samples {
            _ if !(2..=8).contains(&self.orientation) => None,
            Samples::U8(samples) => Some(Samples::U8(self.turned(samples))),
            Samples::U16(samples) => Some(Samples::U16(self.turned(samples))),
            Samples::F32(samples) => Some(Samples::F32(self.turned(samples))),
        };
        let [width, height] = self.shown_size();
        Bitmap::new(width, height, self.channels(), samples.unwrap_or(self.samples))
    }

    /// In orientations 5 to 8 the stored rows are shown as columns.
    fn is_on_its_side(&self) -> bool {
        (5..=8).contains(&self.orientation)
    }

    fn shown_size(&self) -> [usize; 2] {
        if self.is_on_its_side() { [self.size[1], self.size[0]] } else { self.size }
    }

    fn turned<T: Copy>(&self, samples: &[T]) -> Vec<T> {
        let ([width, height], [columns, rows], channels) = (self.size, self.shown_size(), self.channels());
        let mut turned = Vec::with_capacity(samples.len());
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let (x, y) = if self.is_on_its_side() { (row, column) } else { (column, row) };
            let x = if matches!(self.orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
            let y = if matches!(self.orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
            turned.extend_from_slice(&samples[(y * width + x) * channels..][..channels]);
        }
        turned
    }
}
