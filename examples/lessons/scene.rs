//! Draws a 3D scene, with a camera, a sun, shadows and meshes that are made in code.
//!
//! Controls: none.

use engine::prelude::*;

pub struct StillLife {
    plate: Mesh,
    ring: Mesh,
    ball: Mesh,
    block: Mesh,
}

impl Game for StillLife {
    fn load(cx: &mut Context) -> Result<Self> {
        // A `Model` is triangles in memory. Adding it gives a handle to draw with.
        Ok(Self {
            plate: cx.add(Model::cylinder(4.6, 0.4)),
            ring: cx.add(Model::torus(0.9, 0.6)),
            ball: cx.add(Model::sphere(0.9)),
            block: cx.add(Model::rounded_cuboid(Vec3::splat(1.5), 0.2)),
        })
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        frame.gradient(frame.view(), Color::hex(0x24306e), Color::hex(0xd890bc));

        // In 3D, y points up. A camera has an eye, a target, and a field of view in radians.
        let eye = Quat::from_rotation_y(0.4 * math::sin(time * 0.4)) * vec3(0.0, 4.0, 9.0);
        let camera = Camera3d::perspective(eye, vec3(0.0, 0.6, 0.0), 0.7);

        // There is no scene graph. Each frame lists what there is, in any order.
        frame.scene(frame.view(), &camera, |scene| {
            scene.ambient(Color::hex(0x787098));
            scene.sun(vec3(-1.0, -2.0, -1.0), Color::hex(0xfff0d8));
            scene.shadows(Vec3::ZERO, 6.0);
            scene.mesh(self.plate, vec3(0.0, -0.2, 0.0)).color(Color::hex(0xd8d0e8)).gloss(0.0);

            let spin = Quat::from_rotation_y(time) * Quat::from_rotation_x(1.0);
            let bounce = 0.9 + 1.5 * math::sin(time * 2.5).abs();
            scene.mesh(self.ring, vec3(-2.6, 1.4, 0.0)).rotate(spin).color(Color::hex(0xffc857));
            scene.mesh(self.ball, vec3(0.0, bounce, 0.0)).color(Color::hex(0xff6b6b)).gloss(1.0);
            scene.mesh(self.block, vec3(2.6, 1.4, 0.0)).rotate(spin).color(Color::hex(0x4ecdc4));
        });
    }
}

pub fn config() -> Config {
    Config::new("Scene")
}

fn main() -> ExitCode {
    engine::run::<StillLife>(config())
}
