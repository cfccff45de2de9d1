//! The caret and the selection of the text field that has the focus.

use crate::text::is_right_to_left;
use crate::{Device, Input, Key};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// The text is the game's, which may change it between ticks. So places in it are counted in bytes
/// from its end, where they start, and are checked against it at each use.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Editor {
    caret: usize,
    /// The other end of the selection.
    anchor: usize,
    /// Whether the pointer is selecting.
    pub dragging: bool,
    /// How far text that is too long has moved to keep the caret in sight.
    pub shift: f32,
}

fn from_end(text: &str, bytes: usize) -> usize {
    text.floor_char_boundary(text.len().saturating_sub(bytes))
}

impl Editor {
    pub fn caret(&self, text: &str) -> usize {
        from_end(text, self.caret)
    }

    pub fn selection(&self, text: &str) -> Range<usize> {
        from_end(text, self.caret.max(self.anchor))..from_end(text, self.caret.min(self.anchor))
    }

    /// Moves the caret, and selects what it passes if `select`.
    pub fn go_to(&mut self, text: &str, byte: usize, select: bool) {
        self.caret = text.len().saturating_sub(byte);
        if !select {
            self.anchor = self.caret;
        }
    }

    pub fn delete_selection(&mut self, text: &mut String) {
        let selection = self.selection(text);
        text.drain(selection.clone());
        self.go_to(text, selection.start, false);
    }

    /// Types a character over the selection, unless the text is full or would start with a space.
    pub fn insert(&mut self, text: &mut String, character: char, limit: usize) {
        self.delete_selection(text);
        let at = self.caret(text);
        if text.chars().count() < limit && !(at == 0 && character == ' ') {
            text.insert(at, character);
        }
    }

    /// Deletes the selection, or else the grapheme or the word before or after the caret.
    pub fn delete(&mut self, text: &mut String, forwards: bool, by_word: bool) {
        if self.selection(text).is_empty() {
            self.go_to(text, next_stop(text, self.caret(text), forwards, by_word), true);
        }
        self.delete_selection(text);
    }

    /// Answers the keys that move, select, delete and copy.
    pub fn edit(&mut self, text: &mut String, input: &mut Input, player: Option<usize>) {
        // A player who has half of the keyboard may use all of it to type.
        let can_type = input.of(player).can_type();
        let fires = |key: Key| match key.device() {
            Device::Pad => input.of(player).repeated(key),
            _ => can_type && input.of(None).repeated(key),
        };
        let select = input.shift_held();
        let shortcut = input.shortcut_held();
        // A Mac steps by words with Option.
        let by_word = shortcut || input.held(Key::AltLeft);

        // Moving the caret. With a selection, a plain arrow goes to that end of it.
        let ways =
            [(Key::Left, Key::PadLeftBumper, false), (Key::Right, Key::PadRightBumper, true)];
        for (key, button, rightwards) in ways {
            if fires(key) || fires(button) {
                let forwards = rightwards != is_right_to_left(text);
                let selection = self.selection(text);
                let stop = match (select || selection.is_empty(), forwards) {
                    (true, _) => next_stop(text, self.caret(text), forwards, by_word),
                    (false, true) => selection.end,
                    (false, false) => selection.start,
                };
                self.go_to(text, stop, select);
            }
        }
        for (key, byte) in [(Key::Home, 0), (Key::End, text.len())] {
            if can_type && input.pressed(key) {
                self.go_to(text, byte, select);
            }
        }

        if fires(Key::Backspace) || fires(Key::PadX) {
            self.delete(text, false, by_word);
        }
        if fires(Key::Delete) {
            self.delete(text, true, by_word);
        }

        // Shortcuts follow the letters on the keys, wherever the layout puts them.
        let [all, copy, cut] =
            ['A', 'C', 'X'].map(|letter| can_type && shortcut && input.letter_pressed(letter));
        if all {
            self.go_to(text, 0, false);
            self.go_to(text, text.len(), true);
        }
        if (copy || cut) && !self.selection(text).is_empty() {
            input.copy(&text[self.selection(text)]);
        }
        if cut {
            self.delete_selection(text);
        }
    }
}

/// The nearest edge of a grapheme, or of a word, on one side of a byte.
fn next_stop(text: &str, from: usize, forwards: bool, by_word: bool) -> usize {
    let (before, after) = text.split_at(from);
    match (forwards, by_word) {
        (true, false) => from + after.graphemes(true).next().map_or(0, str::len),
        (false, false) => from - before.graphemes(true).next_back().map_or(0, str::len),
        (true, true) => {
            text.len() - after.trim_start_matches(' ').trim_start_matches(|it| it != ' ').len()
        }
        (false, true) => before.trim_end_matches(' ').trim_end_matches(|it| it != ' ').len(),
    }
}
