//! A model: a list of vertices, and three indices into it for each triangle.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::material::Material;
use super::rig::{Rig, VertexExtra};
use super::{Image, check_limit, normals};
use crate::base::color::Color;
use crate::base::error::{Error, Result};

/// The most triangles in a model.
pub(super) const TRIANGLES: usize = 1_000_000;
/// The most vertices that a model is made from.
pub(super) const VERTICES: usize = 3 * TRIANGLES;

/// A corner of a [`Model`]'s triangles.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// The way that the surface faces. [`Model::new`] works it out if it is zero.
    pub normal: Vec3,
    /// Its place in the texture, from (0, 0) at the top left to (1, 1).
    pub uv: Vec2,
    /// Multiplies the texture and the colour that the model is drawn in.
    pub color: Color,
}

impl Vertex {
    /// A vertex whose normal is to be worked out.
    pub const fn new(position: Vec3, color: Color) -> Self {
        Self { position, normal: Vec3::ZERO, uv: Vec2::ZERO, color }
    }
}

/// A shape made of triangles, whose fronts are counter-clockwise. Y is up.
///
/// The stock shapes are white and centred on the origin. In their sizes, NaN and negative
/// numbers count as zero.
///
/// ```
/// use engine::prelude::*;
/// let corners = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|at| Vertex::new(at, Color::RED));
/// let triangle = Model::new(corners.to_vec(), vec![0, 1, 2])?;
/// assert_eq!(triangle.vertices()[0].normal, Vec3::Z);
/// assert_eq!(Model::cuboid(Vec3::ONE).triangles(), 12);
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Model {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) indices: Vec<u32>,
    pub(crate) parts: Vec<Part>,
    /// One for each vertex if the parts have materials, and otherwise none.
    pub(crate) extras: Vec<VertexExtra>,
    pub(crate) rig: Option<Arc<Rig>>,
    pub(crate) warning: Option<String>,
}

/// The triangles that share a texture or a material. A material's colour is in the vertices.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    pub indices: Range<u32>,
    pub texture: Option<Arc<Image>>,
    /// Every part of a glTF model has one, which holds its textures.
    pub material: Option<Arc<Material>>,
}

impl Model {
    /// A model from vertices, and three indices for each of up to a million triangles.
    ///
    /// Zero normals are worked out: smooth where triangles that share a vertex meet at under 40
    /// degrees, and sharp otherwise, for which copies of the vertex are appended.
    /// Fails if an index is out of range or a number is not finite.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self> {
        Self::with_copies(vertices, indices).map(|(model, _)| model)
    }

    /// As [`Self::new`], and gives the earlier vertex of which each appended one is a copy.
    pub(super) fn with_copies(
        mut vertices: Vec<Vertex>,
        mut indices: Vec<u32>,
    ) -> Result<(Self, Vec<usize>)> {
        check_size(vertices.len(), indices.len())?;
        check_indices(&indices, vertices.len())?;
        let finite =
            |v: &Vertex| v.position.is_finite() && v.normal.is_finite() && v.uv.is_finite();
        if let Some(at) = vertices.iter().position(|vertex| !finite(vertex)) {
            return Err(Error::new(format!("vertex {at} holds a number that is not finite")));
        }
        let copies = normals::complete(&mut vertices, &mut indices);
        Ok((Self::untextured(vertices, indices), copies))
    }

    /// The least and the greatest corner of the box around it. Both are zero if it is empty.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.bounds_of(0..self.indices.len())
    }

    /// As [`Self::bounds`], for a range of its indices.
    pub(crate) fn bounds_of(&self, indices: Range<usize>) -> (Vec3, Vec3) {
        if indices.is_empty() {
            return (Vec3::ZERO, Vec3::ZERO);
        }
        let position = |index: u32| self.vertices[index as usize].position;
        let mut min = position(self.indices[indices.start]);
        let mut max = min;
        for &index in &self.indices[indices] {
            min = min.min(position(index));
            max = max.max(position(index));
        }
        (min, max)
    }

    /// How many triangles it has.
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    /// Its vertices, with unit normals, where they are at rest.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Three places in [`Self::vertices`] for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// What its glTF file uses and the engine leaves out, as the warning at its loading said.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Takes data that is known to be valid.
    pub(super) fn untextured(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let parts = vec![Part { indices: 0..indices.len() as u32, ..Part::default() }];
        Self { vertices, indices, parts, extras: Vec::new(), rig: None, warning: None }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Model({} triangles)", self.triangles())
    }
}

pub(super) fn check_size(vertices: usize, indices: usize) -> Result<()> {
    check_limit(indices / 3, TRIANGLES, "triangles")?;
    check_limit(vertices, VERTICES, "vertices")
}

pub(super) fn check_indices(indices: &[u32], vertices: usize) -> Result<()> {
    if !indices.len().is_multiple_of(3) {
        return Err(Error::new(format!("{} indices do not make whole triangles", indices.len())));
    }
    match indices.iter().find(|&&index| index as usize >= vertices) {
        Some(index) => {
            Err(Error::new(format!("index {index} is out of range: there are {vertices} vertices")))
        }
        None => Ok(()),
    }
}
