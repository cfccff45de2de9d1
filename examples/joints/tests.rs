use super::*;

fn start() -> Harness<Joints> {
    Harness::new(config(), &["--size", "480x270"]).unwrap()
}

fn car(game: &Joints) -> Vec2 {
    game.yard.world.center_of_mass(game.yard.car).unwrap()
}

#[test]
fn the_car_crosses_the_bridge_and_nothing_breaks() {
    let mut test = start();
    let joints = test.game.yard.world.joints().count();
    test.ticks(60).press(Key::Right).until(400, |game| car(game).x > 760.0);
    assert!(car(&test.game).y < 490.0);
    assert_eq!(test.game.yard.world.joints().count(), joints);
}

#[test]
fn the_doll_can_be_carried_and_a_rope_can_be_snapped() {
    let mut test = start();
    let doll = |game: &Joints| game.yard.world.center_of_mass(game.yard.doll).unwrap();
    let (start, hand) = (doll(&test.ticks(30).game), vec2(170.0, 60.0));
    test.point(start).press(Key::MouseLeft).ticks(1).point(hand).ticks(180);
    assert!(doll(&test.game).distance(hand) < 30.0);
    test.release(Key::MouseLeft)
        .tap(Key::R)
        .point(vec2(340.0, 220.0))
        .press(Key::MouseLeft)
        .ticks(1);
    assert!(test.point(vec2(300.0, 400.0)).ticks(30).sounds().contains(&test.game.snap));
    test.monkey(1, 600).assert_replays();
}

#[test]
fn it_looks_right() {
    let mut test = start();
    test.press(Key::Right).press(Key::Up).until(400, |game| car(game).x > 470.0);
    test.assert_frame("tests/golden/joints.png");
}
