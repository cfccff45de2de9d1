//! The rules, one at a time, with balls put where they are needed.

use crate::{run_of, shipped};
use breakout::rules::{
    Ball, Bot, Capsule, Controls, Event, Hold, Mode, Paddle, Phase, Power, Run, SECOND,
};
use engine::Checksum;
use physics::{Vec2, vec2};
use std::rc::Rc;

pub const IDLE: Controls = Controls { steer: 0.0, pointer: None, fire: false };
pub const FIRE: Controls = Controls { fire: true, ..IDLE };
const UP: Vec2 = Vec2::Y;
const DOWN: Vec2 = Vec2::NEG_Y;

/// A level whose top row keeps it from ending. In `rows`, the 14th and 15th cells meet at x = 0.
fn table(pieces: &str, rows: &str) -> Run {
    run_of(&format!("piece z square\n{pieces}\nmap\nzzzzz\n.\n.\n.\n.\n{rows}"))
}

pub fn throw(run: &mut Run, from: Vec2, direction: Vec2) {
    let ball = &mut run.balls[0];
    (ball.hold, ball.body.position, ball.body.velocity) = (Hold::Free, from, direction);
}

pub fn play(run: &mut Run, ticks: u32, controls: Controls) -> Vec<Event> {
    let tick = |_| {
        run.tick(controls);
        run.events.clone()
    };
    (0..ticks).flat_map(tick).collect()
}

/// Throws the ball up the middle from just below the first of a table's rows.
fn shoot(run: &mut Run) -> Vec<Event> {
    throw(run, vec2(0.0, 400.0), UP);
    play(run, 20, IDLE)
}

#[test]
fn a_brick_takes_its_hits_and_then_scores() {
    let mut run = table("piece b box hits 3 points 70", ".............b-");
    for left in [2, 1] {
        shoot(&mut run);
        assert_eq!((run.board.pieces().last().unwrap().hits, run.score), (left, 0));
    }
    shoot(&mut run);
    assert_eq!((run.board.bricks(), run.score), (5, 70));
}

#[test]
fn a_solid_piece_outlasts_everything_and_scores_nothing() {
    let mut run = table("piece # box solid", ".............#-");
    run.grant(Power::Pierce);
    for _ in 0..6 {
        shoot(&mut run);
        assert!(run.balls[0].body.velocity.y < 0.0);
    }
    assert_eq!((run.board.pieces().count(), run.board.bricks(), run.score), (6, 5, 0));
}

#[test]
fn the_contact_point_sets_the_angle() {
    let leaving = [-48.0, -20.0, 1.0, 20.0, 48.0].map(|x| {
        let mut run = table("", "");
        throw(&mut run, vec2(x, 80.0), DOWN);
        play(&mut run, 10, IDLE);
        run.balls[0].body.velocity.normalize()
    });
    assert!(
        leaving.is_sorted_by(|a, b| a.x < b.x) && leaving.iter().all(|way| way.y > 0.4),
        "{leaving:?}"
    );
    assert!(leaving[0].x < -0.8 && leaving[2].x < 0.1 && leaving[4].x > 0.8);
}

#[test]
fn three_misses_end_the_game() {
    let mut run = table("", "");
    for lives in [2, 1, 0] {
        throw(&mut run, vec2(200.0, 30.0), DOWN);
        play(&mut run, 2 * SECOND, IDLE);
        assert_eq!((run.lives, run.phase == Phase::Lost), (lives, lives == 0));
    }
}

#[test]
fn explosions_run_along_a_chain_one_by_one() {
    let mut run = table("piece * box explosive\npiece b box", ".............*-*-*-*-b-b-");
    shoot(&mut run);
    assert!(run.board.bricks() > 6);
    play(&mut run, 20, IDLE);
    assert_eq!(run.board.bricks(), 6, "the brick beside the chain breaks, and the next does not");
}

#[test]
fn a_ball_shoves_and_a_blast_throws_a_light_piece_further() {
    let travel = |row: &str, mass: u32| {
        let mut run =
            table(&format!("piece * box explosive\npiece o circle solid size 2 mass {mass}"), row);
        let place = |run: &Run| run.board.pieces().last().unwrap().position;
        let start = place(&run);
        shoot(&mut run);
        play(&mut run, 20, IDLE);
        place(&run).distance(start)
    };
    for row in [".............o-", ".............*-.o-"] {
        let (light, heavy) = (travel(row, 3), travel(row, 30));
        assert!(heavy > 1.0 && light > heavy * 4.0, "{light} and {heavy}");
    }
}

#[test]
fn a_thrown_piece_damages_what_it_meets() {
    let mut run = table(
        "piece b box\npiece o circle solid size 2 mass 1",
        ".............b-\n.\n.............o-",
    );
    throw(&mut run, vec2(0.0, 330.0), UP);
    play(&mut run, 30, IDLE);
    assert_eq!(run.board.bricks(), 5);
}

#[test]
fn a_held_power_falls_is_caught_and_runs_out() {
    let mut run = table("piece w box holds wide", ".............w-");
    shoot(&mut run);
    run.balls[0].hold = Hold::Serve;
    assert!(matches!(run.capsules[..], [Capsule { power: Power::Wide, .. }]));
    play(&mut run, 4 * SECOND, IDLE);
    assert_eq!(run.paddle.width, Paddle::WIDTH * 1.5);
    play(&mut run, Power::Wide.duration(), IDLE);
    assert_eq!(run.paddle.width, Paddle::WIDTH);
}

