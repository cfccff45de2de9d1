//! Sorts sprites by y, so that foxes pass behind some trees and in front of others.
//!
//! Controls: hold Space or the mouse button to turn the sorting off.
//! Needs: the folder `assets/platformer`.

use engine::prelude::*;

/// Eight cells that lie side by side in the sheet, shown at 16 a second.
const RUN: Animation = Animation::new(Rect::new(0.0, 24.0, 32.0, 24.0), 8, 16.0);
const TREES: [Vec2; 5] = [
    vec2(160.0, 128.0),
    vec2(112.0, 110.0),
    vec2(208.0, 112.0),
    vec2(30.0, 92.0),
    vec2(292.0, 88.0),
];
const FEET: Vec2 = vec2(0.5, 1.0);

pub struct Orchard {
    trees: Texture,
    fox: Texture,
    sorted: bool,
}

impl Game for Orchard {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { trees: cx.load("trees.png")?, fox: cx.load("fox.png")?, sorted: true })
    }

    fn update(&mut self, cx: &mut Context) {
        self.sorted = !cx.input.held(Key::Space) && !cx.input.held(Key::MouseLeft);
    }

    fn draw(&self, frame: &mut Frame) {
        // What has no key stays where it was drawn: the grass beneath, and the words on top.
        frame.gradient(frame.view(), Color::hex(0x2c6448), Color::hex(0x5ca858));

        // Higher keys cover lower ones. Seen from above, what stands lower down is nearer.
        let key = |feet: Vec2| if self.sorted { feet.y } else { 0.0 };
        for (index, feet) in TREES.into_iter().enumerate() {
            let cell = Rect::new(64.0 * (index % 3) as f32, 0.0, 64.0, 80.0);
            frame.sprite(self.trees, feet).source(cell).origin(FEET).sort_key(key(feet));
        }
        let time = frame.time();
        for index in 0..5 {
            let around = Vec2::from_angle(time * 0.7 + index as f32 * 1.26);
            let feet = vec2(160.0, 112.0) + around * vec2(100.0, 38.0);
            let fox = frame.sprite(self.fox, feet).source(RUN.source(time));
            fox.origin(FEET).flip(around.y > 0.0, false).sort_key(key(feet));
        }
        frame.prompt("Hold [Space] to see it unsorted", vec2(160.0, 168.0)).size(8.0).centered();
    }
}

pub fn config() -> Config {
    let assets = engine::assets!("$CARGO_MANIFEST_DIR/assets/platformer");
    Config::new("Sorting").assets(assets).size(320.0, 180.0).scale(Scale::Integer).window(960, 540)
}

fn main() -> ExitCode {
    engine::run::<Orchard>(config())
}
