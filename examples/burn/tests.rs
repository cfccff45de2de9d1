use super::*;
use engine::Harness;

fn start(arguments: &[&str]) -> Harness<Burn> {
    Harness::new(config(), arguments).unwrap()
}

#[test]
fn nothing_escapes_and_nothing_is_lost() {
    for (speed, radius, ticks) in [("100", "15", 600), ("1e6", "4", 60), ("1e8", "0", 1)] {
        let mut test = start(&["--speed", speed, "--radius", radius]);
        let Burn { trial, .. } = &test.ticks(ticks).game;
        assert!(trial.bounces > 0 && (trial.distance_ratio() - 1.0).abs() < 1e-4);
        assert!(test.summary().contains(" escapes=0 speed_ratio=1.000000 distance_ratio="));
    }
}

#[test]
fn the_trail_fills_the_wedge_and_the_alleys_and_nothing_else() {
    let mut test = start(&["--speed", "1e6"]);
    let trail = test.ticks(400).game.trail;
    let image = test.context().assets.image_mut(trail).unwrap().clone();
    let painted = |point: Vec2| image.pixel(point.x as u32, point.y as u32).a > 0;
    for reachable in [vec2(740.0, 5.5), vec2(6.0, 594.0), vec2(400.0, 382.0), vec2(794.0, 130.0)] {
        assert!(painted(reachable), "{reachable}");
    }
    let boxes = test.game.trial.arena.boxes.iter();
    let in_boxes = boxes.flat_map(|&[a, b, c, d]| [a, b, c, d, a.midpoint(c)]);
    for barred in in_boxes.chain([vec2(790.0, 1.0), vec2(750.0, 50.0), vec2(1.0, 300.0)]) {
        assert!(!painted(barred), "{barred}");
    }
}

#[test]
fn the_arrows_change_the_speed_tenfold_within_its_range() {
    let mut test = start(&["--speed", "20"]);
    assert_eq!(test.tap(Key::Up).game.trial.speed, 200.0);
    assert_eq!(test.tap(Key::Down).tap(Key::Down).tap(Key::Down).game.trial.speed, 1.0);
    assert_eq!(start(&["--speed", "5e6"]).tap(Key::Up).game.trial.speed, FASTEST_BY_KEY);
}

#[test]
fn numbers_out_of_range_are_refused() {
    for flag in ["--speed=0", "--speed=nan", "--speed=1e10", "--radius=-1", "--radius=16"] {
        let error = Harness::<Burn>::new(config(), &[flag]).err().unwrap();
        assert!(error.to_string().contains("must be from"), "{error}");
    }
}

#[test]
fn it_survives_a_monkey_and_replays() {
    start(&["--speed", "1"]).monkey(1, 500).assert_replays();
}

#[test]
fn it_looks_right() {
    start(&["--size", "480x270", "--seed", "4"]).ticks(60).assert_frame("tests/golden/burn.png");
}
