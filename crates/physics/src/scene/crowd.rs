//! Balls that meet each other, by event-driven simulation (Alder and Wainwright, 1959).
//!
//! Between impacts a ball goes straight, so its next impacts can be predicted. They wait in a
//! queue and happen in order of time. Each one changes the way of a ball or two, which voids
//! their other predictions and makes new ones. Time is a fraction of the step.

use super::{Ball, Bounced, Hit, Response, Scene, cells::Cells, flight::Flight, sweep::Impact};
use crate::error::{OrPanic, Result, not_negative};
use glam::{DVec2, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An impact that closes by less than this many radii in a step is elastic. Otherwise a dull
/// cluster would have infinitely many impacts in a finite time: inelastic collapse.
const ELASTIC_BELOW: f64 = 1e-3;
/// A ball that has met others this often, with hardly any way between, waits for the next step.
const MAX_STUCK_COUNT: u32 = 128;
/// The broad phase is built again for each slice of the step, and fast crowds get more slices.
const MAX_SLICES: f64 = 32.0;
/// Stands for the second ball in an impact with a collider.
const COLLIDER: u32 = u32::MAX;

/// Two balls that met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BallContact {
    /// The lesser of their indices.
    pub a: usize,
    /// The greater.
    pub b: usize,
    /// When, as a fraction of the step.
    pub time: f32,
    /// Where they touched.
    pub point: Vec2,
    /// From `a` to `b`, of unit length.
    pub normal: Vec2,
    /// How fast they were closing along the normal: how loud the click is.
    pub speed: f32,
}

/// How the step of several balls went.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BouncedTogether {
    /// The report of each ball. Its `hits` include those with other balls.
    pub balls: Vec<Bounced>,
    /// The impacts between balls, in order of time.
    pub contacts: Vec<BallContact>,
}

/// An impact that is predicted. The order of the fields is the order in which events happen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    /// The bits of an `f64` that is not negative, which sort as it does.
    time: u64,
    a: u32,
    b: u32,
    /// The crowd's `clock` when this was predicted.
    predicted: u32,
}

/// What a prediction reads of a ball, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Trajectory {
    /// The ball is at `origin + travel·time`, up to the time `until`.
    origin: DVec2,
    travel: DVec2,
    until: f64,
    radius: f32,
    layers: u32,
    mask: u32,
    /// The crowd's `clock` when the trajectory last changed.
    changed: u32,
    /// How many impacts in a row it has had with hardly any way between.
    stuck_count: u32,
    /// It has ended its step early, and others bounce off it as off a post.
    stopped: bool,
}

/// The step of all the balls, in progress. Start at [`Crowd::run`].
struct Crowd<'a> {
    scene: &'a Scene,
    balls: &'a [Ball],
    dt: f64,
    /// The gap that balls keep, so that rounding to `f32` shows no overlap.
    skin: f64,
    flights: Vec<Flight>,
    trajectories: Vec<Trajectory>,
    /// The next collider on each trajectory.
    impacts: Vec<Option<Impact>>,
    cells: Cells,
    queue: BinaryHeap<Reverse<Event>>,
    /// Counts changes of trajectory.
    clock: u32,
    /// The end of the present slice.
    horizon: f64,
    contacts: Vec<BallContact>,
}

impl Scene {
    /// Like [`move_ball`](Self::move_ball) for many balls at once, which also meet each other at
    /// their true times of impact. `respond` gets the ball's index with each hit on a collider.
    ///
    /// Two balls exchange momentum by their [`mass`](Ball::mass) and
    /// [`restitution`](Ball::restitution), without friction. If they begin overlapped, only motion
    /// towards each other is blocked.
    ///
    /// ```
    /// # use physics::{Ball, Response, Scene, Vec2, vec2};
    /// let mut cradle = [0.0, 50.0, 70.0, 90.0].map(|x| Ball::new(vec2(x, 0.0), Vec2::ZERO, 10.0));
    /// cradle[0].velocity.x = 100.0;
    /// let report = Scene::new().move_balls(&mut cradle, 1.0, |_, _| Response::Bounce);
    /// assert_eq!(cradle.map(|ball| ball.velocity.x), [0.0, 0.0, 0.0, 100.0]);
    /// assert_eq!(report.contacts.len(), 3);
    /// ```
    #[track_caller]
    pub fn move_balls(
        &self,
        balls: &mut [Ball],
        dt: f32,
        mut respond: impl FnMut(usize, &Hit) -> Response,
    ) -> BouncedTogether {
        self.try_move_balls(balls, dt, &mut |index, hit, _| respond(index, hit)).or_panic()
    }

