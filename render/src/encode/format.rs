//! The file formats, and what each can hold.

use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use texloom_lang::{Size, limits};

use super::{Encoder, Encoding};
use crate::layout::Layout;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// PNG, or APNG for an animation.
    Png,
    /// Baseline JPEG, with no chroma subsampling.
    Jpeg,
    /// WebP, lossless unless a quality is given.
    WebP,
    /// Deflated TIFF.
    Tiff,
    /// Uncompressed TGA.
    Tga,
    /// OpenEXR: linear, unclamped and premultiplied.
    Exr,
    /// A heightmap of little-endian 16-bit samples, with no header.
    Raw,
    /// A Direct3D texture.
    Dds,
    /// A Khronos texture.
    Ktx2,
    /// GIF, still or animated.
    Gif,
    /// A NumPy array of unclamped floats, shaped (height, width, channels).
    Npy,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 11] = {
        use Format::*;
        [Png, Jpeg, WebP, Tiff, Tga, Exr, Raw, Dds, Ktx2, Gif, Npy]
    };

    /// The format that a path's extension names.
    pub fn of_path(path: &Path) -> Result<Format, String> {
        let format = path.extension().unwrap_or_default().to_string_lossy().parse();
        format.map_err(|known| format!("the extension picks the format, and {known}"))
    }

    /// Its file extensions, in lower case and with the usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Format::Png => &["png", "apng"],
            Format::Jpeg => &["jpg", "jpeg"],
            Format::WebP => &["webp"],
            Format::Tiff => &["tif", "tiff"],
            Format::Tga => &["tga"],
            Format::Exr => &["exr"],
            Format::Raw => &["raw", "r16"],
            Format::Dds => &["dds"],
            Format::Ktx2 => &["ktx2"],
            Format::Gif => &["gif"],
            Format::Npy => &["npy"],
        }
    }

    /// Its usual file extension.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
    }

    /// The bits that a sample may have, the usual number first.
    pub fn bits(self) -> &'static [u8] {
        match self {
            Format::Jpeg | Format::WebP | Format::Tga | Format::Gif => &[8],
            Format::Png | Format::Dds | Format::Ktx2 => &[8, 16],
            Format::Tiff => &[8, 16, 32],
            Format::Exr => &[32, 16],
            Format::Raw => &[16],
            Format::Npy => &[32],
        }
    }

    /// Whether one file can hold all the frames of an animation.
    pub fn animates(self) -> bool {
        matches!(self, Format::Png | Format::Gif)
    }

    /// Whether it is for a GPU to sample, with block compression and mipmaps.
    pub fn is_texture(self) -> bool {
        matches!(self, Format::Dds | Format::Ktx2)
    }

    /// The most pixels along a side that the usual readers accept.
    pub(super) fn longest_side(self) -> usize {
        match self {
            Format::WebP => 16_383,
            Format::Jpeg => 65_500,
            Format::Tga | Format::Gif => u16::MAX.into(),
            _ => limits::SIDE as usize,
        }
    }

    /// Starts a still image, with the layout's depth and otherwise the default options.
    pub fn encoder<'a>(
        self,
        out: impl Write + Send + 'a,
        size: Size,
        layout: Layout,
    ) -> io::Result<Box<dyn Encoder + 'a>> {
        Encoding { bits: 8 * layout.depth.bytes() as u8, ..Encoding::new(self) }.encoder(out, size, layout)
    }
}

impl FromStr for Format {
    type Err = String;

    /// From an extension, in either case.
    fn from_str(extension: &str) -> Result<Format, String> {
        let extension = extension.to_ascii_lowercase();
        Format::ALL
            .into_iter()
            .find(|format| format.extensions().contains(&&*extension))
            .ok_or_else(|| format!("must be one of {}", Format::ALL.map(Format::extension).join(", ")))
    }
}
