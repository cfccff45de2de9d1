//! The soft step of Erin Catto's Box2D v3: substeps, each with a warm start, a pass against
//! springy contacts, a move, and a rigid pass that relaxes.

use super::batch::{Batch, LANES};
use super::{BodyKind, BodyState, World, contact::Pair};
use glam::Vec2;
use std::f32::consts::TAU;

/// A contact's natural period, in substeps: 40 Hz by default. Much stiffer, and tall stacks shake.
const CONTACT_PERIOD: f32 = 6.0;
/// Heavily overdamped, so that overlaps ooze apart.
const DAMPING_RATIO: f32 = 5.0;
/// In metres a second: the fastest that overlap is undone, and the slowest impact that bounces.
const MAX_PUSH: f32 = 3.0;
const BOUNCE_THRESHOLD: f32 = 1.0;
/// A body with more contacts than this has the rest solved one at a time.
const COLOURS: usize = 64;

/// A velocity and spin, or a distance and angle.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Motion {
    pub linear: Vec2,
    pub angular: f32,
}

/// A contact as an implicit spring and damper (Catto, "Soft Constraints", 2011).
#[derive(Clone, Copy)]
pub(super) struct Softness {
    /// Substeps a second.
    pub rate: f32,
    /// Speed of recovery per unit of overlap.
    pub stiffness: f32,
    /// The share of a rigid impulse that is applied.
    pub scale: f32,
    pub max_push: f32,
}

impl Softness {
    fn new(h: f32, max_push: f32) -> Self {
        let omega = TAU / (CONTACT_PERIOD * h);
        let drag = 2.0 * DAMPING_RATIO + h * omega;
        let spring = h * omega * drag;
        Self { rate: 1.0 / h, stiffness: omega / drag, scale: spring / (1.0 + spring), max_push }
    }
}

/// The batches of contacts with `N` points.
#[derive(Clone, Debug, Default)]
struct Batches<const N: usize> {
    batches: Vec<Batch<N>>,
    /// The pairs of each colour, and last those with none. A dynamic body has each colour once.
    colours: Vec<Vec<u32>>,
}

impl<const N: usize> Batches<N> {
    fn add(&mut self, pair: u32, colour: usize) {
        if self.colours.len() <= colour {
            self.colours.resize(colour + 1, Vec::new());
        }
        self.colours[colour].push(pair);
    }

    fn fill(&mut self, pairs: &[Pair], states: &[BodyState], velocities: &[Motion]) {
        self.batches.clear();
        for (colour, members) in self.colours.iter_mut().enumerate() {
            for chunk in members.chunks(if colour == COLOURS { 1 } else { LANES }) {
                let batch = self.batches.push_mut(Batch::default());
                batch.len = chunk.len();
                for (lane, &index) in (0..LANES).zip(chunk) {
                    batch.pairs[lane] = index;
                    fill_lane(batch, lane, &pairs[index as usize], states);
                }
                batch.prepare(velocities);
            }
            members.clear();
        }
    }

