//! Lines such as "[Enter] Start", with the keys of the device in use.

use crate::draw::keycap::Keycap;
use crate::input::prompt_pieces;
use crate::text::is_right_to_left;
use crate::{Color, Font, Frame};
use glam::{Vec2, vec2};

impl<'a> Frame<'a> {
    /// Draws a line of text, with its top left corner at `position`, in which `[jump]` becomes a
    /// picture of the key that the action has on the device in use. An axis shows both of its keys.
    ///
    /// `[confirm]` and `[back]` are the keys of [`Input::confirmed`](crate::Input::confirmed) and
    /// [`Input::cancelled`](crate::Input::cancelled).
    /// `[<]`, `[>]`, `[^]` and `[v]` are arrows. Anything else in brackets is drawn on a key as it
    /// stands, so text that a player wrote belongs in a [`RichText`](crate::RichText) instead.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn draw(frame: &mut Frame) {
    /// frame.prompt("[confirm] Start    [back] Quit", vec2(480.0, 500.0)).centered();
    /// # }
    /// ```
    pub fn prompt<'f>(&'f mut self, text: &'f str, position: Vec2) -> PromptDraw<'f, 'a> {
        PromptDraw {
            frame: self,
            text,
            position,
            origin: Vec2::ZERO,
            font: Font::REGULAR,
            size: 18.0,
            color: Color::WHITE,
            player: None,
        }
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
    player: Option<usize>,
}

impl PromptDraw<'_, '_> {
    /// Shows the keys of one player, on the device that they used last.
    pub fn player(mut self, player: usize) -> Self {
        self.player = Some(player);
        self
    }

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

    /// Goes along the line from `start`, and gives its width. `way` is 1 to go right and -1 to go
    /// left.
    fn walk(&mut self, start: Vec2, way: f32, color: Color) -> f32 {
        let assets = self.frame.assets();
        let input = self.frame.input();
        let mut width = 0.0;
        // Gives the middle of the left edge of the next thing on the line.
        let mut advance = |by: f32| {
            width += by;
            start + vec2(if way > 0.0 { width - by } else { -width }, 0.0)
        };
        for (words, name) in prompt_pieces(self.text) {
            let left = advance(assets.measure(words, self.font, self.size, None).x);
            let text = self.frame.text(words, left).font(self.font).size(self.size);
            text.origin(vec2(0.0, 0.5)).color(color);
            let Some(name) = name else { continue };
            for cap in Keycap::named(input.of(self.player), name, self.font, self.size) {
                cap.draw(self.frame, advance(cap.width(assets)), color);
                advance(self.size * Keycap::GAP);
            }
        }
        width
    }
}

impl Drop for PromptDraw<'_, '_> {
    fn drop(&mut self) {
        // A first walk, in a clear colour, only measures the line.
        let extent = vec2(self.walk(Vec2::ZERO, 1.0, Color::CLEAR), self.size * Keycap::HEIGHT);
        let left = self.position + extent * (vec2(0.0, 0.5) - self.origin);
        if prompt_pieces(self.text).any(|(words, _)| is_right_to_left(words)) {
            self.walk(left + vec2(extent.x, 0.0), -1.0, self.color);
        } else {
            self.walk(left, 1.0, self.color);
        }
    }
}
