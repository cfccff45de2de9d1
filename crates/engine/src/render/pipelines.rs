//! Pipelines, each built once, when a draw first needs it.
//!
//! A [`PipelineKey`] says all that one depends on. `sources::of` gives its WGSL, `Recipe::of` its
//! entry points, buffers and blending, and `build` puts them together.

use super::Renderer;
use super::bindings::Bindings;
use super::sources;
use super::textures::DEPTH;
use crate::assets::{Assets, Shader};
use crate::base::{handle::Effect, map::FastMap};
use crate::content::{Vertex, rig::VertexExtra};
use crate::draw::canvas::OptionalShaders;
use crate::draw::quad::{Extra, Quad, feature};
use crate::draw::scene3d_list::Instance;
use crate::draw::{BlendMode, lights::Light};
use glam::{Vec2, Vec4};
use wgpu::{
    BindGroupLayout, BlendFactor, BlendState, ColorWrites, Device, RenderPipeline, TextureFormat,
    VertexStepMode,
};

/// The samples in a pixel of a scene of high quality. Every GPU can do four.
pub(super) const SAMPLES: u32 = 4;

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
    /// A mesh that is all one colour.
    Silhouette,
    Model,
    Billboard,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub kind: PipelineKind,
    pub effect: Option<Effect>,
    /// The shader's `CAROM_FEATURES`, whose bits mean one thing in 2D and another in 3D.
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
        optional: &OptionalShaders,
        key: PipelineKey,
    ) -> &RenderPipeline {
        let effect = key.effect.and_then(|effect| self.effect(bindings, assets, effect));
        self.built.entry(key).or_insert_with(|| build(device, bindings, effect, optional, key))
    }
}

impl Renderer {
    /// Builds the pipeline that most of 2D is drawn with, and keeps it for the first frame. That tells
    /// whether a device works, before a game depends on it. Gives the driver's words if it refuses.
    pub(super) async fn try_pipeline(&mut self) -> Result<(), wgpu::Error> {
        let device = self.gpu.device.clone();
        // A driver's shader compiler fails with the first kind, and a browser's with the second.
        let internal = device.push_error_scope(wgpu::ErrorFilter::Internal);
        let validation = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let key = PipelineKey {
            kind: PipelineKind::Quads { blend: BlendMode::Normal, keeps_alpha: false },
            effect: None,
            features: self.gpu.tuning.first_features(),
            format: self.gpu.format,
        };
        self.pipelines.get(&device, &self.bindings, &Assets::new(), &Default::default(), key);
        let invalid = validation.pop();
        let failed = internal.pop();
        invalid.await.or(failed.await).map_or(Ok(()), Err)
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

    fn for_quads(key: PipelineKey) -> Self {
        let has = |feature: u16| key.features & feature != 0;
        let (vertex, static_vertex, fragment) = if has(feature::EXTRA) {
            ("carom_extra_vertex", "carom_static_extra_vertex", "carom_main_fragment")
        } else if has(feature::NOT_LEAN) || key.effect.is_some() {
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
            Geometry::Silhouette => triangles(Self::quad(
                "carom_silhouette_vertex",
                &MODEL_BUFFERS[..2],
                "carom_silhouette_fragment",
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
                let recipe = Self::for_quads(key);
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
                // Pushing the map a little deeper, and more on a slope, keeps a surface from shadowing
                // itself in stripes, which is called shadow acne.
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

/// The bind groups that a pipeline has. `own` is the layout of its effect's group.
fn layout_of(
    device: &Device,
    bindings: &Bindings,
    kind: PipelineKind,
    own: Option<&BindGroupLayout>,
) -> wgpu::PipelineLayout {
    let (group_count, has_material) = match kind {
        PipelineKind::WallShadows | PipelineKind::Light => (1, false),
        PipelineKind::Quads { .. } | PipelineKind::Blit(..) => (3, false),
        PipelineKind::Sky { .. } => (4, false),
        PipelineKind::Mesh { geometry, .. } | PipelineKind::Shadow { geometry, .. } => {
            (4, geometry == Geometry::Model)
        }
    };
    let groups = [
        Some(&bindings.scene_layout),
        Some(own.unwrap_or(&bindings.no_effect_layout)),
        Some(if has_material { &bindings.material_layout } else { &bindings.images_layout }),
        Some(&bindings.shadow_layout),
    ];
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups[..group_count],
        immediate_size: 0,
    })
}

fn build(
    device: &Device,
    bindings: &Bindings,
    effect: Option<(&Shader, BindGroupLayout)>,
    optional: &OptionalShaders,
    key: PipelineKey,
) -> RenderPipeline {
    let (shader, own) = effect.unzip();
    let source = sources::of(key, shader, optional);
    #[cfg(target_arch = "wasm32")]
    let source = sources::for_browser(device, source);
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let label = shader.map(|shader| &*shader.name);
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let layout = layout_of(device, bindings, key.kind, own.as_ref());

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
