//! The games in a real window: played with real keys, mouse and pad, heard, and replayed.

use crate::desktop::{Desktop, difference};
use crate::program::{Outcome, Program, binary, build, eventually};
use engine::prelude::*;

/// Closes the window, and checks that the recording plays headless to the same end.
fn finish(desktop: &Desktop, game: Program, name: &str) -> Outcome {
    let played = desktop.close(game);
    let replayed = desktop.home.run(&format!("@{name} --headless --replay run --size 300x900"));
    assert!(
        played.out.contains(replayed.out.trim()) && replayed.number("ticks") > 0.0,
        "{played:?} {replayed:?}"
    );
    played
}

/// Waits until the picture has clearly changed from `before`.
fn changes(desktop: &Desktop, what: &str, before: &Image) -> Image {
    desktop.shows(what, |image| difference(image, before) > 0.02)
}

/// Waits until two looks at the window are the same.
fn rests(desktop: &Desktop) -> Image {
    let before = std::cell::RefCell::new(Image::new(1, 1, Color::CLEAR));
    desktop
        .shows("a still picture", |image| before.replace(image.clone()).pixels() == image.pixels())
}

/// How many pixels of an area are bright.
fn bright(image: &Image, area: Rect) -> usize {
    let pixels = (0..).zip(image.pixels()).map(|(index, pixel)| {
        (vec2((index % image.width()) as f32, (index / image.width()) as f32), pixel)
    });
    pixels
        .filter(|(at, pixel)| area.contains(*at) && pixel.r.max(pixel.g).max(pixel.b) > 170)
        .count()
}

/// The floor of the Tetris well, in a window of 480x300.
const FLOOR: Rect = Rect::new(176.0, 275.0, 128.0, 11.0);

fn play_tetris(desktop: &mut Desktop) -> Outcome {
    let mut game =
        desktop.open("%virtual-pad - @tetris --seed 1 --size 480x300 --record run --stats");
    let title = desktop.shows("the title", |_| true);
    desktop.act("key Return");
    changes(desktop, "the well", &title);
    desktop.act("key Left Left Left Left Left space mousemove --window WINDOW 20 20 click 1");
    let left = Rect { max: FLOOR.max - vec2(77.0, 0.0), ..FLOOR };
    desktop.shows("a piece on the left", |image| bright(image, left) > 60);
    game.pad("tap a; tap b; tap right; tap right; tap right; tap right; tap right; tap up");
    let right = Rect { min: FLOOR.min + vec2(77.0, 0.0), ..FLOOR };
    let playing = desktop.shows("a piece on the right", |image| bright(image, right) > 60);
    game.pad("tap start");
    changes(desktop, "the pause menu", &playing);
    rests(desktop);
    finish(desktop, game, "tetris")
}

#[test]
#[ignore = "needs a desktop"]
fn tetris_is_played_by_keys_and_pad_and_replays() {
    let played = play_tetris(&mut Desktop::new());
    assert!(played.number("pieces") >= 2.0 && played.number("score") > 40.0, "{played:?}");
}

fn play_breakout(desktop: &mut Desktop) -> Outcome {
    let mut game =
        desktop.open("%virtual-pad - @breakout --seed 1 --size 480x270 --record run --stats");
    // The recording so far tells how the game stands.
    let reaches = |key: &str| {
        eventually(key, || {
            (desktop.home.run("@breakout --headless --replay run").number(key) > 0.0).then_some(())
        })
    };
    desktop.act("key Return");
    reaches("lives");
    game.pad("stick -1 0; wait 0.2; stick 0 0; tap right");
    desktop.act("key Left mousemove --window WINDOW 200 200 mousemove --window WINDOW 250 200");
    eventually("a point", || {
        desktop.act("click 1");
        (desktop.home.run("@breakout --headless --replay run").number("score") > 0.0).then_some(())
    });
    let playing = desktop
        .shows("the field", |image| bright(image, Rect::new(140.0, 30.0, 200.0, 100.0)) > 500);
    desktop.act("key Escape");
    changes(desktop, "the pause menu", &playing);
    rests(desktop);
    finish(desktop, game, "breakout")
}

