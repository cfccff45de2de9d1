//! Models on the GPU.

use super::{GpuContext, textures::Textures};
use crate::assets::Assets;
use crate::base::{handle::Mesh, map::FastMap};
use std::ops::Range;
use std::sync::Arc;
use wgpu::{Buffer, BufferUsages, TextureView};

pub(super) struct Uploaded {
    revision: u64,
    pub vertices: Buffer,
    pub indices: Buffer,
    pub parts: Arc<[(Range<u32>, Option<TextureView>)]>,
}

#[derive(Default)]
pub(super) struct Meshes(FastMap<Mesh, Uploaded>);

impl Meshes {
    /// Drops those that were freed or replaced.
    pub fn drop_stale(&mut self, assets: &Assets) {
        self.0.retain(|mesh, old| {
            assets.meshes.get(mesh.0).is_some_and(|now| now.revision == old.revision)
        });
    }

    pub fn get(
        &mut self,
        gpu: &GpuContext,
        textures: &mut Textures,
        assets: &Assets,
        mesh: Mesh,
    ) -> Option<&Uploaded> {
        let data = assets.meshes.get(mesh.0).filter(|data| !data.value.model.indices.is_empty())?;
        Some(self.0.entry(mesh).or_insert_with(|| {
            let model = &data.value.model;
            let buffer = |contents: &[u8], usage| {
                let buffer = super::buffers::create(gpu, usage, contents.len() as u64);
                gpu.queue.write_buffer(&buffer, 0, contents);
                buffer
            };
            let mut shared = FastMap::default();
            let mut texture = |image: &Arc<_>| {
                shared.entry(Arc::as_ptr(image)).or_insert_with(|| textures.create(image)).clone()
            };
            Uploaded {
                revision: data.revision,
                vertices: buffer(bytemuck::cast_slice(&model.vertices), BufferUsages::VERTEX),
                indices: buffer(bytemuck::cast_slice(&model.indices), BufferUsages::INDEX),
                parts: model
                    .parts
                    .iter()
                    .map(|part| (part.indices.clone(), part.texture.as_ref().map(&mut texture)))
                    .collect(),
            }
        }))
    }
}
