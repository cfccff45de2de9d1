//! Light and markings that follow from the state of the game, drawn over the table in 2D.
//! They cost little, so they look the same at either quality.

use super::layout::{PICTURE, eye, spot};
use super::legend::{badge, icon};
use super::table::CAPSULE_Z;
use super::{FIRE, ICE, IVORY, Moment};
use crate::rules::{Capsule, FENCE, FIELD, Hold, Kind, Power, Run, SECOND, SHIELD_Y};
use engine::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// The colour of the balls' light.
pub fn ball_light(run: &Run) -> Color {
    match () {
        () if run.has(Power::Pierce) => FIRE,
        () if run.has(Power::Slow) => badge(Power::Slow).color,
        () => ICE,
    }
}

pub fn draw(frame: &mut Frame, moment: Moment, halo: Texture) {
    markings(frame, moment);
    frame.additive(|frame| lights(frame, moment, halo));
    for capsule in &moment.run.capsules {
        let at = (capsule.position - Capsule::STEP * moment.lag).extend(CAPSULE_Z + 7.0);
        icon(
            frame,
            capsule.power,
            eye().project(at, PICTURE).unwrap_or_default(),
            1.0,
            Color::WHITE,
        );
    }
}

fn markings(frame: &mut Frame, moment: Moment) {
    let run = moment.run;
    // The line that loose pieces stop at.
    if run.served && run.board.pieces().any(|piece| piece.design.is_loose()) {
        for dash in 0..28 {
            let from = vec2((dash as f32 + 0.25) * 24.0 - FIELD.x / 2.0, FENCE - 4.0);
            frame.line(spot(from), spot(from + vec2(12.0, 0.0))).width(1.5).color(IVORY.alpha(0.2));
        }
    }
    // Where a held ball will go.
    for ball in run.balls.iter().filter(|ball| ball.hold != Hold::Free) {
        let (from, way) =
            (ball.body.position.lerp(ball.before, moment.lag), ball.body.velocity.normalize());
        for dot in (1..5).map(|dot| dot as f32) {
            let at = from + way * (6.0 + dot * 14.0);
            if at.x.abs() < FIELD.x / 2.0 {
                frame.circle(spot(at), 2.2).color(IVORY.alpha(0.85 - dot * 0.13));
            }
        }
    }
    // The sights close in on the brick that lightning will strike.
    if let Some((target, near)) = run.storm() {
        let (at, radius) = (spot(target), 46.0 - 18.0 * near);
        frame.arc(at, radius, -FRAC_PI_2, TAU * near).outline(3.0).cap(Cap::Round).color(ICE);
        frame.circle(at, radius).outline(3.0).color(ICE.alpha(0.25));
    }
}

fn lights(frame: &mut Frame, moment: Moment, halo: Texture) {
    let Moment { run, lag, .. } = moment;
    let mut light = |at: Vec2, size: Vec2, color: Color| {
        frame.sprite(halo, spot(at)).centered().size(size).color(color);
    };
    for piece in run.board.pieces().filter(|piece| piece.design.kind == Kind::Explosive) {
        let strength = (0.4 + 0.15 * moment.wave(1.5, piece.position.x / 40.0))
            * moment.seconds().clamp(0.0, 1.0);
        light(piece.position, Vec2::splat(44.0 * piece.design.size), FIRE.alpha(strength));
    }
    for piece in run.board.pieces().filter(|piece| piece.design.kind == Kind::Bumper) {
        let strength = (0.3 + 0.6 * moment.flash(piece)) * moment.seconds().clamp(0.0, 1.0);
        let size = Vec2::splat(3.6 * piece.design.reach().min(48.0));
        light(piece.position, size, piece.design.color.alpha(strength));
    }
    for ball in &run.balls {
        light(
            ball.body.position.lerp(ball.before, lag),
            Vec2::splat(60.0),
            ball_light(run).alpha(0.55),
        );
    }
    for capsule in &run.capsules {
        light(
            capsule.position - Capsule::STEP * lag + vec2(0.0, 5.0),
            vec2(100.0, 70.0),
            badge(capsule.power).color.alpha(0.4),
        );
    }
    let shots = || run.shots.iter().map(|&shot| shot - Run::SHOT_STEP * lag);
    for shot in shots() {
        light(shot, vec2(26.0, 60.0), badge(Power::Laser).color);
    }
    for shot in shots() {
        frame
            .line(spot(shot + vec2(0.0, 9.0)), spot(shot - vec2(0.0, 9.0)))
            .width(3.0)
            .cap(Cap::Round);
    }
    if run.has(Power::Shield) {
        let strength = (run.time_left(Power::Shield) as f32 / (2 * SECOND) as f32).clamp(0.25, 1.0);
        let [left, right] = [-0.5, 0.5].map(|side| spot(vec2(side * FIELD.x, SHIELD_Y - 2.0)));
        for (width, alpha) in [(12.0, 0.15), (7.0, 0.25), (3.0, 1.0)] {
            frame
                .line(left, right)
                .width(width)
                .color(badge(Power::Shield).color.alpha(alpha * strength));
        }
    }
}
