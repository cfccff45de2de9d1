//! Lines such as "[Enter] Start", with the keys of the device in use.

use crate::{Color, Device, Font, Frame, Input, Key, Rect};
use glam::{Vec2, vec2};

impl<'a> Frame<'a> {
    /// Draws a line of text, with its top left corner at `position`, in which `[jump]` becomes a
    /// picture of the key that the action has on the device in use. An axis shows both of its keys.
    ///
    /// `[confirm]` and `[back]` are the keys of [`Input::confirmed`] and [`Input::cancelled`].
    /// `[<]`, `[>]`, `[^]` and `[v]` are arrows. Anything else in brackets is drawn on a key as it
    /// stands.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn draw(frame: &mut Frame) {
    /// frame.prompt("[confirm] Start    [back] Quit", vec2(480.0, 500.0)).centered();
    /// # }
    /// ```
    pub fn prompt<'f>(&'f mut self, text: &'f str, position: Vec2) -> PromptDraw<'f, 'a> {
        let (origin, font) = (Vec2::ZERO, Font::REGULAR);
        PromptDraw { frame: self, text, position, origin, font, size: 18.0, color: Color::WHITE }
    }
}

/// The options of [`Frame::prompt`].
pub struct PromptDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    text: &'f str,
    position: Vec2,
    origin: Vec2,
    font: Font,
    size: f32,
    color: Color,
}

impl PromptDraw<'_, '_> {
    /// Sets the colour, which starts white.
    pub fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Sets the size of the text, which starts at 18.
    pub fn size(mut self, size: f32) -> Self {
        self.size = size;
        self
    }

    /// Sets the font of the words between the keys.
    pub fn font(mut self, font: Font) -> Self {
        self.font = font;
        self
    }

    /// The point that lies at the position: (0, 0) is its top left and (1, 1) its bottom right.
    pub fn origin(mut self, origin: Vec2) -> Self {
        self.origin = origin;
        self
    }

    /// Puts the origin in its middle.
    pub fn centered(self) -> Self {
        self.origin(Vec2::splat(0.5))
    }

    /// Goes along the line from `start`, the middle of its left edge, and gives its width.
    fn walk(&mut self, start: Vec2, color: Color) -> f32 {
        let (mut pen, mut rest) = (start, self.text);
        while !rest.is_empty() {
            let split = rest.split_once('[').and_then(|(a, b)| Some((a, b.split_once(']')?)));
            let (words, (name, after)) = split.unwrap_or((rest, ("", "")));
            let text = self.frame.text(words, pen).font(self.font).size(self.size);
            text.origin(vec2(0.0, 0.5)).color(color);
            pen.x += self.frame.assets().measure(words, self.font, self.size, None).x;
            let (input, size) = (self.frame.input(), self.size);
            let caps = input
                .actions
                .axis(name)
                .unwrap_or([name, ""])
                .map(|name| Keycap::named(input, name, size));
            for cap in caps.iter().filter(|cap| !cap.label.is_empty()) {
                cap.draw(self.frame, pen, color);
                pen.x += cap.width(self.frame) + self.size * 0.1;
            }
            rest = after;
        }
        pen.x - start.x
    }
}

impl Drop for PromptDraw<'_, '_> {
    fn drop(&mut self) {
        let extent = vec2(self.walk(Vec2::ZERO, Color::CLEAR), self.size * Keycap::HEIGHT);
        self.walk(self.position + extent * (vec2(0.0, 0.5) - self.origin), self.color);
    }
}

/// The picture of a key: a tile for the keyboard or the mouse, and round for a pad.
pub(super) struct Keycap<'a> {
    label: &'a str,
    /// Drawn in place of the label.
    arrow: Option<Vec2>,
    round: bool,
    /// Of the text beside it.
    size: f32,
}

impl<'a> Keycap<'a> {
    const HEIGHT: f32 = 1.35;
    const LETTERS: f32 = 0.75;

    pub fn of(input: &'a Input, key: Key, size: f32) -> Self {
        Self { label: input.label(key), arrow: None, round: key.device() == Device::Pad, size }
    }

    fn named(input: &'a Input, name: &'a str, size: f32) -> Self {
        let pad = input.device() == Device::Pad;
        match (input.actions.all.iter().find(|action| action.name == name), name) {
            (Some(action), _) => {
                let round = pad && action.keys.iter().any(|key| key.device() == Device::Pad);
                Self { label: input.label(name), arrow: None, round, size }
            }
            (None, "confirm") => Self::of(input, if pad { Key::PadA } else { Key::Enter }, size),
            (None, "back") => Self::of(input, if pad { Key::PadB } else { Key::Escape }, size),
            (None, label) => {
                let ways = [("<", -Vec2::X), (">", Vec2::X), ("^", -Vec2::Y), ("v", Vec2::Y)];
                let arrow = ways.iter().find(|way| way.0 == label).map(|way| way.1);
                Self { label, arrow, round: pad, size }
            }
        }
    }

    pub fn width(&self, frame: &Frame) -> f32 {
        let text = frame.assets().measure(self.label, Font::BOLD, self.size * Self::LETTERS, None);
        (text.x + self.size * 0.75).max(self.size * Self::HEIGHT)
    }

    /// `left` is the middle of its left edge.
    pub fn draw(&self, frame: &mut Frame, left: Vec2, color: Color) {
        if color.a == 0 {
            return;
        }
        let extent = vec2(self.width(frame), self.size * Self::HEIGHT);
        let tile = Rect::at(left - vec2(0.0, extent.y / 2.0), extent);
        let radius = self.size * if self.round { 1.0 } else { 0.28 };
        frame.rect(tile).rounded(radius).color(color.alpha(0.14));
        frame.rect(tile).rounded(radius).outline(self.size / 15.0).color(color.alpha(0.55));
        if let Some(way) = self.arrow {
            let corners = [vec2(0.27, 0.0), vec2(-0.2, 0.28), vec2(-0.2, -0.28)];
            frame
                .triangle(corners.map(|at| tile.center() + way.rotate(at) * self.size))
                .color(color);
        } else {
            let label = frame.text(self.label, tile.center()).font(Font::BOLD).centered();
            label.size(self.size * Self::LETTERS).color(color);
        }
    }
}
