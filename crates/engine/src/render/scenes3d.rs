//! The passes of a 3D scene: its shadow map, then its picture.

use super::Renderer;
use super::groups3d::Stage;
use super::pipelines::SAMPLES;
use super::renderer::{FrameData, attachment, scissor, unclip};
use super::textures::{Purpose, size_of};
use crate::base::color::Color;
use glam::UVec2;
use wgpu::{CommandEncoder, StoreOp, TextureView};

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
        let palette = self.textures.list(&scene.palette, Some(Purpose::Palette { scene: index }));
        let mut shadows = self.textures.no_shadow.clone();
        if scene.shadow.is_some() {
            let map = self.textures.transient(Purpose::Shadow, UVec2::splat(scene.shadow_side()));
            let mut pass = self.begin(encoder, globals, None, Some((&map, StoreOp::Store)));
            pass.set_bind_group(3, &self.bindings.shadow(&shadows, &palette), &[]);
            self.groups(&mut pass, frame, index, Stage::Shadow);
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
        pass.set_bind_group(3, &self.bindings.shadow(&shadows, &palette), &[]);
        if let (Some(destination), Some(corner)) = (destination, scene.corner) {
            let corner = corner.as_vec2();
            let extent = scene.size.as_vec2();
            pass.set_viewport(corner.x, corner.y, extent.x, extent.y, 0.0, 1.0);
            if !scissor(&mut pass, &picture, destination.clip) {
                return picture;
            }
        }
        self.groups(&mut pass, frame, index, Stage::Picture { samples });
        unclip(&mut pass, &picture);
        picture
    }
}
