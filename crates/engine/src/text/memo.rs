//! Remembers the results of slow look-ups in a font's tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A direct-mapped cache: each key has one slot, which it takes from whichever key had it before.
/// It never grows and needs no lock, so all copies of a font can share it.
pub(super) struct Memo(Box<[AtomicU64]>);

impl Memo {
    /// `slots` is a power of two.
    pub fn new(slots: usize) -> Self {
        // No character, glyph or pair of glyphs has the key `u32::MAX`.
        Self((0..slots).map(|_| AtomicU64::new(u64::MAX)).collect())
    }

    #[inline(always)]
    pub fn get(&self, key: u32, find: impl FnOnce() -> u32) -> u32 {
        // Fibonacci hashing: the high bits of the product depend on all bits of the key.
        let hash = key.wrapping_mul(0x9e37_79b9) >> 16;
        let slot = &self.0[hash as usize & (self.0.len() - 1)];
        let entry = slot.load(Relaxed);
        if (entry >> 32) as u32 == key {
            return entry as u32;
        }
        let value = find();
        slot.store(u64::from(key) << 32 | u64::from(value), Relaxed);
        value
    }
}
