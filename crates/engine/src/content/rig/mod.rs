//! What lets a model move: its bones, the joints that its vertices follow, its morph targets and
//! its clips.
//!
//! *Bones* form a tree, and a [`Pose`] places each one relative to its parent. Multiplying down the
//! tree gives each bone's matrix in the model. A *joint* ties vertices to a bone: its *inverse bind
//! matrix* takes a vertex into the bone's space as it was when the mesh was attached, and the bone's
//! present matrix brings it out again. In linear blend skinning, a vertex takes a weighted mean over
//! up to four joints, after any *morph targets* have added their offsets:
//!
//! ```text
//! morphed = position + Σ morph weight × offset
//! skinned = Σ joint weight × bone's matrix × inverse bind matrix × morphed
//! ```
//!
//! [`Rig::deform`] does just this, and is the place to start.
//!
//! Every vertex is skinned in the same way. One that belongs to a rigid node follows a single joint,
//! so a character of many nodes is drawn in one call, as a skinned one is.
#![cfg_attr(not(feature = "gltf"), allow(dead_code))]

pub(crate) mod clip;
mod pose;

pub use clip::ModelClip;
pub use pose::{BoneTransform, Pose};

use super::{Model, Vertex};
use crate::base::error::{Error, Result};
use glam::{Affine3A, Mat3A, Mat4, Vec2, Vec3, Vec3A, Vec4};
use std::ops::Range;
use std::sync::Arc;

/// The most names that an error lists.
const LISTED: usize = 12;

/// What a glTF vertex has beyond the fields of [`Vertex`]. `shaders/models3d.wgsl` reads it.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct VertexExtra {
    /// Places in [`Rig::joints`].
    pub joints: [u16; 4],
    /// How much each joint pulls. They count as parts of their sum, which is not zero.
    pub weights: [u16; 4],
    /// The first of its [`Rig::deltas`], and how many it has.
    pub deltas: [u32; 2],
    /// The second set of texture coordinates.
    pub uv: Vec2,
    /// The tangent, then its handedness. It is zero if the file has none.
    pub tangent: [i8; 4],
}

/// What one morph target adds to one vertex: two texels of a texture.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Delta {
    pub position: Vec3,
    /// A place in [`Pose::weights`].
    pub weight: f32,
    pub normal: Vec3,
    pub unused: f32,
}

pub(crate) struct Bone {
    pub name: String,
    pub parent: Option<usize>,
}

pub(crate) struct Joint {
    pub bone: usize,
    /// From the space of the bound vertices to that of the bone.
    pub inverse_bind: Affine3A,
    /// The centre and radius of the bound vertices that follow it, if any do.
    pub sphere: Option<(Vec3A, f32)>,
}

pub(crate) struct Morph {
    pub name: String,
    /// The furthest that a weight of 1 moves a vertex.
    pub reach: f32,
}

#[derive(Default)]
pub(crate) struct Rig {
    pub bones: Vec<Bone>,
    /// The bones, with each parent before its children.
    pub order: Vec<usize>,
    pub rest: Arc<Pose>,
    pub joints: Vec<Joint>,
    pub morphs: Vec<Morph>,
    pub deltas: Vec<Delta>,
    /// The vertices in the bind pose, from which every pose starts. It is `None` if nothing in the
    /// file moves, and the model's own vertices serve.
    pub bound: Option<(Vec<Vertex>, Vec<VertexExtra>)>,
    pub clips: Vec<ModelClip>,
}

impl Rig {
    /// Fills `matrices` with each bone's place in the model.
    pub fn place_bones(&self, pose: &Pose, matrices: &mut Vec<Affine3A>) {
        matrices.resize(self.bones.len(), Affine3A::IDENTITY);
        for &bone in &self.order {
            let local = self.local(pose, bone);
            matrices[bone] = match self.bones[bone].parent {
                Some(parent) => matrices[parent] * local,
                None => local,
            };
        }
    }

    /// From a bone's space to its parent's.
    #[inline]
    fn local(&self, pose: &Pose, bone: usize) -> Affine3A {
        pose.bones.get(bone).unwrap_or(&self.rest.bones[bone]).matrix()
    }

    fn weight(&self, pose: &Pose, morph: usize) -> f32 {
        *pose.weights.get(morph).unwrap_or(&self.rest.weights[morph])
    }

