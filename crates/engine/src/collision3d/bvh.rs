//! A bounding volume hierarchy (BVH): a binary tree in which each node's box holds all the
//! triangles below it. A query that misses a box skips all of those, so among n triangles it looks
//! at about log n boxes.
//!
//! The tree is built once, from the top down, and [`partition`] chooses each split. All queries are
//! one walk, [`Bvh::search`], with their own measures of how far away a box is.

use super::triangle::Triangle;
use glam::{DVec3, Vec3};

/// The most triangles in a leaf.
const LEAF: usize = 4;
/// The places along an axis at which a split is tried.
const BINS: usize = 16;
/// Below this depth nodes are cut in half instead, so 2^32 triangles are less than 64 deep.
const HEURISTIC_DEPTH: usize = 30;
/// A search puts off at most one node for each level of the tree.
const STACK: usize = 64;

/// An axis-aligned bounding box.
#[derive(Clone, Copy)]
struct Bounds {
    min: Vec3,
    max: Vec3,
}

impl Bounds {
    /// It is inside out, so its union with any box is that box.
    const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    fn of([a, b, c]: [Vec3; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn center(self) -> Vec3 {
        // Halving first keeps the sum of two huge numbers finite.
        self.min / 2.0 + self.max / 2.0
    }

    /// Half of its surface area. Only ratios of areas matter, so the factor of 2 is left out.
    fn half_area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

#[derive(Clone, Copy)]
struct Node {
    bounds: Bounds,
    /// A leaf's first triangle, or the first of two children that lie side by side.
    first: u32,
    /// How many triangles a leaf has. It is zero for a node with children.
    count: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    corners: [Vec3; 3],
    /// Its place among the triangles as they were given.
    index: u32,
}

pub(super) struct Bvh {
    /// The root comes first, unless there are no triangles.
    nodes: Vec<Node>,
    /// The triangles, in an order in which those of each leaf lie together.
    entries: Vec<Entry>,
}

impl Bvh {
    pub fn new(triangles: Vec<[Vec3; 3]>) -> Self {
        let mut bvh = Self { nodes: Vec::new(), entries: Vec::with_capacity(triangles.len()) };
        for (index, corners) in (0..).zip(triangles) {
            let entry = Entry { corners, index };
            // A triangle has no normal if it has no area, or a number that is not finite.
            if entry.triangle().normal() != DVec3::ZERO {
                bvh.entries.push(entry);
            }
        }
        if !bvh.entries.is_empty() {
            bvh.add_leaf(0, bvh.entries.len());
            bvh.split(0, 0);
        }
        bvh
    }

    /// The triangles as they were given, with zeros for those that were left out.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let count = self.entries.iter().map(|entry| entry.index as usize + 1).max();
        let mut triangles = vec![[Vec3::ZERO; 3]; count.unwrap_or(0)];
        for entry in &self.entries {
            triangles[entry.index as usize] = entry.corners;
        }
        triangles
    }

    /// Visits the triangles that a sphere may touch as it goes `length` along a unit `direction`.
    ///
    /// `visit` takes a triangle's number, the triangle, and a distance up to which the sphere is
    /// surely clear of it. It gives the length that is still of interest.
    pub fn along(
        &self,
        start: DVec3,
        direction: DVec3,
        length: f64,
        radius: f64,
        visit: impl FnMut(usize, Triangle, f64) -> f64,
    ) {
        let Some(root) = self.nodes.first() else { return };
        // Boxes grow by far more than rounding can lose, so a ray along a box's side is inside it.
        let extent = root.bounds.min.abs().max(root.bounds.max.abs()).as_dvec3() + start.abs();
        let margin = radius + extent.max_element() * 1e-12;
        // A sphere against a box is nearly a point against the box grown by the radius. Moving the
        // start the opposite way does the same for all boxes at once.
        let low = start + margin;
        let high = start - margin;
        // A finite stand-in for 1/0 avoids 0 × ∞, which is NaN.
        let inverse = direction.recip().clamp(DVec3::splat(-1e200), DVec3::splat(1e200));
        let entry = |bounds: &Bounds| {
            let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
            // This is the slab test. Along each axis the ray is between the box's two planes from
            // one distance, (plane - start) / direction, to another. It is in the box where those
            // three intervals overlap: from the latest entry to the earliest exit.
            let a = (min - low) * inverse;
            let b = (max - high) * inverse;
            let enter = a.min(b).max_element();
            let leave = a.max(b).min_element();
            if enter > leave || leave < 0.0 {
                return f64::INFINITY;
            }
            if radius == 0.0 {
                return enter;
            }
            // That treated the sphere as a cube. One step of conservative advancement rounds it off,
            // which spares a large sphere most of the small triangles beneath it.
            let enter = enter.max(0.0);
            let center = start + direction * enter;
            let to_box = center.max(min).min(max) - center;
            let squared = to_box.length_squared();
            if squared <= margin * margin {
                return enter;
            }
            // With d = |to_box|, a gap of d - margin closes at to_box · direction / d for each unit
            // of the way. The quotient below is that of these two, with both multiplied by d.
            let approach = to_box.dot(direction);
            if approach > 0.0 {
                enter + (squared - margin * squared.sqrt()) / approach
            } else {
                f64::INFINITY
            }
        };
        self.search(length, entry, visit);
    }

    /// Visits the triangles that may lie within `radius` of a point. `visit` gives the radius that
    /// is still of interest.
    pub fn around(
        &self,
        center: DVec3,
        radius: f64,
        mut visit: impl FnMut(usize, Triangle) -> f64,
    ) {
        let squared_distance = |bounds: &Bounds| {
            center.max(bounds.min.as_dvec3()).min(bounds.max.as_dvec3()).distance_squared(center)
        };
        self.search(radius * radius, squared_distance, |index, triangle, _| {
            let radius = visit(index, triangle);
            radius * radius
        });
    }

    /// Visits the triangles in the boxes whose `distance` is within the limit, which `visit` lowers
    /// as it finds things. The nearer child goes first, since a hit there often rules out the other.
    #[inline]
    fn search(
        &self,
        mut limit: f64,
        distance: impl Fn(&Bounds) -> f64,
        mut visit: impl FnMut(usize, Triangle, f64) -> f64,
    ) {
        let Some(root) = self.nodes.first() else { return };
        // The nodes that were put off, each after its distance.
        let mut stack = [(0.0, 0_u32); STACK];
        stack[0].0 = distance(&root.bounds);
        let mut depth = 1;
        while depth > 0 {
            depth -= 1;
            let (mut away, mut index) = stack[depth];
            // Go down to a leaf. The limit may have fallen since this node was put off.
            while away <= limit {
                let Node { first, count, .. } = self.nodes[index as usize];
                if count > 0 {
                    for entry in &self.entries[first as usize..][..count as usize] {
                        let away = distance(&Bounds::of(entry.corners));
                        if away <= limit {
                            limit = visit(entry.index as usize, entry.triangle(), away);
                        }
                    }
                    break;
                }
                let mut near = (distance(&self.nodes[first as usize].bounds), first);
                let mut far = (distance(&self.nodes[first as usize + 1].bounds), first + 1);
                if far.0 < near.0 {
                    std::mem::swap(&mut near, &mut far);
                }
                if far.0 <= limit {
                    stack[depth] = far;
                    depth += 1;
                }
                (away, index) = near;
            }
        }
    }

    fn add_leaf(&mut self, first: usize, count: usize) {
        let each = self.entries[first..][..count].iter().map(|entry| Bounds::of(entry.corners));
        let bounds = each.fold(Bounds::EMPTY, Bounds::union);
        self.nodes.push(Node { bounds, first: first as u32, count: count as u32 });
    }

    /// Turns a leaf that is too large into a node with two children, and splits those in turn.
    fn split(&mut self, node: usize, depth: usize) {
        debug_assert!(depth < STACK, "halving keeps the tree shallower than a search's stack");
        let first = self.nodes[node].first as usize;
        let count = self.nodes[node].count as usize;
        if count <= LEAF {
            return;
        }
        let entries = &mut self.entries[first..][..count];
        let best = if depth < HEURISTIC_DEPTH { partition(entries) } else { None };
        let left = best.unwrap_or(count / 2);
        debug_assert!(0 < left && left < count, "each child gets some triangles");
        let child = self.nodes.len();
        self.nodes[node].first = child as u32;
        self.nodes[node].count = 0;
        self.add_leaf(first, left);
        self.add_leaf(first + left, count - left);
        self.split(child, depth + 1);
        self.split(child + 1, depth + 1);
    }
}

impl Entry {
    #[inline]
    fn triangle(&self) -> Triangle {
        Triangle(self.corners.map(Vec3::as_dvec3))
    }

    fn center(&self) -> Vec3 {
        Bounds::of(self.corners).center()
    }
}

/// Sorts the entries into a left and a right child, and gives how many are on the left. It gives
/// `None` if no plane parts their centres.
///
/// It uses the surface area heuristic. Of the rays that cross a box, the share that also cross a
/// smaller box inside it is the ratio of their surface areas. Each of those rays must test that
/// box's triangles, so a split is expected to cost in proportion to
///
/// ```text
/// area(left) × count(left) + area(right) × count(right)
/// ```
///
/// Trying every plane would need a sort. Instead the triangles fall into a few bins by their
/// centres, and only the planes between bins are tried. See Wald, On fast Construction of SAH-based
/// Bounding Volume Hierarchies (2007).
fn partition(entries: &mut [Entry]) -> Option<usize> {
    // Cut across the axis along which the centres are spread furthest.
    let mut centers = Bounds::EMPTY;
    for entry in &*entries {
        centers = centers.union(Bounds { min: entry.center(), max: entry.center() });
    }
    let size = centers.max - centers.min;
    let axis = size.max_position();
    let bin_of = |entry: &Entry| {
        let along = (entry.center()[axis] - centers.min[axis]) / size[axis];
        ((along * BINS as f32) as usize).min(BINS - 1)
    };

    let mut bins = [Bin::EMPTY; BINS];
    for entry in &*entries {
        let bin = &mut bins[bin_of(entry)];
        *bin = bin.join(Bin { bounds: Bounds::of(entry.corners), count: 1 });
    }
    let first_right = cheapest_split(&bins)?;

    // Move the entries of the left side to the front.
    let mut count = 0;
    for index in 0..entries.len() {
        if bin_of(&entries[index]) < first_right {
            entries.swap(count, index);
            count += 1;
        }
    }
    Some(count)
}

/// The first bin of the right side. Running totals from both ends price every split in two passes.
fn cheapest_split(bins: &[Bin; BINS]) -> Option<usize> {
    let mut from_here_on = *bins;
    for bin in (0..BINS - 1).rev() {
        from_here_on[bin] = bins[bin].join(from_here_on[bin + 1]);
    }
    let mut left = Bin::EMPTY;
    let mut best = None;
    let mut least = f32::INFINITY;
    for bin in 1..BINS {
        left = left.join(bins[bin - 1]);
        let right = from_here_on[bin];
        let cost = left.cost() + right.cost();
        if left.count > 0 && right.count > 0 && cost < least {
            least = cost;
            best = Some(bin);
        }
    }
    best
}

/// All that the heuristic needs to know of some triangles.
#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    count: usize,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Bounds::EMPTY, count: 0 };

    fn join(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), count: self.count + other.count }
    }

    fn cost(self) -> f32 {
        self.bounds.half_area() * self.count as f32
    }
}