#[test]
#[ignore = "needs a desktop"]
fn breakout_is_played_by_mouse_keys_and_pad_and_replays() {
    let played = play_breakout(&mut Desktop::new());
    assert!(
        played.number("score") > 0.0
            && played.number("level") == 1.0
            && played.number("bricks") > 0.0,
        "{played:?}"
    );
}

#[test]
#[ignore = "needs a desktop, and is slow: it builds everything again"]
fn recordings_of_a_dev_build_replay_in_a_release_build() {
    build(&["--release", "-p", "tetris", "-p", "breakout"]);
    let mut desktop = Desktop::new();
    for (name, play) in
        [("tetris", play_tetris as fn(&mut Desktop) -> Outcome), ("breakout", play_breakout)]
    {
        let played = play(&mut desktop);
        let release = binary(name).parent().unwrap().with_file_name("release").join(name);
        let replayed = Program::start(desktop.command("env").arg(release).args([
            "--headless",
            "--replay",
            "run",
        ]))
        .finish();
        assert_eq!(replayed.value("checksum"), played.value("checksum"));
    }
}

#[test]
#[ignore = "needs a desktop"]
fn the_games_are_heard_unless_muted_and_the_pads_back_button_quits() {
    let mut desktop = Desktop::new();
    for (name, flags, heard) in
        [("tetris", "", true), ("breakout", "", true), ("tetris", "--mute", false)]
    {
        let played = desktop.run(&format!(
            "%record-audio out.wav @{name} --autoplay --size 160x100 --ticks 180 {flags}"
        ));
        assert!(played.status == Some(0) && !played.errors.contains("sound"), "{played:?}");
        let wav = desktop.home.read("out.wav");
        let loud = wav[44..]
            .as_chunks()
            .0
            .iter()
            .filter(|&&sample| i16::from_le_bytes(sample).unsigned_abs() > 300)
            .count();
        assert!(
            if heard { loud > 10_000 } else { loud == 0 },
            "{name} {flags}: {loud} loud samples"
        );
    }
    for name in ["triangle", "tetris", "breakout"] {
        let mut game = desktop.open(&format!("%virtual-pad - @{name} --mute --size 160x100"));
        game.pad("tap back");
        assert_eq!(game.finish().status, Some(0));
    }
}

#[test]
#[ignore = "needs a desktop"]
fn the_triangle_turns_in_a_window() {
    let mut desktop = Desktop::new();
    let game = desktop.open("@triangle --size 200x200");
    let first = desktop.shows("the triangle", |image| {
        image.pixel(0, 0) == Color::GREEN && image.pixel(100, 72).b > 200
    });
    changes(&desktop, "it to turn", &first);
    desktop.act("key Escape");
    assert_eq!(game.finish().status, Some(0));
}

#[test]
#[ignore = "needs a desktop"]
fn a_host_program_has_the_engine_draw_into_its_panel() {
    let mut desktop = Desktop::new();
    let host = desktop.open("@embed");
    let count = |image: &Image, test: fn(Color) -> bool| {
        (0..4000).filter(|index| test(image.pixel(440 + index % 80, 210 + index / 80))).count()
    };
    let image =
        desktop.shows("a red model", |image| count(image, |pixel| pixel.r / 2 > pixel.b) > 1000);
    assert_eq!(
        [image.pixel(5, 5), image.pixel(170, 470)],
        [Color::rgb(233, 235, 240), Color::rgb(22, 27, 43)]
    );
    desktop.act("mousemove --window WINDOW 80 430 click 1");
    desktop.shows("a blue model", |image| count(image, |pixel| pixel.b / 2 > pixel.r) > 1000);
    assert_eq!(desktop.close(host).status, Some(0));
}
