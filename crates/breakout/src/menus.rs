//! Every screen but the game itself and the editor's. Start at `show_menu`.
//!
//! The menus are in immediate mode: each page is a function that declares its rows in every tick.
//! Where calls are joined by `|` and not `||`, each must run even if the one before it is true.

use crate::game::{Breakout, Screen};
use crate::look::{self, Layout, Viewport};
use crate::rules::{Mode, Phase, Power};
use engine::{prelude::*, thousands};

const MODES: [(Mode, &str); 2] = [(Mode::Arcade, "Arcade"), (Mode::Classic, "Classic")];

/// Between a list and the buttons beside it.
const GAP: f32 = 8.0;

impl Breakout {
    pub(crate) fn show_menu(&mut self, cx: &mut Context) {
        // The pages need the rest of the game while the menu is borrowed.
        let mut menu = std::mem::take(&mut self.menu);
        menu.update(cx, self.screen, |ui| match self.screen {
            Screen::Title => self.title(ui),
            Screen::Paused => self.paused(ui),
            Screen::Help => self.help(ui),
            Screen::Settings => self.settings(ui),
            Screen::Controls => self.rebinding(ui),
            Screen::Scores => self.scores(ui),
            Screen::Naming => self.naming(ui),
            Screen::Results => self.results(ui),
            Screen::Shelf => self.shelf(ui),
            Screen::Templates => self.templates(ui),
            Screen::Chosen => self.chosen(ui),
            Screen::PieceOptions => self.piece_options(ui),
            Screen::LevelOptions => self.level_options(ui),
            Screen::TableOptions => self.table_options(ui),
            Screen::Renaming => self.renaming(ui),
            Screen::Sharing => self.sharing(ui),
            Screen::Problem => self.problem(ui),
            Screen::Unsaved => self.unsaved(ui),
            Screen::Playing | Screen::Ending | Screen::Editing => {}
        });
        self.menu = menu;
    }

    fn title(&mut self, ui: &mut Ui) {
        ui.place(Layout::new(Viewport::of(ui.cx)).title_menu, 0.0);
        ui.theme.size = 18.0;
        let play = ui.button("Play") || ui.cx.input.pressed(Key::PadStart);
        let library = &mut self.library;
        ui.choice("Mode", &mut library.mode, MODES);
        if let Some(level) = library.custom() {
            ui.value("Level", &level.name);
        } else if library.mode == Mode::Arcade && library.reached > 1 {
            let open = (1..=library.reached).zip(&*library.arcade);
            ui.choice(
                "Level",
                &mut library.start,
                open.map(|(number, level)| (number, format!("{number}  {}", level.name))),
            );
        }
        self.browsed = library.mode;
        // Rows for a finger are tall, and two abreast they all fit.
        ui.columns(if ui.cx.input.using_touch() { 2 } else { 1 }, |ui| {
            self.link(ui, "High scores", Screen::Scores);
            self.link(ui, "Level editor", Screen::Shelf);
            self.link(ui, "How to play", Screen::Help);
            self.link(ui, "Settings", Screen::Settings);
        });
        if ui.button("Quit") {
            self.quit(ui.cx);
        }
        if play {
            self.start(ui.cx);
        }
    }

    fn paused(&mut self, ui: &mut Ui) {
        ui.theme.width = 16.0;
        ui.heading("Paused");
        if ui.button("Resume") | ui.back() | ui.cx.input.pressed("pause") {
            self.screen = Screen::Playing;
        }
        self.link(ui, "How to play", Screen::Help);
        self.link(ui, "Settings", Screen::Settings);
        self.offer_editor(ui);
        if ui.button("End game") {
            self.run.phase = Phase::Lost;
            self.finish(ui.cx);
        }
    }

