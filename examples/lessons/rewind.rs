//! Runs time backwards, by keeping a copy of the state from every tick.
//!
//! Controls: hold Space or the mouse button to rewind.
//! Needs: the `physics` crate.

use engine::prelude::*;
use physics::{Body, Shape, World};
use std::{collections::VecDeque, rc::Rc};

/// Five seconds.
const KEPT: usize = 300;

#[derive(Clone)]
pub struct Rewind {
    world: World,
    /// Oldest first. An `Rc` lets a copy of the whole game share these, since they never change.
    past: VecDeque<Rc<World>>,
}

impl Game for Rewind {
    fn load(_cx: &mut Context) -> Result<Self> {
        let mut world = World::new(vec2(0.0, 700.0));
        for index in 0..21 {
            let stagger = if index / 7 == 1 { 30.0 } else { -30.0 };
            let peg = vec2(120.0 + 120.0 * (index % 7) as f32, 170.0 + 110.0 * (index / 7) as f32);
            world.add(Shape::new_circle(12.0).at(peg + Vec2::X * stagger), Body::STATIC);
        }
        Ok(Self { world, past: VecDeque::new() })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.held(Key::Space) || cx.input.held(Key::MouseLeft) {
            if let Some(earlier) = self.past.pop_back() {
                self.world = Rc::unwrap_or_clone(earlier);
            }
            return;
        }
        // State is plain data, so a snapshot is a `clone`.
        self.past.push_back(Rc::new(self.world.clone()));
        if self.past.len() > KEPT {
            self.past.pop_front();
        }

        if cx.ticks().is_multiple_of(5) {
            let place = vec2(cx.rng.range(80.0..880.0), -30.0);
            let ball = Shape::new_circle(cx.rng.range(16.0..28.0)).at(place);
            self.world.add(ball, Body::DYNAMIC.restitution(0.6));
        }
        let fallen = self.world.scene().iter().find(|(_, ball)| ball.position.y > 600.0);
        if let Some((id, _)) = fallen {
            self.world.remove(id);
        }
        self.world.simulate(cx.dt);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x161a36), Color::hex(0x35295a));
        for (_, collider) in self.world.scene().iter() {
            // The pegs are the smallest circles, and come out white.
            let radius = collider.shape.radius();
            let color = Color::hsv(radius / 12.0, (radius - 12.0).min(0.6), 1.0);
            frame.circle(collider.position, radius).color(color);
        }
        let stored = self.past.len() as f32 / KEPT as f32;
        frame.rect(Rect::new(0.0, 528.0, 960.0 * stored, 12.0)).color(Color::hex(0xffc857));
        frame.prompt("Hold [Space] to rewind", vec2(480.0, 495.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    // With snapshots the engine keeps such copies too. In a dev build, F5 then opens a timeline
    // that can be dragged to any tick at once, and F9 goes back five seconds.
    // Each of its copies keeps a whole `past` alive, and it cannot see that size, so limit them.
    Config::new("Rewind").snapshots::<Rewind>().snapshot_limit(8)
}

fn main() -> ExitCode {
    engine::run::<Rewind>(config())
}