    /// The same, where `respond` is also given the incoming velocity.
    pub(crate) fn try_move_balls(
        &self,
        balls: &mut [Ball],
        dt: f32,
        respond: &mut dyn FnMut(usize, &Hit, Vec2) -> Response,
    ) -> Result<BouncedTogether> {
        let mut crowd = Crowd::new(self, balls, dt)?;
        if dt == 0.0 || balls.is_empty() {
            let reports = vec![Bounced::default(); balls.len()];
            return Ok(BouncedTogether { balls: reports, contacts: Vec::new() });
        }
        crowd.run(respond)?;

        // No impact is left, so each ball that has not stopped goes to the end of its way.
        let Crowd { mut flights, trajectories, contacts, .. } = crowd;
        let each_ball = flights.iter_mut().zip(&trajectories).zip(balls);
        let reports = each_ball.map(|((flight, trajectory), ball)| {
            if !trajectory.stopped {
                flight.advance(1.0);
            }
            flight.finish(self, ball)
        });
        Ok(BouncedTogether { balls: reports.collect(), contacts })
    }
}

impl<'a> Crowd<'a> {
    fn new(scene: &'a Scene, balls: &'a [Ball], dt: f32) -> Result<Self> {
        not_negative("dt", dt)?;
        let mut flights = Vec::with_capacity(balls.len());
        for ball in balls {
            not_negative("mass", ball.mass)?;
            not_negative("restitution", ball.restitution)?;
            flights.push(Flight::new(ball, dt)?);
        }
        let trajectory = |ball: &Ball| Trajectory {
            radius: ball.radius,
            layers: ball.layers,
            mask: ball.mask,
            ..Trajectory::default()
        };
        Ok(Self {
            scene,
            balls,
            dt: dt.into(),
            skin: scene.skin().into(),
            flights,
            trajectories: balls.iter().map(trajectory).collect(),
            impacts: vec![None; balls.len()],
            cells: Cells::default(),
            queue: BinaryHeap::new(),
            clock: 0,
            horizon: 0.0,
            contacts: Vec::new(),
        })
    }

    fn run(&mut self, respond: &mut dyn FnMut(usize, &Hit, Vec2) -> Response) -> Result<()> {
        let count = self.balls.len();
        for index in 0..count {
            self.follow_flight(index);
        }

        // In a slice, a typical ball goes a few diameters at most, and so has few neighbours.
        let diameter = 2.0 * self.typical(|trajectory| trajectory.radius.into());
        let travel = self.typical(|trajectory| trajectory.travel.abs().max_element());
        let slices = (travel / (4.0 * diameter + self.skin)).ceil().clamp(1.0, MAX_SLICES);

        for slice in 1..=slices as u32 {
            let start = self.horizon;
            self.horizon = f64::from(slice) / slices;
            self.cells.reset(count, 1.25 * (diameter + travel / slices) + self.skin);
            for index in 0..count {
                self.predict(index, start);
            }
            while let Some(&Reverse(event)) = self.queue.peek()
                && f64::from_bits(event.time) <= self.horizon
            {
                self.queue.pop();
                self.handle(event, respond)?;
            }
        }
        Ok(())
    }

