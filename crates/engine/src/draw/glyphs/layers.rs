//! Paints the colour glyphs of a `COLR` table: outlines filled with colours and gradients.
//!
//! <https://learn.microsoft.com/en-us/typography/opentype/spec/colr>

use super::{Raster, bitmaps, outlines};
use crate::base::{color::Color, rect::Rect};
use crate::text::opentype;
use glam::{Affine2, Vec2, Vec4, vec2};
use read_fonts::model::glyph::color::{Brush, ColorStop, CompositeMode, Extend, PaintSink};
use read_fonts::model::glyph::outline::PathElement;
use read_fonts::types::{BoundingBox, Matrix, Point};
use read_fonts::{model::Font, types::GlyphId};

/// The most pixels that all the steps of one glyph may touch, which bounds a font made to hang.
const WORK: usize = 1 << 28;
/// The most pixels in all the clips and layers that are open at once.
const MEMORY: usize = 1 << 23;

/// The glyph, if it has colours. `transform` takes the font's units to pixels.
pub(super) fn paint(font: &Font, glyph: u16, transform: Affine2) -> Option<Raster<Color>> {
    let glyph = font.color_glyphs().get(glyph.into())?;
    let ink = glyph.extents().ok()?;
    let corner = vec2(ink.x_bearing, ink.y_bearing);
    let [min, max] =
        [corner, corner + vec2(ink.width, -ink.height)].map(|at| transform.transform_point2(at));
    let area = Raster::<Vec4>::around(Rect { min, max })?;
    let mut painter = Painter {
        font,
        transforms: vec![transform],
        clips: vec![vec![1.0; area.pixels.len()]],
        layers: vec![area.pixels.clone()],
        area,
        work: 0,
    };
    glyph.paint(&mut painter).ok()?;
    if painter.work > WORK {
        return None;
    }
    let pixels = painter.layers.pop()?;
    Some(Raster { pixels, ..painter.area }.map(bitmaps::to_color))
}

/// Three stacks, each of which starts with one entry. Colours are premultiplied.
struct Painter<'a> {
    font: &'a Font,
    area: Raster<Vec4>,
    transforms: Vec<Affine2>,
    clips: Vec<Vec<f32>>,
    layers: Vec<Vec<Vec4>>,
    work: usize,
}

