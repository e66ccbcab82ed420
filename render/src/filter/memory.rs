//! Memory for planes. A large one comes in huge pages where the system has them, since touching its small pages for the
//! first time would cost as much as blurring it.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

/// The size of a huge page.
const LARGE_BYTES: usize = 2 << 20;

/// Floats that start as zero.
#[derive(Debug)]
pub enum Floats {
    Small(Vec<f32>),
    Large(MmapMut),
}

impl Floats {
    pub fn new(count: usize) -> Floats {
        match (4 * count >= LARGE_BYTES).then(|| MmapMut::map_anon(4 * count)) {
            Some(Ok(map)) => {
                // It is only advice.
                #[cfg(target_os = "linux")]
                let _ = map.advise(memmap2::Advice::HugePage);
                Floats::Large(map)
            }
            _ => Floats::Small(vec![0.0; count]),
        }
    }
}

impl Clone for Floats {
    fn clone(&self) -> Floats {
        let mut copy = Floats::new(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Floats {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        match self {
            Floats::Small(floats) => floats,
            Floats::Large(map) => bytemuck::cast_slice(map),
        }
    }
}

impl DerefMut for Floats {
    fn deref_mut(&mut self) -> &mut [f32] {
        match self {
            Floats::Small(floats) => floats,
            Floats::Large(map) => bytemuck::cast_slice_mut(map),
        }
    }
}
