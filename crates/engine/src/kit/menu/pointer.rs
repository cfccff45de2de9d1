//! Finds what the mouse or a finger presses, among the rows as they were last drawn.

use super::finger::Grip;
use super::ui::Intent;
use super::{Kind, Menu, Mode, Row};
use crate::{Context, Device, Input, Key, Rect};
use glam::Vec2;

/// The longest time between the two clicks of a double click. It is what Windows starts with.
const DOUBLE_CLICK_SECONDS: f32 = 0.5;
/// How far the pointer may slip within a double click, in ems.
const SLIP: f32 = 0.6;

/// The mouse, or the finger that has hold of the menu.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pointer {
    /// As it is seen, and so not yet mirrored.
    pub position: Vec2,
    pub held: bool,
    /// Whether the mouse moved in this tick. A finger does not hover.
    pub moved: bool,
    pub is_finger: bool,
    pub grip: Option<Grip>,
    /// The speed of a list that a finger has let go of, in units a second.
    pub fling: f32,
}

impl Menu {
    /// Reads the mouse or the fingers, and tells whether they press in this tick.
    pub(super) fn follow_pointer(&mut self, cx: &Context, live: bool, opened: bool) -> bool {
        let input = &cx.input;
        self.pointer.is_finger = input.using_touch() || input.touches().next().is_some();
        self.pointer.moved = !self.pointer.is_finger && input.motion() != Vec2::ZERO;
        if !self.pointer.is_finger {
            self.pointer.position = input.pointer();
            self.pointer.held = input.held(Key::MouseLeft);
            return input.pressed(Key::MouseLeft) && self.accept_click(cx, input.pointer());
        }
        self.pointer.held = false;
        if live && self.pointer.grip.is_none() {
            self.take_finger(cx, opened);
        }
        self.pointer.grip.is_some_and(|grip| self.follow_finger(cx, grip))
    }

    /// Whether a pointer that has gone down means what it is now over. The second half of a double
    /// click does not, if the first half brought up something else.
    pub(super) fn accept_click(&mut self, cx: &Context, pointer: Vec2) -> bool {
        let now = cx.input.tick;
        let repeats = self.last_click.is_some_and(|(tick, place)| {
            let seconds = now.saturating_sub(tick) as f32 * cx.dt;
            seconds < DOUBLE_CLICK_SECONDS && place.distance(pointer) < SLIP * self.look.size
        });
        if repeats && self.changed_under_pointer {
            return false;
        }
        self.last_click = Some((now, pointer));
        self.changed_under_pointer = false;
        true
    }

    /// Lets the pointer scroll and move the focus, and notes in `intent` what it clicked.
    pub(super) fn point(&mut self, input: &Input, intent: &mut Intent) {
        let pointer = self.mirror_point(self.pointer.position);
        if matches!(self.mode, Mode::Slide | Mode::Scroll) && !self.pointer.held {
            self.mode = Mode::Browse;
        }
        if self.panel.contains(pointer) {
            self.scroll_to -= input.wheel().y * self.row_height();
        }
        if intent.pressed {
            self.click_beside_focus(pointer, intent);
            // In release 0.1.0, "Done" could be clicked only while the board of letters was open.
            if input.first_release && self.mode == Mode::Browse {
                intent.done = false;
            }
        }
        if self.mode == Mode::Scroll {
            // The middle of the scroll bar's handle follows the pointer.
            let height = self.list.size().y;
            let thumb = self.thumb(0.0).size().y;
            let along = (pointer.y - self.list.min.y - thumb / 2.0) / (height - thumb).max(1.0);
            self.scroll_to = along * self.overflow;
        }
        // A pointer at rest leaves the focus to the keys.
        let active = intent.pressed || self.pointer.moved;
        if self.mode == Mode::Browse
            && active
            && let Some(row) = self.row_under(pointer)
        {
            self.focus = row;
            intent.click = intent.pressed.then_some(self.in_list(pointer));
            // Quick clicks on a row that holds a value are each meant, even if they turn the page.
            if intent.pressed
                && matches!(self.rows[row].kind, Kind::Choice | Kind::Toggle(_) | Kind::Tabs(_))
            {
                self.last_click = None;
            }
        }
    }

    fn in_list(&self, pointer: Vec2) -> Vec2 {
        pointer - self.on_screen(Rect::default()).min
    }

    /// The row that takes the focus and can be seen at this point.
    pub(super) fn row_under(&self, pointer: Vec2) -> Option<usize> {
        if !self.list.contains(pointer) {
            return None;
        }
        self.rows
            .iter()
            .position(|row| row.takes_focus() && row.rect.contains(self.in_list(pointer)))
    }

    /// The pointer cannot move the focus to a disabled row, but it can ask for the row's hint.
    pub(super) fn disabled_row_under_pointer(&self, input: &Input) -> Option<&Row> {
        let pointer = self.mirror_point(self.pointer.position);
        if input.device() != Device::Mouse || !self.list.contains(pointer) {
            return None;
        }
        let place = self.in_list(pointer);
        self.rows
            .iter()
            .find(|row| row.disabled && !row.hint.is_empty() && row.rect.contains(place))
    }

    /// Answers a click on the footer or the scroll bar, or one that takes the input from a busy row.
    fn click_beside_focus(&mut self, pointer: Vec2, intent: &mut Intent) {
        let on_back = self.back_area().is_some_and(|area| area.contains(pointer));
        let on_other_row = self.row_under(pointer).is_some_and(|row| row != self.focus);
        intent.done = self.has_footer() && self.done_button().contains(pointer);
        let on_bar = self.overflow > 0.0 && self.gutter().contains(pointer);
        match self.mode {
            Mode::Browse if on_bar && !self.pointer.is_finger => self.mode = Mode::Scroll,
            // The click cancels, and does nothing else.
            Mode::Listen(_) if on_back || on_other_row || self.pointer.is_finger => {
                self.mode = Mode::Browse;
                self.changed_under_pointer = true;
                *intent = Intent::default();
            }
            Mode::OnScreenKeyboard(_) if on_other_row => self.mode = Mode::Browse,
            Mode::OnScreenKeyboard(_) if on_back => {
                intent.back = true;
                self.changed_under_pointer = true;
            }
            Mode::Browse => intent.back |= on_back,
            _ => {}
        }
    }
}
