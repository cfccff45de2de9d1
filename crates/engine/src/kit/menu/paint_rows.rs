//! Draws each kind of row.

use super::field::FieldText;
use super::layout::{INSET, LABEL, SMALL};
use super::letters::{Letters, Tile};
use super::paint::Painter;
use super::{Kind, Mode, Row};
use crate::draw::keycap::Keycap;
use crate::{Cap, Color, Device, Frame, Key, Rect};
use glam::{Vec2, vec2};

impl Painter<'_> {
    /// What lies beneath the mark of the focus.
    pub fn behind_row(&self, frame: &mut Frame, row: &Row, rect: Rect) {
        let framed_button = self.look.button_art.is_some()
            || row.cell.columns > 1
            || self.menu.touch_target.is_some();
        if row.kind == Kind::Slot || (row.kind == Kind::Button && framed_button) {
            self.tile(frame, rect.grow(-0.1 * self.em));
        }
        if row.takes_focus() && self.menu.dialog.is_none() && self.menu.mode == Mode::Browse {
            self.glow_under_finger(frame, rect.grow(-0.1 * self.em));
        }
    }

    pub fn row(&self, frame: &mut Frame, row: &Row, rect: Rect, focused: bool) {
        let Self { menu, look, em, .. } = *self;
        let control = menu.control(rect);
        let mut line = Rect { min: rect.min + vec2(INSET * em, 0.0), max: control.max };
        let ink = (look.font, 1.0, if focused { look.text } else { look.text.alpha(0.8) });

        if let Some(picture) = row.picture {
            let room = match row.kind {
                Kind::Picture(_) => rect,
                Kind::Slot => rect.grow(-0.17 * rect.size().min_element()),
                _ => Rect::centered(
                    line.center().with_x(line.min.x + 0.7 * em),
                    Vec2::splat(1.4 * em),
                ),
            };
            self.picture(frame, picture, room);
            line.min.x += menu.icon_width(row);
        }

        // A kind that draws its own label returns. The others draw a control, and get a label below.
        match row.kind {
            Kind::Space(_) | Kind::Picture(_) | Kind::Widget(_) => return,
            Kind::Button if row.value.is_empty() => {
                return self.fit(frame, &row.label, line, 0.5, ink);
            }
            Kind::Button => {
                let split = line.center().x;
                self.fit(frame, &row.label, Rect { max: line.max.with_x(split), ..line }, 0.0, ink);
                let right = Rect { min: line.min.with_x(split), ..line };
                return self.fit(frame, &row.value, right, 1.0, (look.font, LABEL, ink.2));
            }
            Kind::Slot => return self.slot(frame, row, rect),
            Kind::Tabs(open) => return self.tabs(frame, &row.value, open, rect),
            Kind::Heading => {
                let line = line.shift(vec2(0.0, 0.2 * em));
                let ink = (look.heading_font, 0.8, look.accent);
                return self.fit(frame, &row.label, line, 0.0, ink);
            }
            Kind::Label => return self.paragraph(frame, &row.label, rect, LABEL),
            Kind::Value { marked } => {
                let split = line.min.x + line.size().x * 0.62;
                let ink = (look.font, LABEL, if marked { look.accent } else { ink.2 });
                self.fit(frame, &row.label, Rect { max: line.max.with_x(split), ..line }, 0.0, ink);
                let ink = (look.heading_font, LABEL, if marked { look.accent } else { look.text });
                let right = Rect { min: line.min.with_x(split), ..line };
                return self.fit(frame, &row.value, right, 1.0, ink);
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
                self.chevrons(frame, control, color);
                self.fit(frame, &row.value, control.grow(-0.7 * em), 0.5, ink);
            }
            Kind::Field => {
                self.field(frame, &row.value, rect, focused);
                if focused && let Mode::OnScreenKeyboard(letters) = menu.mode {
                    self.board(frame, letters, menu.board(rect));
                }
            }
            Kind::Binding if focused && matches!(menu.mode, Mode::Listen(_)) => {
                let request = frame.input().language.get("Press a key or button");
                self.fit(frame, request, control, 1.0, (look.font, LABEL, look.accent));
            }
            Kind::Binding => self.keys(frame, &row.keys, control, ink.2),
        }

        let end = if row.kind.has_wide_control() { control.min.x } else { line.max.x - 2.0 * em };
        let label = Rect { max: line.max.with_x(end - 0.5 * em), ..line };
        self.fit(frame, &row.label, label, 0.0, ink);
    }

    fn slot(&self, frame: &mut Frame, row: &Row, rect: Rect) {
        let Self { look, em, menu, .. } = *self;
        let inner = rect.grow(-0.35 * em);
        if row.picture.is_none() {
            self.fit(frame, &row.label, inner, 0.5, (look.font, SMALL, look.text));
        }
        let corner = menu.mirror_point(inner.max + vec2(0.0, 0.15 * em));
        let count =
            frame.text(&row.value, corner).font(look.heading_font).size(menu.text_size(SMALL));
        let count = count.origin(vec2(if menu.mirrored { 0.0 } else { 1.0 }, 1.0)).color(look.text);
        count.outline(0.1 * em, Color { a: look.text.a, ..Color::BLACK });
    }

    fn tabs(&self, frame: &mut Frame, names: &str, open: usize, rect: Rect) {
        let Self { look, em, .. } = *self;
        let width = rect.width() / names.lines().count() as f32;
        for (index, name) in names.lines().enumerate() {
            let tab =
                Rect::at(rect.min + vec2(index as f32 * width, 0.0), rect.size().with_x(width));
            let under =
                Rect::new(tab.min.x + 0.4 * em, tab.max.y - 0.32 * em, width - 0.8 * em, 0.1 * em);
            let color = if index == open { look.accent } else { look.text.alpha(0.16) };
            self.fill(frame, under, em, color);
            let ink = if index == open {
                (look.heading_font, LABEL, look.text)
            } else {
                (look.font, LABEL, look.text.alpha(0.6))
            };
            self.fit(frame, name, tab.grow(-0.4 * em).shift(vec2(0.0, -0.1 * em)), 0.5, ink);
        }
    }

    fn bar(&self, frame: &mut Frame, track: Rect, filled: f32, knob: bool, focused: bool) {
        let Self { look, em, .. } = *self;
        let end = track.min.x + track.size().x * filled;
        self.fill(frame, track, em, look.text.alpha(0.16));
        self.fill(frame, Rect { max: track.max.with_x(end), ..track }, em, look.accent);
        if knob {
            let diameter = if focused { 0.9 } else { 0.72 } * em;
            let knob = Rect::centered(track.center().with_x(end), Vec2::splat(diameter));
            self.fill(frame, knob, em, look.text);
        }
    }

    fn switch(&self, frame: &mut Frame, control: Rect, on: bool) {
        let Self { look, em, .. } = *self;
        let center = control.center().with_x(control.max.x - em);
        let color = if on { look.accent } else { look.text.alpha(0.16) };
        self.fill(frame, Rect::centered(center, vec2(2.0, 1.1) * em), em, color);
        let (side, color) = if on { (0.45, look.text) } else { (-0.45, look.text.alpha(0.6)) };
        let knob = Rect::centered(center + vec2(side * em, 0.0), Vec2::splat(0.82 * em));
        self.fill(frame, knob, em, color);
    }

    /// The arrows at either end of a choice.
    fn chevrons(&self, frame: &mut Frame, control: Rect, color: Color) {
        let em = self.em;
        let control = self.menu.mirror(control);
        for (x, way, sign) in
            [(control.min.x + 0.1 * em, 1.0, '<'), (control.max.x - 0.1 * em, -1.0, '>')]
        {
            let tip = vec2(x, control.center().y);
            if self.menu.pixelated {
                frame
                    .text(sign, tip + vec2(way * 0.2 * em, 0.0))
                    .font(self.look.font)
                    .size(em)
                    .centered()
                    .color(color);
                continue;
            }
            for arm in [vec2(way, 1.0), vec2(way, -1.0)] {
                frame
                    .line(tip, tip + arm * 0.27 * em)
                    .width(0.11 * em)
                    .cap(Cap::Round)
                    .color(color);
            }
        }
    }

    fn field(&self, frame: &mut Frame, text: &str, row: Rect, focused: bool) {
        let Self { menu, look, em, .. } = *self;
        self.fill(frame, menu.well(row), look.rounding * 0.6 * em, look.text.alpha(0.1));
        let shift = if focused { menu.editor.shift } else { 0.0 };
        let seen = menu.field_text(frame.assets(), text, row, shift);
        let caret = menu.editor.caret(text);
        frame.clip(seen.well, |frame| {
            if focused {
                self.highlights(frame, text, &seen);
            }
            let start = seen.well.center().with_x(seen.left);
            frame
                .text(text, start)
                .font(look.font)
                .size(em)
                .origin(vec2(0.0, 0.5))
                .color(look.text);
            if focused {
                let caret = Rect::centered(start.with_x(seen.caret_x(caret)), vec2(0.1, 1.0) * em);
                self.fill(frame, menu.mirror(caret), 0.0, look.accent);
            }
        });
    }

    /// Shades the selection, and underlines what an input method has not yet settled, which lies
    /// just before the caret.
    fn highlights(&self, frame: &mut Frame, text: &str, seen: &FieldText) {
        let Self { menu, look, em, .. } = *self;
        let caret = menu.editor.caret(text);
        let composed = caret.saturating_sub(frame.input().composing().len())..caret;
        for (byte, cell) in seen.cells() {
            let cell = menu.mirror(cell);
            if menu.editor.selection(text).contains(&byte) {
                let shade = Rect::centered(cell.center(), cell.size().with_y(1.2 * em));
                self.fill(frame, shade, 0.0, look.accent.alpha(0.45));
            } else if composed.contains(&byte) {
                let line = Rect::new(cell.min.x, cell.max.y - 0.2 * em, cell.width(), 0.08 * em);
                self.fill(frame, line, 0.0, look.accent);
            }
        }
    }

    fn board(&self, frame: &mut Frame, letters: Letters, board: Rect) {
        let Self { look, em, .. } = *self;
        let language = &frame.input().language;
        for (tile, rect, chosen) in letters.tiles(board, language) {
            let rect = rect.grow(-0.08 * em);
            let mut buffer = [0; 4];
            self.tile(frame, rect);
            if chosen {
                self.mark(frame, rect);
            }
            let text = match tile {
                Tile::Character(character) => &*character.encode_utf8(&mut buffer),
                Tile::Blank => "",
                Tile::Case => language.get("Aa"),
                Tile::Space => language.get("Space"),
                Tile::Delete => language.get("Delete"),
                Tile::Done => language.get("Done"),
            };
            self.fit(frame, text, rect, 0.5, (look.font, 0.85, look.text));
        }
    }

    /// Draws all of a binding's keys, as small as they must be. The pad's show when there is a pad.
    fn keys(&self, frame: &mut Frame, keys: &[Key], control: Rect, color: Color) {
        const GAP: f32 = 0.3;
        let input = frame.input();
        let assets = frame.assets();
        let font = self.look.font;
        let on_pad = |key: &&Key| key.device() == Device::Pad;
        let connected = (0..crate::input::PLAYERS).any(|player| input.connected(player));
        let has_pad =
            connected || keys.iter().all(|key| on_pad(&key)) || input.device() == Device::Pad;
        let buttons = keys.iter().filter(|key| has_pad && on_pad(key));
        let shown = keys.iter().filter(|key| !on_pad(key)).chain(buttons);

        // They are measured at size 1, to find the size that fits, and drawn from the right.
        let ems: f32 =
            shown.clone().map(|&key| Keycap::of(input, key, font, 1.0).width(assets) + GAP).sum();
        let size = self.menu.text_size(LABEL).min(control.width() / (ems - GAP).max(1.0));
        let mut x = control.max.x;
        for cap in shown.rev().map(|&key| Keycap::of(input, key, font, size)) {
            let width = cap.width(assets);
            let place = self.menu.mirror(Rect::new(x - width, control.center().y, width, 0.0));
            cap.draw(frame, place.min, color);
            x -= width + GAP * size;
        }
    }
}
