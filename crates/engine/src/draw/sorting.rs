//! Puts what was drawn with sort keys in order, once a layer is finished.

use super::layer::{Batch, Layer, SortKey, TextureSource};
use super::quad::{Extra, Quad, feature};
use crate::base::map::FastMap;

/// Quads that follow one another, and have the same batch and key.
struct Run {
    /// The place in the layer in the top half, and the key in the bottom half.
    order: u64,
    start: u32,
    end: u32,
    batch: u32,
}

/// Buffers that are kept from frame to frame.
#[derive(Default)]
pub(super) struct Sorter {
    runs: Vec<Run>,
    /// For each viewport, the place of the first run that had a key.
    places: FastMap<u32, usize>,
    quads: Vec<Quad>,
    extras: Vec<Extra>,
    batches: Vec<Batch>,
}

impl Sorter {
    /// Sorts a closed layer's quads, and batches them again. Those before the first key stay as
    /// they are.
    pub fn sort(&mut self, layer: &mut Layer) {
        let Some(&(first, _)) = layer.sort_keys.first() else { return };
        self.find_runs(layer, first);
        // Runs with equal keys keep the order in which they were drawn.
        self.runs.sort_unstable_by_key(|run| (run.order, run.start));

        // Take the quads out of the layer, and put them back run by run.
        self.quads.clear();
        self.quads.extend_from_slice(layer.quads.held(first));
        self.extras.clone_from(&layer.extras);
        self.batches.clone_from(&layer.batches);
        layer.reopen_at(first);
        for run in &self.runs {
            let batch = &self.batches[run.batch as usize];
            let range = run.start as usize..run.end as usize;
            layer.continue_as(batch);
            if batch.features & feature::EXTRA == 0 {
                for index in range {
                    layer.push(self.quads[index - first], batch.features);
                }
            } else {
                for index in range {
                    let extra = self.extras[batch.extras + index - batch.start];
                    layer.push_with(self.quads[index - first], batch.features, extra);
                }
            }
        }
        layer.close();
    }

    /// Cuts the quads from `first` on into runs, wherever the batch or the key changes.
    fn find_runs(&mut self, layer: &Layer, first: usize) {
        self.runs.clear();
        self.places.clear();
        let mut changes = layer.sort_keys.iter().peekable();
        let mut key = None;
        for (index, batch) in layer.batches.iter().enumerate() {
            if matches!(batch.image, TextureSource::Screen | TextureSource::LightMap(_)) {
                // What is drawn after a full-screen pass or lights must not be moved before them.
                self.places.clear();
            }
            let mut start = batch.start.max(first);
            while start < batch.end {
                while let Some((_, next)) = changes.next_if(|(from, _)| *from <= start) {
                    key = *next;
                }
                let end = changes.peek().map_or(batch.end, |(from, _)| batch.end.min(*from));
                // A run with no key keeps its own place. All that have one take the first's.
                let here = self.runs.len();
                let order = match key {
                    None => (here as u64) << 32,
                    Some(SortKey { viewport, value }) => {
                        let place = *self.places.entry(viewport).or_insert(here);
                        (place as u64) << 32 | u64::from(ordered_bits(value))
                    }
                };
                let batch = index as u32;
                self.runs.push(Run { order, start: start as u32, end: end as u32, batch });
                start = end;
            }
        }
    }
}

/// An integer that sorts as `value` does. A float's bits do so already, but for the sign: negative
/// ones must come first, and in reverse.
fn ordered_bits(value: f32) -> u32 {
    // Adding zero turns -0 into 0.
    let bits = (value + 0.0).to_bits();
    if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }
}
