//! Shapes that are one quad each. Rectangles, circles and lines are all boxes with round corners,
//! which `Frame::rounded` makes. `render/shaders/shapes.wgsl` works out their smooth edges.

use super::Frame;
use super::frame::options;
use super::quad::{Quad, feature, flag};
use super::state::PreparedQuad;
use crate::base::{color::Color, rect::Rect};
use glam::{Vec2, vec2};
use std::f32::consts::{PI, TAU};

/// How a line ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Cap {
    /// Flat, at its end point.
    #[default]
    Butt,
    /// Flat, half its width beyond its end point.
    Square,
    /// With a half circle.
    Round,
}

impl<'a> Frame<'a> {
    /// Draws a rectangle. Plain upright ones end on whole pixels, so abutting ones show no seam.
    #[inline(always)]
    pub fn rect(&mut self, rect: Rect) -> ShapeDraw<'_, 'a> {
        self.shape(rect.center(), rect.size() * 0.5, None)
    }

    /// Draws a circle.
    #[inline(always)]
    pub fn circle(&mut self, center: Vec2, radius: f32) -> ShapeDraw<'_, 'a> {
        self.shape(center, Vec2::splat(radius), Some(radius))
    }

    #[inline(always)]
    fn shape(&mut self, center: Vec2, half: Vec2, radius: Option<f32>) -> ShapeDraw<'_, 'a> {
        let mut shape = ShapeDraw {
            frame: self,
            center,
            half,
            radius,
            outline: None,
            turn: None,
            color: Color::WHITE,
            prepared: PreparedQuad::default(),
        };
        shape.rebuild();
        shape
    }

    /// Draws a line, 1 wide.
    #[inline(always)]
    pub fn line(&mut self, from: Vec2, to: Vec2) -> LineDraw<'_, 'a> {
        let mut line = LineDraw {
            frame: self,
            from,
            to,
            width: 1.0,
            cap: Cap::Butt,
            color: Color::WHITE,
            prepared: PreparedQuad::default(),
        };
        line.rebuild();
        line
    }

    /// Draws a slice of a circle, from the angle `start` through the angle `sweep`. Angles run
    /// clockwise from the x axis.
    pub fn arc(&mut self, center: Vec2, radius: f32, start: f32, sweep: f32) -> ArcDraw<'_, 'a> {
        ArcDraw {
            frame: self,
            center,
            radius,
            start,
            sweep,
            width: radius,
            cap: Cap::Butt,
            color: Color::WHITE,
        }
    }

    /// Fills a rectangle with a blend from one colour at its top to another at its bottom.
    pub fn gradient(&mut self, rect: Rect, top: Color, bottom: Color) {
        let [a, b, c, d] =
            rect.corners().map(|corner| self.state.transform.transform_point2(corner));
        if rect.size().min_element() > 0.0 {
            self.band([(a, top), (b, top)], [(d, bottom), (c, bottom)], self.uv_map(|| rect));
        }
    }

    /// A rounded box whose x axis is the unit vector `along`, if that is given. `stroke` is the
    /// width of a rim inside its edge, and one as wide as the box fills it.
    #[inline(always)]
    fn rounded(
        &self,
        center: Vec2,
        along: Option<Vec2>,
        half: Vec2,
        radius: f32,
        stroke: f32,
        color: Color,
    ) -> PreparedQuad {
        let state = &self.state;
        let matrix = state.transform.matrix2;

        // Its axes in pixels. Only under a stretch do their lengths depend on how it is turned.
        let mut x = matrix.x_axis;
        let mut y = matrix.y_axis;
        let mut scale = state.scale;
        let mut aspect = state.aspect;
        if let Some(along) = along {
            x = matrix * along;
            y = matrix * along.perp();
            if !state.uniform {
                scale = length(x);
                aspect = length(y) / scale;
            }
        }

        let center = state.transform.transform_point2(center);
        x *= half.x;
        y *= half.y;
        let data = [(radius * scale).to_bits(), (stroke * scale).to_bits()];
        let flags = flag::BOX | flag::number(aspect);
        let features = feature::BOXES | if state.uniform { 0 } else { feature::GENERAL };
        let mut prepared = self.prepare(Quad { center, x, y, color, data, flags }, features);
        prepared.seen &= (half.x > 0.0) & (half.y > 0.0) & (stroke > 0.0);
        prepared
    }

    /// The box that [`rounded`](Self::rounded) would give for a line with flat ends, where nothing is
    /// stretched. Most lines are such, and here only one multiplication waits for the square root.
    #[inline(always)]
    fn plain_line(&self, from: Vec2, span: Vec2, width: f32, color: Color) -> PreparedQuad {
        let state = &self.state;
        let matrix = state.transform.matrix2;
        let half_span = span * 0.5;
        let center = state.transform.transform_point2(from + half_span);
        let x = matrix * half_span;
        // This is at right angles to `x`, and half of `width` long.
        let y = matrix * half_span.perp() * (width / length(span));
        let stroke = width * state.scale;
        let flags = flag::BOX | flag::number(state.aspect) | state.flags;
        let quad = Quad { center, x, y, color, data: [0, stroke.to_bits()], flags };

        // Neither part of `y` exceeds half of the stroke, so the test can do without `y` itself.
        let has_area = (span.length_squared() >= f32::MIN_POSITIVE) & (width > 0.0);
        let seen = has_area & self.sees(center, x, Vec2::splat(stroke * 0.5));
        PreparedQuad { quad, features: feature::BOXES, seen }
    }
}

/// The same number as `Vec2::length` gives. That one calls into another crate, and unless the whole
/// program is optimised as one, the compiler must then keep every `rebuild` that makes the call.
#[inline(always)]
fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

