//! A game under test.
//!
//! A [`Harness`] owns the same driver as a window does. It pushes the events that devices would, and
//! asks for one tick at a time, so a test plays the very loop that a player gets.

mod golden;
mod monkey;
mod time;
mod touch;

use crate::assets::TEXTURE_SIDE;
use crate::base::error::{Result, warn};
use crate::base::handle::Sound;
use crate::content::Image;
use crate::draw::{Stats, view::Display};
use crate::driver::{Driver, FrameParams, Options, Pace};
use crate::input::{Event, Key, PLAYERS, STICK};
use crate::saves::{Saves, SlotSource};
use crate::simulation::{Config, Context, Game, GameType};
use crate::timeline::Snapshots;
use glam::{UVec2, Vec2, uvec2};
use std::path::Path;

/// Plays a game in `cargo test`, with no window, and with no GPU until an image is asked for.
///
/// Input waits for the next tick. [`tap`](Self::tap), [`click`](Self::click) and
/// [`type_text`](Self::type_text) run ticks themselves. Saved data lives in memory.
///
/// ```
/// use engine::{Harness, prelude::*};
/// # struct Counter(u32);
/// # impl Game for Counter {
/// #     fn load(_: &mut Context) -> Result<Self> { Ok(Self(0)) }
/// #     fn update(&mut self, cx: &mut Context) { self.0 += u32::from(cx.input.pressed(Key::Space)); }
/// #     fn draw(&self, _: &mut Frame) {}
/// # }
/// let mut test = Harness::<Counter>::new(Config::new("Counter"), &[])?;
/// test.tap(Key::Space).ticks(60).tap(Key::Space);
/// assert_eq!(test.game.0, 2);
/// test.assert_replays();
/// # Ok::<(), engine::Error>(())
/// ```
pub struct Harness<G> {
    /// The game's state.
    pub game: G,
    driver: Driver<G>,
    player: u8,
    sounds: Vec<Sound>,
    rumbles: Vec<(usize, f32)>,
    tolerance: golden::Tolerance,
}

/// Of the sounds and the rumbles that nobody asks for, this many are kept.
const REMEMBERED: usize = 1 << 14;

impl<G: Game> Harness<G> {
    /// Loads the game with a command line: its own flags, and `--seed` (0 if not given), `--size`,
    /// `--quality` (low if not given), `--assets`, `--data-dir` or `--replay`.
    pub fn new(config: Config, arguments: &[&str]) -> Result<Self> {
        let mut options = Options::parse(&config, arguments)?;
        options.headless = true;
        if options.replay.is_none() {
            options.seed.get_or_insert(0);
        }
        if options.screenshot.is_some() || options.gif.is_some() || options.wav.is_some() {
            warn("a test writes no file for --screenshot, --gif or --wav; see `Harness::image`");
        }
        // The same on every GPU, so that golden images are.
        options.quality.get_or_insert(crate::draw::Quality::Low);
        Self::start(config, options, Saves::default(), SlotSource::default())
    }

    fn start(config: Config, options: Options, saves: Saves, slots: SlotSource) -> Result<Self> {
        let mut driver = Driver::new(config, options, saves, GameType::plain())?;
        driver.simulation.cx.printed = Some(Vec::new());
        if driver.simulation.cx.slots.folder.is_none() {
            driver.simulation.cx.slots = slots;
        }
        driver.snapshots = Some(Snapshots::new(driver.simulation.cx.config.snapshot_limit));
        driver.outlets.saves_on_request = true;
        let game = driver.start()?;
        driver.outlets.apply(&mut driver.simulation, driver.timeline.is_live());
        driver.outlets.flush_saves();
        let mut this = Self {
            game,
            driver,
            player: 0,
            sounds: Vec::new(),
            rumbles: Vec::new(),
            tolerance: golden::Tolerance::default(),
        };
        this.listen();
        Ok(this)
    }

    /// Starts the game again with the saved data that it has now.
    ///
    /// # Panics
    /// If it no longer loads.
    #[track_caller]
    pub fn restart(&mut self) -> &mut Self {
        self.driver.finish(Some(&self.game)).expect("the run should end");
        let cx = &self.driver.simulation.cx;
        let mut slots = cx.slots.clone();
        slots.keep(&cx.saves);
        *self =
            Self::start(cx.config.clone(), self.driver.options.clone(), cx.saves.values(), slots)
                .expect("the game should load again");
        self
    }

    /// Runs ticks, or fewer if the game quits. With `--data-dir`, the files are read before them and
    /// written after them.
    ///
    /// # Panics
    /// If the replay of `--replay` diverges.
    #[track_caller]
    pub fn ticks(&mut self, count: u64) -> &mut Self {
        self.driver.outlets.flush_saves();
        for _ in 0..count {
            if self.has_quit() {
                break;
            }
            if let Err(error) = self.driver.frame(&mut self.game, Pace::OneTick, None) {
                panic!("{error}");
            }
            self.listen();
        }
        self.driver.outlets.flush_saves();
        self
    }

    /// Runs ticks until `done`.
    ///
    /// # Panics
    /// If that takes more than `limit` of them.
    #[track_caller]
    pub fn until(&mut self, limit: u64, mut done: impl FnMut(&G) -> bool) -> &mut Self {
        for _ in 0..limit {
            if done(&self.game) {
                return self;
            }
            self.ticks(1);
        }
        assert!(done(&self.game), "it did not happen within {limit} ticks");
        self
    }

    /// Keeps the last frame's sounds and rumbles for the test to ask about.
    fn listen(&mut self) {
        self.sounds.extend(&self.driver.outlets.sounds);
        self.rumbles.extend(self.driver.outlets.rumbles.iter().map(|it| (it.player, it.strength)));
        self.sounds.truncate(REMEMBERED);
        self.rumbles.truncate(REMEMBERED);
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.take_over();
        self.driver.queue.push(event);
        self
    }

