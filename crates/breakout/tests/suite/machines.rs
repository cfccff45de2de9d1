//! What format 2 added: turning bars, moving rows, gates, chains, bumpers and balls that meet.

use crate::rules::{FIRE, IDLE, play, throw};
use breakout::rules::{Event, Hold, Level, Mode, Piece, Power, Run, SECOND};
use physics::{Vec2, vec2};

/// A level whose top left brick keeps it from ending. In `rows`, which begin at the second, the 14th
/// and 15th cells meet at x = 0.
fn table(lines: &str, rows: &str) -> Run {
    let text = format!("breakout level 2\npiece z square\n{lines}\nmap\nz\n{rows}");
    Run::new(Mode::Arcade, [Level::parse(&text).unwrap()].into(), 1, 1)
}

fn last(run: &Run) -> Piece {
    *run.board.pieces().last().unwrap()
}

#[test]
fn a_bar_turns_at_its_rate_and_a_row_slides_there_and_back() {
    let mut run = table("piece t bar solid turns -90", ".\n.\n.............t");
    let centre = last(&run).position;
    play(&mut run, SECOND / 2, IDLE);
    assert_eq!((last(&run).angle.to_degrees().round(), last(&run).position), (-45.0, centre));

    let mut run = table("piece s box slides 5 rises -2 period 4", "....s");
    let start = last(&run).position;
    play(&mut run, 2 * SECOND, IDLE);
    assert_eq!(last(&run).position - start, vec2(120.0, -48.0));
    play(&mut run, 2 * SECOND, IDLE);
    assert_eq!(last(&run).position, start);
}

#[test]
fn a_ball_pushes_through_a_light_gate_which_then_shuts() {
    let rows = ".\n.\n.\n.\n.\n.\n.\n............g";
    // The gate is 396 up, and runs from its hinge at x = -40 to x = 23.
    let passes = |options: &str, x: f32| {
        let mut run = table(&format!("piece g bar solid hinge left {options}"), rows);
        throw(&mut run, vec2(x, 350.0), Vec2::Y);
        play(&mut run, 25, IDLE);
        let passed = run.balls[0].body.position.y > 420.0;
        assert!(!passed || last(&run).angle > 0.5, "it got by a shut gate");
        run.balls[0].hold = Hold::Serve;
        play(&mut run, 5 * SECOND, IDLE);
        assert!(
            last(&run).angle.abs() < 0.05 && last(&run).position.distance(vec2(-12.0, 396.0)) < 2.0
        );
        passed
    };
    assert!(passes("", 10.0) && passes("", -5.0));
    assert!(!passes("", -38.0), "at the hinge it has no lever");
    assert!(!passes("mass 20", 10.0));
}

#[test]
fn a_chain_hangs_still_until_a_link_breaks_and_then_the_rest_falls() {
    let lines = "piece o circle hangs\npiece s circle solid hangs";
    let mut run = table(lines, "..............o\n.\n..............s\n.\n..............o");
    let start = last(&run).position;
    play(&mut run, 5 * SECOND, IDLE);
    assert!(last(&run).position.distance(start) < 1.0);
    assert_eq!(run.board.pieces().filter(|piece| piece.cord.is_some()).count(), 3);

    throw(&mut run, vec2(-20.0, 580.0), vec2(2.0, -1.0));
    play(&mut run, 8, IDLE);
    run.balls[0].hold = Hold::Serve;
    assert_eq!(run.board.bricks(), 2, "the top link is gone");
    play(&mut run, 3 * SECOND, IDLE);
    assert_eq!((run.board.pieces().count(), run.score), (1, 20));
}

#[test]
fn a_bumper_scores_and_kicks_and_the_kick_wears_off() {
    let mut run = table("piece @ circle bumper size 2 points 25", ".\n.\n.............@");
    throw(&mut run, vec2(0.0, 450.0), Vec2::Y);
    let events = play(&mut run, 8, IDLE);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Bumped(_))).count(), 1);
    assert_eq!((run.score, run.board.bricks()), (25, 1));
    assert!(run.balls[0].body.velocity.y < -1.25 * run.ball_speed());
    play(&mut run, 32, IDLE);
    assert!((run.balls[0].body.velocity.length() - run.ball_speed()).abs() < 0.01);
}

#[test]
fn balls_meet_in_format_2_and_pass_in_format_1() {
    for (mut run, meet) in [(table("", ""), true), (crate::run_of("piece z square\nmap\nz"), false)]
    {
        throw(&mut run, vec2(0.0, 350.0), Vec2::NEG_Y);
        run.balls.push(run.balls[0]);
        throw(&mut run, vec2(0.0, 250.0), Vec2::Y);
        let events = play(&mut run, 15, IDLE);
        assert_eq!(events.iter().any(|event| matches!(event, Event::Met(_))), meet);
        assert_eq!(run.balls[0].body.velocity.y < 0.0, meet);
    }
}

#[test]
fn a_serve_sends_as_many_balls_as_the_level_says_up_to_twelve_in_play() {
    let mut run = table("serves 3", "");
    play(&mut run, 20, FIRE);
    assert_eq!(run.balls.len(), 3);
    assert!(run.balls.iter().all(|ball| ball.body.position.y > 120.0));

    let mut run = table("serves 3", "");
    (0..3).for_each(|_| run.grant(Power::Multiball));
    play(&mut run, 1, FIRE);
    assert_eq!(run.balls.len(), 12);
}

#[test]
fn a_ball_that_a_press_closes_on_or_bumpers_keep_comes_back() {
    // A press that fills its shaft, and a cell walled by bumpers.
    let press = table(
        "piece # square solid size 2\npiece p square solid size 2 rises 2 period 2",
        "...........#.#.#\n.\n...........#...#\n.\n...........#.p.#",
    );
    let cell = table(
        "piece # square bumper size 2",
        "...........#.#.#\n.\n...........#...#\n.\n...........#.#.#",
    );
    for mut run in [press, cell] {
        // Lightning must not end the level first.
        let mut level = run.level().clone();
        (8..12).for_each(|row| level.place(level.pieces[0].0, [0, row].into()).unwrap());
        run = Run::new(Mode::Arcade, [level].into(), 1, 1);
        throw(&mut run, vec2(0.0, 504.0), vec2(1.0, 2.0));
        let returned = (0..13 * SECOND).any(|_| {
            run.tick(IDLE);
            run.balls[0].body.position.y < 430.0
        });
        assert!(returned && run.lives == 3);
    }
}
