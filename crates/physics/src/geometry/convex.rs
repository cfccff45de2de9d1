//! Distance and time of impact between convex shapes, in `f64`.
//!
//! Two shapes touch when the origin is within the sum of their radii of the Minkowski difference
//! of their cores. So every query here is about one point, at the origin, and one polygon.

use super::{Shape, next};
use glam::{DVec2, Vec2};

/// Motion closer to a surface's direction than this many radians is along it. It is some fifty
/// times the rounding error of a normal.
pub(crate) const PARALLEL: f64 = 1e-14;

/// A Minkowski difference, wound like a [`Shape`].
#[derive(Clone, Copy)]
pub(crate) struct Minkowski<'a>(&'a [DVec2]);

/// The first contact of a moving point with a thickened core.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeOfImpact {
    /// The fraction of the motion.
    pub time: f64,
    /// Outward, of unit length.
    pub normal: DVec2,
    /// How deep the point began; 0 if it began clear.
    pub depth: f64,
    /// False if the point began in contact and is moving along or away.
    pub inward: bool,
    /// It was found with the obstacle's turning taken into account.
    pub turning: bool,
}

impl Minkowski<'_> {
    /// Calls `query` with the difference of `obstacle` and `probe`, the probe being at `position`.
    #[inline(always)]
    pub fn with<T>(
        obstacle: &Shape,
        probe: &Shape,
        position: DVec2,
        query: impl FnOnce(Minkowski) -> T,
    ) -> T {
        let (ours, theirs) = (obstacle.points(), probe.points());
        // The commonest case gets its own copy of `query`, with the loops unrolled.
        if let (&[a, b], &[centre]) = (ours, theirs) {
            return query(Minkowski(
                &[a, b].map(|end| end.as_dvec2() - centre.as_dvec2() - position),
            ));
        }
        let mut ring = [DVec2::ZERO; 2 * Shape::MAX_POINTS];
        let count = difference(ours, theirs, position, &mut ring);
        query(Minkowski(&ring[..count]))
    }

    /// The distance from the core to the origin, negative inside, and the outward normal there.
    /// On a core with no inside, where no side is the outer one, the normal follows `hint`.
    #[inline]
    pub fn separation(self, hint: DVec2) -> (f64, DVec2) {
        let n = self.0.len();
        let (mut nearest, mut away, mut face) = (f64::INFINITY, DVec2::ZERO, DVec2::ZERO);
        let (mut outside, mut within) = (n < 3, false);
        for i in 0..if n == 2 { 1 } else { n } {
            let (a, b) = (self.0[i], self.0[next(i, n)]);
            let edge = b - a;
            let (along, height, length) = (-a.dot(edge), edge.perp_dot(a), edge.length_squared());
            outside |= height > 0.0;
            within |= height < 0.0;
            let (squared, direction) = if along <= 0.0 {
                (a.length_squared(), -a)
            } else if along >= length {
                (b.length_squared(), -b)
            } else {
                (height * height / length, edge.perp() * -height)
            };
            if squared < nearest || face == DVec2::ZERO && squared == nearest {
                (nearest, away, face) = (squared, direction, -edge.perp());
            }
        }
        if !outside && within {
            (-nearest.sqrt(), face.normalize_or(DVec2::NEG_Y))
        } else if nearest > 0.0 {
            (nearest.sqrt(), away.normalize_or(DVec2::NEG_Y))
        } else {
            let side = if face.dot(hint) < 0.0 { -face } else { face };
            (0.0, side.try_normalize().unwrap_or(hint.normalize_or(DVec2::NEG_Y)))
        }
    }

    /// Moves the origin by `motion`, of the given `length`, towards the core thickened by
    /// `radius`. Being within `slack` of the surface counts as beginning in contact.
    #[inline(always)]
    pub fn cast(self, radius: f64, slack: f64, motion: DVec2, length: f64) -> Option<TimeOfImpact> {
        let (mut left, mut right, mut ahead, mut near) = (false, false, false, false);
        let width = (radius + slack) * length;
        for &point in self.0 {
            let (side, along) = (motion.perp_dot(point), motion.dot(point));
            left |= side <= width;
            right |= side >= -width;
            ahead |= along >= -width;
            near |= along <= width;
        }
        if !(left & right & ahead) {
            return None;
        }
        if near {
            let (distance, normal) = self.separation(motion);
            if distance <= radius + slack {
                // Distance to a convex set is convex along a line: once it stops falling, it
                // never falls again. So a point that is not moving inward now is safe for good.
                let inward = normal.dot(motion) < -PARALLEL * length;
                let depth = (radius - distance).max(0.0);
                return Some(TimeOfImpact { time: 0.0, normal, depth, inward, turning: false });
            }
        }
        let (time, normal) = self.entry(radius, motion, length)?;
        (time <= 1.0).then_some(TimeOfImpact {
            time,
            normal,
            depth: 0.0,
            inward: true,
            turning: false,
        })
    }

    /// Where a ray from outside enters: through a face moved out by `radius`, or else through a
    /// disc at a corner. The discs reach under the faces' ends, so there is no crack between.
    #[inline(always)]
    fn entry(self, radius: f64, motion: DVec2, length: f64) -> Option<(f64, DVec2)> {
        if length == 0.0 {
            return None;
        }
        let n = self.0.len();
        for i in 0..n {
            let (a, edge) = (self.0[i], self.0[next(i, n)] - self.0[i]);
            let (closing, height) = (edge.perp().dot(motion), edge.perp_dot(a));
            if (closing > 0.0) & (height >= 0.0) {
                let size = edge.length_squared().sqrt();
                let time = (height - radius * size).max(0.0) / closing;
                let along = (motion * time - a).dot(edge);
                if (along >= 0.0) & (along <= edge.length_squared()) {
                    return Some((time, edge.perp() * (-1.0 / size)));
                }
            }
        }
        // The chord is found from the sideways distance. The usual quadratic cancels badly when
        // the disc is small and far away.
        let direction = motion * (1.0 / length);
        let mut first = (f64::INFINITY, 0.0, 0.0);
        for &corner in self.0 {
            let (side, along) = (direction.perp_dot(corner), direction.dot(corner));
            if (side.abs() < radius) & (along > 0.0) {
                let half_chord = ((radius - side) * (radius + side)).sqrt();
                if along - half_chord < first.0 {
                    first = (along - half_chord, side, half_chord);
                }
            }
        }
        let (distance, side, half_chord) = first;
        let normal = || (direction * half_chord + direction.perp() * side) * (-1.0 / radius);
        (distance <= length).then(|| (distance.max(0.0) / length, normal()))
    }
}

