//! The level that is being made: its history, and keeping it saved.

use super::shelf;
use crate::rules::{Kind, Level, Motion};
use engine::Saves;
use std::rc::Rc;

/// How many steps can be undone.
const HISTORY: usize = 500;

/// Its history is kept as text, which is small, and which snapshots share.
#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Draft {
    level: Level,
    /// Where it is on the shelf, once it has been saved.
    slot: Option<u32>,
    /// Its text when the last step ended.
    committed: Rc<str>,
    /// The undo stack and the redo stack.
    past: Vec<Rc<str>>,
    future: Vec<Rc<str>>,
    /// The text that was last saved, or with which it was opened.
    saved: Rc<str>,
    /// Whether it may have changed since [`Self::save`].
    touched: bool,
    /// Whether it has been put on the shelf since it was opened.
    stored: bool,
}

impl Draft {
    /// It is first saved when it is first changed.
    pub fn new(level: Level, slot: Option<u32>) -> Self {
        let text: Rc<str> = level.to_string().into();
        Self {
            level,
            slot,
            committed: text.clone(),
            past: Vec::new(),
            future: Vec::new(),
            saved: text,
            touched: false,
            stored: false,
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn slot(&self) -> Option<u32> {
        self.slot
    }

    /// The level, to be changed. All changes up to the next [`Self::commit`] are undone as one.
    pub fn edit(&mut self) -> &mut Level {
        self.touched = true;
        &mut self.level
    }

    /// Whether it has anything that format 1 cannot hold.
    pub fn needs_format_2(&self) -> bool {
        let mut designs = self.level.pieces.iter().map(|(design, _)| design);
        self.level.serves > 1
            || designs.any(|design| design.kind == Kind::Bumper || design.motion != Motion::Still)
    }

    fn text(&mut self) -> Rc<str> {
        if self.needs_format_2() {
            self.level.version = 2;
        }
        self.level.to_string().into()
    }

    /// Ends a step.
    pub fn commit(&mut self) {
        let text = self.text();
        if text != self.committed {
            self.past.push(std::mem::replace(&mut self.committed, text));
            self.past.drain(..self.past.len().saturating_sub(HISTORY));
            self.future.clear();
        }
    }

    /// Goes back to the end of the last step.
    pub fn revert(&mut self) {
        match Level::parse_draft(&self.committed) {
            Ok(level) => *self.edit() = level,
            Err(error) => debug_assert!(false, "the editor wrote what it cannot read: {error}"),
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some(text) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.committed, text));
            self.revert();
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some(text) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.committed, text));
            self.revert();
        }
    }

    /// Saves it if it has changed, and says whether it has. Call it in every tick.
    pub fn save(&mut self, saves: &mut Saves) -> bool {
        let changed = std::mem::take(&mut self.touched) && self.text() != self.saved;
        if changed {
            self.store(saves);
        }
        changed
    }

    /// Puts it on the shelf, changed or not.
    pub fn store(&mut self, saves: &mut Saves) {
        self.saved = self.text();
        self.stored = true;
        self.slot = self.slot.or_else(|| shelf::free_slot(saves));
        if let Some(slot) = self.slot {
            shelf::set(saves, slot, &self.saved);
        }
    }

    /// Whether it has changes that the shelf had no room for.
    pub fn lacks_room(&self, saves: &Saves) -> bool {
        self.stored && self.on_shelf(saves).as_deref() != Some(&self.saved)
    }

    fn on_shelf(&self, saves: &Saves) -> Option<String> {
        shelf::get(saves, self.slot?)
    }

    /// Takes up what another running copy of the game has done to this level. If both have changed
    /// it, the other's version is left alone and this one is saved as a new level. The answer says
    /// whether that happened.
    pub fn follow_other_copy(&mut self, saves: &mut Saves) -> bool {
        let theirs = self.on_shelf(saves);
        if self.slot.is_none() || theirs.as_deref() == Some(&self.saved) {
            return false;
        }
        if self.stored {
            self.slot = None;
            self.store(saves);
            return true;
        }
        match theirs.and_then(|text| Level::parse_draft(&text).ok()) {
            Some(level) => *self = Self::new(level, self.slot),
            None => self.slot = None,
        }
        false
    }
}
