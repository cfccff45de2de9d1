//! A player that sees what a person sees and presses the same buttons.
//!
//! Start at [`Bot::buttons`]. For each new piece, `routes` finds every place where it can lock, and
//! `judge` scores them. The best few are tried again with the next piece, which is a beam search
//! two pieces deep.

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
    /// Which piece the plan is for: the count of locked pieces, and `Round::can_hold`.
    planned: Option<(u32, bool)>,
    /// Last step first. [`Move::Down`] is a soft drop all the way.
    route: Vec<Move>,
    /// Whether the plan is to hold this piece.
    swap: bool,
    /// Ticks until the next press.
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

        // A new piece needs a plan, and a moment to look at it.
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

        // A soft drop is held until the piece lands. Every other step is one press.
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
        let field = &round.field;
        let piece = round.falling.piece;
        // Pieces are heavy if they would sink to within two rows of the stack during the longest
        // way through the air, which takes seven presses after the first.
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
        self.route = routes.to(best);

        // A hold brings out the held piece or, the first time, the next one.
        let (other, then) = match round.held {
            Some(held) => (held, next),
            None => (next, after),
        };
        self.swap = false;
        if self.skill.holds
            && round.can_hold
            && other != piece.kind
            && let Some(other) = field.spawn(other)
        {
            let (other_worth, _) =
                judge.best(field, &Routes::search(field, other, judge.heavy), then);
            self.swap = other_worth > worth;
        }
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
        let mut firsts = Vec::new();
        for (id, piece) in routes.ends() {
            firsts.push((judge::place(field, piece, self.heavy), id));
        }
        firsts.sort_by_key(|(first, _)| -(first.reward + first.shape));

        // Several routes may leave the same field, and a slip must pass over all of them.
        if self.slips
            && let Some(best) = firsts.first().map(|(first, _)| first.field)
            && firsts.iter().any(|(first, _)| first.field != best)
        {
            firsts.retain(|(first, _)| first.field != best);
        }

        // Of two that come out equal, the one that looked better on its own wins.
        let mut best = None;
        for (first, id) in firsts.iter().take(BEAM) {
            let worth = match self.best_alone(&first.field, next) {
                Some(second) => first.reward + second,
                None => i32::MIN,
            };
            if best.is_none_or(|(most, _)| worth > most) {
                best = Some((worth, *id));
            }
        }
        best.unwrap_or((i32::MIN, 0))
    }

    /// The worth of the best place for a new piece, or `None` if it has no room to enter.
    fn best_alone(&self, field: &Field, kind: Kind) -> Option<i32> {
        let routes = Routes::search(field, field.spawn(kind)?, self.heavy);
        let outcomes = routes.ends().map(|(_, piece)| judge::place(field, piece, self.heavy));
        outcomes.map(|outcome| outcome.reward + outcome.shape).max()
    }
}
