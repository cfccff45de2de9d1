//! Drawing in 3D. `Frame::scene` lends the game a [`Scene3d`], whose calls fill a
//! [`SceneList`] with instances. The renderer makes a picture of that, which is shown as one quad.

use super::frame::options;
use super::layer::TextureSource;
use super::model3d::Posed;
use super::quad::{Quad, feature, flag, pack};
use super::scene3d_list::{BatchKey, Globals, Instance, LIGHTS, Material, SceneList};
use super::{Camera3d, Frame, Quality};
use crate::assets::{MeshData, Param, TEXTURE_SIDE, shader::Stage};
use crate::base::error::Error;
use crate::base::handle::{Effect, Mesh, Texture};
use crate::base::{color::Color, rect::Rect};
use glam::{Mat3, Mat4, Quat, UVec2, Vec2, Vec3, Vec4, vec3};

/// The most scenes in one frame. Each takes passes of its own on the GPU.
const SCENES: usize = 1024;

impl<'a> Frame<'a> {
    /// Draws a 3D scene into `area`, which is usually [`Frame::view`]. It takes its place among the
    /// 2D drawing as a sprite would, and is clear wherever it has no mesh.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn draw(frame: &mut Frame) {
    /// let camera = Camera3d::perspective(vec3(0.0, 2.0, 5.0), Vec3::ZERO, 0.8);
    /// frame.scene(frame.view(), &camera, |scene| {
    ///     scene.light(vec3(2.0, 2.0, 2.0), Color::ORANGE, 10.0);
    ///     scene.mesh(Mesh::CUBE, Vec3::ZERO).rotate(Quat::from_rotation_y(0.5)).color(Color::RED);
    /// });
    /// # }
    /// ```
    pub fn scene(&mut self, area: Rect, camera: &Camera3d, draw: impl FnOnce(&mut Scene3d)) {
        let (quad, size) = self.scene_quad(area);
        if !self.sees(quad.center, quad.x, quad.y) || size.min_element() == 0 {
            return;
        }
        let index = self.canvas.scene_count;
        if index == SCENES {
            let problem =
                format_args!("a frame may have {SCENES} scenes, and the rest are not drawn");
            return self.canvas.complain(Error::new(problem));
        }

        let mut scene = self.begin_scene(&quad, size, camera, area.size().x / area.size().y);
        draw(&mut scene);
        let mut list = scene.list;
        list.finish();

        let quad = Quad { data: [0, pack(list.size)], ..quad };
        self.canvas.scenes[index] = list;
        self.canvas.scene_count += 1;
        self.push_picture(TextureSource::Scene(index as u16), quad, feature::SPRITES);
    }

    /// The quad that shows a scene in `area`, and its size in pixels.
    fn scene_quad(&self, area: Rect) -> (Quad, UVec2) {
        let transform = self.state.transform;
        let mut quad = Quad { color: Color::WHITE, flags: flag::SPRITE, ..Quad::default() };
        if self.state.upright {
            // An upright scene lies on whole pixels, so that it is not filtered.
            let pixels = self.state.bounds(area);
            let half = pixels.size() / 2.0 * transform.matrix2.diagonal().signum();
            quad.center = pixels.center();
            quad.x = half.with_y(0.0);
            quad.y = half.with_x(0.0);
        } else {
            let half = area.size() / 2.0;
            quad.center = transform.transform_point2(area.center());
            quad.x = transform.matrix2.x_axis * half.x;
            quad.y = transform.matrix2.y_axis * half.y;
        }
        let size = (Vec2::new(quad.x.length(), quad.y.length()) * 2.0).round().as_uvec2();
        (quad, size)
    }

