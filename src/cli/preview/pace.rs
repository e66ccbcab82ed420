//! Chooses how coarse a picture must be to come at once, from how fast the last ones came.

use std::time::Duration;

use texloom::lang::Size;

/// What a hasty frame may take.
const BUDGET: Duration = Duration::from_millis(50);
/// More pixels than this take the budget just to be sent and drawn.
const MOST_PIXELS: f64 = (1 << 21) as f64;
/// Below this a draft shows too little, and saves little.
const SHORTEST_DRAFT: usize = 96;
/// Operations a second, for each thread, before any has been measured.
const FIRST_GUESS: f64 = 2e10;

/// Operations a second on one device.
#[derive(Clone, Copy)]
pub struct Pace(f64);

impl Default for Pace {
    fn default() -> Pace {
        Pace(FIRST_GUESS * rayon::current_num_threads() as f64)
    }
}

impl Pace {
    pub fn measured(size: Size, cost: u64, spent: Duration) -> Pace {
        Pace(size.pixels() as f64 * cost as f64 / spent.as_secs_f64().max(1e-6))
    }

    /// Only halvings, so that a steady animation does not flicker among many sizes.
    pub fn affordable(self, full: Size, cost: u64, pictures: usize) -> Size {
        let pixels = (self.0 * BUDGET.as_secs_f64() / cost as f64).min(MOST_PIXELS / pictures as f64);
        let mut size = full;
        while size.pixels() as f64 > pixels && longer_side(size) / 2 >= SHORTEST_DRAFT {
            size = reduced(full, longer_side(size) / 2);
        }
        size
    }
}

fn longer_side(size: Size) -> usize {
    size.width().max(size.height())
}

/// The same shape, as nearly as may be, with no side over `longest`.
pub fn reduced(size: Size, longest: usize) -> Size {
    let scale = (longest as f64 / longer_side(size) as f64).min(1.0);
    let [width, height] = [size.width(), size.height()].map(|side| (side as f64 * scale).round().max(1.0) as u64);
    Size::new(width, height).unwrap_or(size)
}
