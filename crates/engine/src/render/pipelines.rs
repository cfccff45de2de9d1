//! Pipelines, each built once, when a draw first needs it.

use super::bindings::Bindings;
use super::textures::DEPTH;
use crate::assets::shader::{Stage, link};
use crate::assets::{Assets, Shader};
use crate::base::{handle::Effect, map::FastMap};
use crate::content::Vertex;
use crate::draw::quad::{Quad, feature};
use crate::draw::scene3d_list::Instance;
use wgpu::{BindGroupLayout, BlendState, Device, RenderPipeline, TextureFormat, VertexStepMode};

/// Samples a pixel in a scene of high quality.
pub(super) const SAMPLES: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PipelineKind {
    Quads,
    /// A fragment entry point that fills its target from one texture, mixed half and half with what
    /// is there if the flag is set.
    Blit(&'static str, bool),
    Mesh {
        mirrored: bool,
        two_sided: bool,
        blended: bool,
        samples: u32,
    },
    Shadow,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub kind: PipelineKind,
    pub effect: Option<Effect>,
    /// The bits that the stage's source names.
    pub features: u8,
    pub format: TextureFormat,
}

#[derive(Default)]
pub(super) struct Pipelines {
    built: FastMap<PipelineKey, RenderPipeline>,
    /// Each effect's revision, and the layout of its own group.
    effects: FastMap<Effect, (u64, BindGroupLayout)>,
}

impl Pipelines {
    /// Drops those of effects that were freed or replaced.
    pub fn drop_stale(&mut self, assets: &Assets) {
        self.effects.retain(|effect, old| {
            assets.effects.get(effect.0).is_some_and(|now| now.revision == old.0)
        });
        self.built
            .retain(|key, _| key.effect.is_none_or(|effect| self.effects.contains_key(&effect)));
    }

    pub fn effect<'a>(
        &mut self,
        bindings: &Bindings,
        assets: &'a Assets,
        effect: Effect,
    ) -> Option<(&'a Shader, BindGroupLayout)> {
        let shader = assets.effects.get(effect.0)?;
        let (_, layout) = self
            .effects
            .entry(effect)
            .or_insert_with(|| (shader.revision, bindings.effect_layout(&shader.value)));
        Some((&shader.value, layout.clone()))
    }

    pub fn get(
        &mut self,
        device: &Device,
        bindings: &Bindings,
        assets: &Assets,
        key: PipelineKey,
    ) -> &RenderPipeline {
        let effect = key.effect.and_then(|effect| self.effect(bindings, assets, effect));
        self.built.entry(key).or_insert_with(|| build(device, bindings, effect, key))
    }
}

fn build(
    device: &Device,
    bindings: &Bindings,
    effect: Option<(&Shader, BindGroupLayout)>,
    key: PipelineKey,
) -> RenderPipeline {
    let (shader, own) = effect.unzip();
    let flat = matches!(key.kind, PipelineKind::Quads | PipelineKind::Blit(..));
    let source = link(shader, if flat { Stage::Quads } else { Stage::Meshes }, key.features);
    #[cfg(target_arch = "wasm32")]
    let source = super::wgsl_rewrite::for_browser(device, source);
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let label = shader.map(|shader| &*shader.name);
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let groups = [
        Some(&bindings.scene_layout),
        own.as_ref(),
        Some(&bindings.images_layout),
        Some(&bindings.shadow_layout),
    ];
    let bind_group_layouts = &groups[..if flat { 3 } else { 4 }];
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts,
        immediate_size: 0,
    });

    let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let half = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Constant,
        dst_factor: wgpu::BlendFactor::Constant,
        operation: wgpu::BlendOperation::Add,
    };
    let strip = wgpu::PrimitiveState {
        topology: wgpu::PrimitiveTopology::TriangleStrip,
        ..Default::default()
    };
    let depth = |write, bias| wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(write),
        depth_compare: Some(wgpu::CompareFunction::LessEqual),
        stencil: Default::default(),
        bias,
    };
    let (vertex, buffers, primitive, depth_stencil, count, fragment) = match key.kind {
        PipelineKind::Quads if key.features & feature::GENERAL == 0 => {
            ("carom_lean_vertex", QUAD_BUFFERS, strip, None, 1, Some(("carom_lean_fragment", over)))
        }
        PipelineKind::Quads => {
            ("carom_main_vertex", QUAD_BUFFERS, strip, None, 1, Some(("carom_main_fragment", over)))
        }
        PipelineKind::Blit(entry, mixed) => {
            let blend = mixed.then_some(BlendState { color: half, alpha: half });
            ("carom_fill_vertex", &[][..], strip, None, 1, Some((entry, blend)))
        }
        PipelineKind::Mesh { mirrored, two_sided, blended, samples } => {
            let front_face = if mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw };
            let primitive = wgpu::PrimitiveState {
                front_face,
                cull_mode: (!two_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            };
            let fragment = Some(("carom_main_fragment", over.filter(|_| blended)));
            (
                "carom_main_vertex",
                MESH_BUFFERS,
                primitive,
                Some(depth(!blended, Default::default())),
                samples,
                fragment,
            )
        }
        PipelineKind::Shadow => {
            let bias = wgpu::DepthBiasState { constant: 2, slope_scale: 1.5, clamp: 0.0 };
            (
                "carom_shadow_vertex",
                MESH_BUFFERS,
                Default::default(),
                Some(depth(true, bias)),
                1,
                None,
            )
        }
    };
    let targets =
        [fragment.map(|(_, blend)| wgpu::ColorTargetState { blend, ..key.format.into() })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers,
        },
        primitive,
        depth_stencil,
        multisample: wgpu::MultisampleState { count, ..Default::default() },
        fragment: fragment.map(|(entry, _)| wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            targets: &targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}

type Buffers = &'static [Option<wgpu::VertexBufferLayout<'static>>];

const fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

const QUAD_BUFFERS: Buffers = &[buffer::<Quad>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Unorm8x4, 3 => Uint32x3],
)];
const MESH_BUFFERS: Buffers = &[
    buffer::<Vertex>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4],
    ),
    buffer::<Instance>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Unorm8x4, 9 => Unorm8x4],
    ),
];
