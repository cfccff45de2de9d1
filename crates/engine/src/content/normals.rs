//! Works out the normals that a model lacks.
//!
//! A triangle's own normal is the cross product of two of its edges. A vertex gets the mean normal
//! of the triangles around it, so that light changes smoothly across a curved surface. At a sharp
//! edge, as on a cube, that would look wrong: there the vertex is copied, once for each side.

use glam::Vec3;

use super::Vertex;

/// The cosine of 40 degrees. Faces that turn by more have a hard edge between them.
const CREASE: f32 = 0.766;

/// The faces around a vertex that share one normal, and so one copy of the vertex.
#[derive(Clone, Copy, Default)]
struct SmoothGroup {
    /// The normal of the first of them; zero until there is one.
    first: Vec3,
    /// The copy of the vertex that holds its next group. The chain stays short, since only a few
    /// dozen directions can all be 40 degrees apart.
    next: Option<u32>,
}

/// Makes every normal a unit vector. Zero ones become the mean of the faces around them, weighted
/// by the angle at the corner so that the way in which a face was cut up does not matter.
///
/// Gives the earlier vertex of which each appended one is a copy.
pub(super) fn complete(vertices: &mut Vec<Vertex>, indices: &mut [u32]) -> Vec<usize> {
    let mut copies = Vec::new();
    if vertices.iter().any(|vertex| vertex.normal == Vec3::ZERO) {
        generate(vertices, indices, &mut copies);
    }
    for vertex in vertices {
        vertex.normal = vertex.normal.as_dvec3().try_normalize().map_or(Vec3::Y, |n| n.as_vec3());
    }
    copies
}

fn generate(vertices: &mut Vec<Vertex>, indices: &mut [u32], copies: &mut Vec<usize>) {
    let missing: Vec<bool> = vertices.iter().map(|vertex| vertex.normal == Vec3::ZERO).collect();
    let mut groups = vec![SmoothGroup::default(); vertices.len()];
    for triangle in indices.as_chunks_mut::<3>().0 {
        // In f64, since products of huge or tiny edges leave f32's range.
        let [a, b, c] = triangle.map(|index| vertices[index as usize].position.as_dvec3());
        let cross = (b - a).cross(c - a);
        let Some(face) = cross.try_normalize().map(|normal| normal.as_vec3()) else { continue };
        // For the edges u and v at a corner, u · v is |u||v| cos θ and |u × v| is |u||v| sin θ, so
        // atan2 of the two is the angle θ. |u × v| is twice the area, the same at all three corners.
        let dots = [(b - a).dot(c - a), (c - b).dot(a - b), (a - c).dot(b - c)];
        for (index, dot) in triangle.iter_mut().zip(dots) {
            if missing[*index as usize] {
                let at = vertex_for(face, *index as usize, vertices, &mut groups, copies);
                vertices[at].normal += face * libm::atan2(cross.length(), dot) as f32;
                *index = at as u32;
            }
        }
    }
}

/// The vertex `at`, or a copy of it, that a face with this normal should use.
fn vertex_for(
    face: Vec3,
    mut at: usize,
    vertices: &mut Vec<Vertex>,
    groups: &mut Vec<SmoothGroup>,
    copies: &mut Vec<usize>,
) -> usize {
    while groups[at].first != Vec3::ZERO {
        if groups[at].first.dot(face) > CREASE {
            return at;
        }
        at = match groups[at].next {
            Some(next) => next as usize,
            None => {
                let copy = vertices.len();
                vertices.push(Vertex { normal: Vec3::ZERO, ..vertices[at] });
                groups.push(SmoothGroup::default());
                copies.push(at);
                groups[at].next = Some(copy as u32);
                copy
            }
        };
    }
    groups[at].first = face;
    at
}
