//! The solver: the soft step of Erin Catto's Box2D v3 (<https://box2d.org/posts/2024/02/solver2d/>).
//! Start at [`World::solve`].
//!
//! A contact or joint is a *constraint* on the velocities of two bodies. The method of sequential
//! impulses, or projected Gauss-Seidel, takes the constraints one at a time, and gives each the
//! impulse that would satisfy it alone. That disturbs its neighbours, but repeating it converges.
//! Here the repeats are substeps, each of which has four parts:
//!
//! 1. **Warm start.** Apply the last substep's impulses again. In a stack at rest they are right.
//! 2. **Solve** with each constraint as a stiff spring, which also pushes overlaps apart.
//! 3. **Move** the bodies.
//! 4. **Relax.** Solve again, rigidly, to take back the speed that the springs gave. Otherwise
//!    bodies would fly apart with it.
//!
//! The arithmetic is in `batch.rs` for contacts and in `joint/` for joints.

use super::batch::{Batch, LANES, NORMAL, TANGENT};
use super::joint::JointSolver;
use super::{World, pairs::Pair};
use glam::Vec2;
use std::f32::consts::TAU;

/// A contact's natural period, in substeps: 40 Hz by default. Much stiffer, and tall stacks shake.
const CONTACT_PERIOD: f32 = 6.0;
/// A contact is heavily overdamped (1 is critical), so that an overlap is undone with no bounce.
const DAMPING_RATIO: f32 = 5.0;
/// The fastest that overlap is undone, in metres a second.
const MAX_PUSH: f32 = 3.0;
/// A body with more contacts than this has the rest solved one at a time.
const COLOURS: usize = 64;

/// A velocity and spin, or a distance and angle.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct Motion {
    pub linear: Vec2,
    pub angular: f32,
    /// Fills a SIMD register, so that one instruction moves the whole.
    padding: f32,
}

impl Motion {
    #[inline(always)]
    pub fn new(linear: Vec2, angular: f32) -> Self {
        Self { linear, angular, padding: 0.0 }
    }

    #[inline(always)]
    pub fn from_array([x, y, angular, padding]: [f32; 4]) -> Self {
        Self { linear: Vec2::new(x, y), angular, padding }
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 4] {
        [self.linear.x, self.linear.y, self.angular, self.padding]
    }
}

/// A constraint as an implicit spring and damper (Catto, "Soft Constraints", 2011).
///
/// Let `x` be the constraint's error, `v` its rate and `m` its effective mass. A spring of angular
/// frequency `ω` and damping ratio `ζ` has the force `-m·(ω²·x + 2ζω·v)`. Backward Euler, which is
/// stable at any stiffness, takes that force at the end of a substep of length `h`:
///
/// ```text
/// λ = -h·m·(ω²·(x + h·v') + 2ζω·v')      where v' = v + λ/m
/// ```
///
/// With `drag = 2ζ + hω` and `spring = hω·drag`, solving for the impulse `λ` gives
///
/// ```text
/// λ = -mass_scale·m·(v + bias_rate·x)
/// bias_rate = ω / drag        mass_scale = spring / (1 + spring)
/// ```
///
/// This `λ` is the whole impulse of the substep, and `v` the rate before any of it. The solver has
/// already applied some total `λ₀`, so the rate that it measures is `u = v + λ₀/m`. Putting that in
/// gives the update that every contact and joint uses:
///
/// ```text
/// λ = (λ₀ - m·(u + bias_rate·x))·mass_scale
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Softness {
    /// `1/h`: the bias rate that closes a gap in exactly one substep.
    pub inverse_h: f32,
    /// How fast an error is undone: a speed for each unit of error.
    pub bias_rate: f32,
    /// The share of a rigid impulse that is applied.
    pub mass_scale: f32,
    /// The fastest that a contact's overlap is undone.
    pub max_push: f32,
}

impl Softness {
    pub fn new(omega: f32, damping_ratio: f32, h: f32, max_push: f32) -> Self {
        let drag = 2.0 * damping_ratio + h * omega;
        // The cap keeps an absurdly stiff spring from giving infinity over infinity.
        let spring = (h * omega * drag).min(1e30);
        let bias_rate = if drag > 0.0 { omega / drag } else { 0.0 };
        Self { inverse_h: 1.0 / h, bias_rate, mass_scale: spring / (1.0 + spring), max_push }
    }

