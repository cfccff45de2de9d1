//! Rasterises glyphs at the size at which they are shown, and keeps them in pages of their own.
//!
//! Start at [`Glyphs::get`]. A glyph's pixels come from `outlines`, from `bitmaps` if the font stores
//! a picture of it, or from `layers` if it is painted in colours.

mod bitmaps;
#[cfg(feature = "colr")]
mod layers;
mod outlines;

use super::atlas::{PAGE, Shelves};
use super::quad::pack;
use crate::assets::Assets;
use crate::base::error::warn;
use crate::base::{color::Color, handle::Font, map::FastMap, rect::Rect};
use crate::text::typeface::Source;
use crate::text::{Typeface, opentype};
use glam::{UVec2, Vec2};

/// The largest size that is rasterised, in pixels. Larger text is magnified and sharpened.
const LARGEST: f32 = 320.0;
/// The most pixels in any glyph, which bounds a font with wild outlines.
const AREA: f32 = 1024.0 * 1024.0;
/// Once a frame has filled this many pages, it gets only small new glyphs, and at twice as many, none.
const PAGES: u16 = 4;
/// Places between two pixels at which a glyph can start.
pub(super) const PHASES: u32 = 4;
/// The widest outline, in quarters of a pixel of the strike.
pub(super) const WIDEST_OUTLINE: u32 = 255;

/// The slots for recent bitmaps, which is enough for every phase of 256 glyphs.
const RECENT: usize = 1024;

/// How a glyph is rasterised. The word is the font formats' own, for a font's pictures at one size.
#[derive(Clone, Copy, Default)]
pub(super) struct Strike {
    /// Of the em square, in quarters of a pixel.
    pub size: u32,
    /// Pixels to one unit of the game, from 1 to 15, for a font that has a picture for each size.
    pub zoom: u32,
    /// Whether each pixel is solid or clear.
    pub hard: bool,
    /// For the glyph's shape in one colour, grown by so many quarters of a pixel.
    pub silhouette: Option<u32>,
    /// Whether the glyph itself is cut out of that.
    pub hollow: bool,
}

impl Strike {
    /// From the top, a key has 20 bits for the font, 4 for the zoom, 11 for the size, 9 for the
    /// silhouette and 2 for the flags. The last 18 are left for the glyph and its phase.
    pub fn key(self, font: Font) -> StrikeKey {
        let silhouette = self.silhouette.map_or(0, |radius| radius + 1);
        let look =
            self.size << 11 | silhouette << 2 | u32::from(self.hard) << 1 | u32::from(self.hollow);
        let bits =
            u64::from(font.0.index) << 44 | u64::from(self.zoom) << 40 | u64::from(look) << 18;
        // Multiplying by 2⁶⁴ over the golden ratio mixes every bit into the top ones.
        let first_slot = (bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize;
        StrikeKey { bits, first_slot }
    }

    fn pixels(self) -> f32 {
        self.size as f32 / 4.0
    }
}

/// What finds the bitmaps of one font in one strike.
#[derive(Clone, Copy)]
pub(super) struct StrikeKey {
    bits: u64,
    first_slot: usize,
}

impl StrikeKey {
    /// A bitmap's key, and its slot among the recent ones. A strike's glyphs take slots in a row, so
    /// those of one alphabet never compete for one.
    #[inline(always)]
    fn of_glyph(self, glyph: u16, phase: u32) -> (u64, usize) {
        let number = u32::from(glyph) * PHASES + phase;
        (self.bits | u64::from(number), (self.first_slot + number as usize) % RECENT)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    /// Coverage, on a page with one channel.
    Mask,
    /// An emoji, which keeps its colours.
    OwnColors,
    /// A glyph of a painted font, whose colours are multiplied by the text's.
    Tinted,
}

#[derive(Clone, Copy)]
pub(super) struct Bitmap {
    pub page: u16,
    pub ink: Ink,
    /// From the pen to the bitmap's centre, in pixels.
    pub center: Vec2,
    /// Half the size, without the empty texel on each side.
    pub half: Vec2,
    /// The corners in the page, as a quad holds them.
    pub texels: [u32; 2],
}

pub(crate) struct Upload {
    pub page: u16,
    /// Whether it is for a colour page, with four bytes to a texel and not one.
    pub colored: bool,
    pub corner: UVec2,
    pub size: UVec2,
    pub bytes: Vec<u8>,
}

/// The pixels of one glyph, with an empty one on each side.
struct Raster<T> {
    /// From the pen to the top left corner.
    corner: Vec2,
    size: UVec2,
    pixels: Vec<T>,
}

impl<T: Clone + Default> Raster<T> {
    /// A clear one that holds `ink`, if that has an area and is not too large.
    fn around(ink: Rect) -> Option<Self> {
        let corner = ink.min.floor() - 1.0;
        let size = ink.max.ceil() + 1.0 - corner;
        // Very far from the pen, a float no longer counts single pixels.
        let sane = corner.abs().max_element() < 1e6
            && size.min_element() > 2.0
            && size.max_element() <= PAGE as f32
            && size.element_product() <= AREA;
        sane.then(|| Self {
            corner,
            size: size.as_uvec2(),
            pixels: vec![T::default(); size.element_product() as usize],
        })
    }
}

impl<T: Copy> Raster<T> {
    fn map<U>(&self, change: impl Fn(T) -> U) -> Raster<U> {
        Raster {
            corner: self.corner,
            size: self.size,
            pixels: self.pixels.iter().map(|&it| change(it)).collect(),
        }
    }

