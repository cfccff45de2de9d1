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
fn it_is_played_paused_and_left_by_touch_either_way_up() {
    for (width, height) in [(390, 844), (844, 390)] {
        let mut test = start();
        test.phone(width, height).ticks(2);
        let rest = test.game.world.hero.feet();
        let [stick, jump, pause] = ["right", "jump", "pause"]
            .map(|action| test.context().input.touch_control(action).unwrap());
        test.touch(0, stick.center().with_x(stick.max.x)).touch(1, jump.center()).ticks(20);
        let moved = test.game.world.hero.feet() - rest;
        assert!(moved.x > 20.0 && moved.y < -50.0, "{moved}");

        test.tap_at(pause.center()).lift(0).lift(1).ticks(10);
        assert_eq!(test.game.page, Some(Page::Pause));
        let quit = test.game.menu.rows().find(|row| row.0 == "Quit").unwrap().1;
        assert!(test.assert_replays().tap_at(quit.center()).has_quit());
    }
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

/// A copy of the game's assets, without the files whose names end so.
fn copy_assets(test: &str, without: &[&str]) -> PathBuf {
    let folder =
        std::env::temp_dir().join(format!("carom-platformer-{}-{test}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    for entry in std::fs::read_dir("assets/platformer").unwrap().map(Result::unwrap) {
        if !without.iter().any(|ending| entry.file_name().to_str().unwrap().ends_with(ending)) {
            std::fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
        }
    }
    folder
}

#[test]
fn a_first_version_folder_opens_and_has_the_same_things_as_the_map() {
    let folder = copy_assets("old", &[".json", ".tmx", ".tsx"]);
    std::fs::copy("examples/platformer/tests/level-1.txt", folder.join("level.txt")).unwrap();
    let arguments = ["--assets", folder.to_str().unwrap(), "--size", "480x270"];
    let mut old = Harness::<Platformer>::new(config(), &arguments).unwrap();
    let mut new = start();
    let things = |test: &Harness<Platformer>| {
        let things = test.game.world.level.things.iter().filter(|it| it.kind != level::Kind::Plank);
        things.map(|thing| format!("{thing:?}")).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(things(&old), things(&new));
    assert!(new.game.world.level.solids.len() * 4 < old.game.world.level.solids.len());
    // They differ only in their plants, stones and trees.
    let [a, b] = [&mut old, &mut new].map(|test| test.ticks(10).image().unwrap());
    let same = a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a == b).count();
    assert!(same * 10 > a.pixels().len() * 9);
    std::fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_save_in_tiled_shows_and_a_bad_one_is_reported() {
    let folder = copy_assets("saved", &[]);
    let mut test =
        Harness::<Platformer>::new(config(), &["--assets", folder.to_str().unwrap()]).unwrap();
    let gems = test.game.world.all_gems();
    let text = std::fs::read_to_string(folder.join("level.tmx")).unwrap();
    std::fs::write(folder.join("level.tmx"), text.replace("type=\"start\"", "")).unwrap();
    assert!(test.reload().draw()[0].to_string().contains("needs one start"));
    std::fs::write(folder.join("level.tmx"), text.replace("type=\"spring\"", "type=\"gem\""))
        .unwrap();
    assert_eq!((test.reload().draw(), test.game.world.all_gems()), (vec![], gems + 1));
    test.ticks(5).assert_replays();
    std::fs::remove_dir_all(folder).unwrap();
}
