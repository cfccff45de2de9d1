//! Fast hashing, for the small keys that drawing looks up many times a frame.
//!
//! The standard library's SipHash resists an attacker who chooses the keys, and is several times
//! slower for that. Our keys are our own, so foldhash with a fixed seed will do. Its hashes differ
//! between platforms, so neither one of them nor the order of a [`FastMap`] may reach a game's
//! state. What must be the same everywhere uses [`Checksum`](super::checksum::Checksum).

use foldhash::fast::{FixedState, FoldHasher};
use std::collections::HashMap;
use std::hash::BuildHasher;

pub(crate) type FastMap<K, V> = HashMap<K, V, FixedState>;

/// A hasher for telling, within one program, whether two values are the same.
#[inline]
pub(crate) fn fast_hasher() -> FoldHasher<'static> {
    FixedState::default().build_hasher()
}
