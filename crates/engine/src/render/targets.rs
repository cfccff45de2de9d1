//! The passes of the screen or a target: its batches, and the pictures that they need made first.

use super::blits::Blit;
use super::buffers::Part;
use super::pipelines::{PipelineKey, PipelineKind};
use super::renderer::{FrameData, attachment, scissor, unclip};
use super::scenes3d::Destination;
use super::textures::Purpose;
use super::{Output, Renderer};
use crate::base::color::Color;
use crate::draw::BlendMode;
use crate::draw::canvas::Backing;
use crate::draw::layer::{Batch, TextureSource};
use crate::draw::quad::{Extra, Quad, feature};
use wgpu::{CommandEncoder, RenderPass, TextureView};

/// A render target whose batches are being drawn.
struct Progress {
    index: usize,
    /// How many render targets are waiting for this one. Each depth has its own transient textures.
    depth: usize,
    /// What holds the picture so far.
    texture: TextureView,
    /// What the next pass to begin has to clear that to.
    clear: Option<Color>,
    /// It stays open from batch to batch, until something else has to be rendered.
    pass: Option<RenderPass<'static>>,
    /// The mask that was rendered last, by the index of its render target.
    mask: Option<(u32, TextureView)>,
    /// The full-screen passes that are yet to come.
    posts: usize,
}

impl Progress {
    fn end_pass(&mut self) {
        if let Some(mut pass) = self.pass.take() {
            unclip(&mut pass, &self.texture);
        }
    }
}

impl Renderer {
    /// Draws all of one render target into `output`. `depth` counts the targets that wait for it.
    pub(super) fn render_target(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        index: usize,
        depth: usize,
        output: &Output,
    ) {
        let target = &frame.canvas.targets[index];
        let on_screen = target.backing == Backing::Screen;
        let batches = || frame.canvas.batches_of(index);
        let posts = batches().filter(|(_, batch)| batch.image == TextureSource::Screen).count();
        // A full-screen pass reads what was drawn before it, and a window cannot be read.
        let texture = if !on_screen || posts == 0 && self.can_draw_into(output) {
            output.view.clone()
        } else {
            self.textures.transient(Purpose::Post { depth, second: false }, target.view.pixels)
        };
        let has_bars = on_screen && !target.view.fills();
        let clear = if has_bars { Some(Color::BLACK) } else { target.background };
        let mut progress = Progress { index, depth, texture, clear, pass: None, mask: None, posts };

        // Mipmaps take passes of their own. Made first, they do not cut this one in two.
        for (_, batch) in batches().filter(|(_, batch)| batch.features & feature::MIPMAPPED != 0) {
            if let Some(image) = self.textures.page(batch.image, frame.assets)
                && image != output.view
            {
                self.refresh_mipmaps(encoder, frame, &image);
            }
        }

        for (layer, batch) in batches() {
            let mask = self.mask(encoder, frame, &mut progress, batch);
            let Some([image, second]) = self.images(encoder, frame, &mut progress, batch, output)
            else {
                continue;
            };
            let image = self.textures.readable(image, Some(&progress.texture));
            let mipmaps = if batch.features & feature::MIPMAPPED == 0 {
                None
            } else {
                self.textures.mipmaps.fresh(&image)
            };
            let mipmaps = mipmaps.unwrap_or(&self.textures.clear).clone();

            // Begin a pass, unless the last batch's is still open.
            let Progress { pass, texture, clear, .. } = &mut progress;
            let pass = pass.get_or_insert_with(|| {
                let color = attachment(texture, clear.take());
                self.begin(encoder, index, Some(color), None).forget_lifetime()
            });
            if scissor(pass, texture, batch.state.clip) {
                pass.set_bind_group(2, &self.bindings.images([image, second, mipmaps, mask]), &[]);
                self.batch(pass, frame, (layer, batch), texture, on_screen);
            }
        }

        // Copy the picture to the output, unless it was drawn there.
        self.flush(encoder, &mut progress);
        if progress.texture != output.view {
            let srgb = output.view.texture().format().has_srgb_suffix();
            let entry = if srgb { "carom_blit_decoded" } else { "carom_blit_copy" };
            let copy = Blit::new(entry, &progress.texture, &output.view);
            self.blit(encoder, frame, index, Blit { panel: output.panel, ..copy });
        }
    }

    /// Whether batches can go straight there, without a copy at the end.
    fn can_draw_into(&self, output: &Output) -> bool {
        output.view.texture().format() == self.gpu.format && output.panel.is_none()
    }

    /// Leaves the picture so far in its texture, even if nothing has been drawn yet.
    fn flush(&mut self, encoder: &mut CommandEncoder, progress: &mut Progress) {
        progress.end_pass();
        if let Some(color) = progress.clear.take() {
            let color = attachment(&progress.texture, Some(color));
            self.begin(encoder, progress.index, Some(color), None);
        }
    }

    /// Renders a transient render target that the one in progress needs.
    fn render_transient(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        progress: &mut Progress,
        index: u32,
        purpose: Purpose,
    ) -> TextureView {
        progress.end_pass();
        let index = index as usize;
        let view = self.textures.transient(purpose, frame.canvas.targets[index].view.pixels);
        let output = Output { view, panel: None };
        self.render_target(encoder, frame, index, progress.depth + 1, &output);
        output.view
    }

