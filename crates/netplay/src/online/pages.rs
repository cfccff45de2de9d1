//! Which page shows, and those during and after a match.

use super::{Online, Phase, Stage};
use crate::{Failure, Rules};
use engine::{Context, Key, Language, Ui};

/// Seconds from the end of a match to its results, so that the end can be seen.
const RESULTS_AFTER: f32 = 1.5;
/// When a match breaks off, the player is still pressing keys. For so many seconds they choose nothing.
const IGNORE_INPUT_FOR: f32 = 1.0;

#[derive(Clone, Copy, Hash)]
enum Page {
    First,
    Join,
    Connecting,
    Waiting,
    Pause,
    Settings,
    Results,
    Failure,
}

impl<R: Rules<D>, D> Online<R, D> {
    /// Whether one of its pages shows. A match goes on meanwhile, with no input from this player.
    pub fn is_menu_open(&self) -> bool {
        self.page().is_some()
    }

    /// Shows the page from which a match can be left, as Esc, Start and the status bar's button do.
    pub fn open_menu(&mut self) {
        self.session.is_pausing = self.phase() == Phase::Playing;
    }

    fn page(&self) -> Option<Page> {
        let session = &self.session;
        match (self.stage, self.phase()) {
            (Stage::Closed, _) => None,
            (Stage::Choosing, _) => Some(Page::First),
            (Stage::Finding, _) => Some(Page::Join),
            (_, Phase::Failed) => Some(Page::Failure),
            (_, Phase::Lobby) if session.status.names.is_empty() => Some(Page::Connecting),
            (_, Phase::Lobby) => Some(Page::Waiting),
            (_, Phase::Over) => {
                (self.shows_results && session.since_end >= RESULTS_AFTER).then_some(Page::Results)
            }
            _ if session.is_in_settings => Some(Page::Settings),
            _ => session.is_pausing.then_some(Page::Pause),
        }
    }

    pub(super) fn show_page(&mut self, cx: &mut Context) {
        if matches!(self.phase(), Phase::Over | Phase::Failed) {
            self.session.since_end += cx.dt;
            self.session.is_pausing = false;
            self.session.is_in_settings = false;
        }
        if let Some((_, seconds)) = &mut self.session.departure {
            *seconds -= cx.dt;
            if *seconds <= 0.0 {
                self.session.departure = None;
            }
        }

        let calls_menu = cx.input.pressed(Key::Escape) || cx.input.pressed(Key::PadStart);
        let Some(page) = self.page() else {
            if calls_menu || self.is_menu_button_pressed(cx) {
                self.open_menu();
            }
            return;
        };
        let words = &cx.language();
        // The pages need all of `self`, which holds the menu.
        let mut menu = std::mem::take(&mut self.menu);
        menu.update(cx, page, |ui| match page {
            Page::First => self.first_page(ui, words),
            Page::Join => self.join_page(ui, words),
            Page::Connecting => self.connecting_page(ui, words),
            Page::Waiting => self.waiting_page(ui, words),
            Page::Pause => self.pause_page(ui, words),
            Page::Settings => {
                ui.heading(words.get("Settings"));
                ui.settings();
                self.session.is_in_settings = !ui.back();
            }
            Page::Results => self.results_page(ui, words),
            Page::Failure => self.failure_page(ui, words),
        });
        self.menu = menu;
    }

    fn pause_page(&mut self, ui: &mut Ui, words: &Language) {
        ui.heading(words.get("Online match"));
        ui.label(self.notice(words).unwrap_or(words.get("The match goes on meanwhile.").into()));
        if ui.button(words.get("Resume")) || ui.back() || ui.cx.input.pressed(Key::PadStart) {
            self.session.is_pausing = false;
        }
        self.session.is_in_settings = ui.button(words.get("Settings"));
        if ui.button(words.get("Leave the match")) {
            self.leave(ui.cx);
        }
    }

    fn results_page(&mut self, ui: &mut Ui, words: &Language) {
        match self.confirmed().and_then(R::winner) {
            None => ui.heading(words.get("A draw")),
            Some(seat) if self.seat() == Some(seat) => ui.heading(words.get("You win")),
            Some(seat) => ui.heading(words.fill("{name} wins", [("name", &self.name(seat))])),
        }
        let seats = 0..self.session.status.names.len();
        let asker =
            seats.filter(|&seat| self.seat() != Some(seat)).find(|&it| self.wants_rematch(it));
        match (self.failure(), asker) {
            (Some(failure), _) => ui.label(failure.explain(words)),
            _ if self.session.wants_rematch => ui.label(words.get("Waiting for an answer…")),
            (_, Some(seat)) => {
                ui.label(words.fill("{name} wants a rematch.", [("name", &self.name(seat))]));
            }
            _ => ui.label(words.get("Once more?")),
        }
        if ui.enabled(self.can_rematch(), |ui| ui.button(words.get("Rematch"))) {
            self.rematch();
        }
        if ui.button(words.get("Leave")) {
            self.leave(ui.cx);
        }
    }

    fn failure_page(&mut self, ui: &mut Ui, words: &Language) {
        let Some(failure) = self.failure() else { return };
        let had_begun = self.session.history.is_some();
        ui.heading(match failure {
            Failure::Desync { .. } => words.get("Out of step"),
            _ if had_begun => words.get("The match has ended"),
            _ if self.stage == Stage::Hosting => words.get("Cannot host"),
            _ => words.get("Cannot join"),
        });
        ui.label(failure.explain(words));
        let listens = !had_begun || self.session.since_end >= IGNORE_INPUT_FOR;
        let goes_back = ui.enabled(listens, |ui| ui.button(words.get("Continue")));
        if (ui.back() && listens) || goes_back {
            self.back_to_first_page(ui);
        }
    }
}
