//! What a glTF file says about a surface. Its base colour is in the vertices.
#![cfg_attr(not(feature = "gltf"), allow(dead_code))]

use super::Image;
use glam::{Affine2, Vec3};
use std::sync::Arc;

/// The maps of a material: base colour, normal, metal and roughness, emission, and occlusion.
pub(crate) const MAPS: usize = 5;
pub(crate) const COLOR_MAP: usize = 0;
pub(crate) const NORMAL_MAP: usize = 1;
pub(crate) const METAL_MAP: usize = 2;
pub(crate) const EMISSION_MAP: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Material {
    pub alpha: Alpha,
    pub two_sided: bool,
    pub unlit: bool,
    pub metallic: f32,
    pub roughness: f32,
    /// In linear light.
    pub emission: Vec3,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub maps: [Option<Map>; MAPS],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Alpha {
    Opaque,
    /// What has less alpha than this is cut away, and the rest is solid.
    Mask(f32),
    Blend,
}

/// A texture, and how it is laid on.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub image: Arc<Image>,
    pub sampling: Sampling,
    pub transform: Affine2,
    /// Whether it goes by [`VertexExtra::uv`](super::rig::VertexExtra) and not the vertex's own.
    pub second_uv: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    pub nearest_magnified: bool,
    pub nearest_minified: bool,
    pub mipmaps: MipmapMode,
    /// Across, then down.
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum MipmapMode {
    None,
    Nearest,
    #[default]
    Linear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}
