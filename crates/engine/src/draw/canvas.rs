//! The draw list of one frame: its render targets, the layers of quads in each, its 3D scenes and
//! the values of its effects. `Frame::record` fills it, between `begin` and `finish`, and then the
//! renderer reads it. Its buffers are kept, so a steady frame allocates nothing.

use super::FrameInfo;
use super::atlas::Atlas;
use super::glyphs::Glyphs;
use super::layer::{Batch, Layer, TextureSource};
use super::lights::LightList;
use super::paths::Scratch;
use super::recording::Needs;
use super::scene3d_list::SceneList;
use super::sorting::Sorter;
use super::static_batch::StaticBatches;
use super::stream::{LONG_BYTES, Outlet};
use super::targets::Paint;
use super::triangles::Edges;
use super::view::View;
use crate::assets::{Assets, EFFECT_TEXTURES, Param, Shader, Values};
use crate::base::color::Color;
use crate::base::error::{Error, warn};
use crate::base::handle::{Effect, Texture};
use crate::base::map::{FastMap, fast_hasher};
use crate::base::profile::Profile;
use std::hash::{Hash, Hasher};

/// The GPU binds uniforms at multiples of this many bytes.
pub(crate) const UNIFORM_STEP: usize = 256;

/// The WGSL of features that many games do without. Only the call that needs one names its file and
/// puts it here, so the linker leaves it out of a game that never makes that call.
#[derive(Default)]
pub(crate) struct OptionalShaders {
    pub statics: &'static str,
    pub lights: &'static str,
    pub billboards: &'static str,
    pub sky: &'static str,
}

/// What holds a render target's pixels.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum Backing {
    Screen,
    /// One of the game's targets.
    Texture(Texture),
    /// A mask, or a picture of pixel art. It is rendered just before the batch that needs it.
    Transient,
}

/// Something that is drawn into.
pub(crate) struct RenderTarget {
    pub backing: Backing,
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
    /// `None` marks a spare one, which is kept for its memory.
    effect: Option<Effect>,
    values: Values,
    /// An index into [`Canvas::uses`], once something has been drawn with these values.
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
    /// The render targets in the order to render them, but for the transient ones.
    pub order: Vec<usize>,
    /// Those beyond `scene_count` are spare buffers.
    pub(super) scenes: Vec<SceneList>,
    pub(super) scene_count: usize,
    pub lights: LightList,
    /// How many viewports this frame has had.
    pub(super) viewports: u32,
    pub(super) edges: Edges,
    sorter: Sorter,
    pub(super) paint: Paint,
    pub statics: StaticBatches,
    /// Only a canvas on which a static batch is recorded reads it.
    pub(super) needs: Needs,
    /// In a dev build, how many quads showed each target when this frame last drew into it.
    shown_at_fill: FastMap<Texture, usize>,
    pub(super) warned_of_refill: bool,
    pub uses: Vec<EffectUse>,
    pub uniforms: Vec<u8>,
    settings: Vec<Setting>,
    pub atlas: Atlas,
    pub glyphs: Glyphs,
    pub profile: Profile,
    pub time: f32,
    /// Whether any of this frame's effects may read the time.
    pub timed: bool,
    pub outlet: Outlet,
    pub shaders: OptionalShaders,
    /// That of the assets, when the atlas last caught up with them.
    revision: u64,
    /// Mistakes in this frame's calls.
    pub problems: Vec<Error>,
    /// Memory that the calls for text and paths use again.
    pub(super) text: String,
    pub(super) spans: Vec<crate::text::Span>,
    pub(super) scratch: Scratch,
}

