//! Typed handles, and the generational table behind them.

/// A place in [`Slots`]. Once its value is removed it finds nothing, even if the place is reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Id {
    pub index: u32,
    pub generation: u32,
}

#[derive(Clone)]
pub(crate) struct Slots<T> {
    slots: Vec<(u32, Option<T>)>,
    vacant: Vec<u32>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), vacant: Vec::new() }
    }
}

impl<T> Slots<T> {
    pub fn insert(&mut self, value: T) -> Id {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        slot.1 = Some(value);
        Id { index, generation: slot.0 }
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&T> {
        self.slots.get(id.index as usize).filter(|slot| slot.0 == id.generation)?.1.as_ref()
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.slots.get_mut(id.index as usize).filter(|slot| slot.0 == id.generation)?.1.as_mut()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| slot.1.as_ref())
    }

    pub fn remove(&mut self, id: Id) -> Option<T> {
        let slot = self.slots.get_mut(id.index as usize).filter(|slot| slot.0 == id.generation)?;
        let value = slot.1.take()?;
        slot.0 = slot.0.wrapping_add(1);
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
    /// A shader that changes how things are drawn. It is the handle of a [`Shader`](crate::Shader) or
    /// a WGSL file. Sound effects are [`Sound`]s, and sparks are [`Particles`](crate::Particles).
    Effect
    /// A sound effect or a piece of music. It is the handle of [`Samples`](crate::Samples), a
    /// [`Synth`](crate::Synth), a [`Song`](crate::Song) or a sound file.
    Sound
}
