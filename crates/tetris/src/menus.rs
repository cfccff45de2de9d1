//! The screens that are menus. Start at `show_menu`.
//!
//! The menus are in immediate mode: each page is a function that declares its rows in every tick,
//! and gives what the player chose. So a page declares all of its rows before it returns, even when
//! the first one has been pressed.

use crate::figures::{milliseconds, points, stopwatch};
use crate::look::Viewport;
use crate::options::{self, DELAYS, LEVELS, Options, REPEATS, written};
use crate::rules::{End, Handling, Mode, Round, SECOND};
use crate::versus::{self, Opponent, seats};
use crate::{Screen, Tetris, controls};
use engine::prelude::*;

/// What the player has chosen on a page.
pub enum Choice {
    Open(Screen),
    /// A new round.
    Play,
    /// The settings of one of two players.
    Configure(usize),
    /// A new match.
    Challenge(Opponent),
    /// From a round back to the title, or from a match to the choice of an opponent.
    Leave,
    /// The round's result took this row of its table.
    Ranked(usize),
}
use Choice::*;

impl Tetris {
    pub(crate) fn show_menu(&mut self, cx: &mut Context) {
        self.page = Some(self.screen);
        let opponent = self.local.as_ref().map(|local| local.opponent);
        // Seats change before the menu looks at the keys, so that a press which joins chooses nothing.
        let has_left = self.screen == Screen::Joining && seats::release(&mut cx.input);
        if self.screen == Screen::Joining || opponent == Some(Opponent::Friend) {
            seats::admit(&mut cx.input);
        }

        let before = self.options;
        let choice = self.show_page(cx, opponent, has_left);
        if self.options != before {
            self.options.save(&mut cx.saves);
        }

        match choice {
            Some(Open(screen)) => self.open(cx, screen),
            Some(Configure(player)) => {
                self.configured = player;
                self.screen = Screen::PlayerSettings;
            }
            Some(Play) => self.start(cx),
            Some(Challenge(opponent)) => self.start_match(cx, opponent),
            Some(Leave) if opponent.is_some() => self.show_title(cx, Screen::Versus),
            Some(Leave) => self.show_title(cx, Screen::Title),
            Some(Ranked(rank)) => {
                self.screen = Screen::Ranking;
                self.rank = Some(rank);
            }
            None => {}
        }
    }

    /// Runs the page of the present screen. `has_left` is whether a player has just left a seat.
    fn show_page(
        &mut self,
        cx: &mut Context,
        opponent: Option<Opponent>,
        has_left: bool,
    ) -> Option<Choice> {
        let verdict = self.match_showing().map(|showing| versus::menus::verdict(&showing));
        let Self { screen, round, options, tables, browsed, .. } = self;
        if *screen != Screen::Scores {
            *browsed = options.mode;
        }
        let table = &mut tables[*browsed as usize];
        let home = if self.demo.is_some() { Screen::Title } else { Screen::Paused };
        let seats_home = if self.demo.is_some() { Screen::Joining } else { Screen::Paused };
        let player = self.configured;
        self.menu.player = if *screen == Screen::PlayerSettings { Some(player) } else { None };

        self.menu.update(cx, *screen, |ui| match screen {
            Screen::Title => title(ui, options, self.viewport),
            Screen::Scores => scores(ui, browsed, table),
            Screen::Settings => settings(ui, options, home),
            Screen::Controls => bindings(ui),
            Screen::Versus => versus::menus::opponents(ui, options),
            Screen::Joining => seats::joining(ui, has_left),
            Screen::PlayerSettings => {
                seats::settings(ui, player, &mut options.handlings[player], seats_home)
            }
            Screen::Paused => match opponent {
                Some(opponent) => versus::menus::paused(ui, opponent),
                None => paused(ui, round),
            },
            Screen::Results => match opponent.zip(verdict) {
                Some((opponent, verdict)) => versus::menus::results(ui, &verdict, opponent),
                None if self.autoplay => results(ui, round, None),
                None => results(ui, round, Some(table)),
            },
            Screen::Ranking => ranking(ui, round.mode, table, self.rank),
            Screen::Playing | Screen::Online => None,
        })
    }

    fn open(&mut self, cx: &mut Context, screen: Screen) {
        match (self.screen, screen) {
            (Screen::Versus, Screen::Joining) => cx.input.clear_players(),
            (_, Screen::Online) => self.online.open(),
            (Screen::Joining, Screen::Versus) => cx.input.reset_players(),
            _ => {}
        }
        self.screen = screen;
    }
}

/// A button for each choice.
pub fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, Choice); N]) -> Option<Choice> {
    let mut chosen = None;
    for (label, choice) in choices {
        if ui.button(label) {
            chosen = Some(choice);
        }
    }
    chosen
}

fn mode_row(ui: &mut Ui, mode: &mut Mode) {
    ui.choice("Mode", mode, Mode::ALL.map(|mode| (mode, mode.name())));
}

