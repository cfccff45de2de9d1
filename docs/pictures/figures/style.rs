//! The colours and marks that all figures share.
//!
//! A figure has paper of its own, so it reads the same on a light page and a dark one. Blue is for
//! what is given, and orange for what the figure is about. Colour-blind eyes tell the two apart.

use engine::{Align, prelude::*};
use std::fmt::Display;
use std::ops::Range;

pub const WIDTH: u32 = 900;

pub const PAPER: Color = Color::hex(0xfcfbf8);
pub const INK: Color = Color::hex(0x22262e);
pub const GREY: Color = Color::hex(0x656d7a);
pub const FAINT: Color = Color::hex(0xd3d6dc);
pub const BLUE: Color = Color::hex(0x1c66b8);
pub const ORANGE: Color = Color::hex(0xc9540a);

const TEXT_SIZE: f32 = 17.0;

/// A pale form of a colour, to fill what it outlines.
pub fn pale(color: Color) -> Color {
    PAPER.mix(color, 0.14)
}

/// The heading of a panel.
pub fn title(frame: &mut Frame, text: impl Display, at: Vec2) {
    frame.text(text, at).size(18.0).font(Font::BOLD).color(INK).origin(vec2(0.0, 0.5));
}

/// A label that starts at a point.
pub fn label(frame: &mut Frame, text: impl Display, at: Vec2, color: Color) {
    frame.text(text, at).size(TEXT_SIZE).color(color).origin(vec2(0.0, 0.5));
}

/// A label that is centred on a point.
pub fn label_on(frame: &mut Frame, text: impl Display, at: Vec2, color: Color) {
    frame.text(text, at).size(TEXT_SIZE).color(color).centered().align(Align::Center);
}

/// A label that ends at a point.
pub fn label_before(frame: &mut Frame, text: impl Display, at: Vec2, color: Color) {
    frame.text(text, at).size(TEXT_SIZE).color(color).origin(vec2(1.0, 0.5)).align(Align::End);
}

pub fn line(frame: &mut Frame, from: Vec2, to: Vec2, color: Color) {
    frame.line(from, to).width(2.0).cap(Cap::Round).color(color);
}

/// A thin line, for grids and for leading the eye.
pub fn rule(frame: &mut Frame, from: Vec2, to: Vec2, color: Color) {
    // A line one pixel wide is sharp only through the centres of pixels.
    frame.line(from.floor() + 0.5, to.floor() + 0.5).color(color);
}

pub fn dashed(frame: &mut Frame, from: Vec2, to: Vec2, color: Color) {
    const DASH: f32 = 6.0;
    const PERIOD: usize = 11;
    let length = from.distance(to);
    let along = (to - from) / length;
    for start in (0..length as usize).step_by(PERIOD) {
        let end = (start as f32 + DASH).min(length);
        frame.line(from + along * start as f32, from + along * end).width(1.5).color(color);
    }
}

pub fn arrow(frame: &mut Frame, from: Vec2, to: Vec2, color: Color) {
    let along = (to - from).normalize();
    let neck = to - along * 11.0;
    let barb = along.perp() * 5.0;
    line(frame, from, neck, color);
    frame.triangle([to, neck + barb, neck - barb]).colors([color; 3]);
}

/// A line with an arrowhead at each end, which shows a length.
pub fn dimension(frame: &mut Frame, from: Vec2, to: Vec2, color: Color) {
    arrow(frame, from.midpoint(to), from, color);
    arrow(frame, from.midpoint(to), to, color);
}

/// An arrow that follows a path.
pub fn bent_arrow(frame: &mut Frame, path: &[Vec2], color: Color) {
    let last = path.len() - 1;
    for pair in path[..last].windows(2) {
        line(frame, pair[0], pair[1], color);
    }
    arrow(frame, path[last - 1], path[last], color);
}

pub fn dot(frame: &mut Frame, at: Vec2, color: Color) {
    frame.circle(at, 5.0).color(color);
}

/// A pale disc with a rim.
pub fn disc(frame: &mut Frame, center: Vec2, radius: f32, color: Color) {
    frame.circle(center, radius).color(pale(color));
    frame.circle(center, radius).outline(2.0).color(color);
}

/// A pale rectangle with a rim, turned about its centre.
pub fn block(frame: &mut Frame, rect: Rect, angle: f32, color: Color) {
    frame.rect(rect).rotate(angle).color(pale(color));
    frame.rect(rect).rotate(angle).outline(2.0).color(color);
}

/// A rounded box with words in it.
pub fn card(frame: &mut Frame, rect: Rect, text: impl Display, color: Color) {
    frame.rect(rect).rounded(6.0).color(pale(color));
    frame.rect(rect).rounded(6.0).outline(2.0).color(color);
    label_on(frame, text, rect.center(), INK);
}

/// Draws each pixel of an image as a square of the side `zoom`, with a grid between them.
pub fn magnified(frame: &mut Frame, image: &Image, corner: Vec2, zoom: f32) {
    let size = vec2(image.width() as f32, image.height() as f32) * zoom;
    frame.rect(Rect::at(corner, size + 1.0)).color(FAINT);
    for y in 0..image.height() {
        for x in 0..image.width() {
            let at = corner + vec2(x as f32, y as f32) * zoom + 1.0;
            frame.rect(Rect::at(at, Vec2::splat(zoom - 1.0))).color(image.pixel(x, y));
        }
    }
}

/// A graph: a rectangle of the sheet, and the values that it spans. Its y runs upwards.
pub struct Plot {
    pub area: Rect,
    pub x: Range<f32>,
    pub y: Range<f32>,
}

impl Plot {
    /// Where a pair of values lies on the sheet.
    pub fn at(&self, x: f32, y: f32) -> Vec2 {
        let across = (x - self.x.start) / (self.x.end - self.x.start);
        let up = (y - self.y.start) / (self.y.end - self.y.start);
        self.area.min + self.area.size() * vec2(across, 1.0 - up)
    }

    /// A line across the graph, with its value on the left.
    pub fn level(&self, frame: &mut Frame, y: f32, text: &str) {
        let start = self.at(self.x.start, y);
        rule(frame, start, self.at(self.x.end, y), FAINT);
        label_before(frame, text, start - vec2(10.0, 0.0), GREY);
    }

    /// A mark on the lower edge, with its value beneath.
    pub fn mark(&self, frame: &mut Frame, x: f32, text: impl Display) {
        let foot = self.at(x, self.y.start);
        rule(frame, foot, foot + vec2(0.0, 6.0), GREY);
        label_on(frame, text, foot + vec2(0.0, 19.0), GREY);
    }
}
