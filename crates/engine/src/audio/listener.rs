//! Volume and pan from a place in the world.

use glam::{Vec2, Vec3};

use super::command::Heard;
use super::within;

/// The longest range, which keeps its square finite.
const FARTHEST: f32 = 1e12;

/// A point from which sounds with a [place](super::Play::at) are heard. Give it to
/// [`Audio::listen`](super::Audio::listen).
///
/// ```
/// # use engine::prelude::*;
/// use engine::Listener;
///
/// # fn f(cx: &mut Context, hit: Sound, hero: Vec2, bat: Vec2) {
/// cx.audio.listen([Listener::new(hero).range(50.0, 400.0)]);
/// cx.audio.play(hit).at(bat);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Listener {
    position: Vec3,
    /// The direction of its right ear, of length 1.
    right: Vec3,
    near: f32,
    far: f32,
    pan: f32,
}

impl Listener {
    /// A listener in 2D, with x to its right and a range of 100 to 800.
    pub fn new(position: Vec2) -> Self {
        Self { position: position.extend(0.0), right: Vec3::X, near: 100.0, far: 800.0, pan: 0.0 }
    }

    /// A listener in 3D, upright and looking along `forward`, with a range of 2 to 50.
    pub fn new_3d(position: Vec3, forward: Vec3) -> Self {
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        Self { position, right, near: 2.0, far: 50.0, pan: 0.0 }
    }

    /// Turns a 2D listener clockwise. Give it a camera's `rotation`, so that what is on the right of
    /// the screen is heard on the right.
    pub fn rotate(self, angle: f32) -> Self {
        let right = Vec2::from_angle(angle).extend(0.0);
        Self { right: if right.is_finite() { right } else { self.right }, ..self }
    }

    /// It hears a sound in full up to a distance of `near`, and not at all from `far` on.
    pub fn range(self, near: f32, far: f32) -> Self {
        let near = within(near, 0.0, FARTHEST, self.near);
        let far = within(far, 0.0, FARTHEST, self.far).max(near);
        Self { near, far, ..self }
    }

    /// Leans all that it hears to the left (-1) or the right (1), as for its half of a split screen.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan: within(pan, -1.0, 1.0, self.pan), ..self }
    }

    fn hear(&self, place: Vec3, reach: f32) -> Heard {
        let offset = (place - self.position) / reach;
        let distance = offset.length();
        let volume = if distance <= self.near {
            1.0
        } else if distance < self.far {
            // A square falls fastest near the source, as real sound does, and yet reaches zero.
            let nearness = (self.far - distance) / (self.far - self.near);
            nearness * nearness
        } else {
            return Heard { volume: 0.0, pan: self.pan };
        };
        // The part of the offset that lies along the right ear's direction, over the distance, is
        // the sine of the angle from straight ahead to the sound. Dividing by √(distance² + near²)
        // instead gives the same from afar and less close by, so that a sound which passes through
        // the listener does not leap from one ear to the other.
        let softened = libm::hypotf(distance, self.near);
        let side = if softened > 0.0 { offset.dot(self.right) / softened } else { 0.0 };
        // The listener's own lean leaves only so much room to either side.
        Heard { volume, pan: self.pan + side * (1.0 - self.pan.abs()) }
    }
}

/// A sound is as loud as it is to the listener who hears it best, so two who stand together hear
/// what one would. The pan is a mean, weighted by power, so it never jumps between listeners.
pub(super) fn hear(listeners: &[Listener], place: Vec3, reach: f32) -> Heard {
    if listeners.is_empty() {
        return Heard::PLAIN;
    }
    let mut volume = 0.0_f32;
    let mut pans = 0.0;
    let mut weights = 0.0;
    for listener in listeners {
        let heard = listener.hear(place, reach);
        let weight = heard.volume * heard.volume;
        volume = volume.max(heard.volume);
        pans += heard.pan * weight;
        weights += weight;
    }
    Heard { volume, pan: if weights > 0.0 { pans / weights } else { 0.0 } }
}
