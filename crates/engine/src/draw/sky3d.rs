//! What surrounds the meshes of a scene: its sky, the light from that, its fog and its shadows.

use super::scene3d_list::{SceneList, Sky};
use super::{Camera3d, Scene3d};
use crate::base::{color::Color, handle::Texture};
use glam::camera::rh::proj::directx;
use glam::{DMat4, Vec3, Vec4};
use std::ops::Range;

impl Scene3d<'_, '_> {
    /// Fills the background with a gradient: straight up, level, and straight down. It gives no
    /// light; [`sky_light`](Self::sky_light) does.
    pub fn sky(&mut self, zenith: Color, horizon: Color, ground: Color) {
        self.set_sky(Sky::Gradient);
        self.list.globals.sky = [zenith, horizon, ground].map(Color::to_linear);
    }

    /// Fills the background with an equirectangular panorama, which is twice as wide as it is high.
    /// Its middle lies towards -z.
    pub fn sky_picture(&mut self, panorama: Texture) {
        self.set_sky(Sky::Picture(panorama));
    }

    fn set_sky(&mut self, sky: Sky) {
        self.list.sky = Some(sky);
        self.frame.canvas.shaders.sky = include_str!("../render/shaders/sky3d.wgsl");
    }

    /// Lights the scene from all round with a gradient, in place of the ambient light. It also
    /// turns on physically based shading: metal then mirrors this sky, as sharply as its roughness
    /// allows.
    pub fn sky_light(&mut self, zenith: Color, horizon: Color, ground: Color) {
        self.list.has_sky_light = true;
        self.list.globals.sky_light = [zenith, horizon, ground].map(Color::to_linear);
    }

    /// Fades all but the sky to a colour, evenly over a range of distances from the camera. The
    /// colour's alpha is how thick the fog gets.
    pub fn fog(&mut self, color: Color, distances: Range<f32>) {
        let Range { start, end } = distances;
        self.list.has_fog = start.is_finite() && end.is_finite();
        self.list.globals.fog_color = color.to_linear();
        self.list.globals.fog_range = Vec4::new(start, 1.0 / (end - start).max(1e-6), 0.0, 0.0);
    }
}

impl SceneList {
    /// Points the shadow map at the sphere that receives shadows.
    ///
    /// The map moves only by whole texels, along axes that are fixed in the world. Each texel then
    /// covers the same ground wherever the centre is, and edges do not crawl as it follows a player.
    pub(super) fn aim_shadow(&mut self, center: Vec3, radius: f32) {
        let texel = radius * 2.0 / self.shadow_side() as f32;
        let sun = Camera3d::orthographic(Vec3::ZERO, -self.globals.to_sun.truncate(), 1.0);
        let turn = sun.view().as_dmat4();
        let seen = turn.transform_point3(center.as_dvec3());
        let snapped = (seen / f64::from(texel)).round() * f64::from(texel);
        let view = DMat4::from_translation(-snapped) * turn;
        let projection = directx::orthographic(-radius, radius, -radius, radius, -radius, radius);
        self.globals.shadow = (projection.as_dmat4() * view).as_mat4();
        self.globals.to_sun.w = texel;
    }
}
