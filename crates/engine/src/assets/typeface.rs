//! A font file: its glyphs, their advances, kerning and outlines.

use crate::base::error::{Error, Result};
use crate::base::{handle::Font, map::FastMap};
use std::borrow::Cow;
use std::cell::RefCell;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

/// The most that a font file may hold.
pub(crate) const FONT_BYTES: usize = 64 << 20;
/// Kerning pairs that are remembered before the cache starts again.
const PAIRS: usize = 1 << 15;

/// A TTF or OTF font, which [`Context::add`](crate::Context::add) turns into a [`Font`].
pub struct Typeface {
    bytes: Cow<'static, [u8]>,
    /// From the top of a line to its baseline, in ems, as are all lengths here.
    pub(crate) ascent: f32,
    pub(crate) line_height: f32,
    pub(crate) fallback: Option<Font>,
    ascii: [Option<Glyph>; 128],
    others: RefCell<FastMap<char, Option<Glyph>>>,
    pairs: RefCell<FastMap<u32, f32>>,
}

crate::base::opaque_debug!(Typeface);

#[derive(Clone, Copy, Default)]
pub(crate) struct Glyph {
    pub id: u16,
    pub advance: f32,
}

impl Typeface {
    /// Checks the bytes of a font file.
    pub fn new(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        let face = Face::parse(&bytes, 0)
            .map_err(|why| Error::new(format_args!("is not a TTF or OTF font: {why}")))?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() {
            return Err(Error::new(
                "the font has no outlines; it is cut short or holds only bitmaps",
            ));
        }
        let em = f32::from(face.units_per_em());
        let [above, below, gap] =
            [face.ascender(), face.descender(), face.line_gap()].map(f32::from);
        Ok(Self {
            ascent: (above + gap / 2.0) / em,
            line_height: (above - below + gap) / em,
            fallback: None,
            ascii: std::array::from_fn(|code| find(&face, char::from(code as u8))),
            others: RefCell::default(),
            pairs: RefCell::default(),
            bytes,
        })
    }

    pub(crate) fn face(&self) -> Face<'_> {
        Face::parse(&self.bytes, 0).expect("`new` parsed the same bytes")
    }

    #[inline(always)]
    pub(crate) fn glyph(&self, character: char) -> Option<Glyph> {
        match self.ascii.get(character as usize) {
            Some(&glyph) => glyph,
            None => self.other_glyph(character),
        }
    }

    fn other_glyph(&self, character: char) -> Option<Glyph> {
        *self.others.borrow_mut().entry(character).or_insert_with(|| find(&self.face(), character))
    }

    /// The box that a font draws for a character that it lacks.
    pub(crate) fn missing(&self) -> Glyph {
        with_advance(&self.face(), GlyphId(0))
    }

    #[inline]
    pub(crate) fn kerning(&self, left: u16, right: u16) -> f32 {
        let key = u32::from(left) << 16 | u32::from(right);
        let known = self.pairs.borrow().get(&key).copied();
        known.unwrap_or_else(|| self.learn_kerning(key, GlyphId(left), GlyphId(right)))
    }

    #[cold]
    fn learn_kerning(&self, key: u32, left: GlyphId, right: GlyphId) -> f32 {
        let face = self.face();
        let units = positioning(&face, left, right).or_else(|| {
            let tables = face.tables().kern?.subtables.into_iter();
            tables
                .filter(|table| table.horizontal)
                .find_map(|table| table.glyphs_kerning(left, right))
        });
        let kerning = f32::from(units.unwrap_or(0)) / f32::from(face.units_per_em());
        let mut pairs = self.pairs.borrow_mut();
        if pairs.len() == PAIRS {
            pairs.clear();
        }
        pairs.insert(key, kerning);
        kerning
    }
}

fn find(face: &Face, character: char) -> Option<Glyph> {
    face.glyph_index(character).map(|id| with_advance(face, id))
}

fn with_advance(face: &Face, id: GlyphId) -> Glyph {
    let units = face.glyph_hor_advance(id).unwrap_or(0);
    Glyph { id: id.0, advance: f32::from(units) / f32::from(face.units_per_em()) }
}

/// Kerning from the `GPOS` table, where most fonts keep it today.
fn positioning(face: &Face, left: GlyphId, right: GlyphId) -> Option<i16> {
    let table = face.tables().gpos?;
    let features =
        table.features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
    let lookups =
        features.flat_map(|feature| feature.lookup_indices).filter_map(|i| table.lookups.get(i));
    lookups.flat_map(|lookup| lookup.subtables.into_iter()).find_map(|subtable| {
        let PositioningSubtable::Pair(pairs) = subtable else { return None };
        let index = pairs.coverage().get(left)?;
        let (first, _) = match pairs {
            PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
            PairAdjustment::Format2 { classes, matrix, .. } => {
                matrix.get((classes.0.get(left), classes.1.get(right)))?
            }
        };
        Some(first.x_advance)
    })
}
