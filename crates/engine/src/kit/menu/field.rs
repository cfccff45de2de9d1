//! The row in which text is typed.

use super::letters::{Letters, Tile};
use super::ui::Intent;
use super::{Kind, Menu, Mode, Ui};
use crate::kit::ui_actions::{REPEAT_DELAY, REPEAT_INTERVAL};
use crate::text::TextStyle;
use crate::text::layout::{Cell, Layout};
use crate::{Assets, Context, Device, Key, Rect};
use glam::vec2;
use std::fmt::Display;
use std::sync::Arc;

/// Between the well and its text, in ems.
const MARGIN: f32 = 0.4;

/// A field's text as it is seen. All is in the view's coordinates, mirrored or not.
pub(super) struct FieldText {
    pub well: Rect,
    /// Of the text.
    pub left: f32,
    layout: Arc<Layout>,
    em: f32,
}

impl FieldText {
    /// Each grapheme's first byte and its box.
    pub fn cells(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.layout.cells.iter().map(|cell| {
            let [left, right] = [cell.left, cell.right].map(|x| self.left + x * self.em);
            (
                cell.bytes.start,
                Rect { min: self.well.min.with_x(left), max: self.well.max.with_x(right) },
            )
        })
    }

    fn carets(&self) -> impl Iterator<Item = (usize, f32)> {
        self.layout
            .cells
            .iter()
            .flat_map(Cell::carets)
            .map(|(byte, x)| (byte, self.left + x * self.em))
    }

    /// Where the caret is drawn. Between two directions it keeps to the grapheme before it.
    pub fn caret_x(&self, byte: usize) -> f32 {
        let before = self.layout.cells.iter().find(|cell| cell.bytes.end == byte);
        let after_it = before.map(|cell| self.left + cell.carets()[1].1 * self.em);
        let nearest =
            || self.carets().min_by_key(|caret| caret.0.abs_diff(byte)).map(|caret| caret.1);
        after_it.or_else(nearest).unwrap_or(self.left)
    }

    fn byte_at(&self, x: f32) -> usize {
        self.carets()
            .min_by(|a, b| (a.1 - x).abs().total_cmp(&(b.1 - x).abs()))
            .map_or(0, |caret| caret.0)
    }
}

impl Menu {
    /// `row` is on screen, and not yet mirrored.
    pub(super) fn field_text(
        &self,
        assets: &Assets,
        text: &str,
        row: Rect,
        shift: f32,
    ) -> FieldText {
        let well = self.mirror(self.well(row));
        let em = self.look.size;
        let layout = assets.layout(text, TextStyle::new(self.look.font, em, None), &[]);
        let left = if self.mirrored {
            well.max.x - (MARGIN + layout.size.x) * em
        } else {
            well.min.x + MARGIN * em
        };
        FieldText { well, left: left + shift, layout, em }
    }

    /// Tells a page where a tap is to bring up a phone's keyboard. That works only while the browser
    /// handles the tap, which is before any tick hears of it.
    pub(super) fn offer_fields(&self, cx: &mut Context) {
        if self.dialog.is_some() {
            return;
        }
        for row in self.rows.iter().filter(|row| row.kind == Kind::Field && row.takes_focus()) {
            cx.input.entry.fields.push(self.mirror(self.on_screen(row.rect).within(self.list)));
        }
    }

    /// Keeps the caret in sight, and tells an input method where it is.
    pub(super) fn follow_caret(&mut self, cx: &mut Context) {
        if !self.typing() || self.dialog.is_some() {
            return;
        }
        let Some(row) = self.focused_row() else { return };
        let text = self.field_text(&cx.assets, &row.value, self.on_screen(row.rect), 0.0);
        let caret = text.caret_x(self.editor.caret(&row.value));

        // The text shifts as little as keeps the caret inside, and never past its own ends.
        let inner = text.well.grow(-MARGIN * text.em);
        let excess = (text.layout.size.x * text.em - inner.width()).max(0.0);
        let (least, most) = if self.mirrored { (0.0, excess) } else { (-excess, 0.0) };
        let shift = self.editor.shift.min(inner.max.x - caret).max(inner.min.x - caret);
        self.editor.shift = shift.min(most).max(least);

        let corner = text.well.min.with_x(caret + self.editor.shift);
        cx.input.entry.caret = Some(Rect::at(corner, vec2(1.0, text.well.height())));
    }
}

