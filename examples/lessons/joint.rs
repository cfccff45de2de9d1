//! Joins bodies with hinges into chains, which hang from arms that motors turn.
//!
//! Controls: hold the mouse button to pull the weights.
//! Needs: the `physics` crate.

use engine::prelude::*;
use physics::{Body, ColliderId, Joint, Shape, World};

pub struct Chain {
    world: World,
    weights: [ColliderId; 3],
}

/// Builds a chain from `top`, and gives the weight at its end.
fn hang(world: &mut World, top: Vec2, speed: f32) -> ColliderId {
    // With a mask of 0, the hub and the arm collide with nothing, so the chain swings past them.
    let hub = world.add(Shape::new_circle(26.0).at(top), Body::STATIC.mask(0));
    let mut end = top + vec2(0.0, 80.0);
    let mut last = world.add(Shape::new_capsule(top, end, 14.0), Body::DYNAMIC.mask(0));
    // A hinge pins two bodies together at a point, which is given as they lie now.
    // Its motor has a speed in radians a second, and the most torque that it may use.
    world.add_joint(Joint::hinge(hub, last, top).motor(speed, 1e10));

    // Each link hangs from the end of the one before. Bodies that are joined do not collide.
    for _ in 0..4 {
        let next_end = end + vec2(0.0, 52.0);
        let link = world.add(Shape::new_capsule(end, next_end, 10.0), Body::DYNAMIC);
        world.add_joint(Joint::hinge(last, link, end));
        last = link;
        end = next_end;
    }
    let weight = world.add(Shape::new_circle(36.0).at(end + vec2(0.0, 36.0)), Body::DYNAMIC);
    world.add_joint(Joint::hinge(last, weight, end));
    weight
}

impl Game for Chain {
    fn load(_cx: &mut Context) -> Result<Self> {
        let mut world = World::new(vec2(0.0, 980.0));
        let motors = [(200.0, 0.8), (480.0, -2.0), (760.0, 1.7)];
        let weights = motors.map(|(x, speed)| hang(&mut world, vec2(x, 120.0), speed));
        Ok(Self { world, weights })
    }

    fn update(&mut self, cx: &mut Context) {
        for weight in self.weights {
            if cx.input.held(Key::MouseLeft)
                && let Some(center) = self.world.center_of_mass(weight)
            {
                let toward = (cx.input.pointer() - center).normalize_or_zero();
                self.world.add_force(weight, toward * 1e7);
            }
        }
        self.world.simulate(cx.dt);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x10243a), Color::hex(0x1d4a5c));
        // A capsule is a segment with a radius, and a circle is one whose ends are the same point.
        for (index, (id, _)) in self.world.scene().iter().enumerate() {
            if let Some(shape) = self.world.scene().shape(id) {
                let ends = shape.points();
                let line = frame.line(ends[0], ends[ends.len() - 1]).width(2.0 * shape.radius());
                line.cap(Cap::Round).color(Color::hsv(0.5 - index as f32 * 0.04, 0.6, 1.0));
                frame.circle(ends[0], 4.0).color(Color::hex(0x10243a));
            }
        }
        frame.text("Hold the mouse button to pull", vec2(480.0, 510.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Joint")
}

fn main() -> ExitCode {
    engine::run::<Chain>(config())
}
