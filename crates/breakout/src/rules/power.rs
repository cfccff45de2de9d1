//! Power-ups: how they fall, and what they do.

use super::board::layer;
use super::{Controls, Event, Mode, Paddle, Run, SECOND, TICK};
use physics::{Vec2, vec2};

pub(super) const MOST_BALLS: usize = 12;
const MOST_LIVES: u32 = 9;
/// What catching a good power-up scores.
const POINTS: u32 = 50;
/// Ticks between shots of the laser.
const RELOAD: u32 = 18;

/// What a falling capsule gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub enum Power {
    /// Each ball becomes three.
    Multiball,
    /// The paddle grows by half.
    Wide,
    /// Balls stick to the paddle.
    Catch,
    /// The paddle shoots.
    Laser,
    /// Balls slow down.
    Slow,
    /// Balls go straight through whatever breaks.
    Pierce,
    /// A wall closes the bottom of the field.
    Shield,
    /// One more life.
    Life,
    /// The paddle shrinks. This is the one to avoid.
    Shrink,
}

impl Power {
    /// Each power in order, with what level files call it.
    pub const NAMED: [(&str, Self); 9] = [
        ("multiball", Self::Multiball),
        ("wide", Self::Wide),
        ("catch", Self::Catch),
        ("laser", Self::Laser),
        ("slow", Self::Slow),
        ("pierce", Self::Pierce),
        ("shield", Self::Shield),
        ("life", Self::Life),
        ("shrink", Self::Shrink),
    ];

    /// How many ticks it lasts, or 0 if it acts once.
    pub fn duration(self) -> u32 {
        let seconds = match self {
            Self::Multiball | Self::Life => 0,
            Self::Pierce => 6,
            Self::Laser | Self::Shrink => 9,
            Self::Slow | Self::Shield => 12,
            Self::Wide | Self::Catch => 18,
        };
        seconds * SECOND
    }
}

/// A power-up on its way down.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Capsule {
    /// What it gives.
    pub power: Power,
    /// Its centre.
    pub position: Vec2,
}

impl Capsule {
    /// Its width and height.
    pub const SIZE: Vec2 = vec2(46.0, 24.0);
    /// How far it moves in a tick.
    pub const STEP: Vec2 = vec2(0.0, -150.0 * TICK);
}

impl Run {
    /// How far a shot of the laser moves in a tick.
    pub const SHOT_STEP: Vec2 = vec2(0.0, 900.0 * TICK);

    /// The ticks for which a power will go on.
    pub fn time_left(&self, power: Power) -> u32 {
        self.timers[power as usize]
    }

    /// Whether a power is in effect.
    pub fn has(&self, power: Power) -> bool {
        self.time_left(power) > 0
    }

    /// Gives the player a power, as catching its capsule does.
    pub fn grant(&mut self, power: Power) {
        self.timers[power as usize] = power.duration();
        match power {
            Power::Multiball => {
                let copies = self.balls.iter().flat_map(|ball| [ball.split(0.4), ball.split(-0.4)]);
                let copies: Vec<_> = copies.take(MOST_BALLS - self.balls.len()).collect();
                self.balls.extend(copies);
            }
            Power::Life => self.lives = (self.lives + 1).min(MOST_LIVES),
            Power::Wide => self.timers[Power::Shrink as usize] = 0,
            Power::Shrink => self.timers[Power::Wide as usize] = 0,
            _ => {}
        }
    }

    pub(super) fn paddle_width(&self) -> f32 {
        let scale = if self.mode == Mode::Classic && self.halved {
            0.5
        } else if self.has(Power::Wide) {
            1.5
        } else if self.has(Power::Shrink) {
            0.625
        } else {
            1.0
        };
        Paddle::WIDTH * scale
    }

    pub(super) fn move_capsules(&mut self) {
        for timer in &mut self.timers {
            *timer = timer.saturating_sub(1);
        }
        for capsule in &mut self.capsules {
            capsule.position += Capsule::STEP;
        }
        self.capsules.retain(|capsule| capsule.position.y > 0.0);

        // Two boxes touch if, along both axes, their centres are nearer than their half sizes together.
        let paddle = vec2(self.paddle.x, Paddle::Y);
        let reach = (vec2(self.paddle.width, Paddle::RADIUS * 2.0) + Capsule::SIZE) / 2.0;
        let touches = |capsule: &mut Capsule| (capsule.position - paddle).abs().cmplt(reach).all();
        let caught: Vec<_> = self.capsules.extract_if(.., touches).collect();
        for capsule in caught {
            self.grant(capsule.power);
            if capsule.power != Power::Shrink {
                self.award(POINTS);
            }
            self.events.push(Event::Collected(capsule));
        }
    }

    pub(super) fn move_shots(&mut self, controls: Controls) {
        self.reload = self.reload.saturating_sub(1);
        if controls.fire && self.has(Power::Laser) && self.reload == 0 {
            let centre = self.paddle.x;
            let tip = self.paddle.width / 2.0 - Paddle::RADIUS;
            self.shots.extend([-tip, tip].map(|x| vec2(centre + x, Paddle::Y + Paddle::RADIUS)));
            self.reload = RELOAD;
            self.events.push(Event::Fired(vec2(centre, Paddle::Y)));
        }
        // They go last first, so that removing one does not move those that are still to come.
        for index in (0..self.shots.len()).rev() {
            let scene = self.board.world.scene();
            match scene.raycast(self.shots[index], Self::SHOT_STEP, layer::PIECE | layer::WALL) {
                Some(hit) => {
                    self.shots.remove(index);
                    self.strike(hit.collider, 1, hit.point);
                }
                None => self.shots[index] += Self::SHOT_STEP,
            }
        }
    }
}
