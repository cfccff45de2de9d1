//! The mouse, fingers, keys and a pad, as one cursor that goes over the table and the buttons.

use super::buttons::STAMPS;
use super::strokes::Stroke;
use super::{Button, Editor, EditorLayout};
use crate::game::Screen;
use crate::look::{Viewport, to_field, to_picture};
use crate::rules::{COLORS, MAP, from_cells, to_cells};
use engine::prelude::*;

const MOST_ZOOM: f32 = 3.0;
/// Ticks before a held undo repeats, and between repeats.
const REPEAT_DELAY: u32 = 24;
const REPEAT_GAP: u32 = 6;
const PLACE_KEYS: [Key; 4] = [Key::Enter, Key::NumpadEnter, Key::Space, Key::PadA];
const ERASE_KEYS: [Key; 4] = [Key::X, Key::Delete, Key::Backspace, Key::PadX];

/// Whether a modifier is down. In a quick chord it comes up in the tick in which the letter goes down.
fn modifier(input: &Input, keys: &[Key]) -> bool {
    keys.iter().any(|&key| input.held(key) || input.released(key))
}

/// Ctrl, or a Mac's Command.
fn control(input: &Input) -> bool {
    modifier(input, &[Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight])
}

impl Editor {
    /// One tick at the table. Gives the screen that the player asks for.
    pub fn update(&mut self, cx: &Context) -> Option<Screen> {
        let layout = EditorLayout::new(Viewport::of(cx));
        let input = &cx.input;
        self.message_ticks = self.message_ticks.saturating_sub(1);
        if self.message_ticks == 0 {
            self.message.clear();
        }
        if self.pinch(input, &layout) {
            return None;
        }

        // Any device may move the cursor, begin a stroke or press a button.
        let before = self.cursor;
        let was_busy = self.is_busy();
        let by_pointer = self.point(input, &layout);
        let by_keys = self.steer(input, &layout);

        // A stroke follows the cursor. A finger that taps always slips a little, which does not count.
        let tapping = input.touches().any(|finger| !finger.dragging);
        if was_busy && self.cursor != before && !tapping && !input.pressed(Key::MouseLeft) {
            self.continue_stroke(before);
        }

        // It ends when everything that could have begun it is up, and is then one step to undo.
        let any_held = |keys: &[Key]| keys.iter().any(|&key| input.held(key));
        let holding = any_held(&[Key::MouseLeft, Key::MouseRight])
            || any_held(&PLACE_KEYS)
            || any_held(&ERASE_KEYS);
        if self.stroke.is_some() && !holding {
            self.stroke = None;
            self.draft.commit();
        }
        if input.using_touch() && self.stroke.is_none() {
            // A finger that has lifted points at nothing.
            self.on_table = false;
            self.focus = None;
        }

        let button = by_pointer.or(by_keys).or_else(|| self.shortcut(input))?;
        let screen = self.press(button);
        if input.using_touch() && self.message.is_empty() && matches!(button, Button::Stamp(_)) {
            // A finger cannot hover to read this first.
            self.say(button.tip()[0]);
        }
        screen
    }

    /// Lets two fingers magnify and move the table, and says whether they are down.
    fn pinch(&mut self, input: &Input, layout: &EditorLayout) -> bool {
        if input.touches().count() < 2 {
            return false;
        }
        // The first finger could not know that a second would follow.
        if self.stroke.take().is_some() {
            self.chosen = None;
            self.draft.revert();
        }
        self.on_table = false;
        if let Some(pinch) = input.pinched() {
            let under = |editor: &Self, point| {
                layout.camera(editor.zoom, editor.pan).to_world(point, layout.view)
            };
            // The point of the table that was between the fingers must stay between them.
            let held = under(self, pinch.center - pinch.motion);
            self.zoom = (self.zoom * pinch.scale).clamp(1.0, MOST_ZOOM);
            let limit = layout.pan_limit(self.zoom);
            self.pan = (self.pan + held - under(self, pinch.center)).clamp(-limit, limit);
        }
        true
    }

    /// Follows the mouse or a finger, and gives the button that it has clicked.
    fn point(&mut self, input: &Input, layout: &EditorLayout) -> Option<Button> {
        let left = input.pressed(Key::MouseLeft);
        let right = input.pressed(Key::MouseRight);
        let moved = input.motion() != Vec2::ZERO;
        // The second half of a double click on a menu finds the cursor nowhere yet.
        let aimed = moved || self.on_table || input.using_touch();
        let pointer = input.pointer();
        if moved || left || right {
            let in_picture = layout.camera(self.zoom, self.pan).to_world(pointer, layout.view);
            self.cursor = to_field(in_picture).unwrap_or(self.cursor);
            let cells = to_cells(self.cursor);
            let near_map = Rect::at(Vec2::ZERO, MAP.as_vec2()).grow(1.0).contains(cells);
            self.by_keys = false;
            self.on_table = layout.canvas.contains(pointer) && near_map;
            self.focus = layout.button_at(pointer);
        }
        if self.stroke.is_none() && (left || right) {
            match self.focus {
                Some(index) if left => self.stroke = Some(Stroke::Press(index)),
                None if self.on_table && aimed => self.begin_stroke(right || self.erasing),
                _ => self.chosen = None,
            }
        }

        // A click is a press and a release on the same button.
        if let Some(Stroke::Press(index)) = self.stroke
            && input.released(Key::MouseLeft)
            && self.focus == Some(index)
        {
            return layout.buttons.get(index).map(|&(button, _)| button);
        }
        None
    }

