//! The shape of a wide line through some points.
//!
//! It is the union of a rectangle for each segment, a wedge on the outside of each corner, and two
//! caps. [`Stroke::pieces`] gives those. [`Stroke::strip`] gives the same area as one strip with
//! smooth edges, which is cheaper to draw but may overlap itself.

use super::state::bounds;
use super::{Cap, Join};
use crate::base::rect::Rect;
use glam::{Affine2, Vec2};
use std::f32::consts::PI;

/// A mitre longer than this many half widths becomes a bevel, as in SVG. That is at corners sharper
/// than 29 degrees.
const MITRE_LIMIT: f32 = 4.0;
/// The most pieces that an arc is made of.
const ARC_STEPS: usize = 64;
/// With more segments than this, comparing every pair costs more than it can save.
const COMPARED_SEGMENTS: usize = 256;

/// All in pixels. No two points in a row are the same.
pub(super) struct Stroke<'p> {
    pub points: &'p [Vec2],
    pub closed: bool,
    /// Half its width.
    pub half: f32,
    pub join: Join,
    pub cap: Cap,
}

/// The offset from a corner that is 1 from both its edges, on the side of `perp`.
///
/// It lies along the sum of the edges' normals, n₁ + n₂. That sum is (n₁ + n₂) · n₁ = 1 + cos from
/// either edge, so dividing by that makes it 1.
pub(super) fn mitre(before: Vec2, after: Vec2) -> Vec2 {
    (before + after).perp() / (1.0 + before.dot(after)).max(1e-6)
}

pub(super) fn distance_to_segment(point: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let span = to - from;
    let along = (point - from).dot(span) / span.length_squared().max(f32::MIN_POSITIVE);
    point.distance(from + span * along.clamp(0.0, 1.0))
}

/// Where two segments meet.
struct Corner {
    at: Vec2,
    /// The directions of the two.
    before: Vec2,
    after: Vec2,
    /// The turn from one to the other. If it is positive, the inside is on the side of `perp`.
    angle: f32,
    /// Whether a segment is too short to reach the point at which the inner edges cross.
    tight: bool,
}

