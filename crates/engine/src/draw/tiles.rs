//! Many cells of one texture in one call, which is how a tile map is drawn.

use super::frame::options;
use super::quad::{Quad, feature, flag, pack};
use super::{Filter, Frame};
use crate::base::{color::Color, handle::Texture};
use glam::{UVec2, Vec2, vec2};

/// From 2¹⁵ to 2¹⁶, floats are 1/256 apart. This is half way between the two, so adding it and taking
/// it away again rounds a place to 1/256 of a pixel, which is as finely as a GPU places a vertex.
const SNAP: f32 = 49_152.0;

/// One cell of a texture, and where [`Frame::tiles`] draws it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TileSprite {
    position: Vec2,
    source: UVec2,
    flip_x: bool,
    flip_y: bool,
    transposed: bool,
}

impl TileSprite {
    /// The cell whose top left pixel in the texture is `source`, with its top left corner at `position`.
    #[inline]
    pub const fn new(position: Vec2, source: UVec2) -> Self {
        Self { position, source, flip_x: false, flip_y: false, transposed: false }
    }

    /// The same as [`SpriteDraw::flip`](crate::SpriteDraw::flip).
    #[inline]
    #[must_use]
    pub const fn flip(self, x: bool, y: bool) -> Self {
        Self { flip_x: self.flip_x ^ x, flip_y: self.flip_y ^ y, ..self }
    }

    /// The same as [`SpriteDraw::transpose`](crate::SpriteDraw::transpose).
    #[inline]
    #[must_use]
    pub const fn transpose(self, on: bool) -> Self {
        Self { transposed: self.transposed ^ on, ..self }
    }
}

impl<'a> Frame<'a> {
    /// Draws cells of a texture that are all `cell` pixels large, at less cost than as sprites.
    /// Tiles that meet show no seam at any zoom. A cell that is not wholly in the texture is left out.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// use engine::{TileSprite, glam::uvec2};
    /// # fn draw(frame: &mut Frame, sheet: Texture) {
    /// let grass = uvec2(32, 0);
    /// let row = (0..40).map(|column| TileSprite::new(vec2(column as f32 * 16.0, 0.0), grass));
    /// frame.tiles(sheet, uvec2(16, 16), row).filter(Filter::Nearest);
    /// # }
    /// ```
    #[inline]
    pub fn tiles<I: IntoIterator<Item = TileSprite>>(
        &mut self,
        texture: Texture,
        cell: UVec2,
        tiles: I,
    ) -> TilesDraw<'_, 'a, I> {
        let filter = self.state.filter;
        let size = cell.as_vec2();
        let color = Color::WHITE;
        TilesDraw { frame: self, texture, cell, size, color, filter, tiles: Some(tiles) }
    }
}

/// The options of [`Frame::tiles`].
pub struct TilesDraw<'f, 'a, I: IntoIterator<Item = TileSprite>> {
    frame: &'f mut Frame<'a>,
    texture: Texture,
    cell: UVec2,
    size: Vec2,
    color: Color,
    filter: Filter,
    tiles: Option<I>,
}

impl<I: IntoIterator<Item = TileSprite>> TilesDraw<'_, '_, I> {
    options! {
        /// Multiplies the texture by a colour.
        fn color(self, color: Color) { self.color = color; }
        /// Stretches each cell to a size. A transposed one has it the other way round.
        fn size(self, size: Vec2) { self.size = size; }
        /// Chooses the filter.
        fn filter(self, filter: Filter) { self.filter = filter; }
    }
}

impl<I: IntoIterator<Item = TileSprite>> Drop for TilesDraw<'_, '_, I> {
    fn drop(&mut self) {
        let Self { texture, cell, size, color, filter, .. } = *self;
        let frame = &mut *self.frame;
        let placement = *frame.locate(texture);
        let Some(tiles) = self.tiles.take() else { return };
        if cell.min_element() == 0 || cell.cmpgt(placement.size).any() {
            return;
        }

        // Work out once what all the tiles share.
        let last_source = placement.size - cell;
        let to_far_corner = pack(cell);
        let state = frame.state;
        let matrix = state.transform.matrix2;
        let sprite_flags = state.sprite_flags & !flag::NEAREST | filter.flag();
        let flags = sprite_flags | state.flags | flag::ABUTS;
        let pixels = size * vec2(state.scale, state.scale * state.aspect);

        let layer = &mut frame.canvas.layer;
        layer.use_texture(texture, placement.page);
        layer.open.features |= feature::of_sprite(sprite_flags, cell.as_vec2(), pixels * pixels);
        // No corner of a tile is further than this from its centre.
        let radius = (matrix.x_axis.abs() + matrix.y_axis.abs()) * size.abs().max_element() / 2.0;
        let middle = state.visible_center;
        // A tile can be seen only if its centre is within this of the middle.
        let reach = state.visible_half + radius;
        if !reach.cmplt(Vec2::splat(1e18)).all() {
            return;
        }

        // In a local variable, the list's length can stay in a register.
        let mut quads = std::mem::take(&mut layer.quads.kept);
        // `across` and `down` lead from the tile's centre to its edges, before it is flipped.
        let mut add = |tile: TileSprite, center: Vec2, across: Vec2, down: Vec2| {
            if (center - middle).abs().cmplt(reach).all() && tile.source.cmple(last_source).all() {
                let across = if tile.flip_x { -across } else { across };
                let down = if tile.flip_y { -down } else { down };
                let [x, y] = if tile.transposed { [down, across] } else { [across, down] };
                let corner = placement.texels[0] + pack(tile.source);
                let data = [corner, corner + to_far_corner];
                quads.push(Quad { center, x, y, color, data, flags });
            }
        };
        let size_of = |tile: TileSprite| if tile.transposed { vec2(size.y, size.x) } else { size };

        // Tiles often come from nested iterators, which `for_each` runs faster than a `for` loop does.
        if state.upright {
            // An edge comes out the same for the tiles on both sides of it. Rounded, it also
            // survives being stored as a centre and a half size, so no pixel falls between them.
            let scale = matrix.diagonal();
            let offset = state.transform.translation + SNAP;
            let place = |point: Vec2| (point * scale + offset) - SNAP;
            tiles.into_iter().for_each(|tile| {
                let low = place(tile.position);
                let half = (place(tile.position + size_of(tile)) - low) * 0.5;
                add(tile, low + half, half.with_y(0.0), half.with_x(0.0));
            });
        } else {
            tiles.into_iter().for_each(|tile| {
                let half = size_of(tile) * 0.5;
                let center = state.transform.transform_point2(tile.position + half);
                add(tile, center, matrix.x_axis * half.x, matrix.y_axis * half.y);
            });
        }
        layer.quads.kept = quads;
    }
}
