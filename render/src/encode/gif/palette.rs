//! Chooses up to 256 colours for a set of pixels, and finds the nearest of them to any other.

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub type Rgb = [u8; 3];

/// Pixels beyond this many hardly change a palette.
const SAMPLES: usize = 1 << 17;
const REFINEMENTS: usize = 3;
/// The colour cube is searched in cells of this side.
const CELL: u8 = 8;
const CELLS: usize = 256 / CELL as usize;

pub struct Palette {
    pub colors: Vec<Rgb>,
    /// For each cell, the colours that are nearest to some part of it.
    candidates: Vec<OnceLock<Vec<u8>>>,
}

/// Sampled colours, each with how often it came up.
type Cluster = Vec<(Rgb, u32)>;

impl Palette {
    fn new(colors: Vec<Rgb>) -> Palette {
        Palette { colors, candidates: vec![OnceLock::new(); CELLS.pow(3)] }
    }

    /// At most `most` colours for `count` pixels, of which `pixel` gives those that show. Few colours are kept exactly.
    pub fn fit(count: usize, pixel: impl Fn(usize) -> Option<Rgb>, most: usize) -> Palette {
        let mut distinct = FxHashSet::default();
        let mut last = None;
        let mut changes = (0..count).filter_map(&pixel).filter(|&color| last.replace(color) != Some(color));
        if changes.all(|color| !distinct.insert(color) || distinct.len() <= most) {
            distinct.extend(distinct.is_empty().then_some([0; 3]));
            let mut colors: Vec<Rgb> = distinct.into_iter().collect();
            colors.sort_unstable();
            return Palette::new(colors);
        }
        let mut counts: FxHashMap<Rgb, u32> = distinct.into_iter().map(|color| (color, 1)).collect();
        // Steps of the golden ratio fall into step with no row, frame or pattern.
        let places = (0..SAMPLES.min(2 * count) as u64)
            .map(|step| (u128::from(step.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * count as u128) >> 64);
        places.filter_map(|place| pixel(place as usize)).for_each(|color| *counts.entry(color).or_default() += 1);
        let mut samples: Cluster = counts.into_iter().collect();
        samples.sort_unstable();
        (0..REFINEMENTS).fold(Palette::new(divide(samples.clone(), most)), |palette, _| palette.refine(&samples))
    }

    /// Moves each colour to the mean of the samples that are nearest to it.
    fn refine(&self, samples: &Cluster) -> Palette {
        let nearest: Vec<u8> = samples.par_iter().map(|sample| self.nearest(sample.0)).collect();
        let mut clusters = vec![Cluster::new(); self.colors.len()];
        samples.iter().zip(nearest).for_each(|(&sample, index)| clusters[usize::from(index)].push(sample));
        Palette::new(clusters.iter().filter(|cluster| !cluster.is_empty()).map(center).collect())
    }

    pub fn nearest(&self, color: Rgb) -> u8 {
        let cell = color.iter().fold(0, |cell, level| cell * CELLS + usize::from(level / CELL));
        let candidates =
            self.candidates[cell].get_or_init(|| self.candidates_for(color.map(|level| level / CELL * CELL)));
        let distance = |index: u8| squared(|axis| color[axis].abs_diff(self.colors[usize::from(index)][axis]));
        // The index rides in the low byte, which keeps the search free of branches.
        candidates.iter().map(|&index| distance(index) << 8 | u32::from(index)).min().unwrap_or(0) as u8
    }

    /// A colour is ruled out if another is nearer to all of the cell than it is to any of it.
    fn candidates_for(&self, low: Rgb) -> Vec<u8> {
        let high = low.map(|level| level + (CELL - 1));
        let nearest = |color: &Rgb| squared(|axis| color[axis].abs_diff(color[axis].clamp(low[axis], high[axis])));
        let farthest =
            |color: &Rgb| squared(|axis| color[axis].abs_diff(low[axis]).max(color[axis].abs_diff(high[axis])));
        let bound = self.colors.iter().map(farthest).min().unwrap_or(0);
        (0..=u8::MAX).zip(&self.colors).filter(|(_, color)| nearest(color) <= bound).map(|(index, _)| index).collect()
    }
}

fn squared(along: impl Fn(usize) -> u8) -> u32 {
    (0..3).map(|axis| u32::from(along(axis)).pow(2)).sum()
}

/// Cuts the cluster with the greatest error along one axis at its mean, until there are `most`.
fn divide(samples: Cluster, most: usize) -> Vec<Rgb> {
    let measure = |cluster: Cluster| {
        let mean = mean(&cluster);
        let error = |axis: usize| -> f64 {
            cluster.iter().map(|(color, count)| f64::from(*count) * (f64::from(color[axis]) - mean[axis]).powi(2)).sum()
        };
        let (error, axis) = (0..3).map(|axis| ((1e3 * error(axis)) as u64, axis)).max().unwrap_or_default();
        (error, axis, mean[axis], cluster)
    };
    let mut clusters = vec![measure(samples)];
    while clusters.len() < most
        && let Some((_, axis, cut, cluster)) = clusters.pop_if(|worst| worst.0 > 0)
    {
        let halves: (Cluster, Cluster) = cluster.into_iter().partition(|(color, _)| f64::from(color[axis]) < cut);
        clusters.extend([halves.0, halves.1].map(measure));
        clusters.sort_by_key(|cluster| cluster.0);
    }
    clusters.iter().map(|cluster| center(&cluster.3)).collect()
}

fn mean(cluster: &Cluster) -> [f64; 3] {
    let total = |of: &dyn Fn(Rgb) -> u8| {
        cluster.iter().map(|&(color, count)| u64::from(count) * u64::from(of(color))).sum::<u64>()
    };
    let count = total(&|_| 1) as f64;
    [0, 1, 2].map(|axis| total(&|color| color[axis]) as f64 / count)
}

fn center(cluster: &Cluster) -> Rgb {
    mean(cluster).map(|level| level.round() as u8)
}
