//! Rolls and jumps a ball over a 3D level, whose own triangles are what it collides with.
//!
//! Controls: the arrows or WASD roll, and Space jumps.
//! Needs: the folder `assets/islands`, and the engine's `gltf` feature.

use engine::{Character3d, MeshCollider, prelude::*};

const START: Vec3 = vec3(0.0, 4.0, 0.0);
const HAZE: Color = Color::hex(0xc6e6fb);

pub struct Island {
    level: Mesh,
    scenery: Mesh,
    ball: Mesh,
    solid: MeshCollider,
    hero: Character3d,
}

impl Game for Island {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("jump", &[Key::Space, Key::PadA]);
        let level = cx.load("world.glb")?;
        let solid = MeshCollider::new(cx.assets.model(level).expect("it has just been loaded"));
        let scenery = cx.load("scenery.glb")?;
        let ball = cx.add(Model::sphere(0.5));
        Ok(Self { level, scenery, ball, solid, hero: Character3d::new(START, 0.5) })
    }

    fn update(&mut self, cx: &mut Context) {
        cx.input.touch_controls(|pad| {
            pad.stick();
            pad.button("jump", "Jump");
        });
        // The camera looks along -z, so up on the stick is forwards. Gravity is the game's to add.
        let run = cx.input.direction() * 7.0;
        self.hero.velocity = vec3(run.x, self.hero.velocity.y - 28.0 * cx.dt, run.y);
        if cx.input.pressed("jump") && self.hero.ground.is_some() {
            self.hero.velocity.y = 13.0;
        }
        // This sweeps the sphere along its velocity, and slides it along what it meets.
        self.solid.slide(&mut self.hero, cx.dt);
        if self.hero.position.y < -20.0 {
            self.hero = Character3d::new(START, 0.5);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let hero = self.hero.position;
        let camera = Camera3d::perspective(hero + vec3(0.0, 3.5, 8.0), hero + Vec3::Y * 1.5, 0.9);
        frame.scene(frame.view(), &camera, |scene| {
            scene.sky(Color::hex(0x0a78e0), HAZE, Color::hex(0x5aa4ea));
            scene.fog(HAZE, 25.0..170.0);
            scene.ambient(Color::hex(0xa0a8c0));
            scene.sun(vec3(0.15, -1.0, -0.25), Color::hex(0xe2d4b4));
            scene.shadows(hero, 24.0);
            scene.mesh(self.level, Vec3::ZERO);
            scene.mesh(self.scenery, Vec3::ZERO);
            scene.mesh(self.ball, hero).color(Color::hex(0xff6b6b)).gloss(1.0);
        });
        let help = frame.prompt("[<][^][v][>] Roll    [jump] Jump", vec2(480.0, 500.0));
        help.size(24.0).color(Color::hex(0x14301c)).centered();
        frame.touch_controls();
    }
}

pub fn config() -> Config {
    Config::new("Walk").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/islands"))
}

fn main() -> ExitCode {
    engine::run::<Island>(config())
}
