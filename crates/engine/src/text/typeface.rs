//! A font: its glyphs, their advances and their kerning.
//!
//! [`Typeface`] hides whether they come from an OpenType file or from pictures. Looking them up in
//! a file's tables is slow, so ASCII is read once at the start and the rest is kept in a [`Memo`].

use super::bitmap_font::BitmapFont;

use super::{bmfont, opentype};
use crate::base::error::{Result, warn};
use crate::base::{handle::Font, map::fast_hasher};
use crate::content::Image;
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The most that a font file may hold.
pub(crate) const FONT_BYTES: usize = 64 << 20;

/// A font, which [`Context::add`](crate::Context::add) turns into a [`Font`]. Copies share their
/// data.
///
/// ```
/// # use engine::prelude::*;
/// # fn load(cx: &mut Context) -> Result<()> {
/// let regular: Font = cx.load("inter.ttf")?;
/// let heavy = cx.add(cx.assets.typeface(regular).weight(800.0));
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Typeface {
    shared: Arc<Shared>,
    /// From the top of a line to its baseline, in ems, as are all lengths here.
    pub(crate) ascent: f32,
    pub(crate) line_height: f32,
    pub(crate) fallback: Option<Font>,
    pub(super) ligatures: bool,
    /// From this size in pixels up, glyphs have hard edges.
    pub(crate) hard_from: f32,
    /// Whether glyphs are pictures, which start on whole pixels.
    pub(crate) only_bitmaps: bool,
}

crate::base::opaque_debug!(Typeface);

struct Shared {
    /// read-fonts fills its caches whole or not at all, so a panic cannot spoil them.
    source: AssertUnwindSafe<Source>,
    identity: u64,
    ascii: [Option<Glyph>; 128],
    /// From a character to its glyph.
    ids: Memo,
    /// From a glyph to the bits of its advance.
    advances: Memo,
    /// From two glyphs to the bits of their kerning.
    pairs: Memo,
}

/// Where the glyphs come from.
pub(crate) enum Source {
    OpenType(read_fonts::model::Font),
    Bitmap(BitmapFont),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Glyph {
    pub id: u16,
    pub advance: f32,
}

impl Typeface {
    /// Checks the bytes of a TTF, OTF or OTB file.
    pub fn new(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        // The file starts with a checksum of each of its tables.
        let identity = hash((bytes.len() as u64, &bytes[..bytes.len().min(1024)]));
        Ok(Self::from_source(Source::OpenType(opentype::open(bytes)?), identity))
    }

    /// A font from a picture of equal cells, which hold `characters` row by row. Its natural size
    /// is the height of a cell. Line breaks in `characters` are skipped.
    ///
    /// In a picture with no clear pixel, the colour that covers most is the background.
    pub fn grid(image: &Image, width: u32, height: u32, characters: &str) -> Result<Self> {
        BitmapFont::grid(image, glam::uvec2(width, height), characters).map(Self::from_bitmaps)
    }

    /// Reads any font file. `page` gives the pictures that a BMFont file names.
    pub(crate) fn decode(
        bytes: Cow<'static, [u8]>,
        page: &mut dyn FnMut(&str) -> Result<Image>,
    ) -> Result<Self> {
        if bmfont::recognises(&bytes) {
            bmfont::read(&bytes, page).map(Self::from_bitmaps)
        } else {
            Self::new(bytes)
        }
    }

    /// A variable font at a weight: 400 is regular and 700 bold. Any other font stays as it is,
    /// with a warning.
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        let Some(font) = self.opentype().and_then(|font| opentype::with_weight(font, weight))
        else {
            warn(format_args!("the font has no weight {weight}: it is not a variable font"));
            return self;
        };
        let identity = hash((self.shared.identity, weight.to_bits()));
        let varied = Self::from_source(Source::OpenType(font), identity);
        Self { shared: varied.shared, ..self }
    }

    /// Shapes Latin, Greek and Cyrillic too, as all other scripts are: with ligatures, alternates
    /// and Unicode's line breaks. Without the `shaping` feature only the line breaks change.
    #[must_use]
    pub fn ligatures(self) -> Self {
        Self { ligatures: true, ..self }
    }

    /// Chooses between hard edges on whole pixels, and smooth ones. A font starts hard if its
    /// letters are made of squares, or of pixels that are either solid or clear.
    #[must_use]
    pub fn pixelated(self, pixelated: bool) -> Self {
        Self { hard_from: if pixelated { 0.0 } else { f32::INFINITY }, ..self }
    }

    fn from_bitmaps(font: BitmapFont) -> Self {
        let identity = font.identity();
        Self::from_source(Source::Bitmap(font), identity)
    }

