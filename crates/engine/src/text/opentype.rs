//! What layout needs from a TTF, OTF or OTB file. Lengths are in ems.
//!
//! The read-fonts crate parses the tables and gives unhinted outlines. Its companion skrifa adds
//! hinting, which the engine does not use.

use crate::base::error::{Error, Result};
use glam::{Vec2, vec2};
use read_fonts::TableProvider;
use read_fonts::model::glyph::bitmap::BitmapSource;
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use read_fonts::model::{Font, Kind};
use read_fonts::tables::gpos::{PairPos, PositionSubtables};
use read_fonts::tables::kern::SubtableKind;
use read_fonts::types::{GlyphId, GlyphId16, Tag};
use std::borrow::Cow;

pub(super) fn open(bytes: Cow<'static, [u8]>) -> Result<Font> {
    if bytes.starts_with(b"wOF") {
        return Err(Error::new("is a WOFF font, which is for web pages; use its TTF or OTF file"));
    }
    let font = match bytes {
        Cow::Borrowed(bytes) => Font::new(bytes, 0),
        Cow::Owned(bytes) => Font::new(bytes, 0),
    };
    let font = font.filter(|font| matches!(font.kind(), Kind::Sfnt(..)));
    let font = font.ok_or_else(|| Error::new("is not a TTF, OTF, OTB or BMFont font"))?;
    if font.metrics().hhea_line.is_none() || font.metrics().raw_units_per_em == 0 {
        return Err(Error::new("the font has no metrics; it is cut short or damaged"));
    }
    let strikes = font.bitmap_strikes();
    let has_bitmaps = glyph_ids(&font).any(|id| strikes.select_bitmap(id, None).is_some());
    let needs_png = has_bitmaps && strikes.source() != Some(BitmapSource::Ebdt);
    if needs_png && !cfg!(feature = "png") {
        return Err(Error::new("the font's glyphs are PNG pictures; turn on the `png` feature"));
    }
    if !has_bitmaps && !has_outlines(&font) {
        return Err(Error::new(
            "the font has no outlines or bitmaps; it is cut short, or its glyphs are SVG",
        ));
    }
    Ok(font)
}

/// All but the box for missing characters.
fn glyph_ids(font: &Font) -> impl Iterator<Item = GlyphId> {
    (1..font.num_glyphs()).map(GlyphId::new)
}

/// A glyph's contours in the font's units, with y up.
pub(crate) fn outline(font: &Font, glyph: GlyphId) -> Vec<PathElement> {
    let mut path = Vec::new();
    if let Some(outline) = font.outline_glyphs().get(glyph)
        && outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut path).is_err()
    {
        path.clear();
    }
    path
}

pub(super) fn has_outlines(font: &Font) -> bool {
    glyph_ids(font).any(|id| !outline(font, id).is_empty())
}

/// Whether any of its glyphs have colours of their own.
pub(super) fn has_colors(font: &Font) -> bool {
    let bitmaps = font.bitmap_strikes().source();
    !font.color_glyphs().is_empty() || bitmaps.is_some_and(|source| source != BitmapSource::Ebdt)
}

pub(super) fn with_weight(font: &Font, weight: f32) -> Option<Font> {
    let tag = font.axes().get_by_tag(Tag::new(b"wght"))?.tag();
    let weight = if weight.is_nan() { 400.0 } else { weight };
    Some(font.instance_builder().variations([(tag, weight)]).build())
}

/// The ascent with half the gap between lines, and the height of a line.
///
/// A font has three sets of these numbers. The horizontal header's count, unless the font asks for
/// the typographic ones or leaves them zero. The last resort is the set for Windows.
pub(super) fn line_box(font: &Font) -> (f32, f32) {
    let metrics = font.metrics();
    // A set is an ascender, a negative descender and a gap. The one for Windows has no gap.
    let [header, typographic] = [metrics.hhea_line, metrics.typo_line].map(|line| {
        line.map_or([0.0; 3], |line| {
            [line.ascender, line.descender, line.line_gap].map(|n| n.to_f32())
        })
    });
    let windows = metrics
        .win_line
        .map_or([0.0; 2], |line| [line.ascender.to_f32(), -line.descender.to_f32().abs()]);
    let first = |index: usize| {
        let sets = [header[index], typographic[index], windows[index]];
        sets.into_iter().find(|&value| value != 0.0).unwrap_or(0.0)
    };
    let gap = if header[0] != 0.0 && header[1] != 0.0 || metrics.typo_line.is_none() {
        header[2]
    } else if typographic[0] != 0.0 || typographic[1] != 0.0 {
        typographic[2]
    } else {
        0.0
    };
    // The flag has its meaning from version 4 of the table.
    let asks = metrics.use_typo_metrics && font.tables().os2().is_ok_and(|os2| os2.version() >= 4);
    let [above, below, gap] = if asks { typographic } else { [first(0), first(1), gap] };
    let em = f32::from(font.units_per_em());
    ((above + gap / 2.0) / em, (above - below + gap) / em)
}

