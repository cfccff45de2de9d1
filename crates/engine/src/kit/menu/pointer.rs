//! Follows the mouse or a finger, over the rows as they were last drawn.

use super::ui::Intent;
use super::{Kind, Menu, Mode};
use crate::{Context, Input, Key, Rect};
use glam::Vec2;

/// The longest time between the two clicks of a double click. It is what Windows starts with.
const DOUBLE_CLICK_SECONDS: f32 = 0.5;
/// How far the pointer may slip within a tap or a double click, in ems.
const SLIP: f32 = 0.6;

impl Menu {
    /// Whether the pointer went down in this tick, and means what it is now over. The second half
    /// of a double click does not, if the first half brought up something else.
    pub(super) fn accept_click(&mut self, cx: &Context) -> bool {
        if !cx.input.pressed(Key::MouseLeft) {
            return false;
        }
        let (now, pointer) = (cx.input.tick, cx.input.pointer());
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

    pub(super) fn point(&mut self, input: &Input, intent: &mut Intent) {
        let mut pointer = self.mirror_point(input.pointer());
        if matches!(self.mode, Mode::Slide | Mode::Scroll) && !input.held(Key::MouseLeft) {
            self.mode = Mode::Browse;
        }
        if self.panel.contains(pointer) {
            self.scroll_to -= input.wheel().y * self.row_height();
        }
        if let Some(tapped) = self.follow_finger(input, pointer, intent) {
            pointer = tapped;
            intent.pressed = true;
        }
        if intent.pressed {
            self.click_beside_focus(pointer, intent);
            // In the first release, "Done" was only a prompt while the board of letters was closed.
            intent.done &= !(input.first_release && self.mode == Mode::Browse);
        }
        if self.mode == Mode::Scroll {
            let (height, thumb) = (self.list.size().y, self.thumb(0.0).size().y);
            let along = (pointer.y - self.list.min.y - thumb / 2.0) / (height - thumb).max(1.0);
            self.scroll_to = along * self.overflow;
        }
        // A pointer at rest leaves the focus to the keys.
        let active = intent.pressed || input.motion() != Vec2::ZERO;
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
    fn row_under(&self, pointer: Vec2) -> Option<usize> {
        if !self.list.contains(pointer) {
            return None;
        }
        self.rows
            .iter()
            .position(|row| row.takes_focus() && row.rect.contains(self.in_list(pointer)))
    }

    /// Answers a click on the footer or the scroll bar, or one that takes the input from a busy row.
    fn click_beside_focus(&mut self, pointer: Vec2, intent: &mut Intent) {
        let on_back = self.look.prompts && self.back_button().contains(pointer);
        let on_other_row = self.row_under(pointer).is_some_and(|row| row != self.focus);
        intent.done = self.look.prompts && self.done_button().contains(pointer);
        match self.mode {
            Mode::Browse if self.overflow > 0.0 && self.gutter().contains(pointer) => {
                self.mode = Mode::Scroll;
            }
            // The click cancels, and does nothing else.
            Mode::Listen(_) if on_back || on_other_row => {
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

    /// A finger scrolls a long list by dragging any row, so there a press counts only once it is
    /// known to be a tap. Gives its place then.
    fn follow_finger(&mut self, input: &Input, pointer: Vec2, intent: &mut Intent) -> Option<Vec2> {
        let may_scroll = input.finger && self.overflow > 0.0 && self.list.contains(pointer);
        if self.mode == Mode::Browse && intent.pressed && may_scroll {
            self.mode = Mode::Touch { start: pointer, scroll: self.scroll_to, scrolling: false };
            intent.pressed = false;
        }
        let Mode::Touch { start, scroll, scrolling } = self.mode else { return None };
        let moved = (pointer - start).abs() / (SLIP * self.look.size);
        let scrolling = scrolling || moved.y > 1.0 && moved.y > moved.x;
        if scrolling {
            self.scroll_to = scroll + start.y - pointer.y;
        }
        let kind = self.row_under(start).map(|row| self.rows[row].kind);
        let slides =
            !scrolling && moved.x > 1.0 && matches!(kind, Some(Kind::Slider(_) | Kind::Widget(_)));
        if input.held(Key::MouseLeft) && !slides {
            self.mode = Mode::Touch { start, scroll, scrolling };
            return None;
        }
        self.mode = Mode::Browse;
        if let Some((tick, _)) = &mut self.last_click {
            *tick = input.tick;
        }
        (slides || !scrolling && moved.x <= 1.0).then_some(start)
    }
}
