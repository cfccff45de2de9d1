//! Reads a level from a text file, and shows each change to it while the game runs.
//!
//! Controls: in a dev build on a desktop, edit `assets/lessons/level.txt` and save it.
//! Needs: the folder `assets/lessons`.

use engine::prelude::*;

pub struct Level {
    bricks: Vec<(Vec2, Color)>,
}

fn parse(text: &str) -> Result<Vec<(Vec2, Color)>> {
    let mut bricks = Vec::new();
    for (row, line) in text.lines().enumerate() {
        for (column, letter) in line.chars().enumerate() {
            let color = match letter {
                'r' => Color::hex(0xff5c7c),
                'o' => Color::hex(0xff9a5c),
                'y' => Color::hex(0xffd86c),
                '.' => continue,
                // The error shows over the game with its line, and the last good level stays.
                _ => return Err(Error::new("expected r, o, y or .").at(text, row + 1, column + 1)),
            };
            bricks.push((vec2(column as f32, row as f32), color));
        }
    }
    Ok(bricks)
}

impl Game for Level {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { bricks: cx.read("level.txt", parse)? })
    }

    fn update(&mut self, cx: &mut Context) {
        // Pictures, sounds and effects reload by themselves. A game's own data is handed to it.
        if let Some(bricks) = cx.reread("level.txt", parse) {
            self.bricks = bricks;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x161a36), Color::hex(0x35295a));
        for &(cell, color) in &self.bricks {
            let side = 37.0 + 3.0 * math::sin(frame.time() * 4.0 - cell.element_sum() * 0.5);
            let brick = Rect::centered(vec2(216.0, 55.0) + cell * 44.0, Vec2::splat(side));
            frame.rect(brick).rounded(8.0).color(color);
        }
        let help = "Edit assets/lessons/level.txt, and save it";
        frame.text(help, vec2(480.0, 505.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Reload").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/lessons"))
}

fn main() -> ExitCode {
    engine::run::<Level>(config())
}
