//! Turns drawing calls into plain data: a [`Canvas`] of quads, batches and scenes. No GPU is here.

pub(crate) mod atlas;
mod camera;
mod camera3d;
pub(crate) mod canvas;
mod frame;
mod glyph_pen;
pub(crate) mod glyphs;
pub(crate) mod keycap;
pub(crate) mod layer;
mod paths;
pub(crate) mod quad;
mod rich_text;
mod scene3d;
pub(crate) mod scene3d_list;
mod shapes;
mod sprite;
mod text;
pub(crate) mod view;

pub use camera::Camera;
pub use camera3d::{Camera3d, Ray};
pub(crate) use canvas::Canvas;
pub(crate) use frame::FrameInfo;
pub use frame::{Frame, Quality, Stats};
pub use paths::{Join, PathDraw, TriangleDraw};
pub use rich_text::RichText;
pub use scene3d::{MeshDraw, Scene3d};
pub use shapes::{ArcDraw, Cap, LineDraw, ShapeDraw};
pub use sprite::{Filter, SpriteDraw};
pub use text::{Align, TextDraw};
pub use view::Scale;
