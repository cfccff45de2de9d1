//! The WGSL of each pipeline.
//!
//! Compiling shaders is much of what a game does before its first frame, and code that is never run
//! must still be compiled. So a pipeline is given only the files that it needs.

use super::pipelines::{Geometry, PipelineKey, PipelineKind};
use crate::assets::Shader;
use crate::assets::shader::{MESHES, QUADS, SAMPLING, SHAPES, TRIANGLES, link};
use crate::draw::canvas::OptionalShaders;
use crate::draw::quad::feature;

/// No model has a material unless it came from a glTF file.
const MODELS: &str =
    if cfg!(feature = "gltf") { include_str!("shaders/models3d.wgsl") } else { "" };

// A stub for each file that a 2D batch can do without. The calls to these functions are behind tests
// of `CAROM_FEATURES`, so they are never run, but they must still compile.
const NO_TRIANGLES: &str = "fn carom_place_triangle(in: CaromInput, extra: CaromExtra) {}";
const NO_SHAPES: &str = "
    fn carom_box(in: CaromQuad) -> f32 { return 0.0; }
    fn carom_arc(in: CaromQuad) -> f32 { return 0.0; }
    fn carom_triangle(in: CaromQuad) -> f32 { return 0.0; }";
const NO_SAMPLING: &str = "
    fn carom_footprint(texels: vec2f, low: vec2f, high: vec2f) -> vec3f { return vec3f(); }
    fn carom_average(point: vec2f, bounds: vec4f, footprint: vec3f) -> vec4f { return vec4f(); }";

pub(super) fn of(key: PipelineKey, effect: Option<&Shader>, optional: &OptionalShaders) -> String {
    use feature::{BOXES, FLATS, GENERAL, MINIFIED, SMOOTH_TRIANGLES, STATIC};
    let has_any = |features: u16| key.features & features != 0;
    let files: &[&str] = match key.kind {
        PipelineKind::Quads { .. } | PipelineKind::Blit(..) => &[
            QUADS,
            if has_any(FLATS | SMOOTH_TRIANGLES) { TRIANGLES } else { NO_TRIANGLES },
            if has_any(BOXES | GENERAL | SMOOTH_TRIANGLES) { SHAPES } else { NO_SHAPES },
            if has_any(MINIFIED) { SAMPLING } else { NO_SAMPLING },
            if has_any(STATIC) { optional.statics } else { "" },
        ],
        PipelineKind::Mesh { geometry, .. } | PipelineKind::Shadow { geometry, .. } => {
            match geometry {
                Geometry::Mesh | Geometry::Silhouette => &[MESHES],
                Geometry::Model => &[MESHES, MODELS],
                Geometry::Billboard => &[MESHES, optional.billboards],
            }
        }
        PipelineKind::Sky { .. } => &[MESHES, optional.sky],
        PipelineKind::WallShadows | PipelineKind::Light => &[optional.lights],
    };
    link(effect, files, key.features)
}

/// A browser's WGSL compiler refuses things that naga allows, such as `a && b || c`. So for WebGPU,
/// this gives `source` as naga writes it out again, and an effect that loads also draws.
#[cfg(target_arch = "wasm32")]
pub(super) fn for_browser(device: &wgpu::Device, source: String) -> String {
    use wgpu::naga::{back, front, valid};
    if device.adapter_info().backend != wgpu::Backend::BrowserWebGpu {
        return source;
    }
    let rewrite = || {
        let module = front::wgsl::parse_str(&source).ok()?;
        let mut validator = valid::Validator::new(Default::default(), Default::default());
        let info = validator.validate(&module).ok()?;
        let text = back::wgsl::write_string(&module, &info, back::wgsl::WriterFlags::empty());
        // No other backend objects to sampling a texture inside an `if`.
        Some(format!("diagnostic(off, derivative_uniformity);\n{}", text.ok()?))
    };
    rewrite().unwrap_or(source)
}
