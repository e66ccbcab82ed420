//! Shares a band among the threads, in blocks of tiles.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::ROWS;
use super::machine::Machine;
use super::sinks::{BLOCK_WIDTH, CACHE_LINE, Sinks};
use super::tape::Tape;
use super::vector::Lanes;
use crate::filter::{Images, Plane};
use crate::layout::Layout;
use crate::plan::Plan;
use crate::progress::Progress;
use crate::watch::Extremes;

/// Targets of more bytes than this cannot stay in the cache, so they are written past it.
const CACHED_BYTES: usize = 48 << 20;

/// The widest vector, so that a few points cost one tile.
pub const POINTS_IN_A_ROW: usize = 16;

/// What every tile of a pass reads.
pub struct Scene<'a> {
    pub plan: &'a Plan,
    pub progress: Progress,
    pub xs: &'a [f32],
    pub ys: &'a [f32],
    pub images: Cow<'a, Images<Plane>>,
    /// If there are any, they stand in for the pixels, in rows of `POINTS_IN_A_ROW`.
    pub points: &'a [[f32; 2]],
}

struct Block<'t> {
    columns: Range<usize>,
    rows: Range<usize>,
    /// For each target in turn, the block's part of each row.
    pixels: Vec<&'t mut [u8]>,
    past_cache: bool,
}

impl Block<'_> {
    /// Writes one of several equal shares of its rows to each target.
    fn write<S: Simd>(&mut self, sinks: &mut Sinks<S>, layouts: &[Layout], share: usize, shares: usize) {
        let (mut word, [top, end]) = (0, [share, share + 1].map(|share| self.rows.len() * share / shares));
        for (&layout, parts) in layouts.iter().zip(self.pixels.chunks_mut(self.rows.len())) {
            sinks.write(layout, [word, top], &mut parts[top..end], self.past_cache);
            word += layout.words();
        }
    }
}

impl Scene<'_> {
    /// Renders `rows` of a pass, and returns the extremes of its watched values there.
    pub fn render(
        &self,
        level: Level,
        tape: &Tape,
        layouts: &[Layout],
        rows: Range<usize>,
        targets: &mut [&mut [u8]],
    ) -> Vec<Extremes> {
        let width = if self.points.is_empty() { self.xs.len() } else { POINTS_IN_A_ROW };
        let count = rows.len().div_ceil(ROWS) * width.div_ceil(BLOCK_WIDTH);
        let blocks = Mutex::new(split(width, rows, layouts, targets));
        let next = || blocks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |_| dispatch!(level, simd => self.work(simd, tape, layouts, &next));
        if count == 1 {
            return work(0);
        }
        let merge = |a: Vec<Extremes>, b: Vec<Extremes>| a.into_iter().zip(b).map(|(a, b)| a.merge(b)).collect();
        let workers = 0..rayon::current_num_threads().min(count);
        workers.into_par_iter().with_max_len(1).map(work).reduce_with(merge).unwrap_or_default()
    }

    /// One thread's part: it takes blocks until there are none.
    fn work<'t, S: Simd>(
        &self,
        simd: S,
        tape: &Tape,
        layouts: &[Layout],
        next: &dyn Fn() -> Option<Block<'t>>,
    ) -> Vec<Extremes> {
        let mut machine = Machine::new(simd, self, tape);
        // Memory takes a block past the cache slowly, so that goes on between the tiles of the next.
        let mut held: Option<Block> = None;
        while let Some(mut block) = next().filter(|_| !self.progress.is_cancelled()) {
            machine.start_rows(block.rows.start);
            let tiles = block.columns.len().div_ceil(Lanes::<S>::COUNT);
            for tile in 0..tiles {
                machine.sinks.column = tile * Lanes::<S>::COUNT;
                machine.tile(block.columns.start + machine.sinks.column, block.rows.len());
                held.iter_mut().for_each(|held| held.write(&mut machine.sinks, layouts, tile, tiles));
            }
            let pixels = block.columns.len() * block.rows.len();
            if block.past_cache {
                machine.sinks.hold();
                held = Some(block);
            } else {
                block.write(&mut machine.sinks, layouts, 0, 1);
            }
            self.progress.advance(pixels);
        }
        held.iter_mut().for_each(|held| held.write(&mut machine.sinks, layouts, 0, 1));
        machine.sinks.extremes()
    }
}

/// The blocks, from the top. Each row of them is cut when it is reached.
fn split<'t>(
    width: usize,
    rows: Range<usize>,
    layouts: &[Layout],
    targets: &'t mut [&mut [u8]],
) -> impl Iterator<Item = Block<'t>> + Send {
    let past_cache = targets.iter().map(|target| target.len()).sum::<usize>() > CACHED_BYTES;
    // Only whole cache lines can go past the cache, so a narrow first block brings the rest into line.
    let first_width = match (targets.first(), layouts.first()) {
        (Some(target), Some(layout)) if past_cache => (1..=CACHE_LINE)
            .find(|columns| (target.as_ptr().addr() + columns * layout.pixel_bytes()).is_multiple_of(CACHE_LINE)),
        _ => None,
    };
    let lefts: Vec<usize> =
        [0].into_iter().chain((first_width.unwrap_or(BLOCK_WIDTH)..width).step_by(BLOCK_WIDTH)).collect();
    let mut lines: Vec<_> = std::iter::zip(targets, layouts)
        .map(|(target, layout)| (target.chunks_mut(width * layout.pixel_bytes()), layout.pixel_bytes()))
        .collect();
    rows.clone().step_by(ROWS).flat_map(move |top| {
        let rows = top..rows.end.min(top + ROWS);
        let block = |(&left, &right): (&usize, &usize)| {
            let pixels = Vec::with_capacity(rows.len() * lines.len());
            Block { columns: left..right, rows: rows.clone(), pixels, past_cache }
        };
        let mut blocks: Vec<Block> = lefts.iter().zip(lefts[1..].iter().chain([&width])).map(block).collect();
        for (lines, pixel_bytes) in &mut lines {
            for mut line in lines.take(rows.len()) {
                for block in &mut blocks {
                    let part;
                    (part, line) = line.split_at_mut(line.len().min(block.columns.len() * *pixel_bytes));
                    block.pixels.push(part);
                }
            }
        }
        blocks
    })
}
