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

        // The shadow map is the scene's depth as the sun sees it.
        let mut shadows = self.textures.no_shadow.clone();
        if scene.shadow.is_some() {
            let map = self.textures.transient(Purpose::Shadow, UVec2::splat(scene.shadow_side()));
            let mut pass = self.begin(encoder, globals, None, Some((&map, StoreOp::Store)));
            pass.set_bind_group(3, &self.bindings.shadow(&shadows, &palette), &[]);
            self.groups(&mut pass, frame, index, Stage::Shadow);
            shadows = map;
        }

        let (picture, clear) = match &destination {
            Some(destination) => (destination.into.clone(), destination.clear),
            None => (self.textures.transient(Purpose::Scene, scene.size), Some(Color::CLEAR)),
        };
        let size = size_of(&picture);
        let samples = if scene.high_quality { SAMPLES } else { 1 };
        let depth = self.textures.transient(Purpose::Depth { samples }, size);

        // For smooth edges, the pass draws several samples in each pixel, and ends by averaging
        // them into the picture.
        let multisampled =
            scene.high_quality.then(|| self.textures.transient(Purpose::Multisampled, size));
        let mut color = attachment(multisampled.as_ref().unwrap_or(&picture), clear);
        if scene.high_quality {
            color.resolve_target = Some(&picture);
            color.ops.store = StoreOp::Discard;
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
