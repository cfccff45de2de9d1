//! Text in a 3D scene. It is drawn in 2D onto a spare layer, and each glyph becomes a billboard.

use super::Scene3d;
use super::billboard::Card;
use super::frame::options;
use super::layer::{Layer, TextureSource};
use super::quad::{Quad, flag, unpack};
use super::scene3d_list::{BillboardLook, Kind};
use super::state::DrawState;
use super::view::View;
use super::{Filter, atlas::PAGE};
use crate::base::{color::Color, handle::Font, rect::Rect};
use glam::{Quat, Vec2, Vec3};
use std::fmt::{Display, Write};

/// The sizes in pixels between which glyphs are rasterised.
const SMALLEST: f32 = 6.0;
const LARGEST: f32 = 256.0;

impl<'f, 'a> Scene3d<'f, 'a> {
    /// Draws text that faces the camera, 1 unit in size, with its middle at `position`. Meshes and
    /// fog hide it, and it stays sharp at any distance.
    pub fn text(&mut self, text: impl Display, position: Vec3) -> Text3dDraw<'_, 'f, 'a> {
        self.list.text.clear();
        _ = write!(self.list.text, "{text}");
        Text3dDraw {
            scene: self,
            position,
            size: 1.0,
            font: Font::REGULAR,
            color: Color::WHITE,
            origin: Vec2::splat(0.5),
            wrap: None,
            outline: (0.0, Color::CLEAR),
            rotation: None,
        }
    }
}

/// The options of [`Scene3d::text`]. Lengths are in world units.
pub struct Text3dDraw<'s, 'f, 'a> {
    scene: &'s mut Scene3d<'f, 'a>,
    position: Vec3,
    size: f32,
    font: Font,
    color: Color,
    origin: Vec2,
    wrap: Option<f32>,
    outline: (f32, Color),
    rotation: Option<Quat>,
}

impl Text3dDraw<'_, '_, '_> {
    options! {
        /// Sets the colour, which starts white.
        fn color(self, color: Color) { self.color = color; }
        /// Sets the size of the em square.
        fn size(self, size: f32) { self.size = size; }
        /// Sets the font, such as [`Font::BOLD`].
        fn font(self, font: Font) { self.font = font; }
        /// The point that lies at the position: (0, 0) is its top left and (1, 1) its bottom right.
        fn origin(self, origin: Vec2) { self.origin = origin; }
        /// Breaks lines to fit a width.
        fn wrap(self, width: f32) { self.wrap = Some(width); }
        /// Draws a rim around the letters, up to a quarter of their size wide.
        fn outline(self, width: f32, color: Color) { self.outline = (width, color); }
        /// Fixes it in the world, as on a sign. Unturned, it reads along x and faces z.
        fn rotate(self, rotation: Quat) { self.rotation = Some(rotation); }
    }

    /// The size to rasterise at: what it has on the screen, rounded up to a power of √2, so that a
    /// moving camera does not fill the glyph pages with sizes.
    fn pixels(&self) -> f32 {
        let globals = &self.scene.list.globals;
        let depth = globals.view_projection.row(3).dot(self.position.extend(1.0)).abs();
        // The projection scales y into clip space, which is 2 high, and perspective divides by depth.
        let shown = self.size * globals.projection.y_axis.y * globals.resolution.y / 2.0 / depth;
        let steps = (libm::log2f(shown.clamp(SMALLEST, LARGEST)) * 2.0).ceil();
        libm::exp2f(steps / 2.0).round()
    }

    /// Draws the text in pixels, about the origin, onto a layer that is not shown.
    fn lay_out(&mut self, pixels: f32) -> Layer {
        let Scene3d { frame, list, .. } = &mut *self.scene;
        let mut state = DrawState::new(0, &View { scale: 1.0, ..View::default() }, Filter::Linear);
        state.visible_half = Vec2::splat(5e5);
        let outer_state = std::mem::replace(&mut frame.state, state);
        let outer_layer =
            std::mem::replace(&mut frame.canvas.layer, std::mem::take(&mut list.glyphs));
        frame.canvas.layer.clear();
        frame.canvas.layer.quads.hold();

        let scale = pixels / self.size;
        let text = frame.text(&list.text, Vec2::ZERO).size(pixels).font(self.font);
        let text = text.color(self.color).origin(self.origin);
        let text = text.outline((self.outline.0 * scale).min(pixels / 4.0), self.outline.1);
        match self.wrap {
            Some(width) => drop(text.wrap(width * scale)),
            None => drop(text),
        }

        frame.canvas.layer.close();
        frame.state = outer_state;
        std::mem::replace(&mut frame.canvas.layer, outer_layer)
    }
}

impl Drop for Text3dDraw<'_, '_, '_> {
    fn drop(&mut self) {
        // No text is longer than if each byte were a letter twice as wide as it is high.
        let reach = self.size * (self.scene.list.text.len() as f32 + 1.0) * 2.0;
        let reach = reach * self.origin.abs().max_element().max(1.0);
        if !(self.size > 0.0 && reach.is_finite() && self.scene.sees(self.position, reach)) {
            return;
        }
        let pixels = self.pixels();
        let layer = self.lay_out(pixels);
        let axes = match self.rotation {
            Some(turn) => [turn * Vec3::X, turn * Vec3::NEG_Y],
            None => self.scene.camera_axes(),
        };
        let axes = axes.map(|axis| axis * self.size / pixels);
        for batch in &layer.batches {
            for quad in &layer.quads.kept[batch.start..batch.end] {
                let is_mask = quad.flags & flag::KIND == flag::GLYPH;
                let (kind, look) = match (is_mask, batch.glyphs, batch.image) {
                    (true, TextureSource::Glyphs(page), _) => {
                        (Kind::Glyphs(page), BillboardLook::Glyph)
                    }
                    (false, _, TextureSource::ColorGlyphs(page)) => {
                        (Kind::ColorGlyphs(page), BillboardLook::ColorGlyph)
                    }
                    _ => continue,
                };
                // All its glyphs sort as one, so the outline stays beneath the letters.
                let card = card(quad, look, self.position, axes);
                self.scene.add_card(card, kind, None, Some(self.position));
            }
        }
        self.scene.list.glyphs = layer;
    }
}

/// `right` and `down` are one pixel of the layout, in the world.
fn card(quad: &Quad, look: BillboardLook, position: Vec3, [right, down]: [Vec3; 2]) -> Card {
    let [min, max] = quad.data.map(|corner| unpack(corner).as_vec2());
    let mut texels = Rect { min, max };
    let mut shown = Rect::centered(quad.center, Vec2::new(quad.x.x, quad.y.y) * 2.0);
    // A glyph that is copied texel for pixel lacks the empty texel that a filter fades to.
    if shown.size().abs_diff_eq(texels.size(), 0.01) {
        texels = texels.grow(1.0);
        shown = shown.grow(1.0);
    }
    Card {
        top_left: position + right * shown.min.x + down * shown.min.y,
        right: right * shown.size().x,
        down: down * shown.size().y,
        source: Rect { min: texels.min / PAGE as f32, max: texels.max / PAGE as f32 },
        color: quad.color,
        look,
        additive: false,
    }
}
