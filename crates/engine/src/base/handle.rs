//! Typed handles, and the generational table behind them.
//!
//! A handle is an index into a table, which is cheap to copy and to look up. An index alone would
//! find the wrong value once its slot was freed and used again. So each slot counts how often it has
//! been freed, which is its *generation*, and a handle works only while it has the same count.

/// A place in [`Slots`]. Once its value is removed it finds nothing, even if the place is reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Id {
    pub index: u32,
    pub generation: u32,
}

#[derive(Clone)]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    /// The indices of the empty slots, which are used before the table grows.
    vacant: Vec<u32>,
}

#[derive(Clone)]
struct Slot<T> {
    generation: u32,
    value: Option<T>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), vacant: Vec::new() }
    }
}

impl<T> Slots<T> {
    pub fn insert(&mut self, value: T) -> Id {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, value: None });
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        debug_assert!(slot.value.is_none(), "a vacant slot holds nothing");
        slot.value = Some(value);
        Id { index, generation: slot.generation }
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&T> {
        let slot = self.slots.get(id.index as usize)?;
        if slot.generation == id.generation { slot.value.as_ref() } else { None }
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        let slot = self.slots.get_mut(id.index as usize)?;
        if slot.generation == id.generation { slot.value.as_mut() } else { None }
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| slot.value.as_ref())
    }

    pub fn remove(&mut self, id: Id) -> Option<T> {
        let slot = self.slots.get_mut(id.index as usize)?;
        if slot.generation != id.generation {
            return None;
        }
        let value = slot.value.take()?;
        slot.generation = slot.generation.wrapping_add(1);
        self.vacant.push(id.index);
        Some(value)
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        ///
        /// Handles are `Copy`. One that was freed draws or plays nothing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name(pub(crate) Id);
    )*};
}

handles! {
    /// A picture to draw. It is the handle of an [`Image`](crate::Image), a picture file or a
    /// [`Target`](crate::Target) that the game has loaded or added.
    Texture
    /// What text is drawn in. It is the handle of a [`Typeface`](crate::Typeface) or a font file.
    Font
    /// A shape for 3D scenes. It is the handle of a whole [`Model`](crate::Model) or model file,
    /// with all of its parts.
    Mesh
    /// A shader that changes how things are drawn. It is the handle of a [`Shader`](crate::Shader)
    /// or a WGSL file. Sound effects are [`Sound`]s, and sparks are
    /// [`Particles`](crate::Particles).
    Effect
    /// A sound effect or a piece of music. It is the handle of [`Samples`](crate::Samples), a
    /// [`Synth`](crate::Synth), a [`Song`](crate::Song) or a sound file.
    Sound
}
