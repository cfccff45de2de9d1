//! Matches as the game runs them: at this machine in `local`, or `online`. This file has what both
//! share, which is how a match is shown and heard.

mod local;
pub mod menus;
pub mod online;
pub mod seats;

pub use local::{LocalMatch, Opponent};

use crate::game::PIECES_WITH_HELP;
use crate::look::Targets;
use crate::look::versus::{ControlsOf, Layout, MatchShowing};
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
            Some(_) => Layout::new(self.viewport, self.near(), self.shares_the_screen()).targets,
            None => self.viewport.round(),
        }
    }

    pub(crate) fn match_showing(&self) -> Option<MatchShowing<'_>> {
        let versus = self.versus()?;
        let near = self.near();
        let shared = self.shares_the_screen();
        let in_front = self.screen == Screen::Playing || self.online_in_front();
        let first_match = self.matches_won == [0, 0] && !self.autoplay && !self.is_spectator();
        let mut help = [None; 2];
        for player in [0, 1] {
            let learning = first_match && versus.sides[player].pieces < PIECES_WITH_HELP;
            if learning && shared {
                help[player] = Some(ControlsOf::Player(player));
            } else if learning && player == near {
                help[player] = Some(ControlsOf::Anyone);
            }
        }
        let online_name =
            |seat| if self.online.seat() == Some(seat) { "You" } else { self.online.name(seat) };
        Some(MatchShowing {
            versus,
            viewport: self.viewport,
            near,
            shared,
            names: self.local.as_ref().map_or([0, 1].map(online_name), |local| local.names()),
            matches_won: self.matches_won,
            help,
            ghost: self.options.ghost,
            ping: if self.online.failure().is_none() { self.online.ping() } else { None },
            in_front,
        })
    }

    /// Shows and sounds something that has happened in the match.
    fn react_to_match(&mut self, cx: &mut Context, event: MatchEvent) {
        let near = self.near();
        let shared = self.shares_the_screen();
        let watching = self.is_spectator();
        let whose = |player| match player {
            _ if watching => Whose::Theirs,
            _ if shared => Whose::Shared(player),
            _ if player == near => Whose::Mine,
            _ => Whose::Theirs,
        };
        if let Some(versus) = self.versus() {
            self.sounds.react_to_match(cx, versus, event, whose);
        }
        self.look.react_to_match(cx, event);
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