    /// The batch's mask. All of a render target's masks take turns in one texture.
    fn mask(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        progress: &mut Progress,
        batch: &Batch,
    ) -> TextureView {
        match (batch.state.mask, &progress.mask) {
            (None, _) => self.textures.white.clone(),
            (Some(wanted), Some((rendered, view))) if wanted == *rendered => view.clone(),
            (Some(wanted), _) => {
                let purpose = Purpose::Mask { depth: progress.depth };
                let view = self.render_transient(encoder, frame, progress, wanted, purpose);
                progress.mask = Some((wanted, view.clone()));
                view
            }
        }
    }

    /// The two textures that the batch reads, or `None` if there is nothing left to draw.
    fn images(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        progress: &mut Progress,
        batch: &Batch,
        output: &Output,
    ) -> Option<[TextureView; 2]> {
        let image = match batch.image {
            TextureSource::Screen => {
                return Some(self.begin_post(encoder, frame, progress, batch, output));
            }
            TextureSource::Scene(number) => {
                progress.end_pass();
                let scene = &frame.canvas.scenes()[usize::from(number)];
                if scene.corner.is_some() && (!scene.high_quality || progress.clear.is_some()) {
                    let clear = progress.clear.take();
                    let here =
                        Destination { into: &progress.texture, clear, clip: batch.state.clip };
                    self.scene(encoder, frame, number, Some(here));
                    return None;
                }
                self.scene(encoder, frame, number, None)
            }
            TextureSource::Transient(index) => {
                let purpose = Purpose::PixelArt { depth: progress.depth };
                self.render_transient(encoder, frame, progress, index, purpose)
            }
            TextureSource::LightMap(number) => {
                progress.end_pass();
                self.light_map(encoder, frame, progress.index, number, batch.state.clip)
            }
            stored => self.textures.page(stored, frame.assets)?,
        };
        Some([image, self.textures.page(batch.glyphs, frame.assets)?])
    }

    /// Moves on to another texture, and gives the picture so far, sharp and blurred, to draw into it.
    fn begin_post(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        progress: &mut Progress,
        batch: &Batch,
        output: &Output,
    ) -> [TextureView; 2] {
        self.flush(encoder, progress);
        let target = &frame.canvas.targets[progress.index];
        let before = progress.texture.clone();
        let blurred = self.blur(encoder, frame, progress.index, batch, &before);

        // No pass can read what it draws into, so two textures take turns, which is called ping-pong.
        // The last full-screen pass can go straight to the output.
        progress.posts -= 1;
        let depth = progress.depth;
        let to_output = progress.posts == 0 && before != output.view && self.can_draw_into(output);
        let mut spare =
            |second| self.textures.transient(Purpose::Post { depth, second }, target.view.pixels);
        progress.texture = if to_output { output.view.clone() } else { spare(false) };
        if progress.texture == before {
            progress.texture = spare(true);
        }

        if batch.state.blend == BlendMode::Replace || batch.state.mask.is_some() {
            // The pass changes only part of the picture, so the rest is carried over.
            let copy = Blit::new("carom_blit_copy", &before, &progress.texture);
            self.blit(encoder, frame, progress.index, copy);
        } else if target.backing == Backing::Screen {
            progress.clear = Some(Color::BLACK);
        } else {
            progress.clear = Some(Color::CLEAR);
        }
        [before, blurred]
    }

    /// Makes a batch's draw call, with its textures already bound. It is one draw of four vertices,
    /// with an instance for each quad.
    fn batch(
        &mut self,
        pass: &mut RenderPass,
        frame: FrameData,
        (layer, batch): (usize, &Batch),
        into: &TextureView,
        on_screen: bool,
    ) {
        let state = batch.state;
        let bit = |on: bool, feature: u16| if on { feature } else { 0 };
        let state_features = bit(state.mask.is_some(), feature::MASKED)
            | bit(state.hard, feature::HARD)
            | bit(state.blend == BlendMode::Replace, feature::REPLACES);
        let lowers_alpha = matches!(state.blend, BlendMode::Replace | BlendMode::Erase);
        let kind =
            PipelineKind::Quads { blend: state.blend, keeps_alpha: on_screen && lowers_alpha };
        let format = into.texture().format();
        let key = |features| PipelineKey {
            kind,
            effect: None,
            features: features | state_features,
            format,
        };
        let tuning = self.gpu.tuning;
        if let Some(index) = batch.static_draw {
            let key = key(tuning.features(batch) | feature::STATIC);
            self.bind_pipeline(pass, frame, key, state.effect, Some(into));
            return self.draw_static(pass, frame, (layer, batch), index);
        }
        tuning.split(batch, &frame.canvas.layers()[layer].quads, |quads, features| {
            self.bind_pipeline(pass, frame, key(features), state.effect, Some(into));
            if features & feature::EXTRA != 0 {
                let first = batch.extras + quads.start - batch.start;
                let range = first..first + quads.len();
                let Some(extras) = self.buffers.slice::<Extra>(Part::Extras(layer), range) else {
                    return;
                };
                pass.set_vertex_buffer(1, extras);
            }
            // WebGL2 cannot start from a later instance, so the buffer is bound from the first quad on.
            let count = quads.len() as u32;
            if let Some(quads) = self.buffers.slice::<Quad>(Part::Quads(layer), quads) {
                pass.set_vertex_buffer(0, quads);
                pass.draw(0..4, 0..count);
                self.draw_calls += 1;
            }
        });
    }
}
