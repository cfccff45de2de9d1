//! What a static batch keeps: its quads, the boxes around them, and what they were made from.

use super::Frame;
use super::atlas::Placement;
use super::canvas::{Backing, Canvas};
use super::layer::{Batch, Layer};
use super::quad::{Extra, Quad, feature, flag, unpack};
use super::state::{DrawState, bounds};
use crate::base::{handle::Texture, rect::Rect};
use glam::{Affine2, Vec2, vec2};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// Quads are skipped or drawn in chunks of so many, in the order in which they were recorded.
const CHUNK: usize = 256;
/// Chunks are looked at in groups of so many, and a group that is out of sight is skipped whole.
const GROUP: usize = 32;
/// The recorded pixels in a unit of [`Space::Units`]. A power of two loses no precision, and a
/// large one keeps what is rounded to parts of a pixel exact under any zoom.
const UNIT: f32 = 256.0;
/// Up to so many pixels from the origin, a float still holds the quarters on which glyphs start.
const FARTHEST_PIXEL: f32 = 500_000.0;
/// The longest side of a recorded path, in pixels. Nothing clips it, and its cost grows with that.
const LONGEST_PATH: f32 = 16_384.0;
/// A recording's own layer, which no call of a game's can turn to.
const LAYER: (usize, i64) = (0, i64::MAX - 1);

/// What a recording's coordinates count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    /// The caller's units, times [`UNIT`]. The shader moves, turns and enlarges it.
    Units,
    /// The screen's pixels, from the caller's origin. The shader only moves it.
    Pixels,
}

impl Space {
    /// From this space to pixels, where `transform` leads from the caller's units to pixels.
    pub fn to_pixels(self, transform: Affine2) -> Affine2 {
        match self {
            Self::Units => Affine2 { matrix2: transform.matrix2 / UNIT, ..transform },
            Self::Pixels => Affine2::from_translation(transform.translation),
        }
    }
}

/// What the calls of a recording have turned out to need.
#[derive(Default)]
pub(super) struct Needs {
    pixels: bool,
    is_too_large: bool,
    /// `Frame::visible` sets it, through a shared reference.
    view: AtomicBool,
}

/// The renderer takes these when it first draws them, and keeps its copy as long as this lives.
pub(crate) type Geometry = Mutex<(Vec<Quad>, Vec<Extra>)>;

pub(super) struct Recording {
    pub key: u64,
    pub serial: u32,
    pub space: Space,
    /// Why it cannot be kept, as the end of a sentence.
    pub refusal: Option<&'static str>,
    pub geometry: Arc<Geometry>,
    pub parts: Vec<Part>,
    /// The textures that it asked for, and where they were.
    pub textures: Vec<(Texture, Placement)>,
    /// The generation of the glyph pages, if it has text.
    pub glyphs: Option<u64>,
}

