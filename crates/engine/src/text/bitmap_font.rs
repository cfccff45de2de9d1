//! Fonts whose glyphs are parts of pictures, called pages. One comes from a BMFont file
//! (`bmfont.rs`), or from a grid of equal cells.

use super::typeface::hash;
use crate::base::color::Color;
use crate::base::error::{Error, Result};
use crate::base::map::FastMap;
use crate::content::Image;
use glam::{IVec2, UVec2, Vec2, ivec2, uvec2};

/// The most glyphs in a font, whose ids have 16 bits.
const GLYPHS: usize = 65_000;

/// All lengths are in pixels of the pictures.
pub(crate) struct BitmapFont {
    pub(super) em: u32,
    pub(super) line_height: u32,
    /// From the top of a line to the baseline.
    pub(super) base: u32,
    pub(super) pages: Vec<Image>,
    /// The first stands for missing characters.
    glyphs: Vec<BitmapGlyph>,
    ids: FastMap<char, u16>,
    /// The kerning: what is added between two glyphs.
    pub(super) pairs: FastMap<(u16, u16), i32>,
}

#[derive(Clone, Copy, Default, Hash)]
pub(super) struct BitmapGlyph {
    pub page: usize,
    pub corner: UVec2,
    pub size: UVec2,
    /// From the pen at the top of the line to its corner.
    pub offset: IVec2,
    pub advance: i32,
    /// Which of red, green, blue and alpha holds it, if each holds another glyph.
    pub channel: Option<usize>,
}

/// A glyph as the font stores it.
pub(crate) struct Picture {
    pub size: UVec2,
    /// Row by row, with premultiplied alpha.
    pub pixels: Vec<Color>,
    /// From the pen on the baseline to its top left corner, in its own pixels.
    pub corner: Vec2,
    pub pixels_per_em: f32,
}

impl BitmapFont {
    pub(super) fn new() -> Self {
        Self {
            em: 0,
            line_height: 0,
            base: 0,
            pages: Vec::new(),
            glyphs: vec![BitmapGlyph::default()],
            ids: FastMap::default(),
            pairs: FastMap::default(),
        }
    }

    pub(super) fn grid(image: &Image, cell: UVec2, characters: &str) -> Result<Self> {
        let characters = characters.chars().filter(|character| !character.is_control());
        let count = characters.clone().count();
        let columns = image.width().checked_div(cell.x).unwrap_or(0);
        let cells = columns as usize * image.height().checked_div(cell.y).unwrap_or(0) as usize;
        if count == 0 || count > cells {
            return Err(Error::new(format_args!(
                "a picture of {}x{} has {cells} cells of {}x{}, but {count} characters are named",
                image.width(),
                image.height(),
                cell.x,
                cell.y
            )));
        }
        let mut font = Self { em: cell.y, line_height: cell.y, base: cell.y, ..Self::new() };
        font.pages.push(without_background(image.clone()));
        let blank = BitmapGlyph { advance: cell.x as i32, ..BitmapGlyph::default() };
        for (index, character) in (0..).zip(characters) {
            let corner = uvec2(index % columns, index / columns) * cell;
            font.insert(character, BitmapGlyph { corner, size: cell, ..blank })?;
        }
        font.insert(' ', blank)?;
        // A grid states no baseline, so it is taken from the lowest ink of a capital. The letters
        // of a fallback font will stand on it.
        if let Some(capital) = "HA0".chars().find_map(|letter| font.picture(font.id(letter)?))
            && let Some(last) = capital.pixels.iter().rposition(|pixel| pixel.a > 0)
        {
            font.base = last as u32 / cell.x + 1;
        }
        font.choose_missing();
        Ok(font)
    }

    /// Adds a glyph, unless the character has one.
    pub(super) fn insert(&mut self, character: char, glyph: BitmapGlyph) -> Result<()> {
        if self.glyphs.len() > GLYPHS {
            return Err(Error::new(format_args!("a font has at most {GLYPHS} characters")));
        }
        self.ids.entry(character).or_insert(self.glyphs.len() as u16);
        self.glyphs.push(glyph);
        Ok(())
    }

