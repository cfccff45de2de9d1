//! Wavefront OBJ files. Start at [`read`].
//!
//! A file lists positions (`v`), texture coordinates (`vt`) and normals (`vn`) apart, and each
//! corner of a face (`f 1/1/1 2/1/1 3/2/1`) has an index into each list. A GPU has one index for a
//! whole vertex, so every different triple of indices becomes a vertex.
//!
//! The tobj crate is not used. It names no lines in its errors, misaligns its arrays when only some
//! faces have normals or only some vertices have colours, and panics on `Kd 0.5`.

mod mtl;
mod text;

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::assembly::{Assembly, MESHES};
use crate::base::color::Color;
use crate::base::error::{Error, Result};
use crate::content::model::check_size;
use crate::content::{Model, Vertex, check_limit, polygon};
use text::{number, statements, words};

/// The most corners of one face. Cutting it into triangles can take the square of this many steps.
const CORNERS: usize = 4096;
/// The most that those squares may add up to, which is 16 of the largest faces.
const TRIANGULATION_STEPS: usize = 16 * CORNERS * CORNERS;

pub(super) fn read(bytes: &[u8], mut model: Assembly) -> Result<Model> {
    let mut file = ObjFile::default();
    statements(bytes, &mut |keyword, arguments| file.add_statement(keyword, arguments))?;

    let library = mtl::read(&file.libraries, &mut model)?;
    if let Some(name) = file.materials.iter().find(|name| !library.contains_key(*name)) {
        model.warn(format_args!("no library has the material `{name:.60}`, so it is white"));
    }

    let white = mtl::WHITE;
    for group in &file.groups {
        let material = group.material.and_then(|index| library.get(&file.materials[index]));
        let material = material.unwrap_or(&white);
        let mut tint = material.color;
        let mut part = 0;
        if let Some(texture) = &material.texture {
            part = model.textured_part(texture)?;
            // Some exporters write black for a colour that the texture replaces.
            if tint.truncate() == Vec3::ZERO {
                tint = Vec3::ONE.extend(tint.w);
            }
        }
        let (vertices, corners) = file.vertices(group, tint);
        model.add(part, &vertices, &triangulate(&vertices, &corners, &group.face_sizes))?;
    }
    let (model, _) = model.finish()?;
    Ok(model)
}

/// What a file says, with every index checked.
#[derive(Default)]
struct ObjFile {
    positions: Vec<Vec3>,
    /// One for each position. It is white unless the `v` statement gives a colour too.
    colors: Vec<Vec3>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    groups: Vec<Group>,
    /// The arguments of each `mtllib`.
    libraries: Vec<String>,
    /// The name in each `usemtl`.
    materials: Vec<String>,
    /// These two are counted against the limits.
    triangles: usize,
    triangulation_steps: usize,
}

/// Faces in a row that may share vertices: they have one material and the same kinds of index.
struct Group {
    /// An index into [`ObjFile::materials`].
    material: Option<usize>,
    /// The corners of one face after another, and how many each face has.
    corners: Vec<Corner>,
    face_sizes: Vec<u16>,
}

/// Indices into the file's lists, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Corner {
    position: u32,
    uv: Option<u32>,
    normal: Option<u32>,
}

impl ObjFile {
    fn add_statement(&mut self, keyword: &str, arguments: &str) -> Result<()> {
        match keyword {
            "v" | "vt" | "vn" => self.add_vector(keyword, arguments)?,
            "f" => self.add_face(arguments)?,
            "mtllib" => self.libraries.push(arguments.to_owned()),
            "usemtl" => self.materials.push(arguments.to_owned()),
            // Objects, smoothing groups, lines and curves make no difference to the model.
            _ => {}
        }
        let changes = self.groups.len().max(self.materials.len() + self.libraries.len());
        check_limit(changes, MESHES, "changes of material")?;
        let longest_list = self.positions.len().max(self.uvs.len()).max(self.normals.len());
        check_size(longest_list, 3 * self.triangles)
    }

    fn add_vector(&mut self, keyword: &str, arguments: &str) -> Result<()> {
        let mut rest = words(arguments);
        let count = rest.clone().count();
        let mut next = || {
            let word = rest.next().unwrap_or_default();
            // Exporters write NaN for the normals of faces with no area. Zero ones are worked out.
            let is_unset = keyword == "vn" && word.to_ascii_lowercase().contains("nan");
            if is_unset { Ok(0.0) } else { number(word) }
        };
        match (keyword, count) {
            // A fourth number is a weight, which only curves use.
            ("v", 3 | 4) => {
                self.positions.push(vec3(next()?, next()?, next()?));
                self.colors.push(Vec3::ONE);
            }
            ("v", 6 | 7) => {
                self.positions.push(vec3(next()?, next()?, next()?));
                self.colors.push(vec3(next()?, next()?, next()?));
            }
            // OBJ's v runs upwards from 0 at the bottom, and ours downwards.
            ("vt", 1) => self.uvs.push(vec2(next()?, 1.0)),
            ("vt", 2 | 3) => self.uvs.push(vec2(next()?, 1.0 - next()?)),
            ("vn", 3) => self.normals.push(vec3(next()?, next()?, next()?)),
            _ => return Err(Error::new(format!("`{keyword}` cannot take {count} numbers"))),
        }
        Ok(())
    }

