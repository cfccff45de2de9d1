//! Loads an animated glTF model, and fades from one of its clips to the next.
//!
//! Controls: Space or a click plays the next clip.
//! Needs: the folder `assets/islands`, and the engine's `gltf` feature.

use engine::{Animator, prelude::*};

const CLIPS: [&str; 4] = ["run", "idle", "cheer", "fall"];

pub struct Rabbit {
    rabbit: Mesh,
    lawn: Mesh,
    animator: Animator,
    clip: usize,
}

impl Game for Rabbit {
    fn load(cx: &mut Context) -> Result<Self> {
        // The file brings its materials, its skeleton and its clips.
        let rabbit = cx.load("hero.glb")?;
        let lawn = cx.add(Model::cylinder(1.1, 0.2));
        Ok(Self { rabbit, lawn, animator: Animator::new(rabbit).fade(0.25), clip: 0 })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::Space) || cx.input.pressed(Key::MouseLeft) {
            self.clip = (self.clip + 1) % CLIPS.len();
        }
        // Say in every tick what should play. A clip that is playing already goes on.
        self.animator.play(cx, CLIPS[self.clip]);
        self.animator.tick(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x2f7fd0), Color::hex(0xbfe6f5));
        // A pose holds the place and the turn of every bone.
        let pose = self.animator.at(frame);
        let turn = Quat::from_rotation_y(0.9 * math::sin(frame.time() * 0.5));
        let camera = Camera3d::perspective(vec3(0.0, 1.5, 3.8), vec3(0.0, 0.65, 0.0), 0.65);
        frame.scene(frame.view(), &camera, |scene| {
            scene.ambient(Color::hex(0x98a0b8));
            scene.sun(vec3(-1.0, -2.0, -1.5), Color::hex(0xe2d4b4));
            scene.shadows(Vec3::ZERO, 2.5);
            scene.mesh(self.lawn, vec3(0.0, -0.1, 0.0)).color(Color::hex(0x6cc058)).gloss(0.0);
            scene.mesh(self.rabbit, Vec3::ZERO).rotate(turn).pose(&pose);
        });
        frame.text(CLIPS[self.clip], vec2(36.0, 20.0)).size(56.0).font(Font::BOLD);
        frame.prompt("[Space] or click: next clip", vec2(36.0, 100.0)).size(22.0);
    }
}

pub fn config() -> Config {
    Config::new("Model").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/islands"))
}

fn main() -> ExitCode {
    engine::run::<Rabbit>(config())
}
