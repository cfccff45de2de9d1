//! Distance and time of impact between convex shapes, in `f64`.
//!
//! A shape is a convex *core* thickened by a radius. The Minkowski difference `A - B` of two cores
//! is the set of all `a - b`. It is convex too, and holds the origin just when the cores overlap.
//! Its distance from the origin is the distance between them, and moving `B` is the same as moving
//! the origin. So two shapes touch when the origin is within the sum of their radii of one polygon,
//! and a sweep is a ray cast from the origin at that polygon with rounded corners:
//!
//! ```text
//!                 .-----------.
//!   origin       /  +-------+  \     inside: the difference of the cores
//!     o - - - ->x   |       |   |    outside: the same, thickened by both radii
//!                \  +-------+  /     x: the time of impact
//!                 '-----------'
//! ```
//!
//! Start at [`Minkowski::cast`]. In the comments, `a × b` is the 2D cross product, `perp_dot`.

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
        let ours = obstacle.points();
        let theirs = probe.points();
        // A ball and a segment are the commonest case. It gets its own copy of `query`, in which the
        // compiler unrolls the loops.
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
        // Of the nearest edge so far: the squared distance, the way from its nearest point to the
        // origin, and its outward normal. Neither vector is of unit length.
        let mut nearest = f64::INFINITY;
        let mut away = DVec2::ZERO;
        let mut face = DVec2::ZERO;
        // The origin is inside if it is behind some edge and in front of none. A point or a segment
        // has no inside.
        let mut outside = n < 3;
        let mut behind_an_edge = false;

        let edges = if n == 2 { 1 } else { n };
        for i in 0..edges {
            let a = self.0[i];
            let b = self.0[next(i, n)];
            let edge = b - a;
            // The origin's place along the edge and its height above it, each times the edge's length.
            let along = -a.dot(edge);
            let height = edge.perp_dot(a);
            let length_squared = edge.length_squared();
            outside |= height > 0.0;
            behind_an_edge |= height < 0.0;

            // The nearest point is one of the ends, or lies between them.
            let (squared, direction) = if along <= 0.0 {
                (a.length_squared(), -a)
            } else if along >= length_squared {
                (b.length_squared(), -b)
            } else {
                (height * height / length_squared, edge.perp() * -height)
            };
            // An edge of no length has no normal, so it loses a tie.
            if squared < nearest || face == DVec2::ZERO && squared == nearest {
                nearest = squared;
                away = direction;
                face = -edge.perp();
            }
        }

        if !outside && behind_an_edge {
            (-nearest.sqrt(), face.normalize_or(DVec2::NEG_Y))
        } else if nearest > 0.0 {
            (nearest.sqrt(), away.normalize_or(DVec2::NEG_Y))
        } else {
            // The origin is exactly on the core.
            let side = if face.dot(hint) < 0.0 { -face } else { face };
            (0.0, side.try_normalize().unwrap_or(hint.normalize_or(DVec2::NEG_Y)))
        }
    }

    /// Moves the origin by `motion`, of the given `length`, towards the core thickened by
    /// `radius`. Being within `slack` of the surface counts as beginning in contact.
    #[inline(always)]
    pub fn cast(self, radius: f64, slack: f64, motion: DVec2, length: f64) -> Option<TimeOfImpact> {
        // First a cheap test for a miss, by separating axes: across the motion, and along it. Each
        // flag says that some corner, thickened, reaches that side of the origin. All three of
        // `side`, `along` and `width` are distances times `length`, which saves a division.
        let width = (radius + slack) * length;
        let [mut left, mut right, mut ahead, mut behind] = [false; 4];
        for &corner in self.0 {
            let side = motion.perp_dot(corner);
            let along = motion.dot(corner);
            left |= side <= width;
            right |= side >= -width;
            ahead |= along >= -width;
            behind |= along <= width;
        }
        if !(left & right & ahead) {
            return None;
        }

        // If the shape lies on every side of the origin, the two may be in contact already.
        if behind {
            let (distance, normal) = self.separation(motion);
            if distance <= radius + slack {
                // Distance to a convex set is convex along a line: once it stops falling, it
                // never falls again. So a point that is not moving inward now is safe for good.
                let inward = normal.dot(motion) < -PARALLEL * length;
                let depth = (radius - distance).max(0.0);
                return Some(TimeOfImpact { time: 0.0, normal, depth, inward, turning: false });
            }
        }

        // The origin begins outside, so the answer is where its ray enters.
        let (time, normal) = self.entry(radius, motion, length)?;
        if time <= 1.0 {
            Some(TimeOfImpact { time, normal, depth: 0.0, inward: true, turning: false })
        } else {
            None
        }
    }

    /// The time and the normal with which a ray from outside enters: through a face that is moved
    /// out by `radius`, or else through a disc at a corner. The discs reach under the ends of the
    /// faces, so there is no crack between them.
    #[inline(always)]
    fn entry(self, radius: f64, motion: DVec2, length: f64) -> Option<(f64, DVec2)> {
        if length == 0.0 {
            return None;
        }

        // The origin starts at a height h above a face, and comes closer by c over its whole
        // motion. It reaches the height `radius` at the time (h - radius) / c. Below, `height` and
        // `closing` are h and c times the edge's length, which saves a root for most edges.
        let n = self.0.len();
        for i in 0..n {
            let a = self.0[i];
            let edge = self.0[next(i, n)] - a;
            let closing = edge.perp().dot(motion);
            let height = edge.perp_dot(a);
            if (closing > 0.0) & (height >= 0.0) {
                let edge_length = edge.length_squared().sqrt();
                let time = (height - radius * edge_length).max(0.0) / closing;
                // A ray enters a convex shape only once, so a hit between the ends is the answer.
                let along = (motion * time - a).dot(edge);
                if (along >= 0.0) & (along <= edge.length_squared()) {
                    return Some((time, edge.perp() * (-1.0 / edge_length)));
                }
            }
        }

        // A corner lies `along` the ray and to one `side` of it. By Pythagoras, the ray's chord
        // through the disc has the half length √(radius² - side²), and begins that much before
        // `along`. The usual quadratic says the same, but cancels badly for a small, distant disc.
        let direction = motion * (1.0 / length);
        let mut distance = f64::INFINITY;
        let mut first_side = 0.0;
        let mut first_half_chord = 0.0;
        for &corner in self.0 {
            let side = direction.perp_dot(corner);
            let along = direction.dot(corner);
            if (side.abs() < radius) & (along > 0.0) {
                let half_chord = ((radius - side) * (radius + side)).sqrt();
                if along - half_chord < distance {
                    distance = along - half_chord;
                    first_side = side;
                    first_half_chord = half_chord;
                }
            }
        }
        if distance <= length {
            let to_corner = direction * first_half_chord + direction.perp() * first_side;
            Some((distance.max(0.0) / length, to_corner * (-1.0 / radius)))
        } else {
            None
        }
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

    // Both walks start at the lowest corner. `theirs` is negated, so there that is the highest.
    let lowest = |points: &[Vec2], sign: f32| {
        let key = |i: usize| (points[i].y * sign, points[i].x * sign);
        (0..points.len()).fold(0, |best, i| if key(i) < key(best) { i } else { best })
    };
    let mut i = lowest(ours, 1.0);
    let mut j = lowest(theirs, -1.0);
    // How many edges each has left. A single point has none.
    let mut ours_left = if ours.len() == 1 { 0 } else { ours.len() };
    let mut theirs_left = theirs.len();
    let mut count = 0;
    while ours_left + theirs_left > 0 {
        let a = ours[i].as_dvec2();
        let b = theirs[j].as_dvec2();
        ring[count] = a - b - position;
        count += 1;

        // Follow the edge that turns least, or both if they are parallel.
        let next_i = next(i, ours.len());
        let next_j = next(j, theirs.len());
        let turn = (ours[next_i].as_dvec2() - a).perp_dot(b - theirs[next_j].as_dvec2());
        let take_ours = ours_left > 0 && (theirs_left == 0 || turn >= 0.0);
        if theirs_left > 0 && (!take_ours || turn == 0.0) {
            j = next_j;
            theirs_left -= 1;
        }
        if take_ours {
            i = next_i;
            ours_left -= 1;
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
    // The height of a shape's foremost corner or face along `direction`, and its two ends sideways.
    let feature = |shape: &Shape, offset: DVec2, direction: DVec2| {
        let points = || shape.points().iter().map(|point| point.as_dvec2() + offset);
        let top = points().map(|point| point.dot(direction)).fold(f64::MIN, f64::max);
        // Corners that are level but for the rounding of `f32` form a face.
        let tolerance = 1e-5 * f64::from(shape.bounds().size().max_element());
        let mut low = f64::MAX;
        let mut high = f64::MIN;
        for point in points() {
            if point.dot(direction) >= top - tolerance {
                low = low.min(point.dot(tangent));
                high = high.max(point.dot(tangent));
            }
        }
        (top + f64::from(shape.radius()), low, high)
    };
    let (height, our_low, our_high) = feature(obstacle, DVec2::ZERO, normal);
    let (_, their_low, their_high) = feature(probe, position, -normal);
    normal * height + tangent * ((our_low.max(their_low) + our_high.min(their_high)) / 2.0)
}
