//! A small 3D platformer: an animated model, a character that slides over a mesh, and a camera that
//! keeps out of walls. `python3 -B examples/islands/art` writes its models.

mod look;
mod rules;
#[cfg(test)]
mod tests;

use engine::{Animator, Particles3d, prelude::*};
use rules::{RUN_SPEED, World};

/// What the camera looks at, seen from the hero, and where it would like to be, seen from that.
const HEAD: Vec3 = vec3(0.0, 1.4, 0.0);
const BEHIND: Vec3 = vec3(0.0, 1.7, 7.2);

#[derive(Clone, Copy)]
struct Meshes {
    level: Mesh,
    scenery: Mesh,
    hero: Mesh,
    coin: Mesh,
    mushroom: Mesh,
    star: Mesh,
}

#[derive(Clone)]
struct Islands {
    world: World,
    meshes: Meshes,
    cloud: Texture,
    animator: Animator,
    feet: Smooth<Vec3>,
    facing: Smooth<Quat>,
    camera: Smooth<Camera3d>,
    /// The camera's turn about y, and how far it has risen to see past a wall, in radians.
    yaw: f32,
    rise: f32,
    sparks: Particles3d,
    chime: Sound,
    hop: Sound,
}

impl Game for Islands {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("jump", &[Key::Space, Key::PadA]);
        cx.bind("left", &[Key::Q, Key::RightStickLeft]);
        cx.bind("right", &[Key::E, Key::RightStickRight]);
        cx.bind_axis("look", "left", "right");
        let meshes = Meshes {
            level: cx.load("world.glb")?,
            scenery: cx.load("scenery.glb")?,
            hero: cx.load("hero.glb")?,
            coin: cx.load("coin.glb")?,
            mushroom: cx.load("mushroom.glb")?,
            star: cx.load("star.glb")?,
        };
        let world = World::new(cx.assets.model(meshes.level).expect("it has just been loaded"))?;
        let head = world.hero.position + HEAD;
        let pluck = Synth::triangle(260.0).volume(0.4).envelope(0.0, 0.2, 0.0, 0.1);
        Ok(Self {
            meshes,
            cloud: cx.load("cloud.png")?,
            animator: Animator::new(meshes.hero).fade(0.1),
            feet: Smooth::new(world.hero.feet()),
            facing: Smooth::new(Quat::IDENTITY),
            camera: Smooth::new(Camera3d::perspective(head + BEHIND, head, 0.95)),
            yaw: 0.0,
            rise: 0.0,
            sparks: Particles3d::new().speed(2.0..6.0).size(0.22, 0.0).drag(4.0),
            chime: cx.add(Song::new(240.0, 4).track(pluck.clone(), "B5 E6:3")?),
            hop: cx.add(pluck.slide(620.0, 0.12)),
            world,
        })
    }

    fn update(&mut self, cx: &mut Context) {
        cx.input.touch_controls(|pad| {
            pad.stick();
            pad.button("jump", "Jump");
        });
        let stick = cx.input.direction();
        let mut jump = cx.input.pressed("jump");
        // Up on the stick is away from the camera, wherever that has turned to.
        let mut run = Quat::from_rotation_y(self.yaw) * vec3(stick.x, 0.0, stick.y);
        if let Some(won_at) = self.world.won_at() {
            run = Vec3::ZERO;
            if jump && self.world.seconds > won_at + 1.0 {
                let level = cx.assets.model(self.meshes.level).expect("it is never freed");
                self.world = World::new(level).unwrap_or_else(|_| self.world.clone());
                self.yaw = 0.0;
            }
            jump = false;
        } else if cx.flag("autoplay") {
            (run, jump) = self.world.bot();
        }
        self.world.update(run, jump, cx.input.held("jump") || cx.flag("autoplay"), cx.dt);
        self.animate(cx, run);
        self.follow(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.scene(frame.view(), &self.camera.at(frame), |scene| self.draw_scene(scene));
        self.draw_score(frame);
        frame.touch_controls();
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.world.hero, self.world.coins(), self.yaw, &self.animator));
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("coins", self.world.coins().0).add("won", self.world.won_at().is_some());
    }
}