    /// The upper quartile of a sample, in which a few giant or very fast balls have no say.
    fn typical(&self, measure: impl Fn(&Trajectory) -> f64) -> f64 {
        let sample = self.trajectories.iter().step_by(self.trajectories.len().div_ceil(61));
        let mut values: Vec<_> = sample.map(measure).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() * 3 / 4]
    }

    /// Carries out an event, unless one of its balls has changed course since it was predicted.
    fn handle(
        &mut self,
        event: Event,
        respond: &mut dyn FnMut(usize, &Hit, Vec2) -> Response,
    ) -> Result<()> {
        let is_current = |index: u32| self.trajectories[index as usize].changed <= event.predicted;
        if !is_current(event.a) || event.b != COLLIDER && !is_current(event.b) {
            return Ok(());
        }
        let a = event.a as usize;
        let b = event.b as usize;
        let time = f64::from_bits(event.time);
        if event.b != COLLIDER {
            self.collide(a, b, time);
            self.follow_flight(a);
            self.follow_flight(b);
            self.predict(b, time);
        } else if let Some(impact) = self.impacts[a] {
            let mut respond = |hit: &Hit, velocity| respond(a, hit, velocity);
            let goes_on = self.flights[a].meet(self.scene, &self.balls[a], impact, &mut respond)?;
            self.trajectories[a].stopped = !goes_on;
            self.follow_flight(a);
        }
        self.predict(a, time);
        Ok(())
    }

    /// Sets a ball's trajectory from its flight, up to the next collider.
    fn follow_flight(&mut self, index: usize) {
        let flight = &self.flights[index];
        let trajectory = &mut self.trajectories[index];
        self.clock += 1;
        trajectory.changed = self.clock;
        trajectory.until = 1.0;
        trajectory.travel = DVec2::ZERO;
        let now = 1.0 - flight.time_left;
        if !trajectory.stopped && flight.time_left > 0.0 {
            trajectory.travel = flight.motion / flight.time_left;
            self.impacts[index] = flight.next_impact(self.scene, &self.balls[index]);
            if let Some(impact) = self.impacts[index] {
                trajectory.until = (now + flight.time_left * impact.toi.time).min(1.0);
                let time = trajectory.until.to_bits();
                let event = Event { time, a: index as u32, b: COLLIDER, predicted: self.clock };
                self.queue.push(Reverse(event));
            }
        }
        trajectory.origin = flight.from - trajectory.travel * now;
    }

    /// Queues a ball's impacts with others, from `now` to the horizon.
    fn predict(&mut self, index: usize, now: f64) {
        let Self { trajectories, cells, queue, skin, horizon, clock, .. } = self;
        let ours = trajectories[index];
        let until = ours.until.min(*horizon);
        let from = ours.origin + ours.travel * now;
        let to = ours.origin + ours.travel * until;
        let reach = f64::from(ours.radius) + *skin;
        // A neighbour is often met again in the next cell.
        let mut recent = [u32::MAX; 2];
        cells.add(
            index as u32,
            from.min(to) - reach,
            from.max(to) + reach,
            #[inline(always)]
            |other| {
                let theirs = &trajectories[other as usize];
                let offset = theirs.origin + theirs.travel * now - from;
                let relative = theirs.travel - ours.travel;
                let distance = reach + f64::from(theirs.radius);
                let window = until - now;
                let Some((wait, closing)) = time_to_touch(offset, relative, distance, window)
                else {
                    return;
                };
                let time = if wait > 0.0 { now + wait } else { now };

                // Balls that only rounding brings closer are really moving side by side.
                let speeds = (ours.travel.abs() + theirs.travel.abs()).element_sum();
                if time <= until.min(theirs.until)
                    && !recent.contains(&other)
                    && closing > 1e-12 * speeds * distance
                    && ours.mask & theirs.layers != 0
                    && theirs.mask & ours.layers != 0
                {
                    recent = [other, recent[0]];
                    let a = other.min(index as u32);
                    let b = other.max(index as u32);
                    queue.push(Reverse(Event { time: time.to_bits(), a, b, predicted: *clock }));
                }
            },
        );
    }

    /// Brings a ball to its impact with another at `time`, and gives its velocity there.
    fn arrive(&mut self, index: usize, time: f64) -> DVec2 {
        let flight = &mut self.flights[index];
        let trajectory = &mut self.trajectories[index];
        if trajectory.stopped {
            return DVec2::ZERO;
        }
        let before = flight.from;
        if flight.time_left > 0.0 {
            flight.advance((1.0 - (1.0 - time) / flight.time_left).clamp(0.0, 1.0));
        }

        // Hardly any way is a sixteenth of the radius.
        let stuck = flight.from.distance_squared(before) * 256.0
            <= f64::from(trajectory.radius * trajectory.radius);
        trajectory.stuck_count = if stuck { trajectory.stuck_count + 1 } else { 0 };
        if trajectory.stuck_count > MAX_STUCK_COUNT
            || flight.report.hits >= self.balls[index].max_hits
        {
            trajectory.stopped = true;
            return DVec2::ZERO;
        }
        flight.report.hits += 1;
        // A ball that is being pushed strikes with the speed of the push.
        let own = flight.velocity;
        let pushed = (trajectory.travel - own * self.dt).abs().max_element() > self.skin / 64.0;
        if pushed { trajectory.travel / self.dt } else { own }
    }

    /// Bounces two balls off each other at `time`.
    ///
    /// Their closing speed `s` along the normal must become a parting speed `e·s`, which is a
    /// change of `(1 + e)·s`. Momentum is kept if each ball takes a part of that change in
    /// proportion to the other's mass.
    fn collide(&mut self, a: usize, b: usize, time: f64) {
        let velocities = [self.arrive(a, time), self.arrive(b, time)];
        let ours = &self.balls[a];
        let theirs = &self.balls[b];
        let normal = (self.flights[b].from - self.flights[a].from).normalize_or(DVec2::X);
        let speed = (velocities[0] - velocities[1]).dot(normal).max(0.0);
        let slow = speed * self.dt < ELASTIC_BELOW * f64::from(ours.radius.min(theirs.radius));
        let restitution =
            if slow { 1.0 } else { ours.restitution.min(theirs.restitution).min(1.0) };
        let change = normal * (speed * (1.0 + f64::from(restitution)));

        // This is `a`'s part. A ball that has stopped acts as if its mass were infinite.
        let total = f64::from(ours.mass) + f64::from(theirs.mass);
        let part = match (self.trajectories[a].stopped, self.trajectories[b].stopped) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ if total > 0.0 => f64::from(theirs.mass) / total,
            _ => 0.5,
        };
        let after = [velocities[0] - change * part, velocities[1] + change * (1.0 - part)];
        for (index, velocity) in [a, b].into_iter().zip(after) {
            if !self.trajectories[index].stopped {
                self.flights[index].redirect(self.scene, &self.balls[index], velocity);
            }
        }
        self.contacts.push(BallContact {
            a,
            b,
            time: time as f32,
            point: (self.flights[a].from + normal * f64::from(ours.radius)).as_vec2(),
            normal: normal.as_vec2(),
            speed: speed as f32,
        });
    }
}

/// When two balls that are `offset` apart, and move against each other by `relative`, come within
/// `distance`, if they do so within the time `window`. The time is negative if they overlap already.
/// It also gives `closing`, as below.
///
/// Squaring `|offset + relative·t| = distance` gives
///
/// ```text
/// |relative|²·t² - 2·closing·t + excess = 0
/// ```
///
/// with `closing = -offset·relative` and `excess = |offset|² - distance²`. The lesser root is
/// written as `excess / (closing + √discriminant)`, a form in which nothing cancels.
#[inline(always)]
fn time_to_touch(offset: DVec2, relative: DVec2, distance: f64, window: f64) -> Option<(f64, f64)> {
    let closing = -offset.dot(relative);
    let excess = offset.length_squared() - distance * distance;
    let discriminant = closing * closing - relative.length_squared() * excess;
    // The root is in the window if the balls have passed their nearest by its end, or overlap then.
    let slowing = relative.length_squared() * window;
    let in_time = (slowing - closing).max((2.0 * closing - slowing) * window - excess);
    // All three must be positive. That is seldom so, and one branch is cheaper than three.
    if closing.min(discriminant).min(in_time) > 0.0 {
        Some((excess / (closing + discriminant.sqrt()), closing))
    } else {
        None
    }
}
