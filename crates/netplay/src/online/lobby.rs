//! The pages before a match.

use super::form::{self, ADDRESS_KEY, DELAY_KEY, NAME_KEY};
use super::{Online, Stage};
use crate::Rules;
use crate::encoding::NAME_LENGTH;
use crate::reports::{Found, MAX_DELAY, MAX_PLAYERS, Purpose};
use engine::{Language, Ui};

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
/// A web page may not call out to the local network.
pub const CAN_SEARCH: bool = !IN_BROWSER;
/// Room for a pasted link.
const ADDRESS_LENGTH: usize = 400;

impl<R: Rules<D>, D> Online<R, D> {
    pub(super) fn first_page(&mut self, ui: &mut Ui, words: &Language) {
        ui.heading(words.get("Play online"));
        if ui.button(words.get("Host a match")) {
            self.connect(ui.cx, Purpose::Host, "");
        }
        if ui.button(words.get("Join a match")) {
            self.connect(ui.cx, Purpose::Search, "");
        }

        let name = self.form.name.clone();
        ui.text_field(words.get("Your name"), &mut self.form.name, NAME_LENGTH);
        if self.form.name != name {
            ui.cx.saves.set(NAME_KEY, &self.form.name);
        }
        let seats = form::seats::<R, D>();
        if seats.start() < seats.end() {
            ui.choice(words.get("Players"), &mut self.form.seats, seats.map(|it| (it, it)));
        }
        let by_hand = (0..=MAX_DELAY).map(|ticks| (Some(ticks), ticks.to_string()));
        let delays = [(None, words.get("Automatic").to_string())].into_iter().chain(by_hand);
        if ui.choice(words.get("Input delay"), &mut self.form.delay, delays) {
            match self.form.delay {
                Some(delay) => ui.cx.saves.set(DELAY_KEY, delay),
                None => ui.cx.saves.remove(DELAY_KEY),
            }
        }
        ui.hint(words.get("In ticks. More feels slower, but the others jump less."));
        if ui.back() {
            self.stage = Stage::Closed;
        }
    }

    pub(super) fn join_page(&mut self, ui: &mut Ui, words: &Language) {
        ui.heading(words.get("Join a match"));
        let label = if IN_BROWSER { words.get("Code or link") } else { words.get("Address") };
        let is_done = ui.text_field(label, &mut self.form.address, ADDRESS_LENGTH);
        let address = self.form.address.trim().to_string();
        let (joins, watches) = ui.enabled(!address.is_empty(), |ui| {
            ui.columns(2, |ui| (ui.button(words.get("Join")), ui.button(words.get("Watch"))))
        });
        let mut chosen = None;
        if !address.is_empty() && (is_done || joins || watches) {
            ui.cx.saves.set(ADDRESS_KEY, &address);
            chosen = Some((if watches { Purpose::Spectate } else { Purpose::Join }, address));
        }
        // These come and go, so they are last, where they move no other row.
        if CAN_SEARCH {
            ui.heading(words.get("On this network"));
            for found in &self.session.status.found {
                chosen = found_row(ui, words, found).or(chosen);
            }
            match self.failure() {
                Some(failure) => ui.label(failure.explain(words)),
                None if self.session.status.found.is_empty() => ui.label(words.get("Searching…")),
                None => {}
            }
        }
        if let Some((purpose, address)) = chosen {
            self.connect(ui.cx, purpose, &address);
        } else if ui.back() {
            self.back_to_first_page(ui);
        }
    }

    pub(super) fn connecting_page(&mut self, ui: &mut Ui, words: &Language) {
        ui.heading(words.get("Connecting…"));
        ui.label(&self.form.address);
        if ui.button(words.get("Cancel")) || ui.back() {
            self.back_to_first_page(ui);
        }
    }

    pub(super) fn waiting_page(&mut self, ui: &mut Ui, words: &Language) {
        let status = &self.session.status;
        ui.heading(words.get("Waiting for players"));
        if self.stage == Stage::Hosting {
            invitation_rows(ui, words, &status.invitation);
        }
        for seat in 0..usize::from(status.seats).min(MAX_PLAYERS) {
            let label = words.fill("Player {number}", [("number", &(seat + 1))]).to_string();
            match status.names.get(seat) {
                None => ui.value(label, "…"),
                Some(_) if self.seat() == Some(seat) => ui.value(label, words.get("You")),
                Some(name) if *name == label => ui.value(label, words.get("Ready")),
                Some(name) => ui.value(label, name),
            }
        }
        let cancels = ui.button(words.get("Cancel"));
        if status.spectators > 0 {
            ui.value(words.get("Watching"), status.spectators);
        }
        if status.turned_away {
            ui.label(words.get("Somebody tried to join with another game, version or data."));
        }
        if cancels || ui.back() {
            self.back_to_first_page(ui);
        }
    }

    pub(super) fn back_to_first_page(&mut self, ui: &mut Ui) {
        self.disconnect(ui.cx);
        self.stage = Stage::Choosing;
    }
}

/// Gives what the player wants there, if the row is chosen.
fn found_row(ui: &mut Ui, words: &Language, found: &Found) -> Option<(Purpose, String)> {
    let Found { address, listing } = found;
    let host = if listing.host.is_empty() { address } else { &listing.host };
    let (purpose, label) = if !listing.is_same_version {
        (Purpose::Join, "{name} (another version)")
    } else if listing.players < listing.seats {
        (Purpose::Join, "Join {name}")
    } else {
        (Purpose::Spectate, "Watch {name}")
    };
    let is_chosen = ui.button(words.fill(label, [("name", host)]));
    ui.hint(words.fill(
        "{players} of {seats} players, at {address}",
        [("players", &listing.players), ("seats", &listing.seats), ("address", address)],
    ));
    is_chosen.then(|| (purpose, address.clone()))
}

fn invitation_rows(ui: &mut Ui, words: &Language, invitation: &str) {
    // A link is too long to read, and its code is all that a friend on the same page needs.
    let code = invitation.split_once("--join+").and_then(|(_, rest)| rest.split(['+', '&']).next());
    let is_copied = if let Some(code) = code {
        ui.label(words.get("Send your friends the link, or tell them the code."));
        ui.value(words.get("Code"), code.to_uppercase());
        ui.button(words.get("Copy the link"))
    } else {
        ui.label(words.get("Give your friends this address."));
        ui.value(words.get("Address"), invitation);
        ui.button(words.get("Copy the address"))
    };
    if is_copied {
        ui.cx.input.copy(invitation);
        ui.notify(words.get("Copied"));
    }
}