impl Painter<'_> {
    /// Counts a pass over the pixels. Once this is false, the glyph is given up.
    fn may_work(&mut self) -> bool {
        let pixels = self.area.pixels.len();
        let too_deep = (self.clips.len() + self.layers.len()) * pixels > MEMORY;
        self.work = self.work.saturating_add(if too_deep { WORK } else { pixels });
        self.work <= WORK
    }

    fn transform(&self) -> Affine2 {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn push_clip(&mut self, path: &[PathElement]) {
        let mut clip = Vec::new();
        if self.may_work() {
            clip = outlines::fill(path, self.transform(), &self.area);
            for (covered, outer) in clip.iter_mut().zip(self.clips.last().into_iter().flatten()) {
                *covered *= outer;
            }
        }
        self.clips.push(clip);
    }

    /// An index beyond the palette stands for the text's colour, which is taken to be white.
    fn color(&self, index: u16, alpha: f32) -> Vec4 {
        let palette = self.font.palettes().get(0).map_or(&[][..], |palette| palette.colors());
        let color = palette
            .get(usize::from(index))
            .map_or(Color::WHITE, |it| Color::rgba(it.red, it.green, it.blue, it.alpha));
        color.premultiplied().to_vec4() * alpha.clamp(0.0, 1.0)
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, matrix: Matrix<f32>) {
        let Matrix { xx, yx, xy, yy, dx, dy } = matrix;
        self.transforms
            .push(self.transform() * Affine2::from_cols_array(&[xx, yx, xy, yy, dx, dy]));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.push_clip(&opentype::outline(self.font, glyph));
    }

    fn push_clip_box(&mut self, clip: BoundingBox<f32>) {
        let BoundingBox { x_min, y_min, x_max, y_max } = clip;
        self.push_clip(&[
            PathElement::MoveTo { x: x_min, y: y_min },
            PathElement::LineTo { x: x_max, y: y_min },
            PathElement::LineTo { x: x_max, y: y_max },
            PathElement::LineTo { x: x_min, y: y_max },
            PathElement::Close,
        ]);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let (stops, extend) = match brush {
            Brush::Solid { palette_index, alpha } => {
                (&[ColorStop { offset: 0.0, palette_index, alpha }][..], Extend::Pad)
            }
            Brush::LinearGradient { color_stops, extend, .. }
            | Brush::RadialGradient { color_stops, extend, .. }
            | Brush::SweepGradient { color_stops, extend, .. } => (color_stops, extend),
        };
        let stops: Vec<_> =
            stops.iter().map(|it| (it.offset, self.color(it.palette_index, it.alpha))).collect();
        let to_brush = self.transform().inverse();
        if !self.may_work() {
            return;
        }
        let (Some(layer), Some(clip)) = (self.layers.last_mut(), self.clips.last()) else {
            return;
        };
        for ((pixel, &covered), center) in layer.iter_mut().zip(clip).zip(self.area.centers()) {
            if covered > 0.0
                && let Some(t) = progress(&brush, to_brush.transform_point2(center))
            {
                let color = sample(&stops, extend, t) * covered;
                *pixel = color + *pixel * (1.0 - color.w);
            }
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        let layer = if self.may_work() { self.area.pixels.clone() } else { Vec::new() };
        self.layers.push(layer);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let (Some(source), Some(backdrop)) = (self.layers.pop(), self.layers.last_mut()) else {
            return;
        };
        for (below, above) in backdrop.iter_mut().zip(source) {
            *below = composite(mode, above, *below);
        }
    }
}

/// How far along a gradient a point lies, where 0 is its start and 1 its end.
fn progress(brush: &Brush, at: Vec2) -> Option<f32> {
    let point = |point: Point<f32>| vec2(point.x, point.y);
    let t = match *brush {
        Brush::Solid { .. } => 0.0,
        Brush::LinearGradient { p0, p1, .. } => {
            let along = point(p1) - point(p0);
            (at - point(p0)).dot(along) / along.length_squared()
        }
        // The last circle through the point, of those that move and grow from the first to the
        // second: |offset - t along|² = (r0 + t growth)², or a t² - 2 b t + c = 0.
        Brush::RadialGradient { c0, r0, c1, r1, .. } => {
            let offset = at - point(c0);
            let along = point(c1) - point(c0);
            let growth = r1 - r0;
            let a = along.length_squared() - growth * growth;
            let b = offset.dot(along) + r0 * growth;
            let c = offset.length_squared() - r0 * r0;
            let root = (b * b - a * c).sqrt();
            let roots =
                if a == 0.0 { [c / (2.0 * b); 2] } else { [(b + root) / a, (b - root) / a] };
            roots.into_iter().filter(|t| r0 + t * growth >= 0.0).reduce(f32::max)?
        }
        // Angles run clockwise, and y is up.
        Brush::SweepGradient { c0, start_angle, end_angle, .. } => {
            let angle = (-(at - point(c0)).to_angle().to_degrees()).rem_euclid(360.0);
            (angle - start_angle) / (end_angle - start_angle)
        }
    };
    t.is_finite().then_some(t)
}

/// The colour of a gradient at `t`, which `extend` first brings back between its ends.
fn sample(stops: &[(f32, Vec4)], extend: Extend, t: f32) -> Vec4 {
    let t = match extend {
        Extend::Repeat => t.rem_euclid(1.0),
        Extend::Reflect => 1.0 - (t.rem_euclid(2.0) - 1.0).abs(),
        _ => t,
    };
    let (before, after) = stops.split_at(stops.partition_point(|stop| stop.0 <= t));
    match (before.last(), after.first()) {
        (Some(from), Some(to)) => from.1.lerp(to.1, (t - from.0) / (to.0 - from.0)),
        (Some(only), None) | (None, Some(only)) => only.1,
        (None, None) => Vec4::ZERO,
    }
}

/// The Porter-Duff operators, and the blends that emoji use for shading. Other blends are drawn as
/// "over". <https://www.w3.org/TR/compositing-1/>
fn composite(mode: CompositeMode, source: Vec4, backdrop: Vec4) -> Vec4 {
    use CompositeMode::*;
    let above = source.w;
    let below = backdrop.w;
    // What each shows where the other is clear. A blend adds its own term for where both are there.
    let apart = source * (1.0 - below) + backdrop * (1.0 - above);
    let (source_part, backdrop_part) = match mode {
        Clear => (0.0, 0.0),
        Src => (1.0, 0.0),
        Dest => (0.0, 1.0),
        DestOver => (1.0 - below, 1.0),
        SrcIn => (below, 0.0),
        DestIn => (0.0, above),
        SrcOut => (1.0 - below, 0.0),
        DestOut => (0.0, 1.0 - above),
        SrcAtop => (below, 1.0 - above),
        DestAtop => (1.0 - below, above),
        Xor => return apart,
        Plus => return (source + backdrop).min(Vec4::ONE),
        Screen => return source + backdrop - source * backdrop,
        Multiply => return apart + source * backdrop,
        Darken => return apart + (source * below).min(backdrop * above),
        Lighten => return apart + (source * below).max(backdrop * above),
        // Pegtop's form of the curve: b² + 2 s b (1 - b).
        SoftLight if above > 0.0 && below > 0.0 => {
            let s = source / above;
            let b = backdrop / below;
            return apart + (b * b + 2.0 * s * b * (1.0 - b)) * above * below;
        }
        _ => (1.0, 1.0 - above),
    };
    source * source_part + backdrop * backdrop_part
}
