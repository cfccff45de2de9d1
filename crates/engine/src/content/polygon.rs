//! Cuts a face, which may be concave, into triangles.

use earcut::Earcut;
use glam::{DVec3, Vec3};

/// The direction in which a face is counter-clockwise, as long as twice its area.
pub(super) fn area_normal(corners: &[Vec3]) -> DVec3 {
    let from_first = |corner: Vec3| corner.as_dvec3() - corners[0].as_dvec3();
    corners.windows(2).map(|edge| from_first(edge[0]).cross(from_first(edge[1]))).sum()
}

/// Three places in `corners` for each triangle, wound as the face is.
pub(super) fn triangulate(corners: &[Vec3]) -> Vec<u32> {
    if corners.len() == 3 {
        return vec![0, 1, 2];
    }
    let mut indices: Vec<u32> = Vec::new();
    let normal = area_normal(corners);
    if !normal.is_finite() {
        return indices;
    }
    // Dropping an axis, unlike rotating, keeps coincident and collinear corners exactly so.
    let axis = normal.abs().max_position();
    let flat = corners.iter().map(|at| [1, 2].map(|step| f64::from(at[(axis + step) % 3])));
    Earcut::new().earcut(flat, &[], &mut indices);
    for triangle in indices.as_chunks_mut::<3>().0 {
        if area_normal(&triangle.map(|index| corners[index as usize]))[axis] * normal[axis] < 0.0 {
            triangle.swap(1, 2);
        }
    }
    indices
}
