//! The timeline along the bottom of the window: how it looks, and what the pointer is on.

use super::overlay::{SHADE, TEXT, room_of};
use crate::base::{color::Color, rect::Rect};
use crate::draw::{Frame, view::View};
use glam::{Vec2, vec2};
use std::fmt;

const HEIGHT: f32 = 52.0;
const LINE: f32 = 4.0;
const MARGIN: f32 = 16.0;
const BUTTON: Vec2 = vec2(132.0, 22.0);
const ACCENT: Color = Color::hex(0x58b0ff);
const DIM: Color = Color::hex(0x9aa3b8);

/// All in ticks.
#[derive(Clone, Copy)]
pub(crate) struct Bar {
    pub first: u64,
    pub now: u64,
    pub last: u64,
    /// Where a seek under way began, and where it is going.
    pub seek: Option<(u64, u64)>,
    pub tick_rate: u32,
    pub is_live: bool,
    pub paused: bool,
    /// In pixels.
    pub pointer: Vec2,
}

pub(super) enum Hit {
    Track,
    TakeOver,
    Panel,
}

/// In the overlay's units.
struct Layout {
    panel: Rect,
    track: Rect,
    button: Rect,
}

impl Layout {
    fn new(room: Vec2) -> Self {
        let panel = Rect::new(0.0, room.y - HEIGHT, room.x, HEIGHT);
        let track = Rect::new(MARGIN, panel.min.y + 11.0, (room.x - 2.0 * MARGIN).max(1.0), 4.0);
        let button = Rect::at(room - BUTTON - vec2(MARGIN, 5.0), BUTTON);
        Self { panel, track, button }
    }

    /// The layout in a window, and a pixel in its units.
    fn with_pointer(view: &View, pixel: Vec2) -> (Self, Vec2) {
        let (room, scale) = room_of(view);
        (Self::new(room), (pixel - view.area.min) / scale)
    }
}

impl Bar {
    pub(super) fn knob(&self) -> u64 {
        self.seek.map_or(self.now, |(_, target)| target)
    }

    fn offers_take_over(&self) -> bool {
        !self.is_live && self.seek.is_none()
    }

    pub(super) fn hit(&self, view: &View) -> Option<Hit> {
        let (layout, point) = Layout::with_pointer(view, self.pointer);
        if self.offers_take_over() && layout.button.contains(point) {
            Some(Hit::TakeOver)
        } else if layout.track.grow(11.0).contains(point) {
            Some(Hit::Track)
        } else {
            layout.panel.contains(point).then_some(Hit::Panel)
        }
    }

    pub(super) fn tick_at(&self, view: &View) -> u64 {
        let (Layout { track, .. }, point) = Layout::with_pointer(view, self.pointer);
        let along = ((point.x - track.min.x) / track.size().x).clamp(0.0, 1.0);
        self.first + (f64::from(along) * (self.last - self.first) as f64).round() as u64
    }

    /// How far along the run a tick is, from 0 to 1.
    fn along(&self, tick: u64) -> f32 {
        tick.saturating_sub(self.first) as f32 / (self.last - self.first).max(1) as f32
    }

    /// Gives its height. While the game plays it is a thin line, until the pointer comes near.
    pub(super) fn draw(&self, frame: &mut Frame, view: &View) -> f32 {
        let room = room_of(view).0;
        if self.paused || self.seek.is_some() || self.hit(view).is_some() {
            self.draw_panel(frame, room);
            return HEIGHT;
        }
        frame.rect(Rect::new(0.0, room.y - LINE, room.x, LINE)).color(SHADE);
        frame
            .rect(Rect::new(0.0, room.y - LINE, room.x * self.along(self.now), LINE))
            .color(ACCENT);
        LINE
    }

    fn draw_panel(&self, frame: &mut Frame, room: Vec2) {
        let Layout { panel, track, button } = Layout::new(room);
        let x_of = |tick: u64| track.min.x + self.along(tick) * track.size().x;
        frame.rect(panel).color(SHADE);
        frame.rect(track).rounded(2.0).color(DIM.alpha(0.4));
        let played = Rect { max: vec2(x_of(self.now), track.max.y), ..track };
        frame.rect(played).rounded(2.0).color(ACCENT);
        frame.circle(vec2(x_of(self.knob()), track.center().y), 7.0);

        // Beneath the track: the time, and a hint at the keys if there is room for it.
        let corner = vec2(MARGIN, button.min.y);
        let clock = |ticks| Timestamp(ticks, self.tick_rate);
        let (width, hint) = if let Some((from, target)) = self.seek {
            let percent = self.now.saturating_sub(from) * 100 / (target - from).max(1);
            let label = format_args!("Skipping to {}   {percent}%", clock(target));
            frame.text(label, corner).size(TEXT);
            (230.0, "Esc stops here")
        } else {
            frame
                .text(format_args!("{} / {}", clock(self.now), clock(self.last)), corner)
                .size(TEXT);
            let hint = match self.paused {
                true => "F5 play    F6 step    Shift+F6 step back    hold Shift+F9 run back",
                false => "F5 pause    F7, F8 speed    F9 back 5 s    hold Shift+F9 run back",
            };
            (150.0, hint)
        };
        let at = corner + vec2(width, 2.0);
        let hint_width = frame.text(hint, at).size(TEXT - 2.0).measure().x;
        let hint_limit = if self.seek.is_some() { room.x } else { button.min.x };
        if at.x + hint_width < hint_limit {
            frame.text(hint, at).size(TEXT - 2.0).color(DIM);
        }
        if self.offers_take_over() {
            frame.rect(button).rounded(5.0).color(ACCENT);
            let label = frame.text("Take over (Enter)", button.center()).size(TEXT - 2.0);
            label.centered().color(Color::BLACK);
        }
    }
}

/// Ticks, and the ticks in a second, as minutes and seconds.
struct Timestamp(u64, u32);

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = self.0 * 10 / u64::from(self.1);
        write!(f, "{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}
