//! The level format and the rules, with no engine loop.

use super::DT;
use crate::hero::{Controls, GRACE_TICKS};
use crate::level::{Level, TILE};
use crate::text::TextLevel;
use crate::world::{Event, Phase, World};
use std::sync::Arc;

const IDLE: Controls = Controls { run: 0.0, jump: false, jump_pressed: false, down: false };
const RIGHT: Controls = Controls { run: 1.0, ..IDLE };
const HOLD: Controls = Controls { jump: true, ..IDLE };
const PRESS: Controls = Controls { jump_pressed: true, ..HOLD };

/// A level from rows with spaces between them.
fn parse(rows: &str) -> engine::Result<Level> {
    TextLevel::parse(&format!("platformer 1\n{}", rows.replace(' ', "\n")))?.level()
}

/// A world in which the hero has come to rest.
fn world(rows: &str) -> World {
    let mut world = World::new(Arc::new(parse(rows).unwrap()));
    run(&mut world, IDLE, 5);
    world
}

/// Plays some ticks, and gives what happened in them.
fn run(world: &mut World, controls: Controls, ticks: u32) -> Vec<Event> {
    let tick = |_| {
        world.update(controls, DT);
        world.events.clone()
    };
    (0..ticks).flat_map(tick).map(|(event, _)| event).collect()
}

/// Plays until `done`, and gives the ticks that it took.
fn until(world: &mut World, controls: Controls, done: impl Fn(&World) -> bool) -> u32 {
    let found = (1..600).find(|_| {
        world.update(controls, DT);
        done(world)
    });
    found.expect("it never happened")
}

fn grounded(world: &World) -> bool {
    world.hero.body.ground.is_some()
}

/// Where the hero's feet are, in rows of tiles.
fn row(world: &World) -> f32 {
    (world.hero.feet().y / TILE * 10.0).round() / 10.0
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let untidy = "; a note\r\n\r\nPlatformer 1 \r\np.h  \r\r###";
    assert_eq!(TextLevel::parse(untidy).unwrap().level().unwrap(), parse("P.H ###").unwrap());
}

#[test]
fn a_bad_level_says_what_and_where() {
    let message = |rows: &str| parse(rows).unwrap_err().to_string();
    assert!(message("P?H ###").starts_with("2:2: '?' is no tile"));
    assert!(message("P.H ##").starts_with("3:3: this row has 2 tiles, but the first has 3"));
    assert!(message("P.. ###").contains("one home, but this has 0"));
    assert!(message("PPH ###").contains("one start, but this has 2"));
    assert!(message(&"#".repeat(1001)).contains("at most 1000 columns"));
    assert!(message(&"# ".repeat(101)).contains("100 rows"));
    for text in ["", "platformer 2\nPH"] {
        assert!(
            TextLevel::parse(text).unwrap_err().to_string().contains("begins with `platformer 1`")
        );
    }
}

#[test]
fn a_random_level_is_refused_or_can_be_played() {
    let (mut rng, symbols) =
        (engine::Rng::new(1), Vec::from_iter("..#/\\1234=~^*SBLTMM--||;é ".chars()));
    let levels = (0..1000).filter_map(|_| {
        let mut cells = [(); 12].map(|()| *rng.pick(&symbols).unwrap());
        (cells[rng.range(0..12)], cells[rng.range(0..12)]) = ('P', 'H');
        parse(&Vec::from_iter(cells.chunks(4).map(String::from_iter)).join(" ")).ok()
    });
    let played = levels.map(|level| run(&mut World::new(Arc::new(level)), RIGHT, 30));
    assert!((100..900).contains(&played.count()));
}

#[test]
fn the_outline_has_no_inner_edges() {
    let level = parse("P12\\H #####").unwrap();
    assert_eq!(level.solids.len(), 12);
    assert!(
        level.solids.iter().all(|edge| edge.shape.distance(physics::vec2(2.5, 1.0) * TILE) > 10.0)
    );
}

#[test]
fn the_hero_keeps_its_feet_and_its_speed_over_slopes() {
    let mut world = world("......../#\\....... P...12#####34....H ##################");
    until(&mut world, RIGHT, |world| world.hero.body.velocity.x == 130.0);
    until(&mut world, RIGHT, |world| {
        assert!(grounded(world) && world.hero.body.velocity.x == 130.0);
        matches!(world.phase, Phase::Won(_))
    });
}