    /// Chooses whose pad, from 0 to 3, the next pad input comes from.
    pub fn player(&mut self, player: usize) -> &mut Self {
        self.player = player.min(PLAYERS - 1) as u8;
        self
    }

    fn key(&mut self, key: Key, down: bool) -> &mut Self {
        let pad = key.device() == crate::input::Device::Pad;
        if pad && down {
            self.plug(true);
        }
        self.send(Event::Key { player: if pad { self.player } else { 0 }, key, down })
    }

    /// Puts a key or a button down. That of a pad plugs the pad in.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.key(key, true)
    }

    /// Lets it go.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.key(key, false)
    }

    /// Runs a tick with a key down and one with it up.
    #[track_caller]
    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.press(key).ticks(1).release(key).ticks(1)
    }

    /// Types text, a character a tick.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.send(Event::Text(character)).ticks(1);
        }
        self
    }

    /// Pastes text into the field that has the focus, and runs a tick. With no such field nothing
    /// is pasted, as in a window.
    #[track_caller]
    pub fn paste(&mut self, text: &str) -> &mut Self {
        if self.driver.simulation.cx.input.entry.caret.is_some() {
            for character in crate::input::one_line(text) {
                self.send(Event::Text(character));
            }
        }
        self.ticks(1)
    }

    /// What the game last put on the clipboard.
    pub fn copied(&self) -> Option<&str> {
        self.driver.outlets.copied.as_deref()
    }

    /// Has an input method show text that is not yet settled, and runs a tick. To settle it,
    /// compose nothing and then type.
    #[track_caller]
    pub fn compose(&mut self, text: &str) -> &mut Self {
        self.send(Event::Composing(text.into())).ticks(1)
    }

    /// Moves the pointer, in logical units.
    pub fn point(&mut self, position: Vec2) -> &mut Self {
        self.send(Event::Pointer(position))
    }

    /// Points, then taps the left button.
    #[track_caller]
    pub fn click(&mut self, position: Vec2) -> &mut Self {
        self.point(position).ticks(1).tap(Key::MouseLeft)
    }

    /// Turns the wheel, in lines.
    pub fn wheel(&mut self, lines: Vec2) -> &mut Self {
        self.send(Event::Wheel(lines))
    }

    /// Leans the left stick, from -1 to 1 each way, with y down.
    pub fn stick(&mut self, lean: Vec2) -> &mut Self {
        let player = self.player;
        self.plug(true);
        self.send(Event::analog(player, STICK, lean.x));
        self.send(Event::analog(player, STICK + 1, lean.y))
    }

    /// Plugs the pad in or pulls it out.
    pub fn plug(&mut self, connected: bool) -> &mut Self {
        self.send(Event::Pad { player: self.player, connected })
    }

    /// Gives the window the focus or takes it away.
    pub fn focus(&mut self, focused: bool) -> &mut Self {
        self.send(Event::Focus(focused))
    }

    /// Resizes the window, and so the images, in pixels.
    pub fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        self.driver.pixels = uvec2(width, height).clamp(UVec2::ONE, UVec2::splat(TEXTURE_SIDE));
        let view = self.driver.view();
        self.send(Event::View(view.size)).send(Event::Screen(view.screen(Display::plain(1.0))))
    }

    /// Drops a file on the window.
    pub fn drop_file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.send(Event::Dropped(path.as_ref().to_string_lossy().into()))
    }

    /// Asks to close the window.
    pub fn close(&mut self) -> &mut Self {
        self.send(Event::Close)
    }

    /// Looks for saved files, as a window does all the time, and runs a tick.
    #[track_caller]
    pub fn reload(&mut self) -> &mut Self {
        self.take_over();
        // A change counts once it has stood still for one look.
        for _ in 0..2 {
            self.driver.poll_files();
        }
        self.ticks(1)
    }

    /// The game's context, with its saves and settings.
    pub fn context(&mut self) -> &mut Context {
        &mut self.driver.simulation.cx
    }

    /// Whether the game has quit, or its replay or its `--ticks` have run out.
    pub fn has_quit(&self) -> bool {
        self.driver.is_over()
    }

    /// The sounds that have started since this was last asked.
    pub fn sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    /// The strengths of the rumbles since this was last asked.
    pub fn rumbles(&mut self) -> Vec<f32> {
        self.pad_rumbles().into_iter().map(|(_, strength)| strength).collect()
    }

    /// The same, each with the slot of the pad that it shook.
    pub fn pad_rumbles(&mut self) -> Vec<(usize, f32)> {
        std::mem::take(&mut self.rumbles)
    }

    /// What the game has written with [`Context::print_and_quit`].
    pub fn printed(&self) -> String {
        String::from_utf8_lossy(self.driver.simulation.cx.printed.as_deref().unwrap_or_default())
            .into()
    }

    /// The line that `--headless` would end with.
    pub fn summary(&self) -> String {
        self.driver.simulation.summary(&self.game).0
    }

    /// Runs `draw`, which needs no GPU, and gives the errors that would show over the game.
    pub fn draw(&mut self) -> Vec<crate::Error> {
        let Driver { painter, simulation, outlets, pixels, .. } = &mut self.driver;
        painter.messages(&simulation.cx, &self.game, FrameParams::still(*pixels, outlets.notice()))
    }

    /// Renders the frame. It is an error if there is no GPU or software driver.
    pub fn image(&mut self) -> Result<Image> {
        self.driver.picture(&self.game)
    }

    /// What the last image cost.
    pub fn stats(&self) -> Stats {
        self.driver.painter.meter.current
    }
}
