//! Judges a ball's path. It uses nothing from `physics`: no type, no index and no arithmetic.
//!
//! Every leg of the path is checked against every wall, those of boxes included. A leg that
//! crosses or even touches one is an escape.

type Point = [f64; 2];

fn widen(point: impl Into<[f32; 2]>) -> Point {
    point.into().map(f64::from)
}

fn side(a: Point, b: Point, p: Point) -> f64 {
    (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
}

fn distance(p: Point, q: Point) -> f64 {
    ((p[0] - q[0]) * (p[0] - q[0]) + (p[1] - q[1]) * (p[1] - q[1])).sqrt()
}

fn distance_to_line(p: Point, a: Point, b: Point) -> f64 {
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    let along = ((p[0] - a[0]) * x + (p[1] - a[1]) * y) / (x * x + y * y).max(f64::MIN_POSITIVE);
    let along = along.clamp(0.0, 1.0);
    distance(p, [a[0] + along * x, a[1] + along * y])
}

/// The distance between two segments; 0 if they cross.
fn clearance(p: Point, q: Point, a: Point, b: Point) -> f64 {
    if side(a, b, p) * side(a, b, q) < 0.0 && side(p, q, a) * side(p, q, b) < 0.0 {
        return 0.0;
    }
    let ends = [(p, a, b), (q, a, b), (a, p, q), (b, p, q)];
    ends.map(|(p, a, b)| distance_to_line(p, a, b)).into_iter().fold(f64::MAX, f64::min)
}

/// A closed ring of walls, and a circle that holds it.
struct Ring {
    corners: Vec<Point>,
    centre: Point,
    radius: f64,
}

/// Follows one ball.
pub struct Judge {
    rings: Vec<Ring>,
    radius: f64,
    at: Point,
    /// Legs on which the centre met a wall, or was not finite.
    pub escapes: u64,
    /// The length of the path.
    pub distance: f64,
    /// The furthest that the ball's rim has been through a wall.
    pub max_overlap: f64,
}

impl Judge {
    /// `polygons` are the boundary and the boxes, in any order.
    pub fn new<'a, P: Copy + Into<[f32; 2]> + 'a>(
        polygons: impl IntoIterator<Item = &'a [P]>,
        start: P,
        radius: f32,
    ) -> Self {
        let ring = |polygon: &[P]| {
            let corners: Vec<_> = polygon.iter().copied().map(widen).collect();
            let centre =
                [0, 1].map(|i| corners.iter().map(|p| p[i]).sum::<f64>() / corners.len() as f64);
            let radius = corners.iter().map(|&p| distance(p, centre)).fold(0.0, f64::max);
            Ring { corners, centre, radius }
        };
        let (rings, at) = (polygons.into_iter().map(ring).collect(), widen(start));
        Self { rings, radius: radius.into(), at, escapes: 0, distance: 0.0, max_overlap: 0.0 }
    }

    /// The ball's centre went straight to `point`. Call it at each bounce and after each step.
    pub fn visit(&mut self, point: impl Into<[f32; 2]>) {
        let (p, q) = (self.at, widen(point));
        let length = distance(p, q);
        let mut least = f64::MAX;
        for ring in &self.rings {
            // The whole ring lies well to one side of the leg's line.
            if side(p, q, ring.centre).abs() > (ring.radius + self.radius) * 1.01 * length {
                continue;
            }
            for (i, &a) in ring.corners.iter().enumerate() {
                least = least.min(clearance(p, q, a, ring.corners[(i + 1) % ring.corners.len()]));
            }
        }
        self.escapes += u64::from(least == 0.0 || !length.is_finite());
        self.max_overlap = self.max_overlap.max(self.radius - least);
        (self.at, self.distance) = (q, self.distance + length);
    }
}
