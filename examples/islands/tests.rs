use super::*;

fn start(arguments: &[&str]) -> Harness<Islands> {
    Harness::new(config(), &[arguments, &["--size", "480x270"]].concat()).unwrap()
}

/// Nothing lies between the camera and what it looks at, or near enough to cut its picture.
fn assert_clear_view(game: &Islands) {
    let (Camera3d { eye, target, .. }, solid) = (game.camera.get(), &game.world.solid);
    assert_eq!(solid.sweep(target, 0.0, eye - target), None);
    assert_eq!(solid.nearest(eye, 0.2), None);
}

#[test]
fn the_bot_gets_every_coin_and_the_star_without_a_fall() {
    let mut test = start(&["--autoplay"]);
    test.until(60 * 60, |game| {
        assert_clear_view(game);
        assert!(!game.world.events.contains(&"fall"));
        game.world.won_at().is_some()
    });
    let (coins, all) = test.game.world.coins();
    assert!(coins == all && all > 30 && test.summary().ends_with(" won=true"));
    assert_eq!(test.ticks(90).game.animator.playing(), Some("cheer"));
    assert!(test.tap(Key::Space).summary().ends_with(" coins=0 won=false"));
}

#[test]
fn a_held_jump_is_higher_than_a_tap_and_there_is_one_more_in_the_air() {
    let height = |presses: u64, held: u64| {
        let mut test = start(&[]);
        let mut top = 0.0_f32;
        for tick in 0..90 {
            if tick / 22 < presses && tick % 22 < held {
                test.press(Key::Space);
            } else {
                test.release(Key::Space);
            }
            top = top.max(test.ticks(1).game.world.hero.feet().y);
        }
        (top * 2.0).round() / 2.0
    };
    assert_eq!([height(1, 2), height(1, 21), height(2, 21), height(3, 21)], [1.0, 1.5, 3.5, 3.5]);
}

#[test]
fn a_fall_leads_back_to_the_last_coin() {
    let mut test = start(&[]);
    assert_eq!(test.ticks(9).game.animator.playing(), Some("idle"));
    assert_eq!(test.press(Key::Up).ticks(30).game.animator.playing(), Some("run"));
    test.until(600, |game| game.world.events.contains(&"fall"));
    assert!(test.game.world.hero.feet().abs_diff_eq(vec3(0.0, 0.0, -6.8), 0.2));
    assert!(test.summary().ends_with(" coins=3 won=false"));
}

#[test]
fn the_camera_rises_over_the_cottage_and_comes_down_again() {
    let mut test = start(&[]);
    test.game.world.hero.position = vec3(1.5, 0.4, -3.0);
    let mut highest = 0.0_f32;
    test.ticks(60).press(Key::Q).until(600, |game| {
        assert_clear_view(game);
        highest = highest.max(game.rise);
        game.yaw > 6.2
    });
    let camera = test.release(Key::Q).ticks(90).game.camera.get();
    assert!(highest > 0.5 && (camera.eye - camera.target).abs_diff_eq(BEHIND, 1.0), "{highest}");
}

#[test]
fn random_play_replays_and_rewinds() {
    start(&[]).monkey(1, 1500).assert_replays().assert_rewinds();
}

#[test]
fn it_looks_right() {
    start(&["--autoplay", "--quality", "high"]).ticks(112).assert_frame("tests/golden/islands.png");
}
