//! Rewinding, resuming, and what a replay holds.

use crate::support::*;
use engine::{Harness, prelude::*};
use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

thread_local! {
    /// How many ticks this test has simulated.
    static UPDATES: Cell<u64> = const { Cell::new(0) };
}

fn updates(work: impl FnOnce()) -> u64 {
    let before = UPDATES.get();
    work();
    UPDATES.get() - before
}

/// Changes all that a tick can change.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Rover {
    place: Vec2,
    beep: Sound,
    hum: Option<Voice>,
    seen: Checksum,
}

impl Game for Rover {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("beep", &[Key::Space]);
        let beep = cx.add(Samples::new(8000, 1, vec![0.5; 80_000]));
        Ok(Self { place: Vec2::ZERO, beep, hum: None, seen: Checksum::default() })
    }

    fn update(&mut self, cx: &mut Context) {
        UPDATES.set(UPDATES.get() + 1);
        self.place += cx.input.direction() * cx.rng.range(1.0..2.0);
        if cx.input.pressed("beep") {
            self.hum = Some(cx.audio.play(self.beep).voice());
            cx.saves.set("beeps", cx.saves.get("beeps").unwrap_or(0) + 1);
            cx.settings.music = cx.cosmetic_rng.range(0.0..1.0);
        }
        if cx.input.pressed(Key::Z) {
            cx.rebind("beep", Key::X);
        }
        if cx.ticks() == 100 {
            cx.bind("late", &[Key::Enter]);
        }
        let playing = self.hum.is_some_and(|hum| cx.audio.playing(hum));
        let late = cx.ticks() > 100 && cx.input.repeated("late", 5, 3);
        self.seen.add(&(playing, late, cx.saves.get::<u32>("beeps"), cx.settings.music));
        self.seen.add(&(cx.view(), cx.focused(), cx.input.pointer(), cx.cosmetic_rng.bits()));
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.place).add(&self.seen.value());
    }
}

fn config() -> Config {
    Config::new("Rover").scale(Scale::Expand)
}

fn rover(arguments: &[&str]) -> Harness<Rover> {
    Harness::new(config().snapshots::<Rover>(), arguments).unwrap()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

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

#[test]
fn a_divergence_names_both_versions() {
    let run = scratch("versions").join("run");
    rover(&["--record", text(&run)]).ticks(60);
    let mut test = Harness::<Rover>::new(config().version("2"), &["--replay", text(&run)]).unwrap();
    test.game.place.x = 1.0;
    let (message, engine) = (failure(|| _ = test.ticks(60)), env!("CARGO_PKG_VERSION"));
    let versions =
        format!("\"\" of the game and {engine} of the engine, and this is \"2\" and {engine}");
    assert!(message.ends_with(&versions), "{message}");
}

/// Reads its file in every tick. With `FIELDS`, the file must have that many lines.
#[derive(Clone)]
struct Reader<const FIELDS: usize>(u64);

impl<const FIELDS: usize> Reader<FIELDS> {
    fn parse(text: &str) -> Result<u64> {
        if FIELDS > 0 && text.lines().count() != FIELDS {
            return Err(Error::new("a field is missing").at(text, 1, 1));
        }
        Ok(Checksum::default().add(text).value())
    }
}

impl<const FIELDS: usize> Game for Reader<FIELDS> {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.read("map.txt", Self::parse).map(Self)
    }
    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::R) {
            self.0 = cx.read("map.txt", Self::parse).unwrap();
        }
        if !cx.input.held(Key::P) {
            self.0 = cx.reread("map.txt", Self::parse).unwrap_or(self.0);
        }
    }
    fn draw(&self, _: &mut Frame) {}
    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

#[test]
fn a_large_file_is_stored_once_and_its_edits_as_deltas() {
    let folder = scratch("deltas");
    let (run, mut rng) = (folder.join("run"), Rng::new(1));
    let mut map: String = (0..400_000).map(|_| format!("{},", rng.range(0..20))).collect();
    std::fs::write(folder.join("map.txt"), &map).unwrap();
    let config = config().snapshots::<Reader<0>>();
    let arguments = ["--assets", text(&folder), "--record", text(&run)];
    let mut test = Harness::<Reader<0>>::new(config, &arguments).unwrap();
    let mut states = Vec::new();
    for edit in 0..4 {
        map.insert(rng.range(0..1000), '1');
        map.insert(map.len() - rng.range(0..1000), '2');
        std::fs::write(folder.join("map.txt"), &map).unwrap();
        if edit % 2 == 0 {
            test.reload().ticks(1)
        } else {
            test.tap(Key::R)
        };
        states.push(test.tap(Key::R).ticks(56).game.0);
        assert_eq!(Ok(test.game.0), Reader::<0>::parse(&map));
    }
    assert!(run.metadata().unwrap().len() < map.len() as u64 + 2000);
    assert_eq!(test.assert_replays().seek(130).game.0, states[2]);
    // After a rewind, the game gets the file as it is now.
    assert_eq!(test.rewind(100).ticks(1).assert_replays().game.0, states[3]);
}

