//! Sprites: a texture, or part of one, on a quad.
//!
//! `Frame::sprite` finds the texture in the atlas, each option changes a [`ResolvedSprite`], and
//! dropping the call adds the quad that `ResolvedSprite::prepare` made. The rest is for the few
//! options that need more than one plain quad.

use super::Frame;
use super::atlas::Placement;
use super::frame::options;
use super::quad::{Extra, Quad, feature, flag, pack, unpack};
use super::state::PreparedQuad;
use crate::base::{color::Color, handle::Texture, rect::Rect};
use crate::content::SheetFrame;
use glam::{Mat2, UVec2, Vec2, Vec2Swizzles, Vec4, uvec2, vec2};

/// The `uv` of a whole sprite.
const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// How a sprite is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Filter {
    /// Blended, which suits painted art. When it is shrunk, a pixel is the average of all it covers.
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
    /// Draws a texture with its top left corner at `position`, one unit to a pixel. It turns and
    /// grows about that corner too, unless it is [`centered`](SpriteDraw::centered).
    #[inline(always)]
    pub fn sprite(&mut self, texture: Texture, position: Vec2) -> SpriteDraw<'_, 'a> {
        self.send_if_due();
        let Placement { page, texels, extent, density, features, .. } = *self.locate(texture);
        let state = &self.state;
        let sprite = ResolvedSprite {
            texture,
            page,
            texels,
            size: extent,
            anchor: state.transform.transform_point2(position),
            axes: state.transform.matrix2,
            to_center: Vec2::ONE,
            transposed: false,
            color: Color::WHITE,
            flags: state.sprite_flags,
            features: state.sprite_features | features,
        };
        let prepared = sprite.prepare(self);
        SpriteDraw {
            on_open_page: self.canvas.layer.is_on_page(page),
            frame: self,
            sprite,
            prepared,
            whole: texels,
            density,
            sized: false,
            flip: Vec2::ONE,
            uncommon: None,
        }
    }
}

impl SheetFrame {
    /// Draws it with its pivot at `position`. The options are those of any sprite.
    pub fn draw<'f, 'a>(self, frame: &'f mut Frame<'a>, position: Vec2) -> SpriteDraw<'f, 'a> {
        self.draw_facing(frame, position, false)
    }

    /// Draws it mirrored about its pivot if `mirrored` is set, as for a hero who turns round.
    /// [`SpriteDraw::flip`] would mirror it about its middle.
    pub fn draw_facing<'f, 'a>(
        self,
        frame: &'f mut Frame<'a>,
        position: Vec2,
        mirrored: bool,
    ) -> SpriteDraw<'f, 'a> {
        let origin = if mirrored { self.pivot.with_x(1.0 - self.pivot.x) } else { self.pivot };
        let sprite = frame.sprite(self.texture, position);
        sprite.source(self.source).origin(origin).flip(mirrored, false)
    }
}

/// The options that take a sprite off the fast path.
#[derive(Clone, Copy, Default)]
struct Uncommon {
    fill: Fill,
    sort_key: Option<f32>,
    data: Option<Vec4>,
    margin: f32,
}

#[derive(Clone, Copy, Default)]
enum Fill {
    #[default]
    Stretch,
    Repeat(Vec2),
    NineSlice(u32),
}

/// The options of [`Frame::sprite`].
pub struct SpriteDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    sprite: ResolvedSprite,
    prepared: PreparedQuad,
    /// Whether the open batch reads its page of the atlas already, as it does for nearly every sprite.
    on_open_page: bool,
    /// The corners of the whole texture, and its texels to a unit.
    whole: [u32; 2],
    density: f32,
    /// Whether it was given a size, which `source` and `transpose` then leave alone.
    sized: bool,
    /// -1 along each axis that is mirrored, and otherwise 1.
    flip: Vec2,
    uncommon: Option<Uncommon>,
}