    fn from_source(source: Source, identity: u64) -> Self {
        let (ascent, line_height) = match &source {
            Source::OpenType(font) => opentype::line_box(font),
            Source::Bitmap(font) => (font.ascent(), font.line_height()),
        };
        let hard_from = match &source {
            Source::OpenType(font) => opentype::hard_from(font),
            Source::Bitmap(font) => font.hard_from(),
        };
        let only_bitmaps = match &source {
            Source::OpenType(font) => !opentype::has_outlines(font),
            Source::Bitmap(_) => true,
        };
        let ascii = std::array::from_fn(|code| {
            let id = source.id(char::from(code as u8))?;
            Some(Glyph { id, advance: source.advance(id) })
        });
        let shared = Arc::new(Shared {
            source: AssertUnwindSafe(source),
            identity,
            ascii,
            ids: Memo::new(1 << 11),
            advances: Memo::new(1 << 11),
            pairs: Memo::new(1 << 14),
        });
        Self {
            shared,
            ascent,
            line_height,
            fallback: None,
            ligatures: false,
            hard_from,
            only_bitmaps,
        }
    }

    /// A number that two fonts share only if they lay text out alike, for the keys of caches.
    pub(crate) fn identity(&self) -> u64 {
        self.shared.identity ^ u64::from(self.ligatures)
    }

    pub(crate) fn source(&self) -> &Source {
        &self.shared.source
    }

    pub(super) fn opentype(&self) -> Option<&read_fonts::model::Font> {
        match self.source() {
            Source::OpenType(font) => Some(font),
            Source::Bitmap(_) => None,
        }
    }

    #[inline(always)]
    pub(crate) fn glyph(&self, character: char) -> Option<Glyph> {
        match self.shared.ascii.get(character as usize) {
            Some(&glyph) => glyph,
            None => self.other_glyph(character),
        }
    }

    #[inline(never)]
    fn other_glyph(&self, character: char) -> Option<Glyph> {
        let find = || self.source().id(character).map_or(u32::MAX, u32::from);
        let id = u16::try_from(self.shared.ids.get(character.into(), find)).ok()?;
        Some(self.with_advance(id))
    }

    /// The box that a font draws for a character that it lacks.
    pub(crate) fn missing(&self) -> Glyph {
        self.with_advance(0)
    }

    fn with_advance(&self, id: u16) -> Glyph {
        let bits = self.shared.advances.get(id.into(), || self.source().advance(id).to_bits());
        Glyph { id, advance: f32::from_bits(bits) }
    }

    #[inline(always)]
    pub(crate) fn kerning(&self, left: u16, right: u16) -> f32 {
        let key = u32::from(left) << 16 | u32::from(right);
        f32::from_bits(self.shared.pairs.get(key, || self.source().kerning(left, right).to_bits()))
    }
}

impl Source {
    fn id(&self, character: char) -> Option<u16> {
        match self {
            Self::OpenType(font) => opentype::glyph_id(font, character),
            Self::Bitmap(font) => font.id(character),
        }
    }

    fn advance(&self, id: u16) -> f32 {
        match self {
            Self::OpenType(font) => opentype::advance(font, id),
            Self::Bitmap(font) => font.advance(id),
        }
    }

    #[cold]
    fn kerning(&self, left: u16, right: u16) -> f32 {
        match self {
            Self::OpenType(font) => opentype::kerning(font, left, right),
            Self::Bitmap(font) => font.kerning(left, right),
        }
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = fast_hasher();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Remembers the results of slow look-ups in a font's tables.
///
/// It is a direct-mapped cache: each key has one slot, which it takes from whichever key had it
/// before. A key and its value share one atomic word, so all copies of a font can use it with no lock.
struct Memo(Box<[AtomicU64]>);

impl Memo {
    fn new(slots: usize) -> Self {
        debug_assert!(slots.is_power_of_two());
        // No character, glyph or pair of glyphs has the key `u32::MAX`.
        Self((0..slots).map(|_| AtomicU64::new(u64::MAX)).collect())
    }

    #[inline(always)]
    fn get(&self, key: u32, find: impl FnOnce() -> u32) -> u32 {
        // Fibonacci hashing: the high bits of the product depend on all bits of the key.
        let hash = key.wrapping_mul(0x9e37_79b9) >> 16;
        let slot = &self.0[hash as usize & (self.0.len() - 1)];
        let entry = slot.load(Relaxed);
        if (entry >> 32) as u32 == key {
            return entry as u32;
        }
        let value = find();
        slot.store(u64::from(key) << 32 | u64::from(value), Relaxed);
        value
    }
}
