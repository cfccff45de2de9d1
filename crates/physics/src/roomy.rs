//! A `Vec` whose clone has room to grow.
//!
//! A rollback clones the world for each tick, and then steps the clone. A plain clone of a `Vec` is
//! exactly full, so the step's first push would copy all of it a second time.

use std::ops::{Deref, DerefMut};

#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct RoomyVec<T>(Vec<T>);

impl<T: Clone> Clone for RoomyVec<T> {
    fn clone(&self) -> Self {
        // Most colliders of a large level have no pairs, and their lists should allocate nothing.
        if self.0.is_empty() {
            return Self(Vec::new());
        }
        let mut items = Vec::with_capacity(self.0.len() + self.0.len() / 8 + 2);
        items.extend_from_slice(&self.0);
        Self(items)
    }
}

impl<T> Deref for RoomyVec<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for RoomyVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
