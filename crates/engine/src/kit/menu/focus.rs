//! Moves the focus and the scroll.

use super::{Kind, Menu, Mode};
use crate::kit::{Blend, Smooth};
use crate::{Context, Rect, math};
use glam::IVec2;

/// The time in which the focus's mark and the scroll cover half of the way that they have left.
const GLIDE_HALF_LIFE: f32 = 0.022;
/// Halving never arrives, so within an em divided by this they jump the rest.
const SNAP_DIVISOR: f32 = 80.0;
const FADE_IN_SECONDS: f32 = 0.1;

impl Menu {
    /// Moves the focus by the arrows, or in the order of the rows by `tab`.
    pub(super) fn step(&mut self, nudge: IVec2, tab: i32) {
        // Left and right cannot leave a row that they adjust, so up and down visit its neighbours.
        let in_order = tab != 0 || self.marked_row().is_none_or(|row| row.kind.adjusts());
        if nudge.y + tab != 0 {
            self.step_along(nudge.y + tab, in_order);
        } else if nudge.x != 0 && !in_order {
            let line = self.rows[self.focus].cell.line;
            let beside = self.next_stop(nudge.x, |row| self.rows[row].cell.line == line);
            self.focus = beside.unwrap_or(self.focus);
        }
    }

    /// The first row after the focus, or before it, that takes the focus and is `wanted`.
    fn next_stop(&self, way: i32, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut stops = self.stops().filter(|&row| wanted(row));
        if way > 0 {
            stops.find(|&row| row > self.focus)
        } else {
            stops.rfind(|&row| row < self.focus)
        }
    }

    fn stops(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.rows.len()).filter(|&row| self.rows[row].takes_focus())
    }

    /// Moves the focus down or up. Past the last row it scrolls to the end, and then wraps round.
    fn step_along(&mut self, way: i32, in_order: bool) {
        let line = self.marked_row().map(|row| row.cell.line);
        let next = self.next_stop(way, |row| in_order || Some(self.rows[row].cell.line) != line);
        let room = if way > 0 { self.overflow - self.scroll_to } else { self.scroll_to };
        if next.is_none() && room > 0.5 {
            self.scroll_to += way.signum() as f32 * 2.0 * self.row_height();
            return;
        }
        let wrapped = if way > 0 { self.stops().next() } else { self.stops().next_back() };
        let next = next.or(wrapped).unwrap_or(0);
        self.focus = if in_order { next } else { self.nearest_on_line_of(next) };
    }

    /// Of the rows beside this one, that which is most nearly above or below the focus.
    fn nearest_on_line_of(&self, row: usize) -> usize {
        let start = |row: usize| self.rows[row].rect.min.x;
        let distance = |other: usize| (start(other) - start(self.focus)).abs();
        let beside =
            self.stops().filter(|&other| self.rows[other].cell.line == self.rows[row].cell.line);
        beside.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(row)
    }

    /// Scrolls the focus into sight, with a glimpse of up to so many rows beyond it.
    pub(super) fn reveal(&mut self, glimpse: f32) {
        if let Some(Rect { min, max }) = self.focused_row().map(|row| row.rect) {
            self.pointer.fling = 0.0;
            let slack = self.list.size().y - (max.y - min.y);
            let margin = (slack / 2.0).min(self.row_height() * glimpse).max(0.0);
            self.scroll_to = self.scroll_to.max(min.y - slack + margin).min(min.y - margin);
        }
    }

    /// Lets go of the input if the game no longer declares the row that had hold of it.
    pub(super) fn release_lost_row(&mut self) {
        match (self.mode, self.focused_row().map(|row| row.kind)) {
            (Mode::Scroll, _)
            | (Mode::Slide, Some(Kind::Slider(_) | Kind::Widget(_)))
            | (Mode::Listen(_), Some(Kind::Binding))
            | (Mode::OnScreenKeyboard(_), Some(Kind::Field)) => {}
            _ => self.mode = Mode::Browse,
        }
    }

    /// Moves what glides. Each comes to an exact rest, so an idle menu draws the same frame.
    pub(super) fn animate(&mut self, cx: &Context, opened: bool, fades: bool) {
        self.coast(cx);
        self.scroll_to = self.scroll_to.min(self.overflow).max(0.0);
        let mark = match self.marked_row() {
            Some(row) if row.kind == Kind::Field => self.line(row.rect),
            Some(row) => row.rect,
            None => Rect::default(),
        };
        self.notice_seconds = (self.notice_seconds - cx.dt).max(0.0);
        let still = cx.settings.reduced_motion;
        if opened || still {
            self.scroll = Smooth::new(self.scroll_to);
            self.mark = Smooth::new(mark);
            self.opacity = Smooth::new(if fades && !still { 0.0 } else { 1.0 });
        }

        // A tick leaves 0.5^(dt / half-life) of the way, so the glide is the same at any tick rate.
        let pull = 1.0 - math::pow(0.5, cx.dt / GLIDE_HALF_LIFE);
        let near = |from: f32, to: f32| {
            if (to - from).abs() < self.look.size / SNAP_DIVISOR {
                to
            } else {
                from.blend(to, pull)
            }
        };
        let top = near(self.mark.get().min.y, mark.min.y);
        self.scroll.set(cx, near(self.scroll.get(), self.scroll_to));
        self.mark.set(cx, Rect::at(mark.min.with_y(top), mark.size()));
        self.opacity.set(cx, (self.opacity.get() + cx.dt / FADE_IN_SECONDS).min(1.0));
    }
}
