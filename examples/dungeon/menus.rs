//! The pages: the title, joining, the save slots, the bag, the pause, the settings and the end.

use crate::rules::{EMBERS, Item, Quest};
use crate::view::{FIRE, INK, icon};
use crate::words::{ABOUT_ITEMS, Locale, TITLE};
use crate::{Dungeon, sound::Sounds};
use engine::{Controller, prelude::*, stopwatch};
use serde::{Deserialize, Serialize};

const SLOTS: [&str; 3] = ["1", "2", "3"];
const HOW_TO_JOIN: &str = "Press Space, Enter or a pad's button to join.";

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
    /// The keys of one of two players.
    Keys(usize),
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
        menu.player = match page {
            Page::Bag(player) | Page::Keys(player) => Some(player),
            _ => None,
        };
        if menu.player.is_some_and(|player| cx.input.player(player).missing()) {
            // Nobody is left to close it.
            return self.open(cx, Page::Pause);
        }
        // In a pause, another device can take the place of a pad that was unplugged. This comes
        // before the menu, so that the press does not also work it.
        if self.players == 2 && matches!(page, Page::Join | Page::Pause) {
            while cx.input.join(2, Controller::SPLIT).is_some() {}
        }

        let was_asking = menu.capturing();
        menu.update(cx, page, |ui| match page {
            Page::Title => self.title(ui),
            Page::Load => self.load_page(ui),
            Page::Join => self.join(ui),
            Page::Save => self.save_page(ui),
            Page::Bag(player) => self.bag(ui, player),
            Page::Pause => self.pause(ui),
            Page::Settings { in_play } => self.settings(ui, in_play),
            Page::Keys(player) => self.keys_page(ui, player),
            Page::Ending => self.ending(ui),
        });

        // The key that opens a page closes it too, unless it has meant something to the menu.
        let closes = match page {
            Page::Bag(player) => cx.input.pressed(Player(player, "bag")),
            Page::Pause => cx.input.pressed("pause"),
            _ => false,
        };
        if closes && !was_asking && !menu.capturing() && self.page == Some(page) {
            self.page = None;
        }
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
        ui.heading(language.get("Who is playing?"));
        ui.label(language.get(HOW_TO_JOIN));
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
                    Err(error) => {
                        let warning = language.get("Progress is not being saved");
                        ui.notify(format_args!("{warning}\n{error}"));
                    }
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
        if ui.back() {
            self.page = None;
        }
    }

    fn pause(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        ui.heading(language.get("Paused"));
        if ui.button(language.get("Continue")) | ui.back() {
            self.page = None;
        }
        if ui.button(language.get("Settings")) {
            self.open(ui.cx, Page::Settings { in_play: true });
        }
        self.leave_row(ui);
        for player in 0..self.players {
            if ui.cx.input.player(player).missing() {
                ui.heading(language.fill("Player {number}", [("number", &(player + 1))]));
                ui.label(language.get(HOW_TO_JOIN));
            }
        }
    }

    fn leave_row(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        let pressed = ui.button(language.get("Title screen"));
        if ui.confirm(pressed, language.get("Leave? What is not saved will be lost.")) {
            self.leave(ui.cx);
        }
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.input.assign(0, Controller::WHOLE);
        self.begin(Quest::default());
        self.open(cx, Page::Title);
    }

    fn settings(&mut self, ui: &mut Ui, in_play: bool) {
        let language = ui.cx.language();
        ui.heading(language.get("Settings"));
        self.language_row(ui);
        ui.settings();
        if self.players == 1 {
            key_rows(ui);
        } else if in_play {
            for player in 0..self.players {
                let pressed = ui.button(language.get("Controls"));
                ui.show(language.fill("Player {number}", [("number", &(player + 1))]));
                if pressed {
                    self.open(ui.cx, Page::Keys(player));
                }
            }
        } else {
            // Nobody knows yet who will have which device.
            ui.label(language.get("Two players choose their keys in a pause."));
        }
        if ui.back() {
            self.open(ui.cx, if in_play { Page::Pause } else { Page::Title });
        }
    }

    fn keys_page(&mut self, ui: &mut Ui, player: usize) {
        let language = ui.cx.language();
        ui.heading(language.fill("Player {number}", [("number", &(player + 1))]));
        key_rows(ui);
        if ui.back() {
            self.open(ui.cx, Page::Settings { in_play: true });
        }
    }

    fn language_row(&mut self, ui: &mut Ui) {
        let language = ui.cx.language();
        if ui.choice(language.get("Language"), &mut self.locale, Locale::ALL) {
            ui.cx.set_language(self.locale.language());
            ui.cx.saves.set("language", self.locale.code());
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

fn key_rows(ui: &mut Ui) {
    let language = ui.cx.language();
    let rows = [
        ("Left", "left"),
        ("Right", "right"),
        ("Up", "up"),
        ("Down", "down"),
        ("Sword", "act"),
        ("Bomb", "bomb"),
        ("Bag", "bag"),
        ("Pause", "pause"),
    ];
    ui.bindings(&rows.map(|(label, action)| (language.get(label), action)));
}
