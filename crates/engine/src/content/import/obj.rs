//! OBJ files.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::assembly::Assembly;
use super::mtl::{self, PLAIN};
use super::obj_text::Rewritten;
use crate::base::color::Color;
use crate::base::error::{Error, Result};
use crate::content::{Model, Vertex, polygon};

pub(super) fn read(bytes: &[u8], mut model: Assembly) -> Result<Model> {
    let file = Rewritten::new(bytes)?;
    let library = mtl::read(&file.libraries, &mut model)?;
    if let Some(name) = file.materials.iter().find(|name| !library.contains_key(*name)) {
        model.warn(format_args!("no library has the material `{name:.60}`, so it is white"));
    }
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let (groups, _) =
        tobj::load_obj_buf(&mut file.text.as_bytes(), &options, |_| Ok(Default::default()))
            .map_err(Error::new)?;
    drop(file.text);
    for tobj::Model { name, mesh } in groups {
        let used =
            name.parse().ok().and_then(|place: usize| file.materials.get(place.checked_sub(1)?));
        let plain = PLAIN;
        let material = used.and_then(|name| library.get(name)).unwrap_or(&plain);
        let mut tint = material.color;
        let mut part = 0;
        if let Some(texture) = &material.texture {
            part = model.textured_part(texture, |sibling| sibling(texture))?;
            // Some exporters write black for a colour that the texture replaces.
            if tint.truncate() == Vec3::ZERO {
                tint = Vec3::ONE.extend(tint.w);
            }
        }
        let vertices = vertices(&mesh, tint);
        model.add(part, &vertices, &triangles(mesh, &vertices))?;
    }
    model.finish().map(|(model, _)| model)
}

fn vertices(mesh: &tobj::Mesh, tint: Vec4) -> Vec<Vertex> {
    let vector =
        |numbers: &[f32], at: usize| numbers.as_chunks().0.get(at).copied().map(Vec3::from);
    // Scanners write colours from 0 to 255.
    let full = if mesh.vertex_color.iter().any(|&channel| channel > 2.0) { 255.0 } else { 1.0 };
    let vertex = |(at, &position)| {
        let color = vector(&mesh.vertex_color, at).map_or(Vec3::ONE, |color| color / full);
        let [r, g, b, a] = (color.extend(1.0) * tint * 255.0 + 0.5).to_array().map(|c| c as u8);
        Vertex {
            position: Vec3::from_array(position),
            normal: vector(&mesh.normals, at).unwrap_or_default(),
            // OBJ's v runs upwards.
            uv: mesh.texcoords.as_chunks().0.get(at).map_or(Vec2::ZERO, |&[u, v]| vec2(u, 1.0 - v)),
            color: Color::rgba(r, g, b, a),
        }
    };
    mesh.positions.as_chunks().0.iter().enumerate().map(vertex).collect()
}

fn triangles(mesh: tobj::Mesh, vertices: &[Vertex]) -> Vec<u32> {
    // tobj gives no arities when every face is a triangle.
    if mesh.face_arities.is_empty() {
        return mesh.indices;
    }
    let (mut out, mut rest) = (Vec::new(), &mesh.indices[..]);
    for arity in mesh.face_arities {
        let face;
        (face, rest) = rest.split_at(arity as usize);
        let corners: Vec<Vec3> =
            face.iter().map(|&index| vertices[index as usize].position).collect();
        out.extend(polygon::triangulate(&corners).iter().map(|&corner| face[corner as usize]));
    }
    out
}
