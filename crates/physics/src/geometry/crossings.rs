//! All meeting pairs among many segments, by testing a bounding tree against itself.
//!
//! The tree is a bounding volume hierarchy. Its volumes are octagons (8-DOPs) and not boxes, since
//! the box of a long diagonal segment is nearly all empty.

use super::{Intersection, Segment};
use glam::DVec2;
use std::array::from_fn;

/// An interval along each of x, y, x + y and x - y. Rounding keeps order, so segments that meet
/// always have octagons that overlap.
#[derive(Clone, Copy)]
struct Octagon([Interval; 4]);

#[derive(Clone, Copy)]
struct Interval {
    min: f64,
    max: f64,
}

impl Octagon {
    fn around(segment: Segment) -> Self {
        let project = |point: DVec2| [point.x, point.y, point.x + point.y, point.x - point.y];
        let a = project(segment.a.as_dvec2());
        let b = project(segment.b.as_dvec2());
        Self(from_fn(|axis| Interval { min: a[axis].min(b[axis]), max: a[axis].max(b[axis]) }))
    }

    fn union(self, other: Self) -> Self {
        Self(from_fn(|axis| Interval {
            min: self.0[axis].min.min(other.0[axis].min),
            max: self.0[axis].max.max(other.0[axis].max),
        }))
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a.min <= b.max && b.min <= a.max)
    }

    fn width(&self, axis: usize) -> f64 {
        self.0[axis].max - self.0[axis].min
    }

    fn twice_centre(&self, axis: usize) -> f64 {
        self.0[axis].min + self.0[axis].max
    }
}

/// Nodes lie in depth-first order; a node is a leaf when its subtree ends right after it.
struct Node {
    octagon: Octagon,
    /// For a leaf, the index of its segment.
    segment: usize,
    subtree_end: usize,
}

/// Appends the tree of `items`, which are segments' indices and octagons, by median splits.
fn build(items: &mut [(usize, Octagon)], nodes: &mut Vec<Node>) {
    let Some(octagon) = items.iter().map(|item| item.1).reduce(Octagon::union) else { return };
    let index = nodes.len();
    nodes.push(Node { octagon, segment: items[0].0, subtree_end: 0 });
    if items.len() > 1 {
        // Split along the axis on which the segments are most spread out for their own width.
        let spread: [f64; 4] = from_fn(|axis| {
            let widths: f64 = items.iter().map(|(_, octagon)| octagon.width(axis)).sum();
            octagon.width(axis) / (widths + f64::from(f32::MIN_POSITIVE))
        });
        let axis = (0..4).fold(0, |best, i| if spread[i] > spread[best] { i } else { best });
        let centre = |(_, octagon): &(usize, Octagon)| octagon.twice_centre(axis);
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| centre(a).total_cmp(&centre(b)));
        let (left, right) = items.split_at_mut(middle);
        build(left, nodes);
        build(right, nodes);
    }
    nodes[index].subtree_end = nodes.len();
}

/// Every pair of segments that meet, as `(i, j, intersection)` with `i < j`, sorted.
///
/// Only segments whose bounding octagons overlap are tested, with [`Segment::intersect`].
///
/// ```
/// # use physics::{Segment, crossings, vec2};
/// let bar = |y| Segment::new(vec2(0.0, y), vec2(9.0, y));
/// let found = crossings(&[bar(1.0), bar(2.0), Segment::new(vec2(4.0, 0.0), vec2(4.0, 1.5))]);
/// assert!(matches!(found[..], [(0, 2, _)]));
/// ```
pub fn crossings(segments: &[Segment]) -> Vec<(usize, usize, Intersection)> {
    let finite = segments.iter().enumerate().filter(|(_, segment)| segment.is_finite());
    let mut items: Vec<_> = finite.map(|(i, &segment)| (i, Octagon::around(segment))).collect();
    let mut nodes = Vec::new();
    build(&mut items, &mut nodes);

    let is_leaf = |index: usize| nodes[index].subtree_end == index + 1;
    let mut found = Vec::new();
    for (start, leaf) in nodes.iter().enumerate().filter(|&(index, _)| is_leaf(index)) {
        // Walking only the later nodes meets each pair once.
        let mut index = start + 1;
        while let Some(node) = nodes.get(index) {
            if !node.octagon.overlaps(&leaf.octagon) {
                index = node.subtree_end;
                continue;
            }
            if is_leaf(index) {
                let i = leaf.segment.min(node.segment);
                let j = leaf.segment.max(node.segment);
                if let Some(intersection) = segments[i].intersect(segments[j]) {
                    found.push((i, j, intersection));
                }
            }
            index += 1;
        }
    }
    found.sort_unstable_by_key(|&(i, j, _)| (i, j));
    found
}
