//! The grid's query for a box that moves, which walks the cells along its way.

use super::{Entry, FAR, Grid};
use crate::geometry::Bounds;
use glam::DVec2;

/// The walk along a line counts cells in fixed point, with this many bits after the point.
const FRACTION_BITS: u32 = 32;

impl Grid {
    /// Visits, perhaps more than once, each item that a box of half-size `half` may touch on its
    /// way from `from` by `motion`. `visit` returns the fraction of the way that still matters.
    #[inline]
    pub fn along(&self, from: DVec2, motion: DVec2, half: DVec2, visit: impl FnMut(u32) -> f64) {
        let swept = swept(from, motion, half);
        let mut query =
            PathQuery { swept, from, motion, half, limit: 1.0, recent: [u32::MAX; 2], visit };
        query.scan(&self.oversize, |_| true);
        let span = self.span(swept);
        // Most sweeps are short, and simply read the few cells of their bounds.
        if span.count() <= 4 {
            for y in span.low[1]..span.high[1] + 1 {
                for x in span.low[0]..span.high[0] + 1 {
                    query.scan(self.bucket([x, y]), |_| true);
                }
            }
            return;
        }
        if !swept.overlaps(self.extent) {
            return;
        }

        let near = corridor(from, motion, half, self.extent);

        // A long one walks the axis along which it moves most, `u`, one slice of cells at a time,
        // as a line is drawn by a digital differential analyser (DDA). Slices come in the order of
        // the motion, so the walk can end at the first hit.
        let steep = motion.y.abs() > motion.x.abs();
        let (u, v) = if steep { (1, 0) } else { (0, 1) };
        let extent = self.span(self.extent);
        let low = span.low[u].max(extent.low[u]);
        let high = span.high[u].min(extent.high[u]);
        let (mut slice, step) = if motion[u] < 0.0 { (high, -1) } else { (low, 1) };
        let size = 1.0 / self.scale;
        let length = motion[u].abs();
        // How far along `u` the box has come when it enters the slice.
        let mut enter = (slice as f64 * size - from[u]) * step as f64 - size / 2.0 - half[u];

        // In that slice it covers the rows within `spread` of `middle`. They are kept in fixed
        // point, so that moving on takes two additions.
        let slope = motion[v] / length.max(f64::MIN_POSITIVE);
        let middle = from[v] + slope * (enter + size / 2.0 + half[u]);
        let spread = half[v] + slope.abs() * (size / 2.0 + half[u]) + size / 1024.0;
        let fixed = |cells: f64| {
            (cells.clamp(-1.5 * FAR, 1.5 * FAR) * (1u64 << FRACTION_BITS) as f64) as i64
        };
        let mut rows = [middle - spread, middle + spread].map(|v| fixed(v * self.scale + 0.5));
        let rise = fixed(slope);

        // The walk may read about as many cells as there are items. The cap on that keeps the
        // rounding of those additions within the spread's margin of `size / 1024`.
        let mut budget = (self.count as i64 + 64).min(1 << 20);
        for _ in low..high + 1 {
            if enter > query.limit * length {
                return;
            }
            let [first, last] = rows.map(|row| row >> FRACTION_BITS);
            budget -= last - first + 1;
            if budget < 0 {
                // A long way through empty cells: reading every item is quicker.
                return self.items().for_each(|entry| query.scan(&[entry], near));
            }
            for row in first..last + 1 {
                query.scan(self.bucket(if steep { [row, slice] } else { [slice, row] }), near);
            }
            slice += step;
            enter += size;
            rows = rows.map(|row| row + rise);
        }
    }
}

/// The bounds of the whole way of a box of half-size `half`.
#[inline]
fn swept(from: DVec2, motion: DVec2, half: DVec2) -> Bounds {
    let to = from + motion;
    Bounds { min: (from.min(to) - half).as_vec2(), max: (from.max(to) + half).as_vec2() }
}

/// A test for boxes within `extent` that lie near enough to that way's line. It is the separating
/// axis test, on the line's normal.
#[inline]
fn corridor(
    from: DVec2,
    motion: DVec2,
    half: DVec2,
    extent: Bounds,
) -> impl Fn(Bounds) -> bool + Copy {
    let normal = motion.perp() / motion.abs().element_sum().max(f64::MIN_POSITIVE);
    // The test rounds to `f32` a few times, at no more than this scale.
    let scale = (extent.max_abs().as_dvec2() + from.abs() + half).element_sum();
    let width = normal.abs().dot(half) + scale * f64::from(4.0 * f32::EPSILON);
    // Both sides are doubled, which spares halving each box.
    let line = (2.0 * normal.dot(from)) as f32;
    let width = (2.0 * width) as f32;
    let normal = normal.as_vec2();
    move |bounds| {
        (normal.dot(bounds.min + bounds.max) - line).abs()
            <= normal.abs().dot(bounds.size()) + width
    }
}

/// A query along a line, in progress.
struct PathQuery<V> {
    /// The bounds of the part of the way that still matters.
    swept: Bounds,
    from: DVec2,
    motion: DVec2,
    half: DVec2,
    /// That part, as a fraction.
    limit: f64,
    /// An item is often met again in the next cell.
    recent: [u32; 2],
    visit: V,
}

impl<V: FnMut(u32) -> f64> PathQuery<V> {
    #[inline(always)]
    fn scan(&mut self, entries: &[Entry], near: impl Fn(Bounds) -> bool) {
        for &Entry { bounds, item } in entries {
            if near(bounds)
                && bounds.overlaps(self.swept) & (item != self.recent[0]) & (item != self.recent[1])
            {
                self.recent = [item, self.recent[0]];
                let limit = (self.visit)(item);
                if limit < self.limit {
                    self.limit = limit;
                    self.swept = swept(self.from, self.motion * limit, self.half);
                }
            }
        }
    }
}