    /// Stops relative motion, and leaves the error as it is.
    pub fn rigid(self) -> Self {
        Self { bias_rate: 0.0, mass_scale: 1.0, ..self }
    }
}

/// What constraints need of a body. The default is one that nothing moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SolverBody {
    pub owner: u32,
    pub centre: Vec2,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
}

/// A pair to be solved, and the indices of its bodies in the solver.
#[derive(Clone, Copy, Debug)]
struct Constraint {
    pair: u32,
    bodies: [u32; 2],
}

/// The batches of contacts with `N` points.
#[derive(Debug, Default)]
struct Batches<const N: usize> {
    batches: Vec<Batch<N>>,
    /// The pairs of each colour, and last those with none. A dynamic body has each colour once.
    colours: Vec<Vec<Constraint>>,
}

impl<const N: usize> Batches<N> {
    #[inline]
    fn add(&mut self, constraint: Constraint, colour: usize) {
        if self.colours.len() <= colour {
            self.colours.resize_with(colour + 1, || Vec::with_capacity(8 * LANES));
        }
        self.colours[colour].push(constraint);
    }

    /// Packs each colour into batches. Those with no colour may share a body, so each is alone.
    #[inline(never)]
    fn fill(&mut self, pairs: &[Pair], bodies: &[SolverBody], velocities: &[Motion]) {
        // A batch is large, so growing the list bit by bit would copy much.
        let needed: usize = self.colours.iter().map(|colour| colour.len().div_ceil(LANES)).sum();
        self.batches.reserve(needed.saturating_sub(self.batches.len()));

        let mut used = 0;
        for (colour, constraints) in self.colours.iter_mut().enumerate() {
            for chunk in constraints.chunks(if colour == COLOURS { 1 } else { LANES }) {
                // A full batch overwrites all that the last step left.
                if used == self.batches.len() {
                    self.batches.push(Batch::default());
                } else if chunk.len() < LANES {
                    self.batches[used] = Batch::default();
                }
                let batch = &mut self.batches[used];
                used += 1;
                batch.len = chunk.len();
                for (lane, constraint) in (0..LANES).zip(chunk) {
                    batch.pairs[lane] = constraint.pair;
                    batch.fill_lane(
                        lane,
                        &pairs[constraint.pair as usize],
                        constraint.bodies,
                        bodies,
                    );
                }
                batch.prepare(velocities);
            }
            constraints.clear();
        }
        self.batches.truncate(used);
    }

    /// Keeps the impulses for the next step's warm start.
    #[inline(never)]
    fn store(&self, pairs: &mut [Pair]) {
        for batch in &self.batches {
            for lane in 0..batch.len {
                let pair = &mut pairs[batch.pairs[lane] as usize];
                for (stored, point) in pair.manifold.points.iter_mut().zip(&batch.points) {
                    stored.impulse =
                        [point.rows[NORMAL].impulse[lane], point.rows[TANGENT].impulse[lane]];
                    pair.had_impulse |= point.max_normal_impulse[lane] > 0.0;
                }
            }
        }
    }
}

/// What a substep does to a body's velocity, constraints aside.
#[derive(Clone, Copy, Debug)]
struct Integration {
    velocity_change: Vec2,
    spin_change: f32,
    damping_factor: f32,
    spin_damping_factor: f32,
}

/// Working memory, kept between steps so that they need not allocate. Index 0 in the arrays of
/// bodies stands for all that are not awake.
#[derive(Debug, Default)]
pub(super) struct Solver {
    pub bodies: Vec<SolverBody>,
    pub velocities: Vec<Motion>,
    /// How far each has gone in this step.
    pub travelled: Vec<Motion>,
    /// And in the latest substep.
    substep_travel: Vec<Motion>,
    integrations: Vec<Integration>,
    /// A bit for each colour that the body has.
    colours_used: Vec<u64>,
    /// The contacts of one point, and of two.
    single: Batches<1>,
    double: Batches<2>,
    /// By collider, and false except while the broad phase marks those that one has a pair with.
    pub paired: Vec<bool>,
    /// The active pairs that touch, nearly touch, or did so in the last step. If a body has been
    /// woken since the narrow phase began, the list lacks its pairs.
    pub contacts: Vec<u32>,
    pub woken: bool,
    /// The pairs that touch at one point of a round shape.
    pub round_contacts: Vec<u32>,
    pub joints: JointSolver,
    pub continuous: super::continuous::Continuous,
}

