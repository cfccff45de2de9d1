//! A glTF primitive's vertices and triangles, with their skin weights and morph targets.

use glam::{Mat3A, Vec2, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Accessor, Primitive, Semantic};
use std::ops::Range;

use super::accessors::{FLOAT, FLOAT_OR_SHORT, FLOAT_OR_UNSIGNED, UNSIGNED};
use super::file::{File, damaged};
use super::materials::Surface;
use super::{Importer, Placement};
use crate::base::color::Color;
use crate::base::error::Result;
use crate::content::material::{Alpha, NORMAL_MAP};
use crate::content::model::check_size;
use crate::content::rig::{Delta, VertexExtra, normal_matrix};
use crate::content::{Model, Vertex, check_limit};

/// The most pairs of a morph target and a vertex that it moves. At two texels each, they fill the
/// largest texture that WebGL2 promises.
const DELTAS: usize = 2048 * 2048 / 2;

/// Reads the accessors of one primitive, which must all have the same length.
#[derive(Clone, Copy)]
struct Attributes<'a> {
    file: &'a File,
    count: usize,
    /// What a position, a normal or a tangent may be stored as.
    geometry_types: &'static [DataType],
}

impl Attributes<'_> {
    /// Gives no values if there is no accessor. They need not be finite: exporters write NaN for
    /// the normals and tangents of triangles that have no area.
    fn read<const N: usize>(
        self,
        accessor: Option<Accessor>,
        types: &[DataType],
        normalized: impl FnOnce(&Accessor) -> bool,
    ) -> Result<Vec<[f32; N]>> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        let shape = [Dimensions::Vec2, Dimensions::Vec3, Dimensions::Vec4][N - 2];
        let numbers = self.file.any_numbers(&accessor, &[shape], types, normalized(&accessor))?;
        if accessor.count() != self.count {
            return Err(damaged("a mesh's attributes differ in length"));
        }
        Ok(numbers.as_chunks().0.to_vec())
    }

    fn geometry<const N: usize>(self, accessor: Option<Accessor>) -> Result<Vec<[f32; N]>> {
        self.read(accessor, self.geometry_types, |accessor| accessor.normalized())
    }

    fn uvs(self, accessor: Option<Accessor>) -> Result<Vec<[f32; 2]>> {
        if self.geometry_types == FLOAT {
            self.read(accessor, FLOAT_OR_UNSIGNED, |_| true)
        } else {
            self.geometry(accessor)
        }
    }

    fn colors(self, accessor: Option<Accessor>) -> Result<Vec<[f32; 4]>> {
        if accessor.as_ref().is_some_and(|it| it.dimensions() == Dimensions::Vec3) {
            let colors = self.read(accessor, FLOAT_OR_UNSIGNED, |_| true)?;
            return Ok(colors.into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect());
        }
        self.read(accessor, FLOAT_OR_UNSIGNED, |_| true)
    }
}

