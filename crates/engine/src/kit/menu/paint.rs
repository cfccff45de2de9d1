//! Draws a menu as its last tick left it.

use super::layout::{INSET, LABEL, SMALL};
use super::letters::{Letters, Tile};
use super::{Kind, Menu, Mode, Row, Theme};
use crate::draw::keycap::Keycap;
use crate::{Cap, Color, Device, Font, Frame, Key, Rect};
use glam::{Vec2, vec2};

impl Menu {
    /// Paints the rows of the last tick. If that tick declared none, the menu is hidden and this
    /// draws nothing.
    pub fn draw(&self, frame: &mut Frame) {
        if self.tick != Some(frame.input().tick) {
            return;
        }
        let (mut look, opacity, scroll) =
            (self.look, self.opacity.at(frame), self.scroll.at(frame));
        for color in [&mut look.text, &mut look.accent, &mut look.panel] {
            *color = color.alpha(opacity);
        }
        let painter = Painter { menu: self, look, em: look.size };
        painter.panel(frame);
        let offset = self.list.min - vec2(0.0, scroll);
        frame.clip(self.list, |frame| {
            if self.focused_row().is_some() {
                painter.mark(frame, self.mark.at(frame).shift(offset).grow(-0.05 * look.size));
            }
            for (index, row) in self.rows.iter().enumerate() {
                if row.rect.shift(offset).overlaps(self.list) {
                    painter.row(frame, row, row.rect.shift(offset), index == self.focus);
                }
            }
        });
        // A rule shows where the list is cut off.
        let cut_below = scroll < self.overflow;
        for (y, ruled) in [(self.list.min.y, scroll > 0.0), (self.list.max.y, cut_below)] {
            if ruled {
                let rule = frame.line(self.list.min.with_y(y), self.list.max.with_y(y));
                rule.width(0.05 * look.size).color(look.text.alpha(0.13));
            }
        }
        if self.overflow > 0.0 {
            frame.rect(self.thumb(scroll)).rounded(look.size).color(look.text.alpha(0.35));
        }
        painter.footer(frame);
    }
}

#[derive(Clone, Copy)]
struct Painter<'a> {
    menu: &'a Menu,
    look: Theme,
    em: f32,
}

/// A font, a size in ems and a colour.
type Ink = (Font, f32, Color);

