//! The 2D camera.

use crate::base::{checksum::Checksum, checksum::State, math, rect::Rect};
use glam::{Affine2, Vec2, vec2};

/// The seconds in which a shake fades to half, and the distance at which it is too small to see.
const SHAKE_HALF_LIFE: f32 = 0.07;
const LEAST_SHAKE: f32 = 0.05;

/// A view of a 2D world, for [`Frame::camera`](crate::Frame::camera).
///
/// ```
/// # use engine::prelude::*;
/// let view = Rect::new(0.0, 0.0, 960.0, 540.0);
/// let mut camera = Camera::new(vec2(1000.0, 0.0));
/// camera.zoom = 2.0;
/// assert_eq!(camera.to_world(vec2(500.0, 270.0), view), vec2(1010.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    /// The point of the world in the middle of the view.
    pub center: Vec2,
    /// Logical units to a world unit.
    pub zoom: f32,
    /// The camera's turn, clockwise.
    pub rotation: f32,
    shake: f32,
    clock: f32,
}

impl Camera {
    /// A camera that looks at `center`.
    pub fn new(center: Vec2) -> Self {
        Self { center, zoom: 1.0, rotation: 0.0, shake: 0.0, clock: 0.0 }
    }

    /// Moves half the way to `target` in every `half_life` seconds. Call it in each tick.
    pub fn follow(&mut self, target: Vec2, half_life: f32, dt: f32) {
        // What is left of the way halves in each half-life, so after `dt` it is 0.5^(dt / half_life).
        self.center += (target - self.center) * (1.0 - math::pow(0.5, dt / half_life.max(1e-6)));
    }

    /// Moves the camera so that it shows nothing outside `world`, or centres it if `world` is too small.
    /// It takes no account of [`rotation`](Self::rotation); [`confine_rotated`](Self::confine_rotated) does.
    pub fn confine(&mut self, world: Rect, view: Rect) {
        let slack = ((world.size() - view.size() / self.zoom) / 2.0).max(Vec2::ZERO);
        self.center = self.center.max(world.center() - slack).min(world.center() + slack);
    }

    /// The same for a camera that may be turned: all four corners of the view stay in `world`.
    pub fn confine_rotated(&mut self, world: Rect, view: Rect) {
        // Each side of a turned rectangle adds its length along an axis to the upright box around it.
        let cos = math::cos(self.rotation).abs();
        let sin = math::sin(self.rotation).abs();
        let size = vec2(cos, sin) * view.size().x + vec2(sin, cos) * view.size().y;
        self.confine(world, Rect::at(Vec2::ZERO, size));
    }

    /// Starts a shake of up to `distance` logical units, which [`Camera::tick`] fades out.
    pub fn shake(&mut self, distance: f32) {
        self.shake = self.shake.max(distance);
    }

    /// Moves a shake on by some seconds, for a game that keeps a time of its own, as in slow motion.
    pub fn advance(&mut self, seconds: f32) {
        self.shake *= math::pow(0.5, seconds / SHAKE_HALF_LIFE);
        if self.shake > LEAST_SHAKE {
            self.clock += seconds;
        } else {
            self.shake = 0.0;
            self.clock = 0.0;
        }
    }

    /// The same as [`advance`](Self::advance).
    #[deprecated(
        since = "0.1.1",
        note = "use `tick(cx)`, or `advance(seconds)` for time of your own"
    )]
    pub fn update(&mut self, dt: f32) {
        self.advance(dt);
    }

    /// The point of the world under a point of the view, such as the pointer.
    pub fn to_world(&self, point: Vec2, view: Rect) -> Vec2 {
        self.transform(view).inverse().transform_point2(point)
    }

    /// Where a point of the world is in the view.
    pub fn to_view(&self, point: Vec2, view: Rect) -> Vec2 {
        self.transform(view).transform_point2(point)
    }

    /// From the world to the view: it moves `center` to zero, zooms, turns, and moves zero to the
    /// middle of the view.
    pub(super) fn transform(&self, view: Rect) -> Affine2 {
        // Two unrelated frequencies do not trace a visible figure.
        let shake =
            vec2(math::cos(self.clock * 83.0), math::sin(self.clock * 107.0 + 1.0)) * self.shake;
        Affine2::from_scale_angle_translation(
            Vec2::splat(self.zoom),
            -self.rotation,
            view.center() + shake,
        ) * Affine2::from_translation(-self.center)
    }
}

impl State for Camera {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.center, self.zoom, self.rotation));
    }
}
