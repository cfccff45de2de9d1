//! The engine in a real window, with real devices.

use crate::desktop::{Desktop, find};
use crate::program::{Program, eventually, field};
use engine::prelude::*;

#[test]
#[ignore = "needs a desktop"]
fn each_tap_reaches_update_once_even_with_key_repeat_or_slow_ticks() {
    let mut desktop = Desktop::new();
    for flags in ["", "--slow"] {
        let mut game = desktop.open(&format!("@probe {flags}"));
        desktop.act("key --delay 0 w w w keydown e");
        // The system's repeat types it again and again.
        (0..3).for_each(|_| _ = game.says("text e"));
        desktop.act("keyup e mousemove --window WINDOW 9 9 click 4");
        game.says("wheel 1");
        let out = desktop.close(game).out;
        assert_eq!(
            ["pressed W", "released W", "pressed E", "released E"]
                .map(|words| out.matches(words).count()),
            [3, 3, 1, 1],
            "{out}"
        );
    }
}

#[test]
#[ignore = "needs a desktop"]
fn losing_the_focus_releases_everything_and_coming_back_fires_nothing() {
    let mut desktop = Desktop::new();
    let mut game = desktop.open("@probe");
    desktop.act("keydown w");
    game.says("pressed W");
    desktop.act("windowminimize WINDOW");
    game.says("released W");
    game.says("focus=false");
    desktop.act("windowactivate --sync WINDOW");
    game.says("focus=true");
    desktop.act("keyup w key e");
    game.says("pressed E");
    assert_eq!(desktop.close(game).out.matches("pressed W").count(), 1);
}

#[test]
#[ignore = "needs a desktop"]
fn a_click_maps_through_display_scale_letterbox_and_camera() {
    let mut desktop = Desktop::new();
    for (scale, width) in [("1", 320), ("1.25", 400), ("2", 640)] {
        let mut game =
            desktop.open_command(desktop.command("@probe").env("WINIT_X11_SCALE_FACTOR", scale));
        desktop.shows("the scaled size", |image| image.width() == width);
        desktop.act("windowmove WINDOW 10 30 windowsize WINDOW 640 640");
        let image = desktop.shows("black bars", |image| {
            image.height() == 640
                && image.pixel(639, 139) == Color::BLACK
                && image.pixel(639, 499) == Color::BLUE
        });
        let marker = find(&image, Color::YELLOW).unwrap().round();
        desktop.act(&format!("mousemove --window WINDOW {} {} click 1", marker.x, marker.y));
        assert!(field(&game.says("click"), "miss").parse::<f32>().unwrap() <= 0.5);
        // The pointer stays at pixel (440, 400), and the view moves under it.
        desktop.act("windowsize WINDOW 960 540");
        game.says("pointer=[147, 133]");
        desktop.close(game);
    }
}

#[test]
#[ignore = "needs a desktop"]
fn keys_go_by_their_place_and_text_and_labels_by_the_layout() {
    let mut desktop = Desktop::new();
    // The test keyboard takes the server's layout once it has been used.
    desktop.act("key shift");
    assert_eq!(desktop.run("setxkbmap fr").status, Some(0));
    let mut game = desktop.open("@probe");
    desktop.act("key 25");
    game.says("pressed W label=Z up=true");
    game.says("text z");
    // With AltGr the key of E types the euro sign, which is not what is printed on it.
    desktop.act("keydown 108 key 26 keyup 108");
    game.says("pressed E label=E");
    game.says("text €");
}

#[test]
#[ignore = "needs a desktop"]
fn a_locked_pointer_gives_raw_motion() {
    let mut desktop = Desktop::new();
    let mut game = desktop.open("@probe --motion");
    desktop.act("mousemove --window WINDOW 50 50 key l");
    game.says("released L");
    desktop.act("key e");
    game.says("released E");
    desktop.act("mousemove_relative 5000 0");
    assert!(game.says("motion").ends_with("000, 0]"));
}

