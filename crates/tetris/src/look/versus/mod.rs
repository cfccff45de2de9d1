//! What the players see of a match: two boards, and what passes between them. Start at
//! [`Arena::draw`].

mod board;
mod cards;
mod garbage;
mod layout;
mod scoreboard;

pub use super::callouts::ControlsOf;
pub use cards::{CARD_HEIGHT, SEATS_HEIGHT, draw_result, draw_seats};
pub use layout::Layout;

use super::effects::{Effects, Recent, tween};
use super::{AMBER, Viewport, panels};
use crate::rules::{Event, MatchEvent, Phase, Versus};
use engine::prelude::*;

/// What a frame shows of a match. Arrays go by the players' numbers.
pub struct MatchShowing<'a> {
    pub versus: &'a Versus,
    pub viewport: Viewport,
    /// The player whose board comes first: the one at this machine.
    pub near: usize,
    /// Whether both boards must be large, since neither is more the viewer's than the other.
    pub shared: bool,
    pub names: [&'a str; 2],
    /// Since these two met.
    pub matches_won: [u32; 2],
    /// Whose controls to show in each well, if any.
    pub help: [Option<ControlsOf>; 2],
    pub ghost: bool,
    /// Online, the round trip in milliseconds.
    pub ping: Option<u32>,
    /// Whether no menu covers the match.
    pub in_front: bool,
}

impl MatchShowing<'_> {
    /// The players, in the order of their boards.
    fn order(&self) -> [usize; 2] {
        [self.near, 1 - self.near]
    }

    fn color(&self, player: usize) -> Color {
        player_color(usize::from(player != self.near))
    }
}

/// The colour of the first board's player, or of the second's.
fn player_color(board: usize) -> Color {
    [AMBER, Color::hex(0x7fd4ff)][board]
}

/// All of a match that moves only for looks.
#[derive(Clone, Default)]
pub struct Arena {
    wells: [Effects; 2],
    /// What has lately passed between the wells.
    recent: Recent<MatchEvent>,
    /// How hard each board shakes.
    shakes: [Tween<f32>; 2],
    /// Who won the round that has ended, and the seconds since. Online, a knock-out that is only
    /// predicted does not show.
    knock_out: Option<(Option<usize>, Tween<f32>)>,
    reduced_motion: bool,
}

impl Arena {
    pub fn react(&mut self, event: MatchEvent, reduced_motion: bool) {
        self.reduced_motion = reduced_motion;
        match event {
            MatchEvent::Well(player, event) => {
                self.wells[player].react(event, reduced_motion);
                match event {
                    Event::Raised(rows) => self.shake(player, 3.0 + rows as f32),
                    Event::Ended(_) => self.shake(player, 14.0),
                    _ => {}
                }
            }
            MatchEvent::Began(Phase::Countdown) => {
                *self = Self { reduced_motion, ..Self::default() }
            }
            MatchEvent::Began(Phase::KnockOut(winner)) => {
                self.knock_out = Some((winner, tween(0.0, 3.0, 3.0, Ease::Linear)));
                if let Some(winner) = winner {
                    self.wells[winner].celebrate();
                }
            }
            MatchEvent::Sent(..) | MatchEvent::Cancelled(..) => self.recent.push(event),
            MatchEvent::Began(_) | MatchEvent::Counted(_) => {}
        }
    }

    fn shake(&mut self, player: usize, distance: f32) {
        if !self.reduced_motion {
            self.shakes[player] = tween(distance, 0.0, 0.35, Ease::Out);
        }
    }

    pub fn update(&mut self, cx: &Context) {
        self.recent.update(cx);
        for (well, shake) in self.wells.iter_mut().zip(&mut self.shakes) {
            well.update(cx);
            shake.tick(cx);
        }
        if let Some((_, age)) = &mut self.knock_out {
            age.tick(cx);
        }
    }

    /// `clock` is seconds of motion, for what pulses.
    pub fn draw(&self, frame: &mut Frame, showing: &MatchShowing, glow: Texture, clock: f32) {
        let layout = Layout::new(showing.viewport, showing.near, showing.shared);
        frame.transform(layout.whole.transform(), |frame| {
            scoreboard::draw(frame, showing, &layout, glow);
            for player in showing.order() {
                frame.transform(layout.boards[player].transform(), |frame| {
                    board::draw(frame, showing, self, layout.style(player), player, glow, clock);
                    if showing.in_front {
                        board::announce(frame, showing, self, layout.style(player), player);
                    }
                });
            }
            garbage::draw_attacks(frame, showing, self, &layout, glow);
        });
        if showing.in_front && showing.viewport.finger.is_some() {
            panels::pause_button(frame, layout.targets.pause);
        }
    }
}
