//! The same octaves at the same frequencies as texloom's workloads, each by quick-noise's fastest path.
//! Colours are blended as sRGB bytes, which is far less work than texloom's Oklab and linear light.

use std::ops::Range;

use quick_noise::simd::SimdSliceIterExt;
use quick_noise::{BatchNoise, Cellular, Fbm, Grid, Perlin, Simplex};

/// Every kind of output. Those that a workload leaves alone are never paged in.
pub struct Picture {
    side: usize,
    floats: Vec<f32>,
    pub colors: Vec<[u8; 3]>,
    maps: [Vec<u8>; 2],
    scratch: [Vec<f32>; 4],
}

/// Some whole rows of the picture.
struct Band {
    grid: Grid<2>,
    /// The size of a pixel in units of texloom's `p`.
    pixel: f32,
}

impl Band {
    fn fbm(&self, frequency: f32, octaves: usize, seed: i64, out: &mut [f32]) {
        self.grid.builder::<Fbm, Perlin>().octaves(octaves).frequency(frequency * self.pixel).seed(seed).fill(out);
    }

    fn warped(&self, [x, y]: [&[f32]; 2], amount: f32, frequency: f32, octaves: usize, seed: i64, out: &mut [f32]) {
        let (x, y) = (x.simd_iter_static(), y.simd_iter_static());
        let builder = self.grid.warp_builder::<Fbm, Perlin>(amount / self.pixel, x, y);
        builder.octaves(octaves).frequency(frequency * self.pixel).seed(seed).fill(out);
    }

    /// The first offset is not warped, so it takes the grid path. The rest take the batch path.
    fn two_levels(&self, amount: f32, frequency: f32, octaves: usize, [ax, ay, bx, by]: [&mut [f32]; 4]) {
        self.fbm(frequency, octaves, 1, ax);
        self.fbm(frequency, octaves, 2, ay);
        self.warped([ax, ay], amount, frequency, octaves, 3, bx);
        self.warped([ax, ay], amount, frequency, octaves, 4, by);
    }

    fn cells(&self, frequency: f32, out: &mut [f32]) {
        self.grid.builder::<Fbm, Cellular>().octaves(1).frequency(frequency * self.pixel).fill(out);
    }

    fn simplex(&self, frequency: f32, out: &mut [f32]) {
        let builder = BatchNoise::<2, Fbm, Simplex>::builder(self.grid.x_iter(), self.grid.y_iter());
        builder.octaves(5).frequency(frequency * self.pixel).fill(out);
    }
}

impl Picture {
    pub fn new(side: usize) -> Picture {
        let pixels = side * side;
        let (maps, scratch) = ([(); 2].map(|()| vec![0; pixels]), [(); 4].map(|()| vec![0.0; pixels]));
        Picture { side, floats: vec![0.0; pixels], colors: vec![[0; 3]; pixels], maps, scratch }
    }

    /// Renders the first `height` rows, in bands of `rows`.
    pub fn render(&mut self, workload: &str, height: usize, rows: usize) {
        for top in (0..height).step_by(rows) {
            self.render_band(workload, top..height.min(top + rows));
        }
        std::hint::black_box(self);
    }

    fn render_band(&mut self, workload: &str, rows: Range<usize>) {
        let grid = Grid::<2>::new(self.side, rows.len()).sample_position(0.0, rows.start as f64);
        let band = Band { grid, pixel: 1.0 / self.side as f32 };
        let pixels = rows.start * self.side..rows.end * self.side;
        let [a, b, c, d] = self.scratch.each_mut().map(|plane| &mut plane[..pixels.len()]);
        let (floats, colors) = (&mut self.floats[pixels.clone()], &mut self.colors[pixels.clone()]);
        match workload {
            "fbm" => band.fbm(8.0, 6, 0, floats),
            "cells" => band.cells(16.0, floats),
            "simplex" => band.simplex(8.0, floats),
            "warp" => {
                band.two_levels(0.5, 3.0, 6, [a, b, c, d]);
                band.warped([c, d], 0.5, 3.0, 6, 5, floats);
            }
            "fbm3" => {
                let grid = Grid::<3>::new(self.side, rows.len(), 1).sample_position(0.0, rows.start as f64, 19.0);
                grid.builder::<Fbm, Perlin>().octaves(6).frequency(8.0 * band.pixel).fill(floats);
            }
            "ramp" => {
                band.fbm(8.0, 6, 0, a);
                marble_colors(a, colors);
            }
            "marble" => {
                band.two_levels(2.0, 0.5, 8, [a, b, c, d]);
                band.warped([c, d], 2.0, 3.0, 6, 5, a);
                marble_colors(a, colors);
            }
            "material" => {
                band.cells(12.0, a);
                band.fbm(40.0, 4, 1, b);
                band.simplex(4.0, c);
                let [heights, roughnesses] = self.maps.each_mut().map(|map| &mut map[pixels.clone()]);
                material([a, b, c], colors, heights, roughnesses);
            }
            _ => panic!("unknown workload `{workload}`"),
        }
    }
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    (to - from).mul_add(share, from)
}

fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) * (1.0 / (to - from))).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Adding 2^23 rounds a float into its low bits, which vectorises where `as u8` does not.
fn byte(level: f32) -> u8 {
    (level + 8_388_608.0).to_bits() as u8
}

fn marble_colors(noise: &[f32], colors: &mut [[u8; 3]]) {
    for (color, noise) in colors.iter_mut().zip(noise) {
        // This spreads the noise about as widely as texloom's fbm.
        let share = noise.mul_add(1.1, 0.5).clamp(0.0, 1.0);
        *color = [(38.0, 235.0), (38.0, 230.0), (43.0, 224.0)].map(|(vein, base)| byte(mix(vein, base, share)));
    }
}

fn material([cells, grains, mosses]: [&[f32]; 3], albedos: &mut [[u8; 3]], heights: &mut [u8], roughnesses: &mut [u8]) {
    let noises = cells.iter().zip(grains).zip(mosses);
    for (((cell, grain), moss), ((albedo, height), roughness)) in
        noises.zip(albedos.iter_mut().zip(heights).zip(roughnesses))
    {
        let (stones, moss) = (smoothstep(0.7, 0.3, *cell), smoothstep(0.0, 0.2, *moss));
        let grain = (grain + 0.5).clamp(0.0, 1.0);
        let channels = [(85.0, 176.0, 74.0), (80.0, 168.0, 107.0), (74.0, 152.0, 42.0)];
        *albedo = channels
            .map(|(dark, light, green)| byte(mix(mix(dark, light, grain), green, moss) * mix(0.4, 1.0, stones)));
        *height = byte(255.0 * stones * mix(0.8, 1.0, grain));
        *roughness = byte(255.0 * mix(mix(0.5, 0.8, grain), 0.95, moss));
    }
}