#[test]
#[ignore = "needs a desktop"]
fn the_window_survives_tiny_sizes_full_screen_and_a_lost_gpu_on_vulkan_and_gl() {
    let mut desktop = Desktop::new();
    for backend in ["vulkan", "gl"] {
        let mut game = desktop.open_command(desktop.command("@probe").env("WGPU_BACKEND", backend));
        let fills = |width, height| {
            move |image: &Image| {
                (image.width(), image.height()) == (width, height)
                    && image.pixel(width - 1, height / 2) == Color::BLUE
            }
        };
        desktop.act("windowsize WINDOW 1 1 sleep 0.2 windowsize WINDOW 800 1 sleep 0.2 windowsize WINDOW 480 270");
        desktop.shows("the size", fills(480, 270));
        desktop.act("key F11");
        desktop.shows("full screen", fills(1280, 800));
        desktop.act("key alt+Return");
        desktop.shows("a window again", fills(480, 270));
        desktop.act("key g");
        game.warns("the GPU was lost");
        desktop.act("windowsize WINDOW 640 360");
        desktop.shows("a frame from the new device", fills(640, 360));
        assert_eq!(desktop.close(game).status, Some(0));
    }
}

#[test]
#[ignore = "needs a desktop"]
fn with_no_gpu_or_no_sound_card_there_is_one_line() {
    let desktop = Desktop::new();
    let no_gpu = Program::start(desktop.command("@probe").env("WGPU_BACKEND", "metal")).finish();
    no_gpu.assert_fails(1, "mesa-vulkan-drivers");
    let mut silent = Program::start(&mut desktop.command("@probe"));
    silent.warns("no sound device");
    eventually("the window", || {
        (desktop.run("xdotool getactivewindow key q").status == Some(0)).then_some(())
    });
    for outcome in [no_gpu, silent.finish()] {
        assert_eq!(
            outcome.errors.lines().filter(|line| !line.contains("gamepads")).count(),
            1,
            "{outcome:?}"
        );
    }
}

#[test]
#[ignore = "needs a desktop"]
fn a_pad_keeps_its_slot_and_is_neutral_when_unplugged() {
    let mut desktop = Desktop::new();
    let mut game = desktop.open("%virtual-pad - @probe");
    game.says("pad=true");
    game.pad("tap left; stick 0 1; press a");
    game.says("pressed PadLeft");
    game.says("pressed PadA label=A up=true");
    game.pad("unplug");
    game.says("released PadA");
    game.says("pad=false direction=[0, 0]");
    game.pad("plug");
    game.says("pad=true");
    game.pad("tap back");
    let outcome = game.finish();
    assert!(
        outcome.out.contains("direction=[0, 1]")
            && !outcome.out.contains("second=true")
            && outcome.errors.lines().count() <= 2,
        "{outcome:?}"
    );
}

#[test]
#[ignore = "needs a desktop"]
fn the_triggers_of_a_pad_with_no_mapping_work() {
    let mut desktop = Desktop::new();
    let mut command = desktop.command("%virtual-pad - @probe --dressed");
    let mut game = desktop.open_command(command.env("VIRTUAL_PAD_UNLISTED", "1"));
    game.says("pad=true");
    game.pad("triggers 1 0");
    game.says("PadLeftTrigger=1");
    game.pad("triggers 0 0");
    game.says("PadLeftTrigger=0");
    game.pad("triggers 0 1");
    game.says("PadRightTrigger=1");
}

#[test]
#[ignore = "needs a desktop"]
fn the_window_has_its_icon_least_size_title_and_frame_cap() {
    let mut desktop = Desktop::new();
    let mut game = desktop.open("@probe --dressed");
    let icon = desktop.run("xprop -name Probe -len 32 32c _NET_WM_ICON").out;
    // Its width, its height and its first pixel, as ARGB.
    assert!(icon.contains(&format!("24, 24, {}", 0xffff_0000_u32)), "{icon}");
    desktop.act("windowsize WINDOW 50 50");
    desktop.shows("the least size", |image| (image.width(), image.height()) == (200, 150));
    desktop.act("key t");
    eventually("the title", || {
        (desktop.run("xdotool getactivewindow getwindowname").out == "Level 2\n").then_some(())
    });

    // With no vsync and no cap there would be hundreds of frames a second.
    desktop.act("key v windowsize WINDOW 240 160");
    desktop.shows("a frame without vsync", |image| {
        image.width() == 240 && image.pixel(239, 80) == Color::BLUE
    });
    let start = std::time::Instant::now();
    let mut frames = |pause: &str| {
        desktop.act(&format!("sleep {pause} key f"));
        field(&game.says("frames="), "frames").parse::<f32>().unwrap()
    };
    let before = frames("0");
    let drawn = frames("1") - before;
    assert!(drawn <= 15.0 * start.elapsed().as_secs_f32() + 5.0, "{drawn} frames");
}

