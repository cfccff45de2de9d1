//! The draw list of one frame. Its buffers are kept, so a steady frame allocates nothing.

use super::atlas::Atlas;
use super::glyphs::Glyphs;
use super::layer::Layer;
use super::paths::Scratch;
use super::scene3d_list::SceneList;
use super::view::View;
use crate::assets::{Assets, EFFECT_TEXTURES, Param, Shader, Values};
use crate::base::color::Color;
use crate::base::error::Error;
use crate::base::handle::{Effect, Texture};
use crate::base::map::{FastHasher, FastMap};
use std::hash::{Hash, Hasher};

/// The GPU binds uniforms at multiples of this many bytes.
pub(crate) const UNIFORM_STEP: usize = 256;
/// Beyond this many bytes, comparing a frame with the last one is not worth its cost.
const COMPARED_BYTES: usize = 1 << 20;

/// The screen or a target.
pub(crate) struct RenderTarget {
    pub texture: Option<Texture>,
    pub view: View,
    /// A target that is not cleared keeps what it had.
    pub background: Option<Color>,
}

/// An effect with the values that it had at some draw.
#[derive(Clone, Copy, Hash)]
pub(crate) struct EffectUse {
    pub effect: Effect,
    /// Where its parameters are in [`Canvas::uniforms`].
    pub offset: u32,
    pub textures: [Option<Texture>; EFFECT_TEXTURES],
}

/// An effect's values as they stand in this frame.
#[derive(Default)]
struct Setting {
    effect: Option<Effect>,
    values: Values,
    /// The use that has these values, if there is one yet.
    current: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Canvas {
    /// The layer being drawn.
    pub(super) layer: Layer,
    /// The others, by key: a game that sorts by depth has thousands.
    parked: FastMap<(usize, i64), Layer>,
    /// All of them, once the frame is finished.
    finished: Vec<Layer>,
    /// The screen comes first.
    pub targets: Vec<RenderTarget>,
    /// The render targets in the order to render them.
    pub order: Vec<usize>,
    pub(super) scenes: Vec<SceneList>,
    pub(super) scene_count: usize,
    pub uses: Vec<EffectUse>,
    pub uniforms: Vec<u8>,
    settings: Vec<Setting>,
    pub atlas: Atlas,
    pub glyphs: Glyphs,
    pub time: f32,
    pub(super) timed: bool,
    revision: u64,
    /// Mistakes in this frame's calls.
    pub problems: Vec<Error>,
    pub(super) text: String,
    pub(super) spans: Vec<crate::text::Span>,
    pub(super) scratch: Scratch,
}

impl Canvas {
    pub(super) fn begin(&mut self, assets: &Assets, view: View, time: f32) {
        if std::mem::replace(&mut self.revision, assets.revision) != assets.revision {
            self.atlas.refresh(assets);
        }
        self.glyphs.begin_frame(assets);
        // A layer starts with the buffers that it had in the frame before.
        for mut layer in self.finished.drain(..) {
            layer.clear();
            self.parked.insert(layer.key, layer);
        }
        self.layer = self.take_layer((0, 0));
        self.targets.clear();
        self.targets.push(RenderTarget { texture: None, view, background: Some(Color::BLACK) });
        self.order.clear();
        self.uses.clear();
        self.uniforms.clear();
        self.problems.clear();
        self.settings.iter_mut().for_each(|setting| setting.effect = None);
        (self.scene_count, self.time, self.timed) = (0, time, false);
    }

    /// Makes another layer the one being drawn.
    pub(super) fn switch(&mut self, key: (usize, i64)) {
        if self.layer.key != key {
            let next = self.take_layer(key);
            let last = std::mem::replace(&mut self.layer, next);
            self.parked.insert(last.key, last);
        }
    }

    fn take_layer(&mut self, key: (usize, i64)) -> Layer {
        Layer { key, used: true, ..self.parked.remove(&key).unwrap_or_default() }
    }

    pub(super) fn finish(&mut self) {
        self.order.push(0);
        self.finished.push(std::mem::take(&mut self.layer));
        self.finished.extend(self.parked.drain().map(|(_, layer)| layer).filter(|l| l.used));
        self.finished.iter_mut().for_each(Layer::close);
        self.finished.sort_unstable_by_key(|layer| layer.key);
    }

    /// By render target, then from back to front.
    pub fn layers(&self) -> &[Layer] {
        &self.finished
    }

    pub fn scenes(&self) -> &[SceneList] {
        &self.scenes[..self.scene_count]
    }

    fn setting(&mut self, effect: Effect, shader: &Shader) -> usize {
        let find = |settings: &[Setting], effect| settings.iter().position(|s| s.effect == effect);
        find(&self.settings, Some(effect)).unwrap_or_else(|| {
            let index = find(&self.settings, None).unwrap_or_else(|| {
                self.settings.push(Setting::default());
                self.settings.len() - 1
            });
            let setting = &mut self.settings[index];
            (setting.effect, setting.current) = (Some(effect), None);
            setting.values.block.clone_from(&shader.defaults.block);
            setting.values.textures = shader.defaults.textures;
            index
        })
    }

    pub(super) fn set(&mut self, effect: Effect, shader: &Shader, name: &str, value: Param) {
        let index = self.setting(effect, shader);
        self.settings[index].current = None;
        if let Err(error) = shader.set(&mut self.settings[index].values, name, value) {
            self.complain(error);
        }
    }

    /// The use that holds the effect's values as they stand.
    pub(super) fn snapshot(&mut self, effect: Effect, shader: &Shader) -> u32 {
        let index = self.setting(effect, shader);
        let Setting { values, current, .. } = &mut self.settings[index];
        self.timed |= shader.timed;
        *current.get_or_insert_with(|| {
            self.uses.push(EffectUse {
                effect,
                offset: self.uniforms.len() as u32,
                textures: values.textures,
            });
            self.uniforms.extend(&values.block);
            self.uniforms.resize(self.uniforms.len().next_multiple_of(UNIFORM_STEP), 0);
            self.uses.len() as u32 - 1
        })
    }

    pub(super) fn complain(&mut self, error: Error) {
        if self.problems.len() < 8 && !self.problems.contains(&error) {
            self.problems.push(error);
        }
    }

    /// A hash of the finished frame. Two frames with the same one look the same.
    pub fn fingerprint(&self) -> Option<u64> {
        let quads = self.finished.iter().map(|layer| size_of_val(&*layer.quads));
        let bytes: usize = quads.chain(self.scenes().iter().map(|scene| scene.bytes())).sum();
        let uploading = !self.atlas.uploads.is_empty() || !self.glyphs.uploads.is_empty();
        let adds_up = self.targets.iter().any(|target| target.background.is_none());
        if self.timed || uploading || adds_up || bytes > COMPARED_BYTES {
            return None;
        }
        let mut hasher = FastHasher::default();
        (self.revision, &self.uses, &self.uniforms).hash(&mut hasher);
        for target in &self.targets {
            (target.texture, target.background, target.view.pixels).hash(&mut hasher);
        }
        for layer in &self.finished {
            (layer.key, &layer.batches, bytemuck::cast_slice::<_, u8>(&layer.quads))
                .hash(&mut hasher);
        }
        self.scenes().iter().for_each(|scene| scene.hash(&mut hasher));
        Some(hasher.finish())
    }
}
