//! The context, as the harness drives it.

use crate::support::*;
use engine::{Harness, Job, prelude::*};
use std::sync::atomic::{AtomicU32, Ordering};

/// Uses a little of everything that a replay must hold.
struct Tally {
    total: u64,
    position: Vec2,
    beep: Sound,
    job: Option<Job<u64>>,
    asked: bool,
}

fn config() -> Config {
    Config::new("Tally").scale(Scale::Expand).flag("double", "Count twice").option(
        "start",
        "N",
        "Start from N",
    )
}

impl Game for Tally {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("count", &[Key::Space, Key::PadA]);
        let total = cx.option("start")?.or(cx.saves.get("total")).unwrap_or(0);
        let beep = cx.add(Samples::new(8000, 1, vec![0.5; 800]));
        Ok(Self { total, position: Vec2::ZERO, beep, job: None, asked: false })
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed("count") {
            self.total += 1 + u64::from(cx.flag("double"));
            cx.saves.set("total", self.total);
            cx.audio.play(self.beep);
            cx.input.rumble(None, 0.5, 0.1);
        }
        if cx.input.pressed(Key::X) {
            self.job = Some(cx.spawn(|_| 1000));
        }
        self.total += self.job.as_mut().and_then(|job| job.take(cx)).unwrap_or(0);
        self.position +=
            cx.input.direction() * cx.rng.range(1.0..2.0) + cx.input.motion() / cx.view().size();
    }

    fn draw(&self, frame: &mut Frame) {
        frame.circle(self.position + 100.0, 80.0);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.total, self.position));
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("total", self.total);
    }

    fn closing(&mut self, _: &mut Context) -> bool {
        std::mem::replace(&mut self.asked, true)
    }
}

fn tally(arguments: &[&str]) -> Harness<Tally> {
    Harness::new(config(), arguments).unwrap()
}

#[test]
fn taps_sounds_and_rumbles_are_seen() {
    let mut test = tally(&["--double", "--start", "10"]);
    test.tap(Key::Space).tap(Key::PadA);
    assert_eq!((test.sounds(), test.rumbles()), (vec![test.game.beep; 2], vec![0.5]));
    assert!(
        test.summary().starts_with("ticks=4 checksum=") && test.summary().ends_with(" total=14")
    );
}

#[test]
fn bad_flags_are_named() {
    for (arguments, words) in [
        (&["--start", "-1"][..], "--start cannot be \"-1\""),
        (&["--start"], "missing argument"),
        (&["--size", "0x9"], "--size takes"),
        (&["--frob"], "--frob"),
        (&["stray"], "stray"),
        (&["--headless"], "needs --ticks"),
        (&["--record", "a", "--replay", "a"], "same file"),
    ] {
        let error = Harness::<Tally>::new(config(), arguments).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn saves_settings_and_bindings_last_across_runs() {
    let folder = scratch("saves");
    let arguments = ["--data-dir", folder.to_str().unwrap()];
    let mut test = tally(&arguments);
    test.context().rebind("count", Key::K);
    (test.context().settings.music, test.context().settings.effects) = (0.25, f32::NAN);
    test.tap(Key::Space).tap(Key::K);
    let mut test = tally(&arguments);
    assert_eq!(
        (
            test.tap(Key::K).game.total,
            test.context().settings.music,
            test.context().settings.effects
        ),
        (2, 0.25, 1.0)
    );
    test.context().reset_bindings();
    assert_eq!(test.ticks(1).restart().context().keys("count"), [Key::Space, Key::PadA]);
}

#[test]
fn the_game_has_a_say_in_closing() {
    let mut test = tally(&[]);
    assert!(!test.close().ticks(1).has_quit());
    assert!(test.close().ticks(1).has_quit());
}

#[test]
fn a_job_gives_its_result_once() {
    assert_eq!(tally(&[]).tap(Key::X).ticks(5).assert_replays().game.total, 1000);
}

#[test]
fn random_play_replays_and_follows_its_seed() {
    let play = |seed| tally(&["--seed", seed]).monkey(1, 5000).assert_replays().summary();
    assert_eq!(play("1"), play("1"));
    assert_ne!(play("1"), play("2"));
}

#[test]
fn a_game_that_looks_outside_fails_to_replay_at_a_named_tick() {
    static OUTSIDE: AtomicU32 = AtomicU32::new(0);
    struct Leaky(u32);
    impl Game for Leaky {
        fn load(_: &mut Context) -> Result<Self> {
            Ok(Self(0))
        }
        fn update(&mut self, cx: &mut Context) {
            if cx.ticks() == 100 {
                self.0 = OUTSIDE.fetch_add(1, Ordering::Relaxed);
            }
        }
        fn draw(&self, _: &mut Frame) {}
        fn checksum(&self, sum: &mut Checksum) {
            sum.add(&self.0);
        }
    }
    let message = failure(|| {
        _ = Harness::<Leaky>::new(Config::new("Leaky"), &[]).unwrap().ticks(300).assert_replays()
    });
    assert!(message.contains("differs at tick 120 (it still matched at tick 60)"), "{message}");
}

#[test]
fn a_golden_image_that_differs_leaves_the_frame_and_the_difference() {
    let (golden, mut test) = (scratch("golden").join("ball.png"), tally(&["--size", "96x54"]));
    std::fs::write(&golden, test.image().unwrap().encode().unwrap()).unwrap();
    test.assert_frame(&golden).press(Key::Right).ticks(30);
    let message = failure(|| _ = test.assert_frame(&golden));
    assert!(message.contains("pixels differ") && message.contains("CAROM_ACCEPT=1"), "{message}");
    let read =
        |ending| Image::decode(&std::fs::read(golden.with_extension(ending)).unwrap()).unwrap();
    assert!(read("actual.png").pixels() == test.image().unwrap().pixels());
    assert!(read("diff.png").pixels().contains(&Color::MAGENTA));
    test.tolerance(0, 0.5).assert_frame(&golden);
    assert!(!golden.with_extension("diff.png").exists());
}

#[test]
fn no_input_makes_a_replay_that_is_refused() {
    let mut test = tally(&[]);
    test.point(Vec2::NAN).wheel(Vec2::INFINITY).ticks(1).wheel(Vec2::MAX).wheel(Vec2::MAX);
    // As from a stick that trembles through a long pause.
    (0..70_000).for_each(|turn| _ = test.stick(Vec2::X * (turn % 2) as f32));
    test.ticks(99).assert_replays();
}
