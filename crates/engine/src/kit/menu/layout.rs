//! Where everything in a panel is. Lengths are in ems, which is to say multiples of `Theme::size`.

use super::letters::GRID;
use super::{Kind, Menu, Mode};
use crate::{Context, Rect};
use glam::vec2;

/// Around the list, and within a row at either end.
const PADDING: f32 = 0.8;
pub(super) const INSET: f32 = 0.7;
const ROW: f32 = 1.9;
const TITLE: f32 = 2.7;
const FOOTER: f32 = 1.9;
/// For the number beside a bar.
const READOUT: f32 = 3.2;
const TILE: f32 = 1.55;
/// The sizes of lesser text.
pub(super) const LABEL: f32 = 0.9;
pub(super) const SMALL: f32 = 0.75;

impl Menu {
    pub(super) fn lay_out(&mut self, cx: &Context, place: Option<(Rect, f32)>) {
        let (look, em, room) = (self.look, self.look.size, cx.view().grow(-self.look.size));
        let middle =
            Rect::centered(room.center(), room.size().min(vec2(look.width * em, f32::MAX)));
        let (area, align) = place.unwrap_or((middle, 0.5));
        let width = (area.size().x - 2.0 * PADDING * em).max(em);
        let wrap = Some(width - 2.0 * INSET * em);
        let measure = |text: &str, size, wrap| cx.assets.measure(text, look.font, size * em, wrap);

        let (mut y, mut labels) = (0.0, 0.0_f32);
        self.hints = 0.0;
        for (index, row) in self.rows.iter_mut().enumerate() {
            let keyboard_open =
                index == self.focus && matches!(self.mode, Mode::OnScreenKeyboard(_));
            let height = match row.kind {
                Kind::Label => measure(&row.label, LABEL, wrap).y + 0.5 * em,
                Kind::Space(height) => height,
                Kind::Value { .. } => 1.4 * em,
                _ if keyboard_open => (ROW + 0.4 + TILE * GRID.y as f32) * em,
                _ => ROW * em,
            };
            row.rect = Rect::new(0.0, y, width, height);
            y += height;
            if row.kind.has_wide_control() {
                labels = labels.max(measure(&row.label, 1.0, None).x);
            }
            if !row.hint.is_empty() {
                self.hints = self.hints.max(measure(&row.hint, SMALL, wrap).y + 0.6 * em);
            }
        }
        self.column = (labels + (INSET + 1.0) * em).min(width * 0.55);

        let above = (PADDING + if self.title.is_empty() { 0.0 } else { TITLE }) * em;
        let below = self.hints + if look.prompts { FOOTER + 0.6 } else { PADDING } * em;
        let shown = y.min((area.size().y - above - below).max(ROW * em));
        let height = above + shown + below;
        let top = area.min.y + (area.size().y - height) * align;
        self.panel = Rect::new(area.min.x, top, area.size().x, height);
        self.list = Rect::new(area.min.x + PADDING * em, top + above, width, shown);
        self.overflow = y - shown;
    }

    pub(super) fn row_height(&self) -> f32 {
        ROW * self.look.size
    }

    /// From the list's coordinates to the view's.
    pub(super) fn on_screen(&self, rect: Rect) -> Rect {
        rect.shift(self.list.min - vec2(0.0, self.scroll.get()))
    }

    /// A row without the board of letters that may hang from it.
    pub(super) fn line(&self, row: Rect) -> Rect {
        Rect::at(row.min, row.size().min(vec2(f32::MAX, self.row_height())))
    }

    pub(super) fn board(&self, row: Rect) -> Rect {
        let margin = 0.2 * self.look.size;
        Rect {
            min: row.min + vec2(0.0, self.row_height() + margin),
            max: row.max - vec2(0.0, margin),
        }
    }

    /// The part of a row to the right of its label.
    pub(super) fn control(&self, row: Rect) -> Rect {
        let Rect { min, max } = self.line(row);
        Rect { min: min + vec2(self.column, 0.0), max: max - vec2(INSET * self.look.size, 0.0) }
    }

    /// The bar of a slider or a progress row.
    pub(super) fn track(&self, row: Rect) -> Rect {
        let (control, em) = (self.control(row), self.look.size);
        let width = (control.size().x - READOUT * em).max(em);
        Rect::new(control.min.x, control.center().y - 0.15 * em, width, 0.3 * em)
    }

    /// How far to either side of a track's middle a click takes hold of it.
    pub(super) fn grip(&self, track: Rect) -> f32 {
        (track.size().x + self.look.size * 1.2) / 2.0
    }

    /// The strip to the right of the list, in which the scroll bar runs.
    pub(super) fn gutter(&self) -> Rect {
        Rect {
            min: self.list.min.with_x(self.list.max.x),
            max: self.list.max.with_x(self.panel.max.x),
        }
    }

    pub(super) fn thumb(&self, scroll: f32) -> Rect {
        let (gutter, em) = (self.gutter(), self.look.size);
        let height = gutter.size().y;
        let length = (height * height / (height + self.overflow)).max(em);
        let top = gutter.min.y + (height - length) * scroll / self.overflow;
        Rect::new(gutter.center().x - 0.1 * em, top, 0.2 * em, length)
    }

    /// The line of prompts.
    pub(super) fn footer(&self) -> Rect {
        let em = self.look.size;
        let (left, top) = (self.list.min.x + INSET * em, self.panel.max.y - (FOOTER + 0.2) * em);
        Rect::new(left, top, self.list.size().x - 2.0 * INSET * em, FOOTER * em)
    }

    pub(super) fn back_button(&self) -> Rect {
        let footer = self.footer();
        Rect { min: footer.min.with_x(footer.max.x - 4.5 * self.look.size), ..footer }
    }
}
