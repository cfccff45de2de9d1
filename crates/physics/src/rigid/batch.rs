//! Contacts side by side, and the arithmetic that solves them.
//!
//! No dynamic body appears twice in a batch, so its lanes are independent. Each pass is a plain
//! loop over lanes with no branch, which the compiler turns into SIMD without changing a bit.
//!
//! Each contact point has two constraints, or *rows*: one along the normal, one along the tangent.
//! For a direction `n`, the speed at which the two surfaces part is
//!
//! ```text
//! u = n·(vb + ωb × rb - va - ωa × ra) = n·(vb - va) + (rb × n)·ωb - (ra × n)·ωa
//! ```
//!
//! So the row of the Jacobian is just `n` and the two *arms* `r × n`. An impulse `λ·n` on `b`, and
//! its opposite on `a`, changes `u` by `λ/m`, where the *effective mass* `m` is given by
//!
//! ```text
//! 1/m = 1/ma + (ra × n)²/Ia + 1/mb + (rb × n)²/Ib
//! ```
//!
//! The same row, applied to how far the bodies have moved and turned, tracks the separation through
//! the substeps. That spares running the narrow phase for each.

use super::pairs::Pair;
use super::solver::{Motion, Softness, SolverBody};
use glam::{Vec2, vec2};

/// How many contacts are solved side by side. It is four SSE or NEON registers of `f32`.
pub(super) const LANES: usize = 16;
type Lanes = [f32; LANES];

/// The two rows of a point.
pub(super) const NORMAL: usize = 0;
pub(super) const TANGENT: usize = 1;

