//! A small 3D platformer: an animated model, a character that slides over a mesh, and a camera that
//! keeps out of walls. `python3 -B examples/islands/art` writes its models.

mod look;
mod rules;
#[cfg(test)]
mod tests;

use engine::{Animator, Particles3d, prelude::*};
use rules::{Controls, Event, RUN_SPEED, World};

/// Where the camera would like to be, seen from the hero's head.
const CAMERA_OFFSET: Vec3 = vec3(0.0, 1.7, 7.2);

#[derive(Clone)]
struct Islands {
    world: World,
    art: look::Art,
    animator: Animator,
    feet: Smooth<Vec3>,
    facing: Smooth<Quat>,
    camera: Smooth<Camera3d>,
    /// The camera's turn about y.
    yaw: f32,
    sparks: Particles3d,
    chime: Sound,
    hop: Sound,
}

impl Game for Islands {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("jump", &[Key::Space, Key::PadA]);
        cx.bind("look left", &[Key::Q, Key::RightStickLeft]);
        cx.bind("look right", &[Key::E, Key::RightStickRight]);
        cx.bind_axis("look", "look left", "look right");
        let pluck = Synth::triangle(440.0).volume(0.2).envelope(0.0, 0.3, 0.0, 0.1);
        let tune = Song::new(112.0, 2).track(pluck.clone(), "E5 G5 A5 G5 E5 . D5 C5 D5 E5 . G4 A4 C5 D5 . E5 G5 C6 A5 G5 . E5 D5 E5 D5 . A4 C5 . . .")?;
        let tune = cx.add(tune.track(
            pluck.clone(),
            "C3 . G3 . C4 . G3 . F3 . C4 . G3 . B3 . A3 . E4 . C3 . G3 . F3 . G3 . C3 . G3 .",
        )?);
        cx.audio.music(tune);
        let art = look::Art::load(cx)?;
        let world = World::new(cx.assets.model(art.world).expect("it has just been loaded"))?;
        let head = world.hero.position + Vec3::Y * 1.4;
        Ok(Self {
            animator: Animator::new(art.hero).fade(0.1),
            feet: Smooth::new(world.hero.feet()),
            facing: Smooth::new(Quat::IDENTITY),
            camera: Smooth::new(Camera3d::perspective(head + CAMERA_OFFSET, head, 0.95)),
            yaw: 0.0,
            sparks: Particles3d::new().speed(2.0..6.0).size(0.22, 0.0).drag(4.0),
            chime: cx.add(Song::new(240.0, 4).track(pluck.volume(0.4), "B5 E6:3")?),
            hop: cx.add(
                Synth::sine(260.0).volume(0.35).envelope(0.0, 0.16, 0.0, 0.0).slide(620.0, 0.12),
            ),
            world,
            art,
        })
    }

    fn update(&mut self, cx: &mut Context) {
        cx.input.touch_controls(|pad| {
            pad.stick();
            pad.button("jump", "Jump");
        });
        let stick = cx.input.direction();
        let run = Quat::from_rotation_y(self.yaw) * vec3(stick.x, 0.0, stick.y);
        let mut controls =
            Controls { run, jump: cx.input.pressed("jump"), hold: cx.input.held("jump") };
        if let Some(won_at) = self.world.won_at() {
            if controls.jump
                && self.world.seconds > won_at + 1.0
                && let Some(Ok(world)) = cx.assets.model(self.art.world).map(World::new)
            {
                self.world = world;
                self.yaw = 0.0;
            }
            controls = Controls::default();
        } else if cx.flag("autoplay") {
            controls = self.world.bot();
        }
        self.world.update(&controls, cx.dt);
        self.react(cx);
        self.animate(cx, controls.run);
        self.follow(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.scene(frame.view(), &self.camera.at(frame), |scene| self.draw_scene(scene));
        self.draw_score(frame);
        frame.touch_controls();
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.world.hero, self.world.count(Event::Coin), self.yaw, &self.animator));
    }

    fn summary(&self, summary: &mut Summary) {
        summary
            .add("coins", self.world.count(Event::Coin).0)
            .add("won", self.world.won_at().is_some());
    }
}

