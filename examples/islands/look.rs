//! The scene and the score.

use crate::{Islands, rules::Event};
use engine::{Ray, prelude::*, stopwatch};

const HAZE: Color = Color::hex(0xc6e6fb);
const INK: Color = Color::hex(0x24345c);

#[derive(Clone, Copy)]
pub struct Art {
    pub world: Mesh,
    pub hero: Mesh,
    scenery: Mesh,
    /// The coin, the flag, the mushroom and the star.
    items: [Mesh; 4],
    spot: Mesh,
    cloud: Texture,
}

impl Art {
    pub fn load(cx: &mut Context) -> Result<Self> {
        let mut load = |name: &str| cx.load(&*format!("{name}.glb"));
        Ok(Self {
            world: load("world")?,
            hero: load("hero")?,
            scenery: load("scenery")?,
            items: [load("coin")?, load("flag")?, load("mushroom")?, load("star")?],
            spot: cx.add(Model::cylinder(0.33, 0.04)),
            cloud: cx.load("cloud.png")?,
        })
    }
}

impl Islands {
    pub fn draw_scene(&self, scene: &mut Scene3d) {
        let (art, frame) = (&self.art, scene.frame());
        let (feet, facing, pose) =
            (self.feet.at(frame), self.facing.at(frame), self.animator.at(frame));
        let time = frame.time();
        scene.sky(Color::hex(0x0a78e0), HAZE, Color::hex(0x5aa4ea));
        scene.sky_light(Color::hex(0x9cb6e0), Color::hex(0xb8bcc8), Color::hex(0x98a4c0));
        scene.sun(vec3(0.5, -1.0, -0.55), Color::hex(0xeee0c0));
        scene.fog(HAZE, 25.0..170.0);
        scene.shadows(feet, 24.0);
        scene.mesh(art.world, Vec3::ZERO);
        scene.mesh(art.scenery, Vec3::ZERO);
        scene.mesh(art.hero, feet).rotate(facing).pose(&pose);
        // The sun's shadow falls to one side, so a spot shows where a jump will land.
        if let Some(hit) =
            (Ray { origin: feet + 0.2 * Vec3::Y, direction: Vec3::NEG_Y }).mesh(&self.world.solid)
        {
            scene.mesh(art.spot, hit.point).color(INK.alpha((hit.distance - 0.3).min(0.4))).unlit();
        }

        let [coin, flag, mushroom, star] = art.items;
        for item in &self.world.items {
            let spin = Quat::from_rotation_y(time * 2.5 + item.at.z * 0.3);
            let since = item.touched.map(|touched| self.world.seconds - touched);
            match (item.kind, since) {
                (Event::Coin, None) => scene.mesh(coin, item.at).rotate(spin),
                (Event::Star, None) => scene.mesh(star, item.at).rotate(spin),
                (Event::Flag, None) => scene.mesh(flag, item.at).play("wave", time),
                (Event::Flag, _) => {
                    scene.mesh(flag, item.at).play("wave", time).color(Color::hex(0xff5545))
                }
                (Event::Mushroom, Some(since @ ..0.7)) => {
                    scene.mesh(mushroom, item.at).play("wobble", since)
                }
                (Event::Mushroom, _) => scene.mesh(mushroom, item.at),
                _ => continue,
            };
        }
        for cloud in 0..48_u8 {
            // A spiral of clouds, in a sea below the islands that rises at its rim.
            let (number, drift) = (f32::from(cloud), time * 0.004);
            let at = Vec2::from_angle(number * 2.4 + drift) * (12.0 + number * 2.1);
            let height = (number - 32.0).max(0.0) * 3.0 - 20.0 + 4.0 * math::sin(number);
            scene.billboard(art.cloud, vec3(at.x, height, at.y - 30.0)).scale(9.0 + number * 0.2);
        }
        for (sign, at) in [
            ("Reach the star!", vec3(0.0, 4.0, -7.0)),
            ("Jump again\nin the air", vec3(-7.0, 11.2, -57.5)),
        ] {
            // A sign fades before the camera reaches it.
            let alpha = (self.camera.get().eye.distance(at) / 3.0 - 2.0).min(1.0);
            let text = scene.text(sign, at).size(0.65).font(Font::BOLD);
            text.color(Color::WHITE.alpha(alpha)).outline(0.06, INK.alpha(alpha));
        }
        self.sparks.draw(scene);
    }

    pub fn draw_score(&self, frame: &mut Frame) {
        let (area, (coins, all)) = (frame.safe_area().grow(-20.0), self.world.count(Event::Coin));
        let time = stopwatch(self.world.won_at().unwrap_or(self.world.seconds));
        frame.circle(area.min + 20.0, 16.0).color(Color::hex(0xffd95a));
        frame.circle(area.min + 20.0, 11.0).color(Color::hex(0xf0a020));
        let mut label = |text: &str, at: Vec2, origin: Vec2, size: f32| {
            frame
                .text(text, at)
                .origin(origin)
                .size(size)
                .font(Font::BOLD)
                .outline(size / 10.0, INK);
        };
        label(&format!("{coins} / {all}"), area.min + vec2(46.0, 0.0), Vec2::ZERO, 30.0);
        label(&time.to_string(), area.min.with_x(area.max.x), Vec2::X, 30.0);
        let mut help = "Arrows or WASD: run    [jump] Jump    [look left] [look right] Look";
        if self.world.won_at().is_some() {
            let praise = if coins == all { "Every coin!" } else { "You made it!" };
            label(praise, area.center().with_y(110.0), Vec2::splat(0.5), 64.0);
            help = "[jump] Play again";
        } else if coins > 0 {
            return;
        }
        let at = area.center().with_y(area.max.y - 14.0);
        frame.rect(Rect::centered(at, vec2(600.0, 44.0))).rounded(22.0).color(INK.alpha(0.75));
        frame.prompt(help, at).centered();
    }
}
