//! What is on show, and how it is framed.

use engine::Blend;
use engine::glam::{EulerRot, FloatExt};
use engine::prelude::*;
use std::{fmt, path::Path};

/// From the top of the picture to the bottom, in radians.
const FIELD_OF_VIEW: f32 = 0.6;
/// How far a drag of one unit turns a model, in radians.
const TURN: f32 = 0.008;
/// The camera's turn and tilt before any drag, in radians.
const FIRST_ANGLES: Vec2 = vec2(-0.6, 0.4);
/// The side of a square behind a picture.
const CHECK: f32 = 10.0;

/// How the subject is looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// How far it has been dragged, which turns a model and shifts a picture.
    pub offset: Vec2,
    /// At 1, all of it just fits.
    pub zoom: f32,
}

impl Pose {
    pub const HOME: Self = Self { offset: Vec2::ZERO, zoom: 1.0 };
}

impl Blend for Pose {
    fn blend(self, other: Self, t: f32) -> Self {
        Self { offset: self.offset.lerp(other.offset, t), zoom: self.zoom.lerp(other.zoom, t) }
    }
}

pub enum Subject {
    Model {
        mesh: Mesh,
        triangles: usize,
        /// Brings it into the sphere of radius 1 about the origin.
        fit: Mat4,
        /// The height of its lowest point after that.
        floor: f32,
        /// glTF says which side of a face shows, and OBJ does not.
        two_sided: bool,
    },
    Picture {
        texture: Texture,
        size: Vec2,
        checks: Texture,
    },
}

impl Subject {
    pub fn load(cx: &mut Context, path: &Path) -> Result<Self> {
        let is = |kind| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(kind));
        if is("png") {
            let texture = cx.load(path)?;
            let shade = |x, y| Color::hex(if x == y { 0x9a9ea8 } else { 0x74787f });
            let checks = cx.add(Image::from_fn(2, 2, shade));
            return Ok(Self::Picture { texture, size: cx.assets.size(texture), checks });
        }
        let mesh = cx.load(path)?;
        let model = cx.assets.model(mesh).expect("it has just been loaded");
        let (low, high) = model.bounds();
        let center = low / 2.0 + high / 2.0;
        // In `f64`, since a file's units may be anything.
        let reach = |vertex: &Vertex| vertex.position.as_dvec3().distance(center.as_dvec3());
        let used = model.indices().iter().map(|&index| &model.vertices()[index as usize]);
        let scale = used.map(reach).fold(1e-30, f64::max).recip() as f32;
        let fit = Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_translation(-center);
        Ok(Self::Model {
            mesh,
            triangles: model.triangles(),
            fit,
            floor: (low.y - center.y) * scale,
            two_sided: is("obj"),
        })
    }

    pub fn free(self, cx: &mut Context) {
        match self {
            Self::Model { mesh, .. } => cx.free(mesh),
            Self::Picture { texture, checks, .. } => {
                [texture, checks].into_iter().for_each(|it| cx.free(it))
            }
        }
    }

    /// The pose after a drag, and so many lines of the wheel.
    pub fn steer(&self, pose: Pose, drag: Vec2, wheel: f32) -> Pose {
        let zoom = (pose.zoom * math::pow(1.15, wheel)).clamp(0.25, 64.0);
        let offset = match self {
            Self::Model { .. } => {
                // The camera stops short of the poles.
                let [least, most] = [-1.5, 1.5].map(|tilt| (tilt - FIRST_ANGLES.y) / TURN);
                let offset = pose.offset + drag;
                offset.with_y(offset.y.clamp(least, most))
            }
            Self::Picture { .. } => pose.offset * (zoom / pose.zoom) + drag,
        };
        Pose { offset, zoom }
    }

    pub fn draw(&self, frame: &mut Frame, pose: Pose) {
        let view = frame.view();
        match *self {
            Self::Model { mesh, fit, floor, two_sided, .. } => {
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
            Self::Picture { texture, checks, .. } => {
                let size = frame.assets().size(texture);
                let scale = ((view.size() - vec2(80.0, 150.0)) / size).min_element() * pose.zoom;
                let filter = if scale >= 2.0 { Filter::Nearest } else { Filter::Linear };
                frame.transform(Affine2::from_translation(view.center() + pose.offset), |frame| {
                    let behind =
                        frame.sprite(checks, Vec2::ZERO).centered().size(size * scale / CHECK);
                    behind.scale(CHECK).repeat(Vec2::ZERO).filter(Filter::Nearest);
                    frame.sprite(texture, Vec2::ZERO).centered().scale(scale).filter(filter);
                });
            }
        }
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

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Model { triangles: 1, .. } => f.write_str("1 triangle"),
            Self::Model { triangles, .. } => write!(f, "{triangles} triangles"),
            Self::Picture { size, .. } => write!(f, "{} × {} pixels", size.x, size.y),
        }
    }
}
