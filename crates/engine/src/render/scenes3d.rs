//! The passes of a 3D scene: its shadow map, then its picture.

use super::Renderer;
use super::buffers::Part;
use super::pipelines::{PipelineKey, PipelineKind, SAMPLES};
use super::renderer::{FrameData, attachment, scissor, unclip};
use super::textures::{Purpose, size_of};
use crate::base::color::Color;
use crate::draw::scene3d_list::{BatchKey, Instance, SceneList};
use glam::UVec2;
use wgpu::{CommandEncoder, RenderPass, StoreOp, TextureView};

/// The bits of `render/shaders/meshes3d.wgsl`.
mod feature {
    pub const TEXTURED: u16 = 1;
    pub const SHADOWED: u16 = 2;
    pub const POINT_LIGHTS: u16 = 4;
    pub const BLENDED: u16 = 8;
    pub const LIT: u16 = 16;
    pub const HIGH_QUALITY: u16 = 32;
}

/// A texture of the screen's size and of the renderer's format.
pub(super) struct Destination<'a> {
    pub into: &'a TextureView,
    /// Resolving a multisampled scene overwrites the whole texture. So one may be drawn straight
    /// into it only while it has yet to be cleared, and this is then the colour.
    pub clear: Option<Color>,
    pub clip: [u32; 4],
}

impl Renderer {
    /// Draws into a picture of its own or, given a `destination`, straight into that, and gives it.
    pub(super) fn scene(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        index: u16,
        destination: Option<Destination>,
    ) -> TextureView {
        let scene = &frame.canvas.scenes()[usize::from(index)];
        let globals = frame.canvas.targets.len() + usize::from(index);
        let mut shadows = self.textures.no_shadow.clone();
        if scene.shadow.is_some() {
            let map = self.textures.transient(Purpose::Shadow, UVec2::splat(scene.shadow_side()));
            let mut pass = self.begin(encoder, globals, None, Some((&map, StoreOp::Store)));
            pass.set_bind_group(3, &self.bindings.shadow(&shadows), &[]);
            self.groups(&mut pass, frame, index, |key| {
                (key.lit && !key.blended).then_some((PipelineKind::Shadow, 0))
            });
            shadows = map;
        }

        let samples = if scene.high_quality { SAMPLES } else { 1 };
        let picture = destination.as_ref().map_or_else(
            || self.textures.transient(Purpose::Scene, scene.size),
            |destination| destination.into.clone(),
        );
        let size = size_of(&picture);
        let depth = self.textures.transient(Purpose::Depth { samples }, size);
        let multisampled =
            scene.high_quality.then(|| self.textures.transient(Purpose::Multisampled, size));
        let mut color = attachment(
            multisampled.as_ref().unwrap_or(&picture),
            destination.as_ref().map_or(Some(Color::CLEAR), |destination| destination.clear),
        );
        if scene.high_quality {
            (color.resolve_target, color.ops.store) = (Some(&picture), StoreOp::Discard);
        }
        let mut pass = self.begin(encoder, globals, Some(color), Some((&depth, StoreOp::Discard)));
        pass.set_bind_group(3, &self.bindings.shadow(&shadows), &[]);
        if let (Some(destination), Some(corner)) = (destination, scene.corner) {
            let corner = corner.as_vec2();
            let extent = scene.size.as_vec2();
            pass.set_viewport(corner.x, corner.y, extent.x, extent.y, 0.0, 1.0);
            if !scissor(&mut pass, &picture, destination.clip) {
                return picture;
            }
        }
        let specializes = self.gpu.specializes;
        self.groups(&mut pass, frame, index, |key| {
            let BatchKey { mirrored, two_sided, blended, .. } = key;
            Some((
                PipelineKind::Mesh { mirrored, two_sided, blended, samples },
                features(scene, key, specializes),
            ))
        });
        unclip(&mut pass, &picture);
        picture
    }

    /// Draws the groups for which `plan` gives a job and features.
    fn groups(
        &mut self,
        pass: &mut RenderPass,
        frame: FrameData,
        index: u16,
        plan: impl Fn(BatchKey) -> Option<(PipelineKind, u16)>,
    ) {
        let part = Part::Scene(usize::from(index));
        let mut end = 0;
        for group in frame.canvas.scenes()[usize::from(index)].groups() {
            let key = group.key;
            let start = end;
            end += group.instances.len();
            let Some((kind, features)) = plan(key) else { continue };
            let Some(instances) = self.buffers.slice::<Instance>(part, start..end) else {
                continue;
            };
            let Some(mesh) = self.meshes.get(&self.gpu, &mut self.textures, frame.assets, key.mesh)
            else {
                continue;
            };
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, instances);
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            let (parts, cover) = (
                mesh.parts.clone(),
                key.texture
                    .and_then(|texture| self.textures.standalone(texture, frame.assets, true)),
            );
            for (indices, own) in parts.iter() {
                let texture =
                    cover.as_ref().or(own.as_ref()).filter(|_| kind != PipelineKind::Shadow);
                let features = features | if texture.is_some() { feature::TEXTURED } else { 0 };
                self.bind_pipeline(
                    pass,
                    frame,
                    PipelineKey { kind, effect: None, features, format: self.gpu.format },
                    key.effect,
                    None,
                );
                let white = &self.textures.white;
                let images =
                    [texture.unwrap_or(white), white, white, white].map(TextureView::clone);
                pass.set_bind_group(2, &self.bindings.images(images), &[]);
                pass.draw_indexed(indices.clone(), 0, 0..group.instances.len() as u32);
                self.draw_calls += 1;
            }
        }
    }
}

fn features(scene: &SceneList, key: BatchKey, specializes: bool) -> u16 {
    let lit = key.lit || key.effect.is_some();
    let bits = [
        (feature::BLENDED, key.blended),
        (feature::LIT, lit),
        (feature::SHADOWED, lit && scene.shadow.is_some()),
        (feature::HIGH_QUALITY, lit && scene.shadow.is_some() && scene.high_quality),
        // Only a software driver pays for a loop over no lights.
        (feature::POINT_LIGHTS, lit && (scene.globals.light_count > 0 || !specializes)),
    ];
    bits.iter().filter(|(_, on)| *on).map(|(bit, _)| bit).sum()
}
