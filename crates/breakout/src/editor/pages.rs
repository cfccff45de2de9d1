//! The editor's screens: the list of the player's levels, and the menus round the table.

use super::{Editor, link, shelf};
use crate::game::{Breakout, Screen};
use crate::look::Viewport;
use crate::rules::{Level, Mode, Run, SECOND};
use engine::prelude::*;

const FULL: &str = "The list of levels is full. Delete one first.";

impl Breakout {
    /// One tick at the editor's table.
    pub(crate) fn edit(&mut self, cx: &mut Context) {
        match self.editor.update(cx) {
            Some(Screen::Playing) => self.try_level(cx, Screen::Editing),
            Some(screen) => self.open(cx, screen),
            None => {}
        }
    }

    /// Saves what the editor has changed in this tick, and shows it.
    pub(crate) fn follow_editor(&mut self, cx: &mut Context, in_editor: bool) {
        if cx.saves.changed_elsewhere() {
            if self.editor.draft.follow_other_copy(&mut cx.saves) {
                self.editor
                    .say("Another window changed this level, so yours is now a separate one.");
            }
            if in_editor {
                self.lay_table();
            }
        }
        let pieces = self.run.level().pieces.len();
        if self.editor.draft.save(&mut cx.saves) {
            self.has_edited = true;
            if in_editor {
                self.sounds.edited(cx, self.editor.level().pieces.len().cmp(&pieces));
                self.lay_table();
            }
        }
    }

    /// Puts the editor's level on the table, standing still.
    fn lay_table(&mut self) {
        self.run = Run::new(Mode::Arcade, [self.editor.level().clone()].into(), 1, 0);
        // By then its pieces have risen out of the cloth.
        self.run.ticks = 2 * SECOND;
    }

    /// Goes to one of the screens that have the editor's level behind them.
    pub(crate) fn open(&mut self, cx: &Context, screen: Screen) {
        let from_list = matches!(self.screen, Screen::Shelf | Screen::Templates | Screen::Chosen);
        self.screen = screen;
        self.demo = false;
        self.trial = None;
        // Whoever came here by keys or a pad needs to see a cursor.
        if from_list && screen == Screen::Editing && cx.input.device() != Device::Mouse {
            self.editor.take_keys();
        }
        self.editor.rest();
        self.look.clear();
        self.lay_table();
    }

    /// Plays the editor's level, and goes back to `home` afterwards.
    pub(crate) fn try_level(&mut self, cx: &mut Context, home: Screen) {
        self.editor.rest();
        self.trial = Some(home);
        self.start(cx);
    }

    /// Opens a copy of a level, which joins the player's own at once.
    pub(crate) fn adopt(&mut self, cx: &mut Context, mut level: Level, screen: Screen) {
        if shelf::free_slot(&cx.saves).is_none() {
            return self.report(cx, FULL);
        }
        level.name = shelf::unique_name(&cx.saves, &level.name);
        self.editor = Editor::new(level, None);
        self.editor.draft.store(&mut cx.saves);
        self.has_edited = true;
        self.open(cx, screen);
    }

    /// Shows what went wrong, on a page that leads to the list of levels.
    fn report(&mut self, cx: &mut Context, problem: impl std::fmt::Display) {
        self.show_shelf(cx);
        self.screen = Screen::Problem;
        self.parent = Screen::Shelf;
        self.problem = problem.to_string();
    }

    /// Adds a level file that is dropped on the window to the player's levels.
    pub(crate) fn take_dropped_file(&mut self, cx: &mut Context) {
        let Some(path) = cx.dropped().map(std::path::Path::to_owned) else { return };
        match cx.read(&path, Level::parse_draft) {
            Ok(level) => self.adopt(cx, level, Screen::Chosen),
            Err(error) => self.report(cx, error),
        }
    }

    fn show_shelf(&mut self, cx: &mut Context) {
        if !self.demo {
            self.show_title(cx);
        }
        self.editor = Editor::new(Level::default(), None);
        self.screen = Screen::Shelf;
    }

