//! A bounding volume hierarchy: a tree of boxes, split by the surface area heuristic.

use super::triangle::Triangle;
use glam::{DVec3, Vec3};

/// The most triangles in a leaf.
const LEAF: usize = 4;
/// The places along an axis at which a split is tried.
const BINS: usize = 16;
/// Below this depth nodes are cut in half instead, so 2^32 triangles are less than 64 deep.
const HEURISTIC_DEPTH: usize = 30;
const STACK: usize = 64;

#[derive(Clone, Copy)]
struct Bounds {
    min: Vec3,
    max: Vec3,
}

impl Bounds {
    const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    fn of([a, b, c]: [Vec3; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn center(self) -> Vec3 {
        self.min / 2.0 + self.max / 2.0
    }

    /// The chance that a ray meets a box goes with its area.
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
    /// Of triangles. It is zero for a node with children.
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
    entries: Vec<Entry>,
}

impl Bvh {
    pub fn new(triangles: Vec<[Vec3; 3]>) -> Self {
        let has_area = |entry: &Entry| entry.triangle().normal() != DVec3::ZERO;
        let entries = (0..).zip(triangles).map(|(index, corners)| Entry { corners, index });
        let mut bvh = Self { nodes: Vec::new(), entries: entries.filter(has_area).collect() };
        if !bvh.entries.is_empty() {
            bvh.add_leaf(0, bvh.entries.len());
            bvh.split(0, 0);
        }
        bvh
    }

    /// As they were given, with zeros for those that were left out.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let count = self.entries.iter().map(|entry| entry.index as usize + 1).max();
        let mut triangles = vec![[Vec3::ZERO; 3]; count.unwrap_or(0)];
        for entry in &self.entries {
            triangles[entry.index as usize] = entry.corners;
        }
        triangles
    }

    /// Visits the triangles that a sphere may touch as it goes `length` along a unit `direction`.
    /// `visit` is also told how far it surely goes first, and gives the length that is still of
    /// interest.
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
        let (low, high) = (start + margin, start - margin);
        // A finite stand-in for 1/0 spares the slab test its NaN.
        let inverse = direction.recip().clamp(DVec3::splat(-1e200), DVec3::splat(1e200));
        let entry = |bounds: &Bounds| {
            let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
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

    /// Goes depth first, nearer child first, into the boxes whose `distance` is within the limit.
    #[inline]
    fn search(
        &self,
        mut limit: f64,
        distance: impl Fn(&Bounds) -> f64,
        mut visit: impl FnMut(usize, Triangle, f64) -> f64,
    ) {
        let Some(root) = self.nodes.first() else { return };
        let mut stack = [(0.0, 0_u32); STACK];
        stack[0].0 = distance(&root.bounds);
        let mut depth = 1;
        while depth > 0 {
            depth -= 1;
            let (mut away, mut index) = stack[depth];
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

    fn split(&mut self, node: usize, depth: usize) {
        debug_assert!(depth < STACK);
        let (first, count) = (self.nodes[node].first as usize, self.nodes[node].count as usize);
        if count <= LEAF {
            return;
        }
        let entries = &mut self.entries[first..][..count];
        let best = if depth < HEURISTIC_DEPTH { partition(entries) } else { None };
        let left = best.unwrap_or(count / 2);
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

/// Parts the entries where area times count, summed over both sides, is least, and gives how many
/// are on the left. See Wald, On fast Construction of SAH-based Bounding Volume Hierarchies (2007).
fn partition(entries: &mut [Entry]) -> Option<usize> {
    let point = |entry: &Entry| Bounds { min: entry.center(), max: entry.center() };
    let centers = entries.iter().map(point).fold(Bounds::EMPTY, Bounds::union);
    let size = centers.max - centers.min;
    let axis = size.max_position();
    let bin_of = |entry: &Entry| {
        let along = (entry.center()[axis] - centers.min[axis]) / size[axis];
        ((along * BINS as f32) as usize).min(BINS - 1)
    };
    let mut bins = [(Bounds::EMPTY, 0_usize); BINS];
    for entry in &*entries {
        let (bounds, count) = &mut bins[bin_of(entry)];
        *bounds = bounds.union(Bounds::of(entry.corners));
        *count += 1;
    }

    let join = |a: (Bounds, usize), b: (Bounds, usize)| (a.0.union(b.0), a.1 + b.1);
    let mut from_here_on = bins;
    for bin in (0..BINS - 1).rev() {
        from_here_on[bin] = join(bins[bin], from_here_on[bin + 1]);
    }
    let mut left = (Bounds::EMPTY, 0);
    let mut best = None;
    let mut least = f32::INFINITY;
    for bin in 1..BINS {
        left = join(left, bins[bin - 1]);
        let right = from_here_on[bin];
        let cost = left.0.half_area() * left.1 as f32 + right.0.half_area() * right.1 as f32;
        if left.1 > 0 && right.1 > 0 && cost < least {
            least = cost;
            best = Some(bin);
        }
    }

    let first_right = best?;
    let mut count = 0;
    for index in 0..entries.len() {
        if bin_of(&entries[index]) < first_right {
            entries.swap(count, index);
            count += 1;
        }
    }
    Some(count)
}
