//! Stacks rigid bodies in a pyramid, and knocks it down.
//!
//! Controls: click for a blast.
//! Needs: the `physics` crate.

use engine::prelude::*;
use physics::{Body, ColliderId, Shape, World};

const CRATE: Vec2 = vec2(40.0, 40.0);
const FLOOR: Rect = Rect::new(-500.0, 470.0, 1960.0, 100.0);

pub struct Crates {
    world: World,
    crates: Vec<(ColliderId, Color)>,
    boulder: ColliderId,
    restart: Timer,
}

impl Crates {
    fn new() -> Self {
        // Gravity is 9.8 metres a second squared, and a metre is 100 units.
        let mut world = World::new(vec2(0.0, 980.0));
        world.add(Shape::new_rect(FLOOR.size()).at(FLOOR.center()), Body::STATIC);
        let mut crates = Vec::new();
        for row in 0..9 {
            for column in 0..9 - row {
                let x = 400.0 + 42.0 * column as f32 + 21.0 * row as f32;
                let collider = Shape::new_rect(CRATE).at(vec2(x, 450.0 - 40.0 * row as f32));
                let color = Color::hsv(0.5 + row as f32 * 0.08, 0.6, 1.0);
                crates.push((world.add(collider, Body::DYNAMIC), color));
            }
        }
        // The boulder starts far away, and is eight times as dense as a crate.
        let boulder = Shape::new_circle(44.0).at(vec2(-450.0, -1200.0));
        let boulder = world.add(boulder, Body::DYNAMIC.density(8.0));
        world.modify(boulder, |_, body| body.velocity = vec2(450.0, -330.0));
        Self { world, crates, boulder, restart: Timer::new(9.0) }
    }
}

impl Game for Crates {
    fn load(_cx: &mut Context) -> Result<Self> {
        Ok(Self::new())
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::MouseLeft) {
            self.world.add_explosion(cx.input.pointer(), 220.0, 1.5e6);
        }
        self.world.simulate(cx.dt);
        if self.restart.tick(cx) {
            *self = Self::new();
        }
    }

    // The world draws nothing. The game asks it where each body is.
    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x161a36), Color::hex(0x35295a));
        frame.rect(FLOOR).color(Color::hex(0x0e1024));
        for &(id, color) in &self.crates {
            if let Some(collider) = self.world.scene().get(id) {
                let rect = Rect::centered(collider.position, CRATE);
                frame.rect(rect).rounded(4.0).rotate(collider.angle).color(color);
            }
        }
        if let Some(collider) = self.world.scene().get(self.boulder) {
            frame.circle(collider.position, 44.0);
        }
        frame.text("Click for a blast", vec2(480.0, 505.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Bodies")
}

fn main() -> ExitCode {
    engine::run::<Crates>(config())
}