impl Importer<'_, '_> {
    /// Adds a primitive's triangles to the model.
    pub(super) fn primitive(
        &mut self,
        primitive: &Primitive,
        placement: &mut Placement,
    ) -> Result<()> {
        let file = self.file;
        let attributes = Attributes {
            file,
            count: primitive.get(&Semantic::Positions).map_or(0, |positions| positions.count()),
            geometry_types: if self.quantized { FLOAT_OR_SHORT } else { FLOAT },
        };
        // Read the material, and the attributes that it needs.
        let colors = attributes.colors(primitive.get(&Semantic::Colors(0)))?;
        let has_alpha = colors.iter().any(|color| color[3] < 1.0);
        let surface = self.surface(&primitive.material(), has_alpha);
        let mut vertices = vertices(attributes, primitive, &surface, colors)?;
        let mut extras = vec![VertexExtra::default(); vertices.len()];
        if let Err(error) = read_map_attributes(attributes, primitive, &surface, &mut extras) {
            self.leave_out(format!("tangents or a second set of texture coordinates ({error})"));
        }

        let skinned = primitive.get(&Semantic::Joints(0)).is_some();
        // Tie each vertex to its joints. A skinned mesh goes by those alone, and not by its own node.
        if skinned && let Some(skin) = placement.skin.clone() {
            self.read_weights(attributes, primitive, skin, &mut extras)?;
        } else {
            let joint = self.own_joint(placement)? as u16;
            for extra in &mut extras {
                extra.joints = [joint; 4];
                extra.weights = [u16::MAX, 0, 0, 0];
            }
        }
        if self.moves {
            self.read_deltas(attributes, primitive, placement.weights.start, &mut extras)?;
        }

        // Still vertices go to their places now. Either way, find the matrix that places them at rest.
        let mut matrix = Mat3A::from_mat4(placement.world);
        if !self.moves {
            let normals = normal_matrix(matrix);
            for (vertex, extra) in vertices.iter_mut().zip(&mut extras) {
                vertex.position = (placement.world * vertex.position.extend(1.0)).truncate();
                vertex.normal = (normals * vertex.normal).normalize_or_zero();
                extra.turn_tangent(matrix);
            }
        } else if let Some(extra) = extras.first() {
            matrix = extra.skin_matrix(&self.rest_joints).matrix3;
        }

        // Read the triangles. A mirroring matrix makes them clockwise, so they are then reversed.
        let order = match primitive.indices() {
            Some(indices) => {
                let numbers = file.numbers(&indices, &[Dimensions::Scalar], UNSIGNED, false)?;
                numbers.into_iter().map(|index| index as u32).collect()
            }
            None => (0..attributes.count as u32).collect(),
        };
        let mut indices = triangles(primitive.mode(), order)?;
        if matrix.determinant() < 0.0 {
            // Normals that are worked out must face as the mesh did before it was mirrored.
            if self.moves && vertices.iter().any(|vertex| vertex.normal == Vec3::ZERO) {
                let (model, copies) = Model::with_copies(vertices, indices)?;
                for original in copies {
                    extras.push(extras[original]);
                }
                Model { vertices, indices, .. } = model;
            }
            indices.reverse();
        }
        self.extras.extend(extras);
        self.model.add(surface.part, &vertices, &indices)
    }

    /// Keeps each vertex's four strongest joints.
    fn read_weights(
        &mut self,
        attributes: Attributes,
        primitive: &Primitive,
        skin: Range<usize>,
        extras: &mut [VertexExtra],
    ) -> Result<()> {
        // Each set of attributes has four joints and four weights for a vertex.
        let mut sets = Vec::new();
        while let Some(joints) = primitive.get(&Semantic::Joints(sets.len() as u32)) {
            let weights = primitive.get(&Semantic::Weights(sets.len() as u32));
            let weights = weights.ok_or_else(|| damaged("a mesh has joints without weights"))?;
            sets.push((
                attributes.read::<4>(Some(joints), &[DataType::U8, DataType::U16], |_| false)?,
                attributes.read::<4>(Some(weights), FLOAT_OR_UNSIGNED, |_| true)?,
            ));
        }
        let mut influences = Vec::new();
        let mut has_more = false;
        for (vertex, extra) in extras.iter_mut().enumerate() {
            influences.clear();
            for (joints, weights) in &sets {
                let pairs = joints[vertex].into_iter().zip(weights[vertex]);
                influences.extend(pairs.filter(|&(_, weight)| weight > 0.0));
            }
            // A vertex with no weight at all follows its first joint, as in three.js.
            if influences.is_empty() {
                influences.push((sets[0].0[vertex][0], 1.0));
            }
            if let Some((joint, _)) = influences.iter().find(|it| it.0 as usize >= skin.len()) {
                let count = skin.len();
                return Err(damaged(format!(
                    "a vertex follows joint {joint} of a skin that has {count}"
                )));
            }
            has_more |= influences.len() > 4;
            influences.sort_by(|a, b| b.1.total_cmp(&a.1));
            // Weights count as parts of their sum, so the strongest can use all 16 bits.
            let strongest = influences[0].1;
            for (slot, &(joint, weight)) in influences.iter().take(4).enumerate() {
                extra.joints[slot] = (skin.start + joint as usize) as u16;
                extra.weights[slot] = (weight / strongest * f32::from(u16::MAX) + 0.5) as u16;
            }
        }
        if has_more {
            self.leave_out("the weakest joints of vertices that have more than four");
        }
        Ok(())
    }

