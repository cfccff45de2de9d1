//! The game as the engine sees it. Start at `update`, which is one tick, and `draw`, one frame.

use crate::bot::Bot;
use crate::controls;
use crate::gestures::{self, Gestures};
use crate::look::{self, Look, Showing, Viewport};
use crate::options::{self, Options};
use crate::rules::{Handling, Mode, Phase, Round, Versus};
use crate::sound::Sounds;
use crate::versus::online::{self, OnlinePlayer};
use crate::versus::{LocalMatch, Opponent, seats};
use engine::{Transition, prelude::*};
use netplay::Online;

/// Seconds for each of "3", "2" and "1" before a timed round.
const COUNT: f32 = 0.6;
/// The controls show in the well until the player has placed so many pieces.
pub(crate) const PIECES_WITH_HELP: u32 = 3;
/// Seconds from the end of a round to its results, so that a last hard drop chooses nothing there.
const LINGER: f32 = 1.5;
/// The keys must also have rested for so many ticks, or they would end up in the player's name.
const REST: u64 = 60;
/// Ticks for which the key must be held to restart, so that a slip of the finger loses no round.
const RESTART: u32 = 45;

/// What the player is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Screen {
    Title,
    Scores,
    Settings,
    Controls,
    Playing,
    Paused,
    Results,
    Ranking,
    /// The choice of an opponent.
    Versus,
    /// Two players take their keys or pads.
    Joining,
    /// The handling and keys of one of them.
    PlayerSettings,
    /// All of online play: see [`Tetris::online`].
    Online,
}

/// The whole game.
#[derive(Clone)]
pub struct Tetris {
    /// What the player is looking at.
    pub screen: Screen,
    /// The player's round, or the last one.
    pub round: Round,
    /// The round that plays itself behind the title and its pages.
    pub demo: Option<Round>,
    /// The rows of every screen.
    pub menu: Menu,
    /// The lobby and the match of online play.
    pub online: Online<Versus>,
    pub(crate) online_player: OnlinePlayer,
    /// The screen whose rows the menu was given in this tick. `screen` may have moved on since.
    pub(crate) page: Option<Screen>,
    pub(crate) options: Options,
    pub(crate) tables: [Scores; 3],
    /// The row that the last round took in its table.
    pub(crate) rank: Option<usize>,
    /// The mode whose high scores are on show.
    pub(crate) browsed: Mode,
    /// Whether the bot plays the player's round.
    pub(crate) autoplay: bool,
    /// The match at this machine, from its countdown until the players leave its results.
    pub(crate) local: Option<LocalMatch>,
    /// By each player, over the rematches.
    pub(crate) matches_won: [u32; 2],
    /// The one of two players whose settings are on show.
    pub(crate) configured: usize,
    pub(crate) viewport: Viewport,
    pub(crate) gestures: Gestures,
    pub(crate) bot: Bot,
    countdown: Timer,
    linger: Timer,
    /// Ticks for which the restart key has been down.
    restart_held: u32,
    pub(crate) look: Look,
    transition: Transition<bool>,
    pub(crate) sounds: Sounds,
}

impl Game for Tetris {
    fn load(cx: &mut Context) -> Result<Self> {
        controls::bind(cx);
        let options = Options::load(cx)?;
        let sounds = Sounds::new(cx)?;
        let mut theme = look::theme();
        theme.move_sound = Some(sounds.shift);
        theme.confirm_sound = Some(sounds.hold);
        let title = !(cx.flag("autoplay") || cx.flag("play"));
        let mut game = Self {
            screen: Screen::Title,
            round: options.round(0),
            demo: None,
            menu: Menu::new(theme),
            online: online::load(cx, theme)?,
            online_player: OnlinePlayer::default(),
            page: None,
            options,
            tables: options::tables(&cx.saves),
            rank: None,
            browsed: options.mode,
            autoplay: cx.flag("autoplay"),
            local: None,
            matches_won: [0; 2],
            configured: 0,
            viewport: Viewport::of(cx),
            gestures: Gestures::default(),
            bot: Bot::default(),
            countdown: Timer::default(),
            linger: Timer::default(),
            restart_held: 0,
            look: Look::new(cx),
            transition: look::transition(title),
            sounds,
        };
        // The flags choose the first screen.
        let versus = cx.option("mode")? == Some(Mode::Versus);
        match (title, versus) {
            _ if game.online.is_open() => game.screen = Screen::Online,
            (true, false) => game.show_title(cx, Screen::Title),
            (true, true) => game.show_title(cx, Screen::Versus),
            (false, false) => game.start(cx),
            (false, true) => game.start_match(cx, Opponent::Bot(options.strength)),
        }
        Ok(game)
    }

