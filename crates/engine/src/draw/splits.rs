//! Why a finished frame has the batches that it has. It is worked out afterwards, and only for the
//! overlay, so drawing pays nothing for it.

use super::Canvas;
use super::frame::OVERLAY;
use super::layer::{Batch, TextureSource};

/// The batches that began for one reason.
#[derive(Debug, PartialEq)]
pub(crate) struct Split {
    pub reason: &'static str,
    pub batches: usize,
    pub quads: usize,
}

impl Canvas {
    /// The size of the quads that the engine has drawn over the game.
    pub fn overlay_bytes(&self) -> u64 {
        let overlay = self.layers().iter().find(|layer| layer.key.1 == OVERLAY);
        overlay.map_or(0, |layer| layer.quads.bytes().len() as u64)
    }

    /// The game's batches, by the reason why each could not join the one before.
    pub fn splits(&self) -> Vec<Split> {
        let mut splits: Vec<Split> = Vec::new();
        let mut last_target = None;
        for layer in self.layers().iter().filter(|layer| layer.key.1 != OVERLAY) {
            let mut before = None;
            for batch in &layer.batches {
                let is_first = last_target.replace(layer.key.0) != Some(layer.key.0);
                let reason = match (own_reason(batch), before.replace(batch)) {
                    (Some(reason), _) => reason,
                    (None, Some(before)) => difference(before, batch),
                    (None, None) if !is_first => "another layer",
                    (None, None) if layer.key.0 == 0 => "first on the screen",
                    (None, None) => "first in a target or mask",
                };
                let quads = match batch.static_draw {
                    Some(index) => self.statics.quads_of(index),
                    None => batch.end - batch.start,
                };
                match splits.iter_mut().find(|split| split.reason == reason) {
                    Some(split) => {
                        split.batches += 1;
                        split.quads += quads;
                    }
                    None => splits.push(Split { reason, batches: 1, quads }),
                }
            }
        }
        splits
    }
}

/// The reason for a batch that never shares its draw call, whatever comes before it.
fn own_reason(batch: &Batch) -> Option<&'static str> {
    match batch.image {
        TextureSource::Scene(_) => Some("a 3D scene"),
        TextureSource::Screen => Some("a post effect"),
        TextureSource::Transient(_) => Some("a pixelated picture"),
        TextureSource::LightMap(_) => Some("lights"),
        _ => batch.static_draw.map(|_| "a static batch"),
    }
}

/// The first thing that keeps two neighbours from being one batch.
fn difference(before: &Batch, batch: &Batch) -> &'static str {
    let old = before.state;
    let new = batch.state;
    let is_standalone = |batch: &Batch| matches!(batch.image, TextureSource::Standalone(_));
    if before.static_draw.is_some() {
        "after a static batch"
    } else if before.image.is_made_for_batch() {
        "after 3D, lights or a picture"
    } else if old.mask != new.mask {
        "another mask"
    } else if old.clip != new.clip {
        "another clip or viewport"
    } else if old.effect != new.effect {
        "another effect or parameter"
    } else if old.blend != new.blend || old.hard != new.hard {
        "another blend mode"
    } else if before.image.clashes_with(batch.image) {
        if is_standalone(before) || is_standalone(batch) {
            "a texture outside the atlas"
        } else {
            "another atlas page"
        }
    } else if before.glyphs.clashes_with(batch.glyphs) {
        "another page of glyphs"
    } else {
        "a mesh among many sprites"
    }
}
