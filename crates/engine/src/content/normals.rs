//! Works out the normals that a model lacks.

use glam::Vec3;

use super::Vertex;

/// The cosine of 40 degrees. Faces that turn by more have a hard edge between them.
const CREASE: f32 = 0.766;

/// The faces around a vertex that share a normal.
#[derive(Clone, Copy, Default)]
struct Patch {
    /// The normal of the first of them; zero until there is one.
    first: Vec3,
    /// The copy of the vertex that holds its next patch. Only a few dozen can differ enough.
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
    let mut patches = vec![Patch::default(); vertices.len()];
    for triangle in indices.as_chunks_mut::<3>().0 {
        // In f64, since products of huge or tiny edges leave f32's range.
        let [a, b, c] = triangle.map(|index| vertices[index as usize].position.as_dvec3());
        let cross = (b - a).cross(c - a);
        let Some(face) = cross.try_normalize().map(|normal| normal.as_vec3()) else { continue };
        let dots = [(b - a).dot(c - a), (c - b).dot(a - b), (a - c).dot(b - c)];
        for (index, dot) in triangle.iter_mut().zip(dots) {
            if missing[*index as usize] {
                let at = patch_for(face, *index as usize, vertices, &mut patches, copies);
                vertices[at].normal += face * libm::atan2(cross.length(), dot) as f32;
                *index = at as u32;
            }
        }
    }
}

/// The vertex `at`, or a copy of it, that a face with this normal should use.
fn patch_for(
    face: Vec3,
    mut at: usize,
    vertices: &mut Vec<Vertex>,
    patches: &mut Vec<Patch>,
    copies: &mut Vec<usize>,
) -> usize {
    while patches[at].first != Vec3::ZERO {
        if patches[at].first.dot(face) > CREASE {
            return at;
        }
        at = *patches[at].next.get_or_insert_with(|| {
            copies.push(at);
            vertices.push(Vertex { normal: Vec3::ZERO, ..vertices[at] });
            vertices.len() as u32 - 1
        }) as usize;
        patches.resize(vertices.len(), Patch::default());
    }
    patches[at].first = face;
    at
}
