//! Bind groups, which give a shader its uniforms, textures and samplers. WebGL2 allows four:
//!
//! | Group | Holds |
//! |---|---|
//! | 0 | The globals of the render target or the scene, and the two samplers |
//! | 1 | An effect's own parameters and textures |
//! | 2 | Four images, or a model's material |
//! | 3 | In 3D, the shadow map and the poses |

use super::GpuContext;
use crate::assets::{EFFECT_TEXTURES, Shader};
use crate::base::map::FastMap;
use crate::content::material::{MAPS, MipmapMode, Sampling, Wrap};
use crate::draw::scene3d_list::Globals;
use std::hash::Hash;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Buffer, Device, Sampler,
    SamplerBindingType, TextureSampleType, TextureView,
};

/// Frames for which a [`Cache`] keeps an unused entry.
const MAX_IDLE_FRAMES: u8 = 2;

/// GPU objects that are made on demand and dropped when frames stop using them.
pub(super) struct Cache<K, V>(FastMap<K, (V, u8)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(FastMap::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        let (value, idle) = self.0.entry(key).or_insert_with(|| (make(), 0));
        *idle = 0;
        value.clone()
    }

    pub fn end_frame(&mut self) {
        self.0.retain(|_, (_, idle)| {
            *idle += 1;
            *idle <= MAX_IDLE_FRAMES
        });
    }
}

/// What a bind group is made of.
#[derive(PartialEq, Eq, Hash)]
enum GroupKey {
    Scene(Buffer),
    /// Effects whose parameters differ only in size have equal layouts, so the size is here too.
    Effect(BindGroupLayout, Option<(u32, u32)>, Buffer, [TextureView; EFFECT_TEXTURES]),
    Images([TextureView; 4]),
    Material(MaterialBinding),
    Shadow(TextureView, TextureView),
}

/// What a part of a glTF model is drawn with.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct MaterialBinding {
    pub maps: [TextureView; MAPS],
    pub samplings: [Sampling; MAPS],
    pub block: Buffer,
    pub deltas: TextureView,
}

pub(super) struct Bindings {
    device: Device,
    pub scene_layout: BindGroupLayout,
    pub images_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
    pub material_layout: BindGroupLayout,
    /// They fill an effect's group when there is none, since some browsers refuse a hole.
    pub no_effect_layout: BindGroupLayout,
    pub no_effect: BindGroup,
    map_samplers: FastMap<Sampling, Sampler>,
    linear: Sampler,
    nearest: Sampler,
    comparison: Sampler,
    groups: Cache<GroupKey, BindGroup>,
}

const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: true,
    min_binding_size: None,
};
const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
const IMAGE: BindingType = texture(TextureSampleType::Float { filterable: true });
const LIST: BindingType = texture(TextureSampleType::Float { filterable: false });

const fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

