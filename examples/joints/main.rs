//! A yard with a car, a bridge, a chain and a rag doll to drag about.

#[cfg(test)]
mod tests;
mod yard;

use engine::prelude::*;
use physics::{BodyKind, Joint, JointKind};
use yard::{SIZE, Yard};

const INK: Color = Color::hex(0x23304a);

#[derive(Clone)]
struct Joints {
    yard: Yard,
    outlines: bool,
    snap: Sound,
}

impl Game for Joints {
    fn load(cx: &mut Context) -> Result<Self> {
        let snap = cx.add(Synth::noise().envelope(0.0, 0.12, 0.0, 0.0).low_pass(2500.0));
        Ok(Self { yard: Yard::new(), outlines: false, snap })
    }

    fn update(&mut self, cx: &mut Context) {
        self.outlines ^= cx.input.pressed(Key::O);
        self.play(cx);
        if !self.yard.world.broken_joints().is_empty() {
            cx.audio.play(self.snap);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let world = &self.yard.world;
        if self.outlines {
            frame.clear(Color::hex(0x111729));
            world.debug_draw(|a, b, rgb| _ = frame.line(a, b).color(Color::hex(rgb)));
        } else {
            frame.gradient(frame.view(), Color::hex(0x9fd4f5), Color::hex(0xfdf0d5));
            for (x, radius) in [(150.0, 400.0), (620.0, 330.0), (1020.0, 430.0)] {
                frame.circle(vec2(x, 760.0), radius).color(Color::hex(0xbfdcc0));
            }
            self.draw_bodies(frame);
            for (_, joint) in world.joints() {
                draw_joint(frame, joint);
            }
        }
        let help =
            "Drag anything    [Left] [Right] Drive    [Up] Lift    [O] Outlines    [R] Reset";
        let color = if self.outlines { Color::WHITE } else { INK };
        frame.prompt(help, vec2(SIZE.x / 2.0, 40.0)).centered().color(color);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.yard.world.portable_checksum());
    }

    fn summary(&self, summary: &mut Summary) {
        let x = |id| self.yard.world.center_of_mass(id).unwrap_or_default().x.round();
        summary.add("joints", self.yard.world.joints().count());
        summary.add("car", x(self.yard.car)).add("doll", x(self.yard.doll));
    }
}

impl Joints {
    fn play(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::R) {
            self.yard = Yard::new();
        }
        if cx.input.pressed(Key::MouseLeft) {
            self.yard.grab(cx.input.pointer().clamp(Vec2::ZERO, SIZE));
        } else if !cx.input.held(Key::MouseLeft) {
            self.yard.let_go();
        }
        let direction = cx.input.direction();
        self.yard.step(cx.input.pointer(), direction.x, direction.y < -0.5, cx.dt);
    }

    fn draw_bodies(&self, frame: &mut Frame) {
        let world = &self.yard.world;
        for (id, collider) in world.scene().iter() {
            let Some(shape) = world.scene().shape(id) else { continue };
            let color = Color::hex(collider.tag as u32);
            let radius = shape.radius();
            let rim = color.mix(INK, 0.5);
            match *shape.points() {
                [center] => {
                    frame.circle(center, radius).color(color);
                    let spot = center + Vec2::from_angle(collider.angle) * (0.55 * radius);
                    frame.circle(spot, radius / 6.0).color(color.mix(Color::WHITE, 0.5));
                }
                [a, b] => {
                    frame.line(a, b).width(2.0 * radius).cap(Cap::Round).color(rim);
                    frame.line(a, b).width(2.0 * radius - 2.5).cap(Cap::Round).color(color);
                }
                ref corners => {
                    // The pieces of one body are outlined in their own colour, which hides the joins.
                    let loose = world.get(id).is_some_and(|body| body.kind == BodyKind::Dynamic);
                    let single = loose && world.body_of(id) != Some(self.yard.car);
                    frame.polygon(corners).color(color);
                    frame.polygon(corners).outline(1.5).color(if single { rim } else { color });
                }
            }
        }
    }
}

fn draw_joint(frame: &mut Frame, joint: Joint) {
    let [a, b] = joint.anchors;
    match joint.kind {
        JointKind::Distance if joint.spring.is_some() => {
            let across = (b - a).normalize_or_zero().perp() * 6.0;
            let coil =
                |i: usize| a.lerp(b, i as f32 / 16.0) + across * [0.0, 1.0, 0.0, -1.0][i % 4];
            frame.polyline(&std::array::from_fn::<_, 17, _>(coil)).width(2.0).color(INK);
        }
        JointKind::Distance | JointKind::Mouse => _ = frame.line(a, b).width(2.0).color(INK),
        JointKind::Slider => {
            _ = frame.line(a + Vec2::Y * 6.0, b + Vec2::Y * 6.0).width(12.0).color(INK)
        }
        JointKind::Wheel => _ = frame.circle(b, 5.0).color(Color::hex(0xd8dce8)),
        _ => _ = frame.circle(b, 1.8).color(INK),
    }
}

fn config() -> Config {
    Config::new("Joints").size(SIZE.x, SIZE.y).snapshots::<Joints>()
}

fn main() -> ExitCode {
    engine::run::<Joints>(config())
}