/// One direction at one contact point.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// `r × direction`, for each body.
    pub arms: [Lanes; 2],
    /// The effective mass.
    pub mass: Lanes,
    /// The total so far in this substep.
    pub impulse: Lanes,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BatchPoint {
    pub rows: [Row; 2],
    /// Negative when the shapes overlap.
    pub separation: Lanes,
    /// The speed along the normal before the step; negative when closing.
    pub approach: Lanes,
    /// The greatest normal impulse of any substep.
    pub max_normal_impulse: Lanes,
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
struct BodyPair([BodyMotion; 2]);

#[derive(Clone, Copy)]
struct BodyMotion {
    linear: Vec2,
    angular: f32,
}

impl Gathered {
    #[inline(always)]
    fn get(&self, lane: usize) -> BodyPair {
        let body = |[x, y, angle]: &[Lanes; 3]| BodyMotion {
            linear: vec2(x[lane], y[lane]),
            angular: angle[lane],
        };
        BodyPair([body(&self.0[0]), body(&self.0[1])])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, pair: BodyPair) {
        for ([x, y, angle], body) in self.0.iter_mut().zip(pair.0) {
            x[lane] = body.linear.x;
            y[lane] = body.linear.y;
            angle[lane] = body.angular;
        }
    }
}

impl BodyPair {
    /// How the surfaces part along a row: `u` at the top of the file.
    #[inline(always)]
    fn parting(self, direction: Vec2, row: &Row, lane: usize) -> f32 {
        let [a, b] = self.0;
        direction.dot(b.linear - a.linear)
            + (row.arms[1][lane] * b.angular - row.arms[0][lane] * a.angular)
    }
}

/// Turns three arrays of lanes into a [`Motion`] for each lane. The compiler does that with shuffles
/// only if this is not inlined, and if the padding is filled from a lane and not with 0.
#[inline(never)]
fn transpose([x, y, angle]: &[Lanes; 3]) -> [[f32; 4]; LANES] {
    let mut rows = [[0.0; 4]; LANES];
    for lane in 0..LANES {
        rows[lane] = [x[lane], y[lane], angle[lane], angle[lane]];
    }
    rows
}

/// One instruction. `f32::max` takes three more, to handle NaN.
#[inline(always)]
fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl<const N: usize> Batch<N> {
    /// Reads the motions of each lane's bodies.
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

    /// Writes them back. Unused lanes write the fixed body at index 0, which they have not changed.
    #[inline(always)]
    fn scatter(&self, gathered: &Gathered, motions: &mut [Motion]) {
        for (bodies, side) in self.bodies.iter().zip(&gathered.0) {
            let rows = transpose(side);
            for lane in 0..LANES {
                motions[bodies[lane] as usize] = Motion::from_array(rows[lane]);
            }
        }
    }

    #[inline(always)]
    fn direction(&self, row: usize, lane: usize) -> Vec2 {
        let normal = vec2(self.normal[0][lane], self.normal[1][lane]);
        if row == NORMAL { normal } else { normal.perp() }
    }

    /// Applies an impulse along a row to `b`, and its opposite to `a`: `Δv = λ·n/m`, `Δω = λ·arm/I`.
    #[inline(always)]
    fn apply(&self, pair: &mut BodyPair, point: usize, row: usize, lane: usize, impulse: f32) {
        let linear = self.direction(row, lane) * impulse;
        let arms = &self.points[point].rows[row].arms;
        let [a, b] = &mut pair.0;
        a.linear -= linear * self.inverse_mass[0][lane];
        a.angular -= impulse * (arms[0][lane] * self.inverse_inertia[0][lane]);
        b.linear += linear * self.inverse_mass[1][lane];
        b.angular += impulse * (arms[1][lane] * self.inverse_inertia[1][lane]);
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

    /// Puts a pair in a lane. `indices` are those of its two bodies in `bodies`.
    #[inline(always)]
    pub fn fill_lane(
        &mut self,
        lane: usize,
        pair: &Pair,
        indices: [u32; 2],
        bodies: &[SolverBody],
    ) {
        let normal = pair.manifold.normal;
        self.normal[0][lane] = normal.x;
        self.normal[1][lane] = normal.y;
        self.friction[lane] = pair.friction;
        self.restitution[lane] = pair.restitution;
        self.conveyor[lane] = pair.conveyor;
        for (point, source) in self.points.iter_mut().zip(&pair.manifold.points) {
            point.separation[lane] = source.separation;
            point.rows[NORMAL].impulse[lane] = source.impulse[NORMAL];
            point.rows[TANGENT].impulse[lane] = source.impulse[TANGENT];
        }
        for (side, &index) in indices.iter().enumerate() {
            let body = &bodies[index as usize];
            self.bodies[side][lane] = index;
            self.inverse_mass[side][lane] = body.inverse_mass;
            self.inverse_inertia[side][lane] = body.inverse_inertia;
            for (point, source) in self.points.iter_mut().zip(&pair.manifold.points) {
                let lever = source.position - body.centre;
                point.rows[NORMAL].arms[side][lane] = lever.perp_dot(normal);
                // The tangent is the normal turned by a right angle, so `r × t` is `r·n`.
                point.rows[TANGENT].arms[side][lane] = lever.dot(normal);
            }
        }
    }

    /// Works out the effective masses and approach speeds, once the rest has been filled in.
    pub fn prepare(&mut self, velocities: &[Motion]) {
        let gathered = self.gather(velocities);
        for point in 0..N {
            self.points[point].max_normal_impulse = [0.0; LANES];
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
                let row = &self.points[point].rows[NORMAL];
                let speed = gathered.get(lane).parting(self.direction(NORMAL, lane), row, lane);
                self.points[point].approach[lane] = speed;
            }
        }
    }

    /// Applies the last substep's impulses again, as a first guess.
    #[inline(never)]
    pub fn warm_start(&mut self, velocities: &mut [Motion]) {
        self.pass(velocities, |batch, pair, lane| {
            for point in 0..N {
                for row in [NORMAL, TANGENT] {
                    let impulse = batch.points[point].rows[row].impulse[lane];
                    batch.apply(pair, point, row, lane, impulse);
                }
            }
        });
    }

    /// Solves against springy contacts. Friction is left out: acting on the speed of the push, it
    /// makes tall stacks creep sideways.
    pub fn solve_soft(&mut self, velocities: &mut [Motion], softness: Softness) {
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
                point.separation[lane] +=
                    travelled.get(lane).parting(normal, &point.rows[NORMAL], lane);
            }
        }
        self.solve::<true>(velocities, softness);
    }

    /// One Gauss-Seidel pass: the normals, and then the friction that they allow.
    #[inline(never)]
    pub fn solve<const FRICTION: bool>(&mut self, velocities: &mut [Motion], softness: Softness) {
        self.pass(velocities, |batch, pair, lane| {
            for point in 0..N {
                batch.solve_normal(pair, point, lane, softness);
            }
            if FRICTION {
                for point in 0..N {
                    batch.solve_friction(pair, point, lane);
                }
            }
        });
    }

    /// Keeps the surfaces from sinking into each other, by the update that [`Softness`] derives.
    #[inline(always)]
    fn solve_normal(&mut self, pair: &mut BodyPair, index: usize, lane: usize, softness: Softness) {
        let point = &self.points[index];
        let row = &point.rows[NORMAL];
        let gap = point.separation[lane];

        // Across a gap the contact is speculative: it is rigid, and lets the bodies close by just
        // that gap in a substep. An overlap is a spring.
        let is_open = gap > 0.0;
        let bias_rate = if is_open { softness.inverse_h } else { softness.bias_rate };
        let mass_scale = if is_open { 1.0 } else { softness.mass_scale };
        let bias = max(gap * bias_rate, -softness.max_push);
        let speed = pair.parting(self.direction(NORMAL, lane), row, lane);
        let wanted = (row.impulse[lane] - row.mass[lane] * (speed + bias)) * mass_scale;

        // A contact pushes, and never pulls. It is the total that is clamped and not the change,
        // so that a pass can take back what an earlier one overdid.
        let total = max(wanted, 0.0);
        let peak = &mut self.points[index].max_normal_impulse[lane];
        *peak = max(*peak, total);
        self.set_impulse(pair, index, NORMAL, lane, total);
    }

    /// Coulomb's law: friction stops the slip if it can, but its impulse is at most `μ` times the
    /// normal one. On a conveyor, the slip is measured against the belt's speed.
    #[inline(always)]
    fn solve_friction(&mut self, pair: &mut BodyPair, index: usize, lane: usize) {
        let [normal, tangent] = &self.points[index].rows;
        let limit = self.friction[lane] * normal.impulse[lane];
        let slip = pair.parting(self.direction(TANGENT, lane), tangent, lane) - self.conveyor[lane];
        let wanted = tangent.impulse[lane] - tangent.mass[lane] * slip;
        let total = max(if wanted < limit { wanted } else { limit }, -limit);
        self.set_impulse(pair, index, TANGENT, lane, total);
    }

    /// Newton's law of restitution: bodies that came together at a speed `s` part at `e·s`.
    ///
    /// Below `threshold` nothing bounces, or a body would never come to rest. Nor does a speculative
    /// contact that had no impulse, since its bodies have not really met.
    pub fn restitute(&mut self, velocities: &mut [Motion], threshold: f32) {
        if self.restitution == [0.0; LANES] {
            return;
        }
        // Each of two points disturbs the other, so they share the bounce only after a few rounds.
        let rounds = if N == 1 { 1 } else { 4 };
        for _ in 0..rounds {
            self.pass(velocities, |batch, pair, lane| {
                for index in 0..N {
                    let point = &batch.points[index];
                    let row = &point.rows[NORMAL];
                    let restitution = batch.restitution[lane];
                    let approach = point.approach[lane];
                    if restitution > 0.0
                        && approach < -threshold
                        && point.max_normal_impulse[lane] > 0.0
                    {
                        let speed = pair.parting(batch.direction(NORMAL, lane), row, lane);
                        let excess = speed + restitution * approach;
                        let total = max(row.impulse[lane] - row.mass[lane] * excess, 0.0);
                        batch.set_impulse(pair, index, NORMAL, lane, total);
                    }
                }
            });
        }
    }
}
