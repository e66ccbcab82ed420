//! How both sides are timed.

use std::time::Instant;

const RUNS: usize = 7;

/// The median of several runs, after one that warms the caches and maps the memory.
pub fn median_seconds(mut run: impl FnMut()) -> f64 {
    run();
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64()
    });
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}
