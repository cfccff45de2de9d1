//! The contact manifold: the one or two points at which two shapes touch, or are about to.
//!
//! A circle touches anything at one point. For two polygons, the separating axis test finds the
//! *reference face*, which parts them best and gives the normal. The other polygon's edge that most
//! faces it, the *incident edge*, is clipped to its width, and the two ends are the points. A box
//! needs both to lie flat. A segment or capsule is a polygon with two corners.
//!
//! All of this works on the cores, and takes the radii off at the end. `margin` is the world's
//! speculative distance, which is four slops.

use crate::Shape;
use crate::geometry::{inverse, next};
use glam::Vec2;
use std::hint::select_unpredictable;

/// The second shape's face is the reference only if it is better by this many margins, a sixteenth
/// of the slop. Two boxes that lie flat are tied, and rounding must not swap their roles at each
/// step: their points would change their corners, and so lose their warm start.
const REFERENCE_FACE_BIAS: f32 = 1.0 / 64.0;
/// The cosine of 2.5°. Round ends that meet this close to a face's normal are taken to meet the
/// face, since its two points are steadier than one.
const NEARLY_FLAT: f32 = 0.999;
/// An incident edge that spans fewer slops than this along the face stands at a right angle to it,
/// and is not clipped. That would divide by almost nothing.
const MIN_SPAN: f32 = 1.0 / 64.0;
/// Points closer than this have no direction between them. Its square is still a normal `f32`.
const MIN_DISTANCE: f32 = 1e-15;

