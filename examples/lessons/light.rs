//! Lights a dark room with coloured lamps, whose light casts soft shadows.
//!
//! Controls: hold the mouse button to carry the lamp.
//! Needs: the folder `assets/dungeon`.

use engine::prelude::*;

const PILLARS: [Rect; 4] = [
    Rect::new(256.0, 128.0, 64.0, 64.0),
    Rect::new(640.0, 128.0, 64.0, 64.0),
    Rect::new(256.0, 384.0, 64.0, 64.0),
    Rect::new(640.0, 320.0, 64.0, 64.0),
];

pub struct Cellar {
    tiles: Texture,
    lamp: Vec2,
}

impl Game for Cellar {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { tiles: cx.load("tiles.png")?, lamp: cx.view().center() })
    }

    fn update(&mut self, cx: &mut Context) {
        let wander = Vec2::from_angle(cx.ticks() as f32 * cx.dt) * vec2(110.0, 150.0);
        let carried = cx.input.held(Key::MouseLeft);
        let goal = if carried { cx.input.pointer() } else { cx.view().center() + wander };
        self.lamp = self.lamp.lerp(goal, 8.0 * cx.dt);
    }

    fn draw(&self, frame: &mut Frame) {
        // First comes the world, as it looks in full light.
        for index in 0..15 * 9 {
            let corner = ivec2(index % 15, index / 15).as_vec2() * 64.0;
            let cell = Rect::new(16.0 * (index * index % 7 % 4) as f32, 0.0, 16.0, 16.0);
            frame.sprite(self.tiles, corner).source(cell).scale(4.0).filter(Filter::Nearest);
        }

        // Then that is multiplied by the ambient colour, plus each light that reaches a pixel.
        let sweep = Vec2::from_angle(2.7 + 0.5 * math::sin(frame.time() * 0.8));
        frame.lights(Color::hex(0x181830), |lights| {
            lights.point(self.lamp, 520.0).color(Color::hex(0xffb060)).softness(12.0);
            lights.point(vec2(940.0, 20.0), 1000.0).color(Color::hex(0x4080ff)).cone(sweep, 0.6);
            for pillar in PILLARS {
                lights.rect(pillar);
            }
        });

        // Last comes whatever the dark should not touch.
        for pillar in PILLARS {
            frame.rect(pillar).outline(5.0).color(Color::hex(0x8488a8));
        }
        frame.circle(self.lamp, 12.0).color(Color::hex(0xfff4d0));
        frame.text("Drag to carry the lamp", vec2(480.0, 505.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Light").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/dungeon"))
}

fn main() -> ExitCode {
    engine::run::<Cellar>(config())
}
