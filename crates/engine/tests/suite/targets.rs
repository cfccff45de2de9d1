//! Targets that follow the screen, and those that are painted once or once a tick.

use crate::support::*;
use engine::prelude::*;
use std::cell::Cell;
use std::rc::Rc;

#[test]
fn a_target_can_follow_the_screen() {
    let mut test = easel();
    let target = test.context().add(Target::screen());
    let scene = |frame: &mut Frame| {
        frame.clear(Color::BLUE);
        frame.circle(frame.view().center(), 30.0);
        frame.text("Sharp", vec2(5.0, 5.0)).size(9.0);
    };
    for (width, height) in [(100, 100), (333, 250), (60, 90)] {
        test.resize(width, height).ticks(1);
        let direct = paint(&mut test, scene);
        let through = paint(&mut test, move |frame| {
            frame.target(target, scene);
            frame.sprite(target, Vec2::ZERO);
        });
        direct.pixels().iter().zip(through.pixels()).for_each(|(a, b)| assert_near(*a, *b, 2));
    }
}

/// Paints a floor once, and on it a faint dot for each tick, from two places in the code.
fn stain(frame: &mut Frame, target: Texture, level: u64, floors: &Cell<u32>) {
    frame.paint_once(target, level, |frame| {
        floors.set(floors.get() + 1);
        frame.rect(frame.view()).color(Color::rgb(level as u8, 0, 0));
    });
    let dot = |frame: &mut Frame, tick: u64, y: f32| {
        frame.rect(Rect::new(tick as f32, y, 1.0, 1.0)).color(Color::WHITE.alpha(0.5));
    };
    frame.paint_ticks(target, |frame, ticks| ticks.for_each(|tick| dot(frame, tick, 0.0)));
    frame.paint_ticks(target, |frame, ticks| ticks.for_each(|tick| dot(frame, tick, 1.0)));
    frame.sprite(target, Vec2::ZERO);
}

#[test]
fn each_tick_is_painted_once_however_frames_fall() {
    let mut test = easel();
    let target = test.context().add(Target::screen());
    let floors = Rc::new(Cell::new(0));
    let level = Rc::new(Cell::new(7));
    test.game.0 = Box::new({
        let floors = floors.clone();
        let level = level.clone();
        // Twice, as in a split screen.
        move |frame| (0..2).for_each(|_| stain(frame, target, level.get(), &floors))
    });
    let check = |test: &mut Harness<Sketch>, scale: u32| {
        let dots = test.context().ticks() as u32 + 1;
        let image = test.image().unwrap();
        for (x, y) in (0..=dots).flat_map(|x| [(x, 0), (x, 1)]) {
            let wanted = if x < dots { 128 } else { 0 };
            assert_eq!(image.pixel(x * scale, y * scale).g, wanted, "at {x}, {y}");
        }
        assert_eq!(image.pixel(50, 50).r, level.get() as u8);
    };
    check(test.ticks(5), 1);
    check(&mut test, 1);
    // These frames are recorded, but never rendered.
    test.ticks(1).draw();
    test.ticks(9).draw();
    check(test.ticks(3), 1);
    assert_eq!(floors.get(), 1);

    level.set(9);
    test.ticks(1).draw();
    check(&mut test, 1);
    floors.set(0);
    check(test.resize(200, 200).ticks(1), 2);
    check(test.ticks(1), 2);
    assert_eq!(floors.get(), 1);
}

#[test]
fn a_target_that_is_filled_twice_shows_its_last_picture_twice() {
    let mut test = easel();
    let target = test.context().add(Target::new(10, 10));
    let image = paint(&mut test, move |frame| {
        for (x, color) in [(0.0, Color::RED), (10.0, Color::BLUE)] {
            frame.target(target, |frame| frame.clear(color));
            frame.sprite(target, vec2(x, 0.0));
        }
    });
    assert_eq!([image.pixel(5, 5), image.pixel(15, 5)], [Color::BLUE; 2]);
}

