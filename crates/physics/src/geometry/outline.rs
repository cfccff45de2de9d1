//! Chains and concave outlines, as lists of convex shapes.
//!
//! An outline is cut into triangles by one sweep from left to right, in `O(n log n)` (Hertel and
//! Mehlhorn, "Fast triangulation of simple polygons", 1983). Each stretch of the inside that the
//! sweep line crosses keeps a *front*: the corners, from its lower edge to its upper one, that
//! bound what is not yet cut. The same sweep finds edges that cross (Shamos and Hoey, 1976).
//! Neighbouring triangles are then joined while they stay convex. "Lower" means lesser y.

use super::{Segment, Shape, next, segment::orientation};
use crate::error::{Error, Result, finite_vector};
use glam::Vec2;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};

impl Shape {
    /// A segment from each of `points` to the next. Repeat the first point to close a loop.
    /// Bodies, balls and characters cross the joins smoothly.
    pub fn chain(points: &[Vec2]) -> Result<Vec<Self>> {
        points.iter().try_for_each(|&point| finite_vector("point", point))?;
        let links = points.windows(2).filter(|link| link[0] != link[1]);
        links.map(|link| Self::segment(link[0], link[1])).collect()
    }

    /// Convex polygons that fill an outline, which may be concave and run either way round. It
    /// must not touch or cross itself. Repeated points are dropped.
    ///
    /// ```
    /// # use physics::{Shape, Vec2};
    /// let boot = [(0.0, 0.0), (10.0, 0.0), (10.0, 30.0), (30.0, 30.0), (30.0, 40.0), (0.0, 40.0)];
    /// let pieces = Shape::concave(&boot.map(Vec2::from))?;
    /// assert!(pieces.iter().all(|piece| piece.distance(Vec2::new(20.0, 10.0)) >= 10.0));
    /// # Ok::<(), physics::Error>(())
    /// ```
    pub fn concave(outline: &[Vec2]) -> Result<Vec<Self>> {
        outline.iter().try_for_each(|&point| finite_vector("corner", point))?;
        // Adding zero turns -0 into 0, so that equal points sort together.
        let mut ring: Vec<_> = outline.iter().map(|&point| point + 0.0).collect();
        ring.dedup();
        if ring.first() == ring.last() {
            ring.pop();
        }
        let triangles = triangulate(&mut ring).ok_or(Error::BadOutline)?;
        let corners = |piece: &Vec<usize>| piece.iter().map(|&i| ring[i]).collect::<Vec<_>>();
        join(&ring, &triangles).iter().map(|piece| Self::polygon(&corners(piece))).collect()
    }
}

/// The order in which the sweep meets points.
fn sweep_order(a: Vec2, b: Vec2) -> Ordering {
    a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
}

/// An edge on the sweep line, which runs from corner `index` to the next.
#[derive(Clone, Copy, Debug)]
struct Edge {
    left: Vec2,
    right: Vec2,
    index: usize,
}

impl Edge {
    fn new(ring: &[Vec2], index: usize) -> Self {
        let a = ring[index];
        let b = ring[next(index, ring.len())];
        let (left, right) = if sweep_order(a, b).is_lt() { (a, b) } else { (b, a) };
        Self { left, right, index }
    }

    /// Whether they meet anywhere but at the corner that joins them.
    fn crosses(self, other: Self, count: usize) -> bool {
        let joined =
            next(self.index, count) == other.index || next(other.index, count) == self.index;
        match Segment::new(self.left, self.right).intersect(Segment::new(other.left, other.right)) {
            Some(super::Intersection::Point(_)) => !joined,
            Some(super::Intersection::Overlap(_)) => true,
            None => false,
        }
    }
}