    /// Most targets move few of a mesh's vertices, so each vertex gets a list of those that move it.
    fn read_deltas(
        &mut self,
        attributes: Attributes,
        primitive: &Primitive,
        first_weight: usize,
        extras: &mut [VertexExtra],
    ) -> Result<()> {
        let mut found = Vec::new();
        for (weight, target) in (first_weight..).zip(primitive.morph_targets()) {
            let positions = attributes.geometry::<3>(target.positions())?;
            let normals = attributes.geometry::<3>(target.normals())?;
            let at = |list: &[[f32; 3]], vertex| {
                list.get(vertex).map_or(Vec3::ZERO, |&it: &[f32; 3]| it.into())
            };
            for vertex in 0..positions.len().max(normals.len()) {
                let position = at(&positions, vertex);
                let normal = at(&normals, vertex);
                if !(position.is_finite() && normal.is_finite()) {
                    return Err(damaged("a morph target holds a number that is not finite"));
                }
                if position != Vec3::ZERO || normal != Vec3::ZERO {
                    let delta = Delta { position, weight: weight as f32, normal, unused: 0.0 };
                    found.push((vertex, delta));
                    let reach = &mut self.rig.morphs[weight].reach;
                    *reach = reach.max(position.length());
                }
            }
            check_limit(
                self.rig.deltas.len() + found.len(),
                DELTAS,
                "vertices moved by morph targets",
            )?;
        }
        // They were found target by target, and are stored vertex by vertex.
        found.sort_by_key(|&(vertex, _)| vertex);
        for list in found.chunk_by(|a, b| a.0 == b.0) {
            extras[list[0].0].deltas = [self.rig.deltas.len() as u32, list.len() as u32];
            self.rig.deltas.extend(list.iter().map(|&(_, delta)| delta));
        }
        Ok(())
    }
}

/// A primitive's vertices in the space of its mesh, with the material's colour multiplied in.
fn vertices(
    attributes: Attributes,
    primitive: &Primitive,
    surface: &Surface,
    colors: Vec<[f32; 4]>,
) -> Result<Vec<Vertex>> {
    let get = |semantic| primitive.get(&semantic);
    let opaque = surface.material.alpha == Alpha::Opaque;
    let tinted = |color: Vec4| {
        let color = color * surface.color;
        Color::from_linear(if opaque { color.with_w(1.0) } else { color })
    };
    let plain = tinted(Vec4::ONE);
    let positions = attributes.geometry(get(Semantic::Positions))?;
    let mut vertices: Vec<_> =
        positions.into_iter().map(|at: [f32; 3]| Vertex::new(at.into(), plain)).collect();

    for (vertex, normal) in vertices.iter_mut().zip(attributes.geometry(get(Semantic::Normals))?) {
        // A normal that stays zero is worked out.
        if Vec3::from_array(normal).is_finite() {
            vertex.normal = Vec3::from_array(normal);
        }
    }
    for (vertex, color) in vertices.iter_mut().zip(colors) {
        vertex.color = tinted(color.into());
    }
    let uvs = attributes.uvs(get(Semantic::TexCoords(surface.uv_sets[0].unwrap_or(0))))?;
    for (vertex, uv) in vertices.iter_mut().zip(uvs) {
        vertex.uv = Vec2::from(uv);
    }
    Ok(vertices)
}

/// The second set of texture coordinates, and the tangents.
fn read_map_attributes(
    attributes: Attributes,
    primitive: &Primitive,
    surface: &Surface,
    extras: &mut [VertexExtra],
) -> Result<()> {
    let get = |semantic| primitive.get(&semantic);
    let uvs = attributes.uvs(surface.uv_sets[1].and_then(|set| get(Semantic::TexCoords(set))))?;
    for (extra, uv) in extras.iter_mut().zip(uvs) {
        extra.uv = Vec2::from(uv);
    }
    // Tangents count only beside normals, and serve only a normal map.
    if surface.material.maps[NORMAL_MAP].is_some() && get(Semantic::Normals).is_some() {
        let tangents = attributes.geometry::<4>(get(Semantic::Tangents))?;
        for (extra, tangent) in extras.iter_mut().zip(tangents) {
            // A tangent that is not set is worked out for each pixel.
            if Vec3::from_slice(&tangent).try_normalize().is_some() {
                extra.set_tangent(Vec4::from_array(tangent));
            }
        }
    }
    Ok(())
}

/// Three indices for each triangle. In a strip or a fan, each index after the second makes one.
fn triangles(mode: Mode, order: Vec<u32>) -> Result<Vec<u32>> {
    if mode == Mode::Triangles {
        return Ok(order);
    }
    check_size(0, 3 * order.len().saturating_sub(2))?;
    let triangle = |at: usize| match mode {
        Mode::TriangleFan => [0, at - 1, at],
        // Every other triangle of a strip is swapped, so that all wind the same way.
        _ if at.is_multiple_of(2) => [at - 2, at - 1, at],
        _ => [at - 1, at - 2, at],
    };
    Ok((2..order.len()).flat_map(triangle).map(|at| order[at]).collect())
}