impl Stroke<'_> {
    /// How far it may reach from its points. The corner of a square cap is √2 half widths away.
    pub fn reach(&self) -> f32 {
        self.half * if self.join == Join::Miter { MITRE_LIMIT } else { 1.5 }
    }

    /// The upright box around it, after `transform`.
    pub fn bounds(&self, transform: Affine2) -> Rect {
        let mut all = bounds([transform.transform_point2(self.points[0])]);
        self.pieces(|piece| {
            let corners = piece.iter().map(|&point| transform.transform_point2(point));
            all = bounds(corners.chain([all.min, all.max]));
        });
        all
    }

    fn segments(&self) -> usize {
        self.points.len() - usize::from(!self.closed)
    }

    fn segment(&self, index: usize) -> [Vec2; 2] {
        [index, index + 1].map(|index| self.points[index % self.points.len()])
    }

    /// The corners at the ends of the segments, in order.
    fn corners(&self) -> impl Iterator<Item = Corner> {
        (0..self.segments() - usize::from(!self.closed)).map(|index| self.corner(index))
    }

    /// The corner at the end of a segment.
    fn corner(&self, segment: usize) -> Corner {
        let [from, at] = self.segment(segment);
        let [_, to] = self.segment(segment + 1);
        let before = (at - from).normalize();
        let after = (to - at).normalize();
        // The inner edges cross `half × tan(angle / 2)` along each segment, and that tangent is
        // sin / (1 + cos). A corner may use half of a segment.
        let cos = before.dot(after);
        let sin = before.perp_dot(after).abs();
        let room = at.distance(from).min(at.distance(to)) / 2.0;
        let tight = (self.half + 0.5) * sin > room * (1.0 + cos) || cos < -0.999;
        Corner { at, before, after, angle: before.angle_to(after), tight }
    }

    /// The first point and the last, each with the direction that leads out of the line.
    fn ends(&self) -> [(Vec2, Vec2); 2] {
        let [first, second] = self.segment(0);
        let [last_but_one, last] = self.segment(self.segments() - 1);
        [(first, (first - second).normalize()), (last, (last - last_but_one).normalize())]
    }

    /// The pieces that an arc of `angle` needs to be within a tenth of a pixel. A chord over the angle
    /// a strays from a circle of radius r by about r a² / 8, so a may be √(0.8 / r).
    fn steps(&self, angle: f32) -> usize {
        ((angle.abs() * (self.half / 0.8).sqrt()).ceil() as usize).clamp(1, ARC_STEPS)
    }

    /// Gives `each` the points along the outside of a corner, in half widths from it.
    fn outside(&self, corner: &Corner, mut each: impl FnMut(Vec2)) {
        let outward = -corner.angle.signum();
        let tip = mitre(corner.before, corner.after) * outward;
        let cos = corner.before.dot(corner.after);
        let mitred = self.join == Join::Miter && tip.length() <= MITRE_LIMIT && cos > -0.99;
        // At a slight turn, all joins look the same.
        if mitred || cos > 0.995 {
            return each(tip);
        }
        let steps = if self.join == Join::Round { self.steps(corner.angle) } else { 1 };
        for step in 0..=steps {
            let turn = Vec2::from_angle(corner.angle * step as f32 / steps as f32);
            each(turn.rotate(corner.before.perp() * outward));
        }
    }

    /// Gives `each` convex polygons whose union is the line.
    pub fn pieces(&self, mut each: impl FnMut(&[Vec2])) {
        let half = self.half;
        // A rectangle for each segment.
        for [from, to] in (0..self.segments()).map(|index| self.segment(index)) {
            let side = (to - from).normalize().perp() * half;
            each(&[from + side, to + side, to - side, from - side]);
        }

        // A wedge for each corner.
        let mut fan = [Vec2::ZERO; ARC_STEPS + 4];
        for corner in self.corners() {
            let outward = -corner.angle.signum() * half;
            fan[0] = corner.at + corner.after.perp() * outward;
            fan[1] = corner.at;
            fan[2] = corner.at + corner.before.perp() * outward;
            let mut count = 3;
            self.outside(&corner, |offset| {
                fan[count] = corner.at + offset * half;
                count += 1;
            });
            each(&fan[..count]);
        }

        // A cap for each end.
        if self.closed {
            return;
        }
        for (at, out) in self.ends() {
            let side = out.perp() * half;
            let beyond = at + out * half;
            match self.cap {
                Cap::Butt => {}
                Cap::Square => each(&[at + side, beyond + side, beyond - side, at - side]),
                Cap::Round => {
                    let steps = self.steps(PI);
                    for (step, point) in fan[..=steps].iter_mut().enumerate() {
                        *point =
                            at + Vec2::from_angle(-PI * step as f32 / steps as f32).rotate(side);
                    }
                    each(&fan[..=steps]);
                }
            }
        }
    }

    /// Whether [`strip`](Self::strip) might cover a pixel twice. It errs towards yes.
    pub fn may_overlap(&self, headings: &mut Vec<f32>) -> bool {
        let count = self.segments();
        // The smooth end of a cap takes up half a pixel of its segment.
        let short = |index| self.segment(index)[0].distance(self.segment(index)[1]) < 1.0;
        if !self.closed && (short(0) || short(count - 1)) {
            return true;
        }

        // A segment's heading is the sum of the turns before it.
        headings.clear();
        headings.push(0.0);
        for corner in self.corners() {
            if corner.tight {
                return true;
            }
            headings.push(headings[headings.len() - 1] + corner.angle);
        }
        // A line cannot come back to itself before its heading has ranged over half a turn.
        let range = bounds(headings.iter().map(|&heading| Vec2::splat(heading))).width();
        if !self.closed && range < PI {
            return false;
        }
        if count > COMPARED_SEGMENTS {
            return true;
        }

        // Compare each pair of segments between which the heading has ranged that far.
        // A closed line goes on into a second lap, and each pair is met the shorter way round.
        let heading = |index: usize| match index.checked_sub(count) {
            Some(again) => headings[count] + headings[again],
            None => headings[index],
        };
        let gap = 2.0 * self.reach() + 1.0;
        (0..count).any(|first| {
            let last = if self.closed { first + count / 2 } else { count - 1 };
            let mut least = headings[first];
            let mut most = least;
            (first + 1..=last).any(|second| {
                least = least.min(heading(second));
                most = most.max(heading(second));
                most - least >= PI && are_near(self.segment(first), self.segment(second), gap)
            })
        })
    }

    /// Gives `band` pairs of points across the line, each with its opacity, to fill between.
    pub fn strip(&self, mut band: impl FnMut([(Vec2, f32); 2], [(Vec2, f32); 2])) {
        let mut last: Option<[(Vec2, f32); 4]> = None;
        // A rib crosses the line. `left` and `right` lead from `at` to its edges, in half widths,
        // and it fades out over the pixel that each edge runs through.
        let mut rib = |at: Vec2, left: Vec2, right: Vec2, opacity: f32| {
            let inner = self.half - 0.5;
            let outer = self.half + 0.5;
            let rib = [
                (at + left * outer, 0.0),
                (at + left * inner, opacity),
                (at + right * inner, opacity),
                (at + right * outer, 0.0),
            ];
            if let Some(last) = last.replace(rib) {
                for i in 0..3 {
                    band([last[i], last[i + 1]], [rib[i], rib[i + 1]]);
                }
            }
        };
        let ends = self.ends();
        if self.closed {
            // It starts with the last rib of its last corner.
            let mut start = [Vec2::ZERO; 2];
            let corner = self.corner(self.segments() - 1);
            self.corner_ribs(&corner, |left, right| start = [left, right]);
            rib(corner.at, start[0], start[1], 1.0);
        } else {
            self.cap_ribs(ends[0], true, &mut rib);
        }
        for corner in self.corners() {
            self.corner_ribs(&corner, |left, right| rib(corner.at, left, right, 1.0));
        }
        if !self.closed {
            self.cap_ribs(ends[1], false, &mut rib);
        }
    }

    /// Gives `rib` the left and right of each rib that a corner needs, in half widths from it.
    fn corner_ribs(&self, corner: &Corner, mut rib: impl FnMut(Vec2, Vec2)) {
        let inward = corner.angle.signum();
        let mut rib = |inside: Vec2, outside: Vec2| {
            if inward > 0.0 { rib(inside, outside) } else { rib(outside, inside) }
        };
        if corner.tight {
            // Each segment ends square, and the wedge between them turns about the corner itself.
            let before = corner.before.perp() * inward;
            let after = corner.after.perp() * inward;
            rib(before, -before);
            rib(Vec2::ZERO, -before);
            self.outside(corner, |outside| rib(Vec2::ZERO, outside));
            rib(Vec2::ZERO, -after);
            rib(after, -after);
        } else {
            let inside = mitre(corner.before, corner.after) * inward;
            self.outside(corner, |outside| rib(inside, outside));
        }
    }

    /// Gives `rib` the ribs of a cap, from its tip inwards at the `first` end and outwards at the other.
    fn cap_ribs(
        &self,
        (at, out): (Vec2, Vec2),
        first: bool,
        rib: &mut impl FnMut(Vec2, Vec2, Vec2, f32),
    ) {
        let left = if first { -out.perp() } else { out.perp() };
        let steps = if self.cap == Cap::Round { self.steps(PI / 2.0) } else { 1 };
        for step in 0..=steps {
            // From 0 at the body of the line to 1 at its tip.
            let t = (if first { steps - step } else { step }) as f32 / steps as f32;
            if self.cap == Cap::Round {
                let turn = Vec2::from_angle(t * PI / 2.0);
                rib(at, out * turn.y + left * turn.x, out * turn.y - left * turn.x, 1.0);
            } else {
                // A flat end fades out over the pixel that it runs through.
                let beyond = t - 0.5 + if self.cap == Cap::Square { self.half } else { 0.0 };
                rib(at + out * beyond, left, -left, 1.0 - t);
            }
        }
    }
}

/// Whether two segments cross, or come within `gap` of each other.
fn are_near(a: [Vec2; 2], b: [Vec2; 2], gap: f32) -> bool {
    if !bounds(a).grow(gap).overlaps(bounds(b)) {
        return false;
    }
    let straddles = |[from, to]: [Vec2; 2], ends: [Vec2; 2]| {
        let [first, second] = ends.map(|end| (to - from).perp_dot(end - from));
        first * second < 0.0
    };
    let ends_near =
        |ends: [Vec2; 2], other| ends.iter().any(|&end| distance_to_segment(end, other) < gap);
    straddles(a, b) && straddles(b, a) || ends_near(a, b) || ends_near(b, a)
}
