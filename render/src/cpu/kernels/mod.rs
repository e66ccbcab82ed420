// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

mod absorb_float;
mod oklab_decode;
mod oklab_encode;
mod perlin1;
mod perlin2;
mod perlin2_tiled;
mod perlin2_turned_tiled;
mod perlin3;
mod perlin3_tiled;
mod perlin4;
mod scramble;
mod scratches;
mod simplex2;
mod simplex2_tiled;
mod simplex3;
mod simplex3_tiled;
mod simplex4;
mod squash;
mod srgb_decode;
mod srgb_encode;
mod value2;
mod value3;
mod voronoi2;
mod voronoi2_edge;
mod voronoi2_edge_turned_tiled;
mod voronoi2_rounded;
mod voronoi2_turned_tiled;
mod worley2;
mod worley2_edge;
mod worley2_f2;
mod worley3;

use super::kernel::{Entry, Kernel, prelude};
use prelude::*;

pub const KERNELS: &[Kernel] = &[
    Kernel { fingerprint: 0xc1fd60b539cf7ff5, plain: None, settings: 1..2, kept: None, has_whole: false, row_values: None, accumulates: false }, // absorb_float
    Kernel { fingerprint: 0x1f9f410fcfde1683, plain: None, settings: 3..3, kept: None, has_whole: false, row_values: None, accumulates: false }, // oklab_decode
    Kernel { fingerprint: 0x480cd94222ea136a, plain: None, settings: 3..3, kept: None, has_whole: false, row_values: None, accumulates: false }, // oklab_encode
    Kernel { fingerprint: 0x62688def8ee08f78, plain: Some((0x52981240ec5780ac, 2..3)), settings: 1..3, kept: Some(3), has_whole: true, row_values: None, accumulates: true }, // perlin1
    Kernel { fingerprint: 0x6bb6404235e2c4a6, plain: None, settings: 2..3, kept: Some(10), has_whole: true, row_values: Some(6), accumulates: true }, // perlin2
    Kernel { fingerprint: 0xd5830c1da4bf3ec1, plain: None, settings: 2..5, kept: Some(10), has_whole: true, row_values: Some(6), accumulates: true }, // perlin2_tiled
    Kernel { fingerprint: 0xd1e34e3a2fcab78c, plain: None, settings: 2..9, kept: Some(10), has_whole: true, row_values: Some(7), accumulates: true }, // perlin2_turned_tiled
    Kernel { fingerprint: 0xbcdbab9938666410, plain: None, settings: 3..4, kept: Some(27), has_whole: true, row_values: Some(8), accumulates: true }, // perlin3
    Kernel { fingerprint: 0xb2b70b5e2c68091c, plain: None, settings: 3..7, kept: Some(27), has_whole: false, row_values: Some(8), accumulates: true }, // perlin3_tiled
    Kernel { fingerprint: 0xf17aba6d125e51f9, plain: Some((0x7fa4cec1a24d6b7e, 5..9)), settings: 4..9, kept: Some(68), has_whole: false, row_values: Some(12), accumulates: true }, // perlin4
    Kernel { fingerprint: 0x4157672d93d18c5b, plain: None, settings: 1..1, kept: None, has_whole: false, row_values: None, accumulates: false }, // scramble
    Kernel { fingerprint: 0x7e859245d800ef46, plain: Some((0x32f927ee24647788, 3..5)), settings: 2..11, kept: Some(76), has_whole: false, row_values: Some(5), accumulates: true }, // scratches
    Kernel { fingerprint: 0x1d56bb81006236a3, plain: None, settings: 2..3, kept: Some(10), has_whole: true, row_values: None, accumulates: true }, // simplex2
    Kernel { fingerprint: 0x8c1cabafd75694a1, plain: None, settings: 2..9, kept: Some(10), has_whole: false, row_values: None, accumulates: true }, // simplex2_tiled
    Kernel { fingerprint: 0xf9ebc5bcdc0a284d, plain: None, settings: 3..4, kept: Some(15), has_whole: false, row_values: None, accumulates: true }, // simplex3
    Kernel { fingerprint: 0x31938c17a1ae9285, plain: None, settings: 3..16, kept: Some(13), has_whole: false, row_values: None, accumulates: true }, // simplex3_tiled
    Kernel { fingerprint: 0x954f9f9227c2795a, plain: None, settings: 4..5, kept: Some(20), has_whole: false, row_values: None, accumulates: true }, // simplex4
    Kernel { fingerprint: 0x4922954a237f05ea, plain: None, settings: 1..3, kept: None, has_whole: false, row_values: None, accumulates: false }, // squash
    Kernel { fingerprint: 0x2a45bd4891682c90, plain: None, settings: 1..1, kept: None, has_whole: false, row_values: None, accumulates: false }, // srgb_decode
    Kernel { fingerprint: 0xf75c480e331a9479, plain: None, settings: 1..1, kept: None, has_whole: false, row_values: None, accumulates: false }, // srgb_encode
    Kernel { fingerprint: 0x04238f8433263a29, plain: Some((0xa6e6639c38bcee85, 3..5)), settings: 2..5, kept: Some(6), has_whole: true, row_values: Some(4), accumulates: true }, // value2
    Kernel { fingerprint: 0xef27166f5c8978d8, plain: Some((0xac368094b86dc74f, 4..7)), settings: 3..7, kept: Some(11), has_whole: true, row_values: Some(6), accumulates: true }, // value3
    Kernel { fingerprint: 0xbcc56d7481e9b41c, plain: Some((0xc4d1308de23dec7e, 3..5)), settings: 2..7, kept: Some(29), has_whole: false, row_values: Some(6), accumulates: false }, // voronoi2
    Kernel { fingerprint: 0x6fc513343663ced5, plain: Some((0x5b97e07b69deb15e, 3..5)), settings: 2..13, kept: Some(110), has_whole: false, row_values: None, accumulates: false }, // voronoi2_edge
    Kernel { fingerprint: 0x6e5928cca1ef61cc, plain: None, settings: 2..17, kept: Some(110), has_whole: false, row_values: None, accumulates: false }, // voronoi2_edge_turned_tiled
    Kernel { fingerprint: 0xb78dd4cc48d44a34, plain: Some((0x58a2d511ec59cd21, 3..5)), settings: 2..14, kept: Some(111), has_whole: false, row_values: None, accumulates: false }, // voronoi2_rounded
    Kernel { fingerprint: 0x6a23ef4e4c49c4e9, plain: None, settings: 2..11, kept: Some(27), has_whole: false, row_values: Some(5), accumulates: false }, // voronoi2_turned_tiled
    Kernel { fingerprint: 0xd7aee360f1d75d3a, plain: Some((0x89dfc057606ccffe, 3..5)), settings: 2..6, kept: Some(26), has_whole: false, row_values: Some(6), accumulates: true }, // worley2
    Kernel { fingerprint: 0xa7bc9d95ebea94b1, plain: Some((0xcda6b2e2da57bd9b, 3..5)), settings: 2..9, kept: Some(110), has_whole: false, row_values: None, accumulates: false }, // worley2_edge
    Kernel { fingerprint: 0x2cf9c3892caee384, plain: Some((0xf877d566786a5c14, 3..5)), settings: 2..7, kept: Some(50), has_whole: false, row_values: Some(8), accumulates: true }, // worley2_f2
    Kernel { fingerprint: 0x84404aab66e48fbc, plain: Some((0xa941031b9fe0d3ab, 4..7)), settings: 3..8, kept: Some(171), has_whole: false, row_values: Some(18), accumulates: true }, // worley3
];

