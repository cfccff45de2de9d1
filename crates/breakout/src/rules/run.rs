//! One game, from the first serve to the last life.

use super::damage::Blast;
use super::{Ball, Board, Capsule, Controls, Event, Level, Paddle, Power, SECOND};
use engine::{Checksum, Rng, State};
use physics::Vec2;
use std::rc::Rc;
use std::str::FromStr;

const LIVES: u32 = 3;
/// The speed of the first serve in units a second, and what each level adds, up to a limit.
const FIRST_SERVE: f32 = 350.0;
const SERVE_GAIN: f32 = 8.0;
const FASTEST_SERVE: f32 = 480.0;

/// The rules that a game is played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub enum Mode {
    /// The levels in turn, with multipliers and bonuses, until the last is cleared.
    Arcade,
    /// The same wall again and again, for plain points, with a paddle that halves.
    Classic,
}

impl Mode {
    /// What it calls one wall of bricks.
    pub fn stage(self) -> &'static str {
        if self == Self::Classic { "Wall" } else { "Level" }
    }
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "arcade" => Ok(Self::Arcade),
            "classic" => Ok(Self::Classic),
            _ => Err("expected arcade or classic"),
        }
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub enum Phase {
    /// A ball is on the paddle or in the field.
    Playing,
    /// A breath after the last ball was dropped.
    Missed,
    /// A breath after the last brick broke.
    Cleared,
    /// No lives are left.
    Lost,
    /// No levels are left.
    Won,
}

/// A game in progress.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Run {
    /// The rules in force.
    pub mode: Mode,
    /// How far it has come.
    pub phase: Phase,
    /// The number of the level, from 1.
    pub number: u32,
    /// The points so far.
    pub score: u32,
    /// Lives left, the one in play included.
    pub lives: u32,
    /// Ticks since the level began.
    pub ticks: u32,
    /// Whether a ball has been served in this level.
    pub served: bool,
    /// How fast the balls fly unless they are slowed, in units a second.
    pub speed: f32,
    /// The pieces.
    pub board: Board,
    /// The paddle.
    pub paddle: Paddle,
    /// The balls in play.
    pub balls: Vec<Ball>,
    /// The power-ups that are falling.
    pub capsules: Vec<Capsule>,
    /// The tips of the laser's shots.
    pub shots: Vec<Vec2>,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    pub(super) levels: Rc<[Level]>,
    pub(super) rng: Rng,
    pub(super) blasts: Vec<Blast>,
    /// Ticks left of each power, and until the laser can fire.
    pub(super) timers: [u32; Power::NAMED.len()],
    pub(super) reload: u32,
    /// Bricks broken since a ball met the paddle.
    pub(super) streak: u32,
    /// Ticks of play since a brick was damaged.
    pub(super) ticks_without_damage: u32,
    /// Whether this life's ball has reached the back wall.
    pub(super) halved: bool,
    /// Ticks left of a breath between lives or levels.
    wait: u32,
}

impl Run {
    /// A game of `levels`, which are at least one, that begins at level `number`.
    pub fn new(mode: Mode, levels: Rc<[Level]>, number: u32, seed: u64) -> Self {
        Self::begin(mode, levels, number.max(1), Rng::new(seed), 0.0)
    }

    /// The start of a level, with the paddle at `x`.
    fn begin(mode: Mode, levels: Rc<[Level]>, number: u32, rng: Rng, x: f32) -> Self {
        let mut board = Board::new(&levels[(number as usize - 1) % levels.len()]);
        let paddle = Paddle::new(&mut board.world, x);
        Self {
            mode,
            phase: Phase::Playing,
            number,
            score: 0,
            lives: LIVES,
            ticks: 0,
            served: false,
            speed: serve_speed(number),
            board,
            balls: vec![Ball::serve(&paddle)],
            paddle,
            capsules: Vec::new(),
            shots: Vec::new(),
            events: Vec::new(),
            levels,
            rng,
            blasts: Vec::new(),
            timers: Default::default(),
            reload: 0,
            streak: 0,
            ticks_without_damage: 0,
            halved: false,
            wait: 0,
        }
    }

