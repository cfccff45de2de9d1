//! A match at one machine: against the bot, or between two people.

use super::seats;
use crate::bot::{Bot, Strength};
use crate::rules::{Buttons, Handling, MatchInput, Phase, Round, Versus};
use crate::{Screen, Tetris, controls};
use engine::prelude::*;

/// How well `--autoplay` plays the first player's side.
pub const AUTOPLAY: Strength = Strength::Expert;

/// Who plays the second side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Bot(Strength),
    Friend,
}

#[derive(Clone)]
pub struct LocalMatch {
    pub versus: Versus,
    pub opponent: Opponent,
    /// The bots of the sides that no person plays.
    bots: [Option<Bot>; 2],
    inputs: [MatchInput; 2],
}

impl LocalMatch {
    pub fn names(&self) -> [&'static str; 2] {
        let first = if self.bots[0].is_some() { "Autoplay" } else { "You" };
        match self.opponent {
            Opponent::Bot(strength) => [first, strength.title()],
            Opponent::Friend => seats::NAMES,
        }
    }
}

/// What a bot does with its round. It rests between rounds.
pub fn bot_buttons(bot: &mut Bot, phase: Phase, round: &Round) -> Buttons {
    if phase == Phase::Playing { bot.buttons(round) } else { Buttons::default() }
}

impl Tetris {
    pub(crate) fn start_match(&mut self, cx: &mut Context, opponent: Opponent) {
        let first = if self.autoplay { Some(Bot::new(AUTOPLAY, cx.rng.bits())) } else { None };
        let second = match opponent {
            Opponent::Bot(strength) => Some(Bot::new(strength, cx.rng.bits())),
            Opponent::Friend => None,
        };
        let versus = Versus::new(cx.rng.bits());
        let inputs = Default::default();
        self.local = Some(LocalMatch { versus, opponent, bots: [first, second], inputs });
        self.screen = Screen::Playing;
        self.demo = None;
        self.look.clear();
    }

    pub(crate) fn play_local_match(&mut self, cx: &mut Context) {
        if self.asks_for_pause(cx) || (cx.input.interrupted() && !self.autoplay) {
            self.screen = Screen::Paused;
            return;
        }
        let targets = self.targets();
        let Some(LocalMatch { versus, opponent, bots, inputs }) = &mut self.local else { return };

        // Each side is played by a bot, by one of two people, or by the only person here.
        for player in [0, 1] {
            let round = &versus.sides[player].round;
            let (buttons, handling) = match &mut bots[player] {
                Some(bot) => (bot_buttons(bot, versus.phase, round), Handling::default()),
                None if *opponent == Opponent::Friend => {
                    (controls::buttons(&cx.input, Some(player)), self.options.handlings[player])
                }
                None => {
                    let keys = controls::buttons(&cx.input, None);
                    (self.gestures.add(cx, round, targets, keys), self.options.handlings[0])
                }
            };
            inputs[player].advance(buttons, handling);
        }

        let events = versus.tick(*inputs);
        let is_over = matches!(versus.phase, Phase::Over(_));
        for event in events {
            self.react_to_match(cx, event);
        }
        if is_over {
            self.screen = Screen::Results;
        }
    }
}
