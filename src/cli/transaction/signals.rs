//! Makes Ctrl-C and `kill` wait for a moment's work that must not be cut in half.
//!
//! Any thread may be the one to get a signal, so blocking it in this one would not do.

#![allow(unsafe_code, reason = "the standard library cannot catch a signal, and the handler only stores to an atomic")]

use std::sync::atomic::{AtomicI32, Ordering};

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ, c_int};

/// With the last caught, a write past the limit on a file's size fails like one to a full disk.
const SIGNALS: [c_int; 5] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ];

static CAUGHT: AtomicI32 = AtomicI32::new(0);

/// A signal that comes while this lives takes effect when it is dropped.
pub struct Deferred([libc::sigaction; SIGNALS.len()]);

extern "C" fn note(signal: c_int) {
    if signal != SIGXFSZ {
        CAUGHT.store(signal, Ordering::Relaxed);
    }
}

impl Deferred {
    pub fn new() -> Deferred {
        // Zeros are a valid action, with no flags and an empty mask.
        Deferred(SIGNALS.map(|signal| unsafe {
            let [mut new, mut old]: [libc::sigaction; 2] = std::mem::zeroed();
            (new.sa_sigaction, new.sa_flags) = (note as extern "C" fn(c_int) as libc::sighandler_t, libc::SA_RESTART);
            libc::sigaction(signal, &new, &mut old);
            old
        }))
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        for (signal, old) in SIGNALS.into_iter().zip(&self.0) {
            unsafe { libc::sigaction(signal, old, std::ptr::null_mut()) };
        }
        if let signal @ 1.. = CAUGHT.swap(0, Ordering::Relaxed) {
            unsafe { libc::raise(signal) };
        }
    }
}
