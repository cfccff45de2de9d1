//! The stock shapes. Nearly all are a grid of vertices, bent by a function: see [`Shape::grid`].

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Model, Vertex, polygon};
use crate::base::color::Color;

/// Steps in a full turn about the y axis.
const SEGMENTS: u32 = 48;
/// Steps from pole to pole of a sphere, and around the tube of a torus.
const RINGS: u32 = 24;
/// Steps in the half of a rounded edge that belongs to one face.
const BEVEL: u32 = 3;
/// Sizes are cut to this, so that their squares stay finite.
const LARGEST: f32 = 1e18;

/// Right and down, as seen from outside, on each face of a box.
const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::NEG_Y),
    (Vec3::NEG_X, Vec3::NEG_Y),
    (Vec3::Z, Vec3::NEG_Y),
    (Vec3::NEG_Z, Vec3::NEG_Y),
    (Vec3::X, Vec3::Z),
    (Vec3::X, Vec3::NEG_Z),
];

impl Model {
    /// A box. Each face shows the whole texture.
    pub fn cuboid(size: Vec3) -> Self {
        let mut shape = Shape::default();
        for (right, down) in FACES {
            shape.rectangle(right, down, size.map(length));
        }
        shape.finish()
    }

    /// A box whose edges are rounded to `radius`, which is at most half of its least side.
    pub fn rounded_cuboid(size: Vec3, radius: f32) -> Self {
        let half = size.map(length) / 2.0;
        let radius = length(radius).min(half.min_element());
        if radius == 0.0 {
            return Self::cuboid(size);
        }
        // The shape is all the points at `radius` from a smaller, inner box. Each face takes half of
        // each rounded edge, over which its normal leans outwards by up to 45 degrees. For a line of
        // the face's grid, this gives the inner box's side, -1 or 1, and the tangent of that lean.
        let line = |step: u32| {
            let side = if step <= BEVEL { -1.0 } else { 1.0 };
            let lean = if step <= BEVEL { BEVEL - step } else { step - BEVEL - 1 };
            (side, side * libm::tanf(FRAC_PI_4 * lean as f32 / BEVEL as f32))
        };
        let mut shape = Shape::default();
        for (right, down) in FACES {
            let out = down.cross(right);
            shape.grid(2 * BEVEL + 1, 2 * BEVEL + 1, &|column, row| {
                let (x, lean_x) = line(column);
                let (y, lean_y) = line(row);
                let lean = out + right * lean_x + down * lean_y;
                let inner = (out + right * x + down * y) * (half - radius);
                // The texture is laid on the sharp box, where the normal's line meets it.
                let on_box = (inner + lean * radius) / half;
                let uv = vec2(on_box.dot(right), on_box.dot(down)) / 2.0 + 0.5;
                vertex(inner + lean.normalize() * radius, lean.normalize(), uv)
            });
        }
        shape.finish()
    }

    /// A ball. The texture wraps it as a map does a globe, with its middle towards +z.
    pub fn sphere(radius: f32) -> Self {
        let mut shape = Shape::default();
        shape.lathe(RINGS, &|v| (circle(v / 2.0) * length(radius), circle(v / 2.0)));
        shape.finish()
    }

    /// A closed cylinder along the y axis.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        let radius = length(radius);
        let top = length(height) / 2.0;
        let mut shape = Shape::default();
        // The two caps, on which the texture lies flat.
        shape.lathe(1, &|v| (vec2(v * radius, top), Vec2::Y));
        shape.lathe(1, &|v| (vec2((1.0 - v) * radius, -top), Vec2::NEG_Y));
        for cap in &mut shape.vertices {
            let across = vec2(cap.position.x, cap.position.z * cap.normal.y);
            cap.uv = across / (2.0 * radius).max(f32::MIN_POSITIVE) + 0.5;
        }
        // The wall.
        shape.lathe(1, &|v| (vec2(radius, top - 2.0 * top * v), Vec2::X));
        shape.finish()
    }

    /// A ring about the y axis. `radius` reaches the middle of the tube, which is `thickness` across.
    pub fn torus(radius: f32, thickness: f32) -> Self {
        let middle = vec2(length(radius), 0.0);
        let tube = length(thickness) / 2.0;
        let mut shape = Shape::default();
        shape.lathe(RINGS, &|v| (middle + circle(v) * tube, circle(v)));
        shape.finish()
    }

    /// A rectangle that faces +y, with `size` along x and z.
    pub fn plane(size: Vec2) -> Self {
        let mut shape = Shape::default();
        shape.rectangle(Vec3::X, Vec3::Z, vec3(size.x, 0.0, size.y).map(length));
        shape.finish()
    }

    /// An outline in x and y, given thickness along z, half to each side.
    ///
    /// The outline may be concave and wound either way. It keeps its place in x and y.
    /// One with no area, or with a point that is not finite, gives an empty model.
    pub fn extrude(outline: &[Vec2], depth: f32) -> Self {
        let half = Vec3::Z * length(depth) / 2.0;
        let mut corners: Vec<Vec3> = outline.iter().map(|point| point.extend(0.0)).collect();
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        let area = polygon::area_normal(&corners).z;
        let mut shape = Shape::default();
        let is_finite = outline.iter().all(|point| point.abs().cmple(Vec2::splat(LARGEST)).all());
        if area == 0.0 || !is_finite {
            return shape.finish();
        }
        if area < 0.0 {
            corners.reverse();
        }
        shape.caps(&corners, half);
        // The wall shares its vertices, so that curves come out smooth and corners sharp.
        corners.push(corners[0]);
        // The distance along the outline to each corner, which spreads the texture evenly.
        let mut along = vec![0.0];
        for (step, edge) in corners.windows(2).enumerate() {
            along.push(along[step] + edge[0].as_dvec3().distance(edge[1].as_dvec3()));
        }
        let edges = corners.len() - 1;
        shape.grid(edges as u32, 1, &|column, row| {
            let uv = vec2((along[column as usize] / along[edges]) as f32, row as f32);
            vertex(corners[column as usize] + half * (1.0 - 2.0 * uv.y), Vec3::ZERO, uv)
        });
        super::normals::complete(&mut shape.vertices, &mut shape.indices);
        shape.finish()
    }
}

