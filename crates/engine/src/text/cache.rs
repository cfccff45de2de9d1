//! Keeps finished layouts, so that text which stays on screen is shaped once.

use super::layout::Layout;
use super::{Span, TextStyle};
use crate::assets::Assets;
use crate::base::error::warn;
use crate::base::map::{FastMap, fast_hasher};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The bytes of text in one generation of layouts. Each takes about 60 bytes of memory in a layout.
const GENERATION: usize = 1 << 17;
/// What a layout counts for beyond its text.
const OVERHEAD: usize = 8;
/// The most missing characters that are warned of. A font that lacks a whole script needs no longer list.
const REPORTED: usize = 32;

/// A layout follows from its key alone, so all copies of [`Assets`] share one cache.
#[derive(Clone, Default)]
pub(crate) struct TextCache(Arc<Mutex<Entries>>);

/// When the young generation is full it becomes the old one, and the old one is dropped. A layout
/// that is in use moves back to the young one before then.
#[derive(Default)]
struct Entries {
    young: FastMap<u64, (Box<str>, Arc<Layout>)>,
    old: FastMap<u64, (Box<str>, Arc<Layout>)>,
    young_bytes: usize,
    /// The characters that have been warned of.
    missing: Vec<char>,
}

impl TextCache {
    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Warns of a character that no font has, once.
    pub(super) fn report_missing(&self, character: char) {
        let missing = &mut self.lock().missing;
        if missing.len() == REPORTED || missing.contains(&character) {
            return;
        }
        missing.push(character);
        let last = if missing.len() == REPORTED { "; no more such are named" } else { "" };
        warn(format_args!(
            "no font has `{character}` (U+{:04X}); give one that does to `Assets::set_fallback`{last}",
            u32::from(character)
        ));
    }

    #[cfg(test)]
    pub(super) fn missing(&self) -> Vec<char> {
        self.lock().missing.clone()
    }
}

impl Entries {
    /// The text is compared too, in case two keys collide.
    fn find(&mut self, key: u64, text: &str) -> Option<Arc<Layout>> {
        if let Some((known, layout)) = self.young.get(&key) {
            return if **known == *text { Some(Arc::clone(layout)) } else { None };
        }
        let (known, layout) = self.old.remove(&key)?;
        if *known != *text {
            return None;
        }
        self.insert(key, known, Arc::clone(&layout));
        Some(layout)
    }

    fn insert(&mut self, key: u64, text: Box<str>, layout: Arc<Layout>) {
        if self.young_bytes > GENERATION {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
        }
        self.young_bytes += text.len() + OVERHEAD;
        self.young.insert(key, (text, layout));
    }
}

impl Assets {
    /// Lays out any text. `spans` cover all of it, or are empty.
    pub(crate) fn layout(&self, text: &str, style: TextStyle, spans: &[Span]) -> Arc<Layout> {
        let whole = [Span { end: text.len(), font: style.font, scale: 1.0, object: None }];
        let spans = if spans.is_empty() { &whole } else { spans };
        let mut hasher = fast_hasher();
        (text, style.room().map(f32::to_bits), style.line_height.map(f32::to_bits))
            .hash(&mut hasher);
        for span in spans {
            let object = span.object.map(|size| size.to_array().map(f32::to_bits));
            (span.end, span.font, span.scale.to_bits(), object).hash(&mut hasher);
            for (font, typeface) in self.fallback_chain(span.font) {
                (font, typeface.identity()).hash(&mut hasher);
            }
        }
        let key = hasher.finish();
        let known = self.text_cache.lock().find(key, text);
        known.unwrap_or_else(|| {
            let layout = Arc::new(Layout::new(self, text, style, spans));
            self.text_cache.lock().insert(key, text.into(), Arc::clone(&layout));
            layout
        })
    }
}
