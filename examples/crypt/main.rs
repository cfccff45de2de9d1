//! Two players explore a crypt by lantern light: split screen, pixel art, lights with shadows,
//! sorting by y, and footprints that are painted into a target.
//!
//! One walks with WASD, and the other with the arrows.

mod art;
mod level;
#[cfg(test)]
mod tests;

use art::Art;
use engine::{Clock, prelude::*};

const KEYS: [[Key; 4]; 2] =
    [[Key::A, Key::D, Key::W, Key::S], [Key::Left, Key::Right, Key::Up, Key::Down]];
const NAMES: [&str; 2] = ["WASD", "Arrows"];
const COLORS: [Color; 2] = [Color::hex(0xff7a66), Color::hex(0x6ec8ff)];
const VIEWPORTS: [Rect; 2] =
    [Rect::new(0.0, 0.0, 159.0, 180.0), Rect::new(161.0, 0.0, 159.0, 180.0)];
const SPEED: f32 = 60.0;
/// Ticks from one footprint to the next.
const STRIDE: u64 = 8;

#[derive(Clone)]
struct Explorer {
    feet: Smooth<Vec2>,
    /// Where the lantern points.
    facing: Smooth<Vec2>,
    walking: bool,
    camera: Smooth<Camera>,
}

#[derive(Clone)]
struct Crypt {
    explorers: [Explorer; 2],
    /// Each with its tick, in order. They are kept because the floor may have to be painted again.
    footprints: Vec<(u64, Vec2)>,
    clock: Clock,
    art: Art,
    floor: Texture,
}

impl Game for Crypt {
    fn load(cx: &mut Context) -> Result<Self> {
        let explorer = |letter| {
            let feet = level::find(letter).next().unwrap_or_default();
            let camera = Smooth::new(Camera::new(feet));
            Explorer {
                feet: Smooth::new(feet),
                facing: Smooth::new(Vec2::X),
                walking: false,
                camera,
            }
        };
        let size = level::BOUNDS.size().as_uvec2();
        Ok(Self {
            explorers: [explorer(b'1'), explorer(b'2')],
            footprints: Vec::new(),
            clock: Clock::default(),
            art: Art::new(cx),
            floor: cx.add(Target::new(size.x, size.y)),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        self.clock.tick(cx);
        for (explorer, keys) in self.explorers.iter_mut().zip(KEYS) {
            let [left, right, up, down] = keys.map(|key| f32::from(cx.input.held(key)));
            let way = vec2(right - left, down - up).normalize_or_zero();
            let feet = level::walk(explorer.feet.get(), way * SPEED * cx.dt);
            explorer.walking = feet != explorer.feet.get();
            explorer.feet.set(cx, feet);
            if way != Vec2::ZERO {
                explorer
                    .facing
                    .edit(cx, |facing| *facing = facing.rotate_towards(way, 9.0 * cx.dt));
            }
            explorer.camera.edit(cx, |camera| {
                camera.follow(feet + explorer.facing.get() * 16.0, 0.2, cx.dt);
                camera.confine(level::BOUNDS, VIEWPORTS[0]);
            });
            if explorer.walking && cx.ticks().is_multiple_of(STRIDE) {
                let side = if cx.ticks().is_multiple_of(2 * STRIDE) { 1.5 } else { -1.5 };
                self.footprints.push((cx.ticks(), feet + way.perp() * side));
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.paint_once(self.floor, 0, |frame| self.art.draw_level(frame));
        frame.paint_ticks(self.floor, |frame, ticks| {
            let new = self.footprints.partition_point(|(tick, _)| *tick < ticks.start);
            for (_, at) in &self.footprints[new..] {
                frame
                    .rect(Rect::centered(at.round(), Vec2::splat(2.0)))
                    .color(Color::BLACK.alpha(0.3));
            }
        });
        for (player, viewport) in VIEWPORTS.into_iter().enumerate() {
            let camera = self.explorers[player].camera.at(frame);
            frame.viewport(viewport, &camera, |frame| {
                frame.pixelated(|frame| self.draw_world(frame))
            });
            // Outside `pixelated`, text and shapes are as sharp as the screen is.
            let tag = Rect::at(viewport.min + 4.0, vec2(32.0, 11.0));
            frame.rect(tag).rounded(5.5).color(COLORS[player]);
            let name = frame.text(NAMES[player], tag.center()).font(Font::BOLD).size(7.0);
            name.centered().color(art::INK);
        }
        self.draw_minimap(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        for explorer in &self.explorers {
            sum.add(&explorer.feet);
        }
    }
}

impl Crypt {
    fn draw_world(&self, frame: &mut Frame) {
        let seconds = self.clock.at(frame);
        frame.sprite(self.floor, Vec2::ZERO);
        // Whatever stands lower on the screen is nearer, and covers what is behind it.
        for (letter, texture) in [(b'u', self.art.urn), (b'*', self.art.brazier)] {
            for foot in level::find(letter) {
                frame.sprite(texture, foot).origin(art::STANDING).sort_key(foot.y);
            }
        }
        for (explorer, poses) in self.explorers.iter().zip(self.art.explorers) {
            let feet = explorer.feet.at(frame).round();
            let [standing, stepping] = poses;
            let is_in_mid_step = explorer.walking && (seconds * 4.0).fract() < 0.5;
            let pose = if is_in_mid_step { stepping } else { standing };
            let sprite = frame.sprite(pose, feet).origin(art::STANDING);
            sprite.flip(explorer.facing.get().x < -0.1, false).sort_key(feet.y);
        }

        let lanterns = self.explorers.each_ref().map(|it| (it.feet.at(frame), it.facing.at(frame)));
        frame.lights(Color::hex(0x30345a), |lights| {
            for obstacle in level::obstacles() {
                lights.rect(obstacle);
            }
            for foot in level::find(b'*') {
                let flicker = 3.0 * math::sin(seconds * 9.0 + foot.x) * math::sin(seconds * 5.3);
                let fire = lights.point(foot - vec2(0.0, 4.0), 110.0 + flicker);
                fire.color(Color::hex(0xb87430)).softness(4.0);
            }
            for (feet, facing) in lanterns {
                let lantern = feet - vec2(0.0, 2.0);
                lights.point(lantern, 36.0).color(Color::hex(0x888070));
                lights
                    .point(lantern, 150.0)
                    .cone(facing, 1.1)
                    .color(Color::hex(0x808488))
                    .softness(2.0);
            }
        });

        // What comes after the lights shines by itself.
        for foot in level::find(b'*') {
            let flame = self.art.flames[(seconds * 7.0 + foot.x) as usize % 2];
            frame.sprite(flame, foot - vec2(0.0, 8.0)).origin(art::STANDING);
        }
    }

    fn draw_minimap(&self, frame: &mut Frame) {
        const SCALE: f32 = 0.1;
        let map = Rect::centered(vec2(160.0, 160.0), level::BOUNDS.size() * SCALE);
        frame.rect(map.grow(2.0)).rounded(3.0).color(art::INK);
        frame.sprite(self.floor, map.min).scale(SCALE).filter(Filter::Linear);
        for (explorer, color) in self.explorers.iter().zip(COLORS) {
            let at = map.min + explorer.feet.at(frame) * SCALE;
            frame.circle(at, 1.8).color(art::INK);
            frame.circle(at, 1.3).color(color);
        }
    }
}

fn config() -> Config {
    Config::new("Crypt")
        .size(320.0, 180.0)
        .scale(Scale::Integer)
        .window(1280, 720)
        .snapshots::<Crypt>()
}

fn main() -> ExitCode {
    engine::run::<Crypt>(config())
}
