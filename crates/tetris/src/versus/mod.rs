//! Matches as the game runs them: at this machine, or online.

mod local;
pub mod menus;
pub mod online;
pub mod seats;

pub use local::{LocalMatch, Opponent};

use crate::look::Targets;
use crate::look::versus::{Layout, MatchShowing, Pupil};
use crate::rules::{MatchEvent, Phase, Versus};
use crate::sound::Whose;
use crate::{Screen, Tetris};
use engine::prelude::*;

impl Tetris {
    /// The match that is being played or has just ended.
    pub fn versus(&self) -> Option<&Versus> {
        self.local.as_ref().map(|local| &local.versus).or(self.online.state())
    }

    /// The player whose board comes first, and whom a finger plays.
    pub(crate) fn near(&self) -> usize {
        self.online.seat().unwrap_or(0)
    }

    /// Whether the two boards are equally the viewer's.
    pub(crate) fn shares_the_screen(&self) -> bool {
        match &self.local {
            Some(local) => local.opponent == Opponent::Friend,
            None => self.is_spectator(),
        }
    }

    fn is_spectator(&self) -> bool {
        self.online.is_open() && self.online.seat().is_none()
    }

    /// Where the player's well and the buttons for a finger are.
    pub fn targets(&self) -> Targets {
        match self.versus() {
            Some(_) => Layout::new(self.room, self.near(), self.shares_the_screen()).targets,
            None => self.room.round(),
        }
    }

    pub(crate) fn match_showing(&self) -> Option<MatchShowing<'_>> {
        let versus = self.versus()?;
        let (near, shared) = (self.near(), self.shares_the_screen());
        let in_front = self.screen == Screen::Playing || self.online_in_front();
        let first_match = self.matches_won == [0, 0] && !self.autoplay && !self.is_spectator();
        let teach = [0, 1].map(|player| {
            let pupil = if shared { Pupil::Player(player) } else { Pupil::Anyone };
            let learning = first_match && versus.sides[player].pieces < 3;
            (learning && (shared || player == near)).then_some(pupil)
        });
        let online_name =
            |seat| if self.online.seat() == Some(seat) { "You" } else { self.online.name(seat) };
        Some(MatchShowing {
            versus,
            room: self.room,
            near,
            shared,
            names: self.local.as_ref().map_or([0, 1].map(online_name), |local| local.names()),
            matches_won: self.matches_won,
            teach,
            ghost: self.options.ghost,
            ping: self.online.ping().filter(|_| self.online.failure().is_none()),
            in_front,
        })
    }

    /// Shows and sounds something that has happened in the match.
    fn answer_match(&mut self, cx: &mut Context, event: MatchEvent) {
        let (near, shared) = (self.near(), self.shares_the_screen());
        let watching = self.is_spectator();
        let whose = |player| match player {
            _ if watching => Whose::Theirs,
            _ if shared => Whose::Shared(player),
            _ if player == near => Whose::Mine,
            _ => Whose::Theirs,
        };
        if let Some(versus) = self.versus() {
            self.sounds.answer_match(cx, versus, event, whose);
        }
        self.look.answer_match(cx, event);
        if let MatchEvent::Began(Phase::Over(winner)) = event {
            self.matches_won[winner] += 1;
        }
    }

    /// The summary line of a match, for the player at this machine.
    pub(crate) fn summarise_match(&self, versus: &Versus, summary: &mut Summary) {
        let [mine, theirs] = [self.near(), 1 - self.near()].map(|player| &versus.sides[player]);
        summary.add("score", mine.round.tally.score);
        summary.add("lines", mine.lines);
        summary.add("pieces", mine.pieces);
        summary.add("attack", mine.attack);
        summary.add("wins", mine.wins);
        summary.add("losses", theirs.wins);
    }
}