#[test]
fn a_file_that_is_saved_during_a_pause_is_not_missed() {
    let folder = scratch("latched");
    std::fs::write(folder.join("map.txt"), "a").unwrap();
    let mut test = Harness::<Reader<0>>::new(config(), &["--assets", text(&folder)]).unwrap();
    let before = test.game.0;
    std::fs::write(folder.join("map.txt"), "bb").unwrap();
    assert_eq!(test.press(Key::P).reload().ticks(9).game.0, before);
    assert_ne!(test.release(Key::P).ticks(2).assert_replays().game.0, before);
}

#[test]
fn a_field_added_to_the_code_and_its_file_resumes_and_a_replay_blames_its_old_copy() {
    let folder = scratch("field");
    let (run, original) = (folder.join("run"), folder.join("run.orig"));
    let arguments = |flag, path| ["--assets", text(&folder), flag, text(path)];
    std::fs::write(folder.join("map.txt"), "a").unwrap();
    Harness::<Reader<1>>::new(config(), &arguments("--resume", &run))
        .unwrap()
        .tap(Key::R)
        .ticks(118);
    std::fs::write(folder.join("map.txt"), "a\nb").unwrap();
    let mut test = Harness::<Reader<2>>::new(config(), &arguments("--resume", &run)).unwrap();
    assert_eq!(test.assert_replays().context().ticks(), 120);
    let error =
        Harness::<Reader<2>>::new(config(), &arguments("--replay", &original)).err().unwrap();
    assert!(error.to_string().starts_with("the replay's old copy of "), "{error}");
}

#[test]
fn one_file_takes_one_recording_at_a_time() {
    let run = scratch("locked").join("run");
    let mut first = rover(&["--record", text(&run)]);
    first.ticks(60);
    for flag in ["--record", "--resume"] {
        let error = Harness::<Rover>::new(config(), &[flag, text(&run)]).err().unwrap();
        assert!(error.to_string().contains("another run is recording"), "{error}");
    }
    assert_eq!(rover(&["--replay", text(&run)]).ticks(999).summary(), first.summary());
    first.restart().ticks(1);
}

#[test]
fn a_resumed_run_saves_its_own_keys_and_spares_those_of_another_run() {
    let folder = scratch("protected");
    let run = folder.join("run");
    let resume = || rover(&["--resume", text(&run), "--data-dir", text(&folder)]);
    let other = || rover(&["--data-dir", text(&folder)]);
    // It ends as if killed: the file has two beeps, and the recording only one.
    resume().tap(Key::Space).ticks(70).tap(Key::Space);
    other().context().saves.set("unrelated", 1);
    resume().tap(Key::Space).tap(Key::Space).ticks(60);
    assert_eq!(other().context().saves.get("beeps"), Some(3));

    other().tap(Key::Space).tap(Key::Space).tap(Key::Space);
    let mut test = resume();
    assert_eq!(test.ticks(1).context().saves.get("beeps"), Some(6));
    test.tap(Key::Space).assert_replays();
    assert_eq!(other().context().saves.get("beeps"), Some(6));
}

#[test]
fn a_resumed_run_knows_that_it_was_asked_for_full_screen() {
    let run = scratch("fullscreen").join("run");
    rover(&["--resume", text(&run)]).ticks(60);
    let mut test = rover(&["--resume", text(&run), "--fullscreen"]);
    assert!(test.ticks(1).assert_replays().context().settings.fullscreen);
}

#[test]
fn a_failed_save_is_known_to_the_game_shown_and_replayed() {
    let folder = scratch("failed");
    let mut test = rover(&["--data-dir", text(&folder)]);
    std::fs::create_dir(folder.join("saves.lock")).unwrap();
    assert!(test.tap(Key::Space).context().saves.error().is_some());
    assert!(test.draw()[0].to_string().starts_with("Progress is not being saved: "));
    std::fs::remove_dir(folder.join("saves.lock")).unwrap();
    assert_eq!(test.ticks(1).context().saves.error(), None);
    assert_eq!(test.ticks(600).assert_replays().draw(), []);
    assert_eq!(test.restart().context().saves.get("beeps"), Some(1));
}

#[cfg(feature = "serde")]
mod with_serde {
    use super::*;

    fn resume(run: &Path, more: &[&str]) -> Harness<Rover> {
        let config = config().snapshots::<Rover>().checkpoints::<Rover>();
        Harness::new(config, &[&["--resume", text(run)], more].concat()).unwrap()
    }

    #[test]
    fn a_run_resumed_from_a_checkpoint_is_the_run_that_was_recorded() {
        for seed in 0..5 {
            let run = scratch("checkpoint").join("run");
            let end = resume(&run, &[]).monkey(seed, 660).summary();
            let mut resumed = None;
            assert_eq!(updates(|| resumed = Some(resume(&run, &[]))), 60);
            let mut test = resumed.unwrap();
            assert_eq!(test.summary(), end);
            test.monkey(9, 200).assert_replays().rewind(500).monkey(8, 50).assert_replays();
        }
    }

