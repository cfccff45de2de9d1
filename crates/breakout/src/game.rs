//! Which screen is up, and how input, the rules, sound and looks are joined in each tick.

use crate::library::{self, Library};
use crate::look::{self, Layout, Look};
use crate::rules::{Bot, Controls, Mode, Phase, Power, Run};
use crate::sound::Sounds;
use engine::{Transition, prelude::*};
use serde::{Deserialize, Serialize};

/// Ticks for which the keys must rest after a game, or they would end up in the player's name.
const REST: u64 = 60;

/// What the player is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Screen {
    /// The main menu, with the bot playing behind it.
    Title,
    /// The game.
    Playing,
    /// The game, standing still.
    Paused,
    /// What the pieces and the power-ups are.
    Help,
    /// Volumes and the like.
    Settings,
    /// Rebinding.
    Controls,
    /// The high scores.
    Scores,
    /// A game has ended with a high score, which needs a name.
    Naming,
    /// A game has ended.
    Results,
    /// The last ball is gone, and the player may still be pressing keys.
    Ending,
}

/// All of the game's state.
#[derive(Clone, Serialize, Deserialize)]
pub struct Breakout {
    /// What the player is looking at.
    pub screen: Screen,
    /// The player's game, or the bot's behind the title.
    pub run: Run,
    /// The menu of whichever screen has one.
    pub menu: Menu,
    pub(crate) library: Library,
    /// Whether `run` is the title's.
    pub(crate) demo: bool,
    /// The row of the high scores that the last game took.
    pub(crate) rank: Option<usize>,
    /// The mode whose high scores are on show.
    pub(crate) browsed: Mode,
    /// The tick in which the last game ended.
    ended: u64,
    autoplay: bool,
    bot: Bot,
    /// Where the mouse was a tick ago.
    pointer: Vec2,
    look: Look,
    transition: Transition<bool>,
    sounds: Sounds,
}

impl Game for Breakout {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("left", &[Key::Left, Key::A, Key::PadLeft, Key::StickLeft]);
        cx.bind("right", &[Key::Right, Key::D, Key::PadRight, Key::StickRight]);
        cx.bind("fire", &[Key::Space, Key::Up, Key::MouseLeft, Key::PadA, Key::PadRightTrigger]);
        cx.bind("pause", &[Key::Escape, Key::P, Key::PadStart]);
        cx.bind_axis("steer", "left", "right");

        let (library, sounds) = (Library::load(cx)?, Sounds::load(cx)?);
        let (autoplay, mut theme) = (cx.flag("autoplay"), look::theme());
        (theme.move_sound, theme.confirm_sound) = (Some(sounds.tick), Some(sounds.confirm));
        let demo = !(autoplay || cx.flag("play") || library.custom().is_some());
        Ok(Self {
            screen: if demo { Screen::Title } else { Screen::Playing },
            run: if demo { library.demo(cx) } else { library.new_run(cx) },
            menu: Menu::new(theme),
            browsed: library.mode,
            ended: 0,
            library,
            demo,
            rank: None,
            autoplay,
            bot: Bot::default(),
            pointer: Vec2::ZERO,
            look: Look::load(cx, demo)?,
            transition: look::transition(demo),
            sounds,
        })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::PadBack) && !self.menu.capturing() {
            cx.quit();
        }
        if cx.saves.changed_elsewhere() {
            self.library.tables = library::tables(&cx.saves);
        }
        if self.library.reload(cx) {
            self.start(cx);
        }
        match self.screen {
            Screen::Playing => self.play(cx),
            Screen::Ending => self.wait_for_rest(cx),
            _ => self.show_menu(cx),
        }
        if self.demo {
            self.play_demo(cx);
        }
        self.pointer = cx.input.pointer();
        self.look.make_way(cx, self.screen == Screen::Title);
        self.transition.follow(cx, self.demo);
        self.sounds.accompany(cx, (!self.demo && !self.run.is_over()).then_some(self.run.number));
        cx.set_cursor(if self.screen == Screen::Playing {
            Cursor::Hidden
        } else {
            Cursor::Visible
        });
    }

    fn draw(&self, frame: &mut Frame) {
        let layout = Layout::new(frame.view());
        self.look.draw(frame, &layout, &self.run);
        if !self.demo {
            look::hud(frame, &layout, &self.run, self.library.best());
        }
        match self.screen {
            Screen::Playing => look::banner(frame, &layout, &self.run, !self.autoplay),
            Screen::Title => self.look.title(frame, &layout, &self.run),
            Screen::Ending => look::ending(frame, &self.run),
            _ => look::dim(frame),
        }
        self.menu.draw(frame);
        self.transition.draw(frame);
        if self.screen == Screen::Help {
            look::legend(frame, &self.menu);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.screen as u8, self.demo, &self.run));
    }

    fn summary(&self, summary: &mut Summary) {
        // What the bot does behind the title is not the player's.
        let own = |value: u32| if self.demo { 0 } else { value };
        summary.add("score", own(self.run.score)).add("level", own(self.run.number));
        summary
            .add("lives", own(self.run.lives))
            .add("bricks", own(self.run.board.bricks() as u32));
    }
}

