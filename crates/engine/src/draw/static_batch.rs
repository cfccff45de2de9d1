//! Static batches: which recording a frame gets, and how that is placed in the frame.
//!
//! The closure is always at hand, so whenever no recording would do, it simply draws.

use super::layer::{Batch, BatchState};
use super::quad::{Quad, flag};
use super::recording::{Geometry, Recording, Space};
use super::{Frame, state::bounds};
use crate::base::error::warn;
use crate::base::map::{FastMap, fast_hasher};
use crate::base::rect::Rect;
use glam::{Affine2, Vec2};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::panic::Location;
use std::sync::Arc;

/// Frames for which a batch that is not drawn is kept.
const MAX_IDLE_FRAMES: u64 = 300;

/// What is kept for one name.
#[derive(Default)]
struct Entry {
    /// Two viewports may need one each. The number is the frame that last used it.
    recordings: Vec<(Recording, u64)>,
    /// Whether it has held text or paths, which have to be recorded in the screen's pixels.
    needs_pixels: bool,
    /// The keys that found no recording in this frame or the last, each with its frame.
    misses: Vec<(u64, u64)>,
    last_used: u64,
    warned: bool,
}

impl Entry {
    /// Notes a miss, and tells whether to record. A zoom or a version that changed in the last
    /// frame too will probably change in the next, and drawing costs less than recording.
    fn has_settled(&mut self, key: u64, now: u64) -> bool {
        self.misses.retain(|&(_, frame)| frame + 1 >= now);
        let earlier = || self.misses.iter().filter(|&&(_, frame)| frame < now);
        let settled = earlier().next().is_none() || earlier().any(|&(missed, _)| missed == key);
        self.misses.push((key, now));
        settled
    }
}

/// The part of a recording that one [`Batch`] of this frame shows.
pub(crate) struct StaticDraw {
    pub geometry: Arc<Geometry>,
    /// The batch as it was recorded, which tells where its quads and extras are.
    pub recorded: Batch,
    /// Its share of [`StaticBatches::ranges`].
    pub ranges: Range<usize>,
}

#[derive(Default)]
pub(crate) struct StaticBatches {
    /// By a hash of the name and of the place in the game's code.
    entries: FastMap<u64, Entry>,
    frame: u64,
    /// Counts the recordings, so that frames which show different ones differ.
    serial: u32,
    pub draws: Vec<StaticDraw>,
    /// The quads that can be seen.
    pub ranges: Vec<Range<usize>>,
}

impl StaticBatches {
    pub(super) fn begin_frame(&mut self) {
        self.frame += 1;
        self.draws.clear();
        self.ranges.clear();
        self.entries.retain(|_, entry| self.frame - entry.last_used <= MAX_IDLE_FRAMES);
    }

    /// How many quads one of this frame's draws has.
    pub(super) fn quads_of(&self, draw: u32) -> usize {
        self.ranges[self.draws[draw as usize].ranges.clone()].iter().map(Range::len).sum()
    }

    pub(super) fn forget(&mut self) {
        self.entries.clear();
    }
}

