//! How large the pictures are, and which part of the plane they show.

use texloom_lang::{Canvas, Program, Region, Size};

use super::{Scale, View};
use crate::terminal::{GAP, Window};

/// A picture is at least as wide as its caption.
const NARROWEST_COLUMN: usize = 17;
/// The captions, the next prompt and the entry stay in sight.
const SPARE_ROWS: usize = 4;
/// A title, a summary and a blank line.
const CAPTION_ROWS: usize = 3;
/// Half blocks are so coarse that each is the mean of several pixels.
const MOST_SAMPLES: usize = 4;

pub struct Sizing {
    pub canvas: Canvas,
    /// The pixels of the canvas, along each side, that make one on the screen.
    pub samples: usize,
    /// Copies across and down.
    pub copies: [usize; 2],
    /// Pictures side by side, and the columns from each to the next.
    pub across: usize,
    pub stride: usize,
    /// Whether the window is tall enough for all their rows.
    pub is_all_in_sight: bool,
}

impl Sizing {
    pub fn new(program: &Program, view: &View, window: &Window) -> Sizing {
        let own = program.defaults.canvas();
        let count = program.outputs.len().max(1);
        let most_across = ((window.columns + GAP) / (NARROWEST_COLUMN + GAP)).max(1);
        let across = count.div_ceil(count.div_ceil(most_across));
        let columns = ((window.columns + GAP) / across).saturating_sub(GAP).max(1);
        let room = [columns * window.cell[0], window.rows.saturating_sub(SPARE_ROWS).max(1) * window.cell[1]];

        let tile = program.wrap.tile;
        let copies = [tile.x, tile.y].map(|tiles| if tiles && view.repeats && view.zoom.is_none() { 2 } else { 1 });
        let full = [own.size.width(), own.size.height()];
        let usual = window.usual_side as f64 / full[0].min(full[1]) as f64;
        let fits = [0, 1].map(|axis| (room[axis] / copies[axis]) as f64 / full[axis] as f64);
        let scale = fits[0].min(fits[1]).min(match view.scale {
            Scale::Small => (usual / 2.0).min(1.0),
            Scale::Usual => usual.min(1.0),
            Scale::Large => 1.0,
        });
        let shown = full.map(|side| ((side as f64 * scale + 1e-6) as usize).max(1));
        let samples = if window.is_coarse { (full[0] / shown[0]).clamp(1, MOST_SAMPLES) } else { 1 };

        let size = Size::new((shown[0] * samples) as u64, (shown[1] * samples) as u64).unwrap_or(own.size);
        let canvas = Canvas { size, region: view.zoom.and_then(|zoom| zoom.region(size).ok()), ..own };
        let used = (shown[0] * copies[0]).div_ceil(window.cell[0]).max(NARROWEST_COLUMN.min(columns));
        let rows = count.div_ceil(across) * ((shown[1] * copies[1]).div_ceil(window.cell[1]) + CAPTION_ROWS);
        Sizing { canvas, samples, copies, across, stride: used + GAP, is_all_in_sight: rows < window.rows }
    }
}

impl super::Zoom {
    pub fn region(self, size: Size) -> Result<Region, String> {
        let half = size.extent().high().map(|side| side / 2.0);
        let center = self.center.unwrap_or(half);
        let corner = |sign: f64| [0, 1].map(|axis| center[axis] + sign * half[axis] / self.factor);
        Region::new(corner(-1.0), corner(1.0))
    }
}
