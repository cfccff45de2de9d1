//! The screens that are menus. Each declares its rows and gives what the player chose.

use crate::figures::{milliseconds, points, stopwatch};
use crate::look::Room;
use crate::options::{self, DELAYS, LEVELS, Options, REPEATS, written};
use crate::rules::{End, Handling, Mode, Round, SECOND};
use crate::versus::{self, Opponent, seats};
use crate::{Screen, Tetris, controls};
use engine::prelude::*;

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
        let verdict = self.match_showing().map(|showing| versus::menus::verdict(&showing));
        let Self { screen, round, options, tables, browsed, .. } = self;
        let before = *options;
        if *screen != Screen::Scores {
            *browsed = options.mode;
        }
        let table = &mut tables[*browsed as usize];
        let home = if self.demo.is_some() { Screen::Title } else { Screen::Paused };
        let seats_home = if self.demo.is_some() { Screen::Joining } else { Screen::Paused };
        let player = self.configured;
        self.menu.player = (*screen == Screen::PlayerSettings).then_some(player);
        let choice = self.menu.update(cx, *screen, |ui| match screen {
            Screen::Title => title(ui, options, self.room),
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
                None => results(ui, round, (!self.autoplay).then_some(table)),
            },
            Screen::Ranking => ranking(ui, round.mode, table, self.rank),
            Screen::Playing | Screen::Online => None,
        });
        if *options != before {
            options.save(&mut cx.saves);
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
            Some(Ranked(rank)) => (self.screen, self.rank) = (Screen::Ranking, Some(rank)),
            None => {}
        }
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
    choices
        .into_iter()
        .fold(None, |chosen, (label, choice)| ui.button(label).then_some(choice).or(chosen))
}

fn mode_row(ui: &mut Ui, mode: &mut Mode) {
    ui.choice("Mode", mode, Mode::ALL.map(|mode| (mode, mode.name())));
}

fn title(ui: &mut Ui, options: &mut Options, room: Room) -> Option<Choice> {
    let (area, align) = room.title().menu;
    ui.place(area, align);
    ui.theme.size = 20.5;
    let goal = match options.mode {
        Mode::Marathon | Mode::Versus => "Last as long as you can.",
        Mode::Sprint => "Clear 40 lines against the clock.",
        Mode::Ultra => "Score all you can in two minutes.",
    };
    // On a phone that lies on its side, the rows need all of the height.
    let has_hints = room.finger.is_none() || room.upright();
    let hint = |ui: &mut Ui, text| ui.hint(if has_hints { text } else { "" });
    let play = ui.button("Play") || ui.cx.input.pressed(Key::PadStart);
    hint(ui, goal);
    mode_row(ui, &mut options.mode);
    hint(ui, goal);
    if options.mode == Mode::Marathon {
        ui.slider("Level", &mut options.level, LEVELS, 1);
        hint(ui, "Higher levels fall faster and pay more.");
    }
    let versus = ui.button("Versus").then_some(Open(Screen::Versus));
    hint(ui, "Play the bot, a friend, or online.");
    let page =
        buttons(ui, [("High scores", Open(Screen::Scores)), ("Settings", Open(Screen::Settings))]);
    if ui.button("Quit") {
        ui.cx.quit();
    }
    play.then_some(Play).or(versus).or(page)
}

fn scores(ui: &mut Ui, mode: &mut Mode, table: &Scores) -> Option<Choice> {
    let shown = *mode;
    ui.heading("High scores");
    mode_row(ui, mode);
    ui.scores(table, None, |value| written(shown, value));
    ui.back().then_some(Open(Screen::Title))
}

fn settings(ui: &mut Ui, options: &mut Options, home: Screen) -> Option<Choice> {
    ui.theme.size = 20.0;
    ui.theme.width = 26.0;
    ui.heading("Settings");
    ui.settings();
    handling_rows(ui, &mut options.handlings[0]);
    ui.toggle("Ghost piece", &mut options.ghost);
    ui.hint("Shows where the piece will land.");
    let page = ui.button("Controls").then_some(Open(Screen::Controls));
    ui.back().then_some(Open(home)).or(page)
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
    ui.back().then_some(Open(Screen::Settings))
}

fn paused(ui: &mut Ui, round: &Round) -> Option<Choice> {
    ui.theme.width = 14.0;
    ui.heading("Paused");
    let resume = ui.button("Resume").then_some(Open(Screen::Playing));
    let (restart, has_points) = (ui.button("Restart"), round.tally.score > 0);
    let restart =
        ui.confirm(restart && has_points, "Give up this round?") || restart && !has_points;
    let page =
        buttons(ui, [("Settings", Open(Screen::Settings)), ("End round", Open(Screen::Results))]);
    let choice = resume.or(restart.then_some(Play)).or(page);
    let resume = ui.back() || ui.cx.input.pressed(Key::PadStart);
    resume.then_some(Open(Screen::Playing)).or(choice)
}

/// How the round went. A result that is good enough for `table` asks for a name.
fn results(ui: &mut Ui, round: &Round, table: Option<&mut Scores>) -> Option<Choice> {
    let (tally, result) = (round.tally, options::result(round));
    let entry =
        table.zip(result).and_then(|(table, value)| Some((table.rank(value)?, table, value)));
    ui.heading(match (&entry, round.end) {
        (Some((0, ..)), _) => "New record",
        (Some(_), _) => "Top ten",
        (_, Some(End::Finished)) => "Finished",
        _ => "Game over",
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
    match entry {
        Some((_, table, value)) => match ui.enter_score(table, value) {
            None if ui.back() => table.add_under_last_name(&mut ui.cx.saves, value).map(Ranked),
            rank => rank.map(Ranked),
        },
        None => again(ui),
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
    let start = ui.cx.input.pressed(Key::PadStart).then_some(Play);
    ui.back().then_some(Leave).or(start).or(choice)
}