impl SpriteDraw<'_, '_> {
    #[inline(always)]
    fn rebuild(&mut self) {
        self.prepared = self.sprite.prepare(self.frame);
    }

    #[inline(always)]
    fn uncommon(&mut self) -> &mut Uncommon {
        self.uncommon.get_or_insert_default()
    }

    #[inline(never)]
    fn draw_uncommon(&mut self) {
        let Uncommon { fill, sort_key, data, margin } = self.uncommon.unwrap_or_default();
        let frame = &mut *self.frame;
        if sort_key.is_some() {
            frame.canvas.layer.set_sort_key(frame.state.sorted_by(sort_key));
        }
        let sprite = self.sprite.untransposed();
        match fill {
            Fill::Stretch if margin > 0.0 && frame.state.effect.is_some() => {
                sprite.with_margin(frame, margin, data);
            }
            Fill::Stretch => sprite.push(frame, data, WHOLE),
            Fill::Repeat(offset) => sprite.repeat(frame, offset, data),
            Fill::NineSlice(border) => sprite.nine_slice(frame, border, data),
        }
        if sort_key.is_some() {
            frame.canvas.layer.set_sort_key(frame.state.sorted_by(frame.state.sort_key));
        }
    }

    options! {
        then rebuild;
        /// Multiplies the texture by a colour.
        fn color(self, color: Color) { self.sprite.color = color; }
        /// Draws only this part of the texture, in whole pixels. Its neighbours never show.
        fn source(self, source: Rect) {
            let corner = unpack(self.whole[0]);
            let end = unpack(self.whole[1]);
            let to_texel = |at: Vec2| (at * self.density + 0.5).as_uvec2().min(end - corner) + corner;
            let low = to_texel(source.min);
            let high = to_texel(source.max);
            self.sprite.texels = [pack(low), pack(high)];
            if !low.cmplt(high).all() {
                self.sprite.anchor = Vec2::NAN;
            } else if self.sized {
                self.sprite.choose_features();
            } else {
                let size = (high - low).as_vec2() / self.density;
                self.sprite.size = if self.sprite.transposed { size.yx() } else { size };
            }
        }
        /// Stretches it to a size.
        fn size(self, size: Vec2) {
            // A texture that was freed has no texels, and no size may make it seen.
            let is_freed = self.whole == [0; 2];
            self.sprite.size = if is_freed { Vec2::NAN } else { size };
            self.sized = true;
            self.sprite.choose_features();
        }
        /// Enlarges it, with the tiles of [`repeat`](Self::repeat) and the corners of
        /// [`nine_slice`](Self::nine_slice).
        fn scale(self, scale: f32) {
            self.sprite.axes *= scale;
            self.sprite.choose_features();
        }
        /// The point that lies at the position and about which it turns: (0, 0) is its top left
        /// and (1, 1) its bottom right.
        fn origin(self, origin: Vec2) { self.sprite.to_center = (1.0 - 2.0 * origin) * self.flip; }
        /// Puts the origin in its middle.
        fn centered(self) { self.sprite.to_center = Vec2::ZERO; }
        /// Turns it clockwise about its [`origin`](Self::origin), which starts at its top left.
        fn rotate(self, angle: f32) {
            // In a mirror, clockwise is the other way round.
            let x = Vec2::from_angle(angle * self.flip.x * self.flip.y);
            self.sprite.axes *= Mat2::from_cols(x, x.perp());
            self.sprite.flags |= flag::FRINGE;
            self.sprite.features |= feature::GENERAL;
        }
        /// Mirrors it in place, left to right and top to bottom.
        fn flip(self, x: bool, y: bool) {
            let flip = Vec2::select(glam::bvec2(x, y), Vec2::NEG_ONE, Vec2::ONE);
            self.sprite.axes *= Mat2::from_diagonal(flip);
            self.sprite.to_center *= flip;
            self.flip *= flip;
        }
        /// If `on`, mirrors it along the diagonal from its top left corner, so that rows become
        /// columns. That comes before any [`flip`](Self::flip), as in Tiled. Together they turn a
        /// tile by quarters, and its edges stay hard.
        fn transpose(self, on: bool) {
            self.sprite.transposed ^= on;
            if self.sized {
                self.sprite.choose_features();
            } else if on {
                self.sprite.size = self.sprite.size.yx();
            }
        }
        /// Chooses the filter.
        fn filter(self, filter: Filter) {
            self.sprite.flags = self.sprite.flags & !flag::NEAREST | filter.flag();
            self.sprite.choose_features();
        }
        /// Fills its [`size`](Self::size) with copies of the whole texture, starting `offset`
        /// pixels into it.
        fn repeat(self, offset: Vec2) { self.uncommon().fill = Fill::Repeat(offset); }
        /// Fills its [`size`](Self::size) by stretching all but a border of so many pixels.
        fn nine_slice(self, border: u32) { self.uncommon().fill = Fill::NineSlice(border); }
        /// Draws it in the order of `key`, as [`Frame::sort_key`] does.
        fn sort_key(self, key: f32) { self.uncommon().sort_key = Some(key); }
        /// Gives it four numbers of its own, which its effect reads with `sprite_data()`. Unlike a
        /// change of parameters, they cost no draw call.
        fn data(self, data: Vec4) { self.uncommon().data = Some(data); }
        /// Lets its effect draw so many of the texture's pixels past each edge, as an outline must.
        /// There `uv` goes beyond 0 to 1, and the sprite is clear.
        fn margin(self, pixels: f32) { self.uncommon().margin = pixels; }
    }
}