/// A placed shape, with its normals as they were before it was turned by `rotation`.
#[derive(Clone, Copy)]
pub(super) struct Hull<'a> {
    pub shape: &'a Shape,
    pub normals: &'a [Vec2; Shape::MAX_POINTS],
    pub rotation: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Point {
    /// Midway between the surfaces.
    pub position: Vec2,
    /// Negative when they overlap.
    pub separation: f32,
    /// A corner of each shape, by which the point is recognised in the next step: its feature id.
    pub corners: [u8; 2],
    /// Along the normal and the tangent, in the latest substep.
    pub impulse: [f32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Manifold {
    /// From the first shape to the second.
    pub normal: Vec2,
    pub count: u8,
    pub points: [Point; 2],
}

impl Manifold {
    /// Points up to `margin` apart are kept, so that the solver can stop them from closing.
    #[inline(always)]
    pub fn new(a: Hull, b: Hull, margin: f32) -> Self {
        match (a.shape.points(), b.shape.points()) {
            (_, &[centre]) => with_circle(a, centre, b.shape.radius(), margin),
            (&[centre], _) => with_circle(b, centre, a.shape.radius(), margin).flipped(),
            // Two boxes are the commonest case, and get a copy with the loops unrolled.
            (ours @ &[_, _, _, _], theirs @ &[_, _, _, _]) => {
                with_polygon([a, b], [&ours[..4], &theirs[..4]], margin)
            }
            (ours, theirs) => with_polygon([a, b], [ours, theirs], margin),
        }
    }

    #[inline]
    pub fn points(&self) -> &[Point] {
        &self.points[..usize::from(self.count)]
    }

    /// That of the nearest or deepest point.
    #[inline(always)]
    pub fn separation(&self) -> f32 {
        match self.count {
            0 => f32::MAX,
            1 => self.points[0].separation,
            _ => self.points[0].separation.min(self.points[1].separation),
        }
    }

    /// The same contact, with the two shapes the other way round.
    #[inline(always)]
    fn flipped(mut self) -> Self {
        self.normal = -self.normal;
        for point in &mut self.points {
            point.corners = [point.corners[1], point.corners[0]];
        }
        self
    }

    /// Adds a point of the second core that lies `distance` out from the first.
    #[inline(always)]
    fn add(
        &mut self,
        on_core: Vec2,
        distance: f32,
        radii: [f32; 2],
        corners: [usize; 2],
        margin: f32,
    ) {
        let separation = distance - radii[0] - radii[1];
        if separation <= margin {
            let position = on_core - self.normal * (radii[1] + separation / 2.0);
            let corners = [corners[0] as u8, corners[1] as u8];
            let point = Point { position, separation, corners, impulse: [0.0; 2] };
            debug_assert!(self.count < 2, "two convex shapes need at most two points");
            // Indexing by `count` would keep the compiler from holding the manifold in registers.
            if self.count == 0 {
                self.points[0] = point;
            } else {
                self.points[1] = point;
            }
            self.count += 1;
        }
    }

    /// The one point between a corner of each core.
    #[inline(always)]
    fn between(a: Vec2, b: Vec2, radii: [f32; 2], corners: [usize; 2], margin: f32) -> Self {
        let distance = (b - a).length_squared().sqrt();
        let normal = if distance > MIN_DISTANCE { (b - a) / distance } else { Vec2::Y };
        let mut manifold = Self { normal, ..Self::default() };
        manifold.add(b, distance, radii, corners, margin);
        manifold
    }
}

impl Hull<'_> {
    #[inline]
    fn normal(&self, edge: usize) -> Vec2 {
        self.rotation.rotate(self.normals[edge])
    }

    /// The greatest distance by which one edge has all of `points` outside it, and that edge.
    /// If it is positive, that edge's normal is a separating axis.
    #[inline(always)]
    fn best_face(&self, corners: &[Vec2], points: &[Vec2]) -> (f32, usize) {
        let mut best = (f32::MIN, 0);
        for (edge, &corner) in corners.iter().enumerate() {
            let normal = self.normal(edge);
            let heights = points.iter().map(|&point| normal.dot(point - corner));
            let least =
                heights.fold(f32::MAX, |least, height| if height < least { height } else { least });
            best = select_unpredictable(least > best.0, (least, edge), best);
        }
        best
    }
}

/// A circle against any shape. The nearest feature is a face, or else one of that face's corners.
#[inline(always)]
fn with_circle(hull: Hull, centre: Vec2, radius: f32, margin: f32) -> Manifold {
    let points = hull.shape.points();
    let radii = [hull.shape.radius(), radius];
    if let &[other] = points {
        return Manifold::between(other, centre, radii, [0, 0], margin);
    }
    let (distance, edge) = hull.best_face(points, &[centre]);
    let a = points[edge];
    let b = points[next(edge, points.len())];
    // A centre inside the core is always pushed out through the face. A segment has no inside.
    if distance > 0.0 || points.len() == 2 {
        if (centre - a).dot(b - a) < 0.0 {
            return Manifold::between(a, centre, radii, [0, 0], margin);
        } else if (centre - b).dot(b - a) > 0.0 {
            return Manifold::between(b, centre, radii, [0, 0], margin);
        }
    }
    let mut manifold = Manifold { normal: hull.normal(edge), ..Manifold::default() };
    manifold.add(centre, distance, radii, [0, 0], margin);
    manifold
}

/// The separating axis test: the face that parts the `cores` best gives the normal.
#[inline(always)]
fn with_polygon([a, b]: [Hull; 2], cores: [&[Vec2]; 2], margin: f32) -> Manifold {
    let (our_distance, our_edge) = a.best_face(cores[0], cores[1]);
    let (their_distance, their_edge) = b.best_face(cores[1], cores[0]);
    if our_distance.max(their_distance) > margin + a.shape.radius() + b.shape.radius() {
        Manifold::default()
    } else if their_distance > our_distance + margin * REFERENCE_FACE_BIAS {
        clip([b, a], [cores[1], cores[0]], (their_distance, their_edge), margin).flipped()
    } else {
        clip([a, b], cores, (our_distance, our_edge), margin)
    }
}

/// Clips the incident edge of `other` to the width of the reference face, which is the given edge of
/// `hull`. The cores are `distance` apart along its normal.
#[inline(always)]
fn clip(
    [hull, other]: [Hull; 2],
    [ours, theirs]: [&[Vec2]; 2],
    (distance, edge): (f32, usize),
    margin: f32,
) -> Manifold {
    let radii = [hull.shape.radius(), other.shape.radius()];
    let normal = hull.normal(edge);

    // The incident edge is the one whose normal is most opposed to the reference face's.
    let local = inverse(other.rotation).rotate(normal);
    let mut most_opposed = (other.normals[0].dot(local), 0);
    for edge in 1..theirs.len() {
        let alignment = other.normals[edge].dot(local);
        most_opposed =
            select_unpredictable(alignment < most_opposed.0, (alignment, edge), most_opposed);
    }
    let (_, facing) = most_opposed;

    // Measure both along the face, which runs from 0 to `width`. The two edges run opposite ways,
    // so the incident one's corners are listed backwards.
    let face = [edge, next(edge, ours.len())];
    let incident = [next(facing, theirs.len()), facing];
    let origin = ours[edge];
    let tangent = normal.perp();
    let width = tangent.dot(ours[face[1]] - origin);
    let ends = [theirs[incident[0]], theirs[incident[1]]];
    let along = [tangent.dot(ends[0] - origin), tangent.dot(ends[1] - origin)];
    // How far the two overlap sideways. It is negative if one lies beyond the other's end.
    let shared = along[1].min(width - along[0]);

    // Round ends may meet corner to corner, along a line that is no edge's normal.
    if radii != [0.0; 2] && (distance > 0.0 || shared < 0.0) {
        let corners = [ours[face[0]], ours[face[1]]];
        let (i, j) = nearest_ends(corners, ends);
        let line = ends[j] - corners[i];
        // They are the nearest points of the two edges if each edge leads away from the other.
        let are_nearest =
            line.dot(corners[1 - i] - corners[i]) <= 0.0 && line.dot(ends[1 - j] - ends[j]) >= 0.0;
        if are_nearest && (shared < 0.0 || line.dot(normal) < NEARLY_FLAT * line.length()) {
            return Manifold::between(corners[i], ends[j], radii, [face[i], incident[j]], margin);
        }
    }

    // A box that slides on tiles is a little sunk in them, and so meets a sliver of the next tile's
    // side. That must not stop it, so faces that share less than the slop have no contact.
    let mut manifold = Manifold { normal, ..Manifold::default() };
    let slop = margin / 4.0;
    if radii == [0.0; 2] && shared < slop.min(width / 4.0) && distance > -shared.max(0.0) {
        return manifold;
    }

    // Slide each end of the incident edge along that edge, until it is over the face.
    let span = along[1] - along[0];
    for (i, limit) in [along[0].max(0.0), along[1].min(width)].into_iter().enumerate() {
        let cut =
            if span > slop * MIN_SPAN { ((limit - along[i]) / span).clamp(-1.0, 1.0) } else { 0.0 };
        let point = ends[i] + (ends[1] - ends[0]) * cut;
        manifold.add(point, normal.dot(point - origin), radii, [face[i], incident[i]], margin);
    }
    manifold
}

/// Which end of each of two edges is nearest to an end of the other.
#[inline(always)]
fn nearest_ends(ours: [Vec2; 2], theirs: [Vec2; 2]) -> (usize, usize) {
    let mut nearest = (0, 0);
    let mut least = f32::INFINITY;
    for (i, &our_end) in ours.iter().enumerate() {
        for (j, &their_end) in theirs.iter().enumerate() {
            let squared = (their_end - our_end).length_squared();
            if squared < least {
                nearest = (i, j);
                least = squared;
            }
        }
    }
    nearest
}
