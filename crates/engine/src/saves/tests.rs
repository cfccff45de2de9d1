use std::io::{BufRead, BufReader};
use std::path::PathBuf;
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

fn save((storage, saves): &mut (Storage, Saves), key: &str, value: &str) {
    saves.set(key, value);
    storage.write(saves.take_changes());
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
fn two_copies_and_a_failed_write_lose_nothing() {
    let folder = scratch("copies");
    let [mut one, mut two] = [(); 2].map(|()| Storage::open(folder.clone()));
    fs::create_dir(folder.join("saves.new")).unwrap();
    save(&mut one, "a", "1");
    assert!(one.0.warned);
    fs::remove_dir(folder.join("saves.new")).unwrap();
    save(&mut two, "b", "2");
    one.0.write(Changes::default());
    assert_eq!(Storage::open(folder.clone()).1.to_text(), "carom saves 1\na = 1\nb = 2\n");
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
        save(&mut Storage::open(folder.clone()), "a", "1");
        assert_eq!(fs::read(folder.join(kept)).unwrap(), bytes);
    }
    fs::remove_dir_all(folder).unwrap();
}

/// The test runs itself as the child that saves without pause.
#[test]
fn a_kill_leaves_the_old_or_the_new_data() {
    const CHILD: &str = "CAROM_SAVES_CHILD";
    if let Some(folder) = env::var_os(CHILD) {
        let mut game = Storage::open(folder.into());
        for count in (game.1.get("count").unwrap_or(0) + 1..).take(1000) {
            game.1.set("count", count);
            save(&mut game, "copies", &format!("{count:08}").repeat(500));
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
        let saves = Storage::open(folder.clone()).1;
        let count: u32 = saves.get("count").unwrap();
        assert!(count >= saved);
        assert_eq!(saves.get("copies"), Some(format!("{count:08}").repeat(500)));
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn scores_from_two_copies_all_count() {
    let folder = scratch("scores");
    let mut copies = [(); 2].map(|()| Storage::open(folder.clone()));
    for (copy, name, value) in [(0, "A", 50), (1, "B", 70), (0, "C", 90), (1, "D", 50)] {
        let (storage, saves) = &mut copies[copy];
        Scores::highest(saves, "top").add(saves, name, value);
        storage.write(saves.take_changes());
    }
    let table = "carom saves 1\ntop.1 = 90 C\ntop.2 = 70 B\ntop.3 = 50 A\ntop.4 = 50 D\n";
    assert_eq!(Storage::open(folder.clone()).1.to_text(), table);
    fs::remove_dir_all(folder).unwrap();
}
