//! The picture of a key: a tile for the keyboard or the mouse, and round for a pad or a finger.

use super::Frame;
use crate::assets::Assets;
use crate::base::{color::Color, handle::Font, rect::Rect};
use crate::input::{ControlKind, Device, Input, Key, PlayerInput, WAYS, Whose};
use glam::{Vec2, vec2};

#[derive(Clone, Copy)]
enum Sign {
    Arrow(Vec2),
    Pause,
}

#[derive(Clone, Copy)]
pub(crate) struct Keycap<'a> {
    label: &'a str,
    /// Drawn in place of the label.
    sign: Option<Sign>,
    round: bool,
    /// Of the text beside it.
    font: Font,
    size: f32,
}

impl<'a> Keycap<'a> {
    /// In multiples of the size of the text beside it.
    pub const HEIGHT: f32 = 1.35;
    pub const GAP: f32 = 0.1;
    const LETTERS: f32 = 0.75;

    pub fn of(input: &'a Input, key: Key, font: Font, size: f32) -> Self {
        Self { label: input.label(key), sign: None, round: key.device() == Device::Pad, font, size }
    }

    /// With an arrow in place of its label, if `key` is left or right.
    pub fn with_arrow(self, key: Key) -> Self {
        match key {
            Key::Left | Key::PadLeft => Self { sign: Some(Sign::Arrow(-Vec2::X)), ..self },
            Key::Right | Key::PadRight => Self { sign: Some(Sign::Arrow(Vec2::X)), ..self },
            _ => self,
        }
    }

    /// The caps for a name in a prompt: two for an axis, and none for an action without keys.
    pub fn named(
        player: PlayerInput<'a>,
        name: &'a str,
        font: Font,
        size: f32,
    ) -> impl Iterator<Item = Self> {
        let names = player.input.actions.axis(name).unwrap_or([name, ""]);
        let caps = names.map(|name| Self::single(player, name, font, size));
        caps.into_iter().filter(|cap| !cap.label.is_empty())
    }

    fn single(player: PlayerInput<'a>, name: &'a str, font: Font, size: f32) -> Self {
        let input = player.input;
        if let Some((label, (control, way))) = player.touch_label(name).zip(input.control_for(name))
        {
            let sign = match control.kind {
                ControlKind::Stick => Some(Sign::Arrow(WAYS[way])),
                ControlKind::Pause => Some(Sign::Pause),
                ControlKind::Button | ControlKind::Tap => arrow_named(label).map(Sign::Arrow),
            };
            return Self { label, sign, round: true, font, size };
        }
        if input.actions.all.iter().any(|action| action.name == name) {
            let pad = player.device() == Device::Pad;
            let round =
                pad && player.key_to_show(name).is_some_and(|it| it.device() == Device::Pad);
            return Self {
                label: input.label(Whose(player.player, name)),
                sign: None,
                round,
                font,
                size,
            };
        }
        let of = |key| Self::of(input, key, font, size);
        let [confirm, back] = player.menu_keys();
        let arrow = arrow_named(name);
        let way = WAYS.iter().position(|&way| Some(way) == arrow);
        match (name, way.map(|way| player.arrow_keys()[way])) {
            ("confirm", _) => of(confirm),
            ("back", _) => of(back),
            // The left half of a keyboard has letters for arrows.
            (_, Some(key)) if key.follows_layout() => of(key),
            _ => {
                let round = player.device() == Device::Pad || player.using_touch();
                Self { label: name, sign: arrow.map(Sign::Arrow), round, font, size }
            }
        }
    }

    /// The label's font and size. A pixel font has only one good size, and a translated label may
    /// need the font of the text.
    fn lettering(&self, assets: &Assets) -> (Font, f32) {
        if assets.is_pixel_font(self.font) {
            (self.font, self.size)
        } else if self.label.is_ascii() || self.font == Font::REGULAR {
            (Font::BOLD, self.size * Self::LETTERS)
        } else {
            (self.font, self.size * Self::LETTERS)
        }
    }

    pub fn width(&self, assets: &Assets) -> f32 {
        let (font, size) = self.lettering(assets);
        let label =
            if self.sign.is_some() { 0.0 } else { assets.measure(self.label, font, size, None).x };
        (label + self.size * 0.75).max(self.size * Self::HEIGHT)
    }

    /// `left` is the middle of its left edge.
    pub fn draw(&self, frame: &mut Frame, left: Vec2, color: Color) {
        if color.a == 0 {
            return;
        }
        let extent = vec2(self.width(frame.assets), self.size * Self::HEIGHT);
        let mut tile = Rect::at(left - vec2(0.0, extent.y / 2.0), extent);
        let mut radius = self.size * if self.round { 1.0 } else { 0.28 };
        let mut rim = self.size / 15.0;
        if frame.assets.is_pixel_font(self.font) {
            tile = Rect::at(tile.min.round(), extent.round());
            radius = 0.0;
            rim = rim.round().max(1.0);
        }
        frame.rect(tile).rounded(radius).color(color.alpha(0.14));
        frame.rect(tile).rounded(radius).outline(rim).color(color.alpha(0.55));
        match self.sign {
            Some(Sign::Arrow(way)) => draw_arrow(frame, tile.center(), way, self.size, color),
            Some(Sign::Pause) => draw_pause_sign(frame, tile.center(), self.size, color),
            None => {
                let (font, size) = self.lettering(frame.assets);
                frame.text(self.label, tile.center()).font(font).size(size).centered().color(color);
            }
        }
    }
}

/// The way of `<`, `>`, `^` or `v`.
pub(crate) fn arrow_named(name: &str) -> Option<Vec2> {
    ["<", ">", "^", "v"].iter().position(|&sign| sign == name).map(|way| WAYS[way])
}

/// It goes with text of this size.
pub(crate) fn draw_arrow(frame: &mut Frame, center: Vec2, way: Vec2, size: f32, color: Color) {
    let corners = [vec2(0.27, 0.0), vec2(-0.2, 0.28), vec2(-0.2, -0.28)];
    frame.triangle(corners.map(|at| center + way.rotate(at) * size)).color(color);
}

pub(crate) fn draw_pause_sign(frame: &mut Frame, center: Vec2, size: f32, color: Color) {
    for side in [-1.0, 1.0] {
        let bar = Rect::centered(center + vec2(side * 0.15 * size, 0.0), vec2(0.16, 0.56) * size);
        frame.rect(bar).rounded(0.04 * size).color(color);
    }
}