    /// The level in play.
    pub fn level(&self) -> &Level {
        &self.levels[self.index()]
    }

    pub(super) fn index(&self) -> usize {
        (self.number as usize - 1) % self.levels.len()
    }

    /// Whether it has been won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Lost | Phase::Won)
    }

    /// What clearing this level scores.
    pub fn bonus(&self) -> u32 {
        if self.mode == Mode::Classic { 0 } else { 250 * self.lives }
    }

    /// Plays one sixtieth of a second.
    pub fn tick(&mut self, controls: Controls) {
        self.events.clear();
        if self.is_over() {
            return;
        }
        self.ticks += 1;

        // The paddle and the pieces move first, so that the balls meet them on their way.
        let width = self.paddle_width();
        self.paddle.steer(&mut self.board.world, controls, width);
        for id in self.board.step(self.ticks) {
            if let Some(piece) = self.board.piece(id) {
                self.strike(id, 1, piece.position);
            }
        }
        self.remove_fallen();

        self.move_balls(controls);
        self.move_shots(controls);
        self.detonate();
        self.move_capsules();
        self.run_lightning();
        self.change_phase();
        debug_assert!(self.wait == 0 || self.phase != Phase::Playing, "only a breath has a wait");
    }

    /// Ends a life or a level, and goes on once the breath after it is over.
    fn change_phase(&mut self) {
        self.wait = self.wait.saturating_sub(1);
        match self.phase {
            Phase::Playing | Phase::Missed if self.board.bricks() == 0 => {
                // A chain that the dropped ball set off may yet finish the level.
                self.lives = self.lives.max(1);
                self.award(self.bonus());
                self.rest(Phase::Cleared, 2 * SECOND, Event::Cleared);
            }
            Phase::Playing if self.balls.is_empty() => {
                self.lives -= 1;
                self.rest(Phase::Missed, SECOND, Event::LifeLost);
            }
            Phase::Missed if self.wait == 0 && self.lives == 0 => self.phase = Phase::Lost,
            Phase::Missed if self.wait == 0 => {
                self.phase = Phase::Playing;
                self.speed = serve_speed(self.number);
                self.halved = false;
                self.balls.push(Ball::serve(&self.paddle));
            }
            Phase::Cleared if self.wait == 0 && self.is_last_level() => self.phase = Phase::Won,
            Phase::Cleared if self.wait == 0 => self.next_level(),
            _ => {}
        }
    }

    fn rest(&mut self, phase: Phase, ticks: u32, event: Event) {
        self.phase = phase;
        self.wait = ticks;
        self.streak = 0;
        self.timers = Default::default();
        self.balls.clear();
        self.capsules.clear();
        self.shots.clear();
        self.events.push(event);
    }

    fn is_last_level(&self) -> bool {
        self.mode == Mode::Arcade && self.index() + 1 == self.levels.len()
    }

    /// Goes on to the next level, with the same score and lives. After the last comes the first.
    pub fn next_level(&mut self) {
        let levels = self.levels.clone();
        let rng = self.rng.clone();
        let next = Self::begin(self.mode, levels, self.number + 1, rng, self.paddle.x);
        *self = Self { score: self.score, lives: self.lives, ..next };
    }
}

fn serve_speed(number: u32) -> f32 {
    (FIRST_SERVE + SERVE_GAIN * (number - 1) as f32).min(FASTEST_SERVE)
}

impl State for Run {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&(self.mode as u8, self.phase as u8, self.served, self.halved));
        sum.add(&[self.number, self.score, self.lives, self.ticks]);
        sum.add(&[self.reload, self.streak, self.ticks_without_damage, self.wait]);
        sum.add(&(self.speed, &self.rng, &self.timers));
        sum.add(&(&self.board, &self.paddle, &self.balls, &self.shots));
        for capsule in &self.capsules {
            sum.add(&(capsule.power as u8, capsule.position));
        }
        for blast in &self.blasts {
            sum.add(&(blast.centre, blast.radius, blast.due));
        }
    }
}
