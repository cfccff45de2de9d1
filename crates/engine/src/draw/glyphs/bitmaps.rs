//! Glyphs that a font stores as pictures.

use super::{Ink, Raster, Strike};
use crate::base::{color::Color, rect::Rect};
use crate::content::Image;
use crate::text::Picture;
use glam::{Vec2, Vec4, uvec2, vec2};
use read_fonts::model::glyph::bitmap::{BitmapSource, Origin, Pixels};
use read_fonts::model::glyph::{GlyphSource, GlyphSourceOrder};

/// The longest side of a picture in a font file.
const SIDE: u32 = 1024;

/// A glyph's picture in an OpenType font. One without colours counts only if there is `no_outline`.
pub(super) fn embedded(
    font: &read_fonts::model::Font,
    glyph: u16,
    strike: Strike,
    no_outline: bool,
) -> Option<(Picture, Ink)> {
    let sources = [GlyphSource::Sbix, GlyphSource::Cbdt, GlyphSource::Ebdt];
    let strikes = font.bitmap_strikes_with(GlyphSourceOrder::new(&sources));
    let is_mask = strikes.source()? == BitmapSource::Ebdt;
    if is_mask && !no_outline {
        return None;
    }
    let wanted = strike.pixels() / strike.zoom as f32;

    // A font with many sizes of pixels is sharpest in the one whose whole multiple fits best.
    let multiple = |pixels: u16| ((wanted + 0.5) / f32::from(pixels)).floor();
    let fit = |pixels: u16| (multiple(pixels) as u32 * u32::from(pixels), pixels);
    let pictures = strikes.iter().filter_map(|strike| strike.get(glyph.into()));
    let sharpest =
        pictures.filter(|it| is_mask && multiple(it.ppem()) >= 1.0).max_by_key(|it| fit(it.ppem()));
    let bitmap = sharpest.or_else(|| strikes.select_bitmap(glyph.into(), Some(wanted)))?;
    let pixels_per_em = match sharpest {
        Some(it) if strikes.len() > 1 => wanted / multiple(it.ppem()),
        _ => f32::from(bitmap.ppem()),
    };

    let size = uvec2(bitmap.width(), bitmap.height());
    if size.max_element() > SIDE {
        return None;
    }
    let pixels: Vec<Color> = match bitmap.pixels() {
        Pixels::Png(png) => {
            let image =
                Image::decode(png).ok().filter(|it| uvec2(it.width(), it.height()) == size)?;
            image.pixels().iter().map(|pixel| pixel.premultiplied()).collect()
        }
        Pixels::Bgra(bgra) => {
            let pixels = bgra.data().as_chunks().0.iter();
            pixels.map(|&[b, g, r, a]| Color::rgba(r, g, b, a)).collect()
        }
        Pixels::Mask(mask) => {
            mask.rows().flat_map(|row| row.pixels()).map(|a| Color::rgba(a, a, a, a)).collect()
        }
    };

    // The picture's place is given in two parts: one in its own pixels, and one in the font's units.
    let outer = vec2(bitmap.x_bearing() as f32, bitmap.y_bearing() as f32);
    let inner = vec2(bitmap.inner_x_bearing() as f32, bitmap.inner_y_bearing() as f32);
    let bearing = inner + outer * f32::from(bitmap.ppem()) / f32::from(font.units_per_em());
    let top =
        if bitmap.origin() == Origin::BottomLeft { bearing.y + size.y as f32 } else { bearing.y };
    let ink = if is_mask { Ink::Tinted } else { Ink::OwnColors };
    Some((Picture { size, pixels, corner: vec2(bearing.x, -top), pixels_per_em }, ink))
}

/// The picture at the size of the strike.
pub(super) fn resample(picture: &Picture, strike: Strike) -> Option<Raster<Color>> {
    let scale = strike.pixels() / picture.pixels_per_em;
    let size = picture.size.as_vec2();
    if picture.size.min_element() == 0 {
        return None;
    }
    let mut raster = Raster::<Color>::around(Rect::at(picture.corner * scale, size * scale))?;
    let texel = |x: i32, y: i32| {
        let inside =
            (0..picture.size.x as i32).contains(&x) && (0..picture.size.y as i32).contains(&y);
        if !inside {
            return Color::CLEAR;
        }
        let index = (y * picture.size.x as i32 + x) as usize;
        picture.pixels.get(index).copied().unwrap_or(Color::CLEAR)
    };
    // A tent filter, which is as wide as a pixel of whichever picture is coarser.
    let radius = (1.0 / scale).clamp(1.0, SIDE as f32);
    let tent = |distance: f32| (1.0 - distance.abs() / radius).max(0.0);
    let inner = Rect::at(raster.corner, raster.size.as_vec2()).grow(-1.0);
    for (center, pixel) in raster.centers().zip(&mut raster.pixels) {
        let at = center / scale - picture.corner;
        if !inner.contains(center) {
            continue;
        } else if strike.hard {
            *pixel = texel(at.x.floor() as i32, at.y.floor() as i32);
            continue;
        }
        let low = (at - radius).floor().as_ivec2();
        let high = (at + radius).ceil().as_ivec2();
        let mut sum = Vec4::ZERO;
        let mut weights = 0.0;
        for y in low.y..high.y {
            for x in low.x..high.x {
                let weight = tent(x as f32 + 0.5 - at.x) * tent(y as f32 + 0.5 - at.y);
                sum += texel(x, y).to_vec4() * weight;
                weights += weight;
            }
        }
        *pixel = to_color(sum / weights);
    }
    Some(raster)
}

pub(super) fn to_color(channels: Vec4) -> Color {
    let [r, g, b, a] = channels.to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
    Color::rgba(r, g, b, a)
}

/// Grows a shape by a square of whole pixels, which suits pixel art. `hollow` cuts the shape out.
pub(super) fn dilate(shape: &Raster<u8>, quarters: u32, hollow: bool) -> Option<Raster<u8>> {
    let radius = if quarters == 0 { 0 } else { ((quarters as usize + 2) / 4).max(1) };
    let ink = Rect::at(shape.corner + 1.0, shape.size.as_vec2() - Vec2::splat(2.0));
    let mut grown = Raster::<u8>::around(ink.grow(radius as f32))?;
    let width = grown.size.x as usize;
    for (y, row) in shape.pixels.chunks(shape.size.x as usize).enumerate() {
        grown.pixels[(y + radius) * width + radius..][..row.len()].copy_from_slice(row);
    }
    let inside = grown.pixels.clone();
    // Each round spreads by a pixel, across or down. The empty border keeps rows apart.
    for stride in [1, width] {
        for _ in 0..radius {
            let before = grown.pixels.clone();
            for index in stride..before.len() - stride {
                grown.pixels[index] =
                    before[index].max(before[index - stride]).max(before[index + stride]);
            }
        }
    }
    if hollow {
        for (pixel, inside) in grown.pixels.iter_mut().zip(inside) {
            *pixel -= inside;
        }
    }
    Some(grown)
}
