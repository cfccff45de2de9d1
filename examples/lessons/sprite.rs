//! Loads pictures, and draws them scaled, turned, tinted and cut from a sheet.
//!
//! Controls: none.
//! Needs: the folder `assets/platformer`.

use engine::prelude::*;

pub struct Sprite {
    // A `Texture` is a small handle, which may be copied freely.
    home: Texture,
    trees: Texture,
}

impl Game for Sprite {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { home: cx.load("home.png")?, trees: cx.load("trees.png")? })
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        frame.gradient(frame.view(), Color::hex(0x5a62b8), Color::hex(0xffd2a0));
        frame.rect(Rect::new(0.0, 460.0, 960.0, 80.0)).color(Color::hex(0x3f8f4f));

        // The position is the top left corner. `Nearest` keeps pixel art sharp as it grows.
        frame.sprite(self.home, vec2(320.0, 172.0)).scale(4.0).filter(Filter::Nearest);

        // `source` picks a part of the picture. `origin` is the point that lies at the position,
        // and that the sprite turns about: here the middle of its bottom edge.
        for (x, left_edge) in [(160.0, 64.0), (800.0, 128.0)] {
            frame
                .sprite(self.trees, vec2(x, 466.0))
                .source(Rect::new(left_edge, 0.0, 64.0, 80.0))
                .origin(vec2(0.5, 1.0))
                .rotate(0.06 * math::sin(time * 1.5 + x))
                .scale(4.0)
                .filter(Filter::Nearest);
        }

        // A colour multiplies the picture's own, and its alpha fades the sprite.
        for index in 0..7 {
            let phase = time * 2.0 + index as f32;
            let place = vec2(120.0 + 120.0 * index as f32, 75.0 + 10.0 * math::sin(phase));
            let tint = Color::hsv(index as f32 / 7.0, 0.5, 1.0).alpha(0.8);
            frame.sprite(self.home, place).centered().color(tint);
        }
    }
}

pub fn config() -> Config {
    // The macro puts the folder into the program, so that the game is one file.
    Config::new("Sprite").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/platformer"))
}

fn main() -> ExitCode {
    engine::run::<Sprite>(config())
}
