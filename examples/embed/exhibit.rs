//! What the panel shows. It is an ordinary game, and knows nothing of its host.

use engine::prelude::*;

pub struct Exhibit {
    pub color: Color,
    angle: Smooth<f32>,
    ring: Mesh,
    ball: Mesh,
    plinth: Mesh,
}

impl Game for Exhibit {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            color: crate::swatches::COLORS[0],
            angle: Smooth::new(0.0),
            ring: cx.add(Model::torus(0.95, 0.4)),
            ball: cx.add(Model::sphere(0.55)),
            plinth: cx.add(Model::cylinder(1.7, 0.2)),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        let held = cx.input.held(Key::MouseLeft);
        let turn = if held { cx.input.motion().x * 0.01 } else { 0.8 * cx.dt };
        self.angle.set(cx, self.angle.get() + turn);
    }

    fn draw(&self, frame: &mut Frame) {
        let camera = Camera3d::perspective(vec3(0.0, 1.8, 6.2), vec3(0.0, -0.35, 0.0), 0.65);
        let turn = Quat::from_rotation_y(self.angle.at(frame)) * Quat::from_rotation_x(1.1);
        frame.clear(Color::hex(0x161b2b));
        frame.scene(frame.view(), &camera, |scene| {
            scene.shadows(Vec3::NEG_Y, 2.4);
            scene.mesh(self.plinth, vec3(0.0, -1.35, 0.0)).color(Color::hex(0x8b96b0)).gloss(0.0);
            scene.mesh(self.ring, Vec3::ZERO).rotate(turn).color(Color::hex(0xf2f2f2));
            scene.mesh(self.ball, Vec3::ZERO).color(self.color).gloss(1.0);
        });
        frame.text("The engine draws this panel. Drag to turn.", vec2(16.0, 12.0)).size(18.0);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.angle.get());
    }
}

pub fn config() -> Config {
    Config::new("Exhibit").size(620.0, 460.0).scale(Scale::Expand)
}

#[test]
fn it_turns_by_itself_until_a_hand_holds_it() -> Result<()> {
    let mut test = engine::Harness::<Exhibit>::new(config(), &[])?;
    let angle = test.point(vec2(300.0, 200.0)).ticks(60).game.angle.get();
    assert!((angle - 0.8).abs() < 1e-4);
    test.press(Key::MouseLeft).ticks(9).point(vec2(200.0, 200.0)).ticks(9);
    assert!((test.game.angle.get() - (angle - 1.0)).abs() < 1e-4);
    test.monkey(1, 500).assert_replays();
    Ok(())
}