/// Any more here, and the compiler does not inline it, as `options!` explains.
impl Drop for SpriteDraw<'_, '_> {
    #[inline(always)]
    fn drop(&mut self) {
        match self.uncommon {
            Some(_) => self.draw_uncommon(),
            None if self.prepared.seen => {
                let layer = &mut self.frame.canvas.layer;
                if !self.on_open_page {
                    layer.use_texture(self.sprite.texture, self.sprite.page);
                }
                layer.push(self.prepared.quad, self.prepared.features);
            }
            None => {}
        }
    }
}

/// A sprite, resolved to texels and pixels.
#[derive(Clone, Copy)]
struct ResolvedSprite {
    texture: Texture,
    page: Option<u16>,
    texels: [u32; 2],
    /// In the sprite's units.
    size: Vec2,
    /// The pixel at which its origin lies. It is a NaN if there is nothing to draw.
    anchor: Vec2,
    /// From the sprite's units to pixels.
    axes: Mat2,
    /// From the anchor to the centre, in half sizes.
    to_center: Vec2,
    /// Whether the texture's rows run down the sprite.
    transposed: bool,
    color: Color,
    flags: u32,
    features: u16,
}

impl ResolvedSprite {
    /// The same sprite, with its axes along the texture's.
    #[inline(always)]
    fn untransposed(self) -> Self {
        if !self.transposed {
            return self;
        }
        let axes = Mat2::from_cols(self.axes.y_axis, self.axes.x_axis);
        let to_center = self.to_center.yx();
        Self { axes, size: self.size.yx(), to_center, transposed: false, ..self }
    }

    #[inline(always)]
    fn texel_count(&self) -> Vec2 {
        (unpack(self.texels[1]).as_ivec2() - unpack(self.texels[0]).as_ivec2()).as_vec2()
    }

    /// The square of the pixels that a unit takes up, along each axis.
    #[inline(always)]
    fn scale_squared(&self) -> Vec2 {
        vec2(self.axes.x_axis.length_squared(), self.axes.y_axis.length_squared())
    }

    /// Call it when the filter or the ratio of texels to pixels has changed.
    #[inline(always)]
    fn choose_features(&mut self) {
        let sprite = self.untransposed();
        let pixels_squared = sprite.scale_squared() * sprite.size * sprite.size;
        self.features = feature::of_sprite(self.flags, self.texel_count(), pixels_squared);
    }

