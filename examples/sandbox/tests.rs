use super::*;
use engine::Harness;
use yard::{FLOOR, MOST_BODIES};

fn start() -> Harness<Sandbox> {
    Harness::new(config(), &["--size", "480x270"]).unwrap()
}

/// Where each loose body is, from the oldest to the newest.
fn places(game: &Sandbox) -> Vec<Vec2> {
    let scene = game.yard.world.scene();
    game.yard.loose().map(|piece| scene.get(piece.id).unwrap().position).collect()
}

fn newest(game: &Sandbox) -> Vec2 {
    *places(game).last().unwrap()
}

#[test]
fn a_click_drops_the_chosen_shape_and_it_lands_with_a_knock() {
    let mut test = start();
    let before = places(&test.game).len();
    test.tap(Key::Digit2).click(vec2(330.0, 400.0));
    let piece = test.game.yard.pieces.last().unwrap().id;
    assert_eq!(places(&test.game).len(), before + 1);
    assert_eq!(test.game.yard.world.scene().shape(piece).unwrap().points().len(), 1);
    test.sounds();
    test.until(30, |game| newest(game).y > FLOOR - 25.0).ticks(2);
    assert!(test.sounds().contains(&test.game.knock));
}

#[test]
fn a_body_can_be_picked_up_held_and_thrown() {
    let mut test = start();
    let count = places(&test.game).len();
    let top = |game: &Sandbox| places(game)[54];
    let (start, hand) = (top(&test.game), vec2(400.0, 120.0));
    test.point(start).press(Key::MouseLeft).ticks(1).point(hand).ticks(40);
    assert!(top(&test.game).distance(hand) < 2.0 && places(&test.game).len() == count);
    for step in 1..=6 {
        test.point(hand + Vec2::X * 15.0 * step as f32).ticks(1);
    }
    test.release(Key::MouseLeft).ticks(15);
    assert!(top(&test.game).x > hand.x + 200.0);
}

#[test]
fn a_stack_stands_until_it_is_blown_up() {
    let mut test = start();
    let top = newest(&test.point(vec2(310.0, FLOOR)).tap(Key::S).game);
    assert!(newest(&test.ticks(45).game).distance(top) < 8.0);
    test.tap(Key::MouseRight).ticks(20);
    assert!(newest(&test.game).distance(top) > 60.0);
    assert!(test.sounds().contains(&test.game.boom));
}

#[test]
fn the_oldest_bodies_make_way_and_a_reset_restores_the_yard() {
    let mut test = start();
    let count = places(&test.game).len();
    for i in 0..30 {
        test.point(vec2(80.0 + 160.0 * (i % 6) as f32, 100.0)).tap(Key::S);
    }
    assert_eq!(places(&test.game).len(), MOST_BODIES);
    assert_eq!(places(&test.tap(Key::R).game).len(), count);
}

#[test]
fn a_monkey_gets_nothing_out_of_the_yard_and_replays() {
    let mut test = start();
    for seed in 0..6 {
        test.monkey(seed, 300).tap(Key::S).tap(Key::MouseRight);
        let inside = |at: &Vec2| (0.0..SIZE.x).contains(&at.x) && at.y < FLOOR;
        assert_eq!(places(&test.game).iter().find(|at| !inside(at)), None);
    }
    test.assert_replays();
}

#[test]
fn it_looks_right() {
    let mut test = start();
    test.ticks(90).point(vec2(640.0, 440.0)).tap(Key::MouseRight).ticks(8);
    test.assert_frame("tests/golden/sandbox.png");
}