    pub(crate) fn shelf(&mut self, ui: &mut Ui) {
        ui.heading("My levels");
        let new = ui.button("New level");
        self.link(ui, "Start from an Arcade level", Screen::Templates);
        let levels = shelf::list(&ui.cx.saves);
        if new && levels.len() as u32 == shelf::MOST_LEVELS {
            ui.notify(FULL);
        } else if new {
            self.editor = Editor::blank(&ui.cx.saves);
            self.open(ui.cx, Screen::Editing);
        }
        if !levels.is_empty() {
            ui.heading("Saved");
        }
        for (slot, name) in levels {
            let text = if ui.button(&name) { shelf::get(&ui.cx.saves, slot) } else { None };
            let level = text.map(|text| Level::parse_draft(&text));
            let why = "cannot be read: it is damaged, or a newer version made it";
            if ui.confirm(matches!(level, Some(Err(_))), format_args!("{name} {why}. Delete it?")) {
                shelf::remove(&mut ui.cx.saves, slot);
            }
            if let Some(Ok(level)) = level {
                self.editor = Editor::new(level, Some(slot));
                self.open(ui.cx, Screen::Chosen);
            }
        }
        self.done(ui, Screen::Title);
    }

    pub(crate) fn templates(&mut self, ui: &mut Ui) {
        ui.heading("Start from");
        let arcade = self.library.arcade.clone();
        for (number, level) in (1..).zip(&*arcade) {
            if ui.button(format_args!("{number}  {}", level.name)) {
                self.adopt(ui.cx, level.clone(), Screen::Editing);
            }
        }
        if ui.back() {
            self.screen = Screen::Shelf;
        }
    }

    /// What can be done with one of the player's levels.
    pub(crate) fn chosen(&mut self, ui: &mut Ui) {
        beside_table(ui);
        let level = self.editor.level();
        let name = level.name.clone();
        let playable = level.has_bricks();
        ui.heading(&name);
        self.parent = Screen::Chosen;
        if ui.button("Edit") {
            self.open(ui.cx, Screen::Editing);
        }
        if ui.enabled(playable, |ui| ui.button("Play")) {
            self.try_level(ui.cx, Screen::Chosen);
        }
        self.link(ui, "Share", Screen::Sharing);
        self.link(ui, "Rename", Screen::Renaming);
        if ui.button("Make a copy") {
            self.adopt(ui.cx, self.editor.level().clone(), Screen::Chosen);
            if self.screen == Screen::Chosen {
                ui.notify("This is the copy.");
            }
        }
        let asked = ui.button("Delete");
        if ui.confirm(asked, format_args!("Delete {name}? This cannot be undone.")) {
            if let Some(slot) = self.editor.draft.slot() {
                shelf::remove(&mut ui.cx.saves, slot);
            }
            self.show_shelf(ui.cx);
        }
        if ui.button("Done") | ui.back() {
            self.show_shelf(ui.cx);
        }
    }

    pub(crate) fn level_options(&mut self, ui: &mut Ui) {
        ui.heading(&self.editor.level().name);
        if ui.button("Keep editing") | ui.back() {
            self.open(ui.cx, Screen::Editing);
        }
        self.parent = Screen::LevelOptions;
        self.link(ui, "Name and hint", Screen::Renaming);
        self.link(ui, "Table and power-ups", Screen::TableOptions);
        self.link(ui, "Share", Screen::Sharing);
        if ui.enabled(!self.editor.level().pieces.is_empty(), |ui| ui.button("Clear the table")) {
            self.editor.draft.edit().pieces.clear();
            self.editor.chosen = None;
            self.editor.say("Undo brings the pieces back.");
            self.open(ui.cx, Screen::Editing);
        }
        let leaves = ui.button("Save and leave");
        let lacks_room = self.editor.draft.lacks_room(&ui.cx.saves);
        let question = "There is no room to save this level. Leave, and lose the changes?";
        if ui.confirm(leaves && lacks_room, question) || (leaves && !lacks_room) {
            self.show_shelf(ui.cx);
        }
    }

    pub(crate) fn renaming(&mut self, ui: &mut Ui) {
        ui.theme.width = 28.0;
        ui.heading("Name and hint");
        let entered = self.editor.name_row(ui) | self.editor.hint_row(ui);
        if entered | ui.button("Done") | ui.back() {
            // Reading its text back trims both, and gives an empty name the usual one.
            self.editor.draft.commit();
            self.editor.draft.revert();
            self.screen = self.parent;
        }
    }