    #[inline(always)]
    fn prepare(&self, frame: &Frame) -> PreparedQuad {
        let Self { texels: data, size, anchor, axes, to_center, color, flags, .. } =
            self.untransposed();
        let x = axes.x_axis * (size.x * 0.5);
        let y = axes.y_axis * (size.y * 0.5);
        let center = anchor + x * to_center.x + y * to_center.y;
        frame.prepare(Quad { center, x, y, color, data, flags }, self.features)
    }

    /// `data` and `uv` are for the effect, if there is one.
    fn push(&self, frame: &mut Frame, data: Option<Vec4>, uv: Rect) {
        let PreparedQuad { quad, features, seen } = self.prepare(frame);
        if seen {
            let wanted = frame.state.effect.is_some() && (data.is_some() || uv != WHOLE);
            let extra = wanted.then(|| Extra::of_sprite(data.unwrap_or_default(), uv));
            frame.canvas.layer.use_texture(self.texture, self.page);
            frame.push_with(quad, features, extra);
        }
    }

    /// Grows the quad by so many texels on each side, about the same centre.
    fn with_margin(self, frame: &mut Frame, texels: f32, data: Option<Vec4>) {
        let margin = texels / self.texel_count();
        let growth = 1.0 + 2.0 * margin;
        let grown = Self {
            size: self.size * growth,
            to_center: self.to_center / growth,
            flags: self.flags | flag::MARGIN,
            ..self
        };
        grown.push(frame, data, Rect { min: -margin, max: 1.0 + margin });
    }

    /// One quad, whose texture the sampler repeats. That cannot be a part of an atlas page.
    fn repeat(self, frame: &mut Frame, offset: Vec2, data: Option<Vec4>) {
        let Placement { extent: tile, density, .. } = *frame.locate(self.texture);
        // The flags have 12 bits each way for the offset, so it is in 4,096ths of the texture.
        let start = ((offset / tile).rem_euclid(Vec2::ONE) * 4096.0).as_uvec2() & 0xfff;
        let flags = self.flags | flag::TILES;
        let repeated = Self {
            page: None,
            texels: (self.size / tile).to_array().map(f32::to_bits),
            flags: flags | start.x << 20 | start.y << 8,
            features: feature::of_sprite(flags, Vec2::splat(density), self.scale_squared()),
            ..self
        };
        repeated.push(frame, data, WHOLE);
    }

    /// Nine quads, cut along four lines each way: `texels` in the texture, and `edges` on the sprite.
    fn nine_slice(self, frame: &mut Frame, border: u32, data: Option<Vec4>) {
        let [low, high] = self.texels.map(unpack);
        // At least one texel must be left in the middle, to stretch.
        let border = UVec2::splat(border).min(high.saturating_sub(low + 1) / 2);
        let texels = [low, low + border, high - border, high];
        let half = self.size / 2.0;
        let inner = (half - border.as_vec2()).max(Vec2::ZERO);
        let edges = [-half, -inner, inner, half];
        for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
            let corner = |step: usize| vec2(edges[column + step].x, edges[row + step].y);
            let texel = |step: usize| pack(uvec2(texels[column + step].x, texels[row + step].y));
            let cell = Rect { min: corner(0), max: corner(1) };
            if cell.size().min_element() > 0.0 {
                let mut slice = Self {
                    texels: [texel(0), texel(1)],
                    size: cell.size(),
                    anchor: self.anchor + self.axes * (half * self.to_center + cell.center()),
                    to_center: Vec2::ZERO,
                    flags: self.flags | flag::ABUTS,
                    ..self
                };
                slice.choose_features();
                let uv = Rect { min: cell.min / self.size + 0.5, max: cell.max / self.size + 0.5 };
                slice.push(frame, data, uv);
            }
        }
    }
}
