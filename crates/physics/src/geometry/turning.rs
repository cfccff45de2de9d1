//! The time of impact of a circle with a shape that moves and turns.
//!
//! This is conservative advancement (Mirtich, 1996) with a bound of the second order. Seen from
//! the shape, the circle's centre follows a curve. The shape is convex, so it lies behind the
//! tangent at its nearest point, and after a time `s` the gap is at least
//!
//! ```text
//! gap + rate·s - acceleration·s²/2
//! ```
//!
//! where `rate` is how fast the gap is growing now. Time can safely move on to the root of that.

use super::convex::{Minkowski, TimeOfImpact};
use super::{Shape, fine_rotation};
use glam::DVec2;

/// After so many advances the circle is taken to touch, which errs on the safe side.
const MAX_ITERATIONS: u32 = 256;
/// The fraction of a step for which a circle that is pushed stays clear of its pusher.
const CLEAR_FOR: f64 = 1.0 / 32.0;

/// A shape's steady move and turn, which ends with the shape where it is now. Time runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RigidMotion {
    /// Where the point that it turns about ends up.
    pub pivot: DVec2,
    /// How far that point goes.
    pub travel: DVec2,
    /// How far it turns, in radians.
    pub angle: f64,
}

impl RigidMotion {
    /// The last `fraction` of the motion.
    pub fn last(self, fraction: f64) -> Self {
        Self { pivot: self.pivot, travel: self.travel * fraction, angle: self.angle * fraction }
    }

    /// From the pivot to `point`, at `time`.
    fn lever(self, point: DVec2, time: f64) -> DVec2 {
        point - self.pivot + self.travel * (1.0 - time)
    }

    /// The velocity of the part of the shape that is at `point` at `time`: `v + ω × r`.
    pub fn velocity_at(self, point: DVec2, time: f64) -> DVec2 {
        self.travel + self.lever(point, time).perp() * self.angle
    }

    /// The most that a straight path seems to accelerate when it is seen from the shape, within
    /// `distance` of the pivot. In a frame that turns at ω, that is the Coriolis term `2·ω·v` and
    /// the centrifugal term `ω²·r`.
    fn acceleration(self, motion: DVec2, distance: f64) -> f64 {
        self.angle.abs() * (2.0 * (motion - self.travel).length() + self.angle.abs() * distance)
    }

    /// How much faster than a turning surface a circle must leave it. One that only keeps pace is
    /// caught again at once, and so on without end.
    ///
    /// From a gap of 0, the bound `rate·s - acceleration·s²/2` stays positive until
    /// `s = 2·rate / acceleration`. Setting that to [`CLEAR_FOR`] gives the rate, and allows at most
    /// 32 contacts in a step.
    pub fn clearance(self, point: DVec2, motion: DVec2, time: f64) -> f64 {
        // Past a radian or two the bound is far too high, and would throw the circle away.
        let capped = Self { angle: self.angle.abs().min(2.0), ..self };
        capped.acceleration(motion, self.lever(point, time).length()) * (CLEAR_FOR / 2.0)
    }

    /// When a point on its way `from` by `motion` first moves into the core of `shape`, thickened
    /// by `radius`. It may get `tolerance` deeper than that, or than it began.
    pub fn cast(
        self,
        shape: &Shape,
        radius: f64,
        tolerance: f64,
        from: DVec2,
        motion: DVec2,
    ) -> Option<TimeOfImpact> {
        // Seen from the pivot, the point goes in a straight line, and the shape stays in a circle.
        // Only the time that the point spends in that circle matters.
        let start = self.lever(from, 0.0);
        let relative = motion - self.travel;
        let distances = shape.points().iter().map(|p| p.as_dvec2().distance_squared(self.pivot));
        let outer_radius = distances.fold(0.0, f64::max).sqrt() + radius + tolerance;
        let (mut time, end) = within_circle(start, relative, outer_radius)?;
        let furthest = start.length().max((start + relative).length()).min(outer_radius);
        let acceleration = self.acceleration(motion, furthest).max(f64::MIN_POSITIVE);

        for iteration in 0.. {
            // The shape is stored at its final angle. So to measure the gap at `time`, turn the
            // point by what the shape has yet to turn, and turn the normal back again.
            let lever = start + relative * time;
            let to_come = fine_rotation(self.angle * (1.0 - time));
            let seen = self.pivot + to_come.rotate(lever);
            let (distance, normal) =
                Minkowski::with(shape, &Shape::disc(0.0), seen, |difference| {
                    difference.separation(-relative)
                });
            let normal = DVec2::new(to_come.x, -to_come.y).rotate(normal);
            let gap = distance - radius;
            let rate = normal.dot(relative - lever.perp() * self.angle);

            // A touch is a hit only if the gap is closing by more than rounding could explain.
            let is_hit = gap <= tolerance && rate < -tolerance / 64.0;
            if is_hit || iteration == MAX_ITERATIONS {
                let depth = (-gap).max(0.0);
                return Some(TimeOfImpact { time, normal, depth, inward: true, turning: true });
            }

            // Advance to the positive root of `room + rate·s - acceleration·s²/2`. That is
            // `(root + rate) / acceleration`, which is also `2·room / (root - rate)`. Each sign of
            // `rate` has one form in which nothing cancels.
            let room = gap.max(tolerance);
            let root = (rate * rate + 2.0 * acceleration * room).sqrt();
            time +=
                if rate < 0.0 { 2.0 * room / (root - rate) } else { (root + rate) / acceleration };
            if time > end {
                break;
            }
        }
        None
    }
}

/// The times, between 0 and 1, for which `start + motion·t` is within `radius` of the origin.
fn within_circle(start: DVec2, motion: DVec2, radius: f64) -> Option<(f64, f64)> {
    let length = motion.length();
    if length == 0.0 {
        return (start.length() <= radius).then_some((0.0, 1.0));
    }
    let side = motion.perp_dot(start) / length;
    let along = -motion.dot(start) / length;
    if side.abs() > radius {
        return None;
    }
    let half_chord = ((radius - side) * (radius + side)).sqrt();
    let enter = ((along - half_chord) / length).max(0.0);
    let leave = ((along + half_chord) / length).min(1.0);
    (enter <= leave).then_some((enter, leave))
}