pub fn run<S: Simd>(kernel: usize, entry: Entry, call: &Call<S>) {
    match (kernel, entry) {
        (0, Entry::Pixels) if const { Lanes::<S>::ROOMY } => absorb_float::pixels::<Four<S>>(call),
        (0, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => absorb_float::pixels::<Two<S>>(call),
        (1, Entry::Pixels) if const { Lanes::<S>::ROOMY } => oklab_decode::pixels::<Four<S>>(call),
        (1, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => oklab_decode::pixels::<Two<S>>(call),
        (2, Entry::Pixels) => oklab_encode::pixels::<Two<S>>(call),
        (3, Entry::Keys) => perlin1::keys::<Lanes<S>>(call),
        (3, Entry::Cells) => perlin1::cells::<Two<S>>(call),
        (3, Entry::Whole) => perlin1::whole::<Two<S>>(call),
        (3, Entry::Pixels) if const { Lanes::<S>::ROOMY } => perlin1::pixels::<Four<S>>(call),
        (3, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => perlin1::pixels::<Two<S>>(call),
        (4, Entry::Keys) => perlin2::keys::<Lanes<S>>(call),
        (4, Entry::Cells) => perlin2::cells::<Two<S>>(call),
        (4, Entry::Whole) => perlin2::whole::<Two<S>>(call),
        (4, Entry::Pixels) if const { Lanes::<S>::ROOMY } => perlin2::pixels::<Four<S>>(call),
        (4, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => perlin2::pixels::<Two<S>>(call),
        (4, Entry::Rows) => perlin2::rows::<Lanes<S>>(call),
        (4, Entry::Grid) => perlin2::grid::<Lanes<S>>(call),
        (5, Entry::Keys) => perlin2_tiled::keys::<Lanes<S>>(call),
        (5, Entry::Cells) => perlin2_tiled::cells::<Two<S>>(call),
        (5, Entry::Whole) => perlin2_tiled::whole::<Two<S>>(call),
        (5, Entry::Pixels) if const { Lanes::<S>::ROOMY } => perlin2_tiled::pixels::<Four<S>>(call),
        (5, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => perlin2_tiled::pixels::<Two<S>>(call),
        (5, Entry::Rows) => perlin2_tiled::rows::<Lanes<S>>(call),
        (5, Entry::Grid) => perlin2_tiled::grid::<Lanes<S>>(call),
        (6, Entry::Keys) => perlin2_turned_tiled::keys::<Lanes<S>>(call),
        (6, Entry::Cells) => perlin2_turned_tiled::cells::<Two<S>>(call),
        (6, Entry::Whole) => perlin2_turned_tiled::whole::<Two<S>>(call),
        (6, Entry::Pixels) if const { Lanes::<S>::ROOMY } => perlin2_turned_tiled::pixels::<Four<S>>(call),
        (6, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => perlin2_turned_tiled::pixels::<Two<S>>(call),
        (6, Entry::Rows) => perlin2_turned_tiled::rows::<Lanes<S>>(call),
        (6, Entry::Grid) => perlin2_turned_tiled::grid::<Lanes<S>>(call),
        (7, Entry::Keys) => perlin3::keys::<Lanes<S>>(call),
        (7, Entry::Cells) => perlin3::cells::<Two<S>>(call),
        (7, Entry::Whole) => perlin3::whole::<Two<S>>(call),
        (7, Entry::Pixels) if const { Lanes::<S>::ROOMY } => perlin3::pixels::<Four<S>>(call),
        (7, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => perlin3::pixels::<Two<S>>(call),
        (7, Entry::Rows) => perlin3::rows::<Lanes<S>>(call),
        (7, Entry::Grid) => perlin3::grid::<Lanes<S>>(call),
        (8, Entry::Keys) => perlin3_tiled::keys::<Lanes<S>>(call),
        (8, Entry::Cells) => perlin3_tiled::cells::<Two<S>>(call),
        (8, Entry::Pixels) if const { Lanes::<S>::ROOMY } => perlin3_tiled::pixels::<Four<S>>(call),
        (8, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => perlin3_tiled::pixels::<Two<S>>(call),
        (8, Entry::Rows) => perlin3_tiled::rows::<Lanes<S>>(call),
        (8, Entry::Grid) => perlin3_tiled::grid::<Lanes<S>>(call),
        (9, Entry::Keys) => perlin4::keys::<Lanes<S>>(call),
        (9, Entry::Cells) => perlin4::cells::<Lanes<S>>(call),
        (9, Entry::Pixels) => perlin4::pixels::<Two<S>>(call),
        (9, Entry::Rows) => perlin4::rows::<Lanes<S>>(call),
        (9, Entry::Grid) => perlin4::grid::<Lanes<S>>(call),
        (10, Entry::Pixels) if const { Lanes::<S>::ROOMY } => scramble::pixels::<Four<S>>(call),
        (10, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => scramble::pixels::<Two<S>>(call),
        (11, Entry::Keys) => scratches::keys::<Lanes<S>>(call),
        (11, Entry::Cells) => scratches::cells::<Lanes<S>>(call),
        (11, Entry::Pixels) => scratches::pixels::<Lanes<S>>(call),
        (11, Entry::Rows) => scratches::rows::<Lanes<S>>(call),
        (11, Entry::Grid) => scratches::grid::<Lanes<S>>(call),
        (12, Entry::Keys) => simplex2::keys::<Lanes<S>>(call),
        (12, Entry::Cells) => simplex2::cells::<Two<S>>(call),
        (12, Entry::Whole) => simplex2::whole::<Two<S>>(call),
        (12, Entry::Pixels) if const { Lanes::<S>::ROOMY } => simplex2::pixels::<Four<S>>(call),
        (12, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => simplex2::pixels::<Two<S>>(call),
        (13, Entry::Keys) => simplex2_tiled::keys::<Lanes<S>>(call),
        (13, Entry::Cells) => simplex2_tiled::cells::<Two<S>>(call),
        (13, Entry::Pixels) if const { Lanes::<S>::ROOMY } => simplex2_tiled::pixels::<Four<S>>(call),
        (13, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => simplex2_tiled::pixels::<Two<S>>(call),
        (14, Entry::Keys) => simplex3::keys::<Lanes<S>>(call),
        (14, Entry::Cells) => simplex3::cells::<Two<S>>(call),
        (14, Entry::Pixels) => simplex3::pixels::<Two<S>>(call),
        (15, Entry::Keys) => simplex3_tiled::keys::<Lanes<S>>(call),
        (15, Entry::Cells) => simplex3_tiled::cells::<Two<S>>(call),
        (15, Entry::Pixels) => simplex3_tiled::pixels::<Lanes<S>>(call),
        (16, Entry::Keys) => simplex4::keys::<Lanes<S>>(call),
        (16, Entry::Cells) => simplex4::cells::<Two<S>>(call),
        (16, Entry::Pixels) => simplex4::pixels::<Lanes<S>>(call),
        (17, Entry::Pixels) if const { Lanes::<S>::ROOMY } => squash::pixels::<Four<S>>(call),
        (17, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => squash::pixels::<Two<S>>(call),
        (18, Entry::Pixels) if const { Lanes::<S>::ROOMY } => srgb_decode::pixels::<Four<S>>(call),
        (18, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => srgb_decode::pixels::<Two<S>>(call),
        (19, Entry::Pixels) if const { Lanes::<S>::ROOMY } => srgb_encode::pixels::<Four<S>>(call),
        (19, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => srgb_encode::pixels::<Two<S>>(call),
        (20, Entry::Keys) => value2::keys::<Lanes<S>>(call),
        (20, Entry::Cells) => value2::cells::<Two<S>>(call),
        (20, Entry::Whole) => value2::whole::<Two<S>>(call),
        (20, Entry::Pixels) if const { Lanes::<S>::ROOMY } => value2::pixels::<Four<S>>(call),
        (20, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => value2::pixels::<Two<S>>(call),
        (20, Entry::Rows) => value2::rows::<Lanes<S>>(call),
        (20, Entry::Grid) => value2::grid::<Lanes<S>>(call),
        (21, Entry::Keys) => value3::keys::<Lanes<S>>(call),
        (21, Entry::Cells) => value3::cells::<Two<S>>(call),
        (21, Entry::Whole) => value3::whole::<Two<S>>(call),
        (21, Entry::Pixels) if const { Lanes::<S>::ROOMY } => value3::pixels::<Four<S>>(call),
        (21, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => value3::pixels::<Two<S>>(call),
        (21, Entry::Rows) => value3::rows::<Lanes<S>>(call),
        (21, Entry::Grid) => value3::grid::<Lanes<S>>(call),
        (22, Entry::Keys) => voronoi2::keys::<Lanes<S>>(call),
        (22, Entry::Cells) => voronoi2::cells::<Two<S>>(call),
        (22, Entry::Pixels) => voronoi2::pixels::<Two<S>>(call),
        (22, Entry::Rows) => voronoi2::rows::<Lanes<S>>(call),
        (22, Entry::Grid) => voronoi2::grid::<Two<S>>(call),
        (23, Entry::Keys) => voronoi2_edge::keys::<Lanes<S>>(call),
        (23, Entry::Cells) => voronoi2_edge::cells::<Lanes<S>>(call),
        (23, Entry::Pixels) => voronoi2_edge::pixels::<Two<S>>(call),
        (24, Entry::Keys) => voronoi2_edge_turned_tiled::keys::<Lanes<S>>(call),
        (24, Entry::Cells) => voronoi2_edge_turned_tiled::cells::<Lanes<S>>(call),
        (24, Entry::Pixels) => voronoi2_edge_turned_tiled::pixels::<Two<S>>(call),
        (25, Entry::Keys) => voronoi2_rounded::keys::<Lanes<S>>(call),
        (25, Entry::Cells) => voronoi2_rounded::cells::<Lanes<S>>(call),
        (25, Entry::Pixels) => voronoi2_rounded::pixels::<Lanes<S>>(call),
        (26, Entry::Keys) => voronoi2_turned_tiled::keys::<Lanes<S>>(call),
        (26, Entry::Cells) => voronoi2_turned_tiled::cells::<Lanes<S>>(call),
        (26, Entry::Pixels) => voronoi2_turned_tiled::pixels::<Two<S>>(call),
        (26, Entry::Rows) => voronoi2_turned_tiled::rows::<Lanes<S>>(call),
        (26, Entry::Grid) => voronoi2_turned_tiled::grid::<Two<S>>(call),
        (27, Entry::Keys) => worley2::keys::<Lanes<S>>(call),
        (27, Entry::Cells) => worley2::cells::<Two<S>>(call),
        (27, Entry::Pixels) if const { Lanes::<S>::ROOMY } => worley2::pixels::<Four<S>>(call),
        (27, Entry::Pixels) if const { !Lanes::<S>::ROOMY } => worley2::pixels::<Two<S>>(call),
        (27, Entry::Rows) => worley2::rows::<Lanes<S>>(call),
        (27, Entry::Grid) if const { Lanes::<S>::ROOMY } => worley2::grid::<Four<S>>(call),
        (27, Entry::Grid) if const { !Lanes::<S>::ROOMY } => worley2::grid::<Two<S>>(call),
        (28, Entry::Keys) => worley2_edge::keys::<Lanes<S>>(call),
        (28, Entry::Cells) => worley2_edge::cells::<Lanes<S>>(call),
        (28, Entry::Pixels) => worley2_edge::pixels::<Two<S>>(call),
        (29, Entry::Keys) => worley2_f2::keys::<Lanes<S>>(call),
        (29, Entry::Cells) => worley2_f2::cells::<Lanes<S>>(call),
        (29, Entry::Pixels) => worley2_f2::pixels::<Lanes<S>>(call),
        (29, Entry::Rows) => worley2_f2::rows::<Lanes<S>>(call),
        (29, Entry::Grid) => worley2_f2::grid::<Two<S>>(call),
        (30, Entry::Keys) => worley3::keys::<Lanes<S>>(call),
        (30, Entry::Cells) => worley3::cells::<Lanes<S>>(call),
        (30, Entry::Pixels) => worley3::pixels::<Lanes<S>>(call),
        (30, Entry::Rows) => worley3::rows::<Lanes<S>>(call),
        (30, Entry::Grid) if const { Lanes::<S>::ROOMY } => worley3::grid::<Four<S>>(call),
        (30, Entry::Grid) if const { !Lanes::<S>::ROOMY } => worley3::grid::<Two<S>>(call),
        _ => unreachable!("kernel {kernel} has no {entry:?} entry"),
    }
}
