//! What breaks pieces, and what follows: points, drops and explosions.

use super::board::layer;
use super::{Capsule, Event, FIELD, Hold, Kind, Mode, Piece, Run, SECOND};
use physics::{ColliderId, Shape, Vec2};

/// One broken piece in this many drops a power-up, unless so many are falling already.
const DROP_ODDS: u32 = 7;
const MOST_CAPSULES: usize = 2;

/// Ticks from a piece breaking to its blast, which lets a chain be seen to run.
const FUSE: u32 = 5;
const BLAST_DAMAGE: u32 = 2;
/// A blast throws loose pieces within this many times its radius, with up to this impulse.
const THROW_REACH: f32 = 3.5;
const THROW_IMPULSE: f32 = 1100.0;

/// Lightning strikes after this many ticks without damage.
const LIGHTNING_DELAY: u32 = 12 * SECOND;
/// The last few bricks are the hardest to hit, so among those it strikes sooner.
const LAST_FEW: usize = 3;
const LAST_FEW_DELAY: u32 = 5 * SECOND;
/// Its target is marked for this many ticks, which is also the time between strikes.
const WARNING: u32 = 3 * SECOND;

/// An explosion that is about to happen.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Blast {
    pub centre: Vec2,
    pub radius: f32,
    pub due: u32,
}

impl Run {
    /// What points are multiplied by. It grows with the bricks broken since the paddle was met.
    pub fn multiplier(&self) -> u32 {
        if self.mode == Mode::Classic { 1 } else { (1 + self.streak / 3).min(5) }
    }

    /// Where lightning is about to strike, and how near that is, from 0 to 1.
    pub fn storm(&self) -> Option<(Vec2, f32)> {
        let marked = (self.ticks_without_damage + WARNING).checked_sub(self.lightning_delay())?;
        let target = self.board.piece(self.board.nearest_brick()?)?;
        Some((target.position, (marked as f32 / WARNING as f32).min(1.0)))
    }

    pub(super) fn award(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    /// Damages a collider at `point`, if it is a piece.
    pub(super) fn strike(&mut self, id: ColliderId, damage: u32, point: Vec2) {
        let Some(piece) = self.board.strike(id, damage, self.ticks) else { return };
        if piece.hits == 0 {
            self.shatter(piece);
        } else {
            self.events.push(Event::Struck { piece, point });
        }
        if piece.design.breaks() && self.board.bricks() >= LAST_FEW {
            self.ticks_without_damage = 0;
        }
    }

    /// Ends what has been cut down, when it lands. A heap of steel would wall the ball out, so that
    /// goes too, for no points.
    pub(super) fn remove_fallen(&mut self) {
        for id in self.board.fallen() {
            let Some(&piece) = self.board.piece(id) else { continue };
            if piece.design.breaks() {
                self.strike(id, u32::MAX, piece.position);
            } else {
                self.board.remove(id);
                self.events.push(Event::Broke { piece, points: 0, streak: 0 });
            }
        }
    }

    fn shatter(&mut self, piece: Piece) {
        let Piece { design, position, .. } = piece;
        let points = design.points * self.multiplier();
        self.award(points);
        self.events.push(Event::Broke { piece, points, streak: self.streak });
        self.streak += 1;

        if design.kind == Kind::Explosive {
            let radius = 30.0 + 12.0 * design.size;
            self.blasts.push(Blast { centre: position, radius, due: self.ticks + FUSE });
        }

        // A power is picked whether or not it drops. Recordings depend on these draws from the
        // random numbers, and on their order.
        let lucky = self.capsules.len() < MOST_CAPSULES && self.rng.range(0..DROP_ODDS) == 0;
        let drops = &self.levels[self.index()].drops;
        let picked = self.rng.pick(drops).copied();
        let by_chance = if lucky { picked } else { None };
        if let Some(power) = design.holds.or(by_chance) {
            let reach = (FIELD.x - Capsule::SIZE.x) / 2.0;
            self.capsules.push(Capsule {
                power,
                position: position.with_x(position.x.clamp(-reach, reach)),
            });
        }
    }

    pub(super) fn detonate(&mut self) {
        // Every fuse is as long as the others, so the first to be lit is the first to be due.
        while self.blasts.first().is_some_and(|blast| blast.due <= self.ticks) {
            let Blast { centre, radius, .. } = self.blasts.remove(0);
            self.events.push(Event::Exploded { centre, radius });
            self.board.world.add_explosion(centre, radius * THROW_REACH, THROW_IMPULSE);
            let blast = Shape::new_circle(radius);
            for id in self.board.world.scene().overlap_shape(&blast, centre, layer::PIECE) {
                if let Some(piece) = self.board.piece(id).filter(|piece| piece.design.breaks()) {
                    self.strike(id, BLAST_DAMAGE, piece.position);
                }
            }
        }
    }

    /// Breaks a brick when the player has not for a while, so even a walled-in one cannot stall a level.
    pub(super) fn run_lightning(&mut self) {
        // The time before a serve does not count.
        if self.balls.iter().any(|ball| ball.hold != Hold::Serve) {
            self.ticks_without_damage += 1;
        }
        if self.ticks_without_damage >= self.lightning_delay()
            && let Some((target, _)) = self.storm()
            && let Some(id) = self.board.nearest_brick()
        {
            self.events.push(Event::Lightning(target));
            self.strike(id, u32::MAX, target);
            self.ticks_without_damage = self.lightning_delay() - WARNING;
        }
    }

    fn lightning_delay(&self) -> u32 {
        if self.board.bricks() <= LAST_FEW { LAST_FEW_DELAY } else { LIGHTNING_DELAY }
    }
}
