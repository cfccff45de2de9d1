//! The round's recent events, kept for as long as they show, and the particles that they throw.

use super::well::{CELL, WELL, cell_center};
use super::{AMBER, PAPER, tiles};
use crate::rules::Event;
use engine::prelude::*;

/// Seconds for which an event is kept.
pub const LIFE: f32 = 1.8;

/// Events that are no older than [`LIFE`].
#[derive(Clone)]
pub struct Recent<E>(Vec<(E, Tween<f32>)>);

impl<E> Default for Recent<E> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<E> Recent<E> {
    pub fn push(&mut self, event: E) {
        self.0.push((event, tween(0.0, LIFE, LIFE, Ease::Linear)));
    }

    pub fn update(&mut self, cx: &Context) {
        // A tween says so in the tick in which it ends.
        self.0.retain_mut(|(_, age)| !age.tick(cx));
    }

    /// Oldest first, each with its age in seconds.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &(E, Tween<f32>)> {
        self.0.iter()
    }
}

#[derive(Clone)]
pub struct Effects {
    pub recent: Recent<Event>,
    /// The rows that the last lock cleared, a bit each.
    cleared: u64,
    /// From 1 to 0, as the rows above those fall into their places.
    raised: Tween<f32>,
    /// How far below its place the stack still is, while garbage pushes it up.
    pub sunk: Tween<f32>,
    /// How far a hard drop has pushed the well down.
    pub dip: Tween<f32>,
    pub shards: Particles,
    pub sparks: Particles,
    /// Whether the player has asked for reduced motion.
    pub reduced_motion: bool,
}

impl Default for Effects {
    fn default() -> Self {
        let shards =
            Particles::new().squares().spin(9.0).speed(60.0..300.0).life(0.4..0.9).size(9.0, 2.0);
        let sparks = Particles::new().speed(20.0..190.0).life(0.3..0.9).size(5.0, 1.0).drag(2.5);
        Self {
            recent: Recent::default(),
            cleared: 0,
            raised: Tween::new(0.0),
            sunk: Tween::new(0.0),
            dip: Tween::new(0.0),
            shards: shards.gravity(vec2(0.0, 700.0)),
            sparks: sparks.gravity(vec2(0.0, -140.0)),
            reduced_motion: false,
        }
    }
}

pub fn tween(from: f32, to: f32, seconds: f32, ease: Ease) -> Tween<f32> {
    let mut tween = Tween::new(from);
    tween.go(to, seconds, ease);
    tween
}

impl Effects {
    pub fn react(&mut self, event: Event, reduced_motion: bool) {
        self.reduced_motion = reduced_motion;
        self.recent.push(event);
        if !reduced_motion {
            self.set_moving(event);
        }
    }

    /// Fills the well with sparks.
    pub fn celebrate(&mut self) {
        if !self.reduced_motion {
            self.sparks.burst(WELL.center(), 300).area(WELL.size()).color(AMBER);
        }
    }

    fn set_moving(&mut self, event: Event) {
        match event {
            Event::Dropped(piece, rows) => {
                self.dip = tween(2.0 + rows as f32 * 0.15, 0.0, 0.25, Ease::Out);
                for cell in piece.cells() {
                    let dust = self.sparks.burst(cell_center(cell), 3).area(Vec2::splat(CELL));
                    dust.aim(Vec2::NEG_Y, 1.0).color(tiles::color(piece.kind));
                }
            }
            Event::Locked(piece, clear) => {
                self.cleared = 0;
                self.raised = tween(1.0, 0.0, 0.22, Ease::In);
                if clear.spin.is_some() {
                    self.sparks.burst(cell_center(ivec2(piece.x, piece.y) + 1), 50).color(PAPER);
                }
                if clear.perfect {
                    self.celebrate();
                }
            }
            Event::Cleared(y, row) => {
                self.cleared |= 1 << y;
                for (x, kind) in (0..).zip(row) {
                    let at = cell_center(ivec2(x, y));
                    let color = kind.map_or(PAPER, tiles::color);
                    let outwards = vec2(at.x * 1.2, -120.0);
                    self.shards
                        .burst(at, 3)
                        .area(Vec2::splat(CELL))
                        .velocity(outwards)
                        .color(color);
                    self.sparks.burst(at, 2).color(AMBER);
                }
            }
            Event::Raised(rows) => self.sunk = tween(rows as f32 * CELL, 0.0, 0.14, Ease::Out),
            _ => {}
        }
    }

    pub fn update(&mut self, cx: &Context) {
        self.recent.update(cx);
        self.sunk.tick(cx);
        self.raised.tick(cx);
        self.dip.tick(cx);
        self.shards.tick(cx);
        self.sparks.tick(cx);
    }

    /// How far above its place a row of the stack is drawn. The rules have moved it already.
    pub fn lift(&self, frame: &Frame, y: i32) -> f32 {
        // What is now row `y` was the y-th of the rows that the lock did not clear.
        let mut kept = (0..64).filter(|row| self.cleared & (1 << row) == 0);
        let from = kept.nth(y as usize).unwrap_or(y);
        (from - y) as f32 * CELL * self.raised.at(frame) - self.sunk.at(frame)
    }
}
