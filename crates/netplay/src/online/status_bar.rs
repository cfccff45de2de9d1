//! What shows over a match: a status bar with the names, the ping and a menu button, and notices.

use super::{Online, Phase};
use crate::Rules;
use engine::glam::{Vec2, vec2};
use engine::{Color, Context, Device, Frame, Key, Language, Rect};

/// The widths of the status bar's parts and its height, in multiples of its text's size.
const NAME_WIDTH: f32 = 8.0;
const PING_WIDTH: f32 = 5.5;
const BUTTON_WIDTH: f32 = 2.6;
const HEIGHT: f32 = 1.5;
/// In points: the least size of its text, and the side of what a finger can hit.
const SMALLEST_TEXT: f32 = 12.0;
const FINGER: f32 = 44.0;
/// The ping's dot has the colour of the first limit that it is under, in milliseconds.
const PING_COLORS: [(u32, Color); 3] =
    [(100, Color::hex(0x5fdc8c)), (200, Color::hex(0xffcf5c)), (u32::MAX, Color::hex(0xff6b6b))];

impl<R: Rules<D>, D> Online<R, D> {
    /// The bar's place, and the size of its text. `point` is the logical units in a point.
    fn bar_in(&self, view: Rect, point: f32) -> Option<(Rect, f32)> {
        if !matches!(self.phase(), Phase::Playing | Phase::Over) {
            return None;
        }
        let anchor = self.status_bar?;
        let width = NAME_WIDTH * self.session.status.names.len() as f32 + PING_WIDTH + BUTTON_WIDTH;
        let em = (view.size().min_element() / 40.0).max(SMALLEST_TEXT * point);
        let em = em.min(view.width() / width);
        let size = vec2(width, HEIGHT) * em;
        Some((Rect::at(view.min + (view.size() - size) * anchor, size), em))
    }

    /// The ping and the button stand between the names, so that two players' lie on their own sides.
    fn names_on_the_left(&self) -> usize {
        self.session.status.names.len().div_ceil(2)
    }

    fn button_in(&self, bar: Rect, em: f32) -> Rect {
        let left = (self.names_on_the_left() as f32 * NAME_WIDTH + PING_WIDTH) * em;
        Rect::at(bar.min + vec2(left, 0.0), vec2(BUTTON_WIDTH, HEIGHT) * em)
    }

    pub(super) fn is_menu_button_pressed(&self, cx: &Context) -> bool {
        if !cx.input.pressed(Key::MouseLeft) {
            return false;
        }
        let pointer = cx.input.pointer();
        let on_button =
            self.bar_in(cx.safe_area(), cx.units_per_point()).is_some_and(|(bar, em)| {
                let button = self.button_in(bar, em);
                let size = button.size().max(Vec2::splat(FINGER * cx.units_per_point()));
                Rect::centered(button.center(), size).contains(pointer)
            });
        // While the match waits for a player, the notice is a button too.
        let (notice, _) = notice_in(cx.safe_area(), true);
        on_button || self.waiting_for().is_some() && notice.contains(pointer)
    }

