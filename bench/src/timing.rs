//! How texloom and its peers are timed. The peer program includes this file too.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

/// A measurement stops after this many runs once it has taken `PATIENCE`, or after one slow run.
const RUNS: usize = 3;
const PATIENCE: Duration = Duration::from_millis(60);
const SLOW: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    Elapsed,
    /// Summed over the process's threads.
    Cpu,
}

impl Clock {
    /// The seconds of the best of several runs.
    pub fn time<T>(self, mut run: impl FnMut() -> T) -> f64 {
        best(|| self.once(&mut run))
    }

    /// The seconds of one run.
    pub fn once<T>(self, run: impl FnOnce() -> T) -> f64 {
        let (cpu, elapsed) = (ProcessTime::now(), Instant::now());
        std::hint::black_box(run());
        if self == Clock::Cpu { cpu.elapsed() } else { elapsed.elapsed() }.as_secs_f64()
    }
}

/// The least of several measurements. The first warms the caches, and noise only ever adds time.
pub fn best(mut measure: impl FnMut() -> f64) -> f64 {
    let (start, mut least) = (Instant::now(), f64::INFINITY);
    for runs in 1.. {
        least = least.min(measure());
        if least > SLOW.as_secs_f64() || (runs >= RUNS && start.elapsed() > PATIENCE) {
            break;
        }
    }
    least
}