/// The size in pixels from which the font looks best with hard edges: for a pixel font, that at
/// which its own pixels are as large as the screen's.
pub(super) fn hard_from(font: &Font) -> f32 {
    if !has_outlines(font) && !has_colors(font) {
        return 0.0;
    }
    // These letters are round in most fonts. In a pixel font they have only level and upright edges.
    let mut edges = Vec::new();
    for id in "SOCGaes0".chars().filter_map(|letter| font.charmap().map_unicode(letter)) {
        let mut pen = Vec2::ZERO;
        for element in outline(font, id) {
            match element {
                PathElement::MoveTo { x, y } => pen = vec2(x, y),
                PathElement::LineTo { x, y } if x == pen.x || y == pen.y => {
                    edges.push(pen.distance(vec2(x, y)) as u32);
                    pen = vec2(x, y);
                }
                PathElement::Close => {}
                _ => return f32::INFINITY,
            }
        }
    }
    // Many edges are one step of a stair. The very shortest may be slivers where squares overlap.
    edges.sort_unstable();
    let Some(&pixel) = edges.get(edges.len() / 4) else { return f32::INFINITY };
    // The margin of a tenth allows for rounding in the font and in the size that is asked for.
    0.9 * f32::from(font.units_per_em()) / pixel as f32
}

pub(super) fn glyph_id(font: &Font, character: char) -> Option<u16> {
    let charmap = font.charmap();
    // These old maps put pictures, or another alphabet, in the places of letters.
    if charmap.unicode_is_symbol() || charmap.unicode_is_mac_roman() {
        return None;
    }
    let id = u16::try_from(charmap.map_unicode(character)?.to_u32()).ok()?;
    // The highest id is kept free, so that no pair of glyphs has the key of an empty `Memo` slot.
    if id < u16::MAX { Some(id) } else { None }
}

pub(super) fn advance(font: &Font, id: u16) -> f32 {
    font.glyph_metrics().h_advance(id.into()) / f32::from(font.units_per_em())
}

/// The left, bottom, right and top of a glyph's ink, with y up.
pub(super) fn ink(font: &Font, id: u16) -> Option<[f32; 4]> {
    let ink = font.outline_glyphs().get(id.into())?.extents().ok()?;
    let left = ink.x_bearing;
    let top = ink.y_bearing;
    let edges = [left, top - ink.height, left + ink.width, top];
    Some(edges.map(|edge| edge / f32::from(font.units_per_em())))
}

/// What is added between two glyphs. It is mostly negative, as in "AV".
pub(super) fn kerning(font: &Font, left: u16, right: u16) -> f32 {
    let units = gpos_kerning(font, left, right).or_else(|| old_kerning(font, left, right));
    units.unwrap_or(0) as f32 / f32::from(font.units_per_em())
}

/// Kerning from the `GPOS` table, where most fonts keep it. There a *feature* such as `kern` lists
/// *lookups*, and each of those has subtables of pairs. The first that has this pair counts.
fn gpos_kerning(font: &Font, left: u16, right: u16) -> Option<i32> {
    let table = font.tables().gpos().ok()?;
    let features = table.feature_list().ok()?;
    let lookups = table.lookup_list().ok()?.lookups();
    for record in features.feature_records() {
        if record.feature_tag() != Tag::new(b"kern") {
            continue;
        }
        let Ok(feature) = record.feature(features.offset_data()) else { continue };
        for index in feature.lookup_list_indices() {
            let Ok(lookup) = lookups.get(index.get().into()) else { continue };
            let Ok(PositionSubtables::Pair(subtables)) = lookup.subtables() else { continue };
            for pairs in subtables.iter().flatten() {
                if let Some(units) = pair_kerning(&pairs, left, right) {
                    return Some(units);
                }
            }
        }
    }
    None
}

/// A subtable lists either single pairs, or a matrix for classes of glyphs that are shaped alike.
fn pair_kerning(pairs: &PairPos, left: u16, right: u16) -> Option<i32> {
    let units = match pairs {
        PairPos::Format1(by_glyph) => {
            let index = by_glyph.coverage().ok()?.get(left)?;
            let set = by_glyph.pair_sets().get(index as usize).ok()?;
            set.find_pair_value_record(GlyphId16::new(right))?.value_record1().x_advance()
        }
        PairPos::Format2(by_class) => {
            by_class.coverage().ok()?.get(left)?;
            let row = by_class.class_def1().ok()?.get(left);
            let column = by_class.class_def2().ok()?.get(right);
            let [first, _] =
                by_class.value_record_refs(row.try_into().ok()?, column.try_into().ok()?)?;
            first.x_advance()
        }
        _ => return None,
    };
    Some(units.unwrap_or(0).into())
}

/// Kerning from the older `kern` table.
fn old_kerning(font: &Font, left: u16, right: u16) -> Option<i32> {
    let [left, right] = [left, right].map(GlyphId::from);
    let tables = font.tables().kern().ok()?.subtables().map_while(Result::ok);
    tables.filter(|table| table.is_horizontal()).find_map(|table| match table.kind().ok()? {
        SubtableKind::Format0(pairs) => pairs.kerning(left, right),
        SubtableKind::Format1(_) => None,
        SubtableKind::Format2(classes) => classes.kerning(left, right),
        SubtableKind::Format3(classes) => classes.kerning(left, right),
    })
}
