//! The lake, the hills, the lanterns and a sky that changes with the level.

use super::{AMBER, NIGHT, PAPER, layer};
use engine::{Clock, prelude::*};

/// From dusk through night to dawn, one for each level: overhead, halfway and at the horizon.
const SKIES: [[u32; 3]; 6] = [
    [0x231d52, 0x7a3f7d, 0xf59468],
    [0x171845, 0x4b3683, 0xd9688a],
    [0x0b1233, 0x203573, 0x5f7fc4],
    [0x07172b, 0x11495e, 0x4fbf9f],
    [0x1b0f33, 0x5c1f57, 0xd94f56],
    [0x1f3266, 0x61679f, 0xffc58a],
];
/// The water's edge, as a part of the view's height.
const SHORE: f32 = 0.76;
/// Seconds for which a lantern rises.
const FLIGHT: f32 = 45.0;
const LANTERNS: usize = 40;

#[derive(Clone, Copy)]
struct Lantern {
    born: f32,
    /// Where it leaves the water, as a part of the view's width.
    x: f32,
    /// From 0.4 far off to 1 close by.
    near: f32,
}

#[derive(Clone)]
pub struct Sky {
    clock: Clock,
    colors: [Tween<Color>; 3],
    /// Which of [`SKIES`] it shows or is turning to.
    shade: usize,
    /// Oldest first.
    lanterns: [Lantern; LANTERNS],
}

impl Lantern {
    fn new(rng: &mut Rng, born: f32) -> Self {
        Self { born, x: rng.range(0.02..0.98), near: rng.range(0.4..1.0) }
    }
}

impl Sky {
    pub fn new() -> Self {
        // Some are in the air already, and the rest are long gone.
        let mut rng = Rng::new(5);
        let lanterns =
            std::array::from_fn(|n| Lantern::new(&mut rng, (n as f32 - LANTERNS as f32) * 3.0));
        let colors = SKIES[0].map(|hex| Tween::new(Color::hex(hex)));
        Self { clock: Clock::default(), colors, shade: 0, lanterns }
    }

    /// Sends up a lantern, unless the sky is full.
    pub fn release(&mut self, rng: &mut Rng) {
        if self.clock.get() - self.lanterns[0].born >= FLIGHT {
            self.lanterns[0] = Lantern::new(rng, self.clock.get());
            self.lanterns.rotate_left(1);
        }
    }

    pub fn update(&mut self, cx: &Context, level: u32) {
        let shade = (level as usize - 1) % SKIES.len();
        for (color, hex) in self.colors.iter_mut().zip(SKIES[shade]) {
            if shade != self.shade {
                color.go(Color::hex(hex), 2.5, Ease::InOut);
            }
            color.tick(cx);
        }
        self.shade = shade;
        if !cx.settings.reduced_motion {
            self.clock.tick(cx);
        }
    }

    /// Seconds of motion, which stand still in a pause and with reduced motion.
    pub fn clock(&self, frame: &Frame) -> f32 {
        self.clock.at(frame)
    }

    pub fn draw(&self, frame: &mut Frame, glow: Texture) {
        let colors = self.colors.each_ref().map(|color| color.at(frame));
        frame.layer(layer::LAND, |frame| land(frame, colors));
        frame.layer(layer::LIGHTS, |frame| self.lights(frame, colors[2], glow));
    }

