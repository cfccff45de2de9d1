//! Text with spans of colour, font and size, and with pictures and keys in the line.

use super::Frame;
use super::keycap::Keycap;
use crate::assets::Assets;
use crate::base::handle::{Font, Texture};
use crate::base::{color::Color, rect::Rect};
use crate::input::{Input, prompt_pieces};
use crate::text::layout::OBJECT_AXIS;
use crate::text::{Span, TextStyle};
use glam::{Vec2, vec2};
use std::fmt::{Display, Write};
use unicode_segmentation::UnicodeSegmentation;

/// Stands in the text for a picture or a key.
const OBJECT: char = '\u{fffc}';

/// A row of spans, for [`Frame::rich_text`]. [`text`](Self::text), [`picture`](Self::picture) and
/// [`key`](Self::key) each add one, and the other calls change the last.
///
/// There is no markup, so a player's name can be a span whatever it holds.
///
/// ```
/// # use engine::{RichText, prelude::*};
/// # fn draw(frame: &mut Frame, name: &str, coin: Texture, shown: usize) {
/// let line = RichText::new()
///     .text(name).color(Color::GOLD).font(Font::BOLD)
///     .text(", that will be 5 ").picture(coin)
///     .text(". Press ").key("confirm").text(" to pay.");
/// frame.rich_text(&line, vec2(20.0, 400.0)).wrap(500.0).reveal(shown);
/// # }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct RichText {
    text: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Piece {
    /// The byte after its last.
    end: usize,
    content: Content,
    color: Option<Color>,
    font: Option<Font>,
    size: Option<f32>,
    #[cfg_attr(feature = "serde", serde(default))]
    player: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Content {
    Text,
    Picture(Texture, Option<Rect>),
    Key(String),
}

impl RichText {
    /// An empty text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds words.
    pub fn text(self, text: impl Display) -> Self {
        self.add(text, Content::Text)
    }

    /// Adds a picture, as tall as the text's size.
    pub fn picture(self, texture: Texture) -> Self {
        self.add(OBJECT, Content::Picture(texture, None))
    }

    /// Adds the key of an action on the device in use, or any other name that
    /// [`Frame::prompt`] takes in brackets.
    pub fn key(self, name: &str) -> Self {
        self.add(OBJECT, Content::Key(name.into()))
    }

    /// Adds words in which `[jump]` is a [`key`](Self::key), as in [`Frame::prompt`]. A translation
    /// can so put its keys where its grammar wants them. A player's own words go in [`text`](Self::text).
    pub fn prompt(mut self, text: &str) -> Self {
        for (words, name) in prompt_pieces(text) {
            self = self.text(words);
            if let Some(name) = name {
                self = self.key(name);
            }
        }
        self
    }

    /// Sets the colour of the last span. It fades with the opacity of the whole text.
    pub fn color(self, color: Color) -> Self {
        self.change(|piece| piece.color = Some(color))
    }

    /// Sets the font of the last span.
    pub fn font(self, font: Font) -> Self {
        self.change(|piece| piece.font = Some(font))
    }

    /// Sets the size of the last span.
    pub fn size(self, size: f32) -> Self {
        self.change(|piece| piece.size = Some(size))
    }

    /// Makes the key that was added last that of one player.
    pub fn player(self, player: usize) -> Self {
        self.change(|piece| piece.player = Some(player))
    }

    /// Shows only this part of the picture that was added last, in pixels.
    pub fn source(self, source: Rect) -> Self {
        self.change(|piece| {
            if let Content::Picture(_, part) = &mut piece.content {
                *part = Some(source);
            }
        })
    }

    /// The count at which [`reveal`](super::TextDraw::reveal) shows it all. A picture or a key
    /// counts as one.
    pub fn graphemes(&self) -> usize {
        self.text.graphemes(true).count()
    }

    /// Its width and height, as [`Assets::measure`] gives them for plain text.
    pub fn measure(
        &self,
        assets: &Assets,
        input: &Input,
        font: Font,
        size: f32,
        wrap: Option<f32>,
    ) -> Vec2 {
        let style = TextStyle::new(font, size, wrap);
        let spans: Vec<_> = self.spans(assets, input, style).collect();
        assets.layout(&self.text, style, &spans).size * size
    }

    fn add(mut self, text: impl Display, content: Content) -> Self {
        _ = write!(self.text, "{text}");
        self.pieces.push(Piece {
            end: self.text.len(),
            content,
            color: None,
            font: None,
            size: None,
            player: None,
        });
        self
    }

    fn change(mut self, change: impl FnOnce(&mut Piece)) -> Self {
        if let Some(piece) = self.pieces.last_mut() {
            change(piece);
        }
        self
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    /// What the layout needs to know of each piece.
    pub(super) fn spans(
        &self,
        assets: &Assets,
        input: &Input,
        style: TextStyle,
    ) -> impl Iterator<Item = Span> {
        self.pieces.iter().enumerate().map(move |(index, piece)| {
            let font = piece.font.unwrap_or(style.font);
            let scale = piece.size.map_or(1.0, |size| (size / style.size).max(0.0));
            let object = match &piece.content {
                Content::Text => None,
                Content::Picture(texture, part) => {
                    let pixels = part.map_or(assets.size(*texture), Rect::size);
                    Some(vec2((pixels.x / pixels.y).max(0.0), 1.0) * scale)
                }
                Content::Key(name) => {
                    let caps = Keycap::named(input.of(piece.player), name, font, 1.0);
                    let width: f32 = caps.map(|cap| cap.width(assets) + Keycap::GAP).sum();
                    Some(vec2(width, Keycap::HEIGHT) * scale)
                }
            };
            // The last covers all the rest, even in a text that was read from a damaged file.
            let end = if index + 1 == self.pieces.len() { self.text.len() } else { piece.end };
            Span { end, font, scale, object }
        })
    }

    /// The colour of a piece in a text of the colour `text`. A picture keeps its own colours.
    pub(super) fn color_of(&self, index: usize, text: Color) -> Color {
        let piece = &self.pieces[index];
        let opacity = f32::from(text.a) / 255.0;
        match (piece.color, &piece.content) {
            (Some(own), _) => own.alpha(opacity),
            (None, Content::Picture(..)) => Color::WHITE.alpha(opacity),
            (None, _) => text,
        }
    }

    /// Draws a piece that is a picture or a key. `left` is on the baseline.
    pub(super) fn draw_object(
        &self,
        frame: &mut Frame,
        index: usize,
        left: Vec2,
        extent: Vec2,
        (font, size, color): (Font, f32, Color),
    ) {
        let mut pen = left - vec2(0.0, OBJECT_AXIS * size);
        match &self.pieces[index].content {
            Content::Text => {}
            Content::Picture(texture, part) => {
                let part = part.unwrap_or(Rect::at(Vec2::ZERO, frame.assets.size(*texture)));
                frame
                    .sprite(*texture, pen)
                    .source(part)
                    .size(extent)
                    .origin(vec2(0.0, 0.5))
                    .color(color);
            }
            Content::Key(name) => {
                // A key's label is a text of its own, which would overwrite this one's spans.
                let spans = std::mem::take(&mut frame.canvas.spans);
                pen.x += Keycap::GAP * size / 2.0;
                for cap in
                    Keycap::named(frame.input().of(self.pieces[index].player), name, font, size)
                {
                    cap.draw(frame, pen, color);
                    pen.x += cap.width(frame.assets) + Keycap::GAP * size;
                }
                frame.canvas.spans = spans;
            }
        }
    }
}
