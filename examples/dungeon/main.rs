//! The Last Ember: one or two heroes bring the fire back to a dark keep. It is a small whole game, with
//! a Tiled map, clips, lights, split screen, a crowd, dialogue in three scripts, a bag and save slots.
//!
//! ```sh
//! cargo run --example dungeon
//! cargo run --example dungeon -- --autoplay --players 2 --language ja
//! ```

mod hud;
mod menus;
mod rules;
mod sound;
mod talk;
#[cfg(test)]
mod tests;
mod view;
mod words;

use engine::{Controller, prelude::*};
use hud::Hud;
use menus::{Page, Slot};
use rules::{Controls, EMBERS, Event, Item, Level, Quest, World, bot};
use serde::{Deserialize, Serialize};
use sound::Sounds;
use std::rc::Rc;
use talk::Talk;
use view::View;
use words::Locale;

const MAP: &str = "keep.tmx";
/// The bot turns a page of dialogue once in so many ticks.
const READING_TICKS: u64 = 100;

/// The menu stands apart, so that a page can borrow it and change all the rest.
#[derive(Clone, Serialize, Deserialize)]
struct LastEmber {
    dungeon: Dungeon,
    menu: Menu,
}

#[derive(Clone, Serialize, Deserialize)]
struct Dungeon {
    world: World,
    view: View,
    hud: Hud,
    sounds: Sounds,
    /// While there is a page or a talk, the world waits.
    page: Option<Page>,
    talk: Option<Talk>,
    slots: [Slot; 3],
    /// What each player has taken from the bag, to use in the next tick.
    chosen: [Option<Item>; 2],
    players: usize,
    locale: Locale,
    autoplay: bool,
}

impl Game for LastEmber {
    fn load(cx: &mut Context) -> Result<Self> {
        bind_keys(cx);
        words::load_fonts(cx)?;
        let locale = cx.option("language")?.or(cx.saves.get("language")).unwrap_or(Locale::English);
        cx.set_language(locale.language());
        let players = cx.option("players")?.unwrap_or(1);
        if !(1..=2).contains(&players) {
            return Err(Error::new("--players is 1 or 2"));
        }
        let autoplay = cx.flag("autoplay");
        let playing = autoplay || cx.flag("play");
        // One who plays alone may use any device.
        cx.input.assign(0, Controller::WHOLE);
        if playing && players == 2 {
            cx.input.assign(0, &[Controller::LeftKeys, Controller::Pad(0)]);
            cx.input.assign(1, &[Controller::RightKeys, Controller::Pad(1)]);
        }

        let level: Level = cx.load(MAP)?;
        let world = World::new(Rc::new(level), Quest::default(), players);
        let sounds = Sounds::new(cx)?;
        let menu = Menu::new(menus::theme(&sounds));
        let dungeon = Dungeon {
            view: View::new(cx, &world)?,
            world,
            hud: Hud::default(),
            sounds,
            page: if playing { None } else { Some(Page::Title) },
            talk: None,
            slots: [const { Slot::Empty }; 3],
            chosen: [None; 2],
            players,
            locale,
            autoplay,
        };
        Ok(Self { dungeon, menu })
    }

    fn update(&mut self, cx: &mut Context) {
        let dungeon = &mut self.dungeon;
        if let Some(level) = cx.reload::<Level>(MAP) {
            let world = &dungeon.world;
            dungeon.world = World::new(Rc::new(level), world.quest.clone(), world.heroes.len());
        }
        if let Some(page) = dungeon.page {
            dungeon.browse(cx, &mut self.menu, page);
        } else if dungeon.talk.is_some() {
            dungeon.listen(cx);
        } else {
            dungeon.play(cx);
        }

        let paused = dungeon.page.is_some_and(|page| page.is_in_play() && page != Page::Ending);
        if !paused {
            dungeon.view.update(cx, &dungeon.world);
            dungeon.hud.update(cx, &dungeon.world, &dungeon.view);
        }
        dungeon.sounds.mix(cx, &dungeon.world, paused);
        dungeon.sounds.play(cx, &dungeon.world);
        dungeon.world.events.clear();
    }

    fn draw(&self, frame: &mut Frame) {
        self.dungeon.draw(frame);
        frame.touch_controls();
        self.menu.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        let Dungeon { world, page, talk, .. } = &self.dungeon;
        sum.add(world).add(&(page.is_some(), talk.is_some()));
    }

    fn summary(&self, summary: &mut Summary) {
        let quest = &self.dungeon.world.quest;
        summary.add("slain", quest.slain.len());
        summary.add("falls", quest.falls);
        summary.add("won", quest.won);
    }
}

impl Dungeon {
    fn begin(&mut self, quest: Quest) {
        self.world = World::new(self.world.level.clone(), quest, self.players);
        self.view.cut(&self.world);
        self.hud = Hud::default();
        self.page = None;
    }

