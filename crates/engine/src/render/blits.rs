//! Passes that fill one texture from another: copies, the blur, and mipmaps.

use super::Renderer;
use super::pipelines::{PipelineKey, PipelineKind};
use super::renderer::{FrameData, attachment};
use super::textures::{Purpose, size_of};
use crate::base::{color::Color, rect::Rect};
use crate::draw::layer::Batch;
use wgpu::{CommandEncoder, TextureView};

/// The blur stops halving at a height of about this many pixels, so its reach is a fixed share of
/// the picture.
const BLUR_ROWS: u32 = 16;

/// One texture drawn over the whole of another, or over a panel of it.
pub(super) struct Blit<'a> {
    /// The fragment shader's entry point.
    pub entry: &'static str,
    pub from: &'a TextureView,
    pub into: &'a TextureView,
    /// Whether it is mixed half and half with what is there.
    pub mixed: bool,
    pub effect: Option<u32>,
    pub panel: Option<Rect>,
}

impl<'a> Blit<'a> {
    pub fn new(entry: &'static str, from: &'a TextureView, into: &'a TextureView) -> Self {
        Self { entry, from, into, mixed: false, effect: None, panel: None }
    }
}

impl Renderer {
    /// `target` is the render target whose globals an effect gets.
    pub(super) fn blit(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        target: usize,
        blit: Blit,
    ) {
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
        let white = &self.textures.white;
        let images = [white, blit.from, white, white].map(TextureView::clone);
        pass.set_bind_group(2, &self.bindings.images(images), &[]);
        pass.draw(0..4, 0..1);
        self.draw_calls += 1;
    }

    /// If the effect of a full-screen pass wants it, halves `source` again and again, then mixes
    /// each level into the one above.
    pub(super) fn blur(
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
        let size = size_of(source);
        let count = (size.y / BLUR_ROWS).max(2).ilog2();
        let levels: Vec<_> = (1..=count)
            .map(|level| self.textures.transient(Purpose::Blur(level), size >> level))
            .collect();

        // Each level is blurred twice as widely as the one before. Mixed, they give a glow with a
        // bright core and a long, faint tail.
        let first = Blit::new("carom_blur_first", source, &levels[0]);
        self.blit(encoder, frame, target, Blit { effect, ..first });
        for pair in levels.windows(2) {
            self.blit(encoder, frame, target, Blit::new("carom_blur_step", &pair[0], &pair[1]));
        }
        for pair in levels.windows(2).rev() {
            let up = Blit::new("carom_blur_step", &pair[1], &pair[0]);
            self.blit(encoder, frame, target, Blit { mixed: true, ..up });
        }
        levels[0].clone()
    }

    /// Makes the mipmaps of `source`, unless they are there and it has not changed since.
    pub(super) fn refresh_mipmaps(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: FrameData,
        source: &TextureView,
    ) {
        let mut from = source;
        for level in &self.textures.mipmaps.stale_levels(&self.gpu, source) {
            self.blit(encoder, frame, 0, Blit::new("carom_blit_halved", from, level));
            from = level;
        }
    }
}
