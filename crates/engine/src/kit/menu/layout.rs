//! Where everything in a panel is. Lengths are in ems, which is to say multiples of `Theme::size`.

use super::letters::GRID;
use super::{Kind, Menu, Mode, Row};
use crate::{Context, Rect};
use glam::{Vec2, vec2};

/// Around the list, and within a row at either end.
pub(super) const PADDING: f32 = 0.8;
pub(super) const INSET: f32 = 0.7;
pub(super) const ROW: f32 = 1.9;
const TITLE: f32 = 2.7;
const FOOTER: f32 = 1.9;
/// For the number beside a bar.
const READOUT: f32 = 3.2;
const TILE: f32 = 1.55;
/// The tallest that a slot is. A narrower one is square.
const SLOT: f32 = 4.0;
/// The most of a row's width that its label takes from its control.
const LABEL_SHARE: f32 = 0.55;
/// The sizes of lesser text.
pub(super) const LABEL: f32 = 0.9;
pub(super) const SMALL: f32 = 0.75;
pub(super) const PROMPT: f32 = 0.7;

impl Menu {
    /// Places the rows one under another, and then the panel around them. `place` is the area and
    /// the alignment of [`Ui::place`](super::Ui::place).
    pub(super) fn lay_out(&mut self, cx: &Context, place: Option<(Rect, f32)>) {
        let em = self.look.size;
        let (area, align) = self.area_for_panel(cx, place);
        // The area may stick out of the view so long as the panel does not. Release 0.1.0 let the
        // panel do so too, and the clicks in its recordings count on that.
        let bounds =
            if place.is_some() && !cx.input.first_release { Some(cx.view()) } else { None };
        let most = bounds.map_or(area.size(), |bounds| area.size().min(bounds.size()));
        let width = (most.x - 2.0 * PADDING * em).max(em);
        self.measure_labels(cx, width);

        // The heading goes above the list, and the hints and the prompts below it.
        let mut above = (PADDING + if self.title.is_empty() { 0.0 } else { TITLE }) * em;
        if let Some(target) = self.touch_target
            && self.can_go_back
        {
            above = above.max(target + 0.6 * em);
        }
        let below = self.hints + if self.has_footer() { FOOTER + 0.6 } else { PADDING } * em;
        let room = most.y - above - below;
        let rows_height = self.place_rows(cx, width, room);

        // The panel is as tall as its rows need, or as its area allows. The rest scrolls.
        let shown = rows_height.min(room.max(self.row_height()));
        let height = above + shown + below;
        let mut corner = vec2(area.min.x, area.min.y + (area.height() - height) * align);
        if let Some(bounds) = bounds {
            corner = corner.min(bounds.max - vec2(most.x, height)).max(bounds.min);
        }
        self.panel = Rect::new(corner.x, corner.y, most.x, height);
        self.list = Rect::new(corner.x + PADDING * em, corner.y + above, width, shown);
        self.overflow = rows_height - shown;

        let view = self.mirror(cx.safe_area());
        let row_height = self.row_height();
        if let Some(dialog) = &mut self.dialog {
            dialog.lay_out(&cx.assets, self.look, row_height, self.panel.center(), view);
        }
    }

    /// The area that the game gave or else the middle of the view, and the alignment within it.
    fn area_for_panel(&self, cx: &Context, place: Option<(Rect, f32)>) -> (Rect, f32) {
        let em = self.look.size;
        let is_for_touch = self.touch_target.is_some();
        // A phone has little room to spare.
        let margin = em * if is_for_touch { 0.5 } else { 1.0 };
        let room = cx.safe_area().grow(-margin);
        let size = room.size().min(vec2(self.look.width * em, f32::MAX));
        let (area, align) = place.unwrap_or((Rect::centered(room.center(), size), 0.5));
        (if is_for_touch { pushed_inside(area, cx.safe_area()) } else { area }, align)
    }

    /// Finds the room that the longest label, the longest hint and the footer's buttons need.
    fn measure_labels(&mut self, cx: &Context, width: f32) {
        let em = self.look.size;
        let font = self.look.font;
        let measure = |text: &str, size, wrap| cx.assets.measure(text, font, size, wrap);
        let hint_size = self.text_size(SMALL);
        let mut labels = 0.0_f32;
        self.hints = 0.0;
        for row in &self.rows {
            if row.kind.has_wide_control() {
                labels = labels.max(measure(&row.label, em, None).x + self.icon_width(row));
            }
            if !row.hint.is_empty() {
                let hint = measure(&row.hint, hint_size, Some(width - 2.0 * INSET * em));
                self.hints = self.hints.max(hint.y + 0.6 * em);
            }
        }
        self.column = (labels + (INSET + 1.0) * em).min(width * LABEL_SHARE);

        // Each button has room for its key, and for the longest word that it ever shows.
        let prompt = self.text_size(PROMPT);
        self.footer_buttons = [&["Done"][..], &["Back", "Cancel", "Close"]].map(|words| {
            let widths =
                words.iter().map(|word| measure(cx.input.language.get(word), prompt, None).x);
            widths.fold(4.5 * em, |most, width| most.max(width + 2.6 * prompt))
        });
    }

