//! Turns a finished [`Canvas`](crate::draw::Canvas) into wgpu calls.

mod bindings;
mod buffers;
mod cache;
mod gpu;
pub(crate) mod loan;
mod meshes;
mod pipelines;
mod readback;
mod renderer;
mod scenes;
mod sheets;
#[cfg(target_arch = "wasm32")]
mod strict;
mod textures;

pub(crate) use gpu::Gpu;
pub(crate) use renderer::{Output, Renderer};
