//! Turns drawing calls into plain data: a [`Canvas`] of quads, batches and scenes. No GPU is here.
//!
//! To learn how, follow one call. `Frame::rect` in `shapes` makes a [`Quad`](quad::Quad) under the
//! draw state of `state`, and `layer` adds it to a batch, which becomes one draw call. `sprite` does
//! the same with a texture from the `atlas`, and `text` with one quad for each of its `glyphs`.
//! The files whose names end in `3d` begin at `scene3d`.

pub(crate) mod atlas;
mod billboard;
mod camera;
mod camera3d;
pub(crate) mod canvas;
mod frame;
mod glyph_pen;
pub(crate) mod glyphs;
pub(crate) mod keycap;
pub(crate) mod layer;
pub(crate) mod lights;
mod model3d;
mod paths;
pub(crate) mod quad;
pub(crate) mod recording;
mod rich_text;
mod scanlines;
mod scene3d;
pub(crate) mod scene3d_list;
mod scopes;
mod shapes;
mod sky3d;
mod sorting;
pub(crate) mod splits;
mod sprite;
mod state;
mod static_batch;
pub(crate) mod stream;
mod stroke;
mod targets;
mod text;
mod text3d;
mod tiles;
mod triangles;
pub(crate) mod view;

pub use billboard::BillboardDraw;
pub use camera::Camera;
pub use camera3d::{Camera3d, Ray};
pub(crate) use canvas::Canvas;
pub(crate) use frame::FrameInfo;
pub use frame::{Frame, Quality, Stats};
pub use lights::{LightDraw, Lights};
pub use paths::{Join, PathDraw};
pub use rich_text::RichText;
pub use scene3d::{MeshDraw, Scene3d};
pub use scopes::BlendMode;
pub use shapes::{ArcDraw, Cap, LineDraw, ShapeDraw};
pub use sprite::{Filter, SpriteDraw};
pub use text::{Align, TextDraw};
pub use text3d::Text3dDraw;
pub use tiles::{TileSprite, TilesDraw};
pub use triangles::{Mesh2dDraw, TriangleDraw, Vertex2d};
pub use view::Scale;