fn title(ui: &mut Ui, options: &mut Options, viewport: Viewport) -> Option<Choice> {
    let (area, align) = viewport.title().menu;
    ui.place(area, align);
    ui.theme.size = 20.5;
    let goal = match options.mode {
        Mode::Marathon | Mode::Versus => "Last as long as you can.",
        Mode::Sprint => "Clear 40 lines against the clock.",
        Mode::Ultra => "Score all you can in two minutes.",
    };
    // On a phone that lies on its side, the rows need all of the height.
    let has_hints = viewport.finger.is_none() || viewport.upright();
    let hint = |ui: &mut Ui, text| ui.hint(if has_hints { text } else { "" });
    let play = ui.button("Play") || ui.cx.input.pressed(Key::PadStart);
    hint(ui, goal);
    mode_row(ui, &mut options.mode);
    hint(ui, goal);
    if options.mode == Mode::Marathon {
        ui.slider("Level", &mut options.level, LEVELS, 1);
        hint(ui, "Higher levels fall faster and pay more.");
    }
    let versus = ui.button("Versus");
    hint(ui, "Play the bot, a friend, or online.");
    let page =
        buttons(ui, [("High scores", Open(Screen::Scores)), ("Settings", Open(Screen::Settings))]);
    if ui.button("Quit") {
        ui.cx.quit();
    }
    if play {
        Some(Play)
    } else if versus {
        Some(Open(Screen::Versus))
    } else {
        page
    }
}

fn scores(ui: &mut Ui, mode: &mut Mode, table: &Scores) -> Option<Choice> {
    let shown = *mode;
    ui.heading("High scores");
    mode_row(ui, mode);
    ui.scores(table, None, |value| written(shown, value));
    if ui.back() { Some(Open(Screen::Title)) } else { None }
}

fn settings(ui: &mut Ui, options: &mut Options, home: Screen) -> Option<Choice> {
    ui.theme.size = 20.0;
    ui.theme.width = 26.0;
    ui.heading("Settings");
    ui.settings();
    handling_rows(ui, &mut options.handlings[0]);
    ui.toggle("Ghost piece", &mut options.ghost);
    ui.hint("Shows where the piece will land.");
    let page = buttons(ui, [("Controls", Open(Screen::Controls))]);
    if ui.back() { Some(Open(home)) } else { page }
}

pub fn handling_rows(ui: &mut Ui, handling: &mut Handling) {
    ui.slider("Shift delay (DAS)", &mut handling.delay, DELAYS, 1);
    ui.show(milliseconds(handling.delay));
    ui.hint("How long a held direction waits before it repeats.");
    ui.slider("Shift repeat (ARR)", &mut handling.repeat, REPEATS, 1);
    ui.show(milliseconds(handling.repeat));
    ui.hint("The time for each column. 0 goes straight to the wall.");
}

fn bindings(ui: &mut Ui) -> Option<Choice> {
    ui.heading("Controls");
    ui.bindings(&controls::labelled());
    if ui.back() { Some(Open(Screen::Settings)) } else { None }
}

fn paused(ui: &mut Ui, round: &Round) -> Option<Choice> {
    ui.theme.width = 14.0;
    ui.heading("Paused");
    let resume = ui.button("Resume");
    // Only a round that has points is worth a question.
    let asked = ui.button("Restart");
    let has_points = round.tally.score > 0;
    let restart = ui.confirm(asked && has_points, "Give up this round?") || (asked && !has_points);
    let page =
        buttons(ui, [("Settings", Open(Screen::Settings)), ("End round", Open(Screen::Results))]);
    let back = ui.back() || ui.cx.input.pressed(Key::PadStart);
    if resume || back {
        Some(Open(Screen::Playing))
    } else if restart {
        Some(Play)
    } else {
        page
    }
}

/// How the round went. A result that is good enough for `table` asks for a name.
fn results(ui: &mut Ui, round: &Round, table: Option<&mut Scores>) -> Option<Choice> {
    let tally = round.tally;
    let value = options::result(round);
    let rank = match (&table, value) {
        (Some(table), Some(value)) => table.rank(value),
        _ => None,
    };
    ui.heading(match rank {
        Some(0) => "New record",
        Some(_) => "Top ten",
        None if round.end == Some(End::Finished) => "Finished",
        None => "Game over",
    });
    ui.value("Score", points(tally.score));
    ui.value("Time", stopwatch(round.ticks));
    ui.value("Lines", tally.lines);
    ui.value("Level", tally.level());
    ui.value("Tetrises", tally.tetrises);
    ui.value("T-spins", tally.spins);
    ui.value("Longest combo", tally.best_combo);
    let pace = (tally.pieces * SECOND) as f32 / round.ticks.max(1) as f32;
    ui.value("Pieces a second", format_args!("{pace:.2}"));
    ui.space(8.0);

    let (Some(table), Some(value), Some(_)) = (table, value, rank) else { return again(ui) };
    match ui.enter_score(table, value) {
        Some(rank) => Some(Ranked(rank)),
        // A player who skips the name still keeps the score.
        None if ui.back() => table.add_under_last_name(&mut ui.cx.saves, value).map(Ranked),
        None => None,
    }
}

fn ranking(ui: &mut Ui, mode: Mode, table: &Scores, rank: Option<usize>) -> Option<Choice> {
    ui.heading(mode.name());
    ui.scores(table, rank, |value| written(mode, value));
    ui.space(8.0);
    again(ui)
}

fn again(ui: &mut Ui) -> Option<Choice> {
    let choice = buttons(ui, [("Play again", Play), ("Title", Leave)]);
    let start = ui.cx.input.pressed(Key::PadStart);
    if ui.back() {
        Some(Leave)
    } else if start {
        Some(Play)
    } else {
        choice
    }
}
