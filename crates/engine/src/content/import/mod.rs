//! Model files. Each format's reader hands its triangles and textures to an `Assembly`, which
//! keeps count of the limits and joins them into one model.

#[cfg(any(feature = "obj", feature = "gltf"))]
mod assembly;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "obj")]
mod obj;

use super::{Model, check_limit};
use crate::base::error::{Error, Result};

/// The largest model file that is read.
pub(crate) const MODEL_BYTES: usize = 64 << 20;

/// Reads a file that is named relative to the model.
type Sibling<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>>;

/// Reads an OBJ, glTF or GLB file, by the extension of its `name`.
#[cfg_attr(not(any(feature = "obj", feature = "gltf")), expect(unused_variables))]
pub(crate) fn read_model(name: &str, bytes: &[u8], sibling: Sibling) -> Result<Model> {
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
    let model = check_limit(bytes.len(), MODEL_BYTES, "bytes").and_then(|()| match &*extension {
        #[cfg(feature = "obj")]
        "obj" => obj::read(bytes, assembly::Assembly::new(name, sibling)),
        #[cfg(not(feature = "obj"))]
        "obj" => Err(super::needs_feature("obj")),
        #[cfg(feature = "gltf")]
        "gltf" | "glb" => gltf::read(bytes, assembly::Assembly::new(name, sibling)),
        #[cfg(not(feature = "gltf"))]
        "gltf" | "glb" => Err(super::needs_feature("gltf")),
        _ => Err(Error::new("a model's name must end in .obj, .gltf or .glb")),
    });
    model.map_err(|error| error.in_file(name))
}