    /// Gives each row its place in a list of this width, and gives the height of them all. `room` is
    /// the most of that which can show at once.
    fn place_rows(&mut self, cx: &Context, width: f32, room: f32) -> f32 {
        let em = self.look.size;
        let row_height = self.row_height();
        let target = self.touch_target.unwrap_or(0.0);
        let label_size = self.text_size(LABEL);

        // The board of letters hangs from its field, and gets flatter if it would not all show.
        let tallest = room.max((ROW + GRID.y as f32) * em);
        let natural = (ROW + 0.4 + TILE * GRID.y as f32) * em;
        let natural = natural.max(target * (1.0 + GRID.y as f32) + 0.4 * em);
        let with_board = if cx.input.first_release { natural } else { natural.min(tallest) };
        let line_with_board = match self.mode {
            Mode::OnScreenKeyboard(_) => self.rows.get(self.focus).map(|row| row.cell.line),
            _ => None,
        };

        // Rows that are side by side share the height of the tallest.
        let mut y = 0.0;
        for line in self.rows.chunk_by_mut(|a, b| a.cell.line == b.cell.line) {
            let cell_width = width / line[0].cell.columns as f32;
            let wrap = Some(cell_width - 2.0 * INSET * em);
            let heights = line.iter().map(|row| match row.kind {
                Kind::Label => {
                    cx.assets.measure(&row.label, self.look.font, label_size, wrap).y + 0.5 * em
                }
                Kind::Space(height) | Kind::Picture(height) => height,
                Kind::Widget(height) => height.max(target),
                Kind::Value { .. } => 1.4 * em,
                Kind::Slot => cell_width.min(SLOT * em).max(target),
                Kind::Field if line_with_board == Some(row.cell.line) => with_board,
                Kind::Heading | Kind::Progress(_) => ROW * em,
                _ => row_height,
            });
            let height = heights.reduce(f32::max).unwrap_or_default();
            for row in line {
                row.rect = Rect::new(row.cell.column as f32 * cell_width, y, cell_width, height);
            }
            y += height;
        }
        y
    }

    /// The size of text that is so many ems high. A pixel font has only whole multiples.
    pub(super) fn text_size(&self, ems: f32) -> f32 {
        self.look.size * if self.pixelated { ems.round().max(1.0) } else { ems }
    }

    /// The room that a row's picture takes before its label.
    pub(super) fn icon_width(&self, row: &Row) -> f32 {
        if row.picture.is_some() { 1.8 * self.look.size } else { 0.0 }
    }

    /// From where a point is laid out to where it is seen, and back.
    pub(super) fn mirror_point(&self, point: Vec2) -> Vec2 {
        if self.mirrored { point.with_x(2.0 * self.panel.center().x - point.x) } else { point }
    }

    pub(super) fn mirror(&self, rect: Rect) -> Rect {
        if !self.mirrored {
            return rect;
        }
        let [a, b] = [rect.min, rect.max].map(|corner| self.mirror_point(corner));
        Rect { min: a.with_x(b.x), max: b.with_x(a.x) }
    }

    pub(super) fn row_height(&self) -> f32 {
        (ROW * self.look.size).max(self.touch_target.unwrap_or(0.0))
    }

    /// From the list's coordinates to the view's.
    pub(super) fn on_screen(&self, rect: Rect) -> Rect {
        rect.shift(self.list.min - vec2(0.0, self.scroll.get()))
    }

    /// A row without the board of letters that may hang from it.
    pub(super) fn line(&self, row: Rect) -> Rect {
        Rect::at(row.min, row.size().min(vec2(f32::MAX, self.row_height())))
    }

    /// The part of a field's row that holds the board of letters.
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
        let column = self.column.min(row.width() * LABEL_SHARE);
        Rect { min: min + vec2(column, 0.0), max: max - vec2(INSET * self.look.size, 0.0) }
    }

    /// The box in which a field's text lies.
    pub(super) fn well(&self, row: Rect) -> Rect {
        let control = self.control(row);
        Rect::centered(control.center(), control.size().with_y(1.4 * self.look.size))
    }

    /// The bar of a slider or a progress row.
    pub(super) fn track(&self, row: Rect) -> Rect {
        let control = self.control(row);
        let em = self.look.size;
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

    /// The scroll bar's handle. It takes as much of the gutter as shows of the list.
    pub(super) fn thumb(&self, scroll: f32) -> Rect {
        let gutter = self.gutter();
        let em = self.look.size;
        let height = gutter.size().y;
        let length = (height * height / (height + self.overflow)).max(em);
        let top = gutter.min.y + (height - length) * scroll / self.overflow;
        Rect::new(gutter.center().x - 0.1 * em, top, 0.2 * em, length)
    }

    /// The line of prompts.
    pub(super) fn footer(&self) -> Rect {
        let em = self.look.size;
        let left = self.list.min.x + INSET * em;
        let top = self.panel.max.y - (FOOTER + 0.2) * em;
        Rect::new(left, top, self.list.size().x - 2.0 * INSET * em, FOOTER * em)
    }

    /// A finger has no use for the names of keys.
    pub(super) fn has_footer(&self) -> bool {
        self.look.prompts && self.touch_target.is_none()
    }

    /// Where a click goes back: at the end of the footer or, for a finger, before the heading.
    pub(super) fn back_area(&self) -> Option<Rect> {
        let Some(target) = self.touch_target else {
            return self.look.prompts.then(|| self.footer_end());
        };
        let middle = (self.panel.min.y + self.list.min.y) / 2.0;
        let area = Rect::new(self.list.min.x, middle - target / 2.0, target, target);
        self.can_go_back.then_some(area)
    }

    fn footer_end(&self) -> Rect {
        let footer = self.footer();
        Rect { min: footer.min.with_x(footer.max.x - self.footer_buttons[1]), ..footer }
    }

    pub(super) fn done_button(&self) -> Rect {
        let footer = self.footer();
        let end = (footer.min.x + self.footer_buttons[0]).min(self.footer_end().min.x);
        Rect { max: footer.max.with_x(end), ..footer }
    }
}

/// Moves an area into `room`, and shrinks it only if it is the larger.
fn pushed_inside(area: Rect, room: Rect) -> Rect {
    let size = area.size().min(room.size());
    Rect::at(area.min.min(room.max - size).max(room.min), size)
}
