//! Merges the edges of many polygons into the outline of them all.
//!
//! Every polygon goes round clockwise. Where two touch, their edges lie on one line and run opposite
//! ways, so they cancel. What is left of each line is joined into segments that are as long as can be.

use engine::glam::{Vec2, dvec2};

/// Corners are rounded to whole steps, of which a pixel has this many. Lines then compare exactly.
const STEPS: f64 = 256.0;

/// A line: its direction in lowest terms, and its cross product with any of its points.
type Line = ([i64; 2], i128);

#[derive(Default)]
pub(super) struct Edges {
    /// For each end of each edge: its line, the point, and the change there in the count of edges
    /// that run in the line's direction.
    ends: Vec<(Line, [i64; 2], i32)>,
}

impl Edges {
    pub fn add(&mut self, from: Vec2, to: Vec2) {
        // Physics refuses what lies far out, and this keeps the products in range until then.
        let steps = |x: f32| (f64::from(x).clamp(-1e12, 1e12) * STEPS).round() as i64;
        let [from, to] = [from, to].map(|point| point.to_array().map(steps));
        if from == to {
            return;
        }

        // Name the line so that all edges on it, whichever way they run, give the same name.
        let [low, high] = [from.min(to), from.max(to)];
        let span = [high[0] - low[0], high[1] - low[1]];
        let divisor = greatest_common_divisor(span[0].abs(), span[1].abs());
        let [x, y] = span.map(|length| length / divisor);
        let line =
            ([x, y], i128::from(x) * i128::from(low[1]) - i128::from(y) * i128::from(low[0]));
        // Backwards, an edge counts -1 from `to` until `from`, which makes the same two changes.
        self.ends.push((line, from, 1));
        self.ends.push((line, to, -1));
    }

    /// The segments of the outline, each clockwise around what is solid.
    pub fn merge(mut self) -> Vec<[Vec2; 2]> {
        // Sorted, the ends of each line come together and in order along it. The count starts and
        // ends at 0 on each line, and a segment lasts as long as the count keeps its sign.
        self.ends.sort_unstable();
        let pixels = |[x, y]: [i64; 2]| (dvec2(x as f64, y as f64) / STEPS).as_vec2();
        let mut segments = Vec::new();
        let mut count = 0;
        let mut start = [0; 2];
        for ends in self.ends.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let point = ends[0].1;
            let before = i32::signum(count);
            count += ends.iter().map(|end| end.2).sum::<i32>();
            if count.signum() != before {
                match before {
                    1 => segments.push([start, point].map(pixels)),
                    -1 => segments.push([point, start].map(pixels)),
                    _ => {}
                }
                start = point;
            }
        }
        debug_assert_eq!(count, 0, "each edge adds 1 at one end, and takes it away at the other");
        segments
    }
}

/// Euclid's algorithm.
fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
