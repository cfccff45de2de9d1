//! What a text field needs beyond the characters that are typed.

use super::{Input, Key};
use crate::base::rect::Rect;

/// The most characters of one paste.
const PASTED: usize = 4096;

/// The characters to type for a pasted text: its lines joined by spaces, without controls.
pub(crate) fn one_line(text: &str) -> impl Iterator<Item = char> {
    let characters = text.trim_end_matches(['\r', '\n']).chars();
    let spaced = characters.map(|it| if matches!(it, '\n' | '\t') { ' ' } else { it });
    spaced.filter(|it| !it.is_control()).take(PASTED)
}

#[derive(Clone, Default)]
pub(crate) struct TextEntry {
    pub(super) composing: String,
    /// Whether an input method was composing when this tick began.
    was_composing: bool,
    /// Where the caret is, if the game wants text in this tick.
    pub caret: Option<Rect>,
    /// Whether it did in the last tick.
    pub(super) was_wanted: bool,
    /// Where a tap brings up a phone's keyboard in this tick.
    pub fields: Vec<Rect>,
    /// What the game copied in this tick.
    pub copied: Option<String>,
}

impl TextEntry {
    pub(super) fn advance(&mut self) {
        self.was_composing = !self.composing.is_empty();
        self.was_wanted = self.caret.take().is_some();
        self.fields.clear();
        self.copied = None;
    }
}

impl Input {
    /// Asks for input methods and pasting, whose characters then come by [`text`](Self::text). Call
    /// it in each tick in which a text field of the game's own has the focus. An input method shows
    /// its choices beside `caret`. On a phone, any tap then brings up the phone's keyboard.
    ///
    /// At no other time is the clipboard read, so it reaches no recording by accident.
    pub fn want_text(&mut self, caret: Rect) {
        self.entry.caret = Some(caret);
        self.entry.fields.push(Rect::at(glam::Vec2::ZERO, self.view));
    }

    /// What an input method has made of the keys so far, to be shown at the caret.
    pub fn composing(&self) -> &str {
        &self.entry.composing
    }

    /// Puts text on the clipboard.
    pub fn copy(&mut self, text: &str) {
        self.entry.copied = Some(text.into());
    }

    /// True also in the tick in which composing ends, since the key that ends it means no more.
    pub(crate) fn is_composing(&self) -> bool {
        self.entry.was_composing || !self.entry.composing.is_empty()
    }

    /// In a quick chord the modifier comes up in the very tick in which the other key goes down.
    fn modifier_held(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.held(key) || self.released(key))
    }

    pub(crate) fn shift_held(&self) -> bool {
        self.modifier_held(&[Key::ShiftLeft, Key::ShiftRight])
    }

    /// Ctrl, or a Mac's Command. Windows reports AltGr as Ctrl with Alt, and that types letters.
    pub(crate) fn shortcut_held(&self) -> bool {
        let keys = [Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight];
        self.modifier_held(&keys) && !self.modifier_held(&[Key::AltLeft, Key::AltRight])
    }

    /// Whether the key with this capital on it went down. On a keyboard of another alphabet, that
    /// is the key which has it on a US one.
    pub(crate) fn letter_pressed(&self, letter: char) -> bool {
        Key::ALL.iter().take_while(|key| key.follows_layout()).any(|&key| {
            let printed = self.labels.get(&key).filter(|label| label.is_ascii());
            self.pressed(key) && printed.map_or(key.label(), String::as_str).starts_with(letter)
        })
    }
}
