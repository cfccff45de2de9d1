//! The soft step of Erin Catto's Box2D v3 (<https://box2d.org/posts/2024/02/solver2d/>): substeps,
//! each with a warm start, a pass against springy constraints, a move, and a rigid pass that
//! relaxes. Its arrays hold only the bodies that are awake.

use super::batch::{Batch, LANES};
use super::joint::JointSolver;
use super::{World, pairs::Pair};
use glam::Vec2;
use std::f32::consts::TAU;

/// A contact's natural period, in substeps: 40 Hz by default. Much stiffer, and tall stacks shake.
const CONTACT_PERIOD: f32 = 6.0;
/// Heavily overdamped, so that overlaps ooze apart.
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
/// With frequency ω, damping ratio ζ and effective mass m, a backward Euler step of length h
/// applies the impulse `λ = -h·m·(ω²·(x + h·v') + 2ζω·v')`, where `v' = v + λ/m`. Writing
/// `drag = 2ζ + hω` and solving gives `λ = -scale·m·(v + stiffness·x)`, as below.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Softness {
    /// Substeps a second.
    pub rate: f32,
    /// Speed of recovery per unit of error.
    pub stiffness: f32,
    /// The share of a rigid impulse that is applied.
    pub scale: f32,
    pub max_push: f32,
}

impl Softness {
    pub fn new(omega: f32, damping_ratio: f32, h: f32, max_push: f32) -> Self {
        let drag = 2.0 * damping_ratio + h * omega;
        let spring = (h * omega * drag).min(1e30);
        let stiffness = if drag > 0.0 { omega / drag } else { 0.0 };
        Self { rate: 1.0 / h, stiffness, scale: spring / (1.0 + spring), max_push }
    }

    /// Stops relative motion, and leaves the error as it is.
    pub fn rigid(self) -> Self {
        Self { stiffness: 0.0, scale: 1.0, ..self }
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

/// A pair to be solved, and the places of its bodies in the solver.
#[derive(Clone, Copy, Debug)]
struct Member {
    pair: u32,
    bodies: [u32; 2],
}

/// The batches of contacts with `N` points.
#[derive(Debug, Default)]
struct Batches<const N: usize> {
    batches: Vec<Batch<N>>,
    /// The pairs of each colour, and last those with none. A dynamic body has each colour once.
    colours: Vec<Vec<Member>>,
}

impl<const N: usize> Batches<N> {
    #[inline]
    fn add(&mut self, member: Member, colour: usize) {
        if self.colours.len() <= colour {
            self.colours.resize(colour + 1, Vec::new());
        }
        self.colours[colour].push(member);
    }

    #[inline(never)]
    fn fill(&mut self, pairs: &[Pair], bodies: &[SolverBody], velocities: &[Motion]) {
        let mut used = 0;
        for (colour, members) in self.colours.iter_mut().enumerate() {
            for chunk in members.chunks(if colour == COLOURS { 1 } else { LANES }) {
                // A full batch overwrites all that the last step left.
                if used == self.batches.len() {
                    self.batches.push(Batch::default());
                } else if chunk.len() < LANES {
                    self.batches[used] = Batch::default();
                }
                let batch = &mut self.batches[used];
                used += 1;
                batch.len = chunk.len();
                for (lane, member) in (0..LANES).zip(chunk) {
                    batch.pairs[lane] = member.pair;
                    batch.fill_lane(lane, &pairs[member.pair as usize], member.bodies, bodies);
                }
                batch.prepare(velocities);
            }
            members.clear();
        }
        self.batches.truncate(used);
    }

    /// Keeps the impulses for the next step's warm start.
    #[inline(never)]
    fn store(&self, pairs: &mut [Pair]) {
        for batch in &self.batches {
            for lane in 0..batch.len {
                let pair = &mut pairs[batch.pairs[lane] as usize];
                for (kept, point) in pair.manifold.points.iter_mut().zip(&batch.points) {
                    kept.impulse = [point.rows[0].impulse[lane], point.rows[1].impulse[lane]];
                    pair.pressed |= point.peak[lane] > 0.0;
                }
            }
        }
    }
}

/// What a substep does to a body's velocity, constraints aside.
#[derive(Clone, Copy, Debug)]
struct Integration {
    gain: Vec2,
    spin_gain: f32,
    kept: f32,
}

/// Working memory, kept between steps so that they need not allocate. Place 0 in the arrays of
/// bodies stands for all that are not awake.
#[derive(Debug, Default)]
pub(super) struct Solver {
    pub bodies: Vec<SolverBody>,
    pub velocities: Vec<Motion>,
    /// How far each has gone in this step.
    pub travelled: Vec<Motion>,
    /// And in the latest substep.
    strides: Vec<Motion>,
    integrations: Vec<Integration>,
    colours_used: Vec<u64>,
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
        $solver.single.batches.iter_mut().for_each(|batch| batch.$method($($argument),*));
        $solver.double.batches.iter_mut().for_each(|batch| batch.$method($($argument),*));
    };
}

impl World {
    /// Works out each awake body's new velocity, and how far it goes in `dt`.
    #[inline(never)]
    pub(super) fn solve(&mut self, dt: f32) {
        let h = dt / f32::from(self.substeps);
        self.prepare_bodies(h);
        self.prepare_joints(h);
        self.colour_contacts();
        let bounce_speed = self.bounce_speed();
        let Self { solver, pairs, .. } = self;
        solver.single.fill(pairs, &solver.bodies, &solver.velocities);
        solver.double.fill(pairs, &solver.bodies, &solver.velocities);

        let soft =
            Softness::new(TAU / (CONTACT_PERIOD * h), DAMPING_RATIO, h, MAX_PUSH * self.meter);
        for _ in 0..self.substeps {
            solver.integrate_velocities();
            solver.joints.warm_start(&mut solver.velocities);
            each_batch!(solver.warm_start(&mut solver.velocities));
            solver.joints.push(&mut solver.velocities);
            each_batch!(solver.push(&mut solver.velocities, soft));
            solver.joints.limit_speeds(&mut solver.velocities);
            solver.integrate_positions(h);
            solver.joints.relax(&mut solver.velocities, &solver.travelled);
            each_batch!(solver.relax(&mut solver.velocities, &solver.strides, soft.rigid()));
        }
        solver.joints.limit_speeds(&mut solver.velocities);
        // The rebound is left out of the next warm start, which would apply it a second time.
        solver.single.store(pairs);
        solver.double.store(pairs);
        each_batch!(solver.restitute(&mut solver.velocities, bounce_speed));
        self.store_joints(dt);
    }

