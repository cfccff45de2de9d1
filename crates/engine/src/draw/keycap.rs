//! The picture of a key: a tile for the keyboard or the mouse, and round for a pad.

use super::Frame;
use crate::assets::Assets;
use crate::base::{color::Color, handle::Font, rect::Rect};
use crate::input::{Device, Input, Key};
use glam::{Vec2, vec2};

#[derive(Clone, Copy)]
pub(crate) struct Keycap<'a> {
    label: &'a str,
    /// Drawn in place of the label.
    arrow: Option<Vec2>,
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
        Self {
            label: input.label(key),
            arrow: None,
            round: key.device() == Device::Pad,
            font,
            size,
        }
    }

    /// With an arrow in place of its label, if `key` is left or right.
    pub fn with_arrow(self, key: Key) -> Self {
        match key {
            Key::Left | Key::PadLeft => Self { arrow: Some(-Vec2::X), ..self },
            Key::Right | Key::PadRight => Self { arrow: Some(Vec2::X), ..self },
            _ => self,
        }
    }

    /// The caps for a name in a prompt: two for an axis, and none for an action without keys.
    pub fn named(
        input: &'a Input,
        name: &'a str,
        font: Font,
        size: f32,
    ) -> impl Iterator<Item = Self> {
        let names = input.actions.axis(name).unwrap_or([name, ""]);
        let caps = names.map(|name| Self::single(input, name, font, size));
        caps.into_iter().filter(|cap| !cap.label.is_empty())
    }

    fn single(input: &'a Input, name: &'a str, font: Font, size: f32) -> Self {
        let pad = input.device() == Device::Pad;
        let of = |key| Self::of(input, key, font, size);
        match (input.actions.all.iter().find(|action| action.name == name), name) {
            (Some(action), _) => {
                let round = pad && action.keys.iter().any(|key| key.device() == Device::Pad);
                Self { label: input.label(name), arrow: None, round, font, size }
            }
            (None, "confirm") => of(if pad { Key::PadA } else { Key::Enter }),
            (None, "back") => of(if pad { Key::PadB } else { Key::Escape }),
            (None, label) => {
                let ways = [("<", -Vec2::X), (">", Vec2::X), ("^", -Vec2::Y), ("v", Vec2::Y)];
                let arrow = ways.iter().find(|way| way.0 == label).map(|way| way.1);
                Self { label, arrow, round: pad, font, size }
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
            if self.arrow.is_some() { 0.0 } else { assets.measure(self.label, font, size, None).x };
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
        if let Some(way) = self.arrow {
            let corners = [vec2(0.27, 0.0), vec2(-0.2, 0.28), vec2(-0.2, -0.28)];
            frame
                .triangle(corners.map(|at| tile.center() + way.rotate(at) * self.size))
                .color(color);
        } else {
            let (font, size) = self.lettering(frame.assets);
            frame.text(self.label, tile.center()).font(font).size(size).centered().color(color);
        }
    }
}
