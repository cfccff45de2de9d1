//! Text: its options, and the passes that draw its shadow, its outline and itself.
//!
//! Start at `TextDraw::draw`. `crate::text` places the glyphs, and a [`GlyphPen`] makes their quads.

use super::Frame;
use super::frame::options;
use super::glyph_pen::{GlyphPen, Pass};
use super::rich_text::RichText;
use crate::base::error::Error;
use crate::base::{color::Color, handle::Font};
use crate::input::Language;
use crate::text::layout::Layout;
use crate::text::{TextStyle, plain};
use glam::{Vec2, vec2};
use std::fmt::{Display, Write};
use std::sync::Arc;
use unicode_segmentation::UnicodeSegmentation;

/// Where each line of a text lies across the whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Align {
    /// On the left, or on the right in a language that is read from there.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// Opposite the start.
    End,
    /// On the left in any language.
    Left,
    /// On the right in any language.
    Right,
}

impl Align {
    /// From 0 for the left to 1 for the right.
    fn across(self, right_to_left: bool) -> f32 {
        match (self, right_to_left) {
            (Self::Left, _) | (Self::Start, false) | (Self::End, true) => 0.0,
            (Self::Center, _) => 0.5,
            (Self::Right, _) | (Self::Start, true) | (Self::End, false) => 1.0,
        }
    }
}

impl<'a> Frame<'a> {
    /// Draws text with its top left corner at `position`, at size 20 in the built-in font.
    ///
    /// It takes whatever can be printed, and reads none of it as markup. `format_args!` spares the
    /// allocation of `format!`.
    pub fn text(&mut self, text: impl Display, position: Vec2) -> TextDraw<'_, 'a> {
        self.canvas.text.clear();
        _ = write!(self.canvas.text, "{text}");
        TextDraw::new(self, None, position)
    }

    /// What [`Context::set_language`](crate::Context::set_language) was given.
    pub fn language(&self) -> &'a Language {
        &self.input().language
    }

    /// Draws text with spans, as [`text`](Self::text) does. The options apply to the spans that do
    /// not set their own.
    pub fn rich_text<'f>(&'f mut self, text: &'f RichText, position: Vec2) -> TextDraw<'f, 'a> {
        TextDraw::new(self, Some(text), position)
    }
}

/// The options of [`Frame::text`].
pub struct TextDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    rich: Option<&'f RichText>,
    position: Vec2,
    style: TextStyle,
    origin: Vec2,
    color: Color,
    align: Option<Align>,
    outline: (f32, Color),
    shadow: (Vec2, Color),
    reveal: Option<usize>,
    fit: Option<Vec2>,
}

/// A text that is ready to draw.
struct Block<'t> {
    text: &'t str,
    style: TextStyle,
    /// Plain text has none: it is laid out as it is drawn.
    layout: Option<Arc<Layout>>,
    /// The point on the top of the first line that is straight above the text's position.
    top: Vec2,
    /// The width within which lines are aligned.
    width: f32,
    /// The first byte that is not yet revealed.
    hidden: usize,
}

impl<'f, 'a> TextDraw<'f, 'a> {
    #[inline]
    fn new(frame: &'f mut Frame<'a>, rich: Option<&'f RichText>, position: Vec2) -> Self {
        Self {
            frame,
            rich,
            position,
            style: TextStyle::new(Font::REGULAR, 20.0, None),
            origin: Vec2::ZERO,
            color: Color::WHITE,
            align: None,
            outline: (0.0, Color::CLEAR),
            shadow: (Vec2::ZERO, Color::CLEAR),
            reveal: None,
            fit: None,
        }
    }

