//! Draws a menu as its last tick left it: the panel here, and what is in it in `paint_rows`.

use super::dialog::Dialog;
use super::layout::{INSET, LABEL, PROMPT, SMALL};
use super::{Kind, Menu, Mode, Theme};
use crate::draw::keycap::Keycap;
use crate::{Cap, Color, Device, Filter, Font, Frame, Key, Rect, Texture};
use glam::{Vec2, vec2};

impl Menu {
    /// Paints the rows of the last tick. If that tick declared none, the menu is hidden and this
    /// draws nothing.
    pub fn draw(&self, frame: &mut Frame) {
        self.draw_with(frame, |_, _, _, _| {});
    }

    /// The same, and calls `widget` for each [`Ui::widget`](super::Ui::widget) in sight, with its
    /// label, its place and whether it has the focus. What that draws scrolls with the list.
    pub fn draw_with(
        &self,
        frame: &mut Frame,
        mut widget: impl FnMut(&mut Frame, &str, Rect, bool),
    ) {
        if self.tick != Some(frame.input().tick) {
            return;
        }
        let painter = Painter { menu: self, look: self.look, em: self.look.size, opacity: 1.0 };
        let painter = painter.faded(self.opacity.at(frame));
        let scroll = self.scroll.at(frame);
        painter.panel(frame, self.panel, painter.look.panel);
        self.draw_heading(frame, painter);
        self.draw_rows(frame, painter, scroll, &mut widget);
        self.draw_scroll_signs(frame, painter, scroll);
        if let Some(notice) = self.notice() {
            painter.notice(frame, notice);
        }
        match &self.dialog {
            Some(dialog) => painter.dialog(frame, dialog),
            None => painter.footer(frame),
        }
    }

    /// The title and, for a finger, the button that goes back.
    fn draw_heading(&self, frame: &mut Frame, painter: Painter) {
        let look = painter.look;
        let mut above = Rect {
            min: self.list.min.with_y(self.panel.min.y),
            max: self.list.max.with_y(self.list.min.y),
        };
        if let Some(area) = self.back_area()
            && self.touch_target.is_some()
        {
            painter.back_button(frame, area);
            above = Rect::centered(above.center(), above.size() - 2.2 * area.size().with_y(0.0));
        }
        painter.fit(frame, &self.title, above, 0.5, (look.heading_font, 1.45, look.text));
    }

    /// In three layers: what lies behind each row, the mark of the focus, and the rows themselves.
    fn draw_rows(&self, frame: &mut Frame, painter: Painter, scroll: f32, widget: DrawWidget) {
        let look = painter.look;
        let offset = self.list.min - vec2(0.0, scroll);
        let rows =
            self.rows.iter().enumerate().map(|(index, row)| (index, row, row.rect.shift(offset)));
        let rows = rows.filter(|(_, _, rect)| rect.overlaps(self.list));
        let painter_of = |disabled: bool| painter.faded(if disabled { 0.4 } else { 1.0 });
        frame.clip(self.mirror(self.list), |frame| {
            for (_, row, rect) in rows.clone() {
                painter_of(row.disabled).behind_row(frame, row, rect);
            }
            if self.marked_row().is_some() && self.dialog.is_none() {
                painter.mark(frame, self.mark.at(frame).shift(offset).grow(-0.05 * look.size));
            }
            for (index, row, rect) in rows {
                let focused = index == self.focus && row.takes_focus();
                match row.kind {
                    Kind::Widget(_) => widget(frame, &row.label, self.mirror(rect), focused),
                    _ => painter_of(row.disabled).row(frame, row, rect, focused),
                }
            }
        });
    }

    /// A rule wherever the list is cut off, and the scroll bar.
    fn draw_scroll_signs(&self, frame: &mut Frame, painter: Painter, scroll: f32) {
        let look = painter.look;
        let cut_below = scroll < self.overflow;
        for (y, ruled) in [(self.list.min.y, scroll > 0.0), (self.list.max.y, cut_below)] {
            if ruled {
                let rule = Rect::centered(
                    self.list.center().with_y(y),
                    vec2(self.list.width(), 0.05 * look.size),
                );
                painter.fill(frame, rule, 0.0, look.text.alpha(0.13));
            }
        }
        if self.overflow > 0.0 {
            painter.fill(frame, self.thumb(scroll), look.size, look.text.alpha(0.35));
        }
    }
}