    /// Follows the keys or a pad, and gives the button that they have pressed.
    fn steer(&mut self, input: &Input, layout: &EditorLayout) -> Option<Button> {
        let nudge = if control(input) { IVec2::ZERO } else { input.nudge() };
        let switches = input.pressed(Key::Tab) || input.pressed(Key::PadLeftThumb);
        let erases = ERASE_KEYS.iter().any(|&key| input.pressed(key));
        if erases && !self.by_keys && self.erase_chosen() {
            self.draft.commit();
            return None;
        }

        // The keys take the cursor over from the mouse, unless they only act where the mouse points.
        let hovers = self.on_table && nudge == IVec2::ZERO;
        let begins = nudge != IVec2::ZERO || switches || ((input.confirmed() || erases) && !hovers);
        if !self.by_keys && begins {
            self.take_keys();
        }

        // They move it, and then act on the table or on a button.
        if switches {
            self.focus = if self.focus.is_some() { None } else { Some(0) };
        } else if nudge != IVec2::ZERO {
            self.nudge(nudge, input.any_pressed().is_some(), layout);
        }
        if self.by_keys {
            self.on_table = self.focus.is_none();
        }
        if self.on_table && self.stroke.is_none() && (erases || input.confirmed()) {
            self.begin_stroke(erases || self.erasing);
        }
        let &(button, _) = layout.buttons.get(self.focus?)?;
        if input.confirmed() { Some(button) } else { None }
    }

    /// Puts the cursor in the middle of a cell, for the keys to move.
    pub fn take_keys(&mut self) {
        let cell = to_cells(self.cursor).floor().clamp(Vec2::ZERO, MAP.as_vec2() - 1.0);
        self.cursor = from_cells(cell + 0.5);
        self.by_keys = true;
        self.on_table = true;
        self.focus = None;
        self.zoom = 1.0;
        self.pan = Vec2::ZERO;
    }

    /// Moves by a cell or a button. Only a `fresh` press leaves the table, not one that repeats.
    fn nudge(&mut self, step: IVec2, fresh: bool, layout: &EditorLayout) {
        let way = step.as_vec2().normalize();
        if let Some((_, rect)) = self.focus.and_then(|index| layout.buttons.get(index)) {
            // From a button it goes to the next one, or back to the table if that comes first.
            let from = rect.center();
            let to_table = from.max(layout.canvas.min).min(layout.canvas.max) - from;
            let table_is_ahead = to_table.dot(way) > to_table.perp_dot(way).abs();
            match layout.next_button(from, way) {
                Some((next, far)) if !table_is_ahead || far < to_table.length() => {
                    self.focus = Some(next);
                }
                _ if table_is_ahead => self.focus = None,
                _ => {}
            }
            return;
        }
        let cells = to_cells(self.cursor) + step.as_vec2();
        if Rect::at(Vec2::ZERO, MAP.as_vec2()).contains(cells) {
            self.cursor = from_cells(cells);
        } else if fresh && self.stroke.is_none() {
            let from =
                layout.camera(self.zoom, self.pan).to_view(to_picture(self.cursor), layout.view);
            self.focus = layout.next_button(from, way).map(|(next, _)| next);
        }
    }

    fn shortcut(&self, input: &Input) -> Option<Button> {
        let repeats = |key| input.repeated(key, REPEAT_DELAY, REPEAT_GAP);
        // Ctrl+Z goes by what is printed on the key, which German and French layouts move.
        let chord = |letter: &str, usual: Key| {
            let moved =
                [Key::Z, Key::Y, Key::W].into_iter().find(|&key| input.key_label(key) == letter);
            control(input) && repeats(moved.unwrap_or(usual))
        };
        let shift = modifier(input, &[Key::ShiftLeft, Key::ShiftRight]);
        if chord("Y", Key::Y) || (shift && chord("Z", Key::Z)) || repeats(Key::PadRightTrigger) {
            return Some(Button::Redo);
        } else if chord("Z", Key::Z) || repeats(Key::PadLeftTrigger) {
            return Some(Button::Undo);
        } else if input.cancelled() {
            return Some(Button::Menu);
        } else if control(input) {
            return None;
        }

        // The palette wraps round, and the eraser is its last place.
        let in_palette = |step: usize| {
            let now = if self.erasing { STAMPS.len() } else { self.stamp.unwrap_or(0) };
            let next = (now + step) % (STAMPS.len() + 1);
            if next == STAMPS.len() { Button::Eraser } else { Button::Stamp(next) }
        };
        let color = COLORS.iter().position(|(_, color)| *color == self.brush.color);
        Some(match input.any_pressed()? {
            Key::Q | Key::PadLeftBumper => in_palette(STAMPS.len()),
            Key::E | Key::PadRightBumper => in_palette(1),
            Key::C => Button::Color(color.map_or(0, |index| (index + 1) % COLORS.len())),
            Key::R | Key::PadRightThumb => Button::Turn,
            Key::F => Button::Size,
            Key::M => Button::Mirror,
            Key::O | Key::PadY => Button::Options,
            Key::P | Key::PadStart => Button::Play,
            _ => return None,
        })
    }
}