    /// Picks the glyph that stands for the characters that the font lacks.
    pub(super) fn choose_missing(&mut self) {
        if let Some(id) = self.id(char::REPLACEMENT_CHARACTER).or(self.id('?')) {
            self.glyphs[0] = self.glyphs[usize::from(id)];
        }
    }

    pub(super) fn identity(&self) -> u64 {
        // A sum is the same in whatever order a map gives its entries.
        let ids = self.ids.iter().map(hash).fold(0, u64::wrapping_add);
        let pairs = self.pairs.iter().map(hash).fold(0, u64::wrapping_add);
        hash((self.em, self.line_height, self.base, &self.glyphs, ids, pairs))
    }

    pub(super) fn ascent(&self) -> f32 {
        self.base as f32 / self.em as f32
    }

    pub(super) fn line_height(&self) -> f32 {
        self.line_height as f32 / self.em as f32
    }

    /// The size in pixels from which it is drawn with hard edges. For pixel art, in which no pixel is
    /// partly clear, that is a little under its own size.
    pub(super) fn hard_from(&self) -> f32 {
        let mut pixels = self.pages.iter().flat_map(Image::pixels);
        let hard = pixels.all(|pixel| pixel.a == 0 || pixel.a == 255);
        if hard { 0.9 * self.em as f32 } else { f32::INFINITY }
    }

    pub(super) fn id(&self, character: char) -> Option<u16> {
        self.ids.get(&character).copied()
    }

    pub(super) fn advance(&self, id: u16) -> f32 {
        self.glyphs[usize::from(id)].advance as f32 / self.em as f32
    }

    pub(super) fn kerning(&self, left: u16, right: u16) -> f32 {
        self.pairs.get(&(left, right)).map_or(0.0, |&pixels| pixels as f32 / self.em as f32)
    }

    pub fn picture(&self, id: u16) -> Option<Picture> {
        let glyph = self.glyphs.get(usize::from(id))?;
        let page = self.pages.get(glyph.page)?;
        let pixel = |index: u32| {
            let at = glyph.corner + uvec2(index % glyph.size.x, index / glyph.size.x);
            let color = page.pixel(at.x, at.y);
            match glyph.channel {
                Some(channel) => {
                    Color { a: [color.r, color.g, color.b, color.a][channel], ..Color::WHITE }
                }
                None => color,
            }
        };
        Some(Picture {
            size: glyph.size,
            pixels: (0..glyph.size.element_product()).map(|i| pixel(i).premultiplied()).collect(),
            corner: (glyph.offset - ivec2(0, self.base as i32)).as_vec2(),
            pixels_per_em: self.em as f32,
        })
    }
}

/// Makes the background of an opaque picture clear. In a grey picture, the distance from the
/// background's shade is how much of a pixel the glyph covers.
pub(super) fn without_background(mut image: Image) -> Image {
    let pixels = image.pixels_mut();
    if pixels.is_empty() || pixels.iter().any(|pixel| pixel.a < 255) {
        return image;
    }
    // This is the Boyer-Moore majority vote. Each pixel of another colour cancels one of the leader's,
    // so a colour that has more than half of the pixels is the one that is left.
    let mut background = pixels[0];
    let mut lead = 0;
    for &pixel in &*pixels {
        if lead == 0 {
            background = pixel;
        }
        lead += if pixel == background { 1 } else { -1 };
    }
    let grey = pixels.iter().all(|pixel| pixel.r == pixel.g && pixel.g == pixel.b);
    let shades = grey && [Color::BLACK, Color::WHITE].contains(&background);
    for pixel in pixels {
        if shades {
            *pixel = Color { a: pixel.r.abs_diff(background.r), ..Color::WHITE };
        } else if *pixel == background {
            *pixel = Color::CLEAR;
        }
    }
    image
}