/// What [`Menu::draw_with`] is given.
type DrawWidget<'a> = &'a mut dyn FnMut(&mut Frame, &str, Rect, bool);

/// Takes places as they are laid out, and mirrors them if the language asks for it.
#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub menu: &'a Menu,
    pub look: Theme,
    pub em: f32,
    opacity: f32,
}

/// A font, a size in ems and a colour.
pub(super) type Ink = (Font, f32, Color);

/// Keys, and the word for what they do.
type Prompt<'a> = (&'a [Key], &'static str);

impl Painter<'_> {
    fn faded(mut self, opacity: f32) -> Self {
        for color in [&mut self.look.text, &mut self.look.accent, &mut self.look.panel] {
            *color = color.alpha(opacity);
        }
        self.opacity *= opacity;
        self
    }

    /// Where a rectangle is seen. Beside a pixel font, that is on whole units.
    pub fn seen(&self, rect: Rect) -> Rect {
        let rect = self.menu.mirror(rect);
        if !self.menu.pixelated || rect.size().min_element() <= 0.0 {
            return rect;
        }
        let min = rect.min.round();
        Rect { min, max: rect.max.round().max(min + 1.0) }
    }

    pub fn fill(&self, frame: &mut Frame, rect: Rect, radius: f32, color: Color) {
        frame
            .rect(self.seen(rect))
            .rounded(if self.menu.pixelated { 0.0 } else { radius })
            .color(color);
    }

    fn rim(&self, frame: &mut Frame, rect: Rect, radius: f32, width: f32, color: Color) {
        let (radius, width) =
            if self.menu.pixelated { (0.0, width.round().max(1.0)) } else { (radius, width) };
        frame.rect(self.seen(rect)).rounded(radius).outline(width).color(color);
    }

    pub fn art(&self, frame: &mut Frame, (texture, border): (Texture, u32), rect: Rect) {
        let rect = self.seen(rect);
        let sprite = frame.sprite(texture, rect.min).size(rect.size()).nine_slice(border);
        let sprite = sprite.color(Color::WHITE.alpha(self.opacity));
        if self.menu.pixelated {
            sprite.filter(Filter::Nearest);
        }
    }

    /// As large as fits in `room`, and in its middle.
    pub fn picture(&self, frame: &mut Frame, (texture, source): (Texture, Rect), room: Rect) {
        let room = self.menu.mirror(room);
        let mut scale = (room.size() / source.size()).min_element();
        if self.menu.pixelated && scale >= 1.0 {
            scale = scale.floor();
        }
        let corner = room.center() - source.size() * scale / 2.0;
        let sprite =
            frame.sprite(texture, if self.menu.pixelated { corner.round() } else { corner });
        let sprite = sprite.source(source).scale(scale).color(Color::WHITE.alpha(self.opacity));
        if self.menu.pixelated {
            sprite.filter(Filter::Nearest);
        }
    }

    fn panel(&self, frame: &mut Frame, panel: Rect, color: Color) {
        let Self { look, em, .. } = *self;
        if let Some(art) = look.panel_art {
            self.art(frame, art, panel);
        } else if color.a > 0 {
            let radius = look.rounding * 1.8 * em;
            let solid = f32::from(color.a) / 255.0;
            self.fill(frame, panel, radius, color);
            self.rim(frame, panel, radius, 0.06 * em, look.text.alpha(0.13 * solid));
        }
    }

    /// For what lies over other things, even in a theme whose panel is clear.
    fn solid_panel(&self, frame: &mut Frame, panel: Rect) {
        let color =
            if self.menu.look.panel.a > 0 { self.look.panel } else { Theme::default().panel };
        self.panel(frame, panel, Color { a: 255, ..color.mix(self.look.text, 0.04) });
    }

    pub fn mark(&self, frame: &mut Frame, rect: Rect) {
        if let Some(art) = self.look.focus_art {
            return self.art(frame, art, rect);
        }
        let accent = self.look.accent;
        let radius = self.look.rounding * self.em;
        self.fill(frame, rect, radius, accent.alpha(0.17));
        self.rim(frame, rect, radius, 0.075 * self.em, accent.alpha(0.9));
    }

    /// The ground of a slot, an answer or a letter.
    pub fn tile(&self, frame: &mut Frame, rect: Rect) {
        match self.look.button_art {
            Some(art) => self.art(frame, art, rect),
            None => {
                self.fill(frame, rect, self.look.rounding * self.em, self.look.text.alpha(0.07))
            }
        }
    }

    /// Shows that lifting the finger will press this.
    pub fn glow_under_finger(&self, frame: &mut Frame, rect: Rect) {
        if self.menu.resting_finger().is_some_and(|finger| rect.contains(finger)) {
            self.fill(frame, rect, self.look.rounding * self.em, self.look.accent.alpha(0.25));
        }
    }

    /// A chevron that points to where the reading starts.
    fn back_button(&self, frame: &mut Frame, area: Rect) {
        self.tile(frame, area.grow(-0.1 * self.em));
        self.glow_under_finger(frame, area.grow(-0.1 * self.em));
        let arm = 0.17 * area.width();
        let tip = area.center() - vec2(0.6 * arm, 0.0);
        for end in [tip + vec2(arm, arm), tip + vec2(arm, -arm)] {
            let line = frame.line(self.menu.mirror_point(tip), self.menu.mirror_point(end));
            line.width(0.33 * arm).cap(Cap::Round).color(self.look.text);
        }
    }

    fn dialog(&self, frame: &mut Frame, dialog: &Dialog) {
        let Self { look, em, menu, .. } = *self;
        // Another player may be playing on beside this menu.
        let dimmed = if menu.player.is_some() { menu.panel } else { frame.view() };
        let radius = if menu.player.is_some() { look.rounding * 1.8 * em } else { 0.0 };
        frame.rect(dimmed).rounded(radius).color(Color::BLACK.alpha(0.55));
        self.solid_panel(frame, dialog.panel);
        let (question, rect) = &dialog.text;
        let text = frame.text(question, menu.mirror_point(rect.center()) - vec2(0.0, 0.2 * em));
        text.font(look.font).size(em).wrap(rect.width()).centered().color(look.text);
        for (index, (answer, rect)) in dialog.answers.iter().enumerate() {
            let rect = rect.grow(-0.1 * em);
            self.tile(frame, rect);
            self.glow_under_finger(frame, rect);
            if index == dialog.focus {
                self.mark(frame, rect);
            }
            self.fit(frame, answer, rect, 0.5, (look.font, 1.0, look.text));
        }
    }

    /// Beneath the panel if there is room, and else over its heading.
    fn notice(&self, frame: &mut Frame, notice: &str) {
        let Self { menu, look, em, .. } = *self;
        let size = menu.text_size(LABEL);
        let width = menu.list.width();
        let height = frame.assets().measure(notice, look.font, size, Some(width)).y + 0.8 * em;
        let below = menu.panel.max.y + 0.25 * em;
        let above = (menu.list.min.y - height).min(menu.panel.min.y).max(frame.safe_area().min.y);
        let top = if below + height <= frame.safe_area().max.y { below } else { above };
        let rect = Rect::new(menu.panel.min.x, top, menu.panel.width(), height);
        self.solid_panel(frame, rect);
        frame
            .text(notice, rect.center())
            .font(look.font)
            .size(size)
            .wrap(width)
            .centered()
            .color(look.accent);
    }

    fn footer(&self, frame: &mut Frame) {
        let Self { menu, look, em, .. } = *self;
        let row = menu.focused_row();
        let hints =
            Rect::new(menu.list.min.x, menu.list.max.y + 0.2 * em, menu.list.width(), menu.hints);
        let explained = menu.disabled_row_under_pointer(frame.input()).or(menu.marked_row());
        self.paragraph(frame, explained.map_or("", |row| &row.hint), hints, SMALL);

        // The prompts say what the keys do now: one list for each end of the line.
        let player = frame.input().of(menu.player);
        let pad = player.device() == Device::Pad;
        let menu_keys = player.menu_keys();
        let arrow_keys = player.arrow_keys();
        let (confirm, cancel) = menu_keys.split_at(1);
        let arrows = &arrow_keys[..2];
        let back: &[Prompt] = if menu.can_go_back { &[(cancel, "Back")] } else { &[] };
        let prompts: [&[Prompt]; 2] = match (menu.mode, row.map(|row| row.kind)) {
            _ if !menu.has_footer() => return,
            (Mode::Listen(_), _) if pad => [&[(&[], "Wait to leave it as it is")], &[]],
            (Mode::Listen(_), _) => [&[], &[(cancel, "Cancel")]],
            (Mode::OnScreenKeyboard(_), _) if pad => [
                &[(confirm, "Type"), (&[Key::PadX], "Delete"), (&[Key::PadStart], "Done")],
                &[(cancel, "Close")],
            ],
            (Mode::OnScreenKeyboard(_), _) => [&[(&[Key::Enter], "Done")], &[(cancel, "Close")]],
            (_, Some(Kind::Field)) if pad => [&[(confirm, "Edit")], back],
            (_, Some(Kind::Field)) => [&[(&[Key::Enter], "Done")], back],
            (_, Some(Kind::Slider(_) | Kind::Choice | Kind::Tabs(_))) => {
                [&[(arrows, "Adjust")], back]
            }
            (_, Some(Kind::Toggle(_) | Kind::Binding)) => [&[(confirm, "Change")], back],
            (_, Some(Kind::Widget(_)) | None) => [&[], back],
            (_, Some(_)) => [&[(confirm, "Select")], back],
        };

        // Drawing in a clear colour measures them. Long translations shrink, so that the ends do
        // not meet.
        let footer = menu.footer();
        let size = menu.text_size(PROMPT);
        let widths =
            prompts.map(|prompts| self.prompts(frame, prompts, Vec2::ZERO, size, Color::CLEAR));
        let shrink = (footer.width() / (widths[0] + widths[1] + size)).min(1.0);
        let starts = [footer.min.x, footer.max.x - widths[1] * shrink];
        for (prompts, x) in prompts.into_iter().zip(starts) {
            let start = footer.center().with_x(x);
            self.prompts(frame, prompts, start, size * shrink, look.text.alpha(0.6));
        }
    }

    /// Draws keys and what they do from `start` on, and gives their width.
    fn prompts(
        &self,
        frame: &mut Frame,
        prompts: &[Prompt],
        start: Vec2,
        size: f32,
        color: Color,
    ) -> f32 {
        let input = frame.input();
        let assets = frame.assets();
        let font = self.look.font;
        let mut x = start.x;
        // Gives the middle of the left edge of the next thing on the line.
        let mut next = |width: f32, gap: f32| {
            x += gap * size + width;
            self.menu.mirror(Rect::new(x - width, start.y, width, 0.0)).min
        };
        for (index, &(keys, word)) in prompts.iter().enumerate() {
            next(0.0, if index == 0 { 0.0 } else { 0.8 });
            for step in 0..keys.len() {
                // The left arrow stays on the left.
                let key = keys[if self.menu.mirrored { keys.len() - 1 - step } else { step }];
                let cap = Keycap::of(input, key, font, size).with_arrow(key);
                let gap = if step == 0 { 0.0 } else { Keycap::GAP };
                cap.draw(frame, next(cap.width(assets), gap), color);
            }
            let word = input.language.get(word);
            let left = next(assets.measure(word, font, size, None).x, 0.36);
            frame.text(word, left).font(font).size(size).origin(vec2(0.0, 0.5)).color(color);
        }
        x - start.x
    }

    pub fn paragraph(&self, frame: &mut Frame, text: &str, rect: Rect, size: f32) {
        let width = rect.width() - 2.0 * INSET * self.em;
        let center = self.menu.mirror_point(rect.center());
        let text = frame.text(text, center).font(self.look.font).size(self.menu.text_size(size));
        text.wrap(width).centered().color(self.look.text.alpha(0.7));
    }

    /// Draws a line in `rect`, shrunk if it is too wide. `align` is 0 for its start and 1 for its
    /// end.
    pub fn fit(
        &self,
        frame: &mut Frame,
        text: &str,
        rect: Rect,
        align: f32,
        (font, size, color): Ink,
    ) {
        let rect = self.menu.mirror(rect);
        let origin = vec2(if self.menu.mirrored { 1.0 - align } else { align }, 0.5);
        let text = frame.text(text, rect.min + rect.size() * origin).origin(origin).font(font);
        text.size(self.menu.text_size(size)).fit(Vec2::MAX.with_x(rect.width())).color(color);
    }
}
