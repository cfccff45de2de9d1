//! Gathers a file's meshes and textures into one model, within the limits.

#[cfg(feature = "obj")]
use std::fmt::Display;
use std::sync::Arc;

use super::{MODEL_BYTES, Sibling};
use crate::base::error::{Error, Result};
use crate::content::model::{Part, check_indices, check_size};
use crate::content::{Image, Model, Vertex, check_limit};

/// The most meshes, counting each placement and each change of material.
pub(super) const MESHES: usize = 100_000;
/// The most textures, material libraries and buffers.
const RESOURCES: usize = 256;
/// The most bytes in them, together.
const RESOURCE_BYTES: usize = 2 * MODEL_BYTES;
/// The most pixels in the textures, together.
const TEXTURE_PIXELS: usize = 8192 * 8192;

/// A model in the making.
pub(super) struct Assembly<'a> {
    /// The file's name, for warnings.
    pub name: &'a str,
    pub sibling: Sibling<'a>,
    vertices: Vec<Vertex>,
    index_count: usize,
    /// The parts, each with its indices. The first has no texture.
    parts: Vec<(Part, Vec<u32>)>,
    /// Each texture that was asked for, and its part.
    #[cfg(feature = "obj")]
    textures: Vec<(String, usize)>,
    resources: usize,
    resource_bytes: usize,
    pixels: usize,
}

impl<'a> Assembly<'a> {
    pub fn new(name: &'a str, sibling: Sibling<'a>) -> Self {
        Self {
            name,
            sibling,
            vertices: Vec::new(),
            index_count: 0,
            parts: vec![Default::default()],
            #[cfg(feature = "obj")]
            textures: Vec::new(),
            resources: 0,
            resource_bytes: 0,
            pixels: 0,
        }
    }

    /// An empty assembly for the same file, with the same buffers counted. If reading into it fails,
    /// this one is still clean for another try.
    #[cfg(feature = "gltf")]
    pub fn attempt(&mut self) -> Assembly<'_> {
        let Self { resources, resource_bytes, .. } = *self;
        Assembly { resources, resource_bytes, ..Assembly::new(self.name, &mut *self.sibling) }
    }

    #[cfg(feature = "obj")]
    pub fn warn(&self, message: impl Display) {
        crate::base::error::warn(Error::new(message).in_file(self.name));
    }

    /// Counts an attempt to read a texture, a material library or a buffer against the limits.
    pub fn count_file(&mut self, read: &Result<Vec<u8>>) -> Result<()> {
        self.resources += 1;
        self.resource_bytes += read.as_ref().map_or(0, Vec::len);
        check_limit(self.resources, RESOURCES, "textures, material libraries and buffers")?;
        check_limit(self.resource_bytes, RESOURCE_BYTES, "bytes of textures, materials and buffers")
    }

    /// The part that shows the texture `name`, or the plain part if it cannot be read.
    #[cfg(feature = "obj")]
    pub fn textured_part(&mut self, name: &str) -> Result<usize> {
        if let Some(&(_, part)) = self.textures.iter().find(|(known, _)| known == name) {
            return Ok(part);
        }
        let bytes = (self.sibling)(name);
        self.count_file(&bytes)?;
        let part = match bytes.and_then(|bytes| Image::decode(&bytes)) {
            Ok(image) => {
                let texture = Some(self.keep(image)?);
                self.add_part(Part { texture, ..Part::default() })
            }
            Err(error) => {
                self.warn(format_args!("a texture is left out: {}", error.in_file(name)));
                0
            }
        };
        self.textures.push((name.to_owned(), part));
        Ok(part)
    }

    /// Counts a texture's pixels against the limit.
    pub fn keep(&mut self, image: Image) -> Result<Arc<Image>> {
        self.pixels += image.pixels().len();
        check_limit(self.pixels, TEXTURE_PIXELS, "pixels in the textures")?;
        Ok(Arc::new(image))
    }

    /// Gives the number of the new part, which has no triangles yet.
    pub fn add_part(&mut self, part: Part) -> usize {
        self.parts.push((part, Vec::new()));
        self.parts.len() - 1
    }

    /// Adds triangles to a part; part 0 has no texture.
    pub fn add(&mut self, part: usize, vertices: &[Vertex], indices: &[u32]) -> Result<()> {
        self.index_count += indices.len();
        check_size(self.vertices.len() + vertices.len(), self.index_count)?;
        check_indices(indices, vertices.len())?;
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.parts[part].1.extend(indices.iter().map(|index| first + index));
        Ok(())
    }

    /// Gives the model, and the vertices that were copied to its end for their normals.
    pub fn finish(self) -> Result<(Model, Vec<usize>)> {
        if self.index_count == 0 {
            return Err(Error::new("the file holds no faces; export a mesh, with text in UTF-8"));
        }
        let mut all = Vec::with_capacity(self.index_count);
        let mut parts = Vec::new();
        for (part, indices) in self.parts {
            if indices.is_empty() {
                continue;
            }
            let start = all.len() as u32;
            all.extend(indices);
            parts.push(Part { indices: start..all.len() as u32, ..part });
        }
        let (model, copies) = Model::with_copies(self.vertices, all)?;
        Ok((Model { parts, ..model }, copies))
    }
}
