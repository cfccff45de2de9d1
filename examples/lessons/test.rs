//! Tests a game with `cargo test`: scripted keys, random play, and a replay that must match.
//!
//! Controls: press Space or click while the dot is in the green.

use engine::prelude::*;
use std::f32::consts::TAU;

/// How wide the green is, in radians.
const GREEN: f32 = 0.8;

pub struct Reflex {
    dot: f32,
    green_start: f32,
    score: u32,
}

impl Reflex {
    fn in_the_green(&self) -> bool {
        (self.dot - self.green_start).rem_euclid(TAU) < GREEN
    }
}

impl Game for Reflex {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { dot: 0.0, green_start: cx.rng.range(1.0..5.0), score: 0 })
    }

    // Input, time and chance all come from `cx`, which is why a run can be played again.
    fn update(&mut self, cx: &mut Context) {
        self.dot += (2.0 + 0.3 * self.score as f32) * cx.dt;
        if cx.input.pressed(Key::Space) || cx.input.pressed(Key::MouseLeft) {
            self.score = if self.in_the_green() { self.score + 1 } else { 0 };
            self.green_start = cx.rng.range(0.0..TAU);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let center = vec2(480.0, 250.0);
        frame.gradient(frame.view(), Color::hex(0x10243a), Color::hex(0x1d4a5c));
        frame.circle(center, 200.0).outline(50.0).color(Color::BLACK.alpha(0.35));
        frame.arc(center, 200.0, self.green_start, GREEN).outline(50.0).color(Color::hex(0x7be07b));
        frame.circle(center + Vec2::from_angle(self.dot) * 175.0, 20.0).color(Color::GOLD);
        frame.text(self.score, center).size(140.0).font(Font::BOLD).centered();
        frame.prompt("[Space] or click in the green", vec2(480.0, 500.0)).size(24.0).centered();
    }

    // This is what a replay compares, to tell whether it has gone the same way.
    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.dot).add(&self.green_start).add(&self.score);
    }
}

pub fn config() -> Config {
    Config::new("Test")
}

fn main() -> ExitCode {
    engine::run::<Reflex>(config())
}

// A harness plays the game with no window and no GPU, as fast as it can.
#[test]
fn a_hit_scores_and_any_run_replays() -> Result<()> {
    let mut test = Harness::<Reflex>::new(config(), &["--seed", "1"])?;
    test.until(600, |game| game.in_the_green()).tap(Key::Space);
    assert_eq!(test.game.score, 1);
    // The monkey presses keys at random, here for 1,000 ticks.
    test.monkey(7, 1000).assert_replays();
    Ok(())
}
