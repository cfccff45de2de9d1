//! Triangles: single ones with smooth edges, and meshes of them with a texture.

use super::frame::options;
use super::quad::{Extra, Quad, feature, flag, pack};
use super::state::bounds;
use super::{Filter, Frame};
use crate::base::error::Error;
use crate::base::{color::Color, handle::Texture, map::FastMap, rect::Rect};
use glam::{Affine2, UVec2, Vec2, vec2};

/// Corners are rounded to this many places in a pixel, so that those which are meant to meet do.
const PLACES: f32 = 64.0;

/// A corner of a triangle of [`Frame::mesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vertex2d {
    /// Where it is.
    pub position: Vec2,
    /// Its place in the texture, from (0, 0) at the top left to (1, 1). Beyond that the texture repeats.
    pub uv: Vec2,
    /// What the texture is multiplied by.
    pub color: Color,
}

impl Vertex2d {
    /// A vertex.
    pub const fn new(position: Vec2, uv: Vec2, color: Color) -> Self {
        Self { position, uv, color }
    }
}

/// Gives an effect a `uv` that runs from 0 to 1 across a shape that is cut into triangles.
#[derive(Clone, Copy)]
pub(super) struct UvMap {
    from_pixels: Affine2,
    /// The shape's size in pixels.
    size: Vec2,
}

impl UvMap {
    fn extra(self, points: [Vec2; 3]) -> Extra {
        let uvs = points.map(|point| self.from_pixels.transform_point2(point));
        Extra::of_triangle(uvs, self.size.to_array().map(f32::to_bits))
    }
}

/// The smooth edges that this frame's triangles have, from one corner to the next.
pub(super) type Edges = FastMap<[u64; 2], Edge>;

pub(super) struct Edge {
    layer: (usize, i64),
    /// The index of its triangle in that layer.
    quad: usize,
    /// The flag that makes it hard.
    flag: u32,
}

impl<'a> Frame<'a> {
    /// Fills a triangle. Its edges are smooth, but for those that it shares with another triangle,
    /// which therefore show no seam.
    pub fn triangle(&mut self, points: [Vec2; 3]) -> TriangleDraw<'_, 'a> {
        TriangleDraw { frame: self, points, colors: [Color::WHITE; 3] }
    }

    /// Fills a triangle for every three `indices` into `vertices`. Edges are hard, so that no pixel
    /// is missed or drawn twice where triangles meet.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// use engine::Vertex2d;
    /// # fn draw(frame: &mut Frame, flag: Texture) {
    /// let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
    /// let leaning = |uv: Vec2| Vertex2d::new(uv * 80.0 + vec2(0.0, uv.x * 20.0), uv, Color::WHITE);
    /// frame.mesh(&corners.map(leaning), &[0, 1, 2, 0, 2, 3]).texture(flag);
    /// # }
    /// ```
    pub fn mesh<'f>(
        &'f mut self,
        vertices: &'f [Vertex2d],
        indices: &'f [u32],
    ) -> Mesh2dDraw<'f, 'a> {
        let filter = self.state.filter;
        Mesh2dDraw { frame: self, vertices, indices, texture: None, filter }
    }

    /// If there is an effect, the map for a shape that `shape` gives the bounds of, in the caller's units.
    pub(super) fn uv_map(&self, shape: impl FnOnce() -> Rect) -> Option<UvMap> {
        self.state.effect?;
        let shape = shape();
        let to_pixels = self.state.transform
            * Affine2::from_scale_angle_translation(shape.size(), 0.0, shape.min);
        let size = vec2(to_pixels.matrix2.x_axis.length(), to_pixels.matrix2.y_axis.length());
        Some(UvMap { from_pixels: to_pixels.inverse(), size })
    }

    fn sees_triangle(&self, [a, b, c]: [Vec2; 3]) -> bool {
        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        (a + b + c).is_finite() && self.sees((low + high) / 2.0, (high - low) / 2.0, Vec2::ZERO)
    }

    /// A triangle in pixels, without smoothing.
    pub(super) fn hard_triangle(&mut self, corners: [(Vec2, Color); 3], uv: Option<UvMap>) {
        let points = corners.map(|(point, _)| point);
        if self.sees_triangle(points) {
            let quad = Quad::triangle(corners, flag::TRIANGLE);
            self.push_with(quad, feature::FLATS, uv.map(|uv| uv.extra(points)));
        }
    }

    /// A triangle in pixels, whose edges the shader smooths.
    ///
    /// Two smooth edges that meet each cover half of the pixels between them, and the background
    /// shows through. So when a triangle comes with the edge of an earlier one, both become hard.
    pub(super) fn smooth_triangle(&mut self, corners: [(Vec2, Color); 3], uv: Option<UvMap>) {
        if self.state.has_hard_edges() {
            return self.hard_triangle(corners, uv);
        }
        if self.state.moves_vertices {
            // The effect has to be given the true corners, not those of a box around them.
            let points = corners.map(|(point, _)| point);
            return self.fill_with_fringe(&points, &[0, 1, 2], |index| corners[index].1, uv);
        }
        // Adding zero turns -0 into 0, so that equal corners have equal bits.
        let snap = |point: Vec2| (point * PLACES).round() / PLACES + 0.0;
        let mut corners = corners.map(|(point, color)| (snap(point), color));
        let area = (corners[1].0 - corners[0].0).perp_dot(corners[2].0 - corners[0].0);
        if area == 0.0 || !self.sees_triangle(corners.map(|(point, _)| point)) {
            return;
        }
        // The shader wants them clockwise, with the longest edge first.
        if area < 0.0 {
            corners.swap(1, 2);
        }
        let length = |from: usize| corners[from].0.distance_squared(corners[(from + 1) % 3].0);
        let longest = (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or(0);
        corners.rotate_left(longest);

        // Harden each edge that an earlier triangle has too, and note the others for later ones.
        let points = corners.map(|(point, _)| point);
        let keys: [u64; 3] = bytemuck::cast(points);
        let mut flags = flag::SMOOTH_TRIANGLE;
        let layer = &mut self.canvas.layer;
        layer.quads.hold();
        for side in 0..3 {
            let [from, to] = [keys[side], keys[(side + 1) % 3]];
            let flag = flag::HARD_EDGE << side;
            // A neighbour runs along the shared edge the other way.
            match self.canvas.edges.remove(&[to, from]) {
                Some(twin) if twin.layer == layer.key => {
                    layer.quads.held(twin.quad)[0].flags |= twin.flag;
                    flags |= flag;
                }
                _ => {
                    let edge = Edge { layer: layer.key, quad: layer.quads.len(), flag };
                    self.canvas.edges.insert([from, to], edge);
                }
            }
        }
        let extra = uv.map(|uv| uv.extra(points));
        self.push_with(Quad::triangle(corners, flags), feature::SMOOTH_TRIANGLES, extra);
    }
}