    /// An empty scene, with the buffers that the one in its place had in the last frame.
    fn begin_scene(
        &mut self,
        quad: &Quad,
        size: UVec2,
        camera: &Camera3d,
        aspect: f32,
    ) -> Scene3d<'_, 'a> {
        let index = self.canvas.scene_count;
        if self.canvas.scenes.len() == index {
            self.canvas.scenes.push(SceneList::default());
        }
        let mut list = std::mem::take(&mut self.canvas.scenes[index]);
        list.reset();
        list.size = size.min(UVec2::splat(TEXTURE_SIDE));
        list.high_quality = self.quality() == Quality::High;

        // One that lies on the screen pixel for pixel can be drawn straight there.
        let corner = quad.center - quad.x - quad.y;
        let far_corner = corner.as_uvec2().saturating_add(size);
        let screen = self.canvas.targets[0].view.pixels;
        let within = corner.min_element() >= 0.0 && far_corner.cmple(screen).all();
        let unmirrored = quad.x.x > 0.0 && quad.y.y > 0.0;
        let is_direct = self.state.is_plain() && unmirrored && within;
        list.corner = is_direct.then_some(corner.as_uvec2());

        let view = camera.view();
        let projection = camera.projection(aspect);
        let view_projection = projection * view;
        list.globals = Globals {
            view,
            projection,
            view_projection,
            eye: camera.viewpoint(),
            resolution: size.as_vec2(),
            ..Globals::default()
        };
        let mut scene = Scene3d { frame: self, list, planes: sides(view_projection) };
        scene.ambient(Color::hex(0x808080));
        scene.sun(vec3(-0.4, -0.8, -0.5), Color::hex(0xe6e6e6));
        scene
    }
}

/// The left, right, bottom and top planes of a view, facing inwards (Gribb and Hartmann).
///
/// A point `p` is in view where its clip coordinates have -w < x < w. Each of those is a row of the
/// matrix times `p`, so the left side is (w + x) · p > 0, which is a plane. Scaled to a unit normal,
/// that product is the distance from it. The planes are the rows of the result, so that one product
/// gives all four distances.
fn sides(matrix: Mat4) -> Mat4 {
    let [x, y, w] = [0, 1, 3].map(|row| matrix.row(row));
    let [left, right, bottom, top] =
        [w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length());
    Mat4::from_cols(left, right, bottom, top).transpose()
}

/// A 3D scene being drawn. It starts with a grey ambient light and a white sun.
///
/// Meshes can be drawn in any order. Those that differ only in place, pose, colour, gloss, metal and
/// emission share a draw call.
pub struct Scene3d<'f, 'a> {
    pub(super) frame: &'f mut Frame<'a>,
    pub(super) list: SceneList,
    planes: Mat4,
}