/// From lower to upper, judged where the later of the two begins.
impl Ord for Edge {
    fn cmp(&self, other: &Self) -> Ordering {
        let side = |edge: &Self, later: &Self| {
            let turns = [later.left, later.right].map(|p| orientation(edge.left, edge.right, p));
            let turn = if turns[0] != 0.0 { turns[0] } else { turns[1] };
            0f64.partial_cmp(&turn).unwrap_or(Ordering::Equal)
        };
        let order = if sweep_order(self.left, other.left).is_le() {
            side(self, other)
        } else {
            side(other, self).reverse()
        };
        order.then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for Edge {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Edge {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Edge {}

/// The two ends of a front, and the two neighbours of a node.
const LOWER: usize = 0;
const UPPER: usize = 1;

/// A corner in a front, which is a doubly linked list.
#[derive(Clone, Copy)]
struct Node {
    corner: usize,
    neighbours: [Option<usize>; 2],
}

/// A front, as the nodes at its lower and upper ends and the node that was added last.
#[derive(Clone, Copy, Default)]
struct Front {
    ends: [usize; 2],
    latest: usize,
}

/// The nodes of all fronts, and the triangles that have been cut off so far.
struct Triangulator<'a> {
    ring: &'a [Vec2],
    nodes: Vec<Node>,
    triangles: Vec<[usize; 3]>,
}

impl Triangulator<'_> {
    fn add_node(&mut self, corner: usize) -> usize {
        self.nodes.push(Node { corner, neighbours: [None; 2] });
        self.nodes.len() - 1
    }

    /// Adds `corner` at one `end` of a front, and cuts off the triangles that it can see.
    fn extend(&mut self, mut front: Front, end: usize, corner: usize) -> Front {
        let inward = 1 - end;
        let mut near = front.ends[end];
        while let Some(far) = self.nodes[near].neighbours[inward] {
            let b = self.nodes[near].corner;
            let c = self.nodes[far].corner;
            let triangle = if end == UPPER { [corner, b, c] } else { [corner, c, b] };
            let [p, q, r] = triangle.map(|i| self.ring[i]);
            if orientation(p, q, r) <= 0.0 {
                break;
            }
            self.triangles.push(triangle);
            near = far;
        }
        let node = self.add_node(corner);
        self.nodes[node].neighbours[inward] = Some(near);
        self.nodes[near].neighbours[end] = Some(node);
        front.ends[end] = node;
        front.latest = node;
        front
    }

    /// Parts a front at its latest corner, which a `corner` in the middle of its stretch can see.
    fn split(&mut self, front: Front, corner: usize) -> [Front; 2] {
        let middle = front.latest;
        let copy = self.add_node(self.nodes[middle].corner);
        let mut top = copy;
        if let Some(above) = self.nodes[middle].neighbours[UPPER].take() {
            self.nodes[copy].neighbours[UPPER] = Some(above);
            self.nodes[above].neighbours[LOWER] = Some(copy);
            top = front.ends[UPPER];
        }
        let lower = Front { ends: [front.ends[LOWER], middle], latest: middle };
        let upper = Front { ends: [copy, top], latest: copy };
        [self.extend(lower, UPPER, corner), self.extend(upper, LOWER, corner)]
    }

    /// Joins two fronts at the `corner` where the gap between their stretches closes.
    fn merge(&mut self, lower: Front, upper: Front, corner: usize) -> Front {
        let lower = self.extend(lower, UPPER, corner);
        let upper = self.extend(upper, LOWER, corner);
        let above = self.nodes[upper.latest].neighbours[UPPER];
        self.nodes[lower.latest].neighbours[UPPER] = above;
        if let Some(above) = above {
            self.nodes[above].neighbours[LOWER] = Some(lower.latest);
        }
        Front { ends: [lower.ends[LOWER], upper.ends[UPPER]], latest: lower.latest }
    }
}

/// Winds `ring` like a [`Shape`] and gives its triangles, unless it is not a simple polygon.
fn triangulate(ring: &mut [Vec2]) -> Option<Vec<[usize; 3]>> {
    let count = ring.len();
    let before = |i: usize| (i + count - 1) % count;
    // The leftmost corner is convex, so it tells the winding.
    let first = (0..count).min_by(|&a, &b| sweep_order(ring[a], ring[b]))?;
    if orientation(ring[before(first)], ring[first], ring[next(first, count)]) < 0.0 {
        ring.reverse();
    }
    let ring = &*ring;
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|&a, &b| sweep_order(ring[a], ring[b]));
    if count < 3 || order.windows(2).any(|pair| ring[pair[0]] == ring[pair[1]]) {
        return None;
    }

    let mut triangulator = Triangulator { ring, nodes: Vec::new(), triangles: Vec::new() };
    let mut line = BTreeSet::new();
    // By the index of the stretch's lower edge. Those are the edges that run to the right.
    let mut fronts: Vec<Option<Front>> = vec![None; count];
    for corner in order {
        let point = ring[corner];
        let arriving = Edge::new(ring, before(corner));
        let leaving = Edge::new(ring, corner);
        let below = pass_corner(&mut line, point, [arriving, leaving], count)?;
        let convex = orientation(ring[arriving.index], point, ring[next(corner, count)]) > 0.0;
        // What happens at a corner depends on which of its two edges end there.
        match (arriving.right == point, leaving.right == point) {
            // A lower edge goes on.
            (true, false) => {
                let front = fronts[arriving.index].take()?;
                fronts[corner] = Some(triangulator.extend(front, LOWER, corner));
            }
            // An upper edge goes on.
            (false, true) => {
                fronts[below?] = Some(triangulator.extend(fronts[below?]?, UPPER, corner))
            }
            // A start vertex: a new stretch of the inside begins.
            (false, false) if convex => {
                let node = triangulator.add_node(corner);
                fronts[corner] = Some(Front { ends: [node; 2], latest: node });
            }
            // A split vertex: a notch begins in the middle of a stretch.
            (false, false) => {
                let [lower, upper] = triangulator.split(fronts[below?]?, corner);
                fronts[below?] = Some(lower);
                fronts[corner] = Some(upper);
            }
            // An end vertex: a stretch closes.
            (true, true) if convex => {
                _ = triangulator.extend(fronts[arriving.index].take()?, LOWER, corner)
            }
            // A merge vertex: the notch between two stretches ends.
            (true, true) => {
                let upper = fronts[arriving.index].take()?;
                fronts[below?] = Some(triangulator.merge(fronts[below?]?, upper, corner));
            }
        }
    }
    Some(triangulator.triangles)
}

/// Moves the sweep line past a corner with these two `edges`, and gives the index of the edge
/// below it, if any. Gives nothing if edges cross: the first to do so are neighbours on the line.
fn pass_corner(
    line: &mut BTreeSet<Edge>,
    point: Vec2,
    edges: [Edge; 2],
    count: usize,
) -> Option<Option<usize>> {
    let neighbours = |line: &BTreeSet<Edge>, edge: Edge| {
        let below = line.range(..edge).next_back().copied();
        [below, line.range((Excluded(edge), Unbounded)).next().copied()]
    };
    for edge in edges.iter().filter(|edge| edge.right == point) {
        line.remove(edge);
    }
    let [below, above] = neighbours(line, Edge { left: point, right: point, index: count });
    if below.zip(above).is_some_and(|(below, above)| below.crosses(above, count)) {
        return None;
    }
    for edge in edges {
        let mut near = [below, above];
        if edge.left == point {
            near = neighbours(line, edge);
            line.insert(edge);
        }
        if near.into_iter().flatten().any(|other| edge.crosses(other, count)) {
            return None;
        }
    }
    Some(below.map(|edge| edge.index))
}

/// Adds each triangle to a piece that shares a side with it, if that stays a valid [`Shape`].
fn join(ring: &[Vec2], triangles: &[[usize; 3]]) -> Vec<Vec<usize>> {
    let mut pieces: Vec<Vec<usize>> = Vec::new();
    let mut piece_with_side: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for &[a, b, c] in triangles {
        // A neighbour has the shared side the other way round. The triangle's apex would go between
        // that side's ends, and the piece must still turn left at both of them.
        let fit = |[from, to, apex]: [usize; 3]| {
            let index = *piece_with_side.get(&(to, from))?;
            let piece = &pieces[index];
            let count = piece.len();
            let place = piece.iter().position(|&corner| corner == from)?;
            let before = piece[(place + count - 2) % count];
            let after = piece[next(place, count)];
            let convex = orientation(ring[before], ring[to], ring[apex]) >= 0.0
                && orientation(ring[apex], ring[from], ring[after]) >= 0.0;
            (convex && count < Shape::MAX_POINTS).then_some((index, place, apex))
        };
        let mut index = pieces.len();
        match [[a, b, c], [b, c, a], [c, a, b]].into_iter().find_map(fit) {
            Some((piece, place, apex)) => {
                pieces[piece].insert(place, apex);
                index = piece;
            }
            None => pieces.push(vec![a, b, c]),
        }
        piece_with_side.extend([(a, b), (b, c), (c, a)].map(|side| (side, index)));
    }
    pieces
}
