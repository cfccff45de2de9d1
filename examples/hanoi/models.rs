//! A model and a texture that are computed, not loaded.

use engine::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Vertices around a disk, counting the first twice.
const AROUND: u32 = 49;
/// Points along each rounded corner of its cross-section.
const CORNER: u32 = 6;

/// A disk with a hole and rounded edges, made as on a lathe: by turning a cross-section about y.
pub fn disk(hole: f32, radius: f32, thickness: f32) -> Model {
    let mut vertices = Vec::new();
    // Each corner of the section has a distance from the axis, and a radius of rounding.
    let inner = thickness * 0.15;
    let outer = thickness * 0.42;
    let corners = [(radius, outer), (hole, inner), (hole, inner), (radius, outer)];
    // The last point closes the section.
    for point in 0..=4 * CORNER {
        let quarter = point / CORNER % 4;
        let step = point % CORNER;
        let (edge, rounding) = corners[quarter as usize];
        let normal =
            Vec2::from_angle((quarter as f32 + step as f32 / (CORNER - 1) as f32) * FRAC_PI_2);
        let outward = Vec2::from_angle((quarter as f32 + 0.5) * FRAC_PI_2).signum();
        // From the sharp corner, go in to the centre of the rounding, and out along the normal.
        let place = vec2(edge, outward.y * thickness / 2.0) + (normal - outward) * rounding;
        vertices.extend((0..AROUND).map(|spoke| {
            let turn = Quat::from_rotation_y(spoke as f32 / (AROUND - 1) as f32 * TAU);
            let position = turn * place.extend(0.0);
            let normal = turn * normal.extend(0.0);
            Vertex { position, normal, uv: Vec2::ZERO, color: Color::WHITE }
        }));
    }
    // Two triangles join each vertex to the next one round, and to those of the next ring.
    let quads = (0..4 * CORNER * AROUND).filter(|index| index % AROUND != AROUND - 1);
    let indices = quads.flat_map(|i| [i, i + 1, i + AROUND, i + 1, i + AROUND + 1, i + AROUND]);
    Model::new(vertices, indices.collect()).expect("each index names a vertex")
}

/// Wood, with its grain along x.
pub fn wood() -> Image {
    Image::from_fn(256, 256, |x, y| {
        let (x, y) = (x as f32, y as f32);
        let ring = y + 7.0 * math::sin(x * 0.021 + y * 0.03) + 2.5 * math::sin(x * 0.06 - y * 0.05);
        let grain = math::sin(ring * 0.42) * 0.22
            + math::sin(ring * 1.13) * 0.14
            + math::sin(ring * 0.09) * 0.14;
        Color::hex(0x8a5430).mix(Color::hex(0xc08850), 0.5 + grain)
    })
}
