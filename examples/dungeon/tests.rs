use super::*;
use engine::Harness;
use rules::{HEARTS, Kind};

type Test = Harness<LastEmber>;

fn start(flags: &[&str]) -> Test {
    Harness::new(config(), &[flags, &["--size", "854x480"]].concat()).unwrap()
}

fn world(test: &Test) -> &World {
    &test.game.dungeon.world
}

fn places(test: &Test) -> Vec<Vec2> {
    world(test).heroes.iter().map(|hero| hero.walker.position).collect()
}

/// Lets the bot lead the first hero, outside the game's loop, until something is so.
fn lead(world: &mut World, done: impl Fn(&World) -> bool) {
    for _ in 0..20_000 {
        if done(world) {
            return world.events.clear();
        }
        world.update(&[bot::controls(world, 0)], 1.0 / 60.0);
    }
    panic!("the bot did not get there");
}

fn press_row(test: &mut Test, label: &str) {
    test.ticks(30);
    let row = test.game.menu.rows().find(|row| row.0 == label).map(|row| row.1);
    test.click(row.unwrap_or_else(|| panic!("no row {label}")).center()).ticks(2);
}

#[test]
fn the_bot_brings_the_fire_back_and_nobody_leaves_the_floor() {
    for players in ["1", "2"] {
        let mut test = start(&["--autoplay", "--players", players]);
        assert_eq!(world(&test).foes.len(), 200);
        test.until(15_000, |game| {
            let Dungeon { world, page, .. } = &game.dungeon;
            let floor = world.level.map.layer("floor").unwrap();
            let heroes = world.heroes.iter().map(|hero| hero.walker);
            let mut walkers = heroes.chain(world.foes.iter().map(|foe| foe.walker));
            assert!(walkers.all(|it| floor.tile(world.cell(it.position)).is_some()));
            *page == Some(Page::Ending)
        });
        assert!(world(&test).quest.won && world(&test).quest.slain.len() > 150);
    }
}

#[test]
fn foes_find_their_way_round_walls_and_keep_apart() {
    let mut world = world(&start(&["--play"])).clone();
    let hunters = |world: &World| world.foes.iter().filter(|foe| foe.awake).count();
    lead(&mut world, |world| hunters(world) >= 8);
    for _ in 0..300 {
        world.update(&[Controls::default()], 1.0 / 60.0);
    }
    let hero = world.heroes[0].walker.position;
    let places: Vec<_> = world.foes.iter().map(|foe| foe.walker.position).collect();
    assert!(places.iter().filter(|at| at.distance(hero) < 30.0).count() >= 5);
    assert!(world.heroes[0].health < HEARTS);
    for (index, a) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|b| a.distance(*b) > 8.0));
    }
}

#[test]
fn two_join_at_one_keyboard_and_each_has_a_hero_and_a_bag() {
    let mut test = start(&["--players", "2"]);
    press_row(&mut test, "New game");
    test.tap(Key::Enter).ticks(2).tap(Key::Space).ticks(2);
    assert_eq!(test.game.dungeon.page, None);

    // The one who pressed first is the first player.
    let before = places(&test);
    test.press(Key::Left).press(Key::S).ticks(10).release(Key::Left).release(Key::S);
    let after = places(&test);
    assert!(after[0].x < before[0].x - 5.0 && after[0].y == before[0].y);
    assert!(after[1].y > before[1].y + 5.0 && after[1].x == before[1].x);

    test.tap(Key::Q).ticks(2).tap(Key::Right).tap(Key::Backspace);
    assert_eq!(test.game.dungeon.page, Some(Page::Bag(1)));
    assert_eq!(test.game.menu.focused(), Some("Potion"));
    assert_eq!(test.tap(Key::D).game.menu.focused(), Some("Bomb"));
    test.tap(Key::Q).ticks(5).assert_rewinds();
}

#[test]
fn each_of_two_chooses_keys_for_their_half() {
    let mut test = start(&["--play", "--players", "2"]);
    test.tap(Key::Escape);
    press_row(&mut test, "Settings");
    test.tap(Key::Up).tap(Key::Enter).ticks(2);
    assert_eq!(test.game.dungeon.page, Some(Page::Keys(1)));
    test.tap(Key::Enter).tap(Key::J).tap(Key::Backspace).ticks(2);
    test.tap(Key::Escape).ticks(2).tap(Key::Escape);
    let before = places(&test);
    let after = places(test.press(Key::J).ticks(5));
    assert!(after[1].x < before[1].x - 1.0);
}

#[test]
fn one_alone_opens_the_bag_with_any_pad() {
    let mut test = start(&["--play"]);
    assert_eq!(test.player(2).tap(Key::PadY).game.dungeon.page, Some(Page::Bag(0)));
    assert_eq!(test.ticks(2).tap(Key::PadB).game.dungeon.page, None);
}

#[test]
fn a_pad_that_is_unplugged_with_the_bag_open_gives_its_place_to_another_device() {
    let mut test = start(&["--players", "2"]);
    press_row(&mut test, "New game");
    test.tap(Key::Space).player(1).tap(Key::PadA).ticks(2).tap(Key::PadY).plug(false).ticks(3);
    assert_eq!(test.game.dungeon.page, Some(Page::Pause));
    assert_eq!(test.player(0).tap(Key::Enter).game.dungeon.page, Some(Page::Pause));
    assert_eq!(test.tap(Key::Enter).tap(Key::Slash).game.dungeon.page, Some(Page::Bag(1)));
}

