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
    let friend = ui.button("Two players");
    ui.hint("On one keyboard, or with pads.");
    let online = ui.button("Play online");
    ui.hint("Host a match, or join a friend's.");

    if ui.back() {
        Some(Open(Screen::Title))
    } else if bot {
        Some(Challenge(Opponent::Bot(options.strength)))
    } else if friend {
        Some(Open(Screen::Joining))
    } else if online {
        Some(Open(Screen::Online))
    } else {
        None
    }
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
    let resume = ui.button("Resume");
    let asked = ui.button("Restart");
    let restart = ui.confirm(asked, "Give up this match?");
    let seat = if two { seats::settings_buttons(ui) } else { None };
    let page = buttons(ui, [("Settings", Open(Screen::Settings)), ("Leave match", Leave)]);
    if two && let Some(player) = (0..2).find(|&player| !seats::is_ready(&ui.cx.input, player)) {
        let name = seats::NAMES[player];
        ui.label(format_args!("{name}: plug your pad in again, or press a button on another."));
    }
    let back = ui.back() || ui.cx.input.pressed(Key::PadStart);
    if resume || back {
        Some(Open(Screen::Playing))
    } else if restart {
        Some(Challenge(opponent))
    } else {
        seat.or(page)
    }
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
    let start = ui.cx.input.pressed(Key::PadStart);
    if ui.back() {
        Some(Leave)
    } else if start {
        Some(Challenge(opponent))
    } else {
        choice
    }
}
