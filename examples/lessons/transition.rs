//! Hides a change of screen behind an iris that closes and opens.
//!
//! Controls: Space or a click goes on at once.

use engine::{Transition, Wipe, prelude::*};

/// The name, the sky and the ground of each place.
const PLACES: [(&str, u32, u32); 3] =
    [("Meadow", 0x58a8e8, 0x3f8f4f), ("Dunes", 0xf08a5c, 0xc8702c), ("Ice", 0x35357c, 0x6898d0)];

pub struct Journey {
    /// It holds whatever tells the screens apart: here an index into `PLACES`.
    place: Transition<usize>,
    stay: Timer,
}

impl Game for Journey {
    fn load(_cx: &mut Context) -> Result<Self> {
        // The other wipes are `Fade` and `Curtain`.
        let place = Transition::new(0).wipe(Wipe::Iris).seconds(0.7);
        Ok(Self { place, stay: Timer::new(2.2) })
    }

    fn update(&mut self, cx: &mut Context) {
        let pressed = cx.input.pressed(Key::Space) || cx.input.pressed(Key::MouseLeft);
        if self.stay.tick(cx) || pressed {
            self.place.go((self.place.get() + 1) % PLACES.len());
        }
        // This is true when the old screen is fully covered, which is the time to set up the new.
        if self.place.tick(cx) {
            self.stay = Timer::new(2.2);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let (name, sky, ground) = PLACES[self.place.get()];
        frame.gradient(frame.view(), Color::hex(sky), Color::hex(0xfff4e0));
        frame.circle(vec2(660.0, 290.0), 60.0).color(Color::hex(0xfff4b0));
        frame.circle(vec2(760.0, 900.0), 580.0).color(Color::hex(ground).mix(Color::WHITE, 0.3));
        frame.circle(vec2(230.0, 1040.0), 700.0).color(Color::hex(ground));
        frame.text(name, vec2(480.0, 180.0)).size(72.0).font(Font::BOLD).centered();
        frame.prompt("[Space] or click: go on", vec2(480.0, 450.0)).size(24.0).centered();

        // The cover is drawn last, over all the rest.
        self.place.draw(frame);
    }
}

pub fn config() -> Config {
    Config::new("Transition")
}

fn main() -> ExitCode {
    engine::run::<Journey>(config())
}