    /// The centre of each pixel, measured from the pen.
    fn centers(&self) -> impl Iterator<Item = Vec2> + use<T> {
        let Self { corner, size, .. } = *self;
        (0..size.element_product())
            .map(move |i| corner + UVec2::new(i % size.x, i / size.x).as_vec2() + 0.5)
    }
}

#[derive(Default)]
pub(crate) struct Glyphs {
    /// A glyph that has no ink, or cannot be drawn, has `None`.
    bitmaps: FastMap<u64, Option<Bitmap>>,
    /// A direct-mapped cache in front of that: each key has one slot, so finding it takes no search.
    recent: Vec<Option<(u64, Bitmap)>>,
    masks: Shelves,
    colors: Shelves,
    /// The pages of masks and of colours that one frame has been seen to need by itself.
    needed_masks: u16,
    needed_colors: u16,
    /// Whether it started afresh before the last frame, and so holds only what that one needed.
    fresh: bool,
    font_revision: u64,
    /// How many times it has started afresh.
    pub(super) generation: u64,
    warned_of_size: bool,
    /// Whether a glyph of this frame found no room.
    pub(super) overflowed: bool,
    /// What the renderer has yet to copy into the pages.
    pub uploads: Vec<Upload>,
}

impl Glyphs {
    pub fn pages(&self) -> u16 {
        self.masks.pages
    }

    pub fn color_pages(&self) -> u16 {
        self.colors.pages
    }

    fn fullest(&self) -> u16 {
        self.pages().max(self.color_pages())
    }

    /// Starts afresh if old glyphs have spilled onto another page. That happens only between frames,
    /// so no text that was drawn loses its glyphs.
    pub fn begin_frame(&mut self, assets: &Assets) {
        if self.fresh {
            self.fresh = false;
            self.needed_masks = self.pages().min(PAGES - 1);
            self.needed_colors = self.color_pages().min(PAGES - 1);
        }
        let spilled = self.pages() > self.needed_masks.max(1)
            || self.color_pages() > self.needed_colors.max(1);
        if spilled || self.font_revision != assets.font_revision {
            *self = Self {
                fresh: true,
                generation: self.generation + 1,
                font_revision: assets.font_revision,
                warned_of_size: self.warned_of_size,
                ..Self::default()
            };
        }
    }

    /// The size to rasterise for text that is `pixels` high, in quarters of a pixel, and whether
    /// that has to be magnified.
    pub(super) fn strike_size(&self, pixels: f32) -> (u32, bool) {
        let largest = if self.fullest() < PAGES { LARGEST } else { 24.0 };
        let size = pixels.min(largest);
        // Large text gets whole sizes only, so that one which grows does not fill the pages.
        let quarters =
            if size < 32.0 { (size * 4.0 + 0.5) as u32 } else { (size + 0.5) as u32 * 4 };
        (quarters, pixels > largest + 0.125)
    }