    options! {
        /// Sets the colour, which starts white.
        fn color(self, color: Color) { self.color = color; }
        /// Sets the size of the em square, as CSS does.
        fn size(self, size: f32) { self.style.size = size; }
        /// Sets the font, such as [`Font::BOLD`].
        fn font(self, font: Font) { self.style.font = font; }
        /// Breaks lines to fit a width.
        fn wrap(self, width: f32) { self.style.wrap = Some(width); }
        /// The point that lies at the position: (0, 0) is its top left and (1, 1) its bottom right.
        /// Each line is aligned by itself, unless there is an [`align`](Self::align).
        fn origin(self, origin: Vec2) { self.origin = origin; }
        /// Puts the origin in its middle.
        fn centered(self) { self.origin = Vec2::splat(0.5); }
        /// Aligns the lines within the width of [`wrap`](Self::wrap), or else of the widest.
        fn align(self, align: Align) { self.align = Some(align); }
        /// Sets the distance from one line to the next, in multiples of the size.
        fn line_height(self, height: f32) { self.style.line_height = Some(height); }
        /// Draws a rim around the letters, which takes no room in the layout. It is at most 64
        /// pixels wide.
        fn outline(self, width: f32, color: Color) { self.outline = (width, color); }
        /// Draws the letters and their outline once more beneath, moved by `offset`.
        fn shadow(self, offset: Vec2, color: Color) { self.shadow = (offset, color); }
        /// Shows only so many graphemes, each where it lies in the whole text. A grapheme is what a
        /// reader takes for one character; [`RichText::graphemes`] counts them.
        fn reveal(self, graphemes: usize) { self.reveal = Some(graphemes); }
        /// Shrinks it, if need be, until it is no wider or taller than `room`.
        fn fit(self, room: Vec2) { self.fit = Some(room); }
    }

    /// Draws nothing, and gives the size that the text would have had.
    pub fn measure(mut self) -> Vec2 {
        self.color = Color::CLEAR;
        self.outline.1 = Color::CLEAR;
        self.shadow.1 = Color::CLEAR;
        self.with_text(|this, text| {
            let style = this.fitted_style(text);
            this.extent(text, style)
        })
    }

    /// Lends the characters to `work`, which also needs the frame that holds them.
    #[inline]
    fn with_text<R>(&mut self, work: impl FnOnce(&mut Self, &str) -> R) -> R {
        if let Some(rich) = self.rich {
            return work(self, rich.as_str());
        }
        let text = std::mem::take(&mut self.frame.canvas.text);
        let result = work(self, &text);
        self.frame.canvas.text = text;
        result
    }

    /// `style` may have a smaller size than the text was given, and spans shrink along with it.
    #[inline]
    fn layout(&mut self, text: &str, style: TextStyle) -> Option<Arc<Layout>> {
        let assets = self.frame.assets;
        let input = self.frame.input();
        let spans = &mut self.frame.canvas.spans;
        spans.clear();
        match self.rich {
            Some(rich) => spans.extend(rich.spans(assets, input, self.style)),
            None if plain::suits(assets, text, style.font) => return None,
            None => {}
        }
        Some(assets.layout(text, style, spans))
    }

    fn extent(&mut self, text: &str, style: TextStyle) -> Vec2 {
        match self.layout(text, style) {
            Some(layout) => layout.size * style.size,
            None => self.frame.assets.text_size(text, style),
        }
    }

    /// The style, made smaller if [`fit`](Self::fit) needs it to be.
    fn fitted_style(&mut self, text: &str) -> TextStyle {
        let Some(room) = self.fit else { return self.style };
        let style =
            TextStyle { wrap: self.style.wrap.map(|width| width.min(room.x)), ..self.style };
        let scaled = |scale: f32| TextStyle { size: style.size * scale, ..style };
        // At this scale the lines fit as they are. Smaller text may need fewer, and so fit sooner.
        let mut fitting = (room / self.extent(text, style)).min_element().min(1.0);
        if style.wrap.is_some() && fitting < 1.0 {
            // A binary search. Six halvings come within 1/64 of the largest scale that fits.
            let mut too_large = 1.0;
            for _ in 0..6 {
                let middle = (fitting + too_large) / 2.0;
                if self.extent(text, scaled(middle)).cmple(room).all() {
                    fitting = middle;
                } else {
                    too_large = middle;
                }
            }
        }
        scaled(fitting)
    }

