//! A player that sees what a person sees and presses the same buttons.

mod judge;
mod routes;

use crate::rules::{Button, Buttons, Field, Kind, Move, Round, rows_per_tick};
use routes::Routes;

/// Ticks from one press to the next, which is the pace of a quick person.
const PACE: u32 = 5;
/// How many of the best placements are tried again with the piece after.
const BEAM: usize = 5;

/// Plans a route for each piece, then follows it a press at a time.
#[derive(Clone, Debug, Default)]
pub struct Bot {
    /// The count of pieces and the freedom to hold for which the plan was made.
    planned: Option<(u32, bool)>,
    /// Last step first. [`Move::Down`] is a soft drop all the way.
    route: Vec<Move>,
    swap: bool,
    wait: u32,
}

impl Bot {
    /// The buttons for the next tick of `round`.
    pub fn buttons(&mut self, round: &Round) -> Buttons {
        let none = Buttons::default();
        if round.end.is_some() {
            return none;
        }
        let turn = Some((round.tally.pieces, round.can_hold));
        if self.planned != turn {
            (self.swap, self.route) = plan(round);
            (self.planned, self.wait) = (turn, PACE);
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
        self.wait = PACE - 1;
        none.press(match self.route.pop() {
            _ if self.swap => Button::Hold,
            Some(Move::Left) => Button::Left,
            Some(Move::Right) => Button::Right,
            Some(Move::Clockwise) => Button::Clockwise,
            Some(Move::Anticlockwise) => Button::Anticlockwise,
            Some(Move::Down) | None => Button::HardDrop,
        })
    }
}

/// Whether to hold, and if not, the route to the best placement.
fn plan(round: &Round) -> (bool, Vec<Move>) {
    let (field, piece) = (&round.field, round.falling.piece);
    // The longest way through the air takes eight presses.
    let sinks = rows_per_tick(round.tally.level()) * f64::from(8 * PACE);
    let judge = Judge { heavy: sinks + 2.0 > f64::from(piece.y - field.height()) };
    let mut previews = round.previews();
    let [next, after] = [(); 2].map(|()| previews.next().expect("there are five previews"));

    let routes = Routes::search(field, piece, judge.heavy);
    let (worth, best) = judge.best(field, &routes, next);
    let (other, then) = round.held.map_or((next, after), |held| (held, next));
    let swap =
        field.spawn(other).filter(|_| round.can_hold && other != piece.kind).is_some_and(|other| {
            judge.best(field, &Routes::search(field, other, judge.heavy), then).0 > worth
        });
    (swap, routes.to(best))
}

struct Judge {
    /// Whether pieces land before they can be steered.
    heavy: bool,
}

impl Judge {
    /// The worth and the number of the best route, given the piece that follows.
    fn best(&self, field: &Field, routes: &Routes, next: Kind) -> (i32, usize) {
        let place = |field: &Field, piece| judge::place(field, piece, self.heavy);
        let mut firsts: Vec<_> =
            routes.ends().map(|(id, piece)| (place(field, piece), id)).collect();
        firsts.sort_by_key(|(first, _)| -(first.reward + first.shape));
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