impl Recording {
    /// Gives `None` if it has to be recorded in [`Space::Pixels`] instead.
    pub fn new(
        frame: &mut Frame,
        space: Space,
        key: u64,
        draw: &dyn Fn(&mut Frame),
    ) -> Option<Self> {
        // On a canvas of its own, a call that cannot be recorded leaves no trace in the frame.
        let mut canvas = Canvas::default();
        canvas.add_target(Backing::Transient, frame.render_target().view, None);
        canvas.layer.key = LAYER;
        frame.canvas.swap_pages(&mut canvas);
        canvas.atlas.watch();
        let state = recording_state(frame.state, space);
        let mut inner = frame.on_canvas(&mut canvas);
        inner.set_state(state);
        let plain = inner.canvas.layer.open.state;
        draw(&mut inner);
        let textures = canvas.atlas.end_watch();
        frame.canvas.swap_pages(&mut canvas);
        canvas.layer.close();
        if canvas.needs.pixels && space == Space::Units {
            return None;
        }

        // Find out whether what was drawn can be shown again under another camera.
        let layer = &canvas.layer;
        let mut parts: Vec<_> =
            layer.batches.iter().map(|&batch| Part::new(batch, layer)).collect();
        let is_plain =
            |batch: &Batch| batch.state.clip == plain.clip && !batch.image.is_made_for_batch();
        let is_far = |part: &Part| {
            part.bounds.min.abs().max(part.bounds.max.abs()).max_element() > FARTHEST_PIXEL
        };
        let refusal = if canvas.needs.view.load(Relaxed) {
            Some("asks what is visible, as a map or `pixelated` does")
        } else if !layer.sort_keys.is_empty() {
            Some("has sort keys")
        } else if !canvas.has_only_one_layer(state.effect) || !layer.batches.iter().all(is_plain) {
            Some("has more than sprites, tiles, shapes and text under transforms and blend modes")
        } else if canvas.needs.is_too_large || canvas.needs.pixels && parts.iter().any(is_far) {
            Some("has text or paths, and is too large at this zoom")
        } else {
            None
        };

        // One that is refused is kept without its quads, so that it is not tried in every frame.
        let mut geometry = (canvas.layer.quads.kept, canvas.layer.extras);
        if refusal.is_some() {
            geometry = Default::default();
            parts = Vec::new();
        }
        for problem in canvas.problems {
            frame.canvas.complain(problem);
        }
        Some(Self {
            key,
            serial: 0,
            space,
            refusal,
            geometry: Arc::new(Mutex::new(geometry)),
            parts,
            textures,
            glyphs: canvas.needs.pixels.then_some(frame.canvas.glyphs.generation),
        })
    }

    /// Whether its textures and glyphs are still where they were.
    pub fn is_current(&self, frame: &mut Frame) -> bool {
        self.glyphs.is_none_or(|generation| generation == frame.canvas.glyphs.generation)
            && self.textures.iter().all(|(texture, then)| {
                let now = frame.locate(*texture);
                (now.page, now.texels, now.density) == (then.page, then.texels, then.density)
            })
    }
}

/// The state in which a recording starts: that of the caller, with nothing out of sight.
fn recording_state(outer: DrawState, space: Space) -> DrawState {
    let everywhere = Rect::centered(Vec2::ZERO, Vec2::splat(1e15));
    let mut state = DrawState {
        transform: Affine2::IDENTITY,
        area: everywhere,
        clip: everywhere,
        key: LAYER,
        sort_key: None,
        mask: None,
        recording: Some(space),
        ..outer
    };
    if space == Space::Units {
        // The shader decides which rectangles are too thin, since that depends on the zoom.
        state.thinnest_flat = f32::MIN_POSITIVE;
        state.apply(Affine2::from_scale(Vec2::splat(UNIT)));
    } else {
        state.apply(Affine2::from_mat2(outer.transform.matrix2));
    }
    state
}

impl Frame<'_> {
    /// For a call that shapes its quads to the screen's pixels. It must draw nothing if this gives
    /// false, since the recording under way will then be made again.
    #[inline]
    pub(super) fn claim_pixels(&mut self) -> bool {
        self.canvas.needs.pixels = true;
        self.state.recording != Some(Space::Units)
    }

    /// The same for a path through `points`, which are in pixels.
    pub(super) fn claim_pixels_for_path(&mut self, points: &[Vec2], width: f32) -> bool {
        if self.state.recording == Some(Space::Pixels)
            && bounds(points.iter().copied()).size().max_element() + width > LONGEST_PATH
        {
            self.canvas.needs.is_too_large = true;
            return false;
        }
        self.claim_pixels()
    }

    /// Tells whether a recording is under way, which is then of no use: it cannot follow a camera.
    pub(super) fn spoil_recording(&self) -> bool {
        self.canvas.needs.view.store(true, Relaxed);
        self.state.recording.is_some()
    }
}

fn is_triangle(quad: &Quad) -> bool {
    matches!(quad.flags & flag::KIND, flag::TRIANGLE | flag::SMOOTH_TRIANGLE)
}

/// The least and the greatest corner of the upright box around a quad.
fn box_corners(quad: &Quad) -> [Vec2; 2] {
    if is_triangle(quad) {
        return [quad.center.min(quad.x).min(quad.y), quad.center.max(quad.x).max(quad.y)];
    }
    let half_extent = quad.x.abs() + quad.y.abs();
    [quad.center - half_extent, quad.center + half_extent]
}

