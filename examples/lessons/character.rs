//! Walks a character over slopes, and jumps it up through a one-way ledge.
//!
//! Controls: the arrows or WASD run, and Space jumps.
//! Needs: the `physics` crate.

use engine::prelude::*;
use physics::{Character, Collider, Scene, Shape};

/// The x and the y of each corner of the ground, from left to right.
const XS: [f32; 8] = [0.0, 170.0, 330.0, 450.0, 540.0, 700.0, 820.0, 960.0];
const YS: [f32; 8] = [450.0, 450.0, 370.0, 370.0, 440.0, 440.0, 330.0, 330.0];
const LEDGES: [Vec2; 2] = [vec2(150.0, 250.0), vec2(580.0, 240.0)];

pub struct Hills {
    scene: Scene,
    hero: Character,
    ground: Vec<Vec2>,
}

impl Game for Hills {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("jump", &[Key::Space, Key::PadA]);
        let mut ground: Vec<Vec2> = XS.into_iter().zip(YS).map(Vec2::from).collect();
        let mut scene = Scene::new();
        for pair in ground.windows(2) {
            scene.add(Shape::new_segment(pair[0], pair[1]));
        }
        for ledge in LEDGES {
            let shape = Shape::new_segment(ledge - vec2(90.0, 0.0), ledge + vec2(90.0, 0.0));
            scene.add(Collider::new(shape).one_way(Vec2::NEG_Y));
        }
        // Two more corners close the outline, for drawing.
        ground.extend([vec2(960.0, 540.0), vec2(0.0, 540.0)]);
        let hero = Character::new(Shape::new_circle(30.0), vec2(380.0, 0.0), vec2(0.0, 2000.0));
        Ok(Self { scene, hero, ground })
    }

    fn update(&mut self, cx: &mut Context) {
        cx.input.touch_controls(|pad| {
            pad.stick();
            pad.button("jump", "Jump");
        });
        // Say how it should move. The scene adds gravity, and slides it along what it meets.
        self.hero.velocity.x = cx.input.direction().x * 380.0;
        if cx.input.pressed("jump") && self.hero.ground.is_some() {
            self.hero.velocity.y = -950.0;
        }
        self.scene.move_and_slide(&mut self.hero, cx.dt);
        self.hero.position.x = self.hero.position.x.clamp(30.0, 930.0);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x2f7fd0), Color::hex(0xbfe6f5));
        frame.polygon(&self.ground).color(Color::hex(0x5c3a48));
        for (_, edge) in self.scene.outlines() {
            frame.line(edge.a, edge.b).width(10.0).cap(Cap::Round).color(Color::hex(0x7bd05b));
        }
        frame.circle(self.hero.position, 30.0).color(Color::hex(0xff6b6b));
        for side in [-10.0, 10.0] {
            frame.circle(self.hero.position + vec2(side + self.hero.velocity.x * 0.02, -6.0), 6.0);
        }
        frame.prompt("[<][>] Run    [jump] Jump", vec2(480.0, 505.0)).size(24.0).centered();
        frame.touch_controls();
    }
}

pub fn config() -> Config {
    Config::new("Character")
}

fn main() -> ExitCode {
    engine::run::<Hills>(config())
}