/// No step reads what the last one left here, so a copy of a world need not copy it.
impl Clone for Solver {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Calls a method on every batch of both sizes.
macro_rules! each_batch {
    ($solver:ident.$method:ident($($argument:expr),*)) => {
        for batch in &mut $solver.single.batches {
            batch.$method($($argument),*);
        }
        for batch in &mut $solver.double.batches {
            batch.$method($($argument),*);
        }
    };
}

impl World {
    /// Sizes the solver's lists before a world's first step. In a rollback, each step is the first
    /// of a new clone, and they would otherwise grow from nothing every time.
    pub(super) fn reserve_working_memory(&mut self) {
        let solver = &mut self.solver;
        if solver.bodies.is_empty() {
            let bodies = self.awake.iter().count() + 1;
            solver.bodies.reserve(bodies);
            solver.velocities.reserve(bodies);
            solver.integrations.reserve(bodies);
            // A body in a pile has about three contacts to itself.
            solver.contacts.reserve(4 * bodies);
            solver.round_contacts.reserve(4 * bodies);
        }
    }

    /// Works out each awake body's new velocity, and how far it goes in `dt`.
    #[inline(never)]
    pub(super) fn solve(&mut self, dt: f32) {
        let h = dt / f32::from(self.substeps);
        self.prepare_bodies(h);
        self.prepare_joints(h);
        self.colour_contacts();
        let bounce_speed = self.bounce_speed();
        let Self { solver, pairs, .. } = self;
        debug_assert_eq!(solver.bodies[0].inverse_mass, 0.0, "index 0 is for all that is fixed");
        solver.single.fill(pairs, &solver.bodies, &solver.velocities);
        solver.double.fill(pairs, &solver.bodies, &solver.velocities);

        let soft =
            Softness::new(TAU / (CONTACT_PERIOD * h), DAMPING_RATIO, h, MAX_PUSH * self.meter);
        for _ in 0..self.substeps {
            solver.integrate_velocities();

            solver.joints.warm_start(&mut solver.velocities);
            each_batch!(solver.warm_start(&mut solver.velocities));

            solver.joints.solve_soft(&mut solver.velocities);
            each_batch!(solver.solve_soft(&mut solver.velocities, soft));
            solver.joints.limit_speeds(&mut solver.velocities);

            solver.integrate_positions(h);

            solver.joints.relax(&mut solver.velocities, &solver.travelled);
            each_batch!(solver.relax(&mut solver.velocities, &solver.substep_travel, soft.rigid()));
        }
        solver.joints.limit_speeds(&mut solver.velocities);

        // Restitution comes last. The impulses are stored before it, or the next step's warm start
        // would apply the bounce a second time.
        solver.single.store(pairs);
        solver.double.store(pairs);
        each_batch!(solver.restitute(&mut solver.velocities, bounce_speed));
        self.store_joints(dt);
    }

