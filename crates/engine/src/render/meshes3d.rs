//! Models on the GPU.

use super::{GpuContext, textures::Textures};
use crate::assets::Assets;
use crate::base::{color::Color, handle::Mesh, map::FastMap};
use crate::content::material::{Alpha, COLOR_MAP, MAPS, Material};
use crate::content::{Image, Model};
use glam::{Vec3, Vec4};
use std::sync::Arc;
use wgpu::{Buffer, BufferUsages, TextureView};

pub(super) struct Uploaded {
    revision: u64,
    pub indices: Buffer,
    pub at_rest: Vertices,
    /// What poses start from.
    pub bound: Vertices,
    /// The morph targets.
    pub deltas: TextureView,
    /// One for each of the model's.
    pub parts: Vec<UploadedPart>,
    /// Whether no vertex has a colour of its own.
    pub is_white: bool,
}

#[derive(Clone)]
pub(super) struct Vertices {
    pub main: Buffer,
    /// A glTF model has these.
    pub extras: Option<Buffer>,
}

pub(super) struct UploadedPart {
    pub maps: [Option<TextureView>; MAPS],
    /// A [`MaterialBlock`], if it has a material.
    pub block: Option<Buffer>,
}

/// `CaromMaterial` in `shaders/models3d.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct MaterialBlock {
    emission: Vec3,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    maps: [[Vec4; 2]; MAPS],
    lit: Vec4,
}

impl From<&Material> for MaterialBlock {
    fn from(material: &Material) -> Self {
        let maps = material.maps.each_ref().map(|map| {
            let Some(map) = map else { return [Vec4::X, Vec4::Y] };
            let [a, b, c, d, x, y] = map.transform.to_cols_array();
            [Vec4::new(a, c, x, map.second_uv.into()), Vec4::new(b, d, y, 0.0)]
        });
        Self {
            emission: material.emission,
            cutoff: if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { 0.0 },
            metallic: material.metallic,
            roughness: material.roughness,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            maps,
            lit: Vec4::splat((!material.unlit).into()),
        }
    }
}

#[derive(Default)]
pub(super) struct Meshes(FastMap<Mesh, Arc<Uploaded>>);

impl Meshes {
    /// Drops those that were freed or replaced.
    pub fn drop_stale(&mut self, assets: &Assets) {
        self.0.retain(|mesh, old| {
            assets.meshes.get(mesh.0).is_some_and(|now| now.revision == old.revision)
        });
    }

    pub fn get<'a>(
        &mut self,
        gpu: &GpuContext,
        textures: &mut Textures,
        assets: &'a Assets,
        mesh: Mesh,
    ) -> Option<(&'a Model, Arc<Uploaded>)> {
        let data = assets.meshes.get(mesh.0).filter(|data| !data.value.model.indices.is_empty())?;
        let model = &data.value.model;
        let upload = || Arc::new(upload(gpu, textures, model, data.revision));
        Some((model, self.0.entry(mesh).or_insert_with(upload).clone()))
    }
}

fn upload(gpu: &GpuContext, textures: &mut Textures, model: &Model, revision: u64) -> Uploaded {
    use bytemuck::{bytes_of, cast_slice};
    let buffer = |contents: &[u8], usage| {
        let buffer = super::buffers::create(gpu, usage, contents.len() as u64);
        gpu.queue.write_buffer(&buffer, 0, contents);
        buffer
    };
    let vertices = |main: &[u8], extras: &[u8]| Vertices {
        main: buffer(main, BufferUsages::VERTEX),
        extras: (!extras.is_empty()).then(|| buffer(extras, BufferUsages::VERTEX)),
    };
    let at_rest = vertices(cast_slice(&model.vertices), cast_slice(&model.extras));
    let rig = model.rig.as_deref();
    let bound = match rig.and_then(|rig| rig.bound.as_ref()) {
        Some((main, extras)) => vertices(cast_slice(main), cast_slice(extras)),
        None => at_rest.clone(),
    };
    let deltas = textures.list(rig.map_or(&[], |rig| cast_slice(&rig.deltas)), None);

    // Parts that have the same image share its texture.
    let mut shared = FastMap::default();
    let mut texture = |image: &Arc<Image>, premultiplied: bool| {
        let entry = shared.entry((Arc::as_ptr(image), premultiplied));
        entry.or_insert_with(|| textures.create(image, premultiplied)).clone()
    };
    let mut parts = Vec::new();
    for part in &model.parts {
        let mut maps: [Option<TextureView>; MAPS] = Default::default();
        maps[COLOR_MAP] = part.texture.as_ref().map(|image| texture(image, true));
        let mut block = None;
        if let Some(material) = &part.material {
            for (slot, map) in material.maps.iter().enumerate() {
                // Where alpha does not count, a clear texel must keep its colour.
                let premultiplied = slot == COLOR_MAP && material.alpha != Alpha::Opaque;
                maps[slot] = map.as_ref().map(|map| texture(&map.image, premultiplied));
            }
            block =
                Some(buffer(bytes_of(&MaterialBlock::from(&**material)), BufferUsages::UNIFORM));
        }
        parts.push(UploadedPart { maps, block });
    }
    let indices = buffer(cast_slice(&model.indices), BufferUsages::INDEX);
    let is_white = model.vertices.iter().all(|vertex| vertex.color == Color::WHITE);
    Uploaded { revision, indices, at_rest, bound, deltas, parts, is_white }
}

#[test]
fn a_model_has_the_sizes_that_the_shader_reads() {
    use crate::content::{Vertex, rig::VertexExtra};
    assert_eq!(size_of::<MaterialBlock>(), 208);
    assert_eq!(size_of::<Vertex>(), 36);
    assert_eq!(size_of::<VertexExtra>(), 36);
}