/// The options of [`Frame::rect`] and [`Frame::circle`].
pub struct ShapeDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    center: Vec2,
    half: Vec2,
    radius: Option<f32>,
    outline: Option<f32>,
    turn: Option<Vec2>,
    color: Color,
    prepared: PreparedQuad,
}

impl ShapeDraw<'_, '_> {
    options! {
        then rebuild;
        /// Sets the colour, which starts white.
        fn color(self, color: Color) { self.color = color; }
        /// Draws only a rim of this width, inside the shape. A polygon's
        /// [outline](crate::PathDraw::outline) lies astride its edge instead; for the same here, grow
        /// the shape by half the width.
        fn outline(self, width: f32) { self.outline = Some(width); }
        /// Rounds the corners. A circle is a square whose corners are rounded fully, so with a
        /// smaller radius it becomes a rounded square.
        fn rounded(self, radius: f32) { self.radius = (radius > 0.0).then(|| radius.min(self.half.min_element())); }
        /// Turns it clockwise about its centre. A sprite does that when it is
        /// [`centered`](crate::SpriteDraw::centered).
        fn rotate(self, angle: f32) { self.turn = Some(Vec2::from_angle(angle)); }
    }

    #[inline(always)]
    fn rebuild(&mut self) {
        let Self { center, half, radius, outline, turn, color, .. } = *self;
        let state = &self.frame.state;
        let thinnest = if half.x < half.y { half.x } else { half.y };
        let plain = radius.is_none() && outline.is_none() && turn.is_none();
        // One that is thinner than a pixel could fall between two, so it is smoothed instead.
        self.prepared = if plain && state.upright && thinnest * state.scale >= state.thinnest_flat {
            let center = state.transform.transform_point2(center);
            let x = state.transform.matrix2.x_axis * half.x;
            let y = state.transform.matrix2.y_axis * half.y;
            let quad = Quad { center, x, y, color, data: [0; 2], flags: flag::FLAT };
            self.frame.prepare(quad, feature::FLATS)
        } else {
            // A rim that reaches the middle fills the shape. A NaN is passed on, and draws nothing.
            let stroke = match outline {
                Some(width) if width.is_nan() || width < thinnest => width,
                _ => thinnest * 2.0,
            };
            self.frame.rounded(center, turn, half, radius.unwrap_or(0.0), stroke, color)
        };
    }
}

impl Drop for ShapeDraw<'_, '_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.frame.commit(self.prepared);
    }
}

/// The options of [`Frame::line`].
pub struct LineDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    from: Vec2,
    to: Vec2,
    width: f32,
    cap: Cap,
    color: Color,
    prepared: PreparedQuad,
}

impl LineDraw<'_, '_> {
    options! {
        then rebuild;
        /// Sets the colour, which starts white.
        fn color(self, color: Color) { self.color = color; }
        /// Sets the width.
        fn width(self, width: f32) { self.width = width; }
        /// Sets how it ends.
        fn cap(self, cap: Cap) { self.cap = cap; }
    }

    #[inline(always)]
    fn rebuild(&mut self) {
        let span = self.to - self.from;
        if self.cap == Cap::Butt && self.frame.state.uniform {
            self.prepared = self.frame.plain_line(self.from, span, self.width, self.color);
            return;
        }
        let length = length(span);
        let along = if length > 0.0 { span * (1.0 / length) } else { Vec2::X };
        let half_width = self.width * 0.5;
        let overhang = if self.cap == Cap::Butt { 0.0 } else { half_width };
        let half = vec2(length * 0.5 + overhang, half_width);
        let radius = if self.cap == Cap::Round { half_width } else { 0.0 };
        let center = self.from + span * 0.5;
        self.prepared =
            self.frame.rounded(center, Some(along), half, radius, self.width, self.color);
    }
}

impl Drop for LineDraw<'_, '_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.frame.commit(self.prepared);
    }
}

/// The options of [`Frame::arc`].
pub struct ArcDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    center: Vec2,
    radius: f32,
    start: f32,
    sweep: f32,
    width: f32,
    cap: Cap,
    color: Color,
}

impl ArcDraw<'_, '_> {
    options! {
        /// Sets the colour, which starts white.
        fn color(self, color: Color) { self.color = color; }
        /// Draws only a rim of this width, inside the circle.
        fn outline(self, width: f32) { self.width = width; }
        /// Sets how an outline ends.
        fn cap(self, cap: Cap) { self.cap = cap; }
    }
}

impl Drop for ArcDraw<'_, '_> {
    fn drop(&mut self) {
        let Self { center, radius, start, sweep, width, cap, color, .. } = *self;
        let filled = width >= radius;
        // Two square caps lengthen the middle of the ring by its width, and an angle is a length
        // over a radius.
        let overhang =
            if cap == Cap::Square && !filled { width / (radius - width / 2.0) } else { 0.0 };
        let angle = sweep.abs() + overhang;
        if angle >= TAU {
            self.frame.circle(center, radius).outline(width).color(color);
            return;
        }

        // The quad is the square around the whole circle, with its x axis through the arc's middle.
        let state = &self.frame.state;
        let along = Vec2::from_angle(start + sweep / 2.0) * radius;
        let [x, y] = [along, along.perp()].map(|axis| state.transform.matrix2 * axis);
        let center = state.transform.transform_point2(center);
        if self.frame.sees(center, x, y) && angle > 0.0 && width > 0.0 && radius > 0.0 {
            let stroke = x.length() * if filled { 2.0 } else { width / radius };
            let round = if cap == Cap::Round && !filled { flag::ROUND } else { 0 };
            let flags = flag::ARC | round | flag::number(y.length() / x.length());
            let data = [(angle / 2.0).min(PI), stroke].map(f32::to_bits);
            self.frame.push(Quad { center, x, y, color, data, flags }, feature::GENERAL);
        }
    }
}