    /// Copies the awake bodies into the solver's arrays, for substeps of `h` seconds.
    fn prepare_bodies(&mut self, h: f32) {
        let solver = &mut self.solver;
        // Adding -0 changes no bit of any number, whereas adding 0 changes -0.
        let coasting = Integration {
            velocity_change: Vec2::ZERO,
            spin_change: -0.0,
            damping_factor: 1.0,
            spin_damping_factor: 1.0,
        };
        solver.bodies.clear();
        solver.bodies.push(SolverBody::default());
        solver.velocities.clear();
        solver.velocities.push(Motion::default());
        solver.integrations.clear();
        solver.integrations.push(coasting);
        for owner in self.awake.iter() {
            let state = &mut self.states[owner as usize];
            solver.add_body(state);
            let mut integration = coasting;
            if state.is_dynamic() {
                let acceleration =
                    self.gravity * state.body.gravity_scale + state.force * state.mass.inverse_mass;
                integration.velocity_change = acceleration * h;
                // Damping is dv/dt = -c·v. Backward Euler gives v/(1 + h·c), which never overshoots.
                integration.damping_factor = 1.0 / (1.0 + h * state.body.damping);
                integration.spin_damping_factor = match state.body.angular_damping {
                    Some(damping) => 1.0 / (1.0 + h * damping),
                    None => integration.damping_factor,
                };
                if state.torque != 0.0 {
                    integration.spin_change = state.torque * state.mass.inverse_inertia * h;
                }
            }
            solver.integrations.push(integration);
        }
        for motions in [&mut solver.travelled, &mut solver.substep_travel] {
            motions.clear();
            motions.resize(solver.bodies.len(), Motion::default());
        }
    }

    /// Gives each contact to be solved the first colour that neither of its bodies has yet.
    ///
    /// This is greedy graph colouring. Contacts of one colour share no dynamic body, so they can be
    /// solved side by side with the same result as one after another.
    fn colour_contacts(&mut self) {
        let solver = &mut self.solver;
        solver.colours_used.clear();
        solver.colours_used.resize(solver.bodies.len(), 0);
        if solver.woken {
            solver.contacts.clear();
            solver.contacts.extend(self.active_pairs.iter());
        }
        for &index in &solver.contacts {
            let pair = &self.pairs[index as usize];
            if !pair.solid | (pair.manifold.count == 0) {
                continue;
            }
            let states =
                [&self.states[pair.bodies[0] as usize], &self.states[pair.bodies[1] as usize]];
            let bodies = [states[0].solver_index, states[1].solver_index];
            let is_dynamic = |index: u32| solver.bodies[index as usize].inverse_mass > 0.0;
            let dynamic = [is_dynamic(bodies[0]), is_dynamic(bodies[1])];
            if dynamic == [false; 2] {
                continue;
            }
            let used =
                solver.colours_used[bodies[0] as usize] | solver.colours_used[bodies[1] as usize];
            let colour = used.trailing_ones();
            // Other bodies take no colour: no impulse changes them, so any number may share one.
            for (body, dynamic) in bodies.into_iter().zip(dynamic) {
                solver.colours_used[body as usize] |= u64::from(dynamic).unbounded_shl(colour);
            }
            match pair.manifold.count {
                1 => solver.single.add(Constraint { pair: index, bodies }, colour as usize),
                _ => solver.double.add(Constraint { pair: index, bodies }, colour as usize),
            }
        }
    }
}

impl Solver {
    #[inline]
    pub fn add_body(&mut self, state: &mut super::BodyState) {
        state.solver_index = self.bodies.len() as u32;
        self.bodies.push(SolverBody {
            owner: state.owner,
            centre: state.centre,
            inverse_mass: state.mass.inverse_mass,
            inverse_inertia: state.mass.inverse_inertia,
        });
        self.velocities.push(Motion::new(state.body.velocity, state.body.spin));
    }

    /// How many bodies there were when the substeps ran.
    pub fn integrated(&self) -> usize {
        self.integrations.len()
    }

    /// Semi-implicit Euler: forces change the velocity first, and the new velocity moves the body.
    fn integrate_velocities(&mut self) {
        for (velocity, integration) in self.velocities.iter_mut().zip(&self.integrations) {
            velocity.linear =
                velocity.linear * integration.damping_factor + integration.velocity_change;
            velocity.angular =
                velocity.angular * integration.spin_damping_factor + integration.spin_change;
        }
    }

    fn integrate_positions(&mut self, h: f32) {
        let motions = self.substep_travel.iter_mut().zip(&mut self.travelled).zip(&self.velocities);
        for ((substep, travelled), velocity) in motions.skip(1) {
            *substep = Motion::new(velocity.linear * h, velocity.angular * h);
            travelled.linear += substep.linear;
            travelled.angular += substep.angular;
        }
    }
}
