//! Flattens a glTF scene into one model.

use glam::{Mat3, Mat4, Vec3, Vec4};
use gltf::accessor::DataType::{F32, U8, U16, U32};
use gltf::accessor::Dimensions;
use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use gltf::{Document, Node, Primitive, Semantic};

use super::assembly::{Assembly, MESHES};
use super::gltf_file::{File, damaged};
use crate::base::color::Color;
use crate::base::error::Result;
use crate::content::model::check_size;
use crate::content::{Model, Vertex, within};

pub(super) fn read(bytes: &[u8], mut model: Assembly) -> Result<Model> {
    let file = File::open(bytes, &mut model)?;
    let mut open: Vec<_> =
        roots(&file.document).into_iter().map(|node| (node, Mat4::IDENTITY)).collect();
    let mut visited = vec![false; file.document.nodes().len()];
    let mut meshes = 0;
    while let Some((node, parent)) = open.pop() {
        if std::mem::replace(&mut visited[node.index()], true) {
            return Err(damaged(format!("node {} is in the scene twice", node.index())));
        }
        let world = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            meshes += 1;
            within(meshes, MESHES, "meshes")?;
            if matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)
            {
                place(&file, &primitive, world, &mut model)?;
            }
        }
        open.extend(node.children().map(|child| (child, world)));
    }
    model.finish()
}

/// The nodes of the default scene, or of the first, or else all that have no parent.
fn roots(document: &Document) -> Vec<Node<'_>> {
    if let Some(scene) = document.default_scene().or_else(|| document.scenes().next()) {
        return scene.nodes().collect();
    }
    let mut is_child = vec![false; document.nodes().len()];
    document
        .nodes()
        .flat_map(|node| node.children())
        .for_each(|child| is_child[child.index()] = true);
    document.nodes().filter(|node| !is_child[node.index()]).collect()
}

fn place(file: &File, primitive: &Primitive, world: Mat4, model: &mut Assembly) -> Result<()> {
    let material = primitive.material();
    let surface = material.pbr_metallic_roughness();
    let (mut part, mut uv_set) = (0, 0);
    if let Some(info) = surface.base_color_texture() {
        let image = info.texture().source().index();
        part =
            model.textured_part(&format!("image {image}"), |sibling| file.image(image, sibling))?;
        uv_set = info.tex_coord();
    }
    let count = check(file, primitive, uv_set)?;
    let reader = primitive.reader(|buffer| Some(&file.buffers[buffer.index()][..]));

    // Normals go by the cofactor matrix: the inverse transpose, but defined for a flat scale too.
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_mat4(world);
    let mirrored = x.cross(y).dot(z) < 0.0;
    let cofactors =
        Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * if mirrored { -1.0 } else { 1.0 };
    let opaque = material.alpha_mode() == AlphaMode::Opaque;
    let tinted = |color: Vec4| {
        let color = color * Vec4::from(surface.base_color_factor());
        Color::from_linear(if opaque { color.with_w(1.0) } else { color })
    };

    let mut vertices = vec![Vertex::new(Vec3::ZERO, tinted(Vec4::ONE)); count];
    fill(&mut vertices, reader.read_positions(), |vertex, at| {
        vertex.position = (world * Vec3::from(at).extend(1.0)).truncate();
    });
    fill(&mut vertices, reader.read_normals(), |vertex, normal| {
        vertex.normal = (cofactors * Vec3::from(normal)).normalize_or_zero();
    });
    let uvs = reader.read_tex_coords(uv_set).map(|uvs| uvs.into_f32());
    fill(&mut vertices, uvs, |vertex, uv| vertex.uv = uv.into());
    let colors = reader.read_colors(0).map(|colors| colors.into_rgba_f32());
    fill(&mut vertices, colors, |vertex, color| vertex.color = tinted(color.into()));

    let order = match reader.read_indices() {
        Some(indices) => indices.into_u32().collect(),
        None => (0..count as u32).collect(),
    };
    let mut indices = triangles(primitive.mode(), order)?;
    if mirrored {
        indices.reverse();
    }
    model.add(part, &vertices, &indices)
}

/// Checks every accessor that will be read, and gives the number of vertices.
fn check(file: &File, primitive: &Primitive, uv_set: u32) -> Result<usize> {
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    let count = primitive.get(&Semantic::Positions).map_or(0, |positions| positions.count());
    for (semantic, shapes, types) in [
        (Semantic::Positions, &[Vec3][..], &[F32][..]),
        (Semantic::Normals, &[Vec3], &[F32]),
        (Semantic::TexCoords(uv_set), &[Vec2], &[U8, U16, F32]),
        (Semantic::Colors(0), &[Vec3, Vec4], &[U8, U16, F32]),
    ] {
        let Some(accessor) = primitive.get(&semantic) else { continue };
        file.check(&accessor, shapes, types)?;
        if accessor.count() != count {
            return Err(damaged("a mesh's attributes differ in length"));
        }
    }
    primitive
        .indices()
        .map_or(Ok(()), |indices| file.check(&indices, &[Scalar], &[U8, U16, U32]))?;
    Ok(count)
}

fn fill<T>(
    vertices: &mut [Vertex],
    values: Option<impl Iterator<Item = T>>,
    set: impl Fn(&mut Vertex, T),
) {
    vertices
        .iter_mut()
        .zip(values.into_iter().flatten())
        .for_each(|(vertex, value)| set(vertex, value));
}

/// Unrolls a strip or a fan.
fn triangles(mode: Mode, order: Vec<u32>) -> Result<Vec<u32>> {
    if mode == Mode::Triangles {
        return Ok(order);
    }
    check_size(0, 3 * order.len().saturating_sub(2))?;
    let triangle = |at: usize| match mode {
        Mode::TriangleFan => [0, at - 1, at],
        _ if at.is_multiple_of(2) => [at - 2, at - 1, at],
        _ => [at - 1, at - 2, at],
    };
    Ok((2..order.len()).flat_map(triangle).map(|at| order[at]).collect())
}
