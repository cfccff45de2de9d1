//! What the events of the game leave behind: trails, sparks, debris, shock waves and captions.

use super::debris::Debris;
use super::layout::to_picture;
use super::legend::badge;
use super::{BRASS, FIRE, ICE, IVORY, Moment, NIGHT, glow};
use crate::rules::{Event, FIELD, Hold, Paddle, Power, Run};
use engine::prelude::*;
use std::fmt::Display;

/// Something that shows for a moment at a point of the field.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
enum Sign {
    /// It grows to this radius.
    Ring(f32),
    Blast(f32),
    /// With the seed of its kinks.
    Bolt(u64),
    Points(u32),
    /// The name of a power-up or, with none, the news that the paddle is halved.
    Caption(Option<Power>),
}

impl Sign {
    fn ticks(self) -> u32 {
        match self {
            Self::Ring(_) | Self::Blast(_) | Self::Bolt(_) => 20,
            Self::Points(_) => 36,
            Self::Caption(_) => 60,
        }
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
struct Shown {
    sign: Sign,
    at: Vec2,
    color: Color,
    age: u32,
}

impl Shown {
    /// From 0 when it appears to 1 when it goes.
    fn progress(&self, moment: Moment) -> f32 {
        (self.age as f32 + 1.0 - moment.lag) / self.sign.ticks() as f32
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Effects {
    pub halo: Texture,
    /// Only its shake is used.
    pub shaker: Smooth<Camera>,
    trail: Particles,
    sparks: Particles,
    flames: Particles,
    debris: Debris,
    signs: Vec<Shown>,
}

impl Effects {
    pub fn new(cx: &mut Context) -> Self {
        let halo = cx.add(Image::glow());
        Self {
            halo,
            shaker: Smooth::new(Camera::new(Vec2::ZERO)),
            trail: Particles::new().sprite(halo).speed(0.0..0.0).life(0.24..0.24).size(26.0, 6.0),
            sparks: Particles::new().speed(60.0..260.0).drag(5.0).life(0.2..0.5).size(4.5, 1.0),
            flames: Particles::new()
                .sprite(halo)
                .speed(30.0..200.0)
                .drag(4.0)
                .life(0.25..0.5)
                .size(70.0, 25.0)
                .end_color(Color::hex(0xd02818)),
            debris: Debris::default(),
            signs: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.trail.clear();
        self.sparks.clear();
        self.flames.clear();
        self.debris.clear();
        self.signs.clear();
    }

    pub fn update(&mut self, cx: &mut Context, run: &Run) {
        self.signs.retain_mut(|shown| {
            shown.age += 1;
            shown.age < shown.sign.ticks()
        });
        for event in &run.events {
            self.react(cx, *event);
        }
        for ball in run.balls.iter().filter(|ball| ball.hold == Hold::Free) {
            let (from, to) = (to_picture(ball.before), to_picture(ball.body.position));
            // Three puffs a tick leave no gaps behind a fast ball.
            for share in [0.0, 0.33, 0.67] {
                self.trail.burst(from.lerp(to, share), 1).color(glow::ball_light(run).alpha(0.45));
            }
        }
        for particles in [&mut self.trail, &mut self.sparks, &mut self.flames] {
            particles.tick(cx);
        }
        self.debris.update();
        self.shaker.tick(cx);
    }

    fn react(&mut self, cx: &mut Context, event: Event) {
        let reduced_motion = cx.settings.reduced_motion;
        let mut show = |sign, at, color| self.signs.push(Shown { sign, at, color, age: 0 });
        let mut spark = |at, count, color| {
            self.sparks.burst(to_picture(at), count).color(color);
        };
        match event {
            Event::Served(_) | Event::Fired(_) | Event::LifeLost => {}
            Event::Returned(at) => spark(at, 6, BRASS),
            Event::Bounced(at) => spark(at, 3, BRASS),
            Event::Met(at) => {
                show(Sign::Ring(14.0), at, ICE);
                spark(at, 8, ICE);
            }
            Event::Bumped(piece) => {
                show(Sign::Ring(piece.design.reach() + 8.0), piece.position, piece.design.color);
            }
            Event::Struck { piece, point } => {
                spark(point, 6, IVORY);
                if piece.design.breaks() {
                    self.debris.scatter(&mut cx.cosmetic_rng, &piece, 2);
                }
            }
            Event::Broke { piece, points, .. } => {
                spark(piece.position, 8, piece.design.color);
                let count = if reduced_motion { 2 } else { 3 + 4 * piece.design.size as usize };
                self.debris.scatter(&mut cx.cosmetic_rng, &piece, count);
                if points > piece.design.points || points >= 100 {
                    self.tally(points, piece.position);
                }
            }
            Event::Exploded { centre, radius } => {
                show(
                    if reduced_motion { Sign::Ring(radius) } else { Sign::Blast(radius) },
                    centre,
                    FIRE,
                );
                spark(centre, 14, BRASS);
                self.flames
                    .burst(to_picture(centre), if reduced_motion { 2 } else { 7 })
                    .color(FIRE)
                    .area(Vec2::splat(radius / 2.0));
                self.shaker.shake(cx, 5.0);
            }
            Event::Lightning(at) => {
                let sign = if reduced_motion {
                    Sign::Ring(40.0)
                } else {
                    Sign::Bolt(cx.cosmetic_rng.bits())
                };
                show(sign, at, ICE);
                spark(at, 20, ICE);
                self.shaker.shake(cx, 4.0);
            }
            Event::Collected(capsule) => {
                let badge = badge(capsule.power);
                let above = capsule.position + vec2(0.0, 20.0);
                show(Sign::Caption(Some(capsule.power)), above, badge.color);
                show(Sign::Ring(50.0), capsule.position, badge.color);
                spark(capsule.position, 16, badge.color);
            }
            Event::Dropped(at) => {
                show(Sign::Ring(40.0), at.with_y(8.0), Color::hex(0xff4050));
                self.shaker.shake(cx, 3.0);
            }
            Event::Recalled(at) => show(Sign::Ring(30.0), at, ICE),
            Event::Halved => show(Sign::Caption(None), vec2(0.0, Paddle::Y + 40.0), IVORY),
            Event::Cleared if reduced_motion => {}
            // Fireworks.
            Event::Cleared => {
                let rng = &mut cx.cosmetic_rng;
                for _ in 0..12 {
                    let at = vec2(rng.range(-0.4..0.4), rng.range(0.4..0.9)) * FIELD;
                    let color = Color::hsv(rng.range(0.0..1.0), 0.6, 1.0);
                    show(Sign::Ring(60.0), at, color);
                    spark(at, 30, color);
                }
            }
        }
    }

    /// Shows points, with those just scored nearby added in, so that a chain makes one figure.
    fn tally(&mut self, mut points: u32, at: Vec2) {
        self.signs.retain(|shown| match shown.sign {
            Sign::Points(earlier) if shown.age < 12 && shown.at.distance(at) < 150.0 => {
                points = points.saturating_add(earlier);
                false
            }
            _ => true,
        });
        self.signs.push(Shown { sign: Sign::Points(points), at, color: IVORY, age: 0 });
    }

    /// Draws what belongs in the 3D scene. With `high_quality`, explosions light the table.
    pub fn draw_solid(&self, scene: &mut Scene3d, moment: Moment, shard: Mesh, high_quality: bool) {
        self.debris.draw(scene, moment, shard);
        if !high_quality {
            return;
        }
        // Each light costs time at every pixel of the table, so only the latest shine.
        let blasts = self.signs.iter().rev().filter(|shown| matches!(shown.sign, Sign::Blast(_)));
        for shown in blasts.take(5) {
            if let Sign::Blast(radius) = shown.sign {
                let color = FIRE.mix(Color::BLACK, shown.progress(moment));
                scene.light(shown.at.extend(60.0), color, radius * 5.0);
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame, moment: Moment) {
        frame.additive(|frame| {
            for particles in [&self.trail, &self.flames, &self.sparks] {
                particles.draw(frame);
            }
        });
        for shown in &self.signs {
            let at = to_picture(shown.at);
            let t = shown.progress(moment);
            let color = shown.color.alpha(1.0 - t * t);
            let rise = vec2(0.0, -26.0 * Ease::Out.at(t));
            match shown.sign {
                Sign::Ring(radius) | Sign::Blast(radius) => {
                    frame
                        .circle(at, radius * 1.3 * Ease::Out.at(t))
                        .outline(1.0 + 5.0 * (1.0 - t))
                        .color(color);
                }
                Sign::Bolt(seed) => bolt(frame, seed, shown.at, color),
                Sign::Points(points) => caption(frame, points, at + rise, 19.0, color),
                Sign::Caption(power) => {
                    let text = power.map_or("Half paddle", |power| badge(power).name);
                    caption(frame, text, at.with_x(at.x.clamp(-270.0, 270.0)) + rise, 24.0, color)
                }
            }
        }
    }
}

/// Text with a shadow, so that it reads over anything.
fn caption(frame: &mut Frame, text: impl Display, at: Vec2, size: f32, color: Color) {
    let text = frame.text(text, at).size(size).font(Font::BOLD).centered().color(color);
    text.shadow(Vec2::splat(1.5), Color { a: color.a, ..NIGHT });
}

/// A crooked line from the top of the rail to `target`.
fn bolt(frame: &mut Frame, seed: u64, target: Vec2, color: Color) {
    let mut rng = Rng::new(seed);
    let source = vec2(target.x * 0.3, FIELD.y + 12.0);
    let kinks: [Vec2; 10] = std::array::from_fn(|kink| {
        let is_end = kink == 0 || kink == 9;
        let stray = if is_end { Vec2::ZERO } else { rng.direction() * 14.0 };
        to_picture(source.lerp(target, kink as f32 / 9.0) + stray)
    });
    frame.polyline(&kinks).width(10.0).join(Join::Round).color(color.alpha(0.3));
    frame.polyline(&kinks).width(3.0).color(color.mix(Color::WHITE.alpha(0.5), 0.5));
}