    pub(crate) fn table_options(&mut self, ui: &mut Ui) {
        beside_table(ui);
        ui.heading("Table");
        self.editor.table_rows(ui);
        if ui.button("Done") | ui.back() {
            self.open(ui.cx, Screen::LevelOptions);
        }
    }

    pub(crate) fn piece_options(&mut self, ui: &mut Ui) {
        beside_table(ui);
        ui.heading(if self.editor.chosen.is_some() { "This piece" } else { "The next piece" });
        self.editor.piece_rows(ui);
        let removes = self.editor.chosen.is_some() && ui.button("Remove it");
        if removes {
            self.editor.erase_chosen();
        }
        if removes | ui.button("Done") | ui.back() {
            self.open(ui.cx, Screen::Editing);
        }
    }

    pub(crate) fn sharing(&mut self, ui: &mut Ui) {
        ui.heading("Share");
        let level = self.editor.level();
        if !level.has_bricks() {
            ui.label("Nothing in this level breaks yet, so nobody could finish it.");
        }
        ui.enabled(level.has_bricks(), |ui| share(ui, level));
        self.done(ui, self.parent);
    }

    pub(crate) fn problem(&mut self, ui: &mut Ui) {
        ui.theme.width = 26.0;
        ui.heading("The level did not open");
        ui.label(&self.problem);
        self.done(ui, self.parent);
    }

    /// Asks before the game ends with levels that could not be saved.
    pub(crate) fn unsaved(&mut self, ui: &mut Ui) {
        ui.theme.width = 26.0;
        ui.heading("Your levels are not saved");
        ui.label(ui.cx.saves.error().unwrap_or(FULL).to_owned());
        ui.label("To keep a level, go back and copy it from its Share page.");
        if ui.button("Go back") | ui.back() {
            self.screen = self.interrupted;
        }
        if ui.button("Quit anyway") {
            ui.cx.quit();
        }
    }

    /// Whether ending the game now would lose work.
    pub(crate) fn has_unsaved_work(&self, saves: &Saves) -> bool {
        self.has_edited && (saves.error().is_some() || self.editor.draft.lacks_room(saves))
    }
}

fn share(ui: &mut Ui, level: &Level) {
    // A page has an address but no folder, and a desktop the other way about.
    match ui.cx.link(&[]) {
        Some(_) if ui.button("Copy a link") => match link::encode(level) {
            Ok(word) => {
                let address = ui.cx.link(&["--link", &word]).unwrap_or_default();
                ui.cx.input.copy(&address);
                ui.notify("The link is copied. Whoever opens it plays this level.");
            }
            Err(error) => ui.notify(error),
        },
        None if ui.button("Save as a file") => {
            let name = file_name(level);
            ui.cx.saves.export(&name, level.to_string().as_bytes());
            ui.notify(format_args!("Look for export-{name} beside the game's saves."));
        }
        _ => {}
    }
    if ui.button("Copy as text") {
        ui.cx.input.copy(&level.to_string());
        ui.notify("The text of its level file is copied.");
    }
}

/// Such as `level-my-level-2.txt`.
fn file_name(level: &Level) -> String {
    let spaced = level.name.replace(|c: char| !c.is_alphanumeric(), " ").to_lowercase();
    let mut name = String::from("level");
    for word in spaced.split_whitespace() {
        name.push('-');
        name.push_str(word);
    }
    name + ".txt"
}

/// Keeps a panel off the map: at the right, or on a tall screen at the bottom.
fn beside_table(ui: &mut Ui) {
    let viewport = Viewport::of(ui.cx);
    let mut area = viewport.safe.grow(-8.0);
    ui.theme.size = 17.0;
    if area.height() > 1.3 * area.width() {
        area.min.y += area.height() * 0.36;
        return ui.place(area, 1.0);
    }
    area.min.x = area.min.x.max(area.max.x - 360.0 * viewport.scale() * viewport.scale());
    ui.place(area, 0.5);
}
