//! The passes of the screen or a target: its batches, and the full-screen effects between them.

use super::pipelines::{PipelineKey, PipelineKind};
use super::renderer::{FrameData, attachment};
use super::scenes3d::Destination;
use super::textures::{Purpose, size_of as pixels_of};
use super::{Output, Renderer};
use crate::base::{color::Color, rect::Rect};
use crate::draw::layer::{Batch, TextureSource};
use crate::draw::quad::{Quad, feature};
use wgpu::{CommandEncoder, RenderPass, TextureView};

/// The blur stops halving at a height of about this many pixels, so its reach is a fixed share of
/// the picture.
const BLUR_ROWS: u32 = 16;

/// On a software driver, a quad of this many pixels is worth a draw call of its own, and a batch of
/// up to this many quads is searched for such.
const LARGE_QUAD_AREA: f32 = 16_000.0;
const PARTED_QUADS: usize = 8192;

/// One texture drawn over the whole of another, or over a panel of it.
struct Blit<'a> {
    entry: &'static str,
    from: &'a TextureView,
    into: &'a TextureView,
    mixed: bool,
    effect: Option<u32>,
    panel: Option<Rect>,
}

impl Renderer {
    pub(super) fn render_target(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        index: usize,
        output: &Output,
    ) {
        let target = &frame.canvas.targets[index];
        let layers =
            frame.canvas.layers().iter().enumerate().filter(|(_, layer)| layer.key.0 == index);
        let batches = layers
            .flat_map(|(number, layer)| layer.batches.iter().map(move |batch| (number, batch)));

        // A full-screen pass reads one texture and draws into another, and a window cannot be read.
        let mut posts =
            batches.clone().filter(|(_, batch)| batch.image == TextureSource::Screen).count();
        let srgb = output.view.texture().format().has_srgb_suffix();
        let (direct, size) = (
            output.view.texture().format() == self.gpu.format && output.panel.is_none(),
            target.view.pixels,
        );
        let mut current = if target.texture.is_some() || direct && posts == 0 {
            output.view.clone()
        } else {
            self.textures.transient(Purpose::Post(false), size)
        };
        // The next pass to begin does the clearing.
        let mut clear = if target.view.fills() { target.background } else { Some(Color::BLACK) };
        let mut pass = None;
        for (layer, batch) in batches {
            let mut images = None;
            if batch.image == TextureSource::Screen {
                pass = None;
                self.clear(encoder, index, &current, clear);
                let (before, blurred) =
                    (current.clone(), self.blur(encoder, frame, index, batch, &current));
                posts -= 1;
                let last = posts == 0 && direct && current != output.view;
                current = if last {
                    output.view.clone()
                } else {
                    self.textures.transient(Purpose::Post(false), size)
                };
                if current == before {
                    current = self.textures.transient(Purpose::Post(true), size);
                }
                clear = Some(if target.texture.is_some() { Color::CLEAR } else { Color::BLACK });
                images = Some([before, blurred]);
            } else if let TextureSource::Scene(number) = batch.image {
                pass = None;
                let scene = &frame.canvas.scenes()[usize::from(number)];
                if scene.corner.is_some() && (!scene.high_quality || clear.is_some()) {
                    self.scene(
                        encoder,
                        frame,
                        number,
                        Some(Destination {
                            into: &current,
                            clear: clear.take(),
                            clip: batch.state.clip,
                        }),
                    );
                    continue;
                }
                self.scene(encoder, frame, number, None);
            }
            let mut page = |page| self.textures.page(page, frame.canvas, frame.assets);
            if let Some(images) = images.or_else(|| Some([page(batch.image)?, page(batch.glyphs)?]))
            {
                let pass = pass.get_or_insert_with(|| {
                    self.begin(encoder, index, Some(attachment(&current, clear.take())), None)
                        .forget_lifetime()
                });
                self.batch(pass, frame, (layer, batch), &images, &current);
            }
        }
        drop(pass);
        self.clear(encoder, index, &current, clear);
        if current != output.view {
            let entry = if srgb { "carom_fill_decoded" } else { "carom_fill_copy" };
            self.blit(
                encoder,
                frame,
                index,
                Blit {
                    entry,
                    from: &current,
                    into: &output.view,
                    mixed: false,
                    effect: None,
                    panel: output.panel,
                },
            );
        }
    }

    fn clear(
        &mut self,
        encoder: &mut CommandEncoder,
        target: usize,
        view: &TextureView,
        color: Option<Color>,
    ) {
        if color.is_some() {
            self.begin(encoder, target, Some(attachment(view, color)), None);
        }
    }

