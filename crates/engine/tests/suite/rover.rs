//! The game that the tests of rewinds, recordings and save slots play.

use engine::{Harness, prelude::*};
use std::cell::Cell;
use std::path::Path;

thread_local! {
    /// How many ticks this test has simulated.
    static UPDATES: Cell<u64> = const { Cell::new(0) };
}

pub fn updates(work: impl FnOnce()) -> u64 {
    let before = UPDATES.get();
    work();
    UPDATES.get() - before
}

/// Changes all that a tick can change.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rover {
    pub place: Vec2,
    beep: Sound,
    hum: Option<Voice>,
    seen: Checksum,
}

impl Game for Rover {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("beep", &[Key::Space]);
        let beep = cx.add(Samples::new(8000, 1, vec![0.5; 80_000]));
        Ok(Self { place: Vec2::ZERO, beep, hum: None, seen: Checksum::default() })
    }

    fn update(&mut self, cx: &mut Context) {
        UPDATES.set(UPDATES.get() + 1);
        self.place += cx.input.direction() * cx.rng.range(1.0..2.0);
        if cx.input.pressed("beep") {
            self.hum = Some(cx.audio.play(self.beep).voice());
            cx.saves.set("beeps", cx.saves.get("beeps").unwrap_or(0) + 1);
            cx.settings.music = cx.cosmetic_rng.range(0.0..1.0);
        }
        if cx.input.pressed(Key::Z) {
            cx.rebind("beep", Key::X);
        }
        if cx.ticks() == 100 {
            cx.bind("late", &[Key::Enter]);
        }
        let playing = self.hum.is_some_and(|hum| cx.audio.playing(hum));
        let late = cx.ticks() > 100 && cx.input.repeated("late", 5, 3);
        self.seen.add(&(playing, late, cx.saves.get::<u32>("beeps"), cx.settings.music));
        self.seen.add(&(cx.view(), cx.focused(), cx.input.pointer(), cx.cosmetic_rng.bits()));
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.place).add(&self.seen.value());
    }
}

pub fn config() -> Config {
    Config::new("Rover").scale(Scale::Expand)
}

pub fn rover(arguments: &[&str]) -> Harness<Rover> {
    Harness::new(config().snapshots::<Rover>(), arguments).unwrap()
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}
