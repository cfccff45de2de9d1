//! Writes Japanese and Arabic, from fonts that the built-in one falls back on.
//!
//! Controls: none.
//! Needs: the folder `assets/dungeon`. Its fonts are cut down, so use whole ones for other words.

use engine::prelude::*;

const LINES: [&str; 5] =
    ["The fire is back", "Η φωτιά γύρισε", "Огонь вернулся", "火がよみがえった", "عادت النار"];

pub struct Scripts;

impl Game for Scripts {
    fn load(cx: &mut Context) -> Result<Self> {
        // The built-in font has Latin, Greek and Cyrillic. A letter that it lacks is looked for in
        // its fallback, and then in the fallback of that.
        let arabic: Font = cx.load("fonts/arabic.ttf")?;
        let japanese: Font = cx.load("fonts/japanese.otf")?;
        cx.assets.set_fallback(Font::REGULAR, arabic);
        cx.assets.set_fallback(arabic, japanese);
        Ok(Self)
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x140c24), Color::hex(0x5c1a3c));
        // Nothing more is needed: Arabic letters join, and run from right to left.
        for (index, line) in LINES.into_iter().enumerate() {
            let row = index as f32;
            let place = vec2(480.0 + 40.0 * math::sin(frame.time() + row), 80.0 + 95.0 * row);
            let color = Color::hsv(0.15 - 0.035 * row, 0.3 + 0.1 * row, 1.0);
            frame.text(line, place).size(64.0).color(color).centered();
        }
    }
}

pub fn config() -> Config {
    Config::new("Scripts").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/dungeon"))
}

fn main() -> ExitCode {
    engine::run::<Scripts>(config())
}
