//! The burn test: a ball at absurd speed in a closed arena. Its trail fills every nook that it can
//! reach and nothing else, and a judge that shares no code with the sweep checks each leg, which is
//! the straight line from one bounce to the next.

#[path = "../../crates/physics/tests/support/arena.rs"]
mod arena;
#[path = "../../crates/physics/tests/support/judge.rs"]
mod judge;
#[cfg(test)]
mod tests;
mod trial;

use engine::prelude::*;
use trial::{RADII, SPEEDS, Trial};

/// Where the arena is in the view.
const FIELD: Rect = Rect::new(24.0, 24.0, 800.0, 600.0);
/// Of a tick's legs, only the last so many are painted: they would cover the rest anyway.
const PAINTED_LEGS: usize = 4000;
/// Past this a tick outlasts its frame, so only `--speed` goes there.
const FASTEST_BY_KEY: f32 = 1e7;
const DIM: Color = Color::hex(0x8b96b0);

struct Burn {
    trial: Trial,
    trail: Texture,
    hue: f32,
}

impl Game for Burn {
    fn load(cx: &mut Context) -> Result<Self> {
        let speed = cx.option("speed")?.unwrap_or(1e5);
        let radius = cx.option("radius")?.unwrap_or(4.0);
        if !SPEEDS.contains(&speed) {
            return Err(Error::usage("--speed must be from 1 to 1e9"));
        }
        if !RADII.contains(&radius) {
            return Err(Error::usage("--radius must be from 0 to 15"));
        }
        cx.bind("faster", &[Key::Up, Key::PadUp]);
        cx.bind("slower", &[Key::Down, Key::PadDown]);
        cx.bind("again", &[Key::Space, Key::PadA]);
        Ok(Self::start(cx, speed, radius))
    }

    fn update(&mut self, cx: &mut Context) {
        let keys = [("faster", 10.0), ("slower", 0.1), ("again", 1.0)];
        if let Some((_, factor)) = keys.into_iter().find(|key| cx.input.pressed(key.0)) {
            let fastest = self.trial.speed.max(FASTEST_BY_KEY);
            let speed = (self.trial.speed * factor).clamp(*SPEEDS.start(), fastest);
            cx.free(self.trail);
            *self = Self::start(cx, speed, self.trial.ball.radius);
        }

        let path = self.trial.step(cx.dt);
        let Some(image) = cx.assets.image_mut(self.trail) else { return };
        for (i, leg) in path.windows(2).enumerate().skip(path.len().saturating_sub(PAINTED_LEGS)) {
            // Each leg but the first begins with a bounce.
            if i > 0 {
                self.hue = (self.hue + cx.cosmetic_rng.range(-0.02..0.02)).fract();
            }
            paint(image, leg[0], leg[1], Color::hsv(self.hue, 0.75, 1.0));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let Trial { arena, ball, judge, speed, bounces, .. } = &self.trial;
        frame.clear(Color::hex(0x141927));
        frame.transform(Affine2::from_translation(FIELD.min), |frame| {
            frame.polygon(&arena.boundary).color(Color::hex(0x05060a));
            for corners in &arena.boxes {
                frame.polygon(corners).color(Color::hex(0x39435c));
            }
            // The trail lies on top, so that a leak could not hide.
            frame.sprite(self.trail, Vec2::ZERO);
            frame.polygon(&arena.boundary).outline(1.5).color(DIM);
            frame.circle(ball.position, ball.radius.max(1.5));
        });

        let left = FIELD.max.x + 32.0;
        let verdict = Color::hex(if judge.escapes == 0 { 0x5fe3a1 } else { 0xff5f6d });
        let rows = [
            ("Pixels a second", format_args!("{speed:.0}"), Color::WHITE),
            ("Bounces", format_args!("{bounces}"), Color::WHITE),
            ("Speed kept", format_args!("{:.3}%", 100.0 * self.trial.speed_ratio()), Color::WHITE),
            ("Distance", format_args!("{:.3}%", 100.0 * self.trial.distance_ratio()), Color::WHITE),
            ("Escapes", format_args!("{}", judge.escapes), verdict),
        ];
        frame.text("Burn test", vec2(left, 14.0)).size(46.0).font(Font::BOLD);
        for (row, (label, value, color)) in rows.into_iter().enumerate() {
            let top = 104.0 + 86.0 * row as f32;
            frame.text(label, vec2(left, top)).color(DIM);
            frame.text(value, vec2(left, top + 22.0)).size(36.0).font(Font::BOLD).color(color);
        }
        for (help, y) in [("[faster] [slower] Speed", 572.0), ("[again] New arena", 610.0)] {
            frame.prompt(help, vec2(left, y)).origin(vec2(0.0, 0.5)).size(20.0).color(DIM);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.trial.ball.position, self.trial.ball.velocity, self.trial.bounces));
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("escapes", self.trial.judge.escapes);
        summary.add("speed_ratio", format_args!("{:.6}", self.trial.speed_ratio()));
        summary.add("distance_ratio", format_args!("{:.6}", self.trial.distance_ratio()));
        summary.add("bounces", self.trial.bounces);
    }
}

impl Burn {
    fn start(cx: &mut Context, speed: f32, radius: f32) -> Self {
        let size = FIELD.size().as_uvec2();
        Self {
            trial: Trial::new(cx.rng.bits() as u32, speed, radius),
            trail: cx.add(Image::new(size.x, size.y, Color::CLEAR)),
            hue: cx.cosmetic_rng.range(0.0..1.0),
        }
    }
}

/// The trail is painted in `update`, so it is whole however few frames are drawn.
fn paint(image: &mut Image, from: Vec2, to: Vec2, color: Color) {
    let steps = (to - from).abs().max_element() as u32 + 1;
    let stride = (to - from) / steps as f32;
    for step in 0..=steps {
        let point = from + stride * step as f32;
        image.set_pixel(point.x as u32, point.y as u32, color);
    }
}

fn config() -> Config {
    Config::new("Burn test")
        .size(1152.0, 648.0)
        .option("speed", "N", "Pixels a second, from 1 to 1e9 (default 1e5)")
        .option("radius", "N", "The ball's radius, from 0 to 15 (default 4)")
}

fn main() -> ExitCode {
    engine::run::<Burn>(config())
}
