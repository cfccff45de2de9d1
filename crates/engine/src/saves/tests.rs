use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, time::Duration};

use super::*;

const FIXTURE: &str = include_str!("../../tests/fixtures/saves-1.txt");

fn scratch(name: &str) -> PathBuf {
    let folder = env::temp_dir().join(format!("carom-saves-{name}-{}", std::process::id()));
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// A running copy of a game.
struct Copy(Saver, Saves);

impl Copy {
    fn open(folder: &Path) -> Self {
        let (saver, saves) = Saver::open(folder.into());
        Self(saver, saves)
    }

    /// Writes what has changed, and takes in what comes back.
    fn sync(&mut self) {
        self.0.save(self.1.take_changes());
        self.0.flush();
        self.hear();
    }

    fn hear(&mut self) {
        let mut events = Vec::new();
        self.0.report(&self.1, &mut events);
        self.1.advance(&events);
    }

    fn save(&mut self, key: &str, value: &str) {
        self.1.set(key, value);
        self.sync();
    }
}

#[test]
fn the_fixture_reads_however_an_editor_saved_it() {
    for text in
        [FIXTURE.to_owned(), format!("\u{feff}# note\n{}", FIXTURE.replace('\n', " \r\n\r\n"))]
    {
        let saves = Saves::parse(&text).unwrap();
        assert_eq!(saves.to_text(), FIXTURE);
        assert_eq!(saves.get::<String>("a=b").unwrap(), " two\nlines \\ = # ");
        assert_eq!(Scores::highest(&saves, "marathon").entries()[1].name, "Zoë 星");
    }
    assert_eq!(Saves::parse("carom saves 1\n\noops").unwrap_err().place(), Some((3, 1)));
}

#[test]
fn any_text_comes_back() {
    let pieces = ["", " ", "\n", "\r", "\\", "=", "#", "\u{feff}", "\u{2028}", "\0", "u{41}", "星"];
    for n in 0..12usize.pow(4) {
        let text: String = (0..4).map(|digit| pieces[n / 12usize.pow(digit) % 12]).collect();
        let mut saves = Saves::default();
        saves.set(&text, &text);
        assert_eq!(Saves::parse(&saves.to_text()).unwrap().get(&text), Some(text.clone()));
        if let Err(error) = Saves::parse(&format!("{FIXTURE}k = {text}")) {
            assert!(error.place().is_some());
        }
    }
}

#[test]
fn the_same_value_or_one_past_the_limit_changes_nothing() {
    let mut saves = Saves::parse(FIXTURE).unwrap();
    saves.set("volume", 0.75);
    saves.set("volume", "x".repeat(text::SAVE_BYTES));
    saves.remove("absent");
    assert!(saves.take_changes().is_empty());
    assert_eq!(saves.to_text(), FIXTURE);
    assert_eq!(saves.error(), Some("`volume` was not saved: saved data is limited to 1 MiB"));
    saves.set("volume", 0.5);
    assert_eq!(saves.error(), None);
}

#[test]
fn scores_keep_the_best_ten() {
    let mut saves = Saves::default();
    let mut times = Scores::lowest(&saves, "sprint");
    (1..=11).rev().for_each(|value| assert_eq!(times.add(&mut saves, " A b", value), Some(0)));
    assert_eq!([0, 1, 10].map(|value| times.rank(value)), [Some(0), Some(1), None]);
    assert_eq!(Scores::lowest(&Saves::parse(&saves.to_text()).unwrap(), "sprint"), times);
    assert_eq!(Scores::highest(&saves, "sprint").entries()[0].value, 10);
}

#[test]
fn any_name_makes_a_safe_folder() {
    let names = ["../My Game: 2", "", "COM1"].map(folder::folder_name);
    assert_eq!(names, ["my-game-2", "game_", "game_com1"]);
}

#[test]
fn an_export_stays_in_the_folder_and_replaces_only_its_like() {
    let folder = scratch("export");
    let mut copy = Copy::open(&folder);
    copy.1.export("saves.txt", b"first");
    copy.1.export("../a b.txt", b"other");
    copy.save("best", "9");
    copy.1.export("saves.txt", b"second");
    copy.sync();
    assert_eq!(fs::read(folder.join("export-saves.txt")).unwrap(), b"second");
    assert_eq!(fs::read(folder.join("export-.._a_b.txt")).unwrap(), b"other");
    assert_eq!(Copy::open(&folder).1.get("best"), Some(9));
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn two_copies_and_a_failed_write_lose_nothing() {
    let folder = scratch("copies");
    let [mut one, mut two] = [(); 2].map(|()| Copy::open(&folder));
    let draft = folder.join("saves.txt.carom-draft");
    fs::create_dir(&draft).unwrap();
    one.save("a", "1");
    assert!(one.1.error().is_some() && matches!(one.0.notice, Some(Notice::NotSaving(_))));
    fs::remove_dir(&draft).unwrap();
    two.save("b", "2");
    one.sync();
    assert!(one.1.error().is_none() && one.1.changed_elsewhere());
    for saves in [&one.1, &Copy::open(&folder).1] {
        assert_eq!(saves.to_text(), "carom saves 1\na = 1\nb = 2\n");
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn damaged_and_newer_files_are_never_overwritten() {
    let folder = scratch("kept");
    for (bytes, kept) in [
        (&b"carom saves 1\na = \xff"[..], "saves.damaged-1.txt"),
        (b"junk", "saves.damaged-2.txt"),
        (b"carom saves 2\n\xff", "saves.txt"),
    ] {
        fs::write(folder.join("saves.txt"), bytes).unwrap();
        Copy::open(&folder).save("a", "1");
        assert_eq!(fs::read(folder.join(kept)).unwrap(), bytes);
    }
    fs::remove_dir_all(folder).unwrap();
}

/// The test runs itself as the child that saves without pause.
#[test]
fn a_kill_leaves_the_old_or_the_new_data() {
    const CHILD: &str = "CAROM_SAVES_CHILD";
    if let Some(folder) = env::var_os(CHILD) {
        let mut game = Copy::open(folder.as_ref());
        for count in (game.1.get("count").unwrap_or(0) + 1..).take(1000) {
            game.1.set("count", count);
            game.save("copies", &format!("{count:08}").repeat(500));
            eprintln!("{count}");
        }
        return;
    }
    let folder = scratch("kills");
    for kill in 0..200 {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["a_kill_leaves_the_old", "--nocapture"]).env(CHILD, &folder);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let saved: u32 = lines.next().unwrap().unwrap().parse().unwrap();
        std::thread::sleep(Duration::from_micros(kill * 379 % 3000));
        child.kill().and_then(|()| child.wait()).unwrap();
        let saves = Copy::open(&folder).1;
        let count: u32 = saves.get("count").unwrap();
        assert!(count >= saved);
        assert_eq!(saves.get("copies"), Some(format!("{count:08}").repeat(500)));
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn scores_from_two_copies_all_count() {
    let folder = scratch("scores");
    let mut copies = [(); 2].map(|()| Copy::open(&folder));
    for (copy, name, value) in [(0, "A", 50), (1, "B", 70), (0, "C", 90), (1, "D", 50)] {
        let saves = &mut copies[copy].1;
        Scores::highest(saves, "top").add(saves, name, value);
        copies[copy].sync();
    }
    copies[0].sync();
    let table = "carom saves 1\ntop.1 = 90 C\ntop.2 = 70 B\ntop.3 = 50 A\ntop.4 = 50 D\n";
    for saves in [&copies[0].1, &copies[1].1, &Copy::open(&folder).1] {
        assert_eq!(saves.to_text(), table);
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_result_that_waits_for_its_name_while_another_copy_starts_is_entered_once() {
    let folder = scratch("reserved");
    let mut one = Copy::open(&folder);
    let mut table = Scores::highest(&one.1, "top");
    table.reserve(&mut one.1, 50);
    one.sync();
    let mut two = Copy::open(&folder);
    two.1.enter_reserved_score();
    two.sync();
    one.sync();
    assert_eq!(table.add(&mut one.1, "Ada", 50), Some(0));
    one.sync();
    assert_eq!(Copy::open(&folder).1.to_text(), "carom saves 1\ntop.1 = 50 Ada\n");
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn news_from_another_copy_never_undoes_a_later_change() {
    let folder = scratch("news");
    let [mut one, mut two] = [(); 2].map(|()| Copy::open(&folder));
    Scores::highest(&two.1, "top").add(&mut two.1, "B", 70);
    two.save("a", "theirs");
    one.0.flush();
    one.1.set("a", "ours");
    Scores::highest(&one.1, "top").add(&mut one.1, "A", 50);
    one.0.save(one.1.take_changes());
    one.hear();
    assert_eq!(one.1.to_text(), "carom saves 1\na = ours\ntop.1 = 50 A\n");
    one.sync();
    assert_eq!(one.1.to_text(), "carom saves 1\na = ours\ntop.1 = 70 B\ntop.2 = 50 A\n");
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_bad_line_costs_only_itself_and_the_player_is_told() {
    let folder = scratch("lines");
    for bad in [&b"oops"[..], b"c = \\q", b"c = \xff", b"c = 4\0\0"] {
        let bytes = [b"carom saves 1\na = 1\n", bad, b"\nb = 2\n"].concat();
        fs::write(folder.join("saves.txt"), bytes).unwrap();
        for notice in [Some(Notice::Damaged), None] {
            let copy = Copy::open(&folder);
            assert_eq!(
                (&*copy.1.to_text(), &copy.0.notice),
                ("carom saves 1\na = 1\nb = 2\n", &notice)
            );
        }
    }
    assert_eq!(Saves::salvage(b"carom sbves 1\na = 1").0.get("a"), Some(1));
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_file_cut_anywhere_gives_no_wrong_value_and_one_edited_by_hand_is_read() {
    let folder = scratch("cut");
    let mut copy = Copy::open(&folder);
    copy.save("name", "Zoë 星");
    copy.save("total", "41");
    let file = fs::read_to_string(folder.join("saves.txt")).unwrap();
    for length in 0..file.len() - 1 {
        let (saves, fault) = Saves::salvage(&file.as_bytes()[..length]);
        assert!(saves.differing(&copy.1).all(|key| saves.raw(key).is_none()), "at {length}");
        assert!(fault.is_err() || saves.to_text() == text::HEADER, "at {length}");
    }
    for edited in [
        "carom saves 1\ntotal = 7".into(),
        file.replace("41", "7").replace('\n', " \r\n").trim_end().into(),
        file + "total = 7",
    ] {
        assert_eq!(Saves::parse(&edited).unwrap().get("total"), Some(7));
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
#[cfg(unix)]
fn a_linked_file_stays_linked() {
    let folder = scratch("linked");
    fs::create_dir(folder.join("cloud")).unwrap();
    std::os::unix::fs::symlink("cloud/mine.txt", folder.join("saves.txt")).unwrap();
    for value in ["1", "2"] {
        Copy::open(&folder).save("a", value);
        let target = fs::read_to_string(folder.join("cloud/mine.txt")).unwrap();
        assert_eq!(Saves::parse(&target).unwrap().raw("a"), Some(value));
    }
    assert!(folder.join("saves.txt").is_symlink());
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn polling_never_waits_for_the_file() {
    let folder = scratch("locked");
    let mut copy = Copy::open(&folder);
    // While this is held no write can succeed, so a poll that waited for one would see it fail.
    let lock = medium::lock(&folder.join("saves.lock")).unwrap();
    copy.1.set("a", 1);
    copy.0.save(copy.1.take_changes());
    copy.0.poll();
    copy.hear();
    assert_eq!(copy.1.error(), None);
    drop(lock);
    copy.sync();
    assert_eq!(Copy::open(&folder).1.get("a"), Some(1));
    fs::remove_dir_all(folder).unwrap();
}

/// The copy `recorded` of run 7, which began with nothing saved, as `--resume` brings it back.
fn resumed(folder: &Path, recorded: Saves) -> Copy {
    let mut copy = Copy(Saver::open(folder.into()).0, recorded);
    copy.0.protect(7, &Saves::default(), &copy.1);
    copy.0.protect_slots(7, &copy.1.known_slots(&Default::default()));
    copy.0.sign_as(7);
    copy.sync();
    copy
}

#[test]
fn a_result_that_waited_for_its_name_is_entered_once_by_another_run_and_a_resume() {
    let folder = scratch("resumed-record");
    let mut first = Copy::open(&folder);
    first.0.sign_as(7);
    let mut table = Scores::highest(&first.1, "best");
    table.reserve(&mut first.1, 50);
    first.sync();

    let mut other = Copy::open(&folder);
    other.1.enter_reserved_score();
    other.sync();

    let mut again = resumed(&folder, first.1.clone());
    assert_eq!(table.add(&mut again.1, "Ada", 50), Some(0));
    again.sync();
    let saved = Scores::highest(&Copy::open(&folder).1, "best");
    assert_eq!(saved.entries(), [Score { name: "Ada".into(), value: 50 }]);
}

#[test]
#[cfg(feature = "serde")]
fn a_resumed_run_saves_its_own_slots_and_spares_those_of_another_run() {
    let folder = scratch("resumed-slots");
    let save = |copy: &mut Copy, name: &str, value: u32| {
        copy.1.set_slot(name, &value).unwrap();
        copy.sync();
    };
    let mut first = Copy::open(&folder);
    first.0.sign_as(7);
    save(&mut first, "own", 1);
    save(&mut first, "shared", 1);
    // After a kill, the files can be ahead of the recording.
    let recorded = first.1.clone();
    save(&mut first, "own", 2);
    save(&mut Copy::open(&folder), "shared", 20);

    let mut again = resumed(&folder, recorded);
    save(&mut again, "own", 3);
    save(&mut again, "shared", 3);
    let mut source = SlotSource::default();
    source.folder = Some(folder);
    let read = |name| Saves::default().get_slot::<u32>(name, &source, &mut Default::default());
    assert_eq!([read("own"), read("shared")], [Ok(Some(3)), Ok(Some(20))]);
}

#[test]
#[cfg(feature = "serde")]
fn a_slot_that_a_replay_held_is_still_there_after_a_take_over() {
    let mut recorded = Saves::default();
    recorded.set_slot("quest", &5).unwrap();
    let content = crate::input::FileContent::Whole(recorded.slots["quest"].clone().unwrap());
    let event = crate::input::Event::File { name: "slot:quest".into(), content, reload: false };
    let mut data = crate::files::DataFiles::default();
    data.advance(&mut [event], true);
    data.advance(&mut [], false);
    let mut read = |name| Saves::default().get_slot::<u32>(name, &SlotSource::default(), &mut data);
    assert_eq!([read("quest"), read("other")], [Ok(Some(5)), Ok(None)]);
}