    fn play(&mut self, cx: &mut Context) {
        let language = cx.language();
        cx.input.touch_controls(|pad| {
            pad.stick().actions(["left", "right", "up", "down"]);
            pad.button("act", language.get("Sword"));
            pad.button("bomb", language.get("Bomb"));
            pad.button("bag", language.get("Bag"));
            pad.pause("pause");
        });
        if cx.input.pressed("pause") || (cx.input.interrupted() && !self.autoplay) {
            return self.open(cx, Page::Pause);
        }
        let mut players = 0..self.world.heroes.len();
        let mut controls = Vec::new();
        for player in players.clone() {
            controls.push(self.controls(cx, player));
        }
        self.world.update(&controls, cx.dt);
        self.view.strides.tick(cx);

        if let Some(player) = players.find(|&player| cx.input.pressed(Player(player, "bag"))) {
            self.open(cx, Page::Bag(player));
        }
        // Some events stop the play, for a page or for what the keeper has to say.
        for event in self.world.events.clone() {
            let quest = &self.world.quest;
            let lines: &[&str] = match event {
                Event::Prayed(_) if !self.autoplay => return self.open(cx, Page::Save),
                Event::Won => &words::THANKS,
                Event::MetKeeper(_) if quest.won => &words::THANKS[1..],
                Event::MetKeeper(_) if quest.count(Item::Ember) >= EMBERS => &[words::URGING],
                Event::MetKeeper(true) => &words::WELCOME,
                Event::MetKeeper(false) => &[words::REMINDER],
                _ => continue,
            };
            self.talk = Some(Talk::new(cx, lines));
        }
    }

    fn controls(&mut self, cx: &Context, player: usize) -> Controls {
        if self.autoplay {
            return bot::controls(&self.world, player);
        }
        let value = |action| cx.input.value(Player(player, action));
        let pressed = |action| cx.input.pressed(Player(player, action));
        let mut item = self.chosen[player].take();
        if item.is_none() && pressed("bomb") {
            item = Some(Item::Bomb);
        }
        Controls {
            way: vec2(value("right") - value("left"), value("down") - value("up")),
            swing: pressed("act") || value("act") > 0.0,
            act: pressed("act"),
            item,
        }
    }

    fn listen(&mut self, cx: &mut Context) {
        let Some(talk) = &mut self.talk else { return };
        if talk.is_speaking() {
            self.sounds.speak(cx);
        }
        let next = cx.input.confirmed()
            || cx.input.pressed("act")
            || cx.input.pressed(Key::MouseLeft)
            || (self.autoplay && cx.ticks().is_multiple_of(READING_TICKS));
        if !talk.update(cx.dt, next) || cx.input.cancelled() {
            self.talk = None;
            if self.world.quest.won {
                self.open(cx, Page::Ending);
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(view::ROCK);
        let in_play = self.page.is_none_or(Page::is_in_play);
        let players = if in_play { self.world.heroes.len() } else { 1 };
        for player in 0..players {
            let area = hud::viewport(frame.view(), player, players);
            let camera = self.view.cameras[player].at(frame);
            frame.viewport(area, &camera, |frame| {
                frame.pixelated(|frame| self.view.draw(frame, &self.world));
            });
            if players == 2 {
                frame.rect(area).outline(1.0).color(view::CLOAKS[player].alpha(0.6));
            }
            if in_play {
                let corner = area.min.max(frame.safe_area().min);
                Hud::draw_belongings(frame, &self.world, &self.view, player, corner);
            }
            if self.page.is_none() && self.talk.is_none() {
                let feet = self.view.feet(frame, self.world.heroes[player].walker);
                let head = camera.to_view(feet - vec2(0.0, 24.0), area);
                self.hud.draw_over_hero(frame, &self.world, player, head);
            }
        }
        if let Some(talk) = &self.talk {
            talk.draw(frame);
        }
    }
}

fn bind_keys(cx: &mut Context) {
    use Key::*;
    cx.bind("left", &[Left, A, PadLeft, StickLeft]);
    cx.bind("right", &[Right, D, PadRight, StickRight]);
    cx.bind("up", &[Up, W, PadUp, StickUp]);
    cx.bind("down", &[Down, S, PadDown, StickDown]);
    cx.bind("act", &[Space, Enter, PadA]);
    cx.bind("bomb", &[E, Period, PadX]);
    cx.bind("bag", &[Q, Slash, PadY]);
    cx.bind("pause", &[Escape, PadStart]);
}

fn config() -> Config {
    // The view is at least a square, and grows to fill a screen that is wide or tall.
    Config::new(words::TITLE)
        .size(240.0, 240.0)
        .scale(Scale::IntegerExpand)
        .window(1280, 720)
        .flag("play", "Skip the title")
        .flag("autoplay", "Let a bot play")
        .option("players", "N", "1 or 2")
        .option("language", "CODE", "en, ja or ar")
        .snapshots::<LastEmber>()
        .checkpoints::<LastEmber>()
        .assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/dungeon"))
}

fn main() -> ExitCode {
    engine::run::<LastEmber>(config())
}
