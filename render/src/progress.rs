//! Follows a render, and stops it, from any thread.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::device::Error;

type Listener = Box<dyn Fn(&Progress) + Send + Sync>;

/// Follows a render, and cancels it. Clones share one state, so keep one and hand the other over.
///
/// It follows one render at a time, and starts from 0 with each. Once cancelled it stays so.
#[derive(Clone, Default)]
pub struct Progress(Arc<State>);

#[derive(Default)]
struct State {
    is_cancelled: AtomicBool,
    /// Pixels, counted once for each pass.
    done: AtomicU64,
    total: AtomicU64,
    /// The frames of an animation that are done, and those that come after this one.
    frames: [AtomicU64; 2],
    listener: Option<Listener>,
}

impl Progress {
    /// A handle to poll.
    pub fn new() -> Progress {
        Progress::default()
    }

    /// A handle that also calls `listener` after each piece of work, on whichever thread did it.
    /// That is every few thousand pixels, so the listener should be quick.
    pub fn with_listener(listener: impl Fn(&Progress) + Send + Sync + 'static) -> Progress {
        Progress(Arc::new(State { listener: Some(Box::new(listener)), ..State::default() }))
    }

    /// The share of the render that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        let of_frame = (self.0.done.load(Relaxed) as f64 / self.0.total.load(Relaxed).max(1) as f64).min(1.0);
        let [before, after] = self.0.frames.each_ref().map(|frames| frames.load(Relaxed) as f64);
        ((before + of_frame) / (before + 1.0 + after)) as f32
    }

    /// Makes the render fail as soon as the pieces in hand are finished.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Progress::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    pub(crate) fn restart(&self, total: u64) {
        self.0.done.store(0, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// Makes the next render count as one frame of several.
    #[cfg(feature = "formats")]
    pub(crate) fn set_frame(&self, frame: u32, frames: u32) {
        self.0.frames[0].store(frame.into(), Relaxed);
        self.0.frames[1].store((frames - 1 - frame).into(), Relaxed);
    }

    /// Counts pixels of one pass as done.
    pub(crate) fn advance(&self, pixels: usize) {
        self.0.done.fetch_add(pixels as u64, Relaxed);
        if let Some(listener) = &self.0.listener {
            listener(self);
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Progress").field("fraction", &self.fraction()).field("cancelled", &self.is_cancelled()).finish()
    }
}