impl Canvas {
    pub(super) fn begin(&mut self, assets: &Assets, view: View, info: &FrameInfo) {
        self.atlas.follow_screen(&view);
        if self.revision != assets.revision {
            self.revision = assets.revision;
            self.atlas.refresh(assets);
        }
        self.paint.begin_frame(assets, view.area.size().as_uvec2(), info.ticks);
        self.glyphs.begin_frame(assets);
        self.statics.begin_frame();
        self.outlet.begin_frame();

        // A layer starts with the buffers that it had in the frame before.
        for mut layer in self.finished.drain(..) {
            layer.clear();
            layer.used = false;
            self.parked.insert(layer.key, layer);
        }
        self.layer = self.take_layer((0, 0));

        self.targets.clear();
        self.add_target(Backing::Screen, view, Some(Color::BLACK));
        self.order.clear();
        self.uses.clear();
        self.uniforms.clear();
        self.problems.clear();
        for setting in &mut self.settings {
            setting.effect = None;
        }
        self.lights.clear();
        self.edges.clear();
        self.shown_at_fill.clear();
        self.viewports = 0;
        self.scene_count = 0;
        self.time = info.time;
        self.timed = false;
    }

    /// Has the game paint its targets and record its static batches again. Call it after a rewind.
    pub fn forget_paint(&mut self) {
        self.paint = Paint::default();
        self.statics.forget();
    }

