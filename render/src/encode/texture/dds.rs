//! The DDS container. A format that has an older code is written with it, which more programs read.

use std::io::{self, Write};

use texloom_lang::Size;

use super::Compression;
use crate::layout::{Depth, Layout};

const HEADER_BYTES: u32 = 124;
const PIXEL_FORMAT_BYTES: u32 = 32;
/// The header's flags, which say what it gives: caps, height, width and pixel format; and three more.
const GIVES_BASICS: u32 = 0x1007;
const GIVES_PITCH: u32 = 0x8;
const GIVES_MIP_COUNT: u32 = 0x2_0000;
const GIVES_LEVEL_BYTES: u32 = 0x8_0000;
/// The pixel format's flags.
const FOUR_CC: u32 = 0x4;
const LUMINANCE: u32 = 0x2_0000;
/// The caps.
const TEXTURE: u32 = 0x1000;
const MIPMAPPED: u32 = 0x40_0008;
/// For the DX10 header. Each sRGB format follows its linear one.
const DXGI_RGBA16: u32 = 11;
const DXGI_RGBA8: u32 = 28;
const DXGI_BC7: u32 = 98;
const DIMENSION_2D: u32 = 3;

pub fn write(
    out: &mut dyn Write,
    size: Size,
    layout: Layout,
    compression: Compression,
    levels: &[Vec<u8>],
) -> io::Result<()> {
    let code = |code: &[u8; 4]| [FOUR_CC, u32::from_le_bytes(*code), 0, 0];
    let bits = 8 * layout.depth.bytes() as u32;
    let (pixel_format, dxgi) = match compression {
        Compression::Bc1 => (code(b"DXT1"), None),
        Compression::Bc4 => (code(b"ATI1"), None),
        Compression::Bc5 => (code(b"ATI2"), None),
        Compression::Bc7 => (code(b"DX10"), Some(DXGI_BC7)),
        Compression::None if layout.channels == 1 => ([LUMINANCE, 0, bits, (1 << bits) - 1], None),
        Compression::None => (code(b"DX10"), Some(if layout.depth == Depth::U16 { DXGI_RGBA16 } else { DXGI_RGBA8 })),
    };
    let (gives, length) = match compression {
        Compression::None => (GIVES_PITCH, levels[0].len() / size.height()),
        _ => (GIVES_LEVEL_BYTES, levels[0].len()),
    };
    let (gives, caps) =
        if levels.len() > 1 { (gives | GIVES_MIP_COUNT, TEXTURE | MIPMAPPED) } else { (gives, TEXTURE) };
    let [height, width, length, count] =
        [size.height(), size.width(), length, levels.len()].map(|number| number as u32);
    let mut words =
        vec![u32::from_le_bytes(*b"DDS "), HEADER_BYTES, GIVES_BASICS | gives, height, width, length, 0, count];
    words.extend([0; 11]);
    words.push(PIXEL_FORMAT_BYTES);
    words.extend(pixel_format);
    words.extend([0, 0, 0, caps, 0, 0, 0, 0]);
    words.extend(dxgi.iter().flat_map(|dxgi| [dxgi + u32::from(layout.is_color), DIMENSION_2D, 0, 1, 0]));
    words.iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))?;
    levels.iter().try_for_each(|level| out.write_all(level))
}