    /// Keeps the impulses for the next step's warm start.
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

#[inline]
fn fill_lane<const N: usize>(batch: &mut Batch<N>, lane: usize, pair: &Pair, states: &[BodyState]) {
    let normal = pair.manifold.normal;
    (batch.normal[0][lane], batch.normal[1][lane]) = normal.into();
    (batch.friction[lane], batch.restitution[lane]) = (pair.friction, pair.restitution);
    for (point, source) in batch.points.iter_mut().zip(&pair.manifold.points) {
        point.separation[lane] = source.separation;
        (point.rows[0].impulse[lane], point.rows[1].impulse[lane]) = source.impulse.into();
    }
    for (side, body) in pair.bodies.into_iter().enumerate() {
        let state = &states[body as usize];
        batch.bodies[side][lane] = body;
        batch.inverse_mass[side][lane] = state.mass_data.inverse_mass;
        batch.inverse_inertia[side][lane] = state.mass_data.inverse_inertia;
        for (point, source) in batch.points.iter_mut().zip(&pair.manifold.points) {
            let lever = source.position - state.centre;
            point.rows[0].arms[side][lane] = lever.perp_dot(normal);
            point.rows[1].arms[side][lane] = lever.dot(normal);
        }
    }
}

/// What a substep does to a body's velocity, contacts aside.
#[derive(Clone, Copy, Debug)]
struct Integration {
    body: u32,
    gain: Vec2,
    kept: f32,
}

/// Working memory, kept between steps so that they need not allocate.
#[derive(Clone, Debug, Default)]
pub(super) struct Solver {
    /// By body, as is the next.
    pub velocities: Vec<Motion>,
    /// How far each has gone in this step.
    pub travelled: Vec<Motion>,
    /// And in the latest substep.
    strides: Vec<Motion>,
    colours_used: Vec<u64>,
    integrations: Vec<Integration>,
    single: Batches<1>,
    double: Batches<2>,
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
    pub(super) fn solve(&mut self, dt: f32) {
        let h = dt / self.substeps as f32;
        let Self { solver, states, pairs, .. } = self;
        solver.velocities.clear();
        solver.integrations.clear();
        for (body, state) in (0..).zip(states.iter()) {
            let moving = Motion { linear: state.body.velocity, angular: state.body.spin };
            solver.velocities.push(if state.awake { moving } else { Motion::default() });
            if state.awake && state.body.kind == BodyKind::Dynamic {
                let pull = self.gravity * state.body.gravity_scale
                    + state.force * state.mass_data.inverse_mass;
                solver.integrations.push(Integration {
                    body,
                    gain: pull * h,
                    kept: 1.0 / (1.0 + h * state.body.damping),
                });
            } else if state.awake {
                solver.integrations.push(Integration { body, gain: Vec2::ZERO, kept: 1.0 });
            }
        }
        for motions in [&mut solver.travelled, &mut solver.strides] {
            motions.clear();
            motions.resize(states.len(), Motion::default());
        }
        solver.colour(pairs, states);
        solver.single.fill(pairs, states, &solver.velocities);
        solver.double.fill(pairs, states, &solver.velocities);

        let soft = Softness::new(h, MAX_PUSH * self.meter);
        let rigid = Softness { stiffness: 0.0, scale: 1.0, ..soft };
        for _ in 0..self.substeps {
            for integration in &solver.integrations {
                let velocity = &mut solver.velocities[integration.body as usize];
                velocity.linear = velocity.linear * integration.kept + integration.gain;
                velocity.angular *= integration.kept;
            }
            each_batch!(solver.warm_start(&mut solver.velocities));
            each_batch!(solver.push(&mut solver.velocities, soft));
            for body in solver.integrations.iter().map(|integration| integration.body as usize) {
                let Motion { linear, angular } = solver.velocities[body];
                solver.strides[body] = Motion { linear: linear * h, angular: angular * h };
                solver.travelled[body].linear += linear * h;
                solver.travelled[body].angular += angular * h;
            }
            each_batch!(solver.relax(&mut solver.velocities, &solver.strides, rigid));
        }
        // The rebound is left out of the next warm start, which would apply it a second time.
        solver.single.store(pairs);
        solver.double.store(pairs);
        each_batch!(solver.restitute(&mut solver.velocities, BOUNCE_THRESHOLD * self.meter));
    }
}

impl Solver {
    /// Gives each contact to be solved the first colour that neither of its bodies has yet.
    fn colour(&mut self, pairs: &[Pair], states: &[BodyState]) {
        self.colours_used.clear();
        self.colours_used.resize(states.len(), 0);
        for (index, pair) in
            (0..).zip(pairs).filter(|(_, pair)| pair.solid & (pair.manifold.count > 0))
        {
            let (a, b) = (pair.bodies[0] as usize, pair.bodies[1] as usize);
            let is_loose = |state: &BodyState| state.awake & (state.body.kind == BodyKind::Dynamic);
            let loose = [is_loose(&states[a]), is_loose(&states[b])];
            if loose == [false; 2] {
                continue;
            }
            let colour = (self.colours_used[a] | self.colours_used[b]).trailing_ones();
            for (body, loose) in [a, b].into_iter().zip(loose) {
                self.colours_used[body] |= u64::from(loose).unbounded_shl(colour);
            }
            match pair.manifold.count {
                1 => self.single.add(index, colour as usize),
                _ => self.double.add(index, colour as usize),
            }
        }
    }
}
