//! An opponent that tries its shots on copies of the table, one in each tick.

use crate::table::{POCKETS, RADIUS, Suit, Table};
use physics::Vec2;

#[derive(Clone)]
pub struct Robot {
    untried: Vec<Vec2>,
    /// The velocity of the best shot so far, and its worth.
    pub best: (Vec2, i32),
}

impl Robot {
    /// Lists a shot at each of the player's balls for each pocket.
    pub fn new(table: &Table) -> Self {
        let wanted =
            if table.left(table.turn) == 0 { Suit::Black } else { Suit::Player(table.turn) };
        let mut untried = Vec::new();
        for (ball, _) in table.balls.iter().zip(&table.suits).filter(|(_, suit)| **suit == wanted) {
            for pocket in POCKETS {
                // The cue ball must arrive just behind the ball, as seen from the pocket.
                let ghost =
                    ball.position + (ball.position - pocket).normalize_or_zero() * (2.0 * RADIUS);
                untried.push((ghost - table.balls[0].position).normalize_or(Vec2::X) * 950.0);
            }
        }
        Self { untried, best: (Vec2::X * 950.0, i32::MIN) }
    }

    /// Tries one more shot. Returns false once there are none left.
    pub fn think(&mut self, table: &Table, dt: f32) -> bool {
        let Some(shot) = self.untried.pop() else { return false };
        let player = table.turn;
        let mut trial = table.clone();
        trial.shoot(shot);
        while trial.potted.is_some() {
            trial.update(dt);
        }
        let worth = match trial.winner {
            Some(winner) if winner == player => 100,
            Some(_) => -100,
            // It is good to pot one's own balls, bad to pot the other's, and best to keep the turn.
            None => {
                trial.left(1 - player) as i32 - 2 * trial.left(player) as i32
                    + 4 * i32::from(trial.turn == player)
            }
        };
        if worth > self.best.1 {
            self.best = (shot, worth);
        }
        true
    }
}