impl Islands {
    fn animate(&mut self, cx: &mut Context, run: Vec3) {
        let hero = &self.world.hero;
        let animator = &mut self.animator;
        let pace = hero.velocity.with_y(0.0).length() / RUN_SPEED;
        match hero.ground {
            Some(_) if self.world.won_at().is_some() => animator.play(cx, "cheer"),
            Some(_) if pace > 0.1 => animator.play(cx, "run").speed(pace.max(0.5)),
            Some(_) => animator.play(cx, "idle"),
            None if hero.velocity.y < -1.0 => animator.play(cx, "fall"),
            None if self.world.leap == "flip" => animator.play(cx, "flip").once(),
            None => animator.play(cx, "jump"),
        };
        animator.tick(cx);
        self.feet.set(cx, hero.feet());
        if run != Vec3::ZERO {
            let wanted = Quat::from_rotation_y(math::atan2(run.x, run.z));
            self.facing.set(cx, self.facing.get().rotate_towards(wanted, 14.0 * cx.dt));
        }
        for &event in &self.world.events {
            let (sound, pitch, sparks, color) = match event {
                "coin" => (self.chime, 1.0, 16, Color::GOLD),
                "star" => (self.chime, 0.5, 200, Color::GOLD),
                "jump" => (self.hop, 1.0, 6, Color::WHITE),
                "flip" => (self.hop, 1.4, 12, Color::WHITE),
                _ => (self.hop, 0.5, 24, Color::WHITE),
            };
            cx.audio.play(sound).pitch(pitch);
            self.sparks.burst(hero.position, sparks).color(color);
        }
        self.sparks.tick(cx);
    }

    /// The camera swings in behind a hero who runs across the picture, and stops short of walls.
    fn follow(&mut self, cx: &Context) {
        let World { hero, solid, .. } = &self.world;
        let across = hero.velocity.dot(Quat::from_rotation_y(self.yaw) * Vec3::X);
        self.yaw -= (cx.input.value("look") * 2.5 + across * 0.15) * cx.dt;
        let turn = Quat::from_rotation_y(self.yaw);
        // How far a sphere gets along `way` before it meets the level.
        let reach = |from: Vec3, way: Vec3, radius| {
            let hit = solid.sweep(from, radius, way);
            from + hit.map_or(way, |hit| way.normalize() * hit.distance)
        };
        self.camera.edit(cx, |camera| {
            // It comes in at once, and goes back out slowly.
            let longest = camera.eye.distance(camera.target).max(2.0) + 8.0 * cx.dt;
            let head = camera.target.lerp(hero.position + HEAD, 9.0 * cx.dt);
            camera.target = reach(hero.position, head - hero.position, 0.3);
            // The more that a wall takes of the room behind the hero, the higher the camera rises.
            let behind = |rise: f32| turn * Quat::from_rotation_x(-rise) * BEHIND;
            let room = |rise| reach(camera.target, behind(rise), 0.25).distance(camera.target);
            self.rise += (1.2 * (1.0 - room(0.0) / BEHIND.length()) - self.rise) * 5.0 * cx.dt;
            // If that still leaves it too close, it goes at once to the first angle that does not.
            let mut higher = (0..12_u8).map(|step| (self.rise + f32::from(step) * 0.1).min(1.2));
            self.rise = higher.find(|&rise| room(rise) > 2.0).unwrap_or(self.rise);
            camera.eye = reach(camera.target, behind(self.rise).clamp_length_max(longest), 0.25);
        });
    }
}

fn config() -> Config {
    let config = Config::new("Islands").scale(Scale::Expand).flag("autoplay", "Let a bot play");
    config.assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/islands")).snapshots::<Islands>()
}

fn main() -> ExitCode {
    engine::run::<Islands>(config())
}