    fn update(&mut self, cx: &mut Context) {
        // Some things can happen on any screen.
        if controls::shortcut(cx, Key::PadBack) && !self.menu.capturing() {
            cx.quit();
        }
        if cx.saves.changed_elsewhere() {
            self.tables = options::tables(&cx.saves);
        }
        let viewport = Viewport::of(cx);
        if viewport != self.viewport {
            self.viewport = viewport;
            self.look.refit();
        }

        // The screen that is up takes the input.
        self.page = None;
        match self.screen {
            Screen::Playing if self.local.is_some() => self.play_local_match(cx),
            Screen::Playing => self.play(cx),
            Screen::Online => self.play_online(cx),
            _ => {
                self.gestures.forget();
                self.show_menu(cx);
                self.play_demo(cx);
            }
        }

        // The picture and the music follow. In a pause nothing moves, so the engine has no new
        // frame to render.
        let title = self.demo.is_some();
        if !self.paused() {
            self.look.update(cx, viewport, self.shown_round().level(), title);
        }
        self.transition.follow(cx, title);
        self.play_music(cx);
        let playing = self.screen == Screen::Playing || self.online_in_front();
        cx.set_cursor(if playing { Cursor::Hidden } else { Cursor::Visible });
    }

    fn draw(&self, frame: &mut Frame) {
        let showing = self.match_showing();
        match &showing {
            Some(showing) => self.look.draw_match(frame, showing),
            None => self.look.draw(frame, &self.showing()),
        }
        self.menu.draw(frame);
        // Some pages leave their first row for the game to draw in.
        if let Some((_, row)) = self.menu.rows().next() {
            frame.clip(self.menu.panel(), |frame| match (self.page, &showing) {
                (Some(Screen::Joining), _) => seats::draw(frame, row),
                (Some(Screen::Results), Some(showing)) => {
                    look::versus::draw_result(frame, showing, row)
                }
                _ => {}
            });
        }
        self.online.draw(frame);
        self.transition.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.round).add(&(self.screen as u8));
        if let Some(local) = &self.local {
            sum.add(&local.versus);
        }
        if self.online.is_open() {
            sum.add(&self.online);
        }
    }

    fn summary(&self, summary: &mut Summary) {
        if let Some(versus) = self.versus() {
            self.summarise_match(versus, summary);
        } else {
            summary.add("score", self.round.tally.score);
            summary.add("lines", self.round.tally.lines);
            summary.add("pieces", self.round.tally.pieces);
        }
        self.online.summary(summary);
    }
}

impl Tetris {
    /// The round that the sky and the music follow.
    fn shown_round(&self) -> &Round {
        match self.versus() {
            Some(versus) => &versus.sides[self.near()].round,
            None => self.demo.as_ref().unwrap_or(&self.round),
        }
    }

    fn play_music(&self, cx: &mut Context) {
        // The music must not stop for a knock-out that is then rolled back.
        let phase = self.online.confirmed().or(self.versus()).map(|versus| versus.phase);
        let playing =
            self.screen == Screen::Playing || self.online.phase() == netplay::Phase::Playing;
        if playing && matches!(phase, Some(Phase::KnockOut(_))) {
            cx.audio.stop_music(0.3);
        } else {
            let round = self.online.confirmed().map_or(self.shown_round(), |it| &it.sides[0].round);
            self.sounds.music(cx, if playing { Some(round) } else { None }, self.demo.is_some());
        }
    }