    /// Appends what the GPU needs of a pose: three rows of a matrix for each joint, then the morph
    /// weights in fours. Gives the centre and radius of a sphere that holds the posed model.
    pub fn write_palette(
        &self,
        pose: &Pose,
        bones: &mut Vec<Affine3A>,
        palette: &mut Vec<Vec4>,
    ) -> (Vec3, f32) {
        self.place_bones(pose, bones);
        // The furthest that all the morph targets together can move a vertex.
        let reach = |morph: usize| self.morphs[morph].reach * self.weight(pose, morph).abs();
        let morphed: f32 = (0..self.morphs.len()).map(reach).sum();
        // A skinned vertex is a mean of where its joints would put it, so it stays in their box.
        let mut min = Vec3A::INFINITY;
        let mut max = Vec3A::NEG_INFINITY;
        let mut all = Vec3A::ZERO;
        for joint in &self.joints {
            let matrix = bones[joint.bone] * joint.inverse_bind;
            // An affine matrix's last row is always (0, 0, 0, 1), so three rows say all of it.
            let Mat3A { x_axis: x, y_axis: y, z_axis: z } = matrix.matrix3.transpose();
            let shift = matrix.translation;
            palette.extend([x.extend(shift.x), y.extend(shift.y), z.extend(shift.z)]);
            if let Some((center, radius)) = joint.sphere {
                let center = matrix.transform_point3a(center);
                // A row's length is how far the matrix stretches a unit sphere along that axis.
                let extent = Vec3A::new(x.length(), y.length(), z.length()) * (radius + morphed);
                min = min.min(center - extent);
                max = max.max(center + extent);
                all += center + extent;
            }
        }
        for first in (0..self.morphs.len()).step_by(4) {
            let weight =
                |morph| if morph < self.morphs.len() { self.weight(pose, morph) } else { 0.0 };
            palette.push(Vec4::from([0, 1, 2, 3].map(|offset| weight(first + offset))));
        }
        // A pose that holds a NaN must give one. `min` and `max` can lose it, and the sum cannot.
        let radius = if all.is_finite() { min.distance(max) / 2.0 } else { f32::NAN };
        (min.midpoint(max).into(), radius)
    }

    /// On the CPU, what `shaders/models3d.wgsl` does on the GPU.
    pub fn deform(&self, pose: &Pose, vertices: &mut [Vertex], extras: &mut [VertexExtra]) {
        let mut bones = Vec::new();
        self.place_bones(pose, &mut bones);
        let joints: Vec<Affine3A> =
            self.joints.iter().map(|joint| bones[joint.bone] * joint.inverse_bind).collect();
        for (vertex, extra) in vertices.iter_mut().zip(extras) {
            for delta in &self.deltas[extra.delta_range()] {
                let weight = self.weight(pose, delta.weight as usize);
                vertex.position += delta.position * weight;
                vertex.normal += delta.normal * weight;
            }
            let matrix = extra.skin_matrix(&joints);
            vertex.position = matrix.transform_point3(vertex.position);
            vertex.normal = (normal_matrix(matrix.matrix3) * vertex.normal).normalize_or(Vec3::Y);
            extra.turn_tangent(matrix.matrix3);
        }
    }
}

impl VertexExtra {
    pub fn delta_range(&self) -> Range<usize> {
        self.deltas[0] as usize..(self.deltas[0] + self.deltas[1]) as usize
    }

    /// The weighted mean of its joints' matrices. Matrices are linear, so moving a vertex by their
    /// mean is the same as taking the mean of where each would move it.
    pub fn skin_matrix(&self, joints: &[Affine3A]) -> Affine3A {
        let total: f32 = self.weights.map(f32::from).iter().sum();
        let mut sum = Affine3A::ZERO;
        for (joint, weight) in self.joints.into_iter().zip(self.weights) {
            let joint = joints[usize::from(joint)];
            let weight = f32::from(weight) / total;
            sum.matrix3 += joint.matrix3 * weight;
            sum.translation += joint.translation * weight;
        }
        sum
    }

    pub fn set_tangent(&mut self, tangent: Vec4) {
        let unit = tangent.truncate().normalize_or_zero().extend(tangent.w.signum());
        self.tangent = (unit * 127.0).round().to_array().map(|part| part as i8);
    }