pub(super) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = fast_hasher();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Frame<'_> {
    /// Draws many things that do not change, at next to no cost. What `draw` draws is recorded once
    /// and kept on the GPU, and later frames show it under their own camera and other scopes.
    ///
    /// `name` tells apart the batches that one line of code draws. Change `version` when `draw`
    /// would draw something else. `draw` also runs whenever the engine needs it to, as after a
    /// rewind or a reload. It may draw sprites, tiles, shapes and text, under transforms and blend
    /// modes. With anything else it runs in every frame.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn draw(frame: &mut Frame, camera: &Camera, tree: Texture, trees: &[Vec2], level: u32) {
    /// frame.camera(camera, |frame| {
    ///     frame.static_batch("forest", level, |frame| {
    ///         for &position in trees {
    ///             frame.sprite(tree, position);
    ///         }
    ///     });
    /// });
    /// # }
    /// ```
    #[track_caller]
    pub fn static_batch(&mut self, name: impl Hash, version: impl Hash, draw: impl Fn(&mut Frame)) {
        let caller = Location::caller();
        if self.state.recording.is_some() {
            return draw(self);
        }
        let name = hash_of((std::ptr::from_ref(caller), name));
        let mut entry = self.canvas.statics.entries.remove(&name).unwrap_or_default();
        entry.last_used = self.canvas.statics.frame;
        match self.find_recording(&mut entry, hash_of(version), &draw) {
            Some(recording) if recording.refusal.is_none() => self.show(recording),
            recording => {
                if let Some(why) = recording.and_then(|recording| recording.refusal)
                    && !entry.warned
                {
                    entry.warned = true;
                    warn(format_args!(
                        "{caller}: this static batch is drawn anew in every frame, since it {why}"
                    ));
                }
                draw(self);
            }
        }
        self.canvas.statics.entries.insert(name, entry);
    }

    /// The space that a batch is recorded in, and a hash of all that its recording depends on.
    fn recording_key(&self, entry: &Entry, version: u64) -> (Space, u64) {
        let state = &self.state;
        let matrix = state.transform.matrix2;
        // The shader can move, turn and enlarge a quad. It cannot stretch or mirror every kind.
        let keeps_shape = state.uniform && matrix.determinant() > 0.0;
        let in_units = keeps_shape && state.effect.is_none() && !entry.needs_pixels;
        // Adding zero turns -0 into 0.
        let axes = (!in_units).then(|| matrix.to_cols_array().map(|it| (it + 0.0).to_bits()));
        let looks = (state.blend, state.effect, state.filter.flag(), state.pixelated);
        let view = state.view.to_array().map(f32::to_bits);
        let key = hash_of((version, axes, looks, view, self.info.quality, self.info.reloads));
        (if in_units { Space::Units } else { Space::Pixels }, key)
    }

    /// A recording that suits this frame, which is made if there is none and one is worth making.
    fn find_recording<'e>(
        &mut self,
        entry: &'e mut Entry,
        version: u64,
        draw: &dyn Fn(&mut Frame),
    ) -> Option<&'e Recording> {
        let now = self.canvas.statics.frame;
        let (space, key) = self.recording_key(entry, version);
        if let Some(index) = entry.recordings.iter().position(|(it, _)| it.key == key) {
            if entry.recordings[index].0.is_current(self) {
                let (recording, last_used) = &mut entry.recordings[index];
                *last_used = now;
                return Some(recording);
            }
            entry.recordings.swap_remove(index);
        }

        if !entry.has_settled(key, now) {
            return None;
        }
        entry.recordings.retain(|&(_, last_used)| last_used + 1 >= now);
        let Some(recording) = Recording::new(self, space, key, draw) else {
            // It has turned out to hold text or paths, so start again in the screen's pixels.
            entry.needs_pixels = true;
            entry.misses.clear();
            return self.find_recording(entry, version, draw);
        };
        let serial = &mut self.canvas.statics.serial;
        *serial = serial.wrapping_add(1);
        entry.recordings.push((Recording { serial: *serial, ..recording }, now));
        entry.recordings.last().map(|(recording, _)| recording)
    }

    /// Adds a batch to the layer for each of the recording's that can be seen.
    fn show(&mut self, recording: &Recording) {
        let to_pixels = recording.space.to_pixels(self.state.transform);
        let from_pixels = to_pixels.inverse();
        // A pixel more, for smooth edges and for text that moves to a whole pixel.
        let corners = self.state.visible(1.0).corners();
        let seen: Rect = bounds(corners.map(|corner| from_pixels.transform_point2(corner)));
        if !from_pixels.is_finite() || self.state.clip.size().min_element() <= 0.0 {
            return;
        }
        let in_units = recording.space == Space::Units;
        let turned = in_units && !self.state.upright;
        let placement = placement(to_pixels, in_units, turned, recording.serial);
        self.canvas.shaders.statics = include_str!("../render/shaders/statics.wgsl");
        let statics = &mut self.canvas.statics;
        let layer = &mut self.canvas.layer;
        let outer = layer.open.state;
        for part in &recording.parts {
            let first = statics.ranges.len();
            part.find_visible(seen, &mut statics.ranges);
            if statics.ranges.len() == first {
                continue;
            }
            let recorded = part.batch;
            let features = part.features(to_pixels.matrix2.x_axis.length(), turned);
            layer.close();
            layer.open = Batch {
                image: recorded.image,
                glyphs: recorded.glyphs,
                state: BatchState {
                    blend: recorded.state.blend,
                    hard: recorded.state.hard,
                    ..outer
                },
                static_draw: Some(statics.draws.len() as u32),
                ..layer.open
            };
            // WebGL2 has no attribute that stays the same for a whole draw, so each vertex gets one.
            for _ in 0..4 {
                layer.push(placement, features);
            }
            layer.close();
            let ranges = first..statics.ranges.len();
            let geometry = recording.geometry.clone();
            statics.draws.push(StaticDraw { geometry, recorded, ranges });
        }
        layer.set_state(outer);
    }
}

/// The transform of a recording, in the form of a quad. The serial number is there only to change the
/// frame's fingerprint. `render/shaders/statics.wgsl` reads it.
fn placement(to_pixels: Affine2, in_units: bool, turned: bool, serial: u32) -> Quad {
    let [x, y, center]: [Vec2; 3] = bytemuck::cast(to_pixels.to_cols_array());
    let flags = if turned { flag::FRINGE } else { 0 };
    Quad { center, x, y, data: [serial, in_units.into()], flags, ..Quad::default() }
}
