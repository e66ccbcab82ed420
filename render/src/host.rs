//! What the filters, the encoders and the decoders ask of the machine that they run on.

use fearless_simd::{Level, dispatch};
use memmap2::MmapMut;

/// Runs loops with the widest vectors that the processor has. No operation is fused, so the result is the same on all.
#[inline(always)]
pub fn vectorized<T>(loops: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _ => loops())
}

/// Whether the system would give this process so much more memory. An allocation that it refuses ends the process.
pub fn has_memory(bytes: u64) -> bool {
    /// For the threads, the bands and the encoders.
    const SPARE_BYTES: u64 = 256 << 20;
    bytes < SPARE_BYTES / 4 || usize::try_from(bytes + SPARE_BYTES).is_ok_and(|bytes| MmapMut::map_anon(bytes).is_ok())
}
