use super::*;
use table::{HALF, POCKETS, RADIUS};

fn start(flag: &str) -> Harness<Billiards> {
    Harness::new(config(), &["--seed", "1", "--size", "480x300", flag]).unwrap()
}

#[test]
fn robots_play_a_frame_to_its_end_with_every_ball_on_the_cloth() {
    let mut test = start("--autoplay");
    assert_eq!([0, 1].map(|player| test.game.table.left(player)), [7, 7]);
    test.until(40_000, |game| {
        let balls = &game.table.balls;
        for (i, ball) in balls.iter().enumerate() {
            assert!(ball.position.abs().cmplt(HALF + 16.0).all());
            assert!(
                balls[..i]
                    .iter()
                    .all(|other| other.position.distance(ball.position) >= 2.0 * RADIUS)
            );
        }
        game.table.winner.is_some()
    });
    assert!(test.game.table.balls.len() < 12);
}

#[test]
fn a_potted_cue_ball_comes_back_and_ends_the_turn() {
    let mut test = start("--friend");
    test.point(CENTER + POCKETS[0])
        .press(Key::MouseLeft)
        .ticks(30)
        .release(Key::MouseLeft)
        .ticks(2);
    test.until(600, |game| game.table.potted.is_none());
    let table = &test.game.table;
    assert_eq!((table.turn, table.balls.len(), table.verdict), (1, 16, "Cue ball down"));
    test.monkey(1, 600).assert_replays();
}

#[test]
fn it_looks_right() {
    let mut test = start("--friend");
    test.point(CENTER + vec2(170.0, 3.0))
        .press(Key::MouseLeft)
        .ticks(80)
        .release(Key::MouseLeft)
        .ticks(2);
    test.until(900, |game| game.table.potted.is_none());
    let target = test.game.table.balls[3].position;
    test.point(CENTER + target + 6.0).press(Key::MouseLeft).ticks(20);
    test.assert_frame("tests/golden/billiards.png");
}
