//! Multiball at top speed, watched by a judge that shares no geometry with the game.

use crate::{campaign, run_of};
use breakout::rules::{
    Ball, Controls, Design, Event, FENCE, Form, Hold, Kind, Level, Mode, Motion, Phase, Piece,
    Power, Run,
};
use engine::Rng;
use engine::glam::{DVec2, Vec2, dvec2};
use std::rc::Rc;

/// How deep a ball's rim may seem to lie in something, which is rounding.
const SLACK: f64 = 0.01;

/// From `point` to the edge of a piece, by the sizes in the manual. It is negative inside.
fn distance(piece: &Piece, point: DVec2) -> f64 {
    let size = f64::from(piece.design.size);
    let p =
        DVec2::from_angle(-f64::from(piece.angle)).rotate(point - piece.position.as_dvec2()) / size;
    let to_edge = |a: DVec2, b: DVec2| {
        p.distance(a.lerp(b, ((p - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    let polygon = |corners: &[DVec2]| {
        let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
        let nearest = edges().map(|(&a, &b)| to_edge(a, b)).fold(f64::MAX, f64::min);
        if edges().all(|(&a, &b)| (b - a).perp_dot(p - a) > 0.0) { -nearest } else { nearest }
    };
    let rectangle =
        |x: f64| polygon(&[dvec2(-x, -11.0), dvec2(x, -11.0), dvec2(x, 11.0), dvec2(-x, 11.0)]);
    size * match piece.design.form {
        Form::Box => rectangle(23.0),
        Form::Square => rectangle(11.0),
        Form::Circle => p.length() - 11.0,
        Form::Triangle => polygon(&[dvec2(-11.0, -11.0), dvec2(11.0, -11.0), dvec2(0.0, 11.0)]),
        Form::Bar => to_edge(dvec2(-28.0, 0.0), dvec2(28.0, 0.0)) - 7.0,
    }
}

/// What is wrong with where a ball is, if anything.
fn fault(run: &Run, ball: &Ball) -> Option<String> {
    let (at, radius) = (ball.body.position.as_dvec2(), f64::from(Ball::RADIUS) - SLACK);
    // The shield is kept up, so the field is closed on all four sides.
    if !(at.x.abs() + radius <= 336.0 && at.y + radius <= 600.0 && at.y - radius >= 12.0) {
        return Some(format!("a ball at {at} is outside the field"));
    }
    let mut near = run
        .board
        .pieces()
        .filter(|piece| piece.position.distance_squared(ball.body.position) < 150.0 * 150.0);
    near.find(|piece| distance(piece, at) < radius)
        .map(|piece| format!("a ball at {at} is in {piece:?}"))
}

/// A piece that a ball's centre went through in the last tick, as seen from that piece. A bounce
/// round a corner can seem to cut it, but not by three units.
fn crossed<'a>(run: &'a Run, ball: &Ball) -> Option<&'a Piece> {
    let near = |piece: &&Piece| piece.position.distance_squared(ball.before) < 150.0 * 150.0;
    let stops = |piece: &&Piece| !(piece.design.breaks() && run.has(Power::Pierce));
    let moved =
        |piece: &&Piece| piece.before != piece.position || piece.angle_before != piece.angle;
    // As seen from a piece that whirls, a straight way is far from straight.
    let steady = |piece: &&Piece| Vec2::from_angle(piece.angle - piece.angle_before).x > 0.5;
    run.board.pieces().filter(moved).filter(steady).filter(near).filter(stops).find(|piece| {
        let turn = Vec2::from_angle(piece.angle - piece.angle_before);
        let from = piece.position + turn.rotate(ball.before - piece.before);
        let along = |step: u8| from.lerp(ball.body.position, f32::from(step) / 6.0).as_dvec2();
        (1..6).any(|step| distance(piece, along(step)) < -3.0)
    })
}

/// `CAROM_SOAK=10` makes the tests of moving pieces ten times as long.
fn times() -> u64 {
    std::env::var("CAROM_SOAK").map_or(1, |times| times.parse().unwrap())
}

/// The shipped levels of one version of the format.
fn shipped_in(version: u32) -> Vec<Level> {
    campaign().into_iter().filter(|level| level.version == version).collect()
}

/// The levels of format 1, and a crowd of loose pieces that outlasts them.
fn still_levels() -> Vec<Level> {
    let mut levels = shipped_in(1);
    let crowd = "piece a triangle solid size 2 mass 1\npiece b bar solid mass 3\npiece c square solid size 2 mass 50\n\
        piece * circle explosive hits 5 mass 1\nmap\n";
    let rows = ".a-.*.c-.b--.a-.*.c-.b--.a-.\n.\n.\n".repeat(5);
    levels.push(run_of(&format!("{crowd}{rows}")).level().clone());
    levels
}

/// Plays the levels in turn.
fn soak(levels: Vec<Level>, ticks: u32) {
    let (levels, mut rng): (Rc<[_]>, _) = (levels.into(), Rng::new(7));
    let mut run = Run::new(Mode::Arcade, levels.clone(), 1, 0);
    let (mut flown, mut started, mut recalled) = (0, 1, 0);
    for tick in 0..ticks {
        if run.phase == Phase::Cleared {
            started += 1;
            run = Run::new(Mode::Arcade, levels.clone(), started, rng.bits());
        }
        run.capsules.retain(|capsule| !matches!(capsule.power, Power::Slow | Power::Catch));
        run.speed = Ball::TOP_SPEED;
        run.grant(Power::Multiball);
        run.grant(Power::Shield);
        let count = run.balls.len();
        run.tick(Controls { steer: 0.0, pointer: Some(rng.range(-400.0..400.0)), fire: true });
        assert!(
            run.balls.len() >= count || run.phase == Phase::Cleared,
            "tick {tick}: a ball left"
        );
        let has_machines = run.level().version >= 2;
        let recalls = run.events.iter().filter(|event| matches!(event, Event::Recalled(_)));
        recalled += recalls.count() as u32 * u32::from(has_machines);
        for piece in run.board.pieces() {
            // A triangle's centre of mass is a third of the way up it.
            let drop = if piece.design.form == Form::Triangle {
                piece.design.size * 11.0 / 3.0
            } else {
                0.0
            };
            let centre = piece.position - Vec2::from_angle(piece.angle).perp() * drop;
            let inside = (FENCE..600.0).contains(&centre.y) && centre.x.abs() < 336.0;
            assert!(inside, "tick {tick}: {piece:?} left its part of the field");
        }
        for ball in &run.balls {
            assert_eq!(fault(&run, ball), None, "tick {tick}, in {}", run.level().name);
            let through = if has_machines { crossed(&run, ball) } else { None };
            assert!(
                through.is_none(),
                "tick {tick}, in {}: {ball:?} {through:?}",
                run.level().name
            );
            flown += u32::from(ball.hold == Hold::Free);
        }
    }
    println!("{ticks} ticks, {flown} ball-ticks, {started} levels, {recalled} recalled");
    assert!(recalled <= ticks / 2000, "the machines crush or trap balls often");
    assert!(flown > ticks * 11 && started as usize > levels.len());
}

/// What a player's level may be: pieces of every sort and motion, wherever they fit.
#[test]
fn no_ball_leaves_a_jumble_of_machines() {
    for seed in 0..8 * times() {
        let (mut rng, mut level) = (Rng::new(seed), Level::default());
        for _ in 0..120 {
            let kinds = [Kind::Breakable, Kind::Solid, Kind::Solid, Kind::Explosive, Kind::Bumper];
            let mut design =
                Design::new(rng.pick(&Form::NAMED).unwrap().1, *rng.pick(&kinds).unwrap());
            design.size = rng.range(1..4) as f32;
            design.mass = rng.chance(0.4).then(|| rng.range(1..51));
            let turns = Motion::Turns(rng.range(-360..361));
            let slides = Motion::Slides(rng.range(-20..21), rng.range(-8..9), 2);
            let motions = [Motion::Still, Motion::Hangs, Motion::HingedLeft, turns, slides];
            design.set_motion(*rng.pick(&motions).unwrap());
            _ = level.place(design, [rng.range(0..28), rng.range(0..16)].into());
        }
        let mut run = Run::new(Mode::Arcade, [level].into(), 1, seed);
        for tick in 0..400 {
            run.grant(Power::Multiball);
            run.grant(Power::Shield);
            run.tick(Controls { steer: 0.0, pointer: Some(rng.range(-400.0..400.0)), fire: true });
            assert!(!run.events.iter().any(|event| matches!(event, Event::Dropped(_))));
            for ball in &run.balls {
                assert_eq!(fault(&run, ball), None, "seed {seed}, tick {tick}");
                assert!(
                    crossed(&run, ball).is_none(),
                    "seed {seed}, tick {tick}: {ball:?} {:?}",
                    crossed(&run, ball)
                );
            }
        }
    }
}

#[test]
fn the_judge_sees_a_ball_in_a_piece_or_past_a_wall() {
    let run = run_of("piece t triangle size 2 angle 180\nmap\nt");
    let judge = |x, y| {
        let mut ball = run.balls[0];
        ball.body.position = physics::vec2(x, y);
        fault(&run, &ball).is_some()
    };
    assert!(
        judge(-312.0, 576.0)
            && judge(-312.0, 547.0)
            && judge(329.0, 300.0)
            && judge(f32::NAN, 300.0)
    );
    assert!(!judge(-312.0, 546.0) && !judge(-292.0, 556.0));
}

#[test]
fn multiball_keeps_out_of_walls_and_pieces() {
    soak(still_levels(), 30_000);
}

#[test]
fn multiball_gets_through_no_moving_piece_and_is_seldom_given_back() {
    soak(shipped_in(2), 10_000 * times() as u32);
}

#[test]
#[ignore = "slow: a million ticks of twelve balls"]
fn multiball_keeps_out_of_walls_and_pieces_for_a_million_ticks() {
    soak(still_levels(), 1_000_000);
}