    /// The stars, the sun, the ripples and the lanterns. `low` is the colour of the horizon.
    fn lights(&self, frame: &mut Frame, low: Color, glow: Texture) {
        let size = frame.view().size();
        let clock = self.clock(frame);
        let shore = size.y * SHORE;
        // The same seed in every frame puts each star and ripple in the same place.
        let mut rng = Rng::new(11);

        // The stars twinkle, and are fainter towards the horizon.
        for _ in 0..90 {
            let x = rng.range(0.0..1.0);
            let y = rng.range(0.0..1.0);
            let phase = rng.range(0.0..7.0);
            let light = (1.0 - y) * (0.6 + 0.3 * math::sin(clock * 1.3 + phase));
            frame
                .circle(vec2(x * size.x, y * shore * 0.7), rng.range(0.6..1.5))
                .color(PAPER.alpha(light));
        }

        // The sun, with a halo that is smaller on low quality.
        let sun = vec2(size.x * 0.925, shore - 185.0);
        let (reach, light) =
            if frame.quality() == Quality::High { (520.0, 0.55) } else { (230.0, 0.7) };
        frame.sprite(glow, sun).centered().size(Vec2::splat(reach)).color(low.alpha(light));
        frame.circle(sun, 36.0).color(low.mix(PAPER, 0.88));

        // Ripples are wider the further `out` from the shore they are. The first 14 reflect the sun.
        for ripple in 0..44 {
            let out = rng.range(0.03..1.0);
            let sunlit = ripple < 14;
            let x = if sunlit { sun.x + rng.range(-30.0..30.0) } else { rng.range(0.0..size.x) };
            let x = x + 9.0 * math::sin(clock * 0.6 + ripple as f32);
            let at = vec2(x, shore + out * (size.y - shore));
            let light = if sunlit { 0.5 - 0.35 * out } else { 0.1 };
            let streak = Rect::centered(at, vec2(rng.range(24.0..70.0) * (0.6 + out), 2.0));
            frame.rect(streak).rounded(1.0).color(low.mix(PAPER, 0.5).alpha(light));
        }

        for lantern in self.lanterns.iter().filter(|lantern| clock - lantern.born < FLIGHT) {
            lantern.draw(frame, clock - lantern.born, glow);
        }
    }
}

/// The air, the water and three ridges, in the colours of one of [`SKIES`].
fn land(frame: &mut Frame, [top, middle, low]: [Color; 3]) {
    let size = frame.view().size();
    let shore = size.y * SHORE;
    let dark = top.mix(NIGHT, 0.5);
    let band = |from: f32, to: f32| Rect::new(0.0, from, size.x, to - from);
    frame.gradient(band(0.0, shore * 0.55), top, middle);
    frame.gradient(band(shore * 0.55, shore), middle, low);
    frame.gradient(band(shore, size.y), low.mix(middle, 0.6), dark);
    let mut rng = Rng::new(3);
    for (height, depth) in [(135.0, 0.1), (88.0, 0.45), (40.0, 0.8)] {
        hills(frame, &mut rng, shore, height, middle.mix(low, 0.25).mix(dark, depth));
    }
}

/// A ridge across the view, up to `height` above the shore.
fn hills(frame: &mut Frame, rng: &mut Rng, shore: f32, height: f32, color: Color) {
    const PEAKS: usize = 19;
    let middle = frame.view().center().x;
    let span = (2.0 * middle).max(1100.0);
    // The last two points are the ridge's feet, right and then left. Every other peak is higher.
    let mut points = [vec2(middle + span / 2.0, shore); PEAKS + 2];
    points[PEAKS + 1].x -= span;
    for (index, point) in points[..PEAKS].iter_mut().enumerate() {
        let rise = rng.range(0.4..0.7) + if index % 2 == 1 { rng.range(0.05..0.3) } else { 0.0 };
        *point =
            vec2(middle + span * (index as f32 / (PEAKS - 1) as f32 - 0.5), shore - height * rise);
    }
    frame.polygon(&points).color(color);
}

impl Lantern {
    fn draw(&self, frame: &mut Frame, age: f32, glow: Texture) {
        let size = frame.view().size();
        let flown = age / FLIGHT;
        // A nearer lantern starts lower on the water, rises further and is larger.
        let start = size.y * (SHORE + (1.0 - SHORE) * (self.near - 0.4));
        let sway = math::sin(age * 0.5 + self.x * 40.0);
        let at =
            vec2(self.x * size.x + 14.0 * sway, start * (1.0 - flown * (0.5 + 0.6 * self.near)));
        // It lights up over its first second, and fades over the last fifth of its flight.
        let light = age.clamp(0.0, 1.0).min(5.0 * (1.0 - flown));
        let width = 16.0 * self.near * (1.0 - 0.45 * flown);
        frame.additive(|frame| {
            let halo = frame.sprite(glow, at).centered().size(Vec2::splat(width * 5.0));
            halo.color(Color::hex(0xff8a3c).alpha(0.45 * light));
        });
        let paper = Rect::centered(at, vec2(1.0, 1.3) * width);
        frame.rect(paper).rounded(width * 0.32).rotate(sway * 0.1).color(AMBER.alpha(light));
        frame.circle(at + vec2(-0.03 * sway, 0.27) * width, width * 0.26).color(PAPER.alpha(light));
    }
}
