//! Turns a finished [`Canvas`](crate::draw::Canvas) into wgpu calls.
//!
//! Start at `Renderer::encode` in `renderer`, which uploads a frame and has `targets` draw each
//! batch. A draw needs three things: its bytes from `buffers`, its `textures` in the groups of
//! `bindings`, and one of the `pipelines`, whose `sources` are put together from the WGSL in `shaders`.

pub(crate) mod access;
pub(crate) mod backends;
mod bindings;
mod blits;
mod buffers;
mod gpu;
mod gpu_timer;
mod groups3d;
mod lights;
mod meshes3d;
mod mipmaps;
mod pipelines;
mod readback;
mod renderer;
mod scenes3d;
mod software;
mod sources;
mod staging;
mod statics;
mod targets;
mod textures;

pub(crate) use gpu::GpuContext;
pub(crate) use renderer::{Output, Renderer};
