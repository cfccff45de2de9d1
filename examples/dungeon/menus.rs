//! The pages: the title, joining, the save slots, the bag, the pause, the settings and the end.

use crate::rules::{EMBERS, Item, Quest};
use crate::view::{FIRE, INK, icon};
use crate::words::{ABOUT_ITEMS, TITLE, Tongue};
use crate::{Dungeon, sound::Sounds};
use engine::{Controller, prelude::*, stopwatch};
use serde::{Deserialize, Serialize};

const SLOTS: [&str; 3] = ["1", "2", "3"];

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Page {
    Title,
    Load,
    Join,
    Save,
    /// Of one player, who alone can work it.
    Bag(usize),
    Pause,
    Settings {
        in_play: bool,
    },
    Ending,
}

impl Page {
    /// Whether a game is under way behind it.
    pub fn is_in_play(self) -> bool {
        !matches!(self, Self::Title | Self::Load | Self::Join | Self::Settings { in_play: false })
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Slot {
    Empty,
    Damaged,
    Full(Quest),
}

pub fn theme(sounds: &Sounds) -> Theme {
    let mut theme = Theme::default();
    theme.size = 10.0;
    theme.width = 19.0;
    theme.accent = FIRE;
    theme.panel = INK.alpha(0.93);
    theme.move_sound = Some(sounds.tick);
    theme.confirm_sound = Some(sounds.tick);
    theme
}

impl Dungeon {
    pub fn open(&mut self, cx: &mut Context, page: Page) {
        self.page = Some(page);
        if matches!(page, Page::Load | Page::Save) {
            self.slots = SLOTS.map(|name| match cx.load_slot(name) {
                Ok(Some(quest)) => Slot::Full(quest),
                Ok(None) => Slot::Empty,
                Err(_) => Slot::Damaged,
            });
        }
    }

    /// One tick of the page that is open.
    pub fn browse(&mut self, cx: &mut Context, menu: &mut Menu, page: Page) {
        menu.player = if let Page::Bag(player) = page { Some(player) } else { None };
        menu.update(cx, page, |ui| match page {
            Page::Title => self.title(ui),
            Page::Load => self.load_page(ui),
            Page::Join => self.join(ui),
            Page::Save => self.save_page(ui),
            Page::Bag(player) => self.bag(ui, player),
            Page::Pause => self.pause(ui),
            Page::Settings { in_play } => self.settings(ui, in_play),
            Page::Ending => self.ending(ui),
        });
    }

    fn title(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        // On a wide screen it stands aside, and shows the hall.
        let room = ui.cx.safe_area().grow(-8.0);
        if room.width() > 1.5 * room.height() {
            ui.place(Rect::at(room.min, vec2(170.0, room.height())), 0.5);
        }
        ui.heading(language.get(TITLE));
        if ui.button(language.get("New game")) {
            self.gather(ui.cx, Quest::default());
        }
        if ui.button(language.get("Load")) {
            self.open(ui.cx, Page::Load);
        }
        ui.choice(language.get("Players"), &mut self.players, [(1, "1"), (2, "2")]);
        self.language_row(ui);
        if ui.button(language.get("Settings")) {
            self.open(ui.cx, Page::Settings { in_play: false });
        }
        if ui.button(language.get("Quit")) {
            ui.cx.quit();
        }
    }

    /// Begins a quest, and first asks two players for their devices.
    fn gather(&mut self, cx: &mut Context, quest: Quest) {
        self.begin(quest);
        if self.players == 2 {
            cx.input.clear_players();
            self.open(cx, Page::Join);
        }
    }

    fn join(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        ui.cx.input.join(2, Controller::SPLIT);
        ui.heading(language.get("Who is playing?"));
        ui.label(language.get("Press Space, Enter or a pad's button to join."));
        let joined = [0, 1].map(|player| ui.cx.input.player(player).joined());
        for (number, joined) in (1..).zip(joined) {
            let state = if joined { language.get("Ready") } else { "…" };
            ui.value(language.fill("Player {number}", [("number", &number)]), state);
        }
        if joined == [true; 2] {
            self.page = None;
        } else if ui.back() {
            self.leave(ui.cx);
        }
    }

    /// A button that tells what a slot holds.
    fn slot_row(&self, ui: &mut Ui, index: usize) -> bool {
        let language = ui.cx.language();
        let pressed = ui.button(language.fill("Slot {number}", [("number", &SLOTS[index])]));
        match &self.slots[index] {
            Slot::Empty => ui.show(language.get("Empty")),
            Slot::Damaged => ui.show(language.get("Damaged")),
            Slot::Full(quest) => {
                let embers = if quest.won { EMBERS } else { quest.count(Item::Ember) };
                ui.show(format_args!("{}   {embers}/{EMBERS}", stopwatch(quest.seconds as f32)));
                ui.icon(self.view.items, Some(icon(Item::Ember as usize)));
            }
        }
        pressed
    }

    fn load_page(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        ui.heading(language.get("Load"));
        for index in 0..SLOTS.len() {
            let is_full = matches!(self.slots[index], Slot::Full(_));
            if ui.enabled(is_full, |ui| self.slot_row(ui, index))
                && let Slot::Full(quest) = self.slots[index].clone()
            {
                self.gather(ui.cx, quest);
            }
        }
        if ui.button(language.get("Back")) | ui.back() {
            self.open(ui.cx, Page::Title);
        }
    }

    fn save_page(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        ui.heading(language.get("Save"));
        for (index, name) in SLOTS.into_iter().enumerate() {
            let pressed = self.slot_row(ui, index);
            let is_empty = self.slots[index] == Slot::Empty;
            let agreed = ui.confirm(pressed && !is_empty, language.get("Replace this saved game?"));
            if agreed || (pressed && is_empty) {
                match ui.cx.save_slot(name, &self.world.quest) {
                    Ok(()) => ui.notify(language.get("Saved")),
                    Err(error) => ui.notify(error),
                }
                self.open(ui.cx, Page::Save);
            }
        }
        if ui.button(language.get("Continue")) | ui.back() {
            self.page = None;
        }
    }

    fn bag(&mut self, ui: &mut Ui, player: usize) {
        let language = ui.cx.language();
        ui.heading(language.get("Bag"));
        ui.columns(Item::ALL.len(), |ui| {
            for item in Item::ALL {
                if ui.slot(language.get(item.name())) && self.world.can_use(player, item) {
                    self.chosen[player] = Some(item);
                    self.page = None;
                }
                ui.icon(self.view.items, Some(icon(item as usize)));
                ui.show(self.world.quest.count(item));
                ui.hint(language.get(ABOUT_ITEMS[item as usize]));
            }
        });
        if ui.back() | ui.cx.input.pressed(Player(player, "bag")) {
            self.page = None;
        }
    }

    fn pause(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        ui.heading(language.get("Paused"));
        if ui.button(language.get("Continue")) | ui.back() | ui.cx.input.pressed("pause") {
            self.page = None;
        }
        if ui.button(language.get("Settings")) {
            self.open(ui.cx, Page::Settings { in_play: true });
        }
        self.leave_row(ui);
    }

    fn leave_row(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        let pressed = ui.button(language.get("Title screen"));
        if ui.confirm(pressed, language.get("Leave? What is not saved will be lost.")) {
            self.leave(ui.cx);
        }
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.input.reset_players();
        self.begin(Quest::default());
        self.open(cx, Page::Title);
    }

    fn settings(&mut self, ui: &mut Ui, in_play: bool) {
        let language = ui.cx.language();
        ui.heading(language.get("Settings"));
        self.language_row(ui);
        ui.settings();
        let rows = [
            ("Left", "left"),
            ("Right", "right"),
            ("Up", "up"),
            ("Down", "down"),
            ("Sword", "act"),
            ("Bomb", "bomb"),
            ("Bag", "bag"),
        ];
        ui.bindings(&rows.map(|(label, action)| (language.get(label), action)));
        if ui.back() {
            self.open(ui.cx, if in_play { Page::Pause } else { Page::Title });
        }
    }

    fn language_row(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        if ui.choice(language.get("Language"), &mut self.tongue, Tongue::ALL) {
            ui.cx.set_language(self.tongue.language());
            ui.cx.saves.set("language", self.tongue.code());
        }
    }

    fn ending(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        let quest = &self.world.quest;
        ui.heading(language.get("The fire is back"));
        ui.value(language.get("Time"), stopwatch(quest.seconds as f32));
        let foes = self.world.level.sleepers.len();
        ui.value(language.get("Foes"), format_args!("{}/{foes}", quest.slain.len()));
        ui.value(language.get("Falls"), quest.falls);
        if ui.button(language.get("Continue")) | ui.back() {
            self.page = None;
        }
        self.leave_row(ui);
    }
}