    fn prepare_bodies(&mut self, h: f32) {
        let solver = &mut self.solver;
        // Adding -0 changes no bit of any number, whereas adding 0 changes -0.
        let coasting = Integration { gain: Vec2::ZERO, spin_gain: -0.0, kept: 1.0 };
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
                let pull =
                    self.gravity * state.body.gravity_scale + state.force * state.mass.inverse_mass;
                integration.gain = pull * h;
                integration.kept = 1.0 / (1.0 + h * state.body.damping);
                if state.torque != 0.0 {
                    integration.spin_gain = state.torque * state.mass.inverse_inertia * h;
                }
            }
            solver.integrations.push(integration);
        }
        for motions in [&mut solver.travelled, &mut solver.strides] {
            motions.clear();
            motions.resize(solver.bodies.len(), Motion::default());
        }
    }

    /// Gives each contact to be solved the first colour that neither of its bodies has yet.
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
            let is_loose = |place: u32| solver.bodies[place as usize].inverse_mass > 0.0;
            let loose = [is_loose(bodies[0]), is_loose(bodies[1])];
            if loose == [false; 2] {
                continue;
            }
            let used =
                solver.colours_used[bodies[0] as usize] | solver.colours_used[bodies[1] as usize];
            let colour = used.trailing_ones();
            for (body, loose) in bodies.into_iter().zip(loose) {
                solver.colours_used[body as usize] |= u64::from(loose).unbounded_shl(colour);
            }
            match pair.manifold.count {
                1 => solver.single.add(Member { pair: index, bodies }, colour as usize),
                _ => solver.double.add(Member { pair: index, bodies }, colour as usize),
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

    /// How many places there were when the substeps ran.
    pub fn integrated(&self) -> usize {
        self.integrations.len()
    }

    fn integrate_velocities(&mut self) {
        for (velocity, integration) in self.velocities.iter_mut().zip(&self.integrations) {
            velocity.linear = velocity.linear * integration.kept + integration.gain;
            velocity.angular = velocity.angular * integration.kept + integration.spin_gain;
        }
    }

    fn integrate_positions(&mut self, h: f32) {
        let motions = self.strides.iter_mut().zip(&mut self.travelled).zip(&self.velocities);
        for ((stride, travelled), velocity) in motions.skip(1) {
            *stride = Motion::new(velocity.linear * h, velocity.angular * h);
            travelled.linear += stride.linear;
            travelled.angular += stride.angular;
        }
    }
}
