//! The whole game, played as a player would.

mod bot;
mod rules;

use super::*;
use engine::Harness;

const DT: f32 = 1.0 / 60.0;

fn start() -> Harness<Platformer> {
    Harness::new(config(), &["--seed", "1", "--size", "480x270"]).unwrap()
}

#[test]
fn a_bot_gets_home_and_its_time_is_kept() {
    let mut test = start();
    let mut held = [false; 2];
    for keys in bot::route(&test.game.world).expect("there is no way home") {
        for (index, key) in [Key::Right, Key::Space].into_iter().enumerate() {
            match (held[index], keys[index]) {
                (false, true) => test.press(key),
                (true, false) => test.release(key),
                _ => continue,
            };
        }
        held = keys;
        test.ticks(bot::MOVE_TICKS.into());
    }
    test.ticks((CHEER_TICKS + 3).into());
    assert_eq!((test.game.page, test.game.world.falls), (Some(Page::Results), 0));
    assert!(test.game.world.gems > 5 && !test.sounds().is_empty());
    test.assert_replays();

    let time = test.game.world.clock();
    test.tap(Key::Enter);
    assert_eq!((test.game.page, test.game.world.gems), (None, 0));
    assert_eq!(best(test.restart().context()), Some(time));
}

#[test]
fn the_first_pad_runs_and_jumps_and_the_second_does_not() {
    let mut test = start();
    let rest = test.game.world.hero.feet();
    test.player(1).plug(true).stick(Vec2::X).ticks(20);
    assert_eq!(test.game.world.hero.feet().x, rest.x);
    test.player(0).stick(Vec2::X).press(Key::PadA).ticks(20);
    let moved = test.game.world.hero.feet() - rest;
    assert!(moved.x > 20.0 && moved.y < -50.0, "{moved}");
}

#[test]
fn losing_the_focus_pauses_until_the_player_resumes() {
    let mut test = start();
    test.ticks(5).focus(false).ticks(30).focus(true);
    assert_eq!((test.game.page, test.game.world.ticks), (Some(Page::Pause), 5));
    test.tap(Key::Escape);
    assert_eq!(test.game.page, None);
}

#[test]
fn a_monkey_breaks_nothing_and_replays() {
    let mut test = start();
    test.monkey(1, 2000).assert_replays();
}

#[test]
fn it_looks_as_it_should() {
    let mut test = start();
    test.press(Key::Right)
        .ticks(22)
        .press(Key::Space)
        .ticks(12)
        .assert_frame("tests/golden/platformer.png");
}
