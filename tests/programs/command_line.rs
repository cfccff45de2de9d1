//! The flags that every game has.

use crate::program::{Home, Program};
use engine::prelude::*;

#[test]
fn help_lists_the_engines_flags_and_the_games() {
    let help = Home::new().run("@tetris --help");
    assert!(
        help.status == Some(0)
            && ["--autoplay", "--headless", "--replay F"]
                .iter()
                .all(|flag| help.out.contains(flag)),
        "{help:?}"
    );
}

#[test]
fn a_bad_flag_exits_with_2_and_any_other_failure_with_1() {
    let home = Home::new();
    home.run("@tetris --frob").assert_fails(2, "--frob");
    home.run("@tetris --ticks -1").assert_fails(2, "--ticks takes a whole number");
    home.run("@tetris --headless").assert_fails(2, "--ticks or --replay");
    home.run("@tetris --headless --ticks 1 --mode chess").assert_fails(2, "chess");
    home.run("@triangle --headless --ticks 1 --assets .").assert_fails(1, "fill.wgsl");
    home.run("@triangle --headless --ticks 1 --screenshot no/such.png")
        .assert_fails(1, "no/such.png: cannot be written");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_there_is_one_message_with_the_remedy() {
    let outcome = Home::new().run("@triangle");
    outcome.assert_fails(1, "--headless");
    assert_eq!(outcome.errors.lines().count(), 1, "{outcome:?}");
}

#[test]
fn headless_needs_a_gpu_only_for_an_image_and_touches_no_saves() {
    let home = Home::new();
    let missing_backend = if cfg!(target_os = "macos") { "dx12" } else { "metal" };
    let remedy = if cfg!(target_os = "linux") {
        "install a Vulkan or OpenGL driver"
    } else {
        "update the graphics driver"
    };
    let without_gpu =
        |line| Program::start(home.command(line).env("WGPU_BACKEND", missing_backend)).finish();
    assert_eq!(without_gpu("@probe --quiet --count --headless --ticks 90").number("total"), 90.0);
    without_gpu("@probe --headless --ticks 1 --screenshot a.png").assert_fails(1, remedy);
    assert_eq!(std::fs::read_dir(&home.0).unwrap().count(), 0);
    for total in [5.0, 10.0] {
        assert_eq!(
            home.run("@probe --quiet --count --headless --ticks 5 --data-dir saves")
                .number("total"),
            total
        );
    }
}

#[test]
fn the_triangle_turns_a_degree_a_tick_and_is_never_stretched() {
    let home = Home::new();
    // Its width and height over the picture's height, and whether red is on the left.
    let measure = |ticks: u32, size: &str| {
        home.run(&format!("@triangle --headless --ticks {ticks} --size {size} --screenshot a.png"))
            .value("ticks");
        let image = Image::decode(&home.read("a.png")).unwrap();
        let inside = |x, y| image.pixel(x, y) != Color::GREEN;
        let columns: Vec<_> =
            (0..image.width()).filter(|&x| (0..image.height()).any(|y| inside(x, y))).collect();
        let rows: Vec<_> =
            (0..image.height()).filter(|&y| columns.iter().any(|&x| inside(x, y))).collect();
        let left = image.pixel(columns[2], rows[rows.len() - 2]);
        (vec2(columns.len() as f32, rows.len() as f32) / image.height() as f32, left.g < 100)
    };
    let side = 1.0 / (6.0 * 22.5_f32.to_radians().tan());
    for (ticks, size, red_is_left) in [(360, "900x300", true), (180, "300x600", false)] {
        let (extent, red) = measure(ticks, size);
        assert!(
            extent.abs_diff_eq(Vec2::splat(side), 0.01) && red == red_is_left,
            "{extent} at {size}"
        );
    }
}

#[test]
fn a_headless_run_gives_a_gif_and_a_wav_of_its_length() {
    let home = Home::new();
    home.run("@tetris --autoplay --headless --ticks 120 --size 160x100 --gif a.gif --wav a.wav")
        .value("ticks");
    assert_eq!(Samples::decode(home.read("a.wav")).unwrap().duration(), 2.0);
    let gif = home.read("a.gif");
    assert!(gif.starts_with(b"GIF89a\xa0\0\x64\0") && gif.ends_with(b";") && gif.len() > 10_000);
}

#[test]
fn a_gif_shows_the_notice_about_damaged_saves() {
    let home = Home::new();
    let film = |saves: &str| {
        home.write("saves.txt", saves);
        let line = "@triangle --headless --ticks 1 --size 160x100 --data-dir . --gif a.gif";
        home.run(line).value("ticks");
        home.read("a.gif")
    };
    let plain = film("carom saves 1\n");
    assert!(film("carom saves 1\n") == plain);
    assert!(film("junk") != plain);
}

#[test]
fn each_stress_scene_is_one_draw_call() {
    let home = Home::new();
    for scene in ["sprites", "sprites_mixed", "lines", "circles", "text", "cubes"] {
        assert_eq!(
            home.run(&format!("@stress {scene} 100000 1 --headless --size 128x72"))
                .number("draw_calls"),
            1.0,
            "{scene}"
        );
    }
}

#[test]
fn two_hundred_kills_of_a_game_that_saves_in_every_tick_lose_nothing() {
    let (home, mut rng, mut before) = (Home::new(), Rng::new(1), 0.0);
    for _ in 0..200 {
        let mut game = Program::start(
            &mut home.command("@probe --count --headless --ticks 1000000000 --data-dir saves"),
        );
        game.says("focus=true");
        std::thread::sleep(std::time::Duration::from_micros(rng.range(0..10_000)));
        game.child.kill().unwrap();
        assert_eq!(game.finish().errors, "");
        let check = home.run("@probe --count --headless --ticks 1 --data-dir saves");
        assert!(check.errors.is_empty() && check.number("total") > before, "{check:?}");
        before = check.number("total");
    }
}