impl Bindings {
    pub fn new(GpuContext { device, .. }: &GpuContext) -> Self {
        use wgpu::{AddressMode::*, FilterMode::*, MipmapFilterMode as Mip};
        let sampler = |filter, mipmap_filter, address, compare| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                mag_filter: filter,
                min_filter: filter,
                mipmap_filter,
                compare,
                ..Default::default()
            })
        };
        let shadow = [
            texture(TextureSampleType::Depth),
            BindingType::Sampler(SamplerBindingType::Comparison),
            LIST,
        ];
        let block = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let material = [&[IMAGE; MAPS][..], &[SAMPLER; MAPS], &[block, LIST]].concat();
        let no_effect_layout = layout(device, []);
        Self {
            device: device.clone(),
            scene_layout: layout(device, (0..).zip([UNIFORM, SAMPLER, SAMPLER])),
            images_layout: layout(device, (0..).zip([IMAGE; 4])),
            shadow_layout: layout(device, (0..).zip(shadow)),
            material_layout: layout(device, (0..).zip(material)),
            no_effect: group(device, &no_effect_layout, []),
            no_effect_layout,
            map_samplers: FastMap::default(),
            linear: sampler(Linear, Mip::Linear, Repeat, None),
            nearest: sampler(Nearest, Mip::Nearest, Repeat, None),
            comparison: sampler(
                Linear,
                Mip::Nearest,
                ClampToEdge,
                Some(wgpu::CompareFunction::LessEqual),
            ),
            groups: Cache::default(),
        }
    }

    pub fn effect_layout(&self, shader: &Shader) -> BindGroupLayout {
        layout(&self.device, declared(shader, |_| UNIFORM, |_| IMAGE, SAMPLER))
    }

    pub fn scene(&mut self, uniforms: &Buffer) -> BindGroup {
        self.groups.get(GroupKey::Scene(uniforms.clone()), || {
            let [linear, nearest] = [&self.linear, &self.nearest].map(BindingResource::Sampler);
            let globals = block(uniforms, size_of::<Globals>() as u32);
            group(&self.device, &self.scene_layout, (0..).zip([globals, linear, nearest]))
        })
    }

    pub fn effect(
        &mut self,
        layout: &BindGroupLayout,
        shader: &Shader,
        uniforms: &Buffer,
        textures: &[TextureView; EFFECT_TEXTURES],
    ) -> BindGroup {
        let parameters = shader.interface.block;
        let key = GroupKey::Effect(layout.clone(), parameters, uniforms.clone(), textures.clone());
        self.groups.get(key, || {
            let texture = |index| BindingResource::TextureView(&textures[index]);
            let sampler = BindingResource::Sampler(&self.linear);
            let entries = declared(shader, |size| block(uniforms, size), texture, sampler);
            group(&self.device, layout, entries)
        })
    }

    /// What a batch draws from, its glyphs, the mipmaps of the first, and its mask.
    pub fn images(&mut self, views: [TextureView; 4]) -> BindGroup {
        self.groups.get(GroupKey::Images(views.clone()), || {
            let resources = views.each_ref().map(BindingResource::TextureView);
            group(&self.device, &self.images_layout, (0..).zip(resources))
        })
    }

    pub fn material(&mut self, binding: MaterialBinding) -> BindGroup {
        self.groups.get(GroupKey::Material(binding.clone()), || {
            let samplers = binding.samplings.map(|sampling| {
                let make = || map_sampler(&self.device, sampling);
                self.map_samplers.entry(sampling).or_insert_with(make).clone()
            });
            let mut resources =
                Vec::from(binding.maps.each_ref().map(BindingResource::TextureView));
            resources.extend(samplers.each_ref().map(BindingResource::Sampler));
            resources.push(binding.block.as_entire_binding());
            resources.push(BindingResource::TextureView(&binding.deltas));
            group(&self.device, &self.material_layout, (0..).zip(resources))
        })
    }

    pub fn shadow(&mut self, map: &TextureView, palette: &TextureView) -> BindGroup {
        self.groups.get(GroupKey::Shadow(map.clone(), palette.clone()), || {
            let resources = [
                BindingResource::TextureView(map),
                BindingResource::Sampler(&self.comparison),
                BindingResource::TextureView(palette),
            ];
            group(&self.device, &self.shadow_layout, (0..).zip(resources))
        })
    }

    pub fn end_frame(&mut self) {
        self.groups.end_frame();
    }
}

fn map_sampler(device: &Device, sampling: Sampling) -> Sampler {
    use wgpu::{AddressMode, FilterMode, MipmapFilterMode};
    let filter = |nearest| if nearest { FilterMode::Nearest } else { FilterMode::Linear };
    let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
    });
    let (mipmap_filter, lod_max_clamp) = match sampling.mipmaps {
        // This rounds to the first level. At zero, the GPU would think that it always magnifies.
        MipmapMode::None => (MipmapFilterMode::Nearest, 0.25),
        MipmapMode::Nearest => (MipmapFilterMode::Nearest, 32.0),
        MipmapMode::Linear => (MipmapFilterMode::Linear, 32.0),
    };
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter(sampling.nearest_magnified),
        min_filter: filter(sampling.nearest_minified),
        mipmap_filter,
        lod_max_clamp,
        ..Default::default()
    })
}

/// A value for each binding that an effect declares.
fn declared<T: Clone>(
    shader: &Shader,
    block: impl Fn(u32) -> T,
    texture: impl Fn(usize) -> T,
    sampler: T,
) -> Vec<(u32, T)> {
    let interface = &shader.interface;
    let mut entries = Vec::new();
    if let Some((binding, size)) = interface.block {
        // WebGL2 binds only multiples of 16 bytes.
        entries.push((binding, block(size.next_multiple_of(16))));
    }
    for (index, &binding) in interface.textures.iter().enumerate() {
        entries.push((binding, texture(index)));
    }
    for &binding in &interface.samplers {
        entries.push((binding, sampler.clone()));
    }
    entries
}

fn block(buffer: &Buffer, size: u32) -> BindingResource<'_> {
    BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset: 0,
        size: wgpu::BufferSize::new(size.into()),
    })
}

fn layout(
    device: &Device,
    entries: impl IntoIterator<Item = (u32, BindingType)>,
) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = entries.into_iter().map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

fn group<'a>(
    device: &Device,
    layout: &BindGroupLayout,
    entries: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
) -> BindGroup {
    let entries: Vec<_> = entries
        .into_iter()
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
