//! A player that sees only the field, and has only a mouse and a button.

use super::board::layer;
use super::machines::Gate;
use super::{Ball, Capsule, Controls, FIELD, Hold, Kind, Paddle, Power, Run, SECOND, TICK};
use physics::Response;

/// The most that its hand moves in a tick.
const HAND: f32 = 18.0;
/// Ticks between thoughts about where to send the ball.
const THINKING: u32 = 12;
/// The places on the paddle that it tries, as shares of the width from the centre.
const PLACES: [f32; 10] = [0.04, -0.04, 0.13, -0.13, 0.22, -0.22, 0.3, -0.3, 0.38, -0.38];

/// Plays the title screen and `--autoplay`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Bot {
    /// Where on the paddle it means to take the next ball.
    place: f32,
    /// Ticks for which it has held a ball.
    holding: u32,
}

impl Bot {
    /// What it does in the next tick.
    pub fn play(&mut self, run: &Run) -> Controls {
        let held = run.balls.iter().any(|ball| ball.hold != Hold::Free);
        self.holding = if held { self.holding + 1 } else { 0 };

        // It watches the ball that will land first, and chooses its aim when that is close.
        let landings = run.balls.iter().filter(|ball| ball.hold == Hold::Free).filter_map(landing);
        let next = landings.min_by(|a, b| a.ticks.total_cmp(&b.ticks));
        if let Some(next) = next
            && next.ticks < 40.0
            && run.ticks.is_multiple_of(THINKING)
        {
            self.place = best_place(run, next.x);
        }

        let goal = if let Some(prize) = prize_in_reach(run, next) {
            prize.x
        } else if let Some(next) = next {
            next.x - self.place * run.paddle.width
        } else {
            run.paddle.x
        };

        // It slows as it arrives, as a hand does.
        let pointer = run.paddle.x + ((goal - run.paddle.x) * 0.5).clamp(-HAND, HAND);
        let fire = self.holding > SECOND * 2 / 3 || run.has(Power::Laser);
        Controls { steer: 0.0, pointer: Some(pointer), fire }
    }
}

/// Where and when something will reach the paddle.
#[derive(Clone, Copy)]
struct Landing {
    x: f32,
    ticks: f32,
}

impl Landing {
    fn leaves_time_for(self, next: Self) -> bool {
        self.ticks + (next.x - self.x).abs() / HAND + 10.0 < next.ticks
    }
}

/// The first good power-up that it can catch and still be back in time for the `next` ball.
fn prize_in_reach(run: &Run, next: Option<Landing>) -> Option<Landing> {
    for capsule in &run.capsules {
        let fall = Paddle::Y + Capsule::SIZE.y - capsule.position.y;
        let prize = Landing { x: capsule.position.x, ticks: (fall / Capsule::STEP.y).max(0.0) };
        if capsule.power != Power::Shrink && next.is_none_or(|next| prize.leaves_time_for(next)) {
            return Some(prize);
        }
    }
    None
}

/// A guess that leaves out the pieces, and has a rising ball turn back at once.
fn landing(ball: &Ball) -> Option<Landing> {
    let position = ball.body.position;
    let step = ball.body.velocity * TICK;
    if step.y > 0.0 {
        return Some(Landing {
            x: position.x / 2.0,
            ticks: position.y.max(FIELD.y / 2.0) / step.y,
        });
    }
    let ticks = ((Ball::REST - position.y) / step.y).max(0.0);
    // Bouncing between walls at ±side folds a straight line into a triangle wave. There and back
    // is 4 × side, which is the wave's period.
    let side = FIELD.x / 2.0 - Ball::RADIUS;
    let straight = position.x + step.x * ticks;
    let x = ((straight - side).rem_euclid(4.0 * side) - 2.0 * side).abs() - side;
    if position.y > Paddle::Y { Some(Landing { x, ticks }) } else { None }
}

/// Sends a trial ball from each place on the paddle, and picks the one that does the most.
fn best_place(run: &Run, x: f32) -> f32 {
    let gates = run.board.light_gates();
    let mut best_place = 0.0;
    let mut most = f32::NEG_INFINITY;
    for place in PLACES {
        let paddle_x = x - place * run.paddle.width;
        if paddle_x.abs() <= (FIELD.x - run.paddle.width) / 2.0 {
            let worth = worth_of_shot(run, &gates, x, place);
            if worth >= most {
                best_place = place;
                most = worth;
            }
        }
    }
    best_place
}

/// Flies a trial ball through the scene, which changes nothing, and adds up the bricks that it meets.
fn worth_of_shot(run: &Run, gates: &[Gate], x: f32, place: f32) -> f32 {
    // It flies the length of the field in a second, and is followed for two and a half.
    let velocity = run.paddle.aim(place * run.paddle.width) * FIELD.y;
    let mut trial = physics::Ball::new(physics::vec2(x, Ball::REST), velocity, Ball::RADIUS);
    trial.mask = layer::WALL | layer::PIECE;
    trial.max_hits = 6;

    let mut worth = 0.0;
    run.board.world.scene().move_ball(&mut trial, 2.5, |hit| {
        let value = match run.board.piece(hit.collider).map(|piece| piece.design.kind) {
            Some(Kind::Explosive) => 4.0,
            Some(Kind::Breakable) => 1.0,
            Some(Kind::Solid | Kind::Bumper) | None => 0.0,
        };
        // The time goes from 0 to 1 over the flight, and an early hit is surer than a late one.
        worth += (1.5 - hit.time) * value;
        if hit.position.y < Paddle::Y {
            Response::Stop
        } else if gates.iter().any(|gate| gate.yields_to(hit)) {
            Response::Pass
        } else {
            Response::Bounce
        }
    });
    worth
}
