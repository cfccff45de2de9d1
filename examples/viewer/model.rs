//! A 3D model, over a grid.

use crate::pose::Pose;
use crate::subject::{Subject, count, extension};
use engine::glam::EulerRot;
use engine::prelude::*;
use std::path::Path;

/// From the top of the picture to the bottom, in radians.
const FIELD_OF_VIEW: f32 = 0.6;
/// How far a drag of one unit turns a model, in radians.
const TURN: f32 = 0.008;
/// The camera's turn and tilt before any drag, in radians.
const FIRST_ANGLES: Vec2 = vec2(-0.6, 0.4);

pub struct Solid {
    mesh: Mesh,
    triangles: usize,
    /// Brings it into the sphere of radius 1 about the origin.
    fit: Mat4,
    /// The height of its lowest point after that.
    floor: f32,
    /// glTF says which side of a face shows, and OBJ does not.
    two_sided: bool,
}

impl Solid {
    pub fn load(cx: &mut Context, path: &Path) -> Result<Self> {
        let mesh = cx.load(path)?;
        let model = cx.assets.model(mesh).expect("it has just been loaded");
        let (low, high) = model.bounds();
        let center = low / 2.0 + high / 2.0;
        // In `f64`, since a file's units may be anything.
        let reach = |vertex: &Vertex| vertex.position.as_dvec3().distance(center.as_dvec3());
        let used = model.indices().iter().map(|&index| &model.vertices()[index as usize]);
        let scale = used.map(reach).fold(1e-30, f64::max).recip() as f32;
        let fit = Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_translation(-center);
        Ok(Self {
            mesh,
            triangles: model.triangles(),
            fit,
            floor: (low.y - center.y) * scale,
            two_sided: extension(path) == "obj",
        })
    }
}

impl Subject for Solid {
    fn steer(&self, pose: Pose, drag: Vec2, wheel: f32) -> Pose {
        // The camera stops short of the poles.
        let [least, most] = [-1.5, 1.5].map(|tilt| (tilt - FIRST_ANGLES.y) / TURN);
        let offset = pose.offset + drag;
        Pose { offset: offset.with_y(offset.y.clamp(least, most)), zoom: pose.zoomed(wheel) }
    }

    fn draw(&self, frame: &mut Frame, pose: Pose) {
        let view = frame.view();
        let Self { mesh, fit, floor, two_sided, .. } = *self;
        let angles = FIRST_ANGLES + pose.offset * TURN;
        let turn = Quat::from_euler(EulerRot::YXZ, -angles.x, -angles.y, 0.0);
        let narrowness = (view.size().y / view.size().x).max(1.0);
        let distance = 1.1 * narrowness / (FIELD_OF_VIEW / 2.0).sin() / pose.zoom;
        let mut camera =
            Camera3d::perspective(turn * Vec3::Z * distance, Vec3::ZERO, FIELD_OF_VIEW);
        (camera.near, camera.far) = (distance / 50.0, distance + 4.0);
        frame.scene(view, &camera, |scene| {
            // The sun goes with the camera, so that no side is dark.
            scene.sun(turn * vec3(0.45, -0.5, -0.75), Color::hex(0xe6e6e6));
            draw_grid(scene, floor - 0.01);
            let model = scene.mesh(mesh, Vec3::ZERO).transform(fit).gloss(0.35);
            if two_sided {
                model.two_sided();
            }
        });
    }

    fn caption(&self) -> String {
        count(self.triangles, "triangle")
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("triangles", self.triangles);
    }

    fn free(&self, cx: &mut Context) {
        cx.free(self.mesh);
    }
}

/// A disc of lines at a height.
fn draw_grid(scene: &mut Scene3d, height: f32) {
    for step in -5..=5i8 {
        let across = f32::from(step) / 4.0;
        let along = (1.4 * 1.4 - across * across).sqrt();
        for (a, b) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
            let middle = a * across + Vec3::Y * height;
            scene.line(middle - b * along, middle + b * along, 0.006).color(Color::hex(0x7c8aad));
        }
    }
}