#[test]
fn clearing_inside_a_clip_leaves_the_rest_of_a_target() {
    let mut test = easel();
    let target = test.context().add(Target::new(100, 100));
    paint(&mut test, move |frame| frame.target(target, |frame| frame.clear(Color::WHITE)));
    let image = paint(&mut test, move |frame| {
        frame.target(target, |frame| {
            frame.clip(Rect::new(0.0, 0.0, 10.0, 10.0), |frame| frame.clear(Color::CLEAR));
        });
        frame.sprite(target, Vec2::ZERO);
    });
    assert_eq!(ink(&image), 9900.0);
}

/// Paints a column of pixels in each tick, as bright as the game's number then was.
#[derive(Clone)]
struct Chart {
    target: Texture,
    levels: Vec<u8>,
}

impl Game for Chart {
    fn load(cx: &mut Context) -> Result<Self> {
        Ok(Self { target: cx.add(Target::new(100, 100)), levels: vec![0] })
    }

    fn update(&mut self, cx: &mut Context) {
        self.levels.push(if cx.input.held(Key::Space) { 200 } else { 50 });
    }

    fn draw(&self, frame: &mut Frame) {
        frame.paint_ticks(self.target, |frame, ticks| {
            for tick in ticks {
                let color = Color::rgb(0, self.levels[tick as usize], 0);
                frame.additive(|frame| {
                    _ = frame.rect(Rect::new(tick as f32, 0.0, 1.0, 9.0)).color(color)
                });
            }
        });
        frame.sprite(self.target, Vec2::ZERO);
    }
}

#[test]
fn a_rewind_undoes_what_was_painted_even_if_no_frame_sees_it() {
    let config = Config::new("Chart").size(100.0, 100.0);
    for config in [config.clone(), config.snapshots::<Chart>()] {
        let mut test = Harness::<Chart>::new(config, &[]).unwrap();
        test.ticks(20).image().unwrap();
        let image = test.rewind(10).press(Key::Space).ticks(15).image().unwrap();
        assert_eq!([5, 15, 25, 26].map(|x| image.pixel(x, 0).g), [50, 200, 200, 0]);
    }
}

#[test]
fn a_target_that_is_too_long_is_cut_short_with_a_warning() {
    let mut test = easel();
    let targets = [(8192, 64), (10_000, 64)].map(|(x, y)| test.context().add(Target::new(x, y)));
    assert_eq!(targets.map(|it| test.context().assets.size(it)), [vec2(8192.0, 64.0); 2]);

    // Warnings go straight to standard error, so the test runs itself again to read that.
    if std::env::var_os("CAROM_TEST_CHILD").is_none() {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        child.arg("a_target_that_is_too_long").env("CAROM_TEST_CHILD", "1");
        let said = String::from_utf8(child.output().unwrap().stderr).unwrap();
        assert_eq!(said, "warning: a target of 10000x64 is cut short: a side may be 8192\n");
    }
}

#[test]
fn a_turned_camera_is_confined_with_all_its_corners() {
    let world = Rect::new(0.0, 0.0, 4000.0, 4000.0);
    let view = Rect::new(0.0, 0.0, 960.0, 540.0);
    for rotation in [0.0, 0.4, 1.571, -2.5] {
        let mut camera = Camera::new(Vec2::splat(-100.0));
        camera.zoom = 2.0;
        camera.rotation = rotation;
        camera.confine_rotated(world, view);
        // It stops where the view just touches the world's top and left sides.
        let corners = [view.min, view.min.with_x(960.0), view.max, view.max.with_x(0.0)];
        let corners = corners.map(|corner| camera.to_world(corner, view));
        let least = corners.into_iter().fold(Vec2::MAX, Vec2::min);
        assert!(least.abs_diff_eq(Vec2::ZERO, 0.01), "{least} at {rotation}");
    }
}