/// The options of [`Frame::triangle`].
pub struct TriangleDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    points: [Vec2; 3],
    colors: [Color; 3],
}

impl TriangleDraw<'_, '_> {
    options! {
        /// Sets the colour, which starts white.
        fn color(self, color: Color) { self.colors = [color; 3]; }
        /// Sets a colour at each point.
        fn colors(self, colors: [Color; 3]) { self.colors = colors; }
    }
}

impl Drop for TriangleDraw<'_, '_> {
    fn drop(&mut self) {
        let transform = self.frame.state.transform;
        let corner =
            |index: usize| (transform.transform_point2(self.points[index]), self.colors[index]);
        let uv = self.frame.uv_map(|| bounds(self.points));
        self.frame.smooth_triangle([0, 1, 2].map(corner), uv);
    }
}

/// The options of [`Frame::mesh`].
pub struct Mesh2dDraw<'f, 'a> {
    frame: &'f mut Frame<'a>,
    vertices: &'f [Vertex2d],
    indices: &'f [u32],
    texture: Option<Texture>,
    filter: Filter,
}

impl Mesh2dDraw<'_, '_> {
    options! {
        /// Covers it with a texture. Without one it has only its vertices' colours.
        fn texture(self, texture: Texture) { self.texture = Some(texture); }
        /// Chooses the filter.
        fn filter(self, filter: Filter) { self.filter = filter; }
    }
}

impl Drop for Mesh2dDraw<'_, '_> {
    fn drop(&mut self) {
        let Self { vertices, indices, texture, filter, .. } = *self;
        let frame = &mut *self.frame;
        let (triangles, rest) = indices.as_chunks::<3>();
        if !rest.is_empty() || indices.iter().any(|&index| index as usize >= vertices.len()) {
            return frame.canvas.complain(Error::new(format_args!(
                "`Frame::mesh` needs three indices a triangle, each less than the {} vertices",
                vertices.len()
            )));
        }

        // Choose the texture. A `uv` that is only a rounding error past 0 or 1 does not repeat.
        let repeats = vertices.iter().any(|it| (it.uv - 0.5).abs().max_element() > 0.501);
        let mut flags = flag::TRIANGLE | if repeats { flag::REPEATS } else { 0 };
        let mut texels = UVec2::ONE;
        let data = if let Some(texture) = texture {
            let placement = *frame.locate(texture);
            if placement.size == UVec2::ZERO {
                return;
            }
            flags |= flag::TEXTURED | filter.flag();
            texels = placement.size;
            // Only a texture that is by itself can repeat.
            if repeats {
                frame.canvas.layer.use_texture(texture, None);
                [0, pack(texels)]
            } else {
                frame.canvas.layer.use_texture(texture, placement.page);
                placement.texels
            }
        } else {
            let size = bounds(vertices.iter().map(|it| it.position)).size() * frame.state.scale;
            size.to_array().map(f32::to_bits)
        };

        let needs_uv = texture.is_some() || frame.state.effect.is_some();
        let transform = frame.state.transform;
        for triangle in triangles {
            let vertices = triangle.map(|index| vertices[index as usize]);
            let corners = vertices.map(|it| (transform.transform_point2(it.position), it.color));
            let points = corners.map(|(point, _)| point);
            let uvs = vertices.map(|vertex| vertex.uv);
            if !frame.sees_triangle(points) || !(uvs[0] + uvs[1] + uvs[2]).is_finite() {
                continue;
            }
            let mut features = feature::FLATS;
            if texture.is_some() {
                let footprint = uv_per_pixel(points, uvs) * texels.as_vec2();
                features |= feature::of_sprite(filter.flag(), footprint, Vec2::ONE);
            }
            let extra = needs_uv.then(|| Extra::of_triangle(uvs, data));
            frame.push_with(Quad::triangle(corners, flags), features, extra);
        }
    }
}

/// How fast u and v change from pixel to pixel over a triangle, each in its steepest direction.
///
/// The gradient g of u has g · (b - a) = u₁ - u₀ and g · (c - a) = u₂ - u₀. Cramer's rule solves these
/// for g: it is `u` below, turned a quarter and divided by the determinant. Turning keeps its length.
fn uv_per_pixel([a, b, c]: [Vec2; 3], uvs: [Vec2; 3]) -> Vec2 {
    let first = uvs[1] - uvs[0];
    let second = uvs[2] - uvs[0];
    let u = (c - a) * first.x - (b - a) * second.x;
    let v = (c - a) * first.y - (b - a) * second.y;
    vec2(u.length(), v.length()) / (b - a).perp_dot(c - a).abs()
}