    /// Swaps the atlas and the glyphs with those of another canvas.
    pub(super) fn swap_pages(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.atlas, &mut other.atlas);
        std::mem::swap(&mut self.glyphs, &mut other.glyphs);
    }

    /// Whether all was drawn on one layer of one render target, with no effect but `effect` as it was.
    pub(super) fn has_only_one_layer(&self, effect: Option<Effect>) -> bool {
        let effects = self.uses.len().max(self.settings.len());
        let allowed = if effect.is_some() { 1 } else { 0 };
        self.parked.is_empty() && self.targets.len() == 1 && effects <= allowed
    }

    /// Notes that the finished frame has gone to the GPU, so that what it painted is there.
    pub fn mark_rendered(&mut self) {
        self.paint.mark_rendered();
    }

    /// Gives the new render target's index.
    pub(super) fn add_target(
        &mut self,
        backing: Backing,
        view: View,
        background: Option<Color>,
    ) -> usize {
        self.targets.push(RenderTarget { backing, view, background });
        self.targets.len() - 1
    }

    /// Call it before drawing into `target`. All targets are rendered before the screen, so one that
    /// is filled, shown and filled again does not show its first picture.
    pub(super) fn warn_if_shown_between_fills(&mut self, target: Texture) {
        let shows = |batch: &Batch| {
            let in_effect = |index: u32| self.uses[index as usize].textures.contains(&Some(target));
            batch.image == TextureSource::Standalone(target)
                || batch.state.effect.is_some_and(in_effect)
        };
        let mut shown = 0;
        for layer in self.parked.values().chain([&self.layer]).filter(|layer| layer.used) {
            if !matches!(self.targets[layer.key.0].backing, Backing::Texture(_)) {
                let open = Batch { end: layer.quads.len(), ..layer.open };
                let batches = layer.batches.iter().chain([&open]).filter(|batch| shows(batch));
                shown += batches.map(|batch| batch.end - batch.start).sum::<usize>();
            }
        }
        let before = self.shown_at_fill.insert(target, shown);
        if before.is_some_and(|before| before < shown) && !self.warned_of_refill {
            self.warned_of_refill = true;
            warn(
                "a target was drawn into, shown, and drawn into again in one frame. Targets are \
                 drawn before the screen, so it shows its last picture each time; use two targets",
            );
        }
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

    /// Closes and sorts every layer, and puts them in the order in which they are rendered.
    pub(super) fn finish(&mut self) {
        // The screen is rendered last, after the targets that it may show.
        self.order.push(0);
        self.finished.push(std::mem::take(&mut self.layer));
        for (_, layer) in self.parked.drain() {
            if layer.used {
                self.finished.push(layer);
            }
        }
        for layer in &mut self.finished {
            layer.close();
            self.sorter.sort(layer);
        }
        self.finished.sort_unstable_by_key(|layer| layer.key);

        // A target that nothing was done to needs no pass.
        let mut order = std::mem::take(&mut self.order);
        order.retain(|&index| {
            self.targets[index].background.is_some() || self.batches_of(index).next().is_some()
        });
        self.order = order;
    }

    /// By render target, then from back to front.
    pub fn layers(&self) -> &[Layer] {
        &self.finished
    }

    /// The batches of a render target from back to front, each with the index of its layer.
    pub fn batches_of(&self, target: usize) -> impl Iterator<Item = (usize, &Batch)> {
        let first = self.finished.partition_point(|layer| layer.key.0 < target);
        let layers = (first..).zip(&self.finished[first..]);
        layers
            .take_while(move |(_, layer)| layer.key.0 == target)
            .flat_map(|(index, layer)| layer.batches.iter().map(move |batch| (index, batch)))
    }

    pub fn scenes(&self) -> &[SceneList] {
        &self.scenes[..self.scene_count]
    }

    /// The index of an effect's setting. In each frame, that starts from the shader's defaults.
    fn setting(&mut self, effect: Effect, shader: &Shader) -> usize {
        if let Some(index) = self.settings.iter().position(|it| it.effect == Some(effect)) {
            return index;
        }
        let spare = self.settings.iter().position(|it| it.effect.is_none());
        let index = spare.unwrap_or(self.settings.len());
        if spare.is_none() {
            self.settings.push(Setting::default());
        }
        let setting = &mut self.settings[index];
        setting.effect = Some(effect);
        setting.current = None;
        setting.values.block.clone_from(&shader.defaults.block);
        setting.values.textures = shader.defaults.textures;
        index
    }

    pub(super) fn set(&mut self, effect: Effect, shader: &Shader, name: &str, value: Param) {
        let index = self.setting(effect, shader);
        self.settings[index].current = None;
        if let Err(error) = shader.set(&mut self.settings[index].values, name, value) {
            self.complain(error);
        }
    }

    /// Freezes an effect's values for what is drawn next, and gives their index in `uses`. Draws
    /// with no `set` between them get the same index, and so can share a batch.
    pub(super) fn snapshot(&mut self, effect: Effect, shader: &Shader) -> u32 {
        self.timed |= shader.timed;
        let index = self.setting(effect, shader);
        let setting = &mut self.settings[index];
        if let Some(current) = setting.current {
            return current;
        }
        let current = self.uses.len() as u32;
        setting.current = Some(current);
        let offset = self.uniforms.len() as u32;
        self.uses.push(EffectUse { effect, offset, textures: setting.values.textures });
        self.uniforms.extend(&setting.values.block);
        self.uniforms.resize(self.uniforms.len().next_multiple_of(UNIFORM_STEP), 0);
        current
    }

    pub(super) fn complain(&mut self, error: Error) {
        complain(&mut self.problems, error);
    }

    /// A hash of the finished frame. Two frames with the same one look the same, so the second need
    /// not be rendered. It is `None` where that cannot be known.
    pub fn fingerprint(&self) -> Option<u64> {
        let quads = self.finished.iter().map(|layer| layer.quads.bytes().len());
        let bytes: usize = quads.chain(self.scenes().iter().map(|scene| scene.bytes())).sum();
        // Hashing a long frame is not worth its cost, and what has been sent cannot be read.
        let is_long = bytes > LONG_BYTES || self.outlet.is_used();
        let is_uploading = !self.atlas.uploads.is_empty() || !self.glyphs.uploads.is_empty();
        // A target that is not cleared changes even when it is given the same quads again.
        let adds_up = self.order.iter().any(|&index| self.targets[index].background.is_none());
        if self.timed || is_uploading || adds_up || is_long {
            return None;
        }

        let mut hasher = fast_hasher();
        (self.revision, &self.uses, &self.uniforms, &self.lights).hash(&mut hasher);
        for target in &self.targets {
            (target.backing, target.background, target.view.pixels).hash(&mut hasher);
        }
        for layer in &self.finished {
            (layer.key, &layer.batches, layer.bytes()).hash(&mut hasher);
        }
        self.scenes().hash(&mut hasher);
        Some(hasher.finish())
    }
}

/// Adds a mistake to those that are shown over the game, unless it is there or they are many.
pub(super) fn complain(problems: &mut Vec<Error>, error: Error) {
    if problems.len() < 8 && !problems.contains(&error) {
        problems.push(error);
    }
}
