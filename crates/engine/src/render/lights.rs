//! The pass that makes a light map. `shaders/lights.wgsl` explains how.

use super::Renderer;
use super::buffers::Part;
use super::pipelines::{PipelineKey, PipelineKind};
use super::renderer::{FrameData, attachment, scissor, unclip};
use super::textures::Purpose;
use crate::base::rect::Rect;
use crate::draw::lights::Light;
use glam::Vec2;
use wgpu::{CommandEncoder, TextureView};

impl Renderer {
    /// A picture as large as a render target, which holds the light at each pixel inside `clip`.
    pub(super) fn light_map(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        target: usize,
        number: u32,
        clip: [u32; 4],
    ) -> TextureView {
        let list = &frame.canvas.lights;
        let map = &list.maps[number as usize];
        let size = frame.canvas.targets[target].view.pixels;
        let view = self.textures.transient(Purpose::LightMap, size);
        let mut pass =
            self.begin(encoder, target, Some(attachment(&view, Some(map.ambient))), None);
        let [shadows, light] = [PipelineKind::WallShadows, PipelineKind::Light].map(|kind| {
            let key = PipelineKey { kind, effect: None, features: 0, format: self.gpu.format };
            self.pipeline(frame, key).clone()
        });
        let lights = self.buffers.slice::<[Light; 4]>(Part::Lights, 0..list.lights.len());
        let Some(lights) = lights else { return view };
        pass.set_vertex_buffer(0, lights);

        // Each light takes two draws, both clipped to its square: its walls' shadows, and then itself.
        let [left, top, width, height] = clip.map(|side| side as f32);
        let clip = Rect::new(left, top, width, height);
        for index in map.lights.clone() {
            let lit = list.lights[index][0].bounds();
            let lit = Rect { min: lit.min.floor(), max: lit.max.ceil() }.within(clip);
            let lit = [lit.min.x, lit.min.y, lit.width(), lit.height()].map(|side| side as u32);
            if !scissor(&mut pass, &view, lit) {
                continue;
            }
            let corners = index as u32 * 4..index as u32 * 4 + 4;
            let near = list.walls_near[index].clone();
            let count = near.len() as u32;
            if let Some(walls) = self.buffers.slice::<[Vec2; 2]>(Part::Walls, near) {
                pass.set_pipeline(&shadows);
                pass.set_vertex_buffer(1, walls);
                pass.draw(corners.clone(), 0..count);
                self.draw_calls += 1;
            }
            pass.set_pipeline(&light);
            pass.draw(corners, 0..1);
            self.draw_calls += 1;
        }
        unclip(&mut pass, &view);
        view
    }
}
