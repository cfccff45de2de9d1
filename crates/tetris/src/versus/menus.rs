//! The pages that lead to a match, pause it and follow it.

use super::{Opponent, seats};
use crate::Screen;
use crate::bot::Strength;
use crate::look::versus::{CARD_HEIGHT, MatchShowing};
use crate::menus::Choice::{self, *};
use crate::menus::buttons;
use crate::options::Options;
use crate::rules::{Phase, Versus};
use engine::prelude::*;

pub fn opponents(ui: &mut Ui, options: &mut Options) -> Option<Choice> {
    ui.heading("Versus");
    ui.label(format_args!(
        "Clear lines to send garbage. The first to win {} rounds takes the match.",
        Versus::FIRST_TO
    ));
    ui.space(10.0);
    let bot = ui.button("Play the bot") || ui.cx.input.pressed(Key::PadStart);
    ui.hint(describe(options.strength));
    ui.choice("Strength", &mut options.strength, Strength::ALL.map(|it| (it, it.name())));
    ui.hint(describe(options.strength));
    let bot = bot.then_some(Challenge(Opponent::Bot(options.strength)));
    let friend = ui.button("Two players").then_some(Open(Screen::Joining));
    ui.hint("On one keyboard, or with pads.");
    let online = ui.button("Play online").then_some(Open(Screen::Online));
    ui.hint("Host a match, or join a friend's.");
    ui.back().then_some(Open(Screen::Title)).or(bot).or(friend).or(online)
}

fn describe(strength: Strength) -> &'static str {
    match strength {
        Strength::Easy => "Slow and clumsy. For a first match.",
        Strength::Normal => "A steady player, who slips now and then.",
        Strength::Hard => "Quick and tidy. Keep your stack low.",
        Strength::Expert => "As fast as a tournament player.",
        Strength::Master => "Makes no slips, and never rests.",
    }
}

pub fn paused(ui: &mut Ui, opponent: Opponent) -> Option<Choice> {
    ui.theme.width = 16.0;
    ui.heading("Paused");
    let two = opponent == Opponent::Friend;
    let resume = ui.button("Resume").then_some(Open(Screen::Playing));
    let restart = ui.button("Restart");
    let restart = ui.confirm(restart, "Give up this match?").then_some(Challenge(opponent));
    let seat = if two { seats::settings_buttons(ui) } else { None };
    let page = buttons(ui, [("Settings", Open(Screen::Settings)), ("Leave match", Leave)]);
    if let Some(player) = (0..2).find(|&player| two && !seats::is_ready(&ui.cx.input, player)) {
        let name = seats::NAMES[player];
        ui.label(format_args!("{name}: plug your pad in again, or press a button on another."));
    }
    let back = ui.back() || ui.cx.input.pressed(Key::PadStart);
    back.then_some(Open(Screen::Playing)).or(resume).or(restart).or(seat).or(page)
}

/// Says who has won.
pub fn verdict(showing: &MatchShowing) -> String {
    match showing.versus.phase {
        Phase::Over(winner) if winner == showing.near && !showing.shared => "You win".into(),
        Phase::Over(winner) => format!("{} wins", showing.names[winner]),
        _ => "Match over".into(),
    }
}

/// The heading of the results, and a first row in which the game draws its card.
pub fn card(ui: &mut Ui, verdict: &str) {
    ui.theme.width = 23.0;
    ui.heading(verdict);
    ui.space(CARD_HEIGHT);
}

pub fn results(ui: &mut Ui, verdict: &str, opponent: Opponent) -> Option<Choice> {
    card(ui, verdict);
    let choice = buttons(ui, [("Rematch", Challenge(opponent)), ("Leave", Leave)]);
    let start = ui.cx.input.pressed(Key::PadStart).then_some(Challenge(opponent));
    ui.back().then_some(Leave).or(start).or(choice)
}
