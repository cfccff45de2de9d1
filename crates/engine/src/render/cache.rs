//! GPU objects that are made on demand and dropped when frames stop using them.

use crate::base::map::FastMap;
use std::hash::Hash;

/// Frames for which an unused entry is kept.
const MAX_IDLE_FRAMES: u8 = 2;

pub(super) struct Cache<K, V>(FastMap<K, (V, u8)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(FastMap::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        let (value, idle) = self.0.entry(key).or_insert_with(|| (make(), 0));
        *idle = 0;
        value.clone()
    }

    pub fn end_frame(&mut self) {
        self.0.retain(|_, (_, idle)| {
            *idle += 1;
            *idle <= MAX_IDLE_FRAMES
        });
    }
}