#[test]
fn a_jump_is_higher_the_longer_it_is_held() {
    let height = |ticks| {
        let mut world = world("P.H ###");
        assert_eq!(run(&mut world, PRESS, 1), [Event::Jumped]);
        run(&mut world, HOLD, ticks);
        until(&mut world, IDLE, |world| world.hero.body.velocity.y >= 0.0);
        1.0 - row(&world)
    };
    let [tap, some, full] = [0, 8, 20].map(height);
    assert!(
        tap < 1.2 && some > 2.0 && some < 3.0 && full > 3.5 && full < 4.0,
        "{tap} {some} {full}"
    );
}

#[test]
fn a_jump_is_forgiven_for_being_a_little_late_or_early() {
    let grace = u32::from(GRACE_TICKS);
    for (ticks, forgiven) in [(grace - 2, true), (grace, false)] {
        let mut late = world("P......H ##.....# ##.....# ##.....#");
        until(&mut late, RIGHT, |world| !grounded(world));
        run(&mut late, IDLE, ticks);
        assert_eq!(run(&mut late, PRESS, 1).contains(&Event::Jumped), forgiven);

        let mut early = world("P.H ..# ..# ..# ###");
        let landing = until(&mut early.clone(), IDLE, grounded);
        run(&mut early, IDLE, landing - ticks - 1);
        run(&mut early, PRESS, 1);
        assert_eq!(run(&mut early, HOLD, 10).contains(&Event::Jumped), forgiven);
    }
}

#[test]
fn a_plank_is_passed_from_below_stood_on_and_dropped_through() {
    let mut world = world("==. ... P.H ###");
    run(&mut world, PRESS, 1);
    run(&mut world, HOLD, 60);
    assert_eq!((row(&world), grounded(&world)), (0.0, true));
    run(&mut world, Controls { down: true, ..IDLE }, 60);
    assert_eq!(row(&world), 3.0);
}

#[test]
fn rafts_carry_the_hero_along_and_down_and_up() {
    let mut along = world("..P.......H ..M-----..#");
    until(&mut along, IDLE, |world| world.hero.feet().x > 7.4 * TILE && row(world) == 1.0);
    let mut lift = world("..P..H ..M..# ..|... ..|... ..|...");
    for end in [4.0, 1.0] {
        until(&mut lift, IDLE, |world| {
            assert!(grounded(world));
            row(world) == end
        });
    }
}

#[test]
fn a_gem_counts_once_and_a_fall_goes_back_to_the_last_lantern() {
    use Event::*;
    for (rows, fall) in [
        ("P*L.^^^.H ######### #########", Hurt),
        ("P*L.....H ####....# ####~~~~#", Splashed),
        ("P*L.....H ####....# ####....#", Hurt),
        ("P*L....BH ######### #########", Hurt),
    ] {
        let mut world = world(rows);
        assert_eq!(run(&mut world, RIGHT, 70), [Collected, Lit, fall], "{rows}");
        until(&mut world, IDLE, |world| world.phase == Phase::Playing);
        assert_eq!(world.hero.feet().x, 2.5 * TILE);
        run(&mut world, Controls { run: -1.0, ..IDLE }, 30);
        assert_eq!((world.gems, world.falls), (1, 1));
    }
}

#[test]
fn a_beetle_keeps_to_its_ledge_and_can_be_stomped() {
    let mut patrol = world("P..B..H #.###.#");
    for _ in 0..600 {
        run(&mut patrol, IDLE, 1);
        assert!((2.0..5.0).contains(&(patrol.beetles[0].position.x / TILE)));
    }
    let mut stomp = world(".P..H ....# #B#.# #####");
    assert!(run(&mut stomp, IDLE, 30).contains(&Event::Stomped));
    assert!(stomp.beetles.is_empty() && stomp.falls == 0);
}

#[test]
fn a_spring_throws_the_hero_twice_as_high_as_a_jump() {
    // How far the feet rise from the floor, before they start to come down.
    let height = |world: &mut World, floor: f32, controls| {
        until(world, controls, |world| world.hero.body.velocity.y >= 0.0);
        floor - world.hero.feet().y
    };
    let mut jumper = world("P...H #####");
    let floor = jumper.hero.feet().y;
    assert_eq!(run(&mut jumper, PRESS, 1), [Event::Jumped]);
    let jump = height(&mut jumper, floor, HOLD);

    let mut sprung = world("PS..H #####");
    until(&mut sprung, RIGHT, |world| {
        world.events.iter().any(|(event, _)| *event == Event::Sprang)
    });
    let spring = height(&mut sprung, floor, IDLE);
    assert!(jump > 3.0 * TILE, "a jump rises by {jump}");
    assert!((2.0..2.5).contains(&(spring / jump)), "a spring gives {spring}, and a jump {jump}");
}
