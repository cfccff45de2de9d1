//! Images and models on the CPU, and the file formats that hold them. Nothing here knows a GPU.
//!
//! - `image.rs` is a picture, which `png.rs` and `jpeg.rs` read. `sheet` adds frames and clips.
//! - `model.rs` is a list of triangles, which `shapes.rs` makes and `import` reads from a file.
//!   `rig` gives it bones and animations.
//! - `gif.rs` records a run, with the colours that `palette.rs` chooses.
//!
//! Players load files from anywhere, so each reader checks what a file asks for against a limit
//! before it allocates.

#[cfg(feature = "gif")]
mod gif;
#[cfg(not(feature = "gif"))]
#[path = "no_gif.rs"]
mod gif;
mod image;
mod import;
#[cfg(feature = "jpeg")]
mod jpeg;
pub(crate) mod material;
mod model;
mod normals;
#[cfg(feature = "gif")]
mod palette;
#[cfg(feature = "png")]
mod png;
mod polygon;
pub(crate) mod rig;
mod shapes;
mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use gif::GifCapture;
pub(crate) use image::IMAGE_BYTES;
pub use image::Image;
pub(crate) use import::{MODEL_BYTES, read_model};
pub use model::{Model, Vertex};
pub use rig::{BoneTransform, ModelClip, Pose};
pub(crate) use sheet::read_picture;
pub use sheet::{Clip, SheetFrame, Slice, SpriteSheet};

use crate::base::error::{Error, Result};
#[cfg(not(all(feature = "png", feature = "gif", feature = "obj", feature = "gltf")))]
use crate::files::needs_feature;

/// The most pixels along either side of an image file.
#[cfg(any(feature = "png", feature = "jpeg", feature = "aseprite", feature = "sheet-json"))]
const SIDE: u32 = 8192;

/// Refuses an image file that is too large, before it is decoded.
#[cfg(any(feature = "png", feature = "jpeg", feature = "aseprite"))]
fn check_sides(width: u32, height: u32) -> Result<()> {
    if width.max(height) > SIDE {
        let message = format!("the image is {width}x{height}; the limit is {SIDE} pixels a side");
        return Err(Error::new(message));
    }
    Ok(())
}

/// Refuses a `count` of `things` that is past its limit.
fn check_limit(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        return Err(Error::new(format!("too many {things}: the limit is {limit}")));
    }
    Ok(())
}
