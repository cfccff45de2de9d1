//! Pipelines, each built once, when a draw first needs it.

use super::bindings::Bindings;
use super::textures::DEPTH;
use crate::assets::shader::{COMMON, Stage, link};
use crate::assets::{Assets, Shader};
use crate::base::{handle::Effect, map::FastMap};
use crate::content::{Vertex, rig::VertexExtra};
use crate::draw::quad::{Extra, Quad, feature};
use crate::draw::scene3d_list::Instance;
use crate::draw::{BlendMode, lights::Light};
use glam::{Vec2, Vec4};
use wgpu::{
    BindGroupLayout, BlendFactor, BlendState, ColorWrites, Device, RenderPipeline, TextureFormat,
    VertexStepMode,
};

/// Samples a pixel in a scene of high quality.
pub(super) const SAMPLES: u32 = 4;

/// Only the pipelines that need these are given them to compile. No model has a material unless it
/// came from a glTF file.
const MODELS: &str =
    if cfg!(feature = "gltf") { include_str!("shaders/models3d.wgsl") } else { "" };
const STATICS: &str = include_str!("shaders/statics.wgsl");
const BILLBOARDS: &str = include_str!("shaders/billboards3d.wgsl");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PipelineKind {
    Quads {
        blend: BlendMode,
        /// The screen stays opaque, or a browser would show the page through it.
        keeps_alpha: bool,
    },
    /// A fragment entry point that fills its target from one texture, mixed half and half with what
    /// is there if the flag is set.
    Blit(&'static str, bool),
    Mesh {
        geometry: Geometry,
        mirrored: bool,
        two_sided: bool,
        blended: bool,
        samples: u32,
    },
    /// The shadow map of a 3D scene.
    Shadow {
        geometry: Geometry,
        has_holes: bool,
    },
    Sky {
        samples: u32,
    },
    /// The two draws of a 2D light.
    WallShadows,
    Light,
}

/// What a 3D pipeline takes its vertices from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Geometry {
    Mesh,
    Model,
    Billboard,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub kind: PipelineKind,
    pub effect: Option<Effect>,
    /// The bits that the stage's source names.
    pub features: u16,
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

/// What sets one kind of pipeline apart from the others.
struct Recipe {
    vertex: &'static str,
    buffers: Buffers,
    fragment: Option<&'static str>,
    blend: Option<BlendState>,
    writes: ColorWrites,
    primitive: wgpu::PrimitiveState,
    depth: Option<wgpu::DepthStencilState>,
    samples: u32,
}

impl Recipe {
    /// One that draws four vertices as a strip.
    fn quad(vertex: &'static str, buffers: Buffers, fragment: &'static str) -> Self {
        let topology = wgpu::PrimitiveTopology::TriangleStrip;
        Self {
            vertex,
            buffers,
            fragment: Some(fragment),
            blend: None,
            writes: ColorWrites::ALL,
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth: None,
            samples: 1,
        }
    }

    fn for_quads(features: u16) -> Self {
        let has = |feature: u16| features & feature != 0;
        let (vertex, static_vertex, fragment) = if has(feature::EXTRA) {
            ("carom_extra_vertex", "carom_static_extra_vertex", "carom_main_fragment")
        } else if has(feature::NOT_LEAN) {
            ("carom_main_vertex", "carom_static_main_vertex", "carom_main_fragment")
        } else if has(feature::MINIFIED) {
            ("carom_shrunk_vertex", "carom_static_shrunk_vertex", "carom_shrunk_fragment")
        } else {
            ("carom_lean_vertex", "carom_static_lean_vertex", "carom_lean_fragment")
        };
        let end = if has(feature::EXTRA) { 3 } else { 2 };
        if has(feature::STATIC) {
            Self::quad(static_vertex, &QUAD_BUFFERS[..end], fragment)
        } else {
            Self::quad(vertex, &QUAD_BUFFERS[1..end], fragment)
        }
    }

    fn with_depth(self, writes_depth: bool, bias: wgpu::DepthBiasState) -> Self {
        let depth = wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(writes_depth),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias,
        };
        Self { depth: Some(depth), ..self }
    }

    fn mesh(geometry: Geometry) -> Self {
        let triangles = |recipe| Self { primitive: Default::default(), ..recipe };
        match geometry {
            Geometry::Mesh => triangles(Self::quad(
                "carom_main_vertex",
                &MODEL_BUFFERS[..2],
                "carom_main_fragment",
            )),
            Geometry::Model => {
                triangles(Self::quad("carom_model_vertex", MODEL_BUFFERS, "carom_model_fragment"))
            }
            Geometry::Billboard => {
                Self::quad("carom_billboard_vertex", BILLBOARD_BUFFERS, "carom_billboard_fragment")
            }
        }
    }

    fn of(key: PipelineKey) -> Self {
        use BlendFactor::{Constant, DstAlpha, One};
        match key.kind {
            PipelineKind::Quads { blend, keeps_alpha } => {
                let recipe = Self::for_quads(key.features);
                let writes = if keeps_alpha { ColorWrites::COLOR } else { ColorWrites::ALL };
                Self { blend: blend_state(blend), writes, ..recipe }
            }
            PipelineKind::Blit(entry, mixed) => {
                let half = sum(Constant, Constant);
                let blend = mixed.then_some(BlendState { color: half, alpha: half });
                Self { blend, ..Self::quad("carom_blit_vertex", &[], entry) }
            }
            PipelineKind::Mesh { geometry, mirrored, two_sided, blended, samples } => {
                let mesh = Self::mesh(geometry).with_depth(!blended, Default::default());
                let primitive = wgpu::PrimitiveState {
                    front_face: if mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                    cull_mode: (!two_sided).then_some(wgpu::Face::Back),
                    ..mesh.primitive
                };
                let blend = blended.then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
                Self { primitive, blend, samples, ..mesh }
            }
            PipelineKind::Shadow { geometry, has_holes } => {
                let bias = wgpu::DepthBiasState { constant: 2, slope_scale: 1.5, clamp: 0.0 };
                let mesh = Self::mesh(geometry).with_depth(true, bias);
                Self { fragment: if has_holes { mesh.fragment } else { None }, ..mesh }
            }
            PipelineKind::Sky { samples } => {
                let sky = Self::quad("carom_sky_vertex", &[], "carom_sky_fragment");
                let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
                Self { blend, samples, ..sky.with_depth(false, Default::default()) }
            }
            PipelineKind::WallShadows => {
                let operation = wgpu::BlendOperation::ReverseSubtract;
                let less = wgpu::BlendComponent { operation, ..sum(One, One) };
                let blend = Some(BlendState { color: less, alpha: less });
                let quad = Self::quad("shadow_vertex", LIGHT_BUFFERS, "shadow_fragment");
                Self { blend, writes: ColorWrites::ALPHA, ..quad }
            }
            PipelineKind::Light => {
                let alpha = wgpu::BlendComponent::REPLACE;
                let blend = Some(BlendState { color: sum(DstAlpha, One), alpha });
                Self { blend, ..Self::quad("light_vertex", &LIGHT_BUFFERS[..1], "light_fragment") }
            }
        }
    }
}

