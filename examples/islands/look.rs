//! The scene and the score.

use engine::{prelude::*, stopwatch};

const HAZE: Color = Color::hex(0xc6e6fb);
const INK: Color = Color::hex(0x24345c);
const SIGNS: [(&str, Vec3); 2] =
    [("Reach the star!", vec3(0.0, 4.0, -7.0)), ("Jump twice!", vec3(-7.0, 11.2, -57.5))];

impl crate::Islands {
    pub fn draw_scene(&self, scene: &mut Scene3d) {
        let crate::Meshes { level, scenery, hero, coin, mushroom, star } = self.meshes;
        let frame = scene.frame();
        let feet = self.feet.at(frame);
        let facing = self.facing.at(frame);
        let pose = self.animator.at(frame);
        let time = frame.time();
        scene.sky(Color::hex(0x0a78e0), HAZE, Color::hex(0x5aa4ea));
        scene.sky_light(Color::hex(0x9cb6e0), Color::hex(0xc0c0c8), Color::hex(0xa8b0c8));
        // A high sun puts the hero's shadow where she will land.
        scene.sun(vec3(0.15, -1.0, -0.25), Color::hex(0xe2d4b4));
        scene.fog(HAZE, 25.0..170.0);
        scene.shadows(feet, 24.0);
        scene.mesh(level, Vec3::ZERO);
        scene.mesh(scenery, Vec3::ZERO);
        // In a tight spot, the camera would be inside her.
        if self.camera.get().eye.distance(feet + Vec3::Y) > 1.2 {
            scene.mesh(hero, feet).rotate(facing).pose(&pose);
        }
        for item in &self.world.items {
            let spin = Quat::from_rotation_y(time * 2.5 + item.at.z * 0.3);
            match (item.kind, item.touched_at.map(|then| self.world.seconds - then)) {
                ("coin", None) => scene.mesh(coin, item.at).rotate(spin),
                ("star", None) => scene.mesh(star, item.at).rotate(spin),
                ("mushroom", Some(ago @ ..0.7)) => scene.mesh(mushroom, item.at).play("hit", ago),
                ("mushroom", _) => scene.mesh(mushroom, item.at),
                _ => continue,
            };
        }
        // A spiral of clouds, in a sea below the islands that rises at its rim.
        for number in (0..48_u8).map(f32::from) {
            let at = Vec2::from_angle(number * 2.4 + time * 0.004) * (12.0 + number * 2.1);
            let height = (number - 32.0).max(0.0) * 3.0 - 20.0 + 4.0 * math::sin(number);
            scene.billboard(self.cloud, vec3(at.x, height, at.y - 30.0)).scale(9.0 + number * 0.2);
        }
        for (sign, at) in SIGNS {
            // A sign fades before the camera reaches it.
            let alpha = (self.camera.get().eye.distance(at) / 3.0 - 2.0).min(1.0);
            let text = scene.text(sign, at).size(0.65).font(Font::BOLD);
            text.color(Color::WHITE.alpha(alpha)).outline(0.06, INK.alpha(alpha));
        }
        self.sparks.draw(scene);
    }

    pub fn draw_score(&self, frame: &mut Frame) {
        let area = frame.safe_area().grow(-20.0);
        let (coins, all) = self.world.coins();
        let time = stopwatch(self.world.won_at().unwrap_or(self.world.seconds));
        let score = format!("{coins} / {all}      {time}");
        frame.circle(area.min + 20.0, 15.0).color(Color::GOLD);
        frame.text(score, area.min + Vec2::X * 46.0).size(30.0).font(Font::BOLD).outline(3.0, INK);
        let mut help = "Arrows or WASD: run    [jump] Jump    [left] [right] Look";
        if self.world.won_at().is_some() {
            let praise = if coins == all { "Every coin!" } else { "You made it!" };
            let text = frame.text(praise, area.center().with_y(110.0)).centered();
            text.size(64.0).font(Font::BOLD).outline(6.0, INK);
            help = "[jump] Play again";
        } else if coins > 0 || frame.input().using_touch() {
            return;
        }
        let at = area.center().with_y(area.max.y - 14.0);
        frame.rect(Rect::centered(at, vec2(560.0, 44.0))).rounded(22.0).color(INK.alpha(0.75));
        frame.prompt(help, at).centered();
    }
}
