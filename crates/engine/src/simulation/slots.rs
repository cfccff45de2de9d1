//! Save slots, as a game sees them.

use super::Context;
use crate::base::error::Result;
use serde::{Serialize, de::DeserializeOwned};

impl Context {
    /// Keeps a whole value in a file of its own, under a name of up to 64 bytes. It needs the
    /// `serde` feature.
    ///
    /// It is an error if the value cannot be encoded or takes more than 16 MiB. The file is written
    /// beside the game, and [`Saves::error`](crate::Saves::error) tells if that fails.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// #[derive(Default, serde::Serialize, serde::Deserialize)]
    /// struct Quest { place: Vec2, bag: Vec<String> }
    /// # fn f(cx: &mut Context) -> Result<()> {
    /// let quest: Quest = cx.load_slot("1")?.unwrap_or_default();
    /// cx.save_slot("1", &quest)?;
    /// # Ok(()) }
    /// ```
    pub fn save_slot(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        self.saves.set_slot(name, value)
    }

    /// What [`save_slot`](Self::save_slot) kept, or `None` if the slot is empty. A slot that is
    /// damaged, or holds another type, gives an error and is left as it is.
    pub fn load_slot<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        self.saves.get_slot(name, &self.slots, &mut self.data)
    }

    /// Empties a slot.
    pub fn remove_slot(&mut self, name: &str) {
        self.saves.remove_slot(name);
    }
}
