// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.

mod absorb_float;
mod oklab_decode;
mod oklab_encode;
mod perlin1;
mod perlin2;
mod perlin3;
mod perlin4;
mod scramble;
mod scratches;
mod simplex2;
mod simplex3;
mod simplex4;
mod squash;
mod srgb_decode;
mod srgb_encode;
mod stamp;
mod value2;
mod value3;
mod voronoi2;
mod voronoi2_edge;
mod voronoi2_rounded;
mod worley2;
mod worley2_edge;
mod worley2_f2;
mod worley3;

use super::kernel::{Entry, Kernel, prelude};
use prelude::*;

pub const KERNELS: &[Kernel] = &[
    Kernel { fingerprint: 0xc1fd60b539cf7ff5, row_values: None, accumulates: false }, // absorb_float
    Kernel { fingerprint: 0x1f9f410fcfde1683, row_values: None, accumulates: false }, // oklab_decode
    Kernel { fingerprint: 0x480cd94222ea136a, row_values: None, accumulates: false }, // oklab_encode
    Kernel { fingerprint: 0x52981240ec5780ac, row_values: None, accumulates: true }, // perlin1
    Kernel { fingerprint: 0x29d7dfe0b63f75f8, row_values: Some(6), accumulates: true }, // perlin2
    Kernel { fingerprint: 0xbcdbab9938666410, row_values: Some(8), accumulates: true }, // perlin3
    Kernel { fingerprint: 0x7fa4cec1a24d6b7e, row_values: Some(12), accumulates: true }, // perlin4
    Kernel { fingerprint: 0x4157672d93d18c5b, row_values: None, accumulates: false }, // scramble
    Kernel { fingerprint: 0x32f927ee24647788, row_values: Some(5), accumulates: true }, // scratches
    Kernel { fingerprint: 0x663275545191742d, row_values: None, accumulates: true }, // simplex2
    Kernel { fingerprint: 0xf9ebc5bcdc0a284d, row_values: None, accumulates: true }, // simplex3
    Kernel { fingerprint: 0x954f9f9227c2795a, row_values: None, accumulates: true }, // simplex4
    Kernel { fingerprint: 0x4922954a237f05ea, row_values: None, accumulates: false }, // squash
    Kernel { fingerprint: 0x2a45bd4891682c90, row_values: None, accumulates: false }, // srgb_decode
    Kernel { fingerprint: 0xf75c480e331a9479, row_values: None, accumulates: false }, // srgb_encode
    Kernel { fingerprint: 0xf2a2f4aee6eb91e6, row_values: Some(3), accumulates: false }, // stamp
    Kernel { fingerprint: 0xa6e6639c38bcee85, row_values: Some(4), accumulates: true }, // value2
    Kernel { fingerprint: 0xac368094b86dc74f, row_values: Some(6), accumulates: true }, // value3
    Kernel { fingerprint: 0xc4d1308de23dec7e, row_values: Some(6), accumulates: false }, // voronoi2
    Kernel { fingerprint: 0x5b97e07b69deb15e, row_values: None, accumulates: true }, // voronoi2_edge
    Kernel { fingerprint: 0x58a2d511ec59cd21, row_values: None, accumulates: true }, // voronoi2_rounded
    Kernel { fingerprint: 0x89dfc057606ccffe, row_values: Some(6), accumulates: true }, // worley2
    Kernel { fingerprint: 0xcda6b2e2da57bd9b, row_values: None, accumulates: true }, // worley2_edge
    Kernel { fingerprint: 0xf877d566786a5c14, row_values: Some(8), accumulates: true }, // worley2_f2
    Kernel { fingerprint: 0xa941031b9fe0d3ab, row_values: Some(18), accumulates: true }, // worley3
];

pub fn run<S: Simd>(kernel: usize, entry: Entry, call: &Call<S>) {
    match (kernel, entry) {
        (0, Entry::Whole) => absorb_float::whole(call),
        (1, Entry::Whole) => oklab_decode::whole(call),
        (2, Entry::Whole) => oklab_encode::whole(call),
        (3, Entry::Whole) => perlin1::whole(call),
        (4, Entry::Whole) => perlin2::whole(call),
        (4, Entry::Rows) => perlin2::rows(call),
        (4, Entry::Grid) => perlin2::grid(call),
        (5, Entry::Whole) => perlin3::whole(call),
        (5, Entry::Rows) => perlin3::rows(call),
        (5, Entry::Grid) => perlin3::grid(call),
        (6, Entry::Whole) => perlin4::whole(call),
        (6, Entry::Rows) => perlin4::rows(call),
        (6, Entry::Grid) => perlin4::grid(call),
        (7, Entry::Whole) => scramble::whole(call),
        (8, Entry::Whole) => scratches::whole(call),
        (8, Entry::Rows) => scratches::rows(call),
        (8, Entry::Grid) => scratches::grid(call),
        (9, Entry::Whole) => simplex2::whole(call),
        (10, Entry::Whole) => simplex3::whole(call),
        (11, Entry::Whole) => simplex4::whole(call),
        (12, Entry::Whole) => squash::whole(call),
        (13, Entry::Whole) => srgb_decode::whole(call),
        (14, Entry::Whole) => srgb_encode::whole(call),
        (15, Entry::Whole) => stamp::whole(call),
        (15, Entry::Rows) => stamp::rows(call),
        (15, Entry::Grid) => stamp::grid(call),
        (16, Entry::Whole) => value2::whole(call),
        (16, Entry::Rows) => value2::rows(call),
        (16, Entry::Grid) => value2::grid(call),
        (17, Entry::Whole) => value3::whole(call),
        (17, Entry::Rows) => value3::rows(call),
        (17, Entry::Grid) => value3::grid(call),
        (18, Entry::Whole) => voronoi2::whole(call),
        (18, Entry::Rows) => voronoi2::rows(call),
        (18, Entry::Grid) => voronoi2::grid(call),
        (19, Entry::Whole) => voronoi2_edge::whole(call),
        (20, Entry::Whole) => voronoi2_rounded::whole(call),
        (21, Entry::Whole) => worley2::whole(call),
        (21, Entry::Rows) => worley2::rows(call),
        (21, Entry::Grid) => worley2::grid(call),
        (22, Entry::Whole) => worley2_edge::whole(call),
        (23, Entry::Whole) => worley2_f2::whole(call),
        (23, Entry::Rows) => worley2_f2::rows(call),
        (23, Entry::Grid) => worley2_f2::grid(call),
        (24, Entry::Whole) => worley3::whole(call),
        (24, Entry::Rows) => worley3::rows(call),
        (24, Entry::Grid) => worley3::grid(call),
        _ => unreachable!("kernel {kernel} has no {entry:?} entry"),
    }
}
