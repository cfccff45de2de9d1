//! The four bind groups: the scene, an effect's own, four images, and the shadow map.

use super::{GpuContext, cache::Cache};
use crate::assets::{EFFECT_TEXTURES, Shader};
use crate::draw::scene3d_list::Globals;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Buffer, Device, Sampler,
    SamplerBindingType, TextureSampleType, TextureView,
};

#[derive(PartialEq, Eq, Hash)]
enum GroupKey {
    Scene(Buffer),
    /// Effects whose parameters differ only in size have equal layouts, so the size is here too.
    Effect(BindGroupLayout, Option<(u32, u32)>, Buffer, [TextureView; EFFECT_TEXTURES]),
    Images([TextureView; 4]),
    Shadow(TextureView),
}

pub(super) struct Bindings {
    device: Device,
    pub scene_layout: BindGroupLayout,
    pub images_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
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
        ];
        Self {
            device: device.clone(),
            scene_layout: layout(device, (0..).zip([UNIFORM, SAMPLER, SAMPLER])),
            images_layout: layout(device, (0..).zip([IMAGE; 4])),
            shadow_layout: layout(device, (0..).zip(shadow)),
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
        layout(&self.device, own(shader, |_| UNIFORM, |_| IMAGE, SAMPLER))
    }

    pub fn scene(&mut self, uniforms: &Buffer) -> BindGroup {
        self.groups.get(GroupKey::Scene(uniforms.clone()), || {
            let [linear, nearest] = [&self.linear, &self.nearest].map(BindingResource::Sampler);
            group(
                &self.device,
                &self.scene_layout,
                (0..).zip([block(uniforms, size_of::<Globals>() as u32), linear, nearest]),
            )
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
            group(
                &self.device,
                layout,
                own(
                    shader,
                    |size| block(uniforms, size),
                    texture,
                    BindingResource::Sampler(&self.linear),
                ),
            )
        })
    }

    /// What a batch draws from, its glyphs, the mipmaps of the first, and its mask.
    pub fn images(&mut self, views: [TextureView; 4]) -> BindGroup {
        self.groups.get(GroupKey::Images(views.clone()), || {
            let resources = views.each_ref().map(BindingResource::TextureView);
            group(&self.device, &self.images_layout, (0..).zip(resources))
        })
    }

    pub fn shadow(&mut self, map: &TextureView) -> BindGroup {
        self.groups.get(GroupKey::Shadow(map.clone()), || {
            let resources =
                [BindingResource::TextureView(map), BindingResource::Sampler(&self.comparison)];
            group(&self.device, &self.shadow_layout, (0..).zip(resources))
        })
    }

    pub fn end_frame(&mut self) {
        self.groups.end_frame();
    }
}

/// A value for each binding that an effect declares.
fn own<T: Clone>(
    shader: &Shader,
    block: impl Fn(u32) -> T,
    texture: impl Fn(usize) -> T,
    sampler: T,
) -> Vec<(u32, T)> {
    let interface = &shader.interface;
    let block = interface.block.map(|(binding, size)| (binding, block(size.next_multiple_of(16))));
    let textures =
        interface.textures.iter().enumerate().map(|(index, &binding)| (binding, texture(index)));
    block
        .into_iter()
        .chain(textures)
        .chain(interface.samplers.iter().map(|&binding| (binding, sampler.clone())))
        .collect()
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
