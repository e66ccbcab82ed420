//! Shares a band among the threads in blocks, and gathers each block's tiles into rows of pixels.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use texloom_lang::graph::Id;

use super::ROWS;
use super::kernel::UNROLL;
use super::machine::Machine;
use super::ops::Lanes;
use super::tape::Tape;
use crate::layout::Layout;
use crate::plan::Plan;
use crate::progress::Progress;
use crate::watch::Extremes;

/// The columns in one thread's share of work.
const BLOCK_WIDTH: usize = 256;
/// Longer than a block's row, so that a tile's rows do not all fall in the same cache sets.
const STAGING_STRIDE: usize = BLOCK_WIDTH + 16;
const STAGING_PLANE: usize = STAGING_STRIDE * ROWS;

/// What every tile of a pass reads.
pub struct Scene<'a> {
    pub plan: &'a Plan,
    pub progress: Progress,
    pub xs: Vec<f32>,
    pub ys: Vec<f32>,
    pub images: FxHashMap<Id, crate::filter::Plane>,
}

struct Block<'t> {
    columns: Range<usize>,
    rows: Range<usize>,
    /// For each target in turn, the block's part of each row.
    pixels: Vec<&'t mut [u8]>,
}

/// One thread's state.
struct Worker<'a, S: Simd> {
    simd: S,
    tape: &'a Tape,
    machine: Machine<'a, S>,
    /// The rows that the machine's row stage was last run for.
    top_row: Option<usize>,
    /// A plane of words for each of the tape's.
    staging: Vec<u32>,
    /// For each watched value, its greatest bits as signed and as unsigned integers.
    greatest: Vec<(S::i32s, S::u32s)>,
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
        let blocks = split(self.xs.len(), rows, layouts, targets);
        dispatch!(level, simd => self.render_blocks(simd, tape, layouts, blocks))
    }

    fn render_blocks<S: Simd>(&self, simd: S, tape: &Tape, layouts: &[Layout], blocks: Vec<Block>) -> Vec<Extremes> {
        let worker = || Worker {
            simd,
            tape,
            machine: Machine::new(simd, self, tape),
            top_row: None,
            staging: vec![0; tape.words.len() * STAGING_PLANE],
            greatest: vec![(S::i32s::splat(simd, 0), S::u32s::splat(simd, 0)); tape.watched.len()],
        };
        let workers = blocks.into_par_iter().fold(worker, |mut worker, block| {
            if !self.progress.is_cancelled() {
                let pixels = block.columns.len() * block.rows.len();
                worker.render(block, layouts);
                self.progress.advance(pixels);
            }
            worker
        });
        let merge = |a: Vec<Extremes>, b: Vec<Extremes>| a.into_iter().zip(b).map(|(a, b)| a.merge(b)).collect();
        workers.map(Worker::extremes).reduce_with(merge).unwrap_or_default()
    }
}

fn split<'t>(width: usize, rows: Range<usize>, layouts: &[Layout], targets: &'t mut [&mut [u8]]) -> Vec<Block<'t>> {
    let mut blocks = Vec::new();
    for top in rows.clone().step_by(ROWS) {
        for left in (0..width).step_by(BLOCK_WIDTH) {
            let pixels = Vec::with_capacity(ROWS * targets.len());
            blocks.push(Block {
                columns: left..width.min(left + BLOCK_WIDTH),
                rows: top..rows.end.min(top + ROWS),
                pixels,
            });
        }
    }
    let across = width.div_ceil(BLOCK_WIDTH);
    for (target, layout) in targets.iter_mut().zip(layouts) {
        for (index, row) in target.chunks_exact_mut(width * layout.pixel_bytes()).enumerate() {
            let parts = row.chunks_mut(BLOCK_WIDTH * layout.pixel_bytes());
            blocks[index / ROWS * across..].iter_mut().zip(parts).for_each(|(block, part)| block.pixels.push(part));
        }
    }
    blocks
}

impl<S: Simd> Worker<'_, S> {
    fn render(&mut self, mut block: Block, layouts: &[Layout]) {
        let rows = block.rows.len();
        if self.top_row.replace(block.rows.start) != Some(block.rows.start) {
            self.machine.start_rows(block.rows.start);
        }
        for column in block.columns.clone().step_by(Lanes::<S>::COUNT) {
            self.machine.tile(column, rows);
            self.simd.vectorize(
                #[inline(always)]
                || self.gather(column - block.columns.start, rows),
            );
        }
        let mut first_word = 0;
        for (layout, parts) in layouts.iter().zip(block.pixels.chunks_mut(rows)) {
            for (row, part) in parts.iter_mut().enumerate() {
                layout.unpack(&self.staging[first_word * STAGING_PLANE + row * STAGING_STRIDE..], STAGING_PLANE, part);
            }
            first_word += layout.words();
        }
    }

    #[inline(always)]
    fn gather(&mut self, offset: usize, rows: usize) {
        let offset = offset.min(BLOCK_WIDTH - Lanes::<S>::COUNT);
        for (&word, plane) in self.tape.words.iter().zip(self.staging.as_chunks_mut::<STAGING_PLANE>().0) {
            let source = self.machine.port(word);
            for (row, line) in plane.as_chunks_mut::<STAGING_STRIDE>().0.iter_mut().enumerate().take(rows) {
                source.get(row).uints().store_slice(&mut line[offset..offset + Lanes::<S>::COUNT]);
            }
        }
        for (&watched, greatest) in self.tape.watched.iter().zip(&mut self.greatest) {
            let source = self.machine.port(watched);
            let (mut signed, mut unsigned) = *greatest;
            for row in (0..rows).step_by(UNROLL) {
                for vector in source.group(row) {
                    (signed, unsigned) = (signed.max(vector.get().ints()), unsigned.max(vector.get().uints()));
                }
            }
            *greatest = (signed, unsigned);
        }
    }

    /// Signed, the greatest bits are the largest positive float's; unsigned, the largest negative one's.
    fn extremes(self) -> Vec<Extremes> {
        let extremes = |(signed, unsigned): &(S::i32s, S::u32s)| Extremes {
            above: signed.reduce_max().cast_unsigned(),
            below: unsigned.reduce_max().saturating_sub(1 << 31),
        };
        self.greatest.iter().map(extremes).collect()
    }
}
