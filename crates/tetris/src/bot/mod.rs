//! A player that sees what a person sees and presses the same buttons.

mod judge;
mod routes;
mod strength;

pub use strength::Strength;

use crate::rules::{Button, Buttons, Field, Kind, Move, Round, SECOND, rows_per_tick};
use engine::Rng;
use routes::Routes;
use strength::Skill;

/// How many of the best placements are tried again with the piece after.
const BEAM: usize = 5;

/// Plans a route for each piece, then follows it a press at a time.
#[derive(Clone, Debug)]
pub struct Bot {
    skill: Skill,
    /// Decides its slips and hesitations.
    rng: Rng,
    /// The count of pieces and the freedom to hold for which the plan was made.
    planned: Option<(u32, bool)>,
    /// Last step first. [`Move::Down`] is a soft drop all the way.
    route: Vec<Move>,
    swap: bool,
    wait: u32,
}

impl Default for Bot {
    fn default() -> Self {
        let rng = Rng::new(0);
        Self { skill: Skill::STEADY, rng, planned: None, route: Vec::new(), swap: false, wait: 0 }
    }
}

impl Bot {
    /// A player for a match. Two with different seeds play the same pieces differently.
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self { skill: strength.skill(), rng: Rng::new(seed), ..Self::default() }
    }

    /// The buttons for the next tick of `round`.
    pub fn buttons(&mut self, round: &Round) -> Buttons {
        let none = Buttons::default();
        if round.end.is_some() {
            return none;
        }
        let turn = Some((round.tally.pieces, round.can_hold));
        if self.planned != turn || round.ticks == 0 {
            self.plan(round);
            self.planned = turn;
            self.wait = self.skill.thought + self.rng.range(0..self.skill.hesitation + 1);
        }
        if self.wait > 0 {
            self.wait -= 1;
            return none;
        }
        if self.route.last() == Some(&Move::Down) {
            if !round.field.grounds(round.falling.piece) {
                return none.hold(Button::SoftDrop);
            }
            self.route.pop();
        }
        let button = match self.route.pop() {
            _ if self.swap => Button::Hold,
            Some(Move::Left) => Button::Left,
            Some(Move::Right) => Button::Right,
            Some(Move::Clockwise) => Button::Clockwise,
            Some(Move::Anticlockwise) => Button::Anticlockwise,
            Some(Move::Down) | None => Button::HardDrop,
        };
        // Online a press takes some ticks to act. A second hard drop would reach the next piece.
        let last = matches!(button, Button::Hold | Button::HardDrop);
        self.wait = if last { SECOND } else { self.skill.pace - 1 };
        none.press(button)
    }

    /// Decides whether to hold, and if not, the route to a placement.
    fn plan(&mut self, round: &Round) {
        let (field, piece) = (&round.field, round.falling.piece);
        // The longest way through the air takes seven presses after the first.
        let ticks = self.skill.thought + 7 * self.skill.pace;
        let sinks = rows_per_tick(round.level()) * f64::from(ticks);
        let judge = Judge {
            heavy: sinks + 2.0 > f64::from(piece.y - field.height()),
            slips: self.rng.chance(self.skill.slips),
        };
        let mut previews = round.previews();
        let [next, after] = [(); 2].map(|()| previews.next().expect("there are five previews"));

        let routes = Routes::search(field, piece, judge.heavy);
        let (worth, best) = judge.best(field, &routes, next);
        let (other, then) = round.held.map_or((next, after), |held| (held, next));
        let may_swap = self.skill.holds && round.can_hold && other != piece.kind;
        self.swap = field.spawn(other).filter(|_| may_swap).is_some_and(|other| {
            judge.best(field, &Routes::search(field, other, judge.heavy), then).0 > worth
        });
        self.route = routes.to(best);
    }
}

struct Judge {
    /// Whether pieces land before they can be steered.
    heavy: bool,
    /// Whether it overlooks the placement that seems best.
    slips: bool,
}

impl Judge {
    /// The worth and the number of the best route, given the piece that follows.
    fn best(&self, field: &Field, routes: &Routes, next: Kind) -> (i32, usize) {
        let place = |field: &Field, piece| judge::place(field, piece, self.heavy);
        let mut firsts: Vec<_> =
            routes.ends().map(|(id, piece)| (place(field, piece), id)).collect();
        firsts.sort_by_key(|(first, _)| -(first.reward + first.shape));
        if self.slips
            && let Some(best) = firsts.first().map(|(first, _)| first.field)
            && firsts.iter().any(|(first, _)| first.field != best)
        {
            firsts.retain(|(first, _)| first.field != best);
        }
        let worths = firsts.iter().take(BEAM).map(|(first, id)| {
            let second = first.field.spawn(next).and_then(|piece| {
                let routes = Routes::search(&first.field, piece, self.heavy);
                let seconds = routes.ends().map(|(_, piece)| place(&first.field, piece));
                seconds.map(|second| second.reward + second.shape).max()
            });
            (second.map_or(i32::MIN, |second| first.reward + second), *id)
        });
        worths.rev().max_by_key(|&(worth, _)| worth).unwrap_or((i32::MIN, 0))
    }
}