impl Breakout {
    /// Begins the game that the player has chosen.
    pub(crate) fn start(&mut self, cx: &mut Context) {
        (self.run, self.demo) = (self.library.new_run(cx), false);
        (self.screen, self.rank) = (Screen::Playing, None);
        self.look.clear();
    }

    pub(crate) fn show_title(&mut self, cx: &mut Context) {
        (self.run, self.demo) = (self.library.demo(cx), true);
        (self.screen, self.rank) = (Screen::Title, None);
        self.look.clear();
    }

    /// Ends the game, with a high score if it has earned one.
    pub(crate) fn finish(&mut self, cx: &mut Context) {
        let counts = self.run.score > 0 && !self.autoplay && self.library.custom().is_none();
        self.rank = self.library.scores().rank(self.run.score.into()).filter(|_| counts);
        if self.rank.is_some() {
            self.library.scores().reserve(&mut cx.saves, self.run.score.into());
        }
        self.screen = if self.screen == Screen::Playing { Screen::Ending } else { self.outcome() };
        self.ended = cx.ticks();
        self.sounds.finale(cx, self.run.phase == Phase::Won);
    }

    fn outcome(&self) -> Screen {
        if self.rank.is_some() { Screen::Naming } else { Screen::Results }
    }

    fn wait_for_rest(&mut self, cx: &mut Context) {
        let rested = cx.input.idle_ticks().min(cx.ticks() - self.ended) >= REST;
        if rested || cx.input.pressed("pause") || cx.input.cancelled() {
            self.screen = self.outcome();
        }
    }

    fn play(&mut self, cx: &mut Context) {
        if cx.input.pressed("pause") || cx.input.interrupted() && !self.autoplay {
            self.screen = Screen::Paused;
            return;
        }
        let controls = if self.autoplay { self.bot.play(&self.run) } else { self.controls(cx) };
        self.run.tick(controls);
        self.look.update(cx, &self.run);
        self.sounds.react(cx, &self.run.events);
        match self.run.phase {
            Phase::Won if self.autoplay => self.run.next_level(),
            Phase::Lost if self.autoplay => self.start(cx),
            Phase::Won | Phase::Lost => self.finish(cx),
            _ if !self.autoplay => self.library.unlock(cx, &self.run),
            _ => {}
        }
    }

    fn play_demo(&mut self, cx: &mut Context) {
        if self.run.is_over() {
            self.run = self.library.demo(cx);
        }
        self.run.tick(self.bot.play(&self.run));
        self.look.update(cx, &self.run);
    }

    fn controls(&self, cx: &Context) -> Controls {
        // A mouse that lies still leaves the paddle to the keys.
        let moved = Some(cx.input.pointer()).filter(|&pointer| pointer != self.pointer);
        Controls {
            steer: cx.input.value("steer"),
            pointer: moved.and_then(|pointer| Layout::new(cx.view()).paddle_x(pointer)),
            fire: cx.input.pressed("fire") || cx.input.held("fire") && self.run.has(Power::Laser),
        }
    }
}
