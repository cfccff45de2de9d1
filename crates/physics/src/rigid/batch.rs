//! Contacts side by side, and the arithmetic that solves them.
//!
//! No dynamic body appears twice in a batch, so its lanes are independent. Each pass is a plain
//! loop over lanes with no branch, which the compiler turns into SIMD without changing a bit.
//!
//! A point's two rows are `n·(vb - va) + armb·wb - arma·wa` for the normal and the same for the
//! tangent, where an arm is `r × direction`. The same row, applied to how far the bodies have
//! moved and turned, tracks the separation through the substeps.

use super::pairs::Pair;
use super::solver::{Motion, Softness, SolverBody};
use glam::{Vec2, vec2};

pub(super) const LANES: usize = 16;
type Lanes = [f32; LANES];

/// One direction at one contact point.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub arms: [Lanes; 2],
    pub mass: Lanes,
    pub impulse: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BatchPoint {
    /// Normal, then tangent.
    pub rows: [Row; 2],
    pub separation: Lanes,
    /// The speed along the normal before the step; negative when closing.
    pub approach: Lanes,
    /// The greatest normal impulse of any substep.
    pub peak: Lanes,
}

/// Up to [`LANES`] contacts of `N` points each. Unused lanes have no mass.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Batch<const N: usize> {
    pub points: [BatchPoint; N],
    pub normal: [Lanes; 2],
    pub inverse_mass: [Lanes; 2],
    pub inverse_inertia: [Lanes; 2],
    pub friction: Lanes,
    pub restitution: Lanes,
    pub conveyor: Lanes,
    pub bodies: [[u32; LANES]; 2],
    pub pairs: [u32; LANES],
    pub len: usize,
}

impl<const N: usize> Default for Batch<N> {
    fn default() -> Self {
        Self {
            points: std::array::from_fn(|_| BatchPoint::default()),
            normal: Default::default(),
            inverse_mass: Default::default(),
            inverse_inertia: Default::default(),
            friction: Default::default(),
            restitution: Default::default(),
            conveyor: Default::default(),
            bodies: Default::default(),
            pairs: Default::default(),
            len: 0,
        }
    }
}

/// The motions of both bodies of each lane: x, y and angle of the first, then of the second.
#[derive(Default)]
struct Gathered([[Lanes; 3]; 2]);

/// The same for one lane.
#[derive(Clone, Copy)]
struct BodyPair([(Vec2, f32); 2]);

impl Gathered {
    #[inline(always)]
    fn get(&self, lane: usize) -> BodyPair {
        let body = |[x, y, angle]: &[Lanes; 3]| (vec2(x[lane], y[lane]), angle[lane]);
        BodyPair([body(&self.0[0]), body(&self.0[1])])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, pair: BodyPair) {
        for ([x, y, angle], (linear, angular)) in self.0.iter_mut().zip(pair.0) {
            (x[lane], y[lane], angle[lane]) = (linear.x, linear.y, angular);
        }
    }
}

impl BodyPair {
    #[inline(always)]
    fn along(self, direction: Vec2, row: &Row, lane: usize) -> f32 {
        let [a, b] = self.0;
        direction.dot(b.0 - a.0) + (row.arms[1][lane] * b.1 - row.arms[0][lane] * a.1)
    }
}

/// On its own, and with the padding filled from a lane, this compiles to shuffles.
#[inline(never)]
fn transpose([x, y, angle]: &[Lanes; 3]) -> [[f32; 4]; LANES] {
    let mut rows = [[0.0; 4]; LANES];
    for lane in 0..LANES {
        rows[lane] = [x[lane], y[lane], angle[lane], angle[lane]];
    }
    rows
}

