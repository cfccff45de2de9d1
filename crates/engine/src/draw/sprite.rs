//! Sprites.

use super::Frame;
use super::atlas::Placement;
use super::frame::{PreparedQuad, options};
use super::quad::{Quad, feature, flag, pack, unpack};
use crate::base::{color::Color, handle::Texture, rect::Rect};
use glam::{Mat2, UVec2, Vec2, uvec2, vec2};

/// How a sprite is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Filter {
    /// Blended, which suits painted art.
    #[default]
    Linear,
    /// In blocks, which suits pixel art.
    Nearest,
}

impl Filter {
    pub(super) fn flag(self) -> u32 {
        if self == Self::Nearest { flag::NEAREST } else { 0 }
    }
}

impl<'a> Frame<'a> {
    /// Draws a texture with its top left corner at `position`, one unit to a pixel.
    #[inline(always)]
    pub fn sprite(&mut self, texture: Texture, position: Vec2) -> SpriteDraw<'_, 'a> {
        let Placement { page, texels, extent, .. } =
            *self.canvas.atlas.locate(self.assets, texture);
        let (state, color) = (&self.state, Color::WHITE);
        // What has no place is never seen.
        let position = if extent.x > 0.0 { position } else { Vec2::NAN };
        let (anchor, axes) = (state.transform.transform_point2(position), state.transform.matrix2);
        let sprite = ResolvedSprite {
            texture,
            page,
            texels,
            size: extent,
            anchor,
            axes,
            to_center: Vec2::ONE,
            color,
            flags: state.sprite_flags,
        };
        let prepared = sprite.prepare(self);
        SpriteDraw {
            frame: self,
            sprite,
            prepared,
            whole: texels,
            sized: false,
            flip: Vec2::ONE,
            fill: Fill::Stretch,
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
    sprite: ResolvedSprite,
    prepared: PreparedQuad,
    whole: [u32; 2],
    sized: bool,
    flip: Vec2,
    fill: Fill,
}

impl SpriteDraw<'_, '_> {
    #[inline(always)]
    fn rebuild(&mut self) {
        self.prepared = self.sprite.prepare(self.frame);
    }

    #[inline(never)]
    fn fill_otherwise(&mut self) {
        match self.fill {
            Fill::Stretch => {}
            Fill::Repeat(offset) => self.sprite.repeat(self.frame, offset),
            Fill::NineSlice(border) => self.sprite.nine_slice(self.frame, border),
        }
    }

    options! {
        then rebuild;
        /// Multiplies the texture by a colour.
        fn color(self, color: Color) { self.sprite.color = color; }
        /// Draws only this part of the texture, in whole pixels. Its neighbours never show.
        fn source(self, source: Rect) {
            let [corner, end] = self.whole.map(unpack);
            let [low, high] = [source.min, source.max].map(|at| (at + 0.5).as_uvec2().min(end - corner) + corner);
            self.sprite.texels = [low, high].map(pack);
            if !low.cmplt(high).all() {
                self.sprite.anchor = Vec2::NAN;
            } else if !self.sized {
                self.sprite.size = (high - low).as_vec2();
            }
        }
        /// Stretches it to a size.
        fn size(self, size: Vec2) { (self.sprite.size, self.sized) = (size, true); }
        /// Enlarges it, with the tiles of [`repeat`](Self::repeat) and the corners of
        /// [`nine_slice`](Self::nine_slice).
        fn scale(self, scale: f32) { self.sprite.axes *= scale; }
        /// The point that lies at the position and about which it turns: (0, 0) is its top left
        /// and (1, 1) its bottom right.
        fn origin(self, origin: Vec2) { self.sprite.to_center = (1.0 - 2.0 * origin) * self.flip; }
        /// Puts the origin in its middle.
        fn centered(self) { self.sprite.to_center = Vec2::ZERO; }
        /// Turns it clockwise.
        fn rotate(self, angle: f32) {
            let x = Vec2::from_angle(angle * self.flip.x * self.flip.y);
            self.sprite.axes *= Mat2::from_cols(x, x.perp());
            self.sprite.flags |= flag::FRINGE;
        }
        /// Mirrors it in place, left to right and top to bottom.
        fn flip(self, x: bool, y: bool) {
            let flip = Vec2::select(glam::bvec2(x, y), Vec2::NEG_ONE, Vec2::ONE);
            self.sprite.axes *= Mat2::from_diagonal(flip);
            self.sprite.to_center *= flip;
            self.flip *= flip;
        }
        /// Chooses the filter.
        fn filter(self, filter: Filter) { self.sprite.flags = self.sprite.flags & !flag::NEAREST | filter.flag(); }
        /// Fills its [`size`](Self::size) with copies of the whole texture, starting `offset`
        /// pixels into it.
        fn repeat(self, offset: Vec2) { self.fill = Fill::Repeat(offset); }
        /// Fills its [`size`](Self::size) by stretching all but a border of so many pixels.
        fn nine_slice(self, border: u32) { self.fill = Fill::NineSlice(border); }
    }
}

impl Drop for SpriteDraw<'_, '_> {
    #[inline(always)]
    fn drop(&mut self) {
        match self.fill {
            Fill::Stretch => self.sprite.commit(self.frame, self.prepared),
            _ => self.fill_otherwise(),
        }
    }
}

/// A sprite, resolved to texels and pixels.
#[derive(Clone, Copy)]
struct ResolvedSprite {
    texture: Texture,
    page: Option<u16>,
    texels: [u32; 2],
    size: Vec2,
    anchor: Vec2,
    /// From the sprite's units to pixels.
    axes: Mat2,
    /// From the anchor to the centre, in half sizes.
    to_center: Vec2,
    color: Color,
    flags: u32,
}

impl ResolvedSprite {
    #[inline(always)]
    fn prepare(&self, frame: &Frame) -> PreparedQuad {
        let Self { texels: data, size, anchor, axes, to_center, color, flags, .. } = *self;
        let (x, y) = (axes.x_axis * (size.x * 0.5), axes.y_axis * (size.y * 0.5));
        let center = anchor + x * to_center.x + y * to_center.y;
        let features = feature::SPRITES
            | if flags & flag::NEAREST == 0 { 0 } else { feature::NEAREST }
            | if flags & !flag::NEAREST == 0 { 0 } else { feature::GENERAL };
        frame.prepare(Quad { center, x, y, color, data, flags }, features)
    }

    #[inline(always)]
    fn commit(&self, frame: &mut Frame, prepared: PreparedQuad) {
        if prepared.seen {
            frame.canvas.layer.use_texture(self.texture, self.page);
            frame.commit(prepared);
        }
    }

    fn push(&self, frame: &mut Frame) {
        self.commit(frame, self.prepare(frame));
    }

    fn repeat(self, frame: &mut Frame, offset: Vec2) {
        let tile = frame.assets.size(self.texture);
        let start = ((offset / tile).rem_euclid(Vec2::ONE) * 4096.0).as_uvec2() & 0xfff;
        let flags = self.flags | flag::TILES | start.x << 20 | start.y << 8;
        let texels = (self.size / tile).to_array().map(f32::to_bits);
        Self { page: None, flags, texels, ..self }.push(frame);
    }

    fn nine_slice(self, frame: &mut Frame, border: u32) {
        let [low, high] = self.texels.map(unpack);
        let border = UVec2::splat(border).min(high.saturating_sub(low + 1) / 2);
        let (half, texels) = (self.size / 2.0, [low, low + border, high - border, high]);
        let inner = (half - border.as_vec2()).max(Vec2::ZERO);
        let edges = [-half, -inner, inner, half];
        for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
            let corner = |step: usize| vec2(edges[column + step].x, edges[row + step].y);
            let texels =
                [0, 1].map(|step| pack(uvec2(texels[column + step].x, texels[row + step].y)));
            let (size, middle) = (corner(1) - corner(0), (corner(0) + corner(1)) / 2.0);
            let anchor = self.anchor + self.axes * (half * self.to_center + middle);
            if size.min_element() > 0.0 {
                Self { texels, size, anchor, to_center: Vec2::ZERO, ..self }.push(frame);
            }
        }
    }
}
