//! Light and markings that follow from the state of the game, drawn over the table in 2D.
//! They cost little, so they look the same at either quality.

use super::layout::{PICTURE, table_camera, to_picture};
use super::legend::{badge, icon};
use super::table::CAPSULE_Z;
use super::{FIRE, ICE, IVORY, Moment};
use crate::rules::{Capsule, FENCE, FIELD, Hold, Kind, Power, Run, SECOND, SHIELD_Y};
use engine::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// The colour of the balls' light.
pub fn ball_light(run: &Run) -> Color {
    if run.has(Power::Pierce) {
        FIRE
    } else if run.has(Power::Slow) {
        badge(Power::Slow).color
    } else {
        ICE
    }
}

pub fn draw(frame: &mut Frame, moment: Moment, halo: Texture) {
    markings(frame, moment);
    frame.additive(|frame| lights(frame, moment, halo));
    for capsule in &moment.run.capsules {
        let at = (capsule.position - Capsule::STEP * moment.lag).extend(CAPSULE_Z + 7.0);
        let in_picture = table_camera().project(at, PICTURE).unwrap_or_default();
        icon(frame, capsule.power, in_picture, 1.0, Color::WHITE);
    }
}

fn markings(frame: &mut Frame, moment: Moment) {
    let run = moment.run;
    // The line that loose pieces stop at.
    if run.served && run.board.pieces().any(|piece| piece.design.is_loose()) {
        for dash in 0..28 {
            let from = vec2((dash as f32 + 0.25) * 24.0 - FIELD.x / 2.0, FENCE - 4.0);
            frame
                .line(to_picture(from), to_picture(from + vec2(12.0, 0.0)))
                .width(1.5)
                .color(IVORY.alpha(0.2));
        }
    }
    // Where a held ball will go.
    for ball in run.balls.iter().filter(|ball| ball.hold != Hold::Free) {
        let from = ball.body.position.lerp(ball.before, moment.lag);
        let way = ball.body.velocity.normalize();
        for dot in (1..5).map(|dot| dot as f32) {
            let at = from + way * (6.0 + dot * 14.0);
            if at.x.abs() < FIELD.x / 2.0 {
                frame.circle(to_picture(at), 2.2).color(IVORY.alpha(0.85 - dot * 0.13));
            }
        }
    }
    // The sights close in on the brick that lightning will strike.
    if let Some((target, near)) = run.storm() {
        let at = to_picture(target);
        let radius = 46.0 - 18.0 * near;
        frame.arc(at, radius, -FRAC_PI_2, TAU * near).outline(3.0).cap(Cap::Round).color(ICE);
        frame.circle(at, radius).outline(3.0).color(ICE.alpha(0.25));
    }
}

fn lights(frame: &mut Frame, moment: Moment, halo: Texture) {
    let Moment { run, lag, .. } = moment;
    let mut light = |at: Vec2, size: Vec2, color: Color| {
        frame.sprite(halo, to_picture(at)).centered().size(size).color(color);
    };
    // The lights of pieces come up over the level's first second.
    let fade_in = moment.seconds().clamp(0.0, 1.0);
    for piece in run.board.pieces().filter(|piece| piece.design.kind == Kind::Explosive) {
        let strength = (0.4 + 0.15 * moment.wave(1.5, piece.position.x / 40.0)) * fade_in;
        light(piece.position, Vec2::splat(44.0 * piece.design.size), FIRE.alpha(strength));
    }
    for piece in run.board.pieces().filter(|piece| piece.design.kind == Kind::Bumper) {
        let strength = (0.3 + 0.6 * moment.flash(piece)) * fade_in;
        let size = Vec2::splat(3.6 * piece.design.reach().min(48.0));
        light(piece.position, size, piece.design.color.alpha(strength));
    }
    for ball in &run.balls {
        let at = ball.body.position.lerp(ball.before, lag);
        light(at, Vec2::splat(60.0), ball_light(run).alpha(0.55));
    }
    for capsule in &run.capsules {
        let at = capsule.position - Capsule::STEP * lag + vec2(0.0, 5.0);
        light(at, vec2(100.0, 70.0), badge(capsule.power).color.alpha(0.4));
    }

    // A shot is a halo with a white core.
    let shots = || run.shots.iter().map(|&shot| shot - Run::SHOT_STEP * lag);
    for shot in shots() {
        light(shot, vec2(26.0, 60.0), badge(Power::Laser).color);
    }
    for shot in shots() {
        frame
            .line(to_picture(shot + vec2(0.0, 9.0)), to_picture(shot - vec2(0.0, 9.0)))
            .width(3.0)
            .cap(Cap::Round);
    }

    // The shield is three lines, wide and faint to thin and bright. It dims in its last two seconds.
    if run.has(Power::Shield) {
        let strength = (run.time_left(Power::Shield) as f32 / (2 * SECOND) as f32).clamp(0.25, 1.0);
        let [left, right] =
            [-0.5, 0.5].map(|side| to_picture(vec2(side * FIELD.x, SHIELD_Y - 2.0)));
        for (width, alpha) in [(12.0, 0.15), (7.0, 0.25), (3.0, 1.0)] {
            frame
                .line(left, right)
                .width(width)
                .color(badge(Power::Shield).color.alpha(alpha * strength));
        }
    }
}