#[test]
#[ignore = "needs a desktop"]
fn a_saved_effect_shows_and_a_broken_one_shows_its_error() {
    let mut desktop = Desktop::new();
    let save = |desktop: &Desktop, color: &str| {
        desktop.home.write(
            "draft",
            format!("fn fragment(in: Pixel) -> vec4f {{ return vec4f({color}); }}"),
        );
        std::fs::rename(desktop.home.0.join("draft"), desktop.home.0.join("fill.wgsl")).unwrap();
    };
    let is = |top: Color, error: bool| {
        move |image: &Image| image.pixel(2, 2) == top && (image.pixel(2, 178) != top) == error
    };
    save(&desktop, "1, 0, 0, 1");
    let mut game = desktop.open("@probe --effect --assets .");
    desktop.shows("red", is(Color::RED, false));
    save(&desktop, "oops");
    game.warns("fill.wgsl:1:48");
    desktop.shows("red under the error", is(Color::RED, true));
    save(&desktop, "0, 1, 0, 1.0");
    desktop.shows("green", is(Color::LIME, false));
}

#[test]
#[ignore = "needs a desktop"]
fn debug_keys_pause_step_rewind_and_take_a_screenshot() {
    let mut desktop = Desktop::new();
    let mut game = desktop.open("@probe --record a --data-dir data --stats");
    let tick = |game: &mut Program| field(&game.says("pressed W"), "tick").parse::<u64>().unwrap();
    desktop.act("key w");
    let first = tick(&mut game);
    desktop.act("key F8 F8 F8 F8");
    eventually("five seconds of play", || {
        desktop.act("key e");
        (field(&game.says("pressed E"), "tick").parse::<u64>().unwrap() > first + 330).then_some(())
    });
    desktop.act("key F3 F5 w F6 F6 w F6");
    let stepped = [tick(&mut game), tick(&mut game)];
    assert_eq!(stepped[1], stepped[0] + 2);
    desktop.shows("the overlay", |image| image.pixel(30, 100) != Color::BLUE);
    let saves = eventually("the presses to be saved", || {
        let saves = std::fs::read(desktop.home.0.join("data/saves.txt")).ok()?;
        String::from_utf8_lossy(&saves).contains("total = 3").then_some(saves)
    });
    desktop.act("key F9 F12");
    game.warns("screenshot-1.png");
    assert!(
        find(&Image::decode(&desktop.home.read("data/screenshot-1.png")).unwrap(), Color::YELLOW)
            .is_some()
    );
    let played = desktop.close(game);
    assert_eq!((played.number("ticks"), played.number("total")), ((stepped[1] - 300) as f64, 1.0));
    assert_eq!(desktop.home.read("data/saves.txt"), saves);
    assert_eq!(
        desktop.run("@probe --headless --replay a").value("checksum"),
        played.value("checksum")
    );
}

/// Random keys, clicks and resizes for `xdotool`. None opens a menu, from which the game could be quit.
fn mischief(rng: &mut Rng) -> String {
    let keys = ["Left", "Right", "Up", "Down", "space", "z", "x", "c"];
    let (x, y) = (rng.range(1..640), rng.range(1..400));
    match rng.range(0..10) {
        0 => format!("windowsize WINDOW {} {}", x + 80, y + 50),
        1..4 => format!("mousemove --window WINDOW {} {} click 1", x / 8, y / 8),
        _ => format!("key {}", keys[rng.range(0..keys.len())]),
    }
}

#[test]
#[ignore = "needs a desktop"]
fn the_vulkan_validation_layer_has_nothing_to_say_of_random_play() {
    let (mut desktop, mut rng) = (Desktop::new(), Rng::new(1));
    for line in ["@breakout --quality high", "@tetris"] {
        let mut command = desktop.command(&format!("{line} --play --mute --size 480x270"));
        command
            .env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")
            .env("VK_LOADER_DEBUG", "layer")
            .env("WGPU_BACKEND", "vulkan");
        let game = desktop.open_command(&mut command);
        (0..60).for_each(|_| desktop.act(&format!("{} sleep 0.05", mischief(&mut rng))));
        desktop.act("windowminimize --sync WINDOW windowactivate --sync WINDOW sleep 0.5");
        let outcome = desktop.close(game);
        assert!(
            outcome.errors.contains("Insert instance layer \"VK_LAYER_KHRONOS_validation\""),
            "{outcome:?}"
        );
        assert!(
            outcome.status == Some(0)
                && outcome.out.is_empty()
                && !outcome.errors.contains("refused"),
            "{}",
            outcome.out
        );
    }
}
