//! Mipmaps, by a tent filter in linear light that weighs by alpha and wraps where the picture tiles.

use std::sync::LazyLock;

use rayon::prelude::*;
use texloom_lang::Size;

use crate::encode::{Content, Encoding};
use crate::layout::{Depth, Layout};

/// A clear pixel has this much weight, so that a clear area keeps its colour and gives no dark fringe.
const CLEAR_WEIGHT: f32 = 1e-4;

/// The light of each half step of 8-bit sRGB: the even ones are its levels, and the odd ones lie between them.
static LIGHT: LazyLock<[f32; 511]> = LazyLock::new(|| {
    std::array::from_fn(|half_steps| match half_steps as f32 / 510.0 {
        dark @ ..=0.04045 => dark / 12.92,
        encoded => ((encoded + 0.055) / 1.055).powf(2.4),
    })
});

/// Every level below the picture, down to one pixel. Each is made of the floats of the one above, so errors
/// do not add up, and normals are made unit vectors only as they are stored.
pub fn below(
    picture: Vec<u8>,
    size: Size,
    layout: Layout,
    encoding: &Encoding,
) -> impl Iterator<Item = (Size, Vec<u8>)> {
    let (wraps, is_normal) = ([encoding.tile.x, encoding.tile.y], encoding.content == Content::Normal);
    let row_bytes = size.width() * layout.pixel_bytes();
    let first = halve(size, layout.channels, wraps, |y| decode(&picture[y * row_bytes..][..row_bytes], layout));
    let next = move |(size, floats): &(Size, Vec<f32>)| {
        let row = size.width() * layout.channels;
        halve(*size, layout.channels, wraps, |y| &floats[y * row..][..row])
    };
    std::iter::successors(first, next).map(move |(size, floats)| {
        let rows = floats.par_chunks(size.width() * layout.channels).map(|row| encode(row, layout, is_normal));
        (size, rows.collect::<Vec<_>>().concat())
    })
}

fn halve<Row: AsRef<[f32]>>(
    size: Size,
    channels: usize,
    wraps: [bool; 2],
    row: impl Fn(usize) -> Row + Sync,
) -> Option<(Size, Vec<f32>)> {
    let [across, down] = [taps(size.width(), wraps[0]), taps(size.height(), wraps[1])];
    let half = Size::new(across.len() as u64, down.len() as u64).ok().filter(|&half| half != size)?;
    let mut floats = vec![0.0; half.pixels() as usize * channels];
    floats.par_chunks_mut(half.width() * channels).zip(down).for_each(|(line, down)| {
        let mut blended = vec![0.0; size.width() * channels];
        down.iter().for_each(|&(y, weight)| add(&mut blended, row(y).as_ref(), weight));
        for (pixel, across) in line.chunks_exact_mut(channels).zip(&across) {
            across.iter().for_each(|&(x, weight)| add(pixel, &blended[x * channels..], weight));
        }
    });
    Some((half, floats))
}

fn add(sums: &mut [f32], samples: &[f32], weight: f32) {
    sums.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += weight * sample);
}

/// For each pixel of a halved side, the pixels that it is made of and their weights.
fn taps(length: usize, wraps: bool) -> Vec<Vec<(usize, f32)>> {
    let (half, last) = ((length / 2).max(1), length as isize - 1);
    let reach = length as f64 / half as f64;
    let taps = |pixel: usize| {
        let center = (pixel as f64 + 0.5) * reach - 0.5;
        let covered = (center - reach).ceil() as isize..=(center + reach).floor() as isize;
        let weight = |source: isize| reach - (source as f64 - center).abs();
        let total: f64 = covered.clone().map(weight).sum();
        let within = |source: isize| if wraps { source.rem_euclid(last + 1) } else { source.clamp(0, last) };
        covered.map(|source| (within(source) as usize, (weight(source) / total) as f32)).collect()
    };
    (0..half).map(taps).collect()
}

fn decode(row: &[u8], layout: Layout) -> Vec<f32> {
    let light = &*LIGHT;
    let mut floats: Vec<f32> = match layout.depth {
        Depth::U16 => row.as_chunks().0.iter().map(|&bytes| f32::from(u16::from_le_bytes(bytes)) / 65_535.0).collect(),
        _ if layout.is_color => row.iter().map(|&level| light[2 * usize::from(level)]).collect(),
        _ => row.iter().map(|&level| f32::from(level) / 255.0).collect(),
    };
    if layout.is_color && layout.channels == 4 {
        for ([rgb @ .., alpha], levels) in floats.as_chunks_mut::<4>().0.iter_mut().zip(row.as_chunks::<4>().0) {
            *alpha = f32::from(levels[3]) / 255.0;
            *rgb = rgb.map(|light| light * (*alpha + CLEAR_WEIGHT));
        }
    }
    floats
}

fn encode(row: &[f32], layout: Layout, is_normal: bool) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(row.len() * layout.depth.bytes());
    let store = |bytes: &mut Vec<u8>, sample: f32| match layout.depth {
        Depth::U16 => bytes.extend(((sample * 65_535.0 + 0.5) as u16).to_le_bytes()),
        _ => bytes.push((sample * 255.0 + 0.5) as u8),
    };
    let light = &*LIGHT;
    let srgb = |sample: f32| (light.partition_point(|&step| step <= sample) / 2) as u8;
    for pixel in row.chunks_exact(layout.channels) {
        match *pixel {
            [red, green, blue] if layout.is_color => bytes.extend([red, green, blue].map(srgb)),
            [red, green, blue, alpha] if layout.is_color => {
                bytes.extend([red, green, blue].map(|weighed| srgb(weighed / (alpha + CLEAR_WEIGHT))));
                store(&mut bytes, alpha);
            }
            [x, y, z] if is_normal => unit([x, y, z]).into_iter().for_each(|sample| store(&mut bytes, sample)),
            _ => pixel.iter().for_each(|&sample| store(&mut bytes, sample)),
        }
    }
    bytes
}

/// Normals that cancel leave a flat surface.
fn unit(encoded: [f32; 3]) -> [f32; 3] {
    let normal = encoded.map(|sample| sample - 0.5);
    let length = normal.iter().map(|part| part * part).sum::<f32>().sqrt();
    if length < 1.0 / 255.0 { [0.5, 0.5, 1.0] } else { normal.map(|part| 0.5 + 0.5 * part / length) }
}