/// The square of the texels in one of a quad's pixels, or zero if it never needs the box filter.
fn density_squared(quad: &Quad) -> f32 {
    let kind = quad.flags & flag::KIND;
    if quad.flags & flag::NEAREST != 0 {
        0.0
    } else if kind == flag::SPRITE {
        let texels = unpack(quad.data[1]).as_vec2() - unpack(quad.data[0]).as_vec2();
        let pixels_squared = vec2(quad.x.length_squared(), quad.y.length_squared()) * 4.0;
        (texels * texels / pixels_squared).max_element()
    } else if kind == flag::TILES || is_triangle(quad) && quad.flags & flag::TEXTURED != 0 {
        // These do not hold their texture's size, so they are ready for any shrinking.
        f32::INFINITY
    } else {
        0.0
    }
}

/// One batch of a recording, with what is needed to leave out the quads that cannot be seen.
pub(super) struct Part {
    pub batch: Batch,
    /// The boxes around all of it, around each group of chunks, and around each chunk.
    bounds: Rect,
    groups: Vec<Rect>,
    chunks: Vec<Rect>,
    /// The most texels to a recorded pixel of any sprite with the linear filter.
    densest: f32,
    /// Half the width of the thinnest plain rectangle.
    thinnest: f32,
}

impl Part {
    fn new(batch: Batch, layer: &Layer) -> Self {
        let quads = &layer.quads.kept[batch.start..batch.end];
        let mut densest_squared = 0_f32;
        let mut thinnest = f32::INFINITY;
        for quad in quads {
            densest_squared = densest_squared.max(density_squared(quad));
            if quad.flags & flag::KIND == flag::FLAT {
                thinnest = thinnest.min((quad.x + quad.y).abs().min_element());
            }
        }
        let chunks: Vec<_> =
            quads.chunks(CHUNK).map(|chunk| bounds(chunk.iter().flat_map(box_corners))).collect();
        let around = |boxes: &[Rect]| bounds(boxes.iter().flat_map(|it| [it.min, it.max]));
        let groups: Vec<_> = chunks.chunks(GROUP).map(around).collect();
        let densest = densest_squared.sqrt();
        Self { batch, bounds: around(&groups), groups, chunks, densest, thinnest }
    }

    /// What the shader needs for it, when that enlarges it by `scale` and perhaps turns it.
    pub fn features(&self, scale: f32, turned: bool) -> u16 {
        let mut features = self.batch.features;
        if features & feature::SPRITES != 0 {
            let flags = if turned { flag::FRINGE } else { 0 };
            features |=
                feature::of_sprite(flags, Vec2::splat(self.densest), Vec2::splat(scale * scale));
        }
        if self.thinnest.is_finite() && (turned || self.thinnest * scale < 0.5) {
            features |= feature::BOXES;
        }
        features
    }

    /// Adds the ranges of quads that may reach into `seen`.
    pub fn find_visible(&self, seen: Rect, ranges: &mut Vec<Range<usize>>) {
        let meets = |rect: &Rect| rect.min.cmple(seen.max).all() && rect.max.cmpge(seen.min).all();
        if !meets(&self.bounds) {
            return;
        }
        let first = ranges.len();
        for (group, chunks) in self.chunks.chunks(GROUP).enumerate() {
            if !meets(&self.groups[group]) {
                continue;
            }
            for (index, chunk) in (group * GROUP..).zip(chunks) {
                if !meets(chunk) {
                    continue;
                }
                let start = self.batch.start + index * CHUNK;
                let end = self.batch.end.min(start + CHUNK);
                // Each range is a draw call, which costs more than a chunk that is out of sight.
                // The more calls there are already, the wider a gap is worth drawing to save one.
                let calls = ranges.len() - first;
                let widest_gap = (1 + calls * calls / 64) * CHUNK;
                match ranges[first..].last_mut() {
                    Some(last) if start - last.end <= widest_gap => last.end = end,
                    _ => ranges.push(start..end),
                }
            }
        }
    }
}
