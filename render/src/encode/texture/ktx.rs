//! The KTX2 container, which holds the smallest level first.

use std::io::{self, Write};

use ktx2::{Format, Header, Index, LevelIndex, dfd};
use texloom_lang::Size;

use super::Compression;
use crate::layout::{Depth, Layout};

/// One key and value, whose length needs no padding.
const WRITER: &[u8; 20] = b"KTXwriter\0texloom 1\0";

pub fn write(
    out: &mut dyn Write,
    size: Size,
    layout: Layout,
    compression: Compression,
    levels: &[Vec<u8>],
) -> io::Result<()> {
    let (mut basic, type_size) = dfd::Basic::from_format(format(layout, compression)).map_err(io::Error::other)?;
    if !layout.is_color {
        basic.color_primaries = None;
    }
    let alignment = usize::from(basic.bytes_planes[0]).max(4);
    let description = dfd::Block::Basic(basic).to_vec();
    let description = [&(4 + description.len() as u32).to_le_bytes(), &description[..]].concat();
    let keys = [&(WRITER.len() as u32).to_le_bytes()[..], WRITER].concat();
    let description_at = Header::LENGTH + levels.len() * LevelIndex::LENGTH;
    let keys_at = description_at + description.len();
    let header = Header {
        format: Some(format(layout, compression)),
        type_size,
        pixel_width: size.width() as u32,
        pixel_height: size.height() as u32,
        pixel_depth: 0,
        layer_count: 0,
        face_count: 1,
        level_count: levels.len() as u32,
        supercompression_scheme: None,
        index: Index {
            dfd_byte_offset: description_at as u32,
            dfd_byte_length: description.len() as u32,
            kvd_byte_offset: keys_at as u32,
            kvd_byte_length: keys.len() as u32,
            sgd_byte_offset: 0,
            sgd_byte_length: 0,
        },
    };
    // Each level, the padding before it and where it starts.
    let (mut placed, mut end) = (Vec::new(), keys_at + keys.len());
    for level in levels.iter().rev() {
        let start = end.next_multiple_of(alignment);
        placed.push((level, start - end, start));
        end = start + level.len();
    }
    out.write_all(&header.as_bytes())?;
    for &(level, _, start) in placed.iter().rev() {
        let length = level.len() as u64;
        out.write_all(
            &LevelIndex { byte_offset: start as u64, byte_length: length, uncompressed_byte_length: length }.as_bytes(),
        )?;
    }
    out.write_all(&[description, keys].concat())?;
    placed
        .into_iter()
        .try_for_each(|(level, padding, _)| out.write_all(&vec![0; padding]).and_then(|()| out.write_all(level)))
}

fn format(layout: Layout, compression: Compression) -> Format {
    let either = |srgb, linear| if layout.is_color { srgb } else { linear };
    match (compression, layout.channels, layout.depth) {
        (Compression::Bc1, ..) => either(Format::BC1_RGB_SRGB_BLOCK, Format::BC1_RGB_UNORM_BLOCK),
        (Compression::Bc4, ..) => Format::BC4_UNORM_BLOCK,
        (Compression::Bc5, ..) => Format::BC5_UNORM_BLOCK,
        (Compression::Bc7, ..) => either(Format::BC7_SRGB_BLOCK, Format::BC7_UNORM_BLOCK),
        (Compression::None, 1, Depth::U16) => Format::R16_UNORM,
        (Compression::None, 1, _) => Format::R8_UNORM,
        (Compression::None, _, Depth::U16) => Format::R16G16B16A16_UNORM,
        (Compression::None, ..) => either(Format::R8G8B8A8_SRGB, Format::R8G8B8A8_UNORM),
    }
}