    #[test]
    fn a_checkpoint_that_is_damaged_missing_or_of_another_run_is_passed_over() {
        let folder = scratch("stale");
        let (run, file) = (folder.join("run"), folder.join("run.checkpoints/600.checkpoint"));
        resume(&run, &[]).press(Key::Left).ticks(600);
        let stale = std::fs::read(&file).unwrap();
        std::fs::remove_file(&run).unwrap();
        let end = resume(&run, &[]).press(Key::Right).ticks(600).summary();
        let mut damaged = std::fs::read(&file).unwrap();
        *damaged.iter_mut().nth_back(9).unwrap() ^= 1;
        for bytes in [stale, damaged, Vec::new()] {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(resume(&run, &[]).summary(), end);
        }
    }

    #[test]
    fn a_run_resumes_at_a_given_tick_and_keeps_the_original() {
        let folder = scratch("resume-at");
        let run = folder.join("run");
        let mut test = resume(&run, &[]);
        let at = test.press(Key::Right).ticks(610).summary();
        test.ticks(110);
        drop(test);
        let original = std::fs::read(&run).unwrap();
        assert_eq!(updates(|| assert_eq!(resume(&run, &["--resume-at", "610"]).summary(), at)), 10);
        assert_eq!(std::fs::read(folder.join("run.orig")).unwrap(), original);
    }

    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Quest {
        place: Vec2,
        tint: Color,
        rng: Rng,
        bag: std::collections::BTreeMap<(u8, u8), String>,
        #[serde(default)]
        added_later: u32,
    }

    fn quest() -> Quest {
        let bag = [((1, 2), "Zoë\n星".into())].into();
        Quest {
            place: vec2(1.5, f32::INFINITY),
            tint: Color::GOLD,
            rng: Rng::new(7),
            bag,
            added_later: 0,
        }
    }

    #[test]
    fn a_slot_is_a_file_of_its_own_whatever_its_name() {
        let folder = scratch("slots");
        let names = ["1", "A", "a", "../up", "con", "", "星 *"];
        for arguments in [&["--data-dir", text(&folder)][..], &[]] {
            let mut test = rover(arguments);
            for name in names {
                test.context().save_slot(name, &(name, quest())).unwrap();
            }
            test.context().remove_slot("1");
            let cx = test.ticks(1).restart().context();
            assert_eq!(cx.load_slot::<Quest>("1"), Ok(None));
            for name in &names[1..] {
                assert_eq!(cx.load_slot(name), Ok(Some((name.to_string(), quest()))));
            }
        }
        assert_eq!(folder.read_dir().unwrap().count(), names.len(), "with the lock, less one");
    }

    #[test]
    fn a_slot_of_format_1_opens_and_a_bad_one_is_an_error_and_is_kept() {
        let folder = scratch("bad-slots");
        let fixture = include_bytes!("../fixtures/slot-1.save");
        let (mut flipped, mut newer) = (*fixture, *fixture);
        flipped[30] ^= 1;
        newer[8] = 2;
        let load = |bytes: &[u8]| {
            std::fs::write(folder.join("slot-1.save"), bytes).unwrap();
            let loaded = rover(&["--data-dir", text(&folder)]).context().load_slot::<Quest>("1");
            assert_eq!(std::fs::read(folder.join("slot-1.save")).unwrap(), bytes);
            loaded.map_err(|error| error.to_string())
        };
        assert_eq!(load(fixture), Ok(Some(quest())));
        for bytes in [&flipped[..], &fixture[..40], b""] {
            assert_eq!(load(bytes), Err("save slot \"1\": is damaged".into()));
        }
        assert!(load(&newer).unwrap_err().contains("newer version"));
        let error = rover(&[]).context().save_slot("big", &"x".repeat(16 << 20)).unwrap_err();
        assert!(error.to_string().contains("16 MiB"), "{error}");
    }

    #[test]
    fn a_replay_holds_the_slots_that_it_read() {
        struct Counter(u32);
        impl Game for Counter {
            fn load(cx: &mut Context) -> Result<Self> {
                Ok(Self(cx.load_slot("count")?.unwrap_or(0)))
            }
            fn update(&mut self, cx: &mut Context) {
                self.0 = cx.load_slot("count").unwrap().unwrap_or(0) + 1;
                cx.save_slot("count", &self.0).unwrap();
            }
            fn draw(&self, _: &mut Frame) {}
            fn checksum(&self, sum: &mut Checksum) {
                sum.add(&self.0);
            }
        }
        let folder = scratch("slot-replay");
        let mut test = Harness::<Counter>::new(config(), &["--data-dir", text(&folder)]).unwrap();
        assert_eq!(test.ticks(5).restart().ticks(70).assert_replays().rewind(10).game.0, 65);
    }
}