#[test]
fn multiball_life_shrink_and_slow_do_what_they_say() {
    let mut run = table("", "");
    run.tick(FIRE);
    [Power::Multiball, Power::Life, Power::Shrink, Power::Slow]
        .into_iter()
        .for_each(|power| run.grant(power));
    play(&mut run, 20, IDLE);
    assert_eq!((run.balls.len(), run.lives), (3, 4));
    assert!(run.paddle.width < Paddle::WIDTH * 0.7);
    assert!(run.balls.iter().all(|ball| ball.body.velocity.length() < run.speed * 0.7));
    throw(&mut run, vec2(200.0, 0.0), DOWN);
    play(&mut run, 10, IDLE);
    assert_eq!((run.balls.len(), run.lives), (2, 4), "only the last ball costs a life");
}

#[test]
fn a_caught_ball_rides_the_paddle_until_it_is_let_go() {
    let mut run = table("", "");
    run.grant(Power::Catch);
    throw(&mut run, vec2(20.0, 80.0), DOWN);
    play(&mut run, 10, IDLE);
    run.tick(Controls { pointer: Some(100.0), ..IDLE });
    assert_eq!(run.balls[0].body.position, vec2(120.0, Ball::REST));
    play(&mut run, 10, FIRE);
    assert!(run.balls[0].body.position.y > 90.0);
}

#[test]
fn the_laser_shoots_and_the_shield_saves() {
    let mut run = table("piece b box", "...........b-..b-");
    run.grant(Power::Laser);
    run.grant(Power::Shield);
    throw(&mut run, vec2(250.0, 60.0), DOWN);
    play(&mut run, 40, FIRE);
    assert_eq!((run.board.bricks(), run.lives), (5, 3));
    assert!(run.balls[0].body.velocity.y > 0.0);
}

#[test]
fn a_piercing_ball_goes_through_armour_and_builds_a_multiplier() {
    let mut run = table("piece b box hits 5 points 10", &".............b-\n".repeat(4));
    run.grant(Power::Pierce);
    throw(&mut run, vec2(0.0, 350.0), UP);
    play(&mut run, 25, IDLE);
    assert_eq!((run.board.bricks(), run.score), (5, 10 + 10 + 10 + 20));
}

#[test]
fn the_ball_speeds_up_to_a_cap_and_is_never_flat() {
    let (mut run, mut bot) =
        (Run::new(Mode::Classic, Rc::new([shipped("classic")]), 1, 4), Bot::default());
    let (first, mut fastest) = (run.speed, 0f32);
    while run.number == 1 {
        run.tick(bot.play(&run));
        for velocity in run.balls.iter().map(|ball| ball.body.velocity) {
            fastest = fastest.max(velocity.length());
            assert!(velocity.normalize().y.abs() > 0.34, "{velocity}");
        }
    }
    assert!(first < 500.0 && (fastest - Ball::TOP_SPEED).abs() < 0.01, "from {first} to {fastest}");
}

#[test]
fn lightning_finishes_bricks_that_no_ball_can_reach() {
    let mut run = run_of("piece # square solid\npiece b square hits 5\nmap\nbbbbb#\n######");
    play(&mut run, 30 * SECOND, IDLE);
    assert_eq!(run.board.bricks(), 5, "nothing happens before the serve");
    let mut bot = Bot::default();
    (0..30 * SECOND).for_each(|_| run.tick(bot.play(&run)));
    assert_eq!(run.phase, Phase::Won);
}

#[test]
fn a_trapped_ball_is_given_back() {
    let mut run = table("piece # square solid", "....####\n....#..#\n....#..#\n....####");
    throw(&mut run, vec2(-192.0, 432.0), vec2(1.0, 1.0));
    let events = play(&mut run, 13 * SECOND, IDLE);
    assert!(events.iter().any(|event| matches!(event, Event::Recalled(_))));
    assert_eq!((run.balls[0].body.position.y, run.lives), (Ball::REST, 3));
}

#[test]
fn only_the_classic_paddle_halves_at_the_back_wall_and_only_for_that_ball() {
    for (mode, share) in [(Mode::Classic, 0.5), (Mode::Arcade, 1.0)] {
        let mut run = Run::new(mode, Rc::new([shipped("classic")]), 1, 1);
        throw(&mut run, vec2(0.0, 580.0), UP);
        play(&mut run, 30, IDLE);
        assert_eq!(run.paddle.width, Paddle::WIDTH * share);
        throw(&mut run, vec2(200.0, 0.0), DOWN);
        play(&mut run, 2 * SECOND, IDLE);
        assert_eq!((run.paddle.width, run.lives), (Paddle::WIDTH, 2));
    }
}

#[test]
fn the_checksum_covers_the_rigid_bodies() {
    let sums = [2, 3].map(|mass| {
        let mut run = table(&format!("piece o circle solid size 2 mass {mass}"), ".............o-");
        shoot(&mut run);
        Checksum::default().add(&run.board).value()
    });
    assert_ne!(sums[0], sums[1]);
}
