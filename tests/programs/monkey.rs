//! Long random play of the games. `CAROM_MONKEY=100` makes it a million ticks.

use engine::prelude::*;

/// A minute of game time, in which the monkey presses some hundreds of keys.
const PATIENCE: u32 = 3600;

trait Screens: Game {
    /// Which menu is up, if any is.
    fn menu(&self) -> Option<u8>;
}

macro_rules! screens {
    ($($game:ty => $playing:path),*) => {$(
        impl Screens for $game {
            fn menu(&self) -> Option<u8> {
                (self.screen != $playing).then_some(self.screen as u8)
            }
        }
    )*};
}
screens!(tetris::Tetris => tetris::Screen::Playing, breakout::Breakout => breakout::Screen::Playing);

/// A game, with how long its menu has stayed, or how long its play has stood still.
struct Watched<G> {
    game: G,
    last: (Option<u8>, u64),
    stay: u32,
    rounds: u32,
}

impl<G: Screens> Game for Watched<G> {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { game: G::load(cx)?, last: (None, 0), stay: 0, rounds: 0 })
    }

    fn update(&mut self, cx: &mut Context) {
        self.game.update(cx);
        let (menu, mut sum) = (self.game.menu(), Checksum::default());
        if menu.is_none() {
            self.game.checksum(&mut sum);
            self.rounds += u32::from(self.last.0.is_some());
        }
        let now = (menu, sum.value());
        self.stay = if std::mem::replace(&mut self.last, now) == now { self.stay + 1 } else { 0 };
        assert!(self.stay < PATIENCE, "stuck in {menu:?} at tick {}", cx.ticks());
    }

    fn draw(&self, frame: &mut Frame) {
        self.game.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.game.checksum(sum);
    }
}

/// Its memory is that of the journal alone.
struct Idle;

impl Game for Idle {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self)
    }
    fn update(&mut self, _: &mut Context) {}
    fn draw(&self, _: &mut Frame) {}
}

/// The bytes that random play adds, after some to warm up.
fn growth<G: Game>(test: &mut Harness<G>) -> i64 {
    test.monkey(1, 2000);
    allocation_counter::measure(|| _ = test.monkey(2, 8000)).bytes_current
}

fn soak<G: Screens>(config: Config) {
    let journal = growth(&mut Harness::<Idle>::new(config.clone(), &[]).unwrap());
    let mut test = Harness::<Watched<G>>::new(config, &[]).unwrap();
    let grown = growth(&mut test) - journal;
    println!("{} rounds={} grown={grown} journal={journal}", test.summary(), test.game.rounds);
    // The glyphs that are kept come and go by up to this much.
    assert!(grown < 4 << 20 && test.game.rounds > 10);
    test.assert_replays();
}

#[test]
fn tetris_never_sticks_keeps_its_memory_flat_and_replays() {
    soak::<tetris::Tetris>(tetris::config());
}

#[test]
fn the_triangle_replays_too() {
    let mut test = Harness::<triangle::Triangle>::new(triangle::config(), &[]).unwrap();
    test.monkey(1, 1000).assert_replays();
}

#[test]
fn breakout_never_sticks_keeps_its_memory_flat_and_replays() {
    soak::<breakout::Breakout>(breakout::config());
}

#[test]
fn both_games_can_be_rewound_at_any_tick() {
    let mut tetris = Harness::<tetris::Tetris>::new(tetris::config(), &[]).unwrap();
    tetris.monkey(3, 1500).assert_rewinds();
    let mut breakout =
        Harness::<breakout::Breakout>::new(breakout::config(), &["--start", "9"]).unwrap();
    breakout.monkey(3, 1500).assert_rewinds();
}

#[test]
fn breakout_resumes_from_a_checkpoint_as_it_was() {
    let home = crate::program::Home::new();
    let path = home.0.join("a");
    let arguments = ["--resume", path.to_str().unwrap(), "--play", "--start", "9"];
    let resume = || Harness::<breakout::Breakout>::new(breakout::config(), &arguments).unwrap();
    for seed in 0..4 {
        let mut test = resume();
        let end = test.monkey(seed, 450).summary();
        let file = format!("a.checkpoints/{}.checkpoint", test.context().ticks());
        assert_eq!(test.restart().summary(), end);
        assert!(home.0.join(file).exists());
    }
    resume().monkey(9, 300).assert_replays();
}
