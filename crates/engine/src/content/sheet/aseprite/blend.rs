//! Aseprite's blend modes, with its rounding, on straight alpha. The formulas are those of
//! <https://www.w3.org/TR/compositing-1/#blending>, and three of its own.

use crate::base::color::Color;
use glam::DVec3;

/// How many modes there are. Files number them as [`mix`] does.
pub(super) const MODES: u16 = 19;

/// Lays `above` over `below`. Mode 0 is the normal one.
pub(super) fn blend(mode: u16, below: Color, above: Color, opacity: u8) -> Color {
    let normal = over(below, above, opacity);
    if mode == 0 || below.a == 0 || above.a == 0 {
        return normal;
    }
    let [r, g, b] = mix(mode, channels(below), channels(above)).map(|channel| channel as u8);
    let mixed = over(below, Color::rgba(r, g, b, above.a), opacity);
    // Where there is nothing below, a mode has nothing to work on. So the result goes from `normal`
    // to `mixed` by the alpha below, and then further by how much the two overlap.
    let overlap = multiply(below.a.into(), multiply(above.a.into(), opacity.into()));
    lerp(lerp(normal, mixed, below.a.into()), mixed, overlap)
}

/// `a * b / 255`, rounded.
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    // 1/255 is 1/256 + 1/256² + …, and two terms are exact enough. Adding 128 rounds to the nearest.
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

/// `a * 255 / b`, rounded, and at most 255.
fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn channels(color: Color) -> [i32; 3] {
    [color.r, color.g, color.b].map(i32::from)
}

fn each(a: [i32; 3], b: [i32; 3], combine: impl Fn(i32, i32) -> i32) -> [i32; 3] {
    [combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2])]
}

/// Porter and Duff's "over". The two cover a + b - a b together, and the upper colour counts for its
/// share of that.
fn over(below: Color, above: Color, opacity: u8) -> Color {
    let cover = multiply(above.a.into(), opacity.into());
    if cover == 0 {
        return below;
    }
    let alpha = cover + i32::from(below.a) - multiply(below.a.into(), cover);
    let [r, g, b] = each(channels(below), channels(above), |b, s| b + (s - b) * cover / alpha);
    Color::rgba(r as u8, g as u8, b as u8, alpha as u8)
}

/// Between two colours of the same alpha.
fn lerp(from: Color, to: Color, share: i32) -> Color {
    let [r, g, b] = each(channels(from), channels(to), |a, b| a + multiply(b - a, share));
    Color::rgba(r as u8, g as u8, b as u8, to.a)
}

/// In the formulas, `b` is the backdrop and `s` the source.
fn mix(mode: u16, below: [i32; 3], above: [i32; 3]) -> [i32; 3] {
    let separable: fn(i32, i32) -> i32 = match mode {
        1 => multiply,
        2 => screen,
        3 => |b, s| hard_light(s, b),         // Overlay
        4 => i32::min,                        // Darken
        5 => i32::max,                        // Lighten
        6 => |b, s| divide(b, 255 - s),       // Colour dodge
        7 => |b, s| 255 - divide(255 - b, s), // Colour burn
        8 => hard_light,
        9 => soft_light,
        10 => |b, s| (b - s).abs(),              // Difference
        11 => |b, s| b + s - 2 * multiply(b, s), // Exclusion
        12..=15 => return mix_hsl(mode, below, above),
        16 => |b, s| (b + s).min(255), // Addition
        17 => |b, s| (b - s).max(0),   // Subtraction
        18 => divide,
        _ => |_, s| s,
    };
    each(below, above, separable)
}

fn screen(b: i32, s: i32) -> i32 {
    b + s - multiply(b, s)
}

fn hard_light(b: i32, s: i32) -> i32 {
    if s < 128 { multiply(b, 2 * s) } else { screen(b, 2 * s - 255) }
}

fn soft_light(b: i32, s: i32) -> i32 {
    let [b, s] = [b, s].map(|channel| f64::from(channel) / 255.0);
    let lighter = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    let mixed = if s <= 0.5 {
        b - (1.0 - 2.0 * s) * b * (1.0 - b)
    } else {
        b + (2.0 * s - 1.0) * (lighter - b)
    };
    (mixed * 255.0 + 0.5) as i32
}

/// The modes that take the hue, the saturation, both, or the luminosity from above.
fn mix_hsl(mode: u16, below: [i32; 3], above: [i32; 3]) -> [i32; 3] {
    let [b, s] = [below, above].map(|color| DVec3::from(color.map(f64::from)) / 255.0);
    let mixed = match mode {
        12 => with_luminosity(with_saturation(s, saturation(b)), luminosity(b)),
        13 => with_luminosity(with_saturation(b, saturation(s)), luminosity(b)),
        14 => with_luminosity(s, luminosity(b)),
        _ => with_luminosity(b, luminosity(s)),
    };
    mixed.to_array().map(|channel| ((channel * 255.0) as i32).clamp(0, 255))
}

fn luminosity(color: DVec3) -> f64 {
    0.3 * color.x + 0.59 * color.y + 0.11 * color.z
}

fn saturation(color: DVec3) -> f64 {
    color.max_element() - color.min_element()
}

fn with_luminosity(color: DVec3, wanted: f64) -> DVec3 {
    let mut color = color + (wanted - luminosity(color));
    // A channel that has left its range is drawn back towards grey.
    let gray = luminosity(color);
    let [low, high] = [color.min_element(), color.max_element()];
    if low < 0.0 {
        color = gray + (color - gray) * gray / (gray - low);
    }
    if high > 1.0 {
        color = gray + (color - gray) * (1.0 - gray) / (high - gray);
    }
    color
}

/// Aseprite ranks the channels as this does. When two are equal it may pick one of them twice, and
/// leave the other unscaled. That departs from the standard, but it is what the artist saw.
fn with_saturation(mut color: DVec3, wanted: f64) -> DVec3 {
    let [r, g, b] = color.to_array();
    let lower_of_the_rest = if g < b { 1 } else { 2 };
    let higher_of_the_rest = if g > b { 1 } else { 2 };
    let low = if r < g.min(b) { 0 } else { lower_of_the_rest };
    let high = if r > g.max(b) { 0 } else { higher_of_the_rest };
    let middle = match (r > g, g > b) {
        (true, false) if r > b => 2,
        (false, true) if b > r => 2,
        (true, false) | (false, true) => 0,
        _ => 1,
    };
    let range = color[high] - color[low];
    if range > 0.0 {
        color[middle] = (color[middle] - color[low]) * wanted / range;
        color[high] = wanted;
    } else {
        color[middle] = 0.0;
        color[high] = 0.0;
    }
    color[low] = 0.0;
    color
}