    /// A tangent lies in the surface, so it goes by the matrix itself. A mirror swaps its handedness.
    pub fn turn_tangent(&mut self, matrix: Mat3A) {
        if self.tangent[3] != 0 {
            let tangent = Vec4::from(self.tangent.map(f32::from));
            let handedness = if matrix.determinant() < 0.0 { -tangent.w } else { tangent.w };
            self.set_tangent((matrix * tangent.truncate()).extend(handedness));
        }
    }
}

/// The matrix that keeps normals at right angles to a surface that goes by `M`. They need
/// normalising afterwards.
///
/// A normal is the cross product of two tangents, and Mu × Mv = C (u × v), where C is the cofactor
/// matrix, whose columns are the cross products of M's. C is the usual inverse transpose times the
/// determinant, so it exists even for a scale of zero. The determinant's sign is taken out again,
/// or a mirror would turn normals inwards.
pub(crate) fn normal_matrix(Mat3A { x_axis: x, y_axis: y, z_axis: z }: Mat3A) -> Mat3A {
    let sign = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * sign
}

/// Animation. A model from a glTF file has a bone for each node, and any other has none.
impl Model {
    /// Its animations, in the file's order.
    pub fn clips(&self) -> &[ModelClip] {
        self.rig.as_ref().map_or(&[], |rig| &rig.clips)
    }

    /// The animation of this name. The error lists those that there are.
    pub fn clip(&self, name: &str) -> Result<&ModelClip> {
        let clips = self.clips();
        Ok(&clips[find("clip", name, clips.iter().map(ModelClip::name))?])
    }

    /// The names of its bones, in the order of [`Pose::bones`].
    pub fn bones(&self) -> impl Iterator<Item = &str> + Clone {
        self.rig.iter().flat_map(|rig| &rig.bones).map(|bone| &*bone.name)
    }

    /// The place in [`Pose::bones`] of the first bone of this name.
    pub fn bone(&self, name: &str) -> Result<usize> {
        find("bone", name, self.bones())
    }

    /// The names of its morph targets, in the order of [`Pose::weights`]. Each node that has
    /// targets has weights of its own.
    pub fn morphs(&self) -> impl Iterator<Item = &str> + Clone {
        self.rig.iter().flat_map(|rig| &rig.morphs).map(|morph| &*morph.name)
    }

    /// The place in [`Pose::weights`] of the first morph target of this name.
    pub fn morph(&self, name: &str) -> Result<usize> {
        find("morph target", name, self.morphs())
    }

    /// How it stands in the file, and is drawn without a pose.
    pub fn rest_pose(&self) -> Pose {
        self.rig.as_ref().map_or_else(Pose::default, |rig| Pose::clone(&rig.rest))
    }

    /// From a bone's space to the model's, in a pose. Give it to
    /// [`MeshDraw::transform`](crate::MeshDraw::transform) to put a sword in a hand.
    /// A bone that the model lacks is at the origin.
    pub fn bone_matrix(&self, pose: &Pose, bone: usize) -> Mat4 {
        let mut matrix = Affine3A::IDENTITY;
        if let Some(rig) = &self.rig
            && bone < rig.bones.len()
        {
            for link in std::iter::successors(Some(bone), |&link| rig.bones[link].parent) {
                matrix = rig.local(pose, link) * matrix;
            }
        }
        matrix.into()
    }

    /// A still copy in a pose, for its [`bounds`](Self::bounds) or for a collider. It moves every
    /// vertex on the CPU, so draw with [`MeshDraw::pose`](crate::MeshDraw::pose) instead.
    #[must_use]
    pub fn posed(&self, pose: &Pose) -> Self {
        let mut still = Self { rig: None, ..self.clone() };
        if let Some(rig) = &self.rig {
            if let Some((vertices, extras)) = &rig.bound {
                still.vertices.clone_from(vertices);
                still.extras.clone_from(extras);
            }
            rig.deform(pose, &mut still.vertices, &mut still.extras);
        }
        still
    }
}

/// The place of `name` among `names`, or an error that lists them.
fn find<'a>(kind: &str, name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
    names.clone().position(|other| other == name).ok_or_else(|| {
        let mut named = names.filter(|name| !name.is_empty());
        let listed: Vec<_> = named.by_ref().take(LISTED).map(|it| format!("`{it:.60}`")).collect();
        let more = if named.next().is_some() { " and more" } else { "" };
        let listed = if listed.is_empty() { "none with a name".into() } else { listed.join(", ") };
        Error::new(format_args!("the model has no {kind} `{name:.60}`; it has {listed}{more}"))
    })
}