/// Writes `ours - theirs - position` to `ring` by merging the edges of both in order of angle
/// (de Berg et al., Computational Geometry, 13.3), and returns how many points that took.
fn difference(ours: &[Vec2], theirs: &[Vec2], position: DVec2, ring: &mut [DVec2]) -> usize {
    if let &[centre] = theirs {
        for (out, point) in ring.iter_mut().zip(ours) {
            *out = point.as_dvec2() - centre.as_dvec2() - position;
        }
        return ours.len();
    }
    let lowest = |points: &[Vec2], sign: f32| {
        let key = |i: usize| (points[i].y * sign, points[i].x * sign);
        (0..points.len()).fold(0, |best, i| if key(i) < key(best) { i } else { best })
    };
    let (mut i, mut j) = (lowest(ours, 1.0), lowest(theirs, -1.0));
    let (mut ours_left, mut theirs_left) =
        (if ours.len() == 1 { 0 } else { ours.len() }, theirs.len());
    let mut count = 0;
    while ours_left + theirs_left > 0 {
        let (a, b) = (ours[i].as_dvec2(), theirs[j].as_dvec2());
        ring[count] = a - b - position;
        count += 1;
        let (next_i, next_j) = (next(i, ours.len()), next(j, theirs.len()));
        let turn = (ours[next_i].as_dvec2() - a).perp_dot(b - theirs[next_j].as_dvec2());
        let take_ours = ours_left > 0 && (theirs_left == 0 || turn >= 0.0);
        if theirs_left > 0 && (!take_ours || turn == 0.0) {
            (j, theirs_left) = (next_j, theirs_left - 1);
        }
        if take_ours {
            (i, ours_left) = (next_i, ours_left - 1);
        }
    }
    count
}

/// Where `probe`, at `position`, touches `obstacle`, whose outward normal there is `normal`.
/// For two faces it is the middle of the part that they share.
#[inline]
pub(crate) fn contact_point(
    obstacle: &Shape,
    probe: &Shape,
    position: DVec2,
    normal: DVec2,
) -> DVec2 {
    if let &[centre] = probe.points() {
        return position + centre.as_dvec2() - normal * f64::from(probe.radius());
    }
    let tangent = normal.perp();
    // The height of a shape's foremost feature along `direction`, and its extent sideways.
    let feature = |shape: &Shape, offset: DVec2, direction: DVec2| {
        let points = || shape.points().iter().map(|point| point.as_dvec2() + offset);
        let top = points().map(|point| point.dot(direction)).fold(f64::MIN, f64::max);
        let flat = 1e-5 * f64::from(shape.bounds().size().max_element());
        let sides = points().filter(|p| p.dot(direction) >= top - flat).map(|p| p.dot(tangent));
        let (low, high) =
            sides.fold((f64::MAX, f64::MIN), |(low, high), s| (low.min(s), high.max(s)));
        (top + f64::from(shape.radius()), low, high)
    };
    let (ours, theirs) =
        (feature(obstacle, DVec2::ZERO, normal), feature(probe, position, -normal));
    normal * ours.0 + tangent * ((ours.1.max(theirs.1) + ours.2.min(theirs.2)) / 2.0)
}