    fn add_face(&mut self, arguments: &str) -> Result<()> {
        let size = words(arguments).count();
        check_limit(size, CORNERS, "corners in a face")?;
        self.triangulation_steps += size * size;
        if self.triangulation_steps > TRIANGULATION_STEPS {
            return Err(Error::new("too many faces have many corners; export them as triangles"));
        }
        if size < 3 {
            return Err(Error::new("a face needs three corners or more"));
        }
        self.triangles += size - 2;

        let mut corners = Vec::with_capacity(size);
        for word in words(arguments) {
            corners.push(self.corner(word)?);
        }

        // A face has texture coordinates, or normals, only if all of its corners do.
        let has_uvs = corners.iter().all(|corner| corner.uv.is_some());
        let has_normals = corners.iter().all(|corner| corner.normal.is_some());
        for corner in &mut corners {
            if !has_uvs {
                corner.uv = None;
            }
            if !has_normals {
                corner.normal = None;
            }
        }

        let material = self.materials.len().checked_sub(1);
        match self.groups.last_mut() {
            Some(group)
                if group.material == material
                    && group.corners[0].uv.is_some() == has_uvs
                    && group.corners[0].normal.is_some() == has_normals =>
            {
                group.corners.extend(corners);
                group.face_sizes.push(size as u16);
            }
            _ => self.groups.push(Group { material, corners, face_sizes: vec![size as u16] }),
        }
        Ok(())
    }

    /// Reads `1`, `1/2`, `1//3` or `1/2/3`.
    fn corner(&self, word: &str) -> Result<Corner> {
        let optional = |word: Option<&str>, count, kind| match word {
            // Some exporters write indices into a list that the file does not have.
            Some(word) if !word.is_empty() && count > 0 => index(word, count, kind).map(Some),
            _ => Ok(None),
        };
        let mut indices = word.splitn(3, '/');
        Ok(Corner {
            position: index(indices.next().unwrap_or_default(), self.positions.len(), "vertex")?,
            uv: optional(indices.next(), self.uvs.len(), "texture")?,
            normal: optional(indices.next(), self.normals.len(), "normal")?,
        })
    }

    /// Makes a vertex for each different corner of a group, and gives each corner's vertex.
    fn vertices(&self, group: &Group, tint: Vec4) -> (Vec<Vertex>, Vec<u32>) {
        let color = |corner: &Corner| self.colors[corner.position as usize];
        // Most files have colours from 0 to 1, but scanners write them from 0 to 255.
        let is_in_bytes = group.corners.iter().any(|corner| color(corner).max_element() > 2.0);
        let full = if is_in_bytes { 255.0 } else { 1.0 };

        let mut vertices = Vec::new();
        let mut indices = Vec::with_capacity(group.corners.len());
        let mut known = HashMap::new();
        for corner in &group.corners {
            let index = *known.entry(*corner).or_insert(vertices.len() as u32);
            indices.push(index);
            if index as usize == vertices.len() {
                let rounded = (color(corner) / full).extend(1.0) * tint * 255.0 + 0.5;
                let [r, g, b, a] = rounded.to_array().map(|channel| channel as u8);
                vertices.push(Vertex {
                    position: self.positions[corner.position as usize],
                    normal: corner.normal.map_or(Vec3::ZERO, |at| self.normals[at as usize]),
                    uv: corner.uv.map_or(Vec2::ZERO, |at| self.uvs[at as usize]),
                    color: Color::rgba(r, g, b, a),
                });
            }
        }
        (vertices, indices)
    }
}

/// Reads an index into a list of `count` items so far. 1 is the first item, and -1 the latest.
fn index(word: &str, count: usize, kind: &str) -> Result<u32> {
    let Ok(number) = word.parse::<isize>() else {
        return Err(Error::new(format!("expected a {kind} index, not `{word:.40}`")));
    };
    let steps = number.unsigned_abs();
    if !(1..=count).contains(&steps) {
        return Err(Error::new(format!(
            "{kind} index {word:.40} is out of range: the lines above define {count}"
        )));
    }
    Ok(if number < 0 { count - steps } else { steps - 1 } as u32)
}

/// Cuts faces into triangles. `corners` has the vertices of one face after another.
fn triangulate(vertices: &[Vertex], mut corners: &[u32], face_sizes: &[u16]) -> Vec<u32> {
    let mut triangles = Vec::new();
    for &size in face_sizes {
        let (face, rest) = corners.split_at(size.into());
        corners = rest;
        let outline: Vec<Vec3> = face.iter().map(|&at| vertices[at as usize].position).collect();
        for corner in polygon::triangulate(&outline) {
            triangles.push(face[corner as usize]);
        }
    }
    triangles
}