#[derive(Default)]
struct Shape {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Shape {
    /// Adds a grid of cells, with two triangles in each. Its columns run right and its rows down, as
    /// seen from its front, and `at` gives the vertex for each column and row.
    fn grid(&mut self, columns: u32, rows: u32, at: &dyn Fn(u32, u32) -> Vertex) {
        let first = self.vertices.len() as u32;
        let stride = columns + 1;
        for row in 0..=rows {
            for column in 0..=columns {
                self.vertices.push(at(column, row));
            }
        }
        for cell in 0..rows * columns {
            let top = first + cell / columns * stride + cell % columns;
            for triangle in
                [[top, top + stride, top + 1], [top + 1, top + stride, top + stride + 1]]
            {
                let [a, b, c] = triangle.map(|index| self.vertices[index as usize].position);
                // At a pole, half of each cell has no area.
                if a != b && b != c && c != a {
                    self.indices.extend(triangle);
                }
            }
        }
    }

    /// Adds one face of a box.
    fn rectangle(&mut self, right: Vec3, down: Vec3, size: Vec3) {
        let out = down.cross(right);
        self.grid(1, 1, &|column, row| {
            let uv = vec2(column as f32, row as f32);
            vertex((out / 2.0 + right * (uv.x - 0.5) + down * (uv.y - 0.5)) * size, out, uv)
        });
    }

    /// Adds a surface of revolution about the y axis. For v from 0 to 1, `profile` gives a point and
    /// a normal, in which x is outwards and y is up.
    fn lathe(&mut self, rows: u32, profile: &dyn Fn(f32) -> (Vec2, Vec2)) {
        self.grid(SEGMENTS, rows, &|column, row| {
            let uv = vec2(column as f32 / SEGMENTS as f32, row as f32 / rows as f32);
            let (point, normal) = profile(uv.y);
            let around = -circle(uv.x);
            let turn = |flat: Vec2| vec3(flat.x * around.x, flat.y, flat.x * around.y);
            vertex(turn(point), turn(normal), uv)
        });
    }

    /// Adds the front and the back of a counter-clockwise outline.
    fn caps(&mut self, corners: &[Vec3], half: Vec3) {
        let least = corners.iter().fold(Vec3::MAX, |least, &at| least.min(at));
        let size = corners.iter().fold(Vec3::MIN, |most, &at| most.max(at)) - least;
        let mut triangles = polygon::triangulate(corners);
        for side in [1.0, -1.0] {
            let first = self.vertices.len() as u32;
            self.vertices.extend(corners.iter().map(|&at| {
                let unit = (at - least).truncate() / size.truncate() - 0.5;
                vertex(at + half * side, Vec3::Z * side, unit * vec2(side, -1.0) + 0.5)
            }));
            self.indices.extend(triangles.iter().map(|index| first + index));
            triangles.reverse();
        }
    }

    fn finish(self) -> Model {
        Model::untextured(self.vertices, self.indices)
    }
}

fn vertex(position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
    Vertex { position, normal, uv, color: Color::WHITE }
}

/// A size from a game, made safe to use. NaN fails the comparison, and so gives zero.
fn length(size: f32) -> f32 {
    if size > 0.0 { size.min(LARGEST) } else { 0.0 }
}

/// Sine and cosine of `turns`, exact at the quarters so that seams and poles close.
fn circle(turns: f32) -> Vec2 {
    Vec2::from(libm::sincosf(turns * TAU)).map(|part| if part.abs() < 1e-6 { 0.0 } else { part })
}
