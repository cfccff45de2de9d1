//! Turns a finished [`Canvas`](crate::draw::Canvas) into wgpu calls.

pub(crate) mod access;
pub(crate) mod backends;
mod bindings;
mod blits;
mod buffers;
mod cache;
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
mod statics;
mod targets;
mod textures;
mod trial;
#[cfg(target_arch = "wasm32")]
mod wgsl_rewrite;

pub(crate) use gpu::GpuContext;
pub(crate) use renderer::{Output, Renderer};
