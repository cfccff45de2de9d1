//! Two people at one machine: who has which keys or pad, and each one's settings.

use super::Opponent;
use crate::look::versus::{SEATS_HEIGHT, draw_seats};
use crate::menus::Choice::{self, *};
use crate::menus::{buttons, handling_rows};
use crate::rules::Handling;
use crate::{Screen, controls};
use engine::Controller::{self, Keyboard, LeftKeys, Pad, RightKeys};
use engine::prelude::*;

pub const NAMES: [&str; 2] = ["Player 1", "Player 2"];
const OFFERED: &[Controller] = &[LeftKeys, RightKeys, Pad(0), Pad(1), Pad(2), Pad(3)];

/// The page on which the players press a button to join. Its first row is for [`draw`].
pub fn joining(ui: &mut Ui, has_left: bool) -> Option<Choice> {
    ui.heading("Two players");
    ui.space(SEATS_HEIGHT);
    let mut choice = None;
    if (0..2).all(|player| is_ready(&ui.cx.input, player)) {
        let start = ui.button("Start") || ui.cx.input.pressed(Key::PadStart);
        let settings = settings_buttons(ui);
        choice = if start { Some(Challenge(Opponent::Friend)) } else { settings };
    } else {
        ui.label("Space takes the left of the keyboard, and Enter the right. On a pad, press A.");
    }
    // The key by which a player leaves does not also close the page.
    if ui.back() && !has_left { Some(Open(Screen::Versus)) } else { choice }
}

pub fn draw(frame: &mut Frame, area: Rect) {
    let input = frame.input();
    let seats = [0, 1].map(|player| {
        let controller =
            if is_ready(input, player) { input.player(player).controllers().next() } else { None };
        (NAMES[player], controller.map(Controller::name))
    });
    draw_seats(frame, area, seats);
}

/// Frees the seat of a player who presses "back", and tells whether one did.
pub fn release(input: &mut engine::Input) -> bool {
    let leaver = (0..2).find(|&player| input.player(player).cancelled());
    if let Some(player) = leaver {
        input.leave(player);
    }
    leaver.is_some()
}

pub fn is_ready(input: &engine::Input, player: usize) -> bool {
    input.player(player).joined() && !input.player(player).missing()
}

/// Seats whoever presses a button, in a place that is free or whose pad is unplugged.
pub fn admit(input: &mut engine::Input) {
    // Each call seats one player, and both may have pressed in this tick.
    while input.join(2, OFFERED).is_some() {}
    // Against a pad, a player gets the whole keyboard, with the keys that a single player has.
    for player in [0, 1] {
        let [mine, theirs] = [player, 1 - player].map(|it| input.player(it).controllers().next());
        let against_a_pad = matches!(theirs, Some(Pad(_))) && !input.player(1 - player).missing();
        match mine {
            Some(LeftKeys | RightKeys) if against_a_pad => input.assign(player, &[Keyboard]),
            Some(Keyboard) if theirs.is_none() => input.assign(player, &[LeftKeys]),
            _ => {}
        }
    }
}

pub fn settings_buttons(ui: &mut Ui) -> Option<Choice> {
    buttons(ui, [("Player 1's controls", Configure(0)), ("Player 2's controls", Configure(1))])
}

/// One player's handling and keys. `home` is the page that led here.
pub fn settings(
    ui: &mut Ui,
    player: usize,
    handling: &mut Handling,
    home: Screen,
) -> Option<Choice> {
    ui.theme.size = 20.0;
    ui.theme.width = 26.0;
    ui.heading(NAMES[player]);
    handling_rows(ui, handling);
    ui.bindings(&controls::labelled()[..controls::MOVES]);
    // Only this player works the page, so it closes if their pad is unplugged.
    if ui.back() || !is_ready(&ui.cx.input, player) { Some(Open(home)) } else { None }
}
