//! All that is done differently for a driver that draws on the CPU, as in tests and virtual machines.
//!
//! A GPU branches cheaply, and one shader for all of 2D spares it building more. A software driver
//! runs every branch for every pixel, so there a draw gets a shader with only what it needs. The
//! shaders' part in this is their `CAROM_FEATURES`, and the lean entry points of `quads.wgsl`.

use crate::draw::Quality;
use crate::draw::layer::Batch;
use crate::draw::quad::{Quad, feature, flag, unpack};
use crate::draw::stream::Stream;
use glam::vec2;
use std::ops::Range;
use wgpu::{AdapterInfo, TextureFormat};

/// If this environment variable is set, a software driver gets the pipelines that a real GPU gets,
/// so that they can be tested without one.
const GPU_PIPELINES: &str = "CAROM_GPU_PIPELINES";
/// A quad of this many pixels is worth a draw call of its own, and a batch of up to this many quads
/// is searched for such.
const LARGE_QUAD_AREA: f32 = 16_000.0;
const SEARCHED_QUADS: usize = 8192;
/// The format of pictures that are made with no window, which tests compare.
///
/// In a BGRA target, Mesa 22.3 shades those tiles of 64 by 64 pixels that hold only upright
/// rectangles in 8-bit arithmetic, which rounds another way. Which tiles those are can depend on the
/// timing of its threads. No player sees one level of 255, but two pictures of one frame would differ.
pub(super) const EXACT_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// What a player who has not chosen gets.
    pub quality: Quality,
    /// Whether each draw gets a shader with only what it needs.
    pub(super) specializes: bool,
    /// The format that is fastest to draw into.
    pub(super) format: TextureFormat,
}

impl Tuning {
    pub(super) fn new(info: &AdapterInfo) -> Self {
        let software = info.device_type == wgpu::DeviceType::Cpu;
        // Mesa's software rasteriser is fastest with blue first. See also `EXACT_FORMAT`.
        let blue_first = software && info.backend == wgpu::Backend::Vulkan;
        Self {
            quality: if software { Quality::Low } else { Quality::High },
            specializes: software && std::env::var_os(GPU_PIPELINES).is_none(),
            format: if blue_first { TextureFormat::Bgra8Unorm } else { TextureFormat::Rgba8Unorm },
        }
    }

    /// Those of the shader that a game is likely to need first.
    pub(super) fn first_features(self) -> u16 {
        if self.specializes { feature::GLYPHS } else { feature::BASIC }
    }

    /// Those of a shader that can draw all of a batch.
    pub(super) fn features(self, batch: &Batch) -> u16 {
        if !self.specializes {
            return batch.features | feature::BASIC;
        }
        // An effect may move glyphs off their pixels, and they must then be filtered.
        let may_move_glyphs = batch.state.effect.is_some() && batch.features & feature::GLYPHS != 0;
        batch.features | if may_move_glyphs { feature::GENERAL } else { 0 }
    }

    /// Calls `draw` with each range of the batch that is to be a draw call, and with its features.
    /// `quads` are those of the batch's layer.
    pub(super) fn split(
        self,
        batch: &Batch,
        quads: &Stream<Quad>,
        mut draw: impl FnMut(Range<usize>, u16),
    ) {
        let features = self.features(batch);
        let whole = batch.start..batch.end;
        let is_mixed = batch.state.effect.is_none() && features.count_ones() > 1;
        let is_searched = self.specializes && is_mixed && whole.len() <= SEARCHED_QUADS;
        let quads = match quads.get(whole.clone()) {
            Some(quads) if is_searched => quads,
            _ => return draw(whole, features),
        };
        let needs = |quad: &Quad| large_quad_features(quad).unwrap_or(features);
        let mut start = batch.start;
        for run in quads.chunk_by(|a, b| needs(a) == needs(b)) {
            // Only a batch that asked for mipmaps has been given them.
            draw(start..start + run.len(), needs(&run[0]) & features);
            start += run.len();
        }
    }
}

/// The features that a quad needs, if it is large and one of the kinds that cover much with little.
fn large_quad_features(quad: &Quad) -> Option<u16> {
    let Quad { center, x, y, data, flags, .. } = *quad;
    // `x` and `y` are half of each side.
    let parallelogram = x.perp_dot(y) * 4.0;
    let (area, features) = match flags & 0xff & !flag::ADD {
        flag::TRIANGLE => ((x - center).perp_dot(y - center) / 2.0, feature::FLATS),
        flag::FLAT => (parallelogram, feature::FLATS),
        flag::SPRITE => {
            let texels = unpack(data[1]).as_vec2() - unpack(data[0]).as_vec2();
            let pixels_squared = vec2(x.length_squared(), y.length_squared()) * 4.0;
            (parallelogram, feature::of_sprite(0, texels, pixels_squared))
        }
        flag::BOX if flags & !0xff == flag::number(1.0) => (parallelogram, feature::BOXES),
        _ => return None,
    };
    (area.abs() >= LARGE_QUAD_AREA).then_some(features)
}