#[test]
fn esc_withdraws_the_question_and_stays_in_the_pause() {
    let mut test = start(&["--play"]);
    press_row(test.tap(Key::Escape), "Title screen");
    assert_eq!(test.tap(Key::Escape).game.dungeon.page, Some(Page::Pause));
    assert_eq!(test.tap(Key::Escape).game.dungeon.page, None);
}

#[test]
fn a_run_goes_on_from_its_checkpoint() {
    let folder = std::env::temp_dir().join(format!("carom-dungeon-run-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let run = folder.join("run");
    let flags = ["--autoplay", "--players", "2", "--resume", run.to_str().unwrap()];
    let reached = places(start(&flags).ticks(660));
    let has_checkpoint = folder.join("run.checkpoints/600.checkpoint").exists();
    let resumed = places(start(&flags).assert_replays());
    std::fs::remove_dir_all(folder).unwrap();
    assert!(has_checkpoint);
    assert_eq!(resumed, reached);
}

#[test]
fn a_game_saved_at_a_shrine_is_there_after_a_restart() {
    let mut test = start(&["--play"]);
    let dungeon = &mut test.game.dungeon;
    lead(&mut dungeon.world, |world| {
        let at_shrine = world.in_reach(0).is_some_and(|thing| thing.kind == Kind::Shrine);
        at_shrine && !world.quest.slain.is_empty()
    });
    test.tap(Key::Space);
    press_row(&mut test, "Slot 2");
    let saved = world(&test).quest.clone();
    assert!(saved.shrine.is_some());

    test.restart().tap(Key::Escape);
    press_row(&mut test, "Title screen");
    press_row(&mut test, "Yes");
    press_row(&mut test, "Load");
    press_row(&mut test, "Slot 2");
    let loaded = world(&test);
    assert_eq!(Quest { seconds: saved.seconds, ..loaded.quest.clone() }, saved);
    assert_eq!(loaded.foes.len(), 200 - saved.slain.len());
}

#[test]
fn the_first_versions_slot_opens() {
    let folder = std::env::temp_dir().join(format!("carom-dungeon-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("slot-1.save"), include_bytes!("slot-1.save")).unwrap();
    let mut test = start(&["--data-dir", folder.to_str().unwrap()]);
    press_row(&mut test, "Load");
    press_row(&mut test, "Slot 1");
    let quest = world(&test).quest.clone();
    drop(test);
    std::fs::remove_dir_all(folder).unwrap();
    assert_eq!((quest.count(Item::Ember), quest.shrine.as_deref()), (1, Some("7")));
}

#[test]
fn a_phone_walks_swings_and_pauses_by_touch() {
    let mut test = start(&["--play"]);
    test.phone(390, 844).ticks(2);
    let before = places(&test)[0];
    let stick = vec2(50.0, test.context().view().max.y - 70.0);
    test.drag(stick, stick + vec2(0.0, 40.0), 20);
    assert!(places(&test)[0].y > before.y + 10.0);
    for action in ["act", "pause"] {
        let button = test.context().input.touch_control(action).unwrap();
        test.tap_at(button.center());
    }
    assert!(world(&test).heroes[0].since_swing < 0.3);
    assert_eq!(test.game.dungeon.page, Some(Page::Pause));
}

#[test]
fn every_translation_keeps_its_keys_and_blanks() {
    let marks = |text: &'static str| {
        let starts = text.match_indices(['[', '{']).map(|(start, _)| &text[start..]);
        let mut marks: Vec<_> = starts.map(|rest| rest.split([']', '}']).next()).collect();
        marks.sort();
        marks
    };
    for [english, japanese, arabic] in words::WORDS {
        assert_eq!([marks(japanese), marks(arabic)], [marks(english), marks(english)]);
    }
}

#[test]
fn the_engines_words_are_translated() {
    // The game has no display settings, scores or text fields.
    let unused = "Vsync, Frame cap, No cap, Name, Player, No scores yet, Aa, Space, Delete, Done, \
        Type, Edit, {number}%";
    for &word in engine::Language::WORDS {
        let is_unused = unused.split(", ").any(|it| it == word) || word.starts_with("ABC");
        assert!(is_unused || words::WORDS.iter().any(|row| row[0] == word), "{word}");
    }
}

#[test]
fn a_monkey_replays() {
    start(&["--play", "--players", "2"]).monkey(1, 1500).assert_replays();
}

#[test]
fn the_picture_of_a_fight_and_of_each_script() {
    let mut test = start(&["--autoplay", "--players", "2"]);
    let in_the_thick = |game: &LastEmber| {
        let World { heroes, foes, .. } = &game.dungeon.world;
        let near =
            foes.iter().filter(|it| it.walker.position.distance(heroes[0].walker.position) < 70.0);
        heroes[0].since_swing == 0.0 && near.count() >= 6
    };
    test.until(5000, in_the_thick).ticks(4).assert_frame("tests/golden/dungeon.png");
    for code in ["ja", "ar"] {
        let mut test = start(&["--play", "--language", code]);
        test.game.dungeon.talk = Some(Talk::new(test.context(), &words::WELCOME[2..]));
        test.ticks(120).assert_frame(format!("tests/golden/dungeon-{code}.png"));
    }
}
