//! Sprites.

use super::Frame;
use super::atlas::Placement;
use super::frame::options;
use super::layer::Page;
use super::quad::{Quad, feature, flag};
use crate::base::{color::Color, handle::Texture, rect::Rect};
use glam::{Mat2, UVec2, Vec2, uvec2, vec2};

/// How a sprite is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Blended, which suits painted art.
    #[default]
    Linear,
    /// In blocks, which suits pixel art.
    Nearest,
}

impl<'a> Frame<'a> {
    /// Draws a texture with its top left corner at `position`, one unit to a pixel.
    #[inline]
    pub fn sprite(&mut self, texture: Texture, position: Vec2) -> SpriteDraw<'_, 'a> {
        SpriteDraw {
            texture,
            position,
            color: Color::WHITE,
            source: None,
            size: None,
            scale: Vec2::ONE,
            origin: Vec2::ZERO,
            flip: Vec2::ONE,
            turn: None,
            filter: self.moment.filter,
            fill: Fill::Stretch,
            frame: self,
        }
    }
}

#[derive(Clone, Copy)]
enum Fill {
    Stretch,
    Repeat(Vec2),
    NineSlice(u32),
}

/// The options of [`Frame::sprite`].
pub struct SpriteDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    texture: Texture,
    position: Vec2,
    color: Color,
    source: Option<Rect>,
    size: Option<Vec2>,
    scale: Vec2,
    origin: Vec2,
    flip: Vec2,
    turn: Option<Vec2>,
    filter: Filter,
    fill: Fill,
}

impl SpriteDraw<'_, '_> {
    options! {
        /// Multiplies the texture by a colour.
        fn color(self, color: Color) { self.color = color; }
        /// Draws only this part of the texture, in whole pixels. Its neighbours never show.
        fn source(self, source: Rect) { self.source = Some(source); }
        /// Stretches it to a size.
        fn size(self, size: Vec2) { self.size = Some(size); }
        /// Enlarges it, with the tiles of [`repeat`](Self::repeat) and the corners of
        /// [`nine_slice`](Self::nine_slice).
        fn scale(self, scale: f32) { self.scale *= scale; }
        /// The point that lies at the position and about which it turns: (0, 0) is its top left
        /// and (1, 1) its bottom right.
        fn origin(self, origin: Vec2) { self.origin = origin; }
        /// Puts the origin in its middle.
        fn centered(self) { self.origin = Vec2::splat(0.5); }
        /// Turns it clockwise.
        fn rotate(self, angle: f32) { self.turn = Some(Vec2::from_angle(angle)); }
        /// Mirrors it in place, left to right and top to bottom.
        fn flip(self, x: bool, y: bool) { self.flip = Vec2::select(glam::bvec2(x, y), Vec2::NEG_ONE, Vec2::ONE); }
        /// Chooses the filter.
        fn filter(self, filter: Filter) { self.filter = filter; }
        /// Fills its [`size`](Self::size) with copies of the whole texture, starting `offset`
        /// pixels into it.
        fn repeat(self, offset: Vec2) { self.fill = Fill::Repeat(offset); }
        /// Fills its [`size`](Self::size) by stretching all but a border of so many pixels.
        fn nine_slice(self, border: u32) { self.fill = Fill::NineSlice(border); }
    }
}

/// A sprite, resolved to texels and pixels.
#[derive(Clone, Copy)]
struct Patch {
    page: Page,
    texels: [UVec2; 2],
    size: Vec2,
    center: Vec2,
    /// From the sprite's units to pixels.
    axes: Mat2,
    color: Color,
    flags: u32,
}

impl Drop for SpriteDraw<'_, '_> {
    #[inline(always)]
    fn drop(&mut self) {
        let frame = &mut *self.frame;
        let Some(placement) = frame.canvas.atlas.locate(frame.assets, self.texture) else { return };
        let texels = match (self.source, self.fill) {
            (None, _) | (_, Fill::Repeat(_)) => [UVec2::ZERO, placement.size],
            (Some(source), _) => match cut(source, placement.size) {
                Some(texels) => texels,
                None => return,
            },
        };
        let size = self.size.unwrap_or((texels[1] - texels[0]).as_vec2());
        let transform = &frame.pen.transform;
        let turned = self
            .turn
            .map_or(transform.matrix2, |x| transform.matrix2 * Mat2::from_cols(x, x.perp()));
        let scaled = |by: Vec2| Mat2::from_cols(turned.x_axis * by.x, turned.y_axis * by.y);
        let patch = Patch {
            page: placement.page,
            texels: texels.map(|texel| texel + placement.corner),
            size,
            center: transform.transform_point2(self.position)
                + scaled(self.scale) * (size * (0.5 - self.origin)),
            axes: scaled(self.scale * self.flip),
            color: self.color,
            flags: (if self.filter == Filter::Nearest { flag::NEAREST } else { 0 })
                | if self.turn.is_some() || !frame.pen.upright { flag::FRINGE } else { 0 },
        };
        match self.fill {
            Fill::Stretch => patch.stretch(frame),
            Fill::Repeat(offset) => patch.repeat(frame, placement, offset),
            Fill::NineSlice(border) => patch.nine_slice(frame, border),
        }
    }
}

#[inline]
fn cut(source: Rect, size: UVec2) -> Option<[UVec2; 2]> {
    let texels = [source.min, source.max].map(|corner| (corner + 0.5).as_uvec2().min(size));
    texels[0].cmplt(texels[1]).all().then_some(texels)
}

impl Patch {
    #[inline(always)]
    fn stretch(self, frame: &mut Frame) {
        self.push(frame, self.texels.map(|texel| texel.x | texel.y << 16));
    }

    #[inline(always)]
    fn push(self, frame: &mut Frame, data: [u32; 2]) {
        let (x, y) =
            (self.axes.x_axis * (self.size.x * 0.5), self.axes.y_axis * (self.size.y * 0.5));
        if frame.sees(self.center, x, y) {
            frame.canvas.layer.use_image(self.page);
            let features = feature::SPRITES | if self.flags == 0 { 0 } else { feature::RARE };
            frame.push(
                Quad { center: self.center, x, y, color: self.color, data, flags: self.flags },
                features,
            );
        }
    }

    fn repeat(self, frame: &mut Frame, placement: Placement, offset: Vec2) {
        let tile = placement.size.as_vec2();
        let start = ((offset / tile).rem_euclid(Vec2::ONE) * 4096.0).as_uvec2() & 0xfff;
        let flags = self.flags | flag::TILES | start.x << 20 | start.y << 8;
        Self { page: Page::Whole(placement.texture), flags, ..self }
            .push(frame, (self.size / tile).to_array().map(f32::to_bits));
    }

    fn nine_slice(self, frame: &mut Frame, border: u32) {
        let [low, high] = self.texels;
        let border = UVec2::splat(border).min((high - low - 1) / 2);
        let (half, texels) = (self.size / 2.0, [low, low + border, high - border, high]);
        let inner = (half - border.as_vec2()).max(Vec2::ZERO);
        let edges = [-half, -inner, inner, half];
        for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
            let corner = |step: usize| vec2(edges[column + step].x, edges[row + step].y);
            let texels = [0, 1].map(|step| uvec2(texels[column + step].x, texels[row + step].y));
            let (size, middle) = (corner(1) - corner(0), (corner(0) + corner(1)) / 2.0);
            if size.min_element() > 0.0 {
                Self { texels, size, center: self.center + self.axes * middle, ..self }
                    .stretch(frame);
            }
        }
    }
}
