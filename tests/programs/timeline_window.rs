//! The timeline, and `--watched`, in a real window.

use crate::desktop::Desktop;
use crate::program::{Program, eventually, field};

/// Waits until the walker's window shows a tick that passes a test.
#[track_caller]
fn shows_tick(desktop: &Desktop, what: &str, test: impl Fn(u32) -> bool) -> u32 {
    let tick = |image: &engine::Image| {
        let pixel = image.pixel(600, 100);
        u32::from_be_bytes([0, pixel.r, pixel.g, pixel.b])
    };
    tick(&desktop.shows(what, |image| test(tick(image))))
}

#[test]
#[ignore = "needs a desktop"]
fn the_timeline_is_dragged_stepped_run_backwards_and_taken_over() {
    let mut desktop = Desktop::new();
    desktop.run("env WALKER=1 @probe --headless --ticks 60800 --record a").value("x");
    let mut game = desktop.open("env WALKER=1 @probe --mute --replay a --record b --stats");
    // The track runs from 16 to 624, so a pixel is 100 ticks.
    desktop.act(
        "mousemove --window WINDOW 600 321 mousedown 1 mousemove --window WINDOW 320 200 mouseup 1",
    );
    shows_tick(&desktop, "the middle", |tick| tick == 30_400);
    desktop.act("key shift+F6 shift+F6 shift+F6 F6");
    shows_tick(&desktop, "two ticks before", |tick| tick == 30_398);
    desktop.act("keydown shift keydown F9");
    shows_tick(&desktop, "time to run backwards", |tick| tick < 30_380);
    desktop.act("keyup F9 keyup shift mousemove --window WINDOW 26 321 click 1");
    shows_tick(&desktop, "a tick near the start", |tick| tick == 1000);
    desktop.act("mousemove --window WINDOW 560 344 click 1 key w");
    let pressed: u32 = field(&game.says("pressed W"), "tick").parse().unwrap();
    assert!((1001..30_000).contains(&pressed));
    let played = desktop.close(game);
    let replayed = desktop.run("env WALKER=1 @probe --headless --replay b");
    assert!(played.out.contains(replayed.out.lines().last().unwrap()), "{played:?} {replayed:?}");
    assert_eq!(desktop.run("env WALKER=1 @probe --headless --replay a").number("x"), 60_800.0);
}

#[test]
#[ignore = "needs a desktop"]
fn a_long_skip_shows_its_progress_and_can_be_cancelled() {
    let mut desktop = Desktop::new();
    desktop.run("env WALKER=1 @probe --headless --ticks 900000 --record a").value("x");
    std::fs::remove_dir_all(desktop.home.0.join("a.checkpoints")).unwrap();
    let recording = desktop.home.read("a");
    let game = desktop.open("env WALKER=1 WALKER_SLEEP=2 @probe --mute --resume a --stats");
    let first = shows_tick(&desktop, "the skip", |tick| tick > 0);
    shows_tick(&desktop, "it to go on", |tick| tick > first);
    desktop.act("key Escape");
    // The button that takes over shows only once the skip has stopped.
    desktop.shows("the button", |image| image.pixel(496, 344) == engine::Color::hex(0x58b0ff));
    assert!(desktop.close(game).number("x") < 900_000.0);
    assert!(desktop.home.read("a") == recording);
}

#[test]
#[ignore = "needs a desktop"]
fn a_watched_game_quits_with_its_input_and_comes_back_in_its_place() {
    let mut desktop = Desktop::new();
    let line = "env WALKER=1 @probe --mute --resume a --watched";
    let place = |desktop: &Desktop| {
        let window = desktop.run("xdotool getactivewindow getwindowgeometry --shell");
        ["X", "Y", "WIDTH", "HEIGHT"].map(|key| window.number(key))
    };
    let game = desktop.open(line);
    desktop.act("windowmove WINDOW 77 99 windowsize WINDOW 720 405 key F5");
    desktop.shows("the size and the pause", |image| {
        image.width() == 720 && image.pixel(360, 366) != image.pixel(600, 100)
    });
    let (before, tick) = (place(&desktop), shows_tick(&desktop, "a tick", |_| true));
    assert_eq!(Program::finish(game).status, Some(0));

    let _game = desktop.open(line);
    eventually("the same place", || (place(&desktop) == before).then_some(()));
    shows_tick(&desktop, "the same moment", |shown| shown == tick);
}
