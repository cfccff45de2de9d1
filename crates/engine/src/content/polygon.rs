//! Cuts a face, which may be concave, into triangles.

use earcut::Earcut;
use glam::{DVec3, Vec3};

/// The normal of the side from which a face is counter-clockwise, with a length of twice its area.
///
/// A fan of triangles from the first corner covers the face, and each cross product is twice one
/// triangle's area. Where the face is concave, some point backwards and cancel what lies outside it.
pub(super) fn area_normal(corners: &[Vec3]) -> DVec3 {
    let from_first = |corner: Vec3| corner.as_dvec3() - corners[0].as_dvec3();
    corners.windows(2).map(|edge| from_first(edge[0]).cross(from_first(edge[1]))).sum()
}

/// Three places in `corners` for each triangle, wound as the face is.
pub(super) fn triangulate(corners: &[Vec3]) -> Vec<u32> {
    match *corners {
        [_, _, _] => return vec![0, 1, 2],
        // A warped quad can cross itself when flattened, so it is cut in space. The wrong diagonal
        // of a concave one gives two halves that face opposite ways, and then the other is taken.
        [a, b, c, d] => {
            let halves = [[a, b, c], [a, c, d], [b, c, d], [b, d, a]];
            let [abc, acd, bcd, bda] = halves.map(|half| area_normal(&half).normalize_or_zero());
            let folds = abc.dot(acd) < bcd.dot(bda).min(0.0);
            return if folds { vec![1, 2, 3, 1, 3, 0] } else { vec![0, 1, 2, 0, 2, 3] };
        }
        _ => {}
    }
    // Any other face is flattened, and cut by ear clipping.
    let mut indices: Vec<u32> = Vec::new();
    let normal = area_normal(corners);
    if !normal.is_finite() {
        return indices;
    }
    // Dropping an axis, unlike rotating, keeps coincident and collinear corners exactly so.
    let axis = normal.abs().max_position();
    let flat = corners.iter().map(|at| [1, 2].map(|step| f64::from(at[(axis + step) % 3])));
    Earcut::new().earcut(flat, &[], &mut indices);
    // Earcut winds its triangles its own way.
    for triangle in indices.as_chunks_mut::<3>().0 {
        if area_normal(&triangle.map(|index| corners[index as usize]))[axis] * normal[axis] < 0.0 {
            triangle.swap(1, 2);
        }
    }
    indices
}
