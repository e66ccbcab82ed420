//! A format with its options: what to render for it, what it cannot hold, and its encoder.

use std::io::{self, BufWriter, Write};

use texloom_lang::{Output, Program, Size, Tile, Type};

use super::{Animation, Compression, Encoder, Format, exr, gif, jpeg, plain, png, texture, tiff, webp};
use crate::host::has_memory;
use crate::layout::{Depth, Layout};

const BUFFER_BYTES: usize = 64 << 10;

/// What the channels of a picture mean, where that changes how it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A colour, or numbers.
    Plain,
    /// A `vec2`, whose blue is padding.
    Pair,
    /// Unit vectors, encoded in 0..1.
    Normal,
}

/// How a picture is stored.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    /// The file format.
    pub format: Format,
    /// Bits a sample, one of [`Format::bits`].
    pub bits: u8,
    /// From 1 to 100, for JPEG and WebP. Without one, JPEG takes 92 and WebP is lossless.
    pub quality: Option<u8>,
    /// For DDS and KTX2. Without one, the channels and the content decide.
    pub compression: Option<Compression>,
    /// Whether DDS and KTX2 hold every mipmap.
    pub mips: bool,
    /// The axes along which mipmaps wrap.
    pub tile: Tile,
    /// What the channels mean.
    pub content: Content,
    /// The frames, if the file holds more than one.
    pub animation: Option<Animation>,
    /// The bits that the script asks for, if the format has fewer.
    pub lacking_bits: Option<u8>,
}

/// What a user asks of a file, in place of the defaults in its [`Encoding`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices {
    /// Bits a sample.
    pub bits: Option<u8>,
    /// For JPEG and WebP.
    pub quality: Option<u8>,
    /// For DDS and KTX2.
    pub compression: Option<Compression>,
    /// Whether DDS and KTX2 hold every mipmap.
    pub mips: bool,
}

impl Encoding {
    /// A still picture with the format's defaults.
    pub fn new(format: Format) -> Encoding {
        let (quality, compression, mips, tile, animation, lacking_bits) = Default::default();
        let (bits, content) = (format.bits()[0], Content::Plain);
        Encoding { format, bits, quality, compression, mips, tile, content, animation, lacking_bits }
    }

    /// The defaults for one of a program's outputs: the script's depth, or 16 bits for `height`, and
    /// unit vectors for a `vec3` with the word `normal` in its name.
    pub fn for_output(format: Format, program: &Program, output: &Output) -> Encoding {
        let name = output.name.to_lowercase();
        let content = match output.ty {
            Type::Vec(2) => Content::Pair,
            Type::Vec(3) if name.split('_').any(|word| word == "normal" || word == "normals") => Content::Normal,
            _ => Content::Plain,
        };
        let usual = Encoding { tile: program.wrap.tile, content, ..Encoding::new(format) };
        // No texture format is both sRGB and 16 bits deep.
        let has = |bits| format.bits().contains(&bits) && !(format.is_texture() && output.ty == Type::Color);
        match program.defaults.depth.or((name == "height").then_some(16)).filter(|&bits| bits > usual.bits) {
            Some(bits) if has(bits) => Encoding { bits, ..usual },
            lacking_bits => Encoding { lacking_bits, ..usual },
        }
    }

    /// The same with a user's choices, whatever the script asks for.
    pub fn with(self, Choices { bits, quality, compression, mips }: Choices) -> Encoding {
        let chosen = Encoding { quality, compression, mips, ..self };
        // To ask for blocks is to ask for 8 bits.
        let bits = bits.or(compression.filter(|&kind| kind != Compression::None).map(|_| 8));
        bits.map_or(chosen, |bits| Encoding { bits, lacking_bits: None, ..chosen })
    }

    /// The samples to render for it.
    pub fn depth(&self) -> Depth {
        match (self.format, self.bits) {
            (Format::Exr, _) | (_, 32) => Depth::F32,
            (_, 16) => Depth::U16,
            _ => Depth::U8,
        }
    }

