//! The passes of a 3D scene: its shadow map, then its picture.

use super::Renderer;
use super::pipelines::{Job, Key, SAMPLES};
use super::renderer::{Work, attachment};
use super::textures::{Purpose, size_of};
use crate::base::color::Color;
use crate::draw::scene_list::{Look, SceneList};
use glam::UVec2;
use wgpu::{CommandEncoder, RenderPass, StoreOp, TextureView};

/// The bits of `assets/effects/meshes.wgsl`.
mod feature {
    pub const TEXTURED: u8 = 1;
    pub const SHADOWED: u8 = 2;
    pub const LAMPS: u8 = 4;
    pub const BLENDED: u8 = 8;
    pub const LIT: u8 = 16;
    pub const FINE: u8 = 32;
}

/// A texture of the screen's size and of the renderer's format.
pub(super) struct Place<'a> {
    pub into: &'a TextureView,
    /// A scene with smooth edges replaces all that the texture holds, so it must have this.
    pub clear: Option<Color>,
    pub clip: [u32; 4],
}

impl Renderer {
    /// Draws into a picture of its own or, given a `place`, straight into that.
    pub(super) fn scene(
        &mut self,
        encoder: &mut CommandEncoder,
        work: Work,
        index: u16,
        place: Option<Place>,
    ) {
        let scene = &work.canvas.scenes()[usize::from(index)];
        let globals = work.canvas.sheets.len() + usize::from(index);
        let mut shadows = self.textures.no_shadow.clone();
        if scene.shadow.is_some() {
            let map = self.textures.passing(Purpose::Shadow, UVec2::splat(scene.shadow_side()));
            let mut pass = self.begin(encoder, globals, None, Some((&map, StoreOp::Store)));
            pass.set_bind_group(3, &self.bindings.shadow(&shadows), &[]);
            self.groups(&mut pass, work, index, |look| {
                (look.lit && !look.blended).then_some((Job::Shadow, 0))
            });
            shadows = map;
        }

        let samples = if scene.fine { SAMPLES } else { 1 };
        let picture = place.as_ref().map_or_else(
            || self.textures.passing(Purpose::Scene(index), scene.size),
            |place| place.into.clone(),
        );
        let size = size_of(&picture);
        let depth = self.textures.passing(Purpose::Depth { samples }, size);
        let multisampled = scene.fine.then(|| self.textures.passing(Purpose::Multisampled, size));
        let mut color = attachment(
            multisampled.as_ref().unwrap_or(&picture),
            place.as_ref().map_or(Some(Color::CLEAR), |place| place.clear),
        );
        if scene.fine {
            (color.resolve_target, color.ops.store) = (Some(&picture), StoreOp::Discard);
        }
        let mut pass = self.begin(encoder, globals, Some(color), Some((&depth, StoreOp::Discard)));
        pass.set_bind_group(3, &self.bindings.shadow(&shadows), &[]);
        if let (Some(place), Some(corner)) = (place, scene.corner) {
            let ([x, y, width, height], corner, extent) =
                (place.clip, corner.as_vec2(), scene.size.as_vec2());
            pass.set_viewport(corner.x, corner.y, extent.x, extent.y, 0.0, 1.0);
            pass.set_scissor_rect(x, y, width, height);
        }
        let software = self.gpu.software;
        self.groups(&mut pass, work, index, |look| {
            let Look { mirrored, two_sided, blended, .. } = look;
            Some((
                Job::Mesh { mirrored, two_sided, blended, samples },
                features(scene, look, software),
            ))
        });
    }

    /// Draws the groups for which `plan` gives a job and features.
    fn groups(
        &mut self,
        pass: &mut RenderPass,
        work: Work,
        index: u16,
        plan: impl Fn(Look) -> Option<(Job, u8)>,
    ) {
        let (data, mut end) = (work.canvas.layers().len() + usize::from(index), 0);
        for group in work.canvas.scenes()[usize::from(index)].groups() {
            let (look, bytes) = (group.look, size_of_val(&*group.instances));
            end += bytes;
            let (Some((job, features)), Some(instances)) =
                (plan(look), self.buffers.slice(data, end - bytes, bytes))
            else {
                continue;
            };
            let Some(mesh) = self.meshes.get(&self.gpu, &mut self.textures, work.assets, look.mesh)
            else {
                continue;
            };
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, instances);
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            let (parts, cover) = (
                mesh.parts.clone(),
                look.texture.and_then(|texture| self.textures.whole(texture, work.assets, true)),
            );
            for (indices, own) in parts.iter() {
                let texture = cover.as_ref().or(own.as_ref()).filter(|_| job != Job::Shadow);
                let features = features | if texture.is_some() { feature::TEXTURED } else { 0 };
                self.equip(
                    pass,
                    work,
                    Key { job, effect: None, features, format: self.gpu.format },
                    look.effect,
                    None,
                );
                let white = &self.textures.white;
                pass.set_bind_group(2, &self.bindings.images(texture.unwrap_or(white), white), &[]);
                pass.draw_indexed(indices.clone(), 0, 0..group.instances.len() as u32);
                self.draw_calls += 1;
            }
        }
    }
}

fn features(scene: &SceneList, look: Look, software: bool) -> u8 {
    let lit = look.lit || look.effect.is_some();
    let bits = [
        (feature::BLENDED, look.blended),
        (feature::LIT, lit),
        (feature::SHADOWED, lit && scene.shadow.is_some()),
        (feature::FINE, lit && scene.shadow.is_some() && scene.fine),
        // Only a software driver pays for a loop over no lights.
        (feature::LAMPS, lit && (scene.globals.light_count > 0 || !software)),
    ];
    bits.iter().filter(|(_, on)| *on).map(|(bit, _)| bit).sum()
}