impl Islands {
    /// Gives each event its sound and its sparks.
    fn react(&mut self, cx: &mut Context) {
        for &(event, at) in &self.world.events {
            let (sound, pitch, sparks, color) = match event {
                Event::Jump => (self.hop, 1.0, 6, Color::WHITE),
                Event::Flip => (self.hop, 1.4, 12, Color::WHITE),
                Event::Land | Event::Fell => (self.hop, 0.35, 10, Color::WHITE),
                Event::Mushroom => (self.hop, 0.6, 24, Color::hex(0xff8a7a)),
                Event::Coin => (self.chime, 1.0, 16, Color::GOLD),
                Event::Flag => (self.chime, 0.75, 40, Color::hex(0xff8a7a)),
                Event::Star => (self.chime, 0.5, 200, Color::GOLD),
            };
            cx.audio.play(sound).pitch(pitch);
            self.sparks.burst(at, sparks).color(color);
        }
        self.sparks.update(cx);
    }

    fn animate(&mut self, cx: &Context, run: Vec3) {
        let (hero, animator) = (&self.world.hero, &mut self.animator);
        let pace = hero.velocity.with_y(0.0).length() / RUN_SPEED;
        match hero.ground {
            Some(_) if self.world.won_at().is_some() => animator.play(cx, "cheer"),
            Some(_) if pace > 0.1 => animator.play(cx, "run").speed(pace.max(0.5)),
            Some(_) => animator.play(cx, "idle"),
            None if hero.velocity.y < -1.0 => animator.play(cx, "fall"),
            None if self.world.leap == Event::Flip => animator.play(cx, "flip").once(),
            None => animator.play(cx, "jump"),
        };
        animator.update(cx);
        self.feet.set(cx, hero.feet());
        if run != Vec3::ZERO {
            let wanted = Quat::from_rotation_y(math::atan2(run.x, run.z));
            self.facing.set(cx, self.facing.get().rotate_towards(wanted, 14.0 * cx.dt));
        }
    }

    /// The camera swings in behind a hero who runs across the picture, and stops short of walls.
    fn follow(&mut self, cx: &Context) {
        let World { hero, solid, .. } = &self.world;
        let across = hero.velocity.dot(Quat::from_rotation_y(self.yaw) * Vec3::X);
        let dragged = cx.input.held(Key::MouseLeft) && !cx.input.pressed(Key::MouseLeft);
        self.yaw -= (cx.input.value("look") * 2.5 + across * 0.15) * cx.dt;
        self.yaw -= if dragged { cx.input.motion().x * 0.008 } else { 0.0 };
        // Each step is swept from a place that is known to be clear.
        let reach = |from: Vec3, way: Vec3, radius| {
            solid.sweep(from, radius, way).map_or(way, |hit| way.normalize() * hit.distance)
        };
        self.camera.edit(cx, |camera| {
            let head = camera.target.lerp(hero.position + Vec3::Y * 1.4, 9.0 * cx.dt);
            let longest = camera.eye.distance(camera.target) + 8.0 * cx.dt;
            let offset =
                (Quat::from_rotation_y(self.yaw) * CAMERA_OFFSET).clamp_length_max(longest);
            camera.target = hero.position + reach(hero.position, head - hero.position, 0.3);
            camera.eye = camera.target + reach(camera.target, offset, 0.25);
        });
    }
}

fn config() -> Config {
    Config::new("Islands")
        .scale(Scale::Expand)
        .assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/islands"))
        .flag("autoplay", "Let a bot play")
        .snapshots::<Islands>()
}

fn main() -> ExitCode {
    engine::run::<Islands>(config())
}