    pub(super) fn draw_status_bar(&self, frame: &mut Frame) {
        let Some((bar, em)) = self.bar_in(frame.safe_area(), frame.units_per_point()) else {
            return;
        };
        let theme = self.menu.theme;
        let status = &self.session.status;
        let middle = bar.center().y;
        frame.rect(bar).rounded(0.5 * HEIGHT * em).color(theme.panel.alpha(0.8));

        for (seat, name) in status.names.iter().enumerate() {
            let color = if self.seat() == Some(seat) { theme.accent } else { theme.text };
            let has_left = status.absent & 1 << seat != 0;
            let text = if self.seat() == Some(seat) {
                frame.language().fill("{name} (you)", [("name", name)]).to_string()
            } else {
                name.clone()
            };
            let gap = if seat < self.names_on_the_left() { 0.0 } else { PING_WIDTH + BUTTON_WIDTH };
            let x = bar.min.x + ((seat as f32 + 0.5) * NAME_WIDTH + gap) * em;
            frame
                .text(text, vec2(x, middle))
                .font(theme.font)
                .size(em)
                .centered()
                .fit(vec2(NAME_WIDTH - 1.0, HEIGHT) * em)
                .color(if has_left { color.alpha(0.3) } else { color });
        }

        let button = self.button_in(bar, em);
        if let Some(ping) = self.ping()
            && self.failure().is_none()
        {
            let dot = vec2(button.min.x - (PING_WIDTH - 0.7) * em, middle);
            let level = PING_COLORS.iter().find(|(limit, _)| ping < *limit);
            let color = match level {
                Some(&(_, color)) if self.waiting_for().is_none() => color,
                // A match that has had to stop shows the worst, whatever the last ping was.
                _ => PING_COLORS[2].1,
            };
            frame.circle(dot, 0.28 * em).color(color);
            let text = frame.language().fill("{number} ms", [("number", &ping)]).to_string();
            frame
                .text(text, dot + vec2(0.7 * em, 0.0))
                .font(theme.font)
                .size(em)
                .origin(vec2(0.0, 0.5))
                .fit(vec2(PING_WIDTH - 1.5, HEIGHT) * em)
                .color(theme.text);
        }
        for line in [-0.3, 0.0, 0.3] {
            let center = button.center() + vec2(0.0, line * em);
            frame.rect(Rect::centered(center, vec2(1.0, 0.12) * em)).color(theme.text);
        }
    }

    /// What the player must know of the others now.
    pub(super) fn notice(&self, words: &Language) -> Option<String> {
        let text = match (self.waiting_for(), self.session.status.seconds_to_timeout) {
            (Some(seat), Some(seconds)) => {
                let english = "Waiting for {name}… {seconds} s";
                words.fill(english, [("name", &self.name(seat)), ("seconds", &seconds)]).to_string()
            }
            (Some(seat), None) => {
                words.fill("Waiting for {name}…", [("name", &self.name(seat))]).to_string()
            }
            (None, _) => {
                let (seat, _) = self.session.departure?;
                words.fill("{it} has left.", [("it", &self.name(seat))]).to_string()
            }
        };
        Some(text)
    }

    /// The notice is not a page of the menu, or the keys that the player is still pressing would
    /// choose something on it.
    pub(super) fn draw_notice(&self, frame: &mut Frame) {
        if self.phase() != Phase::Playing || self.is_menu_open() {
            return;
        }
        let Some(text) = self.notice(frame.language()) else { return };
        let theme = self.menu.theme;
        let is_waiting = self.waiting_for().is_some();
        let (panel, em) = notice_in(frame.safe_area(), is_waiting);
        frame.rect(panel).rounded(theme.rounding * em).color(theme.panel);
        frame
            .rect(panel)
            .rounded(theme.rounding * em)
            .outline(0.06 * em)
            .color(theme.text.alpha(0.2));
        let first_line =
            vec2(panel.center().x, panel.min.y + if is_waiting { 1.4 } else { 1.1 } * em);
        frame
            .text(text, first_line)
            .font(theme.heading_font)
            .size(em)
            .centered()
            .fit(vec2(17.5, 1.6) * em)
            .color(theme.text);
        if is_waiting {
            let hint = frame.language().get(match frame.input().device() {
                _ if frame.input().using_touch() => "Tap here for the menu",
                Device::Pad => "Press Start for the menu",
                _ => "Press Esc for the menu",
            });
            frame
                .text(hint, first_line + Vec2::Y * 1.55 * em)
                .font(theme.font)
                .size(0.7 * em)
                .centered()
                .fit(vec2(17.5, 1.2) * em)
                .color(theme.text.alpha(0.7));
        }
    }
}

/// A notice's place, and the size of its text. While the match goes on, it keeps out of the way.
fn notice_in(view: Rect, is_waiting: bool) -> (Rect, f32) {
    let em = view.size().min_element() / 24.0;
    let (height, along) = if is_waiting { (4.2, 0.5) } else { (2.2, 0.12) };
    (Rect::centered(view.min + view.size() * vec2(0.5, along), vec2(19.0, height) * em), em)
}
