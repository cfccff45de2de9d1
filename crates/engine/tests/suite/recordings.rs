//! What a recording holds, and resuming from one.

use crate::rover::*;
use crate::support::*;
use engine::{Harness, prelude::*};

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
    use std::path::Path;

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
}
