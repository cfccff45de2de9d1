//! The first lesson: a turning triangle.
//!
//! While it runs from the checkout, edit `assets/triangle/fill.wgsl` and save it.

use engine::prelude::*;

/// The game's name and its files.
pub fn config() -> Config {
    Config::new("Triangle")
        .scale(Scale::Expand)
        .size(540.0, 540.0)
        .window(960, 540)
        .assets(engine::assets!("$CARGO_MANIFEST_DIR/../../assets/triangle"))
}

/// All of the game's state.
pub struct Triangle {
    mesh: Mesh,
    fill: Effect,
    degrees: u32,
}

impl Game for Triangle {
    // Once, at the start.
    fn load(cx: &mut Context) -> Result<Self> {
        let corners = vec![
            Vertex::new(vec3(-0.5, -0.5, 0.0), Color::RED),
            Vertex::new(vec3(0.0, 0.5, 0.0), Color::BLUE),
            Vertex::new(vec3(0.5, -0.5, 0.0), Color::YELLOW),
        ];
        let mesh = cx.add(Model::new(corners, vec![0, 2, 1])?);
        Ok(Self { mesh, fill: cx.load("fill.wgsl")?, degrees: 0 })
    }

    // Sixty times a second, whatever the display's rate.
    fn update(&mut self, cx: &mut Context) {
        self.degrees = (self.degrees + 1) % 360;
        if cx.input.pressed(Key::Escape) || cx.input.pressed(Key::PadBack) {
            cx.quit();
        }
    }

    // Once a frame. A frame can fall between two ticks, and the angle follows.
    fn draw(&self, frame: &mut Frame) {
        let angle = (self.degrees as f32 - 1.0 + frame.fraction()).to_radians();
        let camera = Camera3d::perspective(vec3(0.0, 0.0, 3.0), Vec3::ZERO, 45_f32.to_radians());
        frame.clear(Color::GREEN);
        frame.scene(frame.view(), &camera, |scene| {
            let turn = Quat::from_rotation_y(angle);
            scene.mesh(self.mesh, Vec3::ZERO).rotate(turn).two_sided().effect(self.fill);
        });
    }

    // What a replay checks.
    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.degrees);
    }
}
