//! Finds which 3D box lies under the pointer, with a ray from the camera.
//!
//! Controls: point at a column, and click to raise it.

use engine::prelude::*;

pub struct Columns {
    camera: Camera3d,
    /// Each column reaches from the ground up to this point, and is one unit wide.
    tops: Vec<Vec3>,
    picked: Option<usize>,
}

impl Game for Columns {
    fn load(cx: &mut Context) -> Result<Self> {
        let mut tops = Vec::new();
        for x in -3..=3 {
            for z in -3..=3 {
                tops.push(vec3(x as f32 * 1.1, cx.rng.range(0.3..1.6), z as f32 * 1.1));
            }
        }
        let camera = Camera3d::perspective(vec3(7.0, 8.0, 9.0), Vec3::ZERO, 0.65);
        Ok(Self { camera, tops, picked: None })
    }

    fn update(&mut self, cx: &mut Context) {
        self.camera.eye = Quat::from_rotation_y(0.1 * cx.dt) * self.camera.eye;

        // The ray starts at the camera and passes through the pointer. The nearest hit wins.
        let ray = self.camera.ray(cx.input.pointer(), cx.view());
        let mut nearest = f32::INFINITY;
        self.picked = None;
        for (index, top) in self.tops.iter().enumerate() {
            let half = vec3(0.5, 0.0, 0.5);
            if let Some(distance) = ray.cuboid(top.with_y(0.0) - half, top + half)
                && distance < nearest
            {
                nearest = distance;
                self.picked = Some(index);
            }
        }
        if let Some(index) = self.picked
            && cx.input.pressed(Key::MouseLeft)
        {
            self.tops[index].y = (self.tops[index].y + 0.5).min(4.0);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x161a36), Color::hex(0x35295a));
        frame.scene(frame.view(), &self.camera, |scene| {
            scene.ambient(Color::hex(0x686888));
            scene.sun(vec3(-1.0, -2.0, -0.3), Color::WHITE);
            scene.shadows(Vec3::ZERO, 7.0);
            for (index, top) in self.tops.iter().enumerate() {
                let glow = if self.picked == Some(index) { 1.5 } else { 0.0 };
                let column = scene.mesh(Mesh::CUBE, top.with_y(top.y / 2.0));
                let color = Color::hsv(0.4 + top.y * 0.3, 0.6, 0.95);
                column.scale(vec3(1.0, top.y, 1.0)).color(color).emission(glow);
            }
        });
        frame.text("Click a column", vec2(30.0, 20.0)).size(24.0);
    }
}

pub fn config() -> Config {
    Config::new("Picking")
}

fn main() -> ExitCode {
    engine::run::<Columns>(config())
}