impl<'f, 'a> Scene3d<'f, 'a> {
    /// The frame that it is part of, for its time and for [`Smooth::at`](crate::Smooth::at).
    pub fn frame(&self) -> &Frame<'a> {
        self.frame
    }

    /// Sets the light that reaches every surface alike.
    pub fn ambient(&mut self, color: Color) {
        self.list.globals.ambient = color.to_linear();
    }

    /// Sets the light that shines along `direction` from far away. Black turns it off.
    pub fn sun(&mut self, direction: Vec3, color: Color) {
        self.list.globals.to_sun = (-direction).normalize_or(Vec3::Y).extend(0.0);
        self.list.globals.sun_color = color.to_linear();
    }

    /// Lets the sun cast shadows within a sphere. The smaller it is, the sharper they are.
    /// They fade over its outer tenth, and stay steady while its centre follows a player.
    /// Call it before drawing meshes, or those outside the picture cast none.
    pub fn shadows(&mut self, center: Vec3, radius: f32) {
        self.list.shadow =
            (center.is_finite() && radius > 0.0 && radius.is_finite()).then_some((center, radius));
    }

    /// Adds a point light that fades to nothing at `range`. A scene may have 64.
    pub fn light(&mut self, position: Vec3, color: Color, range: f32) {
        if !(position.is_finite() && range > 0.0) {
            return;
        }
        let globals = &mut self.list.globals;
        let Some(light) = globals.lights.get_mut(globals.light_count as usize) else {
            let problem =
                format_args!("a scene may have {LIGHTS} lights, and the rest do not shine");
            return self.frame.canvas.complain(Error::new(problem));
        };
        *light = [position.extend(range.min(1e18)), color.to_linear()];
        globals.light_count += 1;
    }

    /// Draws a mesh at `position`, in glossy plastic or in the materials of its glTF file.
    #[inline(always)]
    pub fn mesh(&mut self, mesh: Mesh, position: Vec3) -> MeshDraw<'_, 'f, 'a> {
        self.list.send_if_due(&mut self.frame.canvas.outlet);
        let key = BatchKey::of(mesh);
        let instance = Instance {
            axes: Vec3::AXES,
            origin: position,
            color: Color::WHITE,
            material: Material { emission: 0, gloss: 128, lighting: 255, additive: 0 },
        };
        let data = self.frame.assets.meshes.get(mesh.0).map(|data| &data.value);
        let route = Route::Nowhere;
        let mut draw =
            MeshDraw { scene: self, data, key, instance, effect: None, posed: None, route };
        draw.rebuild();
        draw
    }

    /// Draws an unlit line whose width is in world units.
    pub fn line(&mut self, from: Vec3, to: Vec3, width: f32) -> MeshDraw<'_, 'f, 'a> {
        let along = (to - from).normalize_or(Vec3::Z);
        let across = along.any_orthonormal_vector();
        let mut line = self.mesh(Mesh::CUBE, from.midpoint(to)).unlit();
        line.instance.axes = [across * width, along.cross(across) * width, to - from];
        line.rebuild();
        line
    }

    /// The same as [`Frame::set`].
    pub fn set(&mut self, effect: Effect, name: &str, value: impl Into<Param>) {
        self.frame.set(effect, name, value);
    }

    /// Whether any of a sphere may be in the picture.
    #[inline(always)]
    pub(super) fn sees(&self, center: Vec3, radius: f32) -> bool {
        let distances = self.planes * center.extend(1.0);
        distances.min_element() > -radius
    }
}

/// The options of [`Scene3d::mesh`] and [`Scene3d::line`].
pub struct MeshDraw<'s, 'f, 'a> {
    pub(super) scene: &'s mut Scene3d<'f, 'a>,
    pub(super) key: BatchKey,
    pub(super) posed: Option<Posed>,
    instance: Instance,
    effect: Option<Effect>,
    /// It is `None` if the mesh was freed.
    data: Option<&'a MeshData>,
    route: Route,
}

/// Where a mesh goes when its call is dropped.
#[derive(Clone, Copy)]
enum Route {
    Nowhere,
    /// Into the group that the last mesh went to, as most do.
    Latest,
    /// Through [`Scene3d::add_mesh`].
    General,
}

