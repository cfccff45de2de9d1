//! From a glyph's contours to how much of each pixel they cover.

use super::{Raster, Strike, bitmaps};
use crate::base::rect::Rect;
use ab_glyph_rasterizer::{Rasterizer, point};
use glam::{Affine2, Vec2, uvec2, vec2};
use read_fonts::model::glyph::outline::PathElement;

/// How far the straight pieces of a curve may stray from it, in pixels.
const TOLERANCE: f32 = 0.05;

type Edge = [Vec2; 2];

/// From the font's units, with y up, to pixels from the pen.
pub(super) fn to_pixels(font: &read_fonts::model::Font, strike: Strike, shift: f32) -> Affine2 {
    let scale = strike.pixels() / f32::from(font.units_per_em());
    // A hard edge through the very middle of a pixel would go either way by rounding errors.
    let shift = if strike.hard { Vec2::splat(1.0 / 32.0) } else { vec2(shift, 0.0) };
    Affine2::from_translation(shift) * Affine2::from_scale(vec2(scale, -scale))
}

/// Cuts the curves into straight edges.
fn flatten(path: &[PathElement], transform: Affine2) -> Vec<Edge> {
    let at = |x, y| transform.transform_point2(vec2(x, y));
    let mut edges = Vec::new();
    let mut start = Vec2::ZERO;
    let mut pen = Vec2::ZERO;
    for &element in path {
        let [b, c, d] = match element {
            PathElement::MoveTo { x, y } => {
                start = at(x, y);
                pen = start;
                continue;
            }
            PathElement::LineTo { x, y } => {
                edges.push([std::mem::replace(&mut pen, at(x, y)), at(x, y)]);
                continue;
            }
            PathElement::Close => {
                edges.push([std::mem::replace(&mut pen, start), start]);
                continue;
            }
            // A quadratic curve is a cubic whose controls are two thirds of the way to its one.
            PathElement::QuadTo { cx0, cy0, x, y } => {
                let control = at(cx0, cy0);
                let end = at(x, y);
                [pen.lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end]
            }
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                [at(cx0, cy0), at(cx1, cy1), at(x, y)]
            }
        };
        // Wang's formula: n pieces stray by at most 3/4 of the largest second difference over n².
        let a = pen;
        let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
        let pieces = ((0.75 * bend / TOLERANCE).sqrt().ceil() as u32).clamp(1, 64);
        for piece in 1..=pieces {
            let t = piece as f32 / pieces as f32;
            let s = 1.0 - t;
            // The cubic Bézier curve: s³a + 3s²tb + 3st²c + t³d.
            let next = s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d);
            edges.push([std::mem::replace(&mut pen, next), next]);
        }
    }
    edges
}

/// The box around a path's points, in pixels. A curve stays among its control points.
pub(super) fn bounds(path: &[PathElement], transform: Affine2) -> Rect {
    let points = path.iter().flat_map(|&element| match element {
        PathElement::MoveTo { x, y } | PathElement::LineTo { x, y } => Some([(x, y); 3]),
        PathElement::QuadTo { cx0, cy0, x, y } => Some([(cx0, cy0), (x, y), (x, y)]),
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => Some([(cx0, cy0), (cx1, cy1), (x, y)]),
        PathElement::Close => None,
    });
    let pixels = points.flatten().map(|point| transform.transform_point2(point.into()));
    let empty = Rect { min: Vec2::MAX, max: Vec2::MIN };
    pixels.fold(empty, |all, at| Rect { min: all.min.min(at), max: all.max.max(at) })
}

/// How much of each pixel of `area` lies inside a path, from 0 to 1.
pub(super) fn fill<T>(path: &[PathElement], transform: Affine2, area: &Raster<T>) -> Vec<f32> {
    let mut rasterizer = Rasterizer::new(area.size.x as usize, area.size.y as usize);
    let at = |x, y| {
        let pixel = transform.transform_point2(vec2(x, y)) - area.corner;
        let inside = pixel.max(Vec2::ZERO).min(area.size.as_vec2() - 1.0);
        point(inside.x, inside.y)
    };
    let mut start = point(0.0, 0.0);
    let mut pen = start;
    for &element in path {
        let from = pen;
        match element {
            PathElement::MoveTo { x, y } => {
                pen = at(x, y);
                start = pen;
            }
            PathElement::LineTo { x, y } => {
                pen = at(x, y);
                rasterizer.draw_line(from, pen);
            }
            PathElement::QuadTo { cx0, cy0, x, y } => {
                pen = at(x, y);
                rasterizer.draw_quad(from, at(cx0, cy0), pen);
            }
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                pen = at(x, y);
                rasterizer.draw_cubic(from, at(cx0, cy0), at(cx1, cy1), pen);
            }
            PathElement::Close => {
                pen = start;
                rasterizer.draw_line(from, pen);
            }
        }
    }
    let mut coverage = vec![0.0; area.pixels.len()];
    rasterizer.for_each_pixel(|index, covered| coverage[index] = covered.min(1.0));
    coverage
}

/// A glyph's coverage from 0 to 255, grown and hollowed as the strike asks.
pub(super) fn rasterise(
    path: &[PathElement],
    transform: Affine2,
    strike: Strike,
) -> Option<Raster<u8>> {
    if path.is_empty() {
        return None;
    }
    let quarters = strike.silhouette.unwrap_or(0);
    let radius = if strike.hard { 0.0 } else { quarters as f32 / 4.0 };
    let mut raster = Raster::<u8>::around(bounds(path, transform).grow(radius))?;
    let inside = fill(path, transform, &raster);
    if strike.hard {
        raster.pixels =
            inside.iter().map(|&covered| if covered >= 0.5 { 255 } else { 0 }).collect();
        return bitmaps::dilate(&raster, quarters, strike.hollow);
    }
    let mut grown = inside.clone();
    if radius > 0.0 {
        stroke(&flatten(path, transform), radius, &raster, &mut grown);
    }
    for (pixel, (grown, inside)) in raster.pixels.iter_mut().zip(grown.into_iter().zip(inside)) {
        let covered = if strike.hollow { grown - inside } else { grown };
        *pixel = (covered * 255.0 + 0.5) as u8;
    }
    Some(raster)
}

/// Covers all that lies within `radius` of an edge.
fn stroke(edges: &[Edge], radius: f32, area: &Raster<u8>, coverage: &mut [f32]) {
    for edge in edges {
        let [from, to] = edge.map(|at| at - area.corner);
        let along = to - from;
        let low = (from.min(to) - radius).floor().as_uvec2();
        let high = (from.max(to) + radius).ceil().as_uvec2().min(area.size);
        for y in low.y..high.y {
            for x in low.x..high.x {
                // The nearest point of the edge is `t` of the way along it.
                let offset = uvec2(x, y).as_vec2() + 0.5 - from;
                let t = (offset.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
                // A pixel whose centre is just on the rim is half covered.
                let covered = (radius + 0.5 - offset.distance(along * t)).min(1.0);
                let pixel = &mut coverage[(y * area.size.x + x) as usize];
                *pixel = pixel.max(covered);
            }
        }
    }
}