    /// A bitmap that [`get`](Self::get) gave lately, as nearly all that a frame needs are.
    #[inline(always)]
    pub(super) fn get_recent(&self, key: StrikeKey, glyph: u16, phase: u32) -> Option<Bitmap> {
        let (key, slot) = key.of_glyph(glyph, phase);
        match self.recent.get(slot) {
            Some(&Some((found, bitmap))) if found == key => Some(bitmap),
            _ => None,
        }
    }

    /// A glyph's bitmap, which is rasterised if it is new.
    #[cold]
    pub(super) fn get(
        &mut self,
        assets: &Assets,
        font: Font,
        strike: Strike,
        glyph: u16,
        phase: u32,
    ) -> Option<Bitmap> {
        let (key, slot) = strike.key(font).of_glyph(glyph, phase);
        let bitmap = match self.bitmaps.get(&key) {
            Some(&known) => known?,
            None if self.fullest() >= PAGES * 2 => {
                self.overflowed = true;
                return None;
            }
            None => {
                let new = self.rasterise(assets.fonts.get(font.0)?, strike, glyph, phase);
                self.bitmaps.insert(key, new);
                new?
            }
        };
        self.recent.resize(RECENT, None);
        self.recent[slot] = Some((key, bitmap));
        Some(bitmap)
    }

    /// Tries each kind of glyph in turn: a picture, layers of colour, and then a plain outline.
    fn rasterise(
        &mut self,
        typeface: &Typeface,
        strike: Strike,
        glyph: u16,
        phase: u32,
    ) -> Option<Bitmap> {
        let font = match typeface.source() {
            Source::OpenType(font) => font,
            Source::Bitmap(font) => {
                let raster = bitmaps::resample(&font.picture(glyph)?, strike)?;
                return self.place_colors(raster, strike, Ink::Tinted);
            }
        };
        let path = opentype::outline(font, glyph.into());
        if let Some((picture, ink)) = bitmaps::embedded(font, glyph, strike, path.is_empty()) {
            return self.place_colors(bitmaps::resample(&picture, strike)?, strike, ink);
        }
        let shift = phase as f32 / PHASES as f32;
        let transform = outlines::to_pixels(font, strike, shift);
        #[cfg(feature = "colr")]
        if let Some(raster) = layers::paint(font, glyph, transform) {
            return self.place_colors(raster, strike, Ink::OwnColors);
        }
        let Some(raster) = outlines::rasterise(&path, transform, strike) else {
            let ink = outlines::bounds(&path, transform).size();
            if ink.max_element() > 512.0 && !self.warned_of_size {
                self.warned_of_size = true;
                warn(format_args!(
                    "a glyph of {:.0}x{:.0} pixels is too large to draw",
                    ink.x, ink.y
                ));
            }
            return None;
        };
        Some(self.place(&raster, Ink::Mask))
    }

    /// A glyph that is all white needs no colour page, and nor does a silhouette.
    fn place_colors(&mut self, raster: Raster<Color>, strike: Strike, ink: Ink) -> Option<Bitmap> {
        let is_white = |pixel: &Color| [pixel.r, pixel.g, pixel.b] == [pixel.a; 3];
        Some(if let Some(radius) = strike.silhouette {
            let grown = bitmaps::dilate(&raster.map(|pixel| pixel.a), radius, strike.hollow)?;
            self.place(&grown, Ink::Mask)
        } else if ink == Ink::Tinted && raster.pixels.iter().all(is_white) {
            self.place(&raster.map(|pixel| pixel.a), Ink::Mask)
        } else {
            self.place(&raster, ink)
        })
    }

    /// Finds room on a page, and leaves the pixels for the renderer to copy there.
    fn place<T: bytemuck::Pod>(&mut self, raster: &Raster<T>, ink: Ink) -> Bitmap {
        let colored = ink != Ink::Mask;
        let size = raster.size;
        let shelves = if colored { &mut self.colors } else { &mut self.masks };
        let (page, corner) = shelves.place(size);
        let bytes = bytemuck::cast_slice(&raster.pixels).to_vec();
        self.uploads.push(Upload { page, colored, corner, size, bytes });
        let texels = [corner + 1, corner + size - 1].map(pack);
        let half = size.as_vec2() / 2.0;
        Bitmap { page, ink, center: raster.corner + half, half: half - 1.0, texels }
    }
}
