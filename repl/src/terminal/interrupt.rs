//! Ctrl-C cancels the render in hand, and a slow one says so.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use texloom_render::Progress;

use super::style::{FAINT, paint};

/// Quicker work shows no progress, and slower work shows it this often.
const PATIENCE: Duration = Duration::from_millis(400);

static IN_HAND: Mutex<Option<Progress>> = Mutex::new(None);

fn swap(progress: Option<Progress>) -> Option<Progress> {
    std::mem::replace(&mut IN_HAND.lock().unwrap_or_else(PoisonError::into_inner), progress)
}

/// From now on Ctrl-C leaves the process running.
pub fn catch() {
    let _ = ctrlc::set_handler(|| IN_HAND.lock().iter().flat_map(|held| &**held).for_each(Progress::cancel));
}

/// Forgets any earlier Ctrl-C.
pub fn reset() {
    swap(Some(Progress::new()));
}

/// Makes Ctrl-C cancel `progress`, even one that was pressed while the script compiled.
pub fn cancels(progress: Progress) -> Progress {
    if swap(Some(progress.clone())).is_some_and(|earlier| earlier.is_cancelled()) {
        progress.cancel();
    }
    progress
}

pub fn watch<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let (start, reports) = (Instant::now(), AtomicU64::new(0));
    let result = work(&cancels(Progress::with_listener(move |progress| {
        let due = start.elapsed().div_duration_f32(PATIENCE) as u64;
        if reports.fetch_max(due, Ordering::Relaxed) < due {
            let report = format!("rendering, {:.0}%; Ctrl-C cancels", 100.0 * progress.fraction());
            let _ = write!(anstream::stderr(), "\r{}", paint(FAINT, &report));
        }
    })));
    if start.elapsed() >= PATIENCE {
        let _ = write!(std::io::stderr(), "\r\x1b[K");
    }
    result
}
