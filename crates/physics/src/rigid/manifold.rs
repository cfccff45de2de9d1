//! The one or two points at which two shapes touch, or are about to.

use crate::Shape;
use crate::geometry::next;
use glam::Vec2;

/// A placed shape, with what it takes to turn its own normals.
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
    /// A corner of each shape, by which the point is recognised in the next step.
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

    #[inline(always)]
    pub fn separation(&self) -> f32 {
        match self.count {
            0 => f32::MAX,
            1 => self.points[0].separation,
            _ => self.points[0].separation.min(self.points[1].separation),
        }
    }

    #[inline(always)]
    fn flipped(mut self) -> Self {
        self.normal = -self.normal;
        self.points
            .iter_mut()
            .for_each(|point| point.corners = [point.corners[1], point.corners[0]]);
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
            // With an index here, the manifold could not stay in registers.
            if self.count == 0 {
                self.points[0] = point;
            } else {
                self.points[1] = point;
            }
            self.count += 1;
        }
    }

    /// Between a corner of each core.
    #[inline(always)]
    fn between(a: Vec2, b: Vec2, radii: [f32; 2], corners: [usize; 2], margin: f32) -> Self {
        let distance = (b - a).length_squared().sqrt();
        let normal = if distance > 1e-15 { (b - a) / distance } else { Vec2::Y };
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
    #[inline(always)]
    fn best_face(&self, corners: &[Vec2], points: &[Vec2]) -> (f32, usize) {
        let mut best = (f32::MIN, 0);
        for (edge, &corner) in corners.iter().enumerate() {
            let normal = self.normal(edge);
            let heights = points.iter().map(|&point| normal.dot(point - corner));
            let least =
                heights.fold(f32::MAX, |least, height| if height < least { height } else { least });
            best = std::hint::select_unpredictable(least > best.0, (least, edge), best);
        }
        best
    }
}

#[inline(always)]
fn with_circle(hull: Hull, centre: Vec2, radius: f32, margin: f32) -> Manifold {
    let (points, radii) = (hull.shape.points(), [hull.shape.radius(), radius]);
    if let &[other] = points {
        return Manifold::between(other, centre, radii, [0, 0], margin);
    }
    let (distance, edge) = hull.best_face(points, &[centre]);
    let (a, b) = (points[edge], points[next(edge, points.len())]);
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
    let (ours, theirs) = (a.best_face(cores[0], cores[1]), b.best_face(cores[1], cores[0]));
    if ours.0.max(theirs.0) > margin + a.shape.radius() + b.shape.radius() {
        Manifold::default()
    } else if theirs.0 > ours.0 + margin / 64.0 {
        // The first shape wins a near tie, so that rounding cannot swap them at each step.
        clip([b, a], [cores[1], cores[0]], theirs, margin).flipped()
    } else {
        clip([a, b], cores, ours, margin)
    }
}

/// Cuts the edge of `other` that most faces the given edge of `hull` down to that edge's width.
#[inline(always)]
fn clip(
    [hull, other]: [Hull; 2],
    [ours, theirs]: [&[Vec2]; 2],
    (distance, edge): (f32, usize),
    margin: f32,
) -> Manifold {
    let radii = [hull.shape.radius(), other.shape.radius()];
    let normal = hull.normal(edge);
    let local = Vec2::new(other.rotation.x, -other.rotation.y).rotate(normal);
    let mut facing = (other.normals[0].dot(local), 0);
    for edge in 1..theirs.len() {
        let alignment = other.normals[edge].dot(local);
        facing = std::hint::select_unpredictable(alignment < facing.0, (alignment, edge), facing);
    }
    let facing = facing.1;
    // The edges run opposite ways; both pairs of ends are listed along the tangent.
    let (face, incident) = ([edge, next(edge, ours.len())], [next(facing, theirs.len()), facing]);
    let (origin, tangent) = (ours[edge], normal.perp());
    let width = tangent.dot(ours[face[1]] - origin);
    let ends = [theirs[incident[0]], theirs[incident[1]]];
    let along = [tangent.dot(ends[0] - origin), tangent.dot(ends[1] - origin)];
    let shared = along[1].min(width - along[0]);

    if radii != [0.0; 2] && (distance > 0.0 || shared < 0.0) {
        // Round ends may meet corner to corner, along a line that is no edge's normal.
        let (mut i, mut j, mut least) = (0, 0, f32::INFINITY);
        for corner in 0..2 {
            for (end, &point) in ends.iter().enumerate() {
                let squared = (point - ours[face[corner]]).length_squared();
                if squared < least {
                    (i, j, least) = (corner, end, squared);
                }
            }
        }
        let line = ends[j] - ours[face[i]];
        let nearest = line.dot(ours[face[1 - i]] - ours[face[i]]) <= 0.0
            && line.dot(ends[1 - j] - ends[j]) >= 0.0;
        // Within 2.5° of the face's normal (cosine 0.999), two points are steadier than one.
        if nearest && (shared < 0.0 || line.dot(normal) < 0.999 * line.length()) {
            return Manifold::between(
                ours[face[i]],
                ends[j],
                radii,
                [face[i], incident[j]],
                margin,
            );
        }
    }
    let mut manifold = Manifold { normal, ..Manifold::default() };
    // A sliver of overlap is the side of the next floor tile, which must not stop a sliding box.
    let slop = margin / 4.0;
    if radii == [0.0; 2] && shared < slop.min(width / 4.0) && distance > -shared.max(0.0) {
        return manifold;
    }
    let span = along[1] - along[0];
    for (i, limit) in [along[0].max(0.0), along[1].min(width)].into_iter().enumerate() {
        let cut =
            if span > slop / 64.0 { ((limit - along[i]) / span).clamp(-1.0, 1.0) } else { 0.0 };
        let point = ends[i] + (ends[1] - ends[0]) * cut;
        manifold.add(point, normal.dot(point - origin), radii, [face[i], incident[i]], margin);
    }
    manifold
}