/// `f32::max` minds NaN, which costs three instructions more.
#[inline(always)]
fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl<const N: usize> Batch<N> {
    #[inline(always)]
    fn gather(&self, motions: &[Motion]) -> Gathered {
        // Copying whole motions first keeps the bounds checks out of the transposition.
        let mut gathered = Gathered::default();
        for (bodies, [x, y, angle]) in self.bodies.iter().zip(&mut gathered.0) {
            let mut rows = [[0.0; 4]; LANES];
            for lane in 0..LANES {
                rows[lane] = motions[bodies[lane] as usize].to_array();
            }
            for lane in 0..LANES {
                [x[lane], y[lane], angle[lane], _] = rows[lane];
            }
        }
        gathered
    }

    /// Unused lanes write the fixed body at place 0 back as it was.
    #[inline(always)]
    fn scatter(&self, gathered: &Gathered, motions: &mut [Motion]) {
        for (bodies, side) in self.bodies.iter().zip(&gathered.0) {
            let rows = transpose(side);
            for lane in 0..LANES {
                motions[bodies[lane] as usize] = Motion::from_array(rows[lane]);
            }
        }
    }

    /// The normal for row 0, and the tangent for row 1.
    #[inline(always)]
    fn direction(&self, row: usize, lane: usize) -> Vec2 {
        let normal = vec2(self.normal[0][lane], self.normal[1][lane]);
        if row == 0 { normal } else { normal.perp() }
    }

    #[inline(always)]
    fn apply(&self, pair: &mut BodyPair, point: usize, row: usize, lane: usize, impulse: f32) {
        let (push, arms) =
            (self.direction(row, lane) * impulse, &self.points[point].rows[row].arms);
        let [a, b] = &mut pair.0;
        a.0 -= push * self.inverse_mass[0][lane];
        a.1 -= impulse * (arms[0][lane] * self.inverse_inertia[0][lane]);
        b.0 += push * self.inverse_mass[1][lane];
        b.1 += impulse * (arms[1][lane] * self.inverse_inertia[1][lane]);
    }

    /// Makes `total` a row's impulse, applying the change.
    #[inline(always)]
    fn set_impulse(
        &mut self,
        pair: &mut BodyPair,
        point: usize,
        row: usize,
        lane: usize,
        total: f32,
    ) {
        let old = std::mem::replace(&mut self.points[point].rows[row].impulse[lane], total);
        self.apply(pair, point, row, lane, total - old);
    }

    /// Runs `kernel` on the velocities of each lane.
    #[inline(always)]
    fn pass(
        &mut self,
        velocities: &mut [Motion],
        mut kernel: impl FnMut(&mut Self, &mut BodyPair, usize),
    ) {
        let mut gathered = self.gather(velocities);
        for lane in 0..LANES {
            let mut pair = gathered.get(lane);
            kernel(self, &mut pair, lane);
            gathered.set(lane, pair);
        }
        self.scatter(&gathered, velocities);
    }

    /// Puts a pair in a lane. `places` are those of its bodies among `bodies`.
    #[inline(always)]
    pub fn fill_lane(&mut self, lane: usize, pair: &Pair, places: [u32; 2], bodies: &[SolverBody]) {
        let normal = pair.manifold.normal;
        self.normal[0][lane] = normal.x;
        self.normal[1][lane] = normal.y;
        self.friction[lane] = pair.friction;
        self.restitution[lane] = pair.restitution;
        self.conveyor[lane] = pair.conveyor;
        for (point, source) in self.points.iter_mut().zip(&pair.manifold.points) {
            point.separation[lane] = source.separation;
            point.rows[0].impulse[lane] = source.impulse[0];
            point.rows[1].impulse[lane] = source.impulse[1];
        }
        for (side, &place) in places.iter().enumerate() {
            let body = &bodies[place as usize];
            self.bodies[side][lane] = place;
            self.inverse_mass[side][lane] = body.inverse_mass;
            self.inverse_inertia[side][lane] = body.inverse_inertia;
            for (point, source) in self.points.iter_mut().zip(&pair.manifold.points) {
                let lever = source.position - body.centre;
                point.rows[0].arms[side][lane] = lever.perp_dot(normal);
                point.rows[1].arms[side][lane] = lever.dot(normal);
            }
        }
    }

    /// Works out the masses and approach speeds, once the rest has been filled in.
    pub fn prepare(&mut self, velocities: &[Motion]) {
        let gathered = self.gather(velocities);
        for point in 0..N {
            self.points[point].peak = [0.0; LANES];
            for row in &mut self.points[point].rows {
                for lane in 0..LANES {
                    let part = |side: usize| {
                        let arm = row.arms[side][lane];
                        self.inverse_mass[side][lane] + self.inverse_inertia[side][lane] * arm * arm
                    };
                    let inverse = part(0) + part(1);
                    row.mass[lane] = if inverse > 0.0 { 1.0 / inverse } else { 0.0 };
                }
            }
            for lane in 0..LANES {
                let speed = gathered.get(lane).along(
                    self.direction(0, lane),
                    &self.points[point].rows[0],
                    lane,
                );
                self.points[point].approach[lane] = speed;
            }
        }
    }

    /// Applies the last substep's impulses again, as a first guess.
    #[inline(never)]
    pub fn warm_start(&mut self, velocities: &mut [Motion]) {
        self.pass(velocities, |batch, pair, lane| {
            for point in 0..N {
                for row in 0..2 {
                    batch.apply(
                        pair,
                        point,
                        row,
                        lane,
                        batch.points[point].rows[row].impulse[lane],
                    );
                }
            }
        });
    }

    /// Solves against springy contacts. Friction is left out: acting on the speed of the push, it
    /// makes tall stacks creep sideways.
    pub fn push(&mut self, velocities: &mut [Motion], softness: Softness) {
        self.solve::<false>(velocities, softness);
    }

    /// Updates the separations for the way that the bodies went in the latest substep.
    /// Then solves rigidly, to take back the speed that pushing out of overlap gave.
    #[inline(never)]
    pub fn relax(&mut self, velocities: &mut [Motion], travelled: &[Motion], softness: Softness) {
        let travelled = self.gather(travelled);
        for point in &mut self.points {
            for lane in 0..LANES {
                let normal = vec2(self.normal[0][lane], self.normal[1][lane]);
                point.separation[lane] += travelled.get(lane).along(normal, &point.rows[0], lane);
            }
        }
        self.solve::<true>(velocities, softness);
    }

    /// One Gauss-Seidel pass: the normals, and then friction within the cone that they allow.
    #[inline(never)]
    pub fn solve<const FRICTION: bool>(&mut self, velocities: &mut [Motion], softness: Softness) {
        self.pass(velocities, |batch, pair, lane| {
            for i in 0..N {
                let (point, normal) = (&batch.points[i], batch.direction(0, lane));
                let (row, gap) = (&point.rows[0], point.separation[lane]);
                // Across a gap the bodies may close by just that much; an overlap is a spring.
                let open = gap > 0.0;
                let bias = max(
                    gap * if open { softness.rate } else { softness.stiffness },
                    -softness.max_push,
                );
                let scale = if open { 1.0 } else { softness.scale };
                let change = row.mass[lane] * (pair.along(normal, row, lane) + bias);
                let total = max((row.impulse[lane] - change) * scale, 0.0);
                batch.points[i].peak[lane] = max(batch.points[i].peak[lane], total);
                batch.set_impulse(pair, i, 0, lane, total);
            }
            for i in 0..if FRICTION { N } else { 0 } {
                let [normal, row] = &batch.points[i].rows;
                let grip = batch.friction[lane] * normal.impulse[lane];
                let slip = pair.along(batch.direction(1, lane), row, lane) - batch.conveyor[lane];
                let wanted = row.impulse[lane] - row.mass[lane] * slip;
                batch.set_impulse(
                    pair,
                    i,
                    1,
                    lane,
                    max(if wanted < grip { wanted } else { grip }, -grip),
                );
            }
        });
    }

    /// Gives back a share of the approach speed, where that was above `threshold` and the bodies
    /// really met.
    pub fn restitute(&mut self, velocities: &mut [Motion], threshold: f32) {
        if self.restitution == [0.0; LANES] {
            return;
        }
        // Two points share the rebound only after a few rounds.
        for _ in 0..if N == 1 { 1 } else { 4 } {
            self.pass(velocities, |batch, pair, lane| {
                for i in 0..N {
                    let (point, restitution) = (&batch.points[i], batch.restitution[lane]);
                    let (row, approach) = (&point.rows[0], point.approach[lane]);
                    if restitution > 0.0 && approach < -threshold && point.peak[lane] > 0.0 {
                        let excess = pair.along(batch.direction(0, lane), row, lane)
                            + restitution * approach;
                        batch.set_impulse(
                            pair,
                            i,
                            0,
                            lane,
                            max(row.impulse[lane] - row.mass[lane] * excess, 0.0),
                        );
                    }
                }
            });
        }
    }
}
