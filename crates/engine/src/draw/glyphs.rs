//! Rasterises glyphs at the size at which they are shown, and keeps them in pages of their own.

use super::atlas::Shelves;
use crate::assets::Assets;
use crate::base::{handle::Font, map::FastMap};
use ab_glyph_rasterizer::{Point, Rasterizer, point};
use glam::{UVec2, Vec2, vec2};

/// The largest size that is rasterised, in pixels. Larger text is magnified and sharpened.
const LARGEST: f32 = 320.0;
/// The longest side of any glyph, which bounds a font with wild outlines.
const SIDE: f32 = 1024.0;
/// Once a frame has filled this many pages, it gets only small new glyphs, and at twice as many, none.
const PAGES: u16 = 4;
/// Places between two pixels at which a glyph can start.
pub(super) const PHASES: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Bitmap {
    pub page: u16,
    /// From the pen to the bitmap's centre, in pixels.
    pub center: Vec2,
    /// Half the size, without the empty texel on each side.
    pub half: Vec2,
    /// The corners in the page, as a quad holds them.
    pub texels: [u32; 2],
}

pub(crate) struct Upload {
    pub page: u16,
    pub corner: UVec2,
    pub size: UVec2,
    pub coverage: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Glyphs {
    bitmaps: FastMap<u64, Option<Bitmap>>,
    shelves: Shelves,
    /// The pages that one frame has been seen to need by itself.
    needed: u16,
    fresh: bool,
    font_revision: u64,
    /// What the renderer has yet to copy into the pages.
    pub uploads: Vec<Upload>,
}

impl Glyphs {
    pub fn pages(&self) -> u16 {
        self.shelves.pages
    }

    /// Starts afresh if old glyphs have spilled onto another page. That happens only between frames,
    /// so no text that was drawn loses its glyphs.
    pub fn begin_frame(&mut self, assets: &Assets) {
        if std::mem::take(&mut self.fresh) {
            self.needed = self.pages().min(PAGES - 1);
        }
        if self.pages() > self.needed.max(1) || self.font_revision != assets.font_revision {
            *self = Self { fresh: true, font_revision: assets.font_revision, ..Self::default() };
        }
    }

    /// The size to rasterise for text that is `pixels` high, in quarters of a pixel.
    pub(super) fn strike(&self, pixels: f32) -> u32 {
        let pixels = pixels.min(if self.pages() < PAGES { LARGEST } else { 24.0 });
        if pixels < 32.0 { (pixels * 4.0 + 0.5) as u32 } else { (pixels + 0.5) as u32 * 4 }
    }

    #[inline]
    pub(super) fn get(
        &mut self,
        assets: &Assets,
        font: Font,
        glyph: u16,
        strike: u32,
        phase: u32,
    ) -> Option<Bitmap> {
        let key =
            u64::from(font.0.index) << 32 | u64::from(u32::from(glyph) << 16 | strike << 2 | phase);
        match self.bitmaps.get(&key) {
            Some(&bitmap) => bitmap,
            None if self.pages() >= PAGES * 2 => None,
            None => {
                let bitmap = self.rasterise(assets, font, glyph, strike, phase);
                self.bitmaps.insert(key, bitmap);
                bitmap
            }
        }
    }

    #[cold]
    fn rasterise(
        &mut self,
        assets: &Assets,
        font: Font,
        glyph: u16,
        strike: u32,
        phase: u32,
    ) -> Option<Bitmap> {
        let (face, glyph) = (assets.fonts.get(font.0)?.face(), ttf_parser::GlyphId(glyph));
        let scale = vec2(1.0, -1.0) * strike as f32 / 4.0 / f32::from(face.units_per_em());
        let shift = vec2(phase as f32 / PHASES as f32, 0.0);
        let ink = face.glyph_bounding_box(glyph)?;
        let place = |x: i16, y: i16| vec2(x.into(), y.into()) * scale + shift;
        let low = place(ink.x_min, ink.y_max).floor() - 1.0;
        let extent = place(ink.x_max, ink.y_min).ceil() + 1.0 - low;
        if extent.min_element() <= 2.0 || extent.max_element() > SIDE {
            return None;
        }
        let size = extent.as_uvec2();
        let raster = Rasterizer::new(size.x as usize, size.y as usize);
        let (start, last) = Default::default();
        let mut outline =
            Outline { raster, scale, offset: shift - low, limit: extent - 1.0, start, last };
        face.outline_glyph(glyph, &mut outline)?;
        let mut coverage = vec![0; size.element_product() as usize];
        outline.raster.for_each_pixel(|index, alpha| coverage[index] = (alpha * 255.0 + 0.5) as u8);

        let (page, corner) = self.shelves.place(size);
        self.uploads.push(Upload { page, corner, size, coverage });
        let texels = [corner + 1, corner + size - 1].map(|texel| texel.x | texel.y << 16);
        Some(Bitmap { page, center: low + extent / 2.0, half: extent / 2.0 - 1.0, texels })
    }
}

struct Outline {
    raster: Rasterizer,
    scale: Vec2,
    offset: Vec2,
    limit: Vec2,
    start: Point,
    last: Point,
}

impl Outline {
    fn point(&self, x: f32, y: f32) -> Point {
        let at = (vec2(x, y) * self.scale + self.offset).clamp(Vec2::ZERO, self.limit);
        point(at.x, at.y)
    }

    /// Moves the pen, and gives where it was.
    fn move_pen(&mut self, x: f32, y: f32) -> Point {
        let end = self.point(x, y);
        std::mem::replace(&mut self.last, end)
    }
}

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.move_pen(x, y);
        self.start = self.last;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let from = self.move_pen(x, y);
        self.raster.draw_line(from, self.last);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let from = self.move_pen(x, y);
        self.raster.draw_quad(from, self.point(x1, y1), self.last);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let from = self.move_pen(x, y);
        self.raster.draw_cubic(from, self.point(x1, y1), self.point(x2, y2), self.last);
    }

    fn close(&mut self) {
        self.raster.draw_line(self.last, self.start);
        self.last = self.start;
    }
}
