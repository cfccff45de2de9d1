//! Pictures in a 3D scene that face the camera.

use super::frame::options;
use super::scene3d_list::{BatchKey, BillboardLook, Instance, Kind, Material};
use super::{Filter, Scene3d};
use crate::base::handle::{Mesh, Texture};
use crate::base::{color::Color, rect::Rect};
use glam::{Quat, Vec2, Vec3, Vec4};

/// A parallelogram in the world, and what it shows.
#[derive(Clone, Copy)]
pub(super) struct Card {
    pub top_left: Vec3,
    /// Its top edge and its left edge.
    pub right: Vec3,
    pub down: Vec3,
    /// The part of the texture, which runs from 0 to 1.
    pub source: Rect,
    pub color: Color,
    pub look: BillboardLook,
    pub additive: bool,
}

impl<'f, 'a> Scene3d<'f, 'a> {
    /// Draws a texture that faces the camera, 1 unit high, with its middle at `position`. It is
    /// unlit, casts no shadow, and is sorted among the transparent meshes.
    pub fn billboard(&mut self, texture: Texture, position: Vec3) -> BillboardDraw<'_, 'f, 'a> {
        let filter = self.frame.state.filter;
        let mut billboard = self.dot(position).filter(filter);
        billboard.texture = Some(texture);
        billboard
    }

    /// A billboard that is a round, soft spot.
    pub(crate) fn dot(&mut self, position: Vec3) -> BillboardDraw<'_, 'f, 'a> {
        BillboardDraw {
            scene: self,
            texture: None,
            position,
            source: None,
            size: None,
            scale: 1.0,
            origin: Vec2::splat(0.5),
            angle: 0.0,
            flip: [false; 2],
            color: Color::WHITE,
            filter: Filter::Linear,
            upright: false,
            additive: false,
            cut_out: false,
        }
    }

    /// The directions in the world that are right and down in the picture.
    pub(super) fn camera_axes(&self) -> [Vec3; 2] {
        let view = &self.list.globals.view;
        [view.row(0).truncate(), -view.row(1).truncate()]
    }

    /// A card that is blended is sorted by `anchor`, and one without is cut out instead.
    pub(super) fn add_card(
        &mut self,
        card: Card,
        kind: Kind,
        texture: Option<Texture>,
        anchor: Option<Vec3>,
    ) {
        let Card { top_left, right, down, source, color, look, additive } = card;
        let center = top_left + (right + down) / 2.0;
        let radius = (right.length() + down.length()) / 2.0;
        if !(radius.is_finite() && center.is_finite() && self.sees(center, radius)) {
            return;
        }
        self.frame.canvas.shaders.billboards = include_str!("../render/shaders/billboards3d.wgsl");
        let key = BatchKey {
            kind,
            texture,
            two_sided: true,
            blended: anchor.is_some(),
            lit: false,
            ..BatchKey::of(Mesh::CUBE)
        };
        let additive = if additive { 255 } else { 0 };
        let material =
            Material { emission: 0, gloss: look as u8, lighting: Material::UNLIT, additive };
        let instance =
            Instance { axes: [right, down, Vec3::ZERO], origin: top_left, color, material };
        let source = Vec4::from((source.min, source.max));
        self.list.add(key, instance, source, anchor.unwrap_or(center));
    }
}

/// The options of [`Scene3d::billboard`].
pub struct BillboardDraw<'s, 'f, 'a> {
    scene: &'s mut Scene3d<'f, 'a>,
    texture: Option<Texture>,
    position: Vec3,
    source: Option<Rect>,
    size: Option<Vec2>,
    scale: f32,
    origin: Vec2,
    angle: f32,
    flip: [bool; 2],
    color: Color,
    filter: Filter,
    upright: bool,
    additive: bool,
    cut_out: bool,
}

impl BillboardDraw<'_, '_, '_> {
    options! {
        /// Multiplies it by a colour.
        fn color(self, color: Color) { self.color = color; }
        /// Shows only a rectangle of the texture's pixels, such as a cell of a sheet.
        fn source(self, pixels: Rect) { self.source = Some(pixels); }
        /// Sets its width and height in world units. It starts 1 high, in the shape of its picture.
        fn size(self, size: Vec2) { self.size = Some(size); }
        /// Multiplies its size.
        fn scale(self, scale: f32) { self.scale *= scale; }
        /// The point that lies at the position: (0, 0) is its top left and (0.5, 1) its feet.
        fn origin(self, origin: Vec2) { self.origin = origin; }
        /// Turns it clockwise about its origin.
        fn rotate(self, angle: f32) { self.angle += angle; }
        /// Mirrors its picture in place, left to right and top to bottom.
        fn flip(self, x: bool, y: bool) { self.flip = [self.flip[0] ^ x, self.flip[1] ^ y]; }
        /// Sets how it is read between its pixels.
        fn filter(self, filter: Filter) { self.filter = filter; }
        /// Keeps it standing along y, as a tree does, however high the camera is.
        fn upright(self) { self.upright = true; }
        /// Adds its light to what is behind it.
        fn additive(self) { self.additive = true; }
        /// Cuts holes where its alpha is below a half, and does not blend. It then needs no
        /// sorting, so all that have one texture share a draw call.
        fn cut_out(self) { self.cut_out = true; }
    }
}

impl Drop for BillboardDraw<'_, '_, '_> {
    fn drop(&mut self) {
        // Find what it shows, and its size.
        let mut pixels = Vec2::ONE;
        let mut look = BillboardLook::Dot;
        if let Some(texture) = self.texture {
            let frame = &self.scene.frame;
            let Some(found) = frame.assets.textures.get(texture.0) else { return };
            pixels =
                found.value.size_on(frame.canvas.targets[0].view.area.size().as_uvec2()).as_vec2();
            look = if self.filter == Filter::Nearest {
                BillboardLook::Blocks
            } else {
                BillboardLook::Smooth
            };
        }
        let shown = self.source.unwrap_or(Rect::at(Vec2::ZERO, pixels));
        let size = self.size.unwrap_or(shown.size() / shown.size().y) * self.scale;
        let mut source = Rect { min: shown.min / pixels, max: shown.max / pixels };
        if !source.size().is_finite() {
            return;
        }
        for axis in 0..2 {
            if self.flip[axis] {
                std::mem::swap(&mut source.min[axis], &mut source.max[axis]);
            }
        }

        // Lay it out along the camera's own axes, so that it faces the camera.
        let [mut right, mut down] = self.scene.camera_axes();
        if self.upright {
            right = right.with_y(0.0).normalize_or(Vec3::X);
            down = Vec3::NEG_Y;
        }
        if self.angle != 0.0 {
            let turn = Quat::from_axis_angle(right.cross(down), self.angle);
            right = turn * right;
            down = turn * down;
        }
        right *= size.x;
        down *= size.y;
        let top_left = self.position - right * self.origin.x - down * self.origin.y;
        let card = Card {
            top_left,
            right,
            down,
            source,
            color: self.color,
            look,
            additive: self.additive,
        };
        let blended = !self.cut_out || self.additive || self.color.a < 255;
        self.scene.add_card(card, Kind::Billboard, self.texture, blended.then_some(self.position));
    }
}