    /// Says why it cannot hold such a picture, if it cannot.
    pub fn check(&self, size: Size, layout: Layout) -> Result<(), String> {
        let Encoding { format, bits, .. } = *self;
        let refuse = |reason: String| Err(format!(".{} {reason}", format.extension()));
        if !format.bits().contains(&bits) || layout.depth != self.depth() {
            refuse(format!("has no depth of {bits} bits"))
        } else if size.width().max(size.height()) > format.longest_side() {
            refuse(format!("holds at most {} pixels a side, and this is {size}", format.longest_side()))
        } else if format == Format::Tiff && size.pixels() * layout.pixel_bytes() as u64 > tiff::MOST_BYTES {
            refuse("holds at most 3 GiB of samples; write .exr or .png".into())
        } else if format == Format::Raw && layout.channels > 1 {
            refuse("holds one number a pixel; write one channel, as in `.x` or `luminance(c)`".into())
        } else if layout.channels == 2 && layout.depth != Depth::F32 {
            refuse("has no pixel of two channels".into())
        } else if self.quality.is_some() && !matches!(format, Format::Jpeg | Format::WebP) {
            refuse("has no quality to set; .jpg and .webp do".into())
        } else if self.mips && !format.is_texture() {
            refuse("holds no mipmaps; .dds and .ktx2 do".into())
        } else if self.compression.is_some() && !format.is_texture() {
            refuse("has no block compression; .dds and .ktx2 do".into())
        } else if !has_memory(self.copies_held() * size.pixels() * layout.pixel_bytes() as u64) {
            refuse(format!("is made in memory, and there is not enough memory for {size}; .png needs little"))
        } else if let Some(animation) = self.animation {
            animation.check(format)
        } else if format.is_texture() {
            texture::check(self, layout)
        } else {
            Ok(())
        }
    }

    /// About how many times the picture's bytes its encoder holds.
    fn copies_held(&self) -> u64 {
        match self.format {
            Format::Png | Format::Jpeg | Format::Tga | Format::Raw | Format::Npy => 0,
            Format::Tiff | Format::Exr | Format::Dds | Format::Ktx2 if !self.mips => 1,
            _ => 3,
        }
    }

    /// What the file will lose, for warnings.
    pub fn caveats(&self, layout: Layout) -> Vec<String> {
        let extension = self.format.extension();
        let depth = self.lacking_bits.map(|bits| {
            format!(
                "this output is {bits} bits deep, and .{extension} keeps {}; .png, .tif and .exr keep all",
                self.bits
            )
        });
        let alpha = (self.format == Format::Gif && layout.channels == 4)
            .then(|| "GIF has no partial transparency, so alpha is rounded to 0 or 1; .apng keeps it".into());
        let speed = self.animation.filter(|_| self.format == Format::Gif).and_then(Animation::gif_caveat);
        depth.into_iter().chain(alpha).chain(speed).collect()
    }

    /// Starts a file.
    pub fn encoder<'a>(
        &self,
        out: impl Write + Send + 'a,
        size: Size,
        layout: Layout,
    ) -> io::Result<Box<dyn Encoder + 'a>> {
        self.check(size, layout).map_err(|reason| io::Error::new(io::ErrorKind::InvalidInput, reason))?;
        // One type of writer, so that each encoder is compiled once.
        let out: Box<dyn Write + Send + 'a> = Box::new(BufWriter::with_capacity(BUFFER_BYTES, out));
        self.start(out, size, layout)
    }

    fn start<'a>(
        &self,
        out: Box<dyn Write + Send + 'a>,
        size: Size,
        layout: Layout,
    ) -> io::Result<Box<dyn Encoder + 'a>> {
        Ok(match self.format {
            Format::Png => Box::new(png::Png::new(out, size, layout, self.animation)?),
            Format::Jpeg => Box::new(jpeg::Jpeg::new(out, size, layout, self.quality)),
            Format::WebP => Box::new(webp::WebP::new(out, size, layout, self.quality)),
            Format::Tiff => Box::new(tiff::Tiff::new(out, size, layout)),
            Format::Tga => Box::new(plain::tga(out, size, layout)?),
            Format::Exr => Box::new(exr::Exr::new(out, size, layout, self.bits == 16)),
            Format::Raw => Box::new(plain::raw(out)),
            Format::Dds | Format::Ktx2 => Box::new(texture::Texture::new(out, size, layout, self)),
            Format::Gif => Box::new(gif::Gif::new(out, size, layout, self.animation)),
            Format::Npy => Box::new(plain::npy(out, size, layout)?),
        })
    }
}
