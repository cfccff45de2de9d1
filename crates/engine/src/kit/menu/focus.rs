//! Moves the focus and the scroll.

use super::ui::Intent;
use super::{Kind, Menu, Mode};
use crate::kit::{Blend, Smooth};
use crate::{Context, Input, Key, Rect, math};
use glam::Vec2;

impl Menu {
    /// Follows the mouse, over the rows as they were last drawn.
    pub(super) fn point(&mut self, input: &Input, intent: &mut Intent) {
        let (pointer, clicked) = (input.pointer(), input.pressed(Key::MouseLeft));
        if matches!(self.mode, Mode::Slide | Mode::Scroll) && !input.held(Key::MouseLeft) {
            self.mode = Mode::Browse;
        }
        if self.panel.contains(pointer) {
            self.scroll_to -= input.wheel().y * self.row_height();
        }
        if self.mode == Mode::Browse && clicked {
            if self.overflow > 0.0 && self.gutter().contains(pointer) {
                self.mode = Mode::Scroll;
            }
            intent.back |= self.look.prompts && self.back_button().contains(pointer);
        }
        if self.mode == Mode::Scroll {
            let (height, thumb) = (self.list.size().y, self.thumb(0.0).size().y);
            let along = (pointer.y - self.list.min.y - thumb / 2.0) / (height - thumb).max(1.0);
            self.scroll_to = along * self.overflow;
        }
        // A pointer at rest leaves the focus to the keys.
        let active = clicked || input.motion() != Vec2::ZERO;
        if self.mode == Mode::Browse && active && self.list.contains(pointer) {
            let at = pointer - self.on_screen(Rect::default()).min;
            let mut rows = self.rows.iter();
            if let Some(row) = rows.position(|row| row.kind.takes_focus() && row.rect.contains(at))
            {
                (self.focus, intent.click) = (row, clicked.then_some(at));
            }
        }
    }

    /// Moves the focus down or up. Past the last row it scrolls to the end, and then wraps round.
    pub(super) fn step(&mut self, way: i32) {
        let mut stops = (0..self.rows.len()).filter(|&row| self.rows[row].kind.takes_focus());
        let (next, room, wrapped) = match way {
            0 => return,
            1.. => {
                let next = stops.clone().find(|&row| row > self.focus);
                (next, self.overflow - self.scroll_to, stops.next())
            }
            _ => (stops.clone().rfind(|&row| row < self.focus), self.scroll_to, stops.next_back()),
        };
        match next {
            None if room > 0.5 => self.scroll_to += way.signum() as f32 * 2.0 * self.row_height(),
            _ => self.focus = next.or(wrapped).unwrap_or(0),
        }
    }

    /// Scrolls the focus into sight, with a glimpse of what lies beyond it.
    pub(super) fn reveal(&mut self) {
        if let Some(Rect { min, max }) = self.focused_row().map(|row| row.rect) {
            let slack = self.list.size().y - (max.y - min.y);
            let margin = (slack / 2.0).min(self.row_height() * 1.5).max(0.0);
            self.scroll_to = self.scroll_to.max(min.y - slack + margin).min(min.y - margin);
        }
    }

    /// Lets go of the input if the game no longer declares the row that had hold of it.
    pub(super) fn release_lost_row(&mut self) {
        match (self.mode, self.focused_row().map(|row| row.kind)) {
            (Mode::Scroll, _)
            | (Mode::Slide, Some(Kind::Slider(_)))
            | (Mode::Listen(_), Some(Kind::Binding(_)))
            | (Mode::OnScreenKeyboard(_), Some(Kind::Field)) => {}
            _ => self.mode = Mode::Browse,
        }
    }

    /// Moves what glides. Each comes to an exact rest, so an idle menu draws the same frame.
    pub(super) fn animate(&mut self, cx: &Context, opened: bool, fades: bool) {
        self.scroll_to = self.scroll_to.min(self.overflow).max(0.0);
        let mark = self.focused_row().map(|row| self.line(row.rect)).unwrap_or_default();
        let still = cx.settings.reduced_motion;
        if opened || still {
            (self.scroll, self.mark) = (Smooth::new(self.scroll_to), Smooth::new(mark));
            self.opacity = Smooth::new(if fades && !still { 0.0 } else { 1.0 });
        }
        let pull = 1.0 - math::pow(0.5, cx.dt / 0.022);
        let near = |from: f32, to: f32| {
            if (to - from).abs() < self.look.size / 80.0 { to } else { from.blend(to, pull) }
        };
        let top = near(self.mark.get().min.y, mark.min.y);
        self.scroll.set(cx, near(self.scroll.get(), self.scroll_to));
        self.mark.set(cx, Rect::at(mark.min.with_y(top), mark.size()));
        self.opacity.set(cx, (self.opacity.get() + cx.dt / 0.1).min(1.0));
    }
}
