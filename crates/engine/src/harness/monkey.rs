//! Random play, or monkey testing: it finds the panics that no scripted test thinks of.

use super::Harness;
use crate::base::rng::Rng;
use crate::input::{Event, Key};
use crate::simulation::Game;
use glam::vec2;

/// Keys that most games use, which the monkey favours so that it gets past the menus.
const COMMON: &[Key] = {
    use Key::*;
    &[
        Left, Right, Up, Down, Space, Enter, Escape, Z, X, MouseLeft, PadA, PadB, PadStart,
        PadLeft, PadRight, PadUp, PadDown,
    ]
};
/// What a second player on the keyboard adds to those.
const SECOND_PLAYER: &[Key] = &[Key::W, Key::A, Key::S, Key::D, Key::Backspace];

impl<G: Game> Harness<G> {
    /// Plays at random for some ticks: keys, pointer, four pads, fingers, typing, resizes and focus.
    /// It calls `draw` now and then, needs no GPU, and plays on when the game asks to quit. With
    /// `CAROM_MONKEY=N` in the environment, it plays N times as long.
    ///
    /// # Panics
    /// If the game does, or if `draw` makes a mistake with an effect.
    #[track_caller]
    pub fn monkey(&mut self, seed: u64, ticks: u64) -> &mut Self {
        let mut rng = Rng::new(seed);
        let pixels = self.driver.pixels;
        let times = std::env::var("CAROM_MONKEY")
            .map_or(1, |times| times.parse().expect("CAROM_MONKEY should be a whole number"));
        // The guest draws from a sequence of its own, so it leaves the first player's input as it
        // is.
        let mut guest = Rng::new(!seed);
        for _ in 0..ticks.saturating_mul(times) {
            while rng.chance(0.3) {
                self.random_input(&mut rng);
            }
            while guest.chance(0.15) {
                self.random_guest(&mut guest);
            }
            self.ticks(1).driver.simulation.cx.quitting = false;
            if rng.chance(0.02) {
                assert_eq!(self.draw(), [], "at tick {}", self.driver.simulation.cx.ticks());
            }
        }
        self.player(0).resize(pixels.x, pixels.y).focus(true);
        self.send(Event::Finger(false)).send(Event::Release)
    }

    /// Somebody else, with fingers, the left keys and the other pads.
    fn random_guest(&mut self, rng: &mut Rng) {
        let cx = &self.driver.simulation.cx;
        let anywhere = cx.view().size() * vec2(rng.range(-0.1..1.1), rng.range(-0.1..1.1));
        let control = rng.pick(&cx.input.on_screen.controls).map(|control| control.rect.center());
        let place = match control {
            Some(control) if rng.chance(0.5) => control,
            _ => anywhere,
        };
        let finger = if rng.chance(0.7) { 0 } else { rng.range(1..3) };
        let step = rng.direction() * rng.range(0.0..60.0) * cx.units_per_point();
        let onward = self.driver.queue.finger(finger as u8).map_or(place, |last| last + step);
        let keys = if rng.chance(0.3) { SECOND_PLAYER } else { COMMON };
        let key = keys[rng.range(0..keys.len())];
        self.player(rng.range(1..4));
        match rng.range(0..1000) {
            0..150 => self.lift(finger).touch(finger, place).lift(finger),
            150..500 => self.touch(finger, onward),
            500..750 => self.lift(finger),
            750..780 => self.cancel_touch(finger),
            780..980 => self.press(key).release(key),
            980..990 => self.plug(false),
            990..995 => self.phone(390, 844),
            _ => self.phone(844, 390),
        };
    }

    /// The first player. The width of each range is that event's share of a thousand.
    fn random_input(&mut self, rng: &mut Rng) {
        let view = self.driver.simulation.cx.view().size();
        let lean = rng.direction() * rng.range(0.0..1.2);
        let keys = if rng.chance(0.8) { COMMON } else { Key::ALL };
        let key = keys[rng.range(0..keys.len())];
        self.player(if rng.chance(0.9) { 0 } else { rng.range(0..4) });
        match rng.range(0..1000) {
            0..200 => self.press(key).release(key),
            200..300 => self.press(key),
            300..650 => self.release(key),
            650..850 => self.point(view * vec2(rng.range(-0.1..1.1), rng.range(-0.1..1.1))),
            850..920 => self.stick(lean),
            920..940 => self.wheel(lean * 3.0),
            940..985 => self.send(Event::Text(
                ['a', 'Z', '7', ' ', '"', '=', '\\', 'é', '語', '🙂'][rng.range(0..10)],
            )),
            985..987 => self.plug(false),
            987..990 => self.resize(rng.range(0..2000), rng.range(0..1200)),
            990..992 => self.focus(false),
            _ => self.focus(true),
        };
    }
}
