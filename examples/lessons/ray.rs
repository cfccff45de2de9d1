//! Casts a ray at shapes, and reflects it off each one that it hits: a laser.
//!
//! Controls: hold the mouse button to aim.
//! Needs: the `physics` crate.

use engine::prelude::*;
use physics::{ALL_LAYERS, Scene, Shape, reflect};

const GUN: Vec2 = vec2(480.0, 250.0);
const RED: Color = Color::hex(0xff4060);

pub struct Laser {
    scene: Scene,
    aim: f32,
    /// The gun, and then each point that the beam hits.
    beam: Vec<Vec2>,
}

impl Game for Laser {
    fn load(_cx: &mut Context) -> Result<Self> {
        let mut scene = Scene::new();
        for index in 0..12 {
            let angle = index as f32 / 12.0 * std::f32::consts::TAU;
            let place = GUN + Vec2::from_angle(angle) * vec2(340.0, 195.0);
            let mirror = Shape::new_rect(vec2(24.0, 84.0));
            let shape = if index % 2 == 0 { Shape::new_circle(42.0) } else { mirror };
            scene.add(shape.at(place).angle(angle));
        }
        let room = [(10.0, 5.0), (950.0, 5.0), (950.0, 490.0), (10.0, 490.0)].map(Vec2::from);
        for side in 0..4 {
            scene.add(Shape::new_segment(room[side], room[(side + 1) % 4]));
        }
        Ok(Self { scene, aim: 3.5, beam: Vec::new() })
    }

    fn update(&mut self, cx: &mut Context) {
        self.aim += 0.2 * cx.dt;
        if cx.input.held(Key::MouseLeft) {
            self.aim = (cx.input.pointer() - GUN).to_angle();
        }

        // A ray has a start and a motion. It gives the first thing in its way, if there is one.
        let mut from = GUN;
        let mut motion = Vec2::from_angle(self.aim) * 2000.0;
        self.beam = vec![GUN];
        for _ in 0..8 {
            let Some(hit) = self.scene.raycast(from, motion, ALL_LAYERS) else {
                self.beam.push(from + motion);
                break;
            };
            self.beam.push(hit.point);
            // The next ray starts just off the surface, so that it does not hit that again.
            from = hit.point + hit.normal * 0.01;
            motion = reflect(motion, hit.normal);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x0b1030), Color::hex(0x2c1c50));
        for (_, edge) in self.scene.outlines() {
            frame.line(edge.a, edge.b).width(4.0).cap(Cap::Round).color(Color::hex(0x6fe3ff));
        }
        frame.polyline(&self.beam).width(14.0).join(Join::Round).color(RED.alpha(0.3));
        frame.polyline(&self.beam).width(4.0).join(Join::Round).color(RED);
        for &point in &self.beam {
            frame.circle(point, 8.0);
        }
        frame.text("Hold the mouse button to aim", vec2(480.0, 512.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Ray")
}

fn main() -> ExitCode {
    engine::run::<Laser>(config())
}
