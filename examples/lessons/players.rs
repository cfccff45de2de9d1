//! Gives two players half of the keyboard and a gamepad each, in a race for coins.
//!
//! Controls: WASD and Space for one, the arrows and Enter for the other, or two gamepads.

use engine::Controller::{LeftKeys, Pad, RightKeys};
use engine::prelude::*;

const COLORS: [Color; 2] = [Color::hex(0xff6b6b), Color::hex(0x6fe3ff)];
const FIELD: Rect = Rect::new(70.0, 130.0, 820.0, 300.0);

pub struct Players {
    places: [Vec2; 2],
    scores: [u32; 2],
    coin: Vec2,
}

impl Game for Players {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.input.assign(0, &[LeftKeys, Pad(0)]);
        cx.input.assign(1, &[RightKeys, Pad(1)]);
        // One action serves both. Each half of the keyboard gets a key of its own for it.
        cx.bind("dash", &[Key::PadA]);
        cx.bind_split("dash", &[Key::Space], &[Key::Enter]);
        let places = [vec2(240.0, 280.0), vec2(720.0, 280.0)];
        Ok(Self { places, scores: [0, 0], coin: FIELD.center() })
    }

    fn update(&mut self, cx: &mut Context) {
        for (player, place) in self.places.iter_mut().enumerate() {
            // A question that names a player hears only that player's devices.
            let speed = if cx.input.held(Player(player, "dash")) { 650.0 } else { 300.0 };
            *place += cx.input.player(player).direction() * speed * cx.dt;
            *place = place.clamp(FIELD.min, FIELD.max);
            if place.distance(self.coin) < 54.0 {
                self.scores[player] += 1;
                self.coin = FIELD.center() + cx.rng.direction() * FIELD.size() / 2.0;
                cx.input.rumble(Some(player), 0.5, 0.1);
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x161a36));
        frame.rect(FIELD.grow(40.0)).rounded(40.0).color(Color::hex(0x2a2c5c));
        let radius = 18.0 + 3.0 * math::sin(frame.time() * 6.0);
        frame.circle(self.coin, radius).color(Color::hex(0xffc857));
        for (player, color) in COLORS.into_iter().enumerate() {
            frame.circle(self.places[player], 36.0).color(color);
            frame.circle(self.places[player], 24.0).outline(5.0);
            let x = [240.0, 720.0][player];
            frame.text(self.scores[player], vec2(x, 45.0)).size(56.0).color(color).centered();
            let help = ["[W][A][S][D] Move   [dash] Dash", "[<][^][v][>] Move   [dash] Dash"];
            frame.prompt(help[player], vec2(x, 505.0)).player(player).size(22.0).centered();
        }
    }
}

pub fn config() -> Config {
    Config::new("Players")
}

fn main() -> ExitCode {
    engine::run::<Players>(config())
}
