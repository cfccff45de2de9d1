//! Rewinding and seeking.

use crate::rover::*;
use crate::support::*;
use engine::{Harness, prelude::*};
use std::cell::Cell;
use std::rc::Rc;

#[test]
fn any_tick_is_reached_in_any_order_with_snapshots_or_without() {
    for config in [config(), config().snapshots::<Rover>()] {
        let mut test = Harness::<Rover>::new(config, &[]).unwrap();
        let mut states = vec![test.summary()];
        states.extend((0..900).map(|seed| test.monkey(seed, 1).summary()));
        let last = test.context().ticks();
        states.truncate(last as usize + 1);
        let mut rng = Rng::new(2);
        for _ in 0..40 {
            let tick = rng.range(0..last - 5);
            assert_eq!(test.seek(tick).summary(), states[tick as usize]);
            assert_eq!(test.ticks(5).summary(), states[tick as usize + 5]);
        }
        assert_eq!(test.seek(u64::MAX).summary(), states[last as usize]);
    }
}

#[test]
fn a_rewind_simulates_little_however_long_the_run() {
    let mut test = rover(&[]);
    test.ticks(50_000);
    assert!(updates(|| _ = test.rewind(300)) <= 120);
    assert!(updates(|| _ = test.seek(12_345)) <= 1000);
    assert!(updates(|| (0..60).for_each(|back| _ = test.seek(12_344 - back))) <= 60 * 10);
    assert!(updates(|| _ = test.seek(45_678)) <= 1000);
}

#[test]
fn a_limit_on_snapshots_bounds_what_they_keep_alive() {
    /// The last ten ticks. Each entry holds a clone of `alive`, whose count so tells how many exist.
    #[derive(Clone, Default)]
    struct History {
        alive: Rc<()>,
        past: Vec<Rc<(u64, Rc<()>)>>,
    }
    impl Game for History {
        fn load(_: &mut Context) -> Result<Self> {
            Ok(Self::default())
        }
        fn update(&mut self, cx: &mut Context) {
            self.past.truncate(9);
            self.past.insert(0, Rc::new((cx.ticks(), self.alive.clone())));
        }
        fn draw(&self, _: &mut Frame) {}
    }
    for (limit, kept) in [(0, 2), (3, 3)] {
        let config = config().snapshots::<History>().snapshot_limit(limit);
        let mut test = Harness::<History>::new(config, &[]).unwrap();
        test.ticks(6000);
        for tick in [6000, 4321, 15, 5999] {
            assert_eq!(test.seek(tick).game.past[0].0, tick);
            // The game and each snapshot hold `alive` once themselves, and ten entries at most.
            let alive = Rc::strong_count(&test.game.alive);
            assert!(alive <= (kept + 1) * 11, "{alive} at tick {tick} with a limit of {limit}");
        }
    }
}

#[test]
fn a_rewind_is_silent_writes_no_saves_and_cuts_the_recording() {
    let folder = scratch("rewind");
    let run = folder.join("run");
    let mut test = rover(&["--record", text(&run), "--data-dir", text(&folder)]);
    test.tap(Key::Space).ticks(200).tap(Key::Space).press(Key::Right).ticks(400);
    let saves = std::fs::read(folder.join("saves.txt")).unwrap();
    assert_eq!(test.sounds().len(), 2);
    test.rewind(303).rewind(131).ticks(1);
    assert_eq!((test.sounds(), test.context().saves.get("beeps")), (vec![], Some(1)));
    assert_eq!(std::fs::read(folder.join("saves.txt")).unwrap(), saves);
    test.press(Key::Down).ticks(69).assert_replays();
    assert!(test.game.place.x == 0.0 && test.game.place.y > 60.0);
    assert_eq!(rover(&["--replay", text(&run)]).ticks(9999).summary(), test.summary());
}

#[test]
fn input_after_a_seek_takes_over_and_a_replay_plays_on() {
    let run = scratch("take-over").join("run");
    let mut test = rover(&["--record", text(&run)]);
    let end = test.press(Key::Right).ticks(240).summary();
    let mut replay = rover(&["--replay", text(&run)]);
    assert_eq!(replay.seek(200).rewind(150).tap(Key::Left).ticks(999).summary(), end);

    test.seek(100).press(Key::Up).ticks(10).seek(u64::MAX).assert_replays();
    assert!(test.context().ticks() == 110 && test.game.place.y < -9.0);
}

#[test]
fn textures_that_were_changed_added_or_freed_come_back_as_they_were() {
    #[derive(Clone)]
    struct Painter(Texture);
    impl Game for Painter {
        fn load(cx: &mut Context) -> Result<Self> {
            Ok(Self(cx.add(Image::new(4, 4, Color::RED))))
        }
        fn update(&mut self, cx: &mut Context) {
            if cx.ticks() == 70 {
                cx.assets.image_mut(self.0).unwrap().pixels_mut().fill(Color::BLUE);
            }
            if let Some(key) = cx.input.any_pressed() {
                cx.free(self.0);
                self.0 = cx.add(Image::new(
                    4,
                    4,
                    if key == Key::Y { Color::YELLOW } else { Color::CYAN },
                ));
            }
        }
        fn draw(&self, frame: &mut Frame) {
            frame.sprite(self.0, Vec2::ZERO);
        }
    }
    let config = Config::new("Painter").size(4.0, 4.0).snapshots::<Painter>();
    let mut test = Harness::<Painter>::new(config, &[]).unwrap();
    let shown = |test: &mut Harness<Painter>| test.image().unwrap().pixel(2, 2);
    assert_eq!(shown(test.ticks(130).tap(Key::Y)), Color::YELLOW);
    assert_eq!(shown(test.seek(65)), Color::RED);
    assert_eq!(shown(test.seek(132)), Color::YELLOW);
    // The same handle is given out again, in the same tick, for another image.
    assert_eq!(shown(test.rewind(2).tap(Key::C)), Color::CYAN);
    assert_eq!(shown(test.seek(125)), Color::BLUE);
}

#[test]
fn a_game_that_copies_well_passes_the_check() {
    rover(&[]).monkey(1, 1500).assert_replays().assert_rewinds();
}

#[test]
fn the_check_names_a_clone_that_shares_and_refuses_to_check_nothing() {
    #[derive(Clone)]
    struct Shared<const SUMMED: bool>(Rc<Cell<u32>>);
    impl<const SUMMED: bool> Game for Shared<SUMMED> {
        fn load(_: &mut Context) -> Result<Self> {
            Ok(Self(Rc::default()))
        }
        fn update(&mut self, cx: &mut Context) {
            self.0.set(self.0.get() + u32::from(cx.ticks() == 7));
        }
        fn draw(&self, _: &mut Frame) {}
        fn checksum(&self, sum: &mut Checksum) {
            if SUMMED {
                sum.add(&self.0.get());
            }
        }
    }
    fn check<G: Game>(config: Config) -> String {
        failure(|| _ = Harness::<G>::new(config, &[]).unwrap().ticks(20).assert_rewinds())
    }
    assert!(check::<Shared<true>>(config().snapshots::<Shared<true>>()).starts_with("tick 7 "));
    assert!(
        check::<Shared<false>>(config().snapshots::<Shared<false>>()).contains("no `checksum`")
    );
    assert!(check::<Rover>(config()).contains("no snapshots"));
}
