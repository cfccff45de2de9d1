//! Closed arenas for a ball, as plain polygons. The burn arena is that of `benches/rapier`, draw
//! for draw. Depends on nothing but `physics`, so that it can be included by path.

use physics::{Scene, Segment, Shape, Vec2, vec2};
use std::f32::consts::{PI, TAU};

/// The generator of the peer's benchmarks.
pub struct Lcg(pub u32);

impl Lcg {
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        low + (high - low) * ((self.0 >> 8) as f32 / 16_777_216.0)
    }

    pub fn point(&mut self, size: f32) -> Vec2 {
        vec2(self.range(0.0, size), self.range(0.0, size))
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.range(0.0, TAU))
    }
}

/// A boundary, solid boxes within it, and a free place to launch a ball from.
pub struct Arena {
    pub boundary: Vec<Vec2>,
    pub boxes: Vec<[Vec2; 4]>,
    pub start: Vec2,
    /// Of unit length.
    pub direction: Vec2,
}

/// The sides of a closed polygon.
pub fn edges(polygon: &[Vec2]) -> impl Iterator<Item = Segment> {
    (0..polygon.len()).map(|i| Segment::new(polygon[i], polygon[(i + 1) % polygon.len()]))
}

pub fn corners(centre: Vec2, rotation: Vec2, half: Vec2) -> [Vec2; 4] {
    let signs = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    signs.map(|sign| centre + rotation.rotate(sign * half))
}

impl Arena {
    /// 800 by 600, with a 10° wedge and 100 boxes. The start has room for a radius of 15. Odd
    /// seeds fire straight into the wedge, and even ones in a random direction.
    pub fn burn(seed: u32) -> Self {
        let mut rng = Lcg(seed.wrapping_mul(0x9E37_79B9));
        let boundary = [
            (0.0, 0.0),
            (800.0, 0.0),
            (600.0, 35.27),
            (800.0, 120.0),
            (800.0, 600.0),
            (0.0, 600.0),
        ];
        let boundary = boundary.map(Vec2::from).to_vec();
        let mut next_box = |i: u32| {
            let cell = vec2(45.0 + 78.0 * (i % 10) as f32, 155.0 + 45.0 * (i / 10) as f32);
            let (centre, angle) = (cell + rng.point(8.0), rng.range(0.0, PI));
            corners(centre, Vec2::from_angle(angle), rng.point(9.0) + 3.0)
        };
        let boxes = (0..100).map(&mut next_box).collect();
        let start = vec2(rng.range(300.0, 500.0), rng.range(15.0, 35.0));
        let direction =
            if seed % 2 == 1 { (boundary[1] - start).normalize() } else { rng.direction() };
        Self { boundary, boxes, start, direction }
    }

    /// The walls as segments and the boxes as polygons.
    pub fn scene(&self) -> physics::Result<Scene> {
        let mut scene = Scene::new();
        for wall in edges(&self.boundary) {
            scene.insert(Shape::segment(wall.a, wall.b)?)?;
        }
        for corners in &self.boxes {
            scene.insert(Shape::polygon(corners)?)?;
        }
        Ok(scene)
    }
}