    fn batch(
        &mut self,
        pass: &mut RenderPass,
        frame: FrameData,
        (layer, batch): (usize, &Batch),
        images: &[TextureView; 2],
        into: &TextureView,
    ) {
        let ([x, y, width, height], room) = (batch.state.clip, pixels_of(into));
        let (width, height) =
            (width.min(room.x.saturating_sub(x)), height.min(room.y.saturating_sub(y)));
        if width == 0 || height == 0 {
            return;
        }
        pass.set_scissor_rect(x, y, width, height);
        let image = self.textures.readable(images[0].clone(), Some(into));
        pass.set_bind_group(2, &self.bindings.images(&image, &images[1]), &[]);

        // A GPU branches cheaply, and one pipeline spares it building more. A software driver runs
        // every branch for every pixel, so there each run of large quads gets a plain shader.
        let plain = self.gpu.specializes && batch.state.effect.is_none();
        let quads = &frame.canvas.layers()[layer].quads[batch.start..batch.end];
        let parted = plain && batch.features.count_ones() > 1 && quads.len() <= PARTED_QUADS;
        let (mut start, features) =
            (batch.start, if plain { batch.features } else { feature::ALL });
        let needs = |quad: &Quad| {
            parted.then(|| quad.large_quad_features(LARGE_QUAD_AREA)).flatten().unwrap_or(features)
        };
        let runs = quads.chunk_by(|a, b| needs(a) == needs(b));
        for run in parted.then_some(runs).into_iter().flatten().chain((!parted).then_some(quads)) {
            let key = PipelineKey {
                kind: PipelineKind::Quads,
                effect: None,
                features: needs(&run[0]),
                format: into.texture().format(),
            };
            self.bind_pipeline(pass, frame, key, batch.state.effect, Some(into));
            if let Some(bytes) =
                self.buffers.slice(layer, start * size_of::<Quad>(), size_of_val(run))
            {
                pass.set_vertex_buffer(0, bytes);
                pass.draw(0..4, 0..run.len() as u32);
                self.draw_calls += 1;
            }
            start += run.len();
        }
    }

    /// Halves `source` again and again, then mixes each level into the one above.
    fn blur(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        target: usize,
        post: &Batch,
        source: &TextureView,
    ) -> TextureView {
        let effect = post.state.effect;
        let shader = effect
            .and_then(|index| frame.assets.effects.get(frame.canvas.uses[index as usize].effect.0));
        if !shader.is_some_and(|shader| shader.value.blurs) {
            return self.textures.white.clone();
        }
        let size = pixels_of(source);
        let levels = (size.y / BLUR_ROWS).max(2).ilog2() as usize;
        let level = |this: &mut Self, number: usize| {
            this.textures.transient(Purpose::Blur(number), size >> number as u32)
        };
        let steps = (1..levels)
            .map(|number| (number, number + 1))
            .chain((1..levels).rev().map(|number| (number + 1, number)));
        let first = level(self, 1);
        self.blit(
            encoder,
            frame,
            target,
            Blit {
                entry: "carom_blur_first",
                from: source,
                into: &first,
                mixed: false,
                effect,
                panel: None,
            },
        );
        for (from, into) in steps {
            let (mixed, from, into) = (from > into, &level(self, from), &level(self, into));
            self.blit(
                encoder,
                frame,
                target,
                Blit { entry: "carom_blur_step", from, into, mixed, effect: None, panel: None },
            );
        }
        first
    }

    fn blit(&mut self, encoder: &mut CommandEncoder, frame: FrameData, target: usize, blit: Blit) {
        let clear = (!blit.mixed && blit.panel.is_none()).then_some(Color::CLEAR);
        let mut pass = self.begin(encoder, target, Some(attachment(blit.into, clear)), None);
        let key = PipelineKey {
            kind: PipelineKind::Blit(blit.entry, blit.mixed),
            effect: None,
            features: 0,
            format: blit.into.texture().format(),
        };
        self.bind_pipeline(&mut pass, frame, key, blit.effect, None);
        if let Some(panel) = blit.panel {
            pass.set_viewport(panel.min.x, panel.min.y, panel.size().x, panel.size().y, 0.0, 1.0);
        }
        pass.set_blend_constant(wgpu::Color { r: 0.5, g: 0.5, b: 0.5, a: 0.5 });
        pass.set_bind_group(2, &self.bindings.images(&self.textures.white, blit.from), &[]);
        pass.draw(0..4, 0..1);
        self.draw_calls += 1;
    }
}