/// What is drawn times one factor, plus what is there times another.
fn sum(src_factor: BlendFactor, dst_factor: BlendFactor) -> wgpu::BlendComponent {
    wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add }
}

/// Colours are premultiplied, so in each of these a clear pixel changes nothing.
fn blend_state(mode: BlendMode) -> Option<BlendState> {
    use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let over = sum(One, OneMinusSrcAlpha);
    let [color, alpha] = match mode {
        // The shader makes an alpha of zero for what adds.
        BlendMode::Normal | BlendMode::Add => [over, over],
        BlendMode::Multiply => [sum(Dst, OneMinusSrcAlpha), sum(Zero, One)],
        BlendMode::Screen => [sum(One, OneMinusSrc), over],
        BlendMode::Erase => [sum(Zero, OneMinusSrcAlpha); 2],
        BlendMode::Replace => return None,
    };
    Some(BlendState { color, alpha })
}

fn build(
    device: &Device,
    bindings: &Bindings,
    effect: Option<(&Shader, BindGroupLayout)>,
    key: PipelineKey,
) -> RenderPipeline {
    let (shader, own) = effect.unzip();
    let mut images = &bindings.images_layout;
    let (source, group_count) = match key.kind {
        PipelineKind::Quads { .. } | PipelineKind::Blit(..) => {
            let more = if key.features & feature::STATIC != 0 { STATICS } else { "" };
            (link(shader, Stage::Quads, key.features) + more, 3)
        }
        PipelineKind::Mesh { geometry, .. } | PipelineKind::Shadow { geometry, .. } => {
            let more = match geometry {
                Geometry::Mesh => "",
                Geometry::Model => {
                    images = &bindings.material_layout;
                    MODELS
                }
                Geometry::Billboard => BILLBOARDS,
            };
            (link(shader, Stage::Meshes, key.features) + more, 4)
        }
        PipelineKind::Sky { .. } => (link(None, Stage::Meshes, key.features) + BILLBOARDS, 4),
        PipelineKind::WallShadows | PipelineKind::Light => {
            ([COMMON, include_str!("shaders/lights.wgsl")].concat(), 1)
        }
    };
    #[cfg(target_arch = "wasm32")]
    let source = super::wgsl_rewrite::for_browser(device, source);
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let label = shader.map(|shader| &*shader.name);
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let groups = [
        Some(&bindings.scene_layout),
        Some(own.as_ref().unwrap_or(&bindings.no_effect_layout)),
        Some(images),
        Some(&bindings.shadow_layout),
    ];
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &groups[..group_count],
        immediate_size: 0,
    });

    let Recipe { vertex, buffers, fragment, blend, writes, primitive, depth, samples } =
        Recipe::of(key);
    let targets = [Some(wgpu::ColorTargetState { format: key.format, blend, write_mask: writes })];
    let has_color = !matches!(key.kind, PipelineKind::Shadow { .. });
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
        depth_stencil: depth,
        multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
        fragment: fragment.map(|entry| wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            targets: if has_color { &targets } else { &[] },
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

/// Only a static batch has the first, which is its transform, and only some batches have the last.
const QUAD_BUFFERS: Buffers = &[
    buffer::<Quad>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![7 => Float32x2, 8 => Float32x4, 10 => Unorm8x4, 9 => Uint32x3],
    ),
    buffer::<Quad>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Unorm8x4, 3 => Uint32x3],
    ),
    buffer::<Extra>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x2, 6 => Uint32x2],
    ),
];
const LIGHT_BUFFERS: Buffers = &[
    buffer::<Light>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4],
    ),
    buffer::<[Vec2; 2]>(VertexStepMode::Instance, &wgpu::vertex_attr_array![3 => Float32x4]),
];
const INSTANCES: Option<wgpu::VertexBufferLayout> = buffer::<Instance>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Unorm8x4, 9 => Unorm8x4],
);
const INSTANCE_EXTRAS: Option<wgpu::VertexBufferLayout> =
    buffer::<Vec4>(VertexStepMode::Instance, &wgpu::vertex_attr_array![15 => Float32x4]);
const BILLBOARD_BUFFERS: Buffers = &[INSTANCES, INSTANCE_EXTRAS];
/// A plain mesh has the first two. A model takes all sixteen attributes that WebGL2 has.
const MODEL_BUFFERS: Buffers = &[
    INSTANCES,
    buffer::<Vertex>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4],
    ),
    INSTANCE_EXTRAS,
    buffer::<VertexExtra>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![10 => Uint16x4, 11 => Unorm16x4, 12 => Uint32x2, 13 => Float32x2, 14 => Snorm8x4],
    ),
];
