//! An object turns and travels past one stationary light, under an effect that can be edited live:
//! run this from the checkout, and save `assets/plastic/plastic.wgsl`.

#[cfg(test)]
mod tests;

use engine::prelude::*;

const LAMP: Vec3 = vec3(0.0, 2.95, 1.7);
const WARM: Color = Color::hex(0xfff0d8);

struct Plastic {
    effect: Effect,
    shapes: [Mesh; 3],
    shown: usize,
    floor: Mesh,
    bulb: Mesh,
}

impl Game for Plastic {
    fn load(cx: &mut Context) -> Result<Self> {
        let effect = cx.load("plastic.wgsl")?;
        cx.assets.set(effect, "stripe", Color::hex(0xfff4e0))?;
        let shapes = [
            Model::torus(0.8, 0.7),
            Model::sphere(1.0),
            Model::rounded_cuboid(Vec3::splat(1.5), 0.25),
        ];
        Ok(Self {
            effect,
            shapes: shapes.map(|model| cx.add(model)),
            shown: 0,
            floor: cx.add(Model::plane(Vec2::splat(20.0))),
            bulb: cx.add(Model::sphere(0.07)),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.confirmed() {
            self.shown = (self.shown + 1) % self.shapes.len();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let view = frame.view();
        let time = frame.time();
        let camera = Camera3d::perspective(vec3(0.0, 3.4, 7.0), vec3(0.0, 1.35, 0.0), 0.62);
        let position = vec3(2.6 * (0.6 * time).sin(), 1.35, 0.0);
        let turn = Quat::from_rotation_y(0.7 * time) * Quat::from_rotation_x(1.0 + 0.4 * time);

        // The colour of the floor where the light does not reach, so that it has no edge.
        frame.clear(Color::hex(0x070f2a));
        frame.scene(view, &camera, |scene| {
            scene.sun(Vec3::NEG_Y, Color::BLACK);
            scene.ambient(Color::hex(0x343a50));
            scene.light(LAMP, WARM, 9.0);
            scene.mesh(self.bulb, LAMP).color(WARM).unlit();
            scene.mesh(self.floor, Vec3::ZERO).color(Color::hex(0x4a6096)).gloss(0.1);
            let object = scene.mesh(self.shapes[self.shown], position).rotate(turn);
            object.color(Color::hex(0xf03a47)).gloss(1.0).effect(self.effect);
        });
        if let Some(lamp) = camera.project(LAMP, view) {
            for ring in 1..=16u8 {
                frame
                    .circle(lamp, 8.0 * 1.12f32.powi(ring.into()))
                    .color(WARM.alpha(0.4 / f32::from(ring * 2)));
            }
        }

        let dim = Color::hex(0xb4bdd4);
        frame
            .text("Edit assets/plastic/plastic.wgsl and save", vec2(24.0, 514.0))
            .origin(vec2(0.0, 0.5))
            .size(18.0)
            .color(dim);
        frame.prompt("[confirm] Next shape", vec2(936.0, 514.0)).origin(vec2(1.0, 0.5)).color(dim);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.shown as u8));
    }
}

fn config() -> Config {
    Config::new("Plastic").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/plastic"))
}

fn main() -> ExitCode {
    engine::run::<Plastic>(config())
}
