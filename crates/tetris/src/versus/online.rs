//! A match against a player elsewhere. The `netplay` crate has the lobby, the connection and the
//! rollbacks. Only the [`Versus`] is rolled back: the bot, the fingers and the effects are not.

use super::local::{AUTOPLAY, bot_buttons};
use super::menus;
use crate::bot::{Bot, Strength};
use crate::rules::{Handling, MatchEvent, MatchInput, Phase, Versus};
use crate::{Screen, Tetris, controls, gestures};
use engine::prelude::*;
use netplay::{Online, Pack, Rules, Tick};

impl Rules for Versus {
    type Input = MatchInput;
    type Event = MatchEvent;

    fn start(_players: usize, rng: &mut Rng) -> Self {
        Self::new(rng.bits())
    }

    fn tick(&mut self, tick: Tick<MatchInput>) -> Vec<MatchEvent> {
        Versus::tick(self, [tick.inputs[0], tick.inputs[1]])
    }

    fn winner(&self) -> Option<usize> {
        match self.phase {
            Phase::Over(winner) => Some(winner),
            _ => None,
        }
    }
}

impl Pack for MatchInput {
    fn pack(self) -> u64 {
        self.to_bytes().pack()
    }

    fn unpack(bits: u64) -> Self {
        Self::from_bytes(Pack::unpack(bits))
    }
}

/// This machine's player in an online match.
#[derive(Clone, Default)]
pub struct OnlinePlayer {
    input: MatchInput,
    /// Plays under `--autoplay`.
    bot: Bot,
    /// [`Online::matches`] as of the last tick.
    matches: u32,
}

/// Online play, with the game's own scoreboard and results in place of the stock ones.
pub fn load(cx: &mut Context, theme: Theme) -> Result<Online<Versus>> {
    let mut online = Online::new(cx)?;
    online.menu.theme = theme;
    online.status_bar = None;
    online.shows_results = false;
    Ok(online)
}

impl Tetris {
    pub(crate) fn play_online(&mut self, cx: &mut Context) {
        let was_in_front = self.online_in_front();
        // What is pressed in a menu, or while the match stands still, must not act afterwards.
        if was_in_front && self.online.waiting_for().is_none() {
            self.read_online_input(cx);
        } else {
            self.gestures.forget();
        }

        // The match moves on by a tick, and rolls back first if a late input says that it must.
        let events = self.online.update(cx, self.online_player.input);
        if was_in_front && gestures::tapped(cx, self.targets().pause) {
            self.online.open_menu();
        }
        if self.online.matches() != self.online_player.matches {
            self.begin_online_match(cx);
        }
        self.react_online(cx, events);

        match self.online.phase() {
            netplay::Phase::Over => self.show_online_results(cx),
            netplay::Phase::Lobby => self.matches_won = [0; 2],
            _ => {}
        }
        if !self.online.is_open() {
            self.show_title(cx, Screen::Versus);
        }
    }

    /// Whether an online match is on, with no menu over it.
    pub(crate) fn online_in_front(&self) -> bool {
        self.online.phase() == netplay::Phase::Playing && !self.online.is_menu_open()
    }

    fn read_online_input(&mut self, cx: &Context) {
        let targets = self.targets();
        let Some((present, seat)) = self.online.state().zip(self.online.seat()) else { return };
        // This tick's input acts only after the earlier ones that are still on their way, and by then
        // the piece may be another. So a copy of the match is played ahead through those.
        let mut versus = present.clone();
        for input in self.online.inputs_in_flight() {
            let mut inputs = [MatchInput::default(); 2];
            inputs[seat] = input;
            versus.tick(inputs);
        }
        let round = &versus.sides[seat].round;
        let player = &mut self.online_player;
        if self.autoplay {
            let buttons = bot_buttons(&mut player.bot, versus.phase, round);
            player.input.advance(buttons, Handling::default());
        } else {
            let buttons = self.gestures.add(cx, round, targets, controls::buttons(&cx.input, None));
            player.input.advance(buttons, self.options.handlings[0]);
        }
    }

    fn begin_online_match(&mut self, cx: &mut Context) {
        // Two bots of one strength would put the same pieces in the same places, and cancel out.
        let strength = [AUTOPLAY, Strength::Hard][self.near()];
        let bot = Bot::new(strength, cx.rng.bits());
        let matches = self.online.matches();
        self.online_player = OnlinePlayer { input: MatchInput::default(), bot, matches };
        self.demo = None;
        self.look.clear();
    }

    /// The player's own well and the countdown do not depend on the other's late inputs, so they are
    /// shown at once. All else waits until it is confirmed, since a guess may be wrong.
    fn react_online(&mut self, cx: &mut Context, predicted: Vec<MatchEvent>) {
        let seat = self.online.seat();
        let is_certain = |event: &MatchEvent| match *event {
            MatchEvent::Well(player, _) => Some(player) == seat,
            MatchEvent::Counted(_) | MatchEvent::Began(Phase::Countdown | Phase::Playing) => true,
            _ => false,
        };
        let confirmed = self.online.confirmed_events().to_vec();
        for event in confirmed {
            if !is_certain(&event) {
                self.react_to_match(cx, event);
            }
        }
        for event in predicted {
            if is_certain(&event) {
                self.react_to_match(cx, event);
            }
        }
    }

    fn show_online_results(&mut self, cx: &mut Context) {
        let Some(verdict) = self.match_showing().map(|showing| menus::verdict(&showing)) else {
            return;
        };
        let near = self.near();
        let online = &mut self.online;
        let rival = online.name(1 - near).to_owned();
        let challenged = online.wants_rematch(1 - near);
        self.page = Some(Screen::Results);
        self.menu.update(cx, Screen::Results, |ui| {
            menus::card(ui, &verdict);
            let label = match online.failure() {
                Some(_) if online.seat().is_none() => "The players have left".into(),
                Some(_) => format!("{rival} has left"),
                None if online.seat().is_none() => "Waiting for a rematch…".into(),
                None if online.wants_rematch(near) => format!("Waiting for {rival}…"),
                None if challenged => "Accept the rematch".into(),
                None => "Rematch".into(),
            };
            let asks = ui.enabled(online.can_rematch(), |ui| ui.button(label));
            if asks || ui.cx.input.pressed(Key::PadStart) || (self.autoplay && challenged) {
                online.rematch();
            }
            if ui.button("Leave") || ui.back() {
                online.leave(ui.cx);
            }
        });
    }
}
