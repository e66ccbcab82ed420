//! The workloads on quick-noise. It is a program of its own so that it can be built for the native
//! CPU while texloom stays the portable build. `peer WORKLOAD SIDE` prints its best seconds a picture.

#[path = "../../src/timing.rs"]
mod timing;

use quick_noise::simd::SimdSliceIterExt;
use quick_noise::{BatchNoise, Cellular, Fbm, Grid, Perlin, Simplex};

/// quick-noise makes one pass for each octave, so it can gain from bands that stay in the cache.
const BAND_HEIGHTS: [usize; 4] = [4, 16, 64, usize::MAX];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [workload, side] = arguments.as_slice() else { panic!("usage: peer WORKLOAD SIDE") };
    let side: usize = side.parse().expect("SIDE is a number");
    let mut picture = vec![0.0; side * side];
    let time_with_bands = |rows: usize| {
        let rows = rows.min(side);
        let mut scratch = [(); 4].map(|()| vec![0.0; side * rows]);
        timing::median_seconds(|| {
            for (index, band) in picture.chunks_mut(side * rows).enumerate() {
                let grid = Grid::<2>::new(side, band.len() / side).sample_position(0.0, (index * rows) as f64);
                render(workload, &grid, 1.0 / side as f32, band, &mut scratch);
            }
        })
    };
    println!("{}", BAND_HEIGHTS.map(time_with_bands).into_iter().fold(f64::INFINITY, f64::min));
}

/// `pixel` is the size of a pixel in units of texloom's `p`.
fn render(workload: &str, grid: &Grid<2>, pixel: f32, band: &mut [f32], scratch: &mut [Vec<f32>; 4]) {
    match workload {
        "fbm" => grid.builder::<Fbm, Perlin>().octaves(6).frequency(8.0 * pixel).fill(band),
        "cells" => grid.builder::<Fbm, Cellular>().octaves(1).frequency(16.0 * pixel).fill(band),
        "simplex" => BatchNoise::<2, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter())
            .octaves(5)
            .frequency(8.0 * pixel)
            .fill(band),
        "warp" => {
            // The first offset is not warped, so it takes the grid path. The other three take the batch path.
            let [ax, ay, bx, by] = scratch.each_mut().map(|plane| &mut plane[..band.len()]);
            for (seed, plane) in [(1, &mut *ax), (2, &mut *ay)] {
                grid.builder::<Fbm, Perlin>().octaves(6).frequency(3.0 * pixel).seed(seed).fill(plane);
            }
            let warped = |seed: i64, x: &[f32], y: &[f32], out: &mut [f32]| {
                let builder = grid.warp_builder::<Fbm, Perlin>(0.5 / pixel, x.simd_iter_static(), y.simd_iter_static());
                builder.octaves(6).frequency(3.0 * pixel).seed(seed).fill(out);
            };
            warped(3, ax, ay, bx);
            warped(4, ax, ay, by);
            warped(5, bx, by, band);
        }
        _ => panic!("unknown workload `{workload}`"),
    }
    std::hint::black_box(band);
}