    fn help(&mut self, ui: &mut Ui) {
        ui.theme.size = 18.0;
        ui.theme.width = if ui.cx.input.using_touch() { 36.0 } else { 32.0 };
        ui.heading("How to play");
        ui.label(look::ADVICE);
        let viewport = Viewport::of(ui.cx);
        let columns = if viewport.safe.width() < 560.0 * viewport.scale() { 1 } else { 2 };
        ui.enabled(false, |ui| {
            ui.columns(columns, |ui| {
                for (name, _) in Power::NAMED {
                    ui.widget(name, look::LEGEND_ROW * viewport.scale());
                }
            });
        });
        self.done(ui, self.home());
    }

    fn settings(&mut self, ui: &mut Ui) {
        ui.heading("Settings");
        ui.settings();
        ui.display_settings();
        self.link(ui, "Controls", Screen::Controls);
        self.done(ui, self.home());
    }

    fn rebinding(&mut self, ui: &mut Ui) {
        ui.heading("Controls");
        ui.bindings(&[
            ("Steer left", "left"),
            ("Steer right", "right"),
            ("Serve and fire", "fire"),
        ]);
        self.done(ui, Screen::Settings);
    }

    fn scores(&mut self, ui: &mut Ui) {
        ui.theme.size = 19.0;
        ui.heading("High scores");
        ui.choice("Mode", &mut self.browsed, MODES);
        ui.space(GAP);
        ui.scores(&self.library.tables[self.browsed as usize], None, thousands);
        self.done(ui, Screen::Title);
    }

    fn naming(&mut self, ui: &mut Ui) {
        ui.heading(if self.rank == Some(0) { "A new record" } else { "A high score" });
        ui.label(format_args!("{} points", thousands(self.run.score.into())));
        let scores = self.library.scores();
        let points = self.run.score.into();
        let rank = match ui.enter_score(scores, points) {
            None if ui.back() => scores.add_under_last_name(&mut ui.cx.saves, points),
            rank => rank,
        };
        if rank.is_some() {
            self.screen = Screen::Results;
            self.rank = rank;
        }
    }

    fn results(&mut self, ui: &mut Ui) {
        ui.theme.size = if self.rank.is_some() { 17.5 } else { 20.0 };
        ui.heading(if self.run.phase == Phase::Won { "Table cleared" } else { "Game over" });
        let score = thousands(self.run.score.into());
        let stage = self.run.mode.stage();
        ui.label(format_args!("{score} points, {} {}", stage.to_lowercase(), self.run.number));
        if self.rank.is_some() {
            ui.scores(self.library.scores(), self.rank, thousands);
        }
        ui.space(GAP);
        let again = ui.button("Play again") || ui.cx.input.pressed(Key::PadStart);
        self.offer_editor(ui);
        let from_list = self.trial == Some(Screen::Chosen);
        let leaves = ui.button(if from_list { "Done" } else { "Main menu" }) | ui.back();
        if leaves && from_list {
            self.open(ui.cx, Screen::Chosen);
        } else if leaves {
            self.show_title(ui.cx);
        } else if again {
            self.start(ui.cx);
        }
    }

    /// A way into the editor with the level in play, unless that is one of the game's.
    fn offer_editor(&mut self, ui: &mut Ui) {
        if matches!(self.trial, Some(Screen::Editing | Screen::Chosen)) {
            if ui.button("Edit") {
                self.open(ui.cx, Screen::Editing);
            }
        } else if self.plays_own_level() && ui.button("Keep and edit") {
            self.adopt(ui.cx, self.run.level().clone(), Screen::Editing);
        }
    }

    /// The screen that the lesser ones were opened from.
    fn home(&self) -> Screen {
        if self.demo { Screen::Title } else { Screen::Paused }
    }

    pub(crate) fn link(&mut self, ui: &mut Ui, label: &str, screen: Screen) {
        if ui.button(label) {
            self.screen = screen;
        }
    }

    pub(crate) fn done(&mut self, ui: &mut Ui, screen: Screen) {
        ui.space(GAP);
        if ui.button("Done") | ui.back() {
            self.screen = screen;
        }
    }
}
