//! Which screen is up, and how input, the rules, sound and looks are joined in each tick.

use crate::editor::{Editor, EditorLayout, link};
use crate::library::{self, Library};
use crate::look::{self, Layout, Look, Viewport};
use crate::rules::{Bot, Controls, Hold, Level, Mode, Phase, Power, Run};
use crate::sound::Sounds;
use engine::{Transition, prelude::*, stopwatch, thousands};

/// Ticks for which the keys must rest after a game, or they would end up in the player's name.
const REST: u64 = 60;

/// What the player is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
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
    /// The list of the player's own levels.
    Shelf,
    /// The list of Arcade's levels, to make one like.
    Templates,
    /// What can be done with one of the player's levels.
    Chosen,
    /// The editor's table.
    Editing,
    /// The options of a piece.
    PieceOptions,
    /// The editor's menu.
    LevelOptions,
    /// A level's cloth, balls and power-ups.
    TableOptions,
    /// Its name and its hint.
    Renaming,
    /// The ways to pass it on.
    Sharing,
    /// Why a link or a file did not open.
    Problem,
    /// The game is asked to end, and the player's levels could not be saved.
    Unsaved,
}

impl Screen {
    /// Whether it is a menu that leaves the editor's table in view.
    fn stands_beside_table(self) -> bool {
        matches!(self, Self::Chosen | Self::PieceOptions | Self::TableOptions)
    }

    /// Whether the table that it shows is the editor's.
    fn is_in_editor(self) -> bool {
        use Screen::*;
        matches!(
            self,
            Chosen | Editing | PieceOptions | LevelOptions | TableOptions | Renaming | Sharing
        )
    }
}

/// All of the game's state.
#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Breakout {
    /// What the player is looking at.
    pub screen: Screen,
    /// The player's game, the bot's behind the title, or the editor's level standing still.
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
    pub(crate) editor: Editor,
    /// If `run` is a test of the editor's level, the screen to go back to afterwards. A level from a
    /// link is played in the same way, and goes back to the title.
    pub(crate) trial: Option<Screen>,
    /// Whether a level has been changed since the game started.
    pub(crate) has_edited: bool,
    /// Where a page that has several ways in leads back to.
    pub(crate) parent: Screen,
    /// The screen that [`Screen::Unsaved`] covers.
    pub(crate) interrupted: Screen,
    /// What [`Screen::Problem`] says.
    pub(crate) problem: String,
    /// Whether what the editor has changed is failing to be saved.
    not_saved: bool,
    /// The tick in which the last game ended.
    ended: u64,
    autoplay: bool,
    bot: Bot,
    /// Where the mouse was a tick ago.
    pointer: Vec2,
    pub(crate) look: Look,
    transition: Transition<bool>,
    pub(crate) sounds: Sounds,
}

impl Game for Breakout {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("left", &[Key::Left, Key::A, Key::PadLeft, Key::StickLeft]);
        cx.bind("right", &[Key::Right, Key::D, Key::PadRight, Key::StickRight]);
        cx.bind("fire", &[Key::Space, Key::Up, Key::MouseLeft, Key::PadA, Key::PadRightTrigger]);
        cx.bind("pause", &[Key::Escape, Key::P, Key::PadStart]);
        cx.bind_axis("steer", "left", "right");

        let library = Library::load(cx)?;
        let sounds = Sounds::load(cx)?;
        let autoplay = cx.flag("autoplay");
        let mut theme = look::theme();
        theme.move_sound = Some(sounds.tick);
        theme.confirm_sound = Some(sounds.confirm);