    /// Lays the text out, and finds where it goes.
    fn block<'t>(&mut self, text: &'t str) -> Block<'t> {
        let style = self.fitted_style(text);
        let layout = self.layout(text, style);
        let extent = match &layout {
            Some(layout) => layout.size * style.size,
            // Nothing depends on its size, so it need not be measured.
            None if self.origin.y == 0.0 && self.align.is_none() => Vec2::ZERO,
            None => self.frame.assets.text_size(text, style),
        };
        let hidden = self.reveal.and_then(|count| text.grapheme_indices(true).nth(count));
        let hidden = hidden.map_or(usize::MAX, |(at, _)| at);
        let top = self.position - vec2(0.0, extent.y * self.origin.y);
        let width = match style.wrap {
            Some(width) if self.align.is_some() && width.is_finite() => width,
            _ => extent.x,
        };
        Block { text, style, layout, top, width, hidden }
    }

    /// Draws the shadow, the outline over that, and the letters over both.
    fn draw(&mut self, text: &str) {
        let block = self.block(text);
        let (width, color) = self.outline;
        let outlined = color.a > 0 && width > 0.0;
        let radius = if outlined { width } else { 0.0 };
        if self.shadow.1.a > 0 {
            let (offset, color) = self.shadow;
            self.pass(&block, Pass { offset, color, silhouette: Some(radius), hollow: false });
        }
        if outlined {
            // Under letters that let it through, the outline would darken them.
            let hollow = self.color.a < 255;
            self.pass(&block, Pass { offset: Vec2::ZERO, color, silhouette: Some(radius), hollow });
        }
        if self.color.a > 0 {
            let color = self.color;
            self.pass(&block, Pass { offset: Vec2::ZERO, color, silhouette: None, hollow: false });
        }
    }

    /// Which part of a line is aligned, from 0 to 1, and how far right of the position that lies.
    fn line_anchor(&self, block: &Block, right_to_left: bool) -> (f32, f32) {
        let across = match self.align {
            Some(align) => align.across(right_to_left),
            None if self.origin.x == 0.0 && right_to_left => 1.0,
            None => return (self.origin.x, 0.0),
        };
        (across, block.width * (across - self.origin.x))
    }

    fn pass(&mut self, block: &Block, pass: Pass) {
        match &block.layout {
            Some(layout) => self.pass_over_layout(block, layout, pass),
            None => self.pass_over_plain_text(block, pass),
        }
    }

    fn pass_over_plain_text(&mut self, block: &Block, pass: Pass) {
        let Block { text, style, hidden, .. } = *block;
        let (across, x) = self.line_anchor(block, false);
        let origin = block.top + pass.offset + vec2(x, 0.0);
        let frame = &mut *self.frame;
        let mut pen = GlyphPen::new(frame, origin, style.font, style.size, pass);
        plain::lay_out(frame.assets, text, style, across, |placed| {
            if placed.start < hidden {
                pen.use_font(frame, placed.font, style.size);
                pen.draw(frame, placed.glyph, placed.position * style.size);
            }
        });
    }

    fn pass_over_layout(&mut self, block: &Block, layout: &Layout, pass: Pass) {
        let Block { style, hidden, .. } = *block;
        let top = block.top + pass.offset;
        // A shadow or an outline has one colour throughout, and leaves out pictures and keys.
        let is_letters = pass.silhouette.is_none();
        let mut pen = GlyphPen::new(self.frame, top, style.font, style.size, pass);
        for line in &layout.lines {
            let (across, x) = self.line_anchor(block, line.right_to_left);
            let shift = vec2(x - line.width * across * style.size, 0.0);
            for placed in layout.glyphs[line.glyphs.clone()].iter().filter(|it| it.start < hidden) {
                let position = placed.position * style.size + shift;
                let mut size = style.size;
                if let Some(rich) = self.rich {
                    let spans = &self.frame.canvas.spans;
                    let index = spans.partition_point(|span| span.end <= placed.start);
                    let span = spans[index];
                    size *= span.scale;
                    if is_letters {
                        pen.color = rich.color_of(index, pass.color);
                    }
                    if let Some(extent) = span.object {
                        if is_letters {
                            let look = (span.font, size, pen.color);
                            let extent = extent * style.size;
                            rich.draw_object(self.frame, index, top + position, extent, look);
                        }
                        continue;
                    }
                }
                pen.use_font(self.frame, placed.font, size);
                pen.draw(self.frame, placed.glyph, position);
            }
        }
    }
}

impl Drop for TextDraw<'_, '_> {
    fn drop(&mut self) {
        let unseen = self.color.a == 0 && self.outline.1.a == 0 && self.shadow.1.a == 0;
        if unseen || !(self.style.size > 0.0 && self.style.size < f32::INFINITY) {
            return;
        }
        if !self.frame.claim_pixels() {
            return;
        }
        self.with_text(Self::draw);
        if std::mem::take(&mut self.frame.canvas.glyphs.overflowed) {
            self.frame.canvas.complain(Error::new(
                "some text is not drawn: its glyphs fill all eight pages; use fewer sizes and fonts at once",
            ));
        }
    }
}
