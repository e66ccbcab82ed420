//! WebP, which is compressed whole.

use std::io::{self, Write};

use image_webp::{ColorType, EncoderParams, WebPEncoder};
use texloom_lang::Size;

use super::Encoder;
use crate::layout::Layout;

pub struct WebP<W> {
    out: W,
    size: Size,
    color: ColorType,
    quality: Option<u8>,
    pixels: Vec<u8>,
}

impl<W> WebP<W> {
    pub fn new(out: W, size: Size, layout: Layout, quality: Option<u8>) -> Self {
        let color = match layout.channels {
            1 => ColorType::L8,
            3 => ColorType::Rgb8,
            _ => ColorType::Rgba8,
        };
        WebP { out, size, color, quality, pixels: Vec::with_capacity(size.pixels() as usize * layout.channels) }
    }
}

impl<W: Write + Send> Encoder for WebP<W> {
    fn write_rows(&mut self, pixels: &[u8]) -> io::Result<()> {
        self.pixels.extend_from_slice(pixels);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let mut params = EncoderParams::default();
        if let Some(quality) = self.quality {
            (params.use_lossy, params.lossy_quality) = (true, quality);
        }
        let mut file = Vec::new();
        let mut encoder = WebPEncoder::new(&mut file);
        encoder.set_params(params);
        let [width, height] = [self.size.width(), self.size.height()].map(|side| side as u32);
        encoder.encode(&self.pixels, width, height, self.color).map_err(io::Error::other)?;
        self.out.write_all(&file)?;
        self.out.flush()
    }
}