        // The title shows, with the bot's game behind it, unless a flag asks for a game at once.
        let shared = cx.option::<String>("link")?.map(|word| link::decode(&word));
        let demo = match &shared {
            Some(level) => level.is_err(),
            None => !(autoplay || cx.flag("play") || library.custom().is_some()),
        };
        let mut game = Self {
            screen: if demo { Screen::Title } else { Screen::Playing },
            run: if demo { library.demo(cx) } else { library.new_run(cx) },
            menu: Menu::new(theme),
            browsed: library.mode,
            editor: Editor::new(Level::default(), None),
            trial: None,
            has_edited: false,
            parent: Screen::Title,
            interrupted: Screen::Title,
            problem: String::new(),
            not_saved: false,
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
        };
        match shared {
            Some(Ok(level)) => {
                game.editor = Editor::new(level, None);
                game.try_level(cx, Screen::Title);
            }
            Some(Err(error)) => {
                game.screen = Screen::Problem;
                game.problem = error.to_string();
            }
            None => {}
        }
        Ok(game)
    }

    fn update(&mut self, cx: &mut Context) {
        self.follow_outside_world(cx);

        // The screen that is up takes the input.
        match self.screen {
            Screen::Playing => self.play(cx),
            Screen::Ending => self.wait_for_rest(cx),
            Screen::Editing => self.edit(cx),
            _ => self.show_menu(cx),
        }

        // Whatever screen that was, the editor's changes are saved and the title's game plays on.
        let in_editor = self.backdrop().is_in_editor();
        self.follow_editor(cx, in_editor);
        self.not_saved = in_editor && self.has_unsaved_work(&cx.saves);
        if self.demo {
            self.play_demo(cx);
        }
        self.pointer = cx.input.pointer();

        // The picture, the music and the cursor follow.
        self.look.make_way(cx, self.screen == Screen::Title);
        self.transition.follow(cx, self.demo);
        let in_game =
            !(self.demo || in_editor || self.run.is_over() || self.trial == Some(Screen::Editing));
        self.sounds.accompany(cx, if in_game { Some(self.run.number) } else { None });
        let playing = self.screen == Screen::Playing;
        cx.set_cursor(if playing { Cursor::Hidden } else { Cursor::Visible });
    }

    fn draw(&self, frame: &mut Frame) {
        let viewport = Viewport::of_frame(frame);
        let layout = Layout::new(viewport);

        // First comes the table, the editor's or the game's.
        if self.backdrop().is_in_editor() {
            let mut editor_layout = EditorLayout::new(viewport);
            if self.screen.stands_beside_table() {
                editor_layout.make_way(viewport.safe, self.menu.panel());
            }
            self.look.draw_editor(frame, &editor_layout, &self.editor, &self.run, self.screen);
            if self.screen == Screen::Editing {
                look::editor_panels(frame, &editor_layout, &self.editor, self.not_saved);
            }
        } else {
            self.look.draw(frame, &layout, &self.run);
            if !self.demo {
                let best = if self.trial.is_none() { self.library.best() } else { None };
                look::hud(frame, &layout, &self.run, best, self.trial == Some(Screen::Editing));
            }
        }

        // Over it goes what belongs to the screen, and last the menu.
        match self.screen {
            Screen::Playing => look::banner(frame, &layout, &self.run, !self.autoplay),
            Screen::Title => self.look.title(frame, &layout, &self.run),
            Screen::Ending => look::ending(frame, &self.run),
            Screen::Editing => {}
            screen if screen.stands_beside_table() => {}
            _ => look::dim(frame),
        }
        frame.touch_controls();
        self.menu.draw_with(frame, |frame, label, rect, _| look::legend(frame, label, rect));
        self.transition.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.screen as u8, self.demo, &self.run));
        if self.screen.is_in_editor() {
            sum.add(&self.editor);
        }
    }

    fn closing(&mut self, cx: &mut Context) -> bool {
        if self.screen == Screen::Unsaved || !self.has_unsaved_work(&cx.saves) {
            return true;
        }
        self.interrupted =
            if self.screen == Screen::Playing { Screen::Paused } else { self.screen };
        self.screen = Screen::Unsaved;
        false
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
    /// The level that is in the editor, or was there last.
    pub fn draft(&self) -> &Level {
        self.editor.level()
    }

    /// Where a point of the field shows in the editor.
    pub fn editor_point(&self, cx: &Context, point: Vec2) -> Vec2 {
        let camera = EditorLayout::new(Viewport::of(cx)).camera(self.editor.zoom, self.editor.pan);
        camera.to_view(look::to_picture(point), cx.view())
    }

    /// The name and the place of each of the editor's buttons.
    pub fn editor_buttons(cx: &Context) -> Vec<(&'static str, Rect)> {
        let buttons = EditorLayout::new(Viewport::of(cx)).buttons;
        buttons.into_iter().map(|(button, rect)| (button.name(), rect)).collect()
    }

    /// Deals with what can happen on any screen: a pad's quit button, and files that change.
    fn follow_outside_world(&mut self, cx: &mut Context) {
        // A hidden menu still describes its last page, which may have had a text field.
        let has_menu = !matches!(self.screen, Screen::Playing | Screen::Editing);
        if cx.input.pressed(Key::PadBack) && !(has_menu && self.menu.capturing()) {
            self.quit(cx);
        }
        if cx.saves.changed_elsewhere() {
            self.library.tables = library::tables(&cx.saves);
        }
        if self.library.reload(cx) && !self.backdrop().is_in_editor() && self.trial.is_none() {
            self.start(cx);
        }
        // A dropped file must replace neither a game in play nor work that could not be saved.
        if self.demo || (self.screen.is_in_editor() && !self.editor.draft.lacks_room(&cx.saves)) {
            self.take_dropped_file(cx);
        }
    }

    /// The screen whose table shows, which [`Screen::Unsaved`] only covers.
    fn backdrop(&self) -> Screen {
        if self.screen == Screen::Unsaved { self.interrupted } else { self.screen }
    }

    /// Ends the game, unless the player must first be asked.
    pub(crate) fn quit(&mut self, cx: &mut Context) {
        if self.closing(cx) {
            cx.quit();
        }
    }

    /// Begins the game that the player has chosen.
    pub(crate) fn start(&mut self, cx: &mut Context) {
        self.run = match self.trial {
            Some(_) => Run::new(Mode::Arcade, [self.draft().clone()].into(), 1, cx.rng.bits()),
            None => self.library.new_run(cx),
        };
        self.demo = false;
        self.screen = Screen::Playing;
        self.rank = None;
        self.look.clear();
    }

    pub(crate) fn show_title(&mut self, cx: &mut Context) {
        self.run = self.library.demo(cx);
        self.demo = true;
        self.screen = Screen::Title;
        self.rank = None;
        self.trial = None;
        self.look.clear();
    }

    /// Ends the game, with a high score if it has earned one.
    pub(crate) fn finish(&mut self, cx: &mut Context) {
        if self.trial == Some(Screen::Editing) {
            let outcome = if self.run.phase == Phase::Won { "Cleared" } else { "Ended" };
            let time = self.run.ticks as f32 * cx.dt;
            let score = self.run.score.into();
            self.editor.say(format_args!(
                "{outcome} in {}, with {} points.",
                stopwatch(time),
                thousands(score)
            ));
            return self.open(cx, Screen::Editing);
        }
        let counts = self.run.score > 0 && !self.autoplay && !self.plays_own_level();
        self.rank = if counts { self.library.scores().rank(self.run.score.into()) } else { None };
        // The score is kept at once, so that it is not lost if the player quits before naming it.
        if self.rank.is_some() {
            self.library.scores().reserve(&mut cx.saves, self.run.score.into());
        }
        self.screen = if self.screen == Screen::Playing { Screen::Ending } else { self.outcome() };
        self.ended = cx.ticks();
        self.sounds.finale(cx, self.run.phase == Phase::Won);
    }

    /// Whether the level in play is not one of the game's, and so enters no record.
    pub(crate) fn plays_own_level(&self) -> bool {
        self.trial.is_some() || self.library.custom().is_some()
    }

    fn outcome(&self) -> Screen {
        if self.rank.is_some() { Screen::Naming } else { Screen::Results }
    }

    fn wait_for_rest(&mut self, cx: &mut Context) {
        let waited = cx.ticks() - self.ended;
        let rested = cx.input.idle_ticks().min(waited) >= REST;
        // A tap that comes sooner was meant for the game.
        let tapped = cx.input.tapped().is_some() && waited > REST / 2;
        if rested || tapped || cx.input.pressed("pause") || cx.input.cancelled() {
            self.screen = self.outcome();
        }
    }

    /// One tick of the player's game.
    fn play(&mut self, cx: &mut Context) {
        let layout = Layout::new(Viewport::of(cx));
        let in_editor = self.trial == Some(Screen::Editing);
        cx.input.touch_controls(|pad| {
            let button = if in_editor { pad.button("pause", "Edit") } else { pad.pause("pause") };
            button.at(layout.pause);
        });
        if cx.input.pressed("pause") && in_editor {
            return self.open(cx, Screen::Editing);
        }
        if cx.input.pressed("pause") || (cx.input.interrupted() && !self.autoplay) {
            self.screen = Screen::Paused;
            return;
        }

        // Input becomes controls, the rules take them, and the picture and the sound follow.
        let controls =
            if self.autoplay { self.bot.play(&self.run) } else { self.controls(cx, &layout) };
        self.run.tick(controls);
        self.look.update(cx, &self.run);
        self.sounds.react(cx, &self.run.events);

        match self.run.phase {
            Phase::Won if self.autoplay => self.run.next_level(),
            Phase::Lost if self.autoplay => self.start(cx),
            Phase::Won | Phase::Lost => self.finish(cx),
            _ if !self.autoplay && self.trial.is_none() => self.library.unlock(cx, &self.run),
            _ => {}
        }
    }

    /// Whether a finger that rests fires the laser. It must not let go of a ball that is held.
    fn shoots_by_itself(&self) -> bool {
        self.run.has(Power::Laser) && self.run.balls.iter().all(|ball| ball.hold == Hold::Free)
    }

    fn play_demo(&mut self, cx: &mut Context) {
        if self.run.is_over() {
            self.run = self.library.demo(cx);
        }
        self.run.tick(self.bot.play(&self.run));
        self.look.update(cx, &self.run);
    }

    fn controls(&self, cx: &Context, layout: &Layout) -> Controls {
        if cx.input.using_touch() {
            // The finger that came down first steers. Only a tap serves, by that finger or another.
            let finger = cx.input.touches().next();
            return Controls {
                steer: 0.0,
                pointer: finger.and_then(|finger| layout.paddle_x(finger.position)),
                fire: cx.input.tapped().is_some() || (finger.is_some() && self.shoots_by_itself()),
            };
        }
        // A mouse that lies still leaves the paddle to the keys.
        let pointer = cx.input.pointer();
        let keeps_shooting = cx.input.held("fire") && self.run.has(Power::Laser);
        Controls {
            steer: cx.input.value("steer"),
            pointer: if pointer == self.pointer { None } else { layout.paddle_x(pointer) },
            fire: cx.input.pressed("fire") || keeps_shooting,
        }
    }
}
