//! Gives a sound a place, so that its volume and its side follow a listener.
//!
//! Controls: hold the mouse button to move the listener. A browser is silent until you press.

use engine::{Listener, prelude::*};

/// A sound is at full volume within the first distance, and silent beyond the second.
const NEAR: f32 = 70.0;
const FAR: f32 = 380.0;
const CORAL: Color = Color::hex(0xff6b6b);
const GOLD: Color = Color::hex(0xffc857);

pub struct Bee {
    bee: Vec2,
    head: Vec2,
    buzz: Voice,
}

impl Game for Bee {
    fn load(cx: &mut Context) -> Result<Self> {
        // One second of a sawtooth wave. It holds a whole number of cycles, so it loops cleanly.
        let wave = (0..48_000).map(|index| (index % 240) as f32 / 1200.0 - 0.1);
        let sound = cx.add(Samples::new(48_000, 1, wave.collect()));
        let buzz = cx.audio.play(sound).looping().fade_in(0.5).voice();
        Ok(Self { bee: Vec2::ZERO, head: cx.view().center(), buzz })
    }

    fn update(&mut self, cx: &mut Context) {
        let seconds = cx.ticks() as f32 * cx.dt;
        let figure_of_eight = vec2(math::sin(seconds), math::sin(seconds * 2.0));
        self.bee = cx.view().center() + figure_of_eight * vec2(380.0, 150.0);
        if cx.input.held(Key::MouseLeft) {
            self.head = cx.input.pointer();
        }
        // Say where both are, and the mixer works out the rest.
        cx.audio.listen([Listener::new(self.head).range(NEAR, FAR)]);
        cx.audio.change(self.buzz).at(self.bee);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x10243a));
        for ring in 0..6 {
            let radius = NEAR + (FAR - NEAR) * ring as f32 / 5.0;
            frame.circle(self.head, radius).color(Color::hex(0x4ecdc4).alpha(0.09));
        }
        frame.circle(self.head, 34.0).color(Color::hex(0xffd9b0));
        frame.arc(self.head, 46.0, 2.7, 4.0).outline(12.0).cap(Cap::Round).color(CORAL);

        let ripple = frame.time().fract();
        frame.circle(self.bee, 20.0 + 70.0 * ripple).outline(4.0).color(GOLD.alpha(1.0 - ripple));
        frame.circle(self.bee, 20.0).color(GOLD);
        frame.text("Drag to move the listener", vec2(480.0, 505.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Listener")
}

fn main() -> ExitCode {
    engine::run::<Bee>(config())
}