impl Painter<'_> {
    fn panel(&self, frame: &mut Frame) {
        let (Self { menu, look, em }, panel) = (*self, self.menu.panel);
        let (radius, solid) = (look.rounding * 1.8 * em, f32::from(look.panel.a) / 255.0);
        if look.panel.a > 0 {
            frame.rect(panel).rounded(radius).color(look.panel);
            frame
                .rect(panel)
                .rounded(radius)
                .outline(0.06 * em)
                .color(look.text.alpha(0.13 * solid));
        }
        let above = Rect {
            min: menu.list.min.with_y(panel.min.y),
            max: menu.list.max.with_y(menu.list.min.y),
        };
        self.fit(frame, &menu.title, above, 0.5, (look.heading_font, 1.45, look.text));
    }

    fn mark(&self, frame: &mut Frame, rect: Rect) {
        let (accent, radius) = (self.look.accent, self.look.rounding * self.em);
        frame.rect(rect).rounded(radius).color(accent.alpha(0.17));
        frame.rect(rect).rounded(radius).outline(0.075 * self.em).color(accent.alpha(0.9));
    }

    fn row(&self, frame: &mut Frame, row: &Row, rect: Rect, focused: bool) {
        let Self { menu, look, em } = *self;
        let focused = focused && row.kind.takes_focus();
        let (inset, control) = (vec2(INSET * em, 0.0), menu.control(rect));
        let line = Rect { min: rect.min + inset, max: control.max };
        let ink = (look.font, 1.0, if focused { look.text } else { look.text.alpha(0.8) });
        match row.kind {
            Kind::Space(_) => return,
            Kind::Button => return self.fit(frame, &row.label, line, 0.5, ink),
            Kind::Heading => {
                let (line, ink) =
                    (line.shift(vec2(0.0, 0.2 * em)), (look.heading_font, 0.8, look.accent));
                return self.fit(frame, &row.label, line, 0.0, ink);
            }
            Kind::Label => return self.paragraph(frame, &row.label, rect.center(), LABEL),
            Kind::Value { marked } => {
                let color = if marked { look.accent } else { ink.2 };
                let split = line.min.x + line.size().x * 0.62;
                let (left, right) = (line.max.with_x(split), line.min.with_x(split));
                self.fit(
                    frame,
                    &row.label,
                    Rect { max: left, ..line },
                    0.0,
                    (look.font, LABEL, color),
                );
                let ink = (look.heading_font, LABEL, if marked { color } else { look.text });
                return self.fit(frame, &row.value, Rect { min: right, ..line }, 1.0, ink);
            }
            Kind::Progress(filled) | Kind::Slider(filled) => {
                let track = menu.track(rect);
                self.bar(frame, track, filled, row.kind.takes_focus(), focused);
                let readout = Rect { min: control.min.with_x(track.max.x + 0.7 * em), ..control };
                self.fit(frame, &row.value, readout, 1.0, (look.font, LABEL, ink.2));
            }
            Kind::Toggle(on) => self.switch(frame, control, on),
            Kind::Choice => {
                let color = if focused { look.accent } else { look.text.alpha(0.4) };
                for (x, way) in [(control.min.x + 0.1 * em, 1.0), (control.max.x - 0.1 * em, -1.0)]
                {
                    let tip = vec2(x, control.center().y);
                    for arm in [vec2(way, 1.0), vec2(way, -1.0)] {
                        frame
                            .line(tip, tip + arm * 0.27 * em)
                            .width(0.11 * em)
                            .cap(Cap::Round)
                            .color(color);
                    }
                }
                self.fit(frame, &row.value, control.grow(-0.7 * em), 0.5, ink);
            }
            Kind::Field => {
                self.field(frame, &row.value, control, focused);
                if let (true, Mode::OnScreenKeyboard(letters)) = (focused, menu.mode) {
                    self.board(frame, letters, menu.board(rect));
                }
            }
            Kind::Binding(_) if focused && matches!(menu.mode, Mode::Listen(_)) => {
                self.fit(
                    frame,
                    "Press a key or button",
                    control,
                    1.0,
                    (look.font, LABEL, look.accent),
                );
            }
            Kind::Binding(keys) => self.keys(frame, keys, control, ink.2),
        }
        let end = if row.kind.has_wide_control() { control.min.x } else { line.max.x - 2.0 * em };
        let label = Rect { max: line.max.with_x(end - 0.5 * em), ..line };
        self.fit(frame, &row.label, label, 0.0, ink);
    }

    fn bar(&self, frame: &mut Frame, track: Rect, filled: f32, knob: bool, focused: bool) {
        let Self { look, em, .. } = *self;
        let end = track.min.x + track.size().x * filled;
        frame.rect(track).rounded(em).color(look.text.alpha(0.16));
        frame.rect(Rect { max: track.max.with_x(end), ..track }).rounded(em).color(look.accent);
        if knob {
            let radius = if focused { 0.45 } else { 0.36 } * em;
            frame.circle(track.center().with_x(end), radius).color(look.text);
        }
    }

    fn switch(&self, frame: &mut Frame, control: Rect, on: bool) {
        let Self { look, em, .. } = *self;
        let center = control.center().with_x(control.max.x - em);
        let color = if on { look.accent } else { look.text.alpha(0.16) };
        frame.rect(Rect::centered(center, vec2(2.0, 1.1) * em)).rounded(em).color(color);
        let (side, color) = if on { (0.45, look.text) } else { (-0.45, look.text.alpha(0.6)) };
        frame.circle(center + vec2(side * em, 0.0), 0.41 * em).color(color);
    }

    fn field(&self, frame: &mut Frame, text: &str, control: Rect, focused: bool) {
        let Self { look, em, .. } = *self;
        let well = Rect::centered(control.center(), control.size().with_y(1.4 * em));
        frame.rect(well).rounded(look.rounding * 0.6 * em).color(look.text.alpha(0.1));
        // Text that is too long keeps its end in sight.
        let width = frame.assets().measure(text, look.font, em, None).x;
        let end = well.center().with_x((well.min.x + 0.4 * em + width).min(well.max.x - 0.4 * em));
        frame.clip(well, |frame| {
            frame.text(text, end).font(look.font).size(em).origin(vec2(1.0, 0.5)).color(look.text);
        });
        if focused {
            frame
                .rect(Rect::centered(end + vec2(0.12 * em, 0.0), vec2(0.1, 1.0) * em))
                .color(look.accent);
        }
    }

    fn board(&self, frame: &mut Frame, letters: Letters, board: Rect) {
        let Self { look, em, .. } = *self;
        for (tile, rect, chosen) in letters.tiles(board) {
            let (rect, mut buffer) = (rect.grow(-0.08 * em), [0; 4]);
            frame.rect(rect).rounded(look.rounding * em).color(look.text.alpha(0.07));
            if chosen {
                self.mark(frame, rect);
            }
            let text = match tile {
                Tile::Character(character) => &*character.encode_utf8(&mut buffer),
                Tile::Case => "Aa",
                Tile::Space => "Space",
                Tile::Delete => "Delete",
                Tile::Done => "Done",
            };
            self.fit(frame, text, rect, 0.5, (look.font, 0.85, look.text));
        }
    }

    /// Draws a binding's keys from the right. The pad's shows only when there is a pad.
    fn keys(
        &self,
        frame: &mut Frame,
        [key, button]: [Option<Key>; 2],
        control: Rect,
        color: Color,
    ) {
        let (input, mut pen) = (frame.input(), control.center().with_x(control.max.x));
        let has_pad = (0..crate::input::PLAYERS).any(|player| input.connected(player));
        let button = button.filter(|_| has_pad || key.is_none() || input.device() == Device::Pad);
        for cap in [button, key]
            .into_iter()
            .flatten()
            .map(|key| Keycap::of(input, key, self.look.font, LABEL * self.em))
        {
            pen.x -= cap.width(frame.assets());
            cap.draw(frame, pen, color);
            pen.x -= 0.4 * self.em;
        }
    }

    fn footer(&self, frame: &mut Frame) {
        let Self { menu, look, em } = *self;
        let row = menu.focused_row();
        let hint_at = menu.list.center().with_y(menu.list.max.y + menu.hints / 2.0 + 0.2 * em);
        self.paragraph(frame, row.map_or("", |row| &row.hint), hint_at, SMALL);
        let pad = frame.input().device() == Device::Pad;
        let back = if menu.can_go_back { "[back] Back" } else { "" };
        let prompts = match (menu.mode, row.map(|row| row.kind)) {
            _ if !look.prompts => return,
            (Mode::Listen(_), _) if pad => ["Wait to leave it as it is", ""],
            (Mode::Listen(_), _) => ["", "[back] Cancel"],
            (Mode::OnScreenKeyboard(_), _) if pad => {
                ["[A] Type   [X] Delete   [Start] Done", "[back] Close"]
            }
            (Mode::OnScreenKeyboard(_), _) => ["[confirm] Done", "[back] Close"],
            (_, Some(Kind::Field)) => [if pad { "[confirm] Edit" } else { "[confirm] Done" }, back],
            (_, Some(Kind::Slider(_) | Kind::Choice)) => ["[<][>] Adjust", back],
            (_, Some(Kind::Toggle(_) | Kind::Binding(_))) => ["[confirm] Change", back],
            (_, Some(_)) => ["[confirm] Select", back],
            (_, None) => ["", back],
        };
        let footer = menu.footer();
        for (text, side) in prompts.into_iter().zip([0.0, 1.0]) {
            let origin = vec2(side, 0.5);
            let prompt = frame.prompt(text, footer.min + footer.size() * origin).origin(origin);
            prompt.font(look.font).size(0.7 * em).color(look.text.alpha(0.6));
        }
    }

    fn paragraph(&self, frame: &mut Frame, text: &str, center: Vec2, size: f32) {
        let width = self.menu.list.size().x - 2.0 * INSET * self.em;
        let text = frame.text(text, center).font(self.look.font).size(size * self.em).wrap(width);
        text.centered().color(self.look.text.alpha(0.7));
    }

    /// Draws a line in `rect`, shrunk if it is too wide. `align` is 0 for the left and 1 for the right.
    fn fit(&self, frame: &mut Frame, text: &str, rect: Rect, align: f32, (font, size, color): Ink) {
        let (size, origin) = (size * self.em, vec2(align, 0.5));
        let shrink = (rect.size().x / frame.assets().measure(text, font, size, None).x).min(1.0);
        let text = frame.text(text, rect.min + rect.size() * origin).origin(origin);
        text.font(font).size(size * shrink).color(color);
    }
}
