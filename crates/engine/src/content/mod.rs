//! Images and models on the CPU, and the file formats that hold them.

#[cfg(feature = "gif")]
mod gif;
#[cfg(not(feature = "gif"))]
#[path = "no_gif.rs"]
mod gif;
mod image;
mod import;
mod model;
mod normals;
#[cfg(feature = "gif")]
mod palette;
#[cfg(feature = "png")]
mod png;
mod polygon;
mod shapes;
#[cfg(test)]
mod tests;

pub(crate) use gif::GifCapture;
pub(crate) use image::IMAGE_BYTES;
pub use image::Image;
pub(crate) use import::{MODEL_BYTES, read_model};
pub use model::{Model, Vertex};

use crate::base::error::{Error, Result};

/// Refuses a `count` of `things` that is past its limit.
fn within(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        return Err(Error::new(format!("too many {things}: the limit is {limit}")));
    }
    Ok(())
}

#[cfg(not(all(feature = "png", feature = "gif", feature = "obj", feature = "gltf")))]
fn needs_feature(feature: &str) -> Error {
    Error::new(format!("this format needs the engine's `{feature}` feature; add it in Cargo.toml"))
}