impl MeshDraw<'_, '_, '_> {
    #[inline(always)]
    fn rebuild(&mut self) {
        self.key.mirrored = self.instance.is_mirrored();
        self.route = self.choose_route();
    }

    #[inline(always)]
    fn choose_route(&self) -> Route {
        let Self { scene, key, instance, effect, .. } = self;
        let Some(data) = self.data else { return Route::Nowhere };
        if effect.is_some() || data.has_materials || data.translucent || instance.color.a < 255 {
            return Route::General;
        }
        let stretch = instance.stretch();
        if !scene.sees(instance.origin, data.radius * stretch) {
            // It may still cast a shadow into the picture.
            return if scene.list.shadow.is_some() { Route::General } else { Route::Nowhere };
        }
        if instance.is_finite() && scene.list.latest_takes(key) {
            Route::Latest
        } else {
            Route::General
        }
    }

    options! {
        then rebuild;
        /// Multiplies the mesh by a colour. One that is not solid makes it transparent.
        fn color(self, color: Color) { self.instance.color = color; }
        /// Covers it with a texture, in place of any that the model has.
        fn texture(self, texture: Texture) { self.key.texture = Some(texture); }
        /// Scales it along its own axes. A negative scale mirrors it.
        fn scale(self, scale: Vec3) {
            let [x, y, z] = self.instance.axes;
            self.instance.axes = [x * scale.x, y * scale.y, z * scale.z];
        }
        /// Turns it about its origin.
        fn rotate(self, rotation: Quat) {
            let turn = Mat3::from_quat(rotation);
            let [x, y, z] = self.instance.axes;
            self.instance.axes = [turn * x, turn * y, turn * z];
        }
        /// Transforms all of it, position included, as a parent does.
        fn transform(self, transform: Mat4) {
            self.instance.axes = self.instance.axes.map(|axis| transform.transform_vector3(axis));
            self.instance.origin = transform.transform_point3(self.instance.origin);
        }
        /// Sets the strength of its highlight, from 0 to 1. It starts at 0.5. Under a sky light it
        /// sets how smooth it is, and 0.5 leaves a file's roughness as it is.
        fn gloss(self, gloss: f32) { self.instance.material.gloss = (gloss * 255.0 + 0.5) as u8; }
        /// Makes it at least so much of a metal, from 0 to 1. That shows only under a
        /// [sky light](Scene3d::sky_light).
        fn metallic(self, metallic: f32) {
            if self.key.lit {
                self.instance.material.lighting = 255 - (metallic.min(1.0) * 127.0 + 0.5) as u8;
            }
        }
        /// Makes it give off its own colour, times `emission`, from 0 to almost 4.
        fn emission(self, emission: f32) { self.instance.material.emission = (emission * 64.0 + 0.5) as u8; }
        /// Shows its colour as written, whatever the lights. It casts no shadow.
        fn unlit(self) {
            self.key.lit = false;
            self.instance.material.lighting = Material::UNLIT;
        }
        /// Shows the backs of its triangles too.
        fn two_sided(self) { self.key.two_sided = true; }
        /// Blends it by the alpha of its texture or effect, which otherwise cuts holes below a half.
        /// Transparent meshes are drawn from back to front, and cast no shadow.
        fn transparent(self) { self.key.blended = true; }
        /// Adds its light to what is behind it.
        fn additive(self) {
            self.key.blended = true;
            self.instance.material.additive = 255;
        }
        /// Draws it through an effect.
        fn effect(self, effect: Effect) { self.effect = Some(effect); }
    }
}

/// Any more here, and the compiler does not inline it, as `options!` explains.
impl Drop for MeshDraw<'_, '_, '_> {
    #[inline(always)]
    fn drop(&mut self) {
        let Self { scene, key, instance, effect, posed, .. } = self;
        match (self.route, self.data) {
            (Route::Latest, _) => scene.list.add_to_latest(*instance),
            // As one new value. Given apart, each would be passed by its address, and so kept in memory.
            (Route::General, Some(data)) => {
                scene.add_mesh(data, (*key, *instance, *effect, *posed))
            }
            _ => {}
        }
    }
}

impl Scene3d<'_, '_> {
    /// The general way, for any mesh with any options.
    #[inline(never)]
    fn add_mesh(
        &mut self,
        data: &MeshData,
        (mut key, instance, effect, posed): (BatchKey, Instance, Option<Effect>, Option<Posed>),
    ) {
        let mut moves_vertices = false;
        if let Some(effect) = effect
            && let Some(shader) = self.frame.shader(effect, Stage::Meshes)
        {
            key.effect = Some(self.frame.canvas.snapshot(effect, shader));
            moves_vertices = shader.moves_vertices();
        }
        if cfg!(feature = "gltf") && data.has_materials {
            return self.add_model(data, key, instance, posed, moves_vertices);
        }
        if !instance.is_finite() {
            return;
        }
        let radius = data.radius * instance.stretch();
        key.blended |= instance.color.a < 255 || data.translucent;
        if moves_vertices || self.sees(instance.origin, radius) {
            self.list.add(key, instance, Vec4::ZERO, instance.origin);
        } else if self.list.shadow.is_some() && key.casts_shadow() {
            self.list.add_unseen(key, instance, Vec4::ZERO, instance.origin.extend(radius));
        }
    }
}