impl Ui<'_> {
    /// A line of up to `limit` characters. While it has the focus it takes typing, pasting and
    /// input methods, and has a caret and a selection. A pad or a click opens a board of letters,
    /// and a tap on a phone opens the phone's keyboard.
    /// True in the tick in which the player says that it is done.
    pub fn text_field(&mut self, label: impl Display, text: &mut String, limit: usize) -> bool {
        let intent = self.add(Kind::Field, label);
        let mut done = false;
        let mut changed = false;
        if intent.live {
            let length = text.len();
            let mode = self.menu.mode;
            done = self.edit_field(intent, text, limit);
            let on_board = self.menu.mode != Mode::Browse;
            changed = text.len() != length || (on_board && self.menu.mode != mode);
        }

        // What an input method has not yet settled shows at the caret, but is not in the text.
        if self.last_has_focus() {
            let (before, after) = text.split_at(self.menu.editor.caret(text));
            self.menu.rows[self.count - 1].value.extend([before, self.cx.input.composing(), after]);
        } else {
            self.show(&text);
        }
        self.play(self.theme.move_sound, changed && !done);
        self.play(self.theme.confirm_sound, done)
    }

    /// Gives this tick's input to the field that has the focus. True if the text is done.
    fn edit_field(&mut self, intent: Intent, text: &mut String, limit: usize) -> bool {
        self.type_in(text, limit);
        let input = self.cx.input.of(self.menu.player);
        let by_pad = input.pressed(Key::PadA);
        // Space and the pad's A confirm elsewhere. Here one types, and the other opens the board.
        let mut done = intent.done || (intent.confirm && !by_pad && !input.pressed(Key::Space));
        let on_text = self.point_at_text(text, intent);
        let phone_types = self.menu.pointer.is_finger && self.cx.input.screen.has_keyboard;
        if let Mode::OnScreenKeyboard(letters) = self.menu.mode {
            let intent = Intent { pressed: intent.pressed && !on_text, ..intent };
            done |= self.use_board(letters, intent, text, limit);
            if done {
                self.menu.mode = Mode::Browse;
            }
        } else if by_pad || (intent.click.is_some() && !phone_types) {
            self.menu.mode = Mode::OnScreenKeyboard(Letters::default());
            self.menu.changed_under_pointer = true;
        }
        done
    }

    fn type_in(&mut self, text: &mut String, limit: usize) {
        let editor = &mut self.menu.editor;
        let input = &mut self.cx.input;
        if input.first_release {
            // The fields of release 0.1.0 had no caret, so in its replays the arrows must not move
            // one.
            let fires = |key: Key| input.repeated(key, REPEAT_DELAY, REPEAT_INTERVAL);
            if fires(Key::Backspace) || fires(Key::PadX) {
                text.pop();
            }
        } else if !input.is_composing() {
            editor.edit(text, input, self.menu.player);
        } else if !input.composing().is_empty() {
            editor.delete_selection(text);
        }
        if input.of(self.menu.player).can_type() {
            for character in input.text().chars() {
                editor.insert(text, character, limit);
            }
        }
    }

    /// Lets the pointer place the caret and drag out a selection. True if it went down on the text.
    fn point_at_text(&mut self, text: &str, intent: Intent) -> bool {
        let menu = &mut *self.menu;
        let input = &self.cx.input;
        menu.editor.dragging &= menu.pointer.held;
        if input.first_release || !(intent.pressed || menu.editor.dragging) {
            return false;
        }
        let row = menu.on_screen(menu.rows[self.count - 1].rect);
        let seen = menu.field_text(&self.cx.assets, text, row, menu.editor.shift);
        let pointer = menu.pointer.position;
        let pressed = intent.pressed && seen.well.contains(pointer) && menu.list.contains(pointer);
        if pressed || (menu.editor.dragging && menu.pointer.moved) {
            menu.editor.go_to(text, seen.byte_at(pointer.x), !pressed || input.shift_held());
            menu.editor.dragging = true;
        }
        pressed
    }

    /// Works the board of letters, and closes it if the player leaves. True if the text is done.
    fn use_board(
        &mut self,
        mut letters: Letters,
        intent: Intent,
        text: &mut String,
        limit: usize,
    ) -> bool {
        let menu = &mut *self.menu;
        let input = &self.cx.input;
        let player = input.of(menu.player);
        // The arrows of a keyboard move the caret.
        let steers = player.device() == Device::Pad || input.first_release;
        letters.nudge(if steers { intent.nudge } else { intent.nudge.with_x(0) });
        let board = menu.on_screen(menu.board(menu.rows[self.count - 1].rect));
        let pointer = menu.mirror_point(menu.pointer.position);
        let over = board.contains(pointer) && menu.list.contains(pointer);
        if over && (intent.pressed || menu.pointer.moved) {
            letters.point(pointer, board);
        }
        let mut done = player.pressed(Key::PadStart);
        if player.pressed(Key::PadA) || (over && intent.pressed) {
            match letters.press(&input.language) {
                Tile::Character(character) => menu.editor.insert(text, character, limit),
                Tile::Space => menu.editor.insert(text, ' ', limit),
                Tile::Delete => menu.editor.delete(text, false, false),
                Tile::Done => done = true,
                Tile::Case | Tile::Blank => {}
            }
        }
        let leaves = intent.back || (intent.pressed && !over);
        menu.mode = if leaves { Mode::Browse } else { Mode::OnScreenKeyboard(letters) };
        menu.changed_under_pointer |= done;
        done
    }
}