    fn showing(&self) -> Showing<'_> {
        let best = self.tables[self.round.mode as usize].entries().first();
        Showing {
            round: self.shown_round(),
            screen: self.screen,
            viewport: self.viewport,
            help: self.screen == Screen::Playing
                && !self.autoplay
                && self.round.tally.pieces < PIECES_WITH_HELP
                && self.restart_held == 0,
            ghost: self.options.ghost,
            best: best.map(|score| score.value),
            count: self.countdown.left() / COUNT,
            restart: self.restart_held as f32 / RESTART as f32,
            waiting: self.round.end.is_some() && !self.linger.running(),
        }
    }

    /// Whether a round is waiting, behind the pause menu or a page of it.
    fn paused(&self) -> bool {
        self.demo.is_none()
            && matches!(
                self.screen,
                Screen::Paused | Screen::Settings | Screen::Controls | Screen::PlayerSettings
            )
    }

    pub(crate) fn start(&mut self, cx: &mut Context) {
        self.round = self.options.round(cx.rng.bits());
        self.screen = Screen::Playing;
        self.demo = None;
        self.rank = None;
        let timed = self.round.mode != Mode::Marathon && !self.autoplay;
        self.countdown = if timed { Timer::new(3.0 * COUNT) } else { Timer::default() };
        self.linger = Timer::new(LINGER);
        self.restart_held = 0;
        self.bot = Bot::default();
        self.look.clear();
    }

    /// Leaves what was being played, for the title or one of its pages.
    pub(crate) fn show_title(&mut self, cx: &mut Context, page: Screen) {
        self.screen = page;
        self.autoplay = false;
        self.countdown = Timer::default();
        cx.input.reset_players();
        self.local = None;
        self.matches_won = [0; 2];
        self.start_demo(cx);
    }

    fn start_demo(&mut self, cx: &mut Context) {
        self.demo = Some(Round::new(Mode::Sprint, 1, cx.cosmetic_rng.bits()));
        self.bot = Bot::default();
        self.look.clear();
    }

    fn play_demo(&mut self, cx: &mut Context) {
        match &mut self.demo {
            Some(demo) if demo.end.is_some() => self.start_demo(cx),
            Some(demo) => {
                demo.tick(self.bot.buttons(demo), Handling::default());
                self.look.react(cx, demo);
            }
            None => {}
        }
    }

    pub(crate) fn asks_for_pause(&self, cx: &Context) -> bool {
        cx.input.pressed(Key::Escape)
            || cx.input.pressed(Key::PadStart)
            || gestures::tapped(cx, self.targets().pause)
    }

    /// One tick of a round for one player.
    fn play(&mut self, cx: &mut Context) {
        let pauses = self.asks_for_pause(cx);

        // Only a fresh press begins the count, so a key that stays down restarts only once.
        let begun = self.restart_held > 0 || cx.input.pressed("restart");
        let restarting = begun && controls::restarting(cx) && self.round.end.is_none() && !pauses;
        self.restart_held = if restarting { self.restart_held + 1 } else { 0 };

        if self.restart_held == RESTART {
            self.start(cx);
        } else if self.round.end.is_some() {
            self.linger.tick(cx);
            let has_rested = !self.linger.running() && cx.input.idle_ticks() >= REST;
            if pauses || has_rested {
                self.screen = Screen::Results;
            }
        } else if pauses || (cx.input.interrupted() && !self.autoplay) {
            self.screen = Screen::Paused;
        } else if self.countdown.running() {
            self.count_down(cx);
        } else {
            self.play_round(cx);
        }
    }

    /// Input becomes buttons, the rules take them, and the picture and the sound follow.
    fn play_round(&mut self, cx: &mut Context) {
        let buttons = if self.autoplay {
            self.bot.buttons(&self.round)
        } else {
            let keys = controls::buttons(&cx.input, None);
            self.gestures.add(cx, &self.round, self.viewport.round(), keys)
        };
        self.round.tick(buttons, self.options.handlings[0]);
        self.look.react(cx, &self.round);
        self.sounds.react(cx, &self.round);

        // The score is kept at once, so that it is not lost if the player quits before naming it.
        if self.round.end.is_some()
            && !self.autoplay
            && let Some(value) = options::result(&self.round)
        {
            self.tables[self.round.mode as usize].reserve(&mut cx.saves, value);
        }
    }

    /// Beeps for each number, and an octave higher for the start.
    fn count_down(&mut self, cx: &mut Context) {
        let number = |timer: &Timer| (timer.left() / COUNT).ceil();
        let is_first_tick = self.countdown.progress() == 0.0;
        let before = number(&self.countdown);
        let over = self.countdown.tick(cx);
        if is_first_tick || number(&self.countdown) != before {
            cx.audio.play(self.sounds.count).pitch(if over { 2.0 } else { 1.0 });
        }
        self.round.charge(controls::buttons(&cx.input, None), self.options.handlings[0]);
    }
}
