//! Opens a window, and shows the three parts of every game: load, update and draw.
//!
//! Controls: Space or a click changes the colour.

use engine::prelude::*;

/// All that the game remembers.
pub struct Window {
    hue: f32,
}

impl Game for Window {
    // This runs once, and makes the first state.
    fn load(_cx: &mut Context) -> Result<Self> {
        Ok(Self { hue: 0.62 })
    }

    // This runs sixty times a second. It alone may change the state.
    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::Space) || cx.input.pressed(Key::MouseLeft) {
            self.hue += 0.13;
        }
    }

    // This runs once for each frame of the display. Later calls cover earlier ones.
    fn draw(&self, frame: &mut Frame) {
        let top = Color::hsv(self.hue, 0.7, 0.5);
        let bottom = Color::hsv(self.hue + 0.3, 0.55, 0.95);
        frame.gradient(frame.view(), top, bottom);
        frame.text("Hello, Carom!", vec2(480.0, 240.0)).size(96.0).font(Font::BOLD).centered();
        frame.prompt("[Space] or click: another colour", vec2(480.0, 350.0)).size(28.0).centered();
    }
}

pub fn config() -> Config {
    // The name titles the window. The game draws in 960 by 540 units, however large the window is.
    Config::new("Window").size(960.0, 540.0)
}

fn main() -> ExitCode {
    engine::run::<Window>(config())
}
